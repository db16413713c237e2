//! OpenCL 2.0 blocks. SPIR-V has no function pointers, and a block needs none: its function is
//! always known where it is called or enqueued.

pub(crate) mod enqueue;
mod literal_structs;

use std::sync::LazyLock;

use error::{Kind, Result};
use ir::{Function, Module, Opcode, Slot, TypeKind, Use, Value, ValueKind};
use regex::bytes::{Regex, RegexBuilder};

use crate::blocks::literal_structs::{INVOKE_FIELD, INVOKE_OFFSET, without_invoke};
use crate::trace::{Address, Tracer};

/// Whether this is a block's body or the kernel that enqueues it. Clang numbers them with `_2`,
/// and linking adds `.2`.
fn is_block_function(function: Function<'_>) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"_block_invoke([_.]?[0-9]*)*(_kernel(\.[0-9]+)*)?$";
        RegexBuilder::new(pattern).unicode(false).build().expect("the pattern is valid")
    });
    // Most modules have no block, and are translated in less time than the pattern is compiled.
    function.name().contains("_block_invoke") && NAME.is_match(function.name_bytes())
}

fn invoke_functions<'c>(module: &Module<'c>) -> impl Iterator<Item = Function<'c>> + use<'c> {
    module.functions().filter(|&function| is_block_function(function) && !function.is_kernel())
}

/// The parameter through which a block's body or kernel receives its literal.
pub fn literal_parameter(function: Function<'_>) -> Option<Value<'_>> {
    let position = function.has_attribute(Slot::Param(0), "sret").into();
    function.param(position).filter(|param| param.ty().is_pointer() && is_block_function(function))
}

/// The uses of a function's address, seen through casts.
fn address_uses(function: Function<'_>) -> Vec<Use<'_>> {
    let (mut found, mut pending) = (Vec::new(), function.uses());
    while let Some(used) = pending.pop() {
        match used.user().opcode() {
            Some(Opcode::BitCast | Opcode::AddrSpaceCast) => pending.extend(used.user().uses()),
            _ => found.push(used),
        }
    }
    found
}

/// Whether a use of an invoke function's address fills the invoke field of a literal.
fn fills_invoke_field<'c>(module: &Module<'c>, used: Use<'c>) -> bool {
    let user = used.user();
    match user.opcode() {
        Some(Opcode::Store) => {
            used.index() == 0 && Address::of(module, user.operand(1)).offset == INVOKE_OFFSET
        }
        Some(Opcode::InsertValue) => user.path() == [INVOKE_FIELD],
        _ => {
            user.ty().kind() == TypeKind::Struct
                && user.kind() == ValueKind::Aggregate
                && used.index() == INVOKE_FIELD
        }
    }
}

/// The allocas and globals whose invoke field holds `function`.
pub(crate) fn literals_of<'c>(module: &Module<'c>, function: Function<'c>) -> Vec<Value<'c>> {
    let fields =
        address_uses(function).into_iter().filter(|&used| fills_invoke_field(module, used));
    let holders = fields.map(Use::user).flat_map(|user| match user.is(Opcode::Store) {
        true => vec![Address::of(module, user.operand(1)).base],
        false => user.users(),
    });
    holders.collect()
}

/// Afterwards no call loads its callee from a block literal.
pub fn call_blocks_directly(module: &Module<'_>) -> Result<()> {
    if invoke_functions(module).next().is_none() {
        return Ok(());
    }
    let instructions = module.functions().flat_map(Function::instructions);
    for call in instructions.filter(|at| at.is(Opcode::Call) && at.called_function().is_none()) {
        let target = Tracer::new(module).target(call.callee()).filter(|target| target.offset == 0);
        match target.and_then(|target| target.base.as_function()) {
            Some(function) if is_block_function(function) => make_direct(call, function)?,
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

/// A block call passes the literal that it loaded its callee from.
fn is_through_literal<'c>(module: &Module<'c>, call: Value<'c>) -> bool {
    let callee = call.callee().strip_casts();
    callee.is(Opcode::Load) && {
        let field = Address::of(module, callee.operand(0));
        call.args().take(2).any(|arg| Address::of(module, arg).plus(INVOKE_OFFSET) == field)
    }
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
    crate::dead::erase_dead_copies(vec![pointer]);
    Ok(())
}

/// Afterwards no block literal holds a function pointer. Calls and enqueues keep theirs.
pub fn null_block_invokes(module: &Module<'_>) {
    for function in invoke_functions(module) {
        let mut fields = address_uses(function);
        fields.retain(|&used| fills_invoke_field(module, used));
        for (user, index) in
            fields.into_iter().map(|used| (used.user(), used.index())).collect::<Vec<_>>()
        {
            if user.is_instruction() {
                let address = user.operand(index);
                user.set_operand(index, address.ty().zero());
                crate::dead::erase_dead_copies(vec![address]);
            } else {
                user.replace_uses(without_invoke(user));
            }
        }
    }
}
