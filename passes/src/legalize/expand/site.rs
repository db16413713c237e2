//! The place where a rule builds, and what rules commonly build there.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use ir::{Block, Builder, Function, IntPredicate, Linkage, Opcode, Slot, Type, Value};
use rustc_hash::FxHashSet;

use super::Rule;
use crate::legalize::builtins;
use crate::legalize::compose::compose;
use crate::legalize::target::Target;

/// What rules leave for their driver to do.
#[derive(Default)]
pub struct Progress<'c> {
    /// New functions, which are yet to be expanded.
    pub helpers: RefCell<Vec<Function<'c>>>,
    /// Instructions that a rule for another one has replaced, and that are yet to be erased.
    pub retired: RefCell<FxHashSet<Value<'c>>>,
}

/// An instruction that is being replaced, with a builder in front of it.
pub struct Site<'a, 'c> {
    pub target: &'a Target<'a, 'c>,
    pub instruction: Value<'c>,
    progress: &'a Progress<'c>,
    builder: Builder<'c>,
    /// What the builder is in front of.
    anchor: Cell<Value<'c>>,
}

impl<'c> Deref for Site<'_, 'c> {
    type Target = Builder<'c>;

    fn deref(&self) -> &Builder<'c> {
        &self.builder
    }
}

impl<'a, 'c> Site<'a, 'c> {
    pub fn new(target: &'a Target<'a, 'c>, progress: &'a Progress<'c>, at: Value<'c>) -> Self {
        Self { target, instruction: at, progress, builder: Builder::before(at), anchor: at.into() }
    }

    pub fn apply(&self, rule: impl FnOnce(&Self) -> Value<'c>) {
        let replacement = rule(self);
        if replacement != self.instruction {
            self.instruction.replace(replacement);
        }
    }

    /// Replaces a user of the instruction by what `rule` builds in front of that user.
    pub fn replace_user(&self, user: Value<'c>, rule: impl FnOnce(&Self) -> Value<'c>) {
        let replacement = rule(&Self::new(self.target, self.progress, user));
        user.replace_uses(replacement);
        replacement.take_name(user);
        self.progress.retired.borrow_mut().insert(user);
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
    pub fn name(&self) -> &'static str {
        self.instruction.called_function().and_then(Function::intrinsic_name).unwrap_or_default()
    }

    /// Whether an integer intrinsic is the signed one of its pair.
    pub fn is_signed(&self) -> bool {
        self.name().starts_with('s')
    }

    // Values

    /// What replaces an instruction that has no result.
    pub fn nothing(&self) -> Value<'c> {
        self.cx().const_bool(false)
    }

    /// The same operation on other operands.
    pub fn again(&self, ty: Type<'c>, inputs: &[Value<'c>]) -> Value<'c> {
        self.repeat_of(self.instruction, ty, inputs).copy_flags(self.instruction)
    }

    fn repeat_of(&self, model: Value<'c>, ty: Type<'c>, inputs: &[Value<'c>]) -> Value<'c> {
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

    pub fn intrinsic(&self, name: &str, result: Type<'c>, args: &[Value<'c>]) -> Value<'c> {
        let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
        let callee = self.target.module.intrinsic_of_type(name, result.function(&params, false));
        self.call(callee.expect("rules call overloads that exist"), args)
    }

    /// Calls an intrinsic whose result has the type of its first argument.
    pub fn compute(&self, name: &str, args: &[Value<'c>]) -> Value<'c> {
        self.intrinsic(name, args[0].ty(), args)
    }

    /// Calls `__spirv_<name>`.
    pub fn builtin(&self, name: &str, result: Type<'c>, args: &[Value<'c>]) -> Value<'c> {
        builtins::call(self.target.module, self, name, result, args)
    }

    /// The instruction's struct result, from its members.
    pub fn members(&self, members: &[Value<'c>]) -> Value<'c> {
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
    pub fn pick(&self, predicate: IntPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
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
    pub fn union(&self, ty: Type<'c>, values: impl IntoIterator<Item = Value<'c>>) -> Value<'c> {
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
        let ty = pointer.ty().with_scalar(self.target.module.size_type());
        self.unfolded(|| self.cast(Opcode::PtrToInt, pointer, ty))
    }

    /// A new variable of the function.
    pub fn variable(&self, ty: Type<'c>) -> Value<'c> {
        let is_entry = self.block().function().entry() == Some(self.block());
        if is_entry { self.alloca(ty, None) } else { self.temporary(ty) }
    }

    // Control flow

    /// Splits the block and adds an empty one between the halves. The builder is left at the end
    /// of the first, which has no terminator.
    fn open(&self) -> [Block<'c>; 3] {
        let head = self.anchor.get().block();
        let tail = self.anchor.get().split_block("");
        head.terminator().into_iter().for_each(Value::erase);
        let body = head.function().append_block("");
        body.move_after(head);
        self.go_to_end(head);
        [head, body, tail]
    }

    /// Builds what runs only if `condition` holds. `build` turns `state` into its next values.
    pub fn when<const N: usize>(
        &self,
        condition: Value<'c>,
        state: [Value<'c>; N],
        build: impl FnOnce() -> [Value<'c>; N],
    ) -> [Value<'c>; N] {
        if condition.is_undef() || condition.is_zero() {
            return state;
        } else if condition.as_int().is_some() {
            return build();
        }
        let [head, body, tail] = self.open();
        self.branch_if(condition, body, tail);
        self.go_to_end(body);
        let exit = self.branch(tail);
        let outer = self.anchor.replace(exit);
        self.go_before(exit);
        let next = build();
        self.anchor.set(outer);
        self.go_before(outer);
        std::array::from_fn(|index| {
            let phi = self.phi(state[index].ty());
            phi.add_incoming(state[index], head);
            phi.add_incoming(next[index], exit.block());
            phi
        })
    }

    /// Builds a loop of one block, which `skip` bypasses. `step` gives the next state and whether
    /// to go on. The last state is returned, and may be used only if there is no `skip`.
    pub fn iterate<const N: usize>(
        &self,
        skip: Option<Value<'c>>,
        start: [Value<'c>; N],
        step: impl FnOnce([Value<'c>; N]) -> ([Value<'c>; N], Value<'c>),
    ) -> [Value<'c>; N] {
        let [head, body, tail] = self.open();
        match skip {
            Some(skip) => self.branch_if(skip, tail, body),
            None => self.branch(body),
        };
        self.go_to_end(body);
        let state = start.map(|value| self.phi(value.ty()));
        let (next, again) = step(state);
        self.branch_if(again, body, tail);
        for index in 0..N {
            state[index].add_incoming(start[index], head);
            state[index].add_incoming(next[index], body);
        }
        self.go_before(self.anchor.get());
        next
    }

    /// Builds a loop over the indices below `count`. `is_empty` says that there is none.
    pub fn count_up(&self, count: Value<'c>, is_empty: Value<'c>, body: impl FnOnce(Value<'c>)) {
        self.iterate(Some(is_empty), [count.ty().zero()], |[index]| {
            body(index);
            let next = self.add(index, index.ty().const_int(1));
            ([next], self.icmp(IntPredicate::Ult, next, count))
        });
    }

    // Helper functions

    /// The full name of the intrinsic, with `_` for each dot.
    pub fn helper_name(&self) -> String {
        self.instruction.callee().name().replace('.', "_")
    }

    /// Calls a function that reverse translation turns back into the intrinsic. The readers in
    /// drivers keep its linkage when they do, so it must be one that a declaration may have.
    pub fn outline_reversibly(&self, suffix: &str, rule: Rule) -> Value<'c> {
        self.outline(&format!("spirv.{}{suffix}", self.helper_name()), Linkage::External, rule)
    }

    /// Calls a function that does what the instruction does. The first time, `rule` builds it.
    pub fn outline(&self, name: &str, linkage: Linkage, rule: Rule) -> Value<'c> {
        let inputs = self.inputs();
        let params: Vec<_> = inputs.iter().map(|input| input.ty()).collect();
        let signature = self.ty().function(&params, false);
        let known = self.target.module.function(name);
        let helper = known
            .filter(|helper| helper.value_type() == signature && !helper.is_declaration())
            .unwrap_or_else(|| self.define_helper(name, signature, linkage, rule));
        self.call(helper, &inputs).copy_attachments(self.instruction)
    }

    fn define_helper(
        &self,
        name: &str,
        signature: Type<'c>,
        linkage: Linkage,
        rule: Rule,
    ) -> Function<'c> {
        let helper = self.target.module.add_function(name, signature);
        helper.set_linkage(linkage);
        let builder = Builder::new(self.cx());
        builder.go_to_end(helper.append_block("entry"));
        let exit = builder.ret((!self.ty().is_void()).then(|| self.ty().poison()));
        let params: Vec<_> = helper.params().collect();
        let inside = Self::new(self.target, self.progress, exit);
        let operation = inside.repeat_of(self.instruction, self.ty(), &params);
        if !self.ty().is_void() {
            exit.set_operand(0, operation);
        }
        Self::new(self.target, self.progress, operation).apply(rule);
        self.progress.helpers.borrow_mut().push(helper);
        helper
    }
}
