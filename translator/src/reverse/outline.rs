//! What a module says about its ids, gathered in one pass: names, decorations, entry points, and
//! where its variables and functions are. It does not change afterwards.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use error::Result;
use rustc_hash::FxHashMap;
use spirv::{
    Capability, Decoration, ExecutionMode, ExecutionModel, FunctionParameterAttribute, Id, Index,
    Inst, LinkageType, Op, Section, StorageClass,
};

use super::fates::admit_declaration;
use super::volatile::is_volatile;
use super::{at, ensure, ids, invalid, limit, unimplemented};

/// The most decorations in one group. Each is copied for each of the group's targets.
const MAX_GROUP: usize = 64;

/// A decoration with its operands.
pub type Decorated<'m> = (Decoration, &'m [u32]);

/// The decorations of one id, in the module's order.
#[derive(Clone, Copy, Default)]
pub struct Decorations<'m>(&'m [Decorated<'m>]);

impl<'m> Decorations<'m> {
    pub fn iter(self) -> impl Iterator<Item = Decorated<'m>> + Clone {
        self.0.iter().copied()
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The operands of the first decoration of this kind.
    pub fn find(self, wanted: Decoration) -> Option<&'m [u32]> {
        self.iter().find(|&(decoration, _)| decoration == wanted).map(|(_, operands)| operands)
    }

    pub fn has(self, wanted: Decoration) -> bool {
        self.find(wanted).is_some()
    }

    /// The first operand of the first decoration of this kind.
    pub fn literal(self, wanted: Decoration) -> Option<u32> {
        self.find(wanted)?.first().copied()
    }

    pub fn has_attribute(self, wanted: FunctionParameterAttribute) -> bool {
        self.0.contains(&(Decoration::FuncParamAttr, &[wanted.0]))
    }
}

/// An `OpFunction`, with what is around it.
pub struct SourceFunction<'m> {
    pub id: Id,
    pub inst: Inst<'m>,
    pub params: Vec<Id>,
    /// The offset of its `OpFunctionEnd`.
    pub end: usize,
    pub has_body: bool,
}

/// What makes a function a kernel.
#[derive(Default)]
pub struct EntryPoint<'m> {
    /// One for each `OpEntryPoint` that names the function.
    pub names: Vec<String>,
    pub modes: Vec<(ExecutionMode, &'m [u32])>,
}

impl EntryPoint<'_> {
    pub fn has_mode(&self, wanted: ExecutionMode) -> bool {
        self.modes.iter().any(|&(mode, _)| mode == wanted)
    }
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
    /// The variables that belong to no function.
    pub variables: Vec<(Id, Inst<'m>)>,
    pub functions: Vec<SourceFunction<'m>>,
    pub entry_points: FxHashMap<Id, EntryPoint<'m>>,
    /// The functions whose address is taken.
    pub addressed: BTreeSet<Id>,
    /// For each struct, the decorations of its members, sorted by member.
    pub members: FxHashMap<Id, Vec<(u32, Decorated<'m>)>>,
    /// Whether an object or a member is `Volatile` or `Coherent`.
    pub has_volatile: bool,
    /// Whether a type has an `Offset` or an `ArrayStride`.
    pub states_layout: bool,
    /// For each id, the offset of its `OpName`.
    names: Vec<Option<NonZeroU32>>,
    /// Sorted by target.
    decorations: Vec<Decorated<'m>>,
    /// For each id, where its decorations start.
    starts: Vec<u32>,
    words: &'m [u32],
}

impl<'m> Outline<'m> {
    pub fn new(index: &Index<'m>) -> Result<Self> {
        let module = index.module();
        let names = vec![None; module.bound() as usize];
        let mut outline = Self { names, words: module.words(), ..Self::default() };
        let mut decorations = Vec::new();
        let mut groups = Vec::new();
        let mut open: Option<SourceFunction<'m>> = None;
        for inst in module.instructions() {
            if open.is_none() {
                admit_declaration(index, inst)?;
            }
            match (inst.op(), &mut open, inst.words()) {
                (Op::Function, None, &[_, id, ..]) => {
                    let end = inst.end();
                    let params = Vec::new();
                    open = Some(SourceFunction { id: Id(id), inst, params, end, has_body: false });
                }
                (Op::FunctionEnd, Some(function), _) => {
                    function.end = inst.offset();
                    outline.functions.extend(open.take());
                }
                (Op::FunctionParameter, Some(function), &[_, id, ..]) if !function.has_body => {
                    function.params.push(Id(id));
                }
                (Op::Label, Some(function), _) => function.has_body = true,
                (Op::Variable | Op::UntypedVariableKHR, open, &[_, id, class, ..])
                    if open.is_none() || class != StorageClass::Function.0 =>
                {
                    outline.variables.push((Id(id), inst));
                }
                (_, Some(_), _) => {}
                (Op::Decorate | Op::DecorateId | Op::DecorateString, _, [id, kind, rest @ ..]) => {
                    decorations.push((Id(*id), (Decoration(*kind), rest)));
                }
                (Op::GroupDecorate | Op::GroupMemberDecorate, ..) => groups.push(inst),
                _ => outline.record(inst).map_err(|error| at(inst, error))?,
            }
        }
        if let Some(function) = open {
            return Err(at(function.inst, invalid("the module ends inside this function")));
        }
        let is_function = |&id: &Id| index.def(id).is_some_and(|def| def.op() == Op::Function);
        ensure(outline.entry_points.keys().all(is_function), "an entry point must be a function")?;
        outline.sort_decorations(&decorations);
        if !groups.is_empty() {
            outline.expand_groups(&groups, &mut decorations)?;
            outline.sort_decorations(&decorations);
        }
        for members in outline.members.values_mut() {
            members.sort_by_key(|&(member, _)| member);
        }
        let mut has_no_contraction = false;
        let of_members = outline.members.values().flatten().map(|(_, decorated)| decorated);
        for &(decoration, _) in outline.decorations.iter().chain(of_members) {
            outline.has_volatile |= is_volatile(decoration);
            has_no_contraction |= decoration == Decoration::NoContraction;
            outline.states_layout |=
                matches!(decoration, Decoration::Offset | Decoration::ArrayStride);
        }
        // OpenCL forbids contraction only for a whole kernel.
        for entry_point in outline.entry_points.values_mut().filter(|_| has_no_contraction) {
            if !entry_point.has_mode(ExecutionMode::ContractionOff) {
                entry_point.modes.push((ExecutionMode::ContractionOff, &[]));
            }
        }
        Ok(outline)
    }

    /// Records an instruction that is outside all functions.
    fn record(&mut self, inst: Inst<'m>) -> Result<()> {
        match (inst.op(), inst.words()) {
            (Op::Name, &[id, ..]) if self.is_second_name(Id(id), inst) => {}
            (Op::Name, &[id, ..]) => {
                if let Some(slot) = self.names.get_mut(id as usize) {
                    *slot = NonZeroU32::new(inst.offset() as u32);
                }
            }
            (Op::MemberDecorate | Op::MemberDecorateString, [id, member, kind, rest @ ..]) => {
                self.members.entry(Id(*id)).or_default().push((*member, (Decoration(*kind), rest)));
            }
            (Op::Capability, &[capability, ..]) => {
                self.capabilities.insert(Capability(capability));
            }
            (Op::MemoryModel, &[addressing, memory, ..]) => self.models = [addressing, memory],
            (Op::Source, &[language, version, ..]) => self.source = Some([language, version]),
            (Op::ConstantFunctionPointerINTEL, &[_, _, function, ..]) => {
                self.addressed.insert(Id(function));
            }
            (Op::String, _) => self.strings.push(inst),
            (Op::EntryPoint, [model, id, name @ ..]) => {
                ensure(*model == ExecutionModel::Kernel.0, "an entry point must be a kernel")?;
                self.entry_points.entry(Id(*id)).or_default().names.push(spirv::string(name).0);
            }
            (Op::ExecutionMode | Op::ExecutionModeId, [id, mode, rest @ ..]) => {
                let entry_point = self.entry_points.entry(Id(*id)).or_default();
                entry_point.modes.push((ExecutionMode(*mode), rest));
            }
            (Op::TypeRuntimeArray, _) => return Err(unimplemented(inst.op())),
            (op, _) => {
                let is_placed = op == Op::Nop || op.section() != Section::Function;
                ensure(is_placed, "this instruction must be in a function")?;
            }
        }
        Ok(())
    }

    /// A counting sort by target, which keeps each target's decorations in order.
    fn sort_decorations(&mut self, all: &[(Id, Decorated<'m>)]) {
        let bound = self.names.len();
        let in_bounds = all.iter().filter(|(id, _)| (id.0 as usize) < bound);
        self.starts = vec![0; bound + 1];
        for (id, _) in in_bounds.clone() {
            self.starts[id.0 as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.decorations = vec![(Decoration(0), &[]); total as usize];
        for &(id, decorated) in in_bounds.rev() {
            let start = &mut self.starts[id.0 as usize];
            *start -= 1;
            self.decorations[*start as usize] = decorated;
        }
    }

    /// Gives the decorations of each group to its targets.
    fn expand_groups(
        &mut self,
        groups: &[Inst<'m>],
        all: &mut Vec<(Id, Decorated<'m>)>,
    ) -> Result<()> {
        for &inst in groups {
            let [group, targets @ ..] = inst.words() else { continue };
            let decorations = self.decoration_slice(Id(*group)).to_vec();
            if decorations.len() > MAX_GROUP {
                return Err(at(inst, limit("the number of decorations in a group", MAX_GROUP)));
            }
            for decorated in decorations {
                if inst.op() == Op::GroupDecorate {
                    all.extend(ids(targets).map(|id| (id, decorated)));
                } else {
                    for &[id, member] in targets.as_chunks().0 {
                        self.members.entry(Id(id)).or_default().push((member, decorated));
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn decoration_slice(&self, id: Id) -> &[Decorated<'m>] {
        let id = id.0 as usize;
        match self.starts.get(id..id + 2) {
            Some(&[start, end]) => &self.decorations[start as usize..end as usize],
            _ => &[],
        }
    }

    #[inline]
    pub fn decorations(&self, id: Id) -> Decorations<'_> {
        Decorations(self.decoration_slice(id))
    }

    /// The words of an id's `OpName`.
    #[inline]
    pub fn name_words(&self, id: Id) -> Option<&'m [u32]> {
        let offset = self.names.get(id.0 as usize).copied()??.get() as usize;
        let word_count = (self.words[offset] >> 16) as usize;
        Some(&self.words[offset + 2..offset + word_count])
    }

    /// An id's `OpName`, or the empty string.
    pub fn name(&self, id: Id) -> String {
        self.name_words(id).map(|words| spirv::string(words).0).unwrap_or_default()
    }

    /// Whether an `OpName` only repeats `spirv.X` as `X`, which we write for drivers' readers.
    fn is_second_name(&self, id: Id, inst: Inst<'m>) -> bool {
        let first = self.name(id);
        first.strip_prefix("spirv.").is_some_and(|name| name == spirv::string(&inst.words()[1..]).0)
    }

    /// The name of a function or a variable, and how it links if it does.
    pub fn symbol(&self, id: Id) -> (String, Option<LinkageType>) {
        match self.decorations(id).find(Decoration::LinkageAttributes).map(spirv::string) {
            Some((name, &[linkage, ..])) => (name, Some(LinkageType(linkage))),
            _ => (self.name(id), None),
        }
    }

    /// What makes the function a kernel, if it is one.
    pub fn entry_point(&self, id: Id) -> Option<&EntryPoint<'m>> {
        self.entry_points.get(&id).filter(|entry_point| !entry_point.names.is_empty())
    }
}
