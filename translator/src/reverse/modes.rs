//! Execution modes, as the attachments and attributes of kernels.

use error::Result;
use ir::{Function, Metadata, Slot};
use spirv::{ExecutionMode as Mode, Id};

use super::outline::EntryPoint;
use super::{Reverse, first, ids, invalid};
use crate::tables::metadata::{self, INTERFACES, MODES};
use crate::tables::{attributes, float_control};

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn apply_modes(
        &mut self,
        kernel: Function<'c>,
        entry_point: &EntryPoint<'m>,
        is_vector_compute: bool,
    ) -> Result<()> {
        let mut float_controls = None;
        let mut specialized = Vec::new();
        for &(mode, words) in &entry_point.modes {
            if mode == Mode::FPFastMathDefault {
                self.list_fast_math_default(kernel, words)?;
                continue;
            }
            if takes_ids(mode) && ids(words).any(|id| self.is_kept(id)) {
                specialized.push(self.specialized_mode(mode, words)?);
                continue;
            }
            let numbers = self.mode_operands(mode, words)?;
            let first = numbers.first().copied();
            if is_vector_compute
                && let Some(width) = first
                && let Some(bits) = float_control::raise(width, |setting| setting.mode == mode)
            {
                *float_controls.get_or_insert(0) |= bits;
            } else if let Some(name) = attributes::VC_KERNEL.raise(mode) {
                kernel.add_attribute(Slot::Function, self.number_attribute(name, first));
            } else if let Some((name, node)) = self.mode_attachment(mode, &numbers)? {
                kernel.set_metadata(name, node);
                if mode == Mode::SubgroupSize {
                    kernel.set_metadata(metadata::SUBGROUP_SIZE, node);
                }
            } else if mode != Mode::Initializer {
                // That one is in `@llvm.global_ctors`.
                self.list_mode(kernel, mode, &numbers);
            }
        }
        if !specialized.is_empty() {
            kernel.set_metadata(metadata::SPEC_MODES, self.cx.node(&specialized));
        }
        if float_controls.is_some() {
            let attribute = self.number_attribute(float_control::ATTRIBUTE, float_controls);
            kernel.add_attribute(Slot::Function, attribute);
        }
        Ok(())
    }

    /// The number of a mode, and a formula for each operand.
    fn specialized_mode(&mut self, mode: Mode, words: &[u32]) -> Result<Metadata<'c>> {
        let mut operands = vec![self.cx.metadata_i32(mode.0)];
        for id in ids(words) {
            operands.push(self.formula(id)?);
        }
        Ok(self.cx.node(&operands))
    }

    /// The operands of a mode as numbers, whether they are literals or constants.
    fn mode_operands(&mut self, mode: Mode, words: &[u32]) -> Result<Vec<u32>> {
        let mut numbers = words.to_vec();
        if takes_ids(mode) {
            for number in &mut numbers {
                *number = self.number(Id(*number))? as u32;
            }
        }
        Ok(numbers)
    }

    /// The attachment for a mode that has one.
    fn mode_attachment(
        &self,
        mode: Mode,
        numbers: &[u32],
    ) -> Result<Option<(&'static str, Metadata<'c>)>> {
        let cx = self.cx;
        if let Some(strings) = INTERFACES.raise(mode) {
            let count = if numbers.first() == Some(&1) { 2 } else { 1 };
            let strings = strings.map(|text| cx.metadata_string(text));
            return Ok(Some((metadata::INTERFACE, cx.node(&strings[..count]))));
        }
        let (mode, node) = match mode {
            Mode::LocalSizeId => (Mode::LocalSize, cx.int_node(numbers)),
            Mode::LocalSizeHintId => (Mode::LocalSizeHint, cx.int_node(numbers)),
            // A size of -1 asks for the device's primary one.
            Mode::NamedSubgroupSizeINTEL => (Mode::SubgroupSize, cx.int_node(&[u32::MAX])),
            Mode::VecTypeHint => {
                let [hint] = first(numbers)?;
                let ty = metadata::hinted_type(cx, hint);
                let ty = ty.ok_or_else(|| invalid("VecTypeHint names no type"))?;
                let is_signed = cx.metadata_i32(1);
                (mode, cx.node(&[ty.poison().to_metadata(), is_signed]))
            }
            _ => (mode, cx.int_node(numbers)),
        };
        Ok(MODES.raise(mode).map(|name| (name, node)))
    }

    /// Adds `!{ptr @kernel, i32 6028, float poison, i32 mask}` to `!spirv.ExecutionMode`.
    fn list_fast_math_default(&mut self, kernel: Function<'c>, words: &[u32]) -> Result<()> {
        let (ty, mask) = self.fast_math_default(words)?;
        let cx = self.cx;
        let mode = cx.metadata_i32(Mode::FPFastMathDefault.0);
        let node = [kernel.to_metadata(), mode, ty.poison().to_metadata(), cx.metadata_i32(mask)];
        self.module.add_named_metadata(metadata::EXECUTION_MODES, &[cx.node(&node)]);
        Ok(())
    }

    /// Adds a mode that has no form of its own in LLVM IR to `!spirv.ExecutionMode`.
    fn list_mode(&self, kernel: Function<'c>, mode: Mode, numbers: &[u32]) {
        let cx = self.cx;
        let mut operands = vec![kernel.to_metadata(), cx.metadata_i32(mode.0)];
        match mode {
            Mode::MaximumRegistersIdINTEL => operands.push(cx.int_node(numbers)),
            Mode::NamedMaximumRegistersINTEL => {
                operands.push(cx.metadata_string(metadata::AUTOMATIC_REGISTERS));
            }
            _ => operands.extend(numbers.iter().map(|&number| cx.metadata_i32(number))),
        }
        self.module.add_named_metadata(metadata::EXECUTION_MODES, &[cx.node(&operands)]);
    }
}

fn takes_ids(mode: Mode) -> bool {
    mode.parameters().first().is_some_and(|(kind, _)| kind.is_id())
}
