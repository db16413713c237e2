//! `SPV_INTEL_device_side_avc_motion_estimation`. A function's name is its opcode's in snake case.
//!
//! The *stem* of a name is a stage and an action: `Ime` and `SetDualReference`. The stage `Mce`
//! holds what is common to the others.

use ir::Value;
use spirv::Op;

use super::case::{camel_case, snake_case};
use crate::builtins::lower::Lowering;
use crate::builtins::opencl::{pair, sampler};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Operations, Row, Shape};
use crate::spirv_call::avc::stem;
use crate::spirv_call::{Arg, Call, convention, result_handle, spelling_of};

pub static ROWS: &[Row] = &[Row::new("intel_sub_group_avc_*", "_: ...", FAMILY, &SHAPE)];

const FAMILY: Operations = Operations::Family { contains: Op::is_avc, opcode };

static SHAPE: Shape = Shape { lower, raise };

const PREFIX: &str = "intel_sub_group_avc_";
const COMMON_STAGE: &str = "Mce";

/// Where a function's name differs from its opcode's. Overloads go by their operand count.
const IRREGULAR: [(&str, &str); 8] = [
    ("GetBestInterDistortion", "GetBestInterDistortions"),
    ("GetInterMinorShapes", "GetInterMinorShape"),
    ("SicSetSkcBilinear", "SicSetBilinear"),
    ("GetStreamoutMajor", "GetStreamoutSingleReferenceMajor"),
    ("GetStreamoutMajor", "GetStreamoutDualReferenceMajor"),
    ("ConfigureIpe", "ConfigureIpeLumaChroma"),
    ("ConfigureIpe", "ConfigureIpeLuma"),
    ("MultiReference", "MultiReferenceInterlaced"),
];

fn opcode_with_stem(stem: &str, operand_count: usize) -> Option<Op> {
    let irregular = IRREGULAR.iter().map(|(function, opcode)| stem.replace(function, opcode));
    std::iter::once(stem.to_owned()).chain(irregular).find_map(|stem| {
        let op = Op::from_name(&format!("SubgroupAvc{stem}INTEL"))?;
        (op.grammar()?.operands.len() == operand_count).then_some(op)
    })
}

/// The stage and the action in a function's name.
fn split_name(name: &str) -> Option<(String, String)> {
    let (stage, action) = name.strip_prefix(PREFIX)?.split_once('_')?;
    Some((camel_case(stage), camel_case(action)))
}

/// The instruction of the function's own stage, or else that of the common stage.
fn opcode(name: &str, params: &[Arg<'_>]) -> Option<Op> {
    let (stage, action) = split_name(name)?;
    let has_sampler = params.iter().any(|param| param.is_handle(Op::TypeSampler));
    let operand_count = params.len() - usize::from(has_sampler);
    opcode_with_stem(&format!("{stage}{action}"), operand_count)
        .or_else(|| opcode_with_stem(&format!("{COMMON_STAGE}{action}"), operand_count))
}

/// A function takes one sampler for all its images, and an instruction takes each paired with it.
fn lower<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let position = call.args.iter().position(|arg| arg.is_handle(Op::TypeSampler));
    let given_sampler = position.map(|position| call.args.remove(position));
    let (stage, action) = split_name(&site.builtin.name)?;
    if !stem(call.operation.core()?)?.starts_with(&stage) {
        return lower_through_common_stage(site, call, &stage, &action);
    }
    if let Some(given_sampler) = given_sampler {
        let sampler = sampler(site, &given_sampler);
        for image in call.args.iter_mut().filter(|arg| arg.is_handle(Op::TypeImage)) {
            let parts = [image.clone(), sampler.clone()];
            *image = pair(site, Op::VmeImageINTEL, Op::TypeVmeImageINTEL, parts)?;
        }
    }
    Some(site.instruction(call))
}

/// Converts the last argument to the common stage for the instruction. A setter gives a payload,
/// which is converted back.
fn lower_through_common_stage<'c>(
    site: &mut Lowering<'_, 'c>,
    mut call: Call<'c>,
    stage: &str,
    action: &str,
) -> Option<Value<'c>> {
    let is_setter = action.starts_with("Set");
    let kind = if is_setter { "Payload" } else { "Result" };
    let to_common = opcode_with_stem(&format!("{stage}ConvertTo{COMMON_STAGE}{kind}"), 1)?;
    let from_common = opcode_with_stem(&format!("{COMMON_STAGE}ConvertTo{stage}{kind}"), 1)?;
    let handle = call.args.pop().filter(|handle| handle.handle().is_some())?;
    call.args.push(intermediate(site, to_common, vec![handle])?);
    if is_setter {
        let payload = intermediate(site, call.operation.core()?, call.args)?;
        call = Call::new(from_common, [payload], call.result);
    }
    Some(site.instruction(call))
}

/// Writes an instruction whose handle only feeds another. Old IR has pointers for handles.
fn intermediate<'c>(site: &mut Lowering<'_, 'c>, op: Op, args: Vec<Arg<'c>>) -> Option<Arg<'c>> {
    let handle = result_handle(site.builder.cx(), op)?;
    let last = args.last()?.ty();
    let result = if last.is_pointer() { last } else { handle };
    let value = site.instruction(Call::new(op, args, result));
    Some(Arg { value, spelling: spelling_of(handle) })
}

fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let mut stem = stem(call.operation.core()?)?.to_owned();
    if let Some((function, opcode)) = IRREGULAR.iter().find(|(_, opcode)| stem.contains(opcode)) {
        stem = stem.replace(opcode, function);
    }
    let mut call = call.clone();
    convention::qualify(&mut call);
    let mut first_sampler = None;
    for arg in call.args.iter_mut().filter(|arg| arg.is_handle(Op::TypeVmeImageINTEL)) {
        let [image, sampler] = site.unpair(arg)?;
        *arg = image;
        first_sampler.get_or_insert(sampler);
    }
    if let Some(sampler) = first_sampler {
        let is_payload =
            |arg: &Arg<'c>| arg.handle().is_some_and(|ty| ty.name().contains("Payload"));
        let position = call.args.iter().position(is_payload)?;
        call.args.insert(position, sampler);
    }
    Some(site.call(&format!("{PREFIX}{}", snake_case(&stem)), call))
}
