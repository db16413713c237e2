//! What a module says about its ids, gathered in one pass: names, decorations, entry points, and
//! where its variables and functions are.

use std::collections::BTreeSet;

use error::Result;
use rustc_hash::FxHashMap;
use spirv::{
    Capability, Decoration, ExecutionMode, ExecutionModel, Id, Index, Inst, LinkageType, Op,
    Section, StorageClass,
};

use super::{at, ensure, id_of, invalid, limit, unimplemented};

/// A decoration with its operands.
pub type Decorated<'m> = (Decoration, &'m [u32]);

/// An `OpFunction`, with what is around it.
pub struct Function<'m> {
    pub inst: Inst<'m>,
    pub params: Vec<u32>,
    /// The offset of its `OpFunctionEnd`.
    pub end: usize,
    pub has_body: bool,
}

/// What makes a function a kernel.
#[derive(Default)]
pub struct Entry<'m> {
    pub names: Vec<String>,
    pub modes: Vec<(ExecutionMode, &'m [u32])>,
}

/// The side tables of a module.
#[derive(Default)]
pub struct Outline<'m> {
    pub capabilities: BTreeSet<Capability>,
    /// The addressing model and the memory model.
    pub models: [u32; 2],
    /// The language and its version.
    pub source: Option<[u32; 2]>,
    pub strings: Vec<Inst<'m>>,
    pub variables: Vec<Inst<'m>>,
    pub functions: Vec<Function<'m>>,
    pub entries: FxHashMap<u32, Entry<'m>>,
    /// The functions whose address is taken.
    pub addressed: BTreeSet<u32>,
    /// For each struct, the decorations of its members, sorted by member.
    pub members: FxHashMap<u32, Vec<(u32, Decorated<'m>)>>,
    /// For each id, the offset of its `OpName`, or 0.
    names: Vec<u32>,
    /// Sorted by target.
    decorations: Vec<Decorated<'m>>,
    /// For each id, where its decorations start.
    starts: Vec<u32>,
    words: &'m [u32],
}

impl<'m> Outline<'m> {
    pub fn new(index: &Index<'m>) -> Result<Self> {
        let module = index.module();
        let names = vec![0; module.bound() as usize];
        let mut outline = Self { names, words: module.words(), ..Self::default() };
        let (mut decorations, mut groups) = (Vec::new(), Vec::new());
        let mut open: Option<Function<'m>> = None;
        for inst in module.instructions() {
            match (inst.op(), &mut open, inst.words()) {
                (Op::Function, None, _) => {
                    open = Some(Function { inst, params: Vec::new(), end: 0, has_body: false });
                }
                (Op::FunctionEnd, Some(_), _) => {
                    outline
                        .functions
                        .extend(open.take().map(|f| Function { end: inst.offset(), ..f }));
                }
                (Op::FunctionParameter, Some(function), _) if !function.has_body => {
                    function.params.push(id_of(inst));
                }
                (Op::Label, Some(function), _) => function.has_body = true,
                (Op::Variable | Op::UntypedVariableKHR, open, &[_, _, class, ..])
                    if open.is_none() || class != StorageClass::Function.0 =>
                {
                    outline.variables.push(inst);
                }
                (_, Some(_), _) => {}
                (Op::Decorate | Op::DecorateId | Op::DecorateString, _, [id, kind, rest @ ..]) => {
                    decorations.push((*id, (Decoration(*kind), rest)));
                }
                (Op::GroupDecorate | Op::GroupMemberDecorate, ..) => groups.push(inst),
                _ => outline.note(inst).map_err(|error| at(inst, error))?,
            }
        }
        if let Some(function) = open {
            return Err(at(function.inst, invalid("the module ends inside this function")));
        }
        let is_function = |&id: &u32| index.def(Id(id)).is_some_and(|def| def.op() == Op::Function);
        ensure(outline.entries.keys().all(is_function), "an entry point must be a function")?;
        outline.sort(&decorations);
        if !groups.is_empty() {
            outline.expand(&groups, &mut decorations)?;
            outline.sort(&decorations);
        }
        outline.members.values_mut().for_each(|members| members.sort_by_key(|member| member.0));
        Ok(outline)
    }

    fn note(&mut self, inst: Inst<'m>) -> Result<()> {
        match (inst.op(), inst.words()) {
            (Op::Name, &[id, ..]) => {
                if let Some(slot) = self.names.get_mut(id as usize) {
                    *slot = inst.offset() as u32;
                }
            }
            (Op::MemberDecorate | Op::MemberDecorateString, [id, member, kind, rest @ ..]) => {
                self.members.entry(*id).or_default().push((*member, (Decoration(*kind), rest)));
            }
            (Op::Capability, &[capability, ..]) => {
                _ = self.capabilities.insert(Capability(capability))
            }
            (Op::MemoryModel, &[addressing, memory, ..]) => self.models = [addressing, memory],
            (Op::Source, &[language, version, ..]) => self.source = Some([language, version]),
            (Op::ConstantFunctionPointerINTEL, &[_, _, id, ..]) => _ = self.addressed.insert(id),
            (Op::String, _) => self.strings.push(inst),
            (Op::EntryPoint, [model, id, name @ ..]) => {
                ensure(*model == ExecutionModel::Kernel.0, "an entry point must be a kernel")?;
                self.entries.entry(*id).or_default().names.push(spirv::string(name).0);
            }
            (Op::ExecutionMode | Op::ExecutionModeId, [id, mode, rest @ ..]) => {
                self.entries.entry(*id).or_default().modes.push((ExecutionMode(*mode), rest));
            }
            (Op::TypeRuntimeArray, _) => return Err(unimplemented(inst.op())),
            (op, _) => {
                let is_placed = op == Op::Nop || op.section() != Section::Function;
                ensure(is_placed, "this instruction must be in a function")?;
            }
        }
        Ok(())
    }

    /// A counting sort, which keeps each target's decorations in order.
    fn sort(&mut self, all: &[(u32, Decorated<'m>)]) {
        let bound = self.names.len();
        let known = || all.iter().filter(|(id, _)| (*id as usize) < bound);
        self.starts = vec![0; bound + 1];
        known().for_each(|&(id, _)| self.starts[id as usize] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.decorations = vec![(Decoration(0), &[]); total as usize];
        for &(id, decorated) in known().rev() {
            self.starts[id as usize] -= 1;
            self.decorations[self.starts[id as usize] as usize] = decorated;
        }
    }

    /// Gives the decorations of each group to its targets.
    fn expand(&mut self, groups: &[Inst<'m>], all: &mut Vec<(u32, Decorated<'m>)>) -> Result<()> {
        const MAX_GROUP: usize = 64;
        for &inst in groups {
            let [group, targets @ ..] = inst.words() else { continue };
            let decorations = self.decorations(*group).to_vec();
            if decorations.len() > MAX_GROUP {
                return Err(at(inst, limit("the number of decorations in a group", MAX_GROUP)));
            }
            for decorated in decorations {
                if inst.op() == Op::GroupDecorate {
                    all.extend(targets.iter().map(|&id| (id, decorated)));
                    continue;
                }
                for &[id, member] in targets.as_chunks().0 {
                    self.members.entry(id).or_default().push((member, decorated));
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn decorations(&self, id: u32) -> &[Decorated<'m>] {
        match self.starts.get(id as usize..id as usize + 2) {
            Some(&[start, end]) => &self.decorations[start as usize..end as usize],
            _ => &[],
        }
    }

    /// The operands of an id's first decoration of this kind.
    pub fn find(&self, id: u32, wanted: Decoration) -> Option<&'m [u32]> {
        self.decorations(id).iter().find(|found| found.0 == wanted).map(|found| found.1)
    }

    pub fn has(&self, id: u32, wanted: Decoration) -> bool {
        self.find(id, wanted).is_some()
    }

    /// The first operand of an id's decoration.
    pub fn literal(&self, id: u32, wanted: Decoration) -> Option<u32> {
        self.find(id, wanted)?.first().copied()
    }

    /// The words of an id's `OpName`.
    #[inline]
    pub fn name_words(&self, id: u32) -> Option<&'m [u32]> {
        let offset = *self.names.get(id as usize).filter(|&&offset| offset != 0)? as usize;
        Some(&self.words[offset + 2..offset + (self.words[offset] >> 16) as usize])
    }

    /// An id's `OpName`, or the empty string.
    pub fn name(&self, id: u32) -> String {
        self.name_words(id).map(|words| spirv::string(words).0).unwrap_or_default()
    }

    /// The name of a function or a variable, and how it links if it does.
    pub fn symbol(&self, id: u32) -> (String, Option<LinkageType>) {
        match self.find(id, Decoration::LinkageAttributes).map(spirv::string) {
            Some((name, &[linkage, ..])) => (name, Some(LinkageType(linkage))),
            _ => (self.name(id), None),
        }
    }

    /// What makes the function a kernel, if it is one.
    pub fn entry(&self, id: u32) -> Option<&Entry<'m>> {
        self.entries.get(&id).filter(|entry| !entry.names.is_empty())
    }
}
