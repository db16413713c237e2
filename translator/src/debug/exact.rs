//! The exact form of an instruction for which a valid module holds only a stand-in.
//!
//! `spirv-val` rejects much that source languages have: a typedef of a struct, a vector of eight,
//! a method's declaration. We write the nearest valid instruction, which every reader can use,
//! and keep the exact one in an `OpString` that nothing refers to:
//!
//! ```text
//! debug.exact <result id> <digest> <instruction number> <operands...>
//! ```
//!
//! A tool that renumbers ids cannot know of those in the text. The digest reveals that, and the
//! reader then keeps to the stand-ins.

use spirv::{Id, Inst};

const PREFIX: &str = "debug.exact";

/// The contents of one `debug.exact` string.
#[derive(Debug, PartialEq, Eq)]
pub struct Exact {
    pub id: Id,
    digest: u32,
    /// The instruction's number and operands.
    pub words: Vec<u32>,
}

/// FNV-1a, by words, of the string's id and of all words of the stand-in but the first.
fn digest(string: Id, stand_in: &[u32]) -> u32 {
    let words = [&string.0].into_iter().chain(stand_in);
    words.fold(0x811c_9dc5, |hash, &word| (hash ^ word).wrapping_mul(0x0100_0193))
}

impl Exact {
    pub fn new(string: Id, id: Id, stand_in: &[u32], words: Vec<u32>) -> Self {
        Self { id, digest: digest(string, stand_in), words }
    }

    /// Whether both instructions still have the words that they had when the string was written.
    pub fn belongs_to(&self, string: Inst<'_>, stand_in: Inst<'_>) -> bool {
        string.result().is_some_and(|string| self.digest == digest(string, stand_in.words()))
    }

    /// Reads an `OpString`, if it holds an exact form.
    pub fn parse(inst: Inst<'_>) -> Option<Self> {
        // The first word rules out nearly all other strings, without decoding them.
        if !PREFIX.as_bytes().starts_with(&inst.operand(0)?.to_le_bytes()) {
            return None;
        }
        let text = spirv::string(inst.operands()).0;
        let mut numbers = text.strip_prefix(PREFIX)?.split_ascii_whitespace().map(str::parse);
        let id = Id(numbers.next()?.ok()?);
        let digest = numbers.next()?.ok()?;
        Some(Self { id, digest, words: numbers.collect::<Result<_, _>>().ok()? })
    }
}

impl std::fmt::Display for Exact {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{PREFIX} {} {}", self.id.0, self.digest)?;
        for word in &self.words {
            write!(f, " {word}")?;
        }
        Ok(())
    }
}
