//! How an error ends the program.

use translator::{Error, Kind};

use crate::args::{Arguments, ErrorHandling};
use crate::crash::{self, LastWords};
use crate::print_error;

/// An error as the user gets it, which unlike an [`Error`] can pass between processes.
#[derive(Debug, PartialEq)]
pub struct Failure {
    pub message: String,
    pub status: u8,
    /// Bad flags, files that cannot be written and bugs are no failures of a translation.
    pub is_of_translation: bool,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self {
            message: error.to_string(),
            status: error.kind().status(),
            is_of_translation: !matches!(error.kind(), Kind::Usage | Kind::Internal),
        }
    }
}

/// What `--spirv-error-handling` does to the failure of a translation.
#[derive(Clone, Copy)]
pub struct Policy {
    handling: ErrorHandling,
    lists_constants: bool,
    is_reverse: bool,
}

impl Policy {
    pub fn of(Arguments { both, modes, .. }: &Arguments) -> Self {
        Self {
            handling: both.spirv_error_handling,
            lists_constants: modes.spec_const_info,
            is_reverse: modes.reverse,
        }
    }

    pub fn apply(self, failure: Failure) -> Failure {
        let why = &failure.message;
        let message = match self.handling {
            _ if !failure.is_of_translation => return failure,
            ErrorHandling::Exit => return failure,
            ErrorHandling::Abort => {
                print_error(why);
                std::process::abort()
            }
            ErrorHandling::Ignore if self.lists_constants => "Invalid SPIR-V binary".to_owned(),
            ErrorHandling::Ignore if self.is_reverse => {
                format!("Fails to load SPIR-V as LLVM Module: {why}")
            }
            ErrorHandling::Ignore => format!("Fails to save LLVM as SPIR-V: {why}"),
        };
        Failure { message, status: Kind::Usage.status(), ..failure }
    }

    /// Has a crash on damaged input end the program as an error does. Whoever asks for an abort
    /// gets the signal.
    pub fn apply_to_crashes(self) {
        if self.handling != ErrorHandling::Abort {
            crash::enable(move |error| {
                let Failure { message, status, .. } = self.apply(error.into());
                let bytes = format!("{message}\n").into_bytes();
                LastWords { descriptor: libc::STDERR_FILENO, bytes, status }
            });
        }
    }
}
