//! Moves a constant to another address space, if its address is only read through or cast.

use ir::{Function, Global, Module, Opcode, space};

use super::{Reads, is_visible};
use crate::legalize::addresses::{cast_spaces, redirect};
use crate::legalize::legalizer::Legalizer;
use crate::variables::twin;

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
        match cast_spaces(module, *constant)?[..] {
            [] if is_visible(constant) => Some(space::CONSTANT),
            [] if module.size_of(constant.value_type()) > MAX_COPIED_BYTES => Some(space::CONSTANT),
            [space @ (space::CONSTANT | space::GLOBAL)] => Some(space),
            // A generic pointer cannot point to constant memory. Not every device has global
            // variables, so a copy is preferred where it serves.
            [space::GENERIC]
                if is_visible(constant) || !Reads::default().are_all_uses_of(*constant) =>
            {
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

fn move_to<'c>(legalizer: &Legalizer<'_, 'c>, old: Global<'c>, space: u32) {
    let new = twin(legalizer.module, old, old.value_type(), space);
    new.take_name(*old);
    redirect(legalizer, *old, *new);
    old.erase();
}
