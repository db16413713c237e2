//! Contexts and modules that belong to the program that calls the translator.
//!
//! A host may have set LLVM up otherwise than our own contexts are. That is undone while we work.

use std::ffi::c_char;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::null_mut;

use error::{Error, Kind, Result};
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};

use crate::{Context, Module, owned_text};

unsafe extern "C" {
    fn ir_materialize(module: LLVMModuleRef, why: *mut *mut c_char) -> bool;
    fn ir_use_debug_records(module: LLVMModuleRef);
    fn ir_use_default_debug_form(module: LLVMModuleRef);
}

/// A host's context, for the length of one call.
pub struct HostContext {
    context: ManuallyDrop<Context>,
    /// Clang discards the names of values, and a translation needs some.
    discarded_names: bool,
}

impl HostContext {
    /// # Safety
    ///
    /// `raw` must be a live context of the linked LLVM, which nothing else uses until the result
    /// is dropped.
    pub unsafe fn new(raw: LLVMContextRef) -> Self {
        // SAFETY: the caller promises a live context, and `ManuallyDrop` keeps us from freeing it.
        unsafe {
            let discarded_names = LLVMContextShouldDiscardValueNames(raw) != 0;
            LLVMContextSetDiscardValueNames(raw, 0);
            let context = Context(inkwell::context::Context::new(raw));
            Self { context: ManuallyDrop::new(context), discarded_names }
        }
    }

    /// The context of a module.
    ///
    /// # Safety
    ///
    /// `module` must be live, and its context as [`new`](Self::new) asks.
    pub unsafe fn of(module: LLVMModuleRef) -> Self {
        // SAFETY: the caller promises both.
        unsafe { Self::new(LLVMGetModuleContext(module)) }
    }

    /// The host's module, or a copy of it, for `work` to rewrite.
    ///
    /// # Safety
    ///
    /// `raw` must be a live module of this context.
    pub unsafe fn with_module<T>(
        &self,
        raw: LLVMModuleRef,
        needs_copy: bool,
        work: impl FnOnce(&Module<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut why = null_mut();
        // SAFETY: the module is live, and on failure the shim hands a message over.
        unsafe {
            if !ir_materialize(raw, &mut why) {
                return Err(Error::new(Kind::UnreadableIr, owned_text(why)));
            }
        }
        // SAFETY: the module is live, and `HostModule` keeps us from freeing it.
        let original = HostModule(Some(unsafe { Module::from_raw(raw) }));
        let original = original.0.as_ref().expect("it was just put there");
        let copy = needs_copy.then(|| original.duplicate());
        let module = copy.as_ref().unwrap_or(original);
        module.use_debug_records();
        work(module)
    }
}

impl Deref for HostContext {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl Drop for HostContext {
    fn drop(&mut self) {
        // SAFETY: the context is still live.
        unsafe { LLVMContextSetDiscardValueNames(self.0.raw(), self.discarded_names.into()) }
    }
}

/// Gives its module up when it is dropped, also in a panic.
struct HostModule<'c>(Option<Module<'c>>);

impl Drop for HostModule<'_> {
    fn drop(&mut self) {
        self.0.take().map(Module::into_raw);
    }
}

impl Module<'_> {
    /// Before LLVM 21, a host may keep debug information in calls of intrinsics.
    pub(crate) fn use_debug_records(&self) {
        // SAFETY: the module is live.
        unsafe { ir_use_debug_records(self.raw()) }
    }

    /// Gives the module up, with debug information in the form that the host's own modules have.
    pub fn into_host(self) -> LLVMModuleRef {
        // SAFETY: the module is live.
        unsafe { ir_use_default_debug_form(self.raw()) };
        self.into_raw()
    }
}
