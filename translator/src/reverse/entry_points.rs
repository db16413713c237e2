//! What an entry point adds to its function: the description of a kernel, and further names.

use error::Result;
use ir::{Builder, Cx, Function, space};
use spirv::{Decoration, ExecutionMode};

use super::arguments::{self, TypeStrings};
use super::functions::Kernel;
use super::outline::EntryPoint;
use super::{Reverse, at};
use crate::tables::metadata;

/// The priority of a constructor that asks for none.
const DEFAULT_PRIORITY: u32 = 65535;

/// Compatibility: a function's attachments print in the order in which the context first saw their
/// names. This is the reference's order. The Khronos tests kernel-arg-ext_int-ptr.spt and
/// spirv_fpga_function_decorations.ll check several attachments on one line.
pub fn register_attachments(cx: Cx<'_>) {
    let of_functions = metadata::FUNCTION.iter().map(|&(_, name, _)| name);
    let of_modes = metadata::MODES.iter().map(|(_, name)| name).chain([metadata::INTERFACE]);
    for name in arguments::ATTACHMENTS.into_iter().chain(of_functions).chain(of_modes) {
        cx.metadata_kind(name);
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn describe_kernels(&mut self) -> Result<()> {
        let type_strings = self.argument_type_strings();
        let mut constructors = Vec::new();
        for kernel in self.kernels() {
            let Some(entry_point) = self.outline.entry_point(kernel.entry.id) else { continue };
            let mut functions = vec![kernel.function];
            for name in entry_point.names.iter().filter(|&name| *name != entry_point.names[0]) {
                functions.push(self.add_kernel_name(kernel.function, name));
            }
            for function in functions {
                self.describe_kernel(&Kernel { function, ..kernel }, entry_point, &type_strings)
                    .map_err(|error| at(kernel.entry.inst, error).in_function(function.name()))?;
            }
            if entry_point.has_mode(ExecutionMode::Initializer) {
                let address = Builder::new(self.cx).to_space(*kernel.function, space::PRIVATE);
                let no_data = address.ty().zero();
                constructors.push([self.cx.const_i32(DEFAULT_PRIORITY), address, no_data]);
            }
        }
        self.add_appending_array("llvm.global_ctors", &constructors);
        Ok(())
    }

    fn describe_kernel(
        &mut self,
        kernel: &Kernel<'m, 'c>,
        entry_point: &EntryPoint<'m>,
        type_strings: &TypeStrings,
    ) -> Result<()> {
        let params = &kernel.entry.params;
        let decorations = self.outline.decorations(kernel.definition.id);
        let is_vector_compute = decorations.has(Decoration::VectorComputeFunctionINTEL);
        if !is_vector_compute {
            self.describe_arguments(kernel.function, params, type_strings)?;
        }
        if !is_vector_compute || self.needs_parameter_decorations(params) {
            self.list_parameter_decorations(kernel.function, params)?;
        }
        self.apply_modes(kernel.function, entry_point, is_vector_compute)
    }

    /// A function may be several entry points. Each further one is a kernel that calls the first.
    fn add_kernel_name(&self, kernel: Function<'c>, name: &str) -> Function<'c> {
        let caller = self.module.add_function(name, kernel.value_type());
        caller.copy_properties(*kernel);
        for (own, original) in caller.params().zip(kernel.params()) {
            own.named(original.name_bytes());
        }
        // A subprogram describes one function only.
        caller.attach(self.cx.metadata_kind("dbg"), None);
        let builder = Builder::new(self.cx);
        builder.go_to_end(caller.append_block(""));
        let call = builder.call(kernel, &caller.params().collect::<Vec<_>>());
        call.copy_attributes(*kernel);
        builder.ret((!call.ty().is_void()).then_some(call));
        caller
    }
}
