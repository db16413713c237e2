//! Conversions to and from integers that SPIR-V lacks, and bitcasts that it cannot do.

use ir::{FloatPredicate, IntPredicate, Opcode, Type, TypeKind, Value};
use spirv::{FPRoundingMode, Op};

use super::floats::{bits_of, fraction_bits};
use super::integers::{Sign, clamp, negate_if, range};
use super::{Rule, Site, booleans};
use crate::legalize::legalizer::{Legalizer, has_opencl_width, integers_like, limb_type};
use crate::spirv_call::Call;

#[inline]
pub fn rule<'c>(legalizer: &Legalizer<'_, 'c>, cast: Value<'c>, opcode: Opcode) -> Option<Rule> {
    use Opcode::*;
    let from = cast.operand(0).ty();
    let to = cast.ty();
    Some(Rule::Replace(match opcode {
        Trunc if to.scalar() == legalizer.bool => booleans::lowest_bit,
        FPToUI | FPToSI if legalizer.lacks_arithmetic(to) && from.scalar().is_float() => from_float,
        UIToFP | SIToFP if legalizer.splits(from) && to.is_float() => to_float,
        SExt | SIToFP | FPToSI
            if legalizer.options.four_bit_integers && looks_like_a_builtin(from, to) =>
        {
            through_word
        }
        PtrToInt if legalizer.lacks_arithmetic(to) => from_pointer,
        PtrToAddr => from_pointer,
        IntToPtr if legalizer.lacks_arithmetic(from) => to_pointer,
        _ => return None,
    }))
}

/// `SPV_INTEL_int4` has built-ins between `i4` and the narrow types. A reader takes the same
/// instruction for a call of one, which no module defines.
fn looks_like_a_builtin(from: Type<'_>, to: Type<'_>) -> bool {
    let is_pair = |nibble: Type<'_>, other: Type<'_>| {
        let is_narrow = other.scalar_bits() == if other.scalar().is_float() { 16 } else { 8 };
        nibble.scalar_bits() == 4 && is_narrow
    };
    is_pair(from, to) || is_pair(to, from)
}

fn through_word<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let value = site.arg(0);
    let word = integers_like(site.ty(), 32);
    match site.opcode() {
        Opcode::SIToFP => site.cast(Opcode::SIToFP, site.resize(value, word, true), site.ty()),
        opcode => site.resize(site.cast(opcode, value, word), site.ty(), true),
    }
}

fn from_pointer<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.resize(site.address(site.arg(0)), site.ty(), false)
}

fn to_pointer<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let size = site.ty().with_scalar(site.module.size_type());
    site.repeat(site.ty(), &[site.resize(site.arg(0), size, false)])
}

/// Subtracts the bits that the mask clears, so that the result is derived from the pointer.
pub fn mask_pointer<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [pointer, mask] = site.args();
    let address = site.resize(site.address(pointer), mask.ty(), false);
    site.offset(pointer, site.sub(site.and(address, mask), address), false)
}

/// `fptosi` and `fptoui`. Past 64 bits, the significand is shifted into place by the exponent.
fn from_float<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let value = site.arg(0);
    let ty = site.ty();
    if ty.scalar_bits() < 64 {
        return site.resize(site.cast(site.opcode(), value, limb_type(ty)), ty, false);
    }
    let fraction = fraction_bits(value.ty());
    let width = value.ty().scalar_bits();
    let number = |number: u64| site.cx().i64().const_int(number);
    let raw = bits_of(site, value);
    let bits = site.resize(raw, site.cx().i64(), false);
    let exponent_mask = (1 << (width - 1 - fraction)) - 1;
    let exponent = site.and(site.lshr(bits, number(fraction.into())), number(exponent_mask));
    let significand = site.or(site.and(bits, number((1 << fraction) - 1)), number(1 << fraction));
    // The number is the significand times 2 to this power.
    let scale = site.sub(exponent, number(exponent_mask / 2 + u64::from(fraction)));
    let scaled_up = site.shl(site.resize(significand, ty, false), site.resize(scale, ty, false));
    let scaled_down =
        site.lshr(significand, site.select_by(IntPredicate::Ult, site.neg(scale), number(63)));
    let magnitude =
        site.select(site.is_negative(scale), site.resize(scaled_down, ty, false), scaled_up);
    negate_if(site, site.is_negative(raw), magnitude)
}

/// `sitofp` and `uitofp`.
fn to_float<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let signed = site.opcode() == Opcode::SIToFP;
    let value = site.arg(0);
    let ty = value.ty();
    if ty.scalar_bits() < 64 {
        return site.cast(site.opcode(), site.resize(value, limb_type(ty), signed), site.ty());
    }
    if signed {
        let is_negative = site.is_negative(value);
        let magnitude = site.cast(Opcode::UIToFP, negate_if(site, is_negative, value), site.ty());
        return site.select(is_negative, site.fneg(magnitude), magnitude);
    }
    // Convert the leading 64 bits, and scale the result. They round as the whole number does if
    // their lowest is a sticky bit: set whenever a bit below it was.
    let word = site.cx().i32();
    let limb = site.cx().i64();
    let zeros = site.compute("ctlz", &[value, site.cx().const_bool(false)]);
    let spare = word.const_int((ty.scalar_bits() - 64).into());
    let excess = site.compute("usub.sat", &[spare, site.resize(zeros, word, false)]);
    let amount = site.resize(excess, ty, false);
    let leading = site.lshr(value, amount);
    let is_inexact = site.icmp(IntPredicate::Ne, site.shl(leading, amount), value);
    let [leading, sticky] = [leading, is_inexact].map(|bits| site.resize(bits, limb, false));
    site.compute("ldexp", &[site.cast(Opcode::UIToFP, site.or(leading, sticky), site.ty()), excess])
}

/// `fptosi.sat` and `fptoui.sat` to a width that OpenCL lacks.
pub fn saturate<'c>(site: &Site<'_, 'c>, sign: Sign) -> Value<'c> {
    let ty = site.ty();
    let signed = sign == Sign::Signed;
    if ty.scalar_bits() > 64 {
        return saturate_wide(site, signed);
    }
    let clamped = |wider: Type<'c>| {
        let converted = site.intrinsic(site.intrinsic_name(), wider, &[site.arg(0)]);
        clamp(site, converted, ty.scalar_bits(), signed)
    };
    let extension = if signed { Opcode::SExt } else { Opcode::ZExt };
    match site.instruction.only_user() {
        // Compatibility: a result that is only extended is computed in the wider type, as the
        // Khronos test fp_to_arbitrary_size_int_intrinsic.ll checks:
        //   %narrow = call i2 @llvm.fptosi.sat.i2.f32(float %x)
        //   %wide = sext i2 %narrow to i64    ; becomes a conversion to i64 and a clamp
        Some(user) if user.is(extension) && has_opencl_width(user.ty()) => {
            site.replace_user(user, |_| clamped(user.ty()));
            ty.poison()
        }
        _ => site.resize(clamped(limb_type(ty)), ty, signed),
    }
}

fn saturate_wide<'c>(site: &Site<'_, 'c>, signed: bool) -> Value<'c> {
    let value = site.arg(0);
    let ty = site.ty();
    let [least, greatest] = range(site, ty, ty.scalar_bits(), signed);
    // The first number that is too large. In a float type that cannot hold it, it is infinity.
    let bound = 2f64.powi((ty.scalar_bits() - u32::from(signed)) as i32);
    let is = |predicate, number| site.fcmp(predicate, value, value.ty().const_float(number));
    let mut result = site.cast(if signed { Opcode::FPToSI } else { Opcode::FPToUI }, value, ty);
    result = site.select(is(FloatPredicate::Ole, if signed { -bound } else { 0.0 }), least, result);
    result = site.select(is(FloatPredicate::Oge, bound), greatest, result);
    site.select(is(FloatPredicate::Uno, 0.0), ty.zero(), result)
}

/// `lround` and the like. `rounding` is the intrinsic that rounds to a float in the same way.
pub fn round_to_integer<'c>(site: &Site<'_, 'c>, rounding: &str) -> Value<'c> {
    site.cast(Opcode::FPToSI, site.compute(rounding, &[site.arg(0)]), site.ty())
}

pub fn to_half_bits<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    bits_of(site, site.cast(Opcode::FPTrunc, site.arg(0), site.cx().half()))
}

pub fn from_half_bits<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.cast(Opcode::FPExt, site.bitcast(site.arg(0), site.cx().half()), site.ty())
}

/// The mode of an `fptrunc.round`, if SPIR-V has that mode.
pub fn rounding_mode(call: Value<'_>) -> Option<FPRoundingMode> {
    FPRoundingMode::from_llvm_name(&call.operand(1).to_metadata().as_string()?)
}

pub fn truncate_with_rounding<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let mut call = Call::of_values(Op::FConvert, site.ty(), &[site.arg(0)]);
    call.rounding = rounding_mode(site.instruction);
    site.legalizer.declarations.write(site, call)
}

/// `OpBitcast` takes no booleans, and one lane count must be a multiple of the other.
pub fn bitcast_rule(cast: Value<'_>, splits: bool) -> Option<Rule> {
    let types = [cast.operand(0).ty(), cast.ty()];
    let [from, to] = types.map(|ty| ty.lanes().unwrap_or(1));
    // The splitter does nothing for this cast, as the part of a `bfloat` is its bits.
    if types.contains(&cast.cx().bfloat()) && types.contains(&cast.cx().int(16)) {
        return None;
    }
    let is_possible = !splits
        && from.max(to) % from.min(to) == 0
        && !types.iter().any(|ty| ty.scalar().is_bool());
    let has_unknown_type = types.iter().any(|ty| ty.scalar().kind() == TypeKind::Other);
    (!is_possible && !has_unknown_type).then_some(Rule::Replace(repack))
}

/// Builds each lane of the result from the lanes of the operand that share bits with it.
fn repack<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let from = site.arg(0).ty().scalar();
    let to = site.ty().scalar();
    let sources = site.lanes(site.arg(0));
    if from == to {
        return site.of_lanes(site.ty(), &sources);
    }
    let sources: Vec<_> = sources.into_iter().map(|lane| bits_of(site, lane)).collect();
    let integer = integers_like(to, to.scalar_bits());
    let step = i64::from(from.scalar_bits());
    let width = i64::from(to.scalar_bits());
    // A wide integer is taken apart, and put together, by way of its limbs. To shift the whole of
    // it for each narrow lane would be quadratic.
    let limb = site.cx().i64();
    let gather = |pieces: &[Value<'c>], step: i64, start: i64, ty: Type<'c>| {
        let last = ((start + i64::from(ty.scalar_bits()) - 1) / step).min(pieces.len() as i64 - 1);
        let placed = (start / step..=last)
            .map(|piece| site.shifted(pieces[piece as usize], piece * step - start, ty));
        site.or_all(ty, placed)
    };
    let (sources, step) = match sources[..] {
        [whole] if step > 64 && width < 64 => {
            ((0..step).step_by(64).map(|at| site.shifted(whole, -at, limb)).collect(), 64)
        }
        _ => (sources, step),
    };
    let lane = |index: i64| {
        let start = index * width;
        if width <= 64 || step >= 64 {
            return site.bitcast(gather(&sources, step, start, integer), to);
        }
        let limbs = (0..width).step_by(64).map(|at| gather(&sources, step, start + at, limb));
        gather(&limbs.collect::<Vec<_>>(), 64, 0, integer)
    };
    let lanes: Vec<_> = (0..site.ty().lanes().unwrap_or(1).into()).map(lane).collect();
    site.of_lanes(site.ty(), &lanes)
}
