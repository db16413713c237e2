//! What a kernel asks of its device: its work-item, address spaces, pipes, queues and events.

use ir::{Opcode, TypeKind, Value, space};
use spirv::{AccessQualifier, memory_semantics};

use crate::builtins::callees::call_with_attributes;
use crate::builtins::idioms;
use crate::builtins::lower::Lowering;
use crate::builtins::pattern::Class;
use crate::builtins::plain::{self, ALIAS, PLAIN};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::template::Part;
use crate::spirv_call::mangle::Type;
use crate::spirv_call::{Arg, Call, spelling_of};

pub static ROWS: &[Row] = rows! {
    BuiltIn, PLAIN {
        "get_global_id" "z: +u" GlobalInvocationId;
        "get_global_size" "z: +u" GlobalSize;
        "get_global_offset" "z: +u" GlobalOffset;
        "get_local_id" "z: +u" LocalInvocationId;
        "get_local_size" "z: +u" WorkgroupSize;
        "get_enqueued_local_size" "z: +u" EnqueuedWorkgroupSize;
        "get_group_id" "z: +u" WorkgroupId;
        "get_num_groups" "z: +u" NumWorkgroups;
        "get_work_dim" "u:" WorkDim;
        "get_global_linear_id" "z:" GlobalLinearId;
        "get_local_linear_id" "z:" LocalInvocationIndex;
        "get_sub_group_size" "u:" SubgroupSize;
        "get_max_sub_group_size" "u:" SubgroupMaxSize;
        "get_num_sub_groups" "u:" NumSubgroups;
        "get_enqueued_num_sub_groups" "u:" NumEnqueuedSubgroups;
        "get_sub_group_id" "u:" SubgroupId;
        "get_sub_group_local_id" "u:" SubgroupLocalInvocationId;
        "get_sub_group_eq_mask" "J:" SubgroupEqMask;
        "get_sub_group_ge_mask" "J:" SubgroupGeMask;
        "get_sub_group_gt_mask" "J:" SubgroupGtMask;
        "get_sub_group_le_mask" "J:" SubgroupLeMask;
        "get_sub_group_lt_mask" "J:" SubgroupLtMask;
    }
    ClOp, PRINTF { "printf" "i: p ..." printf; }
    Op, GET_FENCE { "get_fence" "u: !p" GenericPtrMemSemantics; }
    Op, ND_RANGE { "ndrange_{dimensions}D" "o: _ ?_ ?_" BuildNDRange; }
    Op, VOID_POINTER { "capture_event_profiling_info" "v: h i p" CaptureEventProfilingInfo; }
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
        "enqueue_marker" "i: h +u !p p" EnqueueMarker;
        "create_user_event" "h:" CreateUserEvent;
        "retain_event" "v: h" RetainEvent;
        "release_event" "v: h" ReleaseEvent;
        "is_valid_event" "b: h" IsValidEvent;
        "set_user_event_status" "v: h i" SetUserEventStatus;
    }
};

/// This row is for old compilers, which mangle the name. A plain `printf` is a SPIR-V call as it
/// stands.
static PRINTF: Shape = Shape { lower: lower_printf, raise: raise_printf };

/// The fence flags are the bits of the semantics from `WorkgroupMemory` up.
static GET_FENCE: Shape = Shape { lower: lower_get_fence, raise: raise_get_fence };

/// The last parameter points to `void`.
static VOID_POINTER: Shape = Shape { lower: plain::lower, raise: raise_void_pointer };

/// There is a function for each end of a pipe, and one instruction for both.
static PACKETS: Shape = Shape { lower: plain::lower, raise: raise_packets };

/// OpenCL C passes `[offset,] global[, local]`, arrays by address; SPIR-V `global, local, offset`.
static ND_RANGE: Shape = Shape { lower: lower_nd_range, raise: raise_nd_range };

const FENCE_SHIFT: u64 = memory_semantics::WORKGROUP_MEMORY.ilog2() as u64;

fn lower_printf<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    Some(site.instruction(call))
}

/// OpenCL C takes a format in constant memory only.
fn raise_printf<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let format = call.args.first()?.ty();
    if format != site.builder.cx().pointer(space::CONSTANT) || !call.result.is_int() {
        return None;
    }
    let ty = call.result.function(&[format], true);
    let callee = site.declare("printf".to_owned(), ty, call.operation);
    Some(call_with_attributes(site.builder, callee, &call.values()))
}

fn lower_get_fence<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let shift = call.result.const_int(FENCE_SHIFT);
    let semantics = site.instruction(call);
    Some(site.converted(site.builder.lshr(semantics, shift)))
}

fn raise_get_fence<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let flags = raise_void_pointer(site, call)?;
    Some(site.builder.shl(flags, call.result.const_int(FENCE_SHIFT)))
}

fn raise_void_pointer<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let mut call = call.clone();
    *call.args.last_mut()?.spelling.inner_mut()? = Type::Void;
    plain::raise(site, &call)
}

fn raise_packets<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let writes = call.args.first()?.handle()?.target_ints() == [AccessQualifier::WriteOnly.0];
    let row_writes = site.row.pattern.params().next()?.class == Class::WritePipe;
    if writes == row_writes { plain::raise(site, call) } else { None }
}

fn lower_nd_range<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let dimensions = site.part(Part::Dimensions)?;
    let first = call.args[0].ty();
    let first_fits = if dimensions == 1 { first.is_int() } else { first.is_pointer() };
    let others_fit = call.args.iter().all(|arg| arg.ty() == first || arg.ty().is_pointer());
    if !first_fits || !others_fit || !call.result.is_aggregate() {
        return None;
    }
    let mut ty = first;
    let mut sizes = call.values();
    if dimensions > 1 {
        ty = site.module.size_type().array(dimensions.into());
        for size in &mut sizes {
            *size = load_array(site, ty, *size);
        }
    }
    let operands = match sizes[..] {
        [global] => [global, ty.zero(), ty.zero()],
        [global, local] => [global, local, ty.zero()],
        [offset, global, local] => [global, local, offset],
        _ => return None,
    };
    Some(site.instruction(call.with(operands.map(Arg::from))))
}

/// The array that starts at a pointer.
fn load_array<'c>(site: &mut Lowering<'_, 'c>, ty: ir::Type<'c>, pointer: Value<'c>) -> Value<'c> {
    let is_decayed = pointer.is(Opcode::GetElementPtr)
        && pointer.operands().skip(1).all(|index| index.is_zero());
    if !is_decayed {
        return site.builder.load(ty, pointer);
    }
    let array = pointer.operand(0);
    if let Some(store) = idioms::spill_of_array(pointer, ty) {
        let value = store.operand(0);
        store.erase();
        site.erase_later([array, pointer]);
        return value;
    }
    site.erase_later([pointer]);
    site.builder.load(ty, array)
}

fn raise_nd_range<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let [global, local, offset] = call.args.as_slice() else { return None };
    site.parts[Part::Dimensions] = Some(global.ty().len().max(1) as u32);
    let name = site.name()?;
    let args = [offset, global, local].map(|sizes| arrays_by_address(site, sizes).unsigned());
    Some(site.call(&name, call.with(args)))
}

fn arrays_by_address<'c>(site: &Raising<'_, 'c>, arg: &Arg<'c>) -> Arg<'c> {
    if arg.ty().kind() != TypeKind::Array {
        return arg.clone();
    }
    let builder = site.builder;
    let variable = builder.temporary(arg.ty());
    builder.store(arg.value, variable);
    let zero = builder.cx().const_i32(0);
    let mut spelling = spelling_of(arg.ty());
    spelling.set_constant();
    Arg { value: builder.gep(arg.ty(), variable, &[zero, zero], true), spelling }
}
