//! Execution modes, as the attachments and attributes of kernels.

use error::Result;
use ir::{Builder, Cx, Function, Metadata, Slot, space};
use spirv::{Decoration, ExecutionMode as Mode};

use super::functions::forward_to;
use super::outline::Entry;
use super::{Reverse, arguments, at, first, id_of, invalid};
use crate::tables::metadata::{self, INTERFACES, MODES};
use crate::tables::{attributes, float_control};

/// Attachments print in the order in which their names were first used.
pub fn register_attachments(cx: Cx<'_>) {
    let modes = MODES.iter().map(|row| row.1).chain([metadata::INTERFACE]);
    let of_functions = metadata::FUNCTION.iter().map(|row| row.1);
    for name in arguments::ATTACHMENTS.into_iter().chain(of_functions).chain(modes) {
        cx.metadata_kind(name);
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn describe_kernels(&mut self) -> Result<()> {
        let (outline, cx) = (self.outline, self.cx);
        let (type_strings, mut constructors) = (self.argument_type_strings(), Vec::new());
        for position in 0..self.functions.len() {
            let kernel = self.functions[position].function;
            let Some(source) = self.functions[position].kernel.map(|at| &outline.functions[at])
            else {
                continue;
            };
            let Some(entry) = outline.entry(id_of(source.inst)) else { continue };
            let is_vector = outline.has(
                id_of(outline.functions[position].inst),
                Decoration::VectorComputeFunctionINTEL,
            );
            let mut describe = || {
                if !is_vector {
                    self.describe_arguments(kernel, &source.params, &type_strings)?;
                }
                if !is_vector || self.needs_parameter_decorations(&source.params) {
                    self.list_parameter_decorations(kernel, &source.params)?;
                }
                self.apply_modes(kernel, entry, is_vector)
            };
            describe().map_err(|error| at(source.inst, error).in_function(kernel.name()))?;
            if entry.modes.iter().any(|mode| mode.0 == Mode::Initializer) {
                let address = Builder::new(cx).to_space(*kernel, space::PRIVATE);
                constructors.push([cx.const_i32(65535), address, address.ty().zero()]);
            }
            for name in entry.names[1..].iter().filter(|&name| *name != entry.names[0]) {
                let twin = self.module.add_function(name, kernel.value_type());
                twin.copy_properties(*kernel);
                twin.attach(cx.metadata_kind("dbg"), None);
                forward_to(twin, kernel);
            }
        }
        self.add_list("llvm.global_ctors", &constructors);
        Ok(())
    }

    fn apply_modes(
        &mut self,
        kernel: Function<'c>,
        entry: &Entry<'m>,
        is_vector: bool,
    ) -> Result<()> {
        let (cx, mut controls) = (self.cx, None);
        for &(mode, words) in &entry.modes {
            let has_ids = mode.parameters().first().is_some_and(|first| first.0.is_id());
            let number =
                |&word: &u32| if has_ids { self.number(word).map(|n| n as u32) } else { Ok(word) };
            let numbers = words.iter().map(number).collect::<Result<Vec<_>>>()?;
            let control =
                numbers.first().and_then(|&width| float_control::raise(width, |s| s.mode == mode));
            if let Some(bits) = control.filter(|_| is_vector) {
                *controls.get_or_insert(0) |= bits;
            } else if let Some(name) = attributes::VC_KERNEL.raise(mode) {
                kernel.add_attribute(Slot::Function, self.numbered(name, numbers.first()));
            } else if let Some((name, node)) = self.mode_attachment(mode, &numbers)? {
                kernel.set_metadata(name, node);
            } else if !matches!(mode, Mode::ContractionOff | Mode::Initializer) {
                let mut operands = vec![kernel.to_metadata(), cx.metadata_i32(mode.0)];
                match mode {
                    Mode::MaximumRegistersIdINTEL => operands.push(cx.int_node(&numbers)),
                    Mode::NamedMaximumRegistersINTEL => {
                        operands.push(cx.metadata_string(metadata::AUTOMATIC_REGISTERS))
                    }
                    _ => operands.extend(numbers.iter().map(|&number| cx.metadata_i32(number))),
                }
                self.module.add_named_metadata(metadata::EXECUTION_MODES, &[cx.node(&operands)]);
            }
        }
        if let Some(bits) = controls {
            kernel.add_attribute(
                Slot::Function,
                self.numbered(float_control::ATTRIBUTE, Some(&bits)),
            );
        }
        Ok(())
    }

    /// The attachment for a mode that has one.
    fn mode_attachment(
        &self,
        mode: Mode,
        numbers: &[u32],
    ) -> Result<Option<(&'static str, Metadata<'c>)>> {
        let cx = self.cx;
        let (mode, node) = match mode {
            Mode::LocalSizeId => (Mode::LocalSize, cx.int_node(numbers)),
            Mode::LocalSizeHintId => (Mode::LocalSizeHint, cx.int_node(numbers)),
            Mode::NamedSubgroupSizeINTEL => (Mode::SubgroupSize, cx.int_node(&[u32::MAX])),
            Mode::VecTypeHint => {
                let ty = metadata::hinted_type(cx, first::<1>(numbers)?[0]);
                let ty = ty.ok_or_else(|| invalid("VecTypeHint names no type"))?;
                (mode, cx.node(&[ty.poison().to_metadata(), cx.metadata_i32(1)]))
            }
            _ => match INTERFACES.raise(mode) {
                Some(strings) => {
                    let count = if numbers.first() == Some(&1) { 2 } else { 1 };
                    let strings = strings.map(|text| cx.metadata_string(text));
                    return Ok(Some((metadata::INTERFACE, cx.node(&strings[..count]))));
                }
                None => (mode, cx.int_node(numbers)),
            },
        };
        Ok(MODES.raise(mode).map(|name| (name, node)))
    }
}
