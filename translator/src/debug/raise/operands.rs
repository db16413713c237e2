//! What each field of an instruction's row becomes.

use ir::Metadata;
use ir::debug::{Kind, Link, Node, Number};

use super::complete::has_required_fields;
use super::nodes::{Draft, deferred_link};

use super::{DebugRaiser, Host};
use crate::debug::Flavour;
use crate::debug::codes::{flag, raise_address_space, raise_flags, tag};
use crate::debug::schema::{Class, Field, op};

/// The most parameters that LLVM can number.
const MAX_ARGUMENT: u32 = u16::MAX as u32;

impl<'c> DebugRaiser<'_, 'c> {
    /// The fields of a node whose operands have been made.
    pub(super) fn draft(&mut self, id: u32, host: &mut dyn Host<'c>) -> Option<Draft<'c>> {
        let inst = self.table.node_inst(id)?;
        let row = inst.row;
        let flavour = inst.flavour;
        let fields =
            Node::new(row.kind).with_number(Number::Tag, row.tags.first().copied().unwrap_or(0));
        let mut draft =
            Draft { id, op: row.op, fields, parent: None, size: 0, deferred: Vec::new() };
        // In the non-semantic flavours a member does not name its composite.
        if row.kind == Kind::DerivedType
            && let Some(&owner) = self.table.owners.get(&id)
        {
            self.parent(&mut draft, owner);
        }
        // The module of Intel's extension has literals in every flavour.
        let numbers =
            Flavour { non_semantic: flavour.non_semantic && row.op != op::MODULE_INTEL, ..flavour };
        for (field, words) in inst.fields() {
            match deferred_link(row.op, field) {
                Some(link) if words.is_empty() => draft.fields[link] = Some(self.cx.node(&[])),
                Some(link) => draft.deferred.push(link),
                None => self.field(&mut draft, field, words, numbers, host)?,
            }
        }
        if !has_required_fields(&draft) {
            return None;
        }
        self.complete(&mut draft, flavour);
        Some(draft)
    }

    /// Reads the operands of one field. `None` if LLVM cannot have the node.
    fn field(
        &mut self,
        draft: &mut Draft<'c>,
        field: Field,
        words: &[u32],
        flavour: Flavour,
        host: &mut dyn Host<'c>,
    ) -> Option<()> {
        let cx = self.cx;
        let fields = &mut draft.fields;
        let word = words.first().copied().unwrap_or(0);
        let number = |table: &super::DebugTable<'_>| table.number(flavour, word);
        match field {
            Field::Text(link) => {
                fields[link] = self.table.text(word).and_then(|text| self.string(&text))
            }
            Field::Source => fields[Link::File] = self.file(word),
            Field::Parent => self.parent(draft, word),
            Field::Number(which) => fields[which] = number(&self.table).into(),
            Field::Bits(which) => fields[which] = self.table.bits(word),
            Field::Coded(which, enumeration) => {
                fields[which] = enumeration.raise(number(&self.table), flavour)?
            }
            Field::StorageClass => {
                fields[Number::AddressSpace] = raise_address_space(number(&self.table))
            }
            Field::Flags(kept) => fields[Number::Flags] = raise_flags(number(&self.table)) & kept,
            Field::Ref(link, Class::Bound) => fields[link] = self.bound(word),
            Field::Ref(link, class) => {
                let raised = self.known(word, class);
                let unknown = || (class == Class::KnownType).then(|| self.unknown_type());
                fields[link] = raised.map(|raised| raised.node).or_else(unknown);
                if link == Link::Type {
                    draft.size = raised.map_or(0, |raised| raised.size);
                }
            }
            Field::Switch => fields[Number::Switch] = self.table.bits(word),
            Field::Value => {
                let value = self.value(word, host);
                fields[Link::Subject] =
                    value.filter(|value| value.is_constant()).map(ir::Value::to_metadata);
            }
            Field::Lanes => {
                let lanes = number(&self.table);
                let range = self.subrange(Link::Count, self.integer(lanes.into()), self.integer(0));
                fields[Link::Elements] = Some(cx.node(&[range]));
                fields[Number::Flags] = flag::VECTOR;
                fields[Number::Size] =
                    draft.size.saturating_mul(u64::from(lanes).next_power_of_two());
            }
            Field::Argument => {
                let argument =
                    if self.table.literal_arguments { word } else { number(&self.table) };
                if argument > MAX_ARGUMENT {
                    return None;
                }
                fields[Number::Argument] = argument.into();
            }
            Field::List(link, class) => {
                let items = words.iter().filter_map(|&word| self.known(word, class));
                fields[link] = Some(cx.node(&items.map(|raised| raised.node).collect::<Vec<_>>()));
            }
            Field::Dimensions => fields[Link::Elements] = Some(self.dimensions(words)),
            Field::Enumerators => fields[Link::Elements] = Some(self.enumerators(words)),
            Field::Types => fields[Link::Elements] = Some(self.signature_types(words)),
            Field::Version | Field::DwarfVersion | Field::Unused | Field::Storage | Field::Body => {
            }
            Field::If(_) | Field::Optional => unreachable!("`NodeRow::fields` leaves these out"),
        }
        Some(())
    }

    fn enumerators(&self, words: &[u32]) -> Metadata<'c> {
        let mut enumerators = Vec::new();
        for &[value, name] in words.as_chunks().0 {
            if let Some((value, _)) = self.table.constant(value)
                && let Some(name) = self.table.text(name)
            {
                let enumerator = Node::new(Kind::Enumerator)
                    .with(Link::Subject, self.integer(value as i64))
                    .with(Link::Name, self.string(&name));
                enumerators.push(enumerator.make(self.cx));
            }
        }
        self.cx.node(&enumerators)
    }

    /// LLVM reads a null as `void` at the start of the list and as `...` at its end. Elsewhere a
    /// missing type becomes an unspecified one.
    fn signature_types(&self, words: &[u32]) -> Metadata<'c> {
        let mut types = Vec::with_capacity(words.len());
        for (index, &word) in words.iter().enumerate() {
            types.push(match self.known(word, Class::Type) {
                Some(raised) => Some(raised.node),
                None if index == 0 || index == words.len() - 1 => None,
                None => Some(self.unknown_type()),
            });
        }
        self.cx.sparse_node(&types)
    }

    /// Sets the scope of a node. Only globals and imports name a unit as their scope in LLVM.
    fn parent(&mut self, draft: &mut Draft<'c>, id: u32) {
        use Kind::*;
        let raised = self.raised.get(&self.table.target(id)).copied().flatten();
        draft.parent = raised.filter(|raised| {
            matches!(raised.kind, Unit | Subprogram | Block | BlockFile | Namespace | Module)
                || raised.is(Class::Type)
        });
        let can_name_unit = matches!(draft.fields.kind, GlobalVariable | Import);
        draft.fields[Link::Scope] = match draft.parent {
            Some(parent) if parent.kind == Unit && !can_name_unit => None,
            Some(parent) => Some(parent.node),
            None => self.file(id),
        };
    }

    fn unknown_type(&self) -> Metadata<'c> {
        let node = Node::new(Kind::BasicType).with_number(Number::Tag, tag::UNSPECIFIED);
        node.with(Link::Name, self.string("SPIRV unknown type")).make(self.cx)
    }

    pub(super) fn integer(&self, value: i64) -> Metadata<'c> {
        self.cx.int(64).const_signed(value).to_metadata()
    }

    fn bound(&self, id: u32) -> Option<Metadata<'c>> {
        let computed = || self.known(id, Class::Bound).map(|raised| raised.node);
        self.table.signed(id).map(|value| self.integer(value)).or_else(computed)
    }

    fn subrange(&self, link: Link, extent: Metadata<'c>, lower: Metadata<'c>) -> Metadata<'c> {
        Node::new(Kind::Subrange).with(link, extent).with(Link::LowerBound, lower).make(self.cx)
    }

    /// The subranges of an array. A variable or an expression in the place of a count is the upper
    /// bound if there is a lower one. LLVM has the count -1 for an unknown length.
    fn dimensions(&self, words: &[u32]) -> Metadata<'c> {
        let rank = if self.table.has_lower_bounds(words) { words.len() / 2 } else { words.len() };
        let (counts, lower_bounds) = words.split_at(rank);
        let mut ranges = Vec::with_capacity(rank);
        for (index, &count) in counts.iter().enumerate() {
            let lower = lower_bounds.get(index).and_then(|&lower| self.bound(lower));
            let (link, extent) = if let Some((count, _)) = self.table.constant(count) {
                (Link::Count, self.integer((count as i64).max(-1)))
            } else if let Some(computed) = self.known(count, Class::Computed) {
                (if lower.is_some() { Link::UpperBound } else { Link::Count }, computed.node)
            } else {
                (Link::Count, self.integer(-1))
            };
            ranges.push(self.subrange(link, extent, lower.unwrap_or_else(|| self.integer(0))));
        }
        self.cx.node(&ranges)
    }
}
