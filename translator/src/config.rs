//! The options of a translation to SPIR-V, resolved once against the module's triple.

use error::{Error, Kind, Result};
use ir::Module;
use passes::legalize;
use spirv::{AddressingModel, Extension, Target, Version};

use crate::ToSpirv;

/// The architectures of a triple. Longer names come before their prefixes.
const ARCHITECTURES: [(&str, AddressingModel); 5] = [
    ("spirv32", AddressingModel::Physical32),
    ("spirv64", AddressingModel::Physical64),
    ("spirv", AddressingModel::Physical64),
    ("spir64", AddressingModel::Physical64),
    ("spir", AddressingModel::Physical32),
];

/// What every phase of a translation to SPIR-V reads, in place of the caller's options.
pub struct Config {
    /// The caller's options with all that they imply. A version in the triple, as in
    /// `spirv64v1.2`, has become `max_version` and has set `exact_version`.
    pub options: ToSpirv,
    /// The version and the extensions that the output may use.
    pub target: Target,
    pub addressing: AddressingModel,
    /// What the target can express, in the legaliser's terms.
    pub legality: legalize::Options,
}

impl Config {
    /// Fails if the triple is not one of SPIR-V, or names a version that the options forbid.
    pub fn resolve(module: &Module<'_>, options: &ToSpirv) -> Result<Self> {
        let triple = options.triple.clone().unwrap_or_else(|| module.triple());
        let Some((addressing, sub_architecture)) = split_architecture(&triple) else {
            // The triple of an empty module decides nothing.
            if module.functions().next().is_none() && module.globals().next().is_none() {
                return Ok(Self::without_triple(options));
            }
            let message = format!("Actual target triple is {triple}");
            return Err(Error::new(Kind::InvalidTargetTriple, message)
                .help("set it with --mtriple=spir64-unknown-unknown or spir-unknown-unknown"));
        };
        let mut options = options.clone();
        if !sub_architecture.is_empty() {
            let Ok(version) = sub_architecture.trim_start_matches('v').parse::<Version>() else {
                let message = format!("Actual target triple is {triple}");
                return Err(Error::new(Kind::InvalidSubArch, message));
            };
            if version > options.max_version {
                let message =
                    format!("The triple is {triple}, the maximum {}", options.max_version);
                return Err(Error::new(Kind::TripleMaxVersionIncompatible, message));
            }
            options.max_version = version;
            options.exact_version = true;
        }
        Ok(Self::new(options, addressing))
    }

    /// What the options alone decide, as for the triple `spir64`.
    pub fn without_triple(options: &ToSpirv) -> Self {
        Self::new(options.clone(), AddressingModel::Physical64)
    }

    fn new(mut options: ToSpirv, addressing: AddressingModel) -> Self {
        options.extensions = options.allowed_extensions();
        let target = Target { max_version: options.max_version, extensions: options.extensions };
        let legality = legality(&options, target);
        Self { options, target, addressing, legality }
    }
}

/// Splits `spirv64v1.2-unknown-unknown` into its addressing model and `v1.2`.
fn split_architecture(triple: &str) -> Option<(AddressingModel, &str)> {
    let architecture = triple.split('-').next()?;
    ARCHITECTURES
        .iter()
        .find_map(|&(name, addressing)| Some((addressing, architecture.strip_prefix(name)?)))
}

fn legality(options: &ToSpirv, target: Target) -> legalize::Options {
    let allows = |extension| target.allows(extension);
    // The empty prefix allows any import, but does not say that a driver has it.
    let named_prefixes = options.unknown_intrinsics.iter().filter(|prefix| !prefix.is_empty());
    legalize::Options {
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
        // Who asks for the arithmetic wants the type too, and is told that it is missing.
        bfloat: allows(Extension::KHR_bfloat16) || allows(Extension::INTEL_bfloat16_arithmetic),
        bfloat_arithmetic: allows(Extension::INTEL_bfloat16_arithmetic),
        bit_instructions: allows(Extension::KHR_bit_instructions),
        // Compatibility: a ceiling means an older driver, and PoCL 7.1 cannot link `OpIAddCarry`.
        carry_instructions: target.max_version == Version::LATEST,
        atomic_half_add: allows(Extension::EXT_shader_atomic_float16_add),
        atomic_float_add: allows(Extension::EXT_shader_atomic_float_add),
        atomic_float_min_max: allows(Extension::EXT_shader_atomic_float_min_max),
        atomic_16_bit: allows(Extension::INTEL_16bit_atomics),
        atomic_half_vectors: target.prefers(Extension::NV_shader_atomic_fp16_vector),
        freeze: target.prefers(Extension::KHR_poison_freeze),
        variable_length_arrays: allows(Extension::INTEL_variable_length_array),
        inline_assembly: allows(Extension::INTEL_inline_assembly),
        keeps_constant_expressions: !options.lower_constant_expressions,
        long_composites: allows(Extension::INTEL_long_composites),
    }
}
