//! Reads the class, the type and the operands of a value in place, and the kind of a type.
//! `fields.cpp` asserts the offsets against the headers of the LLVM that is built for.

use llvm_sys::prelude::{LLVMContextRef, LLVMTypeRef, LLVMValueRef};
use llvm_sys::{LLVMOpcode, LLVMTypeKind, LLVMValueKind};

use crate::{Type, TypeKind, Value};

/// The start of an `llvm::Value`.
#[repr(C)]
struct Head {
    class: u8,
    flags: [u8; 7],
    ty: LLVMTypeRef,
}

/// The start of an `llvm::Type`.
#[repr(C)]
struct TypeHead {
    context: LLVMContextRef,
    id: u8,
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
    safe static ir_type_kinds: [LLVMTypeKind; 256];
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

impl Type<'_> {
    #[inline(always)]
    pub fn kind(self) -> TypeKind {
        // SAFETY: the type is live, and starts with a `TypeHead`.
        let id = unsafe { (*self.raw().cast::<TypeHead>()).id };
        ir_type_kinds[usize::from(id)].into()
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

#[cfg(test)]
mod tests {
    use crate::{Context, TypeKind};

    #[test]
    fn the_kind_of_a_type_is_what_llvm_says() {
        let source = br#"declare void @f(
            half, bfloat, float, double, x86_fp80, fp128, ppc_fp128, i1, i300, ptr addrspace(3),
            <2 x i8>, <vscale x 2 x i8>, [2 x i8], {}, target("spirv.Event"), token, metadata)"#;
        let context = Context::new();
        let module = context.parse(source, "f.ll").unwrap();
        let function = module.function("f").unwrap();
        let parameters = function.params().map(|parameter| parameter.ty());
        for ty in parameters.chain([function.value_type(), function.result_type()]) {
            // SAFETY: the type is live.
            let expected = unsafe { llvm_sys::core::LLVMGetTypeKind(ty.raw()) };
            assert_eq!(ty.kind(), TypeKind::from(expected), "{ty}");
        }
    }
}
