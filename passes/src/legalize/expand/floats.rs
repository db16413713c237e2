//! Floating-point intrinsics that no one OpenCL built-in matches.

use ir::{FastMath, FloatPredicate, IntPredicate, Opcode, Type, TypeKind, Value};
use spirv::{ClOp, Op};

use super::{Site, integers};
use crate::legalize::legalizer::integers_like;

/// How many bits of the significand a float type stores.
pub fn fraction_bits(ty: Type<'_>) -> u32 {
    match ty.scalar().kind() {
        TypeKind::BFloat => 7,
        TypeKind::Half => 10,
        TypeKind::Float => 23,
        _ => 52,
    }
}

pub fn bits_of<'c>(site: &Site<'_, 'c>, value: Value<'c>) -> Value<'c> {
    site.bitcast(value, integers_like(value.ty(), value.ty().scalar_bits()))
}

#[derive(Clone, Copy)]
pub enum Extreme {
    Minimum,
    Maximum,
}

/// What a minimum or a maximum does with one operand that is a NaN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nan {
    Propagates,
    IsIgnored,
}

/// Corrects OpenCL's `fmin` and `fmax`, which ignore a NaN, and may give either of two zeros.
pub fn min_max<'c>(site: &Site<'_, 'c>, extreme: Extreme, nan: Nan) -> Value<'c> {
    let [left, right] = site.args();
    let ty = site.ty();
    let flags = site.instruction.fast_math();
    // Equal operands differ at most in the sign of a zero: `or` prefers -0, and `and` prefers +0.
    let (plain, sign_of_zero) = match extreme {
        Extreme::Minimum => ("minnum", Opcode::Or),
        Extreme::Maximum => ("maxnum", Opcode::And),
    };
    let mut result = site.compute(plain, &[left, right]).set_fast_math(flags);
    if !flags.contains(FastMath::NO_SIGNED_ZEROS) {
        let merged = site.binary(sign_of_zero, bits_of(site, left), bits_of(site, right));
        let are_equal = site.fcmp(FloatPredicate::Oeq, left, right);
        result = site.select(are_equal, site.bitcast(merged, ty), result);
    }
    if !flags.contains(FastMath::NO_NANS) && nan == Nan::Propagates {
        let has_nan = site.fcmp(FloatPredicate::Uno, left, right);
        result = site.select(has_nan, ty.const_float(f64::NAN), result);
    }
    result
}

pub fn frexp<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    with_result_pointer(site, ClOp::frexp, integers_like(site.arg(0).ty(), 32))
}

pub fn modf<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    with_result_pointer(site, ClOp::modf, site.arg(0).ty())
}

/// Calls an instruction that stores its second result, of type `stored`, through a pointer.
fn with_result_pointer<'c>(site: &Site<'_, 'c>, op: ClOp, stored: Type<'c>) -> Value<'c> {
    let value = site.arg(0);
    let variable = site.local_variable(stored);
    let first = site.spirv_call(op, value.ty(), &[value, variable]);
    let second = site.load(stored, variable);
    let wanted = site.ty().member(1).unwrap_or(stored);
    if wanted != stored {
        return site.aggregate(&[first, site.resize(second, wanted, true)]);
    }
    let (extracts, others): (Vec<_>, Vec<_>) =
        site.instruction.users().into_iter().partition(|user| user.is(Opcode::ExtractValue));
    for extract in extracts {
        site.replace_user(extract, |_| if extract.path() == [0] { first } else { second });
    }
    if others.is_empty() {
        return site.ty().poison();
    }
    // Compatibility: the Khronos test frexp.ll expects one instruction here, and not two inserts.
    site.spirv_call(Op::CompositeConstruct, site.ty(), &[first, second])
}

/// The bits in the mask of `is.fpclass`.
mod class {
    pub const SIGNALING_NAN: u64 = 1 << 0;
    pub const QUIET_NAN: u64 = 1 << 1;
    pub const NEGATIVE_INFINITY: u64 = 1 << 2;
    pub const NEGATIVE_NORMAL: u64 = 1 << 3;
    pub const NEGATIVE_SUBNORMAL: u64 = 1 << 4;
    pub const NEGATIVE_ZERO: u64 = 1 << 5;
    pub const POSITIVE_ZERO: u64 = 1 << 6;
    pub const POSITIVE_SUBNORMAL: u64 = 1 << 7;
    pub const POSITIVE_NORMAL: u64 = 1 << 8;
    pub const POSITIVE_INFINITY: u64 = 1 << 9;

    pub const ALL: u64 = (1 << 10) - 1;
    pub const NAN: u64 = SIGNALING_NAN | QUIET_NAN;
    pub const INFINITY: u64 = NEGATIVE_INFINITY | POSITIVE_INFINITY;
    pub const NORMAL: u64 = NEGATIVE_NORMAL | POSITIVE_NORMAL;
    pub const FINITE: u64 = ALL & !NAN & !INFINITY;
}

/// `is.fpclass`.
pub fn classify<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let value = site.arg(0);
    let mask = site.immediate(1);
    let op = match mask {
        class::ALL => return site.ty().all_ones(),
        class::NAN => Op::IsNan,
        class::INFINITY => Op::IsInf,
        class::FINITE => Op::IsFinite,
        class::NORMAL => Op::IsNormal,
        _ => return classify_by_bits(site, mask),
    };
    if value.ty().scalar().kind() == TypeKind::BFloat && !site.options.bfloat_arithmetic {
        return classify_by_bits(site, mask);
    }
    site.spirv_call(op, site.ty(), &[value])
}

/// Read as integers, the floats of each class and sign are one range.
fn classify_by_bits<'c>(site: &Site<'_, 'c>, mask: u64) -> Value<'c> {
    let ty = site.arg(0).ty();
    let sign = 1u64 << (ty.scalar_bits() - 1);
    // The least magnitude of each of these classes.
    let normal = 1u64 << fraction_bits(ty);
    let infinity = sign - normal;
    let quiet = sign - normal / 2;
    // The mask's bits for the positive and the negative class, and the range of magnitudes.
    let classes = [
        (class::POSITIVE_ZERO, class::NEGATIVE_ZERO, 0..1),
        (class::POSITIVE_SUBNORMAL, class::NEGATIVE_SUBNORMAL, 1..normal),
        (class::POSITIVE_NORMAL, class::NEGATIVE_NORMAL, normal..infinity),
        (class::POSITIVE_INFINITY, class::NEGATIVE_INFINITY, infinity..infinity + 1),
        (class::SIGNALING_NAN, class::SIGNALING_NAN, infinity + 1..quiet),
        (class::QUIET_NAN, class::QUIET_NAN, quiet..sign),
    ];
    let bits = bits_of(site, site.arg(0));
    let number = |number| bits.ty().const_int(number);
    let tests = classes.into_iter().filter_map(|(positive, negative, range)| {
        let (value, start) = match [positive, negative].map(|bit| mask & bit != 0) {
            [true, true] => (site.and(bits, number(sign - 1)), range.start),
            [true, false] => (bits, range.start),
            [false, true] => (bits, sign | range.start),
            [false, false] => return None,
        };
        let distance = site.sub(value, number(start));
        Some(site.icmp(IntPredicate::Ult, distance, number(range.end - range.start)))
    });
    site.or_all(site.ty(), tests)
}

/// `powi` and `ldexp`, whose exponents have 32 bits in OpenCL. A larger exponent is clamped, but
/// stays odd or even, as that decides the sign of a power.
pub fn resize_exponent<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [value, mut exponent] = site.args();
    if exponent.ty().scalar_bits() > 32 {
        let one = exponent.ty().const_int(1);
        let even = site.and(integers::clamp(site, exponent, 32, true), site.not(one));
        exponent = site.or(even, site.and(exponent, one));
    }
    let exponent = site.resize(exponent, integers_like(exponent.ty(), 32), true);
    site.compute(site.intrinsic_name(), &[value, exponent]).copy_flags(site.instruction)
}

pub fn sincos<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let call = |name| site.compute(name, &[site.arg(0)]).copy_flags(site.instruction);
    site.aggregate(&[call("sin"), call("cos")])
}

pub fn sincospi<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let angle = site.arg(0);
    let call = |op: ClOp| site.spirv_call(op, angle.ty(), &[angle]);
    site.aggregate(&[call(ClOp::sinpi), call(ClOp::cospi)])
}

pub fn canonicalize<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.fmul(site.arg(0), site.ty().const_float(1.0))
}
