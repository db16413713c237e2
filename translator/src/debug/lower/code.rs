//! Puts scopes, lines and records in the place of the marks in a function.

use std::collections::VecDeque;

use ir::debug::{Link, Number};
use ir::{Function, Metadata};
use rustc_hash::FxHashMap;
use spirv::{Code, Op};

use super::marks::{Item, Marks, items};
use super::records::Statement;
use super::sources::Source;
use super::{DebugLowerer, EntryIndex, Operand, SymbolicInst};
use crate::debug::schema::op;

#[derive(Clone, Copy, PartialEq, Eq)]
struct SourceLine {
    source: Source,
    line: u32,
    column: u32,
}

/// The operands of a `DebugScope`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct InlinedScope {
    scope: EntryIndex,
    inlined_at: Option<EntryIndex>,
}

/// A `DILocation`, as entries.
#[derive(Clone, Copy)]
struct Location {
    scope: InlinedScope,
    line: SourceLine,
}

/// The instruction that defines a value.
#[derive(Clone, Copy)]
struct Definition {
    offset: u32,
    op: Op,
}

/// The entries that the code refers to.
pub struct Plan {
    /// The location of each mark.
    locations: Vec<Option<Location>>,
    /// The entries and the location of each record.
    statements: Vec<(Statement, Option<Location>)>,
    /// The definition of each id that a record may name.
    definitions: Vec<Option<Definition>>,
}

/// A function that is being written, and the scope and the line that hold at its end.
#[derive(Default)]
struct Cursor {
    code: Code,
    scope: Option<InlinedScope>,
    line: Option<SourceLine>,
}

impl<'c> DebugLowerer<'_, 'c> {
    /// Makes the entries that the code will refer to.
    pub(super) fn plan(&mut self, marks: &Marks<'c>) -> Plan {
        let statements = self.statements(marks);
        let mut scopes = FxHashMap::default();
        let mut locate = |location: Option<Metadata<'c>>| self.location(location?, &mut scopes);
        let locations = marks.locations().map(&mut locate).collect();
        let of_records = marks.records.iter().map(|marked| locate(Some(marked.record.location)));
        let statements = statements.into_iter().zip(of_records).collect();
        let last_id = marks.records.iter().filter_map(|marked| marked.id).max();
        let definitions = vec![None; last_id.map_or(0, |id| id.0 as usize + 1)];
        Plan { locations, statements, definitions }
    }

    /// `scopes` caches the entry and the file of each scope.
    fn location(
        &mut self,
        location: Metadata<'c>,
        scopes: &mut FxHashMap<Metadata<'c>, (EntryIndex, Option<Metadata<'c>>)>,
    ) -> Option<Location> {
        let fields = location.debug_node();
        let scope = fields[Link::Scope]?;
        let (scope, file) = *scopes
            .entry(scope)
            .or_insert_with(|| (self.node(scope), scope.debug_node()[Link::File]));
        let line = fields[Number::Line] as u32;
        let column = fields[Number::Column] as u32;
        let source = self.source(file, line, column + 1);
        let inlined_at = fields[Link::Subject].map(|call| self.node(call));
        Some(Location {
            scope: InlinedScope { scope, inlined_at },
            line: SourceLine { source, line, column },
        })
    }

    /// The code with debug instructions in the place of its marks.
    pub(super) fn function(
        &mut self,
        function: Function<'c>,
        code: &Code,
        marks: &Marks<'c>,
        plan: &mut Plan,
    ) -> Code {
        let items = items(code);
        plan.note_definitions(&items);
        // The non-semantic sets tie a function to its subprogram with a `DebugFunctionDefinition`.
        let id = code.instructions().next().and_then(|inst| inst.result());
        let mut definition = function.subprogram().zip(id).filter(|_| self.flavour.non_semantic);
        let mut cursor = Cursor { code: code.without_instructions(), ..Cursor::default() };
        let mut waiting_records = VecDeque::new();
        for block in items.chunk_by(|_, next| !next.is(Op::Label)) {
            cursor.scope = None;
            cursor.line = None;
            let last_of_head = block.iter().rposition(belongs_to_head);
            for (index, &item) in block.iter().enumerate() {
                if let Item::Mark { mark, .. } = item {
                    waiting_records.extend(marks.records_of(mark));
                }
                let is_after_head = last_of_head.is_some_and(|last| index > last);
                if is_after_head {
                    if let Some((subprogram, id)) = definition.take() {
                        let operands = [Operand::Entry(self.node(subprogram)), Operand::Id(id)];
                        self.emit(
                            &mut cursor,
                            &SymbolicInst::new(op::FUNCTION_DEFINITION, &operands),
                            None,
                        );
                    }
                    while let Some(record) = waiting_records.pop_front() {
                        self.record(&mut cursor, marks, plan, record, item.offset());
                    }
                }
                match item {
                    Item::Inst(inst) => cursor.code.push(inst.op(), inst.words()),
                    Item::Mark { mark, .. } => {
                        let has_code = matches!(block.get(index + 1), Some(Item::Inst(_)));
                        if has_code && (is_after_head || !self.flavour.non_semantic) {
                            self.move_to(&mut cursor, plan.locations[mark.0]);
                        }
                    }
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
        let marked = &marks.records[record];
        let (mut statement, location) = plan.statements[record];
        let definition = marked.id.and_then(|id| plan.definitions[id.0 as usize]);
        // LLVM lets a record name a value that is defined after it, and SPIR-V does not.
        if definition.is_some_and(|definition| definition.offset as usize >= offset) {
            statement.value = None;
        }
        let (written, exact) =
            self.forms(marked, statement, definition.map(|definition| definition.op));
        self.move_to(cursor, location);
        self.emit(cursor, &written, exact.as_ref());
    }

    fn emit(&mut self, cursor: &mut Cursor, written: &SymbolicInst, exact: Option<&SymbolicInst>) {
        let id = self.host.builder().id();
        cursor.code.push(Op::ExtInst, &self.words(id, written, exact));
    }

    /// Writes the scope and the line of a location, each unless it holds already.
    fn move_to(&mut self, cursor: &mut Cursor, location: Option<Location>) {
        let scope = location.map(|location| location.scope);
        if cursor.scope != scope {
            self.set_scope(cursor, scope);
        }
        if let Some(location) = location
            && cursor.line != Some(location.line)
        {
            self.set_line(cursor, location.line);
        }
    }

    fn set_scope(&mut self, cursor: &mut Cursor, new: Option<InlinedScope>) {
        cursor.scope = new;
        let form = match new {
            None => SymbolicInst::new(op::NO_SCOPE, &[]),
            Some(InlinedScope { scope, inlined_at: None }) => {
                SymbolicInst::new(op::SCOPE, &[Operand::Entry(scope)])
            }
            Some(InlinedScope { scope, inlined_at: Some(call) }) => {
                SymbolicInst::new(op::SCOPE, &[Operand::Entry(scope), Operand::Entry(call)])
            }
        };
        self.emit(cursor, &form, None);
    }

    fn set_line(&mut self, cursor: &mut Cursor, new: SourceLine) {
        cursor.line = Some(new);
        let SourceLine { source, line, column } = new;
        if !self.flavour.non_semantic {
            cursor.code.push(Op::Line, &[source.path.0, line, column]);
        } else if line == 0 && self.flavour.published {
            self.emit(cursor, &SymbolicInst::new(op::NO_LINE, &[]), None);
        } else {
            let mut form = SymbolicInst::new(op::LINE, &[Operand::Entry(source.entry)]);
            form.operands.extend([line, line, column, column + 1].map(Operand::Number));
            self.emit(cursor, &form, None);
        }
    }
}

impl Plan {
    fn note_definitions(&mut self, items: &[Item<'_>]) {
        for item in items {
            if let Item::Inst(inst) = item
                && let Some(id) = inst.result()
                && let Some(definition) = self.definitions.get_mut(id.0 as usize)
            {
                *definition = Some(Definition { offset: inst.offset() as u32, op: inst.op() });
            }
        }
    }
}

/// The head of a block is its label, its phis and its variables. Only the scopes and the lines of
/// the semantic flavours may stand among them.
fn belongs_to_head(item: &Item<'_>) -> bool {
    let Item::Inst(inst) = item else { return false };
    matches!(inst.op(), Op::Label | Op::Phi | Op::Variable | Op::UntypedVariableKHR)
}
