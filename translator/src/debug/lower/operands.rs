//! What each slot of a node's row becomes.

use ir::Metadata;
use ir::debug::{Kind, Link, Node, Number};
use spirv::{Capability, Extension};

use super::nodes::{Role, Step};
use super::sources::path_of;
use super::{Lowerer, Operand};
use crate::debug::MAX_OPERANDS;
use crate::debug::codes::{flag, lower_flags, tag};
use crate::debug::schema::{Class, Row, Slot, op};

/// The version of the instruction sets.
const VERSION: u32 = 0x1_0000;

fn number<'c>(value: u64) -> Step<'c> {
    Step::Ready(Operand::Number(value as u32))
}

/// A node or a constant.
fn reference(to: Option<Metadata<'_>>) -> Step<'_> {
    to.map_or(Step::Nothing, |to| to.as_value().map_or(Step::Node(to, Role::Operand), Step::Value))
}

fn integer(bound: Option<Metadata<'_>>) -> Option<i64> {
    bound?.as_value()?.as_signed()
}

impl<'c> Lowerer<'_, 'c> {
    fn row(&mut self, fields: &Node<'c>) -> Option<&'static Row> {
        let row = Row::of_node(fields, self.flavour)?;
        if row.op == op::MODULE_INTEL {
            let builder = self.host.builder();
            builder.target().allows(Extension::INTEL_debug_module).then_some(())?;
            builder.require_capability(Capability::DebugInfoModuleINTEL);
        }
        Some(row)
    }

    /// The instruction for a node and the steps that make it, if the flavour has one.
    pub(super) fn steps(
        &mut self,
        node: Metadata<'c>,
        fields: &Node<'c>,
    ) -> Option<(u32, Vec<Step<'c>>)> {
        let row = self.row(fields)?;
        // Only here may a composite name members that come later, and it must.
        let precedes_members = self.flavour.published && !self.flavour.non_semantic;
        let (mut steps, mut required) = (Vec::with_capacity(16), 0);
        for (slot, optional) in row.slots(self.flavour) {
            if row.op == op::COMPOSITE && slot.is_list() {
                steps.push(Step::Announce);
                steps.extend(precedes_members.then_some(Step::Place));
            }
            self.slot(slot, node, fields, &mut steps);
            let is_absent = match steps.last() {
                Some(Step::Text(text)) => text.is_empty(),
                last => matches!(last, Some(Step::Nothing)),
            };
            if !(optional && is_absent) {
                required = steps.len();
            }
        }
        steps.truncate(required);
        // Compatibility: the reference's readers expect a stray word after the tag.
        if row.op == op::IMPORT && !self.flavour.non_semantic && !self.flavour.published {
            steps.insert(2, number(0));
        }
        if row.op == op::MODULE_INTEL {
            for step in &mut steps {
                if let Step::Ready(Operand::Number(number)) = *step {
                    *step = Step::Ready(Operand::Literal(number));
                }
            }
        }
        steps.extend((row.op != op::COMPOSITE || !precedes_members).then_some(Step::Place));
        if row.op == op::FUNCTION {
            let retained = fields.list(Link::Elements).flatten();
            steps.push(Step::Announce);
            steps.extend(retained.map(|retained| Step::Node(retained, Role::Follower)));
        }
        let parameters = fields[Link::TemplateParameters];
        if parameters.is_some_and(|list| list.operand_count() > 0 || !self.flavour.published)
            && matches!(row.op, op::COMPOSITE | op::FUNCTION | op::DECLARATION)
        {
            steps.push(Step::Node(node, Role::Template));
        }
        Some((row.op, steps))
    }

    fn slot(
        &mut self,
        slot: Slot,
        node: Metadata<'c>,
        fields: &Node<'c>,
        steps: &mut Vec<Step<'c>>,
    ) {
        let (flavour, cx) = (self.flavour, self.module.cx());
        let is_composite = fields.kind == Kind::CompositeType;
        let void = Step::Ready(Operand::Id(self.void));
        let step = match slot {
            // Compatibility: what the reference writes for a field that is absent.
            Slot::Text(Link::LinkageName) | Slot::Ref(Link::Type, Class::Type)
                if is_composite
                    && !flavour.published
                    && slot.link().is_some_and(|link| fields[link].is_none()) =>
            {
                if matches!(slot, Slot::Text(_)) { Step::Nothing } else { void }
            }
            Slot::Source
                if !flavour.published
                    && matches!(fields.kind, Kind::TypeParameter | Kind::ValueParameter) =>
            {
                Step::Nothing
            }
            Slot::Flags(0) if !flavour.published => Step::Nothing,

            Slot::Text(link) => Step::Text(fields.text(link)),
            Slot::Source => {
                let (line, column) = (fields[Number::Line], fields[Number::Column]);
                Step::Source(fields[Link::File], line as u32, column as u32)
            }
            Slot::Parent => self.parent(node, fields),
            Slot::Number(field) => number(fields[field]),
            Slot::Bits(field) => Step::Ready(Operand::Size(fields[field])),
            Slot::Coded(field, code) => number(code.lower(fields[field], flavour).into()),
            Slot::Flags(0) => number(0),
            Slot::Flags(_) => number(lower_flags(flags(fields), flavour).into()),
            Slot::Ref(link, _) => reference(fields[link]),
            Slot::Switch => Step::Value(cx.const_bool(fields[Number::Switch] != 0)),
            Slot::Value => {
                let value = fields[Link::Subject].and_then(Metadata::as_value);
                let is_parameter = fields.kind == Kind::ValueParameter;
                let is_static = fields[Number::Flags] & flag::STATIC != 0;
                let value =
                    value.filter(|_| is_parameter || is_static).and_then(|value| self.value(value));
                // With no value at all, a parameter would pass for a type.
                let null = is_parameter.then(|| Step::Value(cx.pointer(ir::space::PRIVATE).zero()));
                value.map(Step::Ready).or(null).unwrap_or(Step::Nothing)
            }
            Slot::Version => number(VERSION.into()),
            Slot::DwarfVersion => {
                let mut flags = self.module.named_metadata("llvm.module.flags").into_iter();
                let flag = flags
                    .find(|flag| flag.string_at(1).is_some_and(|name| name == "Dwarf Version"));
                number(flag.and_then(|flag| flag.int_at(2)).unwrap_or(0).into())
            }
            Slot::Unused => Step::Nothing,
            Slot::Lanes => {
                let range = fields.list(Link::Elements).flatten().next();
                number(
                    range.and_then(|range| integer(range.debug_node()[Link::Count])).unwrap_or(0)
                        as u64,
                )
            }
            Slot::Storage => self.storage_of(node),
            Slot::Body => self.bodies.get(&node).map_or(Step::Nothing, |body| Step::Value(**body)),
            Slot::Argument => match fields[Number::Argument] {
                0 => Step::Nothing,
                argument if flavour.published => number(argument),
                argument => Step::Ready(Operand::Literal(argument as u32)),
            },
            Slot::List(link, _) => return steps.extend(fields.list(link).map(reference)),
            Slot::Dimensions => return self.dimensions(fields, steps),
            Slot::Enumerators => {
                let all = fields.list(Link::Elements).flatten().take(MAX_OPERANDS / 2 - 4);
                for enumerator in
                    all.map(Metadata::debug_node).filter(|e| e.kind == Kind::Enumerator)
                {
                    if let Some(value) = enumerator[Link::Subject].and_then(Metadata::as_int) {
                        steps.push(Step::Ready(Operand::Size(value)));
                        steps.push(Step::Text(enumerator.text(Link::Name)));
                    }
                }
                return;
            }
            Slot::Types => {
                let mut types = fields.list(Link::Elements);
                let result = types.next().filter(|result| result.is_some() || !flavour.published);
                steps.push(result.map_or(void, reference));
                return steps.extend(types.map(reference));
            }
            Slot::If(_) | Slot::Optional => unreachable!("`Row::slots` leaves these out"),
        };
        steps.push(step);
    }

    fn parent(&mut self, node: Metadata<'c>, fields: &Node<'c>) -> Step<'c> {
        let is_global = fields.kind == Kind::GlobalVariable;
        let listed_by = is_global.then(|| self.storage.get(&node)?.unit).flatten();
        let unit =
            Step::Node(fields[Link::Unit].or(listed_by).unwrap_or(self.first_unit), Role::Parent);
        let Some(scope) = fields[Link::Scope] else { return unit };
        match scope.debug_kind() {
            Kind::Subprogram | Kind::Block | Kind::Namespace | Kind::Unit => {
                Step::Node(scope, Role::Parent)
            }
            Kind::File
                if is_global || self.flavour.published || fields.kind == Kind::Subprogram =>
            {
                unit
            }
            Kind::File => Step::Text(path_of(&scope.debug_node()).into()),
            Kind::CompositeType if is_global => unit,
            _ if self.row(&scope.debug_node()).is_none() => unit,
            _ => Step::Node(scope, Role::Parent),
        }
    }

    /// The counts; then, unless those say it all, the lower bounds. A variable or an expression
    /// is a count if there is no lower bound, and otherwise the upper bound.
    fn dimensions(&mut self, fields: &Node<'c>, steps: &mut Vec<Step<'c>>) {
        let wide = |value: i64| Step::Value(self.module.cx().int(64).const_signed(value));
        let (mut counts, mut lower_bounds, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        for range in fields.list(Link::Elements).flatten().map(Metadata::debug_node) {
            let [count, lower, upper] =
                [Link::Count, Link::LowerBound, Link::UpperBound].map(|link| range[link]);
            // Only Fortran gives upper bounds, and it counts from 1.
            let start = if lower.is_some() { integer(lower) } else { Some(upper.is_some().into()) };
            let known =
                integer(count).or_else(|| integer(upper)?.checked_sub(start?)?.checked_add(1));
            sizes.extend(known.filter(|&known| start == Some(0) && (1..1 << 32).contains(&known)));
            counts.push(match known {
                Some(-1) if self.flavour.published => Step::Nothing,
                Some(known) => wide(known),
                None if count.is_some() => reference(count.filter(|_| start == Some(0))),
                None => reference(upper.filter(|_| integer(upper).is_none())),
            });
            lower_bounds.push(match start {
                Some(0) if upper.is_none() => Step::Nothing,
                Some(start) => wide(start),
                None => reference(lower),
            });
        }
        if self.flavour.published && sizes.len() == counts.len() {
            steps.extend(sizes.into_iter().map(|size| Step::Ready(Operand::Size(size as u64))));
        } else {
            steps.extend(counts.into_iter().chain(lower_bounds));
        }
    }
}

/// A node's flags, with those that its tag or its place implies.
fn flags(fields: &Node<'_>) -> u64 {
    let own = fields[Number::Flags];
    own | match fields[Number::Tag] {
        tag::REFERENCE => flag::LVALUE,
        tag::RVALUE_REFERENCE => flag::RVALUE,
        tag::MEMBER | tag::VARIABLE | tag::SUBPROGRAM if own & flag::ACCESS == 0 => {
            let declared = fields[Link::Declaration].filter(|_| fields.kind == Kind::Subprogram);
            let declared = declared.map_or(0, |declared| declared.debug_node()[Number::Flags]);
            let scope =
                fields[Link::Scope].filter(|scope| scope.debug_kind() == Kind::CompositeType);
            match scope.filter(|_| matches!(fields.kind, Kind::DerivedType | Kind::Subprogram)) {
                Some(_) if declared & flag::ACCESS != 0 => declared & flag::ACCESS,
                Some(scope) if scope.debug_node()[Number::Tag] == tag::CLASS => flag::PRIVATE,
                Some(_) => flag::PUBLIC,
                None => 0,
            }
        }
        _ => 0,
    }
}
