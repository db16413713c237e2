//! Scopes, lines and the places of variables, within functions.

use ir::debug::{Kind, Link, Node, Number, Record};
use ir::{Block, Function, Metadata, Value};
use spirv::{Id, Inst, Op};

use super::nodes::Made;
use super::{Host, Raiser};
use crate::debug::expression::{argument_count, split_fragment};
use crate::debug::schema::{Class, op};

/// The most values that one record may name.
const MAX_ARGUMENTS: u64 = 128;

/// What holds at a point in a function.
#[derive(Clone, Copy, Default)]
pub struct Position<'c> {
    /// The id of the function's subprogram, or 0.
    function: u32,
    /// The scope, and where it is inlined.
    scope: Option<(Made<'c>, Option<Metadata<'c>>)>,
    line: (u32, u32),
    /// Whether lines name a path and not a source, which marks the reference's output.
    is_from_reference: bool,
    /// The offset and the opcode of the next instruction that is code, if it has been sought.
    next_code: Option<(usize, Op)>,
}

impl Position<'_> {
    /// Scopes and lines end with their block.
    pub fn end_block(&mut self) {
        (self.scope, self.line) = (None, (0, 0));
    }
}

impl<'m, 'c> Raiser<'m, 'c> {
    /// Attaches the subprogram of a function.
    pub fn begin_function(
        &mut self,
        id: u32,
        function: Function<'c>,
        host: &mut dyn Host<'c>,
    ) -> Position<'c> {
        let subprogram = self.table.subprograms.get(&id).copied();
        let made = subprogram.and_then(|subprogram| self.node(subprogram, host));
        let made = made.filter(|made| made.op == op::FUNCTION);
        let Some(made) = made.filter(|made| !self.functions.contains_key(&made.function)) else {
            return Position::default();
        };
        function.set_subprogram(made.node);
        self.functions.insert(made.function, function);
        Position { function: made.function, ..Position::default() }
    }

    pub fn location(&self, position: &Position<'c>) -> Option<Metadata<'c>> {
        let ((scope, inlined_at), (line, column)) = (position.scope?, position.line);
        Some(self.locate(scope.node, line, column).with(Link::Subject, inlined_at).make(self.cx))
    }

    fn locate(&self, scope: Metadata<'c>, line: u32, column: u32) -> Node<'c> {
        let node = Node::new(Kind::Location).with(Link::Scope, scope);
        node.with_number(Number::Line, line.into()).with_number(Number::Column, column.into())
    }

    /// Follows a line, or an extended instruction, at the end of `block`. Returns whether code
    /// comes next, and so needs the location.
    pub fn instruction(
        &mut self,
        inst: Inst<'m>,
        position: &mut Position<'c>,
        block: Option<Block<'c>>,
        host: &mut dyn Host<'c>,
    ) -> bool {
        if position.next_code.is_none_or(|(offset, _)| offset < inst.end()) {
            let mut following = self.table.index.module().instructions_from(inst.end());
            let is_code = |next: &Inst<'_>| {
                !matches!(next.op(), Op::Line | Op::NoLine) && self.table.entry(*next).is_none()
            };
            position.next_code = following.find(is_code).map(|next| (next.offset(), next.op()));
        }
        match (inst.op(), inst.operands(), self.table.entry(inst)) {
            (Op::Line, &[_, line, column], _) => position.line = (line, column),
            (Op::NoLine, ..) => position.line = (0, 0),
            (.., Some(entry)) => match (entry.op, [0, 1, 2].map(|at| entry.word(at))) {
                (op::LINE, [file, ..]) => {
                    position.line =
                        (self.table.number_at(entry, 1), self.table.number_at(entry, 3));
                    position.is_from_reference =
                        self.table.index.def(Id(file)).is_some_and(|def| def.op() == Op::String);
                }
                (op::NO_LINE, _) => position.line = (0, 0),
                (op::NO_SCOPE, _) => position.scope = None,
                (op::SCOPE, [scope, inlined_at, _]) => {
                    position.scope = self.scope(scope, inlined_at, position.function, host)
                }
                // LLVM has no records among phis.
                _ if position.next_code.is_none_or(|(_, next)| next == Op::Phi) => {}
                (number @ (op::DECLARE | op::VALUE), operands) => {
                    // With indices, it is about a part of the variable only.
                    let operands =
                        if entry.operands.len() > 3 { [operands[0], 0, 0] } else { operands };
                    let record = self.record(number == op::DECLARE, operands, position, host);
                    block
                        .filter(|block| block.terminator().is_none())
                        .zip(record)
                        .inspect(|(block, record)| block.append_record(record));
                }
                _ => {}
            },
            _ => {}
        }
        position.next_code.is_some_and(|(offset, _)| offset == inst.end())
    }

    /// `None` for a scope that does not lead to the function.
    fn scope(
        &mut self,
        scope: u32,
        inlined_at: u32,
        function: u32,
        host: &mut dyn Host<'c>,
    ) -> Option<(Made<'c>, Option<Metadata<'c>>)> {
        let scope = self.node(scope, host).filter(Made::is_local_scope)?;
        let inlined_at = self.node(inlined_at, host).filter(|made| made.is(Class::Location));
        let belongs = function == 0 || inlined_at.unwrap_or(scope).function == function;
        belongs.then(|| (scope, inlined_at.map(|made| made.node)))
    }

    fn record(
        &mut self,
        is_declare: bool,
        [variable, value, expression]: [u32; 3],
        position: &Position<'c>,
        host: &mut dyn Host<'c>,
    ) -> Option<Record<'c>> {
        let variable = self.node(variable, host).filter(|made| made.kind == Kind::LocalVariable)?;
        let location = match position.scope {
            Some((scope, _)) if scope.function == variable.function => self.location(position)?,
            _ if position.function == variable.function => {
                let fields = variable.node.debug_node();
                self.locate(fields[Link::Scope]?, fields[Number::Line] as u32, 0).make(self.cx)
            }
            _ => return None,
        };
        let expression = self.expression_for(expression, variable, host);
        let value =
            expression.filter(|_| self.table.is_value(value)).and_then(|_| host.value(value));
        let expression = expression.or_else(|| self.cx.debug_expression(&[]))?;
        let is_address = |value: &Value<'_>| value.ty().is_pointer() || value.ty().is_int();
        let value = match value.filter(|value| value.ty().is_sized()) {
            value if is_declare => {
                value.filter(is_address).unwrap_or(self.cx.pointer(ir::space::PRIVATE).zero())
            }
            value => value.unwrap_or(self.cx.int(32).undef()),
        };
        let values = match argument_count(expression.expression_elements()) {
            0 => value.to_metadata(),
            count @ 1..=MAX_ARGUMENTS => {
                // The reference writes the first of several values, and forgets the others.
                let value = if count > 1 && position.is_from_reference {
                    value.ty().undef()
                } else {
                    value
                };
                Metadata::debug_value_list(&vec![value; count as usize])
            }
            _ => return None,
        };
        Some(Record { is_declare, values, variable: variable.node, expression, location })
    }

    /// An expression, if it is one and any fragment that it names is a part of the variable.
    pub(super) fn expression_for(
        &mut self,
        id: u32,
        variable: Made<'c>,
        host: &mut dyn Host<'c>,
    ) -> Option<Metadata<'c>> {
        let expression = self.node(id, host).filter(|made| made.is(Class::Expression))?.node;
        match split_fragment(expression.expression_elements()) {
            (body, &[_, 0, size]) if size == variable.size => self.cx.debug_expression(body),
            (_, &[_, offset, size]) if variable.size != 0 && offset + size > variable.size => None,
            _ => Some(expression),
        }
    }

    /// LLVM demands a location of each call between functions with debug information.
    pub(super) fn locate_calls(&self) {
        let calls = self.functions.values().flat_map(|function| function.calls());
        for call in calls.filter(|call| call.location().is_none()) {
            if let Some(subprogram) = call.function().subprogram() {
                call.set_location(self.locate(subprogram, 0, 0).make(self.cx));
            }
        }
    }
}
