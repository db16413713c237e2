//! Attributes and metadata of functions and variables, in `NonSemantic.AuxData`.

use ir::{Attribute, Metadata, Module, Slot, Value};
use rustc_hash::FxHashMap;
use spirv::{Builder, Id, Index, InstructionSet, Op, string};

use super::{MAX_OPERANDS, add_string, import, lower, raise};

/// The number of an instruction is the sum of those of these that apply.
const ATTRIBUTE: u32 = 1;
const VARIABLE: u32 = 2;
/// The attachments that travel in other ways.
const TRANSLATED: [&str; 3] = ["dbg", "spirv.Decorations", "spirv.ParameterDecorations"];

/// Adds an instruction for each attribute, and for each attachment of strings and constants.
pub fn lower<'c>(module: &Module<'c>, host: &mut dyn lower::Host<'c>) {
    let set = import(host.builder(), "NonSemantic.AuxData");
    let mut strings = FxHashMap::default();
    let mut text = |host: &mut dyn lower::Host<'c>, text: &str| -> u32 {
        strings.entry(text.to_owned()).or_insert_with(|| add_string(host.builder(), text)).0
    };
    let (declarations, definitions): (Vec<_>, _) = module
        .functions()
        .map(|function| *function)
        .partition(|function| function.is_declaration());
    for object in module.globals().map(|global| *global).chain(declarations).chain(definitions) {
        let Some(id) = host.object(object) else { continue };
        let base = if object.as_global().is_some() { VARIABLE } else { 0 };
        let add = |host: &mut dyn lower::Host<'c>, number: u32, operands: &[u32]| {
            let head = [host.void().0, host.builder().id().0, set.0, base + number, id.0];
            // Such an instruction may not refer forward to a function.
            let add = if base == VARIABLE { Builder::add } else { Builder::add_last };
            add(host.builder(), Op::ExtInst, &[&head, operands].concat());
        };
        for attribute in object.attributes(Slot::Function) {
            let operands = match attribute.string() {
                None => vec![text(host, &attribute.to_string())],
                Some(value) if value.is_empty() => vec![text(host, &attribute.name())],
                Some(value) => vec![text(host, &attribute.name()), text(host, &value)],
            };
            add(host, ATTRIBUTE, &operands);
        }
        for (kind, node) in object.attachments() {
            let name = module.cx().metadata_kind_name(kind);
            let is_flat =
                node.operands().all(|operand| operand.is_some_and(|operand| !operand.is_node()));
            if TRANSLATED.contains(&&*name) || !is_flat || node.operands().len() >= MAX_OPERANDS {
                continue;
            }
            let name = Some(text(host, &name));
            let operands = node.operands().flatten().map(|operand| match operand.as_value() {
                Some(value) if base == VARIABLE && value.as_function().is_some() => None,
                Some(value) if value.is_global_object() => Some(host.object(value)?.0),
                Some(value) => Some(host.constant(value)?.0),
                None => Some(text(host, &operand.as_string()?)),
            });
            if let Some(operands) = [name].into_iter().chain(operands).collect::<Option<Vec<_>>>() {
                add(host, 0, &operands);
            }
        }
    }
}

/// Restores the attributes and attachments that their objects do not have yet.
pub fn raise<'c>(context: &'c ir::Context, index: &Index<'_>, host: &mut dyn raise::Host<'c>) {
    let (cx, mut keywords) = (context.cx(), FxHashMap::default());
    let text = |id: u32| {
        index.def(Id(id)).filter(|def| def.op() == Op::String).map(|def| string(def.operands()).0)
    };
    for inst in index.module().instructions().filter(|inst| inst.op() == Op::ExtInst) {
        let &[set, number @ 0..4, object, name, ref operands @ ..] = inst.operands() else {
            continue;
        };
        if index.set(Id(set)) != Some(InstructionSet::AuxData) {
            continue;
        }
        let object =
            host.value(object).filter(|it| it.as_global().is_some() || it.as_function().is_some());
        let Some((object, name)) = object.zip(text(name)) else { continue };
        if number & ATTRIBUTE != 0 {
            let value = operands.first().and_then(|&value| text(value));
            let keyword = *keywords.entry(name.clone()).or_insert_with(|| keyword(context, &name));
            let attribute = keyword.filter(|_| value.is_none());
            let attribute =
                attribute.unwrap_or_else(|| cx.string_attribute(&name, &value.unwrap_or_default()));
            if !object.has_attribute(Slot::Function, &attribute.name()) {
                object.add_attribute(Slot::Function, attribute);
            }
        } else if !TRANSLATED.contains(&&*name) && object.metadata(&name).is_none() {
            let operand = |&id: &u32| match text(id) {
                Some(text) => Some(cx.metadata_string(&text)),
                None => host.value(id).filter(|value| value.is_constant()).map(Value::to_metadata),
            };
            if let Some(operands) =
                operands.iter().map(operand).collect::<Option<Vec<Metadata<'c>>>>()
            {
                object.set_metadata(&name, cx.node(&operands));
            }
        }
    }
}

/// The function attribute that LLVM prints as this text, such as `nounwind` or `memory(none)`.
fn keyword<'c>(context: &'c ir::Context, text: &str) -> Option<Attribute<'c>> {
    if !text.chars().all(|c| c.is_ascii_alphanumeric() || "_(),: ".contains(c)) {
        return None;
    }
    let module = context.parse(format!("declare void @f() {text}").as_bytes(), "").ok()?;
    let attributes = module.function("f")?.attributes(Slot::Function);
    attributes.first().copied().filter(|attribute| attribute.to_string() == text)
}
