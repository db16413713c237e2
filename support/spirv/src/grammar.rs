//! The grammar: which operands each opcode and enumerant takes, and what they are called.
//! The build script makes the tables.

use std::ops::Range;

use crate::{Capability, Op};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// A list of operands.
pub type Operands = &'static [(OperandKind, Quantifier)];

/// How often an operand occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    /// The operand is required.
    One,
    /// The operand is optional.
    ZeroOrOne,
    /// The operand repeats to the end of the instruction.
    ZeroOrMore,
}

/// The form of an instruction.
#[derive(Debug)]
pub struct Grammar {
    /// Whether the first word after the opcode is the type of the result.
    pub has_result_type: bool,
    /// Whether the instruction defines an id.
    pub has_result: bool,
    /// Where the instruction belongs when it is outside a function.
    pub section: Section,
    /// The operands after the result type and the result.
    pub operands: Operands,
}

/// The parts of a module, in the order in which we write them, but that `Alias` is written after
/// `ModuleProcessed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Capability,
    Extension,
    Import,
    MemoryModel,
    EntryPoint,
    ExecutionMode,
    String,
    SourceExtension,
    Source,
    Name,
    /// Declarations of alias domains and scopes.
    Alias,
    ModuleProcessed,
    Annotation,
    /// Types, constants and variables.
    Global,
    /// Inline assembly.
    Assembly,
    /// Debug information and auxiliary data.
    ExtInst,
    Function,
}

/// A range of `NAMES`, `OPERANDS` or `CAPABILITIES`.
#[derive(Clone, Copy)]
struct Span(u32, u32);

impl Span {
    #[inline]
    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

struct Table {
    is_mask: bool,
    /// Whether any entry has operands.
    has_parameters: bool,
    /// Sorted by value.
    entries: &'static [Entry],
    /// Every spelling, sorted.
    by_name: &'static [(Span, u32)],
}

/// An enumerant, a bit of a mask, or an instruction.
pub(crate) struct Entry {
    pub value: u32,
    text: Span,
    standard: Span,
    operands: Span,
    capabilities: Span,
}

impl Entry {
    /// The spelling in the text format.
    pub fn text_name(&self) -> &'static str {
        &NAMES[self.text.range()]
    }

    /// The spelling in standard assembly.
    pub fn standard_name(&self) -> &'static str {
        &NAMES[self.standard.range()]
    }

    #[inline]
    pub fn operands(&self) -> Operands {
        &OPERANDS[self.operands.range()]
    }

    /// The capabilities of which any one enables the entry. For an entry that is itself a
    /// capability, the capabilities that it implies.
    #[inline]
    pub fn capabilities(&self) -> &'static [Capability] {
        &CAPABILITIES[self.capabilities.range()]
    }
}

impl Op {
    /// The form of the instruction, if the opcode is known.
    #[inline]
    pub fn grammar(self) -> Option<&'static Grammar> {
        GRAMMARS.get(usize::from(*SLOTS.get(self.0 as usize)?))
    }

    /// How many words the result type and the result take. Only a result can have a type, so 1
    /// means a result alone. Every pass over a module asks this, so it has a table of its own.
    #[inline(always)]
    pub(crate) fn result_words(self) -> usize {
        RESULT_WORDS.get(self.0 as usize).map_or(0, |&words| words.into())
    }

    /// Where the instruction belongs when it is outside a function.
    #[inline]
    pub fn section(self) -> Section {
        self.grammar().map_or(Section::Function, |grammar| grammar.section)
    }
}

impl OperandKind {
    /// Whether the operand is a single id.
    pub fn is_id(self) -> bool {
        matches!(
            self,
            Self::IdRef
                | Self::IdScope
                | Self::IdMemorySemantics
                | Self::IdResultType
                | Self::IdResult
        )
    }

    /// Whether the operand is a set of bits.
    pub fn is_mask(self) -> bool {
        table(self).is_some_and(|table| table.is_mask)
    }

    /// Whether operands follow any of its enumerants.
    #[inline]
    pub(crate) fn has_parameters(self) -> bool {
        table(self).is_some_and(|table| table.has_parameters)
    }

    /// The operands that follow an enumerant or a mask with this value.
    pub fn parameters(self, value: u32) -> impl Iterator<Item = (Self, Quantifier)> {
        self.parts(value).flat_map(Entry::operands).copied()
    }

    /// Every enumerant, or every bit of a mask, with its name in standard assembly, by value.
    pub fn enumerants(self) -> impl Iterator<Item = (u32, &'static str)> {
        self.entries().iter().map(|entry| (entry.value, entry.standard_name()))
    }

    /// The known bits of a mask from the lowest up, or the one enumerant.
    pub(crate) fn parts(self, value: u32) -> impl Iterator<Item = &'static Entry> {
        let is_mask = self.is_mask();
        let mut rest = Some(value);
        let values = std::iter::from_fn(move || {
            let bits = rest.take()?;
            if !is_mask {
                return Some(bits);
            }
            let lowest = bits & bits.wrapping_neg();
            if bits != lowest {
                rest = Some(bits - lowest);
            }
            Some(lowest)
        });
        values.filter_map(move |value| self.entry(value))
    }

    pub(crate) fn entries(self) -> &'static [Entry] {
        table(self).map_or(&[], |table| table.entries)
    }

    pub(crate) fn entry(self, value: u32) -> Option<&'static Entry> {
        let entries = self.entries();
        let slot = match self {
            Self::Op => usize::from(*SLOTS.get(value as usize)?),
            _ => entries.binary_search_by_key(&value, |entry| entry.value).ok()?,
        };
        entries.get(slot)
    }

    pub(crate) fn operands(self, value: u32) -> Operands {
        self.entry(value).map_or(&[], Entry::operands)
    }

    /// The value with this name or alias.
    pub(crate) fn value(self, name: &str) -> Option<u32> {
        let names = table(self)?.by_name;
        let found = names.binary_search_by_key(&name, |(name, _)| &NAMES[name.range()]).ok()?;
        Some(names[found].1)
    }
}
