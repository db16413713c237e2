//! The kinds of metadata that are looked for on every instruction or function.

use ir::{Cx, MetadataKind};

use crate::tables::attributes::MAX_ERROR;
use crate::tables::metadata::{
    ALIASING, BUFFER_LOCATION, CACHE_CONTROLS, DECORATIONS, OTHER_DECORATIONS,
    PARAMETER_DECORATIONS, RUNTIME_ALIGNED,
};

/// LLVM's numbers for them, which spare a lookup by name each time.
pub struct Kinds {
    pub decorations: MetadataKind,
    pub other_decorations: MetadataKind,
    pub loops: MetadataKind,
    pub nontemporal: MetadataKind,
    pub cache_controls: MetadataKind,
    /// One for each row of [`ALIASING`].
    pub aliasing: [MetadataKind; 2],
    pub max_error: [MetadataKind; 2],
    pub argument_names: MetadataKind,
    pub argument_qualifiers: MetadataKind,
    pub parameter_decorations: MetadataKind,
    pub buffer_locations: MetadataKind,
    pub runtime_aligned: MetadataKind,
}

impl Kinds {
    pub fn new(cx: Cx<'_>) -> Self {
        let kind = |name| cx.metadata_kind(name);
        Self {
            decorations: kind(DECORATIONS),
            other_decorations: kind(OTHER_DECORATIONS),
            loops: kind("llvm.loop"),
            nontemporal: kind("nontemporal"),
            cache_controls: kind(CACHE_CONTROLS),
            aliasing: ALIASING.map(|(name, ..)| kind(name)),
            max_error: ["fpmath", MAX_ERROR].map(kind),
            argument_names: kind("kernel_arg_name"),
            argument_qualifiers: kind("kernel_arg_type_qual"),
            parameter_decorations: kind(PARAMETER_DECORATIONS),
            buffer_locations: kind(BUFFER_LOCATION),
            runtime_aligned: kind(RUNTIME_ALIGNED),
        }
    }
}
