//! Scopes, lines and the places of variables, within functions.

use ir::debug::{Kind, Link, Node, Number, Record};
use ir::{Block, Function, Metadata};
use spirv::{Id, Inst, Op};

use super::nodes::Raised;
use super::table::DebugInst;
use super::{DebugRaiser, Host};
use crate::debug::expression::{argument_count, split_fragment};
use crate::debug::position;
use crate::debug::schema::{Class, op};

/// The most values that one record may name.
const MAX_ARGUMENTS: u64 = 128;

/// The scope and the line that hold at a point in a function.
#[derive(Clone, Copy, Default)]
pub struct Position<'c> {
    /// The id of the function's subprogram, if it has one.
    function: Option<u32>,
    scope: Option<CurrentScope<'c>>,
    line: u32,
    column: u32,
    /// Whether a `DebugLine` names a path in place of a `DebugSource`, as only the reference's do.
    is_from_reference: bool,
    /// The next instruction that is not debug information, once it has been sought.
    next_code: Option<NextCode>,
}

#[derive(Clone, Copy)]
struct CurrentScope<'c> {
    scope: Raised<'c>,
    inlined_at: Option<Metadata<'c>>,
}

#[derive(Clone, Copy)]
struct NextCode {
    offset: usize,
    is_phi: bool,
}

/// The operands of a `DebugDeclare` or a `DebugValue`.
struct RecordIds {
    is_declare: bool,
    variable: u32,
    value: u32,
    /// `None` if indexes follow. The value is then only a part of the variable, and is not used.
    expression: Option<u32>,
}

impl RecordIds {
    fn of(debug: DebugInst<'_>) -> Self {
        let is_whole = debug.operands.len() <= position::RECORD_INDEXES;
        Self {
            is_declare: debug.op == op::DECLARE,
            variable: debug.word(position::RECORD_VARIABLE),
            value: debug.word(position::RECORD_VALUE),
            expression: is_whole.then(|| debug.word(position::RECORD_EXPRESSION)),
        }
    }
}

impl Position<'_> {
    /// Scopes and lines end with their block.
    pub fn end_block(&mut self) {
        self.scope = None;
        self.set_line(0, 0);
    }

    fn set_line(&mut self, line: u32, column: u32) {
        self.line = line;
        self.column = column;
    }
}

impl<'m, 'c> DebugRaiser<'m, 'c> {
    /// Attaches the subprogram of a function.
    pub fn begin_function(
        &mut self,
        id: u32,
        function: Function<'c>,
        host: &mut dyn Host<'c>,
    ) -> Position<'c> {
        if let Some(&subprogram) = self.table.subprograms.get(&id)
            && let Some(raised) = self.node(subprogram, host)
            && raised.op == op::FUNCTION
            && let Some(subprogram) = raised.function
            // LLVM does not let two functions share a subprogram.
            && !self.functions.contains_key(&subprogram)
        {
            function.set_subprogram(raised.node);
            self.functions.insert(subprogram, function);
            return Position { function: Some(subprogram), ..Position::default() };
        }
        Position::default()
    }

    pub fn location(&self, position: &Position<'c>) -> Option<Metadata<'c>> {
        let CurrentScope { scope, inlined_at } = position.scope?;
        let location = self.locate(scope.node, position.line, position.column);
        Some(location.with(Link::Subject, inlined_at).make(self.cx))
    }

    fn locate(&self, scope: Metadata<'c>, line: u32, column: u32) -> Node<'c> {
        let node = Node::new(Kind::Location).with(Link::Scope, scope);
        node.with_number(Number::Line, line.into()).with_number(Number::Column, column.into())
    }

    /// Applies an `OpLine`, an `OpNoLine` or an extended instruction at the end of `block`. Returns
    /// whether real code comes next, for which the caller must set the location.
    pub fn instruction(
        &mut self,
        inst: Inst<'m>,
        position: &mut Position<'c>,
        block: Option<Block<'c>>,
        host: &mut dyn Host<'c>,
    ) -> bool {
        if position.next_code.is_none_or(|next| next.offset < inst.end()) {
            position.next_code = self.code_after(inst);
        }
        match (inst.op(), inst.operands()) {
            (Op::Line, &[_, line, column]) => position.set_line(line, column),
            (Op::NoLine, _) => position.set_line(0, 0),
            _ => self.extended_instruction(inst, position, block, host),
        }
        position.next_code.is_some_and(|next| next.offset == inst.end())
    }

    fn code_after(&self, inst: Inst<'m>) -> Option<NextCode> {
        let mut following = self.table.index.module().instructions_from(inst.end());
        let next = following
            .find(|next| !next.op().is_line() && self.table.debug_inst(*next).is_none())?;
        Some(NextCode { offset: next.offset(), is_phi: next.op() == Op::Phi })
    }

    fn extended_instruction(
        &mut self,
        inst: Inst<'m>,
        position: &mut Position<'c>,
        block: Option<Block<'c>>,
        host: &mut dyn Host<'c>,
    ) {
        let Some(debug) = self.table.debug_inst(inst) else { return };
        match debug.op {
            op::LINE => {
                position.line = self.table.number_at(debug, position::LINE_FIRST_LINE);
                position.column = self.table.number_at(debug, position::LINE_FIRST_COLUMN);
                let source = self.table.index.def(Id(debug.word(position::LINE_SOURCE)));
                position.is_from_reference = source.is_some_and(|def| def.op() == Op::String);
            }
            op::NO_LINE => position.set_line(0, 0),
            op::SCOPE => {
                let scope = debug.word(position::SCOPE_SCOPE);
                let inlined_at = debug.word(position::SCOPE_INLINED_AT);
                position.scope = self.scope(scope, inlined_at, position.function, host);
            }
            op::NO_SCOPE => position.scope = None,
            // LLVM has no records among phis.
            op::DECLARE | op::VALUE if position.next_code.is_some_and(|next| !next.is_phi) => {
                if let Some(record) = self.record(RecordIds::of(debug), position, host)
                    && let Some(block) = block
                    && block.terminator().is_none()
                {
                    block.append_record(&record);
                }
            }
            _ => {}
        }
    }

    /// `None` for a scope that does not lead to the function.
    fn scope(
        &mut self,
        scope: u32,
        inlined_at: u32,
        function: Option<u32>,
        host: &mut dyn Host<'c>,
    ) -> Option<CurrentScope<'c>> {
        let scope = self.node(scope, host).filter(Raised::is_local_scope)?;
        let inlined_at = self.node(inlined_at, host).filter(|raised| raised.is(Class::Location));
        let belongs = function.is_none() || inlined_at.unwrap_or(scope).function == function;
        belongs.then(|| CurrentScope { scope, inlined_at: inlined_at.map(|raised| raised.node) })
    }

    /// The record for a `DebugDeclare` or a `DebugValue`. If its value or its expression is of no
    /// use, the variable is optimised out.
    fn record(
        &mut self,
        ids: RecordIds,
        position: &Position<'c>,
        host: &mut dyn Host<'c>,
    ) -> Option<Record<'c>> {
        let variable =
            self.node(ids.variable, host).filter(|raised| raised.kind == Kind::LocalVariable)?;
        let location = self.record_location(variable, position)?;
        let expression = ids.expression.and_then(|id| self.expression_for(id, variable, host));
        let value = if expression.is_some() { self.value(ids.value, host) } else { None };
        let expression = expression.or_else(|| self.cx.debug_expression(&[]))?;
        let value = value.filter(|value| value.ty().is_sized());
        let mut value = if ids.is_declare {
            let address = value.filter(|value| value.ty().is_pointer() || value.ty().is_int());
            address.unwrap_or(self.cx.pointer(ir::space::PRIVATE).zero())
        } else {
            value.unwrap_or(self.cx.int(32).undef())
        };
        let values = match argument_count(expression.expression_elements()) {
            0 => value.to_metadata(),
            count @ 1..=MAX_ARGUMENTS => {
                // For `a + b` the reference writes only `a`, which would come back as `a + a`.
                if count > 1 && position.is_from_reference {
                    value = value.ty().undef();
                }
                Metadata::debug_value_list(&vec![value; count as usize])
            }
            _ => return None,
        };
        Some(Record {
            is_declare: ids.is_declare,
            values,
            variable: variable.node,
            expression,
            location,
        })
    }

    /// LLVM wants a record's location to be in the subprogram of its variable. If the current
    /// one is not, the place where the variable is declared may do.
    fn record_location(
        &self,
        variable: Raised<'c>,
        position: &Position<'c>,
    ) -> Option<Metadata<'c>> {
        if position.scope.is_some_and(|current| current.scope.function == variable.function) {
            return self.location(position);
        }
        if position.function != variable.function {
            return None;
        }
        let fields = variable.node.debug_node();
        Some(self.locate(fields[Link::Scope]?, fields[Number::Line] as u32, 0).make(self.cx))
    }

    /// The expression of an id, for a variable. LLVM's verifier wants a fragment to be a proper
    /// part of its variable, so one that covers all of it is removed, and one beyond its end gives
    /// `None`.
    pub(super) fn expression_for(
        &mut self,
        id: u32,
        variable: Raised<'c>,
        host: &mut dyn Host<'c>,
    ) -> Option<Metadata<'c>> {
        let expression = self.node(id, host).filter(|raised| raised.is(Class::Expression))?.node;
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
