//! Reads an input file, and names it in messages.

use std::io::ErrorKind;
use std::path::Path;

use translator::internal::{self, ir};
use translator::{Error, Kind, Result};

use crate::{files, usage};

/// The contents of a file that is not empty. A file that cannot be read has one exit status if it
/// should hold LLVM IR, and another for SPIR-V.
pub fn read_file(path: &Path, is_llvm: bool) -> Result<Vec<u8>> {
    let error = match files::read(path) {
        Ok(bytes) if bytes.is_empty() => return Err(usage("Can't translate, file is empty")),
        Ok(bytes) => return Ok(bytes),
        Err(error) => error,
    };
    let path = path.display();
    let reason = files::reason(&error);
    let (kind, message) = if error.kind() == ErrorKind::FileTooLarge {
        (Kind::LimitExceeded, format!("{path} is larger than {} GiB", files::MAX_BYTES >> 30))
    } else if is_llvm {
        (Kind::UnreadableIr, format!("Could not open input file: {reason}: {path}"))
    } else {
        (Kind::InvalidModule, format!("header parsing error: cannot read {path}: {reason}"))
    };
    Err(Error::new(kind, message))
}

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if path == files::STANDARD {
        return "<stdin>".to_owned();
    }
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}

pub fn read_llvm<'c>(cx: &'c ir::Context, input: &[u8], path: &Path) -> Result<ir::Module<'c>> {
    internal::read_llvm(cx, input, &name(path))
}

/// Passes on what the library has to say about the input at `path`.
pub fn print_warnings(module: &ir::Module<'_>, path: &Path, warn: &dyn Fn(&str)) {
    for warning in module.warnings() {
        warn(&format!("warning: {warning} in {}", name(path)));
    }
}
