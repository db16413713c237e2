//! Barriers and fences.

use ir::Value;
use spirv::{Op, Scope, memory_semantics};

use super::memory_model::{FENCE, ORDER, SCOPE, union};
use crate::builtins::Environment;
use crate::builtins::lower::Lowering;
use crate::builtins::pattern::pattern;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::template::Part;
use crate::spirv_call::{Arg, Call};

pub static ROWS: &[Row] = rows! {
    Op, LEGACY_BARRIER { "barrier" "v: i" ControlBarrier; }
    Op, BARRIER { "{group}_group_barrier" "v: i ?i" ControlBarrier; }
    Op, LEGACY_FENCE { "{order}mem_fence" "v: i" MemoryBarrier also [ControlBarrier]; }
    Op, ORDERED_FENCE { "atomic_work_item_fence" "v: i i i" MemoryBarrier also [ControlBarrier]; }
};

static BARRIER: Shape = Shape { lower: lower_barrier, raise: raise_barrier };
static LEGACY_BARRIER: Shape = Shape { lower: lower_barrier, raise: raise_legacy_barrier };
pub static SPLIT_BARRIER: Shape = Shape { lower: lower_barrier, raise: raise_work_group_barrier };
static LEGACY_FENCE: Shape = Shape { lower: lower_legacy_fence, raise: raise_legacy_fence };
static ORDERED_FENCE: Shape = Shape { lower: lower_ordered_fence, raise: raise_ordered_fence };

fn lower_barrier<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let flags = call.args[0].value;
    let order = match call.operation.core()? {
        Op::ControlBarrierArriveINTEL => memory_semantics::RELEASE,
        Op::ControlBarrierWaitINTEL => memory_semantics::ACQUIRE,
        _ if flags.is_zero() => 0,
        _ => memory_semantics::SEQUENTIALLY_CONSISTENT,
    };
    let execution = site.number(site.part(Part::Scope).unwrap_or(Scope::Workgroup.0));
    let memory = match call.args.get(1) {
        Some(scope) => SCOPE.lower(site, scope.value, 0).into(),
        None => site.number(Scope::Workgroup.0),
    };
    let semantics = FENCE.lower(site, flags, order).into();
    Some(site.instruction(call.with([execution, memory, semantics])))
}

/// Work-groups cannot wait for each other, so a barrier of a wider scope is one of the work-group.
fn execution_scope(operand: &Arg<'_>) -> Option<u32> {
    let scope = Scope(operand.literal()?);
    let is_wider = [Scope::CrossDevice, Scope::Device, Scope::QueueFamily].contains(&scope);
    Some(if is_wider { Scope::Workgroup.0 } else { scope.0 })
}

fn raise_barrier<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    pattern!("v: i i i").bind(call.result, &call.args)?;
    let [execution, memory, semantics] = call.args.first_chunk()?;
    site.parts[Part::Scope] = execution_scope(execution);
    let name = site.name()?;
    let mut args = vec![FENCE.raise(site, semantics)];
    if site.environment != Environment::OpenCl12 {
        args.push(SCOPE.raise(site, memory));
    }
    Some(site.call(&name, call.with(args)))
}

/// For a function whose name does not say the scope.
fn raise_work_group_barrier<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    if execution_scope(call.args.first()?) != Some(Scope::Workgroup.0) {
        return None;
    }
    raise_barrier(site, call)
}

fn raise_legacy_barrier<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    if site.environment != Environment::OpenCl12 {
        return None;
    }
    raise_work_group_barrier(site, call)
}

fn lower_legacy_fence<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let order = site.part(Part::Order)?;
    let semantics = FENCE.lower(site, call.args[0].value, order);
    Some(site.instruction(call.with([site.number(Scope::Workgroup.0), semantics.into()])))
}

fn raise_legacy_fence<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    if site.environment != Environment::OpenCl12 {
        return None;
    }
    let [_scope, semantics] = fence_operands(call)?;
    Some(site.call("mem_fence", call.with([FENCE.raise(site, semantics)])))
}

fn lower_ordered_fence<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let [flags, order, scope] = call.args.first_chunk()?;
    let scope = SCOPE.lower(site, scope.value, 0);
    let flags = FENCE.lower(site, flags.value, 0);
    let order = ORDER.lower(site, order.value, 0);
    let semantics = union(site.builder, flags, order);
    Some(site.instruction(call.with([scope.into(), semantics.into()])))
}

fn raise_ordered_fence<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let [scope, semantics] = fence_operands(call)?;
    let scope = SCOPE.raise(site, scope);
    let args = [FENCE.raise(site, semantics), ORDER.raise(site, semantics), scope];
    Some(site.call(site.row.name.text(), call.with(args)))
}

/// The scope and the semantics of a fence. A barrier at which a work-item waits only for itself is
/// a fence too.
fn fence_operands<'a, 'c>(call: &'a Call<'c>) -> Option<&'a [Arg<'c>; 2]> {
    let mut operands = call.args.as_slice();
    if call.is(Op::ControlBarrier) && operands.split_off_first()?.literal()? != Scope::Invocation.0
    {
        return None;
    }
    pattern!("v: i i").bind(call.result, operands)?;
    operands.first_chunk()
}
