//! Works out the operations on constants that LLVM has only as calls. An initialiser needs them as
//! constants.

use std::cmp::Ordering;

use ir::{Builder, Opcode, Type, Value};
use spirv::{FPRoundingMode, Op};

use crate::tables::operators::CASTS;

/// How many instructions deep one operation is spelled out, at most.
const MAX_DEPTH: u32 = 4;

/// The constant that the instructions for one operation on constants give.
pub fn fold_instructions(value: Value<'_>) -> Option<Value<'_>> {
    fold_within(value, MAX_DEPTH)
}

fn fold_within(value: Value<'_>, depth: u32) -> Option<Value<'_>> {
    if !value.is_instruction() {
        return Some(value);
    }
    for index in 0..value.operand_count() {
        value.set_operand(index, fold_within(value.operand(index), depth.checked_sub(1)?)?);
    }
    value.folded()
}

/// A conversion between numbers, with its decorations.
#[derive(Clone, Copy)]
pub struct DecoratedConversion {
    pub op: Op,
    pub saturates: bool,
    pub rounding: Option<FPRoundingMode>,
}

impl DecoratedConversion {
    /// The result for a constant scalar or vector, unless that is an address or wider than 64 bits.
    pub fn fold<'c>(self, value: Value<'c>, to: Type<'c>) -> Option<Value<'c>> {
        if !value.is_constant() || value.ty().lanes() != to.lanes() {
            return None;
        }
        let Some(lanes) = to.lanes() else { return self.fold_scalar(value, to) };
        let fold_lane = |lane: u32| self.fold_scalar(value.member(lane.into())?, to.element());
        let lanes: Option<Vec<_>> = (0..lanes).map(fold_lane).collect();
        Some(to.const_aggregate(&lanes?))
    }

    fn fold_scalar<'c>(self, value: Value<'c>, to: Type<'c>) -> Option<Value<'c>> {
        let value = if value.is_undef() { value.ty().zero() } else { value };
        match self.op {
            Op::SConvert | Op::UConvert => self.integer(self.read_integer(value)?, to),
            Op::ConvertFToS | Op::ConvertFToU => {
                let exact = read_float(value)?;
                let rounded = match self.rounding {
                    Some(FPRoundingMode::RTE) => exact.round_ties_even(),
                    Some(FPRoundingMode::RTP) => exact.ceil(),
                    Some(FPRoundingMode::RTN) => exact.floor(),
                    _ => exact.trunc(),
                };
                // As in OpenCL, NaN becomes 0.
                self.integer(rounded as i128, to)
            }
            Op::ConvertSToF | Op::ConvertUToF if to.is_float() => {
                let exact = self.read_integer(value)?;
                let nearest = Builder::new(to.cx()).cast(CASTS.raise(self.op)?, value, to);
                let size = (read_float(nearest)?.abs() as i128).cmp(&exact.abs());
                self.redirect(nearest, size, exact < 0)
            }
            Op::FConvert if to.is_float() => {
                let exact = read_float(value)?;
                let nearest = to.const_float(exact);
                let size = read_float(nearest)?.abs().partial_cmp(&exact.abs());
                self.redirect(nearest, size.unwrap_or(Ordering::Equal), exact < 0.0)
            }
            _ => None,
        }
    }

    fn read_integer(self, value: Value<'_>) -> Option<i128> {
        value.ty().int_bits().filter(|&bits| bits <= 64)?;
        match self.op {
            Op::SConvert | Op::ConvertSToF => value.as_signed().map(i128::from),
            _ => value.as_int().map(i128::from),
        }
    }

    fn integer(self, mut number: i128, to: Type<'_>) -> Option<Value<'_>> {
        let bits = to.int_bits().filter(|&bits| bits <= 64)?;
        let all_ones = (1 << bits) - 1;
        if self.saturates {
            number = match self.op {
                Op::SConvert | Op::ConvertFToS => number.clamp(-(all_ones >> 1) - 1, all_ones >> 1),
                _ => number.clamp(0, all_ones),
            };
        }
        Some(to.const_int((number & all_ones) as u64))
    }

    /// Moves the nearest float to its neighbour if the mode rounds the other way. `size` compares
    /// its magnitude with the exact one. Floats of one sign are ordered like their bits.
    fn redirect(self, nearest: Value<'_>, size: Ordering, is_negative: bool) -> Option<Value<'_>> {
        let rounds_away_from_zero = match self.rounding {
            Some(FPRoundingMode::RTZ) => false,
            Some(FPRoundingMode::RTP) => !is_negative,
            Some(FPRoundingMode::RTN) => is_negative,
            _ => return Some(nearest),
        };
        let bits = nearest.float_bits()?;
        Some(match size {
            Ordering::Less if rounds_away_from_zero => nearest.ty().const_float_bits(bits + 1),
            Ordering::Greater if !rounds_away_from_zero => nearest.ty().const_float_bits(bits - 1),
            _ => nearest,
        })
    }
}

/// A constant float of any width, exactly.
fn read_float(value: Value<'_>) -> Option<f64> {
    let mut bits = value.float_bits()?;
    let double = value.cx().double();
    if value.ty() != double {
        bits = Builder::new(value.cx()).cast(Opcode::FPExt, value, double).float_bits()?;
    }
    Some(f64::from_bits(bits))
}
