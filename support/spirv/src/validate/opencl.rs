//! The types that the instructions of `OpenCL.std` take and give. A row lists the result, and then
//! the arguments.

use super::wants::Want::*;
use super::wants::*;
use crate::{ClOp, StorageClass as Class};

/// Only the lengths of OpenCL C, whatever the module's extensions allow.
const GENTYPE: Want = Lanes(&[1, 2, 3, 4, 8, 16]);
const REALS: Want = All(&[FLOATS, GENTYPE]);
const WHOLES: Want = All(&[INTS, GENTYPE]);
const VECTORS: Want = All(&[NUMBERS, VECTOR, GENTYPE]);
const POINT: Want = All(&[FLOATS, Lanes(&[1, 2, 3, 4])]);
const SHUFFLED: Want = All(&[NUMBERS, Lanes(&[2, 4, 8, 16])]);
const SHUFFLE_SOURCE: Want = All(&[SHUFFLED, SameComponentAs(RESULT)]);
/// Integers of the result's shape.
const MASK: Want = All(&[INTS, LanesOf(RESULT), WidthOf(RESULT)]);
const EXPONENTS: Want = All(&[INT32S, LanesOf(RESULT)]);
const WIDE_FLOATS: Want = All(&[FLOATS, Widths(&[32, 64])]);

const WRITABLE: Want =
    Pointer(&[Class::Function, Class::Workgroup, Class::CrossWorkgroup, Class::Generic]);
const READABLE: Want = Pointer(&[
    Class::Function,
    Class::Workgroup,
    Class::CrossWorkgroup,
    Class::Generic,
    Class::UniformConstant,
]);
const TO_HALF: Want = PointsTo(&All(&[FLOAT, Widths(&[16])]));

signatures! {
    /// The signature of an instruction.
    fn signature(ClOp) {
        acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos
        cosh cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod hypot lgamma log
        log2 log10 log1p logb mad maxmag minmag nextafter pow powr remainder rint round rsqrt sin
        sinh sinpi sqrt tan tanh tanpi tgamma trunc half_cos half_divide half_exp half_exp2
        half_exp10 half_log half_log2 half_log10 half_powr half_recip half_rsqrt half_sin half_sqrt
        half_tan native_cos native_divide native_exp native_exp2 native_exp10 native_log native_log2
        native_log10 native_powr native_recip native_rsqrt native_sin native_sqrt native_tan fclamp
        degrees fmax_common fmin_common mix radians step smoothstep sign
            => [REALS, SAME, SAME, SAME];
        fract modf sincos => [REALS, SAME, All(&[WRITABLE, PointsTo(&SAME)])];
        frexp lgamma_r => [REALS, SAME, All(&[WRITABLE, PointsTo(&EXPONENTS)])];
        remquo => [REALS, SAME, SAME, All(&[WRITABLE, PointsTo(&EXPONENTS)])];
        ilogb => [All(&[INT32S, GENTYPE]), All(&[FLOATS, LanesOf(RESULT)])];
        ldexp pown rootn => [REALS, SAME, EXPONENTS];
        nan => [REALS, MASK];

        s_abs s_abs_diff s_add_sat u_add_sat s_hadd u_hadd s_rhadd u_rhadd s_clamp u_clamp clz ctz
        s_mad_hi u_mad_sat s_mad_sat s_max u_max s_min u_min s_mul_hi rotate s_sub_sat u_sub_sat
        popcount u_abs u_abs_diff u_mul_hi u_mad_hi => [WHOLES, SAME, SAME, SAME];
        s_mad24 u_mad24 s_mul24 u_mul24 => [All(&[INT32S, GENTYPE]), SAME, SAME, SAME];
        s_upsample u_upsample => [
            All(&[WHOLES, Widths(&[16, 32, 64])]),
            All(&[LanesOf(RESULT), HalfWidthOf(RESULT)]),
            TypeOf(1),
        ];

        cross => [All(&[FLOATS, Lanes(&[3, 4])]), SAME, SAME];
        distance fast_distance length fast_length
            => [FLOAT, All(&[POINT, SameComponentAs(RESULT)]), TypeOf(1)];
        normalize fast_normalize => [POINT, SAME];

        bitselect => [All(&[NUMBERS, GENTYPE]), SAME, SAME, SAME];
        select => [All(&[NUMBERS, GENTYPE]), SAME, SAME, MASK];
        shuffle => [SHUFFLED, SHUFFLE_SOURCE, MASK];
        shuffle2 => [SHUFFLED, SHUFFLE_SOURCE, TypeOf(1), MASK];

        vloadn => [VECTORS, Size, All(&[READABLE, PointsTo(&ComponentOf(RESULT))]), CountOf(RESULT)];
        vstoren => [VOID, VECTORS, Size, All(&[WRITABLE, PointsTo(&ComponentOf(1))])];
        vload_half => [FLOAT, Size, All(&[READABLE, TO_HALF])];
        vload_halfn vloada_halfn
            => [All(&[FLOATS, VECTORS]), Size, All(&[READABLE, TO_HALF]), CountOf(RESULT)];
        vstore_half vstore_half_r
            => [VOID, All(&[WIDE_FLOATS, SCALAR]), Size, All(&[WRITABLE, TO_HALF])];
        vstore_halfn vstore_halfn_r vstorea_halfn vstorea_halfn_r
            => [VOID, All(&[WIDE_FLOATS, VECTORS]), Size, All(&[WRITABLE, TO_HALF])];
        prefetch => [
            VOID,
            All(&[Pointer(&[Class::CrossWorkgroup]), PointsTo(&All(&[NUMBERS, GENTYPE]))]),
            Size,
        ];
        printf => [INT32, READABLE];
    }
}
