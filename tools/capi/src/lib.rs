//! The C library. `include/llvm-spirv.h` documents it, and is the safety contract of each function.
#![allow(unsafe_code, clippy::missing_safety_doc)]

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::LazyLock;
use std::{ptr, slice};

use llvm_spirv::embedded::{self, Output};
use llvm_spirv::guard;
use translator::{Error, Kind, LinkInput, Result, spirv};

/// `llvm_spirv_value`.
#[repr(C)]
pub struct Value {
    id: u32,
    bits: u64,
}

/// `llvm_spirv_input`.
#[repr(C)]
pub struct Input {
    name: *const c_char,
    data: *const u8,
    size: usize,
}

/// `llvm_spirv_result`, and behind it what its pointers point into.
#[repr(C)]
pub struct Outcome {
    status: c_int,
    message: *const c_char,
    data: *const c_void,
    size: usize,
    owned: (CString, Vec<u64>),
    missing_extensions: CString,
}

impl Outcome {
    fn of(work: impl FnOnce() -> Result<Output> + Send) -> *mut Self {
        let result = guard::isolate(work);
        let missing = result.as_ref().err().map_or(&[][..], Error::missing_extensions);
        let missing_extensions = CString::new(missing.join(" ")).unwrap_or_default();
        let (status, message, bytes) = match result {
            Ok(Output { bytes, warnings }) => (0, warnings.join("\n"), bytes),
            Err(error) => (error.kind().status().into(), error.to_string(), Vec::new()),
        };
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        let mut aligned = vec![0_u64; bytes.len().div_ceil(size_of::<u64>())];
        // SAFETY: `aligned` is new, and at least as long.
        unsafe { aligned.as_mut_ptr().cast::<u8>().copy_from(bytes.as_ptr(), bytes.len()) };
        Box::into_raw(Box::new(Self {
            status,
            message: message.as_ptr(),
            data: if status == 0 { aligned.as_ptr().cast() } else { ptr::null() },
            size: bytes.len(),
            owned: (message, aligned),
            missing_extensions,
        }))
    }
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
    Outcome::of(|| {
        let values: Vec<_> = values?.iter().map(|value| (value.id, value.bits)).collect();
        embedded::translate(&format!("-r {flags}"), spirv?, &values)
    })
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
pub unsafe extern "C" fn llvm_spirv_missing_extensions(result: *const Outcome) -> *const c_char {
    // SAFETY: the header asks for null, or a result of this library that has not been freed.
    let result = unsafe { result.as_ref() };
    result.map_or(c"", |result| &result.missing_extensions).as_ptr()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_list_constants(spirv: *const u8, size: usize) -> *mut Outcome {
    // SAFETY: the header asks for `size` bytes, for the length of the call.
    let spirv = unsafe { array(spirv, size) };
    Outcome::of(|| {
        let constants = spirv::Module::read(spirv?)?.spec_constants();
        let fields = constants.iter().flat_map(|c| [c.spec_id, c.width, c.is_float.into()]);
        Ok(Output { bytes: fields.flat_map(u32::to_ne_bytes).collect(), warnings: Vec::new() })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_free(result: *mut Outcome) {
    if !result.is_null() {
        // SAFETY: the header asks for a result of this library that has not been freed, and
        // `Outcome::of` made each from a box.
        drop(unsafe { Box::from_raw(result) });
    }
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
