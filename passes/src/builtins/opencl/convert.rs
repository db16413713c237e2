//! Explicit conversions.

use ir::Value;
use spirv::{FPRoundingMode, Op};

use crate::builtins::lower::Lowering;
use crate::builtins::name::{self, FLOAT, NO_ROUNDING, Part, UNSIGNED};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Call, convention};

pub static ROWS: &[Row] = rows! {
    Op, CONVERT {
        "convert_{type}{n?}{sat}{rounding}" "T: X" SConvert UConvert FConvert ConvertFToS
            ConvertFToU ConvertSToF ConvertUToF SatConvertSToU SatConvertUToS;
    }
};

static CONVERT: Shape = Shape { lower, raise };

fn lower<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let (source, to) = (&call.args[0], site.variant());
    let from = name::element(source.ty(), source.spelling.is_unsigned())?;
    if name::element(call.result, to & UNSIGNED != 0) != Some(to)
        || source.ty().lanes() != call.result.lanes()
    {
        return None;
    }
    let saturated = site.parts[Part::Saturated] == Some(1) && to & FLOAT == 0;
    let op = match [from, to].map(|element| element & (FLOAT | UNSIGNED)) {
        [0, UNSIGNED] if saturated => Op::SatConvertSToU,
        [UNSIGNED, 0] if saturated => Op::SatConvertUToS,
        _ if source.ty() == call.result => return Some(source.value),
        [FLOAT, FLOAT] => Op::FConvert,
        [FLOAT, UNSIGNED] => Op::ConvertFToU,
        [FLOAT, _] => Op::ConvertFToS,
        [UNSIGNED, FLOAT] => Op::ConvertUToF,
        [_, FLOAT] => Op::ConvertSToF,
        [UNSIGNED, _] => Op::UConvert,
        _ => Op::SConvert,
    };
    call.operation = op.into();
    call.saturated = saturated && !always_saturates(&call);
    let rounding = site.parts[Part::Rounding].filter(|&mode| mode != NO_ROUNDING);
    // Between integers there is nothing to round, and SPIR-V allows no mode.
    call.rounding = rounding.filter(|_| (from | to) & FLOAT != 0).map(FPRoundingMode);
    Some(site.last_instruction(call))
}

fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    site.row.pattern.bind(call.result, &call.args)?;
    let mut source = call.args[0].clone();
    name::element(source.ty(), false).and_then(|from| name::text_of(name::ELEMENTS, from))?;
    let saturated = call.saturated || always_saturates(call);
    // Compatibility: where the sign makes no difference, a plain cast is spelled as signed.
    let is_cast = call.is(Op::UConvert) && !saturated && call.rounding.is_none();
    let narrows = call.result.scalar_bits() < source.ty().scalar_bits();
    let from_unsigned = [Op::UConvert, Op::ConvertUToF, Op::SatConvertUToS].map(|op| call.is(op));
    source.spelling.set_signed(!from_unsigned.contains(&true) || is_cast && narrows);
    let to = name::element(call.result, convention::has_unsigned_result(call) && !is_cast)?;
    let rounding = call.rounding.filter(|_| source.ty().scalar().is_float() || to & FLOAT != 0);
    site.parts = (site.parts.with(Part::Variant, to))
        .with(Part::Lanes, call.result.lanes().unwrap_or(1))
        .with(Part::Saturated, saturated.into())
        .with(Part::Rounding, rounding.map_or(NO_ROUNDING, |mode| mode.0));
    Some(site.call(&site.name()?, call.with([source])))
}

fn always_saturates(call: &Call<'_>) -> bool {
    call.is(Op::SatConvertSToU) || call.is(Op::SatConvertUToS)
}
