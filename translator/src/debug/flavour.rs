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
    /// defined by what their readers take.
    pub published: bool,
    /// Whether it has the additions of version 200, which are mostly for Fortran.
    pub extended: bool,
}

impl Flavour {
    pub fn of(format: DebugFormat) -> Self {
        let (name, non_semantic, published) = match format {
            DebugFormat::Legacy => ("SPIRV.debug", false, false),
            DebugFormat::OpenCl100 => ("OpenCL.DebugInfo.100", false, true),
            DebugFormat::NonSemantic100 => ("NonSemantic.Shader.DebugInfo.100", true, true),
            DebugFormat::NonSemantic200 => ("NonSemantic.Shader.DebugInfo.200", true, false),
        };
        Self { name, non_semantic, published, extended: non_semantic && !published }
    }

    pub fn named(name: &str) -> Option<Self> {
        use DebugFormat::{Legacy, NonSemantic100, NonSemantic200, OpenCl100};
        let all = [Legacy, OpenCl100, NonSemantic100, NonSemantic200].map(Self::of);
        all.into_iter().find(|flavour| flavour.name == name)
    }
}
