//! Collects instructions in any order, and makes a module of them.

use error::{Error, Kind, Result};

use crate::module::{HEADER_WORDS, MAGIC, MAX_WORD_COUNT, VERSION_WORD, encode, instructions};
use crate::needs::{Need, Needs};
use crate::{
    Capability, Extension, Id, Inst, Module, Op, Section, Target, Version, layout, push_string,
};

/// The registered number of the LLVM/SPIR-V translator, and the version of it that we replace.
/// Consumers choose how to read a module by it.
const GENERATOR: u32 = 6 << 16 | 14;

/// A run of instructions.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub(crate) words: Vec<u32>,
    /// The first instruction that was too long to encode. [`Builder::finish`] reports it.
    overlong: Option<Overlong>,
}

/// An instruction with more words than its word count can hold.
#[derive(Clone, Copy, Debug)]
struct Overlong {
    op: Op,
    result: Option<Id>,
    word_count: usize,
}

impl Code {
    /// Appends an instruction. The words include its result type and result.
    #[inline]
    pub fn push(&mut self, op: Op, words: &[u32]) {
        if words.len() < MAX_WORD_COUNT {
            encode(&mut self.words, op, words);
        } else {
            let result = words[..op.result_words()].last().map(|&id| Id(id));
            self.overlong.get_or_insert(Overlong { op, result, word_count: words.len() + 1 });
        }
    }

    /// [`Self::push`] for an instruction with a result type and a result.
    #[inline]
    pub fn push_result(&mut self, op: Op, ty: Id, id: Id, operands: &[u32]) {
        let count = operands.len() + 3;
        if count > MAX_WORD_COUNT {
            self.overlong.get_or_insert(Overlong { op, result: Some(id), word_count: count });
            return;
        }
        self.words.reserve(count);
        self.words.extend([(count as u32) << 16 | op.0, ty.0, id.0]);
        self.words.extend(operands.iter().copied());
    }

    /// Appends the instructions of another run.
    pub fn append(&mut self, other: &Self) {
        self.words.extend_from_slice(&other.words);
        self.overlong = self.overlong.or(other.overlong);
    }

    /// Replaces the word at a position, for an operand that was not known in time.
    pub fn set(&mut self, position: usize, word: u32) {
        if self.overlong.is_none() {
            self.words[position] = word;
        }
    }

    /// The length in words.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Makes room for this many more words.
    pub fn reserve(&mut self, words: usize) {
        self.words.reserve_exact(words);
    }

    /// Whether the run has no instruction.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// An empty run to rewrite this one into. It keeps the error for an instruction that was too
    /// long.
    pub fn without_instructions(&self) -> Self {
        Self { words: Vec::with_capacity(2 * self.len()), overlong: self.overlong }
    }

    /// Removes all instructions.
    pub fn clear(&mut self) {
        self.words.clear();
        self.overlong = None;
    }

    /// The instructions, with offsets from the start of the run.
    pub fn instructions(&self) -> impl Iterator<Item = Inst<'_>> + Clone {
        instructions(&self.words, 0)
    }
}

/// A module in the making.
#[derive(Debug)]
pub struct Builder {
    pub(crate) target: Target,
    pub(crate) bound: u32,
    /// The instructions of each [`Section`]. `Section::Function` holds only the declarations,
    /// which SPIR-V wants before all definitions.
    pub(crate) sections: [Code; Section::Function as usize + 1],
    /// The functions with a body.
    pub(crate) definitions: Code,
    imports: Vec<(String, Id)>,
    needs: Vec<Need>,
    renamed: Vec<(Extension, &'static str)>,
}

impl Builder {
    /// An empty module, which may use what the target allows.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            bound: 1,
            sections: Default::default(),
            definitions: Code::default(),
            imports: Vec::new(),
            needs: Vec::new(),
            renamed: Vec::new(),
        }
    }

    /// What the module may use.
    pub fn target(&self) -> Target {
        self.target
    }

    /// A new id. They count up from 1.
    #[inline]
    pub fn id(&mut self) -> Id {
        self.bound += 1;
        Id(self.bound - 1)
    }

    /// Adds an instruction outside functions. The words include its result type and result.
    ///
    /// Types, constants and variables may refer to later ones: they are put in order at the end,
    /// and recursive types get their `OpTypeForwardPointer` then.
    pub fn add(&mut self, op: Op, words: &[u32]) {
        let section = &mut self.sections[op.section() as usize];
        match op.continuation() {
            Some(continued) if self.target.allows(Extension::INTEL_long_composites) => {
                for (part, words) in words.chunks(MAX_WORD_COUNT - 1).enumerate() {
                    section.push(if part == 0 { op } else { continued }, words);
                }
            }
            _ => section.push(op, words),
        }
    }

    /// The results of the instructions with this opcode that were added outside functions.
    pub fn results_of(&self, op: Op) -> impl Iterator<Item = Id> {
        let section = self.sections[op.section() as usize].instructions();
        section.filter(move |inst| inst.op() == op).filter_map(Inst::result)
    }

    /// The id of an extended instruction set, which is imported when first asked for.
    pub fn import(&mut self, name: &str) -> Id {
        if let Some(&(_, id)) = self.imports.iter().find(|(known, _)| known == name) {
            return id;
        }
        let id = self.id();
        let mut words = vec![id.0];
        push_string(&mut words, name.as_bytes());
        self.add(Op::ExtInstImport, &words);
        self.imports.push((name.to_owned(), id));
        id
    }

    /// Adds a function, from `OpFunction` to `OpFunctionEnd`. Declarations come out before
    /// definitions, each in the order in which they were added.
    pub fn add_function(&mut self, code: Code) {
        if code.instructions().any(|inst| inst.op() == Op::Label) {
            self.definitions.append(&code);
        } else {
            self.sections[Section::Function as usize].append(&code);
        }
    }

    /// Adds a non-semantic instruction after the functions so far, so that it may name them.
    pub fn add_last(&mut self, op: Op, words: &[u32]) {
        self.definitions.push(op, words);
    }

    /// Makes room for functions of this many words.
    pub fn reserve(&mut self, words: usize) {
        self.definitions.reserve(words);
    }

    /// Declares a capability that the instructions do not show, with its extension or version.
    pub fn require_capability(&mut self, capability: Capability) {
        self.require(Need::Capability(capability));
    }

    /// Declares an extension that the instructions do not show.
    pub fn require_extension(&mut self, extension: Extension) {
        self.require(Need::Extension(extension));
    }

    /// Has the module declare an extension, if it needs it, by another of its names.
    pub fn rename_extension(&mut self, extension: Extension, name: &'static str) {
        self.renamed.push((extension, name));
    }

    /// Raises the version to at least this one.
    pub fn require_version(&mut self, version: Version) {
        self.require(Need::Version(version));
    }

    fn require(&mut self, need: Need) {
        if !self.needs.contains(&need) {
            self.needs.push(need);
        }
    }

    /// The module, in order, with the capabilities, extensions and lowest version that it needs.
    pub fn finish(self) -> Result<Module> {
        let mut module = self.lay_out()?;
        let mut needs = Needs::new(self.target);
        for &need in &self.needs {
            needs.add(need)?;
        }
        needs.scan(&module)?;
        for &(extension, name) in &self.renamed {
            needs.rename(extension, name);
        }
        module.words[VERSION_WORD] = needs.version().word();
        needs.declare_in(&mut module);
        Ok(module)
    }

    /// The module in order, with only the declarations that were added as instructions.
    pub(crate) fn lay_out(&self) -> Result<Module> {
        let parts = || self.sections.iter().chain([&self.definitions]);
        if let Some(overlong) = parts().find_map(|code| code.overlong) {
            return Err(too_long(overlong));
        }
        // Spare words let `finish` insert capabilities and extensions without a reallocation.
        const SPARE_WORDS: usize = 256;
        let length = HEADER_WORDS + parts().map(Code::len).sum::<usize>();
        let mut words = Vec::with_capacity(length + SPARE_WORDS);
        words.extend([MAGIC, Version::V1_0.word(), GENERATOR, self.bound, 0]);
        for section in layout::SECTIONS {
            layout::section(&self.sections[section as usize], self.bound, &mut words);
        }
        words.extend_from_slice(&self.definitions.words);
        Ok(Module { words })
    }
}

// Compatibility: the Khronos test long-type-struct.ll matches this wording.
fn too_long(Overlong { op, result, word_count }: Overlong) -> Error {
    let id = result.map_or(0, |id| id.0);
    let message = format!(
        "Can't encode instruction with word count greater than 65535:\n \
         Id: {id}, OpCode: {op}, Name: \"\", {word_count} words"
    );
    let error = Error::new(Kind::InvalidWordCount, message);
    match op.continuation() {
        Some(_) => error.needing(Extension::INTEL_long_composites.name()),
        None => error,
    }
}
