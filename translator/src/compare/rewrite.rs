//! Rewrites a module so that, of the constructs that are one in SPIR-V, only one spelling is left.
//! Every rule keeps the meaning, and both sides go through the same rules. The result is only fit
//! to be listed: a call of a built-in need not match its declaration.

use ir::{Builder, FloatPredicate, Function, IntPredicate, Module, Opcode, Type, Value};
use passes::spirv_call::{Declarations, Operation};
use passes::{Cascade, erase_dead_instructions};
use rustc_hash::FxHashSet;
use spirv::{Capability, Op, Version};

use super::body::reverse_post_order;
use super::builtins::operation_of;
use crate::ToSpirv;

/// What the SPIR-V module does without altogether. A translation may do that, so both sides then
/// do without it. If the module has any of a kind, they are compared like all else.
#[derive(Clone, Copy)]
pub struct Omitted {
    pub assumptions: bool,
    pub lifetimes: bool,
    /// The address spaces of the device and the host.
    pub usm_spaces: bool,
    /// `select` of a whole struct or array.
    pub aggregate_selects: bool,
    /// Whether an integer texel is signed. The format of the image then says it.
    pub texel_signs: bool,
}

impl From<&spirv::Module> for Omitted {
    fn from(module: &spirv::Module) -> Self {
        let lacks = |ops: &[Op]| !module.instructions().any(|inst| ops.contains(&inst.op()));
        let usm = [Capability::USMStorageClassesINTEL.0];
        Self {
            usm_spaces: !module.head().any(|it| it.op() == Op::Capability && it.operands() == usm),
            texel_signs: module.version() < Version::V1_4,
            aggregate_selects: module.version() < Version::V1_4,
            assumptions: lacks(&[Op::AssumeTrueKHR]),
            lifetimes: lacks(&[Op::LifetimeStart, Op::LifetimeStop]),
        }
    }
}

pub fn rewrite(module: &Module<'_>, options: &ToSpirv, omitted: Omitted) {
    let mut rewriter = Rewriter {
        module,
        options,
        omitted,
        builder: Builder::new(module.cx()),
        initializers: FxHashSet::default(),
        declarations: Declarations::new(module),
    };
    let functions: Vec<_> =
        module.functions().filter(|function| !function.is_declaration()).collect();
    for function in functions {
        prepare(function);
        function.simplify_loops();
        // What one rule writes, another may have to rewrite.
        for _ in 0..MAX_ROUNDS {
            if !rewriter.round(function) {
                break;
            }
        }
    }
}

/// Afterwards each variable is private, and no cast does nothing. Such a cast would make two values
/// of one, and the simplified loops would have a phi for them.
fn prepare(function: Function<'_>) {
    for inst in reverse_post_order(function).into_iter().flat_map(|block| block.instructions()) {
        if inst.is(Opcode::Alloca) {
            super::spaces::make_private(inst);
            inst.set_operand(0, unwidened(inst.operand(0)));
        } else if is_sampled_image_as_pointer(inst) {
            inst.set_type(inst.cx().pointer(ir::space::GLOBAL));
        } else if inst.is(Opcode::BitCast) && inst.operand(0).ty() == inst.ty() {
            inst.replace(inst.operand(0));
        }
    }
}

/// A specialisation constant without its conversion to a wider unsigned number.
fn unwidened(count: Value<'_>) -> Value<'_> {
    let is_widening = operation_of(count) == Some(Op::SpecConstantOp.into())
        && count.args().len() == 2
        && count.operand(0).as_int() == Some(Op::UConvert.0.into())
        && count.operand(1).ty().scalar_bits() < count.ty().scalar_bits();
    if is_widening { count.operand(1) } else { count }
}

/// Old IR may declare this result in any address space.
fn is_sampled_image_as_pointer(inst: Value<'_>) -> bool {
    let only_samples =
        |user: &Value<'_>| operation_of(*user) == Some(Op::ImageSampleExplicitLod.into());
    inst.ty().is_pointer()
        && operation_of(inst) == Some(Op::SampledImage.into())
        && inst.users().iter().all(only_samples)
}

/// The longest chain of rules, each of which rewrites what the one before it wrote.
const MAX_ROUNDS: usize = 8;

/// How far a rule looks back along a chain of insertions.
const MAX_STEPS: usize = 16;

pub struct Rewriter<'a, 'c> {
    pub module: &'a Module<'c>,
    pub options: &'a ToSpirv,
    pub omitted: Omitted,
    pub builder: Builder<'c>,
    /// The stores of constants that the current round has passed in the entry block.
    pub initializers: FxHashSet<Value<'c>>,
    pub declarations: Declarations<'a, 'c>,
}

impl<'c> Rewriter<'_, 'c> {
    /// Applies the rules to each instruction once, and says whether anything changed.
    fn round(&mut self, function: Function<'c>) -> bool {
        let mut has_changed = false;
        self.initializers.clear();
        for inst in reverse_post_order(function).into_iter().flat_map(|block| block.instructions())
        {
            self.builder.go_before(inst);
            has_changed |= access_directly(inst) | forget_overwritten_lanes(inst);
            if let Some(replacement) = self.replacement_with_scopes(inst) {
                // The operands of a removed `llvm.assume` or the like stay, as they do in SPIR-V.
                let operands = inst.operands().filter(|_| !inst.ty().is_void()).collect();
                inst.replace(replacement);
                erase_unused(operands, replacement);
                has_changed = true;
            } else if inst.is(Opcode::Store)
                && inst.operand(0).is_constant()
                && Some(inst.block()) == function.entry()
            {
                self.initializers.insert(inst);
            }
        }
        super::temporaries::remove(function) || has_changed
    }

    /// Gives the alias scopes of an access to those that replace it.
    fn replacement_with_scopes(&mut self, inst: Value<'c>) -> Option<Value<'c>> {
        // The rule for an intrinsic may erase the instruction before it.
        let is_intrinsic = inst.called_function().and_then(Function::intrinsic_name).is_some();
        if is_intrinsic || !inst.has_attachments() {
            return self.replacement(inst);
        }
        let earlier = inst.previous();
        let replacement = self.replacement(inst)?;
        let written = std::iter::successors(inst.previous(), |it| it.previous());
        let accesses = written
            .take_while(|&it| Some(it) != earlier)
            .filter(|it| matches!(it.opcode(), Some(Opcode::Call | Opcode::Load | Opcode::Store)));
        for access in accesses {
            for kind in ["alias.scope", "noalias"].map(|name| inst.cx().metadata_kind(name)) {
                access.attach(kind, inst.attachment(kind));
            }
        }
        Some(replacement)
    }

    /// The value that replaces an instruction, if a rule applies. An instruction without a result
    /// is simply erased then, whatever the value.
    fn replacement(&mut self, inst: Value<'c>) -> Option<Value<'c>> {
        use Opcode::*;
        let opcode = inst.opcode()?;
        match opcode {
            Call => return self.rewrite_call(inst),
            Load => return self.builtin_load(inst).or_else(|| self.atomic(inst, opcode)),
            Store | Fence | AtomicRMW | AtomicCmpXchg => return self.atomic(inst, opcode),
            Phi => {
                let first = inst.operands().next().filter(|&first| first != inst)?;
                return inst.operands().all(|value| value == first).then_some(first);
            }
            Alloca => return None,
            _ => {}
        }
        // Legalisation hides a constant count so that each run of its `alloca` gives new memory.
        let is_count = || inst.users().iter().any(|user| user.is(Alloca));
        if inst.operands().all(Value::is_constant)
            && !is_count()
            && let Some(constant) = inst.folded()
        {
            return Some(constant);
        }
        let first = inst.operands().next()?;
        match opcode {
            Freeze if first.is_undef() => Some(inst.ty().zero()),
            Freeze => Some(first),
            GetElementPtr => (self.module.constant_offset(inst) == Some(0)).then_some(first),
            Select => self.select(inst),
            ICmp => self.compare(inst),
            FCmp => match inst.float_predicate() {
                FloatPredicate::False => Some(inst.ty().zero()),
                FloatPredicate::True => Some(inst.ty().all_ones()),
                _ => None,
            },
            ExtractElement => inserted_lane(first, inst.operand(1).as_int()?),
            ExtractValue => inserted_member(first, inst.path()),
            _ if opcode.is_cast() => self.cast(inst, opcode),
            _ => None,
        }
    }

    /// Folds a constant condition, and turns `select i1 %c, i32 1, i32 0` back into the `zext` that
    /// SPIR-V lacks; with -1, into the `sext`. A vector gets a condition for each lane, as before 1.4.
    fn select(&self, inst: Value<'c>) -> Option<Value<'c>> {
        let condition = inst.operand(0);
        let yes = inst.operand(1);
        let no = inst.operand(2);
        let ty = inst.ty();
        if let Some(bit) = condition.as_int() {
            return Some(if bit != 0 { yes } else { no });
        }
        let has_lanes_to_spread = ty.is_vector() && !condition.ty().is_vector();
        if has_lanes_to_spread || (ty.is_aggregate() && self.omitted.aggregate_selects) {
            return Some(self.select_members(condition, yes, no));
        }
        let is_cast = ty.scalar().is_int() && no.is_zero() && condition.ty().lanes() == ty.lanes();
        let is_signed = is_cast && yes == ty.all_ones();
        (is_signed || (is_cast && yes == ty.const_int(1)))
            .then(|| self.builder.resize(condition, ty, is_signed))
    }

    fn select_members(&self, condition: Value<'c>, yes: Value<'c>, no: Value<'c>) -> Value<'c> {
        let builder = &self.builder;
        let ty = yes.ty();
        if let Some(lanes) = ty.lanes() {
            return builder.select(builder.vector(&vec![condition; lanes as usize]), yes, no);
        }
        if !ty.is_aggregate() {
            return builder.select(condition, yes, no);
        }
        let mut members = Vec::new();
        for index in 0..ty.len() as u32 {
            let [yes, no] = [yes, no].map(|side| builder.extract_value(side, &[index]));
            members.push(self.select_members(condition, yes, no));
        }
        self.composite(ty, &members)
    }

    fn compare(&self, inst: Value<'c>) -> Option<Value<'c>> {
        let predicate = inst.int_predicate();
        let left = inst.operand(0);
        let right = inst.operand(1);
        let ty = left.ty();
        let size = ty.with_scalar(self.module.size_type());
        // Pointers are compared as integers of their own width.
        if ty.scalar().is_pointer() {
            let left = self.builder.cast(Opcode::PtrToInt, left, size);
            let right = self.builder.cast(Opcode::PtrToInt, right, size);
            return Some(self.builder.icmp(predicate, left, right));
        }
        // Addresses that are compared as wider integers are compared as pointers, and so, in the
        // next round, by the rule above.
        if left.is(Opcode::PtrToInt)
            && ty.scalar_bits() > size.scalar_bits()
            && !predicate.is_signed()
        {
            let pointer = left.operand(0);
            if right.is_zero() {
                return Some(self.builder.icmp(predicate, pointer, pointer.ty().zero()));
            }
            if right.is(Opcode::PtrToInt) && right.operand(0).ty() == pointer.ty() {
                return Some(self.builder.icmp(predicate, pointer, right.operand(0)));
            }
        }
        if predicate != IntPredicate::Ne {
            return None;
        }
        if ty.scalar().is_bool() {
            return Some(self.builder.xor(left, right));
        }
        if !right.is_zero() {
            return None;
        }
        match left.opcode()? {
            // `(x & 1) != 0` is how SPIR-V truncates to `i1`.
            Opcode::And if left.operand(1) == ty.const_int(1) => {
                Some(self.builder.resize(left.operand(0), inst.ty(), false))
            }
            Opcode::ZExt | Opcode::SExt => {
                Some(left.operand(0)).filter(|bit| bit.ty() == inst.ty())
            }
            _ => None,
        }
    }

    /// Removes a cast that does nothing, and merges a cast of a cast. A conversion from `i1` to a
    /// float goes through `i32`, as in SPIR-V.
    fn cast(&self, inst: Value<'c>, opcode: Opcode) -> Option<Value<'c>> {
        use Opcode::*;
        let from = inst.operand(0);
        let ty = inst.ty();
        let inner =
            from.opcode().filter(|inner| inner.is_cast()).map(|inner| (inner, from.operand(0)));
        match (opcode, inner) {
            _ if from.ty() == ty => Some(from),
            (Trunc, Some((ZExt | SExt, original)))
                if original.ty().scalar_bits() <= ty.scalar_bits() =>
            {
                Some(self.builder.resize(original, ty, from.is(SExt)))
            }
            (Trunc, Some((Trunc, original))) => Some(self.builder.resize(original, ty, false)),
            (ZExt, Some((ZExt, original))) | (SExt, Some((SExt, original))) => {
                Some(self.builder.resize(original, ty, opcode == SExt))
            }
            (AddrSpaceCast, Some((AddrSpaceCast, original)))
                if original.ty() == ty && from.ty().space() == Some(ir::space::GENERIC) =>
            {
                Some(original)
            }
            (UIToFP | SIToFP, _) if from.ty().scalar().is_bool() => {
                let word = ty.with_scalar(inst.cx().i32());
                Some(self.builder.cast(
                    opcode,
                    self.builder.resize(from, word, opcode == SIToFP),
                    ty,
                ))
            }
            _ => None,
        }
    }

    /// Writes a SPIR-V call that has no suffixes.
    pub fn call(
        &self,
        operation: impl Into<Operation>,
        result: Type<'c>,
        args: &[Value<'c>],
    ) -> Value<'c> {
        self.declarations.call(&self.builder, operation, result, args)
    }
}

/// Makes an access through a cast to the generic address space, or of an `alloca`, use the pointer itself.
fn access_directly(inst: Value<'_>) -> bool {
    let position = match inst.opcode() {
        Some(Opcode::Store) => 1,
        Some(Opcode::Load) => 0,
        Some(Opcode::Call) if marks_lifetime(inst) => inst.args().len() as u32 - 1,
        Some(Opcode::Call) => match operation_of(inst) {
            Some(Operation::Core(op)) if op.is_atomic() => 0,
            Some(Operation::Core(Op::GroupWaitEvents)) if inst.args().len() == 3 => 2,
            _ => return false,
        },
        _ => return false,
    };
    let cast = inst.operand(position);
    let is_cast = cast.is(Opcode::AddrSpaceCast)
        && (cast.ty().space() == Some(ir::space::GENERIC) || cast.operand(0).is(Opcode::Alloca));
    if is_cast {
        inst.set_operand(position, cast.operand(0));
        erase_unused(vec![cast], inst);
    }
    is_cast
}

fn marks_lifetime(call: Value<'_>) -> bool {
    let name = call.called_function().and_then(Function::intrinsic_name);
    matches!(name, Some("lifetime.start" | "lifetime.end"))
}

/// Makes a chain of `insertelement` that sets every lane start from `undef`.
fn forget_overwritten_lanes(last: Value<'_>) -> bool {
    let mut lanes = FxHashSet::default();
    let mut step = last;
    for _ in 0..MAX_STEPS {
        if !step.is(Opcode::InsertElement) {
            break;
        }
        let start = step.operand(0);
        lanes.extend(step.operand(2).as_int().filter(|&lane| lane < last.ty().len()));
        if lanes.len() as u64 == last.ty().len() && start.is_constant() && !start.is_undef() {
            step.set_operand(0, start.ty().undef());
            return true;
        }
        if !start.is_instruction() || start.only_user() != Some(step) {
            break;
        }
        step = start;
    }
    false
}

/// Erases the casts and insertions that a rule has looked through. They would otherwise be listed
/// as unused computations, on one side only.
fn erase_unused<'c>(values: Vec<Value<'c>>, kept: Value<'c>) {
    use Opcode::*;
    let is_step =
        |opcode: Opcode| opcode.is_cast() || matches!(opcode, And | InsertElement | InsertValue);
    erase_dead_instructions(values, Cascade::Yes, |value| {
        value != kept && value.opcode().is_some_and(is_step)
    });
}

/// The value that a chain of `insertelement` has put in a lane.
fn inserted_lane(mut vector: Value<'_>, lane: u64) -> Option<Value<'_>> {
    for _ in 0..MAX_STEPS {
        if !vector.is(Opcode::InsertElement) {
            return None;
        }
        if vector.operand(2).as_int()? == lane {
            return Some(vector.operand(1));
        }
        vector = vector.operand(0);
    }
    None
}

/// The value that a chain of `insertvalue` has put at a path.
fn inserted_member<'c>(mut aggregate: Value<'c>, path: &[u32]) -> Option<Value<'c>> {
    for _ in 0..MAX_STEPS {
        if !aggregate.is(Opcode::InsertValue) {
            return None;
        }
        if aggregate.path() == path {
            return Some(aggregate.operand(1));
        }
        // Another path into the same member may overlap this one.
        if aggregate.path().first() == path.first() {
            return None;
        }
        aggregate = aggregate.operand(0);
    }
    None
}
