//! What the two text forms share: telling them apart, tokens, and errors that show the line.

use error::{Error, Kind, Result};

use crate::module::{MAGIC, MAX_WORD_COUNT, encode, invalid};
use crate::{Module, Op};

/// A form in which a module is stored. [`Module::read`] takes any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The words themselves, as drivers take them: `.spv`.
    Binary,
    /// The words in decimal, with names for opcodes: `.spt`.
    Text,
    /// The assembly language of SPIRV-Tools: `.spvasm`.
    Assembly,
}

impl Form {
    /// The form that the bytes are in, judged by their start, or `None` if they are not SPIR-V.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if Module::is_binary(bytes) {
            return Some(Self::Binary);
        }
        let mut tokens = Tokens::new(bytes);
        let first = tokens.word();
        if first.text.parse() == Ok(MAGIC) {
            return Some(Self::Text);
        }
        let mut opcode = first;
        if first.text.starts_with('%') {
            // Skip the `=` of `%result = OpName`.
            tokens.word();
            opcode = tokens.word();
        }
        opcode.text.strip_prefix("Op").and_then(Op::from_name).map(|_| Self::Assembly)
    }
}

impl Module {
    /// Reads a module in any [`Form`].
    pub fn read(bytes: &[u8]) -> Result<Self> {
        match Form::of(bytes) {
            // `from_bytes` has the error for input that is too large, in whatever form.
            _ if bytes.len() > Self::MAX_BYTES => Self::from_bytes(bytes),
            Some(Form::Text) => Self::from_text(bytes),
            Some(Form::Assembly) => Self::from_assembly(bytes),
            _ => Self::from_bytes(bytes),
        }
    }
}

/// A run of characters without white space. It is empty at a string and at the end.
#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
}

/// A position in a text, in which `;` starts a comment.
#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    text: &'a [u8],
    pub offset: usize,
    /// Whether lines end in CR LF, which then stands for LF in strings too.
    is_crlf: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let first_line = text.split_inclusive(|&byte| byte == b'\n').next();
        Self { text, offset: 0, is_crlf: first_line.is_some_and(|line| line.ends_with(b"\r\n")) }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) {
        self.offset += self.rest().iter().take_while(|&&byte| skips(byte)).count();
    }

    /// Moves to the next token, and says whether that is on a later line.
    pub fn skip_space(&mut self) -> bool {
        let mut has_newline = false;
        loop {
            match self.rest().first() {
                Some(b';') => self.skip_while(|byte| !matches!(byte, b'\n' | b'\r')),
                Some(&byte) if byte.is_ascii_whitespace() => {
                    has_newline |= matches!(byte, b'\n' | b'\r');
                    self.offset += 1;
                }
                _ => return has_newline,
            }
        }
    }

    /// The first byte of the next token.
    pub fn peek(&mut self) -> Option<u8> {
        self.skip_space();
        self.rest().first().copied()
    }

    /// The next token, without moving past it.
    pub fn peek_word(mut self) -> Token<'a> {
        self.word()
    }

    /// Takes the next token.
    pub fn word(&mut self) -> Token<'a> {
        self.skip_space();
        let offset = self.offset;
        self.skip_while(|byte| !byte.is_ascii_whitespace() && !matches!(byte, b';' | b'"'));
        Token {
            text: str::from_utf8(&self.text[offset..self.offset]).unwrap_or("\u{fffd}"),
            offset,
        }
    }

    /// Takes the quoted string that starts here. `escapes` gets the bytes after a backslash, and
    /// says whether the backslash escapes the first of them or stands for itself.
    pub fn string(&mut self, escapes: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut rest = &self.rest()[1..];
        loop {
            rest = match rest {
                [] => return Err(self.error(self.offset, "this string does not end")),
                [b'"', rest @ ..] => {
                    self.offset = self.text.len() - rest.len();
                    return Ok(bytes);
                }
                [b'\r', b'\n', ..] if self.is_crlf => &rest[1..],
                [b'\\', byte, after @ ..] if escapes(&rest[1..]) => {
                    bytes.push(*byte);
                    after
                }
                [byte, rest @ ..] => {
                    bytes.push(*byte);
                    rest
                }
            };
        }
    }

    /// Appends the instruction that starts at this offset of the text.
    pub fn encode(&self, offset: usize, op: Op, words: &[u32], out: &mut Vec<u32>) -> Result<()> {
        if words.len() >= MAX_WORD_COUNT {
            let message = self
                .describe(offset, "Can't encode instruction with word count greater than 65535:");
            return Err(Error::new(Kind::InvalidWordCount, message));
        }
        encode(out, op, words);
        Ok(())
    }

    pub fn expected(&self, token: Token<'_>, what: &str) -> Error {
        self.error(token.offset, &format!("expected {what}"))
    }

    pub fn error(&self, offset: usize, message: &str) -> Error {
        invalid(self.describe(offset, message))
    }

    /// The message, the position, and the line with a caret under it.
    fn describe(&self, offset: usize, message: &str) -> String {
        const CONTEXT: usize = 60;
        let (before, after) = self.text.split_at(offset);
        let number = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        let before = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let after = after.split(|&byte| matches!(byte, b'\r' | b'\n')).next().unwrap_or_default();
        let shown = |bytes| String::from_utf8_lossy(bytes).replace(char::is_control, " ");
        let left = shown(&before[before.len().saturating_sub(CONTEXT)..]);
        let right = shown(&after[..after.len().min(CONTEXT)]);
        let column = before.len() + 1;
        let caret = left.chars().count() + 1;
        format!(
            "{message}\n  at line {number}, column {column}\n  | {left}{right}\n  | {:>caret$}",
            "^"
        )
    }
}
