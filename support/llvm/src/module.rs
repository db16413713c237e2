//! A module: its target, its lists of globals, its named metadata and its encodings.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::mem::ManuallyDrop;
use std::ptr::null_mut;

use error::{Error, Kind, Result};
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMModuleRef, LLVMNamedMDNodeRef};
use llvm_sys::target::*;

use crate::{Cx, Function, Global, Metadata, Opcode, Type, TypeKind, Value, ValueKind};
use crate::{c_string, c_text, chain, owned_text, raw_array, shim};

/// An LLVM module. Its contents change through shared references, as they do through handles.
pub struct Module<'c> {
    inner: inkwell::module::Module<'c>,
    pub(crate) debug_warning: OnceCell<String>,
    warnings: RefCell<Vec<String>>,
}

impl<'c> Function<'c> {
    /// [`Module::size_of`], in the function's module.
    pub fn size_of(self, ty: Type<'c>) -> u64 {
        // SAFETY: the function is live and in a module.
        unsafe { size_in(LLVMGetModuleDataLayout(LLVMGetGlobalParent(self.raw())), ty) }
    }
}

/// # Safety
///
/// The layout must be live.
unsafe fn size_in(layout: LLVMTargetDataRef, ty: Type<'_>) -> u64 {
    // SAFETY: the type is sized where LLVM is asked.
    if ty.is_sized() { unsafe { LLVMABISizeOfType(layout, ty.raw()) } } else { 0 }
}

impl<'c> Module<'c> {
    pub(crate) fn own(inner: inkwell::module::Module<'c>) -> Self {
        Self { inner, debug_warning: OnceCell::new(), warnings: RefCell::default() }
    }

    /// Notes something about the module that its user should know, once.
    pub fn warn(&self, warning: String) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// The [`debug_warning`](Self::debug_warning), and then what was given to [`warn`](Self::warn).
    pub fn warnings(&self) -> Vec<String> {
        self.debug_warning.get().into_iter().chain(&*self.warnings.borrow()).cloned().collect()
    }

    /// A copy of an inkwell module, in the same context. An invalid module is refused, because
    /// LLVM may crash when it copies one. Invalid debug information does no harm.
    pub fn copy_of(original: &inkwell::module::Module<'c>) -> Result<Self> {
        // SAFETY: the borrow keeps the module live, and `ManuallyDrop` keeps this second owner
        // from freeing it.
        let borrowed = ManuallyDrop::new(unsafe { Self::from_raw(original.as_mut_ptr()) });
        borrowed.run_verifier(Kind::InvalidLlvmModule, Some(&mut false))?;
        Ok(borrowed.duplicate())
    }

    /// A copy in the same context. Each operand must exist, and belong to this module.
    pub fn duplicate(&self) -> Self {
        // SAFETY: the module is live, and its copy is new and in the same context.
        unsafe { Self::from_raw(LLVMCloneModule(self.raw())) }
    }

    /// Takes a module over.
    ///
    /// # Safety
    ///
    /// `raw` must be a live module that nothing else uses or frees while the result owns it. Its
    /// context must outlive `'c`, and no other thread may use that context meanwhile.
    pub unsafe fn from_raw(raw: LLVMModuleRef) -> Self {
        // SAFETY: the caller promises a live module, and gives up its ownership.
        Self::own(unsafe { inkwell::module::Module::new(raw) })
    }

    pub fn into_inkwell(self) -> inkwell::module::Module<'c> {
        self.inner
    }

    /// Gives the module up. The caller must free it before its context.
    pub fn into_raw(self) -> LLVMModuleRef {
        ManuallyDrop::new(self.inner).as_mut_ptr()
    }

    pub(crate) fn raw(&self) -> LLVMModuleRef {
        self.inner.as_mut_ptr()
    }

    pub fn cx(&self) -> Cx<'c> {
        // SAFETY: the module is live.
        Cx::wrap(unsafe { LLVMGetModuleContext(self.raw()) })
    }

    pub fn to_bitcode(&self) -> Vec<u8> {
        // SAFETY: the module is live, and the buffer is copied before it is freed.
        unsafe {
            let buffer = llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer(self.raw());
            let start = LLVMGetBufferStart(buffer).cast();
            let bytes = std::slice::from_raw_parts(start, LLVMGetBufferSize(buffer)).to_vec();
            LLVMDisposeMemoryBuffer(buffer);
            bytes
        }
    }

    pub fn to_text(&self) -> String {
        // SAFETY: the module is live, and LLVM hands the text over.
        unsafe { owned_text(LLVMPrintModuleToString(self.raw())) }
    }

    /// Runs LLVM's verifier. A failure has the given kind.
    pub fn verify(&self, kind: Kind) -> Result<()> {
        self.run_verifier(kind, None)
    }

    /// With `has_invalid_debug_info`, faults in debug information set it, and are no error.
    fn run_verifier(&self, kind: Kind, has_invalid_debug_info: Option<&mut bool>) -> Result<()> {
        if self.has_nameless_flag() {
            return Err(Error::new(kind, "a module flag must be a behaviour, a name and a value"));
        }
        let debug_flag = has_invalid_debug_info.map_or(null_mut(), std::ptr::from_mut);
        let mut why = null_mut();
        // SAFETY: the module is live, its flags are well formed, and `debug_flag` may be null.
        let broken = unsafe { shim::ir_is_broken(self.raw(), debug_flag, &mut why) };
        // SAFETY: the shim always hands a message over.
        let why = unsafe { owned_text(why) };
        if broken { Err(Error::new(kind, why.trim_end())) } else { Ok(()) }
    }

    /// Whether a module flag is malformed. LLVM, even its verifier, then crashes in any lookup of
    /// a flag.
    pub(crate) fn has_nameless_flag(&self) -> bool {
        let flags = self.named_metadata("llvm.module.flags");
        flags.iter().any(|flag| flag.operand_count() != 3 || flag.string_at(1).is_none())
    }

    pub fn triple(&self) -> String {
        // SAFETY: the module is live, and the text is copied at once.
        unsafe { c_text(LLVMGetTarget(self.raw())) }.into_owned()
    }

    pub fn set_triple(&self, triple: &str) {
        // SAFETY: the module is live, and LLVM copies the C string.
        unsafe { LLVMSetTarget(self.raw(), c_string(triple).as_ptr()) }
    }

    pub fn data_layout(&self) -> Cow<'_, str> {
        // SAFETY: the module keeps the text, and the caller does not keep it past a change.
        unsafe { c_text(LLVMGetDataLayoutStr(self.raw())) }
    }

    /// LLVM aborts on a malformed layout, so it cannot come from the input.
    pub fn set_data_layout(&self, layout: &'static str) {
        // SAFETY: the module is live, and LLVM copies the C string.
        unsafe { LLVMSetDataLayout(self.raw(), c_string(layout).as_ptr()) }
    }

    fn layout(&self) -> LLVMTargetDataRef {
        // SAFETY: the module is live.
        unsafe { LLVMGetModuleDataLayout(self.raw()) }
    }

    /// The integer as wide as a pointer.
    pub fn size_type(&self) -> Type<'c> {
        // SAFETY: the layout is the live module's.
        self.cx().int(8 * unsafe { LLVMPointerSize(self.layout()) })
    }

    /// The distance between array elements of type `ty`, in bytes; 0 if it has no size.
    pub fn size_of(&self, ty: Type<'c>) -> u64 {
        // SAFETY: the layout is the live module's.
        unsafe { size_in(self.layout(), ty) }
    }

    /// The bytes that a store of `ty` may write; 0 if it has no size.
    pub fn store_size_of(&self, ty: Type<'c>) -> u64 {
        // SAFETY: the layout is the live module's, and the type is sized where LLVM is asked.
        if ty.is_sized() { unsafe { LLVMStoreSizeOfType(self.layout(), ty.raw()) } } else { 0 }
    }

    /// The ABI alignment; 1 if the type has no size.
    pub fn align_of(&self, ty: Type<'c>) -> u32 {
        // SAFETY: the layout is the live module's, and the type is sized where LLVM is asked.
        if ty.is_sized() { unsafe { LLVMABIAlignmentOfType(self.layout(), ty.raw()) } } else { 1 }
    }

    pub fn offset_of(&self, structure: Type<'c>, field: u32) -> u64 {
        assert!(structure.kind() == TypeKind::Struct && u64::from(field) < structure.len());
        // SAFETY: the type is a struct, and the field is in range, as asserted.
        unsafe { LLVMOffsetOfElement(self.layout(), structure.raw(), field) }
    }

    /// The bytes that a `getelementptr` adds to its base, if its indices are constants.
    pub fn constant_offset(&self, gep: Value<'c>) -> Option<i64> {
        let mut offset = 0;
        // SAFETY: the value is a `getelementptr` of one pointer where LLVM is asked.
        let known = gep.is(Opcode::GetElementPtr)
            && gep.ty().is_pointer()
            && unsafe { shim::ir_constant_offset(self.raw(), gep.raw(), &mut offset) };
        known.then_some(offset)
    }

    /// The function that was yielded last may be erased.
    pub fn functions(&self) -> impl Iterator<Item = Function<'c>> + use<'c> {
        // SAFETY: the module is live.
        let first = Value::nullable(unsafe { LLVMGetFirstFunction(self.raw()) });
        // SAFETY: `chain` reads each link before its function can be erased.
        chain(first, |f| Value::nullable(unsafe { LLVMGetNextFunction(f.raw()) })).map(Function)
    }

    /// The variable that was yielded last may be erased.
    pub fn globals(&self) -> impl Iterator<Item = Global<'c>> + use<'c> {
        // SAFETY: the module is live.
        let first = Value::nullable(unsafe { LLVMGetFirstGlobal(self.raw()) });
        // SAFETY: `chain` reads each link before its variable can be erased.
        chain(first, |g| Value::nullable(unsafe { LLVMGetNextGlobal(g.raw()) })).map(Global)
    }

    /// An alias's one operand is what it stands for.
    pub fn aliases(&self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        // SAFETY: the module is live.
        let first = Value::nullable(unsafe { LLVMGetFirstGlobalAlias(self.raw()) });
        // SAFETY: `chain` reads each link before its alias can be erased.
        chain(first, |a| Value::nullable(unsafe { LLVMGetNextGlobalAlias(a.raw()) }))
    }

    pub fn function(&self, name: &str) -> Option<Function<'c>> {
        // SAFETY: the module is live, and the name comes with its length.
        let raw = unsafe { shim::ir_find_function(self.raw(), name.as_ptr(), name.len()) };
        Value::nullable(raw).map(Function)
    }

    pub fn global(&self, name: &str) -> Option<Global<'c>> {
        // SAFETY: the module is live, and the name comes with its length.
        let raw = unsafe { shim::ir_find_global(self.raw(), name.as_ptr(), name.len()) };
        Value::nullable(raw).map(Global)
    }

    /// Appends an external declaration. A name that is taken gets a suffix.
    pub fn add_function(&self, name: &str, ty: Type<'c>) -> Function<'c> {
        self.add_function_in(crate::space::PRIVATE, name, ty)
    }

    pub fn add_function_in(&self, space: u32, name: &str, ty: Type<'c>) -> Function<'c> {
        assert!(ty.kind() == TypeKind::Function);
        // SAFETY: the type is a function type, and the name comes with its length.
        Function(Value::wrap(unsafe {
            shim::ir_add_function(self.raw(), ty.raw(), space, name.as_ptr(), name.len())
        }))
    }

    /// The `spir_func nounwind` function of this name, declared if there is none.
    pub fn declare_builtin(&self, name: &str, ty: Type<'c>) -> Function<'c> {
        self.function(name).unwrap_or_else(|| {
            let function = self.add_function(name, ty);
            function.set_convention(crate::Convention::SpirFunc);
            function.add_flag(crate::Slot::Function, "nounwind");
            function
        })
    }

    /// Declares an intrinsic. `overloads` are exactly the types that its full name spells.
    pub fn intrinsic(&self, name: &'static str, overloads: &[Type<'c>]) -> Function<'c> {
        // SAFETY: the intrinsic is asserted to exist, and the caller gives the types that it needs.
        unsafe {
            let id = LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
            assert!(
                id != 0 && (LLVMIntrinsicIsOverloaded(id) == 0) == overloads.is_empty(),
                "{name}"
            );
            Function(Value::wrap(LLVMGetIntrinsicDeclaration(
                self.raw(),
                id,
                raw_array(overloads),
                overloads.len(),
            )))
        }
    }

    /// Declares the overload of an intrinsic that has this signature, if there is one. The name
    /// is as [`Function::intrinsic_name`] gives it.
    pub fn intrinsic_of_type(&self, name: &str, signature: Type<'c>) -> Option<Function<'c>> {
        assert!(signature.kind() == TypeKind::Function);
        let name = format!("llvm.{name}");
        // SAFETY: the type is a function type, and the name comes with its length.
        let raw = unsafe {
            shim::ir_intrinsic_of_type(self.raw(), name.as_ptr(), name.len(), signature.raw())
        };
        Value::nullable(raw).map(Function)
    }

    /// Appends an external variable with no initialiser.
    pub fn add_global(&self, name: &str, ty: Type<'c>, space: u32) -> Global<'c> {
        // SAFETY: the module and the type are live, and the name is a C string.
        let raw = unsafe { LLVMAddGlobalInAddressSpace(self.raw(), ty.raw(), c"".as_ptr(), space) };
        Global(Value::wrap(raw).named(name))
    }

    /// Gives the uses of each symbol to the constant beside it, which holds none of the symbols.
    /// One by one, that would remake a table of their addresses for each.
    pub fn replace_symbols(&self, pairs: &[[Value<'c>; 2]]) {
        for &[old, new] in pairs {
            let is_symbol = old.is_global_object() || old.kind() == ValueKind::Alias;
            assert!(is_symbol && new.is_constant() && old.ty() == new.ty());
        }
        if !pairs.is_empty() {
            // SAFETY: the module is live, and the array holds that many pairs of constants.
            unsafe { shim::ir_replace_in_initializers(self.raw(), raw_array(pairs), pairs.len()) };
        }
        for &[old, new] in pairs {
            // SAFETY: a symbol is a constant.
            unsafe { shim::ir_drop_dead_users(old.raw()) };
            old.replace_uses(new);
        }
    }

    fn named(&self, name: &str) -> Option<LLVMNamedMDNodeRef> {
        // SAFETY: the module is live, and the name comes with its length.
        let named = unsafe { LLVMGetNamedMetadata(self.raw(), name.as_ptr().cast(), name.len()) };
        (!named.is_null()).then_some(named)
    }

    pub fn has_named_metadata(&self, name: &str) -> bool {
        self.named(name).is_some()
    }

    /// The nodes in the list of this name; none if there is no such list.
    pub fn named_metadata(&self, name: &str) -> Vec<Metadata<'c>> {
        let Some(named) = self.named(name) else { return Vec::new() };
        // SAFETY: the list is live, and the index comes from the range below.
        let operand =
            |index| Metadata::nullable(unsafe { shim::ir_named_metadata_operand(named, index) });
        // SAFETY: the list was just found in the live module.
        (0..unsafe { shim::ir_named_metadata_count(named) }).filter_map(operand).collect()
    }

    /// Appends to the list of this name, which is made even for no nodes.
    pub fn add_named_metadata(&self, name: &str, nodes: &[Metadata<'c>]) {
        // SAFETY: the module is live, and the name comes with its length.
        let named =
            unsafe { LLVMGetOrInsertNamedMetadata(self.raw(), name.as_ptr().cast(), name.len()) };
        for node in nodes {
            assert!(node.is_node());
            // SAFETY: the list is live, and the metadata is a node, as asserted.
            unsafe { shim::ir_named_metadata_add(named, node.raw()) };
        }
    }

    pub fn erase_named_metadata(&self, name: &str) {
        if let Some(named) = self.named(name) {
            // SAFETY: the list was just found, and no handle refers to a list.
            unsafe { shim::ir_erase_named_metadata(named) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Context;

    #[test]
    fn verifying_sees_a_change_after_the_check_of_debug_information() {
        let source = br#"
            define void @f() { ret void }
            !llvm.module.flags = !{!0}
            !0 = !{i32 2, !"Debug Info Version", i32 3}"#;
        let context = Context::new();
        let module = context.parse(source, "f.ll").unwrap();
        assert_eq!(module.drop_broken_debug_info(), None);

        module.function("f").unwrap().entry().unwrap().terminator().unwrap().erase();
        let error = module.verify(Kind::InvalidLlvmModule).unwrap_err();
        assert!(error.message().contains("does not have terminator"), "{error}");
    }
}
