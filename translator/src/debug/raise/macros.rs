//! Macros. SPIR-V does not say which file includes which, so each run of macros from one file
//! becomes a `DIMacroFile` of the unit. That keeps their order.

use ir::Metadata;
use ir::debug::{Macro, MacroKind};

use super::{DebugRaiser, Host};
use crate::debug::position;
use crate::debug::schema::op;

impl<'c> DebugRaiser<'_, 'c> {
    /// Gives each unit the macros that follow it. The first also gets those before it.
    pub(super) fn macros(&mut self, order: &[(u32, u32)], host: &mut dyn Host<'c>) {
        let mut unit = self.table.units[0];
        let mut macros = Vec::new();
        for &(id, op) in order {
            if op == op::COMPILATION_UNIT && id != unit {
                self.set_macros(unit, &std::mem::take(&mut macros), host);
                unit = id;
            } else if matches!(op, op::MACRO_DEF | op::MACRO_UNDEF) {
                macros.extend(self.one_macro(id));
            }
        }
        self.set_macros(unit, &macros, host);
    }

    /// The id of a macro's source, and its node. An `#undef` without a definition has no name.
    fn one_macro(&self, id: u32) -> Option<(u32, Metadata<'c>)> {
        let debug = self.table.get(id)?;
        let text = |id| self.string(&self.table.text(id)?);
        let (kind, definition, value) = if debug.op == op::MACRO_DEF {
            (MacroKind::Define, debug, text(debug.word(position::MACRO_VALUE)))
        } else {
            let definition = self.table.get(debug.word(position::MACRO_DEFINITION));
            (MacroKind::Undefine, definition.filter(|found| found.op == op::MACRO_DEF)?, None)
        };
        let name = text(definition.word(position::MACRO_NAME))?;
        let line = self.table.number_at(debug, position::MACRO_LINE);
        let node = Macro { kind, line, subject: Some(name), contents: value }.make(self.cx);
        Some((debug.word(position::MACRO_SOURCE), node))
    }

    fn set_macros(&mut self, unit: u32, macros: &[(u32, Metadata<'c>)], host: &mut dyn Host<'c>) {
        if macros.is_empty() {
            return;
        }
        let Some(unit) = self.node(unit, host) else { return };
        let mut list = Vec::new();
        for run in macros.chunk_by(|one, next| one.0 == next.0) {
            let nodes: Vec<_> = run.iter().map(|&(_, node)| node).collect();
            // The macros of the command line have an empty path, which gives no file.
            if let Some(file) = self.file(run[0].0) {
                let contents = Some(self.cx.node(&nodes));
                let file = Macro { kind: MacroKind::File, line: 0, subject: Some(file), contents };
                list.push(file.make(self.cx));
            } else {
                list.extend(nodes);
            }
        }
        unit.node.set_macros(self.cx.node(&list));
    }
}
