//! Keeps a translation from harming its caller: a panic becomes an error, and deep recursion gets
//! a stack that is large enough.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use translator::{Error, Kind, Result};

/// LLVM recurses over types, constants and metadata. Only the part in use takes memory.
const STACK_BYTES: usize = 256 << 20;

thread_local! {
    /// Inside [`catch_panic`], what a panic would have printed. Elsewhere `None`.
    static REPORT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A thread with a stack that is large enough for any translation.
pub(crate) fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Runs `work` on a worker thread of its own, and catches its panic.
pub fn isolate<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let thread = worker().spawn_scoped(scope, || catch_panic(work)).map_err(|error| {
            Error::new(Kind::LimitExceeded, format!("cannot start a thread: {error}"))
        })?;
        thread.join().unwrap_or_else(|_| Err(Error::new(Kind::Internal, "a thread panicked")))
    })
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

/// The panic hook belongs to the process, so panics outside [`catch_panic`] go to the earlier one.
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
        assert_is_our_panic(&isolate::<()>(|| panic!("no such operand")).unwrap_err());
        assert_eq!(isolate(|| Ok(7)), Ok(7));
    }

    #[test]
    fn a_panic_in_a_batch_spares_the_other_inputs() {
        let results = crate::batch::map(3, None, |index, _| {
            assert!(index != 1, "no such operand");
            Ok(index)
        });
        assert_eq!(results[0], Ok(0));
        assert_is_our_panic(results[1].as_ref().unwrap_err());
        assert_eq!(results[2], Ok(2));
    }
}
