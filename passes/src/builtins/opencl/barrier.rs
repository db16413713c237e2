//! Barriers and fences.

use ir::Value;
use spirv::{Op, Scope, memory_semantics};

use super::memory_model::{FENCE, ORDER, SCOPE, SEQ_CST, union};
use crate::builtins::lower::Lowering;
use crate::builtins::name::Part;
use crate::builtins::pattern::Pattern;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Arg, Call, Environment};

pub static ROWS: &[Row] = rows! {
    Op, OLD_BARRIER { "barrier" "v: i" ControlBarrier; }
    Op, BARRIER { "{group}_group_barrier" "v: i ?i" ControlBarrier; }
    Op, OLD_FENCE { "{order}mem_fence" "v: i" MemoryBarrier; }
    Op, FULL_FENCE { "atomic_work_item_fence" "v: i i i" MemoryBarrier; }
};

static BARRIER: Shape = Shape { lower: lower_barrier, raise: raise_barrier };

static OLD_BARRIER: Shape = Shape {
    lower: lower_barrier,
    raise: |site, call| {
        (site.environment == Environment::OpenCl12).then(|| raise_work_group(site, call))?
    },
};

pub static SPLIT_BARRIER: Shape = Shape { lower: lower_barrier, raise: raise_work_group };

fn lower_barrier<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let flags = call.args[0].value;
    let order = match () {
        _ if call.is(Op::ControlBarrierArriveINTEL) => memory_semantics::RELEASE,
        _ if call.is(Op::ControlBarrierWaitINTEL) => memory_semantics::ACQUIRE,
        _ if flags.is_zero() => 0,
        _ => SEQ_CST,
    };
    let execution = site.number(site.parts[Part::Scope].unwrap_or(Scope::Workgroup.0));
    let memory = match call.args.get(1) {
        Some(scope) => SCOPE.lower(site, scope.value, 0).into(),
        None => site.number(Scope::Workgroup.0),
    };
    let semantics = FENCE.lower(site, flags, order).into();
    Some(site.instruction(call.with([execution, memory, semantics])))
}

fn raise_work_group<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    (call.args.first()?.literal() == Some(Scope::Workgroup.0)).then(|| raise_barrier(site, call))?
}

fn raise_barrier<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    Pattern("v: i i i").bind(call.result, &call.args)?;
    site.parts[Part::Scope] = call.args[0].literal();
    let name = site.name()?;
    let mut args = vec![FENCE.raise(site, &call.args[2])];
    if site.environment != Environment::OpenCl12 {
        args.push(SCOPE.raise(site, &call.args[1]));
    }
    Some(site.call(&name, call.with(args)))
}

static OLD_FENCE: Shape = Shape {
    lower: |site, call| {
        let semantics = FENCE.lower(site, call.args[0].value, site.variant());
        Some(site.instruction(call.with([site.number(Scope::Workgroup.0), semantics.into()])))
    },
    raise: |site, call| {
        let [_, semantics] = fence_operands(call)?;
        (site.environment == Environment::OpenCl12)
            .then(|| site.call("mem_fence", call.with([FENCE.raise(site, semantics)])))
    },
};

static FULL_FENCE: Shape = Shape {
    lower: |site, call| {
        let [flags, order, scope] = [0, 1, 2].map(|index| call.args[index].value);
        let scope = SCOPE.lower(site, scope, 0);
        let semantics = union(site.b, FENCE.lower(site, flags, 0), ORDER.lower(site, order, 0));
        Some(site.instruction(call.with([scope.into(), semantics.into()])))
    },
    raise: |site, call| {
        let [scope, semantics] = fence_operands(call)?;
        let scope = SCOPE.raise(site, scope);
        let args = [FENCE.raise(site, semantics), ORDER.raise(site, semantics), scope];
        Some(site.call(site.row.name, call.with(args)))
    },
};

fn fence_operands<'a, 'c>(call: &'a Call<'c>) -> Option<&'a [Arg<'c>; 2]> {
    Pattern("v: i i").bind(call.result, &call.args).and(call.args.first_chunk())
}
