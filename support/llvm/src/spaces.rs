//! Changing the numbers of address spaces, in a whole module.

use llvm_sys::prelude::LLVMModuleRef;

use crate::Module;

unsafe extern "C" {
    fn ir_renumber_spaces(module: LLVMModuleRef, spaces: *const u32, count: usize, program: u32);
    fn ir_rename_intrinsics(module: LLVMModuleRef);
}

impl Module<'_> {
    /// Moves all that is in space `n` to `spaces[n]`, but the functions of space 0 to `program`.
    /// The data layout follows. Each function and variable is replaced, in the same order, so their
    /// old handles dangle. Call [`Self::rename_intrinsics`] afterwards.
    pub fn renumber_spaces(&self, spaces: &[u32], program: u32) {
        assert!(
            !spaces.is_empty() && spaces.iter().chain([&program]).all(|space| space >> 24 == 0)
        );
        // SAFETY: the module is live, the pointer and the length are those of one slice, and each
        // number is one that LLVM takes.
        unsafe { ir_renumber_spaces(self.raw(), spaces.as_ptr(), spaces.len(), program) }
    }

    /// Replaces each intrinsic whose name no longer spells its types.
    pub fn rename_intrinsics(&self) {
        // SAFETY: the module is live.
        unsafe { ir_rename_intrinsics(self.raw()) }
    }
}
