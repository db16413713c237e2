//! Where the variables are: `DebugDeclare` and `DebugValue`.

use ir::{Dominators, Function, Metadata, Opcode, Value};
use rustc_hash::FxHashMap;
use spirv::Op;

use super::marks::{MarkedRecord, Marks};
use super::{Form, Lowerer, Operand, Ref};
use crate::debug::expression::{
    ARGUMENT, DEREF, argument_count, split_fragment, without_address_space,
};
use crate::debug::schema::op;

/// The entries that a record needs.
#[derive(Clone, Copy)]
pub struct Statement {
    variable: Ref,
    pub value: Option<Operand>,
    expression: Ref,
    /// The expression that makes a `DebugValue` of a declaration.
    indirect: Option<Ref>,
}

/// What is wanted of an expression.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Whole,
    /// Only which part of the variable it is about.
    Fragment,
    /// The whole, and then a load.
    Indirect,
}

/// What is worked out once for many records.
#[derive(Default)]
struct Known<'c> {
    dominators: Option<(Function<'c>, Dominators<'c>)>,
    /// Whether the flavour can say an expression.
    expressible: FxHashMap<Metadata<'c>, bool>,
    parts: FxHashMap<(Metadata<'c>, Part), Ref>,
}

impl<'c> Known<'c> {
    /// LLVM lets a record name a value that does not dominate it.
    fn dominates(&mut self, value: Value<'c>, before: Value<'c>) -> bool {
        let (function, block) = (before.function(), before.block());
        if !value.is_instruction() || [Some(block), function.entry()].contains(&Some(value.block()))
        {
            return true;
        }
        self.dominators.take_if(|(known, _)| *known != function);
        let (_, tree) = self.dominators.get_or_insert_with(|| (function, function.dominators()));
        tree.dominates(value.block(), block)
    }
}

impl<'c> Lowerer<'_, 'c> {
    /// One for each record. Compatibility: the entries of declarations come first.
    pub(super) fn statements(&mut self, marks: &Marks<'c>) -> Vec<Statement> {
        let (mut statements, mut known) = (vec![None; marks.records.len()], Known::default());
        for declares in [true, false] {
            for (marked, statement) in marks.records.iter().zip(&mut statements) {
                if marked.record.is_declare == declares {
                    *statement = Some(self.statement(marked, &mut known));
                }
            }
        }
        statements.into_iter().flatten().collect()
    }

    fn statement(&mut self, marked: &MarkedRecord<'c>, known: &mut Known<'c>) -> Statement {
        let record = marked.record;
        let variable = self.node(record.variable);
        let arguments = argument_count(record.expression.expression_elements());
        // An instruction names one value, which readers of the non-semantic sets repeat.
        let can_express = *known.expressible.entry(record.expression).or_insert_with(|| {
            self.can_express(self.elements(record.expression))
                && (arguments <= 1 || self.flavour.non_semantic)
        });
        let value = marked.value.filter(|_| can_express).and_then(|value| match marked.id {
            Some(id) => known.dominates(value, marked.before).then_some(Operand::Id(id)),
            None if record.is_declare && (value.is_undef() || value.is_zero()) => None,
            None => self.value(value),
        });
        let mut entry_of = |part| {
            *known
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

    /// The elements, without the choice of the only value if that has no operation.
    fn elements(&self, expression: Metadata<'c>) -> &'c [u64] {
        match expression.expression_elements() {
            [ARGUMENT, 0, rest @ ..] if !self.extra_expressions => rest,
            all => all,
        }
    }

    fn part(&mut self, expression: Metadata<'c>, part: Part) -> Ref {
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
    ) -> (Form, Option<Form>) {
        let Statement { variable, value, expression, indirect } = statement;
        let form = |op, value, expression| {
            Form::new(op, &[Operand::Entry(variable), value, Operand::Entry(expression)])
        };
        let is_declare = marked.record.is_declare;
        let exact = match value {
            _ if is_declare => form(op::DECLARE, value.unwrap_or_else(|| self.none()), expression),
            Some(value) => form(op::VALUE, value, expression),
            None => return (form(op::VALUE, self.undefined(marked), expression), None),
        };
        let is_variable = matches!(source, Some(Op::Variable | Op::FunctionParameter));
        // An entry point would have to list a variable that is named here.
        let is_global = marked.value.is_some_and(|value| value.as_global().is_some());
        let stand_in = match (value, indirect) {
            _ if !self.flavour.published => return (exact, None),
            (Some(_), _) if !is_global && (!is_declare || is_variable) => return (exact, None),
            (Some(address), Some(indirect)) => form(op::VALUE, address, indirect),
            _ => form(op::VALUE, self.undefined(marked), expression),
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
