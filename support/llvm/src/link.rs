//! Moves modules into one. The caller decides which definition of a symbol counts.

use std::ffi::{c_char, c_void};
use std::marker::PhantomData;

use error::{Error, Kind, Result};
use llvm_sys::prelude::{LLVMModuleRef, LLVMTypeRef, LLVMValueRef};

use crate::{Module, Type, Value, owned_text, raw_array};

unsafe extern "C" {
    fn ir_linker_new(module: LLVMModuleRef) -> *mut c_void;
    fn ir_linker_free(mover: *mut c_void);
    fn ir_linker_add(
        mover: *mut c_void,
        source: LLVMModuleRef,
        skipped: *mut LLVMValueRef,
        count: usize,
    ) -> *mut c_char;
    fn ir_copy_target(to: LLVMModuleRef, from: LLVMModuleRef);
    fn ir_for_each_struct(
        module: LLVMModuleRef,
        visit: extern "C" fn(*mut c_void, LLVMTypeRef),
        state: *mut c_void,
    );
}

/// Adds modules to one module. It surveys that module once, so many additions take linear time.
pub struct Linker<'m, 'c> {
    mover: *mut c_void,
    destination: PhantomData<&'m Module<'c>>,
}

impl<'m, 'c> Linker<'m, 'c> {
    pub fn new(destination: &'m Module<'c>) -> Self {
        // SAFETY: the module is live, and the result borrows it.
        Self { mover: unsafe { ir_linker_new(destination.raw()) }, destination: PhantomData }
    }

    /// Moves all definitions but the `skipped` ones out of a valid module. Each replaces its
    /// namesake, unless one of the two is local. Even a warning of LLVM is an error.
    pub fn add(&mut self, source: Module<'c>, skipped: &[Value<'c>]) -> Result<()> {
        // SAFETY: the mover is live, the shim takes the module over, the array comes with its
        // length, and the shim always hands a message over.
        let why = unsafe {
            let source = source.into_raw();
            owned_text(ir_linker_add(self.mover, source, raw_array(skipped), skipped.len()))
        };
        if why.is_empty() { Ok(()) } else { Err(Error::new(Kind::Link, why.trim_end())) }
    }
}

impl Drop for Linker<'_, '_> {
    fn drop(&mut self) {
        // SAFETY: the mover is live, and this is its only owner.
        unsafe { ir_linker_free(self.mover) }
    }
}

impl<'c> Module<'c> {
    /// The same module, with no record of what was dropped from it.
    pub fn without_warnings(self) -> Self {
        Self::own(self.into_inkwell())
    }

    /// Takes the triple and the data layout of another module.
    pub fn copy_target(&self, from: &Self) {
        // SAFETY: both modules are live.
        unsafe { ir_copy_target(self.raw(), from.raw()) }
    }

    /// The struct types that the module uses, with a name or without.
    pub fn struct_types(&self) -> Vec<Type<'c>> {
        extern "C" fn push(list: *mut c_void, ty: LLVMTypeRef) {
            // SAFETY: the state is the vector below, which nothing else uses meanwhile.
            unsafe { &mut *list.cast::<Vec<LLVMTypeRef>>() }.push(ty);
        }
        let mut types: Vec<LLVMTypeRef> = Vec::new();
        // SAFETY: the module is live, and `push` suits the state.
        unsafe { ir_for_each_struct(self.raw(), push, (&raw mut types).cast()) };
        types.into_iter().map(Type::wrap).collect()
    }
}
