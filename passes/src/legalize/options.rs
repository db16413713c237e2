//! What the target can express, and which rewrites the caller wants.

/// Says what needs no rewriting. The default is core SPIR-V.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Leaves what has no SPIR-V form to be refused. The common intrinsics, which the reference
    /// takes too, are still expanded.
    pub refuse: bool,
    /// Rewrites vector extracts and inserts with a variable index.
    pub lower_dynamic_vector_index: bool,
    /// Prefixes of the intrinsics that the driver implements, and that so need no expansion.
    pub imported_intrinsics: Vec<String>,
    /// Integers may have any width.
    pub any_integer_width: bool,
    /// Integers may have four bits.
    pub four_bit_integers: bool,
    /// Vectors may have any length.
    pub any_vector_length: bool,
    /// Vectors may hold pointers, and be gathered and scattered.
    pub pointer_vectors: bool,
    /// There is an instruction that reverses bits.
    pub bit_instructions: bool,
    /// There are instructions that add with a carry and subtract with a borrow.
    pub carry_instructions: bool,
    /// There is a type for `bfloat`, or its lack is an error.
    pub bfloat: bool,
    /// Instructions take `bfloat`.
    pub bfloat_arithmetic: bool,
    /// There are atomic additions of `half`.
    pub atomic_half_add: bool,
    /// There are atomic additions of `float` and `double`.
    pub atomic_float_add: bool,
    /// There are atomic minima and maxima of floats.
    pub atomic_float_min_max: bool,
    /// There are atomics on 16-bit integers and `bfloat`.
    pub atomic_16_bit: bool,
    /// There are atomic additions, minima and maxima of two or four halves.
    pub atomic_half_vectors: bool,
    /// There is an instruction for `freeze`.
    pub freeze: bool,
    /// An `alloca` may have a length that is computed, and then gives new memory each time.
    pub variable_length_arrays: bool,
    /// A function may hold inline assembly.
    pub inline_assembly: bool,
    /// Instructions still have constant expressions as operands.
    pub keeps_constant_expressions: bool,
    /// A composite may continue in further instructions.
    pub long_composites: bool,
}

impl Options {
    /// Whether the driver implements this intrinsic.
    pub(super) fn imports(&self, intrinsic: ir::Function<'_>) -> bool {
        self.imported_intrinsics.iter().any(|prefix| intrinsic.name().starts_with(prefix))
    }
}
