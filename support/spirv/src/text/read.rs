//! Reads the text format. Word counts in hand-written files are often wrong, so an instruction
//! ends where the next starts, and its count is computed.

use error::Result;
use rustc_hash::FxHashMap;

use super::name_tables;
use crate::module::{HEADER_WORDS, instructions};
use crate::operands::Expected;
use crate::source::{Token, Tokens};
use crate::{Decoration, InstructionSet, Module, Op, OperandKind, push_string, string};

impl Module {
    /// Reads the text format. The bound is raised if an id passes it.
    pub fn from_text(text: &[u8]) -> Result<Self> {
        let mut reader =
            Reader { tokens: Tokens::new(text), sets: FxHashMap::default(), words: Vec::new() };
        let mut out = Vec::new();
        for _ in 0..HEADER_WORDS {
            out.push(reader.value(&[], "the five numbers of the header")?);
        }
        while reader.tokens.peek().is_some() {
            reader.instruction(&mut out)?;
        }
        let ids = instructions(&out, HEADER_WORDS).filter_map(|inst| inst.result());
        out[3] = ids.fold(out[3], |bound, id| bound.max(id.0.saturating_add(1)));
        Self::from_words(out)
    }
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    sets: FxHashMap<u32, InstructionSet>,
    /// The words of the current instruction.
    words: Vec<u32>,
}

/// Negative numbers wrap.
fn number(token: Token<'_>) -> Option<u32> {
    token.text.parse().or_else(|_| token.text.parse().map(i32::cast_unsigned)).ok()
}

impl Reader<'_> {
    fn value(&mut self, tables: &[OperandKind], what: &str) -> Result<u32> {
        let token = self.tokens.word();
        let named =
            || tables.iter().find_map(|table| table.value(token.text.trim_end_matches(',')));
        number(token).or_else(named).ok_or_else(|| self.tokens.expected(token, what))
    }

    fn instruction(&mut self, out: &mut Vec<u32>) -> Result<()> {
        let offset = self.tokens.offset;
        let count = self.value(&[], "a word count")? as usize;
        let name = self.tokens.word();
        if count == 0 {
            return Ok(());
        }
        let op = Op::from_name(name.text).ok_or_else(|| self.tokens.expected(name, "an opcode"))?;

        // `\"` is a quote, or else a backslash at the end of a string. The word count tells.
        let start = self.tokens;
        let mut result = self.operands(op, |rest| rest.starts_with(b"\""));
        if result.is_err() || self.words.len() + 1 != count {
            let first = (self.tokens, std::mem::take(&mut self.words));
            self.tokens = start;
            let second = self.operands(
                op,
                |rest| matches!(rest, [b'"', next, ..] if !next.is_ascii_whitespace()),
            );
            match second.is_ok() && self.words.len() + 1 == count {
                true => result = second,
                false => (self.tokens, self.words) = first,
            }
        }
        result?;

        if let (Op::ExtInstImport, [id, name @ ..]) = (op, &self.words[..]) {
            self.sets.extend(InstructionSet::from_name(&string(name).0).map(|set| (*id, set)));
        }
        self.tokens.encode(offset, op, &self.words, out)
    }

    fn operands(&mut self, op: Op, escapes: fn(&[u8]) -> bool) -> Result<()> {
        self.words.clear();
        let results =
            op.grammar().map_or(0, |g| usize::from(g.has_result_type) + usize::from(g.has_result));
        for _ in 0..results {
            let id = self.value(&[], "an id")?;
            self.words.push(id);
        }
        let set = number({ self.tokens }.word()).and_then(|set| self.sets.get(&set));
        let mut expected = Expected::of(op, set.copied());
        for position in 0.. {
            if self.is_at_end(&expected) {
                break;
            }
            let kind = expected.next_kind();
            if self.tokens.peek() == Some(b'"') {
                push_string(&mut self.words, &self.tokens.string(escapes)?);
                continue;
            }
            let tables = name_tables(op, position, &kind);
            let what = if tables.is_empty() { "a number" } else { "a known name or a number" };
            let mut value = self.value(tables, what)?;
            if kind == OperandKind::Decoration {
                value = self.resolve(Decoration(value)).0;
            }
            expected.saw(kind, value);
            self.words.push(value);
        }
        Ok(())
    }

    /// Whether the text ends here, or a word count and an opcode come next.
    fn is_at_end(&mut self, expected: &Expected) -> bool {
        let starts_line = self.tokens.skip_space();
        let mut ahead = self.tokens;
        let (count, name) = (ahead.word(), ahead.word().text);
        let may_start =
            name.starts_with(|c: char| c.is_ascii_alphabetic()) && number(count).is_some();
        // Any two of the three signs will do, so that a misspelt opcode is reported as one.
        let signs = || [starts_line, expected.is_satisfied(), Op::from_name(name).is_some()];
        self.tokens.rest().is_empty()
            || may_start && signs().into_iter().filter(|&sign| sign).count() >= 2
    }

    /// Two pairs of decorations share a name. The older of each has a number next, not a name.
    fn resolve(&self, decoration: Decoration) -> Decoration {
        match (decoration, number({ self.tokens }.word())) {
            (Decoration::HostAccessINTEL, Some(_)) => Decoration::LegacyHostAccessINTEL,
            (Decoration::InitModeINTEL, Some(_)) => Decoration::LegacyInitModeINTEL,
            _ => decoration,
        }
    }
}
