//! Integer arithmetic: extremes, overflow, saturation, fixed point and division, at any width.

use ir::IntPredicate::{self, *};
use ir::{Linkage, Opcode, Type, Value};

use super::Site;
use crate::legalize::builtins::multiply_high;
use crate::legalize::target::{has_opencl_width, integers_like, limb_type};

/// The least and the greatest number of `bits` bits, as constants of a type at least that wide.
pub fn range<'c>(site: &Site<'_, 'c>, ty: Type<'c>, bits: u32, signed: bool) -> [Value<'c>; 2] {
    let magnitude = bits - u32::from(signed);
    let greatest = match magnitude {
        0 => ty.zero(),
        _ => site.resize(integers_like(ty, magnitude).all_ones(), ty, false),
    };
    [if signed { site.not(greatest) } else { ty.zero() }, greatest]
}

/// Limits a number to what `bits` bits hold.
pub fn clamp<'c>(site: &Site<'_, 'c>, value: Value<'c>, bits: u32, signed: bool) -> Value<'c> {
    let [least, greatest] = range(site, value.ty(), bits, signed);
    if !signed {
        return site.select(site.icmp(Uge, value, greatest), greatest, value);
    }
    let (is_high, is_low) = (site.icmp(Sge, value, greatest), site.icmp(Sle, value, least));
    site.select(is_low, least, site.select(is_high, greatest, value))
}

/// The comparison under which `smin` and the like give their first operand.
pub fn preference(operation: &str) -> IntPredicate {
    match operation {
        "smin" => Slt,
        "smax" => Sgt,
        "umin" => Ult,
        _ => Ugt,
    }
}

pub fn extreme<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.pick(preference(site.name()), site.arg(0), site.arg(1))
}

pub fn compare_three_ways<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ([left, right], ty) = (site.args(), site.ty());
    let predicates = if site.is_signed() { [Sle, Slt] } else { [Ule, Ult] };
    let [at_most, below] = predicates.map(|predicate| site.icmp(predicate, left, right));
    site.select(at_most, site.select(below, ty.all_ones(), ty.zero()), ty.const_int(1))
}

pub fn absolute<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    negate_if(site, site.is_negative(site.arg(0)), site.arg(0))
}

pub fn negate_if<'c>(site: &Site<'_, 'c>, condition: Value<'c>, value: Value<'c>) -> Value<'c> {
    site.select(condition, site.neg(value), value)
}

/// The wrapped result of an intrinsic such as `sadd.sat`, and whether it differs from the true one.
fn overflowing<'c>(site: &Site<'_, 'c>) -> [Value<'c>; 2] {
    let ([left, right], signed) = (site.args(), site.is_signed());
    let signs_differ = |a, b| site.is_negative(site.xor(a, b));
    match &site.name()[1..4] {
        "add" => {
            let sum = site.add(left, right);
            let flipped = || site.and(signs_differ(sum, left), signs_differ(sum, right));
            [sum, if signed { flipped() } else { site.icmp(Ult, sum, left) }]
        }
        "sub" => {
            let difference = site.sub(left, right);
            let flipped = || site.and(signs_differ(left, right), signs_differ(left, difference));
            [difference, if signed { flipped() } else { site.icmp(Ult, left, right) }]
        }
        "shl" => {
            let shifted = site.shl(left, right);
            let back = site.binary(right_shift(signed), shifted, right);
            [shifted, site.icmp(Ne, back, left)]
        }
        _ => overflowing_product(site, [left, right], signed),
    }
}

fn right_shift(signed: bool) -> Opcode {
    if signed { Opcode::AShr } else { Opcode::LShr }
}

fn doubled<'c>(site: &Site<'_, 'c>, value: Value<'c>, signed: bool) -> Value<'c> {
    site.resize(value, integers_like(value.ty(), 2 * value.ty().scalar_bits()), signed)
}

fn overflowing_product<'c>(
    site: &Site<'_, 'c>,
    factors: [Value<'c>; 2],
    signed: bool,
) -> [Value<'c>; 2] {
    let ty = factors[0].ty();
    if has_opencl_width(ty) {
        let low = site.mul(factors[0], factors[1]);
        let high = multiply_high(site.target.module, site, factors, signed);
        let sign = || site.ashr(low, ty.const_int((ty.scalar_bits() - 1).into()));
        return [low, site.icmp(Ne, high, if signed { sign() } else { ty.zero() })];
    }
    let [left, right] = factors.map(|factor| doubled(site, factor, signed));
    let product = site.mul(left, right);
    let low = site.resize(product, ty, signed);
    [low, site.icmp(Ne, product, doubled(site, low, signed))]
}

pub fn with_overflow<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.members(&overflowing(site))
}

// Compatibility: a signed sum is a function.
pub fn with_overflow_outlined<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    match has_opencl_width(site.arg(0).ty()) {
        true => site.outline(&site.helper_name(), Linkage::Internal, with_overflow),
        false => with_overflow(site),
    }
}

pub fn with_carry<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ty = site.arg(0).ty();
    if !has_opencl_width(ty) || !site.target.options.carry_instructions {
        return with_overflow(site);
    }
    let name = if site.name().starts_with("uadd") { "IAddCarry" } else { "ISubBorrow" };
    // Compatibility: the pair has no name, and passes through a variable as in a front end's call.
    site.instruction.named("");
    let pair_type = site.cx().literal_struct(&[ty, ty], false);
    let variable = site.variable(pair_type);
    site.store(site.builtin(name, pair_type, &site.args::<2>()), variable);
    // Compatibility: a scalar is aligned as in LLVM's default data layout.
    let pair = site.load(pair_type, variable);
    pair.aligned(if ty.is_int() { pair.alignment().min(4) } else { 0 });
    let [value, carry] = [0, 1].map(|index| site.extract_value(pair, &[index]));
    // Compatibility: the result loses its name.
    site.instruction.named("");
    site.members(&[value, site.is_nonzero(carry)])
}

pub fn saturating<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [wrapped, overflows] = overflowing(site);
    let [least, greatest] = range(site, site.ty(), site.ty().scalar_bits(), site.is_signed());
    let bound = match site.name() {
        "usub.sat" => least,
        "uadd.sat" | "ushl.sat" => greatest,
        _ => site.select(site.is_negative(site.arg(0)), least, greatest),
    };
    site.select(overflows, bound, wrapped)
}

/// Computes at twice the width, and rounds down.
pub fn fixed_point<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let signed = site.is_signed();
    let [left, right] = site.args().map(|value| doubled(site, value, signed));
    let scale = left.ty().const_int(site.immediate(2));
    let mut exact = if site.name().contains("mul") {
        site.binary(right_shift(signed), site.mul(left, right), scale)
    } else if signed {
        divide_rounding_down(site, site.shl(left, scale), right)
    } else {
        site.udiv(site.shl(left, scale), right)
    };
    if site.name().ends_with("sat") {
        exact = clamp(site, exact, site.ty().scalar_bits(), signed);
    }
    site.resize(exact, site.ty(), signed)
}

fn divide_rounding_down<'c>(site: &Site<'_, 'c>, left: Value<'c>, right: Value<'c>) -> Value<'c> {
    let quotient = site.sdiv(left, right);
    let is_inexact = site.icmp(Ne, site.mul(quotient, right), left);
    let rounded_up = site.and(is_inexact, site.is_negative(site.xor(left, right)));
    site.sub(quotient, site.resize(rounded_up, left.ty(), false))
}

/// Division and remainder of a scalar whose width SPIR-V lacks.
pub fn divide<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (ty, opcode) = (site.ty(), site.opcode());
    let signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
    if ty.scalar_bits() < 64 {
        let [left, right] = site.args().map(|value| site.resize(value, limb_type(ty), signed));
        return site.resize(site.binary(opcode, left, right), ty, signed);
    }
    if !signed {
        let name = format!("spirv.{}_{ty}", if opcode == Opcode::UDiv { "udiv" } else { "urem" });
        return site.outline(&name, Linkage::Internal, long_division);
    }
    let signs = site.args().map(|value| site.is_negative(value));
    let [left_sign, right_sign] = signs;
    let [left, right] = [0, 1].map(|side| negate_if(site, signs[side], site.arg(side as u32)));
    match opcode {
        Opcode::SDiv => negate_if(site, site.xor(left_sign, right_sign), site.udiv(left, right)),
        _ => negate_if(site, left_sign, site.urem(left, right)),
    }
}

/// Bit by bit, the dividend moves into the remainder and the quotient takes its place.
fn long_division<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ([dividend, divisor], ty) = (site.args(), site.ty());
    let append = |value, bit| site.or(site.shifted(value, 1, ty), site.resize(bit, ty, false));
    let start = [dividend, ty.zero(), site.cx().const_i32(ty.scalar_bits())];
    let [quotient, remainder, _] = site.iterate(None, start, |[bits, remainder, steps]| {
        let partial = append(remainder, site.is_negative(bits));
        let fits = site.icmp(Uge, partial, divisor);
        let remainder = site.select(fits, site.sub(partial, divisor), partial);
        let steps = site.sub(steps, steps.ty().const_int(1));
        ([append(bits, fits), remainder, steps], site.is_nonzero(steps))
    });
    if site.opcode() == Opcode::UDiv { quotient } else { remainder }
}
