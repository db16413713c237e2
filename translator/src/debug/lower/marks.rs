//! Marks: where in the emitted code each LLVM instruction starts, and what is known about it.

use ir::debug::Record;
use ir::{Metadata, Module, Value};
use spirv::{Code, Id, Inst, Op};

/// The position of a mark in `Marks::marks`.
#[derive(Clone, Copy)]
pub(super) struct Mark(pub usize);

/// A part of a function's marked code.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Mark { mark: Mark, offset: usize },
    Inst(Inst<'a>),
}

impl Item<'_> {
    pub fn is(&self, op: Op) -> bool {
        matches!(self, Self::Inst(inst) if inst.op() == op)
    }

    pub fn offset(&self) -> usize {
        match self {
            Self::Mark { offset, .. } => *offset,
            Self::Inst(inst) => inst.offset(),
        }
    }
}

struct Marked<'c> {
    location: Option<Metadata<'c>>,
    /// Where its records start in `Marks::records`.
    first_record: usize,
}

/// What is known of each mark in the code.
#[derive(Default)]
pub struct Marks<'c> {
    pub(super) units: Vec<Metadata<'c>>,
    marks: Vec<Marked<'c>>,
    pub(super) records: Vec<MarkedRecord<'c>>,
    /// The subprograms of the functions, and the variables of the records.
    pub(super) nodes: Vec<Metadata<'c>>,
}

pub(super) struct MarkedRecord<'c> {
    pub record: Record<'c>,
    /// The instruction that the record stands in front of.
    pub before: Value<'c>,
    /// The value that it names; `None` if there are several.
    pub value: Option<Value<'c>>,
    /// The id of the value, if it is an instruction or a parameter.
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
        code.push(Op::Nop, &[self.marks.len() as u32]);
        self.marks
            .push(Marked { location: instruction.location(), first_record: self.records.len() });
    }

    pub(super) fn locations(&self) -> impl Iterator<Item = Option<Metadata<'c>>> {
        self.marks.iter().map(|marked| marked.location)
    }

    /// The positions in `records` of those in front of a marked instruction.
    pub(super) fn records_of(&self, Mark(index): Mark) -> std::ops::Range<usize> {
        let end = self.marks.get(index + 1).map_or(self.records.len(), |next| next.first_record);
        self.marks[index].first_record..end
    }
}

/// The instructions and the marks of a function. In the code a mark is an `OpNop` with an operand,
/// which no real instruction is, so that it moves with the code around it.
pub(super) fn items(code: &Code) -> Vec<Item<'_>> {
    let item = |inst| match (Inst::op(inst), inst.words()) {
        (Op::Nop, &[index]) => Item::Mark { mark: Mark(index as usize), offset: inst.offset() },
        _ => Item::Inst(inst),
    };
    code.instructions().map(item).collect()
}
