//! Scopes, lines and the places of variables, within functions.

use ir::debug::{Link, Number, Record};
use ir::{Dominators, Function, Metadata, Value};
use rustc_hash::FxHashMap;
use spirv::{Code, Id, Inst, Op};

use super::sources::Source;
use super::{Form, Lowerer, Operand, Ref};
use crate::debug::expression::{self, ARGUMENT, DEREF, split_fragment, without_address_space};
use crate::debug::schema::op;

/// An `OpNop` with an operand, which no module has: the number of a mark.
const MARK: Op = Op::Nop;

/// What is known of each mark in the code.
#[derive(Default)]
pub struct Marks<'c> {
    pub(super) units: Vec<Metadata<'c>>,
    /// The location of each marked instruction, and where its records start.
    marks: Vec<(Option<Metadata<'c>>, usize)>,
    records: Vec<MarkedRecord<'c>>,
    /// The subprograms of the functions, and the variables of the records.
    pub(super) nodes: Vec<Metadata<'c>>,
}

struct MarkedRecord<'c> {
    record: Record<'c>,
    before: Value<'c>,
    /// The value that it names; `None` if there are several.
    value: Option<Value<'c>>,
    /// The id of that, if it is an instruction or a parameter.
    id: Option<Id>,
}

impl<'c> Marks<'c> {
    pub(super) fn of_units(units: Vec<Metadata<'c>>) -> Self {
        Self { units, ..Self::default() }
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

    pub(super) fn has_records(&self) -> bool {
        !self.records.is_empty()
    }

    fn records_of(&self, mark: usize) -> std::ops::Range<usize> {
        self.marks[mark].1..self.marks.get(mark + 1).map_or(self.records.len(), |next| next.1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Line {
    source: Source,
    line: u32,
    column: u32,
}

#[derive(Clone, Copy)]
struct Position {
    /// The scope, and where it is inlined.
    scope: (Ref, Option<Ref>),
    line: Line,
}

/// The entries that a record needs.
#[derive(Clone, Copy)]
struct Statement {
    variable: Ref,
    position: Option<Position>,
    value: Option<Operand>,
    expression: Ref,
    /// The expression that makes a `DebugValue` of a declaration.
    indirect: Option<Ref>,
}

/// By mark, and by record.
pub struct Plan(Vec<Option<Position>>, Vec<Statement>);

/// A function that is being written, and what holds at its end.
#[derive(Default)]
struct Cursor {
    code: Code,
    scope: Option<(Ref, Option<Ref>)>,
    line: Option<Line>,
}

impl<'c> Lowerer<'_, 'c> {
    /// Makes the entries that the code will refer to.
    pub(super) fn plan(&mut self, marks: &Marks<'c>) -> Plan {
        let mut statements = vec![None; marks.records.len()];
        let mut dominators = None;
        for declares in [true, false] {
            for (marked, statement) in marks.records.iter().zip(&mut statements) {
                if marked.record.is_declare == declares {
                    *statement = Some(self.statement(marked, &mut dominators));
                }
            }
        }
        let (mut files, mut statements) =
            (FxHashMap::default(), statements.into_iter().flatten().collect::<Vec<_>>());
        let positions = marks
            .marks
            .iter()
            .map(|mark| mark.0.and_then(|at| self.position(at, &mut files)))
            .collect();
        for (marked, statement) in marks.records.iter().zip(&mut statements) {
            statement.position = self.position(marked.record.location, &mut files);
        }
        Plan(positions, statements)
    }

    fn position(
        &mut self,
        location: Metadata<'c>,
        files: &mut FxHashMap<Metadata<'c>, (Ref, Option<Metadata<'c>>)>,
    ) -> Option<Position> {
        let fields = location.debug_node();
        let scope = fields[Link::Scope]?;
        let (scope, file) = *files
            .entry(scope)
            .or_insert_with(|| (self.node(scope), scope.debug_node()[Link::File]));
        let (line, column) = (fields[Number::Line] as u32, fields[Number::Column] as u32);
        let line = Line { source: self.source(file, line, column + 1), line, column };
        Some(Position { scope: (scope, fields[Link::Subject].map(|at| self.node(at))), line })
    }

    fn statement(
        &mut self,
        marked: &MarkedRecord<'c>,
        dominators: &mut Option<(Function<'c>, Dominators<'c>)>,
    ) -> Statement {
        let (record, cx) = (marked.record, self.module.cx());
        let variable = self.node(record.variable);
        let mut elements = record.expression.expression_elements();
        let arguments = expression::argument_count(elements);
        if let [ARGUMENT, 0, rest @ ..] = elements
            && !self.extra_expressions
        {
            elements = rest;
        }
        // An instruction names one value, which readers of the non-semantic sets repeat.
        let can_express =
            self.can_express(elements) && (arguments <= 1 || self.flavour.non_semantic);
        let value = marked.value.filter(|_| can_express).and_then(|value| match marked.id {
            Some(id) => is_available(value, marked.before, dominators).then_some(Operand::Id(id)),
            None if record.is_declare && (value.is_undef() || value.is_zero()) => None,
            None => self.value(value),
        });
        let (body, fragment) = split_fragment(elements);
        let mut entry_of = |elements: &[u64]| {
            let elements = if self.can_express(elements) { elements } else { &[] };
            self.node(cx.debug_expression(elements).unwrap_or(record.expression))
        };
        let is_kept = can_express && (value.is_some() || arguments == 0);
        let expression = entry_of(if is_kept { elements } else { fragment });
        let mut indirect = None;
        let is_variable = marked.value.is_some_and(|value| {
            value.is(ir::Opcode::Alloca)
                || value.as_parameter().is_some()
                || value.as_global().is_some()
        });
        if record.is_declare && value.is_some() && !is_variable {
            indirect = Some(entry_of(&[without_address_space(body), &[DEREF], fragment].concat()));
        }
        Statement { variable, position: None, value, expression, indirect }
    }

    /// The code with debug instructions in the place of its marks.
    pub(super) fn function(
        &mut self,
        function: Function<'c>,
        code: &Code,
        marks: &Marks<'c>,
        plan: &Plan,
    ) -> Code {
        let instructions: Vec<Inst<'_>> = code.instructions().collect();
        let mut results = FxHashMap::default();
        if marks.has_records() {
            results.extend(instructions.iter().filter_map(|&inst| Some((inst.result()?, inst))));
        }
        let mut cursor = Cursor { code: code.without_instructions(), ..Cursor::default() };
        let mut subprogram = function.subprogram().filter(|_| self.flavour.non_semantic);
        for block in instructions.chunk_by(|_, next| next.op() != Op::Label) {
            (cursor.scope, cursor.line) = (None, None);
            // Variables and phis come first. Only semantic scopes and lines may stand among them.
            let is_head = |inst: &Inst<'_>| {
                matches!(inst.op(), Op::Label | Op::Phi | Op::Variable | Op::UntypedVariableKHR)
            };
            let head = block.iter().rposition(is_head).map_or(usize::MAX, |last| last + 1);
            let mut waiting = Vec::new();
            for (at, inst) in block.iter().enumerate() {
                if at == head
                    && let Some(subprogram) = subprogram.take()
                    && let Some(id) = instructions
                        .iter()
                        .find(|inst| inst.op() == Op::Function)
                        .and_then(|inst| inst.result())
                {
                    let form = Form::new(
                        op::DEFINITION,
                        &[Operand::Entry(self.node(subprogram)), Operand::Id(id)],
                    );
                    self.emit(&mut cursor, &form, None);
                }
                let mark = (inst.op() == MARK)
                    .then(|| inst.words().first())
                    .flatten()
                    .map(|&mark| mark as usize);
                waiting.extend(mark.into_iter().flat_map(|mark| marks.records_of(mark)));
                if at >= head {
                    for record in waiting.drain(..) {
                        self.record(
                            &mut cursor,
                            &marks.records[record],
                            plan.1[record],
                            &results,
                            *inst,
                        );
                    }
                }
                let has_code = block.get(at + 1).is_some_and(|next| next.op() != MARK);
                match mark {
                    Some(mark) if has_code && (at >= head || !self.flavour.non_semantic) => {
                        self.move_to(&mut cursor, plan.0[mark]);
                    }
                    Some(_) => {}
                    None => cursor.code.push(inst.op(), inst.words()),
                }
            }
        }
        cursor.code
    }

    fn emit(&mut self, cursor: &mut Cursor, shown: &Form, exact: Option<&Form>) {
        let id = self.host.builder().id();
        cursor.code.push(Op::ExtInst, &self.words(id, shown, exact));
    }

    fn move_to(&mut self, cursor: &mut Cursor, position: Option<Position>) {
        let scope = position.map(|position| position.scope);
        if std::mem::replace(&mut cursor.scope, scope) != scope {
            let entries = scope.into_iter().flat_map(|(scope, inlined)| [Some(scope), inlined]);
            let operands = entries.flatten().map(Operand::Entry).collect();
            let op = if scope.is_some() { op::SCOPE } else { op::NO_SCOPE };
            self.emit(cursor, &Form { op, operands }, None);
        }
        let Some(Position { line: new, .. }) = position else { return };
        if cursor.line.replace(new) == Some(new) {
            return;
        }
        let Line { source, line, column } = new;
        if !self.flavour.non_semantic {
            cursor.code.push(Op::Line, &[source.path.0, line, column]);
        } else if line == 0 && self.flavour.published {
            self.emit(cursor, &Form::new(op::NO_LINE, &[]), None);
        } else {
            let mut form = Form::new(op::LINE, &[Operand::Entry(source.entry)]);
            form.operands.extend([line, line, column, column + 1].map(Operand::Number));
            self.emit(cursor, &form, None);
        }
    }

    /// Writes a record before `next`. `results` are the instructions of the function, by result.
    fn record(
        &mut self,
        cursor: &mut Cursor,
        marked: &MarkedRecord<'c>,
        statement: Statement,
        results: &FxHashMap<Id, Inst<'_>>,
        next: Inst<'_>,
    ) {
        let definition = marked.id.and_then(|id| results.get(&id));
        let value =
            statement.value.filter(|_| definition.is_none_or(|inst| inst.offset() < next.offset()));
        let form = |op, value, expression| {
            Form::new(op, &[Operand::Entry(statement.variable), value, Operand::Entry(expression)])
        };
        let is_declare = marked.record.is_declare;
        let exact = match value {
            _ if is_declare => {
                form(op::DECLARE, value.unwrap_or_else(|| self.none()), statement.expression)
            }
            Some(value) => form(op::VALUE, value, statement.expression),
            None => form(op::VALUE, self.undefined(marked), statement.expression),
        };
        let is_variable = definition
            .is_some_and(|inst| matches!(inst.op(), Op::Variable | Op::FunctionParameter));
        // An entry point would have to list a variable that is named here.
        let is_global = marked.value.is_some_and(|value| value.as_global().is_some());
        let stand_in = match (value, statement.indirect) {
            _ if !self.flavour.published => None,
            (Some(_), _) if !is_global && (!is_declare || is_variable) => None,
            (Some(address), Some(indirect)) => Some(form(op::VALUE, address, indirect)),
            (None, _) if !is_declare => None,
            _ => Some(form(op::VALUE, self.undefined(marked), statement.expression)),
        };
        self.move_to(cursor, statement.position);
        self.emit(cursor, stand_in.as_ref().unwrap_or(&exact), stand_in.as_ref().and(Some(&exact)));
    }

    /// What stands for a value that is optimised out.
    fn undefined(&mut self, marked: &MarkedRecord<'c>) -> Operand {
        let typed = marked.value.and_then(|value| self.value(value.ty().undef()));
        typed
            .or_else(|| self.value(self.module.cx().int(32).undef()))
            .unwrap_or_else(|| self.none())
    }
}

/// LLVM lets a record name a value that does not dominate it.
fn is_available<'c>(
    value: Value<'c>,
    before: Value<'c>,
    dominators: &mut Option<(Function<'c>, Dominators<'c>)>,
) -> bool {
    let (function, block) = (before.function(), before.block());
    if !value.is_instruction() || value.block() == block || Some(value.block()) == function.entry()
    {
        return true;
    }
    dominators.take_if(|(known, _)| *known != function);
    let (_, tree) = dominators.get_or_insert_with(|| (function, function.dominators()));
    tree.dominates(value.block(), block)
}
