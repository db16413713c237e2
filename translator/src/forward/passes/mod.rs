//! The passes over LLVM IR that need the translator's own tables.
//!
//! They are the only code in `forward` that changes a module.

mod intrinsic_types;
mod metadata;

use ir::Module;
use spirv::{AddressingModel, Target};

use super::loops::Hints;
use crate::tables::target::architecture;
pub use intrinsic_types::check_intrinsic_types;
pub use metadata::{write_header_metadata, write_mode_metadata};

/// Afterwards the module has a data layout, and the triple `replacement` if there is one.
pub fn set_target(module: &Module<'_>, replacement: Option<&str>, addressing: AddressingModel) {
    if let Some(triple) = replacement {
        module.set_triple(triple);
    }
    if module.data_layout().is_empty()
        && let Some(architecture) = architecture(addressing)
    {
        module.set_data_layout(architecture.short_layout);
    }
}

/// Afterwards each loop of a function with loop hints has one latch, and exits of its own.
/// `OpLoopMerge` names both. A huge function stays as it is, and keeps the hints of the loops that
/// have an exit for that instruction.
pub fn simplify_hinted_loops(module: &Module<'_>, target: Target) {
    let kind = module.cx().metadata_kind("llvm.loop");
    for function in module.functions() {
        if function.blocks().any(|block| Hints::of(block, kind, target).is_some()) {
            function.simplify_loops();
        }
    }
}
