//! Attributes, metadata and linkage of functions and variables, in `NonSemantic.AuxData`.

use ir::{Linkage, Metadata, Module, Slot, Value, ValueKind};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Id, Index, InstructionSet, Op, string};

use super::{MAX_OPERANDS, add_string, import, lower, raise};
use crate::tables::metadata::{
    DECORATIONS, PARAMETER_DECORATIONS, SPEC_INITIALIZER, SPEC_LENGTH, SPEC_MODES,
};

/// The numbers of the instructions. The operands of each are an object, a name and any values.
const FUNCTION_METADATA: u32 = 0;
const FUNCTION_ATTRIBUTE: u32 = 1;
const VARIABLE_METADATA: u32 = 2;
const VARIABLE_ATTRIBUTE: u32 = 3;
/// The operands of this one are an object and a constant.
const LINKAGE: u32 = 4;

/// The one linkage that has a number.
const AVAILABLE_EXTERNALLY: u32 = 0;
/// An `available_externally` variable is an import, and an import cannot have an initialiser. So
/// that travels as metadata of this name.
const INITIALIZER: &str = "spirv.Initializer";

/// The attachments that travel in other ways.
const TRANSLATED: [&str; 6] =
    ["dbg", DECORATIONS, PARAMETER_DECORATIONS, SPEC_INITIALIZER, SPEC_LENGTH, SPEC_MODES];

/// Adds an instruction for each attribute, for each attachment of strings and constants, and for
/// the linkage that SPIR-V lacks.
pub fn lower<'c>(module: &Module<'c>, host: &mut dyn lower::Host<'c>) {
    let set = import(host.builder(), "NonSemantic.AuxData");
    let mut writer = AuxDataWriter { host, set, strings: FxHashMap::default() };
    for global in module.globals() {
        writer.object(*global);
    }
    for function in module.functions().filter(|function| function.is_declaration()) {
        writer.object(*function);
    }
    for function in module.functions().filter(|function| !function.is_declaration()) {
        writer.object(*function);
    }
}

struct AuxDataWriter<'a, 'c> {
    host: &'a mut dyn lower::Host<'c>,
    set: Id,
    strings: FxHashMap<String, Id>,
}

impl<'c> AuxDataWriter<'_, 'c> {
    fn object(&mut self, object: Value<'c>) {
        let Some(id) = self.host.object(object) else { return };
        let is_variable = object.as_global().is_some();
        if object.linkage() == Linkage::AvailableExternally {
            self.available_externally(object, id);
        }
        for attribute in object.attributes(Slot::Function) {
            let operands = match attribute.string() {
                None => vec![self.string(&attribute.to_string())],
                Some(value) if value.is_empty() => vec![self.string(&attribute.name())],
                Some(value) => vec![self.string(&attribute.name()), self.string(&value)],
            };
            let number = if is_variable { VARIABLE_ATTRIBUTE } else { FUNCTION_ATTRIBUTE };
            self.add(number, id, is_variable, &operands);
        }
        for (kind, node) in object.attachments() {
            let name = object.cx().metadata_kind_name(kind);
            if let Some(operands) = self.attachment(&name, node, is_variable) {
                let number = if is_variable { VARIABLE_METADATA } else { FUNCTION_METADATA };
                self.add(number, id, is_variable, &operands);
            }
        }
    }

    fn available_externally(&mut self, object: Value<'c>, id: Id) {
        let variable = object.as_global();
        if let Some(linkage) = self.host.constant(object.cx().const_i32(AVAILABLE_EXTERNALLY)) {
            self.add(LINKAGE, id, variable.is_some(), &[linkage]);
        }
        // The value is only a copy, so one that holds addresses is not worth what they may need.
        let value = variable.and_then(|it| it.initializer()).filter(|&it| is_plain_data(it));
        if let Some(value) = value.and_then(|value| self.host.constant(value)) {
            let name = self.string(INITIALIZER);
            self.add(VARIABLE_METADATA, id, true, &[name, value]);
        }
    }

    /// The name and the values of an attachment, if it can travel here.
    fn attachment(&mut self, name: &str, node: Metadata<'c>, of_variable: bool) -> Option<Vec<Id>> {
        let is_flat =
            node.operands().all(|operand| operand.is_some_and(|operand| !operand.is_node()));
        if TRANSLATED.contains(&name) || !is_flat || node.operands().len() >= MAX_OPERANDS {
            return None;
        }
        let mut operands = vec![self.string(name)];
        for operand in node.operands().flatten() {
            operands.push(match operand.as_value() {
                // The instructions for variables precede the functions, and may not refer forward.
                Some(value) if of_variable && value.as_function().is_some() => return None,
                Some(value) if value.is_global_object() => self.host.object(value)?,
                Some(value) => self.host.constant(value)?,
                None => self.string(&operand.as_string()?),
            });
        }
        Some(operands)
    }

    fn string(&mut self, text: &str) -> Id {
        let builder = self.host.builder();
        *self.strings.entry(text.to_owned()).or_insert_with(|| add_string(builder, text))
    }

    fn add(&mut self, number: u32, object: Id, is_variable: bool, operands: &[Id]) {
        let void = self.host.void();
        let builder = self.host.builder();
        let mut words = vec![void.0, builder.id().0, self.set.0, number, object.0];
        words.extend(operands.iter().map(|operand| operand.0));
        if is_variable {
            builder.add(Op::ExtInst, &words);
        } else {
            // The instruction may not refer forward to its function, so it follows all functions.
            builder.add_last(Op::ExtInst, &words);
        }
    }
}

/// Whether a constant holds numbers only.
fn is_plain_data(constant: Value<'_>) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![constant];
    while let Some(part) = pending.pop() {
        match part.kind() {
            ValueKind::Aggregate => pending.extend(part.operands().filter(|&it| seen.insert(it))),
            ValueKind::Int | ValueKind::Float | ValueKind::Data | ValueKind::Null => {}
            _ => return false,
        }
    }
    true
}

/// Restores linkage, and the attributes and attachments that their objects do not have yet.
pub fn raise<'c>(context: &'c ir::Context, index: &Index<'_>, host: &mut dyn raise::Host<'c>) {
    let cx = context.cx();
    let mut keywords = FxHashMap::default();
    let text = |id: u32| {
        index.def(Id(id)).filter(|def| def.op() == Op::String).map(|def| string(def.operands()).0)
    };
    for inst in index.module().instructions().filter(|inst| inst.op() == Op::ExtInst) {
        let &[set, number, object, name, ref operands @ ..] = inst.operands() else { continue };
        let is_attribute = matches!(number, FUNCTION_ATTRIBUTE | VARIABLE_ATTRIBUTE);
        let is_metadata = matches!(number, FUNCTION_METADATA | VARIABLE_METADATA);
        if index.set(Id(set)) != Some(InstructionSet::AuxData) {
            continue;
        }
        let object =
            host.value(object).filter(|it| it.as_global().is_some() || it.as_function().is_some());
        let Some(object) = object else { continue };
        if number == LINKAGE {
            let linkage = host.value(name).and_then(Value::as_int);
            if linkage == Some(AVAILABLE_EXTERNALLY.into()) {
                make_available_externally(object);
            }
            continue;
        }
        let Some(name) = text(name) else { continue };
        if is_attribute {
            let keyword =
                *keywords.entry(name.clone()).or_insert_with(|| context.parse_attribute(&name));
            let attribute = match operands.first().and_then(|&value| text(value)) {
                Some(value) => cx.string_attribute(&name, &value),
                None => keyword.unwrap_or_else(|| cx.string_attribute(&name, "")),
            };
            if !object.has_attribute(Slot::Function, &attribute.name()) {
                object.add_attribute(Slot::Function, attribute);
            }
        } else if is_metadata && name == INITIALIZER {
            if let Some(variable) = object.as_global().filter(|it| it.is_declaration())
                && let Some(value) = operands.first().and_then(|&id| host.value(id))
                && value.is_constant()
                && value.ty() == variable.value_type()
            {
                variable.set_initializer(value);
                make_available_externally(object);
            }
        } else if is_metadata && !TRANSLATED.contains(&&*name) && object.metadata(&name).is_none() {
            let operand = |&id: &u32| match text(id) {
                Some(text) => Some(cx.metadata_string(&text)),
                None => host.value(id).filter(|value| value.is_constant()).map(Value::to_metadata),
            };
            let operands: Option<Vec<_>> = operands.iter().map(operand).collect();
            if let Some(operands) = operands {
                object.set_metadata(&name, cx.node(&operands));
            }
        }
    }
}

/// Only a definition can have this linkage.
fn make_available_externally(object: Value<'_>) {
    if !object.is_declaration() {
        object.set_linkage(Linkage::AvailableExternally);
        object.clear_dso_local();
    }
}
