//! Macros. LLVM has a tree of included files, and SPIR-V a list in which each macro names its file.

use ir::Metadata;
use ir::debug::{Macro, MacroKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sources::path_of;
use super::{DebugLowerer, Operand};
use crate::debug::schema::op;

impl<'c> DebugLowerer<'_, 'c> {
    /// Makes an entry for each macro of a unit, in the order in which the preprocessor met them.
    pub(super) fn macros(&mut self, unit: Metadata<'c>) {
        let mut definitions = FxHashMap::default();
        for (file, Macro { kind, line, subject: name, contents: value }) in in_order(unit) {
            let path = file.map(|file| path_of(&file.debug_node())).unwrap_or_default();
            let mut operands = vec![Operand::Id(self.string(path)), Operand::Number(line)];
            if kind == MacroKind::Define {
                let name_text = name.and_then(Metadata::as_string).unwrap_or_default();
                operands.push(Operand::Id(self.string(name_text)));
                if let Some(value) = value.and_then(Metadata::as_string) {
                    operands.push(Operand::Id(self.string(value)));
                }
                definitions.insert(name, self.add(op::MACRO_DEF, &operands));
            } else {
                let definition = definitions.get(&name).copied();
                operands.push(Operand::Entry(definition.unwrap_or_else(|| self.none_entry())));
                self.add(op::MACRO_UNDEF, &operands);
            }
        }
    }
}

/// Each `#define` and `#undef` of a unit, with its file. Those from the command line have none.
fn in_order(unit: Metadata<'_>) -> Vec<(Option<Metadata<'_>>, Macro<'_>)> {
    let mut macros = Vec::new();
    // Lists may share files, so taking a file each time could take exponential time.
    let mut seen = FxHashSet::default();
    let mut open = Vec::from_iter(unit.macros().map(|list| (None, list.operands())));
    while let Some((file, rest)) = open.last_mut() {
        let Some(node) = rest.next() else {
            open.pop();
            continue;
        };
        match node.and_then(Metadata::as_macro) {
            Some(included) if included.kind == MacroKind::File => {
                let list = included.contents.filter(|_| seen.insert(node));
                open.extend(list.map(|list| (included.subject, list.operands())));
            }
            Some(found) => macros.push((*file, found)),
            None => {}
        }
    }
    macros
}
