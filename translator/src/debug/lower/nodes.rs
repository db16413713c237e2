//! Gives each node an entry, after the nodes that it refers to, without recursion.
//!
//! Cycles are cut at composites: one may be referred to as soon as it has reached its members.

use std::borrow::Cow;

use ir::Metadata;
use ir::debug::{Kind, Link, Node};
use rustc_hash::FxHashMap;

use super::{Form, Lowerer, Operand, Ref};
use crate::debug::expression::{LAST_PUBLISHED, split};
use crate::debug::schema::op;

/// A step in the making of an entry.
#[derive(Clone)]
pub enum Step<'c> {
    Ready(Operand),
    /// `DebugInfoNone`.
    Nothing,
    Text(Cow<'c, str>),
    Value(ir::Value<'c>),
    /// A file, a line and a column.
    Source(Option<Metadata<'c>>, u32, u32),
    Node(Metadata<'c>, Role),
    /// From here on, other entries may refer to this one.
    Announce,
    /// The entry takes its place in the order.
    Place,
}

/// Why a node is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// As an operand. A type's `DebugTypeTemplate` stands for it.
    Operand,
    Parent,
    /// As the operand of its own `DebugTypeTemplate`.
    Target,
    /// As no operand.
    Follower,
    /// As no operand, and not the node but its `DebugTypeTemplate`.
    Template,
}

/// An entry in the making.
struct Frame<'c> {
    /// The last comes first.
    steps: Vec<Step<'c>>,
    is_available: bool,
    /// `Progress::announcements` when the work on it was last taken up.
    entered: usize,
}

#[derive(Default)]
pub struct Progress<'c> {
    /// By node, and whether the entry is the node's template.
    entries: FxHashMap<(Metadata<'c>, bool), Ref>,
    frames: FxHashMap<Ref, Frame<'c>>,
    announcements: usize,
}

impl<'c> Lowerer<'_, 'c> {
    /// The entry for a node; that of `DebugInfoNone` if the flavour cannot express it.
    pub(super) fn node(&mut self, root: Metadata<'c>) -> Ref {
        let root = self.open(root, false);
        if !self.progress.frames.contains_key(&root) {
            return root;
        }
        let mut stack = vec![root];
        while let Some(&entry) = stack.last() {
            let step = self.progress.frames.get_mut(&entry).and_then(|frame| frame.steps.pop());
            match step {
                Some(step) => stack.extend(self.take(entry, step)),
                None => {
                    self.progress.frames.remove(&entry);
                    stack.pop();
                }
            }
        }
        root
    }

    fn open(&mut self, node: Metadata<'c>, template: bool) -> Ref {
        if let Some(&entry) = self.progress.entries.get(&(node, template)) {
            return entry;
        }
        let fields = node.debug_node();
        let plan =
            if template { Some(template_steps(node, &fields)) } else { self.steps(node, &fields) };
        let entry = match plan {
            Some((op, mut steps)) => {
                let entry = self.reserve(Form { op, operands: Vec::with_capacity(steps.len()) });
                steps.reverse();
                let frame = Frame { steps, is_available: false, entered: usize::MAX };
                self.progress.frames.insert(entry, frame);
                entry
            }
            None if fields.kind == Kind::Expression
                && self.can_express(node.expression_elements()) =>
            {
                self.expression(node.expression_elements())
            }
            None => self.none_entry(),
        };
        self.progress.entries.insert((node, template), entry);
        entry
    }

    /// Takes a step for `entry`, or returns another entry that must be worked on first.
    fn take(&mut self, entry: Ref, step: Step<'c>) -> Option<Ref> {
        let operand = match step {
            Step::Ready(operand) => operand,
            Step::Nothing => self.none(),
            Step::Text(text) => Operand::Id(self.string(text)),
            Step::Value(value) => self.value(value).unwrap_or_else(|| self.none()),
            Step::Source(file, line, column) => {
                Operand::Entry(self.source(file, line, column).entry)
            }
            Step::Announce | Step::Place => {
                self.frame(entry).is_available = true;
                match step {
                    Step::Place => self.order.push(entry),
                    _ => self.progress.announcements += 1,
                }
                return None;
            }
            Step::Node(node, role) => {
                let other = self.open(node, role == Role::Template);
                // Work that is under way can go on if a composite has been announced since.
                let announcements = self.progress.announcements;
                if let Some(frame) = self.progress.frames.get_mut(&other)
                    && !frame.is_available
                    && std::mem::replace(&mut frame.entered, announcements) != announcements
                {
                    self.frame(entry).steps.push(step);
                    return Some(other);
                }
                match role {
                    Role::Operand => {
                        Operand::Entry(self.finished_template(node, other).unwrap_or(other))
                    }
                    Role::Target => Operand::Entry(other),
                    Role::Parent => Operand::Parent(other),
                    Role::Follower | Role::Template => return None,
                }
            }
        };
        self.entries[entry].form.operands.push(operand);
        None
    }

    fn frame(&mut self, entry: Ref) -> &mut Frame<'c> {
        self.progress.frames.get_mut(&entry).expect("an entry that takes a step has a frame")
    }

    fn finished_template(&self, node: Metadata<'c>, entry: Ref) -> Option<Ref> {
        let is_type = self.entries[entry].form.op == op::COMPOSITE;
        let template = is_type.then(|| self.progress.entries.get(&(node, true)))??;
        Some(*template).filter(|template| !self.progress.frames.contains_key(template))
    }

    pub(super) fn can_express(&self, elements: &[u64]) -> bool {
        split(elements).is_some_and(|steps| {
            steps.iter().all(|(operation, operands)| {
                (self.extra_expressions || operation.spirv <= LAST_PUBLISHED)
                    && operands.iter().all(|operand| operand >> 32 == 0)
            })
        })
    }

    fn expression(&mut self, elements: &[u64]) -> Ref {
        let mut operations = Vec::new();
        for (operation, operands) in split(elements).unwrap_or_default() {
            let numbers = [operation.spirv].into_iter().chain(operands.iter().map(|&n| n as u32));
            let numbers: Vec<_> = numbers.map(Operand::Number).collect();
            operations.push(Operand::Entry(self.add(op::OPERATION, &numbers)));
        }
        self.add(op::EXPRESSION, &operations)
    }
}

fn template_steps<'c>(node: Metadata<'c>, fields: &Node<'c>) -> (u32, Vec<Step<'c>>) {
    let parameters = fields.list(Link::TemplateParameters).flatten();
    let mut steps = vec![Step::Node(node, Role::Target)];
    steps.extend(parameters.map(|parameter| Step::Node(parameter, Role::Operand)));
    steps.push(Step::Place);
    (op::TEMPLATE, steps)
}
