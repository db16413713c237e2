//! The dispatch on LLVM's opcodes.

use error::{Error, Kind, Result};
use ir::{Opcode, Value};
use spirv::Op;

use super::Emitter;
use super::body::{Destination, Outcome};

pub fn untranslatable(why: impl Into<String>) -> Error {
    Error::new(Kind::InvalidInstruction, why)
}

impl<'c> Emitter<'_, 'c> {
    /// Translates an instruction of the current function, with its name and its decorations.
    pub(super) fn instruction(&mut self, inst: Value<'c>) -> Result<()> {
        let has_attachments = inst.has_attachments();
        let copies = if has_attachments { self.copy_cached_pointers(inst)? } else { Vec::new() };
        let outcome = self.dispatch(inst)?;
        self.forget_copies(copies);

        let Some(outcome) = outcome else { return Ok(()) };
        self.body.bind(inst, outcome.id());
        if let Outcome::Defined(id) = outcome {
            self.name(id, inst.name_bytes());
            if self.float_controls.is_on() {
                self.remaining_fast_math(id, inst);
            }
            if has_attachments {
                self.attached_decorations(id, inst)?;
                self.other_decorations(id, inst, inst.attachment(self.kinds.other_decorations))?;
            }
        }
        Ok(())
    }

    /// Returns `None` for an instruction without a result.
    fn dispatch(&mut self, inst: Value<'c>) -> Result<Option<Outcome>> {
        let opcode = inst.opcode().unwrap_or(Opcode::Other);
        match opcode {
            Opcode::Unreachable if let Some(call) = self.abort_before(inst) => self.abort(call)?,
            Opcode::Ret | Opcode::Br | Opcode::Switch | Opcode::Unreachable => {
                self.terminator(inst, opcode)?
            }
            Opcode::Store => self.store(inst)?,
            Opcode::Fence => self.fence(inst)?,
            Opcode::Call => return self.call(inst),
            _ => return self.operation(inst, opcode).map(Some),
        }
        Ok(None)
    }

    fn operation(&mut self, inst: Value<'c>, opcode: Opcode) -> Result<Outcome> {
        use Outcome::Defined;
        match opcode {
            Opcode::Load => self.load(inst),
            Opcode::Alloca => self.alloca(inst).map(Defined),
            Opcode::Phi => self.phi(inst),
            Opcode::ICmp => self.compare_integers(inst).map(Defined),
            Opcode::FCmp => self.compare_floats(inst, inst.float_predicate()),
            Opcode::Select => self.select(inst).map(Defined),
            Opcode::FNeg => self.float_operation(Op::FNegate, inst, 1).map(Defined),
            Opcode::Freeze => self.freeze(inst),
            Opcode::AtomicRMW => self.atomic_update(inst).map(Defined),
            Opcode::AtomicCmpXchg => self.compare_exchange(inst).map(Defined),
            Opcode::ExtractValue => self.extract_value(inst).map(Defined),
            Opcode::InsertValue => self.insert_value(inst).map(Defined),
            Opcode::Invoke | Opcode::LandingPad | Opcode::Resume => {
                Err(untranslatable("A device has no exceptions.")
                    .help("compile with -fno-exceptions"))
            }
            Opcode::VAArg => Err(untranslatable("A device has no variadic functions.")),
            Opcode::IndirectBr | Opcode::CallBr => {
                Err(untranslatable("SPIR-V has no branch to a computed address."))
            }
            _ => self.expression(Destination::Body, inst, opcode),
        }
    }

    /// The operations that LLVM has both as instructions and as constant expressions.
    pub(super) fn expression(
        &mut self,
        dest: Destination,
        inst: Value<'c>,
        opcode: Opcode,
    ) -> Result<Outcome> {
        use Outcome::Defined;
        match opcode {
            Opcode::GetElementPtr => self.access_chain(dest, inst),
            Opcode::ExtractElement => self.extract_element(dest, inst).map(Defined),
            Opcode::InsertElement => self.insert_element(dest, inst).map(Defined),
            Opcode::ShuffleVector => self.shuffle(dest, inst).map(Defined),
            _ if opcode.is_binary() => self.binary(dest, inst, opcode).map(Defined),
            _ if opcode.is_cast() => self.cast(dest, inst, opcode),
            _ => Err(untranslatable("SPIR-V has no such instruction.")),
        }
    }
}
