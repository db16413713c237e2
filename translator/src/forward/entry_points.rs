//! Kernels: their entry points, interfaces and execution modes.

use error::{Error, Kind, Result};
use ir::Function;
use spirv::{Decoration, ExecutionMode, ExecutionModel, Extension, Id, Op, StorageClass, Version};

use super::globals::exact_name;
use super::modes::{self, Setting};
use super::origin::Origin;
use super::{Emitter, Words, with_string};
use crate::Contraction;

impl<'c> Emitter<'_, 'c> {
    pub(super) fn entry_points(&mut self) -> Result<()> {
        let mut kernels = modes::of_kernels(self.module, self.target)?;
        self.share_poison_mode(&mut kernels);
        let origin = Origin::of(self.module);
        for (kernel, settings) in kernels {
            self.entry_point(kernel, settings, &origin)
                .map_err(|error| error.in_function(kernel.name()))?;
        }
        Ok(())
    }

    fn entry_point(
        &mut self,
        kernel: Function<'c>,
        mut settings: Vec<Setting>,
        origin: &Origin<'c>,
    ) -> Result<()> {
        if kernel.name_bytes().is_empty() {
            return Err(Error::new(
                Kind::InvalidLlvmModule,
                "Entry point function must have a name",
            ));
        }
        let id = self.function_id(kernel)?;
        let reached = self.mentions.reached_from(id);
        // Before 1.4 the interface has only the inputs.
        let lists_all = self.target.max_version >= Version::V1_4;
        let mut words =
            with_string(&words![ExecutionModel::Kernel.0, id], exact_name(kernel.name_bytes())?);
        for &variable in &reached.variables {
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
        let is_stated = origin.states_contraction(kernel, self.float_controls.is_on());
        let is_off = match self.options.contraction {
            Contraction::On if is_stated => is_listed,
            Contraction::On => is_listed || reached.forbids_contraction,
            Contraction::Off => true,
            Contraction::Fast => is_listed,
        };
        if is_off {
            settings.push((ExecutionMode::ContractionOff, Words::new()));
        }
        if self.float_controls.is_on() {
            self.fast_math_defaults(kernel, id, &mut settings)?;
        }
        for setting in settings {
            self.execution_mode(id, setting)?;
        }
        self.specialized_modes(kernel, id)?;

        self.register_hint(kernel, id);
        let strings = origin.argument_strings(kernel);
        if strings.is_empty() && self.options.kernel_arg_type_strings {
            self.argument_strings(kernel);
        }
        for text in strings {
            self.declare(Op::String, None, &with_string(&[], text.as_bytes()));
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

    /// Compatibility: without `SPV_INTEL_maximum_registers`, the register file's size becomes a
    /// number of threads, as the Khronos test registerallocmode.ll expects.
    fn register_hint(&mut self, kernel: Function<'c>, id: Id) {
        let size = kernel.metadata(modes::REGISTERS).and_then(|node| node.int_at(0));
        let threads = size.and_then(|size| [0, 8, 4].get(size as usize).copied());
        if let Some(threads) = threads.filter(|_| !self.allows(Extension::INTEL_maximum_registers))
        {
            let text = with_string(&[], format!("num-thread-per-eu {threads}").as_bytes());
            self.decorate(id, Decoration::UserSemantic, &text);
        }
    }
}
