//! The built-in functions that stand for instructions of SPIR-V extensions. An instruction that
//! has no such function needs no row: its SPIR-V call follows from the grammar.

mod arbitrary;
mod avc;
mod case;
mod dot;

use ir::Value;

use super::lower::Lowering;
use super::opencl::{BY_LANE, SPLIT_BARRIER};
use super::plain::{self, IF_ALLOWED, PLAIN};
use super::raise::Raising;
use super::row::{Row, Shape, rows};
use crate::spirv_call::Call;

pub static TABLES: &[&[Row]] = &[ROWS, dot::ROWS, avc::ROWS, arbitrary::ROWS];

static ROWS: &[Row] = rows! {
    // SPV_KHR_bit_instructions
    Op, PLAIN {
        "bit_reverse" "I: I" BitReverse;
        "bitfield_insert" "I: I I +u +u" BitFieldInsert;
        "bitfield_extract_signed" "I: I +u +u" BitFieldSExtract;
        "bitfield_extract_unsigned" "I: I +u +u" BitFieldUExtract;
    }
    // SPV_KHR_shader_clock
    Op, PLAIN {
        "clock_read_{scope}" "i:" ReadClockKHR;
        "clock_read_hilo_{scope}" "J:" ReadClockKHR;
    }
    // SPV_KHR_subgroup_rotate
    Op, BY_LANE {
        "{sub}_group_rotate" "T: T u" GroupNonUniformRotateKHR;
        "{sub}_group_clustered_rotate" "T: T u +u" GroupNonUniformRotateKHR;
    }
    // SPV_KHR_uniform_group_instructions
    Op, PLAIN { "{group}_group_{scan}_mul" "T: T" { int: GroupIMulKHR, float: GroupFMulKHR }; }
    Op, IF_ALLOWED {
        "{group}_group_{scan}_bitwise_and" "I: I" GroupBitwiseAndKHR;
        "{group}_group_{scan}_bitwise_or" "I: I" GroupBitwiseOrKHR;
        "{group}_group_{scan}_bitwise_xor" "I: I" GroupBitwiseXorKHR;
        "{group}_group_{scan}_and" "I: I" GroupBitwiseAndKHR;
        "{group}_group_{scan}_or" "I: I" GroupBitwiseOrKHR;
        "{group}_group_{scan}_xor" "I: I" GroupBitwiseXorKHR;
        "{group}_group_{scan}_logical_and" "B: B" GroupLogicalAndKHR;
        "{group}_group_{scan}_logical_or" "B: B" GroupLogicalOrKHR;
        "{group}_group_{scan}_logical_xor" "B: B" GroupLogicalXorKHR;
    }
    // SPV_INTEL_bfloat16_conversion
    Op, PLAIN {
        "intel_convert_bfloat16{n?}_as_ushort{n?}" "N: F" ConvertFToBF16INTEL;
        "intel_convert_as_bfloat16{n?}_float{n?}" "F: +N" ConvertBF16ToFINTEL;
    }
    // SPV_INTEL_blocking_pipes
    Op, BLOCKING {
        "__read_pipe_2_bl" "_: r g i i" ReadPipeBlockingINTEL;
        "__write_pipe_2_bl" "_: w g i i" WritePipeBlockingINTEL;
    }
    // SPV_INTEL_media_block_io
    Op, IMAGE_LAST {
        "intel_sub_group_media_block_read{width}{n?}" "I: J i i m" SubgroupImageMediaBlockReadINTEL;
        "intel_sub_group_media_block_write{width}{n?}" "v: J i i +I m"
            SubgroupImageMediaBlockWriteINTEL;
    }
    // SPV_INTEL_split_barrier
    Op, SPLIT_BARRIER {
        "intel_work_group_barrier_arrive" "v: i ?i" ControlBarrierArriveINTEL;
        "intel_work_group_barrier_wait" "v: i ?i" ControlBarrierWaitINTEL;
    }
    // SPV_INTEL_subgroups
    Op, PLAIN {
        "intel_sub_group_shuffle" "T: T +u" SubgroupShuffleINTEL;
        "intel_sub_group_shuffle_xor" "T: T +u" SubgroupShuffleXorINTEL;
        "intel_sub_group_shuffle_up" "T: T T +u" SubgroupShuffleUpINTEL;
        "intel_sub_group_shuffle_down" "T: T T +u" SubgroupShuffleDownINTEL;
        "intel_sub_group_block_read{width?}{n?}" "I: m J" SubgroupImageBlockReadINTEL;
        "intel_sub_group_block_write{width?}{n?}" "v: m J +I" SubgroupImageBlockWriteINTEL;
        "intel_sub_group_block_read{width?}{n?}" "I: +!a" SubgroupBlockReadINTEL;
        "intel_sub_group_block_write{width?}{n?}" "v: +a +I" SubgroupBlockWriteINTEL;
    }
};

/// The image is the last argument, and the first operand.
static IMAGE_LAST: Shape = Shape { lower: lower_image_last, raise: raise_image_last };

/// The instruction waits, so it cannot fail and has no result. The function may report success.
static BLOCKING: Shape = Shape { lower: lower_blocking, raise: plain::raise };

fn lower_image_last<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    call.args.rotate_right(1);
    plain::lower(site, call)
}

fn raise_image_last<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let (image, rest) = call.args.split_first()?;
    plain::raise(site, &call.with([rest, std::slice::from_ref(image)].concat()))
}

fn lower_blocking<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let result = call.result;
    if !result.is_void() && !result.is_int() {
        return None;
    }
    let instruction = plain::lower_if_allowed(site, call.returning(site.builder.cx().void()))?;
    Some(if result.is_void() { instruction } else { result.zero() })
}
