//! A module as flat words, the instructions in it, and its binary form.

use std::fmt;

use error::{Error, Kind, Result};

use crate::{Grammar, Op, Version};

pub(crate) const MAGIC: u32 = 0x0723_0203;
pub(crate) const HEADER_WORDS: usize = 5;
/// The positions of the header's words.
pub(crate) const VERSION_WORD: usize = 1;
pub(crate) const GENERATOR_WORD: usize = 2;
pub(crate) const BOUND_WORD: usize = 3;
/// The most words that one instruction can have.
pub(crate) const MAX_WORD_COUNT: usize = 0xffff;
/// The id bound that SPIR-V asks every tool to accept. A module of more words than this may
/// have a bound as large as its length.
const ALWAYS_ACCEPTED_BOUND: usize = 1 << 22;

/// The name of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.0)
    }
}

/// A SPIR-V module, held as its words.
///
/// Its header is valid, and its words divide into whole instructions. Nothing more is promised:
/// [`Index::new`](crate::Index::new) checks the operands and the ids.
///
/// | [`Form`](crate::Form) | Read | Write |
/// |---|---|---|
/// | Any | [`read`](Self::read) | |
/// | Binary | [`from_bytes`](Self::from_bytes) | [`to_bytes`](Self::to_bytes) |
/// | Text | [`from_text`](Self::from_text) | [`to_text`](Self::to_text) |
/// | Assembly | [`from_assembly`](Self::from_assembly) | [`to_assembly`](Self::to_assembly) |
///
/// ```
/// # use llvm_spirv_module::{Module, Op};
/// let module = Module::read(b"OpCapability Kernel")?;
/// assert_eq!(module.instructions().next().map(|inst| inst.op()), Some(Op::Capability));
/// assert_eq!(Module::from_bytes(&module.to_bytes())?, module);
/// # Ok::<(), error::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    pub(crate) words: Vec<u32>,
}

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::new(Kind::InvalidModule, message)
}

impl Module {
    /// The size of the largest module that is read, in bytes.
    pub const MAX_BYTES: usize = 1 << 30;

    /// Whether the bytes start with SPIR-V's magic number, in either byte order.
    pub fn is_binary(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
    }

    /// Reads the binary form, in either byte order.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::new(Kind::LimitExceeded, "the SPIR-V module is larger than 1 GiB"));
        }
        let (words, rest) = bytes.as_chunks();
        let mut words: Vec<u32> = words.iter().map(|&word| u32::from_le_bytes(word)).collect();
        if words.first() == Some(&MAGIC.swap_bytes()) {
            for word in &mut words {
                *word = word.swap_bytes();
            }
        }
        let module = Self::from_words(words)?;
        if !rest.is_empty() {
            return Err(
                invalid("the file ends in the middle of a word").at_word(module.words.len())
            );
        }
        Ok(module)
    }

    /// Takes the words of a whole module.
    pub fn from_words(words: Vec<u32>) -> Result<Self> {
        check_header(&words)?;
        let mut offset = HEADER_WORDS;
        while let Some(first) = words.get(offset) {
            let count = (first >> 16) as usize;
            let left = words.len() - offset;
            if count == 0 || count > left {
                return Err(bad_word_count(count, left).at_word(offset));
            }
            offset += count;
        }
        Ok(Self { words })
    }

    /// The binary form, little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let words: Vec<[u8; 4]> = self.words.iter().map(|word| word.to_le_bytes()).collect();
        words.into_flattened()
    }

    /// All words, the header's too.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The version of SPIR-V that the header states.
    pub fn version(&self) -> Version {
        Version(self.words[VERSION_WORD])
    }

    /// The tool that wrote the module in the upper half, and its version in the lower.
    pub fn generator(&self) -> u32 {
        self.words[GENERATOR_WORD]
    }

    /// A number above every id. It is small enough to size a table by.
    pub fn bound(&self) -> u32 {
        self.words[BOUND_WORD]
    }

    /// All instructions, in order.
    pub fn instructions(&self) -> impl Iterator<Item = Inst<'_>> + Clone {
        self.instructions_from(HEADER_WORDS)
    }

    /// The instructions before the first function.
    pub fn head(&self) -> impl Iterator<Item = Inst<'_>> + Clone {
        self.instructions().take_while(|inst| inst.op() != Op::Function)
    }

    /// The instruction that starts at this offset, and all after it.
    pub fn instructions_from(&self, offset: usize) -> impl Iterator<Item = Inst<'_>> + Clone {
        instructions(&self.words, offset)
    }

    /// The instruction whose [`Inst::offset`] this is.
    ///
    /// # Panics
    ///
    /// May panic if no instruction starts at the offset.
    #[inline]
    pub fn inst_at(&self, offset: usize) -> Inst<'_> {
        Inst::at(&self.words, offset).expect("an instruction starts at this offset")
    }
}

fn check_header(words: &[u32]) -> Result<()> {
    let &[magic, version, _, bound, schema, ..] = words else {
        return Err(invalid("input file is empty"));
    };
    if magic != MAGIC {
        return Err(invalid("invalid magic number"));
    }
    if Version::from_word(version).is_none() {
        return Err(invalid(format!(
            "unsupported SPIR-V version number 'unknown ({version})'. \
             Range of supported/known SPIR-V versions is {:#} - {:#}",
            Version::V1_0,
            Version::LATEST
        )));
    }
    if schema != 0 {
        return Err(invalid("unsupported instruction schema"));
    }
    let limit = ALWAYS_ACCEPTED_BOUND.max(words.len());
    if bound as usize > limit {
        let message = format!("the id bound is {bound}, and the limit for this module is {limit}");
        return Err(Error::new(Kind::LimitExceeded, message));
    }
    Ok(())
}

fn bad_word_count(count: usize, left: usize) -> Error {
    let message = match count {
        0 => "an instruction has a word count of 0".to_owned(),
        _ => format!(
            "WordCount exceeds remaining input stream size: \
             expected size = {} bytes, remaining size = {} bytes",
            4 * (count - 1),
            4 * (left - 1)
        ),
    };
    Error::new(Kind::InvalidWordCount, message)
}

/// The instructions in a run of words, from an offset on.
#[inline]
pub(crate) fn instructions(words: &[u32], offset: usize) -> impl Iterator<Item = Inst<'_>> + Clone {
    let mut rest = words.get(offset..).unwrap_or_default();
    let end = words.len();
    std::iter::from_fn(move || {
        let offset = (end - rest.len()) as u32;
        let first = Inst::at(rest, 0)?;
        rest = &rest[first.end()..];
        Some(Inst { offset, ..first })
    })
}

/// Appends an instruction, which must fit [`MAX_WORD_COUNT`].
#[inline]
pub(crate) fn encode(out: &mut Vec<u32>, op: Op, words: &[u32]) {
    out.push((words.len() as u32 + 1) << 16 | op.0);
    out.extend_from_slice(words);
}

/// One instruction of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inst<'a> {
    op: Op,
    offset: u32,
    words: &'a [u32],
}

impl<'a> Inst<'a> {
    #[inline]
    pub(crate) fn at(words: &'a [u32], offset: usize) -> Option<Self> {
        let first = *words.get(offset)?;
        let words = words.get(offset + 1..offset + (first >> 16) as usize)?;
        Some(Self { op: Op(first & 0xffff), offset: offset as u32, words })
    }

    /// The opcode.
    #[inline]
    pub fn op(self) -> Op {
        self.op
    }

    /// Its form, or the error for an unknown opcode.
    #[inline]
    pub(crate) fn grammar(self) -> Result<&'static Grammar> {
        let unknown =
            || Error::new(Kind::UnimplementedOpCode, self.op.to_string()).at_word(self.offset());
        self.op.grammar().ok_or_else(unknown)
    }

    /// Where it starts, in words from the start of the module.
    #[inline]
    pub fn offset(self) -> usize {
        self.offset as usize
    }

    /// Where the next instruction starts.
    #[inline]
    pub fn end(self) -> usize {
        self.offset() + 1 + self.words.len()
    }

    /// All words after the first.
    #[inline]
    pub fn words(self) -> &'a [u32] {
        self.words
    }

    /// The type of the result, if the instruction has one.
    #[inline]
    pub fn result_type(self) -> Option<Id> {
        self.words.first().filter(|_| self.op.result_words() == 2).map(|&id| Id(id))
    }

    /// The id that the instruction defines, if any.
    #[inline]
    pub fn result(self) -> Option<Id> {
        self.words.get(self.op.result_words().checked_sub(1)?).map(|&id| Id(id))
    }

    /// The words after the result type and the result.
    #[inline]
    pub fn operands(self) -> &'a [u32] {
        self.words.get(self.op.result_words()..).unwrap_or_default()
    }

    /// The operand at this position, counting words after the result type and the result.
    #[inline]
    pub fn operand(self, position: usize) -> Option<u32> {
        self.operands().get(position).copied()
    }
}

/// The string at the start of the words, and the words after it. Bytes that are not UTF-8 are
/// replaced.
pub fn string(words: &[u32]) -> (String, &[u32]) {
    let (bytes, rest) = string_bytes(words);
    let text = match String::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => String::from_utf8_lossy(error.as_bytes()).into_owned(),
    };
    (text, rest)
}

/// The bytes of the string at the start of the words, and the words after it.
pub fn string_bytes(words: &[u32]) -> (Vec<u8>, &[u32]) {
    let (string, rest) = words.split_at(string_words(words).unwrap_or(words.len()));
    let mut bytes = Vec::with_capacity(4 * string.len());
    bytes.extend(string.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0));
    (bytes, rest)
}

/// How many words the string at the start takes, if it ends.
pub(crate) fn string_words(words: &[u32]) -> Option<usize> {
    words.iter().position(|word| word.to_le_bytes().contains(&0)).map(|last| last + 1)
}

/// Appends a string. It ends at its first zero byte, if it has one.
pub fn push_string(words: &mut Vec<u32>, text: &[u8]) {
    let length = text.iter().position(|&byte| byte == 0).unwrap_or(text.len());
    let (whole, rest) = text[..length].as_chunks();
    words.extend(whole.iter().map(|&word| u32::from_le_bytes(word)));
    words.push(rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
}
