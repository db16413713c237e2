//! What each call returns.

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr;

use llvm_spirv::embedded::Output;
use llvm_spirv::guard;
use translator::Result;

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
    /// The outcome of `work`, which may panic and recurse.
    pub(crate) fn of(work: impl FnOnce() -> Result<Output>) -> *mut Self {
        match guard::isolate(work) {
            Ok(Output { value, warnings }) => Self::new(0, &warnings.join("\n"), &value, &[]),
            Err(error) => {
                let status = error.kind().status();
                Self::new(status, &error.to_string(), &[], error.missing_extensions())
            }
        }
    }

    pub(crate) fn success(bytes: &[u8]) -> *mut Self {
        Self::new(0, "", bytes, &[])
    }

    pub(crate) fn failure(status: u8, message: &str) -> *mut Self {
        Self::new(status, message, &[], &[])
    }

    fn new(status: u8, message: &str, bytes: &[u8], missing_extensions: &[String]) -> *mut Self {
        let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
        let mut aligned = vec![0_u64; bytes.len().div_ceil(size_of::<u64>())];
        // SAFETY: `aligned` is new, and at least as long.
        unsafe { aligned.as_mut_ptr().cast::<u8>().copy_from(bytes.as_ptr(), bytes.len()) };
        Box::into_raw(Box::new(Self {
            status: status.into(),
            message: message.as_ptr(),
            data: if status == 0 { aligned.as_ptr().cast() } else { ptr::null() },
            size: bytes.len(),
            owned: (message, aligned),
            missing_extensions: CString::new(missing_extensions.join(" ")).unwrap_or_default(),
        }))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_missing_extensions(result: *const Outcome) -> *const c_char {
    // SAFETY: the header asks for null, or a result of this library that has not been freed.
    let result = unsafe { result.as_ref() };
    result.map_or(c"", |result| &result.missing_extensions).as_ptr()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_free(result: *mut Outcome) {
    if !result.is_null() {
        // SAFETY: the header asks for a result of this library that has not been freed, and
        // `Outcome::new` made each from a box.
        drop(unsafe { Box::from_raw(result) });
    }
}
