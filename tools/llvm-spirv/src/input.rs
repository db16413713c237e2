//! Reads an input as LLVM IR or as SPIR-V, and says what is wrong if it is something else.

use std::io::ErrorKind;
use std::path::Path;

use translator::internal::ir;
use translator::spirv::{self, Form};
use translator::{Error, Kind, Result};

use crate::{files, usage};

/// The contents of a file that is not empty. A file that cannot be read has one exit status if it
/// should hold LLVM IR, and another for SPIR-V.
pub fn read_file(path: &Path, is_llvm: bool) -> Result<Vec<u8>> {
    let error = match files::read(path) {
        Ok(bytes) if bytes.is_empty() => return Err(usage("Can't translate, file is empty")),
        Ok(bytes) => {
            crate::pages::allow_huge_if_large(&bytes);
            return Ok(bytes);
        }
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

pub fn read_llvm<'c>(cx: &'c ir::Context, input: Vec<u8>, path: &Path) -> Result<ir::Module<'c>> {
    let name = name(path);
    if Form::of(&input).is_some() {
        let error = Error::new(Kind::UnreadableIr, format!("{name} is SPIR-V, not LLVM IR"));
        return Err(error
            .help("translate it to LLVM IR with -r, or convert it with --to-text or --to-binary"));
    }
    cx.parse(&input, &name).map_err(explain_newer_producer)
}

/// Warns if the library has dropped the debug information of the input at `path`.
pub fn warn_of_debug_info(module: &ir::Module<'_>, path: &Path, warn: &dyn Fn(&str)) {
    if let Some(warning) = module.debug_warning() {
        warn(&format!("warning: {warning} in {}", name(path)));
    }
}

/// LLVM adds `(Producer: 'LLVM23.1.0' Reader: ...)` to its complaints about others' bitcode.
fn explain_newer_producer(error: Error) -> Error {
    let major = |version: &str| version.split('.').next()?.parse::<u32>().ok();
    let producer =
        error.message().split_once("Producer: 'LLVM").and_then(|(_, version)| major(version));
    match producer.zip(major(&ir::llvm_version())) {
        Some((theirs, ours)) if theirs > ours => error.help(format!(
            "this bitcode is from LLVM {theirs}, and this program reads up to LLVM {ours}; \
             compile with clang {ours} or older, or try the text form of the IR"
        )),
        _ => error,
    }
}

pub fn read_spirv(input: &[u8]) -> Result<spirv::Module> {
    spirv::Module::read(input).map_err(|error| {
        if Form::of(input).is_none() && looks_like_llvm(input) {
            error.help("the input is LLVM IR, not SPIR-V; to translate it, give no mode such as -r")
        } else {
            error
        }
    })
}

fn looks_like_llvm(input: &[u8]) -> bool {
    const KEYWORDS: [&str; 3] = ["target ", "define ", "source_filename "];
    let start = String::from_utf8_lossy(&input[..input.len().min(1 << 16)]);
    ir::is_bitcode(input)
        || start.lines().any(|line| KEYWORDS.iter().any(|word| line.starts_with(word)))
}
