//! `SPV_INTEL_arbitrary_precision_fixed_point` and `_floating_point`. Their operands have widths
//! that mangled names cannot spell, so the calls are named as LLVM's intrinsics are:
//! `intel_arbitrary_fixed_sqrt.i5.i13`.

use ir::{Convention, Value};
use spirv::Op;

use super::case::snake_case;
use crate::builtins::callees::call_with_attributes;
use crate::builtins::idioms;
use crate::builtins::lower::Lowering;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Naming, Operations, Row, Shape};
use crate::spirv_call::{Arg, Call};

pub static ROWS: &[Row] =
    &[Row { naming: Naming::Dotted, ..Row::new("intel_arbitrary_*", "o: ...", FAMILY, &SHAPE) }];

const FAMILY: Operations = Operations::Family { contains: Op::has_arbitrary_precision, opcode };

static SHAPE: Shape = Shape { lower, raise };

fn function_name(op: Op) -> Option<String> {
    let name = op.name()?.strip_suffix("INTEL")?;
    let (family, action) = match name.strip_prefix("Fixed") {
        Some(action) => ("fixed", action),
        None => ("float", name.strip_prefix("ArbitraryFloat")?),
    };
    let action =
        if action.starts_with("Cast") { snake_case(action) } else { action.to_lowercase() };
    Some(format!("intel_arbitrary_{family}_{action}"))
}

fn opcode(name: &str, _: &[Arg<'_>]) -> Option<Op> {
    Op::all().find(|&op| op.has_arbitrary_precision() && function_name(op).as_deref() == Some(name))
}

fn lower<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    if let Some(sret) = site.sret
        && let Some(load) = idioms::load_of_result(site.original, sret)
        && load.ty() == call.result
    {
        site.sret = None;
        site.erase_later([load.operand(0), sret]);
        let value = site.instruction(call);
        load.replace(value);
        return Some(value);
    }
    Some(site.final_instruction(call))
}

fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let op = call.operation.core()?;
    let mut name = format!("{}.i{}", function_name(op)?, call.result.int_bits()?);
    for (arg, (kind, _)) in call.args.iter().zip(op.grammar()?.operands) {
        if kind.is_id() {
            name += &format!(".i{}", arg.ty().int_bits()?);
        }
    }
    let mut call = call.clone();
    if let Some(sign) = op.signedness_operand().and_then(|position| call.args.get_mut(position)) {
        *sign = site.builder.cx().const_bool(!sign.value.is_zero()).into();
    }
    let callee = site.declare(name, call.function_type(), call.operation);
    callee.set_convention(Convention::C);
    Some(call_with_attributes(site.builder, callee, &call.values()))
}
