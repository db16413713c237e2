//! What corresponds to what.

/// How built-in calls are spelled in LLVM IR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Environment {
    /// The built-in functions of OpenCL C 1.2.
    #[default]
    OpenCl12,
    /// The built-in functions of OpenCL C 2.0.
    OpenCl20,
    /// `__spirv_*` calls.
    SpirvIr,
}
