//! Keeps a translation from harming its caller: a panic becomes an error, and deep recursion gets
//! a stack that is large enough.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use rustix::process::{Resource, getrlimit};
use translator::{Error, Kind, Result};

thread_local! {
    /// Inside [`catch_panic`], what a panic would have printed. Elsewhere `None`.
    static REPORT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The stack for a translation: LLVM recurses over types, constants and metadata. Only the part in
/// use takes memory, but all of it counts against `ulimit -v`.
fn stack_bytes() -> usize {
    const LEAST: u64 = 8 << 20;
    const MOST: u64 = 256 << 20;
    let address_space = getrlimit(Resource::As).current.unwrap_or(u64::MAX);
    (address_space / 16).clamp(LEAST, MOST) as usize
}

/// Runs `work` on this thread but on a stack of its own, and catches its panic. A new thread
/// would take longer, and `malloc` would reserve an arena for it.
pub fn isolate<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(|| stacker::grow(stack_bytes(), work))
}

/// Runs `work`. If it panics, nothing is printed, and the result is a [`Kind::Internal`] error.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let outer = REPORT.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let report = REPORT.replace(outer).unwrap_or_default();
    result.unwrap_or_else(|_| Err(Error::new(Kind::Internal, report)))
}

/// Panics outside [`catch_panic`] go to the earlier hook. The C libraries have a copy of Rust's
/// runtime to themselves, so there the hook is not that of a host written in Rust.
fn install_hook() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if REPORT.with_borrow(Option::is_none) {
            return earlier(info);
        }
        let mut report = info.to_string();
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            report = format!("{report}\n{backtrace}");
        }
        REPORT.set(Some(report));
    }));
}

/// A test that forks must not do so while another holds the locks of a panic.
#[cfg(test)]
pub(crate) static PANICKING_TEST: std::sync::Mutex<()> = std::sync::Mutex::new(());

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_is_our_panic(error: &Error) {
        assert_eq!(error.kind(), Kind::Internal);
        assert_eq!(error.kind().status(), 101);
        assert!(error.to_string().starts_with("internal error: panicked at "), "{error}");
        assert!(error.message().contains("no such operand"), "{error}");
    }

    #[test]
    fn a_panic_becomes_an_internal_error() {
        let _alone = PANICKING_TEST.lock();
        assert_is_our_panic(&isolate::<()>(|| panic!("no such operand")).unwrap_err());
        assert_eq!(isolate(|| Ok(7)), Ok(7));
    }
}
