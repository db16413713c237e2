//! `SPV_INTEL_device_side_avc_motion_estimation`. A function's name is its opcode's in snake case.

use ir::Value;
use spirv::Op;

use crate::builtins::lower::Lowering;
use crate::builtins::name::{camel_case, snake_case};
use crate::builtins::opencl::{pair, sampler};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Arg, Call, Operation, result_handle, spelling_of};
use crate::spirv_call::avc::stem;

pub static ROWS: &[Row] = rows! {
    Op, AVC {
        "intel_sub_group_avc_*" "_: ..."
            SubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL SubgroupAvcSicGetInterRawSadsINTEL;
    }
};

static AVC: Shape = Shape { lower, raise };

const PREFIX: &str = "intel_sub_group_avc_";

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

fn opcode(stem: &str, operands: usize) -> Option<Op> {
    let irregular = IRREGULAR.iter().map(|(function, opcode)| stem.replace(function, opcode));
    std::iter::once(stem.to_owned()).chain(irregular).find_map(|stem| {
        let op = Op::from_name(&format!("SubgroupAvc{stem}INTEL"))?;
        (op.grammar()?.operands.len() == operands).then_some(op)
    })
}

/// Writes an instruction whose handle only feeds another. Old IR has pointers for handles.
fn step<'c>(site: &mut Lowering<'_, 'c>, op: Op, args: Vec<Arg<'c>>) -> Option<Arg<'c>> {
    let (handle, like) = (result_handle(site.b.cx(), op)?, args.last()?.ty());
    let value =
        site.instruction(Call::new(op, args, if like.is_pointer() { like } else { handle }));
    Some(Arg { value, spelling: spelling_of(handle) })
}

fn lower<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let (stem, mut args) = (camel_case(site.name.strip_prefix(PREFIX)?), call.args);
    let how =
        args.iter().position(|arg| arg.is_handle(spirv::Op::TypeSampler)).map(|at| args.remove(at));
    let Some(op) = opcode(&stem, args.len()) else {
        return lower_wrapper(site, &stem, args, call.result);
    };
    if let Some(how) = how {
        let how = sampler(site, &how);
        for image in args.iter_mut().filter(|arg| arg.is_handle(spirv::Op::TypeImage)) {
            *image = pair(site, Op::VmeImageINTEL, [image.clone(), how.clone()])?;
        }
    }
    Some(site.instruction(Call::new(op, args, call.result)))
}

/// A function that SPIR-V has for the common stage only, applied to another stage's handle.
fn lower_wrapper<'c>(
    site: &mut Lowering<'_, 'c>,
    stem: &str,
    mut args: Vec<Arg<'c>>,
    result: ir::Type<'c>,
) -> Option<Value<'c>> {
    let (stage, action) = stem.split_at_checked(3)?;
    let op = opcode(&format!("Mce{action}"), args.len())?;
    let kind = if action.starts_with("Set") { "Payload" } else { "Result" };
    let there = opcode(&format!("{stage}ConvertToMce{kind}"), 1)?;
    let back = opcode(&format!("MceConvertTo{stage}{kind}"), 1)?;
    let handle = args.pop().filter(|handle| handle.handle().is_some())?;
    args.push(step(site, there, vec![handle])?);
    let (op, args) =
        if kind == "Payload" { (back, vec![step(site, op, args)?]) } else { (op, args) };
    Some(site.instruction(Call::new(op, args, result)))
}

fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let Operation::Core(op) = call.operation else { return None };
    let mut stem = stem(op)?.to_owned();
    if let Some((function, opcode)) = IRREGULAR.iter().find(|(_, opcode)| stem.contains(opcode)) {
        stem = stem.replace(opcode, function);
    }
    let mut call = call.clone();
    crate::builtins::convention::qualify(&mut call);
    let mut how = None;
    for arg in call.args.iter_mut().filter(|arg| arg.is_handle(spirv::Op::TypeVmeImageINTEL)) {
        let [image, sampler] = site.unpair(arg)?;
        (*arg, how) = (image, how.or(Some(sampler)));
    }
    if let Some(how) = how {
        let is_payload =
            |arg: &Arg<'c>| arg.handle().is_some_and(|ty| ty.name().contains("Payload"));
        call.args.insert(call.args.iter().position(is_payload)?, how);
    }
    Some(site.call(&format!("{PREFIX}{}", snake_case(&stem)), call))
}
