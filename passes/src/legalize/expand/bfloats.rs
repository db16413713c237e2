//! `bfloat` where SPIR-V lacks the type. Its bits are the upper half of a `float`'s.
//!
//! The splitter moves such a value as an `i16`. Whatever computes with one does so in `float`,
//! which has over twice the precision, so that rounding twice gives what rounding once would.

use ir::{FloatPredicate, IntPredicate, Opcode, Type, TypeKind, Value};

use super::floats::bits_of;
use super::integers::negate_if;
use super::{Rule, Site};

const SIGN: u64 = 0x8000;
const QUIET: u64 = 0x40;

fn is_bfloat(ty: Type<'_>) -> bool {
    ty.kind() == TypeKind::BFloat
}

/// The instruction makes or takes a value that is split.
pub fn rule(instruction: Value<'_>, opcode: Opcode) -> Option<Rule> {
    use Opcode::*;
    if !instruction.operands().chain([instruction]).any(|value| is_bfloat(value.ty())) {
        return None;
    }
    Some(Rule::Replace(match opcode {
        FPExt => |site| convert(site, widen(site, site.arg(0))),
        FPToUI | FPToSI => |site| site.cast(site.opcode(), widen(site, site.arg(0)), site.ty()),
        FPTrunc if instruction.operand(0).ty().kind() != TypeKind::Other => truncate,
        UIToFP | SIToFP => from_integer,
        FNeg => |site| with_bits(site, site.xor(bits_of(site, site.arg(0)), short(site, SIGN))),
        FAdd | FSub | FMul | FDiv | FRem | FCmp => compute_in_float,
        Call => match instruction.called_function()?.intrinsic_name()? {
            "fabs" | "copysign" | "minnum" | "maxnum" | "minimum" | "maximum" | "minimumnum"
            | "maximumnum" | "floor" | "ceil" | "trunc" | "rint" | "nearbyint" | "round"
            | "roundeven" | "sqrt" | "fmuladd" | "fptosi.sat" | "fptoui.sat" => compute_in_float,
            _ => return None,
        },
        _ => return None,
    }))
}

fn short<'c>(site: &Site<'_, 'c>, bits: u64) -> Value<'c> {
    site.cx().int(16).const_int(bits)
}

fn with_bits<'c>(site: &Site<'_, 'c>, bits: Value<'c>) -> Value<'c> {
    site.bitcast(bits, site.cx().bfloat())
}

fn widen<'c>(site: &Site<'_, 'c>, value: Value<'c>) -> Value<'c> {
    site.bitcast(site.shifted(bits_of(site, value), 16, site.cx().i32()), site.cx().float())
}

fn convert<'c>(site: &Site<'_, 'c>, float: Value<'c>) -> Value<'c> {
    if site.ty() == float.ty() { float } else { site.cast(Opcode::FPExt, float, site.ty()) }
}

/// The nearest `bfloat`, and of two the even one.
fn narrow<'c>(site: &Site<'_, 'c>, float: Value<'c>) -> Value<'c> {
    let word = |number| site.cx().i32().const_int(number);
    let upper_half = |bits| site.shifted(bits, -16, site.cx().int(16));
    let bits = bits_of(site, float);
    let is_odd = site.and(site.lshr(bits, word(16)), word(1));
    let rounded = upper_half(site.add(bits, site.add(is_odd, word(0x7fff))));
    let nan = site.or(upper_half(bits), short(site, QUIET));
    with_bits(site, site.select(site.fcmp(FloatPredicate::Uno, float, float), nan, rounded))
}

/// A `double` first goes to the `float` next to it whose last bit is set, unless one equals it.
/// That bit keeps it from looking like a tie.
fn truncate<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let value = site.arg(0);
    if value.ty() == site.cx().float() {
        return narrow(site, value);
    }
    let nearest = site.cast(Opcode::FPTrunc, value, site.cx().float());
    let [exact, rounded] = [value, site.cast(Opcode::FPExt, nearest, value.ty())]
        .map(|number| site.compute("fabs", &[number]));
    let flag =
        |predicate| site.resize(site.fcmp(predicate, rounded, exact), site.cx().i32(), false);
    let towards_zero = site.sub(bits_of(site, nearest), flag(FloatPredicate::Ogt));
    narrow(site, site.bitcast(site.or(towards_zero, flag(FloatPredicate::One)), nearest.ty()))
}

/// Of a long integer, the leading 16 bits stay, and the last of them is set if any below it was.
fn from_integer<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let float = site.cx().float();
    let value = site.arg(0);
    let ty = value.ty();
    if ty.scalar_bits() <= 24 {
        return narrow(site, site.cast(site.opcode(), value, float));
    }
    let is_negative = match site.opcode() {
        Opcode::SIToFP => site.is_negative(value),
        _ => site.cx().const_bool(false),
    };
    let magnitude = negate_if(site, is_negative, value);
    let zeros = site.compute("ctlz", &[magnitude, site.cx().const_bool(false)]);
    let excess = site.compute("usub.sat", &[ty.const_int((ty.scalar_bits() - 16).into()), zeros]);
    let leading = site.lshr(magnitude, excess);
    let is_inexact = site.icmp(IntPredicate::Ne, site.shl(leading, excess), magnitude);
    let kept = site.shl(site.or(leading, site.resize(is_inexact, ty, false)), excess);
    let exact = site.cast(Opcode::UIToFP, kept, float);
    narrow(site, site.select(is_negative, site.fneg(exact), exact))
}

fn compute_in_float<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let widened = |input: Value<'c>| if is_bfloat(input.ty()) { widen(site, input) } else { input };
    let inputs: Vec<_> = site.inputs().into_iter().map(widened).collect();
    if is_bfloat(site.ty()) {
        narrow(site, site.repeat(site.cx().float(), &inputs))
    } else {
        site.repeat(site.ty(), &inputs)
    }
}
