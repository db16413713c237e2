//! The macros of a compile unit.

use llvm_sys::prelude::{LLVMContextRef, LLVMMetadataRef};

use super::Kind;
use crate::{Cx, Metadata};

/// What an entry in a list of macros says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum MacroKind {
    Define = 1,
    Undefine = 2,
    /// A file is included, and has a list of its own.
    File = 3,
}

/// A `DIMacro` or a `DIMacroFile`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Macro<'c> {
    pub kind: MacroKind,
    pub line: u32,
    /// The macro's name as a string, or the `DIFile`.
    pub subject: Option<Metadata<'c>>,
    /// The macro's value as a string, or the file's list.
    pub contents: Option<Metadata<'c>>,
}

// `Macro` in `debug.cpp` asserts the same size.
const _: () = assert!(size_of::<Macro<'_>>() == 8 + 2 * size_of::<*const ()>());

unsafe extern "C" {
    fn ir_debug_macros(unit: LLVMMetadataRef) -> LLVMMetadataRef;
    fn ir_debug_set_macros(unit: LLVMMetadataRef, list: LLVMMetadataRef);
    fn ir_debug_read_macro(node: LLVMMetadataRef, fields: *mut Macro<'_>) -> bool;
    fn ir_debug_make_macro(cx: LLVMContextRef, fields: *const Macro<'_>) -> LLVMMetadataRef;
}

impl<'c> Macro<'c> {
    pub fn make(&self, cx: Cx<'c>) -> Metadata<'c> {
        // SAFETY: both sides have one layout, and the shim tests the class of each link.
        Metadata::wrap(unsafe { ir_debug_make_macro(cx.raw(), self) })
    }
}

impl<'c> Metadata<'c> {
    /// The list of macros of a compile unit.
    pub fn macros(self) -> Option<Self> {
        assert!(self.debug_kind() == Kind::Unit);
        // SAFETY: the node is a `DICompileUnit`, as asserted.
        Self::nullable(unsafe { ir_debug_macros(self.raw()) })
    }

    pub fn set_macros(self, list: Self) {
        assert!(self.debug_kind() == Kind::Unit);
        // SAFETY: the node is a `DICompileUnit`, as asserted, and the shim tests the list's class.
        unsafe { ir_debug_set_macros(self.raw(), list.raw()) }
    }

    pub fn as_macro(self) -> Option<Macro<'c>> {
        let mut fields = Macro { kind: MacroKind::File, line: 0, subject: None, contents: None };
        // SAFETY: the shim takes any metadata, and writes only the values of `MacroKind`.
        unsafe { ir_debug_read_macro(self.raw(), &mut fields) }.then_some(fields)
    }
}
