//! Copyable handles over LLVM IR. All calls into LLVM are here, and so are all differences between
//! its versions, each under `cfg(llvm_at_least = "N")` or `#if LLVM_VERSION_MAJOR >= N`.
//!
//! # The handle invariant
//!
//! A handle points to a live LLVM object of the class that its Rust type names: a [`Function`] to
//! an `llvm::Function`, and so on. That is what "live" means in the `SAFETY` comments. LLVM's C
//! functions trust their arguments, so a wrapper that needs a narrower class, such as a load,
//! checks for it and panics on a mistake.
//!
//! The types do not enforce the rest of the invariant. The caller must see to it that
//!
//! - a handle, or a name or slice borrowed from it, is not used after its value is erased or
//!   renamed, or its module is dropped;
//! - the handles in one call belong to one context;
//! - the parts of a new type, constant or instruction suit it, as LLVM's language reference says,
//!   and a [`Builder`] has a position when it makes an instruction.
//!
//! So this crate is for the translator's own code. Other programs use the translator's `Module`,
//! which hands out no handle.
#![allow(unsafe_code)]

// Makes the chosen version of llvm-sys known as `llvm_sys`.
include!(concat!(env!("OUT_DIR"), "/llvm_sys.rs"));

mod attribute;
mod builder;
mod constant;
mod context;
pub mod debug;
mod fields;
mod function;
mod global;
mod host;
mod instruction;
mod intrinsic;
mod link;
mod metadata;
mod module;
mod opcode;
mod properties;
mod shim;
mod spaces;
mod types;
mod value;

pub use attribute::{Attribute, Slot};
pub use builder::Builder;
pub use context::{Context, Cx, is_bitcode, llvm_version};
pub use function::{Block, Convention, Dominators, Function};
pub use global::{Global, Linkage};
pub use host::HostContext;
pub use inkwell;
pub use instruction::{FastMath, OPTIMIZER_INDEXES_BYTE_ARRAYS};
pub use intrinsic::{MASKED_ALIGNMENT_IS_ARGUMENT, MaskedAccess};
pub use link::Linker;
pub use metadata::{Metadata, MetadataKind};
pub use module::Module;
pub use opcode::{AtomicOp, FloatPredicate, IntPredicate, Opcode, Ordering};
pub use types::{Type, TypeKind};
pub use value::{Use, Value, ValueKind};

use std::borrow::Cow;
use std::ffi::{CStr, c_char};

/// The address spaces of the SPIR targets.
pub mod space {
    pub const PRIVATE: u32 = 0;
    pub const GLOBAL: u32 = 1;
    pub const CONSTANT: u32 = 2;
    pub const LOCAL: u32 = 3;
    pub const GENERIC: u32 = 4;
    pub const DEVICE: u32 = 5;
    pub const HOST: u32 = 6;
    pub const INPUT: u32 = 7;
    pub const CODE: u32 = 9;
}

/// Defines a non-null, copyable handle that lives as long as its context.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($target:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'c>(std::ptr::NonNull<$target>, std::marker::PhantomData<&'c ()>);

        impl $name<'_> {
            #[inline]
            pub(crate) fn nullable(raw: *mut $target) -> Option<Self> {
                std::ptr::NonNull::new(raw).map(|raw| Self(raw, std::marker::PhantomData))
            }

            #[inline]
            #[allow(dead_code, reason = "some handles only come from calls that may fail")]
            pub(crate) fn wrap(raw: *mut $target) -> Self {
                Self::nullable(raw).expect(concat!("LLVM returns a ", stringify!($name)))
            }

            #[inline]
            pub(crate) fn raw(self) -> *mut $target {
                self.0.as_ptr()
            }
        }
    };
}
pub(crate) use handle;

/// Walks a linked list. Each link is read before its item is yielded, so the item may be erased.
fn chain<T: Copy>(first: Option<T>, next: impl Fn(T) -> Option<T>) -> impl Iterator<Item = T> {
    std::iter::successors(first, move |&item| next(item))
}

/// A slice of handles as the array that LLVM expects. LLVM does not write to it.
fn raw_array<H, R>(handles: &[H]) -> *mut R {
    handles.as_ptr().cast_mut().cast()
}

/// The bytes that `get` points to, given where to put their length.
///
/// # Safety
///
/// `get` must return that many bytes, and they must stay unchanged while the result is in use.
unsafe fn bytes<'c>(get: impl FnOnce(*mut usize) -> *const c_char) -> &'c [u8] {
    let mut length = 0;
    let start = get(&raw mut length);
    // SAFETY: the caller promises `length` bytes that last.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start.cast(), length) } }
}

/// [`bytes`] as text.
///
/// # Safety
///
/// As for [`bytes`].
unsafe fn text<'c>(get: impl FnOnce(*mut usize) -> *const c_char) -> Cow<'c, str> {
    // SAFETY: the caller's promise is the same.
    let bytes = unsafe { bytes(get) };
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// A string that LLVM keeps. Null is the empty string.
///
/// # Safety
///
/// `start` must be null, or a C string that stays unchanged while the result is in use.
unsafe fn c_text<'c>(start: *const c_char) -> Cow<'c, str> {
    // SAFETY: the caller promises a C string that lasts, and it is not null.
    if start.is_null() { "".into() } else { unsafe { CStr::from_ptr(start) }.to_string_lossy() }
}

/// A string that LLVM hands over.
///
/// # Safety
///
/// `start` must be null, or a C string from `malloc` that nothing else uses or frees.
unsafe fn owned_text(start: *mut c_char) -> String {
    // SAFETY: the caller promises a C string, and it is copied before it is freed.
    let text = unsafe { c_text(start) }.into_owned();
    // SAFETY: the caller hands the string over.
    unsafe { llvm_sys::core::LLVMDisposeMessage(start) };
    text
}

/// `text` up to its first NUL, for the C functions that take no length.
fn c_string(text: &str) -> std::ffi::CString {
    std::ffi::CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}
