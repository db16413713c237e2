//! The target and the named metadata of the module.

use ir::Metadata;
use spirv::{AddressingModel, Capability, SourceLanguage};

use super::Reverse;
use crate::tables::metadata::{CONTRACTION, GENERATOR};
use crate::tables::target::architecture;

/// What capabilities say about the source, each list sorted by name.
const EXTENSIONS: &[(Capability, &str)] = &[
    (Capability::BitInstructions, "cl_khr_extended_bit_ops"),
    (Capability::Float16, "cl_khr_fp16"),
    (Capability::Int64Atomics, "cl_khr_int64_extended_atomics"),
    (Capability::ImageMipmap, "cl_khr_mipmap_image_writes"),
    (Capability::Groups, "cl_khr_subgroups"),
];
const OPTIONAL_FEATURES: &[(Capability, &str)] =
    &[(Capability::Float64, "cl_doubles"), (Capability::ImageBasic, "cl_images")];

/// Versions as `OpSource` has them.
const OPENCL_1_2: u32 = 102_000;
const CPP_FOR_OPENCL_1_0: u32 = 100_000;

impl<'c> Reverse<'_, 'c> {
    /// A module with logical addressing gets no triple.
    pub(super) fn set_target(&self) {
        let [addressing, _] = self.outline.models;
        if let Some(architecture) = architecture(AddressingModel(addressing)) {
            self.module.set_triple(architecture.triple);
            self.module.set_data_layout(architecture.full_layout);
        }
    }

    pub(super) fn describe_module(&self) {
        self.add_named_node("spirv.MemoryModel", self.cx.int_node(&self.outline.models));
        if self.allows_contraction() {
            self.module.add_named_metadata(CONTRACTION, &[]);
        }
        self.describe_source();
        self.add_named_node("opencl.used.extensions", self.used(EXTENSIONS));
        self.add_named_node("opencl.used.optional.core.features", self.used(OPTIONAL_FEATURES));
        let generator = self.index.module().generator();
        let tool_and_version = [generator >> 16, generator & 0xffff]
            .map(|half| self.cx.int(16).const_int(half.into()).to_metadata());
        self.add_named_node(GENERATOR, self.cx.node(&tool_and_version));
    }

    fn add_named_node(&self, name: &str, node: Metadata<'c>) {
        self.module.add_named_metadata(name, &[node]);
    }

    /// The names of the rows whose capability the module declares.
    fn used(&self, rows: &[(Capability, &str)]) -> Metadata<'c> {
        let mut names = Vec::new();
        for (capability, name) in rows {
            if self.outline.capabilities.contains(capability) {
                names.push(self.cx.metadata_string(name));
            }
        }
        self.cx.node(&names)
    }

    fn describe_source(&self) {
        let default = [SourceLanguage::OpenCL_C.0, OPENCL_1_2];
        let [language, version] = self.outline.source.unwrap_or(default);
        let language = SourceLanguage(language);
        let is_known = matches!(
            language,
            SourceLanguage::Unknown
                | SourceLanguage::OpenCL_C
                | SourceLanguage::OpenCL_CPP
                | SourceLanguage::CPP_for_OpenCL
        );
        if !is_known {
            return;
        }
        let add = |name, pair: [u32; 2]| self.add_named_node(name, self.cx.int_node(&pair));
        add("spirv.Source", [language.0, version]);
        add("opencl.spir.version", if version <= OPENCL_1_2 { [1, 2] } else { [2, 0] });
        let major_and_minor = [version / 100_000, version % 100_000 / 1000];
        if language == SourceLanguage::OpenCL_C {
            add("opencl.ocl.version", major_and_minor);
        } else if language == SourceLanguage::CPP_for_OpenCL {
            add("opencl.cxx.version", major_and_minor);
            add("opencl.ocl.version", if version == CPP_FOR_OPENCL_1_0 { [2, 0] } else { [3, 0] });
        }
    }
}
