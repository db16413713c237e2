//! Tells legalisation what the allowed extensions can express.

use passes::legalize::Options;
use spirv::{Extension, Version};

use crate::ToSpirv;

pub(crate) fn of(options: &ToSpirv) -> Options {
    let allows = |extension| options.extensions.contains(extension);
    // The empty prefix allows any import, but does not say that a driver has it.
    let named_prefixes = options.unknown_intrinsics.iter().filter(|prefix| !prefix.is_empty());
    Options {
        refuse: !options.legalize,
        lower_dynamic_vector_index: options.lower_dynamic_vector_index,
        imported_intrinsics: named_prefixes.cloned().collect(),
        any_integer_width: allows(Extension::INTEL_arbitrary_precision_integers),
        four_bit_integers: allows(Extension::INTEL_int4),
        any_vector_length: allows(Extension::INTEL_vector_compute)
            || allows(Extension::EXT_long_vector),
        // A vector cannot hold untyped pointers.
        pointer_vectors: allows(Extension::INTEL_masked_gather_scatter)
            && !allows(Extension::KHR_untyped_pointers),
        bfloat_arithmetic: allows(Extension::INTEL_bfloat16_arithmetic),
        bit_instructions: allows(Extension::KHR_bit_instructions),
        // A ceiling means an older driver, and PoCL 7.1 for one cannot link `OpIAddCarry`.
        carry_instructions: options.max_version == Version::LATEST,
        atomic_half_add: allows(Extension::EXT_shader_atomic_float16_add),
        atomic_float_add: allows(Extension::EXT_shader_atomic_float_add),
        atomic_float_min_max: allows(Extension::EXT_shader_atomic_float_min_max),
        atomic_16_bit: allows(Extension::INTEL_16bit_atomics),
        long_composites: allows(Extension::INTEL_long_composites),
    }
}
