//! Global variables, and what they share with functions.

use std::borrow::Cow;
use std::ops::Deref;
use std::ptr::null_mut;

use llvm_sys::core::*;
use llvm_sys::{LLVMLinkage, LLVMUnnamedAddr};

use crate::opcode::mirror;
use crate::{Type, Value, ValueKind, c_string, c_text, shim};

mirror! {
    /// How a global or a function links.
    Linkage: LLVMLinkage, else External {
        External = LLVMExternalLinkage, AvailableExternally = LLVMAvailableExternallyLinkage,
        LinkOnce = LLVMLinkOnceAnyLinkage, LinkOnceOdr = LLVMLinkOnceODRLinkage,
        Weak = LLVMWeakAnyLinkage, WeakOdr = LLVMWeakODRLinkage, Appending = LLVMAppendingLinkage,
        Internal = LLVMInternalLinkage, Private = LLVMPrivateLinkage,
        ExternWeak = LLVMExternalWeakLinkage, Common = LLVMCommonLinkage,
    }
}

impl Linkage {
    /// Whether no other module can see the name.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }
}

/// These need a global variable or a function.
impl<'c> Value<'c> {
    pub fn is_global_object(self) -> bool {
        matches!(self.kind(), ValueKind::Global | ValueKind::Function)
    }

    /// The raw value, after a check that it is a variable or a function.
    fn object(self) -> *mut llvm_sys::LLVMValue {
        assert!(self.is_global_object());
        self.raw()
    }

    /// What a variable holds, or a function's signature.
    pub fn value_type(self) -> Type<'c> {
        // SAFETY: `object` checks the class.
        Type::wrap(unsafe { LLVMGlobalGetValueType(self.object()) })
    }

    /// The raw value, after a check that it is a variable, a function or an alias.
    fn symbol(self) -> *mut llvm_sys::LLVMValue {
        if self.kind() == ValueKind::Alias { self.raw() } else { self.object() }
    }

    /// An alias has one too.
    pub fn linkage(self) -> Linkage {
        // SAFETY: `symbol` checks the class.
        unsafe { LLVMGetLinkage(self.symbol()) }.into()
    }

    pub fn set_linkage(self, linkage: Linkage) {
        // SAFETY: `symbol` checks the class.
        unsafe { LLVMSetLinkage(self.symbol(), linkage.into()) }
    }

    /// Takes back the `dso_local` that local linkage implied. Call it once the linkage is not local.
    pub fn clear_dso_local(self) {
        // SAFETY: `object` checks the class.
        unsafe { shim::ir_clear_dso_local(self.object()) }
    }

    pub fn is_declaration(self) -> bool {
        // SAFETY: `object` checks the class.
        unsafe { LLVMIsDeclaration(self.object()) != 0 }
    }

    pub fn section(self) -> Cow<'c, str> {
        // SAFETY: `object` checks the class, and the context keeps the name.
        unsafe { c_text(LLVMGetSection(self.object())) }
    }

    pub fn set_section(self, section: &str) {
        // SAFETY: `object` checks the class, and LLVM copies the C string.
        unsafe { LLVMSetSection(self.object(), c_string(section).as_ptr()) }
    }

    pub fn set_unnamed_addr(self) {
        // SAFETY: `object` checks the class.
        unsafe { LLVMSetUnnamedAddress(self.object(), LLVMUnnamedAddr::LLVMGlobalUnnamedAddr) }
    }

    /// Copies linkage, alignment, section, convention, attributes and metadata.
    pub fn copy_properties(self, from: Self) {
        // SAFETY: `object` checks the class.
        unsafe { shim::ir_copy_properties(self.object(), from.object()) }
    }
}

/// A global variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Global<'c>(pub(crate) Value<'c>);

impl<'c> Deref for Global<'c> {
    type Target = Value<'c>;

    fn deref(&self) -> &Value<'c> {
        &self.0
    }
}

impl<'c> Global<'c> {
    pub fn space(self) -> u32 {
        self.ty().space().expect("a global is a pointer")
    }

    pub fn initializer(self) -> Option<Value<'c>> {
        // SAFETY: the variable is live.
        Value::nullable(unsafe { LLVMGetInitializer(self.raw()) })
    }

    pub fn set_initializer(self, value: Value<'c>) {
        assert!(value.is_constant() && value.ty() == self.value_type());
        // SAFETY: the value is a constant of the variable's type, as asserted.
        unsafe { LLVMSetInitializer(self.raw(), value.raw()) }
    }

    /// Whether it is declared `constant`.
    pub fn is_read_only(self) -> bool {
        // SAFETY: the variable is live.
        unsafe { LLVMIsGlobalConstant(self.raw()) != 0 }
    }

    pub fn set_read_only(self, read_only: bool) {
        // SAFETY: the variable is live.
        unsafe { LLVMSetGlobalConstant(self.raw(), read_only.into()) }
    }

    /// Moves it in front of another variable, or to the end.
    pub fn move_before(self, other: Option<Self>) {
        // SAFETY: the variables are live and in one module, and null means the end.
        unsafe { shim::ir_move_global(self.raw(), other.map_or(null_mut(), |other| other.raw())) }
    }

    /// It must be unused.
    pub fn erase(self) {
        self.drop_dead_users();
        assert!(!self.is_used());
        // SAFETY: nothing uses the variable, and the caller drops its handles.
        unsafe { LLVMDeleteGlobal(self.raw()) }
    }
}
