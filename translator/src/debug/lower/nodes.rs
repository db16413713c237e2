//! Gives each node an entry, after the nodes that it refers to, without recursion.
//!
//! Cycles are cut at composites. In `struct List { List *next; }` the struct needs its member, the
//! member its pointer type, and that the struct. So a composite *announces* itself before its
//! members, and from then on other entries may refer to it although it is not finished.

use std::borrow::Cow;

use ir::Metadata;
use ir::debug::{Kind, Link, Node};
use rustc_hash::FxHashMap;

use super::{DebugLowerer, EntryIndex, Operand, SymbolicInst};
use crate::debug::expression::{LAST_PUBLISHED, split};
use crate::debug::schema::op;

/// A step in the making of an entry.
#[derive(Clone)]
pub enum Step<'c> {
    Ready(Operand),
    /// `DebugInfoNone`.
    InfoNone,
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
    /// As an operand. If the node is a type with a `DebugTypeTemplate`, the operand names that.
    Operand,
    /// As the operand that names a scope.
    Parent,
    /// As the operand of its own `DebugTypeTemplate`.
    Target,
    /// Only so that it is written next, as a function's variables are. It adds no operand.
    Follower,
    /// Only so that its `DebugTypeTemplate` is written next. It adds no operand.
    Template,
}

/// An entry in the making.
struct Frame<'c> {
    /// The steps that remain, as a stack: the next is at the end.
    steps: Vec<Step<'c>>,
    /// Whether other entries may refer to this one.
    is_available: bool,
    /// The value of `Progress::announcements` when another entry last waited for this one.
    entered: Option<usize>,
}

/// What an entry stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'c> {
    Node(Metadata<'c>),
    /// The `DebugTypeTemplate` of a node that has template parameters.
    Template(Metadata<'c>),
}

#[derive(Default)]
pub struct Progress<'c> {
    entries: FxHashMap<Key<'c>, EntryIndex>,
    /// The entries that are not finished.
    frames: FxHashMap<EntryIndex, Frame<'c>>,
    announcements: usize,
}

impl<'c> DebugLowerer<'_, 'c> {
    /// The entry for a node; that of `DebugInfoNone` if the flavour cannot express it.
    pub(super) fn node(&mut self, root: Metadata<'c>) -> EntryIndex {
        let root = self.open(Key::Node(root));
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

    /// Finds an entry, or makes it with the steps that will finish it.
    fn open(&mut self, key: Key<'c>) -> EntryIndex {
        if let Some(&entry) = self.progress.entries.get(&key) {
            return entry;
        }
        let (Key::Node(node) | Key::Template(node)) = key;
        let fields = node.debug_node();
        let plan = match key {
            Key::Node(_) => self.steps(node, &fields),
            Key::Template(_) => Some(template_steps(node, &fields)),
        };
        let entry = match plan {
            Some((op, mut steps)) => {
                let entry =
                    self.reserve(SymbolicInst { op, operands: Vec::with_capacity(steps.len()) });
                steps.reverse();
                let frame = Frame { steps, is_available: false, entered: None };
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
        self.progress.entries.insert(key, entry);
        entry
    }

    /// Takes a step for `entry`, or returns another entry that must be worked on first.
    fn take(&mut self, entry: EntryIndex, step: Step<'c>) -> Option<EntryIndex> {
        let operand = match step {
            Step::Ready(operand) => operand,
            Step::InfoNone => self.none(),
            Step::Text(text) => Operand::Id(self.string(text)),
            Step::Value(value) => self.value(value).unwrap_or_else(|| self.none()),
            Step::Source(file, line, column) => {
                Operand::Entry(self.source(file, line, column).entry)
            }
            Step::Announce => {
                self.frame(entry).is_available = true;
                self.progress.announcements += 1;
                return None;
            }
            Step::Place => {
                self.frame(entry).is_available = true;
                self.order.push(entry);
                return None;
            }
            Step::Node(node, role) => {
                let key =
                    if role == Role::Template { Key::Template(node) } else { Key::Node(node) };
                let other = self.open(key);
                if self.enter(other) {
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

    /// Says whether an entry must be worked on before another refers to it. One that is already
    /// under way is entered again only after an announcement, which may have cut the cycle that
    /// it waits in. Otherwise the reference to it is a forward one.
    fn enter(&mut self, entry: EntryIndex) -> bool {
        let now = Some(self.progress.announcements);
        let Some(frame) = self.progress.frames.get_mut(&entry) else { return false };
        if frame.is_available || frame.entered == now {
            return false;
        }
        frame.entered = now;
        true
    }

    fn frame(&mut self, entry: EntryIndex) -> &mut Frame<'c> {
        self.progress.frames.get_mut(&entry).expect("an entry that takes a step has a frame")
    }

    /// The `DebugTypeTemplate` of a composite, if it has one and that is finished.
    fn finished_template(&self, node: Metadata<'c>, entry: EntryIndex) -> Option<EntryIndex> {
        if self.entries[entry].form.op != op::TYPE_COMPOSITE {
            return None;
        }
        let template = self.progress.entries.get(&Key::Template(node)).copied();
        template.filter(|template| !self.progress.frames.contains_key(template))
    }

    /// Whether the flavour has each operation of an expression, and each operand fits a word.
    pub(super) fn can_express(&self, elements: &[u64]) -> bool {
        split(elements).is_some_and(|steps| {
            steps.iter().all(|(operation, operands)| {
                (self.extra_expressions || operation.spirv <= LAST_PUBLISHED)
                    && operands.iter().all(|operand| operand >> 32 == 0)
            })
        })
    }

    fn expression(&mut self, elements: &[u64]) -> EntryIndex {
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
    (op::TYPE_TEMPLATE, steps)
}
