//! Function declarations, and the frame of their bodies.

use error::{Error, Kind, Result};
use ir::{Block, Function, Slot, Value};
use rustc_hash::FxHashMap;
use spirv::{Code, Decoration, Extension, Id, Op, function_control};

use super::callees::Callee;
use super::control_flow::{self, Pending};
use super::loops::Loop;
use super::modes::number_attribute;
use super::{Emitter, Words};
use crate::tables::attributes::{
    FUNCTION_CONTROLS, PARAMETERS, REFERENCED_INDIRECTLY, VC_FUNCTION, VC_PARAMETER,
};
use crate::tables::float_control;
use crate::tables::metadata::{self, Holds};

/// The function that is being translated.
#[derive(Default)]
pub struct Body<'c> {
    /// What follows the entry block's label and variables.
    pub code: Code,
    pub variables: Code,
    /// Parameters, blocks and instructions.
    pub ids: FxHashMap<Value<'c>, Id>,
    /// The variables of the allocas in the generic address space.
    pub behind_generic: FxHashMap<Value<'c>, Id>,
    /// The result that was made last, and so may take a name and decorations.
    pub newest: Option<Id>,
    /// The words of `code` that wait for an id.
    pub pending: Vec<(usize, Pending<'c>)>,
    /// For each block, the phis that need a cast at its end, and their values.
    pub edge_casts: FxHashMap<Block<'c>, Vec<(Value<'c>, Value<'c>)>>,
    pub edge_ids: FxHashMap<(Value<'c>, Block<'c>), Id>,
    /// By header.
    pub loops: FxHashMap<Block<'c>, Loop<'c>>,
    /// The functions, variables and constants that it uses.
    pub mentioned: Vec<Id>,
}

impl Body<'_> {
    /// Keeps the room that a function of ordinary size needs. Clearing more would cost each small
    /// function the time of the largest.
    fn reset(&mut self) {
        let Self { mut code, mut variables, mut ids, .. } = std::mem::take(self);
        code.clear();
        variables.clear();
        ids.clear();
        ids.shrink_to(1024);
        *self = Self { code, variables, ids, ..Self::default() };
    }
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn all_functions(&mut self) -> Result<()> {
        for function in self.module.functions().filter(|function| function.is_declaration()) {
            if matches!(self.typing.callee(function), Callee::Function) {
                self.function_id(function)?;
            }
        }
        let mut definitions = self.module.functions().filter(|function| !function.is_declaration());
        definitions.try_for_each(|function| {
            self.define(function).map_err(|error| error.in_function(function.name()))
        })
    }

    /// Notes that the current function uses a function, a variable or a constant.
    pub(super) fn mention(&mut self, id: Id) {
        if !self.in_constant && self.mentions.has(id) {
            self.body.mentioned.push(id);
        }
    }

    /// The id of a function, which is declared when first asked for. Its parameters have the next.
    pub(super) fn function_id(&mut self, function: Function<'c>) -> Result<Id> {
        match self.globals.get(&function) {
            Some(&id) => Ok(id),
            None => self.declare_function(function).map_err(|e| e.in_function(function.name())),
        }
    }

    fn declare_function(&mut self, function: Function<'c>) -> Result<Id> {
        if function.value_type().is_variadic() {
            let message = format!("{} is variadic.", function.name());
            return Err(Error::new(Kind::UnsupportedVarArgFunction, message));
        }
        let signature = self.typing.signature_of(function);
        let parts = self.typing.arena.signature(signature).to_vec().into_iter();
        let parts: Words = parts.map(|ty| Ok(self.type_id(ty)?.0)).collect::<Result<_>>()?;
        let type_id = self.type_id(signature)?;

        let (id, mut code) = (self.builder.id(), Code::default());
        code.push(Op::Function, &words![parts[0], id, self.function_control(function), type_id]);
        for &ty in &parts[1..] {
            code.push_result(Op::FunctionParameter, Id(ty), self.builder.id(), &[]);
        }
        if function.is_declaration() {
            code.push(Op::FunctionEnd, &[]);
        }
        self.globals.insert(*function, id);
        self.function_slots.insert(function, self.functions.len());
        self.functions.push(code);
        self.mentions.add(id, Vec::new());

        if !function.is_kernel() || function.is_declaration() {
            self.name(id, function.name_bytes());
            self.linkage(*function, id)?;
        }
        self.parameters(function, id)?;
        self.parameter_attributes(id, function, Slot::Result);
        self.function_decorations(function, id)?;
        Ok(id)
    }

    fn function_control(&self, function: Function<'c>) -> u32 {
        let names = function.attributes(Slot::Function).iter().map(|found| found.name_bytes());
        let bit = |name| FUNCTION_CONTROLS.iter().find(|row| row.1.as_bytes() == name);
        let mask = names.filter_map(bit).fold(0, |mask, row| mask | row.0);
        let has_optnone =
            self.allows(Extension::EXT_optnone) || self.allows(Extension::INTEL_optnone);
        if has_optnone { mask } else { mask & !function_control::OPT_NONE_EXT }
    }

    fn parameters(&mut self, function: Function<'c>, function_id: Id) -> Result<()> {
        let lists = self.kinds.parameter_lists.map(|kind| function.attachment(kind));
        let [names, qualifiers, decorations, locations, aligned] = lists;
        for (index, param) in (0..).zip(function.params()) {
            let (id, slot) = (Id(function_id.0 + 1 + index), Slot::Param(index));
            match names.and_then(|names| names.string_at(index)) {
                Some(name) => self.name(id, name.as_bytes()),
                None => self.name(id, param.name_bytes()),
            }
            self.parameter_attributes(id, function, slot);
            if self.allows(Extension::INTEL_vector_compute) {
                self.vector_compute(id, *function, slot, &VC_PARAMETER, param.ty());
            }
            let ty = self.typing.type_of(param);
            if self.typing.arena.pointee(ty).is_some() {
                let qualifiers =
                    qualifiers.and_then(|all| all.string_at(index)).unwrap_or_default();
                if qualifiers.contains("volatile") {
                    self.decorate(id, Decoration::Volatile, &[]);
                }
                if qualifiers.contains("restrict") {
                    let no_alias = spirv::FunctionParameterAttribute::NoAlias;
                    self.decorate(id, Decoration::FuncParamAttr, &[no_alias.0]);
                }
                let number = |list: Option<ir::Metadata<'c>>| list?.int_at(index);
                if let Some(location) = number(locations).filter(|&at| at as i32 >= 0) {
                    self.hint(id, Decoration::BufferLocationINTEL, &[location]);
                }
                if number(aligned) == Some(1) {
                    self.hint(id, Decoration::RuntimeAlignedINTEL, &[1]);
                }
            }
            self.listed_decorations(id, param, decorations.and_then(|all| all.operand(index)))?;
        }
        Ok(())
    }

    fn parameter_attributes(&mut self, id: Id, function: Function<'c>, slot: Slot) {
        let attributes = function.attributes(slot);
        if attributes.iter().all(|found| found.name_bytes() == b"noundef") {
            return;
        }
        let Slot::Param(index) = slot else {
            let extensions = attribute_numbers(*function, slot).filter(|&number| number <= 1);
            return extensions.for_each(|n| self.decorate(id, Decoration::FuncParamAttr, &[n]));
        };
        let ty = function.param(index).map(|param| self.typing.type_of(param));
        // In old IR a handle has the attributes of a pointer.
        if ty.is_some_and(|ty| self.typing.arena.handle(ty).is_some()) {
            return;
        }
        for number in attribute_numbers(*function, slot) {
            self.decorate(id, Decoration::FuncParamAttr, &[number]);
        }
        let number = |name| u32::try_from(function.attribute(slot, name)?.int()).ok();
        self.align(id, number("align").unwrap_or(0));
        if let Some(bytes) = number("dereferenceable") {
            self.hint(id, Decoration::MaxByteOffset, &[bytes]);
        }
    }

    fn function_decorations(&mut self, function: Function<'c>, id: Id) -> Result<()> {
        if self.allows(Extension::INTEL_function_pointers)
            && function.has_attribute(Slot::Function, REFERENCED_INDIRECTLY)
        {
            self.decorate(id, Decoration::ReferencedIndirectlyINTEL, &[]);
        }
        if self.allows(Extension::INTEL_vector_compute) {
            self.vector_compute(id, *function, Slot::Function, &VC_FUNCTION, self.cx.void());
            let result = function.result_type();
            self.vector_compute(id, *function, Slot::Result, &VC_FUNCTION, result);
            let control = number_attribute(*function, Slot::Function, float_control::ATTRIBUTE);
            let control = control.filter(|_| !function.is_kernel());
            for (width, setting) in control.into_iter().flat_map(float_control::lower) {
                self.hint(id, setting.decoration, &[width, setting.operand]);
            }
        }
        if !function.has_attachments() {
            return Ok(());
        }
        for &(decoration, name, holds) in metadata::FUNCTION {
            if !self.target.permits_decoration(decoration) {
                continue;
            }
            let number = |name, index| function.metadata(name)?.int_at(index);
            let Some(first) = number(name, 0) else { continue };
            let operands = match holds {
                Holds::Presence | Holds::NonZero if first == 0 => continue,
                Holds::FirstOperand(second) => [first, number(second, 0).unwrap_or(0)],
                _ => [first, number(name, 1).unwrap_or(0)],
            };
            self.decorate(id, decoration, &operands[..decoration.parameters().len()]);
        }
        self.listed_decorations(id, *function, function.attachment(self.kinds.decorations))
    }

    fn define(&mut self, function: Function<'c>) -> Result<()> {
        let id = self.function_id(function)?;
        let blocks = control_flow::block_order(function);
        self.body.reset();
        self.body.ids.extend(function.params().zip((id.0 + 1..).map(Id)));
        for &block in &blocks {
            let label = self.builder.id();
            self.body.ids.insert(block.value(), label);
            self.name(label, block.value().name_bytes());
            self.plan_edge_casts(block);
        }
        self.find_loops(function, &blocks);

        for (position, &block) in blocks.iter().enumerate() {
            if position > 0 {
                self.act(Op::Label, &[self.label(block).0]);
            }
            for instruction in block.instructions() {
                self.mark(instruction);
                self.instruction(instruction).map_err(|error| instruction.locate(error))?;
            }
        }
        self.fill_pending()?;

        let entry = self.label(blocks[0]);
        let code = &mut self.functions[self.function_slots[&function]];
        code.reserve(self.body.variables.len() + self.body.code.len() + 3);
        code.push(Op::Label, &[entry.0]);
        code.append(&self.body.variables);
        code.append(&self.body.code);
        code.push(Op::FunctionEnd, &[]);
        self.mentions.add(id, std::mem::take(&mut self.body.mentioned));
        Ok(())
    }

    pub(super) fn label(&self, block: Block<'c>) -> Id {
        self.body.ids[&block.value()]
    }
}

/// The operands of `FuncParamAttr` for the attributes of a parameter or an argument.
pub fn attribute_numbers(holder: Value<'_>, slot: Slot) -> impl Iterator<Item = u32> {
    let applies = move |name| {
        holder.attribute(slot, name).is_some_and(|found| name != "captures" || found.int() == 0)
    };
    PARAMETERS.iter().filter(move |row| applies(row.1)).map(|row| row.0.0)
}
