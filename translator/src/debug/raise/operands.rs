//! What each slot of an instruction's row becomes, and what the row leaves unsaid.

use ir::Metadata;
use ir::debug::{Kind, Link, Node, Number};

use super::nodes::{Draft, gap_of};
use super::table::Entry;
use super::{Host, Raiser};
use crate::debug::Flavour;
use crate::debug::codes::{flag, raise_flags, tag};
use crate::debug::schema::{Class, Slot, op};

/// The most parameters that LLVM can number.
const MAX_ARGUMENT: u32 = u16::MAX as u32;

impl<'c> Raiser<'_, 'c> {
    /// The fields of a node whose operands have been made.
    pub(super) fn draft(&mut self, id: u32, host: &mut dyn Host<'c>) -> Option<Draft<'c>> {
        let (row, flavour, operands) = self.table.row(id)?;
        let fields =
            Node::new(row.kind).with_number(Number::Tag, row.tags.first().copied().unwrap_or(0));
        let mut draft = Draft { id, op: row.op, fields, parent: None, size: 0, gaps: Vec::new() };
        if let Some(&owner) = self.table.owners.get(&id).filter(|_| row.kind == Kind::DerivedType) {
            self.parent(&mut draft, owner);
        }
        // The module of Intel's extension has literals in every flavour.
        let numbers =
            Flavour { non_semantic: flavour.non_semantic && row.op != op::MODULE_INTEL, ..flavour };
        for (slot, words) in (Entry { op: row.op, flavour, operands: &operands }).slots(row) {
            match gap_of(row.op, slot) {
                Some(link) if words.is_empty() => draft.fields[link] = Some(self.cx.node(&[])),
                Some(link) => draft.gaps.push(link),
                None => self.slot(&mut draft, slot, words, numbers, host)?,
            }
        }
        self.complete(&mut draft, flavour)?;
        Some(draft)
    }

    fn slot(
        &mut self,
        draft: &mut Draft<'c>,
        slot: Slot,
        words: &[u32],
        flavour: Flavour,
        host: &mut dyn Host<'c>,
    ) -> Option<()> {
        let (cx, fields, word) = (self.cx, &mut draft.fields, words.first().copied().unwrap_or(0));
        let number = |table: &super::Table<'_>| table.number(flavour, word);
        match slot {
            Slot::Text(link) => {
                fields[link] = self.table.text(word).and_then(|text| self.string(&text))
            }
            Slot::Source => fields[Link::File] = self.file(word),
            Slot::Parent => self.parent(draft, word),
            Slot::Number(field) => fields[field] = number(&self.table).into(),
            Slot::Bits(field) => fields[field] = self.table.bits(word),
            Slot::Coded(field, code) => fields[field] = code.raise(number(&self.table), flavour)?,
            Slot::Flags(kept) => fields[Number::Flags] = raise_flags(number(&self.table)) & kept,
            Slot::Ref(link, Class::Bound) => fields[link] = self.bound(word),
            Slot::Ref(link, class) => {
                let made = self.known(word, class);
                let unknown = || (class == Class::KnownType).then(|| self.unknown_type());
                fields[link] = made.map(|made| made.node).or_else(unknown);
                if link == Link::Type {
                    draft.size = made.map_or(0, |made| made.size);
                }
            }
            Slot::Switch => fields[Number::Switch] = self.table.bits(word),
            Slot::Value => {
                let value = self.table.is_value(word).then(|| host.value(word)).flatten();
                fields[Link::Subject] =
                    value.filter(|value| value.is_constant()).map(ir::Value::to_metadata);
            }
            Slot::Lanes => {
                let lanes = number(&self.table);
                let range = self.subrange(Link::Count, self.integer(lanes.into()), self.integer(0));
                fields[Link::Elements] = Some(cx.node(&[range]));
                fields[Number::Flags] = flag::VECTOR;
                fields[Number::Size] =
                    draft.size.saturating_mul(u64::from(lanes).next_power_of_two());
            }
            Slot::Argument => {
                let argument =
                    if self.table.literal_arguments { word } else { number(&self.table) };
                fields[Number::Argument] = Some(argument).filter(|&it| it <= MAX_ARGUMENT)?.into();
            }
            Slot::List(link, class) => {
                let items = words.iter().filter_map(|&word| self.known(word, class));
                fields[link] = Some(cx.node(&items.map(|made| made.node).collect::<Vec<_>>()));
            }
            Slot::Dimensions => fields[Link::Elements] = Some(self.dimensions(words)),
            Slot::Enumerators => {
                let enumerator = |&[value, name]: &[u32; 2]| {
                    let value = self.integer(self.table.constant(value)?.0 as i64);
                    let name = self.string(&self.table.text(name)?);
                    Some(
                        Node::new(Kind::Enumerator)
                            .with(Link::Subject, value)
                            .with(Link::Name, name)
                            .make(cx),
                    )
                };
                let all: Vec<_> = words.as_chunks().0.iter().filter_map(enumerator).collect();
                fields[Link::Elements] = Some(cx.node(&all));
            }
            Slot::Types => {
                // Only the result, and the `...` at the end, can be absent.
                let is_end = |at: usize| at == 0 || at == words.len() - 1;
                let ty = |(at, &word): (usize, &u32)| {
                    let known = self.known(word, Class::Type).map(|made| made.node);
                    known.or_else(|| (!is_end(at)).then(|| self.unknown_type()))
                };
                let types: Vec<_> = words.iter().enumerate().map(ty).collect();
                fields[Link::Elements] = Some(cx.sparse_node(&types));
            }
            Slot::Version | Slot::DwarfVersion | Slot::Unused | Slot::Storage | Slot::Body => {}
            Slot::If(_) | Slot::Optional => unreachable!("`Row::slots` leaves these out"),
        }
        Some(())
    }

    fn parent(&mut self, draft: &mut Draft<'c>, id: u32) {
        use Kind::*;
        let made = self.made.get(&self.table.target(id)).copied().flatten();
        draft.parent = made.filter(|made| {
            matches!(made.kind, Unit | Subprogram | Block | BlockFile | Namespace | Module)
                || made.is(Class::Type)
        });
        draft.fields[Link::Scope] = match draft.parent {
            Some(parent)
                if parent.kind == Unit && !matches!(draft.fields.kind, GlobalVariable | Import) =>
            {
                None
            }
            Some(parent) => Some(parent.node),
            None => self.file(id),
        };
    }

    fn unknown_type(&self) -> Metadata<'c> {
        let node = Node::new(Kind::BasicType).with_number(Number::Tag, tag::UNSPECIFIED);
        node.with(Link::Name, self.string("SPIRV unknown type")).make(self.cx)
    }

    fn integer(&self, value: i64) -> Metadata<'c> {
        self.cx.int(64).const_signed(value).to_metadata()
    }

    fn bound(&self, id: u32) -> Option<Metadata<'c>> {
        let computed = || self.known(id, Class::Bound).map(|made| made.node);
        self.table.signed(id).map(|value| self.integer(value)).or_else(computed)
    }

    fn subrange(&self, link: Link, extent: Metadata<'c>, lower: Metadata<'c>) -> Metadata<'c> {
        Node::new(Kind::Subrange).with(link, extent).with(Link::LowerBound, lower).make(self.cx)
    }

    /// A computed extent is the upper bound if there is a lower one, and otherwise the count.
    fn dimensions(&self, words: &[u32]) -> Metadata<'c> {
        let has_lower_bounds = self.table.has_lower_bounds(words);
        let (counts, lower_bounds) =
            words.split_at(words.len() / if has_lower_bounds { 2 } else { 1 });
        let range = |(at, &count): (usize, &u32)| {
            let lower = lower_bounds.get(at).and_then(|&lower| self.bound(lower));
            let (link, extent) =
                match (self.table.constant(count), self.known(count, Class::Computed)) {
                    (Some((count, _)), _) => (Link::Count, self.integer((count as i64).max(-1))),
                    (_, Some(upper)) if lower.is_some() => (Link::UpperBound, upper.node),
                    (_, count) => {
                        (Link::Count, count.map_or_else(|| self.integer(-1), |count| count.node))
                    }
                };
            self.subrange(link, extent, lower.unwrap_or_else(|| self.integer(0)))
        };
        self.cx.node(&counts.iter().enumerate().map(range).collect::<Vec<_>>())
    }

    /// Sets the fields that no operand holds. `None` if LLVM cannot have the node.
    fn complete(&mut self, draft: &mut Draft<'c>, flavour: Flavour) -> Option<()> {
        let Draft { id, fields, parent, gaps, .. } = draft;
        let flags = fields[Number::Flags];
        let is_local = parent.is_some_and(|parent| parent.is_local_scope());
        if matches!(draft.op, op::COMPOSITE | op::FUNCTION | op::DECLARATION)
            && self.table.templates.contains_key(id)
        {
            gaps.push(Link::TemplateParameters);
        }
        match draft.op {
            op::UNIT => {
                self.complete_unit(*id, fields, flavour);
                gaps.extend([Link::Enums, Link::Elements, Link::Globals, Link::Imports]);
            }
            op::BASIC if fields[Number::Encoding] == 0 => {
                (fields[Number::Tag], fields[Number::Size]) = (tag::UNSPECIFIED, 0);
            }
            op::POINTER => {
                draft.size = 0;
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
            op::ARRAY | op::DYNAMIC_ARRAY | op::VECTOR if fields[Link::Elements].is_none() => {
                return None;
            }
            op::ARRAY | op::DYNAMIC_ARRAY => {
                let ranges = fields.list(Link::Elements).flatten();
                let counts = ranges
                    .filter_map(|range| range.debug_node()[Link::Count]?.as_value()?.as_signed());
                let size = counts.fold(draft.size, |size, count| {
                    size.checked_mul(count.max(0) as u64).unwrap_or(0)
                });
                fields[Number::Size] = size;
            }
            op::SUBRANGE if fields[Link::Count].is_some() => {
                let count = fields[Link::Count].and_then(|count| count.as_value()?.as_signed());
                fields[Link::Count] =
                    count.map(|count| self.integer(count.max(-1))).or(fields[Link::Count]);
                fields[Link::UpperBound] = None;
            }
            op::COMPOSITE => fields.distinct = fields[Number::Tag] == tag::CLASS,
            op::MEMBER if flags & flag::STATIC == 0 => fields[Link::Subject] = None,
            op::MEMBER => {
                (fields[Number::Size], fields[Number::Offset]) = (0, 0);
                if self.table.dwarf_version() >= 5 {
                    fields[Number::Tag] = tag::VARIABLE;
                }
            }
            op::INHERITANCE => fields[Link::Subject] = Some(self.cx.metadata_i32(0)),
            op::GLOBAL => {
                fields[Link::Type]?;
                fields.distinct = flags & flag::DEFINITION != 0;
            }
            op::FUNCTION => {
                let main = if self.table.mains.contains(id) { flag::MAIN } else { 0 };
                fields[Number::Flags] |= flag::DEFINITION | main;
                fields[Link::TemplateParameters] = Some(self.cx.node(&[]));
                fields.distinct = true;
                gaps.push(Link::Elements);
            }
            op::DECLARATION if fields[Link::Scope].is_some() => {
                fields[Number::ScopeLine] = fields[Number::Line]
            }
            op::IMPORT => _ = fields[Link::Subject]?,
            op::MODULE | op::MODULE_INTEL => _ = fields[Link::Name]?,
            op::BLOCK if fields.kind == Kind::Namespace => {}
            op::BLOCK | op::DISCRIMINATOR | op::INLINED_AT | op::LOCAL if !is_local => return None,
            op::BLOCK | op::INLINED_AT => fields.distinct = true,
            _ => {}
        }
        for opposites in [flag::LVALUE | flag::RVALUE, flag::BY_VALUE | flag::BY_REFERENCE] {
            if flags & opposites == opposites {
                fields[Number::Flags] &= !opposites;
            }
        }
        if fields.kind == Kind::Block && fields[Number::Line] == 0 {
            fields[Number::Column] = 0;
        }
        if fields.kind == Kind::Subprogram && fields[Link::File].is_none() {
            fields[Number::Line] = 0;
        }
        Some(())
    }

    fn complete_unit(&self, id: u32, fields: &mut Node<'c>, flavour: Flavour) {
        let table = &self.table;
        let text = |id: Option<&u32>, position| table.text(table.get(*id?)?.word(position));
        let entry_point = table.entry_points.get(&id);
        let producer = if flavour.non_semantic {
            text(entry_point, 2)
        } else {
            let position = table.units.binary_search(&id).unwrap_or(0);
            Some(
                table
                    .producers
                    .get(position)
                    .or(table.producers.first())
                    .map_or("spirv", String::as_str)
                    .to_owned(),
            )
        };
        let string = |text: Option<String>| self.string(&text?);
        fields[Link::Producer] = fields[Link::Producer].or(string(producer));
        fields[Link::CommandLine] = string(text(entry_point, 3));
        fields[Link::SplitName] = string(text(table.firsts.get(&op::STORAGE_PATH), 0));
        let identifier = text(table.firsts.get(&op::BUILD_IDENTIFIER), 0);
        fields[Number::DwoId] = identifier.and_then(|text| text.parse().ok()).unwrap_or(0);
        fields[Link::File].get_or_insert_with(|| self.unknown_file());
    }
}
