//! Calls of blocks. Clang loads the callee from the literal, and passes the literal to it:
//!
//! ```text
//! %invoke = load ptr, ptr %invoke_field_of_literal
//! call i32 %invoke(ptr %literal)          ; becomes call i32 @__k_block_invoke(ptr %literal)
//! ```

use error::{Kind, Result};
use ir::{Function, Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::invoke_fields::block_bodies;
use super::literals::INVOKE_OFFSET;
use crate::dead::erase_dead_copies;
use crate::trace::{Address, Tracer};

/// Afterwards no call loads its callee from a block literal.
pub fn call_blocks_directly(module: &Module<'_>) -> Result<()> {
    let bodies: FxHashSet<_> = block_bodies(module).into_iter().collect();
    if bodies.is_empty() {
        return Ok(());
    }
    let instructions = module.functions().flat_map(Function::instructions);
    for call in instructions.filter(|at| at.is(Opcode::Call) && at.called_function().is_none()) {
        let callee = Tracer::new(module).resolve(call.callee()).filter(|found| found.offset == 0);
        match callee.and_then(|callee| callee.base.as_function()) {
            Some(function) if bodies.contains(&function) => make_direct(call, function)?,
            None if is_through_literal(module, call) => {
                let why = "the block that is called here is not known: its literal comes from outside the module, or differs from path to path";
                return Err(call
                    .error(Kind::FunctionPointers, why)
                    .help("call each block by the variable that it was assigned to"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether a call passes the literal that it loaded its callee from.
fn is_through_literal<'c>(module: &Module<'c>, call: Value<'c>) -> bool {
    let callee = call.callee().strip_casts();
    if !callee.is(Opcode::Load) {
        return false;
    }
    let field = Address::of(module, callee.operand(0));
    // The literal is the first argument, or the second behind an `sret`.
    call.args().take(2).any(|arg| Address::of(module, arg).plus(INVOKE_OFFSET) == field)
}

fn make_direct<'c>(call: Value<'c>, function: Function<'c>) -> Result<()> {
    if call.call_type() != function.value_type() {
        let why =
            format!("the block {} is called with another signature than its own", function.name());
        return Err(call.error(Kind::FunctionPointers, why));
    }
    let pointer = call.callee();
    call.set_operand(call.operand_count() - 1, *function);
    call.set_convention(function.convention());
    erase_dead_copies(vec![pointer]);
    Ok(())
}
