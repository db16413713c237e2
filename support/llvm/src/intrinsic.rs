//! The intrinsics whose arguments differ between versions of LLVM.

use crate::{Builder, Module, Slot, Value};

/// Whether `llvm.masked.gather` and its like take their alignment as an `i32` after the pointers.
/// Otherwise it is an `align` attribute on the pointers.
pub const MASKED_ALIGNMENT_IS_ARGUMENT: bool = !cfg!(llvm_at_least = "22");

/// Whether `llvm.lifetime.start` and `llvm.lifetime.end` take a size before the variable.
const LIFETIME_HAS_SIZE: bool = !cfg!(llvm_at_least = "22");

/// The arguments of `llvm.masked.gather` or `llvm.masked.scatter`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MaskedAccess<'c> {
    pub pointers: Value<'c>,
    /// In bytes; 0 if none is given.
    pub alignment: u32,
    pub mask: Value<'c>,
    /// What a scatter stores, or what a gather gives in the lanes that are masked off.
    pub data: Value<'c>,
}

impl<'c> Value<'c> {
    /// The variable that a call of `llvm.lifetime.start` or `llvm.lifetime.end` marks.
    pub fn lifetime_variable(self) -> Self {
        self.operand(LIFETIME_HAS_SIZE.into())
    }

    /// The arguments of a call of `llvm.masked.gather` or `llvm.masked.scatter`.
    pub fn masked_access(self) -> MaskedAccess<'c> {
        // gather(pointers, [alignment,] mask, data), scatter(data, pointers, [alignment,] mask)
        let is_scatter = self.ty().is_void();
        let pointers_at = u32::from(is_scatter);
        let mask_at = pointers_at + 1 + u32::from(MASKED_ALIGNMENT_IS_ARGUMENT);
        let alignment = if MASKED_ALIGNMENT_IS_ARGUMENT {
            self.operand(pointers_at + 1).as_int()
        } else {
            self.attribute(Slot::Param(pointers_at), "align").map(|align| align.int())
        };
        MaskedAccess {
            pointers: self.operand(pointers_at),
            alignment: alignment.unwrap_or(0) as u32,
            mask: self.operand(mask_at),
            data: self.operand(if is_scatter { 0 } else { mask_at + 1 }),
        }
    }
}

impl<'c> Module<'c> {
    /// Calls `lifetime.start` or `lifetime.end` for the whole of a variable.
    pub fn mark_lifetime(&self, at: &Builder<'c>, starts: bool, variable: Value<'c>) -> Value<'c> {
        let name = if starts { "llvm.lifetime.start" } else { "llvm.lifetime.end" };
        let marker = self.intrinsic(name, &[variable.ty()]);
        if LIFETIME_HAS_SIZE {
            let whole_size = self.cx().i64().all_ones();
            at.call(marker, &[whole_size, variable])
        } else {
            at.call(marker, &[variable])
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Context;

    /// The source is in the form of LLVM 19, which newer parsers upgrade.
    #[test]
    fn arguments_are_found_in_any_version() {
        let source = b"
            declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, i32, <2 x i1>, <2 x i32>)
            declare void @llvm.masked.scatter.v2i32.v2p0(<2 x i32>, <2 x ptr>, i32, <2 x i1>)
            declare void @llvm.lifetime.start.p0(i64, ptr)
            define void @f(<2 x ptr> %p, <2 x i1> %m, <2 x i32> %d) {
              %v = alloca i32
              call void @llvm.lifetime.start.p0(i64 4, ptr %v)
              call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %p, i32 8, <2 x i1> %m, <2 x i32> %d)
              call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %d, <2 x ptr> %p, i32 8, <2 x i1> %m)
              ret void
            }";
        let context = Context::new();
        let module = context.parse(source, "f.ll").unwrap();
        let body: Vec<_> = module.function("f").unwrap().instructions().collect();
        assert_eq!(body[1].lifetime_variable(), body[0]);
        for call in &body[2..4] {
            let access = call.masked_access();
            let names = [access.pointers, access.mask, access.data].map(|value| value.name());
            assert_eq!(names, ["p", "m", "d"]);
            assert_eq!(access.alignment, 8);
        }
    }
}
