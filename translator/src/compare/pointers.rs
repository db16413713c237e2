//! The functions of `OpenCL.std` that take a pointer, as a load or a store and a function of values.
//! That is one form for all address spaces, although OpenCL C lacks the functions for some.
//!
//! ```llvm
//! %sine = call float @sincos(float %x, ptr %p)
//! ; becomes
//! %sine = call float @sincos(float %x, i32 0)
//! %cosine = call float @sincos(float %x, i32 1)
//! store float %cosine, ptr %p
//! ```

use ir::{Type, Value, space};
use spirv::ClOp;

use super::rewrite::Rewriter;

impl<'c> Rewriter<'_, 'c> {
    pub(super) fn without_pointer(
        &self,
        op: ClOp,
        call: Value<'c>,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
        if op.stores_second_result() {
            self.two_results(op, call, args)
        } else if op.is_vector_load() {
            self.vector_load(op, call.ty(), args)
        } else if op.is_vector_store() {
            self.vector_store(op, args)
        } else {
            None
        }
    }

    fn two_results(&self, op: ClOp, call: Value<'c>, args: &[Value<'c>]) -> Option<Value<'c>> {
        let (&pointer, values) = args.split_last()?;
        let ty = call.ty();
        if !pointer.ty().is_pointer() || !ty.scalar().is_float() {
            return None;
        }
        let result = |index, ty| {
            let args = [values, &[call.cx().const_i32(index)]].concat();
            self.call(op, ty, &args)
        };
        let first = result(0, ty).set_fast_math(call.fast_math());
        let second_type = if op.stores_integers() { ty.with_scalar(call.cx().i32()) } else { ty };
        self.builder.store(result(1, second_type), pointer);
        Some(first)
    }

    fn vector_load(&self, op: ClOp, ty: Type<'c>, args: &[Value<'c>]) -> Option<Value<'c>> {
        let &[offset, mut pointer, ref length @ ..] = args else { return None };
        if length.iter().any(|length| length.as_int() != Some(ty.lanes().unwrap_or(1).into())) {
            return None;
        }
        // OpenCL C 2.0 casts this pointer, and so both sides do.
        if op == ClOp::vloadn
            && pointer.ty().is_pointer()
            && pointer.ty().space() != Some(space::CONSTANT)
        {
            pointer = self.builder.to_space(pointer, space::GENERIC);
        }
        let address = self.vector_address(op, ty, offset, pointer)?;
        let in_memory = type_in_memory(op, ty);
        let alignment = self.module.align_of(in_memory.scalar());
        let loaded = self.builder.load(in_memory, address).aligned(alignment);
        Some(if op.accesses_halves() { self.call(op, ty, &[loaded]) } else { loaded })
    }

    fn vector_store(&self, op: ClOp, args: &[Value<'c>]) -> Option<Value<'c>> {
        let &[mut value, offset, pointer, ref rounding @ ..] = args else { return None };
        let address = self.vector_address(op, value.ty(), offset, pointer)?;
        let in_memory = type_in_memory(op, value.ty());
        if op.accesses_halves() {
            value = self.call(op, in_memory, &[&[value], rounding].concat());
        }
        Some(self.builder.store(value, address).aligned(self.module.align_of(in_memory.scalar())))
    }

    /// The address that a load or a store of a `ty` accesses, if the types suit the instruction.
    fn vector_address(
        &self,
        op: ClOp,
        ty: Type<'c>,
        offset: Value<'c>,
        pointer: Value<'c>,
    ) -> Option<Value<'c>> {
        let has_numbers = ty.scalar().is_int() || ty.scalar().is_float();
        if !has_numbers || !offset.ty().is_int() || !pointer.ty().is_pointer() {
            return None;
        }
        let stride = match ty.lanes().unwrap_or(1) {
            3 if op.accesses_aligned_vectors() => 4,
            lanes => lanes,
        };
        let step = type_in_memory(op, ty).scalar().array(stride.into());
        let index = self.builder.resize(offset, self.module.size_type(), false);
        Some(self.builder.gep(step, pointer, &[index], false))
    }
}

fn type_in_memory(op: ClOp, ty: Type<'_>) -> Type<'_> {
    if op.accesses_halves() { ty.with_scalar(ty.cx().int(16)) } else { ty }
}
