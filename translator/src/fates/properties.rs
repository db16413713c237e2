//! Finds the properties of an LLVM module, each with its row in the [tables](super::llvm).

use error::{Error, Kind, Result};
use ir::{Function, Module, Opcode, Slot, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Fate;
use super::llvm::{
    ASSUMPTIONS, ATTRIBUTES, BUNDLES, CONVENTIONS, FLAGS, LINKAGES, METADATA, MODULE, Row,
    STRING_ATTRIBUTES, SYMBOLS, Table,
};

/// One thing that a module says.
pub struct Property<'a, 'c> {
    pub table: &'static Table,
    /// As in text IR.
    pub name: &'a str,
    /// The symbol or the instruction that has it; `None` for the module itself.
    pub holder: Option<Value<'c>>,
}

impl Property<'_, '_> {
    pub fn row(&self) -> &'static Row {
        self.table.row(self.name)
    }
}

/// Which properties a walk finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Those that may be refused. Leaving out flags, metadata and repeats makes the walk fast.
    Refusable,
    All,
}

/// Fails on the first property whose fate is to be refused.
pub fn refuse(module: &Module<'_>) -> Result<()> {
    let mut first = None;
    visit(module, Depth::Refusable, |property| {
        if property.row().fate == Fate::Refused && first.is_none() && matters(&property) {
            first = Some(refusal(&property));
        }
    });
    first.map_or(Ok(()), Err)
}

/// A variable that nothing uses, here or in another module, is harmless whatever it says.
fn matters(property: &Property<'_, '_>) -> bool {
    let Some(variable) = property.holder.and_then(Value::as_global) else { return true };
    variable.is_used() || !(variable.is_declaration() || variable.linkage().is_local())
}

fn refusal(property: &Property<'_, '_>) -> Error {
    let Property { table, name, holder } = *property;
    let why = property.row().note;
    let message = match (name, holder) {
        // Compatibility: the Khronos test module-asm-unsupported.ll expects these words.
        (_, None) if name == "module asm" => {
            format!("Module-level inline assembly is not supported in SPIR-V: {why}")
        }
        ("ifunc", Some(ifunc)) => {
            format!("the ifunc @{} cannot be translated: {why}", ifunc.name())
        }
        _ if std::ptr::eq(table, &SYMBOLS) => format!("`{name}` cannot be translated: {why}"),
        _ => format!("the {} `{name}` cannot be translated: {why}", table.noun),
    };
    let error = Error::new(Kind::InvalidLlvmModule, message);
    match holder {
        Some(holder) => holder.locate(error),
        None => error,
    }
}

/// Tells `found` of each property of a valid module, in the module's order. An instruction's
/// location and the flags of constant expressions are not among them.
pub fn visit<'c>(module: &Module<'c>, depth: Depth, found: impl FnMut(Property<'_, 'c>)) {
    let mut walk = Walk {
        depth,
        found,
        metadata_names: FxHashMap::default(),
        signatures: FxHashSet::default(),
    };
    walk.module(module);
    for variable in module.globals() {
        walk.symbol(*variable);
        walk.attributes(*variable, Slot::Function);
    }
    for function in module.functions() {
        walk.function(function);
    }
}

struct Walk<F> {
    depth: Depth,
    found: F,
    /// LLVM lists all kinds to name one.
    metadata_names: FxHashMap<ir::MetadataKind, String>,
    /// The conventions, attributes and numbers of parameters so far. Most calls share theirs.
    signatures: FxHashSet<(ir::Convention, usize, usize)>,
}

impl<'c, F: FnMut(Property<'_, 'c>)> Walk<F> {
    fn report(&mut self, table: &'static Table, name: &str, holder: Value<'c>) {
        (self.found)(Property { table, name, holder: Some(holder) });
    }

    fn module(&mut self, module: &Module<'c>) {
        if module.has_assembly() {
            (self.found)(Property { table: &MODULE, name: "module asm", holder: None });
        }
        for ifunc in module.ifuncs() {
            self.report(&MODULE, "ifunc", ifunc);
        }
        for alias in module.aliases() {
            self.report(&MODULE, "alias", alias);
        }
        for name in MODULE.names() {
            if let Some(list) = name.strip_prefix('@').and_then(|name| module.global(name)) {
                self.report(&MODULE, name, *list);
            }
        }
    }

    fn symbol(&mut self, symbol: Value<'c>) {
        self.report(&LINKAGES, symbol.linkage().keyword(), symbol);
        for keyword in symbol.symbol_keywords() {
            self.report(&SYMBOLS, keyword, symbol);
        }
        self.metadata(symbol);
    }

    fn function(&mut self, function: Function<'c>) {
        self.symbol(*function);
        self.signature(*function, function.params().len());
        for instruction in function.instructions() {
            if instruction.is(Opcode::Call) {
                self.call(instruction);
            }
            if self.depth == Depth::All {
                for keyword in instruction.instruction_keywords() {
                    self.report(&FLAGS, keyword, instruction);
                }
                self.metadata(instruction);
            }
        }
    }

    fn call(&mut self, call: Value<'c>) {
        self.signature(call, call.args().len());
        for tag in call.bundle_tags() {
            let intrinsic = call.called_function().and_then(Function::intrinsic_name);
            let table = if intrinsic == Some("assume") { &ASSUMPTIONS } else { &BUNDLES };
            self.report(table, &tag, call);
        }
    }

    /// The convention and the attributes of a function or a call.
    fn signature(&mut self, holder: Value<'c>, parameter_count: usize) {
        let key = (holder.convention(), holder.attributes_key(), parameter_count);
        if self.depth == Depth::Refusable && !self.signatures.insert(key) {
            return;
        }
        self.report(&CONVENTIONS, &holder.convention().keyword(), holder);
        let parameters = (0..parameter_count as u32).map(Slot::Param);
        for slot in [Slot::Function, Slot::Result].into_iter().chain(parameters) {
            self.attributes(holder, slot);
        }
    }

    fn attributes(&mut self, holder: Value<'c>, slot: Slot) {
        for attribute in holder.attributes(slot) {
            if !attribute.is_string() {
                self.report(&ATTRIBUTES, &attribute.name(), holder);
            } else if self.depth == Depth::All {
                self.report(&STRING_ATTRIBUTES, &attribute.name(), holder);
            }
        }
    }

    fn metadata(&mut self, holder: Value<'c>) {
        if self.depth != Depth::All {
            return;
        }
        for (kind, _) in holder.attachments() {
            let name = self.metadata_names.entry(kind);
            let name = name.or_insert_with(|| holder.cx().metadata_kind_name(kind).into_owned());
            (self.found)(Property { table: &METADATA, name, holder: Some(holder) });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::fates::Effect::{self, Neither, Promise, Restriction};

    #[test]
    fn properties_are_counted_with_their_effects() {
        let source = br#"
            @scale = addrspace(1) externally_initialized global i32 0
            declare void @barrier() convergent "vendor"="x"
            define i32 @f(ptr noundef %p) {
              call void @barrier() convergent
              %a = load volatile i32, ptr %p, !range !0
              %b = add nsw i32 %a, 1
              %c = mul nsw i32 %b, 3, !vendor !{}
              ret i32 %c
            }
            !0 = !{i32 0, i32 9}"#;
        let context = ir::Context::new();
        let mut counts = BTreeMap::new();
        visit(&context.parse(source, "f.ll").unwrap(), Depth::All, |property| {
            let key = (property.table.noun, property.name.to_owned());
            counts.entry(key).or_insert((property.row(), 0)).1 += 1;
        });
        let with = |effect: Effect| -> Vec<_> {
            let found = counts.iter().filter(|(_, (row, _))| row.effect == effect);
            found.map(|((_, name), (_, count))| (name.as_str(), *count)).collect()
        };
        let restrictions = [("convergent", 2), ("volatile", 1), ("externally_initialized", 1)];
        assert_eq!(with(Restriction), restrictions);
        assert_eq!(with(Promise), [("noundef", 1), ("nsw", 2), ("range", 1)]);
        assert_eq!(with(Neither), [("ccc", 3), ("vendor", 1), ("external", 3), ("vendor", 1)]);
    }
}
