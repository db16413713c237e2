//! Makes each node after those that it refers to, without recursion.
//!
//! The links through which a sound module has cycles are left as gaps and filled later. A cycle
//! through any other link is damage, and is cut.

use std::collections::hash_map;

use ir::Metadata;
use ir::debug::{Kind, Link, MAX_SCOPE_DEPTH, Node, Number};

use super::table::Entry;
use super::{Host, Raiser};
use crate::debug::expression::Operation;
use crate::debug::schema::{Class, Slot, op};

/// A node, and what others need to know of it.
#[derive(Clone, Copy)]
pub struct Made<'c> {
    pub node: Metadata<'c>,
    pub op: u32,
    pub kind: Kind,
    /// The bits of a type or a variable.
    pub size: u64,
    pub unit: u32,
    /// The id of the function that it is or is in, or 0. For a location, the outermost caller.
    pub function: u32,
    depth: u32,
}

/// A link that is filled later.
pub struct Gap<'c> {
    pub node: Metadata<'c>,
    pub id: u32,
    pub link: Link,
    /// What it holds until then. Being distinct, that keeps the node apart from all others.
    pub filler: Metadata<'c>,
}

/// A node in the making.
pub struct Draft<'c> {
    pub id: u32,
    pub op: u32,
    pub fields: Node<'c>,
    pub parent: Option<Made<'c>>,
    /// The size that its operands imply.
    pub size: u64,
    pub gaps: Vec<Link>,
}

impl Made<'_> {
    pub fn is_local_scope(&self) -> bool {
        matches!(self.op, op::FUNCTION | op::DISCRIMINATOR) || self.kind == Kind::Block
    }

    fn is_member(&self) -> bool {
        matches!(self.op, op::MEMBER | op::INHERITANCE)
    }

    pub fn is(&self, class: Class) -> bool {
        use Kind::*;
        let kind = self.kind;
        match class {
            Class::Type | Class::KnownType => {
                matches!(
                    kind,
                    BasicType | DerivedType | CompositeType | SubroutineType | StringType
                ) && !self.is_member()
            }
            Class::Signature => kind == SubroutineType,
            Class::Element => self.is_member() || kind == Subprogram,
            Class::StaticMember => self.is_member(),
            Class::Declaration => self.op == op::DECLARATION,
            Class::Parameter => matches!(kind, TypeParameter | ValueParameter),
            Class::Subrange => kind == Subrange,
            Class::Computed | Class::Bound => {
                matches!(kind, LocalVariable | GlobalVariable | Expression)
            }
            Class::Expression => kind == Expression,
            Class::Entity => {
                self.is(Class::Type)
                    || self.is_member()
                    || matches!(
                        kind,
                        Namespace | Module | Subprogram | GlobalVariable | LocalVariable | Import
                    )
            }
            Class::Location => kind == Location,
        }
    }
}

/// The link of a slot that is left as a gap.
pub fn gap_of(number: u32, slot: Slot) -> Option<Link> {
    slot.link().filter(|_| {
        matches!((number, slot), (op::COMPOSITE, Slot::List(..)) | (op::FUNCTION, Slot::Ref(..)))
    })
}

impl<'c> Raiser<'_, 'c> {
    /// The node of an id, which is made if need be.
    pub(super) fn node(&mut self, root: u32, host: &mut dyn Host<'c>) -> Option<Made<'c>> {
        let root = self.table.target(root);
        if let Some(&known) = self.made.get(&root) {
            return known;
        }
        let mut stack = vec![(root, false)];
        while let Some((id, is_ready)) = stack.pop() {
            if is_ready {
                let made = self.make(id, host);
                self.made.insert(id, made);
            } else if let hash_map::Entry::Vacant(vacant) = self.made.entry(id) {
                vacant.insert(None);
                stack.push((id, true));
                self.needs(id, &mut stack);
            }
        }
        self.made[&root]
    }

    fn needs(&self, id: u32, stack: &mut Vec<(u32, bool)>) -> Option<()> {
        let (row, flavour, operands) = self.table.row(id)?;
        let mut need = |id: u32| stack.push((self.table.target(id), false));
        self.table.owners.get(&id).into_iter().for_each(|&owner| need(owner));
        for (slot, words) in (Entry { op: row.op, flavour, operands: &operands }).slots(row) {
            let refers = matches!(
                slot,
                Slot::Parent | Slot::Ref(..) | Slot::List(..) | Slot::Dimensions | Slot::Types
            );
            if refers && gap_of(row.op, slot).is_none() {
                words.iter().rev().for_each(|&word| need(word));
            }
        }
        Some(())
    }

    /// A node that has been made, if it is of the class.
    pub(super) fn known(&self, id: u32, class: Class) -> Option<Made<'c>> {
        let made = |id| self.made.get(&self.table.target(id)).copied().flatten();
        // Other producers let a template's parameter stand for its type.
        let parameter = self.table.get(id).filter(|entry| entry.op == op::PARAMETER);
        let actual =
            || made(parameter.filter(|_| matches!(class, Class::Type | Class::KnownType))?.word(1));
        actual().or_else(|| made(id)).filter(|made| made.is(class))
    }

    fn make(&mut self, id: u32, host: &mut dyn Host<'c>) -> Option<Made<'c>> {
        let unit = self.table.units[0];
        if let Some(entry) = self.table.get(id).filter(|entry| entry.op == op::EXPRESSION) {
            let node = self.expression(entry)?;
            return Some(Made {
                node,
                kind: Kind::Expression,
                op: entry.op,
                size: 0,
                unit,
                function: 0,
                depth: 0,
            });
        }
        let Draft { op, mut fields, parent, size, gaps, .. } = self.draft(id, host)?;
        let mut made = Made {
            node: self.cx.node(&[]),
            kind: fields.kind,
            op,
            size: if fields[Number::Size] == 0 { size } else { fields[Number::Size] },
            unit: parent.map_or(unit, |parent| parent.unit),
            function: parent.map_or(0, |parent| parent.function),
            depth: parent.map_or(0, |parent| parent.depth + 1),
        };
        match op {
            op::UNIT => made.unit = id,
            op::FUNCTION => {
                (made.function, made.depth) = (id, 0);
                fields[Link::Unit] = Some(self.made.get(&made.unit).copied()??.node);
            }
            op::INLINED_AT => {
                let outer = self
                    .table
                    .get(id)?
                    .operands
                    .last()
                    .and_then(|&last| self.known(last, Class::Location));
                if let Some(outer) = outer.filter(|outer| Some(outer.node) == fields[Link::Subject])
                {
                    (made.function, made.depth) = (outer.function, made.depth.max(outer.depth + 1));
                }
            }
            _ => {}
        }
        if made.depth >= MAX_SCOPE_DEPTH {
            return None;
        }
        let fillers: Vec<_> =
            gaps.iter().map(|&link| *fields[link].insert(self.cx.distinct_node(&[]))).collect();
        made.node = fields.make(self.cx);
        let gap = |(link, filler)| Gap { node: made.node, id, link, filler };
        self.gaps.extend(gaps.into_iter().zip(fillers).map(gap));
        Some(made)
    }

    /// Fills all gaps but those for the lists of units and functions.
    pub(super) fn fill_gaps(&mut self, host: &mut dyn Host<'c>) {
        while let Some(gap) = self.gaps.pop() {
            let Some((row, flavour, operands)) = self.table.row(gap.id) else { continue };
            let mut slots = (Entry { op: row.op, flavour, operands: &operands }).slots(row);
            let value = match slots.find(|&(slot, _)| gap_of(row.op, slot) == Some(gap.link)) {
                _ if gap.link == Link::TemplateParameters => {
                    let template =
                        self.table.templates.get(&gap.id).and_then(|&id| self.table.get(id));
                    let parameters = template.map(|template| template.operands[1..].to_vec());
                    Some(self.list_of(&parameters.unwrap_or_default(), Class::Parameter, host))
                }
                Some((Slot::List(_, class), words)) => Some(self.list_of(words, class, host)),
                Some((Slot::Ref(_, class), &[word])) => {
                    let node =
                        self.node(word, host).filter(|made| made.is(class)).map(|made| made.node);
                    node.or_else(|| (class == Class::Signature).then(|| self.empty_signature()))
                }
                _ => {
                    self.open_lists.push(gap);
                    continue;
                }
            };
            gap.node.replace_operand(gap.filler, value);
        }
    }

    pub(super) fn empty_signature(&self) -> Metadata<'c> {
        Node::new(Kind::SubroutineType).with(Link::Elements, self.cx.node(&[])).make(self.cx)
    }

    fn list_of(&mut self, ids: &[u32], class: Class, host: &mut dyn Host<'c>) -> Metadata<'c> {
        let items = ids.iter().filter_map(|&id| self.node(id, host)).filter(|made| made.is(class));
        let items: Vec<_> = items.map(|made| made.node).collect();
        self.cx.node(&items)
    }

    fn expression(&self, entry: Entry<'_>) -> Option<Metadata<'c>> {
        let mut elements = Vec::new();
        for &id in entry.operands {
            let step = self.table.get(id).filter(|step| step.op == op::OPERATION)?;
            let operation = Operation::from_spirv(self.table.number_at(step, 0))?;
            elements.push(operation.llvm);
            let operands = step.operands.get(1..=operation.operands)?;
            elements.extend(
                operands.iter().map(|&word| u64::from(self.table.number(step.flavour, word))),
            );
        }
        self.cx.debug_expression(&elements)
    }
}
