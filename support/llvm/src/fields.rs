//! Reads the class, the type and the operands of a value in place. `fields.cpp` asserts the offsets
//! against the headers of the LLVM that is built for.

use llvm_sys::prelude::{LLVMTypeRef, LLVMValueRef};
use llvm_sys::{LLVMOpcode, LLVMValueKind};

use crate::{Type, Value};

/// The start of an `llvm::Value`.
#[repr(C)]
struct Head {
    class: u8,
    flags: [u8; 7],
    ty: LLVMTypeRef,
}

/// An `llvm::Use`.
#[repr(C)]
struct Slot {
    value: LLVMValueRef,
    links: [usize; 3],
}

/// The operand slots of a value, as they are until it gains one.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Slots {
    first: *const Slot,
    pub count: usize,
}

unsafe extern "C" {
    safe static ir_opcodes: [LLVMOpcode; 256];
    safe static ir_kinds: [LLVMValueKind; 256];
    fn ir_operands(value: LLVMValueRef) -> Slots;
    pub(crate) fn ir_next_in_walk(instruction: LLVMValueRef) -> LLVMValueRef;
}

impl<'c> Value<'c> {
    #[inline(always)]
    fn class(self) -> usize {
        // SAFETY: the value is live, and starts with a `Head`.
        unsafe { (*self.raw().cast::<Head>()).class }.into()
    }

    #[inline(always)]
    pub fn ty(self) -> Type<'c> {
        // SAFETY: the value is live, and starts with a `Head`.
        Type::wrap(unsafe { (*self.raw().cast::<Head>()).ty })
    }

    #[inline(always)]
    pub(crate) fn raw_kind(self) -> LLVMValueKind {
        ir_kinds[self.class()]
    }

    /// The opcode of an instruction or a constant expression.
    #[inline(always)]
    pub(crate) fn raw_opcode(self) -> Option<LLVMOpcode> {
        match ir_opcodes[self.class()] {
            LLVMOpcode::LLVMUserOp2 => None,
            LLVMOpcode::LLVMUserOp1 => {
                // SAFETY: the table has this entry for constant expressions alone.
                Some(unsafe { llvm_sys::core::LLVMGetConstOpcode(self.raw()) })
            }
            opcode => Some(opcode),
        }
    }

    #[inline(always)]
    pub(crate) fn slots(self) -> Slots {
        // SAFETY: the value is live, and the shim checks its class.
        unsafe { ir_operands(self.raw()) }
    }
}

impl Slots {
    #[inline(always)]
    pub fn get<'c>(self, index: usize) -> Value<'c> {
        assert!(index < self.count, "the operand exists");
        // SAFETY: the index is in range, and the slots are those of a live value.
        Value::wrap(unsafe { (*self.first.add(index)).value })
    }
}
