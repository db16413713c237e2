//! Parameters, and the `kernel_arg_*` metadata that describes them.

use error::Result;
use ir::{Function, Metadata, Slot};
use spirv::{Decoration, Extension, FunctionParameterAttribute, Id, Op};

use super::functions::parameter_id;
use super::{Emitter, with_string};
use crate::tables::attributes::VC_PARAMETER;

/// The attachments of a function that have an entry for each parameter.
struct Lists<'c> {
    names: Option<Metadata<'c>>,
    qualifiers: Option<Metadata<'c>>,
    decorations: Option<Metadata<'c>>,
    buffer_locations: Option<Metadata<'c>>,
    runtime_aligned: Option<Metadata<'c>>,
}

impl<'c> Emitter<'_, 'c> {
    /// Names and decorates the parameters of a function.
    pub(super) fn describe_parameters(
        &mut self,
        function: Function<'c>,
        function_id: Id,
    ) -> Result<()> {
        let lists = Lists {
            names: function.attachment(self.kinds.argument_names),
            qualifiers: function.attachment(self.kinds.argument_qualifiers),
            decorations: function.attachment(self.kinds.parameter_decorations),
            buffer_locations: function.attachment(self.kinds.buffer_locations),
            runtime_aligned: function.attachment(self.kinds.runtime_aligned),
        };
        for (index, param) in (0..).zip(function.params()) {
            let id = parameter_id(function_id, index);
            match lists.names.and_then(|names| names.string_at(index)) {
                Some(name) => self.name(id, name.as_bytes()),
                None => self.name(id, param.name_bytes()),
            }
            self.parameter_attributes(id, function, index);
            if self.allows(Extension::INTEL_vector_compute) {
                self.vector_compute(id, *function, Slot::Param(index), &VC_PARAMETER, param.ty());
            }
            let ty = self.typing.type_of(param);
            if self.typing.arena.pointee(ty).is_some() {
                self.describe_pointer(id, &lists, index);
            }
            let decorations = lists.decorations.and_then(|list| list.operand(index));
            self.listed_decorations(id, param, decorations)?;
        }
        Ok(())
    }

    fn describe_pointer(&mut self, id: Id, lists: &Lists<'c>, index: u32) {
        let qualifiers =
            lists.qualifiers.and_then(|list| list.string_at(index)).unwrap_or_default();
        if qualifiers.contains("volatile") {
            self.decorate(id, Decoration::Volatile, &[]);
        }
        if qualifiers.contains("restrict") {
            self.decorate(id, Decoration::FuncParamAttr, &[FunctionParameterAttribute::NoAlias.0]);
        }
        if let Some(location) = lists.buffer_locations.and_then(|list| list.int_at(index))
            && location as i32 >= 0
        {
            self.hint(id, Decoration::BufferLocationINTEL, &[location]);
        }
        if lists.runtime_aligned.and_then(|list| list.int_at(index)) == Some(1)
            && self.allows(Extension::INTEL_runtime_aligned)
        {
            let attribute = FunctionParameterAttribute::RuntimeAlignedINTEL;
            self.decorate(id, Decoration::FuncParamAttr, &[attribute.0]);
        }
    }

    /// Keeps the source's types and qualifiers of a kernel's arguments, which SPIR-V cannot
    /// express, in `OpString`s such as `kernel_arg_type.saxpy.float,float*,`.
    pub(super) fn argument_strings(&mut self, kernel: Function<'c>) {
        for list in ["kernel_arg_type", "kernel_arg_type_qual"] {
            let Some(node) = kernel.metadata(list) else { continue };
            let mut text = format!("{list}.{}.", kernel.name());
            for item in node.operands().flatten().filter_map(Metadata::as_string) {
                text += &item;
                text.push(',');
            }
            self.declare(Op::String, None, &with_string(&[], text.as_bytes()));
        }
    }
}
