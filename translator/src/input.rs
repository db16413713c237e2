//! Reads bytes as LLVM IR or as SPIR-V, and says what they are if they are something else.

use error::{Error, Kind, Result};
use spirv::Form;

/// What users hand over by mistake, and what to do about each.
#[derive(Clone, Copy)]
struct Mistake {
    what: &'static str,
    advice: &'static str,
}

const OBJECT: Mistake = Mistake {
    what: "an object file",
    advice: "compile to LLVM IR, as with clang --target=spir64 -c -emit-llvm; for HIP, SYCL or \
             OpenMP add --offload-device-only, and for Rust use --emit=llvm-bc",
};
const ARCHIVE: Mistake = Mistake {
    what: "an archive",
    advice: "extract its members with llvm-ar x; --link joins those that are LLVM IR or SPIR-V",
};
const BUNDLE: Mistake = Mistake {
    what: "an offload bundle",
    advice: "compile the device's code alone, with --offload-device-only --no-gpu-bundle-output \
             -emit-llvm",
};
const SOURCE: Mistake = Mistake {
    what: "source code in OpenCL C or a language like it",
    advice: "compile it first: clang --target=spir64 -c -emit-llvm kernel.cl -o kernel.bc",
};

const MAGIC_NUMBERS: &[(&[u8], Mistake)] = &[
    (b"\x7fELF", OBJECT),
    // Mach-O: 32 bits, 64 bits and universal.
    (b"\xce\xfa\xed\xfe", OBJECT),
    (b"\xcf\xfa\xed\xfe", OBJECT),
    (b"\xca\xfe\xba\xbe", OBJECT),
    // COFF for x86-64 and AArch64, and Windows programs.
    (b"\x64\x86", OBJECT),
    (b"\x64\xaa", OBJECT),
    (b"MZ\x90\0", OBJECT),
    (b"\0asm", OBJECT),
    (b"!<arch>\n", ARCHIVE),
    (b"!<thin>\n", ARCHIVE),
    (b"__CLANG_OFFLOAD_BUNDLE__", BUNDLE),
    (b"CCOB", BUNDLE),
    (b"\x10\xff\x10\xad", BUNDLE),
];

/// How lines start that only one of the two languages has.
const LLVM_LINES: &[&str] = &["target ", "define ", "declare ", "source_filename ", "; ModuleID"];
const SOURCE_LINES: &[&str] =
    &["#include", "#pragma", "#define", "#if", "__kernel", "kernel ", "__attribute__", "typedef "];

/// Reads bitcode or text, without verifying it. Messages call the input `name`.
pub fn read_llvm<'c>(cx: &'c ir::Context, bytes: &[u8], name: &str) -> Result<ir::Module<'c>> {
    if Form::of(bytes).is_some() {
        let error = Error::new(Kind::UnreadableIr, format!("{name} is SPIR-V, not LLVM IR"));
        return Err(error
            .help("translate it to LLVM IR with -r, or convert it with --to-text or --to-binary"));
    }
    cx.parse(bytes, name).map_err(|error| match mistake(bytes) {
        Some(Mistake { what, advice }) => {
            Error::new(error.kind(), format!("{name} is {what}, not LLVM IR")).help(advice)
        }
        None => explain_newer_producer(error),
    })
}

/// Reads SPIR-V in any form.
pub fn read_spirv(bytes: &[u8]) -> Result<spirv::Module> {
    spirv::Module::read(bytes).map_err(|error| explain_not_spirv(error, bytes))
}

/// Adds to the refusal of an input what it is, if it is not SPIR-V at all.
pub fn explain_not_spirv(error: Error, bytes: &[u8]) -> Error {
    if Form::of(bytes).is_some() {
        error
    } else if let Some(Mistake { what, advice }) = mistake(bytes) {
        error.detail(format!("the input is {what}, not SPIR-V")).help(advice)
    } else if ir::is_bitcode(bytes) || has_line(bytes, LLVM_LINES) {
        error.help("the input is LLVM IR, not SPIR-V; to translate it, give no mode such as -r")
    } else {
        error
    }
}

/// Ask only about an input that has been refused: the test for source code is a guess.
fn mistake(bytes: &[u8]) -> Option<Mistake> {
    if let Some(&(_, mistake)) = MAGIC_NUMBERS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Some(mistake);
    }
    if ir::is_bitcode(bytes) || bytes.contains(&0) || has_line(bytes, LLVM_LINES) {
        return None;
    }
    // A file of plain functions has none of the lines, but its statements end as no LLVM IR does.
    let is_statement = |line: &str| !line.starts_with(';') && line.ends_with(';');
    let has_statement = start_of(bytes)
        .lines()
        .any(|line| is_statement(line.trim_start().trim_end_matches(['}', ' ', '\t'])));
    (has_line(bytes, SOURCE_LINES) || has_statement).then_some(SOURCE)
}

fn start_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)])
}

fn has_line(bytes: &[u8], starts: &[&str]) -> bool {
    start_of(bytes).lines().any(|line| starts.iter().any(|start| line.starts_with(start)))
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
