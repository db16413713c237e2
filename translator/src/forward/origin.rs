//! What a module that was SPIR-V before says in metadata, so that it goes back as it came.

use error::Result;
use ir::{Function, Metadata, Module, Slot, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, ExecutionMode, Id};

use super::{Emitter, fast_math};
use crate::tables::attributes::VC_FUNCTION;
use crate::tables::metadata::{
    ARGUMENT_STRINGS, CONTRACTION, EXECUTION_MODES, GENERATOR, OTHER_DECORATIONS,
    PARAMETER_DECORATIONS, is_hint,
};

/// Whether a function is a kernel that `-r` made, and not one that was linked in from source. `-r`
/// lists the decorations of its parameters, unless it is one of vector compute.
pub fn was_spirv<'c>(module: &Module<'c>, kernel: Function<'c>) -> bool {
    let vector_compute = VC_FUNCTION.raise(Decoration::VectorComputeFunctionINTEL);
    kernel.is_kernel()
        && module.has_named_metadata(GENERATOR)
        && (kernel.metadata(PARAMETER_DECORATIONS).is_some()
            || vector_compute.is_some_and(|name| kernel.has_attribute(Slot::Function, name)))
}

/// What named metadata says of the kernels that were SPIR-V.
#[derive(Default)]
pub struct Origin<'c> {
    /// The kernels that had `ContractionOff` if, and only if, `!spirv.ExecutionMode` says so.
    with_stated_contraction: FxHashSet<Function<'c>>,
    with_fast_math_default: FxHashSet<Function<'c>>,
    argument_strings: FxHashMap<Function<'c>, Vec<String>>,
}

impl<'c> Origin<'c> {
    pub fn of(module: &Module<'c>) -> Self {
        let mut origin = Self::default();
        // Other translators do not say which kernels had the mode, but only whether none had.
        let mut is_stated = module.has_named_metadata(CONTRACTION);
        for node in module.named_metadata(EXECUTION_MODES) {
            is_stated |= node.int_at(1) == Some(ExecutionMode::ContractionOff.0);
            if fast_math::is_default(node) {
                is_stated = true;
                origin.with_fast_math_default.extend(kernel_of(node));
            }
        }
        if is_stated {
            let kernels = module.functions().filter(|&function| was_spirv(module, function));
            origin.with_stated_contraction.extend(kernels);
        }
        for node in module.named_metadata(ARGUMENT_STRINGS) {
            if let Some(kernel) = kernel_of(node)
                && let Some((attachment, list)) = node.string_at(1).zip(node.string_at(2))
            {
                let text = format!("{attachment}.{}.{list}", kernel.name());
                origin.argument_strings.entry(kernel).or_default().push(text);
            }
        }
        origin
    }

    /// Whether a kernel's listed modes decide on contraction, whatever its code is. A default for
    /// fast math may forbid it too, so they do not if the defaults are lost.
    pub fn states_contraction(&self, kernel: Function<'c>, keeps_defaults: bool) -> bool {
        self.with_stated_contraction.contains(&kernel)
            && (keeps_defaults || !self.with_fast_math_default.contains(&kernel))
    }

    /// The `OpString`s that had the source's types and qualifiers of a kernel's arguments.
    pub fn argument_strings(&self, kernel: Function<'c>) -> &[String] {
        self.argument_strings.get(&kernel).map_or(&[], Vec::as_slice)
    }
}

impl<'c> Emitter<'_, 'c> {
    /// Adds the decorations in a list of `!spirv.OtherDecorations`, but for the hints that the
    /// target does not permit.
    pub(super) fn other_decorations(
        &mut self,
        id: Id,
        holder: Value<'c>,
        list: Option<Metadata<'c>>,
    ) -> Result<()> {
        let Some(list) = list else { return Ok(()) };
        let is_left_out =
            |decoration| is_hint(decoration) && !self.target.permits_decoration(decoration);
        let mut entries: Vec<_> = list.operands().flatten().collect();
        entries.retain(|entry| !entry.int_at(0).map(Decoration).is_some_and(is_left_out));
        self.listed_decorations(id, holder, Some(self.cx.node(&entries)))
    }

    /// [`Self::other_decorations`] for the variables and the functions, once these have their ids.
    pub(super) fn other_global_decorations(&mut self) -> Result<()> {
        for node in self.module.named_metadata(OTHER_DECORATIONS) {
            let Some(holder) = node.operand(0).and_then(Metadata::as_value) else { continue };
            let id = match holder.as_function() {
                Some(function) => self.functions.id_of(function),
                None => self.globals.id_of(holder),
            };
            if let Some(id) = id {
                self.other_decorations(id, holder, node.operand(1))
                    .map_err(|error| holder.locate(error))?;
            }
        }
        Ok(())
    }
}

/// The function that a node starts with, unless a pass has erased it.
fn kernel_of(node: Metadata<'_>) -> Option<Function<'_>> {
    node.operand(0)?.as_value()?.strip_casts().as_function()
}
