//! Makes each node after those that it refers to, without recursion.
//!
//! A valid module has cycles through certain links: a struct lists its members, and each member
//! names the struct as its scope. Such a link holds a placeholder at first, and is set later. A
//! cycle through any other link is damage, and is cut.

use std::collections::hash_map;

use ir::Metadata;
use ir::debug::{Kind, Link, MAX_SCOPE_DEPTH, Node, Number};

use super::table::DebugInst;
use super::{DebugRaiser, Host};
use crate::debug::expression::Operation;
use crate::debug::position;
use crate::debug::schema::{Class, Field, op};

/// A node, and what others need to know of it.
#[derive(Clone, Copy)]
pub struct Raised<'c> {
    pub node: Metadata<'c>,
    pub op: u32,
    pub kind: Kind,
    /// The bits of a type or a variable.
    pub size: u64,
    /// The id of its compilation unit.
    pub unit: u32,
    /// The id of the subprogram that it is or is in. For a location, that of the outermost caller.
    pub function: Option<u32>,
    /// How many scopes or inlined calls lie between it and its function or unit.
    depth: u32,
}

/// A link that is set after its node is made.
pub struct DeferredLink<'c> {
    pub node: Metadata<'c>,
    pub id: u32,
    pub link: Link,
    /// What the link holds until then. It is a distinct node, so that LLVM does not merge two
    /// unfinished nodes that look alike.
    pub placeholder: Metadata<'c>,
}

/// A node in the making.
pub struct Draft<'c> {
    pub id: u32,
    pub op: u32,
    pub fields: Node<'c>,
    pub parent: Option<Raised<'c>>,
    /// The size that its operands imply.
    pub size: u64,
    pub deferred: Vec<Link>,
}

/// A step of the depth-first walk over the ids.
enum Task {
    Visit(u32),
    /// The dependencies of the node have been made.
    Make(u32),
}

impl Raised<'_> {
    pub fn is_local_scope(&self) -> bool {
        matches!(self.op, op::FUNCTION | op::LEXICAL_BLOCK_DISCRIMINATOR)
            || self.kind == Kind::Block
    }

    fn is_member(&self) -> bool {
        matches!(self.op, op::TYPE_MEMBER | op::TYPE_INHERITANCE)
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
            Class::Declaration => self.op == op::FUNCTION_DECLARATION,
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

/// The link of a field that may close a cycle, and so is deferred.
pub fn deferred_link(number: u32, field: Field) -> Option<Link> {
    field.link().filter(|_| {
        matches!(
            (number, field),
            (op::TYPE_COMPOSITE, Field::List(..)) | (op::FUNCTION, Field::Ref(..))
        )
    })
}

impl<'c> DebugRaiser<'_, 'c> {
    /// The node of an id, which is made if need be.
    pub(super) fn node(&mut self, root: u32, host: &mut dyn Host<'c>) -> Option<Raised<'c>> {
        let root = self.table.target(root);
        if let Some(&known) = self.raised.get(&root) {
            return known;
        }
        let mut stack = vec![Task::Visit(root)];
        while let Some(task) = stack.pop() {
            match task {
                Task::Visit(id) => {
                    if let hash_map::Entry::Vacant(vacant) = self.raised.entry(id) {
                        vacant.insert(None);
                        stack.push(Task::Make(id));
                        self.push_dependencies(id, &mut stack);
                    }
                }
                Task::Make(id) => {
                    let raised = self.make(id, host);
                    self.raised.insert(id, raised);
                }
            }
        }
        self.raised[&root]
    }

    /// Pushes the nodes that must be made before this one, so that the first is on top.
    fn push_dependencies(&self, id: u32, stack: &mut Vec<Task>) {
        let Some(inst) = self.table.node_inst(id) else { return };
        if let Some(&owner) = self.table.owners.get(&id) {
            stack.push(Task::Visit(self.table.target(owner)));
        }
        for (field, words) in inst.fields() {
            let refers = matches!(
                field,
                Field::Parent | Field::Ref(..) | Field::List(..) | Field::Dimensions | Field::Types
            );
            if refers && deferred_link(inst.row.op, field).is_none() {
                stack.extend(words.iter().rev().map(|&word| Task::Visit(self.table.target(word))));
            }
        }
    }

    /// A node that has been made, if it is of the class.
    pub(super) fn known(&self, id: u32, class: Class) -> Option<Raised<'c>> {
        let lookup = |id| self.raised.get(&self.table.target(id)).copied().flatten();
        // Other producers write a template's parameter `T` where its actual type is meant.
        if matches!(class, Class::Type | Class::KnownType)
            && let Some(debug) = self.table.get(id)
            && debug.op == op::TYPE_TEMPLATE_PARAMETER
            && let Some(actual) = lookup(debug.word(position::TEMPLATE_PARAMETER_TYPE))
        {
            return actual.is(class).then_some(actual);
        }
        lookup(id).filter(|raised| raised.is(class))
    }

    fn make(&mut self, id: u32, host: &mut dyn Host<'c>) -> Option<Raised<'c>> {
        let unit = self.table.units[0];
        if let Some(debug) = self.table.get(id).filter(|debug| debug.op == op::EXPRESSION) {
            let node = self.expression(debug)?;
            return Some(Raised {
                node,
                kind: Kind::Expression,
                op: debug.op,
                size: 0,
                unit,
                function: None,
                depth: 0,
            });
        }
        let Draft { op, mut fields, parent, size, deferred, .. } = self.draft(id, host)?;
        let mut raised = Raised {
            node: self.cx.node(&[]),
            kind: fields.kind,
            op,
            size: if fields[Number::Size] == 0 { size } else { fields[Number::Size] },
            unit: parent.map_or(unit, |parent| parent.unit),
            function: parent.and_then(|parent| parent.function),
            depth: parent.map_or(0, |parent| parent.depth + 1),
        };
        match op {
            op::COMPILATION_UNIT => raised.unit = id,
            op::FUNCTION => {
                raised.function = Some(id);
                raised.depth = 0;
                fields[Link::Unit] = Some(self.raised.get(&raised.unit).copied()??.node);
            }
            op::INLINED_AT => {
                // The last operand may be the call that this one is inlined in.
                if let Some(&last) = self.table.get(id)?.operands.last()
                    && let Some(outer) = self.known(last, Class::Location)
                    && fields[Link::Subject] == Some(outer.node)
                {
                    raised.function = outer.function;
                    raised.depth = raised.depth.max(outer.depth + 1);
                }
            }
            _ => {}
        }
        if raised.depth >= MAX_SCOPE_DEPTH {
            return None;
        }
        for &link in &deferred {
            fields[link] = Some(self.cx.distinct_node(&[]));
        }
        raised.node = fields.make(self.cx);
        for link in deferred {
            let placeholder = fields[link].expect("the loop above has set each of these links");
            self.deferred.push(DeferredLink { node: raised.node, id, link, placeholder });
        }
        Some(raised)
    }

    /// Sets the deferred links, except the lists of units and functions, which grow until the end.
    pub(super) fn set_deferred_links(&mut self, host: &mut dyn Host<'c>) {
        while let Some(pending) = self.deferred.pop() {
            let Some(inst) = self.table.node_inst(pending.id) else { continue };
            let field = inst
                .fields()
                .find(|&(field, _)| deferred_link(inst.row.op, field) == Some(pending.link));
            let value = match field {
                Some((Field::List(_, class), words)) => Some(self.list_of(words, class, host)),
                Some((Field::Ref(_, class), &[word])) => match self.node(word, host) {
                    Some(raised) if raised.is(class) => Some(raised.node),
                    _ if class == Class::Signature => Some(self.empty_signature()),
                    _ => None,
                },
                _ if pending.link == Link::TemplateParameters => {
                    Some(self.template_parameters(pending.id, host))
                }
                _ => {
                    self.open_lists.push(pending);
                    continue;
                }
            };
            pending.node.replace_operand(pending.placeholder, value);
        }
    }

    fn template_parameters(&mut self, id: u32, host: &mut dyn Host<'c>) -> Metadata<'c> {
        let template = self.table.templates.get(&id).and_then(|&id| self.table.get(id));
        let parameters =
            template.map(|template| template.operands[position::TEMPLATE_PARAMETERS..].to_vec());
        self.list_of(&parameters.unwrap_or_default(), Class::Parameter, host)
    }

    pub(super) fn empty_signature(&self) -> Metadata<'c> {
        Node::new(Kind::SubroutineType).with(Link::Elements, self.cx.node(&[])).make(self.cx)
    }

    fn list_of(&mut self, ids: &[u32], class: Class, host: &mut dyn Host<'c>) -> Metadata<'c> {
        let items =
            ids.iter().filter_map(|&id| self.node(id, host)).filter(|raised| raised.is(class));
        let items: Vec<_> = items.map(|raised| raised.node).collect();
        self.cx.node(&items)
    }

    fn expression(&self, debug: DebugInst<'_>) -> Option<Metadata<'c>> {
        let mut elements = Vec::new();
        for &id in debug.operands {
            let step = self.table.get(id).filter(|step| step.op == op::OPERATION)?;
            let operation =
                Operation::from_spirv(self.table.number_at(step, position::OPERATION_CODE))?;
            elements.push(operation.llvm);
            let operands =
                step.operands.get(position::OPERATION_OPERANDS..)?.get(..operation.operands)?;
            elements.extend(
                operands.iter().map(|&word| u64::from(self.table.number(step.flavour, word))),
            );
        }
        self.cx.debug_expression(&elements)
    }
}
