//! What differs between the instruction sets for debug information.

use crate::DebugFormat;

/// One of the instruction sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flavour {
    /// What `OpExtInstImport` calls it.
    pub name: &'static str,
    /// Whether every operand is an id, numbers too. Such instructions may not stand among
    /// variables and phis, and lines and function bodies have instructions of their own.
    pub non_semantic: bool,
    /// Whether it has a specification, and so must satisfy `spirv-val`. The other sets are
    /// defined by what the reference reads.
    pub published: bool,
    /// Whether it has the additions of version 200, which are mostly for Fortran.
    pub extended: bool,
}

impl Flavour {
    pub const LEGACY: Self =
        Self { name: "SPIRV.debug", non_semantic: false, published: false, extended: false };
    pub const OPENCL_100: Self = Self {
        name: "OpenCL.DebugInfo.100",
        non_semantic: false,
        published: true,
        extended: false,
    };
    pub const SHADER_100: Self = Self {
        name: "NonSemantic.Shader.DebugInfo.100",
        non_semantic: true,
        published: true,
        extended: false,
    };
    pub const SHADER_200: Self = Self {
        name: "NonSemantic.Shader.DebugInfo.200",
        non_semantic: true,
        published: false,
        extended: true,
    };

    pub fn of(format: DebugFormat) -> Self {
        match format {
            DebugFormat::Legacy => Self::LEGACY,
            DebugFormat::OpenCl100 => Self::OPENCL_100,
            DebugFormat::NonSemantic100 => Self::SHADER_100,
            DebugFormat::NonSemantic200 => Self::SHADER_200,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::LEGACY, Self::OPENCL_100, Self::SHADER_100, Self::SHADER_200];
        all.into_iter().find(|flavour| flavour.name == name)
    }
}
