//! Where debug information and auxiliary data enter the translation.
//!
//! The raiser of debug information asks [`Reverse`] for values, so it is taken out of its field
//! for the length of each call.

use error::{Kind, Result};
use ir::Value;
use spirv::{Id, Inst, Op};

use super::Reverse;
use super::values::Entity;
use crate::debug::auxdata;
use crate::debug::raise::{DebugRaiser, Host, Position};

/// The debug information of the module.
#[derive(Default)]
pub struct DebugInfo<'m, 'c> {
    /// `None` for a module without any.
    raiser: Option<Box<DebugRaiser<'m, 'c>>>,
}

/// The scope and the line that one function has come to.
#[derive(Default)]
pub struct DebugPosition<'c>(Position<'c>);

/// Damage that only the verifier finds costs the debug information, and not the module.
pub fn verify(module: &ir::Module<'_>) -> Result<()> {
    if module.has_named_metadata("llvm.dbg.cu") {
        module.verify_dropping_broken_debug_info(Kind::Unverifiable)
    } else {
        module.verify(Kind::Unverifiable)
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// Call this once variables have their initialisers, and functions are declared.
    pub(super) fn begin_debug_info(&mut self) {
        self.debug.raiser = DebugRaiser::new(self.module, self.index, self).map(Box::new);
    }

    /// Gives the current function its subprogram.
    pub(super) fn begin_debug_function(&mut self) -> Result<()> {
        let id = self.body()?.id();
        let function = self.body()?.function();
        let Some(mut raiser) = self.debug.raiser.take() else { return Ok(()) };
        let position = raiser.begin_function(id.0, function, self);
        self.debug.raiser = Some(raiser);
        self.body_mut()?.debug = DebugPosition(position);
        Ok(())
    }

    /// Ends the scope and the line of the block before.
    pub(super) fn begin_debug_block(&mut self) {
        if let Some(body) = &mut self.body {
            body.debug.0.end_block();
        }
        self.restore_debug_location();
    }

    /// Gives the builder the location that the current function has come to.
    pub(super) fn restore_debug_location(&self) {
        if let Some(raiser) = &self.debug.raiser
            && let Some(body) = &self.body
        {
            self.builder.set_location(raiser.location(&body.debug.0));
        }
    }

    /// `OpLine`, `OpNoLine`, or an `OpExtInst` outside `OpenCL.std`, in a function.
    pub(super) fn debug_instruction(&mut self, inst: Inst<'m>) -> Result<()> {
        let mut position = self.body()?.debug.0;
        let block = self.body()?.blocks.open();
        let Some(mut raiser) = self.debug.raiser.take() else { return Ok(()) };
        if raiser.instruction(inst, &mut position, block, self) {
            self.builder.set_location(raiser.location(&position));
        }
        self.debug.raiser = Some(raiser);
        self.body_mut()?.debug = DebugPosition(position);
        Ok(())
    }

    /// Call this once all bodies and all metadata are there.
    pub(super) fn finish_debug_info(&mut self, context: &'c ir::Context) {
        if let Some(raiser) = self.debug.raiser.take() {
            raiser.finish(self);
        }
        if self.options.preserve_auxdata {
            auxdata::raise(context, self.index, self);
        }
    }
}

impl<'c> Host<'c> for Reverse<'_, 'c> {
    fn value(&mut self, id: u32) -> Option<Value<'c>> {
        let id = Id(id);
        if let Entity::Function(position) = self.values.get(id) {
            return Some(*self.functions.get(position)?);
        }
        if let Some(known) = self.known(id) {
            return Some(known);
        }
        let needs_no_code = match self.index.def(id)?.op() {
            Op::Constant
            | Op::ConstantTrue
            | Op::ConstantFalse
            | Op::ConstantNull
            | Op::Undef
            | Op::PoisonKHR
            | Op::ConstantFunctionPointerINTEL => true,
            Op::ConstantComposite => {
                self.body.is_none() || self.index.type_of(id)?.op() == Op::TypeVector
            }
            _ => false,
        };
        if !needs_no_code {
            return None;
        }
        Reverse::value(self, id).ok().filter(|value| value.is_constant())
    }
}
