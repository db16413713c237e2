//! The place where a rule builds, and what rules commonly build there.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use ir::{Builder, Function, IntPredicate, Module, Opcode, Slot, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Rule;
use crate::legalize::Options;
use crate::legalize::compose::compose;
use crate::legalize::legalizer::Legalizer;
use crate::spirv_call::Operation;

/// What rules leave for the expander, and for each other.
#[derive(Default)]
pub struct Pending<'c> {
    /// New functions, which are yet to be expanded.
    pub helpers: RefCell<Vec<Function<'c>>>,
    /// All helpers so far, by the name and the signature that a rule asked for.
    pub helpers_by_name: RefCell<FxHashMap<(String, Type<'c>), Function<'c>>>,
    /// Instructions that a rule for another one has replaced, and that are yet to be erased.
    pub replaced: RefCell<FxHashSet<Value<'c>>>,
}

/// An instruction that is being replaced, with a builder in front of it.
pub struct Site<'a, 'c> {
    pub legalizer: &'a Legalizer<'a, 'c>,
    pub module: &'a Module<'c>,
    pub options: &'a Options,
    pub instruction: Value<'c>,
    pub(super) pending: &'a Pending<'c>,
    builder: Builder<'c>,
    /// The instruction that the builder is in front of. It differs inside a branch.
    pub(super) anchor: Cell<Value<'c>>,
}

impl<'c> Deref for Site<'_, 'c> {
    type Target = Builder<'c>;

    fn deref(&self) -> &Builder<'c> {
        &self.builder
    }
}

impl Drop for Site<'_, '_> {
    fn drop(&mut self) {
        self.legalizer.budget.spend(self.builder.take_count());
    }
}

impl<'a, 'c> Site<'a, 'c> {
    pub fn new(legalizer: &'a Legalizer<'a, 'c>, pending: &'a Pending<'c>, at: Value<'c>) -> Self {
        Self {
            legalizer,
            module: legalizer.module,
            options: legalizer.options,
            instruction: at,
            pending,
            builder: Builder::before(at),
            anchor: Cell::new(at),
        }
    }

    /// The site of another instruction.
    pub fn at(&self, instruction: Value<'c>) -> Self {
        Self::new(self.legalizer, self.pending, instruction)
    }

    pub(super) fn apply(&self, rule: Rule) {
        match rule {
            Rule::Replace(build) => {
                let replacement = build(self);
                // In unreachable code an instruction may be its own operand.
                if replacement != self.instruction {
                    self.instruction.replace(replacement);
                }
            }
            Rule::ReplaceVoid(build) => {
                build(self);
                self.instruction.erase();
            }
            Rule::Modify(modify) => modify(self),
        }
    }

    /// Replaces a user of the instruction by what `build` makes in front of that user.
    pub fn replace_user(&self, user: Value<'c>, build: impl FnOnce(&Self) -> Value<'c>) {
        let replacement = build(&self.at(user));
        user.replace_uses(replacement);
        replacement.take_name(user);
        self.pending.replaced.borrow_mut().insert(user);
    }

    // The instruction

    pub fn ty(&self) -> Type<'c> {
        self.instruction.ty()
    }

    pub fn opcode(&self) -> Opcode {
        self.instruction.opcode().expect("a site is an instruction")
    }

    pub fn arg(&self, index: u32) -> Value<'c> {
        self.instruction.operand(index)
    }

    /// An argument of a call, where 0 is the last.
    pub fn arg_from_end(&self, index: usize) -> Value<'c> {
        self.instruction.args().nth_back(index).expect("the verifier has checked the arguments")
    }

    /// The first operands.
    pub fn args<const N: usize>(&self) -> [Value<'c>; N] {
        std::array::from_fn(|index| self.arg(index as u32))
    }

    /// The operands, without a callee.
    pub fn inputs(&self) -> Vec<Value<'c>> {
        let count = self.instruction.operand_count() - u32::from(self.opcode() == Opcode::Call);
        (0..count).map(|index| self.arg(index)).collect()
    }

    /// An argument that the verifier has found to be a constant.
    pub fn immediate(&self, index: u32) -> u64 {
        self.arg(index).as_int().unwrap_or_default()
    }

    /// The `align` of an argument.
    pub fn alignment_of(&self, index: u32) -> u32 {
        let attribute = self.instruction.attribute(Slot::Param(index), "align");
        attribute.map_or(1, |attribute| attribute.int().min(1 << 31) as u32)
    }

    /// The intrinsic that is called, such as `uadd.sat`.
    pub fn intrinsic_name(&self) -> &'static str {
        self.instruction.called_function().and_then(Function::intrinsic_name).unwrap_or_default()
    }

    // Values

    /// The same operation on other operands.
    pub fn repeat(&self, ty: Type<'c>, inputs: &[Value<'c>]) -> Value<'c> {
        self.copy_of(self.instruction, ty, inputs).copy_flags(self.instruction)
    }

    /// What `model` does, on other operands and without its flags.
    pub fn copy_of(&self, model: Value<'c>, ty: Type<'c>, inputs: &[Value<'c>]) -> Value<'c> {
        self.unfolded(|| match (model.opcode().expect("a model is an instruction"), inputs) {
            (Opcode::Call, _) => {
                let name = model.called_function().and_then(Function::intrinsic_name);
                let call = self.intrinsic(name.unwrap_or_default(), ty, inputs);
                call.copy_attributes(model);
                call
            }
            (Opcode::GetElementPtr, [base, indices @ ..]) => {
                self.gep(model.source_type(), *base, indices, model.is_in_bounds())
            }
            (Opcode::Select, &[condition, yes, no]) => self.select(condition, yes, no),
            (Opcode::ICmp, &[left, right]) => self.icmp(model.int_predicate(), left, right),
            (Opcode::FCmp, &[left, right]) => self.fcmp(model.float_predicate(), left, right),
            (Opcode::FNeg, _) => self.fneg(inputs[0]),
            (opcode, &[left, right]) => self.binary(opcode, left, right),
            (opcode, _) => self.cast(opcode, inputs[0], ty),
        })
    }

    /// Builds instructions even on constants: an address must not become a constant expression.
    pub fn unfolded<T>(&self, build: impl FnOnce() -> T) -> T {
        self.set_folding(false);
        let built = build();
        self.set_folding(true);
        built
    }

    /// Calls the overload of an intrinsic, such as `uadd.sat`, that has these types.
    pub fn intrinsic(&self, name: &str, result: Type<'c>, args: &[Value<'c>]) -> Value<'c> {
        let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
        let callee = self.module.intrinsic_of_type(name, result.function(&params, false));
        self.call(callee.expect("rules call overloads that exist"), args)
    }

    /// Calls an intrinsic whose result has the type of its first argument.
    pub fn compute(&self, name: &str, args: &[Value<'c>]) -> Value<'c> {
        self.intrinsic(name, args[0].ty(), args)
    }

    /// Writes the SPIR-V call for an instruction that LLVM has no form of.
    pub fn spirv_call(
        &self,
        operation: impl Into<Operation>,
        result: Type<'c>,
        args: &[Value<'c>],
    ) -> Value<'c> {
        self.legalizer.declarations.call(self, operation, result, args)
    }

    /// A struct or an array of the instruction's type, from its members.
    pub fn aggregate(&self, members: &[Value<'c>]) -> Value<'c> {
        compose(self, self.ty(), members)
    }

    pub fn vector(&self, lanes: &[Value<'c>]) -> Value<'c> {
        compose(self, lanes[0].ty().vector(lanes.len() as u32), lanes)
    }

    pub fn is_zero(&self, value: Value<'c>) -> Value<'c> {
        self.icmp(IntPredicate::Eq, value, value.ty().zero())
    }

    pub fn is_nonzero(&self, value: Value<'c>) -> Value<'c> {
        self.icmp(IntPredicate::Ne, value, value.ty().zero())
    }

    pub fn is_negative(&self, value: Value<'c>) -> Value<'c> {
        self.icmp(IntPredicate::Slt, value, value.ty().zero())
    }

    /// `left` if it compares so with `right`, and else `right`.
    pub fn select_by(
        &self,
        predicate: IntPredicate,
        left: Value<'c>,
        right: Value<'c>,
    ) -> Value<'c> {
        self.select(self.icmp(predicate, left, right), left, right)
    }

    /// An unsigned integer times 2 to the power of `shift`, in the type `to`.
    pub fn shifted(&self, value: Value<'c>, shift: i64, to: Type<'c>) -> Value<'c> {
        let amount = |ty: Type<'c>| ty.const_int(shift.unsigned_abs());
        let value = if shift < 0 { self.lshr(value, amount(value.ty())) } else { value };
        let value = self.resize(value, to, false);
        if shift > 0 { self.shl(value, amount(to)) } else { value }
    }

    /// The `or` of integers of type `ty`.
    pub fn or_all(&self, ty: Type<'c>, values: impl IntoIterator<Item = Value<'c>>) -> Value<'c> {
        values.into_iter().reduce(|all, value| self.or(all, value)).unwrap_or(ty.zero())
    }

    /// The address `bytes` further.
    pub fn offset(&self, pointer: Value<'c>, bytes: Value<'c>, in_bounds: bool) -> Value<'c> {
        if bytes.is_zero() {
            return pointer;
        }
        self.unfolded(|| self.gep(self.cx().i8(), pointer, &[bytes], in_bounds))
    }

    /// A pointer as an integer of its own width.
    pub fn address(&self, pointer: Value<'c>) -> Value<'c> {
        let ty = pointer.ty().with_scalar(self.module.size_type());
        self.unfolded(|| self.cast(Opcode::PtrToInt, pointer, ty))
    }

    /// A new `alloca`. It is in the entry block, so that a loop does not grow the stack.
    pub fn local_variable(&self, ty: Type<'c>) -> Value<'c> {
        let is_entry = self.block().function().entry() == Some(self.block());
        if is_entry { self.alloca(ty, None) } else { self.temporary(ty) }
    }
}
