//! Floating-point intrinsics that no one OpenCL built-in matches.

use ir::{FastMath, FloatPredicate, IntPredicate, Opcode, Type, TypeKind, Value};

use super::{Site, integers};
use crate::legalize::target::integers_like;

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

/// OpenCL's `fmin` and `fmax` ignore a NaN, and may give either of two zeros.
pub fn extreme<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ([left, right], ty, flags) = (site.args(), site.ty(), site.instruction.fast_math());
    let is_minimum = site.name().starts_with("min");
    let (plain, sign_of_zero) =
        if is_minimum { ("minnum", Opcode::Or) } else { ("maxnum", Opcode::And) };
    let mut result = site.compute(plain, &[left, right]).set_fast_math(flags);
    if !flags.contains(FastMath::NO_SIGNED_ZEROS) {
        let merged = site.binary(sign_of_zero, bits_of(site, left), bits_of(site, right));
        let are_equal = site.fcmp(FloatPredicate::Oeq, left, right);
        result = site.select(are_equal, site.bitcast(merged, ty), result);
    }
    if !flags.contains(FastMath::NO_NANS) && !site.name().ends_with("num") {
        let has_nan = site.fcmp(FloatPredicate::Uno, left, right);
        result = site.select(has_nan, ty.const_float(f64::NAN), result);
    }
    result
}

/// `frexp` and `modf`, whose second result OpenCL stores through a pointer.
pub fn decompose<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (value, is_frexp) = (site.arg(0), site.name() == "frexp");
    let stored = if is_frexp { integers_like(value.ty(), 32) } else { value.ty() };
    let variable = site.variable(stored);
    let first = site.builtin(&format!("ocl_{}", site.name()), value.ty(), &[value, variable]);
    let second = site.load(stored, variable);
    let wanted = site.ty().member(1).unwrap_or(stored);
    if wanted != stored {
        return site.members(&[first, site.resize(second, wanted, true)]);
    }
    let (extracts, others): (Vec<_>, Vec<_>) =
        site.instruction.users().into_iter().partition(|user| user.is(Opcode::ExtractValue));
    for extract in extracts {
        site.replace_user(extract, |_| if extract.path() == [0] { first } else { second });
    }
    match others.is_empty() {
        true => site.ty().poison(),
        false => site.builtin("CompositeConstruct", site.ty(), &[first, second]),
    }
}

/// Read as integers, the floats of each class and sign are one range.
pub fn classify<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (ty, mask) = (site.arg(0).ty(), site.immediate(1));
    if mask == 0x3ff {
        return site.ty().all_ones();
    }
    let instructions = [(3, "IsNan"), (516, "IsInf"), (504, "IsFinite"), (264, "IsNormal")];
    if let Some((_, name)) = instructions.into_iter().find(|row| row.0 == mask)
        && (ty.scalar().kind() != TypeKind::BFloat || site.target.options.bfloat_arithmetic)
    {
        return site.builtin(name, site.ty(), &[site.arg(0)]);
    }
    let (sign, normal) = (1u64 << (ty.scalar_bits() - 1), 1u64 << fraction_bits(ty));
    let (infinity, quiet) = (sign - normal, sign - normal / 2);
    // The mask's bits for the positive and the negative class, and the range of magnitudes.
    let classes = [
        (6, 5, 0..1),
        (7, 4, 1..normal),
        (8, 3, normal..infinity),
        (9, 2, infinity..infinity + 1),
        (0, 0, infinity + 1..quiet),
        (1, 1, quiet..sign),
    ];
    let bits = bits_of(site, site.arg(0));
    let number = |number| bits.ty().const_int(number);
    let tests = classes.into_iter().filter_map(|(positive, negative, range)| {
        let (value, start) = match [positive, negative].map(|bit| mask >> bit & 1 != 0) {
            [true, true] => (site.and(bits, number(sign - 1)), range.start),
            [true, false] => (bits, range.start),
            [false, true] => (bits, sign | range.start),
            [false, false] => return None,
        };
        let distance = site.sub(value, number(start));
        Some(site.icmp(IntPredicate::Ult, distance, number(range.end - range.start)))
    });
    site.union(site.ty(), tests)
}

/// OpenCL's exponents have 32 bits. Larger ones give the same result, if they keep their parity.
pub fn narrow_exponent<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [value, mut exponent] = site.args();
    if exponent.ty().scalar_bits() > 32 {
        let one = exponent.ty().const_int(1);
        let even = site.and(integers::clamp(site, exponent, 32, true), site.not(one));
        exponent = site.or(even, site.and(exponent, one));
    }
    let exponent = site.resize(exponent, integers_like(exponent.ty(), 32), true);
    site.compute(site.name(), &[value, exponent]).copy_flags(site.instruction)
}

pub fn sine_and_cosine<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let angle = site.arg(0);
    site.members(&["sin", "cos"].map(|name| match site.name() {
        "sincos" => site.compute(name, &[angle]).copy_flags(site.instruction),
        _ => site.builtin(&format!("ocl_{name}pi"), angle.ty(), &[angle]),
    }))
}

pub fn canonicalize<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.fmul(site.arg(0), site.ty().const_float(1.0))
}
