//! Parses standard assembly. As in `spirv-as`, ids are numbered in order of appearance.

use error::Result;
use rustc_hash::FxHashMap;

use super::Number;
use crate::module::{BOUND_WORD, HEADER_WORDS, MAGIC};
use crate::operands::Expected;
use crate::source::{Token, Tokens};
use crate::{
    FloatFormat, Inst, InstructionSet, Module, Op, OperandKind, Version, push_string, string,
};

/// The registered number of the SPIRV-Tools assembler. Consumers choose how to read a module by
/// its generator, and hand-written assembly should mean the same through either assembler.
const GENERATOR: u32 = 7 << 16;

impl Module {
    /// Parses the assembly language of SPIRV-Tools. The version is that of a `; Version: 1.N`
    /// comment at the top, or else the latest.
    pub fn from_assembly(text: &[u8]) -> Result<Self> {
        let mut parser = Parser {
            tokens: Tokens::new(text),
            ids: FxHashMap::default(),
            states: Vec::new(),
            out: Vec::new(),
        };
        let version = declared_version(parser.tokens).unwrap_or(Version::LATEST);
        parser.out.extend::<[u32; HEADER_WORDS]>([MAGIC, version.word(), GENERATOR, 0, 0]);
        while parser.tokens.peek().is_some() {
            parser.instruction()?;
        }
        for state in &parser.states {
            if let IdState::Used { text_offset } = *state {
                return Err(parser.tokens.error(text_offset, "this id is not defined"));
            }
        }
        parser.out[BOUND_WORD] = parser.states.len() as u32 + 1;
        Self::from_words(parser.out)
    }
}

fn declared_version(mut tokens: Tokens<'_>) -> Option<Version> {
    let text = tokens.rest();
    tokens.skip_space();
    let comments = String::from_utf8_lossy(&text[..tokens.offset]);
    let mut lines = comments.split(['\n', '\r']);
    lines.find_map(|line| line.strip_prefix("; Version:")?.trim().parse().ok())
}

/// What the parser has seen of an id.
#[derive(Clone, Copy)]
enum IdState {
    /// The id has no definition yet, and its first use is at this offset of the text.
    Used { text_offset: usize },
    /// The id's definition is at this offset of the output.
    Defined { word_offset: usize },
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    ids: FxHashMap<&'a str, u32>,
    /// The state of each id, from id 1 on.
    states: Vec<IdState>,
    out: Vec<u32>,
}

impl<'a> Parser<'a> {
    fn id(&mut self, token: Token<'a>) -> Result<u32> {
        if token.text.len() < 2 || !token.text.starts_with('%') {
            return Err(self.tokens.expected(token, "an id"));
        }
        Ok(*self.ids.entry(token.text).or_insert_with(|| {
            self.states.push(IdState::Used { text_offset: token.offset });
            self.states.len() as u32
        }))
    }

    fn def(&self, id: u32) -> Option<Inst<'_>> {
        match *self.states.get((id as usize).checked_sub(1)?)? {
            IdState::Defined { word_offset } => Inst::at(&self.out, word_offset),
            IdState::Used { .. } => None,
        }
    }

    /// Whether the text ends here, or the next instruction starts.
    fn is_at_end(&mut self) -> bool {
        let mut ahead = self.tokens;
        let first = ahead.word().text;
        let is_opcode =
            first.strip_prefix("Op").is_some_and(|name| name.starts_with(char::is_uppercase));
        let is_result = first.starts_with('%') && ahead.word().text == "=";
        is_opcode || is_result || self.tokens.peek().is_none()
    }

    fn instruction(&mut self) -> Result<()> {
        let first = self.tokens.word();
        let result = first.text.starts_with('%').then_some(first);
        if result.is_some() && self.tokens.word().text != "=" {
            return Err(self.tokens.expected(first, "an instruction"));
        }
        let name = if result.is_some() { self.tokens.word() } else { first };
        let op = name.text.strip_prefix("Op").and_then(Op::from_name);
        let (op, grammar) = op
            .zip(op.and_then(Op::grammar))
            .ok_or_else(|| self.tokens.expected(name, "an opcode"))?;
        if grammar.has_result != result.is_some() {
            let verb = if grammar.has_result { "needs a" } else { "has no" };
            return Err(self.tokens.error(first.offset, &format!("{} {verb} result", name.text)));
        }

        let mut words = Vec::new();
        if grammar.has_result_type {
            let ty = self.tokens.word();
            words.push(self.id(ty)?);
        }
        if let Some(result) = result {
            let id = self.id(result)?;
            let state = &mut self.states[id as usize - 1];
            if let IdState::Defined { .. } = state {
                return Err(self.tokens.error(result.offset, "this id is already defined"));
            }
            *state = IdState::Defined { word_offset: self.out.len() };
            words.push(id);
        }
        if !self.operands(op, &mut words)? {
            let message = format!("{} has too few operands", name.text);
            return Err(self.tokens.error(name.offset, &message));
        }
        self.tokens.encode(first.offset, op, &words, &mut self.out)
    }

    /// Appends the operands, and says whether all that the grammar requires were there.
    fn operands(&mut self, op: Op, words: &mut Vec<u32>) -> Result<bool> {
        let import = self.ids.get(self.tokens.peek_word().text).and_then(|&id| self.def(id));
        let import = import.filter(|import| import.op() == Op::ExtInstImport);
        let set = import.and_then(|set| InstructionSet::from_name(&string(set.operands()).0));
        let mut expected = Expected::of(op, set);
        // After a raw word (`!42`) the grammar no longer applies, as in `spirv-as`: the spelling of
        // each operand decides its kind.
        let mut is_raw = false;
        while !self.is_at_end() {
            let kind = expected.next_kind();
            let may_be_string =
                is_raw || matches!(kind, OperandKind::LiteralString | OperandKind::LiteralInteger);
            if may_be_string && self.tokens.peek() == Some(b'"') {
                push_string(words, &self.tokens.string(|_| true)?);
                continue;
            }
            let token = self.tokens.word();
            is_raw |= token.text.starts_with('!');
            let is_id = if is_raw { token.text.starts_with('%') } else { kind.is_id() };
            if is_id {
                words.push(self.id(token)?);
                continue;
            }
            let parsed = match token.text.strip_prefix('!') {
                Some(word) => Number::WORD.parse(word, words),
                None => self.literal(op, kind, token.text, words),
            };
            parsed.ok_or_else(|| self.tokens.expected(token, &describe(kind)))?;
            if let Some(&value) = words.last() {
                expected.saw(kind, value);
            }
        }
        Ok(is_raw || expected.is_satisfied())
    }

    /// Appends a number, an enumerant or a mask, if the text is one of this kind.
    fn literal(&self, op: Op, kind: OperandKind, text: &str, words: &mut Vec<u32>) -> Option<()> {
        let table = match kind {
            OperandKind::LiteralString => return None,
            OperandKind::LiteralFloat => {
                return Number::Float { width: 32, format: FloatFormat::SINGLE }.parse(text, words);
            }
            OperandKind::LiteralContextDependentNumber => {
                let first = self.def(*words.first()?)?;
                let ty = if op == Op::Switch { self.def(first.result_type()?.0)? } else { first };
                return Number::of(ty).parse(text, words);
            }
            OperandKind::LiteralSpecConstantOpInteger => OperandKind::Op,
            kind => kind,
        };
        let part = |name| table.value(name).or((table.is_mask() && name == "None").then_some(0));
        match text.split('|').try_fold(0, |bits, name| Some(bits | part(name)?)) {
            Some(value) if table.is_mask() || !text.contains('|') => words.push(value),
            _ => Number::WORD.parse(text, words)?,
        }
        Some(())
    }
}

/// What an error says was expected.
fn describe(kind: OperandKind) -> String {
    match kind {
        OperandKind::LiteralString => "a string".to_owned(),
        OperandKind::LiteralContextDependentNumber => "a number that suits the type".to_owned(),
        OperandKind::LiteralSpecConstantOpInteger => "an opcode without `Op`".to_owned(),
        OperandKind::ClOp | OperandKind::DebugOp | OperandKind::ShaderDebugOp => {
            "an instruction of the set".to_owned()
        }
        _ if kind.entries().is_empty() => "a number".to_owned(),
        _ => format!("a value of {kind:?}"),
    }
}
