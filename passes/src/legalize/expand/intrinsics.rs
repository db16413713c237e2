//! Which rule expands which intrinsic.
//!
//! All that a name says, such as the sign and the operation of `sadd.sat`, is given to the rule
//! here as arguments. Families with many members, such as `vp.*`, have a table in their own file.

use ir::IntPredicate::{Sgt, Slt, Ugt, Ult};
use ir::Opcode::{Add, Mul, Shl, Sub};
use ir::{Type, TypeKind, Value};
use spirv::{Op, VECTOR_LENGTHS};

use super::Rule::{Replace, ReplaceVoid};
use super::bits::{self, Direction};
use super::floats::{self, Extreme, Nan};
use super::integers::Sign::{Signed, Unsigned};
use super::integers::{self, Overflow};
use super::reductions;
use super::{ERASE, Rule, Site};
use super::{conversions, lanes, masked, matrices, predicated, transfers, vectors};
use crate::legalize::legalizer::{Legalizer, has_opencl_width};

/// `name` is the intrinsic's, without `llvm.` and the types. `splits` says whether the call makes
/// or takes a value that is split.
pub fn rule<'c>(
    legalizer: &Legalizer<'_, 'c>,
    call: Value<'c>,
    name: &str,
    splits: bool,
) -> Option<Rule> {
    if (splits || is_too_long_for_opencl(legalizer, call, name))
        && lanes::has_scalar_overload(legalizer, call, name)
    {
        return Some(Replace(lanes::scalarize));
    }
    if splits && let Some(rule) = split_hint_rule(name) {
        return Some(rule);
    }
    let mut rule = mandatory_rule(legalizer, call, name);
    if rule.is_none() && !legalizer.options.refuse && !is_imported(legalizer, call) {
        rule = optional_rule(legalizer, call, name);
    }
    rule.filter(|_| !has_unknown_type(call))
}

/// Whether two calls of one declaration of this intrinsic may have different rules.
pub fn rule_depends_on_arguments(name: &str) -> bool {
    name == "fptrunc.round" || transfers::Transfer::of(name).is_some()
}

/// Whether the options say that the driver implements the intrinsic.
fn is_imported<'c>(legalizer: &Legalizer<'_, 'c>, call: Value<'c>) -> bool {
    call.called_function().is_some_and(|callee| legalizer.options.imports(callee))
}

/// No rule knows `fp128` or scalable vectors.
fn has_unknown_type(call: Value<'_>) -> bool {
    let results = call.ty().fields().chain([call.ty()]);
    let mut types = call.args().map(Value::ty).chain(results);
    types.any(|ty: Type<'_>| ty.scalar().kind() == TypeKind::Other)
}

/// An extension for other vector lengths covers core instructions, but not `OpenCL.std`.
fn is_too_long_for_opencl<'c>(legalizer: &Legalizer<'_, 'c>, call: Value<'c>, name: &str) -> bool {
    let has_odd_length =
        |arg: Value<'c>| arg.ty().lanes().is_some_and(|lanes| !VECTOR_LENGTHS.contains(&lanes));
    legalizer.options.any_vector_length
        && !legalizer.options.refuse
        && !matches!(name, "ctpop" | "bitreverse" | "expect" | "arithmetic.fence")
        && call.args().any(has_odd_length)
}

/// The rules that apply whatever the options say, as the reference takes these intrinsics too.
fn mandatory_rule<'c>(legalizer: &Legalizer<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    // The emitter has an instruction for many intrinsics, but only at the widths of OpenCL.
    let odd_width = !has_opencl_width(call.ty());
    let odd_operand_width = || !has_opencl_width(call.operand(0).ty());
    let can_reverse_bits =
        || legalizer.options.bit_instructions && !legalizer.lacks_arithmetic(call.ty());
    Some(Replace(match name {
        "smin" => |site| integers::min_max(site, Slt),
        "smax" => |site| integers::min_max(site, Sgt),
        "umin" => |site| integers::min_max(site, Ult),
        "umax" => |site| integers::min_max(site, Ugt),
        "scmp" if odd_width || odd_operand_width() => |site| integers::three_way(site, Signed),
        "ucmp" if odd_width || odd_operand_width() => |site| integers::three_way(site, Unsigned),
        "abs" if odd_width => integers::absolute,

        "uadd.with.overflow" => |site| integers::with_carry(site, Add, Op::IAddCarry),
        "usub.with.overflow" => |site| integers::with_carry(site, Sub, Op::ISubBorrow),
        "sadd.with.overflow" => integers::signed_add_with_overflow,
        // Compatibility: this gets no helper function, as PoCL cannot always link calls to
        // `spirv.llvm_umul_with_overflow_*`.
        "umul.with.overflow" => |site| integers::with_overflow(site, Mul, Unsigned),

        "uadd.sat" if odd_width => |site| integers::saturating(site, Add, Unsigned),
        "usub.sat" if odd_width => |site| integers::saturating(site, Sub, Unsigned),
        "sadd.sat" if odd_width => |site| integers::saturating(site, Add, Signed),
        "ssub.sat" if odd_width => |site| integers::saturating(site, Sub, Signed),

        "ctlz" if odd_width => bits::count_leading_zeros,
        "cttz" if odd_width => bits::count_trailing_zeros,
        "ctpop" if odd_width => bits::count_ones,
        "fshl" => |site| bits::funnel_shift(site, Direction::Left),
        "fshr" => |site| bits::funnel_shift(site, Direction::Right),
        "bswap" => bits::swap_bytes,
        "bitreverse" if !can_reverse_bits() => bits::reverse_bits,

        "fptosi.sat" if odd_width => |site| conversions::saturate(site, Signed),
        "fptoui.sat" if odd_width => |site| conversions::saturate(site, Unsigned),
        "lround" => |site| conversions::round_to_integer(site, "round"),

        "minimum" => |site| floats::min_max(site, Extreme::Minimum, Nan::Propagates),
        "maximum" => |site| floats::min_max(site, Extreme::Maximum, Nan::Propagates),
        "minimumnum" => |site| floats::min_max(site, Extreme::Minimum, Nan::IsIgnored),
        "maximumnum" => |site| floats::min_max(site, Extreme::Maximum, Nan::IsIgnored),
        "frexp" => floats::frexp,
        "modf" => floats::modf,
        "is.fpclass" => floats::classify,
        "powi" | "ldexp" if call.operand(1).ty().scalar_bits() != 32 => floats::resize_exponent,

        _ => return reductions::rule(name).or_else(|| transfers::rule(legalizer, call, name)),
    }))
}

/// The rules that `Options::refuse` and `Options::imported_intrinsics` turn off.
fn optional_rule<'c>(legalizer: &Legalizer<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    Some(Replace(match name {
        "ssub.with.overflow" => |site| integers::with_overflow(site, Sub, Signed),
        "smul.with.overflow" => |site| integers::with_overflow(site, Mul, Signed),
        "sshl.sat" => |site| integers::saturating(site, Shl, Signed),
        "ushl.sat" => |site| integers::saturating(site, Shl, Unsigned),
        "smul.fix" => |site| integers::multiply_fixed(site, Signed, Overflow::Wraps),
        "umul.fix" => |site| integers::multiply_fixed(site, Unsigned, Overflow::Wraps),
        "smul.fix.sat" => |site| integers::multiply_fixed(site, Signed, Overflow::Saturates),
        "umul.fix.sat" => |site| integers::multiply_fixed(site, Unsigned, Overflow::Saturates),
        "sdiv.fix" => |site| integers::divide_fixed(site, Signed, Overflow::Wraps),
        "udiv.fix" => |site| integers::divide_fixed(site, Unsigned, Overflow::Wraps),
        "sdiv.fix.sat" => |site| integers::divide_fixed(site, Signed, Overflow::Saturates),
        "udiv.fix.sat" => |site| integers::divide_fixed(site, Unsigned, Overflow::Saturates),
        "clmul" => bits::multiply_without_carry,
        "pdep" => bits::deposit,
        "pext" => bits::extract,

        "llround" => |site| conversions::round_to_integer(site, "round"),
        "lrint" | "llrint" => |site| conversions::round_to_integer(site, "rint"),
        "convert.to.fp16" => conversions::to_half_bits,
        "convert.from.fp16" => conversions::from_half_bits,
        "fptrunc.round" if conversions::rounding_mode(call).is_some() => {
            conversions::truncate_with_rounding
        }

        "sincos" => floats::sincos,
        "sincospi" => floats::sincospi,
        "canonicalize" => floats::canonicalize,
        // A kernel always rounds to the nearest, which LLVM numbers 1.
        "get.rounding" => |site| site.ty().const_int(1),

        "ptrmask" => conversions::mask_pointer,
        "load.relative" => load_relative,
        "objectsize" => unknown_size,
        "experimental.memset.pattern" => return Some(ReplaceVoid(transfers::fill_with_pattern)),

        "launder.invariant.group" | "strip.invariant.group" => first_argument,
        "ssa.copy" | "preserve.static.offset" => first_argument,
        "donothing" | "sideeffect" | "prefetch" => return Some(ERASE),
        "pseudoprobe" | "pcmarker" | "codeview.annotation" => return Some(ERASE),
        "allow.runtime.check" | "allow.ubsan.check" => |site| site.ty().all_ones(),
        "experimental.widenable.condition" => |site| site.ty().all_ones(),
        "allow.sanitize.address" | "allow.sanitize.hwaddress" => |site| site.ty().zero(),
        "allow.sanitize.memory" | "allow.sanitize.thread" => |site| site.ty().zero(),

        _ => {
            return masked::rule(legalizer, call, name)
                .or_else(|| predicated::rule(call, name))
                .or_else(|| matrices::rule(name))
                .or_else(|| vectors::intrinsic_rule(name));
        }
    }))
}

/// Drops a hint that the emitter takes, but not on a value that is split.
fn split_hint_rule(name: &str) -> Option<Rule> {
    Some(match name {
        "expect" | "expect.with.probability" | "annotation" => Replace(first_argument),
        "is.constant" => Replace(|site| site.cx().const_bool(site.arg(0).is_constant())),
        "assume" | "fake.use" => ERASE,
        _ => return None,
    })
}

fn first_argument<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    site.arg(0)
}

/// A table entry holds the distance from the table's start to what it points to.
fn load_relative<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [table, offset] = site.args();
    let entry = site.offset(table, offset, false);
    site.offset(table, site.load(site.cx().i32(), entry), false)
}

/// `objectsize` says "unknown" with 0 if it is asked for a lower bound, and else with -1.
fn unknown_size<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let wants_minimum = site.immediate(1) != 0;
    if wants_minimum { site.ty().zero() } else { site.ty().all_ones() }
}
