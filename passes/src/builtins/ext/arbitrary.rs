//! `SPV_INTEL_arbitrary_precision_fixed_point` and `_floating_point`. Their operands have widths
//! that mangled names cannot spell, so the calls are named as LLVM's intrinsics are.

use ir::{Convention, Value};
use spirv::Op;

use crate::builtins::lower::Lowering;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Call, Operation, undo};

pub static ROWS: &[Row] = rows! {
    Op, ARBITRARY {
        "intel_arbitrary_*" "o: ..." ArbitraryFloatSinCosPiINTEL ArbitraryFloatPowNINTEL
            FixedSqrtINTEL FixedExpINTEL;
    }
};

pub static ARBITRARY: Shape = Shape { lower, raise };

fn name(op: Op) -> Option<String> {
    let name = op.name()?.strip_suffix("INTEL")?;
    let (family, action) = match name.strip_prefix("Fixed") {
        Some(action) => ("fixed", action),
        None => ("float", name.strip_prefix("ArbitraryFloat")?),
    };
    let is_cast = action.starts_with("Cast");
    let action =
        if is_cast { crate::builtins::name::snake_case(action) } else { action.to_lowercase() };
    Some(format!("intel_arbitrary_{family}_{action}"))
}

/// The position of the operand that says whether a number is signed.
fn sign_position(op: Op) -> Option<usize> {
    match op {
        Op::ArbitraryFloatCastFromIntINTEL | Op::ArbitraryFloatCastToIntINTEL => Some(2),
        Op::ArbitraryFloatPowNINTEL => Some(3),
        _ => (op >= Op::FixedSqrtINTEL).then_some(1),
    }
}

fn lower<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let mut ops = Op::all().filter(|&op| site.row.covers(op.into()));
    let operation = ops.find(|&op| name(op).as_deref() == Some(site.name))?.into();
    let load = site.destination.and_then(|pointer| undo::load_of_result(site.original, pointer));
    let Some(load) = load.filter(|load| load.ty() == call.result) else {
        return Some(site.last_instruction(Call { operation, ..call }));
    };
    site.spent.extend([Some(load.operand(0)), site.destination.take()].into_iter().flatten());
    let value = site.instruction(Call { operation, ..call });
    load.replace(value);
    Some(value)
}

fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let (b, cx, Operation::Core(op)) = (site.b, site.b.cx(), call.operation) else { return None };
    let mut name = format!("{}.i{}", name(op)?, call.result.int_bits()?);
    for (arg, (kind, _)) in call.args.iter().zip(op.grammar()?.operands) {
        if kind.is_id() {
            name += &format!(".i{}", arg.ty().int_bits()?);
        }
    }
    let mut args = call.values().to_vec();
    if let Some(sign) = sign_position(op).and_then(|position| args.get_mut(position)) {
        *sign = cx.const_bool(!sign.is_zero());
    }
    let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
    let callee = site.declare(name, call.result.function(&params, false), call.operation);
    callee.set_convention(Convention::C);
    Some(crate::builtins::raise::invoke(b, callee, &args))
}
