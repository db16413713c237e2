//! What a module says of itself: its memory model, its source language and its extensions.

use ir::{Metadata, Module};
use spirv::{AddressingModel, Extension, MemoryModel, Op, SourceLanguage};

use super::{Emitter, with_string};

/// What the named metadata decides.
pub struct Header {
    /// The language and its version.
    pub source: [u32; 2],
    pub memory_model: u32,
    /// Both lists are sorted.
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
        let mut lists = vec!["spirv.SourceExtension"];
        if opencl.is_some() {
            lists.push("opencl.used.extensions");
        }
        Self {
            source,
            memory_model: pairs("spirv.MemoryModel").next().map_or(MemoryModel::OpenCL.0, |n| n[1]),
            source_extensions: strings(&lists),
            extensions: strings(&["spirv.Extension"]),
        }
    }
}

impl Emitter<'_, '_> {
    pub(super) fn header(&mut self, addressing: AddressingModel) {
        let header = Header::of(self.module);
        if self.options.exact_version {
            self.builder.require_version(self.target.max_version);
        }
        if self.options.altera_integers {
            let extension = Extension::INTEL_arbitrary_precision_integers;
            self.builder.rename_extension(extension, Extension::ALTERA_INTEGERS);
        }
        self.builder.add(Op::MemoryModel, &[addressing.0, header.memory_model]);
        self.builder.add(Op::Source, &header.source);
        for name in header.source_extensions {
            self.builder.add(Op::SourceExtension, &with_string(&[], name.as_bytes()));
        }
        for name in header.extensions {
            self.builder.add(Op::Extension, &with_string(&[], name.as_bytes()));
        }
    }
}
