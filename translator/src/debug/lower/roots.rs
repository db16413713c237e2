//! The nodes from which all others are reached.
//!
//! Compatibility: they are taken in the reference's order, which tests of the text format check.

use ir::debug::{Kind, Link, Number};
use ir::{Global, Metadata, Module};
use rustc_hash::FxHashSet;

use super::nodes::{Role, Step};
use super::{Lowerer, Marks, Operand};
use crate::debug::PRODUCER_PREFIX;
use crate::debug::codes::flag;
use crate::debug::expression::without_address_space;
use crate::debug::schema::op;

/// The subprograms of declared functions, which the passes may replace.
const DECLARATIONS: &str = "spirv.dbg.declarations";

/// Afterwards the debug information of a declaration does not depend on the function.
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
            found.into_iter().for_each(|found| found.push(node));
            let start = stack.len();
            stack.extend(links.iter().filter_map(|&link| fields[link]));
            stack.extend(lists.iter().flat_map(|&list| fields.list(list).flatten()));
            stack[start..].reverse();
        }
    }
}

impl<'c> Lowerer<'_, 'c> {
    pub(super) fn roots(&mut self, marks: &Marks<'c>) {
        let mut found = Found::default();
        for &unit in &marks.units {
            let globals = unit.debug_node().list(Link::Globals).flatten();
            globals.for_each(|expression| self.note_storage(expression, Some(unit), None));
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
            self.bodies.extend(function.subprogram().map(|subprogram| (subprogram, function)));
        }
        marks.nodes.iter().for_each(|&node| found.search(node));
        self.module.named_metadata(DECLARATIONS).into_iter().for_each(|node| found.search(node));

        if !marks.records.is_empty() {
            self.none();
        }
        marks.units.iter().for_each(|&unit| self.unit(unit));
        found.types.iter().for_each(|&node| _ = self.node(node));
        found.subprograms.iter().for_each(|&node| self.subprogram(node));
        found.scopes.iter().chain(&found.globals).for_each(|&node| _ = self.node(node));
    }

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
        if global.is_some() {
            *known = Storage { unit: known.unit, ..new };
        }
    }

    /// A variable that holds only a part of the source's, or holds it elsewhere, is left out.
    pub(super) fn storage_of(&self, variable: Metadata<'c>) -> Step<'c> {
        let Some(storage) = self.storage.get(&variable) else { return Step::Nothing };
        let elements = storage.expression.map_or(&[][..], Metadata::expression_elements);
        let is_plain = without_address_space(elements).is_empty();
        match (storage.global, storage.expression) {
            (Some(global), _) if is_plain => Step::Value(*global),
            (None, Some(expression)) if !is_plain && self.flavour.non_semantic => {
                Step::Node(expression, Role::Operand)
            }
            _ => Step::Nothing,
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
        fields.list(Link::Imports).flatten().for_each(|import| _ = self.node(import));
    }

    fn subprogram(&mut self, subprogram: Metadata<'c>) {
        let function = self.node(subprogram);
        if !self.flavour.non_semantic {
            return;
        }
        let fields = subprogram.debug_node();
        let is_kernel = self.bodies.get(&subprogram).is_some_and(|body| body.is_kernel());
        if let Some(unit) =
            fields[Link::Unit].filter(|_| is_kernel || fields[Number::Flags] & flag::MAIN != 0)
        {
            let [producer, command_line] = [Link::Producer, Link::CommandLine]
                .map(|link| Operand::Id(self.string(unit.debug_node().text(link))));
            let operands =
                [Operand::Entry(function), Operand::Entry(self.node(unit)), producer, command_line];
            self.add(op::ENTRY_POINT, &operands);
        }
    }
}
