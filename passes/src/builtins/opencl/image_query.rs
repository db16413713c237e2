//! The size and the format of an image.

use ir::{Opcode, Value};
use spirv::{Dim, Extension, Op};

use super::image::image_of;
use crate::builtins::idioms;
use crate::builtins::lower::Lowering;
use crate::builtins::pattern::pattern;
use crate::builtins::plain::{self, PLAIN};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::template::{Part, extent};
use crate::spirv_call::Call;
use crate::spirv_call::handle::Image;

pub static ROWS: &[Row] = rows! {
    Op, SIZE { "get_image_{extent}" "J: m" [ImageQuerySizeLod ImageQuerySize]; }
    Op, CHANNEL {
        "get_image_channel_data_type" "u: m" ImageQueryFormat;
        "get_image_channel_order" "u: m" ImageQueryOrder;
    }
    Op, PLAIN {
        "get_image_num_mip_levels" "u: m" ImageQueryLevels;
        "get_image_num_samples" "u: m" ImageQuerySamples;
    }
};

/// SPIR-V gives all sizes in one vector: a lane for each dimension, and one for an array's layers.
static SIZE: Shape = Shape { lower: lower_size, raise: raise_size };

/// OpenCL C numbers channel types and orders as SPIR-V does, but from another start.
static CHANNEL: Shape = Shape { lower: lower_channel, raise: raise_channel };

const CLK_R: u64 = 0x10b0;
const CLK_SNORM_INT8: u64 = 0x10d0;
const CLK_UNSIGNED_INT_RAW10_EXT: u64 = 0x10e3;
const CLK_UNSIGNED_INT_RAW12_EXT: u64 = 0x10e4;

fn dimensions(image: Image) -> Option<u32> {
    match image.dim {
        Dim::Dim1D | Dim::Buffer => Some(1),
        Dim::Dim2D => Some(2),
        Dim::Dim3D => Some(3),
        _ => None,
    }
}

fn lower_size<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let result = call.result;
    let image = image_of(&call.args[0])?;
    let dimensions = dimensions(image)?;
    let lanes = dimensions + u32::from(image.arrayed);
    let asked = site.part(Part::Extent)?;
    // `get_image_dim` takes all dimensions, and each other function one lane.
    let lane = match (asked, result.lanes()) {
        (extent::DIM, Some(given)) if given == dimensions.next_power_of_two() && given > 1 => None,
        (extent::ARRAY_SIZE, None) if image.arrayed => Some(dimensions),
        (lane, None) if lane < dimensions => Some(lane),
        _ => return None,
    };
    if image.dim == Dim::Buffer || image.multisampled {
        call.operation = Op::ImageQuerySize.into();
    } else {
        let base_level = site.number(0);
        call.args.push(base_level);
    }

    if asked == extent::ARRAY_SIZE
        && let Some(idiom) = idioms::rebuilt_sizes(site.original, lanes)
    {
        idiom.vector.replace(site.instruction(call.returning(idiom.vector.ty())));
        site.erase_later(idiom.steps);
        // Only the steps still use the call.
        return Some(result.zero());
    }
    let all = if lanes == 1 { result } else { result.scalar().vector(lanes) };
    let sizes = site.instruction(call.returning(all));
    if all == result {
        return Some(sizes);
    }
    let value = match lane {
        Some(lane) => builder.lane(sizes, lane),
        None if dimensions == 3 => builder.shuffle(sizes, all.zero(), &[0, 1, 2, 3]),
        None => builder.shuffle(sizes, all.poison(), &[0, 1]),
    };
    Some(site.converted(value))
}

fn raise_size<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    pattern!("J: m ?i").bind(call.result, &call.args)?;
    let builder = site.builder;
    let result = call.result;
    let image = image_of(&call.args[0])?;
    let dimensions = dimensions(image)?;
    let lanes = dimensions + u32::from(image.arrayed);
    // OpenCL C measures the base level only.
    let is_base_level = call.args.get(1).is_none_or(|level| level.value.is_zero());
    if result.lanes().unwrap_or(1) != lanes || !is_base_level {
        return None;
    }
    let query = |name, ty: ir::Type<'c>| {
        let sizes = site.call(name, call.with(&call.args[..1]).returning(ty));
        builder.resize(sizes, ty.with_scalar(result.scalar()), false)
    };
    let int = builder.cx().i32();
    let mut sizes = match dimensions {
        1 => query("get_image_width", int),
        _ => query("get_image_dim", int.vector(dimensions.next_power_of_two())),
    };
    if sizes.ty() != result && dimensions == 1 {
        sizes = builder.with_lane(result.poison(), 0, sizes);
    } else if sizes.ty() != result {
        sizes = builder.shuffle(sizes, sizes.ty().poison(), &[0, 1, 2, 3][..lanes as usize]);
    }
    if image.arrayed {
        let layers = query("get_image_array_size", site.module.size_type());
        sizes = builder.with_lane(sizes, dimensions, layers);
    }
    Some(sizes)
}

fn first_channel_number<'c>(call: &Call<'c>) -> Value<'c> {
    call.result.const_int(if call.is(Op::ImageQueryFormat) { CLK_SNORM_INT8 } else { CLK_R })
}

fn lower_channel<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    if call.is(Op::ImageQueryFormat) {
        declare_raw_formats(site);
    }
    let first = first_channel_number(&call);
    let number = site.instruction(call);
    Some(site.converted(site.builder.add(number, first)))
}

fn raise_channel<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let number = plain::raise(site, call)?;
    Some(site.builder.sub(number, first_channel_number(call)))
}

/// Declares `SPV_EXT_image_raw10_raw12` if the channel type is compared with one of its formats.
fn declare_raw_formats(site: &Lowering<'_, '_>) {
    let is_raw = |value: Value<'_>| {
        matches!(value.as_int(), Some(CLK_UNSIGNED_INT_RAW10_EXT | CLK_UNSIGNED_INT_RAW12_EXT))
    };
    let tests_for_raw = |user: Value<'_>| match user.opcode() {
        Some(Opcode::ICmp) => user.operands().any(is_raw),
        Some(Opcode::Switch) => user.cases().any(|(value, _)| is_raw(value)),
        _ => false,
    };
    if site.original.users().into_iter().any(tests_for_raw) {
        let cx = site.builder.cx();
        let node = cx.node(&[cx.metadata_string(Extension::EXT_image_raw10_raw12.name())]);
        if !site.module.named_metadata("spirv.Extension").contains(&node) {
            site.module.add_named_metadata("spirv.Extension", &[node]);
        }
    }
}
