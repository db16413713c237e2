//! Debug information, from SPIR-V to LLVM.
//!
//! Nothing in the input is trusted: an operand of the wrong class counts as absent, and a node
//! that cannot do without it is left out.
//!
//! `table` indexes the debug instructions. `nodes` and `operands` make a node when `code` first
//! needs it, and [`DebugRaiser::finish`] makes the rest.

mod code;
mod complete;
mod files;
mod macros;
mod nodes;
mod operands;
mod table;

use ir::debug::{FUNCTIONS_LIST_THEIR_STATICS, Kind, Link, Node, SOURCE_LANGUAGE_FLAG};
use ir::{Cx, Function, Metadata, Module, Value};
use rustc_hash::FxHashMap;
use spirv::{Index, SourceLanguage};

pub use self::code::Position;
use self::nodes::{DeferredLink, Raised};
use self::table::DebugTable;
use super::codes::Enumeration;
use super::expression::{CONSTU, STACK_VALUE};
use super::position;
use super::schema::op;

/// LLVM's numbers for how the linker merges a module flag.
const MERGE_WITH_WARNING: u32 = 2;
const MERGE_TO_MAXIMUM: u32 = 7;
/// The version of LLVM's debug metadata.
const DEBUG_INFO_VERSION: u32 = 3;

/// What the reverse translator provides.
pub trait Host<'c> {
    /// The value of an id, if it can be had here without adding code.
    fn value(&mut self, id: u32) -> Option<Value<'c>>;
}

/// The debug information of a module that is being translated.
pub struct DebugRaiser<'m, 'c> {
    cx: Cx<'c>,
    module: &'m Module<'c>,
    table: DebugTable<'m>,
    /// The node of each id; `None` for one that is left out, or is still being made.
    raised: FxHashMap<u32, Option<Raised<'c>>>,
    /// The file of each path, by the id of its `OpString`.
    files: FxHashMap<u32, Option<Metadata<'c>>>,
    /// The links that are not set yet, since they may lead back to their node.
    deferred: Vec<DeferredLink<'c>>,
    /// The links that will hold one of `lists`.
    open_lists: Vec<DeferredLink<'c>>,
    /// The lists that are filled at the end, by the id of their unit or function.
    lists: FxHashMap<(u32, Link), Vec<Metadata<'c>>>,
    /// The functions that have a subprogram, by its id.
    functions: FxHashMap<u32, Function<'c>>,
}

impl<'m, 'c> DebugRaiser<'m, 'c> {
    /// `None` for a module without a compilation unit.
    pub fn new(
        module: &'m Module<'c>,
        index: &'m Index<'m>,
        host: &mut dyn Host<'c>,
    ) -> Option<Self> {
        let mut raiser = Self {
            cx: module.cx(),
            module,
            table: DebugTable::new(index)?,
            raised: FxHashMap::default(),
            files: FxHashMap::default(),
            deferred: Vec::new(),
            open_lists: Vec::new(),
            lists: FxHashMap::default(),
            functions: FxHashMap::default(),
        };
        raiser.describe_module(host);
        Some(raiser)
    }

    /// Makes the units, and the module flags without which LLVM ignores them.
    fn describe_module(&mut self, host: &mut dyn Host<'c>) {
        let cx = self.cx;
        let mut units = Vec::new();
        let mut languages = Vec::new();
        for id in self.table.units.clone() {
            let Some((unit, debug)) = self.node(id, host).zip(self.table.get(id)) else { continue };
            units.push(unit.node);
            // For a language that DWARF has no number for, a module flag keeps SPIR-V's.
            let language = self.table.number_at(debug, position::UNIT_LANGUAGE);
            if language > SourceLanguage::CPP_for_OpenCL.0
                && Enumeration::Language.lookup(language, debug.flavour).is_none()
            {
                languages.push(cx.node(&[unit.node, cx.metadata_i32(language)]));
            }
        }
        let flag = |behaviour, name, value| {
            cx.node(&[cx.metadata_i32(behaviour), cx.metadata_string(name), value])
        };
        let dwarf_version = cx.metadata_i32(self.table.dwarf_version());
        let mut flags = vec![flag(MERGE_TO_MAXIMUM, "Dwarf Version", dwarf_version)];
        if !languages.is_empty() {
            flags.push(flag(MERGE_WITH_WARNING, SOURCE_LANGUAGE_FLAG, cx.node(&languages)));
        }
        flags.push(flag(
            MERGE_WITH_WARNING,
            "Debug Info Version",
            cx.metadata_i32(DEBUG_INFO_VERSION),
        ));
        self.module.add_named_metadata("llvm.module.flags", &flags);
        self.module.add_named_metadata("llvm.dbg.cu", &units);
    }

    /// Makes the nodes that the code has not asked for, once all functions are there.
    pub fn finish(mut self, host: &mut dyn Host<'c>) {
        let order = std::mem::take(&mut self.table.order);
        for &(id, op) in &order {
            if matches!(
                op,
                op::FUNCTION
                    | op::GLOBAL_VARIABLE
                    | op::LOCAL_VARIABLE
                    | op::IMPORTED_ENTITY
                    | op::TYPE_ENUM
            ) {
                self.list(id, host);
            }
        }
        self.macros(&order, host);
        self.set_deferred_links(host);
        // The unit retains the types and the declarations of functions that nothing uses. A type
        // comes after its parts, so going backwards retains only the outermost.
        let mut retained = Vec::new();
        for &(id, op) in order.iter().rev() {
            if matches!(op, op::TYPE_COMPOSITE | op::TYPEDEF | op::FUNCTION_DECLARATION)
                && !self.raised.contains_key(&id)
            {
                retained.extend(self.node(id, host).filter(|raised| raised.function.is_none()));
                self.set_deferred_links(host);
            }
        }
        for raised in retained.into_iter().rev() {
            self.lists.entry((raised.unit, Link::Elements)).or_default().push(raised.node);
        }
        for pending in std::mem::take(&mut self.open_lists) {
            let list = self.lists.get(&(pending.id, pending.link)).map(|list| self.cx.node(list));
            pending.node.replace_operand(pending.placeholder, list);
        }
        self.locate_calls();
    }

    /// Adds a node to the list of the unit or the function that owns it.
    fn list(&mut self, id: u32, host: &mut dyn Host<'c>) -> Option<()> {
        let raised = self.node(id, host)?;
        let local_list = raised.function.filter(|_| FUNCTIONS_LIST_THEIR_STATICS);
        let list_or = |link| local_list.map_or((raised.unit, link), |id| (id, Link::Elements));
        let (owner, node) = match raised.kind {
            Kind::LocalVariable | Kind::Import if let Some(function) = raised.function => {
                ((function, Link::Elements), raised.node)
            }
            Kind::Import => ((raised.unit, Link::Imports), raised.node),
            Kind::GlobalVariable => {
                (list_or(Link::Globals), self.global_expression(id, raised, host)?)
            }
            Kind::CompositeType => (list_or(Link::Enums), raised.node),
            _ => return None,
        };
        self.lists.entry(owner).or_default().push(node);
        Some(())
    }

    /// Makes the `DIGlobalVariableExpression` that joins a variable to its storage or its value.
    fn global_expression(
        &mut self,
        id: u32,
        raised: Raised<'c>,
        host: &mut dyn Host<'c>,
    ) -> Option<Metadata<'c>> {
        let storage = self.table.get(id)?.word(position::GLOBAL_STORAGE);
        let value = self.value(storage, host);
        let global = value.and_then(Value::as_global);
        // A variable that is only declared, and has no storage here, is not listed.
        if global.is_none() && !raised.node.debug_node().distinct {
            return None;
        }
        let expression = match value.and_then(|value| value.as_int().or(value.float_bits())) {
            Some(bits) => self.cx.debug_expression(&[CONSTU, bits, STACK_VALUE]),
            None => self.expression_for(storage, raised, host),
        };
        let expression = expression.or_else(|| self.cx.debug_expression(&[]));
        let node = Node::new(Kind::GlobalExpression).with(Link::Subject, raised.node);
        let node = node.with(Link::Expression, expression).make(self.cx);
        if let Some(global) = global {
            global.add_debug_expression(node);
        }
        Some(node)
    }

    /// The value of an id, unless it names debug information.
    fn value(&self, id: u32, host: &mut dyn Host<'c>) -> Option<Value<'c>> {
        if self.table.is_value(id) { host.value(id) } else { None }
    }
}
