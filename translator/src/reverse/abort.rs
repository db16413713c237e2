//! `OpAbortKHR`, which ends its block. LLVM IR has a call for it, and then `unreachable`.

use error::Result;
use ir::{Slot, Value};
use passes::spirv_call::Operation;
use passes::spirv_call::mangle::{Signature, mangle};
use spirv::Op;

use super::{Reverse, ensure, first_ids};

impl<'c> Reverse<'_, 'c> {
    /// OpenCL C has no function for it, so each environment gets the SPIR-V call.
    pub(super) fn abort(&mut self, args: &[u32]) -> Result<Value<'c>> {
        let [ty, message] = first_ids(args)?;
        let message = self.spelled_argument(message)?;
        ensure(self.ty(ty)? == message.value.ty(), "the message must have the stated type")?;
        let name = Operation::Core(Op::AbortKHR).to_string();
        let name = mangle(&Signature { name, params: vec![message.spelling] });
        let call = self.call_named(&name, self.void, &[message.value])?;
        for holder in call.called_function().map(|callee| *callee).into_iter().chain([call]) {
            holder.add_flag(Slot::Function, "noreturn");
        }
        Ok(self.builder.unreachable())
    }
}
