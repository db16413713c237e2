//! The target and the named metadata of the module.

use spirv::{AddressingModel, Capability, ExecutionMode, SourceLanguage};

use super::Reverse;
use super::outline::Outline;

macro_rules! layout {
    ($pointer:literal) => {
        concat!(
            "e-p:",
            $pointer,
            "-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32\
             -v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256\
             -v512:512:512-v1024:1024:1024"
        )
    };
}

/// What capabilities say about the source, each list sorted by name.
const FEATURES: [(&str, &[(Capability, &str)]); 2] = [
    (
        "opencl.used.extensions",
        &[
            (Capability::BitInstructions, "cl_khr_extended_bit_ops"),
            (Capability::Float16, "cl_khr_fp16"),
            (Capability::Int64Atomics, "cl_khr_int64_extended_atomics"),
            (Capability::ImageMipmap, "cl_khr_mipmap_image_writes"),
            (Capability::Groups, "cl_khr_subgroups"),
        ],
    ),
    (
        "opencl.used.optional.core.features",
        &[(Capability::Float64, "cl_doubles"), (Capability::ImageBasic, "cl_images")],
    ),
];

const OPENCL_1_2: u32 = 102_000;

pub fn set_target(module: &ir::Module<'_>, outline: &Outline<'_>) {
    let (triple, layout) = match AddressingModel(outline.models[0]) {
        AddressingModel::Physical32 => ("spir-unknown-unknown", layout!("32:32:32")),
        AddressingModel::Physical64 => ("spir64-unknown-unknown", layout!("64:64:64")),
        _ => return,
    };
    module.set_triple(triple);
    module.set_data_layout(layout);
}

impl Reverse<'_, '_> {
    pub(super) fn describe_module(&self) {
        let (cx, outline) = (self.cx, self.outline);
        let add = |name, node| self.module.add_named_metadata(name, &[node]);
        add("spirv.MemoryModel", cx.int_node(&outline.models));
        let mut modes = outline.entries.values().flat_map(|entry| &entry.modes);
        if !modes.any(|mode| mode.0 == ExecutionMode::ContractionOff) {
            self.module.add_named_metadata("opencl.enable.FP_CONTRACT", &[]);
        }
        self.describe_source(outline.source.unwrap_or([SourceLanguage::OpenCL_C.0, OPENCL_1_2]));
        for (name, rows) in FEATURES {
            let used = rows.iter().filter(|row| outline.capabilities.contains(&row.0));
            add(name, cx.node(&used.map(|row| cx.metadata_string(row.1)).collect::<Vec<_>>()));
        }
        let generator = self.index.module().generator();
        let half = |bits: u32| cx.int(16).const_int(bits.into()).to_metadata();
        add("spirv.Generator", cx.node(&[half(generator >> 16), half(generator & 0xffff)]));
    }

    fn describe_source(&self, [language, version]: [u32; 2]) {
        use SourceLanguage as Language;
        let add =
            |name, pair: [u32; 2]| self.module.add_named_metadata(name, &[self.cx.int_node(&pair)]);
        let split = [version / 100_000, version % 100_000 / 1000];
        let known =
            [Language::Unknown, Language::OpenCL_C, Language::OpenCL_CPP, Language::CPP_for_OpenCL];
        if !known.contains(&Language(language)) {
            return;
        }
        add("spirv.Source", [language, version]);
        add("opencl.spir.version", if version <= OPENCL_1_2 { [1, 2] } else { [2, 0] });
        match Language(language) {
            Language::OpenCL_C => add("opencl.ocl.version", split),
            Language::CPP_for_OpenCL => {
                add("opencl.cxx.version", split);
                add("opencl.ocl.version", if version == 100_000 { [2, 0] } else { [3, 0] });
            }
            _ => {}
        }
    }
}
