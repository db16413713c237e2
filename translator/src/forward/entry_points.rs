//! Kernels: their entry points, interfaces and execution modes.

use error::Result;
use ir::Function;
use spirv::{Decoration, ExecutionMode, ExecutionModel, Extension, Id, Op, StorageClass, Version};

use super::globals::exact_name;
use super::interface::NO_CONTRACTION;
use super::modes::{self, Setting};
use super::{Emitter, Words, with_string};
use crate::Contraction;

impl<'c> Emitter<'_, 'c> {
    pub(super) fn entry_points(&mut self) -> Result<()> {
        for (kernel, settings) in modes::of_kernels(self.module, self.target)? {
            self.entry_point(kernel, settings).map_err(|error| error.in_function(kernel.name()))?;
        }
        Ok(())
    }

    fn entry_point(&mut self, kernel: Function<'c>, mut settings: Vec<Setting>) -> Result<()> {
        let id = self.function_id(kernel)?;
        let reached = self.mentions.reached_from(id);
        let lists_all = self.target.max_version >= Version::V1_4;
        let mut words =
            with_string(&words![ExecutionModel::Kernel.0, id], exact_name(kernel.name_bytes())?);
        for &variable in &reached {
            match self.mentions.class(variable) {
                Some(StorageClass::Input) => {}
                Some(_) if lists_all => self.builder.require_version(Version::V1_4),
                _ => continue,
            }
            words.push(variable.0);
        }
        self.builder.add(Op::EntryPoint, &words);

        let is_listed = settings.iter().any(|setting| setting.0 == ExecutionMode::ContractionOff);
        settings.retain(|setting| setting.0 != ExecutionMode::ContractionOff);
        let is_off = match self.options.contraction {
            Contraction::On => is_listed || reached.contains(&NO_CONTRACTION),
            Contraction::Off => true,
            Contraction::Fast => is_listed,
        };
        settings.extend(is_off.then(|| (ExecutionMode::ContractionOff, Words::new())));
        settings.into_iter().try_for_each(|setting| self.execution_mode(id, setting))?;

        self.register_hint(kernel, id);
        if self.options.kernel_arg_type_strings {
            ["kernel_arg_type", "kernel_arg_type_qual"]
                .iter()
                .for_each(|n| self.argument_string(kernel, n));
        }
        Ok(())
    }

    fn execution_mode(&mut self, kernel: Id, (mode, operands): Setting) -> Result<()> {
        let takes_ids = mode.parameters().iter().any(|operand| operand.0.is_id());
        let mut words = Words::from_slice(&words![kernel, mode.0]);
        for operand in operands {
            words.push(if takes_ids { self.u32_constant(operand)?.0 } else { operand });
        }
        self.builder.add(if takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode }, &words);
        Ok(())
    }

    /// Drivers without the extension take the register file's size as a number of threads.
    fn register_hint(&mut self, kernel: Function<'c>, id: Id) {
        let size = kernel.metadata(modes::REGISTERS).and_then(|node| node.int_at(0));
        let threads = size.and_then(|size| [0, 8, 4].get(size as usize).copied());
        if let Some(threads) = threads.filter(|_| !self.allows(Extension::INTEL_maximum_registers))
        {
            let text = with_string(&[], format!("num-thread-per-eu {threads}").as_bytes());
            self.decorate(id, Decoration::UserSemantic, &text);
        }
    }

    fn argument_string(&mut self, kernel: Function<'c>, list: &str) {
        let Some(node) = kernel.metadata(list) else { return };
        let mut text = format!("{list}.{}.", kernel.name());
        for item in node.operands().flatten().filter_map(ir::Metadata::as_string) {
            text.extend([&item, ","]);
        }
        self.declare(Op::String, None, &with_string(&[], text.as_bytes()));
    }
}
