//! The owner of all types, constants and metadata, and the reader of modules.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Once;

use error::{Error, Kind, Result};
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMDiagnosticInfoRef;

use crate::{Attribute, Module, Slot, c_string, handle, owned_text, shim};

/// The version of the linked LLVM, such as `22.1.8`.
pub fn llvm_version() -> String {
    let (major, minor, patch) = inkwell::support::get_llvm_version();
    format!("{major}.{minor}.{patch}")
}

/// An LLVM context. Each thread needs its own.
#[repr(transparent)]
pub struct Context(pub(crate) inkwell::context::Context);

handle! {
    /// A borrowed [`Context`], which makes types, constants, attributes and metadata.
    Cx(llvm_sys::LLVMContext)
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl Context {
    pub fn new() -> Self {
        // The default handler prints and exits. Whatever matters also comes back as a result.
        extern "C" fn ignore(_: LLVMDiagnosticInfoRef, _: *mut c_void) {}
        let context = inkwell::context::Context::create();
        // SAFETY: the context is live, and the handler ignores its arguments.
        unsafe { LLVMContextSetDiagnosticHandler(context.raw(), Some(ignore), null_mut()) };
        Self(context)
    }

    /// The same context. It keeps its own diagnostic handler.
    pub fn from_inkwell(context: &inkwell::context::Context) -> &Self {
        // SAFETY: `Self` is a transparent wrapper of inkwell's context.
        unsafe { &*std::ptr::from_ref(context).cast() }
    }

    pub fn as_inkwell(&self) -> &inkwell::context::Context {
        &self.0
    }

    pub fn cx(&self) -> Cx<'_> {
        Cx::wrap(self.0.raw())
    }

    /// A module with no name and no contents.
    pub fn new_module(&self) -> Module<'_> {
        let module = Module::own(self.0.create_module(""));
        module.use_debug_records();
        module
    }

    /// Reads bitcode or text, without verifying it. Messages call the input `name`.
    pub fn parse(&self, bytes: &[u8], name: &str) -> Result<Module<'_>> {
        keep_parsers_from_aborting();
        self.run_parser(bytes, name)
    }

    /// The function attribute that LLVM prints as this text, such as `nounwind` or `memory(none)`.
    pub fn parse_attribute(&self, text: &str) -> Option<Attribute<'_>> {
        // Such a text can hold only attributes, so the parser has no debug information to abort on.
        if !text.chars().all(|c| c.is_ascii_alphanumeric() || "_(),:| ".contains(c)) {
            return None;
        }
        let module = self.run_parser(format!("declare void @f() {text}").as_bytes(), "").ok()?;
        let attributes = module.function("f")?.attributes(Slot::Function);
        attributes.first().copied().filter(|attribute| attribute.to_string() == text)
    }

    fn run_parser(&self, bytes: &[u8], name: &str) -> Result<Module<'_>> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        if !is_bitcode(bytes) {
            check_nesting(bytes, name)?;
        }
        // The text parser reads up to a NUL behind the input.
        let text = (!is_bitcode(bytes)).then(|| [bytes, &[0]].concat());
        let terminated = text.as_deref().unwrap_or(bytes);
        let name = c_string(name);
        let mut why = null_mut();
        // SAFETY: the input has the given length, text has a NUL behind it, and `name` is a C
        // string.
        let module = unsafe {
            shim::ir_parse(self.0.raw(), terminated.as_ptr(), bytes.len(), name.as_ptr(), &mut why)
        };
        if module.is_null() {
            // SAFETY: on failure the shim hands a message over.
            let why = unsafe { owned_text(why) };
            return Err(Error::new(Kind::UnreadableIr, why.trim_end()));
        }
        // SAFETY: the module is new, and the result borrows its context.
        Ok(unsafe { Module::from_raw(module) })
    }
}

/// Whether the bytes start as bitcode does, bare or in its wrapper.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xc0\xde") || bytes.starts_with(b"\xde\xc0\x17\x0b")
}

/// LLVM's text parser recurses into each bracket, and has no limit of its own.
fn check_nesting(text: &[u8], name: &str) -> Result<()> {
    const MAX_BRACKETS: usize = 1024;
    let mut depth = 0usize;
    let mut rest = text.iter();
    while let Some(byte) = rest.next() {
        match byte {
            // Strings and comments are skipped.
            b'"' => drop(rest.find(|&&byte| byte == b'"')),
            b';' => drop(rest.find(|&&byte| matches!(byte, b'\n' | b'\r'))),
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b'(' | b'[' | b'{' | b'<' if depth < MAX_BRACKETS => depth += 1,
            b'(' | b'[' | b'{' | b'<' => {
                let line = text[..text.len() - rest.len()].split(|&byte| byte == b'\n').count();
                let message = format!("brackets nest more than {MAX_BRACKETS} deep");
                return Err(
                    Error::new(Kind::LimitExceeded, message).at_source(format!("{name}:{line}"))
                );
            }
            _ => {}
        }
    }
    Ok(())
}

/// To upgrade debug information the parsers verify the module, and abort if it is invalid. The
/// option that stops them holds for every user of LLVM in the process.
fn keep_parsers_from_aborting() {
    static DONE: Once = Once::new();
    DONE.call_once(|| {
        let arguments = [c"llvm-spirv".as_ptr(), c"-disable-auto-upgrade-debug-info".as_ptr()];
        // SAFETY: there are two arguments, and they are static C strings.
        unsafe {
            llvm_sys::support::LLVMParseCommandLineOptions(2, arguments.as_ptr(), c"".as_ptr())
        };
    });
}
