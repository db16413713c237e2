//! LLVM's own atomic instructions, for the types and address spaces that OpenCL C has no atomic
//! functions for.

use ir::{AtomicOp, Builder, Ordering, Type, Value};
use spirv::memory_semantics::{ACQUIRE, ACQUIRE_RELEASE, RELEASE, SEQUENTIALLY_CONSISTENT};
use spirv::{Op, Scope};

use super::memory_model::semantics_bits;
use crate::spirv_call::{Arg, Call};

/// The instruction for an atomic access to a `ty`. The caller has checked the operands' types.
pub fn raise<'c>(builder: &Builder<'c>, call: &Call<'c>, ty: Type<'c>) -> Option<Value<'c>> {
    let op = call.operation.core()?;
    if !matches!(ty.scalar_bits(), 8 | 16 | 32 | 64) {
        return None;
    }
    let pointer = call.args[0].value;
    let (semantics, values) = call.args[2..].split_at(if op.is_compare_exchange() { 2 } else { 1 });
    let bits = semantics_bits(semantics);
    let given = values.first().map(|arg| arg.value);
    let scope = sync_scope(&call.args[1]);
    let modify = |operation, value| {
        builder.atomic_rmw(operation, pointer, value, ordering(bits)).set_sync_scope(scope)
    };
    let store = |value| {
        builder.store(value, pointer).set_ordering(store_ordering(bits)).set_sync_scope(scope)
    };
    Some(match op {
        Op::AtomicLoad => {
            builder.load(ty, pointer).set_ordering(load_ordering(bits)).set_sync_scope(scope)
        }
        Op::AtomicStore => store(given?),
        Op::AtomicFlagClear => store(ty.zero()),
        Op::AtomicFlagTestAndSet => {
            builder.resize(modify(AtomicOp::Xchg, ty.const_int(1)), call.result, false)
        }
        Op::AtomicExchange => modify(AtomicOp::Xchg, given?),
        Op::AtomicIIncrement if ty.is_int() => modify(AtomicOp::Add, ty.const_int(1)),
        Op::AtomicIDecrement if ty.is_int() => modify(AtomicOp::Sub, ty.const_int(1)),
        _ if op.is_compare_exchange() => {
            let orderings = [ordering(bits), load_ordering(semantics_bits(&semantics[1..]))];
            let pair = builder.cmpxchg(pointer, values[1].value, values[0].value, orderings);
            builder.extract_value(pair.set_sync_scope(scope), &[0])
        }
        _ if ty.is_float() => modify(float_operation(op)?, given?),
        _ => modify(integer_operation(op)?, given?),
    })
}

/// Clang's name for a scope. The whole system has none, and is safe for a scope that is not known.
fn sync_scope(scope: &Arg<'_>) -> &'static str {
    match scope.literal().map(Scope) {
        Some(Scope::Invocation) => "singlethread",
        Some(Scope::Subgroup) => "subgroup",
        Some(Scope::Workgroup) => "workgroup",
        Some(Scope::Device) => "device",
        _ => "",
    }
}

fn integer_operation(op: Op) -> Option<AtomicOp> {
    Some(match op {
        Op::AtomicIAdd => AtomicOp::Add,
        Op::AtomicISub => AtomicOp::Sub,
        Op::AtomicSMin => AtomicOp::Min,
        Op::AtomicSMax => AtomicOp::Max,
        Op::AtomicUMin => AtomicOp::UMin,
        Op::AtomicUMax => AtomicOp::UMax,
        Op::AtomicAnd => AtomicOp::And,
        Op::AtomicOr => AtomicOp::Or,
        Op::AtomicXor => AtomicOp::Xor,
        _ => return None,
    })
}

fn float_operation(op: Op) -> Option<AtomicOp> {
    Some(match op {
        Op::AtomicFAddEXT => AtomicOp::FAdd,
        Op::AtomicFMinEXT => AtomicOp::FMin,
        Op::AtomicFMaxEXT => AtomicOp::FMax,
        _ => return None,
    })
}

fn ordering(semantics: u32) -> Ordering {
    if semantics & SEQUENTIALLY_CONSISTENT != 0 {
        return Ordering::SeqCst;
    }
    let acquires = semantics & (ACQUIRE | ACQUIRE_RELEASE) != 0;
    let releases = semantics & (RELEASE | ACQUIRE_RELEASE) != 0;
    match (acquires, releases) {
        (true, true) => Ordering::AcqRel,
        (true, false) => Ordering::Acquire,
        (false, true) => Ordering::Release,
        (false, false) => Ordering::Monotonic,
    }
}

/// A load cannot release.
fn load_ordering(semantics: u32) -> Ordering {
    match ordering(semantics) {
        Ordering::Release => Ordering::Monotonic,
        Ordering::AcqRel => Ordering::Acquire,
        other => other,
    }
}

/// A store cannot acquire.
fn store_ordering(semantics: u32) -> Ordering {
    match ordering(semantics) {
        Ordering::Acquire => Ordering::Monotonic,
        Ordering::AcqRel => Ordering::Release,
        other => other,
    }
}
