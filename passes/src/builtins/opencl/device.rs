//! What a kernel asks of its device: its work-item, address spaces, pipes, queues and events.

use ir::{Opcode, Value, space};

use crate::builtins::lower::Lowering;
use crate::builtins::mangle::Type;
use crate::builtins::name::Part;
use crate::builtins::plain::{self, ALIAS, PLAIN};
use crate::builtins::raise::{Raising, invoke};
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Arg, Call, spelling_of};

pub static ROWS: &[Row] = rows! {
    BuiltIn, PLAIN {
        "get_global_id" "i: +i" GlobalInvocationId;
        "get_global_size" "i: +i" GlobalSize;
        "get_global_offset" "i: +i" GlobalOffset;
        "get_local_id" "i: +i" LocalInvocationId;
        "get_local_size" "i: +i" WorkgroupSize;
        "get_enqueued_local_size" "i: +i" EnqueuedWorkgroupSize;
        "get_group_id" "i: +i" WorkgroupId;
        "get_num_groups" "i: +i" NumWorkgroups;
        "get_work_dim" "i:" WorkDim;
        "get_global_linear_id" "i:" GlobalLinearId;
        "get_local_linear_id" "i:" LocalInvocationIndex;
        "get_sub_group_size" "i:" SubgroupSize;
        "get_max_sub_group_size" "i:" SubgroupMaxSize;
        "get_num_sub_groups" "i:" NumSubgroups;
        "get_enqueued_num_sub_groups" "i:" NumEnqueuedSubgroups;
        "get_sub_group_id" "i:" SubgroupId;
        "get_sub_group_local_id" "i:" SubgroupLocalInvocationId;
        "get_sub_group_eq_mask" "J:" SubgroupEqMask;
        "get_sub_group_ge_mask" "J:" SubgroupGeMask;
        "get_sub_group_gt_mask" "J:" SubgroupGtMask;
        "get_sub_group_le_mask" "J:" SubgroupLeMask;
        "get_sub_group_lt_mask" "J:" SubgroupLtMask;
    }
    ClOp, PRINTF { "printf" "i: p ..." printf; }
    Op, FENCE_OF { "get_fence" "i: !p" GenericPtrMemSemantics; }
    Op, RANGE { "ndrange_{dimensions}D" "o: _ ?_ ?_" BuildNDRange; }
    Op, PROFILE { "capture_event_profiling_info" "v: h i p" CaptureEventProfilingInfo; }
    Op, PACKETS {
        "__get_pipe_num_packets_ro" "i: r i i" GetNumPipePackets;
        "__get_pipe_num_packets_wo" "i: w i i" GetNumPipePackets;
        "__get_pipe_max_packets_ro" "i: r i i" GetMaxPipePackets;
        "__get_pipe_max_packets_wo" "i: w i i" GetMaxPipePackets;
    }
    Op, ALIAS {
        "__get_pipe_num_packets" "i: r i i" GetNumPipePackets;
        "__get_pipe_max_packets" "i: r i i" GetMaxPipePackets;
    }
    Op, PLAIN {
        "__to_{space}" "p: p" GenericCastToPtrExplicit;

        "__read_pipe_2" "i: r g i i" ReadPipe;
        "__write_pipe_2" "i: w g i i" WritePipe;
        "__read_pipe_4" "i: r d i g i i" ReservedReadPipe;
        "__write_pipe_4" "i: w d i g i i" ReservedWritePipe;
        "__reserve_read_pipe" "d: r i i i" ReserveReadPipePackets;
        "__reserve_write_pipe" "d: w i i i" ReserveWritePipePackets;
        "__commit_read_pipe" "v: r d i i" CommitReadPipe;
        "__commit_write_pipe" "v: w d i i" CommitWritePipe;
        "__{group}_group_reserve_read_pipe" "d: r i i i" GroupReserveReadPipePackets;
        "__{group}_group_reserve_write_pipe" "d: w i i i" GroupReserveWritePipePackets;
        "__{group}_group_commit_read_pipe" "v: r d i i" GroupCommitReadPipe;
        "__{group}_group_commit_write_pipe" "v: w d i i" GroupCommitWritePipe;
        "is_valid_reserve_id" "b: h" IsValidReserveId;

        "get_default_queue" "h:" GetDefaultQueue;
        "enqueue_marker" "i: h +i !p p" EnqueueMarker;
        "create_user_event" "h:" CreateUserEvent;
        "retain_event" "v: h" RetainEvent;
        "release_event" "v: h" ReleaseEvent;
        "is_valid_event" "b: h" IsValidEvent;
        "set_user_event_status" "v: h i" SetUserEventStatus;
    }
};

/// Only old compilers mangle the name. OpenCL C takes a format in constant memory only.
static PRINTF: Shape = Shape {
    lower: |site, call| Some(site.instruction(call)),
    raise: |site, call| {
        let format = call.args.first()?.ty();
        (format == site.b.cx().pointer(space::CONSTANT) && call.result.is_int()).then(|| {
            let ty = call.result.function(&[format], true);
            invoke(site.b, site.declare("printf".to_owned(), ty, call.operation), &call.values())
        })
    },
};

/// The fence flags are the bits of the semantics from the ninth.
static FENCE_OF: Shape = Shape {
    lower: |site, call| {
        let eight = call.result.const_int(8);
        let flags = site.b.lshr(site.instruction(call), eight);
        Some(site.wrapped(flags))
    },
    raise: |site, call| Some(site.b.shl(raise_void(site, call)?, call.result.const_int(8))),
};

static PROFILE: Shape = Shape { lower: plain::lower, raise: raise_void };

/// For a function whose last parameter points to `void`.
fn raise_void<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let mut call = call.clone();
    *call.args.last_mut()?.spelling.inner_mut()? = Type::Void;
    plain::raise(site, &call)
}

/// The name says which end of the pipe is asked.
static PACKETS: Shape = Shape {
    lower: plain::lower,
    raise: |site, call| {
        let writes = call.args.first()?.handle()?.target_ints() == [1];
        (writes == site.row.name.ends_with("_wo")).then(|| plain::raise(site, call))?
    },
};

/// OpenCL C passes `[offset,] global[, local]`, arrays by address; SPIR-V `global, local, offset`.
static RANGE: Shape = Shape { lower: lower_range, raise: raise_range };

fn lower_range<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let (dimensions, given) = (site.variant(), call.args[0].ty());
    let fits = if dimensions == 1 { given.is_int() } else { given.is_pointer() };
    if !fits
        || !call.result.is_aggregate()
        || call.args.iter().any(|arg| arg.ty() != given && !arg.ty().is_pointer())
    {
        return None;
    }
    let ty = if dimensions == 1 { given } else { site.module.size_type().array(dimensions.into()) };
    let by_value =
        |arg: &Arg<'c>| if dimensions == 1 { arg.value } else { array_at(site, ty, arg.value) };
    let mut sizes: Vec<_> = call.args.iter().map(by_value).collect();
    let offset = if sizes.len() == 3 { sizes.remove(0) } else { ty.zero() };
    let args = [sizes[0], sizes.get(1).copied().unwrap_or(ty.zero()), offset];
    Some(site.instruction(call.with(args.map(Arg::from))))
}

/// The array that starts at a pointer. One that [`raise_range`] has spilled is taken back.
fn array_at<'c>(site: &mut Lowering<'_, 'c>, ty: ir::Type<'c>, pointer: Value<'c>) -> Value<'c> {
    let is_decay = pointer.is(Opcode::GetElementPtr)
        && pointer.operands().skip(1).all(|index| index.is_zero());
    if !is_decay {
        return site.b.load(ty, pointer);
    }
    let array = pointer.operand(0);
    let is_spill = pointer.is_instruction() && array.is(Opcode::Alloca) && array.uses().len() == 2;
    let store = is_spill.then(|| pointer.previous()).flatten().filter(|store| {
        store.is(Opcode::Store) && store.operand(1) == array && store.operand(0).ty() == ty
    });
    let Some(store) = store.filter(|_| pointer.uses().len() == 1) else {
        site.spent.extend(pointer.is_instruction().then_some(pointer));
        return site.b.load(ty, array);
    };
    let value = store.operand(0);
    store.erase();
    site.spent.extend([array, pointer]);
    value
}

fn raise_range<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let (b, [global, local, offset]) = (site.b, call.args.as_slice()) else { return None };
    site.parts[Part::Variant] = Some(global.ty().len().max(1) as u32);
    let name = site.name()?;
    let args = [offset, global, local].map(|arg| {
        if arg.ty().kind() != ir::TypeKind::Array {
            return arg.clone().unsigned();
        }
        let (array, zero) = (b.temporary(arg.ty()), b.cx().const_i32(0));
        b.store(arg.value, array);
        let mut spelling = spelling_of(arg.ty());
        spelling.set_constant();
        Arg { value: b.gep(arg.ty(), array, &[zero, zero], true), spelling }.unsigned()
    });
    Some(site.call(&name, call.with(args)))
}
