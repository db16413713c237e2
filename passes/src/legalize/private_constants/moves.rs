//! Moves a constant to another address space, if its address is only read through or cast.

use ir::{Builder, Function, Global, Module, Opcode, Value, space};

use super::Reads;
use crate::legalize::expand::call_matching_overload;
use crate::legalize::legalizer::Legalizer;
use crate::legalize::regions::is_copy;

/// Up to this many bytes, a copy in each function is as good as constant memory.
const MAX_COPIED_BYTES: u64 = 64;

pub struct Mover<'a, 'c> {
    legalizer: &'a Legalizer<'a, 'c>,
    /// Whether the module casts a generic pointer to a private one, once that has been asked.
    casts_to_private: Option<bool>,
}

impl<'a, 'c> Mover<'a, 'c> {
    pub fn new(legalizer: &'a Legalizer<'a, 'c>) -> Self {
        Self { legalizer, casts_to_private: None }
    }

    /// Says whether the constant has been moved, and so erased.
    pub fn try_move(&mut self, constant: Global<'c>) -> bool {
        let home = self.home_of(constant);
        if let Some(space) = home {
            move_to(self.legalizer, constant, space);
        }
        home.is_some()
    }

    fn home_of(&mut self, constant: Global<'c>) -> Option<u32> {
        let module = self.legalizer.module;
        match cast_spaces(module, constant)?[..] {
            [] if module.size_of(constant.value_type()) > MAX_COPIED_BYTES => Some(space::CONSTANT),
            [space @ (space::CONSTANT | space::GLOBAL)] => Some(space),
            // A generic pointer cannot point to constant memory. Not every device has global
            // variables, so a copy is preferred where it serves.
            [space::GENERIC] if !Reads::default().are_all_uses_of(*constant) => {
                let casts = self.casts_to_private.get_or_insert_with(|| casts_to_private(module));
                (!*casts).then_some(space::GLOBAL)
            }
            _ => None,
        }
    }
}

fn casts_to_private(module: &Module<'_>) -> bool {
    let mut instructions = module.functions().flat_map(Function::instructions);
    instructions.any(|it| it.is(Opcode::AddrSpaceCast) && it.ty().space() == Some(space::PRIVATE))
}

/// The address spaces that the address is cast to, if it is otherwise only indexed and read.
fn cast_spaces<'c>(module: &Module<'c>, constant: Global<'c>) -> Option<Vec<u32>> {
    let mut spaces = Vec::new();
    let mut uses = constant.uses();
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

fn move_to<'c>(legalizer: &Legalizer<'_, 'c>, old: Global<'c>, space: u32) {
    let new = legalizer.module.add_global("", old.value_type(), space);
    new.copy_properties(*old);
    new.set_read_only(true);
    if let Some(contents) = old.initializer() {
        new.set_initializer(contents);
    }
    new.move_before(Some(old));
    new.take_name(*old);
    // The address space is part of the type of each derived address, so those are built again.
    let mut pending = vec![(*old, *new)];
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
    old.erase();
}

/// A builder that makes instructions in place of an instruction, and constants for a constant.
fn builder_for(model: Value<'_>) -> Builder<'_> {
    if !model.is_instruction() {
        return Builder::new(model.cx());
    }
    let builder = Builder::before(model);
    builder.set_folding(false);
    builder
}
