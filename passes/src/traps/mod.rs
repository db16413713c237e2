//! Traps. Core SPIR-V cannot end a work-item, so there a trap returns from each function.
//!
//! ```text
//! call void @llvm.trap()    ; becomes: store i8 1, ptr %trapped
//! unreachable               ;          ret i32 0
//! ```
//!
//! Each caller then tests the flag, and returns too. `unreachable` would not do: it says that the
//! path is never taken, and the driver's optimiser deletes the check that leads to it.

mod aborts;

use error::{Kind, Result};
use ir::{Builder, Function, IntPredicate, Module, Opcode, Slot, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use self::aborts::is_abort;
use crate::frames::{self, SharedVariable};
use crate::members::{Holds, zero_or_undef};

/// What an instruction means for the work-item.
#[derive(Clone, Copy)]
enum Stop {
    /// It ends here, in place of the instruction.
    Here,
    /// It has ended if the instruction, a call, has set the flag.
    IfFlagged,
}

/// Afterwards a work-item that would trap aborts, if `may_abort`. Otherwise it returns from its
/// kernel, and does nothing on the way. Each abort ends its block.
pub fn lower_traps(module: &Module<'_>, may_abort: bool) -> Result<()> {
    aborts::end_blocks(module)?;
    let traps = find_traps(module);
    if may_abort {
        aborts::replace_traps(module, &traps);
        return Ok(());
    }
    if traps.is_empty() {
        return Ok(());
    }
    let functions = frames::with_callers(traps.iter().map(|trap| trap.function()));
    refuse_indirect_calls(module, &functions)?;
    for &function in &functions {
        for holder in function.calls().into_iter().chain([*function]) {
            allow_early_return(holder);
        }
    }

    let mut flag = SharedVariable::new(module, &functions, "trapped", &new_flag);
    let mut stops: FxHashMap<_, _> = traps.into_iter().map(|trap| (trap, Stop::Here)).collect();
    stops.extend(flag.calls.iter().map(|&call| (call, Stop::IfFlagged)));
    let stopping: FxHashSet<_> = stops.keys().map(|stop| stop.function()).collect();
    let mut handles = Holds::handles();
    for function in module.functions().filter(|function| stopping.contains(function)) {
        let ty = function.result_type();
        let result = (!ty.is_void()).then(|| zero_or_undef(&mut handles, ty));
        let has_callers = !frames::is_root(function);
        let sites: Vec<_> =
            function.instructions().filter_map(|at| Some((at, stops.remove(&at)?))).collect();
        // From the end, so that splitting a block has few instructions to move.
        for (site, stop) in sites.into_iter().rev() {
            match stop {
                Stop::Here => {
                    let flag = has_callers.then(|| flag.address_in(function));
                    return_instead(site, flag, result);
                }
                Stop::IfFlagged => return_if_flagged(site, flag.address_in(function), result),
            }
        }
    }
    Ok(())
}

fn new_flag<'c>(start: &Builder<'c>) -> Value<'c> {
    let byte = start.cx().i8();
    let flag = start.alloca(byte, None).named("trapped");
    start.store(byte.zero(), flag);
    flag
}

/// The instructions at which a work-item ends.
fn find_traps<'c>(module: &Module<'c>) -> Vec<Value<'c>> {
    let mut traps = Vec::new();
    for callee in module.functions().filter(|function| function.is_declaration()) {
        if is_abort(callee) {
            continue;
        }
        let name = callee.intrinsic_name();
        if matches!(name, Some("trap" | "ubsantrap" | "looptrap")) {
            traps.extend(callee.calls());
        } else if name == Some("debugtrap") || callee.has_attribute(Slot::Function, "noreturn") {
            // A program may go on after a breakpoint, unless it says that it does not. An import
            // that traps does return, if this pass has rewritten its module.
            let following = callee.calls().into_iter().filter_map(Value::next);
            traps.extend(following.filter(|next| next.is(Opcode::Unreachable)));
        }
    }
    traps
}

/// A call through a pointer cannot pass the flag, so the caller would go on after a trap.
fn refuse_indirect_calls<'c>(module: &Module<'c>, trapping: &[Function<'c>]) -> Result<()> {
    let mut targets = FxHashMap::default();
    for &function in trapping {
        if !function.is_kernel() && frames::is_address_taken(function) {
            targets.entry(function.value_type()).or_insert(function);
        }
    }
    if targets.is_empty() {
        return Ok(());
    }
    let instructions = module.functions().flat_map(Function::instructions);
    for call in instructions.filter(|&instruction| frames::is_indirect_call(instruction)) {
        let signature = call.called_function().map_or(call.call_type(), |f| f.value_type());
        if let Some(target) = targets.get(&signature) {
            let why = format!(
                "This call may reach @{}, which may trap, and a trap cannot stop a caller that \
                 calls through a pointer.",
                target.name()
            );
            return Err(call.error(Kind::InvalidFunctionCall, why));
        }
    }
    Ok(())
}

/// Drops what a function or a call promises, and a return of zero would break.
fn allow_early_return(holder: Value<'_>) {
    holder.remove_attribute(Slot::Function, "noreturn");
    for name in ["noundef", "nonnull", "dereferenceable", "range", "nofpclass"] {
        holder.remove_attribute(Slot::Result, name);
    }
}

fn return_instead<'c>(trap: Value<'c>, flag: Option<Value<'c>>, result: Option<Value<'c>>) {
    let builder = Builder::before(trap);
    let block = trap.block();
    // What follows the trap moves to a block that nothing reaches.
    if let Some(next) = trap.next() {
        if !next.is(Opcode::Unreachable) {
            next.split_block("");
        }
        block.terminator().expect("a block has a terminator").erase();
    }
    trap.erase();
    builder.go_to_end(block);
    if let Some(flag) = flag {
        builder.store(builder.cx().i8().const_int(1), flag);
    }
    builder.ret(result);
}

fn return_if_flagged<'c>(call: Value<'c>, flag: Value<'c>, result: Option<Value<'c>>) {
    let next = call.next().expect("a call is no terminator");
    if next.is(Opcode::Ret) && next.operands().all(|returned| returned == call) {
        return;
    }
    if next.is(Opcode::Unreachable) {
        return_instead(next, None, result);
        return;
    }
    let builder = Builder::before(call);
    let block = call.block();
    let rest = next.split_block("");
    block.terminator().expect("a block has a terminator").erase();
    let exit = block.function().append_block("");
    builder.go_to_end(block);
    let byte = builder.cx().i8();
    let has_trapped = builder.icmp(IntPredicate::Ne, builder.load(byte, flag), byte.zero());
    builder.branch_if(has_trapped, exit, rest);
    builder.go_to_end(exit);
    builder.ret(result);
}
