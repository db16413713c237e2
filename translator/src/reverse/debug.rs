//! Where debug information and auxiliary data enter the translation.

use error::{Kind, Result};
use spirv::Inst;

use super::Reverse;

/// What is known of the module's debug information.
#[derive(Default)]
pub struct State;

/// The scope and the line in one body. It waits with its body while a callee is translated.
#[derive(Default)]
pub struct Position;

pub fn verify(module: &ir::Module<'_>) -> Result<()> {
    module.verify(Kind::Unverifiable)
}

impl<'m> Reverse<'m, '_> {
    /// Variables have their initialisers, and functions are declared.
    pub(super) fn begin_debug_info(&mut self) -> Result<()> {
        Ok(())
    }

    /// `self.body` is new, and its parameters are defined.
    pub(super) fn begin_debug_function(&mut self) -> Result<()> {
        Ok(())
    }

    /// The builder has moved to the end of `self.body.block`: a new block, or one that waited.
    pub(super) fn enter_debug_block(&mut self, _is_new: bool) {}

    /// `OpLine`, `OpNoLine`, or an `OpExtInst` outside `OpenCL.std`, in a function.
    pub(super) fn debug_instruction(&mut self, _inst: Inst<'m>) -> Result<()> {
        Ok(())
    }

    /// `self.body` is whole.
    pub(super) fn end_debug_function(&mut self) -> Result<()> {
        Ok(())
    }

    /// All bodies and metadata are there, and unused functions not yet erased.
    pub(super) fn finish_debug_info(&mut self) -> Result<()> {
        Ok(())
    }
}
