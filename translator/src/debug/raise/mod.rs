//! Debug information, from SPIR-V to LLVM.
//!
//! Nothing in the input is trusted: an operand of the wrong class counts as absent, and a node
//! that cannot do without it is left out.

mod code;
mod files;
mod nodes;
mod operands;
mod table;

use ir::debug::{Kind, Link, Node};
use ir::{Cx, Function, Metadata, Module, Value};
use rustc_hash::FxHashMap;
use spirv::Index;

pub use self::code::Position;
use self::nodes::{Gap, Made};
use self::table::Table;
use super::codes::Code;
use super::schema::op;

/// What the reverse translator provides.
pub trait Host<'c> {
    /// The value of an id, if it can be had here without adding code.
    fn value(&mut self, id: u32) -> Option<Value<'c>>;
}

/// The debug information of a module that is being translated.
pub struct Raiser<'m, 'c> {
    cx: Cx<'c>,
    module: &'m Module<'c>,
    table: Table<'m>,
    /// By id; `None` for what is left out, or is still being made.
    made: FxHashMap<u32, Option<Made<'c>>>,
    /// By the id of a source or a path.
    files: FxHashMap<u32, Option<Metadata<'c>>>,
    /// Links that wait, since they may lead back to their node.
    gaps: Vec<Gap<'c>>,
    /// The gaps for `lists`.
    open_lists: Vec<Gap<'c>>,
    /// The lists that are filled at the end, by the id of their unit or function.
    lists: FxHashMap<(u32, Link), Vec<Metadata<'c>>>,
    /// The functions that have a subprogram, by its id.
    functions: FxHashMap<u32, Function<'c>>,
}

impl<'m, 'c> Raiser<'m, 'c> {
    /// `None` for a module without a compilation unit.
    pub fn new(
        module: &'m Module<'c>,
        index: &'m Index<'m>,
        host: &mut dyn Host<'c>,
    ) -> Option<Self> {
        let (made, files, gaps, open_lists, lists, functions) = Default::default();
        let table = Table::new(index)?;
        let mut raiser = Self {
            cx: module.cx(),
            module,
            table,
            made,
            files,
            gaps,
            open_lists,
            lists,
            functions,
        };
        raiser.describe_module(host);
        Some(raiser)
    }

    fn describe_module(&mut self, host: &mut dyn Host<'c>) {
        let (cx, mut units, mut languages) = (self.cx, Vec::new(), Vec::new());
        for id in self.table.units.clone() {
            let Some((unit, entry)) = self.node(id, host).zip(self.table.get(id)) else { continue };
            units.push(unit.node);
            // LLVM has no name for these, so the number itself is kept.
            let language = self.table.number_at(entry, 3);
            if language > 6 && Code::Language.lookup(language, entry.flavour).is_none() {
                languages.push(cx.node(&[unit.node, cx.metadata_i32(language)]));
            }
        }
        let (maximum, warning) = (7, 2);
        let flag = |behaviour, name, value| {
            cx.node(&[cx.metadata_i32(behaviour), cx.metadata_string(name), value])
        };
        let mut flags =
            vec![flag(maximum, "Dwarf Version", cx.metadata_i32(self.table.dwarf_version()))];
        flags.extend(
            (!languages.is_empty())
                .then(|| flag(warning, "Source Lang Literal", cx.node(&languages))),
        );
        flags.push(flag(warning, "Debug Info Version", cx.metadata_i32(3)));
        self.module.add_named_metadata("llvm.module.flags", &flags);
        self.module.add_named_metadata("llvm.dbg.cu", &units);
    }

    /// Makes the nodes that the code has not asked for, once all functions are there.
    pub fn finish(mut self, host: &mut dyn Host<'c>) {
        let order = std::mem::take(&mut self.table.order);
        for &(id, op) in &order {
            if matches!(op, op::FUNCTION | op::GLOBAL | op::LOCAL | op::IMPORT | op::ENUM) {
                self.list(id, host);
            }
        }
        self.fill_gaps(host);
        // A type comes after its parts, so this finds the outermost of those that nothing uses.
        // The unit retains them, and the declarations of functions too.
        let mut retained = Vec::new();
        for &(id, op) in order.iter().rev() {
            if matches!(op, op::COMPOSITE | op::TYPEDEF | op::DECLARATION)
                && !self.made.contains_key(&id)
            {
                retained.extend(self.node(id, host).filter(|made| made.function == 0));
                self.fill_gaps(host);
            }
        }
        for made in retained.into_iter().rev() {
            self.lists.entry((made.unit, Link::Elements)).or_default().push(made.node);
        }
        for gap in std::mem::take(&mut self.open_lists) {
            let list = self.lists.get(&(gap.id, gap.link)).map(|list| self.cx.node(list));
            gap.node.replace_operand(gap.filler, list);
        }
        self.locate_calls();
    }

    /// Adds a node to the list of the unit or the function that owns it.
    fn list(&mut self, id: u32, host: &mut dyn Host<'c>) -> Option<()> {
        let made = self.node(id, host)?;
        let (owner, node) = match made.kind {
            Kind::LocalVariable | Kind::Import if made.function != 0 => {
                ((made.function, Link::Elements), made.node)
            }
            Kind::Import => ((made.unit, Link::Imports), made.node),
            Kind::GlobalVariable => {
                ((made.unit, Link::Globals), self.global_expression(id, made, host)?)
            }
            Kind::CompositeType => ((made.unit, Link::Enums), made.node),
            _ => return None,
        };
        self.lists.entry(owner).or_default().push(node);
        Some(())
    }

    /// Joins a global variable to its storage or its value.
    fn global_expression(
        &mut self,
        id: u32,
        made: Made<'c>,
        host: &mut dyn Host<'c>,
    ) -> Option<Metadata<'c>> {
        use super::expression::{CONSTU, STACK_VALUE};
        let storage = self.table.get(id)?.word(7);
        let value = self.table.is_value(storage).then(|| host.value(storage)).flatten();
        let global = value.and_then(Value::as_global);
        if global.is_none() && !made.node.debug_node().distinct {
            return None;
        }
        let expression = match value.and_then(|value| value.as_int().or(value.float_bits())) {
            Some(bits) => self.cx.debug_expression(&[CONSTU, bits, STACK_VALUE]),
            None => self.expression_for(storage, made, host),
        };
        let expression = expression.or_else(|| self.cx.debug_expression(&[]));
        let node = Node::new(Kind::GlobalExpression).with(Link::Subject, made.node);
        let node = node.with(Link::Expression, expression).make(self.cx);
        global.inspect(|global| global.add_debug_expression(node));
        Some(node)
    }
}
