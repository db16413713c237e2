//! Whatever can reach a convergent operation is convergent.
//!
//! SPIR-V has no such attribute, because it forbids splitting a barrier everywhere. LLVM's optimiser
//! would copy a call of a plain function into branches that the work-items take apart.

use error::Result;
use ir::{Function, Module, Slot};

use crate::ToLlvm;

pub const CONVERGENT: &str = "convergent";

/// Afterwards each call of a convergent function is convergent, and so is its caller, but for the
/// kernels that nothing calls.
///
/// The build has marked the built-ins of groups, the imports, and the functions that call a pointer
/// or inline assembly.
pub fn mark_callers(module: &Module<'_>, _: &ToLlvm) -> Result<()> {
    let is_convergent =
        |function: &Function<'_>| function.has_attribute(Slot::Function, CONVERGENT);
    let mut pending: Vec<_> = module.functions().filter(is_convergent).collect();
    while let Some(callee) = pending.pop() {
        for call in callee.calls() {
            call.add_flag(Slot::Function, CONVERGENT);
            let caller = call.function();
            if !is_convergent(&caller) && (!caller.is_kernel() || caller.is_used()) {
                caller.add_flag(Slot::Function, CONVERGENT);
                pending.push(caller);
            }
        }
    }
    Ok(())
}
