//! The atomic functions of OpenCL C 1.2 and those of 2.0.

use ir::{IntPredicate, Opcode, Value, space};
use spirv::{Op, Scope};

use super::memory_model::{ORDER, SCOPE, SEQ_CST, memory_of};
use crate::builtins::lower::Lowering;
use crate::builtins::mangle::Type;
use crate::builtins::name::Part;
use crate::builtins::pattern::Pattern;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Arg, Call, Environment, spelling_of};

/// An instruction that a version has no function for is listed with the one that stands in.
pub static ROWS: &[Row] = rows! {
    Op, OLD {
        "{atomic}_add" "I: a I" AtomicIAdd AtomicIAdd AtomicFAddEXT AtomicLoad;
        "{atomic}_sub" "I: a I" AtomicISub;
        "{atomic}_xchg" "T: a T" AtomicExchange AtomicExchange AtomicStore AtomicFlagTestAndSet
            AtomicFlagClear;
        "{atomic}_inc" "I: a" AtomicIIncrement;
        "{atomic}_dec" "I: a" AtomicIDecrement;
        "{atomic}_cmpxchg" "I: a I I" AtomicCompareExchange AtomicCompareExchange
            AtomicCompareExchangeWeak;
        "{atomic}_min" "I: a I" AtomicSMin AtomicUMin AtomicFMinEXT;
        "{atomic}_max" "I: a I" AtomicSMax AtomicUMax AtomicFMaxEXT;
        "{atomic}_and" "I: a I" AtomicAnd;
        "{atomic}_or" "I: a I" AtomicOr;
        "{atomic}_xor" "I: a I" AtomicXor;
    }
    Op, NEW {
        "atomic_load{explicit}" "T: a ?i ?i" AtomicLoad;
        "atomic_store{explicit}" "v: a T ?i ?i" AtomicStore;
        "atomic_exchange{explicit}" "T: a T ?i ?i" AtomicExchange;
        "atomic_fetch_add{explicit}" "T: a T ?i ?i" AtomicIAdd AtomicIAdd AtomicFAddEXT;
        "atomic_fetch_sub{explicit}" "T: a T ?i ?i" AtomicISub AtomicISub AtomicFAddEXT;
        "atomic_fetch_add{explicit}" "I: a I ?i ?i" AtomicIIncrement;
        "atomic_fetch_sub{explicit}" "I: a I ?i ?i" AtomicIDecrement;
        "atomic_fetch_min{explicit}" "T: a T ?i ?i" AtomicSMin AtomicUMin AtomicFMinEXT;
        "atomic_fetch_max{explicit}" "T: a T ?i ?i" AtomicSMax AtomicUMax AtomicFMaxEXT;
        "atomic_fetch_and{explicit}" "I: a I ?i ?i" AtomicAnd;
        "atomic_fetch_or{explicit}" "I: a I ?i ?i" AtomicOr;
        "atomic_fetch_xor{explicit}" "I: a I ?i ?i" AtomicXor;
        "atomic_flag_test_and_set{explicit}" "b: a ?i ?i" AtomicFlagTestAndSet;
        "atomic_flag_clear{explicit}" "v: a ?i ?i" AtomicFlagClear;
    }
    Op, COMPARE {
        "atomic_compare_exchange_strong{explicit}" "b: a a T ?i ?i ?i" AtomicCompareExchange;
        "atomic_compare_exchange_weak{explicit}" "b: a a T ?i ?i ?i" AtomicCompareExchange
            AtomicCompareExchange AtomicCompareExchange AtomicCompareExchangeWeak;
    }
    Op, INIT { "atomic_init" "v: a T" Store; }
};

static OLD: Shape = Shape { lower: lower_old, raise: raise_old };
static NEW: Shape = Shape { lower: lower_new, raise: raise_new };
static COMPARE: Shape = Shape { lower: lower_compare, raise: raise_compare };
static INIT: Shape = Shape {
    lower: |site, call| Some(site.b.store(call.args[1].value, call.args[0].value)),
    raise: |_, _| None,
};

/// A pointer that is spelled as one to `ty`, whatever it was declared to point to.
fn pointer_to<'c>(pointer: Value<'c>, ty: ir::Type<'c>) -> Arg<'c> {
    Arg { value: pointer, spelling: spelling_of(ty).pointer(pointer.ty().space().unwrap_or(0)) }
}

fn lower_old<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let (pointer, values) = (call.args[0].value, &call.args[1..]);
    if call.result.is_float() {
        call.operation = Op::AtomicExchange.into();
    }
    // Compatibility: the scope is the work-group's, as drivers expect of these functions.
    let mut args = vec![pointer_to(pointer, call.result), site.number(Scope::Workgroup.0)];
    args.extend(std::iter::repeat_n(site.number(memory_of(pointer)), values.len().max(1)));
    args.extend(values.iter().rev().cloned());
    Some(site.instruction(call.with(args)))
}

/// The pointer, the scope and `orders` semantics, from the optional arguments at the end.
fn ordered<'c>(
    site: &mut Lowering<'_, 'c>,
    pointer: Arg<'c>,
    given: &[Arg<'c>],
    orders: usize,
) -> Vec<Arg<'c>> {
    let memory = memory_of(pointer.value);
    let scope = match given.get(orders) {
        Some(scope) => SCOPE.lower(site, scope.value, 0).into(),
        None => site.number(Scope::Device.0),
    };
    let semantics = (0..orders).map(|index| match given.get(index) {
        Some(order) => ORDER.lower(site, order.value, memory).into(),
        None => site.number(SEQ_CST | memory),
    });
    [pointer, scope].into_iter().chain(semantics).collect()
}

fn lower_new<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let is_flag = call.operation.within(Op::AtomicFlagTestAndSet, Op::AtomicFlagClear);
    let ty = if is_flag { site.b.cx().i32() } else { site.generic };
    let (values, given) =
        call.args[1..].split_at(usize::from(!is_flag && !call.is(Op::AtomicLoad)));
    let mut args = ordered(site, pointer_to(call.args[0].value, ty), given, 1);
    let negates = ty.is_float() && site.row.operations[0] == Op::AtomicISub.into();
    args.extend(
        values
            .iter()
            .map(|arg| if negates { negated(site, arg.value).into() } else { arg.clone() }),
    );
    if !call.is(Op::AtomicFlagTestAndSet) {
        return Some(site.instruction(call.with(args)));
    }
    let was_set = site.instruction(call.with(args).returning(site.b.cx().bool()));
    Some(site.truth(was_set))
}

fn negated<'c>(site: &Lowering<'_, 'c>, value: Value<'c>) -> Value<'c> {
    let sign = 1 << (value.ty().scalar_bits() - 1);
    value
        .float_bits()
        .map_or_else(|| site.b.fneg(value), |bits| value.ty().const_float_bits(bits ^ sign))
}

/// SPIR-V compares integers only, and gives the old value where OpenCL C gives a verdict.
fn lower_compare<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let (b, [object, expected, desired]) = (site.b, [0, 1, 2].map(|index| call.args[index].value));
    let ty = Some(b.cx().int(site.generic.scalar_bits())).filter(|_| !site.generic.is_vector())?;
    let mut args = ordered(site, pointer_to(object, ty), &call.args[3..], 2);
    args.push(b.bitcast(desired, ty).into());
    if let Some(old) = compare_for_value(site, &call, &args) {
        return Some(old);
    }
    let comparator = b.load(ty, expected).named("exp");
    args.push(comparator.into());
    let old = site.instruction(call.with(args).returning(ty));
    b.store(old, expected);
    Some(site.truth(b.icmp(IntPredicate::Eq, old, comparator)))
}

/// Recognises what [`raise_compare`] writes, and makes it one instruction again.
fn compare_for_value<'c>(
    site: &mut Lowering<'_, 'c>,
    call: &Call<'c>,
    args: &[Arg<'c>],
) -> Option<Value<'c>> {
    let (generic, ty) = (call.args[1].value, args.last()?.ty());
    let variable = generic.is(Opcode::AddrSpaceCast).then(|| generic.operand(0))?;
    let load = site.original.next().filter(|next| next.is(Opcode::Load) && next.ty() == ty)?;
    let is_private = variable.is(Opcode::Alloca) && variable.uses().len() == 2;
    let is_ours = is_private && load.operand(0) == generic && generic.uses().len() == 2;
    let store = is_ours.then(|| generic.previous())?.filter(|store| {
        store.is(Opcode::Store) && store.operand(1) == variable && store.operand(0).ty() == ty
    })?;
    if site.original.is_used() || generic.block() != load.block() {
        return None;
    }
    let old =
        site.instruction(call.with([args, &[store.operand(0).into()]].concat()).returning(ty));
    load.replace(old);
    store.erase();
    site.spent.extend([variable, generic]);
    Some(call.result.zero())
}

/// An atomic instruction's operands.
struct Operands<'a, 'c> {
    pointer: Value<'c>,
    scope: &'a Arg<'c>,
    semantics: &'a [Arg<'c>],
    /// With the operand that OpenCL C needs where the instruction implies one.
    values: Vec<Arg<'c>>,
    /// What the pointer points to.
    ty: ir::Type<'c>,
    spelling: Type,
}

fn operands<'a, 'c>(site: &Raising<'_, 'c>, call: &'a Call<'c>) -> Option<Operands<'a, 'c>> {
    let compares = call.operation.within(Op::AtomicCompareExchange, Op::AtomicCompareExchangeWeak);
    let is_flag = call.operation.within(Op::AtomicFlagTestAndSet, Op::AtomicFlagClear);
    let pattern = match () {
        _ if compares => "I: p i i i I I",
        _ if call.is(Op::AtomicFlagTestAndSet) => "b: p i i",
        _ if is_flag => "v: p i i",
        _ if call.is(Op::AtomicStore) => "v: p i i T",
        _ => "T: p i i ?T",
    };
    let generic = Pattern(pattern).bind(call.result, &call.args).filter(|ty| !ty.is_vector())?;
    let ty = if is_flag { site.b.cx().i32() } else { generic };
    let (semantics, values) = call.args[2..].split_at(1 + usize::from(compares));
    let mut spelling = spelling_of(ty);
    spelling.set_signed(!site.row.is_unsigned(call.operation));
    let values = values.iter().map(|arg| Arg { value: arg.value, spelling: spelling.clone() });
    let (pointer, values) = (call.args[0].value, values.collect());
    Some(Operands { pointer, scope: &call.args[1], semantics, values, ty, spelling })
}

fn volatile(pointer: Value<'_>, to: Type) -> Arg<'_> {
    let space = pointer.ty().space().unwrap_or_default();
    let spelling = Type::Pointer { space, constant: false, volatile: true, to: Box::new(to) };
    Arg { value: pointer, spelling }
}

fn raise_old<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let operands = (site.environment == Environment::OpenCl12).then(|| operands(site, call))?;
    let Operands { pointer, mut values, ty, spelling, .. } = operands?;
    if call.is(Op::AtomicLoad) || call.is(Op::AtomicFlagClear) {
        // Adding a positive zero would overwrite a negative one.
        values.push(if ty.is_float() { ty.const_float(-0.0) } else { ty.zero() }.into());
    } else if call.is(Op::AtomicFlagTestAndSet) {
        values.push(ty.const_int(1).into());
    }
    site.parts[Part::Variant] = Some((ty.int_bits() == Some(64)).into());
    values.push(volatile(pointer, spelling));
    values.reverse();
    let old = site.call(&site.name()?, call.with(values).returning(ty));
    Some(if call.is(Op::AtomicFlagTestAndSet) {
        site.b.resize(old, call.result, false)
    } else {
        old
    })
}

/// The operands for a function of OpenCL C 2.0, whose pointers are generic.
fn generic_operands<'a, 'c>(
    site: &Raising<'_, 'c>,
    call: &'a Call<'c>,
) -> Option<Operands<'a, 'c>> {
    let operands = operands(site, call)?;
    Some(Operands { pointer: to_generic(site, operands.pointer), ..operands })
}

fn to_generic<'c>(site: &Raising<'_, 'c>, pointer: Value<'c>) -> Value<'c> {
    let generic = site.b.to_space(pointer, space::GENERIC);
    let is_new = generic != pointer && generic.is_instruction();
    if is_new { generic.named(format!("{}.as", pointer.name())) } else { generic }
}

/// The pointer, then `middle`, the orders and the scope.
fn explicit<'c>(
    site: &Raising<'_, 'c>,
    operands: Operands<'_, 'c>,
    middle: Vec<Arg<'c>>,
) -> Vec<Arg<'c>> {
    let scope = SCOPE.raise(site, operands.scope);
    let orders = operands.semantics.iter().map(|semantics| ORDER.raise(site, semantics));
    let object = volatile(operands.pointer, Type::Atomic(Box::new(operands.spelling)));
    [object].into_iter().chain(middle).chain(orders).chain([scope]).collect()
}

fn raise_new<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let mut operands = generic_operands(site, call)?;
    let mut values = std::mem::take(&mut operands.values);
    if call.operation.within(Op::AtomicIIncrement, Op::AtomicIDecrement) {
        values.push(operands.ty.is_int().then(|| operands.ty.const_int(1))?.into());
    }
    site.parts[Part::Variant] = Some(0);
    Some(site.call(&site.name()?, call.with(explicit(site, operands, values))))
}

/// A weak exchange may fail for no reason, which its old value would not show; so it is strong.
fn raise_compare<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let (b, operands) = (site.b, generic_operands(site, call)?);
    let [desired, comparator] = operands.values.first_chunk()?.clone();
    let expected = b.temporary(operands.ty).named("expected");
    b.store(comparator.value, expected);
    let generic = to_generic(site, expected);
    let args = explicit(site, operands, vec![pointer_to(generic, call.result), desired]);
    site.call("atomic_compare_exchange_strong_explicit", call.with(args).returning(b.cx().bool()));
    Some(b.load(call.result, generic))
}
