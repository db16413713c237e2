//! Mathematics, integer, common, geometric and relational functions.

use ir::{IntPredicate, Opcode, Value};

use crate::builtins::idioms;
use crate::builtins::lower::Lowering;
use crate::builtins::plain::{self, ALIAS, PLAIN};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::spirv_call::Call;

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
    "F: F a": fract frexp lgamma_r modf sincos;
    "F: F F a": remquo;
    "N: F": ilogb;
    "F: +N": nan;
    "e: F": length fast_length;
    "e: F F": distance fast_distance;
    "I: I": clz ctz;
    "I: I I": rotate;
    "T: T T T": bitselect;
    "T: T T N": select;
    "X: +X +J": shuffle;
    "X: +T +T +J": shuffle2;
    "v: !p +i": prefetch;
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

        "vload{length}" "T: +i !a" vloadn;
        "vload_half" "F: +i !a" vload_half;
        "vload_half{length}" "F: +i !a" vload_halfn;
        "vloada_half{length?}" "F: +i !a" vloada_halfn;
        "vstore{n}" "v: T +i a" vstoren;
        "vstore_half" "v: F +i a" vstore_half;
        "vstore_half{mode}" "v: F +i a" vstore_half_r;
        "vstore_half{n}" "v: F +i a" vstore_halfn;
        "vstore_half{n}{mode}" "v: F +i a" vstore_halfn_r;
        "vstorea_half{n}" "v: F +i a" vstorea_halfn;
        "vstorea_half{n}{mode}" "v: F +i a" vstorea_halfn_r;
    }
    // The aligned stores of SPIR-V take vectors only, and one half is always aligned.
    ClOp, ALIAS {
        "vstorea_half" "v: F +i a" vstore_half;
        "vstorea_half{mode}" "v: F +i a" vstore_half_r;
    }
    Op, PLAIN {
        "popcount" "I: I" BitCount;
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

/// The instruction takes vectors only.
static DOT: Shape = Shape { lower: lower_dot, raise: plain::raise };

/// OpenCL C tests the sign of each lane, and SPIR-V takes Booleans.
static SIGN_BITS: Shape = Shape { lower: lower_sign_bits, raise: raise_sign_bits };

fn lower_dot<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    if site.builtin.generic.is_vector() {
        return plain::lower(site, call);
    }
    Some(site.builder.fmul(call.args[0].value, call.args[1].value).copy_flags(site.original))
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
