//! Mathematics, integer, common, geometric and relational functions.

use ir::{IntPredicate, Opcode, TypeKind, Value};

use super::pointers::{LOAD, SECOND_RESULT, STORE};
use crate::builtins::lower::Lowering;
use crate::builtins::pattern::pattern;
use crate::builtins::plain::{self, ALIAS, PLAIN};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, never_lowered, rows};
use crate::builtins::{Environment, idioms};
use crate::spirv_call::{Call, scalar_spelling};

/// Plain rows, grouped by their pattern.
macro_rules! same_name {
    ($($pattern:literal: $($name:ident)*;)*) => {
        &[$($(Row::new(stringify!($name), $pattern, rows!(@all ClOp $name), &PLAIN),)*)*]
    };
}

/// The functions that have the same name in `OpenCL.std`.
pub static SAME_NAME: &[Row] = same_name! {
    "F: F": acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erf erfc
        exp exp2 exp10 expm1 fabs floor lgamma log log2 log10 log1p logb rint round rsqrt sin sinh
        sinpi sqrt tan tanh tanpi tgamma trunc degrees radians sign normalize fast_normalize
        half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt
        half_sin half_sqrt half_tan native_cos native_exp native_exp2 native_exp10 native_log
        native_log2 native_log10 native_recip native_rsqrt native_sin native_sqrt native_tan;
    "F: F F": atan2 atan2pi copysign fdim fmod hypot maxmag minmag nextafter pow powr remainder
        half_divide half_powr native_divide native_powr cross;
    "F: F F F": fma mad;
    "F: F s": fmax fmin;
    "F: F F s": mix;
    "F: s F": step;
    "F: s s F": smoothstep;
    "F: F n": ldexp pown rootn;
    "N: F": ilogb;
    "F: +N": nan;
    "e: F": length fast_length;
    "e: F F": distance fast_distance;
    "I: I": clz;
    "I: I I": rotate;
    "T: T T T": bitselect;
    "T: T T N": select;
    "X: +X +J": shuffle;
    "X: +T +T +J": shuffle2;
    "v: !p +z": prefetch;
};

pub static ROWS: &[Row] = rows! {
    ClOp, PLAIN {
        "abs" "I: I" { signed: s_abs, unsigned: u_abs };
        "abs_diff" "I: I I" { signed: s_abs_diff, unsigned: u_abs_diff };
        "add_sat" "I: I I" { signed: s_add_sat, unsigned: u_add_sat };
        "sub_sat" "I: I I" { signed: s_sub_sat, unsigned: u_sub_sat };
        "hadd" "I: I I" { signed: s_hadd, unsigned: u_hadd };
        "rhadd" "I: I I" { signed: s_rhadd, unsigned: u_rhadd };
        "mul_hi" "I: I I" { signed: s_mul_hi, unsigned: u_mul_hi };
        "mul24" "I: I I" { signed: s_mul24, unsigned: u_mul24 };
        "mad_hi" "I: I I I" { signed: s_mad_hi, unsigned: u_mad_hi };
        "mad_sat" "I: I I I" { signed: s_mad_sat, unsigned: u_mad_sat };
        "mad24" "I: I I I" { signed: s_mad24, unsigned: u_mad24 };
        "upsample" "N: I +I" { signed: s_upsample, unsigned: u_upsample };
        "clamp" "T: T s s" { signed: s_clamp, unsigned: u_clamp, float: fclamp };
        "max" "T: T s" { signed: s_max, unsigned: u_max, float: fmax };
        "min" "T: T s" { signed: s_min, unsigned: u_min, float: fmin };
        "max" "F: F F" fmax_common;
        "min" "F: F F" fmin_common;
    }
    ClOp, TRAILING_ZEROS { "ctz" "I: I" ctz; }
    ClOp, SECOND_RESULT {
        "fract" "F: F a" fract;
        "frexp" "F: F a" frexp;
        "lgamma_r" "F: F a" lgamma_r;
        "modf" "F: F a" modf;
        "sincos" "F: F a" sincos;
        "remquo" "F: F F a" remquo;
    }
    ClOp, LOAD {
        "vload{length}" "T: +z !a" vloadn;
        "vload_half" "F: +z !a" vload_half;
        "vload_half{length}" "F: +z !a" vload_halfn;
        "vloada_half{length?}" "F: +z !a" vloada_halfn;
    }
    ClOp, STORE {
        "vstore{n}" "v: T +z a" vstoren;
        "vstore_half" "v: F +z a" vstore_half;
        "vstore_half{mode}" "v: F +z a" vstore_half_r;
        "vstore_half{n}" "v: F +z a" vstore_halfn;
        "vstore_half{n}{mode}" "v: F +z a" vstore_halfn_r;
        "vstorea_half{n}" "v: F +z a" vstorea_halfn;
        "vstorea_half{n}{mode}" "v: F +z a" vstorea_halfn_r;
    }
    // The aligned stores of SPIR-V take vectors only, and one half is always aligned.
    ClOp, ALIAS {
        "vstorea_half" "v: F +z a" vstore_half;
        "vstorea_half{mode}" "v: F +z a" vstore_half_r;
    }
    Op, BIT_COUNT { "popcount" "I: I" BitCount; }
    Op, WIDE_PRODUCT { "mul_hi" "I: I I" { signed: SMulExtended, unsigned: UMulExtended }; }
    Op, PLAIN {
        "isequal" "R: F F" FOrdEqual;
        "isnotequal" "R: F F" FUnordNotEqual;
        "isgreater" "R: F F" FOrdGreaterThan;
        "isgreaterequal" "R: F F" FOrdGreaterThanEqual;
        "isless" "R: F F" FOrdLessThan;
        "islessequal" "R: F F" FOrdLessThanEqual;
        "islessgreater" "R: F F" FOrdNotEqual;
        "isordered" "R: F F" Ordered;
        "isunordered" "R: F F" Unordered;
        "isnan" "R: F" IsNan;
        "isinf" "R: F" IsInf;
        "isfinite" "R: F" IsFinite;
        "isnormal" "R: F" IsNormal;
        "signbit" "R: F" SignBitSet;
    }
    ClOp, PLAIN { "popcount" "I: I" popcount; }
    Op, DOT { "dot" "e: F F" Dot; }
    Op, SIGN_BITS {
        "any" "i: I" Any;
        "all" "i: I" All;
    }
};

/// The instruction takes vectors only, and the function no more than four lanes.
static DOT: Shape = Shape { lower: lower_dot, raise: raise_dot };

/// OpenCL C 1.2 lacks the function.
static TRAILING_ZEROS: Shape = Shape { lower: plain::lower, raise: raise_trailing_zeros };

/// The instruction's result may have another width than its operand.
static BIT_COUNT: Shape = Shape { lower: plain::lower, raise: raise_bit_count };

/// The instruction gives both halves of a product, and the function only the upper one.
static WIDE_PRODUCT: Shape = Shape { lower: never_lowered, raise: raise_wide_product };

/// OpenCL C tests the sign of each lane, and SPIR-V takes Booleans.
static SIGN_BITS: Shape = Shape { lower: lower_sign_bits, raise: raise_sign_bits };

fn lower_dot<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    if site.builtin.generic.is_vector() {
        return plain::lower(site, call);
    }
    Some(site.builder.fmul(call.args[0].value, call.args[1].value).copy_flags(site.original))
}

fn raise_dot<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let vector = site.row.pattern.bind(call.result, &call.args)?;
    let Some(lanes @ 5..) = vector.lanes() else { return plain::raise(site, call) };
    let products = builder.fmul(call.args[0].value, call.args[1].value);
    let mut sum = builder.lane(products, 0);
    for lane in 1..lanes {
        sum = builder.fadd(sum, builder.lane(products, lane));
    }
    Some(sum)
}

fn raise_trailing_zeros<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    if site.environment != Environment::OpenCl12 {
        return plain::raise(site, call);
    }
    let ty = site.row.pattern.bind(call.result, &call.args)?;
    let zero_is_poison = site.builder.cx().const_bool(false);
    let intrinsic = site.module.intrinsic("llvm.cttz", &[ty]);
    Some(site.builder.call(intrinsic, &[call.args[0].value, zero_is_poison]))
}

fn raise_bit_count<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    pattern!("N: I").bind(call.result, &call.args)?;
    let count = plain::raise(site, &call.clone().returning(call.args[0].ty()))?;
    Some(site.builder.resize(count, call.result, false))
}

fn raise_wide_product<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let [left, right] = call.args.as_slice() else { return None };
    let is_pair = call.result.kind() == TypeKind::Struct && call.result.has_members(&call.values());
    if !is_pair || scalar_spelling(left.ty(), false).scalar_name().is_none() {
        return None;
    }
    let high = plain::raise(site, &call.clone().returning(left.ty()))?;
    let low = builder.mul(left.value, right.value);
    let product = builder.insert_value(call.result.undef(), low, &[0]);
    Some(builder.insert_value(product, high, &[1]))
}

fn lower_sign_bits<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    let numbers = call.args[0].value;
    let mut signs = match idioms::extended_conditions(numbers, Opcode::SExt) {
        Some(conditions) => {
            site.erase_later([numbers]);
            conditions
        }
        None => site.builder.icmp(IntPredicate::Slt, numbers, numbers.ty().zero()),
    };
    if signs.ty().is_vector() {
        signs = site.instruction(call.with([signs.into()]).returning(site.builder.cx().bool()));
    }
    Some(site.result_from(signs))
}

fn raise_sign_bits<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let cx = builder.cx();
    let [conditions] = call.args.as_slice() else { return None };
    if !conditions.ty().scalar().is_bool() || !call.result.is_bool() {
        return None;
    }
    let bytes = builder.resize(conditions.value, conditions.ty().with_scalar(cx.i8()), true);
    let number = site.call(site.row.name.text(), call.with([bytes.into()]).returning(cx.i32()));
    Some(builder.resize(number, call.result, false))
}
