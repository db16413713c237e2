//! Reads the text format. Word counts in hand-written files are often wrong, so an instruction
//! ends where the next starts, and its count is computed.

use error::Result;
use rustc_hash::FxHashMap;

use super::name_tables;
use crate::module::{BOUND_WORD, HEADER_WORDS, instructions};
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
        out[BOUND_WORD] = ids.fold(out[BOUND_WORD], |bound, id| bound.max(id.0.saturating_add(1)));
        Self::from_words(out)
    }
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    sets: FxHashMap<u32, InstructionSet>,
    /// The words of the current instruction.
    words: Vec<u32>,
}

/// The word for a decimal number. A negative number gives its two's complement.
fn number(token: Token<'_>) -> Option<u32> {
    token.text.parse().or_else(|_| token.text.parse().map(i32::cast_unsigned)).ok()
}

impl Reader<'_> {
    /// Takes a number, or a name from one of the tables. `what` is for the error.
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

        self.operands_of_length(op, count)?;
        if let (Op::ExtInstImport, [id, name @ ..]) = (op, &self.words[..])
            && let Some(set) = InstructionSet::from_name(&string(name).0)
        {
            self.sets.insert(*id, set);
        }
        self.tokens.encode(offset, op, &self.words, out)
    }

    /// Reads the operands in the way that gives the stated word count, if one does.
    ///
    /// The format does not escape backslashes, so `\"` is either a quote or the end of a string
    /// whose last character is a backslash, as in `"C:\"`. The first reading is preferred.
    fn operands_of_length(&mut self, op: Op, word_count: usize) -> Result<()> {
        let start = self.tokens;
        let as_quote = self.operands(op, |rest| rest.starts_with(b"\""));
        if as_quote.is_ok() && self.words.len() + 1 == word_count {
            return Ok(());
        }
        let first_end = self.tokens;
        let first_words = std::mem::take(&mut self.words);

        self.tokens = start;
        let as_end = self
            .operands(op, |rest| matches!(rest, [b'"', next, ..] if !next.is_ascii_whitespace()));
        if as_end.is_ok() && self.words.len() + 1 == word_count {
            return Ok(());
        }
        self.tokens = first_end;
        self.words = first_words;
        as_quote
    }

    /// Reads all that follows the opcode into `self.words`.
    fn operands(&mut self, op: Op, escapes: fn(&[u8]) -> bool) -> Result<()> {
        self.words.clear();
        for _ in 0..op.result_words() {
            let id = self.value(&[], "an id")?;
            self.words.push(id);
        }
        let set = number(self.tokens.peek_word()).and_then(|set| self.sets.get(&set));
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
                value = self.disambiguate(Decoration(value)).0;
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
        if ahead.rest().is_empty() {
            return true;
        }
        let count = ahead.word();
        let name = ahead.word().text;
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || number(count).is_none() {
            return false;
        }
        // A number and a name can also be two operands, as in `Decorate 7 Alignment 4`. They start
        // an instruction if two of these three hold, so that a misspelt opcode at the start of a
        // line is reported as an opcode, and not as an operand.
        let evidence = [starts_line, expected.is_satisfied(), Op::from_name(name).is_some()];
        evidence.into_iter().filter(|&holds| holds).count() >= 2
    }

    /// Chooses between two decorations that share a name. The first parameter of the legacy one is
    /// written as a number, and that of the published one as a name.
    fn disambiguate(&self, decoration: Decoration) -> Decoration {
        match (decoration, number(self.tokens.peek_word())) {
            (Decoration::HostAccessINTEL, Some(_)) => Decoration::LegacyHostAccessINTEL,
            (Decoration::InitModeINTEL, Some(_)) => Decoration::LegacyInitModeINTEL,
            _ => decoration,
        }
    }
}
