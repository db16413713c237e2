//! Explicit conversions.

use ir::Value;
use spirv::{FPRoundingMode, Op};

use crate::builtins::lower::Lowering;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::template::Part;
use crate::spirv_call::mangle::{SCALARS, Type};
use crate::spirv_call::{Call, convention, scalar_spelling};

pub static ROWS: &[Row] = rows! {
    Op, CONVERT {
        "convert_{type}{n?}{sat}{rounding}" "T: X" [SConvert UConvert FConvert ConvertFToS
            ConvertFToU ConvertSToF ConvertUToF SatConvertSToU SatConvertUToS];
    }
};

static CONVERT: Shape = Shape { lower, raise };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Number {
    Signed,
    Unsigned,
    Float,
}

impl Number {
    fn of(scalar: &Type) -> Option<Self> {
        match scalar {
            Type::Int { bits: ..=64, signed: true } => Some(Self::Signed),
            Type::Int { bits: ..=64, signed: false } => Some(Self::Unsigned),
            Type::Half | Type::Float | Type::Double => Some(Self::Float),
            _ => None,
        }
    }
}

fn lower<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    use Number::{Float, Signed, Unsigned};
    let source = &call.args[0];
    let (_, element) = &SCALARS[site.part(Part::Element)? as usize];
    let result_fits_name = scalar_spelling(call.result, element.is_unsigned()) == *element;
    if !result_fits_name || source.ty().lanes() != call.result.lanes() {
        return None;
    }
    let from = Number::of(&scalar_spelling(source.ty(), source.spelling.is_unsigned()))?;
    let to = Number::of(element)?;
    let saturated = site.part(Part::Saturated).is_some() && to != Float;
    let op = match (from, to) {
        (Signed, Unsigned) if saturated => Op::SatConvertSToU,
        (Unsigned, Signed) if saturated => Op::SatConvertUToS,
        _ if source.ty() == call.result => return Some(source.value),
        (Float, Float) => Op::FConvert,
        (Float, Unsigned) => Op::ConvertFToU,
        (Float, Signed) => Op::ConvertFToS,
        (Unsigned, Float) => Op::ConvertUToF,
        (Signed, Float) => Op::ConvertSToF,
        (Unsigned, _) => Op::UConvert,
        (Signed, _) => Op::SConvert,
    };
    call.operation = op.into();
    call.saturated = saturated && !op.is_saturating_conversion();
    // Between integers there is nothing to round, and SPIR-V allows no mode.
    if from == Float || to == Float {
        call.rounding = site.part(Part::Rounding).map(FPRoundingMode);
    }
    Some(site.final_instruction(call))
}

fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    site.row.pattern.bind(call.result, &call.args)?;
    let op = call.operation.core()?;
    let mut source = call.args[0].clone();
    scalar_spelling(source.ty(), false).scalar_name()?;
    let saturated = call.saturated || op.is_saturating_conversion();
    // Compatibility: where the sign makes no difference, the Khronos test vector_casts.ll wants a
    // plain cast spelled as signed.
    let is_cast = op == Op::UConvert && !saturated && call.rounding.is_none();
    let is_truncation = is_cast && call.result.scalar_bits() < source.ty().scalar_bits();
    source.spelling.set_signed(!op.has_unsigned_operand(0) || is_truncation);
    let element = scalar_spelling(call.result, convention::has_unsigned_result(call) && !is_cast);

    site.parts[Part::Element] = Some(SCALARS.iter().position(|row| row.1 == element)? as u32);
    site.parts[Part::Lanes] = Some(call.result.lanes().unwrap_or(1));
    site.parts[Part::Saturated] = saturated.then_some(1);
    if source.ty().scalar().is_float() || element.is_float() {
        site.parts[Part::Rounding] = call.rounding.map(|mode| mode.0);
    }
    Some(site.call(&site.name()?, call.with([source])))
}
