//! Where the variables are: `DebugDeclare` and `DebugValue`.

use ir::{Dominators, Function, Metadata, Opcode, Value};
use rustc_hash::FxHashMap;
use spirv::Op;

use super::marks::{MarkedRecord, Marks};
use super::{DebugLowerer, EntryIndex, Operand, SymbolicInst};
use crate::debug::expression::{
    ARGUMENT, DEREF, argument_count, split_fragment, without_address_space,
};
use crate::debug::schema::op;

/// The entries that a record needs.
#[derive(Clone, Copy)]
pub struct Statement {
    variable: EntryIndex,
    pub value: Option<Operand>,
    expression: EntryIndex,
    /// For a declaration at a computed address: its expression with a load added, so that a
    /// `DebugValue` can stand in for the `DebugDeclare`.
    indirect: Option<EntryIndex>,
}

/// What is wanted of an expression.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Whole,
    /// Only the `DW_OP_LLVM_fragment`, for a value that is optimised out.
    Fragment,
    /// The whole, and then `DW_OP_deref`.
    Indirect,
}

/// What is worked out once for many records.
#[derive(Default)]
struct RecordCache<'c> {
    dominators: Option<(Function<'c>, Dominators<'c>)>,
    /// Whether the flavour can express each expression.
    expressible: FxHashMap<Metadata<'c>, bool>,
    parts: FxHashMap<(Metadata<'c>, Part), EntryIndex>,
}

impl<'c> RecordCache<'c> {
    /// Whether a value may be named at an instruction. LLVM lets a record name a value that does
    /// not dominate it, and SPIR-V does not.
    fn dominates(&mut self, value: Value<'c>, before: Value<'c>) -> bool {
        let function = before.function();
        let block = before.block();
        if !value.is_instruction()
            || value.block() == block
            || Some(value.block()) == function.entry()
        {
            return true;
        }
        self.dominators.take_if(|(known, _)| *known != function);
        let (_, tree) = self.dominators.get_or_insert_with(|| (function, function.dominators()));
        tree.dominates(value.block(), block)
    }
}

impl<'c> DebugLowerer<'_, 'c> {
    /// Makes the entries of each record: first those of all declarations, and then those of all
    /// values, as the reference does. See [`super::roots`] for why the order matters.
    pub(super) fn statements(&mut self, marks: &Marks<'c>) -> Vec<Statement> {
        let mut statements = vec![None; marks.records.len()];
        let mut cache = RecordCache::default();
        for declares in [true, false] {
            for (marked, statement) in marks.records.iter().zip(&mut statements) {
                if marked.record.is_declare == declares {
                    *statement = Some(self.statement(marked, &mut cache));
                }
            }
        }
        statements.into_iter().flatten().collect()
    }

    fn statement(&mut self, marked: &MarkedRecord<'c>, cache: &mut RecordCache<'c>) -> Statement {
        let record = marked.record;
        let variable = self.node(record.variable);
        let arguments = argument_count(record.expression.expression_elements());
        // An instruction names only one value. For `!DIArgList(%x, %x)`, readers of the
        // non-semantic sets repeat it; the others cannot.
        let can_express = *cache.expressible.entry(record.expression).or_insert_with(|| {
            self.can_express(self.elements(record.expression))
                && (arguments <= 1 || self.flavour.non_semantic)
        });
        let value = marked.value.filter(|_| can_express).and_then(|value| match marked.id {
            Some(id) => cache.dominates(value, marked.before).then_some(Operand::Id(id)),
            None if record.is_declare && (value.is_undef() || value.is_zero()) => None,
            None => self.value(value),
        });
        let mut entry_of = |part| {
            *cache
                .parts
                .entry((record.expression, part))
                .or_insert_with(|| self.part(record.expression, part))
        };
        let is_kept = can_express && (value.is_some() || arguments == 0);
        let expression = entry_of(if is_kept { Part::Whole } else { Part::Fragment });
        let is_computed =
            marked.value.is_some_and(|value| value.is_instruction() && !value.is(Opcode::Alloca));
        let indirect =
            (record.is_declare && value.is_some() && is_computed).then(|| entry_of(Part::Indirect));
        Statement { variable, value, expression, indirect }
    }

    /// The elements of an expression. A leading `DW_OP_LLVM_arg 0` only picks the one value, and is
    /// dropped if the flavour lacks that operation.
    fn elements(&self, expression: Metadata<'c>) -> &'c [u64] {
        match expression.expression_elements() {
            [ARGUMENT, 0, rest @ ..] if !self.extra_expressions => rest,
            all => all,
        }
    }

    fn part(&mut self, expression: Metadata<'c>, part: Part) -> EntryIndex {
        let (body, fragment) = split_fragment(self.elements(expression));
        let elements = match part {
            Part::Whole => [body, fragment].concat(),
            Part::Fragment => fragment.to_vec(),
            Part::Indirect => [without_address_space(body), &[DEREF], fragment].concat(),
        };
        let elements = if self.can_express(&elements) { &elements[..] } else { &[] };
        self.node(self.module.cx().debug_expression(elements).unwrap_or(expression))
    }

    /// The instruction for a record, and the exact one if that is a stand-in. `source` is the
    /// opcode that gives its value.
    pub(super) fn forms(
        &mut self,
        marked: &MarkedRecord<'c>,
        statement: Statement,
        source: Option<Op>,
    ) -> (SymbolicInst, Option<SymbolicInst>) {
        let Statement { variable, value, expression, indirect } = statement;
        let form = |op, value, expression| {
            SymbolicInst::new(op, &[Operand::Entry(variable), value, Operand::Entry(expression)])
        };
        let is_declare = marked.record.is_declare;
        let exact = if is_declare {
            form(op::DECLARE, value.unwrap_or_else(|| self.none()), expression)
        } else if let Some(value) = value {
            form(op::VALUE, value, expression)
        } else {
            return (form(op::VALUE, self.undefined(marked), expression), None);
        };
        // `spirv-val` lets a `DebugDeclare` name only a variable or a parameter.
        let is_variable = matches!(source, Some(Op::Variable | Op::FunctionParameter));
        // If a record named a global, the entry point would have to list it in its interface.
        let is_global = marked.value.is_some_and(|value| value.as_global().is_some());
        let is_valid = value.is_some() && !is_global && (!is_declare || is_variable);
        if is_valid || !self.flavour.published {
            return (exact, None);
        }
        let stand_in = match value.zip(indirect) {
            Some((address, indirect)) => form(op::VALUE, address, indirect),
            None => form(op::VALUE, self.undefined(marked), expression),
        };
        (stand_in, Some(exact))
    }

    /// What stands for a value that is optimised out.
    fn undefined(&mut self, marked: &MarkedRecord<'c>) -> Operand {
        let typed = marked.value.and_then(|value| self.value(value.ty().undef()));
        let any = typed.or_else(|| self.value(self.module.cx().int(32).undef()));
        any.unwrap_or_else(|| self.none())
    }
}
