//! Finds the definition of each id, and checks a module's form by the grammar.

use error::{Error, Result};
use rustc_hash::FxHashMap;

use crate::module::invalid;
use crate::operands::Context;
use crate::{
    Decoration, Id, Inst, InstructionSet, Module, Op, Operand, OperandKind, Quantifier, Section,
    string,
};

/// The definitions in a module.
#[derive(Clone, Debug)]
pub struct Index<'m> {
    module: &'m Module,
    /// The offset of each id's definition, or 0.
    offsets: Vec<u32>,
    sets: FxHashMap<Id, InstructionSet>,
}

impl<'m> Index<'m> {
    /// Checks that every opcode is known and has the operands that it requires, that every id is
    /// below the bound and defined once, and that every id in use is defined.
    ///
    /// Not checked: the targets of names and decorations and the interfaces of entry points,
    /// which producers leave dangling, and the arguments of extended instructions outside
    /// `OpenCL.std`.
    pub fn new(module: &'m Module) -> Result<Self> {
        let mut index = Self::empty(module);
        for inst in module.instructions() {
            index.define(inst).map_err(|error| error.at_word(inst.offset()))?;
        }
        for inst in module.instructions().filter(|&inst| !index.is_obviously_valid(inst)) {
            index.check_operands(inst).map_err(|error| error.at_word(inst.offset()))?;
        }
        Ok(index)
    }

    /// The index of whatever is soundly defined, for work that must not refuse a module.
    pub(crate) fn unchecked(module: &'m Module) -> Self {
        let mut index = Self::empty(module);
        for inst in module.instructions() {
            let Some(id) = inst.result().filter(|id| id.0 != 0) else { continue };
            if let Some(slot @ 0) = index.offsets.get_mut(id.0 as usize) {
                *slot = inst.offset() as u32;
                index.note_set(id, inst);
            }
        }
        index
    }

    fn empty(module: &'m Module) -> Self {
        Self { module, offsets: vec![0; module.bound() as usize], sets: FxHashMap::default() }
    }

    /// The module that is indexed.
    pub fn module(&self) -> &'m Module {
        self.module
    }

    /// The instruction whose result this is.
    #[inline]
    pub fn def(&self, id: Id) -> Option<Inst<'m>> {
        let offset = *self.offsets.get(id.0 as usize).filter(|&&offset| offset != 0)?;
        Inst::at(&self.module.words, offset as usize)
    }

    /// The declaration of a value's type.
    #[inline]
    pub fn type_of(&self, value: Id) -> Option<Inst<'m>> {
        self.def(self.def(value)?.result_type()?)
    }

    /// The set that an `OpExtInstImport` names, if it is a known one.
    pub fn set(&self, import: Id) -> Option<InstructionSet> {
        self.sets.get(&import).copied()
    }

    /// Visits the operands after the result type and the result.
    pub fn for_each_operand(&self, inst: Inst<'m>, visit: impl FnMut(Operand<'m>)) {
        inst.walk(self.context(inst), visit);
    }

    #[inline]
    pub(crate) fn context(&self, inst: Inst<'_>) -> Context {
        let first = || inst.operand(0).map(Id);
        match inst.op() {
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => {
                Context { set: first().and_then(|set| self.set(set)), ..Context::default() }
            }
            Op::Switch => {
                let selector =
                    first().and_then(|id| self.type_of(id)).filter(|ty| ty.op() == Op::TypeInt);
                let width = selector.and_then(|ty| ty.operand(0)).unwrap_or(32);
                Context { case_words: width.div_ceil(32) as usize, ..Context::default() }
            }
            _ => Context::default(),
        }
    }

    #[inline]
    fn define(&mut self, inst: Inst<'_>) -> Result<()> {
        if !inst.grammar()?.has_result {
            return Ok(());
        }
        let id = inst.result().ok_or_else(|| too_short(inst))?;
        match self.offsets.get_mut(id.0 as usize).filter(|_| id.0 != 0) {
            Some(slot @ 0) => *slot = inst.offset() as u32,
            Some(_) => return Err(invalid(format!("{id} is defined twice"))),
            None => {
                let bound = self.module.bound();
                return Err(invalid(format!("{id} is not between 0 and the bound, {bound}")));
            }
        }
        self.note_set(id, inst);
        Ok(())
    }

    #[inline(always)]
    fn note_set(&mut self, id: Id, definition: Inst<'_>) {
        if definition.op() == Op::ExtInstImport {
            let set = InstructionSet::from_name(&string(definition.operands()).0);
            self.sets.extend(set.map(|set| (id, set)));
        }
    }

    /// Whether an id is defined by an instruction behind this offset.
    #[inline]
    pub(crate) fn is_defined_after(&self, id: u32, offset: usize) -> bool {
        self.offsets.get(id as usize).is_some_and(|&found| found as usize > offset)
    }

    #[inline]
    fn is_defined(&self, id: u32) -> bool {
        self.offsets.get(id as usize).is_some_and(|&offset| offset != 0)
    }

    /// A fast path that accepts the commonest forms without a walk of the grammar. `false` means
    /// only that [`Self::check_operands`] must decide.
    #[inline]
    fn is_obviously_valid(&self, inst: Inst<'m>) -> bool {
        const ALIGNED: u32 = crate::memory_access::ALIGNED;
        match (inst.op(), inst.words()) {
            (Op::Load, &[a, _, b, ALIGNED, _]) | (Op::Store, &[a, b, ALIGNED, _]) => {
                return self.is_defined(a) && self.is_defined(b);
            }
            (Op::Variable, &[ty, _, _]) => return self.is_defined(ty),
            // A string is complete if its last byte is zero.
            (Op::Name, &[_, .., last]) => return last >> 24 == 0,
            (Op::Decorate, &[_, kind, _]) if kind == Decoration::Alignment.0 => return true,
            _ => {}
        }
        let Some(grammar) = inst.op().grammar() else { return false };
        let mut words = inst.operands().iter();
        let is_valid = |&(kind, quantifier): &(OperandKind, Quantifier)| match (kind, quantifier) {
            (OperandKind::IdRef, Quantifier::One) => {
                words.next().is_some_and(|&id| self.is_defined(id))
            }
            (OperandKind::IdRef, Quantifier::ZeroOrMore) => words.all(|&id| self.is_defined(id)),
            (OperandKind::LiteralInteger, Quantifier::ZeroOrMore) => true,
            (OperandKind::LiteralContextDependentNumber, Quantifier::One) => words.next().is_some(),
            _ => false,
        };
        grammar.operands.iter().all(is_valid)
            && inst.op() != Op::LoopControlINTEL
            && inst.result_type().is_none_or(|ty| self.is_defined(ty.0))
    }

    fn check_operands(&self, inst: Inst<'m>) -> Result<()> {
        let is_undefined = |id: u32| !self.is_defined(id);
        let mut undefined = inst.result_type().filter(|ty| is_undefined(ty.0));
        let mut context = self.context(inst);
        context.set = context.set.filter(|&set| set == InstructionSet::OpenCl);
        let mut is_target = matches!(inst.op().section(), Section::Name | Section::Annotation);
        let mut is_interface = false;
        let complete = inst.walk(context, |Operand { kind, words }| {
            let may_dangle = std::mem::take(&mut is_target) || is_interface;
            if !may_dangle && kind.is_id() && is_undefined(words[0]) {
                undefined.get_or_insert(Id(words[0]));
            }
            is_interface |= kind == OperandKind::LiteralString && inst.op() == Op::EntryPoint;
        });
        match undefined {
            Some(id) => Err(invalid(format!("Op{} uses {id}, which is not defined", inst.op()))),
            None if complete => Ok(()),
            None => Err(too_short(inst)),
        }
    }
}

fn too_short(inst: Inst<'_>) -> Error {
    invalid(format!("Op{} has too few operands", inst.op()))
}
