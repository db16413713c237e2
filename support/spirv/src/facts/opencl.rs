//! Facts about the instructions of `OpenCL.std`. A position counts from after the set and the
//! instruction's number.

use crate::ClOp;

families! { ClOp:
    /// Whether the instruction loads a vector, or halves, from an offset and a pointer.
    is_vector_load { vloadn vload_half vload_halfn vloada_halfn }

    /// Whether the instruction stores a vector, or halves, at an offset and a pointer.
    is_vector_store {
        vstoren vstore_half vstore_half_r vstore_halfn vstore_halfn_r vstorea_halfn vstorea_halfn_r
    }

    /// Whether the instruction loads or stores halves, and converts them.
    accesses_halves {
        vload_half vload_halfn vstore_half vstore_half_r vstore_halfn vstore_halfn_r vloada_halfn
        vstorea_halfn vstorea_halfn_r
    }

    /// Whether the instruction's offset counts vectors of three lanes as if they had four.
    accesses_aligned_vectors { vloada_halfn vstorea_halfn vstorea_halfn_r }

    /// Whether the instruction cannot take an untyped pointer.
    needs_typed_pointer { ..is_vector_load ..is_vector_store }

    /// Whether the instruction stores a second result, of 32-bit integers, through a pointer.
    stores_integers { frexp remquo lgamma_r }

    /// Whether the instruction stores a second result through its last operand.
    stores_second_result { fract modf sincos ..stores_integers }

    /// Whether overloads can differ in their result alone, so that the call's name must hold the
    /// result type: `vloadn_Rfloat4`.
    names_result_type { ..is_vector_load }

    /// Whether the instruction's call is declared to touch no memory.
    // Compatibility: `hypot`, `fclamp`, `fmax_common`, `fmin_common` and most integer functions are
    // pure too. `llvm-spirv -r` of Khronos does not mark them, and leaving them out keeps attribute
    // groups numbered as in its output. No driver needs this.
    is_pure {
        acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos
        cosh cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod ilogb ldexp
        lgamma log log2 log10 log1p logb mad maxmag minmag nan nextafter pow pown powr remainder
        rint rootn round rsqrt sin sinh sinpi sqrt tan tanh tanpi tgamma trunc half_cos half_divide
        half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr half_recip half_rsqrt
        half_sin half_sqrt half_tan native_cos native_divide native_exp native_exp2 native_exp10
        native_log native_log2 native_log10 native_powr native_recip native_rsqrt native_sin
        native_sqrt native_tan degrees mix radians step smoothstep sign cross distance length
        normalize fast_distance fast_length fast_normalize clz popcount rotate select bitselect
        shuffle shuffle2
    }
}

properties! { ClOp:
    /// The positions of the unsigned operands.
    fn unsigned_operands -> &'static [usize] {
        nan u_abs vloadn vload_half vload_halfn vloada_halfn => &[0];
        u_add_sat u_hadd u_rhadd u_max u_min u_sub_sat u_upsample u_mul24 u_abs_diff
        u_mul_hi => &[0, 1];
        u_clamp u_mad_sat u_mad24 u_mad_hi => &[0, 1, 2];
        s_upsample shuffle prefetch vstoren vstore_half vstore_half_r vstore_halfn vstore_halfn_r
        vstorea_halfn vstorea_halfn_r => &[1];
        shuffle2 => &[2];
    }

    /// The position of the pointer that a call declares as pointing to `const`.
    pub fn const_pointer_operand -> usize {
        prefetch => 0;
        vloadn vload_half vload_halfn vloada_halfn => 1;
    }
}

impl ClOp {
    /// Whether a call spells the operand at this position as unsigned.
    pub fn has_unsigned_operand(self, position: usize) -> bool {
        self.unsigned_operands().is_some_and(|positions| positions.contains(&position))
    }
}
