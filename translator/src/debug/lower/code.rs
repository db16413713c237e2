//! Puts scopes, lines and records in the place of the marks in a function.

use ir::debug::{Link, Number};
use ir::{Function, Metadata};
use rustc_hash::FxHashMap;
use spirv::{Code, Inst, Op};

use super::marks::{Marks, mark_of};
use super::records::Statement;
use super::sources::Source;
use super::{Form, Lowerer, Operand, Ref};
use crate::debug::schema::op;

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

/// The entries that the code refers to.
pub struct Plan {
    /// By mark.
    positions: Vec<Option<Position>>,
    /// By record.
    statements: Vec<(Statement, Option<Position>)>,
    /// By id, the offset and the opcode of each instruction that a record may name.
    definitions: Vec<Option<(u32, Op)>>,
}

/// A function that is being written, and what holds at its end.
#[derive(Default)]
struct Cursor {
    code: Code,
    scope: Option<(Ref, Option<Ref>)>,
    line: Option<Line>,
}

impl<'c> Lowerer<'_, 'c> {
    pub(super) fn plan(&mut self, marks: &Marks<'c>) -> Plan {
        let statements = self.statements(marks);
        let mut files = FxHashMap::default();
        let mut position = |at: Option<Metadata<'c>>| self.position(at?, &mut files);
        let positions = marks.locations().map(&mut position).collect();
        let of_records = marks.records.iter().map(|marked| position(Some(marked.record.location)));
        let ids = marks.records.iter().filter_map(|marked| marked.id);
        let definitions = vec![None; ids.max().map_or(0, |id| id.0 as usize + 1)];
        Plan {
            positions,
            statements: statements.into_iter().zip(of_records).collect(),
            definitions,
        }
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

    /// The code with debug instructions in the place of its marks.
    pub(super) fn function(
        &mut self,
        function: Function<'c>,
        code: &Code,
        marks: &Marks<'c>,
        plan: &mut Plan,
    ) -> Code {
        let instructions: Vec<Inst<'_>> = code.instructions().collect();
        for inst in &instructions {
            if let Some(slot) = inst.result().and_then(|id| plan.definitions.get_mut(id.0 as usize))
            {
                *slot = Some((inst.offset() as u32, inst.op()));
            }
        }
        let id = instructions.first().and_then(|inst| inst.result());
        let mut definition = function.subprogram().zip(id).filter(|_| self.flavour.non_semantic);
        let mut cursor = Cursor { code: code.without_instructions(), ..Cursor::default() };
        let mut waiting = Vec::new();
        for block in instructions.chunk_by(|_, next| next.op() != Op::Label) {
            (cursor.scope, cursor.line) = (None, None);
            // Variables and phis come first. Only semantic scopes and lines may stand among them.
            let is_head = |inst: &Inst<'_>| {
                matches!(inst.op(), Op::Label | Op::Phi | Op::Variable | Op::UntypedVariableKHR)
            };
            let head = block.iter().rposition(is_head).map_or(usize::MAX, |last| last + 1);
            for (at, &inst) in block.iter().enumerate() {
                if let Some((subprogram, id)) = definition.take_if(|_| at == head) {
                    let operands = [Operand::Entry(self.node(subprogram)), Operand::Id(id)];
                    self.emit(&mut cursor, &Form::new(op::DEFINITION, &operands), None);
                }
                let mark = mark_of(inst);
                if let Some(mark) = mark {
                    waiting.extend(marks.records_of(mark));
                }
                if at >= head && !waiting.is_empty() {
                    for record in waiting.drain(..) {
                        self.record(&mut cursor, marks, plan, record, inst.offset());
                    }
                }
                let has_code = || block.get(at + 1).is_some_and(|&next| mark_of(next).is_none());
                match mark {
                    Some(mark) if has_code() && (at >= head || !self.flavour.non_semantic) => {
                        self.move_to(&mut cursor, plan.positions[mark]);
                    }
                    Some(_) => {}
                    None => cursor.code.push(inst.op(), inst.words()),
                }
            }
        }
        cursor.code
    }

    /// Writes a record before the instruction at `offset`.
    fn record(
        &mut self,
        cursor: &mut Cursor,
        marks: &Marks<'c>,
        plan: &Plan,
        record: usize,
        offset: usize,
    ) {
        let (marked, (mut statement, position)) = (&marks.records[record], plan.statements[record]);
        let definition = marked.id.and_then(|id| plan.definitions[id.0 as usize]);
        statement.value.take_if(|_| definition.is_some_and(|(start, _)| start as usize >= offset));
        let (shown, exact) = self.forms(marked, statement, definition.map(|(_, op)| op));
        self.move_to(cursor, position);
        self.emit(cursor, &shown, exact.as_ref());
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
}
