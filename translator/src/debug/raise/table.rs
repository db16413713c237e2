//! The debug instructions of a module, by id, and what they say about each other.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Id, Index, Inst, Op, string};

use crate::debug::exact::Exact;
use crate::debug::schema::{Row, Slot, op};
use crate::debug::{Flavour, PRODUCER_PREFIX};

/// The registered number of the LLVM/SPIR-V translator.
const TRANSLATOR: u32 = 6;

/// A debug instruction.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub op: u32,
    pub flavour: Flavour,
    pub operands: &'a [u32],
}

impl<'a> Entry<'a> {
    /// 0, which is no id, if the operand is missing.
    pub fn word(self, position: usize) -> u32 {
        self.operands.get(position).copied().unwrap_or(0)
    }

    /// Each slot of the row with its operands, as far as there are any.
    pub fn slots(self, row: &Row) -> impl Iterator<Item = (Slot, &'a [u32])> + use<'a> {
        let mut rest = self.operands;
        row.slots(self.flavour).map_while(move |(slot, _)| {
            let taken;
            (taken, rest) = rest.split_at_checked(if slot.is_list() { rest.len() } else { 1 })?;
            Some((slot, taken))
        })
    }
}

pub struct Table<'m> {
    pub index: &'m Index<'m>,
    sets: Vec<(u32, Flavour)>,
    /// The number and the operands of each instruction that the module has in another form.
    exact: FxHashMap<u32, Vec<u32>>,
    /// The id and the number of each instruction outside functions.
    pub order: Vec<(u32, u32)>,
    pub units: Vec<u32>,
    pub producers: Vec<String>,
    /// The first instruction of each of these numbers.
    pub firsts: FxHashMap<u32, u32>,
    /// By target.
    pub templates: FxHashMap<u32, u32>,
    /// The composite that lists each member.
    pub owners: FxHashMap<u32, u32>,
    /// The `DebugFunction` of each `OpFunction`.
    pub subprograms: FxHashMap<u32, u32>,
    /// The `DebugFunction`s that are entry points.
    pub mains: FxHashSet<u32>,
    /// A `DebugEntryPoint` of each unit.
    pub entry_points: FxHashMap<u32, u32>,
    /// The source that says most about each path, by the id of that.
    pub sources: FxHashMap<u32, u32>,
    /// Whether the numbers of parameters are literals, where they should be constants.
    pub literal_arguments: bool,
}

impl<'m> Table<'m> {
    pub fn new(index: &'m Index<'m>) -> Option<Self> {
        let module = index.module();
        let imports = module.head().take_while(|inst| inst.op() != Op::MemoryModel);
        let sets: Vec<_> = imports
            .filter(|inst| inst.op() == Op::ExtInstImport)
            .filter_map(|inst| {
                Some((inst.result()?.0, Flavour::named(&string(inst.operands()).0)?))
            })
            .collect();
        sets.first()?;
        let (exact, order, units, producers, firsts, templates) = Default::default();
        let (owners, subprograms, mains, entry_points, sources, literal_arguments) =
            Default::default();
        #[rustfmt::skip]
        let mut table = Self {
            index, sets, exact, order, units, producers, firsts, templates, owners, subprograms,
            mains, entry_points, sources, literal_arguments,
        };
        let (mut kernels, mut in_function) = (Vec::new(), false);
        for inst in module.instructions() {
            match inst.op() {
                Op::EntryPoint => kernels.extend(inst.operand(1)),
                Op::String => table.note_string(inst),
                Op::ModuleProcessed => {
                    let text = string(inst.operands()).0;
                    table.producers.extend(text.strip_prefix(PRODUCER_PREFIX).map(str::to_owned));
                }
                Op::Function | Op::FunctionEnd => in_function = inst.op() == Op::Function,
                Op::ExtInst | Op::ExtInstWithForwardRefsKHR
                    if !in_function || inst.operand(1) == Some(op::DEFINITION) =>
                {
                    table.note(inst);
                }
                _ => {}
            }
        }
        // Only the non-semantic sets can say which functions are entry points.
        if table.sets.iter().all(|(_, flavour)| !flavour.non_semantic) {
            table.mains.extend(kernels.iter().filter_map(|kernel| table.subprograms.get(kernel)));
        }
        (!table.units.is_empty()).then_some(table)
    }

    fn note_string(&mut self, inst: Inst<'m>) {
        if let Some(exact) = Exact::parse(inst)
            && self.index.def(exact.id).is_some_and(|stand_in| exact.belongs_to(inst, stand_in))
        {
            self.exact.insert(exact.id.0, exact.words);
        }
    }

    fn note(&mut self, inst: Inst<'m>) -> Option<()> {
        let id = inst.result()?.0;
        let entry = self.get(id)?;
        let (number, flavour, count) = (entry.op, entry.flavour, entry.operands.len());
        let [first, second] = [0, 1].map(|position| entry.word(position));
        match number {
            op::UNIT => self.units.push(id),
            op::TEMPLATE if count > 1 => _ = self.templates.insert(first, id),
            op::COMPOSITE if flavour.non_semantic => {
                let members = entry.operands.get(9..).unwrap_or_default().to_vec();
                self.owners.extend(members.into_iter().map(|member| (member, id)));
            }
            op::FUNCTION if !flavour.non_semantic => _ = self.subprograms.insert(entry.word(9), id),
            op::DEFINITION => _ = self.subprograms.insert(second, self.target(first)),
            op::ENTRY_POINT => {
                self.mains.insert(self.target(first));
                self.entry_points.entry(second).or_insert(id);
            }
            op::SOURCE if count > 1 => _ = self.sources.entry(first).or_insert(id),
            op::LOCAL if count > 7 => {
                self.literal_arguments |= self.constant(entry.word(7)).is_none()
            }
            op::BUILD_IDENTIFIER | op::STORAGE_PATH => _ = self.firsts.entry(number).or_insert(id),
            _ => {}
        }
        self.order.push((id, number));
        Some(())
    }

    pub fn get(&self, id: u32) -> Option<Entry<'_>> {
        self.entry(self.index.def(Id(id))?)
    }

    pub fn entry(&self, inst: Inst<'m>) -> Option<Entry<'_>> {
        let (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, [_, id, set, words @ ..]) =
            (inst.op(), inst.words())
        else {
            return None;
        };
        let flavour = self.sets.iter().find(|known| known.0 == *set)?.1;
        let (&op, operands) = self.exact.get(id).map_or(words, Vec::as_slice).split_first()?;
        Some(Entry { op, flavour, operands })
    }

    /// The row that reads an entry, and its operands in the order of that.
    pub fn row(&self, id: u32) -> Option<(&'static Row, Flavour, Cow<'m, [u32]>)> {
        let inst = self.index.def(Id(id))?;
        let Entry { op: mut number, flavour, operands } = self.entry(inst)?;
        let mut words = match self.exact.contains_key(&id) {
            true => Cow::Owned(operands.to_vec()),
            false => Cow::Borrowed(&inst.operands()[2..]),
        };
        match number {
            // Compatibility: the reference writes a stray word after the tag.
            op::IMPORT if words.len() == 8 => _ = words.to_mut().remove(2),
            // Producers disagree on these two numbers.
            op::PARAMETER_PACK | op::TEMPLATE_PARAMETER => {
                let is_named = self.text(*words.get(1)?).is_some();
                number = if is_named { op::TEMPLATE_PARAMETER } else { op::PARAMETER_PACK };
            }
            _ => {}
        }
        let is_type = number == op::PARAMETER && !self.is_value(*words.get(2)?);
        let is_namespace = number == op::BLOCK && words.len() > 4;
        Some((Row::of_instruction(number, is_type || is_namespace)?, flavour, words))
    }

    /// What a template stands for; any other id stands for itself.
    pub fn target(&self, id: u32) -> u32 {
        self.get(id).filter(|entry| entry.op == op::TEMPLATE).map_or(id, |entry| entry.word(0))
    }

    /// Whether an id names something other than debug information.
    pub fn is_value(&self, id: u32) -> bool {
        self.index
            .def(Id(id))
            .is_some_and(|def| def.result_type().is_some() && self.entry(def).is_none())
    }

    pub fn text(&self, id: u32) -> Option<String> {
        self.index
            .def(Id(id))
            .filter(|def| def.op() == Op::String)
            .map(|def| string(def.operands()).0)
    }

    /// The bits of an integer constant, and how many it has.
    pub fn constant(&self, id: u32) -> Option<(u64, u32)> {
        let def = self.index.def(Id(id))?;
        let ty = self.index.type_of(Id(id))?;
        let width = if ty.op() == Op::TypeInt { ty.operand(0)?.clamp(1, 64) } else { 1 };
        let bits = match (def.op(), def.operands()) {
            (Op::Constant, &[low]) if ty.op() == Op::TypeInt => low.into(),
            (Op::Constant, &[low, high]) if ty.op() == Op::TypeInt => {
                u64::from(high) << 32 | u64::from(low)
            }
            (Op::ConstantTrue, _) => 1,
            (Op::ConstantFalse | Op::ConstantNull, _) => 0,
            _ => return None,
        };
        Some((bits, width))
    }

    pub fn bits(&self, id: u32) -> u64 {
        self.constant(id).map_or(0, |(bits, _)| bits)
    }

    pub fn signed(&self, id: u32) -> Option<i64> {
        self.constant(id).map(|(bits, width)| (bits << (64 - width)) as i64 >> (64 - width))
    }

    /// A line, a column or the like.
    pub fn number(&self, flavour: Flavour, word: u32) -> u32 {
        if flavour.non_semantic { self.bits(word) as u32 } else { word }
    }

    pub fn number_at(&self, entry: Entry<'_>, position: usize) -> u32 {
        self.number(entry.flavour, entry.word(position))
    }

    pub fn dwarf_version(&self) -> u32 {
        self.get(self.units[0]).map_or(0, |unit| self.number_at(unit, 1))
    }

    /// Whether the operands of an array go on to its lower bounds, as the reference's do. It
    /// writes those, and the counts, with 64 bits; the plain counts that we write have 32.
    pub fn has_lower_bounds(&self, dimensions: &[u32]) -> bool {
        let is_plain = |&count: &u32| {
            self.constant(count).is_some_and(|(bits, width)| bits != 0 && width == 32)
        };
        let is_none = |&bound: &u32| self.get(bound).is_some_and(|entry| entry.op == op::NONE);
        let is_translated = self.index.module().generator() >> 16 == TRANSLATOR;
        dimensions.len().is_multiple_of(2)
            && (is_translated && !dimensions.iter().all(is_plain)
                || dimensions.last().is_some_and(is_none))
    }
}
