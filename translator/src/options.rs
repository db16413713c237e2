//! What a caller may choose, for each direction.

use spirv::{Extension, Extensions, Specialization, Version};

/// Options for translating LLVM IR to SPIR-V.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ToSpirv {
    /// The newest version that the output may have.
    pub max_version: Version,
    /// Whether the output has exactly `max_version`, and not the lowest version that serves.
    pub exact_version: bool,
    /// The extensions that the output may use. Other options imply more: see
    /// [`allowed_extensions`](Self::allowed_extensions). Some are used for ordinary code only if
    /// the set [names](Extensions::names) them.
    pub extensions: Extensions,
    /// The extensions that other options must not imply. It takes nothing from `extensions`.
    pub never_implied: Extensions,
    /// Whether integers of any width are declared by [`Extension::ALTERA_INTEGERS`], and not by
    /// Intel's name for that extension.
    pub altera_integers: bool,
    /// Replaces the module's target triple.
    pub triple: Option<String>,
    /// When kernels get the `ContractionOff` execution mode.
    pub contraction: Contraction,
    /// Prefixes of the unknown intrinsics that become imports. The empty prefix allows all.
    pub unknown_intrinsics: Vec<String>,
    /// Whether `llvm.fmuladd` becomes OpenCL's `mad`, and not a multiplication and an addition.
    pub fmuladd_as_mad: bool,
    /// Whether allocas are promoted to values first.
    pub mem2reg: bool,
    /// Whether IR that SPIR-V cannot express is rewritten, and not refused.
    pub legalize: bool,
    /// Whether vector extracts and inserts with a variable index are rewritten without one.
    pub lower_dynamic_vector_index: bool,
    /// Whether constant expressions in functions become instructions.
    pub lower_constant_expressions: bool,
    /// Whether [`regularize`](crate::Module::regularize) removes the `opencl.*` metadata that it replaces.
    pub erase_opencl_metadata: bool,
    /// The instruction set for debug information.
    pub debug_format: DebugFormat,
    /// Whether debug expressions may use operations beyond those of `OpenCL.DebugInfo.100`.
    /// [`DebugFormat::NonSemantic200`] implies it.
    pub extra_debug_expressions: bool,
    /// Whether attributes and metadata travel in `NonSemantic.AuxData`.
    pub preserve_auxdata: bool,
    /// Whether the kernels' argument type metadata travels in strings.
    pub kernel_arg_type_strings: bool,
    /// Whether address space 9 is the storage class of functions.
    pub function_address_space: bool,
}

impl Default for ToSpirv {
    fn default() -> Self {
        Self {
            max_version: Version::LATEST,
            exact_version: false,
            extensions: Extensions::none(),
            never_implied: Extensions::none(),
            altera_integers: false,
            triple: None,
            contraction: Contraction::default(),
            unknown_intrinsics: Vec::new(),
            fmuladd_as_mad: true,
            mem2reg: false,
            legalize: true,
            lower_dynamic_vector_index: false,
            lower_constant_expressions: true,
            erase_opencl_metadata: true,
            debug_format: DebugFormat::default(),
            extra_debug_expressions: false,
            preserve_auxdata: false,
            kernel_arg_type_strings: false,
            function_address_space: false,
        }
    }
}

impl ToSpirv {
    /// [`extensions`](Self::extensions), and those that other options imply: auxiliary data and
    /// the non-semantic debug formats allow `SPV_KHR_non_semantic_info`.
    pub fn allowed_extensions(&self) -> Extensions {
        let is_non_semantic = self.preserve_auxdata
            || matches!(
                self.debug_format,
                DebugFormat::NonSemantic100 | DebugFormat::NonSemantic200
            );
        let mut allowed = self.extensions;
        if is_non_semantic && !self.never_implied.contains(Extension::KHR_non_semantic_info) {
            allowed.insert(Extension::KHR_non_semantic_info);
        }
        allowed
    }
}

/// Whether a driver may fuse a kernel's floating-point operations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contraction {
    /// Only if all that the kernel reaches allows it.
    #[default]
    On,
    /// Never.
    Off,
    /// Always.
    Fast,
}

/// An extended instruction set for debug information.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugFormat {
    /// `SPIRV.debug`.
    Legacy,
    /// `OpenCL.DebugInfo.100`.
    #[default]
    OpenCl100,
    /// `NonSemantic.Shader.DebugInfo.100`.
    NonSemantic100,
    /// `NonSemantic.Shader.DebugInfo.200`.
    NonSemantic200,
}

/// Options for translating SPIR-V to LLVM IR.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ToLlvm {
    /// The newest version that the input may have.
    pub max_version: Version,
    /// The extensions that the input may use.
    pub extensions: Extensions,
    /// How built-in calls are spelled.
    pub environment: Environment,
    /// Whether built-in variables stay globals under [`Environment::SpirvIr`].
    pub builtins_as_globals: bool,
    /// Values for specialisation constants, and the device for function variants.
    pub specialization: Specialization,
    /// Whether the specialisation constants that [`specialization`](Self::specialization) gives no
    /// value stay open, as IR that translates to SPIR-V again, and do not take their defaults.
    pub keep_spec_constants: bool,
    /// Whether kernels get `!kernel_arg_name`.
    pub kernel_arg_names: bool,
    /// Whether attributes and metadata are restored from `NonSemantic.AuxData`.
    pub preserve_auxdata: bool,
    /// Whether the kernels' argument type metadata is restored from strings.
    pub kernel_arg_type_strings: bool,
    /// Whether pointers to functions are in address space 9.
    pub function_address_space: bool,
    /// The number that each address space has in the output. By default each keeps its own.
    pub address_spaces: [u32; 10],
    /// The address space of functions in the output. By default it is that of private memory.
    pub program_address_space: Option<u32>,
}

impl Default for ToLlvm {
    fn default() -> Self {
        Self {
            max_version: Version::LATEST,
            extensions: Extensions::all(),
            environment: Environment::default(),
            builtins_as_globals: false,
            specialization: Specialization::default(),
            keep_spec_constants: false,
            kernel_arg_names: false,
            preserve_auxdata: false,
            kernel_arg_type_strings: false,
            function_address_space: false,
            address_spaces: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
            program_address_space: None,
        }
    }
}

pub use passes::builtins::Environment;
