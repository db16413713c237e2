//! Inline assembly.

use error::{Error, Result};
use ir::Value;
use rustc_hash::FxHashMap;
use spirv::{Decoration, Extension, Id, Op};

use super::infer::Ty;
use super::{Emitter, with_string};

/// The `OpAsmINTEL`s so far, by callee and signature.
#[derive(Default)]
pub struct Assemblies<'c>(FxHashMap<(Value<'c>, Ty), Id>);

impl<'c> Emitter<'_, 'c> {
    /// The `OpAsmINTEL` for a callee, which has the type `signature`.
    pub(super) fn assembly(&mut self, callee: Value<'c>, signature: Ty) -> Result<Id> {
        let extension = Extension::INTEL_inline_assembly;
        let (text, constraints, has_side_effects) = callee
            .as_inline_asm()
            .filter(|_| self.allows(extension))
            .ok_or_else(|| Error::requires_extension(extension.name()))?;
        if let Some(&id) = self.assemblies.0.get(&(callee, signature)) {
            return Ok(id);
        }
        let result = self.type_id(self.typing.arena.signature(signature)[0])?;
        let type_id = self.type_id(signature)?;
        let triple = with_string(&[], self.module.triple().as_bytes());
        let target = self.intern(Op::AsmTargetINTEL, &triple);
        let operands = with_string(&words![type_id, target], text.as_bytes());
        let id = self.declare(
            Op::AsmINTEL,
            Some(result),
            &with_string(&operands, constraints.as_bytes()),
        );
        if has_side_effects {
            self.decorate(id, Decoration::SideEffectsINTEL, &[]);
        }
        self.assemblies.0.insert((callee, signature), id);
        Ok(id)
    }
}
