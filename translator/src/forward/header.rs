//! What a module says of itself: its triple, its source language and its extensions.

use error::{Error, Kind, Result};
use ir::{Metadata, Module};
use spirv::{AddressingModel, MemoryModel, SourceLanguage, Target, Version};

use crate::ToSpirv;

/// Longer names come before their prefixes.
const ARCHITECTURES: [(&str, AddressingModel); 5] = [
    ("spirv32", AddressingModel::Physical32),
    ("spirv64", AddressingModel::Physical64),
    ("spirv", AddressingModel::Physical64),
    ("spir64", AddressingModel::Physical64),
    ("spir", AddressingModel::Physical32),
];

/// What the triple and the options decide.
#[derive(Clone, Copy)]
pub struct Triple {
    pub addressing: AddressingModel,
    pub target: Target,
    /// Whether the version is the target's highest, and not the lowest that serves.
    pub is_exact: bool,
}

impl Triple {
    pub fn of(module: &Module<'_>, options: &ToSpirv) -> Result<Self> {
        let text = options.triple.clone().unwrap_or_else(|| module.triple());
        let architecture = text.split('-').next().unwrap_or_default();
        let found = ARCHITECTURES
            .iter()
            .find_map(|&(name, addressing)| Some((addressing, architecture.strip_prefix(name)?)));
        let is_empty = || module.functions().next().is_none() && module.globals().next().is_none();
        let (addressing, version) = match found {
            Some(found) => found,
            None if is_empty() => (AddressingModel::Physical64, ""),
            None => {
                let error = format!("Actual target triple is {text}");
                return Err(Error::new(Kind::InvalidTargetTriple, error)
                    .help("set it with --mtriple=spir64-unknown-unknown or spir-unknown-unknown"));
            }
        };
        let mut target =
            Target { max_version: options.max_version, extensions: options.extensions };
        if !version.is_empty() {
            let version: Version = version.trim_start_matches('v').parse().map_err(|_| {
                Error::new(Kind::InvalidSubArch, format!("Actual target triple is {text}"))
            })?;
            if version > options.max_version {
                let message = format!("The triple is {text}, the maximum {}", options.max_version);
                return Err(Error::new(Kind::TripleMaxVersionIncompatible, message));
            }
            target.max_version = version;
        }
        Ok(Self { addressing, target, is_exact: options.exact_version || !version.is_empty() })
    }
}

/// Afterwards the module has a SPIR triple and a data layout.
pub fn set_target(module: &Module<'_>, options: &ToSpirv) -> Result<()> {
    let triple = Triple::of(module, options)?;
    super::passes::set_target(module, options.triple.as_deref(), triple.addressing);
    Ok(())
}

/// What the named metadata decides.
pub struct Header {
    /// The language and its version.
    pub source: [u32; 2],
    pub memory_model: u32,
    /// Sorted, like the next.
    pub source_extensions: Vec<String>,
    pub extensions: Vec<String>,
}

impl Header {
    pub fn of(module: &Module<'_>) -> Self {
        let pairs = |name| {
            let nodes = module.named_metadata(name).into_iter();
            nodes.filter_map(|node: Metadata<'_>| Some([node.int_at(0)?, node.int_at(1)?]))
        };
        // Linked modules may list several versions, and each includes those before it.
        let version = |name| {
            let [major, minor] = pairs(name).max()?;
            Some(major.wrapping_mul(100_000).wrapping_add(minor.wrapping_mul(1000)))
        };
        let strings = |names: &[&str]| {
            let nodes = names.iter().flat_map(|name| module.named_metadata(name));
            let strings =
                nodes.flat_map(Metadata::operands).flatten().filter_map(Metadata::as_string);
            let mut strings: Vec<String> = strings.map(Into::into).collect();
            strings.sort();
            strings.dedup();
            strings
        };
        let opencl = version("opencl.ocl.version");
        let source = match (opencl, version("opencl.cxx.version")) {
            (Some(_), Some(version)) => [SourceLanguage::CPP_for_OpenCL.0, version],
            (Some(version), None) => [SourceLanguage::OpenCL_C.0, version],
            _ => pairs("spirv.Source").next().unwrap_or_default(),
        };
        let lists = ["spirv.SourceExtension", "opencl.used.extensions"];
        Self {
            source,
            memory_model: pairs("spirv.MemoryModel").next().map_or(MemoryModel::OpenCL.0, |n| n[1]),
            source_extensions: strings(&lists[..if opencl.is_some() { 2 } else { 1 }]),
            extensions: strings(&["spirv.Extension"]),
        }
    }

    /// States the header of an OpenCL module as `!spirv.*` metadata.
    pub fn write_metadata(&self, module: &Module<'_>, triple: Triple, erase_opencl: bool) {
        super::passes::write_header_metadata(module, triple.addressing, erase_opencl);
    }
}
