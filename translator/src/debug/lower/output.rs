//! Turns entries into words, with the strings and constants that they need.

use std::borrow::Cow;

use ir::{Opcode, Type, Value, ValueKind};
use spirv::{Id, Op};

use super::{DebugLowerer, EntryIndex, Operand, SymbolicInst};
use crate::debug::exact::Exact;
use crate::debug::schema::op;
use crate::debug::{MAX_OPERANDS, MAX_STRING_BYTES, add_string, string_words};

impl<'c> DebugLowerer<'_, 'c> {
    pub(super) fn string(&mut self, text: impl Into<Cow<'c, str>>) -> Id {
        let builder = self.host.builder();
        *self.strings.entry(text.into()).or_insert_with_key(|text| add_string(builder, text))
    }

    pub(super) fn module_processed(&mut self, text: &str) {
        let builder = self.host.builder();
        if builder.target().permits_op(Op::ModuleProcessed) {
            builder.add(Op::ModuleProcessed, &string_words(Vec::new(), text));
        }
    }

    /// An integer constant, of 32 bits if that is enough.
    fn number(&mut self, number: u64) -> Id {
        let host = &mut self.host;
        let cx = self.module.cx();
        *self.numbers.entry(number).or_insert_with(|| {
            let ty = cx.int(if number >> 32 == 0 { 32 } else { 64 });
            host.constant(ty.const_int(number)).expect("SPIR-V has these integers")
        })
    }

    /// Whether a constant of this type would not ask more of a device than the code does.
    fn is_harmless(&mut self, ty: Type<'c>) -> bool {
        let scalar = ty.scalar();
        let is_universal = match scalar.int_bits() {
            Some(bits) => matches!(bits, 1 | 8 | 16 | 32 | 64),
            None if ty.is_pointer() => ty.space().is_some_and(|space| space <= ir::space::GENERIC),
            None => scalar.is_float() && scalar.scalar_bits() == 32,
        };
        let is_short = ty.lanes().is_none_or(|lanes| (2..=4).contains(&lanes));
        (is_universal && is_short) || self.host.declares(ty)
    }

    /// The operand for a constant, a variable or a function, unless naming it would ask more of a
    /// device than the code does.
    pub(super) fn value(&mut self, value: Value<'c>) -> Option<Operand> {
        use ValueKind::{Aggregate, Data, Expression, Float, Function, Global, Int, Null, Undef};
        let ty = value.ty();
        match value.kind() {
            Function | Global => self.host.object(value).map(Operand::Id),
            Int | Float if self.is_harmless(ty) => {
                let is_number = !ty.is_bool() && !ty.is_vector();
                let id = self.host.constant(value)?;
                Some(if is_number { Operand::Constant(id) } else { Operand::Id(id) })
            }
            Null | Undef | Data if self.is_harmless(ty) => {
                self.host.constant(value).map(Operand::Id)
            }
            Aggregate if self.is_harmless(ty) && value.operands().all(is_plain) => {
                self.host.constant(value).map(Operand::Id)
            }
            // In these two cases an integer with the same bits will do, since a debugger reads the
            // bits by the variable's type.
            Expression if value.is(Opcode::IntToPtr) && is_plain(value.operand(0)) => {
                self.value(value.operand(0))
            }
            Int | Float if !ty.is_vector() && ty.scalar_bits() <= 64 => {
                let bits = value.float_bits().or(value.as_int())?;
                let width = ty.scalar_bits().next_power_of_two().max(8);
                self.value(ty.cx().int(width).const_int(bits))
            }
            _ => None,
        }
    }

    /// Appends the instruction's number and operands.
    fn encode(&mut self, form: &SymbolicInst, words: &mut Vec<u32>) {
        words.push(form.op);
        for &operand in form.operands.iter().take(MAX_OPERANDS) {
            words.push(match operand {
                Operand::Number(number) if self.flavour.non_semantic => {
                    self.number(number.into()).0
                }
                Operand::Number(number) | Operand::Literal(number) => number,
                Operand::Size(size) => self.number(size).0,
                Operand::Constant(id) | Operand::Id(id) => id.0,
                Operand::Entry(entry) | Operand::Parent(entry) => self.entries[entry].id.0,
            });
        }
    }

    /// The words of the `OpExtInst` for `written`. If that is a stand-in, `exact` goes in a string.
    pub(super) fn words(
        &mut self,
        id: Id,
        written: &SymbolicInst,
        exact: Option<&SymbolicInst>,
    ) -> Vec<u32> {
        let mut words = Vec::with_capacity(4 + written.operands.len());
        words.extend([self.void.0, id.0, self.set.0]);
        self.encode(written, &mut words);
        if let Some(exact) = exact {
            let mut exact_words = Vec::new();
            self.encode(exact, &mut exact_words);
            let string = self.host.builder().id();
            let text = Exact::new(string, id, &words, exact_words).to_string();
            if text.len() <= MAX_STRING_BYTES {
                self.host.builder().add(Op::String, &string_words(vec![string.0], &text));
            }
        }
        words
    }

    pub(super) fn write(&mut self, id: Id, written: &SymbolicInst, exact: Option<&SymbolicInst>) {
        let words = self.words(id, written, exact);
        self.host.builder().add(Op::ExtInst, &words);
    }

    /// Writes an entry, or a stand-in for it.
    pub(super) fn write_entry(&mut self, entry: EntryIndex, stand_in: Option<SymbolicInst>) {
        let id = self.entries[entry].id;
        let form = self.entries[entry].form.clone();
        if let Some(stand_in) = stand_in
            && stand_in != form
        {
            self.write(id, &stand_in, Some(&form));
            self.entries[entry].written = Some(stand_in);
        } else {
            self.write(id, &form, None);
            self.entries[entry].written = Some(form);
        }
    }

    pub(super) fn write_entries(&mut self) {
        for entry in std::mem::take(&mut self.order) {
            // An entry is written before its turn if a stand-in needs it.
            if self.entries[entry].written.is_some() {
                continue;
            }
            if self.entries[entry].form.op == op::SOURCE {
                self.write_source(entry);
            } else {
                let stand_in = self.flavour.published.then(|| self.conform(entry));
                self.write_entry(entry, stand_in);
            }
        }
    }
}

fn is_plain(value: Value<'_>) -> bool {
    matches!(value.kind(), ValueKind::Int | ValueKind::Float | ValueKind::Undef)
}
