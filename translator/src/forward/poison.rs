//! `poison` and `freeze`, which SPIR-V has only with `SPV_KHR_poison_freeze`.

use error::Result;
use ir::{Function, Opcode, Value};
use spirv::{ExecutionMode, Extension, Op};

use super::Emitter;
use super::body::{Destination, Outcome};
use super::modes::Setting;

/// Whether the instruction needs the mode `ArithmeticPoisonKHR`. Without it, SPIR-V makes undefined
/// behaviour of what is only poison in LLVM, whose optimiser computes such values ahead of the
/// checks that guard them.
fn needs_poison_mode(inst: Value<'_>) -> bool {
    match inst.opcode() {
        Some(Opcode::Freeze | Opcode::FPToSI | Opcode::FPToUI) => true,
        Some(Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl) => {
            inst.has_nsw() || inst.has_nuw()
        }
        _ => false,
    }
}

impl<'c> Emitter<'_, 'c> {
    fn has_poison(&self) -> bool {
        self.target.prefers(Extension::KHR_poison_freeze)
    }

    /// The instruction for `undef` or `poison`.
    pub(super) fn undefined_op(&mut self, value: Value<'c>) -> Op {
        if !self.has_poison() || value != value.ty().poison() {
            return Op::Undef;
        }
        self.has_written_poison = true;
        Op::PoisonKHR
    }

    pub(super) fn freeze(&mut self, inst: Value<'c>) -> Result<Outcome> {
        let operand = inst.operand(0);
        let ty = self.typing.type_of(inst);
        if self.has_poison() {
            let operand = self.value_as(operand, ty)?;
            return self.emit(Op::FreezeKHR, ty, &[operand.0]).map(Outcome::Defined);
        }
        // Each use of an `OpUndef` may see another value.
        let frozen = if operand.is_undef() { inst.ty().zero() } else { operand };
        self.value_as_in(Destination::Body, frozen, ty)
    }

    /// A module that uses the extension at all must give every kernel the mode.
    pub(super) fn share_poison_mode(&mut self, kernels: &mut [(Function<'c>, Vec<Setting>)]) {
        if !self.has_poison() {
            return;
        }
        let setting: Setting = (ExecutionMode::ArithmeticPoisonKHR, Default::default());
        let is_needed = self.has_written_poison
            || kernels.iter().any(|(_, settings)| settings.contains(&setting))
            || self.module.functions().flat_map(Function::instructions).any(needs_poison_mode);
        for (_, settings) in kernels {
            if is_needed && !settings.contains(&setting) {
                settings.push(setting.clone());
            }
        }
        // The modes are final, so debug information must make do with `OpUndef`.
        self.target.extensions.remove(Extension::KHR_poison_freeze);
    }
}
