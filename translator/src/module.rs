//! An LLVM module and its context, as callers hold them.
//!
//! The handles of the crate `ir` can outlive what they point to. These types are sound because
//! they hand out no handle, and because each change to a module needs `&mut self` or `self`.

use std::fmt;

use error::Result;
use ir::inkwell;
use ir::llvm_sys::prelude::LLVMModuleRef;

use crate::compare::Comparison;
use crate::{ToLlvm, ToSpirv, internal};

/// An LLVM context: the owner of the types and constants of its modules. Each thread needs its own.
#[derive(Default)]
#[repr(transparent)]
pub struct Context(ir::Context);

impl Context {
    /// A context in which LLVM neither prints nor exits on a diagnostic.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same context as inkwell's, so that new modules can be linked with the caller's own. It
    /// keeps its diagnostic handler.
    #[expect(unsafe_code)]
    pub fn from_inkwell(context: &inkwell::context::Context) -> &Self {
        let context = ir::Context::from_inkwell(context);
        // SAFETY: `Self` is a transparent wrapper of `ir::Context`.
        unsafe { &*std::ptr::from_ref(context).cast() }
    }

    /// The same context, for use with inkwell.
    pub fn as_inkwell(&self) -> &inkwell::context::Context {
        self.0.as_inkwell()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}

/// A module of LLVM IR, in a context that lives for `'c`.
///
/// A translation to SPIR-V rewrites the module, even if it fails. To translate with other options,
/// start from the source again.
///
/// # Nothing outlives what it points to
///
/// The module gives no access to its functions or values, which a translation may erase:
///
/// ```compile_fail,E0599
/// # use llvm_spirv_translator::{Context, Module};
/// # let context = Context::new();
/// # let module = Module::parse(&context, b"declare void @k()", "k.ll").unwrap();
/// let function = module.function("k");
/// ```
///
/// What it does lend cannot be used after the module is dropped,
///
/// ```compile_fail,E0505
/// # use llvm_spirv_translator::{Context, Module};
/// # let context = Context::new();
/// # let module = Module::parse(&context, b"declare void @k()", "k.ll").unwrap();
/// let warning = module.debug_warning();
/// drop(module);
/// assert_eq!(warning, None);
/// ```
///
/// or after it is translated,
///
/// ```compile_fail,E0502
/// # use llvm_spirv_translator::{Context, Module, ToSpirv};
/// # let context = Context::new();
/// # let mut module = Module::parse(&context, b"declare void @k()", "k.ll").unwrap();
/// let warning = module.debug_warning();
/// module.to_spirv(&ToSpirv::default()).ok();
/// assert_eq!(warning, None);
/// ```
///
/// and the module cannot outlive its context:
///
/// ```compile_fail,E0505
/// # use llvm_spirv_translator::{Context, Module};
/// # let context = Context::new();
/// # let module = Module::parse(&context, b"declare void @k()", "k.ll").unwrap();
/// drop(context);
/// module.to_text();
/// ```
pub struct Module<'c> {
    ir: ir::Module<'c>,
    /// The bytes that it was read from, until a translation rewrites it.
    source: Option<Vec<u8>>,
}

/// # Ways in
impl<'c> Module<'c> {
    /// Reads bitcode or text, without verifying it. Messages call the input `name`.
    ///
    /// The first call sets LLVM's option `-disable-auto-upgrade-debug-info` for the whole process.
    /// Without it, LLVM's readers abort on an invalid module.
    pub fn parse(context: &'c Context, bytes: &[u8], name: &str) -> Result<Self> {
        let ir = internal::read_llvm(&context.0, bytes, name)?;
        Ok(Self { ir, source: Some(bytes.to_vec()) })
    }

    /// Translates SPIR-V to LLVM IR that passes the verifier.
    pub fn from_spirv(
        context: &'c Context,
        spirv: &spirv::Module,
        options: &ToLlvm,
    ) -> Result<Self> {
        internal::to_llvm(&context.0, spirv, options).map(Self::new)
    }

    /// A copy of an inkwell module, in the same context. It fails if the module is invalid.
    ///
    /// The original never changes, so the caller's handles into it stay valid. To save the copy,
    /// use [`from_raw`](Self::from_raw).
    pub fn from_inkwell(module: &inkwell::module::Module<'c>) -> Result<Self> {
        ir::Module::copy_of(module).map(Self::new)
    }

    /// Takes over a module of LLVM's C API. [`into_raw`](Self::into_raw) gives it back.
    ///
    /// # Safety
    ///
    /// - `raw` must be a live module, of the LLVM that this crate links.
    /// - Nothing else may use or free it while the result owns it. After a translation, earlier
    ///   pointers to its functions, blocks and values may dangle.
    /// - Its context must outlive `'c`, and no other thread may use that context meanwhile.
    #[expect(unsafe_code)]
    pub unsafe fn from_raw(raw: LLVMModuleRef) -> Self {
        // SAFETY: the caller's promises are those that `ir` asks for.
        Self::new(unsafe { ir::Module::from_raw(raw) })
    }

    fn new(ir: ir::Module<'c>) -> Self {
        Self { ir, source: None }
    }
}

/// # Translations
impl Module<'_> {
    /// Verifies the module, and translates it to SPIR-V.
    ///
    /// If it needs extensions that the options do not allow, the error
    /// [lists them all](crate::Error::missing_extensions).
    pub fn to_spirv(&mut self, options: &ToSpirv) -> Result<spirv::Module> {
        self.translate(options, internal::to_spirv)
    }

    /// Applies the rewrites of [`to_spirv`](Self::to_spirv) that LLVM IR can express.
    pub fn regularize(&mut self, options: &ToSpirv) -> Result<()> {
        self.translate(options, internal::regularize)
    }

    fn translate<T>(
        &mut self,
        options: &ToSpirv,
        translate: fn(&ir::Module<'_>, &ToSpirv) -> Result<T>,
    ) -> Result<T> {
        let source = self.source.take();
        translate(&self.ir, options).map_err(|error| match source {
            Some(source) => internal::complete_error(error, &source, options, translate),
            None => internal::complete_error_from_remains(error, &self.ir, options, translate),
        })
    }

    /// Translates the module to SPIR-V and back, and compares the result with it. With `against`,
    /// that is what is translated back.
    pub fn round_trip(
        self,
        against: Option<&spirv::Module>,
        forward: &ToSpirv,
        reverse: &ToLlvm,
    ) -> Result<Comparison> {
        internal::llvm_round_trip(&self.ir, against, forward, reverse, &mut |_| {})
    }

    /// Why a translation, in either direction, dropped the debug information, if it did.
    pub fn debug_warning(&self) -> Option<&str> {
        self.ir.debug_warning()
    }

    /// All that a translation has warned of: the [`debug_warning`](Self::debug_warning), and
    /// recursion.
    pub fn warnings(&self) -> Vec<String> {
        self.ir.warnings()
    }
}

/// # Ways out
impl<'c> Module<'c> {
    /// The contents of a `.ll` file.
    pub fn to_text(&self) -> String {
        self.ir.to_text()
    }

    /// The contents of a `.bc` file.
    pub fn to_bitcode(&self) -> Vec<u8> {
        self.ir.to_bitcode()
    }

    /// The same module, for use with inkwell.
    pub fn into_inkwell(self) -> inkwell::module::Module<'c> {
        self.ir.into_inkwell()
    }

    /// The same module, for use with LLVM's C API. The caller owns it: `LLVMDisposeModule` frees
    /// it, and so does the end of its context.
    pub fn into_raw(self) -> LLVMModuleRef {
        self.ir.into_raw()
    }
}

impl fmt::Debug for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").finish_non_exhaustive()
    }
}
