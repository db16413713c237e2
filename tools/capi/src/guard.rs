//! Keeps a translation from harming its caller: it gets its own thread, with a stack that is deep
//! enough whatever the caller's is, and a panic there becomes a value.

use std::cell::RefCell;
use std::sync::Once;
use std::{panic, thread};

use translator::{Error, Kind, Result};

/// `LLVM_SPIRV_INTERNAL_ERROR`.
const INTERNAL_ERROR: u8 = 101;

#[derive(Debug, PartialEq)]
pub struct Failure {
    pub status: u8,
    pub message: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { status: error.kind().status(), message: error.to_string() }
    }
}

thread_local! {
    /// On our own threads, what a panic would have printed. Elsewhere `None`.
    static REPORT: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn guarded<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(record_our_panics);
    let caught = || {
        REPORT.set(Some("internal error: ".into()));
        let result = panic::catch_unwind(panic::AssertUnwindSafe(work));
        Ok(result.map_err(|_| internal(REPORT.take()))??)
    };
    thread::scope(|scope| {
        let thread = llvm_spirv::worker().spawn_scoped(scope, caught).map_err(|error| {
            Error::new(Kind::LimitExceeded, format!("cannot start a thread: {error}"))
        })?;
        thread.join().unwrap_or_else(|_| Err(internal(None)))
    })
}

fn internal(report: Option<String>) -> Failure {
    Failure { status: INTERNAL_ERROR, message: report.unwrap_or("internal error".into()) }
}

/// The hook belongs to the process, so other threads keep the one that they had.
fn record_our_panics() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| match REPORT.take() {
        Some(report) => REPORT.set(Some(format!("{report}{info}"))),
        None => earlier(info),
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let failure = guarded::<()>(|| panic!("no such operand")).unwrap_err();
        assert_eq!(failure.status, 101);
        assert!(failure.message.starts_with("internal error: panicked at "), "{failure:?}");
        assert!(failure.message.ends_with("no such operand"), "{failure:?}");
        assert_eq!(guarded(|| Ok(7)), Ok(7));
    }
}
