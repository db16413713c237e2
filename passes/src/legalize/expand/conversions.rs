//! Conversions to and from integers that SPIR-V lacks, and bitcasts that it cannot do.

use ir::{FloatPredicate, IntPredicate, Opcode, Type, TypeKind, Value};

use super::floats::{bits_of, fraction_bits};
use super::integers::{clamp, negate_if, range};
use super::{Rule, Site, booleans};
use crate::legalize::target::{Target, has_opencl_width, integers_like, limb_type};

#[inline]
pub fn rule<'c>(target: &Target<'_, 'c>, cast: Value<'c>, opcode: Opcode) -> Option<Rule> {
    use Opcode::*;
    let (from, to) = (cast.operand(0).ty(), cast.ty());
    Some(match opcode {
        Trunc if to.scalar() == target.bool => booleans::lowest_bit,
        FPToUI | FPToSI if target.lacks_arithmetic(to) && from.scalar().is_float() => from_float,
        UIToFP | SIToFP if target.splits(from) && to.is_float() => to_float,
        PtrToInt if target.lacks_arithmetic(to) => from_pointer,
        PtrToAddr => from_pointer,
        IntToPtr if target.lacks_arithmetic(from) => to_pointer,
        _ => return None,
    })
}

fn from_pointer<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.resize(site.address(site.arg(0)), site.ty(), false)
}

fn to_pointer<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let size = site.ty().with_scalar(site.target.module.size_type());
    site.again(site.ty(), &[site.resize(site.arg(0), size, false)])
}

/// Subtracts the bits that the mask clears, so that the result is derived from the pointer.
pub fn mask_pointer<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [pointer, mask] = site.args();
    let address = site.resize(site.address(pointer), mask.ty(), false);
    site.offset(pointer, site.sub(site.and(address, mask), address), false)
}

fn from_float<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (value, ty) = (site.arg(0), site.ty());
    if ty.scalar_bits() < 64 {
        return site.resize(site.cast(site.opcode(), value, limb_type(ty)), ty, false);
    }
    let (fraction, width) = (fraction_bits(value.ty()), value.ty().scalar_bits());
    let number = |number: u64| site.cx().i64().const_int(number);
    let raw = bits_of(site, value);
    let bits = site.resize(raw, site.cx().i64(), false);
    let exponent_mask = (1 << (width - 1 - fraction)) - 1;
    let exponent = site.and(site.lshr(bits, number(fraction.into())), number(exponent_mask));
    let significand = site.or(site.and(bits, number((1 << fraction) - 1)), number(1 << fraction));
    // The number is the significand times 2 to this power.
    let scale = site.sub(exponent, number(exponent_mask / 2 + u64::from(fraction)));
    let raised = site.shl(site.resize(significand, ty, false), site.resize(scale, ty, false));
    let lowered = site.lshr(significand, site.pick(IntPredicate::Ult, site.neg(scale), number(63)));
    let magnitude = site.select(site.is_negative(scale), site.resize(lowered, ty, false), raised);
    negate_if(site, site.is_negative(raw), magnitude)
}

fn to_float<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (value, signed) = (site.arg(0), site.opcode() == Opcode::SIToFP);
    let ty = value.ty();
    if ty.scalar_bits() < 64 {
        return site.cast(site.opcode(), site.resize(value, limb_type(ty), signed), site.ty());
    }
    if signed {
        let is_negative = site.is_negative(value);
        let magnitude = site.cast(Opcode::UIToFP, negate_if(site, is_negative, value), site.ty());
        return site.select(is_negative, site.fneg(magnitude), magnitude);
    }
    // The leading 64 bits round as the whole does, if the last of them notes any bit below.
    let (word, limb) = (site.cx().i32(), site.cx().i64());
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
pub fn saturate<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (ty, signed) = (site.ty(), site.name() == "fptosi.sat");
    if ty.scalar_bits() > 64 {
        return saturate_wide(site, signed);
    }
    let clamped = |wider: Type<'c>| {
        let converted = site.intrinsic(site.name(), wider, &[site.arg(0)]);
        clamp(site, converted, ty.scalar_bits(), signed)
    };
    let extension = if signed { Opcode::SExt } else { Opcode::ZExt };
    match site.instruction.only_user() {
        Some(user) if user.is(extension) && has_opencl_width(user.ty()) => {
            site.replace_user(user, |_| clamped(user.ty()));
            ty.poison()
        }
        _ => site.resize(clamped(limb_type(ty)), ty, signed),
    }
}

fn saturate_wide<'c>(site: &Site<'_, 'c>, signed: bool) -> Value<'c> {
    let (value, ty) = (site.arg(0), site.ty());
    let [least, greatest] = range(site, ty, ty.scalar_bits(), signed);
    // Infinity, where the float type cannot reach it.
    let bound = 2f64.powi((ty.scalar_bits() - u32::from(signed)) as i32);
    let is = |predicate, number| site.fcmp(predicate, value, value.ty().const_float(number));
    let mut result = site.cast(if signed { Opcode::FPToSI } else { Opcode::FPToUI }, value, ty);
    result = site.select(is(FloatPredicate::Ole, if signed { -bound } else { 0.0 }), least, result);
    result = site.select(is(FloatPredicate::Oge, bound), greatest, result);
    site.select(is(FloatPredicate::Uno, 0.0), ty.zero(), result)
}

pub fn round_to_integer<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let rounding = if site.name().ends_with("rint") { "rint" } else { "round" };
    site.cast(Opcode::FPToSI, site.compute(rounding, &[site.arg(0)]), site.ty())
}

pub fn to_half_bits<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    bits_of(site, site.cast(Opcode::FPTrunc, site.arg(0), site.cx().half()))
}

pub fn from_half_bits<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.cast(Opcode::FPExt, site.bitcast(site.arg(0), site.cx().half()), site.ty())
}

/// The suffix for the mode of an `fptrunc.round`, if SPIR-V has that mode.
fn rounding_suffix(call: Value<'_>) -> Option<&'static str> {
    match &*call.operand(1).to_metadata().as_string()? {
        "round.tonearest" => Some("rte"),
        "round.towardzero" => Some("rtz"),
        "round.upward" => Some("rtp"),
        "round.downward" => Some("rtn"),
        _ => None,
    }
}

pub fn rounded_truncation_rule(call: Value<'_>) -> Option<Rule> {
    rounding_suffix(call).and(Some(|site| {
        let lanes = site.ty().lanes().map(|lanes| lanes.to_string()).unwrap_or_default();
        let suffix = rounding_suffix(site.instruction).unwrap_or_default();
        let name = format!("FConvert_R{}{lanes}_{suffix}", site.ty().scalar());
        site.builtin(&name, site.ty(), &[site.arg(0)])
    }))
}

pub fn bitcast_rule(cast: Value<'_>, splits: bool) -> Option<Rule> {
    let types = [cast.operand(0).ty(), cast.ty()];
    let [from, to] = types.map(|ty| ty.lanes().unwrap_or(1));
    let is_possible = !splits
        && from.max(to) % from.min(to) == 0
        && !types.iter().any(|ty| ty.scalar().is_bool());
    let is_opaque = types.iter().any(|ty| ty.scalar().kind() == TypeKind::Other);
    (!is_possible && !is_opaque).then_some(repack)
}

/// Builds each lane of the result from the lanes of the operand that share bits with it.
fn repack<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (from, to) = (site.arg(0).ty().scalar(), site.ty().scalar());
    let sources = site.lanes(site.arg(0));
    if from == to {
        return site.of_lanes(site.ty(), &sources);
    }
    let sources: Vec<_> = sources.into_iter().map(|lane| bits_of(site, lane)).collect();
    let integer = integers_like(to, to.scalar_bits());
    let [step, width] = [from, to].map(|ty| i64::from(ty.scalar_bits()));
    let lane = |index: i64| {
        let start = index * width;
        let pieces = (start / step..=(start + width - 1) / step)
            .map(|source| site.shifted(sources[source as usize], source * step - start, integer));
        site.bitcast(site.union(integer, pieces), to)
    };
    let lanes: Vec<_> = (0..site.ty().lanes().unwrap_or(1).into()).map(lane).collect();
    site.of_lanes(site.ty(), &lanes)
}
