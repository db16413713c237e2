//! States as `!spirv.*` metadata what SPIR-V would say of a module, for output that stays LLVM IR.

use error::Result;
use ir::Module;
use spirv::{AddressingModel, Target};

use crate::forward::header::Header;
use crate::forward::{fast_math, modes};
use crate::tables::metadata::EXECUTION_MODES;

/// The named metadata of OpenCL that [`write_header_metadata`] restates.
const OPENCL_METADATA: [&str; 6] = [
    "opencl.ocl.version",
    "opencl.cxx.version",
    "opencl.spir.version",
    "opencl.used.extensions",
    "opencl.used.optional.core.features",
    "opencl.enable.FP_CONTRACT",
];

/// Afterwards `!spirv.ExecutionMode` lists every mode of every kernel.
pub fn write_mode_metadata(module: &Module<'_>, target: Target) -> Result<()> {
    let cx = module.cx();
    let mut nodes = module.named_metadata(EXECUTION_MODES);
    nodes.retain(|&node| fast_math::is_default(node));
    for (kernel, settings) in modes::of_kernels(module, target)? {
        for (mode, operands) in settings {
            let mut entry = vec![kernel.to_metadata(), cx.metadata_i32(mode.0)];
            entry.extend(operands.iter().map(|&operand| cx.metadata_i32(operand)));
            nodes.push(cx.node(&entry));
        }
    }
    module.erase_named_metadata(EXECUTION_MODES);
    module.add_named_metadata(EXECUTION_MODES, &nodes);
    Ok(())
}

/// Afterwards an OpenCL module has `!spirv.Source`, `!spirv.MemoryModel` and
/// `!spirv.SourceExtension`. With `erase_opencl` they replace the `!opencl.*` metadata.
pub fn write_header_metadata(module: &Module<'_>, addressing: AddressingModel, erase_opencl: bool) {
    if !module.has_named_metadata("opencl.ocl.version") {
        return;
    }
    let cx = module.cx();
    let header = Header::of(module);
    let extensions = header.source_extensions.iter();
    let extensions = extensions.map(|name| cx.node(&[cx.metadata_string(name)])).collect();
    for (name, nodes) in [
        ("spirv.Source", vec![cx.int_node(&header.source)]),
        ("spirv.MemoryModel", vec![cx.int_node(&[addressing.0, header.memory_model])]),
        ("spirv.SourceExtension", extensions),
    ] {
        module.erase_named_metadata(name);
        if !nodes.is_empty() {
            module.add_named_metadata(name, &nodes);
        }
    }
    if erase_opencl {
        for name in OPENCL_METADATA {
            module.erase_named_metadata(name);
        }
    }
}
