//! Which rule expands which intrinsic.

use ir::{Type, Value};

use super::{Rule, Site};
use super::{bits, conversions, floats, integers, lanes, masked, matrices};
use super::{predicated, reductions, transfers, vectors};
use crate::legalize::target::{LENGTHS, Target, has_opencl_width};

pub fn rule<'c>(target: &Target<'_, 'c>, call: Value<'c>, splits: bool) -> Option<Rule> {
    let callee = call.called_function()?;
    if !splits && target.kept_callees.borrow().contains(&callee) {
        return None;
    }
    let name = callee.intrinsic_name();
    let rule = name.and_then(|name| rule_by_name(target, call, name, splits));
    let arguments_matter =
        name.is_some_and(|name| name.starts_with("mem") || name == "fptrunc.round");
    if rule.is_none() && !arguments_matter {
        target.kept_callees.borrow_mut().insert(callee);
    }
    rule
}

fn rule_by_name<'c>(
    target: &Target<'_, 'c>,
    call: Value<'c>,
    name: &str,
    splits: bool,
) -> Option<Rule> {
    if (splits || is_too_long_for_opencl(target, call, name))
        && lanes::has_scalar_overload(target, call, name)
    {
        return Some(lanes::unroll);
    }
    if splits && is_only_a_hint(name) {
        return Some(hint);
    }
    // No rule knows `fp128` or scalable vectors.
    let is_opaque = |ty: Type<'c>| ty.scalar().kind() == ir::TypeKind::Other;
    let rule = customary(target, call, name).or_else(|| {
        let prefixes = &target.options.imported_intrinsics;
        let is_imported = prefixes.iter().any(|prefix| call.callee().name().starts_with(prefix));
        further(target, call, name).filter(|_| !target.options.refuse && !is_imported)
    })?;
    let results = call.ty().fields().chain([call.ty()]);
    (!call.args().map(Value::ty).chain(results).any(is_opaque)).then_some(rule)
}

/// An extension for other vector lengths covers core instructions, but not `OpenCL.std`.
fn is_too_long_for_opencl<'c>(target: &Target<'_, 'c>, call: Value<'c>, name: &str) -> bool {
    let is_odd = |arg: Value<'c>| arg.ty().lanes().is_some_and(|lanes| !LENGTHS.contains(&lanes));
    target.options.any_vector_length
        && !target.options.refuse
        && !matches!(name, "ctpop" | "bitreverse" | "expect" | "arithmetic.fence")
        && call.args().any(is_odd)
}

/// The intrinsics that front ends have always been able to use.
fn customary<'c>(target: &Target<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    let is_odd = || !has_opencl_width(call.ty());
    Some(match name {
        "smin" | "smax" | "umin" | "umax" => integers::extreme,
        "scmp" | "ucmp" if is_odd() || !has_opencl_width(call.operand(0).ty()) => {
            integers::compare_three_ways
        }
        "uadd.with.overflow" | "usub.with.overflow" => integers::with_carry,
        "sadd.with.overflow" => integers::with_overflow_outlined,
        // In place, since PoCL cannot always link calls to `spirv.llvm_umul_with_overflow_*`.
        "umul.with.overflow" => integers::with_overflow,
        "abs" if is_odd() => integers::absolute,
        "uadd.sat" | "usub.sat" | "sadd.sat" | "ssub.sat" if is_odd() => integers::saturating,
        "ctlz" | "cttz" | "ctpop" if is_odd() => bits::count,
        "fshl" | "fshr" => bits::funnel_shift,
        "bswap" => bits::swap_bytes,
        "bitreverse" if !target.options.bit_instructions || target.lacks_arithmetic(call.ty()) => {
            bits::reverse_bits
        }
        "fptosi.sat" | "fptoui.sat" if is_odd() => conversions::saturate,
        "lround" => conversions::round_to_integer,
        "minimum" | "maximum" | "minimumnum" | "maximumnum" => floats::extreme,
        "frexp" | "modf" => floats::decompose,
        "is.fpclass" => floats::classify,
        "powi" | "ldexp" if call.operand(1).ty().scalar_bits() != 32 => floats::narrow_exponent,
        "memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline" => {
            return transfers::rule(target, call, name);
        }
        _ if name.starts_with("vector.reduce.") => reductions::reduce,
        _ => return None,
    })
}

fn further<'c>(target: &Target<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    Some(match name {
        "ssub.with.overflow" | "smul.with.overflow" => integers::with_overflow,
        "sshl.sat" | "ushl.sat" => integers::saturating,
        "smul.fix" | "umul.fix" | "smul.fix.sat" | "umul.fix.sat" => integers::fixed_point,
        "sdiv.fix" | "udiv.fix" | "sdiv.fix.sat" | "udiv.fix.sat" => integers::fixed_point,
        "clmul" => bits::multiply_without_carry,
        "llround" | "lrint" | "llrint" => conversions::round_to_integer,
        "convert.to.fp16" => conversions::to_half_bits,
        "convert.from.fp16" => conversions::from_half_bits,
        "fptrunc.round" => return conversions::rounded_truncation_rule(call),
        "sincos" | "sincospi" => floats::sine_and_cosine,
        "canonicalize" => floats::canonicalize,
        // A kernel always rounds to the nearest.
        "get.rounding" => |site| site.ty().const_int(1),
        "ptrmask" => conversions::mask_pointer,
        "experimental.memset.pattern" => transfers::fill_with_pattern,
        "launder.invariant.group" | "strip.invariant.group" | "ssa.copy" => hint,
        "donothing" | "sideeffect" | "prefetch" | "pseudoprobe" | "codeview.annotation" => hint,
        "pcmarker" | "preserve.static.offset" => hint,
        "allow.runtime.check" | "allow.ubsan.check" | "experimental.widenable.condition" => {
            |site| site.ty().all_ones()
        }
        "allow.sanitize.address" | "allow.sanitize.hwaddress" => |site| site.ty().zero(),
        "allow.sanitize.memory" | "allow.sanitize.thread" => |site| site.ty().zero(),
        "load.relative" => |site| {
            let entry = site.offset(site.arg(0), site.arg(1), false);
            site.offset(site.arg(0), site.load(site.cx().i32(), entry), false)
        },
        "objectsize" => unknown_size,
        _ if name.starts_with("masked.") => return masked::rule(target, call, name),
        _ if name.starts_with("experimental.vector.histogram.") => masked::histogram,
        _ if let Some((_, operation)) = name.split_once("vp.") => {
            return predicated::rule(call, operation);
        }
        _ if name.starts_with("matrix.") => return matrices::rule(name),
        _ => return vectors::intrinsic_rule(name),
    })
}

/// Whether SPIR-V has a form of this hint, but not for every type.
fn is_only_a_hint(name: &str) -> bool {
    name.starts_with("expect")
        || matches!(name, "assume" | "annotation" | "fake.use" | "is.constant")
}

/// Drops a call that only informs the optimiser.
fn hint<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    match site.name() {
        _ if site.ty().is_void() => site.nothing(),
        "is.constant" => site.cx().const_bool(site.arg(0).is_constant()),
        _ => site.arg(0),
    }
}

fn unknown_size<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let wants_minimum = site.immediate(1) != 0;
    if wants_minimum { site.ty().zero() } else { site.ty().all_ones() }
}
