//! Where debug information and auxiliary data enter the translation.

use error::{Kind, Result};
use ir::Value;
use spirv::{Inst, Op};

use super::Reverse;
use super::values::Entity;
use crate::debug::auxdata;
use crate::debug::raise::{Host, Raiser};

/// Damage that only the verifier finds costs the debug information, and not the module.
pub fn verify(module: &ir::Module<'_>) -> Result<()> {
    if module.has_named_metadata("llvm.dbg.cu") {
        module.drop_broken_debug_info();
    }
    module.verify(Kind::Unverifiable)
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// Variables have their initialisers, and functions are declared.
    pub(super) fn begin_debug_info(&mut self) {
        self.debug = Raiser::new(self.module, self.index, self).map(Box::new);
    }

    /// `self.body` is new, and its parameters are defined.
    pub(super) fn begin_debug_function(&mut self) {
        let Some(mut raiser) = self.debug.take() else { return };
        self.body.debug = raiser.begin_function(self.body.id, self.body.function, self);
        self.debug = Some(raiser);
    }

    /// The builder has moved to the end of `self.body.block`: a new block, or one that waited.
    pub(super) fn enter_debug_block(&mut self, is_new: bool) {
        let Some(raiser) = &self.debug else { return };
        if is_new {
            self.body.debug.end_block();
        }
        self.builder.set_location(raiser.location(&self.body.debug));
    }

    /// `OpLine`, `OpNoLine`, or an `OpExtInst` outside `OpenCL.std`, in a function.
    pub(super) fn debug_instruction(&mut self, inst: Inst<'m>) {
        let Some(mut raiser) = self.debug.take() else { return };
        let (mut position, block) =
            (self.body.debug, self.body.block.filter(|_| self.body.is_open));
        if raiser.instruction(inst, &mut position, block, self) {
            self.builder.set_location(raiser.location(&position));
        }
        (self.body.debug, self.debug) = (position, Some(raiser));
    }

    /// All bodies and metadata are there, and unused functions not yet erased.
    pub(super) fn finish_debug_info(&mut self, context: &'c ir::Context) {
        if let Some(raiser) = self.debug.take() {
            raiser.finish(self);
        }
        if self.options.preserve_auxdata {
            auxdata::raise(context, self.index, self);
        }
    }
}

impl<'c> Host<'c> for Reverse<'_, 'c> {
    fn value(&mut self, id: u32) -> Option<Value<'c>> {
        if let Entity::Function(position) = self.entity(id) {
            return Some(*self.functions.get(position)?.function);
        }
        if let Some(known) = self.known(id) {
            return Some(known);
        }
        // Other constants may take instructions to make.
        let def = self.def(id).ok()?;
        let is_plain = match def.op() {
            Op::Constant | Op::ConstantTrue | Op::ConstantFalse | Op::ConstantNull | Op::Undef => {
                true
            }
            Op::ConstantComposite => self.index.type_of(def.result()?)?.op() == Op::TypeVector,
            Op::ConstantFunctionPointerINTEL => true,
            _ => false,
        };
        is_plain.then(|| Reverse::value(self, id).ok().filter(|value| value.is_constant()))?
    }
}
