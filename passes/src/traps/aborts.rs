//! SPIR-V calls for `OpAbortKHR`. The instruction ends a work-item, and so its block.
//!
//! A call of `llvm.trap` becomes one with the message 0, and `unreachable` follows it.

use error::{Kind, Result};
use ir::{Builder, Function, Module, Opcode, Value};
use rustc_hash::FxHashSet;
use spirv::Op;

use crate::spirv_call::{Declarations, Name, Operation};

/// Whether a function is the SPIR-V call for `OpAbortKHR`.
pub fn is_abort(function: Function<'_>) -> bool {
    if !function.is_declaration() {
        return false;
    }
    let name = function.name();
    // The search for the word spares most names their parsing.
    name.contains("AbortKHR")
        && Name::parse(&name).is_some_and(|name| name.operation == Operation::Core(Op::AbortKHR))
}

/// Afterwards each abort has one argument, and `unreachable` follows it.
pub fn end_blocks(module: &Module<'_>) -> Result<()> {
    let aborts: Vec<_> =
        module.functions().filter(|&callee| is_abort(callee)).flat_map(Function::calls).collect();
    if let Some(call) = aborts.iter().find(|call| call.args().len() != 1) {
        // Compatibility: the Khronos test abort-invalid-arg-count-no-args.ll expects these words.
        let abort = Operation::Core(Op::AbortKHR);
        let why = format!("{abort} must be called with exactly one Message argument");
        return Err(call.error(Kind::InvalidInstruction, why));
    }
    for abort in first_in_each_block(&aborts) {
        end_block_at(abort);
    }
    Ok(())
}

/// Afterwards a work-item that would trap aborts. The message is the code of an `llvm.ubsantrap`,
/// and 0 for any other trap.
pub fn replace_traps<'c>(module: &Module<'c>, traps: &[Value<'c>]) {
    let cx = module.cx();
    let declarations = Declarations::new(module);
    for trap in first_in_each_block(traps) {
        let code = if trap.is(Opcode::Call) { trap.args().next() } else { None };
        let message = cx.const_i32(code.and_then(Value::as_int).unwrap_or(0) as u32);
        let abort = declarations.call(&Builder::before(trap), Op::AbortKHR, cx.void(), &[message]);
        end_block_at(abort);
    }
}

/// Those of the instructions that none of the others precedes in their block.
fn first_in_each_block<'c>(instructions: &[Value<'c>]) -> Vec<Value<'c>> {
    let all: FxHashSet<_> = instructions.iter().copied().collect();
    let mut seen = FxHashSet::default();
    let blocks = instructions.iter().map(|it| it.block()).filter(|&block| seen.insert(block));
    blocks.filter_map(|block| block.instructions().find(|it| all.contains(it))).collect()
}

/// Replaces all that follows an abort in its block by `unreachable`.
fn end_block_at(abort: Value<'_>) {
    let builder = Builder::before(abort);
    let block = abort.block();
    while let Some(next) = abort.next().filter(|next| !next.is_terminator()) {
        next.erase();
    }
    let terminator = || block.terminator().expect("a block has a terminator");
    // A branch moves to a block that nothing reaches, which the phis of its targets then name.
    if block.successors().next().is_some() {
        terminator().split_block("");
    }
    terminator().erase();
    if abort.is_used() {
        abort.replace_uses(abort.ty().poison());
    }
    builder.go_to_end(block);
    builder.unreachable();
}
