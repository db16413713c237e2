//! The fields that no operand holds, and the rules that LLVM's verifier has for each kind of node.

use ir::debug::{Kind, Link, Node, Number};

use super::DebugRaiser;
use super::nodes::Draft;
use crate::debug::codes::{flag, tag};
use crate::debug::schema::op;
use crate::debug::{Flavour, position};

impl<'c> DebugRaiser<'_, 'c> {
    /// Sets the fields that no operand holds.
    pub(super) fn complete(&self, draft: &mut Draft<'c>, flavour: Flavour) {
        let Draft { id, fields, deferred, .. } = draft;
        if matches!(draft.op, op::TYPE_COMPOSITE | op::FUNCTION | op::FUNCTION_DECLARATION)
            && self.table.templates.contains_key(id)
        {
            deferred.push(Link::TemplateParameters);
        }
        match draft.op {
            op::COMPILATION_UNIT => {
                self.complete_unit(*id, fields, flavour);
                deferred.extend([Link::Enums, Link::Elements, Link::Globals, Link::Imports]);
            }
            op::TYPE_BASIC if fields[Number::Encoding] == 0 => {
                fields[Number::Tag] = tag::UNSPECIFIED;
                fields[Number::Size] = 0;
            }
            op::TYPE_POINTER => {
                draft.size = 0;
                self.complete_pointer(fields);
            }
            op::TYPE_ARRAY | op::TYPE_ARRAY_DYNAMIC => {
                fields[Number::Size] = array_size(fields, draft.size)
            }
            op::TYPE_SUBRANGE => self.complete_subrange(fields),
            op::TYPE_COMPOSITE => fields.distinct = fields[Number::Tag] == tag::CLASS,
            op::TYPE_MEMBER => self.complete_member(fields),
            op::TYPE_INHERITANCE => fields[Link::Subject] = Some(self.cx.metadata_i32(0)),
            op::GLOBAL_VARIABLE => fields.distinct = fields[Number::Flags] & flag::DEFINITION != 0,
            op::FUNCTION => {
                let main = if self.table.mains.contains(id) { flag::MAIN } else { 0 };
                fields[Number::Flags] |= flag::DEFINITION | main;
                fields[Link::TemplateParameters] = Some(self.cx.node(&[]));
                fields.distinct = true;
                deferred.push(Link::Elements);
            }
            op::FUNCTION_DECLARATION => {
                if fields[Link::Scope].is_some() {
                    fields[Number::ScopeLine] = fields[Number::Line];
                }
                fields[Link::Type].get_or_insert_with(|| self.empty_signature());
            }
            op::LEXICAL_BLOCK | op::INLINED_AT => fields.distinct = fields.kind != Kind::Namespace,
            _ => {}
        }
        remove_contradictions(fields);
    }

    /// SPIR-V tells a reference from a pointer by a flag, and DWARF by the tag.
    fn complete_pointer(&self, fields: &mut Node<'c>) {
        let flags = fields[Number::Flags];
        fields[Number::Flags] = if flags & flag::OBJECT_POINTER != 0 {
            flag::OBJECT_POINTER | flag::ARTIFICIAL
        } else {
            flags & flag::ARTIFICIAL
        };
        match flags & (flag::LVALUE | flag::RVALUE) {
            0 => fields[Number::Size] = self.module.size_type().scalar_bits().into(),
            flag::RVALUE => fields[Number::Tag] = tag::RVALUE_REFERENCE,
            _ => fields[Number::Tag] = tag::REFERENCE,
        }
    }

    /// A subrange has a count of at least -1 or an upper bound, and not both.
    fn complete_subrange(&self, fields: &mut Node<'c>) {
        let Some(count) = fields[Link::Count] else { return };
        if let Some(count) = count.as_value().and_then(|count| count.as_signed()) {
            fields[Link::Count] = Some(self.integer(count.max(-1)));
        }
        fields[Link::UpperBound] = None;
    }

    /// Only a static member has a value, and it takes no room. DWARF 5 calls it a variable.
    fn complete_member(&self, fields: &mut Node<'c>) {
        if fields[Number::Flags] & flag::STATIC == 0 {
            fields[Link::Subject] = None;
            return;
        }
        fields[Number::Size] = 0;
        fields[Number::Offset] = 0;
        if self.table.dwarf_version() >= 5 {
            fields[Number::Tag] = tag::VARIABLE;
        }
    }

    /// Collects what other instructions say about a unit.
    fn complete_unit(&self, id: u32, fields: &mut Node<'c>, flavour: Flavour) {
        let table = &self.table;
        let text = |id: Option<u32>, position| table.text(table.get(id?)?.word(position));
        let string = |text: Option<String>| self.string(&text?);
        let entry_point = table.entry_points.get(&id).copied();
        let producer = if flavour.non_semantic {
            string(text(entry_point, position::ENTRY_POINT_PRODUCER))
        } else {
            // Each unit has an `OpModuleProcessed`, in the same order.
            let index = table.units.binary_search(&id).unwrap_or(0);
            let producer = table.producers.get(index).or(table.producers.first());
            self.string(producer.map_or("spirv", String::as_str))
        };
        fields[Link::Producer] = fields[Link::Producer].or(producer);
        fields[Link::CommandLine] = string(text(entry_point, position::ENTRY_POINT_COMMAND_LINE));
        fields[Link::SplitName] = string(text(table.storage_path, position::STRING));
        let identifier = text(table.build_identifier, position::STRING);
        fields[Number::DwoId] = identifier.and_then(|text| text.parse().ok()).unwrap_or(0);
        fields[Link::File].get_or_insert_with(|| self.unknown_file());
    }
}

/// Whether a node has the fields without which LLVM cannot have it.
pub fn has_required_fields(draft: &Draft<'_>) -> bool {
    let fields = &draft.fields;
    match draft.op {
        op::TYPE_ARRAY | op::TYPE_ARRAY_DYNAMIC | op::TYPE_VECTOR => {
            fields[Link::Elements].is_some()
        }
        op::GLOBAL_VARIABLE => fields[Link::Type].is_some(),
        op::IMPORTED_ENTITY => fields[Link::Subject].is_some(),
        op::MODULE | op::MODULE_INTEL => fields[Link::Name].is_some(),
        op::LEXICAL_BLOCK if fields.kind == Kind::Namespace => true,
        op::LEXICAL_BLOCK
        | op::LEXICAL_BLOCK_DISCRIMINATOR
        | op::INLINED_AT
        | op::LOCAL_VARIABLE => draft.parent.is_some_and(|parent| parent.is_local_scope()),
        _ => true,
    }
}

/// The size of an element times each constant count, or 0 if that overflows.
fn array_size(array: &Node<'_>, element_size: u64) -> u64 {
    let ranges = array.list(Link::Elements).flatten();
    let counts =
        ranges.filter_map(|range| range.debug_node()[Link::Count]?.as_value()?.as_signed());
    counts.fold(element_size, |size, count| size.checked_mul(count.max(0) as u64).unwrap_or(0))
}

/// LLVM's verifier rejects opposite flags, a column without a line, and a line without a file.
fn remove_contradictions(fields: &mut Node<'_>) {
    for opposites in [flag::LVALUE | flag::RVALUE, flag::BY_VALUE | flag::BY_REFERENCE] {
        if fields[Number::Flags] & opposites == opposites {
            fields[Number::Flags] &= !opposites;
        }
    }
    if fields.kind == Kind::Block && fields[Number::Line] == 0 {
        fields[Number::Column] = 0;
    }
    let needs_file =
        matches!(fields.kind, Kind::Subprogram | Kind::DerivedType | Kind::CompositeType);
    if needs_file && fields[Link::File].is_none() {
        fields[Number::Line] = 0;
    }
}
