//! Rewrites a module so that, of the constructs that are one in SPIR-V, only one spelling is left.
//! Every rule keeps the meaning, and both sides go through the same rules. The result is only fit
//! to be listed: a call of a built-in need not match its declaration.

use ir::{Builder, FloatPredicate, Function, IntPredicate, Module, Opcode, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use super::body::reverse_post_order;
use super::builtins::Builtin;
use crate::ToSpirv;

/// The calls that only inform an optimiser, and that a SPIR-V module has none of. They are
/// removed from both sides. If it has some, each must be where the original has it.
#[derive(Clone, Copy)]
pub struct Omitted {
    pub assumptions: bool,
    pub lifetimes: bool,
}

impl From<&spirv::Module> for Omitted {
    fn from(module: &spirv::Module) -> Self {
        let lacks = |ops: &[Op]| !module.instructions().any(|inst| ops.contains(&inst.op()));
        Self {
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
        declared: FxHashMap::default(),
    };
    let functions: Vec<_> = module.functions().filter(|it| !it.is_declaration()).collect();
    for function in functions {
        function.simplify_loops();
        // What one rule writes, another may have to rewrite.
        for _ in 0..MAX_ROUNDS {
            if !rewriter.round(function) {
                break;
            }
        }
    }
}

/// No chain of rules is longer.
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
    declared: FxHashMap<(String, Type<'c>), Function<'c>>,
}

impl<'c> Rewriter<'_, 'c> {
    /// Says whether anything changed.
    fn round(&mut self, function: Function<'c>) -> bool {
        let mut has_changed = false;
        self.initializers.clear();
        for it in reverse_post_order(function).into_iter().flat_map(|block| block.instructions()) {
            self.builder.go_before(it);
            has_changed |= access_directly(it);
            if let Some(replacement) = self.replacement(it) {
                // What only a dropped assumption used stays, as it does in SPIR-V.
                let operands = it.operands().filter(|_| !it.ty().is_void()).collect();
                it.replace(replacement);
                erase_unused(operands, replacement);
                has_changed = true;
            } else if it.is(Opcode::Store)
                && it.operand(0).is_constant()
                && Some(it.block()) == function.entry()
            {
                self.initializers.insert(it);
            }
        }
        super::temporaries::remove(function) || has_changed
    }

    /// What stands for an instruction. For one without a result, any value says that it goes.
    fn replacement(&mut self, it: Value<'c>) -> Option<Value<'c>> {
        use Opcode::*;
        let opcode = it.opcode()?;
        match opcode {
            Call => return self.rewrite_call(it),
            Load => return self.builtin_load(it).or_else(|| self.atomic(it, opcode)),
            Store | Fence | AtomicRMW | AtomicCmpXchg => return self.atomic(it, opcode),
            Phi | Alloca => return None,
            _ => {}
        }
        if let Some(constant) = it.operands().all(Value::is_constant).then(|| it.folded()).flatten()
        {
            return Some(constant);
        }
        let first = it.operands().next()?;
        match opcode {
            Freeze if first.is_undef() => Some(it.ty().zero()),
            Freeze => Some(first),
            GetElementPtr => (self.module.constant_offset(it) == Some(0)).then_some(first),
            Select => self.select(it),
            ICmp => self.compare(it),
            FCmp => match it.float_predicate() {
                FloatPredicate::False => Some(it.ty().zero()),
                FloatPredicate::True => Some(it.ty().all_ones()),
                _ => None,
            },
            ExtractElement => inserted_lane(first, it.operand(1).as_int()?),
            ExtractValue => inserted_member(first, it.path()),
            _ if opcode.is_cast() => self.cast(it, opcode),
            _ => None,
        }
    }

    /// SPIR-V has no casts from truth values, and selects instead.
    fn select(&self, it: Value<'c>) -> Option<Value<'c>> {
        let (condition, yes, no, ty) = (it.operand(0), it.operand(1), it.operand(2), it.ty());
        if let Some(bit) = condition.as_int() {
            return Some(if bit != 0 { yes } else { no });
        }
        let is_cast = ty.scalar().is_int() && no.is_zero() && condition.ty().lanes() == ty.lanes();
        let is_signed = is_cast && yes == ty.all_ones();
        (is_signed || is_cast && yes == ty.const_int(1))
            .then(|| self.builder.resize(condition, ty, is_signed))
    }

    fn compare(&self, it: Value<'c>) -> Option<Value<'c>> {
        let (predicate, left, right) = (it.int_predicate(), it.operand(0), it.operand(1));
        let ty = left.ty();
        if ty.scalar().is_pointer() {
            let number = ty.with_scalar(self.module.size_type());
            let [left, right] =
                [left, right].map(|it| self.builder.cast(Opcode::PtrToInt, it, number));
            return Some(self.builder.icmp(predicate, left, right));
        }
        let size = ty.with_scalar(self.module.size_type());
        let is_address =
            |it: Value<'c>| it.is(Opcode::PtrToInt) && it.operand(0).ty() == left.operand(0).ty();
        if left.is(Opcode::PtrToInt)
            && (is_address(right) || right.is_zero())
            && ty.scalar_bits() > size.scalar_bits()
            && !predicate.is_signed()
        {
            let pointer = left.operand(0);
            let other = if right.is_zero() { pointer.ty().zero() } else { right.operand(0) };
            return Some(self.builder.icmp(predicate, pointer, other));
        }
        match left.opcode() {
            _ if predicate != IntPredicate::Ne => None,
            _ if ty.scalar().is_bool() => Some(self.builder.xor(left, right)),
            _ if !right.is_zero() => None,
            Some(Opcode::And) if left.operand(1) == ty.const_int(1) => {
                Some(self.builder.resize(left.operand(0), it.ty(), false))
            }
            Some(Opcode::ZExt | Opcode::SExt) => {
                Some(left.operand(0)).filter(|bit| bit.ty() == it.ty())
            }
            _ => None,
        }
    }

    fn cast(&self, it: Value<'c>, opcode: Opcode) -> Option<Value<'c>> {
        use Opcode::*;
        let (from, ty) = (it.operand(0), it.ty());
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
                let word = ty.with_scalar(it.cx().i32());
                Some(self.builder.cast(
                    opcode,
                    self.builder.resize(from, word, opcode == SIToFP),
                    ty,
                ))
            }
            _ => None,
        }
    }

    /// Calls a built-in. `suffixes` may ask for saturation or rounding.
    pub fn call(
        &mut self,
        builtin: Builtin,
        suffixes: &str,
        result: Type<'c>,
        args: &[Value<'c>],
    ) -> Value<'c> {
        let name = format!("{builtin}{suffixes}");
        let ty = result.function(&args.iter().map(|arg| arg.ty()).collect::<Vec<_>>(), false);
        let declare = |(name, _): &(String, _)| self.module.add_function(name, ty);
        self.builder.call(*self.declared.entry((name, ty)).or_insert_with_key(declare), args)
    }
}

/// Makes an access through a cast to the generic address space use the pointer itself.
fn access_directly(it: Value<'_>) -> bool {
    let is_atomic = || matches!(Builtin::called_by(it), Some(Builtin::Core(op)) if op.to_string().starts_with("Atomic"));
    let position = match it.opcode() {
        Some(Opcode::Store) => 1,
        Some(Opcode::Load) => 0,
        Some(Opcode::Call) if is_atomic() => 0,
        _ => return false,
    };
    let cast = it.operand(position);
    let is_cast = cast.is(Opcode::AddrSpaceCast) && cast.ty().space() == Some(ir::space::GENERIC);
    if is_cast {
        it.set_operand(position, cast.operand(0));
        erase_unused(vec![cast], it);
    }
    is_cast
}

/// Erases the steps that a rule has looked through, lest they count as unused computations.
fn erase_unused<'c>(mut values: Vec<Value<'c>>, kept: Value<'c>) {
    use Opcode::*;
    let mut erased = FxHashSet::default();
    while let Some(value) = values.pop() {
        let is_step = |opcode: Opcode| {
            opcode.is_cast() || matches!(opcode, And | InsertElement | InsertValue)
        };
        if value != kept
            && !erased.contains(&value)
            && value.is_instruction()
            && !value.is_used()
            && value.opcode().is_some_and(is_step)
        {
            values.extend(value.operands());
            erased.insert(value);
            value.erase();
        }
    }
}

fn inserted_lane(mut vector: Value<'_>, lane: u64) -> Option<Value<'_>> {
    for _ in 0..MAX_STEPS {
        match vector.is(Opcode::InsertElement).then(|| vector.operand(2).as_int())?? {
            inserted if inserted == lane => return Some(vector.operand(1)),
            _ => vector = vector.operand(0),
        }
    }
    None
}

fn inserted_member<'c>(mut aggregate: Value<'c>, path: &[u32]) -> Option<Value<'c>> {
    for _ in 0..MAX_STEPS {
        match aggregate.is(Opcode::InsertValue).then(|| aggregate.path())? {
            inserted if inserted == path => return Some(aggregate.operand(1)),
            inserted if inserted.first() != path.first() => aggregate = aggregate.operand(0),
            _ => break,
        }
    }
    None
}
