//! Reading, writing and measuring images.

use ir::{Opcode, Value, space};
use spirv::{Dim, Op, image_operands as operand};

use crate::builtins::handle::Image;
use crate::builtins::lower::Lowering;
use crate::builtins::name::{self, Part, UNSIGNED};
use crate::builtins::pattern::Pattern;
use crate::builtins::plain::{self, PLAIN};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Arg, Call, convention, spelling_of, undo};

pub static ROWS: &[Row] = rows! {
    Op, SAMPLE { "read_image{texel}" "X: m S X ?X ?X" ImageSampleExplicitLod; }
    Op, READ { "read_image{texel}" "X: m J ?i" ImageRead; }
    Op, WRITE {
        "write_image{texel}" "v: m J X" ImageWrite;
        "write_image{texel}" "v: m J i X" ImageWrite;
    }
    Op, SIZE { "get_image_{extent}" "J: m" ImageQuerySizeLod ImageQuerySize; }
    Op, CHANNEL {
        "get_image_channel_data_type" "i: m" ImageQueryFormat;
        "get_image_channel_order" "i: m" ImageQueryOrder;
    }
    Op, PLAIN {
        "get_image_num_mip_levels" "i: m" ImageQueryLevels;
        "get_image_num_samples" "i: m" ImageQuerySamples;
    }
};

static SAMPLE: Shape = Shape { lower: lower_sample, raise: raise_sample };
static READ: Shape = Shape { lower: lower_read, raise: raise_read };
static WRITE: Shape = Shape { lower: lower_write, raise: raise_write };
static SIZE: Shape = Shape { lower: lower_size, raise: raise_size };

fn image_of(arg: &Arg<'_>) -> Option<Image> {
    Image::of(arg.handle()?)
}

/// Gives an image without an access that of the kernel parameter which it comes from, or else the
/// one that the call needs.
pub fn add_access(call: &mut Call<'_>) {
    let needed = u32::from(call.is(Op::ImageWrite));
    for arg in call.args.iter_mut().filter(|arg| arg.ty().is_pointer()) {
        if let Some(mut image) = image_of(arg) {
            image.access = declared_access(arg.value).unwrap_or(needed);
            arg.spelling = spelling_of(image.ty(arg.value.cx()));
        }
    }
}

fn declared_access(mut image: Value<'_>) -> Option<u32> {
    /// A variable and a store for each parameter that a kernel can have.
    const MAX_PROLOGUE: usize = 512;
    if image.is(Opcode::Load) {
        // Without optimisation, the variable's first use stores the parameter.
        let variable = Some(image.operand(0)).filter(|variable| variable.is(Opcode::Alloca))?;
        let mut entry =
            std::iter::successors(variable.next(), |next| next.next()).take(MAX_PROLOGUE);
        image =
            entry.find(|next| next.is(Opcode::Store) && next.operand(1) == variable)?.operand(0);
    }
    let (function, position) = image.as_parameter()?;
    let access = function.metadata("kernel_arg_access_qual")?.string_at(position)?;
    (0..)
        .zip(["read_only", "write_only", "read_write"])
        .find(|known| known.1 == access)
        .map(|it| it.0)
}

/// The sampler that old IR gives as an integer: a constant, or a load of one.
pub fn sampler<'c>(site: &mut Lowering<'_, 'c>, arg: &Arg<'c>) -> Arg<'c> {
    let (cx, value) = (site.b.cx(), arg.value);
    let global = value.is(Opcode::Load).then(|| value.operand(0).as_global()).flatten();
    let bits =
        global.filter(|global| global.is_read_only()).and_then(|global| global.initializer());
    let Some(bits) = bits.unwrap_or(value).as_int() else { return arg.clone() };
    let ty = cx.target_type("spirv.Sampler", &[], &[]).function(&[cx.i32()], false);
    let make = site.module.declare_builtin("__translate_sampler_initializer", ty);
    site.spent.extend(global.map(|_| value));
    Arg { value: site.b.call(make, &[cx.i32().const_int(bits)]), spelling: arg.spelling.clone() }
}

/// Joins an image and a sampler in the type `name`, which has the image's parameters.
pub fn pair<'c>(site: &mut Lowering<'_, 'c>, op: Op, args: [Arg<'c>; 2]) -> Option<Arg<'c>> {
    let (cx, image) = (site.b.cx(), args[0].handle()?);
    let ty = cx.target_type(&format!("spirv.{op}"), &image.target_types(), &image.target_ints());
    let result = if args[0].ty().is_pointer() { cx.pointer(space::GLOBAL) } else { ty };
    let value = site.instruction(Call::new(op, args, result)).named("TempSampledImage");
    Some(Arg { value, spelling: spelling_of(ty) })
}

/// The read, with the sign that its name gives its result.
fn signed_read<'c>(site: &Lowering<'_, 'c>, mut call: Call<'c>) -> Call<'c> {
    call.result_spelling.set_signed(site.variant() & UNSIGNED == 0);
    call
}

fn lower_sample<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let [image, how, coordinate, details @ ..] = call.args.as_slice() else { return None };
    let how = sampler(site, how);
    let sampled = pair(site, Op::SampledImage, [image.clone(), how])?;
    let mask = if details.len() == 2 { operand::GRAD } else { operand::LOD };
    let mut args = vec![sampled, coordinate.clone(), site.number(mask)];
    args.extend(details.iter().map(|detail| three_lanes(site, detail)));
    args.extend(details.is_empty().then(|| site.b.cx().float().zero().into()));
    let four = call.with(args).returning(call.result.scalar().vector(4));
    let texel = (call.result.lanes().is_none_or(|lanes| lanes == 4))
        .then(|| site.instruction(signed_read(site, four)))?;
    Some(if call.result.is_vector() { texel } else { site.wrapped(site.b.lane(texel, 0)) })
}

/// The gradients of a 3D image have a fourth lane in OpenCL C, and must not in SPIR-V.
fn three_lanes<'c>(site: &mut Lowering<'_, 'c>, gradient: &Arg<'c>) -> Arg<'c> {
    let value = gradient.value;
    if value.ty().lanes() != Some(4) {
        return gradient.clone();
    }
    let is_padded = value.is_instruction()
        && value.is(Opcode::ShuffleVector)
        && value.operand(0).ty().len() == 3
        && value.shuffle_mask()[..3] == [0, 1, 2];
    site.spent.extend(is_padded.then_some(value));
    if is_padded {
        value.operand(0)
    } else {
        site.b.shuffle(value, value.ty().poison(), &[0, 1, 2])
    }
    .into()
}

fn four_lanes<'c>(site: &Raising<'_, 'c>, gradient: &Arg<'c>) -> Arg<'c> {
    match gradient.ty().lanes() {
        Some(3) => site.b.shuffle(gradient.value, gradient.ty().zero(), &[0, 1, 2, 3]).into(),
        _ => gradient.clone(),
    }
}

fn lower_read<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    if call.args.len() > 2 {
        let mask =
            if image_of(&call.args[0])?.multisampled { operand::SAMPLE } else { operand::LOD };
        call.args.insert(2, site.number(mask));
    }
    Some(site.last_instruction(signed_read(site, call)))
}

fn lower_write<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    if call.args.len() > 3 {
        call.args.swap(2, 3);
        call.args.insert(3, site.number(operand::LOD));
    }
    call.args[2].spelling.set_signed(site.variant() & UNSIGNED == 0);
    Some(site.last_instruction(call))
}

/// The name for an access to texels of this type, and the operands behind the mask, if the mask
/// has no bit that OpenCL C lacks.
fn access<'a, 'c>(
    site: &mut Raising<'_, 'c>,
    call: &'a Call<'c>,
    texel: ir::Type<'c>,
    mask_position: usize,
) -> Option<(String, &'a [Arg<'c>])> {
    const KNOWN: u32 = operand::LOD | operand::GRAD | operand::SAMPLE | operand::NONTEMPORAL;
    let mask = call.args.get(mask_position).map_or(Some(0), Arg::literal)?;
    (mask & !(KNOWN | operand::SIGN_EXTEND | operand::ZERO_EXTEND) == 0).then_some(())?;
    let is_unsigned = convention::has_image_operand(call, operand::ZERO_EXTEND);
    site.parts[Part::Variant] = name::element(texel, is_unsigned);
    Some((site.name()?, call.args.get(mask_position + 1..).unwrap_or_default()))
}

fn raise_sample<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    Pattern("X: _ X ...").bind(call.result, &call.args)?;
    let (pair, (name, details)) =
        (site.unpair(&call.args[0])?, access(site, call, call.result, 2)?);
    let is_base_level =
        matches!(details, [level] if level.ty().is_float() && level.value.is_zero());
    let is_depth = image_of(&pair[0])?.depth;
    let mut args = [&pair[..], &call.args[1..2]].concat();
    args.extend(details.iter().filter(|_| !is_base_level).map(|detail| four_lanes(site, detail)));
    if !(is_depth && call.result.is_vector()) {
        return Some(site.call(&name, call.with(args)));
    }
    let depth = site.call(&name, call.with(args).returning(call.result.scalar()));
    Some(site.b.with_lane(call.result.poison(), 0, depth))
}

fn raise_read<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    Pattern("X: m X ...").bind(call.result, &call.args)?;
    let (name, details) = access(site, call, call.result, 2)?;
    Some(site.call(&name, call.with([&call.args[..2], details].concat())))
}

fn raise_write<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    Pattern("v: m X X ...").bind(call.result, &call.args)?;
    let mut texel = call.args[2].clone();
    let (name, details) = access(site, call, texel.ty(), 3)?;
    texel.spelling.set_signed(!convention::has_image_operand(call, operand::ZERO_EXTEND));
    Some(site.call(&name, call.with([&call.args[..2], details, &[texel]].concat())))
}

/// The values of `{extent}` that are not the number of a lane.
const DIM: u32 = 3;
const ARRAY_SIZE: u32 = 4;

fn dimensions(image: Image) -> Option<u32> {
    match image.dim {
        Dim::Dim1D | Dim::Buffer => Some(1),
        Dim::Dim2D => Some(2),
        Dim::Dim3D => Some(3),
        _ => None,
    }
}

fn lower_size<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let (b, result, image) = (site.b, call.result, image_of(&call.args[0])?);
    let dimensions = dimensions(image)?;
    let lanes = dimensions + u32::from(image.arrayed);
    let lane = match (site.variant(), result.lanes()) {
        (DIM, Some(wanted)) if wanted == dimensions.next_power_of_two() && wanted > 1 => None,
        (ARRAY_SIZE, None) if image.arrayed => Some(dimensions),
        (lane, None) if lane < dimensions => Some(lane),
        _ => return None,
    };
    if image.dim == Dim::Buffer || image.multisampled {
        call.operation = Op::ImageQuerySize.into();
    } else {
        call.args.push(site.number(0));
    }
    let rebuilt = (site.variant() == ARRAY_SIZE).then(|| undo::rebuilt_sizes(site.original, lanes));
    if let Some((whole, parts)) = rebuilt.flatten() {
        whole.replace(site.instruction(call.returning(whole.ty())));
        site.spent.extend(parts);
        return Some(result.zero());
    }
    let all = if lanes == 1 { result } else { result.scalar().vector(lanes) };
    let sizes = site.instruction(call.returning(all));
    let value = match lane {
        _ if all == result => return Some(sizes),
        Some(lane) => b.lane(sizes, lane),
        None if dimensions == 3 => b.shuffle(sizes, all.zero(), &[0, 1, 2, 3]),
        None => b.shuffle(sizes, all.poison(), &[0, 1]),
    };
    Some(site.wrapped(value))
}

fn raise_size<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    Pattern("J: m ?i").bind(call.result, &call.args)?;
    let (b, result, image) = (site.b, call.result, image_of(&call.args[0])?);
    let dimensions = dimensions(image)?;
    let lanes = dimensions + u32::from(image.arrayed);
    // OpenCL C measures the base level only.
    if result.lanes().unwrap_or(1) != lanes
        || call.args.get(1).is_some_and(|lod| !lod.value.is_zero())
    {
        return None;
    }
    let size_type = site.module.size_type();
    let mut query = |name, ty: ir::Type<'c>| {
        let sizes = site.call(name, call.with(&call.args[..1]).returning(ty));
        b.resize(sizes, ty.with_scalar(result.scalar()), false)
    };
    let mut sizes = match dimensions {
        1 => query("get_image_width", b.cx().i32()),
        _ => query("get_image_dim", b.cx().i32().vector(dimensions.next_power_of_two())),
    };
    if sizes.ty() != result && dimensions == 1 {
        sizes = b.with_lane(result.poison(), 0, sizes);
    } else if sizes.ty() != result {
        sizes = b.shuffle(sizes, sizes.ty().poison(), &[0, 1, 2, 3][..lanes as usize]);
    }
    if image.arrayed {
        sizes = b.with_lane(sizes, dimensions, query("get_image_array_size", size_type));
    }
    Some(sizes)
}

/// OpenCL C numbers channel types and orders as SPIR-V does, but from another start.
static CHANNEL: Shape = Shape {
    lower: |site, call| {
        let first = first_channel_number(&call);
        if call.is(Op::ImageQueryFormat) {
            crate::builtins::ext::note_raw_formats(site);
        }
        let number = site.b.add(site.instruction(call), first);
        Some(site.wrapped(number))
    },
    raise: |site, call| Some(site.b.sub(plain::raise(site, call)?, first_channel_number(call))),
};

fn first_channel_number<'c>(call: &Call<'c>) -> Value<'c> {
    call.result.const_int(if call.is(Op::ImageQueryFormat) { 0x10d0 } else { 0x10b0 })
}
