//! The atomic functions: the *legacy* ones of OpenCL C 1.2, and the *ordered* ones of 2.0.

use ir::{Builder, IntPredicate, TypeKind, Value, space};
use spirv::memory_semantics::{ACQUIRE, ACQUIRE_RELEASE, RELEASE, SEQUENTIALLY_CONSISTENT};
use spirv::{Op, Scope};

use super::atomic_instructions;
use super::memory_model::{FENCE, ORDER, SCOPE, memory_of, semantics_bits};
use crate::builtins::lower::Lowering;
use crate::builtins::pattern::pattern;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, never_raised, rows};
use crate::builtins::template::Part;
use crate::builtins::{Environment, idioms};
use crate::spirv_call::mangle::Type;
use crate::spirv_call::{Arg, Call, spelling_of};

pub static ROWS: &[Row] = rows! {
    Op, LEGACY {
        "{atomic}_add" "I: a I" AtomicIAdd also [AtomicFAddEXT AtomicLoad];
        "{atomic}_sub" "I: a I" AtomicISub;
        "{atomic}_xchg" "T: a T" AtomicExchange
            also [AtomicStore AtomicFlagTestAndSet AtomicFlagClear];
        "{atomic}_inc" "I: a" AtomicIIncrement;
        "{atomic}_dec" "I: a" AtomicIDecrement;
        "{atomic}_cmpxchg" "I: a I I" AtomicCompareExchange also [AtomicCompareExchangeWeak];
        "{atomic}_min" "I: a I" { signed: AtomicSMin, unsigned: AtomicUMin } also [AtomicFMinEXT];
        "{atomic}_max" "I: a I" { signed: AtomicSMax, unsigned: AtomicUMax } also [AtomicFMaxEXT];
        "{atomic}_and" "I: a I" AtomicAnd;
        "{atomic}_or" "I: a I" AtomicOr;
        "{atomic}_xor" "I: a I" AtomicXor;
    }
    Op, ORDERED {
        "atomic_load{explicit}" "T: a ?i ?i" AtomicLoad;
        "atomic_store{explicit}" "v: a T ?i ?i" AtomicStore;
        "atomic_exchange{explicit}" "T: a T ?i ?i" AtomicExchange;
        "atomic_fetch_add{explicit}" "T: a T ?i ?i" { int: AtomicIAdd, float: AtomicFAddEXT }
            also [AtomicIIncrement];
    }
    Op, SUBTRACT {
        "atomic_fetch_sub{explicit}" "T: a T ?i ?i" { int: AtomicISub, float: AtomicFAddEXT }
            also [AtomicIDecrement];
    }
    Op, ORDERED {
        "atomic_fetch_min{explicit}" "T: a T ?i ?i"
            { signed: AtomicSMin, unsigned: AtomicUMin, float: AtomicFMinEXT };
        "atomic_fetch_max{explicit}" "T: a T ?i ?i"
            { signed: AtomicSMax, unsigned: AtomicUMax, float: AtomicFMaxEXT };
        "atomic_fetch_and{explicit}" "I: a I ?i ?i" AtomicAnd;
        "atomic_fetch_or{explicit}" "I: a I ?i ?i" AtomicOr;
        "atomic_fetch_xor{explicit}" "I: a I ?i ?i" AtomicXor;
        "atomic_flag_test_and_set{explicit}" "b: a ?i ?i" AtomicFlagTestAndSet;
        "atomic_flag_clear{explicit}" "v: a ?i ?i" AtomicFlagClear;
    }
    // A weak exchange may fail for no reason, which its old value would not show. So both
    // directions make it strong.
    Op, COMPARE {
        "atomic_compare_exchange_strong{explicit}" "b: a a T ?i ?i ?i" AtomicCompareExchange
            also [AtomicCompareExchangeWeak];
        "atomic_compare_exchange_weak{explicit}" "b: a a T ?i ?i ?i" AtomicCompareExchange;
    }
    Op, INIT { "atomic_init" "v: a T" Store; }
};

static LEGACY: Shape = Shape { lower: lower_legacy, raise: raise_legacy };
static ORDERED: Shape = Shape { lower: lower_ordered, raise: raise_ordered };
/// SPIR-V subtracts no floats atomically, so the negated value is added.
static SUBTRACT: Shape = Shape { lower: lower_subtract, raise: raise_ordered };
static COMPARE: Shape = Shape { lower: lower_compare, raise: raise_compare };
static INIT: Shape = Shape { lower: lower_init, raise: never_raised };

/// A pointer that is spelled as one to `ty`, whatever it was declared to point to.
fn pointer_to<'c>(pointer: Value<'c>, ty: ir::Type<'c>) -> Arg<'c> {
    let space = pointer.ty().space().unwrap_or_default();
    Arg { value: pointer, spelling: spelling_of(ty).pointer(space) }
}

fn lower_init<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    Some(site.builder.store(call.args[1].value, call.args[0].value))
}

fn lower_legacy<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let (pointer, values) = call.args.split_first()?;
    // Compatibility: the Khronos test atomic_legacy.cl wants the scope of the work-group.
    let mut args = vec![pointer_to(pointer.value, call.result), site.number(Scope::Workgroup.0)];
    let relaxed = site.number(memory_of(pointer.value));
    if call.is(Op::AtomicCompareExchange) {
        args.push(relaxed.clone());
    }
    args.push(relaxed);
    // `atomic_cmpxchg` has the comparator first, and the instruction has it last.
    args.extend(values.iter().rev().cloned());
    Some(site.instruction(call.with(args)))
}

/// The first operands: the pointer, the scope and `order_count` semantics. `given` are the orders
/// and the scope that the call has; those that it lacks get their defaults.
fn leading_operands<'c>(
    site: &mut Lowering<'_, 'c>,
    pointer: Arg<'c>,
    given: &[Arg<'c>],
    order_count: usize,
) -> Vec<Arg<'c>> {
    let memory = memory_of(pointer.value);
    let scope = match given.get(order_count) {
        Some(scope) => SCOPE.lower(site, scope.value, 0).into(),
        None => site.number(Scope::Device.0),
    };
    let mut args = vec![pointer, scope];
    for index in 0..order_count {
        args.push(match given.get(index) {
            Some(order) => ORDER.lower(site, order.value, memory).into(),
            None => site.number(SEQUENTIALLY_CONSISTENT | memory),
        });
    }
    args
}

/// The operands of any instruction but a compare-exchange.
fn ordered_operands<'c>(site: &mut Lowering<'_, 'c>, call: &Call<'c>) -> Vec<Arg<'c>> {
    let is_flag = call.is_in(Op::is_atomic_flag);
    let ty = if is_flag { site.builder.cx().i32() } else { site.builtin.generic };
    let has_value = !is_flag && !call.is(Op::AtomicLoad);
    let (value, given) = call.args[1..].split_at(has_value.into());
    let mut args = leading_operands(site, pointer_to(call.args[0].value, ty), given, 1);
    args.extend_from_slice(value);
    args
}

fn lower_ordered<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let call = call.with(ordered_operands(site, &call));
    if !call.is(Op::AtomicFlagTestAndSet) {
        return Some(site.instruction(call));
    }
    let was_set = site.instruction(call.returning(site.builder.cx().bool()));
    Some(site.result_from(was_set))
}

fn lower_subtract<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let mut args = ordered_operands(site, &call);
    let ty = site.builtin.generic;
    if ty.is_float() {
        let value = args.pop()?.value;
        let negated = match value.float_bits() {
            Some(bits) => ty.const_float_bits(bits ^ (1 << (ty.scalar_bits() - 1))),
            None => site.builder.fneg(value),
        };
        args.push(negated.into());
    }
    Some(site.instruction(call.with(args)))
}

/// SPIR-V compares integers only, and gives the old value where OpenCL C gives a verdict.
fn lower_compare<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let [object, expected, desired, given @ ..] = call.args.as_slice() else { return None };
    if site.builtin.generic.is_vector() {
        return None;
    }
    let ty = builder.cx().int(site.builtin.generic.scalar_bits());
    let mut args = leading_operands(site, pointer_to(object.value, ty), given, 2);
    args.push(builder.bitcast(desired.value, ty).into());

    if let Some(idiom) = idioms::expected_in_memory(site.original, expected.value, ty) {
        args.push(idiom.store.operand(0).into());
        idiom.load.replace(site.instruction(call.with(args).returning(ty)));
        site.erase_later([idiom.store.operand(1), expected.value]);
        idiom.store.erase();
        // The verdict has no user.
        return Some(call.result.zero());
    }
    // Compatibility: the Khronos test AtomicCompareExchangeExplicit_cl20.cl checks this name.
    let comparator = builder.load(ty, expected.value).named("exp");
    args.push(comparator.into());
    let old = site.instruction(call.with(args).returning(ty));
    // Only a failure may write to `expected`: after a success, another work-item may own it.
    // No other work-item can see a private variable, so that needs no branch.
    let is_private = memory_of(expected.value) == 0;
    if is_private {
        builder.store(old, expected.value);
    }
    let succeeded = builder.icmp(IntPredicate::Eq, old, comparator);
    if !is_private {
        go_to_new_branch(builder, site.original, succeeded);
        builder.store(old, expected.value);
        builder.go_before(site.original);
    }
    Some(site.result_from(succeeded))
}

/// Puts the builder in a new block in front of `next`, which is skipped if `skips` is true.
fn go_to_new_branch<'c>(builder: &Builder<'c>, next: Value<'c>, skips: Value<'c>) {
    let head = next.block();
    let rest = next.split_block("exchanged");
    let to_rest = head.terminator().expect("a split leaves a branch");
    let branch = to_rest.split_block("not.exchanged");
    let to_branch = head.terminator().expect("a split leaves a branch");
    builder.go_before(to_branch);
    builder.branch_if(skips, rest, branch);
    to_branch.erase();
    builder.go_before(to_rest);
}

/// An atomic instruction's operands.
struct Operands<'a, 'c> {
    pointer: Value<'c>,
    scope: &'a Arg<'c>,
    semantics: &'a [Arg<'c>],
    values: Vec<Arg<'c>>,
    /// What the pointer points to.
    ty: ir::Type<'c>,
    /// That type with the sign of the instruction.
    spelling: Type,
}

impl<'a, 'c> Operands<'a, 'c> {
    /// The operands, if their types are those that OpenCL C has functions for.
    fn of(site: &Raising<'_, 'c>, call: &'a Call<'c>) -> Option<Self> {
        let op = call.operation.core()?;
        let pattern = match op {
            _ if op.is_compare_exchange() => pattern!("I: p i i i I I"),
            Op::AtomicFlagTestAndSet => pattern!("b: p i i"),
            Op::AtomicFlagClear => pattern!("v: p i i"),
            Op::AtomicStore => pattern!("v: p i i T"),
            _ => pattern!("T: p i i ?T"),
        };
        let generic = pattern.bind(call.result, &call.args).filter(|ty| !ty.is_vector())?;
        let ty = if op.is_atomic_flag() { site.builder.cx().i32() } else { generic };
        let mut spelling = spelling_of(ty);
        spelling.set_signed(!site.row.operations.is_unsigned(call.operation));
        let (semantics, values) =
            call.args[2..].split_at(if op.is_compare_exchange() { 2 } else { 1 });
        let values =
            values.iter().map(|arg| Arg { value: arg.value, spelling: spelling.clone() }).collect();
        Some(Self {
            pointer: call.args[0].value,
            scope: &call.args[1],
            semantics,
            values,
            ty,
            spelling,
        })
    }
}

fn volatile(pointer: Value<'_>, to: Type) -> Arg<'_> {
    let space = pointer.ty().space().unwrap_or_default();
    let spelling = Type::Pointer { space, constant: false, volatile: true, to: Box::new(to) };
    Arg { value: pointer, spelling }
}

fn raise_legacy<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    if site.environment != Environment::OpenCl12 {
        return None;
    }
    let builder = site.builder;
    let Operands { pointer, semantics, mut values, mut ty, mut spelling, .. } =
        Operands::of(site, call)?;
    let is_shared = matches!(pointer.ty().space(), Some(space::GLOBAL | space::LOCAL));
    // Compatibility: the Khronos tests AtomicFAddEXT.ll, AtomicFMinEXT.ll, AtomicFMaxEXT.ll and
    // atomicrmw_fsub_half.ll want `atomic_add`, `atomic_min` and `atomic_max` on floats and halves.
    let adds_halves = call.is(Op::AtomicFAddEXT) && ty.kind() == TypeKind::Half;
    let has_function = is_shared && (matches!(ty.scalar_bits(), 32 | 64) || adds_halves);
    if !has_function {
        return atomic_instructions::raise(builder, call, ty);
    }
    // Only `atomic_xchg` takes a float, and nothing takes a double, so their bits are moved.
    let is_exchange = call.is(Op::AtomicExchange) || call.is(Op::AtomicStore);
    if ty.is_float() && (call.is(Op::AtomicLoad) || is_exchange && ty.scalar_bits() == 64) {
        ty = builder.cx().int(ty.scalar_bits());
        spelling = spelling_of(ty);
        for value in &mut values {
            *value = builder.bitcast(value.value, ty).into();
        }
    }
    if call.is(Op::AtomicLoad) || call.is(Op::AtomicFlagClear) {
        values.push(ty.zero().into());
    } else if call.is(Op::AtomicFlagTestAndSet) {
        values.push(ty.const_int(1).into());
    }
    let mut args = vec![volatile(pointer, spelling)];
    args.extend(values.into_iter().rev());
    site.parts[Part::Atom] = Some((ty.int_bits() == Some(64)).into());
    let name = site.name()?;

    // The functions are relaxed, so the order takes fences.
    let bits = semantics_bits(semantics);
    let memory = bits | memory_of(pointer);
    if bits & (RELEASE | ACQUIRE_RELEASE | SEQUENTIALLY_CONSISTENT) != 0 {
        legacy_fence(site, memory);
    }
    let old = site.call(&name, call.with(args).returning(ty));
    if bits & (ACQUIRE | ACQUIRE_RELEASE | SEQUENTIALLY_CONSISTENT) != 0 {
        legacy_fence(site, memory);
    }

    if call.is(Op::AtomicFlagTestAndSet) {
        return Some(builder.resize(old, call.result, false));
    }
    Some(if call.result.is_void() { old } else { builder.bitcast(old, call.result) })
}

/// A `mem_fence` of the memory that these semantics name.
fn legacy_fence(site: &Raising<'_, '_>, semantics: u32) {
    let cx = site.builder.cx();
    let flags = FENCE.raise(site, &Arg::number(cx, semantics));
    site.call("mem_fence", Call::new(Op::MemoryBarrier, [flags], cx.void()));
}

/// Whether OpenCL C 2.0 has functions for these operands.
fn has_ordered_functions(operands: &Operands<'_, '_>) -> bool {
    // Compatibility: the Khronos test Int16AtomicsINTEL.ll wants functions on `short`.
    matches!(operands.ty.scalar_bits(), 16 | 32 | 64)
        && operands.ty.kind() != TypeKind::BFloat
        && operands.pointer.ty().space() != Some(space::CONSTANT)
}

/// The functions of OpenCL C 2.0 take generic pointers.
fn to_generic<'c>(site: &Raising<'_, 'c>, pointer: Value<'c>) -> Value<'c> {
    let generic = site.builder.to_space(pointer, space::GENERIC);
    if generic != pointer && generic.is_instruction() {
        // Compatibility: the Khronos test AtomicCompareExchange_cl20.ll checks this name.
        generic.named(format!("{}.as", pointer.name()));
    }
    generic
}

/// The arguments of an `_explicit` function: the pointer, the values, the orders and the scope.
fn explicit_arguments<'c>(site: &Raising<'_, 'c>, operands: Operands<'_, 'c>) -> Vec<Arg<'c>> {
    let scope = SCOPE.raise(site, operands.scope);
    let mut args = vec![volatile(operands.pointer, Type::Atomic(Box::new(operands.spelling)))];
    args.extend(operands.values);
    for semantics in operands.semantics {
        args.push(ORDER.raise(site, semantics));
    }
    args.push(scope);
    args
}

fn explicit_name(site: &mut Raising<'_, '_>) -> Option<String> {
    site.parts[Part::Explicit] = Some(1);
    site.name()
}

fn raise_ordered<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let name = explicit_name(site)?;
    let mut operands = Operands::of(site, call)?;
    if !has_ordered_functions(&operands) {
        return atomic_instructions::raise(site.builder, call, operands.ty);
    }
    if call.is_in(Op::is_atomic_step) {
        if !operands.ty.is_int() {
            return None;
        }
        operands.values.push(operands.ty.const_int(1).into());
    }
    operands.pointer = to_generic(site, operands.pointer);
    Some(site.call(&name, call.with(explicit_arguments(site, operands))))
}

/// The old value comes back in the variable that holds the comparator.
fn raise_compare<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let name = explicit_name(site)?;
    let mut operands = Operands::of(site, call)?;
    if !has_ordered_functions(&operands) {
        return atomic_instructions::raise(site.builder, call, operands.ty);
    }
    let [desired, comparator] = operands.values.first_chunk()?.clone();
    operands.pointer = to_generic(site, operands.pointer);
    // Compatibility: the Khronos test AtomicCompareExchange_cl20.ll checks this name.
    let variable = builder.temporary(operands.ty).named("expected");
    builder.store(comparator.value, variable);
    let expected = to_generic(site, variable);
    operands.values = vec![pointer_to(expected, call.result), desired];
    let args = explicit_arguments(site, operands);
    site.call(&name, call.with(args).returning(builder.cx().bool()));
    Some(builder.load(call.result, expected))
}
