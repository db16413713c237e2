//! Reading memory through an address of another address space.

use ir::{Builder, Module, Opcode, Value};

use super::expand::call_matching_overload;
use super::legalizer::Legalizer;
use super::regions::is_copy;

/// The address spaces that an address is cast to, if it is otherwise only indexed and read.
pub fn cast_spaces<'c>(module: &Module<'c>, address: Value<'c>) -> Option<Vec<u32>> {
    let mut spaces = Vec::new();
    let mut uses = address.uses();
    while let Some(used) = uses.pop() {
        let user = used.user();
        match user.opcode()? {
            Opcode::Load => {}
            Opcode::Call if is_copy(user) && used.index() == 1 => {}
            Opcode::AddrSpaceCast => spaces.extend(user.ty().space()),
            Opcode::GetElementPtr if user.ty().is_pointer() => {
                if !user.is_instruction() {
                    module.constant_offset(user)?;
                }
                uses.extend(user.uses());
            }
            _ => return None,
        }
    }
    spaces.sort_unstable();
    spaces.dedup();
    Some(spaces)
}

/// Gives the uses of `old`, which [`cast_spaces`] accepts, to `new`.
pub fn redirect<'c>(legalizer: &Legalizer<'_, 'c>, old: Value<'c>, new: Value<'c>) {
    // The address space is part of the type of each derived address, so those are built again.
    let mut pending = vec![(old, new)];
    let mut replaced = Vec::new();
    while let Some((from, to)) = pending.pop() {
        for used in from.uses() {
            let user = used.user();
            match user.opcode() {
                Some(Opcode::GetElementPtr) => {
                    let indices: Vec<_> = user.operands().skip(1).collect();
                    let in_bounds = user.is_in_bounds();
                    let address =
                        builder_for(user).gep(user.source_type(), to, &indices, in_bounds);
                    pending.push((user, address));
                }
                Some(Opcode::AddrSpaceCast) => {
                    let space = user.ty().space().unwrap_or_default();
                    user.replace_uses(builder_for(user).to_space(to, space));
                }
                Some(Opcode::Call) => {
                    user.set_operand(used.index(), to);
                    call_matching_overload(legalizer, user);
                }
                _ => {
                    user.set_operand(used.index(), to);
                    continue;
                }
            }
            if user.is_instruction() {
                replaced.push(user);
            }
        }
    }
    for instruction in replaced.into_iter().rev() {
        instruction.erase();
    }
}

/// A builder that makes instructions in place of an instruction, and constants for a constant.
pub fn builder_for(model: Value<'_>) -> Builder<'_> {
    if !model.is_instruction() {
        return Builder::new(model.cx());
    }
    let builder = Builder::before(model);
    builder.set_folding(false);
    builder
}
