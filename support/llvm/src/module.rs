//! A module: its target, its lists of globals, its named metadata and its encodings.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ptr::null_mut;

use error::{Error, Kind, Result};
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMModuleRef, LLVMNamedMDNodeRef};
use llvm_sys::target::*;

use crate::{Builder, Cx, Function, Global, Metadata, Opcode, Type, TypeKind, Value};
use crate::{c_string, c_text, chain, owned_text, raw_array, shim};

/// An LLVM module. Its contents change through shared references, as they do through handles.
pub struct Module<'c> {
    inner: inkwell::module::Module<'c>,
    pub(crate) debug_warning: OnceCell<String>,
}

impl<'c> Module<'c> {
    pub(crate) fn own(inner: inkwell::module::Module<'c>) -> Self {
        Self { inner, debug_warning: OnceCell::new() }
    }

    pub(crate) fn raw(&self) -> LLVMModuleRef {
        self.inner.as_mut_ptr()
    }

    pub fn cx(&self) -> Cx<'c> {
        Cx::wrap(unsafe { LLVMGetModuleContext(self.raw()) })
    }

    pub fn to_bitcode(&self) -> Vec<u8> {
        unsafe {
            let buffer = llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer(self.raw());
            let start = LLVMGetBufferStart(buffer).cast();
            let bytes = std::slice::from_raw_parts(start, LLVMGetBufferSize(buffer)).to_vec();
            LLVMDisposeMemoryBuffer(buffer);
            bytes
        }
    }

    pub fn to_text(&self) -> String {
        unsafe { owned_text(LLVMPrintModuleToString(self.raw())) }
    }

    /// Runs LLVM's verifier. A failure has the given kind.
    pub fn verify(&self, kind: Kind) -> Result<()> {
        let mut why = null_mut();
        if self.has_nameless_flag() {
            return Err(Error::new(kind, "a module flag must be a behaviour, a name and a value"));
        }
        let broken = unsafe { shim::ir_is_broken(self.raw(), null_mut(), &mut why) };
        let why = unsafe { owned_text(why) };
        if broken { Err(Error::new(kind, why.trim_end())) } else { Ok(()) }
    }

    /// LLVM, and its verifier too, crashes when it looks a flag up among such.
    pub(crate) fn has_nameless_flag(&self) -> bool {
        let flags = self.named_metadata("llvm.module.flags");
        flags.iter().any(|flag| flag.operand_count() != 3 || flag.string_at(1).is_none())
    }

    pub fn triple(&self) -> String {
        unsafe { c_text(LLVMGetTarget(self.raw())) }.into_owned()
    }

    pub fn set_triple(&self, triple: &str) {
        unsafe { LLVMSetTarget(self.raw(), c_string(triple).as_ptr()) }
    }

    pub fn data_layout(&self) -> Cow<'_, str> {
        unsafe { c_text(LLVMGetDataLayoutStr(self.raw())) }
    }

    /// LLVM aborts on a malformed layout, so it cannot come from the input.
    pub fn set_data_layout(&self, layout: &'static str) {
        unsafe { LLVMSetDataLayout(self.raw(), c_string(layout).as_ptr()) }
    }

    fn layout(&self) -> LLVMTargetDataRef {
        unsafe { LLVMGetModuleDataLayout(self.raw()) }
    }

    /// The integer as wide as a pointer.
    pub fn size_type(&self) -> Type<'c> {
        self.cx().int(8 * unsafe { LLVMPointerSize(self.layout()) })
    }

    /// The distance between array elements of type `ty`, in bytes; 0 if it has no size.
    pub fn size_of(&self, ty: Type<'c>) -> u64 {
        if ty.is_sized() { unsafe { LLVMABISizeOfType(self.layout(), ty.raw()) } } else { 0 }
    }

    /// The bytes that a store of `ty` may write; 0 if it has no size.
    pub fn store_size_of(&self, ty: Type<'c>) -> u64 {
        if ty.is_sized() { unsafe { LLVMStoreSizeOfType(self.layout(), ty.raw()) } } else { 0 }
    }

    /// The ABI alignment; 1 if the type has no size.
    pub fn align_of(&self, ty: Type<'c>) -> u32 {
        if ty.is_sized() { unsafe { LLVMABIAlignmentOfType(self.layout(), ty.raw()) } } else { 1 }
    }

    pub fn offset_of(&self, structure: Type<'c>, field: u32) -> u64 {
        assert!(structure.kind() == TypeKind::Struct && u64::from(field) < structure.len());
        unsafe { LLVMOffsetOfElement(self.layout(), structure.raw(), field) }
    }

    /// The bytes that a `getelementptr` adds to its base, if its indices are constants.
    pub fn constant_offset(&self, gep: Value<'c>) -> Option<i64> {
        let mut offset = 0;
        let known = gep.is(Opcode::GetElementPtr)
            && gep.ty().is_pointer()
            && unsafe { shim::ir_constant_offset(self.raw(), gep.raw(), &mut offset) };
        known.then_some(offset)
    }

    /// The function that was yielded last may be erased.
    pub fn functions(&self) -> impl Iterator<Item = Function<'c>> + use<'c> {
        let first = Value::nullable(unsafe { LLVMGetFirstFunction(self.raw()) });
        chain(first, |f| Value::nullable(unsafe { LLVMGetNextFunction(f.raw()) })).map(Function)
    }

    /// The variable that was yielded last may be erased.
    pub fn globals(&self) -> impl Iterator<Item = Global<'c>> + use<'c> {
        let first = Value::nullable(unsafe { LLVMGetFirstGlobal(self.raw()) });
        chain(first, |g| Value::nullable(unsafe { LLVMGetNextGlobal(g.raw()) })).map(Global)
    }

    /// An alias's one operand is what it stands for.
    pub fn aliases(&self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        let first = Value::nullable(unsafe { LLVMGetFirstGlobalAlias(self.raw()) });
        chain(first, |a| Value::nullable(unsafe { LLVMGetNextGlobalAlias(a.raw()) }))
    }

    pub fn function(&self, name: &str) -> Option<Function<'c>> {
        let raw = unsafe { shim::ir_find_function(self.raw(), name.as_ptr(), name.len()) };
        Value::nullable(raw).map(Function)
    }

    pub fn global(&self, name: &str) -> Option<Global<'c>> {
        let raw = unsafe { shim::ir_find_global(self.raw(), name.as_ptr(), name.len()) };
        Value::nullable(raw).map(Global)
    }

    /// Appends an external declaration. A name that is taken gets a suffix.
    pub fn add_function(&self, name: &str, ty: Type<'c>) -> Function<'c> {
        self.add_function_in(crate::space::PRIVATE, name, ty)
    }

    pub fn add_function_in(&self, space: u32, name: &str, ty: Type<'c>) -> Function<'c> {
        assert!(ty.kind() == TypeKind::Function);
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
        let raw = unsafe {
            shim::ir_intrinsic_of_type(self.raw(), name.as_ptr(), name.len(), signature.raw())
        };
        Value::nullable(raw).map(Function)
    }

    /// Calls `lifetime.start` or `lifetime.end` for the whole of a variable.
    pub fn mark_lifetime(&self, at: &Builder<'c>, starts: bool, variable: Value<'c>) -> Value<'c> {
        let name = if starts { "llvm.lifetime.start" } else { "llvm.lifetime.end" };
        let marker = self.intrinsic(name, &[variable.ty()]);
        // Before LLVM 22, a size comes first.
        let args = [self.cx().i64().all_ones(), variable];
        at.call(marker, &args[args.len() - marker.params().len()..])
    }

    /// Appends an external variable with no initialiser.
    pub fn add_global(&self, name: &str, ty: Type<'c>, space: u32) -> Global<'c> {
        let raw = unsafe { LLVMAddGlobalInAddressSpace(self.raw(), ty.raw(), c"".as_ptr(), space) };
        Global(Value::wrap(raw).named(name))
    }

    fn named(&self, name: &str) -> Option<LLVMNamedMDNodeRef> {
        let named = unsafe { LLVMGetNamedMetadata(self.raw(), name.as_ptr().cast(), name.len()) };
        (!named.is_null()).then_some(named)
    }

    pub fn has_named_metadata(&self, name: &str) -> bool {
        self.named(name).is_some()
    }

    /// The nodes in the list of this name; none if there is no such list.
    pub fn named_metadata(&self, name: &str) -> Vec<Metadata<'c>> {
        let Some(named) = self.named(name) else { return Vec::new() };
        let operand =
            |index| Metadata::nullable(unsafe { shim::ir_named_metadata_operand(named, index) });
        (0..unsafe { shim::ir_named_metadata_count(named) }).filter_map(operand).collect()
    }

    /// Appends to the list of this name, which is made even for no nodes.
    pub fn add_named_metadata(&self, name: &str, nodes: &[Metadata<'c>]) {
        let named =
            unsafe { LLVMGetOrInsertNamedMetadata(self.raw(), name.as_ptr().cast(), name.len()) };
        for node in nodes {
            assert!(node.is_node());
            unsafe { shim::ir_named_metadata_add(named, node.raw()) };
        }
    }

    pub fn erase_named_metadata(&self, name: &str) {
        if let Some(named) = self.named(name) {
            unsafe { shim::ir_erase_named_metadata(named) };
        }
    }
}
