//! Reading and writing images.

use ir::{Opcode, Value, space};
use spirv::{AccessQualifier, Dim, Op, image_operands as operand};

use crate::builtins::idioms;
use crate::builtins::lower::Lowering;
use crate::builtins::pattern::pattern;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::template::{Part, texel};
use crate::spirv_call::handle::{self, Image, SAMPLER_INITIALIZER};
use crate::spirv_call::mangle::Type;
use crate::spirv_call::{Arg, Call, convention, scalar_spelling, spelling_of};

pub static ROWS: &[Row] = rows! {
    Op, SAMPLE { "read_image{texel}" "X: m S X ?X ?X" ImageSampleExplicitLod; }
    Op, READ { "read_image{texel}" "X: m J ?i" ImageRead; }
    Op, WRITE {
        "write_image{texel}" "v: m J X" ImageWrite;
        "write_image{texel}" "v: m J i X" ImageWrite;
    }
};

static SAMPLE: Shape = Shape { lower: lower_sample, raise: raise_sample };
static READ: Shape = Shape { lower: lower_read, raise: raise_read };
static WRITE: Shape = Shape { lower: lower_write, raise: raise_write };

pub(super) fn image_of(arg: &Arg<'_>) -> Option<Image> {
    Image::of(arg.handle()?)
}

/// Gives each image the access qualifier that its mangled name lacks: that of the kernel parameter
/// which it comes from, or else the one that the call needs.
pub fn add_access(call: &mut Call<'_>) {
    let needed = if call.is(Op::ImageWrite) {
        AccessQualifier::WriteOnly
    } else {
        AccessQualifier::ReadOnly
    };
    for arg in call.args.iter_mut().filter(|arg| arg.ty().is_pointer()) {
        if let Some(mut image) = image_of(arg) {
            image.access = declared_access(arg.value).unwrap_or(needed).0;
            arg.spelling = spelling_of(image.ty(arg.value.cx()));
        }
    }
}

fn declared_access(mut image: Value<'_>) -> Option<AccessQualifier> {
    /// A variable and a store for each parameter that a kernel can have.
    const MAX_PROLOGUE: usize = 512;
    if image.is(Opcode::Load) {
        // Without optimisation, the variable's first use stores the parameter.
        let variable = Some(image.operand(0)).filter(|variable| variable.is(Opcode::Alloca))?;
        let store = std::iter::successors(variable.next(), |next| next.next())
            .take(MAX_PROLOGUE)
            .find(|next| next.is(Opcode::Store) && next.operand(1) == variable)?;
        image = store.operand(0);
    }
    let (function, position) = image.as_parameter()?;
    handle::access_named(&function.metadata("kernel_arg_access_qual")?.string_at(position)?)
}

/// A sampler as a handle. Old IR gives it as an integer: a constant, or a load of one.
pub fn sampler<'c>(site: &mut Lowering<'_, 'c>, arg: &Arg<'c>) -> Arg<'c> {
    let cx = site.builder.cx();
    let loaded = loaded_constant(arg.value);
    let Some(bits) = loaded.unwrap_or(arg.value).as_int() else { return arg.clone() };
    if loaded.is_some() {
        site.erase_later([arg.value]);
    }
    let ty = handle::plain(cx, Op::TypeSampler).function(&[cx.i32()], false);
    let initializer = site.declarations.builtin(SAMPLER_INITIALIZER.to_owned(), ty);
    let value = site.builder.call(initializer, &[cx.i32().const_int(bits)]);
    Arg { value, spelling: arg.spelling.clone() }
}

/// The initializer of the constant global that `load` reads.
fn loaded_constant(load: Value<'_>) -> Option<Value<'_>> {
    if !load.is(Opcode::Load) {
        return None;
    }
    load.operand(0).as_global().filter(|global| global.is_read_only())?.initializer()
}

/// Joins an image and a sampler with the instruction `op`. It gives a handle that `type_op`
/// declares, with the image's parameters.
pub fn pair<'c>(
    site: &mut Lowering<'_, 'c>,
    op: Op,
    type_op: Op,
    args: [Arg<'c>; 2],
) -> Option<Arg<'c>> {
    let cx = site.builder.cx();
    let image = args[0].handle()?;
    let ty = handle::target_type(cx, type_op, &image.target_types(), &image.target_ints());
    let result = if args[0].ty().is_pointer() { cx.pointer(space::GLOBAL) } else { ty };
    // Compatibility: the Khronos test subgroup_avc_intel_vme_image.cl checks this name.
    let value = site.instruction(Call::new(op, args, result)).named("TempSampledImage");
    Some(Arg { value, spelling: spelling_of(ty) })
}

fn has_signed_texels(site: &Lowering<'_, '_>) -> bool {
    site.part(Part::Texel) != Some(texel::UINT)
}

/// After the coordinate, a call has nothing, a level of detail, or two gradients.
fn lower_sample<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let [image, given_sampler, coordinate, details @ ..] = call.args.as_slice() else {
        return None;
    };
    if call.result.lanes().is_some_and(|lanes| lanes != 4) {
        return None;
    }
    let parts = [image.clone(), sampler(site, given_sampler)];
    let sampled_image = pair(site, Op::SampledImage, Op::TypeSampledImage, parts)?;
    let mask = if details.len() == 2 { operand::GRAD } else { operand::LOD };
    let mut args = vec![sampled_image, coordinate.clone(), site.number(mask)];
    for detail in details {
        args.push(without_fourth_lane(site, detail));
    }
    if details.is_empty() {
        args.push(site.builder.cx().float().zero().into());
    }

    // The instruction gives four lanes, also for a depth image.
    let mut sample = call.with(args).returning(call.result.scalar().vector(4));
    sample.result_spelling.set_signed(has_signed_texels(site));
    let texel = site.instruction(sample);
    if call.result.is_vector() {
        return Some(texel);
    }
    Some(site.converted(site.builder.lane(texel, 0)))
}

/// The gradients of a 3D image have a fourth lane in OpenCL C, and must not in SPIR-V.
fn without_fourth_lane<'c>(site: &mut Lowering<'_, 'c>, gradient: &Arg<'c>) -> Arg<'c> {
    if gradient.ty().lanes() != Some(4) {
        return gradient.clone();
    }
    if let Some(unpadded) = idioms::unpadded_gradient(gradient.value) {
        site.erase_later([gradient.value]);
        return unpadded.into();
    }
    site.builder.shuffle(gradient.value, gradient.ty().poison(), &[0, 1, 2]).into()
}

/// A third argument is the number of a sample, or a level of detail.
fn lower_read<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    if call.args.len() > 2 {
        let is_multisampled = image_of(&call.args[0])?.multisampled;
        let mask = if is_multisampled { operand::SAMPLE } else { operand::LOD };
        call.args.insert(2, site.number(mask));
    }
    call.result_spelling.set_signed(has_signed_texels(site));
    Some(site.final_instruction(call))
}

/// A level of detail comes before the texel in OpenCL C, and after it in SPIR-V.
fn lower_write<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    if call.args.len() > 3 {
        call.args.swap(2, 3);
        call.args.insert(3, site.number(operand::LOD));
    }
    call.args[2].spelling.set_signed(has_signed_texels(site));
    Some(site.final_instruction(call))
}

/// The function for an access to texels of this type.
fn access_name<'c>(
    site: &mut Raising<'_, 'c>,
    call: &Call<'c>,
    ty: ir::Type<'c>,
) -> Option<String> {
    let is_unsigned = convention::has_image_operand(call, operand::ZERO_EXTEND);
    site.parts[Part::Texel] = Some(match scalar_spelling(ty, is_unsigned) {
        Type::Float => texel::FLOAT,
        Type::Half => texel::HALF,
        Type::INT => texel::INT,
        Type::UINT => texel::UINT,
        _ => return None,
    });
    site.name()
}

/// The operands behind the mask, if the mask has no bit that OpenCL C lacks.
fn image_operands<'a, 'c>(call: &'a Call<'c>) -> Option<&'a [Arg<'c>]> {
    const KNOWN: u32 = operand::LOD
        | operand::GRAD
        | operand::SAMPLE
        | operand::NONTEMPORAL
        | operand::SIGN_EXTEND
        | operand::ZERO_EXTEND;
    let position = call.operation.core()?.image_mask_operand()?;
    let Some([mask, operands @ ..]) = call.args.get(position..) else { return Some(&[]) };
    (mask.literal()? & !KNOWN == 0).then_some(operands)
}

/// The operands of a read or a write. Level 0 is what the functions without a level access.
fn access_details<'a, 'c>(call: &'a Call<'c>) -> Option<&'a [Arg<'c>]> {
    let details = image_operands(call)?;
    match details.split_first() {
        Some((level, rest))
            if convention::has_image_operand(call, operand::LOD) && level.value.is_zero() =>
        {
            Some(rest)
        }
        _ => Some(details),
    }
}

/// A coordinate, a level or a sample as OpenCL C has it: of `int`s or `float`s, in no three lanes.
fn index<'c>(site: &Raising<'_, 'c>, arg: &Arg<'c>) -> Arg<'c> {
    let builder = site.builder;
    let mut value = arg.value;
    let ty = value.ty();
    if ty.scalar().is_int() {
        value = builder.resize(value, ty.with_scalar(builder.cx().i32()), true);
    } else if ty.scalar().is_float() && ty.scalar_bits() != 32 {
        let opcode = if ty.scalar_bits() < 32 { Opcode::FPExt } else { Opcode::FPTrunc };
        value = builder.cast(opcode, value, ty.with_scalar(builder.cx().float()));
    }
    if ty.lanes() == Some(3) {
        value = builder.shuffle(value, value.ty().zero(), &[0, 1, 2, 3]);
    }
    value.into()
}

/// Calls a function that reads. That of a depth image gives one lane, where SPIR-V may want four.
fn read<'c>(site: &Raising<'_, 'c>, name: &str, call: Call<'c>, image: Image) -> Value<'c> {
    let result = call.result;
    if !image.depth || !result.is_vector() {
        return site.call(name, call);
    }
    let depth = site.call(name, call.returning(result.scalar()));
    site.builder.with_lane(result.poison(), 0, depth)
}

fn raise_sample<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    pattern!("X: _ X ...").bind(call.result, &call.args)?;
    let [image, sampler] = site.unpair(&call.args[0])?;
    let details = image_operands(call)?;
    let name = access_name(site, call, call.result)?;
    let parameters = image_of(&image)?;
    let mut args = vec![image, sampler, index(site, &call.args[1])];
    let is_base_level = matches!(details, [level] if level.value.is_zero());
    if !is_base_level {
        args.extend(details.iter().map(|detail| index(site, detail)));
    }
    Some(read(site, &name, call.with(args), parameters))
}

fn raise_read<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    pattern!("X: m X ...").bind(call.result, &call.args)?;
    let details = access_details(call)?;
    let image = image_of(&call.args[0])?;
    // Without a sampler, OpenCL C reads no other level.
    if details.len() > usize::from(image.multisampled) {
        return None;
    }
    let name = access_name(site, call, call.result)?;
    let mut args = vec![call.args[0].clone(), index(site, &call.args[1])];
    args.extend(details.iter().map(|detail| index(site, detail)));
    Some(read(site, &name, call.with(args), image))
}

fn raise_write<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    pattern!("v: m X X ...").bind(call.result, &call.args)?;
    let image = image_of(&call.args[0])?;
    let mut texel = call.args[2].clone();
    // Compatibility: the Khronos test OpImageWrite.cl wants level 0 kept, where a function takes it.
    let takes_level = texel.ty().scalar_bits() == 32
        && image.dim != Dim::Buffer
        && image.access == AccessQualifier::WriteOnly.0;
    let details = if takes_level { image_operands(call)? } else { access_details(call)? };
    let name = access_name(site, call, texel.ty())?;
    if image.depth && texel.ty().is_vector() {
        texel = site.builder.lane(texel.value, 0).into();
    }
    texel.spelling.set_signed(!convention::has_image_operand(call, operand::ZERO_EXTEND));
    let mut args = vec![call.args[0].clone(), index(site, &call.args[1])];
    args.extend(details.iter().map(|detail| index(site, detail)));
    args.push(texel);
    Some(site.call(&name, call.with(args)))
}
