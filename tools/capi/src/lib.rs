//! The C library. The headers in `include` document it, and are the safety contract of each
//! function.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod modules;
mod outcome;
mod reports;

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::slice;
use std::sync::LazyLock;

use llvm_spirv::embedded;
use translator::{Error, Kind, LinkInput, Result};

use crate::outcome::Outcome;

/// `llvm_spirv_value`.
#[repr(C)]
pub struct Value {
    id: u32,
    bits: u64,
}

impl Value {
    fn pairs(values: &[Self]) -> Vec<(u32, u64)> {
        values.iter().map(|value| (value.id, value.bits)).collect()
    }
}

/// `llvm_spirv_input`.
#[repr(C)]
pub struct Input {
    name: *const c_char,
    data: *const u8,
    size: usize,
}

/// `start` must be null, or point to `count` items that stay unchanged for `'a`.
unsafe fn array<'a, T>(start: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if start.is_null() {
        return Err(Error::new(Kind::Usage, "a pointer is null, and its size is not 0"));
    }
    // SAFETY: the pointer is not null, and the caller promises the items.
    Ok(unsafe { slice::from_raw_parts(start, count) })
}

/// `start` must be null, or a C string that stays unchanged for `'a`.
unsafe fn text<'a>(start: *const c_char) -> Cow<'a, str> {
    if start.is_null() {
        return "".into();
    }
    // SAFETY: the pointer is not null, and the caller promises a C string.
    unsafe { CStr::from_ptr(start) }.to_string_lossy()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_to_spirv(
    ir: *const u8,
    size: usize,
    flags: *const c_char,
) -> *mut Outcome {
    // SAFETY: the header asks for `size` bytes and a C string, for the length of the call.
    let (ir, flags) = unsafe { (array(ir, size), text(flags)) };
    Outcome::of(|| embedded::translate(&flags, ir?, &[]))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_to_llvm(
    spirv: *const u8,
    size: usize,
    flags: *const c_char,
    values: *const Value,
    count: usize,
) -> *mut Outcome {
    // SAFETY: the header asks for `size` bytes, a C string and `count` values, for the length of
    // the call.
    let (spirv, flags, values) = unsafe { (array(spirv, size), text(flags), array(values, count)) };
    Outcome::of(|| embedded::translate(&format!("-r {flags}"), spirv?, &Value::pairs(values?)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_link(
    inputs: *const Input,
    count: usize,
    flags: *const c_char,
) -> *mut Outcome {
    // SAFETY: the header asks for `count` inputs and a C string, for the length of the call.
    let (inputs, flags) = unsafe { (array(inputs, count), text(flags)) };
    let read = |(position, input): (usize, &Input)| {
        // SAFETY: the header asks for `size` bytes and a C string, for the length of the call.
        let (bytes, name) = unsafe { (array(input.data, input.size)?, text(input.name)) };
        Ok((bytes, if name.is_empty() { format!("<input {position}>") } else { name.into_owned() }))
    };
    let files: Result<Vec<_>> = inputs.and_then(|all| all.iter().enumerate().map(read).collect());
    Outcome::of(|| {
        let files = files?;
        let inputs: Vec<_> =
            files.iter().map(|(bytes, name)| LinkInput::new(bytes, name)).collect();
        embedded::link(&flags, &inputs)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn llvm_spirv_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
pub extern "C" fn llvm_spirv_llvm_version() -> *const c_char {
    static VERSION: LazyLock<String> = LazyLock::new(|| translator::llvm_version() + "\0");
    VERSION.as_ptr().cast()
}
