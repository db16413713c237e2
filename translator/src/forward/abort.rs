//! `OpAbortKHR`, which ends its block. LLVM IR has a call for it, and then `unreachable`.

use error::Result;
use ir::Value;
use passes::spirv_call::Operation;
use spirv::Op;

use super::Emitter;
use super::callees::Callee;

impl<'c> Emitter<'_, 'c> {
    /// The call that an `unreachable` belongs to, if there is one. The call itself writes nothing,
    /// so that no debug instruction can come after the end of the block.
    pub(super) fn abort_before(&mut self, unreachable: Value<'c>) -> Option<Value<'c>> {
        let call = unreachable.previous()?;
        let Callee::Instruction(callee) = self.typing.callee(call.called_function()?) else {
            return None;
        };
        (callee.operation == Operation::Core(Op::AbortKHR)).then_some(call)
    }

    pub(super) fn abort(&mut self, call: Value<'c>) -> Result<()> {
        let message = call.operand(0);
        let ty = self.typing.type_of(message);
        let operands = words![self.type_id(ty)?, self.value(message)?];
        self.emit_void(Op::AbortKHR, &operands);
        Ok(())
    }
}
