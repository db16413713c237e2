//! `SPV_INTEL_cache_controls`.
//!
//! LLVM attaches a control to one access, and SPIR-V decorates a pointer. So the access gets a copy
//! of its pointer, an `OpPtrAccessChain` by 0, which carries the decoration.

use error::{Error, Kind, Result};
use ir::{Metadata, Value};
use spirv::{Decoration, Id, Op};

use super::body::Destination;
use super::infer::Ty;
use super::{Emitter, Words};

/// A pointer for which a copy stands in during one instruction.
pub struct CopiedPointer<'c> {
    pointer: Value<'c>,
    /// `None` for a constant, which has no id in the body.
    own_id: Option<Id>,
    own_type: Ty,
}

/// One entry of the attachment: `!{i32 decoration, i32 level, i32 control, i32 operand}`.
struct Control<'c> {
    decoration: Decoration,
    operands: [u32; 2],
    position: u32,
    pointer: Value<'c>,
}

impl<'c> Control<'c> {
    fn parse(entry: Metadata<'c>, inst: Value<'c>) -> Option<Self> {
        let position = entry.int_at(3).filter(|&position| position < inst.operand_count())?;
        let pointer = inst.operand(position);
        let decoration = Decoration(entry.int_at(0)?);
        let operands = [entry.int_at(1)?, entry.int_at(2)?];
        pointer.ty().is_pointer().then_some(Self { decoration, operands, position, pointer })
    }
}

impl<'c> Emitter<'_, 'c> {
    /// Lets decorated copies stand for the pointers of `inst`, until [`Self::forget_copies`].
    pub(super) fn copy_cached_pointers(
        &mut self,
        inst: Value<'c>,
    ) -> Result<Vec<CopiedPointer<'c>>> {
        let mut copies: Vec<CopiedPointer<'c>> = Vec::new();
        let Some(list) = inst.attachment(self.kinds.cache_controls) else { return Ok(copies) };
        let mut controls = Vec::new();
        for entry in list.operands() {
            let Some(control) = entry.and_then(|entry| Control::parse(entry, inst)) else {
                let why =
                    "a cache control needs a decoration, a level, a control and a pointer's index";
                return Err(Error::new(Kind::InvalidLlvmModule, why));
            };
            if copies.iter().all(|copy| copy.pointer != control.pointer) {
                copies.push(self.copy_pointer(inst, &control)?);
            }
            controls.push((self.value(control.pointer)?, control));
        }
        // Compatibility: the controls of each pointer come last first, as the Khronos test
        // multiple-decoration-single-arg.ll expects.
        controls.reverse();
        controls.sort_by_key(|(copy, _)| copy.0);
        for (copy, control) in controls {
            self.decorate(copy, control.decoration, &control.operands);
        }
        Ok(copies)
    }

    fn copy_pointer(
        &mut self,
        inst: Value<'c>,
        control: &Control<'c>,
    ) -> Result<CopiedPointer<'c>> {
        let pointer = control.pointer;
        let own_type = self.typing.type_of(pointer);
        // A cast goes before the copy, so that the call itself takes the decorated pointer.
        let ty = self.parameter_type(inst, control.position as usize).unwrap_or(own_type);
        let operands =
            Words::from_slice(&words![self.value_as(pointer, ty)?, self.u32_constant(0)?]);
        self.typing.retype(pointer, ty);
        let base = (pointer.ty(), self.pointee_of(pointer));
        let copy = self.chain(Destination::Body, Op::PtrAccessChain, base, ty, operands)?;
        Ok(CopiedPointer { pointer, own_id: self.body.bind(pointer, copy), own_type })
    }

    /// Gives the pointers their own ids and types back.
    pub(super) fn forget_copies(&mut self, copies: Vec<CopiedPointer<'c>>) {
        for copy in copies {
            self.typing.retype(copy.pointer, copy.own_type);
            if let Some(id) = copy.own_id {
                self.body.bind(copy.pointer, id);
            } else {
                self.body.unbind(copy.pointer);
            }
        }
    }
}
