//! Debug information in code: subprograms, locations and records.

use std::ffi::c_void;
use std::mem::offset_of;
use std::ptr::null_mut;

use llvm_sys::core::LLVMSetCurrentDebugLocation2;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMMetadataRef, LLVMValueRef};

use super::Kind;
use crate::{Block, Builder, Function, Global, Metadata, Value, raw_array};

/// A `#dbg_declare` or a `#dbg_value`: where a source variable is, from a point in the code on.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Record<'c> {
    /// Whether it gives the variable's address for all its life, and not its value for now.
    pub is_declare: bool,
    /// One value, or a list of them: see [`Metadata::debug_values`].
    pub values: Metadata<'c>,
    pub variable: Metadata<'c>,
    pub expression: Metadata<'c>,
    pub location: Metadata<'c>,
}

// `Record` in `debug.cpp` asserts the same layout.
const _: () = {
    const POINTER: usize = size_of::<*const ()>();
    assert!(offset_of!(Record<'_>, values) == POINTER);
    assert!(offset_of!(Record<'_>, variable) == 2 * POINTER);
    assert!(offset_of!(Record<'_>, expression) == 3 * POINTER);
    assert!(offset_of!(Record<'_>, location) == 4 * POINTER);
    assert!(size_of::<Record<'_>>() == 5 * POINTER);
};

/// A callback for C++. It takes the caller's state, and the address of an item.
type Visit = extern "C" fn(*mut c_void, *const c_void);

unsafe extern "C" {
    fn ir_debug_records(instruction: LLVMValueRef, visit: Visit, state: *mut c_void);
    fn ir_debug_values(values: LLVMMetadataRef, visit: Visit, state: *mut c_void);
    fn ir_debug_value_list(values: *mut LLVMValueRef, count: usize) -> LLVMMetadataRef;
    fn ir_debug_append_record(block: LLVMBasicBlockRef, record: *const Record<'_>);
    fn ir_debug_attach(global: LLVMValueRef, expression: LLVMMetadataRef);
}

/// Collects the items that `walk` passes to its callback.
///
/// # Safety
///
/// `walk` may call the callback only before it returns, with the state that it was given and the
/// address of a valid `T`.
unsafe fn collect<T: Copy>(walk: impl FnOnce(Visit, *mut c_void)) -> Vec<T> {
    extern "C" fn push<T: Copy>(items: *mut c_void, item: *const c_void) {
        // SAFETY: by the contract of `collect`, `items` is the vector below and `item` is a `T`.
        unsafe { (*items.cast::<Vec<T>>()).push(*item.cast()) }
    }
    let mut items = Vec::new();
    walk(push::<T>, (&raw mut items).cast());
    items
}

impl<'c> Value<'c> {
    /// The location of an instruction.
    pub fn location(self) -> Option<Metadata<'c>> {
        assert!(self.is_instruction());
        // SAFETY: the value is an instruction, as asserted.
        Metadata::nullable(unsafe { LLVMInstructionGetDebugLoc(self.raw()) })
    }

    pub fn set_location(self, location: Metadata<'c>) {
        assert!(self.is_instruction() && location.debug_kind() == Kind::Location);
        // SAFETY: the value is an instruction and the node a `DILocation`, as asserted.
        unsafe { LLVMInstructionSetDebugLoc(self.raw(), location.raw()) }
    }

    /// The records of variables in front of an instruction. An assignment counts as a value.
    pub fn debug_records(self) -> Vec<Record<'c>> {
        assert!(self.is_instruction());
        // SAFETY: the value is an instruction, and the shim passes only `Record`s, skipping those
        // that have no values or no location.
        unsafe { collect(|visit, state| ir_debug_records(self.raw(), visit, state)) }
    }
}

impl<'c> Metadata<'c> {
    /// The values that a record names. There are none if they were optimised out.
    pub fn debug_values(self) -> Vec<Value<'c>> {
        // SAFETY: the shim tests the class of the metadata, and passes only addresses of values.
        unsafe { collect(|visit, state| ir_debug_values(self.raw(), visit, state)) }
    }

    /// The values of a record whose expression uses `DW_OP_LLVM_arg`.
    pub fn debug_value_list(values: &[Value<'c>]) -> Self {
        assert!(!values.is_empty());
        // SAFETY: the pointer and the length are those of one slice, which the shim only reads. It
        // takes the context from the first value, which exists.
        Self::wrap(unsafe { ir_debug_value_list(raw_array(values), values.len()) })
    }
}

impl<'c> Block<'c> {
    /// Puts a record in front of the next instruction that is appended, which must not be a phi.
    pub fn append_record(self, record: &Record<'c>) {
        let kinds = [record.variable, record.expression, record.location].map(Metadata::debug_kind);
        assert!(kinds == [Kind::LocalVariable, Kind::Expression, Kind::Location]);
        // SAFETY: the three nodes have the classes that C++ takes them for, as asserted, and both
        // sides assert the layout of `Record`.
        unsafe { ir_debug_append_record(self.raw(), record) }
    }
}

impl<'c> Function<'c> {
    pub fn subprogram(self) -> Option<Metadata<'c>> {
        // SAFETY: a `Function` is only made from a function.
        Metadata::nullable(unsafe { LLVMGetSubprogram(self.raw()) })
    }

    pub fn set_subprogram(self, subprogram: Metadata<'c>) {
        assert!(subprogram.debug_kind() == Kind::Subprogram);
        // SAFETY: `self` is a function, and the node a `DISubprogram`, as asserted.
        unsafe { LLVMSetSubprogram(self.raw(), subprogram.raw()) }
    }
}

impl<'c> Global<'c> {
    /// Adds a source variable to those that live here.
    pub fn add_debug_expression(self, expression: Metadata<'c>) {
        assert!(expression.debug_kind() == Kind::GlobalExpression);
        // SAFETY: `self` is a global variable, and the node has the class that is asserted.
        unsafe { ir_debug_attach(self.raw(), expression.raw()) }
    }
}

impl<'c> Builder<'c> {
    /// Sets the location of the instructions that follow.
    pub fn set_location(&self, location: Option<Metadata<'c>>) {
        assert!(location.is_none_or(|location| location.debug_kind() == Kind::Location));
        let location = location.map_or(null_mut(), Metadata::raw);
        // SAFETY: the builder is live, and the location is null or a `DILocation`, as asserted.
        unsafe { LLVMSetCurrentDebugLocation2(self.raw(), location) }
    }
}
