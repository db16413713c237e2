//! The nodes from which all others are reached.
//!
//! Compatibility: they are taken in the reference's order: units, types, subprograms, other scopes,
//! globals, and then what the records need. Khronos tests check the order of the instructions, such
//! as DebugInfo/DebugInfoLLVMArg.ll and DebugInfo/NonSemantic/DebugFunction.cl.

use ir::debug::{Kind, Link, Number};
use ir::{Global, Metadata, Module};
use rustc_hash::FxHashSet;

use super::nodes::{Role, Step};
use super::{DebugLowerer, Marks, Operand};
use crate::debug::PRODUCER_PREFIX;
use crate::debug::codes::flag;
use crate::debug::expression::without_address_space;
use crate::debug::schema::op;

/// Named metadata that lists the subprograms of declared functions.
const DECLARATIONS: &str = "spirv.dbg.declarations";

/// Lists the subprograms of declared functions in named metadata. Afterwards a pass may replace or
/// erase such a function without losing its debug information.
pub fn retain_declarations(module: &Module<'_>) {
    if module.has_named_metadata("llvm.dbg.cu") && !module.has_named_metadata(DECLARATIONS) {
        let declarations = module.functions().filter(|function| function.is_declaration());
        let subprograms: Vec<_> =
            declarations.filter_map(|function| function.subprogram()).collect();
        if !subprograms.is_empty() {
            module.add_named_metadata(DECLARATIONS, &subprograms);
        }
    }
}

/// Where a global variable of the source is.
#[derive(Clone, Copy)]
pub struct Storage<'c> {
    pub unit: Option<Metadata<'c>>,
    global: Option<Global<'c>>,
    expression: Option<Metadata<'c>>,
}

/// Nodes by kind, each before those that it refers to.
#[derive(Default)]
struct Found<'c> {
    seen: FxHashSet<Metadata<'c>>,
    types: Vec<Metadata<'c>>,
    subprograms: Vec<Metadata<'c>>,
    scopes: Vec<Metadata<'c>>,
    globals: Vec<Metadata<'c>>,
}

impl<'c> Found<'c> {
    fn search(&mut self, root: Metadata<'c>) {
        use Link::*;
        if self.seen.contains(&root) {
            return;
        }
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            if !self.seen.insert(node) {
                continue;
            }
            let fields = node.debug_node();
            let (found, links, lists): (_, &[Link], &[Link]) = match fields.kind {
                Kind::Unit => (None, &[], &[Globals, Enums, Elements, Imports]),
                Kind::GlobalExpression | Kind::Import => (None, &[Subject], &[]),
                Kind::GlobalVariable => (Some(&mut self.globals), &[Scope, Type, Declaration], &[]),
                Kind::Subprogram => (
                    Some(&mut self.subprograms),
                    &[Scope, Unit, Type],
                    &[TemplateParameters, Elements],
                ),
                Kind::Block | Kind::BlockFile | Kind::Namespace | Kind::Module => {
                    (Some(&mut self.scopes), &[Scope], &[])
                }
                Kind::BasicType
                | Kind::DerivedType
                | Kind::CompositeType
                | Kind::SubroutineType
                | Kind::StringType => (Some(&mut self.types), &[Scope, Type], &[Elements]),
                _ => (None, &[Scope, Type], &[]),
            };
            if let Some(found) = found {
                found.push(node);
            }
            let start = stack.len();
            stack.extend(links.iter().filter_map(|&link| fields[link]));
            stack.extend(lists.iter().flat_map(|&list| fields.list(list).flatten()));
            stack[start..].reverse();
        }
    }
}

impl<'c> DebugLowerer<'_, 'c> {
    /// Makes the entries of all nodes that the units, the globals and the functions lead to.
    pub(super) fn roots(&mut self, marks: &Marks<'c>) {
        let mut found = Found::default();
        for &unit in &marks.units {
            for expression in unit.debug_node().list(Link::Globals).flatten() {
                self.note_storage(expression, Some(unit), None);
            }
            found.search(unit);
        }
        let dbg = self.module.cx().metadata_kind("dbg");
        for global in self.module.globals() {
            for (_, expression) in global.attachments().into_iter().filter(|found| found.0 == dbg) {
                self.note_storage(expression, None, Some(global));
                found.search(expression);
            }
        }
        for function in self.module.functions().filter(|function| !function.is_declaration()) {
            if let Some(subprogram) = function.subprogram() {
                self.bodies.insert(subprogram, function);
            }
        }
        for &node in &marks.nodes {
            found.search(node);
        }
        for node in self.module.named_metadata(DECLARATIONS) {
            found.search(node);
        }

        for subprogram in found.subprograms.iter().map(|it| it.debug_node()) {
            for retained in subprogram.list(Link::Elements).flatten() {
                if retained.debug_node().kind == Kind::GlobalExpression {
                    self.note_storage(retained, subprogram[Link::Unit], None);
                }
            }
        }

        if !marks.records.is_empty() {
            self.none();
        }
        for &unit in &marks.units {
            self.unit(unit);
        }
        for &ty in &found.types {
            self.node(ty);
        }
        for &subprogram in &found.subprograms {
            self.subprogram(subprogram);
        }
        for &node in found.scopes.iter().chain(&found.globals) {
            self.node(node);
        }
    }

    /// Notes a `DIGlobalVariableExpression` that a unit or a function lists, or that a global has.
    fn note_storage(
        &mut self,
        node: Metadata<'c>,
        unit: Option<Metadata<'c>>,
        global: Option<Global<'c>>,
    ) {
        let fields = node.debug_node();
        let Some(variable) = fields[Link::Subject] else { return };
        let new = Storage { unit, global, expression: fields[Link::Expression] };
        let known = self.storage.entry(variable).or_insert(new);
        let unit = known.unit.or(unit);
        *known = Storage { unit, ..if global.is_some() { new } else { *known } };
    }

    /// The global that holds a source variable, or else the expression for its value. A global with
    /// an expression of its own, such as one fragment of the variable, is left out.
    pub(super) fn storage_of(&self, variable: Metadata<'c>) -> Step<'c> {
        let Some(storage) = self.storage.get(&variable) else { return Step::InfoNone };
        let elements = storage.expression.map_or(&[][..], Metadata::expression_elements);
        let is_plain = without_address_space(elements).is_empty();
        match (storage.global, storage.expression) {
            (Some(global), _) if is_plain => Step::Value(*global),
            (None, Some(expression)) if !is_plain && self.flavour.non_semantic => {
                Step::Node(expression, Role::Operand)
            }
            _ => Step::InfoNone,
        }
    }

    fn unit(&mut self, unit: Metadata<'c>) {
        let fields = unit.debug_node();
        self.source(fields[Link::File], 0, 0);
        if !self.flavour.non_semantic {
            self.module_processed(&format!("{PRODUCER_PREFIX}{}", fields.text(Link::Producer)));
        } else if unit == self.first_unit {
            let identifier = self.string(fields[Number::DwoId].to_string());
            let may_repeat = Operand::Number(1);
            self.add(op::BUILD_IDENTIFIER, &[Operand::Id(identifier), may_repeat]);
            let path = self.string(fields.text(Link::SplitName));
            self.add(op::STORAGE_PATH, &[Operand::Id(path)]);
        }
        self.node(unit);
        self.macros(unit);
        for import in fields.list(Link::Imports).flatten() {
            self.node(import);
        }
    }

    /// Makes the entry of a subprogram, and the `DebugEntryPoint` of a kernel or a main program.
    fn subprogram(&mut self, subprogram: Metadata<'c>) {
        let function = self.node(subprogram);
        if !self.flavour.non_semantic {
            return;
        }
        let fields = subprogram.debug_node();
        let is_kernel = self.bodies.get(&subprogram).is_some_and(|body| body.is_kernel());
        let is_main = fields[Number::Flags] & flag::MAIN != 0;
        if (is_kernel || is_main)
            && let Some(unit) = fields[Link::Unit]
        {
            let [producer, command_line] = [Link::Producer, Link::CommandLine]
                .map(|link| Operand::Id(self.string(unit.debug_node().text(link))));
            let operands =
                [Operand::Entry(function), Operand::Entry(self.node(unit)), producer, command_line];
            self.add(op::ENTRY_POINT, &operands);
        }
    }
}
