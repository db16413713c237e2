//! The built-in functions that stand for instructions of SPIR-V extensions. An instruction that
//! has no such function needs no row: its `__spirv_*` call follows from the grammar.

mod arbitrary;
mod avc;
mod dot;

pub use arbitrary::ARBITRARY;

use ir::{Opcode, Value};
use spirv::Extension;

use crate::builtins::lower::Lowering;
use crate::builtins::opencl::SPLIT_BARRIER;
use crate::builtins::plain::{self, IF_ALLOWED, PLAIN};
use crate::builtins::row::{Row, Shape, rows};

pub static TABLES: &[&[Row]] = &[ROWS, dot::ROWS, avc::ROWS, arbitrary::ROWS];

static ROWS: &[Row] = rows! {
    // SPV_KHR_bit_instructions
    Op, PLAIN {
        "bit_reverse" "I: I" BitReverse;
        "bitfield_insert" "I: I I +i +i" BitFieldInsert;
        "bitfield_extract_signed" "I: I +i +i" BitFieldSExtract;
        "bitfield_extract_unsigned" "I: I +i +i" BitFieldUExtract;
    }
    // SPV_KHR_shader_clock
    Op, PLAIN {
        "clock_read_{scope}" "i:" ReadClockKHR;
        "clock_read_hilo_{scope}" "J:" ReadClockKHR;
    }
    // SPV_KHR_subgroup_rotate
    Op, PLAIN {
        "{sub}_group_rotate" "T: T i" GroupNonUniformRotateKHR;
        "{sub}_group_clustered_rotate" "T: T i +i" GroupNonUniformRotateKHR;
    }
    // SPV_KHR_uniform_group_instructions
    Op, PLAIN { "{group}_group_{scan}_mul" "T: T" GroupIMulKHR GroupIMulKHR GroupFMulKHR; }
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
        "intel_convert_as_bfloat16{n?}_float{n?}" "F: N" ConvertBF16ToFINTEL;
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
        "intel_sub_group_shuffle" "T: T +i" SubgroupShuffleINTEL;
        "intel_sub_group_shuffle_xor" "T: T +i" SubgroupShuffleXorINTEL;
        "intel_sub_group_shuffle_up" "T: T T +i" SubgroupShuffleUpINTEL;
        "intel_sub_group_shuffle_down" "T: T T +i" SubgroupShuffleDownINTEL;
        "intel_sub_group_block_read{width?}{n?}" "I: m J" SubgroupImageBlockReadINTEL;
        "intel_sub_group_block_write{width?}{n?}" "v: m J +I" SubgroupImageBlockWriteINTEL;
        "intel_sub_group_block_read{width?}{n?}" "I: +!a" SubgroupBlockReadINTEL;
        "intel_sub_group_block_write{width?}{n?}" "v: +a +I" SubgroupBlockWriteINTEL;
    }
};

/// The image is the last argument, and the first operand.
static IMAGE_LAST: Shape = Shape {
    lower: |site, mut call| {
        call.args.rotate_right(1);
        plain::lower(site, call)
    },
    raise: |site, call| {
        let (image, rest) = call.args.split_first()?;
        plain::raise(site, &call.with([rest, std::slice::from_ref(image)].concat()))
    },
};

/// The instruction waits, so it cannot fail and has no result. The function may report success.
static BLOCKING: Shape = Shape {
    lower: |site, call| {
        let result = Some(call.result).filter(|ty| ty.is_void() || ty.is_int())?;
        let done = (IF_ALLOWED.lower)(site, call.returning(site.b.cx().void()))?;
        Some(if result.is_void() { done } else { result.zero() })
    },
    raise: plain::raise,
};

/// Declares `SPV_EXT_image_raw10_raw12` if a channel type is compared with one of its formats.
pub fn note_raw_formats(site: &Lowering<'_, '_>) {
    let is_raw = |value: Value<'_>| matches!(value.as_int(), Some(0x10e3 | 0x10e4));
    let tests_for_raw = |user: Value<'_>| match user.opcode() {
        Some(Opcode::ICmp) => user.operands().any(is_raw),
        Some(Opcode::Switch) => user.cases().any(|(value, _)| is_raw(value)),
        _ => false,
    };
    if site.original.users().into_iter().any(tests_for_raw) {
        let cx = site.b.cx();
        let node = cx.node(&[cx.metadata_string(Extension::EXT_image_raw10_raw12.name())]);
        if !site.module.named_metadata("spirv.Extension").contains(&node) {
            site.module.add_named_metadata("spirv.Extension", &[node]);
        }
    }
}
