//! The `llvm-spirv` program.
//!
//! It starts without Rust's runtime. That would put /dev/null in the place of a closed standard
//! output, and spend a fortieth of a small run on finding the bounds of the stack.
#![no_main]
#![expect(unsafe_code, reason = "the C library calls `main`")]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;

use rustix::fs::{Mode, OFlags, open};
use rustix::io::fcntl_getfd;
use rustix::stdio::{stderr, stdin, stdout};
use translator::Kind;

/// # Safety
///
/// `words` must point to `count` C strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn main(count: c_int, words: *const *const c_char) -> c_int {
    hold_closed_streams();
    // SAFETY: no handler is involved. A write to a closed pipe becomes an ordinary error.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    let arguments = (1..count as usize).map(|index| {
        // SAFETY: the index is below `count`.
        let word = unsafe { CStr::from_ptr(*words.add(index)) };
        OsStr::from_bytes(word.to_bytes()).to_owned()
    });
    let status = std::panic::catch_unwind(|| llvm_spirv::main(arguments));
    status.unwrap_or(Kind::Internal.status()).into()
}

/// Keeps the files that the program opens from getting the number of a closed standard stream.
fn hold_closed_streams() {
    // A directory takes no write, so that a result cannot vanish with status 0.
    for (stream, holder) in [(stdin(), c"/dev/null"), (stdout(), c"/"), (stderr(), c"/dev/null")] {
        // A new descriptor has the lowest number that is free.
        if fcntl_getfd(stream).is_err() {
            std::mem::forget(open(holder, OFlags::RDONLY, Mode::empty()));
        }
    }
}
