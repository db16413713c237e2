//! What each field of a node's row becomes.

use ir::Metadata;
use ir::debug::{Kind, Link, Node, Number};
use spirv::{Capability, Extension};

use super::nodes::{Role, Step};
use super::sources::path_of;
use super::{DebugLowerer, Operand};
use crate::debug::codes::{flag, lower_address_space, lower_flags, tag};
use crate::debug::schema::{Class, Field, NodeRow, op};
use crate::debug::{MAX_OPERANDS, position};

/// The version of the instruction sets.
const VERSION: u32 = 0x1_0000;
/// The enumerators that one instruction holds, at two operands each.
const MAX_ENUMERATORS: usize = (MAX_OPERANDS - position::ENUM_ENUMERATORS) / 2;

fn number<'c>(value: u64) -> Step<'c> {
    Step::Ready(Operand::Number(value as u32))
}

/// The step for a field that holds a node or a constant.
fn reference(to: Option<Metadata<'_>>) -> Step<'_> {
    let Some(to) = to else { return Step::InfoNone };
    to.as_value().map_or(Step::Node(to, Role::Operand), Step::Value)
}

fn integer(bound: Option<Metadata<'_>>) -> Option<i64> {
    bound?.as_value()?.as_signed()
}

impl<'c> DebugLowerer<'_, 'c> {
    /// The row that writes a node, if the flavour and the allowed extensions have one.
    fn row(&mut self, fields: &Node<'c>) -> Option<&'static NodeRow> {
        let row = NodeRow::of_node(fields, self.flavour)?;
        if row.op == op::MODULE_INTEL {
            let builder = self.host.builder();
            if !builder.target().allows(Extension::INTEL_debug_module) {
                return None;
            }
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
        // In `OpenCL.DebugInfo.100` a member names its composite, which must come first, and the
        // composite refers forward to its members. In the other flavours the members come first.
        let precedes_members =
            row.op == op::TYPE_COMPOSITE && self.flavour.published && !self.flavour.non_semantic;
        let mut steps = Vec::with_capacity(16);
        let mut required = 0;
        for (field, optional) in row.fields(self.flavour) {
            if row.op == op::TYPE_COMPOSITE && field.is_list() {
                steps.push(Step::Announce);
                if precedes_members {
                    steps.push(Step::Place);
                }
            }
            self.field(field, node, fields, &mut steps);
            let is_absent = match steps.last() {
                Some(Step::Text(text)) => text.is_empty(),
                last => matches!(last, Some(Step::InfoNone)),
            };
            if !(optional && is_absent) {
                required = steps.len();
            }
        }
        steps.truncate(required);
        // Compatibility: the reference's reader, which drivers have, expects one more word here.
        if row.op == op::IMPORTED_ENTITY && !self.flavour.non_semantic && !self.flavour.published {
            steps.insert(position::IMPORT_PADDING, number(0));
        }
        // The module of Intel's extension has literals in every flavour.
        if row.op == op::MODULE_INTEL {
            for step in &mut steps {
                if let Step::Ready(Operand::Number(number)) = *step {
                    *step = Step::Ready(Operand::Literal(number));
                }
            }
        }
        if !precedes_members {
            steps.push(Step::Place);
        }
        if row.op == op::FUNCTION {
            let retained = fields.list(Link::Elements).flatten();
            steps.push(Step::Announce);
            steps.extend(retained.map(|retained| Step::Node(retained, Role::Follower)));
        }
        let parameters = fields[Link::TemplateParameters];
        if parameters.is_some_and(|list| list.operand_count() > 0 || !self.flavour.published)
            && matches!(row.op, op::TYPE_COMPOSITE | op::FUNCTION | op::FUNCTION_DECLARATION)
        {
            steps.push(Step::Node(node, Role::Template));
        }
        Some((row.op, steps))
    }

    /// Adds the steps for the operands of one field.
    fn field(
        &mut self,
        field: Field,
        node: Metadata<'c>,
        fields: &Node<'c>,
        steps: &mut Vec<Step<'c>>,
    ) {
        if !self.flavour.published
            && let Some(step) = self.reference_quirk(field, fields)
        {
            steps.push(step);
            return;
        }
        let step = match field {
            Field::List(link, _) => return steps.extend(fields.list(link).map(reference)),
            Field::Dimensions => return self.dimensions(fields, steps),
            Field::Enumerators => return enumerators(fields, steps),
            Field::Types => return self.signature_types(fields, steps),

            Field::Text(link) => Step::Text(fields.text(link)),
            Field::Source => {
                let line = fields[Number::Line] as u32;
                let column = fields[Number::Column] as u32;
                Step::Source(fields[Link::File], line, column)
            }
            Field::Parent => self.parent(node, fields),
            Field::Number(which) => number(fields[which]),
            Field::Bits(which) => Step::Ready(Operand::Size(fields[which])),
            Field::Coded(which, enumeration) => {
                number(enumeration.lower(fields[which], self.flavour).into())
            }
            Field::StorageClass => number(lower_address_space(fields[Number::AddressSpace]).into()),
            Field::Flags(0) => number(0),
            Field::Flags(_) => number(lower_flags(flags(fields), self.flavour).into()),
            Field::Ref(link, _) => reference(fields[link]),
            Field::Switch => Step::Value(self.module.cx().const_bool(fields[Number::Switch] != 0)),
            Field::Value => self.constant_of(fields),
            Field::Version => number(VERSION.into()),
            Field::DwarfVersion => number(self.dwarf_version().into()),
            Field::Unused => Step::InfoNone,
            Field::Lanes => number(lanes(fields).unwrap_or(0) as u64),
            Field::Storage => self.storage_of(node),
            Field::Body => {
                self.bodies.get(&node).map_or(Step::InfoNone, |body| Step::Value(**body))
            }
            Field::Argument => match fields[Number::Argument] {
                0 => Step::InfoNone,
                argument if self.flavour.published => number(argument),
                argument => Step::Ready(Operand::Literal(argument as u32)),
            },
            Field::If(_) | Field::Optional => unreachable!("`NodeRow::fields` leaves these out"),
        };
        steps.push(step);
    }

    /// Compatibility: the flavours without a specification write an absent field as the reference
    /// does, since its reader, which drivers have, is all that defines them.
    fn reference_quirk(&self, field: Field, fields: &Node<'c>) -> Option<Step<'c>> {
        let composite_lacks =
            |link: Link| fields.kind == Kind::CompositeType && fields[link].is_none();
        let is_parameter = matches!(fields.kind, Kind::TypeParameter | Kind::ValueParameter);
        match field {
            Field::Text(Link::LinkageName) if composite_lacks(Link::LinkageName) => {
                Some(Step::InfoNone)
            }
            Field::Ref(Link::Type, Class::Type) if composite_lacks(Link::Type) => {
                Some(Step::Ready(Operand::Id(self.void)))
            }
            Field::Source if is_parameter => Some(Step::InfoNone),
            Field::Flags(0) => Some(Step::InfoNone),
            _ => None,
        }
    }

    /// The constant of a static member or of a template parameter.
    fn constant_of(&mut self, fields: &Node<'c>) -> Step<'c> {
        let is_parameter = fields.kind == Kind::ValueParameter;
        let is_static = fields[Number::Flags] & flag::STATIC != 0;
        if (is_parameter || is_static)
            && let Some(value) = fields[Link::Subject].and_then(Metadata::as_value)
            && let Some(operand) = self.value(value)
        {
            Step::Ready(operand)
        } else if is_parameter {
            // With no value at all, the parameter would be read as a type parameter.
            Step::Value(self.module.cx().pointer(ir::space::PRIVATE).zero())
        } else {
            Step::InfoNone
        }
    }

    fn dwarf_version(&self) -> u32 {
        let mut flags = self.module.named_metadata("llvm.module.flags").into_iter();
        let flag = flags.find(|flag| flag.string_at(1).is_some_and(|name| name == "Dwarf Version"));
        flag.and_then(|flag| flag.int_at(2)).unwrap_or(0)
    }

    /// The result and the parameters. A `void` result is `OpTypeVoid` by the specifications, and
    /// `DebugInfoNone` in the flavours that follow the reference.
    fn signature_types(&self, fields: &Node<'c>, steps: &mut Vec<Step<'c>>) {
        let void = Step::Ready(Operand::Id(self.void));
        let mut types = fields.list(Link::Elements);
        let result = types.next().filter(|result| result.is_some() || !self.flavour.published);
        steps.push(result.map_or(void, reference));
        steps.extend(types.map(reference));
    }

    /// The scope of a node. Its unit stands in for a scope that the flavour cannot name.
    fn parent(&mut self, node: Metadata<'c>, fields: &Node<'c>) -> Step<'c> {
        let is_global = fields.kind == Kind::GlobalVariable;
        let listed_by =
            if is_global { self.storage.get(&node).and_then(|storage| storage.unit) } else { None };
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

    /// The dimensions of an array: all counts, and then all lower bounds. A published flavour
    /// writes only the counts if they are constants and all start at 0.
    ///
    /// A variable or an expression in the place of a count is the count if the lower bound is
    /// `DebugInfoNone`, and otherwise the upper bound.
    fn dimensions(&mut self, fields: &Node<'c>, steps: &mut Vec<Step<'c>>) {
        let wide = |value: i64| Step::Value(self.module.cx().int(64).const_signed(value));
        let mut counts = Vec::new();
        let mut lower_bounds = Vec::new();
        let mut sizes = Vec::new();
        for range in fields.list(Link::Elements).flatten().map(Metadata::debug_node) {
            let count = range[Link::Count];
            let lower = range[Link::LowerBound];
            let upper = range[Link::UpperBound];
            // Only Fortran gives upper bounds, and it counts from 1.
            let default_start = if upper.is_some() { 1 } else { 0 };
            let start = if lower.is_some() { integer(lower) } else { Some(default_start) };
            let known =
                integer(count).or_else(|| integer(upper)?.checked_sub(start?)?.checked_add(1));
            sizes.extend(known.filter(|&known| start == Some(0) && (1..1 << 32).contains(&known)));
            counts.push(match known {
                Some(-1) if self.flavour.published => Step::InfoNone,
                Some(known) => wide(known),
                None if count.is_some() => reference(count.filter(|_| start == Some(0))),
                None => reference(upper.filter(|_| integer(upper).is_none())),
            });
            lower_bounds.push(match start {
                Some(0) if upper.is_none() => Step::InfoNone,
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

/// The value and the name of each enumerator.
fn enumerators<'c>(fields: &Node<'c>, steps: &mut Vec<Step<'c>>) {
    for element in fields.list(Link::Elements).flatten().take(MAX_ENUMERATORS) {
        let enumerator = element.debug_node();
        if enumerator.kind == Kind::Enumerator
            && let Some(value) = enumerator[Link::Subject].and_then(Metadata::as_int)
        {
            steps.push(Step::Ready(Operand::Size(value)));
            steps.push(Step::Text(enumerator.text(Link::Name)));
        }
    }
}

fn lanes(vector: &Node<'_>) -> Option<i64> {
    let range = vector.list(Link::Elements).flatten().next()?;
    integer(range.debug_node()[Link::Count])
}

/// A node's flags, with those that its tag or its place implies.
fn flags(fields: &Node<'_>) -> u64 {
    let own = fields[Number::Flags];
    let implied = match fields[Number::Tag] {
        tag::REFERENCE => flag::LVALUE,
        tag::RVALUE_REFERENCE => flag::RVALUE,
        tag::MEMBER | tag::VARIABLE | tag::SUBPROGRAM if own & flag::ACCESS == 0 => {
            default_access(fields)
        }
        _ => 0,
    };
    own | implied
}

/// The access of a member or a method that states none: that of its declaration, or else private
/// in a class and public in a struct or a union.
fn default_access(fields: &Node<'_>) -> u64 {
    let Some(scope) = fields[Link::Scope] else { return 0 };
    let can_be_member = matches!(fields.kind, Kind::DerivedType | Kind::Subprogram);
    if !can_be_member || scope.debug_kind() != Kind::CompositeType {
        return 0;
    }
    if fields.kind == Kind::Subprogram
        && let Some(declaration) = fields[Link::Declaration]
    {
        let declared = declaration.debug_node()[Number::Flags] & flag::ACCESS;
        if declared != 0 {
            return declared;
        }
    }
    if scope.debug_node()[Number::Tag] == tag::CLASS { flag::PRIVATE } else { flag::PUBLIC }
}
