//! What the translator leaves in the code, where that of each LLVM instruction starts.

use ir::debug::Record;
use ir::{Metadata, Module, Value};
use spirv::{Code, Id, Inst, Op};

/// An `OpNop` with an operand, which no module has: the number of a mark.
const MARK: Op = Op::Nop;

/// What is known of each mark in the code.
#[derive(Default)]
pub struct Marks<'c> {
    pub(super) units: Vec<Metadata<'c>>,
    /// The location of each marked instruction, and where its records start.
    marks: Vec<(Option<Metadata<'c>>, usize)>,
    pub(super) records: Vec<MarkedRecord<'c>>,
    /// The subprograms of the functions, and the variables of the records.
    pub(super) nodes: Vec<Metadata<'c>>,
}

pub(super) struct MarkedRecord<'c> {
    pub record: Record<'c>,
    pub before: Value<'c>,
    /// The value that it names; `None` if there are several.
    pub value: Option<Value<'c>>,
    /// The id of that, if it is an instruction or a parameter.
    pub id: Option<Id>,
}

impl<'c> Marks<'c> {
    /// `None` for a module without debug information.
    pub fn new(module: &Module<'c>) -> Option<Self> {
        let units = module.named_metadata("llvm.dbg.cu");
        (!units.is_empty()).then(|| Self { units, ..Self::default() })
    }

    /// Marks that the code of an instruction comes next. `id_of` knows the values of its function.
    pub fn mark(
        &mut self,
        code: &mut Code,
        instruction: Value<'c>,
        id_of: impl Fn(Value<'c>) -> Option<Id>,
    ) {
        self.mark_location(code, instruction);
        if instruction.previous().is_none() {
            self.nodes.extend(instruction.function().subprogram());
        }
        for record in instruction.debug_records() {
            let values = record.values.debug_values();
            let value =
                values.first().copied().filter(|first| values.iter().all(|value| value == first));
            let id = value.filter(|value| !value.is_constant()).and_then(&id_of);
            self.nodes.push(record.variable);
            self.records.push(MarkedRecord { record, before: instruction, value, id });
        }
    }

    /// Marks a part of an instruction's code that stands apart from the rest.
    pub fn mark_location(&mut self, code: &mut Code, instruction: Value<'c>) {
        code.push(MARK, &[self.marks.len() as u32]);
        self.marks.push((instruction.location(), self.records.len()));
    }

    pub(super) fn locations(&self) -> impl Iterator<Item = Option<Metadata<'c>>> {
        self.marks.iter().map(|mark| mark.0)
    }

    pub(super) fn records_of(&self, mark: usize) -> std::ops::Range<usize> {
        self.marks[mark].1..self.marks.get(mark + 1).map_or(self.records.len(), |next| next.1)
    }
}

/// The number of the mark, if an instruction is one.
pub(super) fn mark_of(inst: Inst<'_>) -> Option<usize> {
    inst.words().first().filter(|_| inst.op() == MARK).map(|&mark| mark as usize)
}
