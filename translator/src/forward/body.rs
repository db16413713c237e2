//! The code of the function that is being translated, and the ways to add an instruction.

use error::Result;
use ir::{Block, Opcode, Value};
use rustc_hash::FxHashMap;
use spirv::{Code, Id, Op};

use super::Emitter;
use super::infer::Ty;
use crate::debug::lower::Marks;

/// Where the result of an operation is computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// In the current function, by an instruction.
    Body,
    /// Outside functions, by an `OpSpecConstantOp`.
    Constant,
}

/// The id that stands for the result of an LLVM instruction.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// An id that was made for the instruction. It takes the instruction's name and decorations.
    Defined(Id),
    /// The id of an operand or of a constant, which must not take them.
    Reused(Id),
}

impl Outcome {
    pub fn id(self) -> Id {
        let (Self::Defined(id) | Self::Reused(id)) = self;
        id
    }
}

/// An operand whose id is known only when the whole function has been translated.
pub enum Pending<'c> {
    Value(Value<'c>),
    /// The cast of a phi's operand, at the end of the block that the operand comes from.
    EdgeCast(Value<'c>, Block<'c>),
}

/// The function that is being translated.
#[derive(Default)]
pub struct Body<'c> {
    /// The `OpVariable`s, which must open the entry block.
    variables: Code,
    /// What follows them.
    code: Code,
    /// The ids of parameters, blocks and instructions.
    ids: FxHashMap<Value<'c>, Id>,
    /// The positions in `code` that wait for an id.
    pending: Vec<(usize, Pending<'c>)>,
}

impl<'c> Body<'c> {
    /// Empties the body for the next function.
    pub fn reset(&mut self) {
        self.variables.clear();
        self.code.clear();
        self.pending.clear();
        self.ids.clear();
        // Clearing takes time by capacity, so one large function would slow all that follow.
        self.ids.shrink_to(1024);
    }

    #[inline]
    pub fn id_of(&self, value: Value<'c>) -> Option<Id> {
        self.ids.get(&value).copied()
    }

    pub fn label(&self, block: Block<'c>) -> Id {
        self.ids[&block.value()]
    }

    /// Lets an id stand for a value, and returns the id that did before.
    #[inline]
    pub fn bind(&mut self, value: Value<'c>, id: Id) -> Option<Id> {
        self.ids.insert(value, id)
    }

    pub fn unbind(&mut self, value: Value<'c>) {
        self.ids.remove(&value);
    }

    /// Notes that a word of the next instruction waits for an id, and returns a word to hold its
    /// place. The word with the opcode has the offset 0.
    pub fn defer(&mut self, offset: usize, operand: Pending<'c>) -> u32 {
        self.pending.push((self.code.len() + offset, operand));
        0
    }

    /// Tells the debug information that the code of an instruction comes next.
    #[inline]
    pub fn mark(&mut self, marks: &mut Marks<'c>, instruction: Value<'c>) {
        marks.mark(&mut self.code, instruction, |value| self.ids.get(&value).copied());
        if instruction.is(Opcode::Alloca) {
            marks.mark_location(&mut self.variables, instruction);
        }
    }

    /// Appends the blocks and the `OpFunctionEnd` to a function's parameters.
    pub fn append_to(&self, function: &mut Code, entry: Block<'c>) {
        function.reserve(self.variables.len() + self.code.len() + 3);
        function.push(Op::Label, &[self.label(entry).0]);
        function.append(&self.variables);
        function.append(&self.code);
        function.push(Op::FunctionEnd, &[]);
    }
}

impl Emitter<'_, '_> {
    /// Adds an instruction with a result to the body.
    #[inline]
    pub(super) fn emit(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Result<Id> {
        let type_id = self.type_id(ty)?;
        Ok(self.emit_typed(op, type_id, operands))
    }

    /// [`Self::emit`], for a type that has its id.
    #[inline]
    pub(super) fn emit_typed(&mut self, op: Op, type_id: Id, operands: &[u32]) -> Id {
        let id = self.builder.id();
        self.body.code.push_result(op, type_id, id, operands);
        id
    }

    /// [`Self::emit`], for an operation that a constant expression can have too.
    #[inline]
    pub(super) fn emit_in(
        &mut self,
        dest: Destination,
        op: Op,
        ty: Ty,
        operands: &[u32],
    ) -> Result<Id> {
        let type_id = self.type_id(ty)?;
        Ok(match dest {
            Destination::Body => self.emit_typed(op, type_id, operands),
            Destination::Constant => self.declare_operation(op, type_id, operands),
        })
    }

    /// Adds an instruction without a result to the body.
    #[inline]
    pub(super) fn emit_void(&mut self, op: Op, operands: &[u32]) {
        self.body.code.push(op, operands);
    }

    /// Adds a variable to the top of the entry block.
    pub(super) fn emit_variable(&mut self, op: Op, type_id: Id, operands: &[u32]) -> Id {
        let id = self.builder.id();
        self.body.variables.push_result(op, type_id, id, operands);
        id
    }

    /// Writes the ids that [`Body::defer`] left open.
    pub(super) fn resolve_pending(&mut self) -> Result<()> {
        for (position, pending) in std::mem::take(&mut self.body.pending) {
            let id = match pending {
                Pending::Value(value) => self.value(value)?,
                Pending::EdgeCast(phi, from) => self.edge_casts.id(phi, from),
            };
            self.body.code.set(position, id.0);
        }
        Ok(())
    }
}
