//! Integer arithmetic: extremes, overflow, saturation, fixed point and division, at any width.

use ir::IntPredicate::{self, *};
use ir::{Opcode, Type, Value};
use spirv::{ClOp, Op};

use super::Rule::Replace;
use super::Site;
use crate::legalize::legalizer::{has_opencl_width, integers_like, limb_type};

/// How an intrinsic reads its integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

/// What becomes of a result that does not fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    Wraps,
    Saturates,
}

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
    let is_high = site.icmp(Sge, value, greatest);
    let is_low = site.icmp(Sle, value, least);
    site.select(is_low, least, site.select(is_high, greatest, value))
}

/// `smin` and the like, which give their first operand if it compares so with the second.
pub fn min_max<'c>(site: &Site<'_, 'c>, predicate: IntPredicate) -> Value<'c> {
    site.select_by(predicate, site.arg(0), site.arg(1))
}

/// `scmp` and `ucmp`, which give -1, 0 or 1.
pub fn three_way<'c>(site: &Site<'_, 'c>, sign: Sign) -> Value<'c> {
    let [left, right] = site.args();
    let ty = site.ty();
    let predicates = match sign {
        Sign::Signed => [Sle, Slt],
        Sign::Unsigned => [Ule, Ult],
    };
    let [at_most, below] = predicates.map(|predicate| site.icmp(predicate, left, right));
    site.select(at_most, site.select(below, ty.all_ones(), ty.zero()), ty.const_int(1))
}

pub fn absolute<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    negate_if(site, site.is_negative(site.arg(0)), site.arg(0))
}

pub fn negate_if<'c>(site: &Site<'_, 'c>, condition: Value<'c>, value: Value<'c>) -> Value<'c> {
    site.select(condition, site.neg(value), value)
}

/// The wrapped result of an `add`, `sub`, `shl` or `mul` of the first two arguments, and whether
/// it differs from the true one.
fn overflowing<'c>(site: &Site<'_, 'c>, opcode: Opcode, sign: Sign) -> [Value<'c>; 2] {
    let [left, right] = site.args();
    let signed = sign == Sign::Signed;
    let signs_differ = |a, b| site.is_negative(site.xor(a, b));
    match opcode {
        Opcode::Add => {
            let sum = site.add(left, right);
            let flipped = || site.and(signs_differ(sum, left), signs_differ(sum, right));
            [sum, if signed { flipped() } else { site.icmp(Ult, sum, left) }]
        }
        Opcode::Sub => {
            let difference = site.sub(left, right);
            let flipped = || site.and(signs_differ(left, right), signs_differ(left, difference));
            [difference, if signed { flipped() } else { site.icmp(Ult, left, right) }]
        }
        Opcode::Shl => {
            let shifted = site.shl(left, right);
            let back = site.binary(right_shift(signed), shifted, right);
            [shifted, site.icmp(Ne, back, left)]
        }
        Opcode::Mul => overflowing_product(site, [left, right], signed),
        _ => unreachable!("no intrinsic reports the overflow of {opcode:?}"),
    }
}

fn right_shift(signed: bool) -> Opcode {
    if signed { Opcode::AShr } else { Opcode::LShr }
}

/// A value extended to twice its width.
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
        let multiply_high = if signed { ClOp::s_mul_hi } else { ClOp::u_mul_hi };
        let high = site.spirv_call(multiply_high, ty, &factors);
        let sign = || site.ashr(low, ty.const_int((ty.scalar_bits() - 1).into()));
        return [low, site.icmp(Ne, high, if signed { sign() } else { ty.zero() })];
    }
    let [left, right] = factors.map(|factor| doubled(site, factor, signed));
    let product = site.mul(left, right);
    let low = site.resize(product, ty, signed);
    [low, site.icmp(Ne, product, doubled(site, low, signed))]
}

/// The `*.with.overflow` intrinsics.
pub fn with_overflow<'c>(site: &Site<'_, 'c>, opcode: Opcode, sign: Sign) -> Value<'c> {
    site.aggregate(&overflowing(site, opcode, sign))
}

/// Compatibility: `sadd.with.overflow` becomes a call to a helper function, and is not expanded in
/// place, because the Khronos test sadd.with.overflow.ll looks for that helper.
pub fn signed_add_with_overflow<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    if !has_opencl_width(site.arg(0).ty()) {
        return with_overflow(site, Opcode::Add, Sign::Signed);
    }
    let rule = Replace(|site| with_overflow(site, Opcode::Add, Sign::Signed));
    site.outline(&site.helper_name(), rule)
}

/// `uadd.with.overflow` and `usub.with.overflow`, by `op` where the target has it. Its carry is an
/// integer as wide as the result, and not an `i1`.
pub fn with_carry<'c>(site: &Site<'_, 'c>, opcode: Opcode, op: Op) -> Value<'c> {
    let ty = site.arg(0).ty();
    if !has_opencl_width(ty) || !site.options.carry_instructions {
        return with_overflow(site, opcode, Sign::Unsigned);
    }
    // Compatibility: the Khronos tests uadd.with.overflow.ll and usub.with.overflow.ll check that
    // the result has no name, that the pair passes through a variable, and that the load of a
    // pair of scalars is aligned to at most 4 bytes.
    site.instruction.named("");
    let pair_type = site.cx().literal_struct(&[ty, ty], false);
    let variable = site.local_variable(pair_type);
    site.store(site.spirv_call(op, pair_type, &site.args::<2>()), variable);
    let pair = site.load(pair_type, variable);
    if ty.is_int() {
        pair.aligned(pair.alignment().min(4));
    }
    let value = site.extract_value(pair, &[0]);
    let carry = site.extract_value(pair, &[1]);
    site.aggregate(&[value, site.is_nonzero(carry)])
}

/// The `*.sat` intrinsics.
pub fn saturating<'c>(site: &Site<'_, 'c>, opcode: Opcode, sign: Sign) -> Value<'c> {
    let [wrapped, overflows] = overflowing(site, opcode, sign);
    let [least, greatest] = range(site, site.ty(), site.ty().scalar_bits(), sign == Sign::Signed);
    let bound = match sign {
        // A signed result overflows on the side of the first operand.
        Sign::Signed => site.select(site.is_negative(site.arg(0)), least, greatest),
        Sign::Unsigned if opcode == Opcode::Sub => least,
        Sign::Unsigned => greatest,
    };
    site.select(overflows, bound, wrapped)
}

/// The `*mul.fix*` intrinsics, rounding down.
pub fn multiply_fixed<'c>(site: &Site<'_, 'c>, sign: Sign, overflow: Overflow) -> Value<'c> {
    let signed = sign == Sign::Signed;
    let [left, right] = site.args().map(|value| doubled(site, value, signed));
    let scale = left.ty().const_int(site.immediate(2));
    let product = site.binary(right_shift(signed), site.mul(left, right), scale);
    narrow_to_result(site, product, signed, overflow)
}

/// The `*div.fix*` intrinsics, rounding down.
pub fn divide_fixed<'c>(site: &Site<'_, 'c>, sign: Sign, overflow: Overflow) -> Value<'c> {
    let signed = sign == Sign::Signed;
    let [left, right] = site.args().map(|value| doubled(site, value, signed));
    let dividend = site.shl(left, left.ty().const_int(site.immediate(2)));
    let quotient = match sign {
        Sign::Signed => divide_rounding_down(site, dividend, right),
        Sign::Unsigned => site.udiv(dividend, right),
    };
    narrow_to_result(site, quotient, signed, overflow)
}

fn narrow_to_result<'c>(
    site: &Site<'_, 'c>,
    mut wide: Value<'c>,
    signed: bool,
    overflow: Overflow,
) -> Value<'c> {
    if overflow == Overflow::Saturates {
        wide = clamp(site, wide, site.ty().scalar_bits(), signed);
    }
    site.resize(wide, site.ty(), signed)
}

fn divide_rounding_down<'c>(site: &Site<'_, 'c>, left: Value<'c>, right: Value<'c>) -> Value<'c> {
    let quotient = site.sdiv(left, right);
    let is_inexact = site.icmp(Ne, site.mul(quotient, right), left);
    let rounded_up = site.and(is_inexact, site.is_negative(site.xor(left, right)));
    site.sub(quotient, site.resize(rounded_up, left.ty(), false))
}

/// Whether a product is better a loop. Written out, it is quadratic in the width.
pub fn is_long_product(product: Value<'_>) -> bool {
    let is_one_limb = |factor: Value<'_>| {
        factor.as_int().is_some()
            || (factor.is(Opcode::ZExt) && factor.operand(0).ty().scalar_bits() <= 64)
    };
    product.ty().scalar_bits() > 256 && !product.operands().any(is_one_limb)
}

pub fn multiply<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.outline(&format!("spirv.mul_{}", site.ty()), Replace(long_multiplication))
}

/// Adds the product with one limb of the right factor after another.
fn long_multiplication<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [left, right] = site.args();
    let ty = site.ty();
    let [product, ..] = site.do_while(None, [ty.zero(), left, right], |[sum, left, right]| {
        let limb = site.resize(site.resize(right, site.cx().i64(), false), ty, false);
        let rest = site.shifted(right, -64, ty);
        let sum = site.add(sum, site.mul(left, limb));
        ([sum, site.shifted(left, 64, ty), rest], site.is_nonzero(rest))
    });
    product
}

/// Division and remainder of a scalar whose width SPIR-V lacks.
pub fn divide<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ty = site.ty();
    let opcode = site.opcode();
    let signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
    if ty.scalar_bits() < 64 {
        let [left, right] = site.args().map(|value| site.resize(value, limb_type(ty), signed));
        return site.resize(site.binary(opcode, left, right), ty, signed);
    }
    if !signed {
        let name = format!("spirv.{}_{ty}", if opcode == Opcode::UDiv { "udiv" } else { "urem" });
        return site.outline(&name, Replace(long_division));
    }
    let [left, right] = site.args();
    let left_sign = site.is_negative(left);
    let right_sign = site.is_negative(right);
    let left = negate_if(site, left_sign, left);
    let right = negate_if(site, right_sign, right);
    match opcode {
        Opcode::SDiv => negate_if(site, site.xor(left_sign, right_sign), site.udiv(left, right)),
        _ => negate_if(site, left_sign, site.urem(left, right)),
    }
}

/// Restoring division: bit by bit, the dividend moves into the remainder and the quotient takes
/// its place.
fn long_division<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [dividend, divisor] = site.args();
    let ty = site.ty();
    let append = |value, bit| site.or(site.shifted(value, 1, ty), site.resize(bit, ty, false));
    let start = [dividend, ty.zero(), site.cx().const_i32(ty.scalar_bits())];
    let [quotient, remainder, _] = site.do_while(None, start, |[bits, remainder, steps]| {
        let partial = append(remainder, site.is_negative(bits));
        let fits = site.icmp(Uge, partial, divisor);
        let remainder = site.select(fits, site.sub(partial, divisor), partial);
        let steps = site.sub(steps, steps.ty().const_int(1));
        ([append(bits, fits), remainder, steps], site.is_nonzero(steps))
    });
    if site.opcode() == Opcode::UDiv { quotient } else { remainder }
}
