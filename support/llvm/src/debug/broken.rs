//! Drops debug information that cannot be trusted.

use std::ptr::null_mut;

use error::{Kind, Result};
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::LLVMModuleRef;

use crate::{Module, owned_text, shim};

/// How deeply scopes, inlined calls and derived types may nest. LLVM walks such a chain for each
/// location or variable.
pub const MAX_SCOPE_DEPTH: u32 = 1024;
/// How long any path through the nodes may be. LLVM's verifier and printer recurse along it.
const MAX_DEPTH: u32 = 100_000;

/// The module flag that pairs compile units with numbers of languages that DWARF lacks.
pub const SOURCE_LANGUAGE_FLAG: &str = "Source Lang Literal";

unsafe extern "C" {
    fn ir_debug_is_too_deep(module: LLVMModuleRef, max_chain: u32, max_depth: u32) -> bool;
}

impl Module<'_> {
    /// Strips debug information that is invalid or of another version, and says why if it did.
    pub fn drop_broken_debug_info(&self) -> Option<&str> {
        self.strip_if_broken();
        self.debug_warning()
    }

    /// [`drop_broken_debug_info`](Self::drop_broken_debug_info) and then [`verify`](Self::verify),
    /// with one run of the verifier for a valid module.
    pub fn verify_dropping_broken_debug_info(&self, kind: Kind) -> Result<()> {
        let is_verified = self.strip_if_broken();
        if is_verified { Ok(()) } else { self.verify(kind) }
    }

    /// Why debug information was dropped, if it was.
    pub fn debug_warning(&self) -> Option<&str> {
        self.debug_warning.get().map(String::as_str)
    }

    /// Returns whether the verifier ran on the way, and accepted all that remains.
    fn strip_if_broken(&self) -> bool {
        if self.has_nameless_flag() {
            return false;
        }
        // SAFETY: the module is live, and its flags are well formed.
        let (version, current) =
            unsafe { (LLVMGetModuleDebugMetadataVersion(self.raw()), LLVMDebugMetadataVersion()) };
        if version != current {
            if self.strip_debug_info() {
                self.warn_of(&format!("debug info with an invalid version ({version})"));
            }
            return false;
        }
        // SAFETY: the module is live.
        if unsafe { ir_debug_is_too_deep(self.raw(), MAX_SCOPE_DEPTH, MAX_DEPTH) } {
            self.strip_debug_info();
            self.warn_of(&format!(
                "debug info that is cyclic or too deep (the limits are {MAX_SCOPE_DEPTH} for a \
                 chain of scopes, inlined calls or derived types, and {MAX_DEPTH} for any path), \
                 or that has a malformed location"
            ));
            return false;
        }
        let mut has_invalid_debug_info = false;
        let mut why = null_mut();
        // SAFETY: the module is live, and the shim always hands over a message.
        let (is_broken, why) = unsafe {
            let is_broken = shim::ir_is_broken(self.raw(), &mut has_invalid_debug_info, &mut why);
            (is_broken, owned_text(why))
        };
        if has_invalid_debug_info {
            let first_line = why.lines().next().unwrap_or_default();
            self.strip_debug_info();
            self.warn_of(&format!("invalid debug info: {first_line}"));
        }
        !is_broken
    }

    fn warn_of(&self, dropped: &str) {
        self.debug_warning.get_or_init(|| format!("ignoring {dropped}"));
    }

    /// Removes all debug information, and says whether there was any.
    pub fn strip_debug_info(&self) -> bool {
        // SAFETY: the module is live.
        let had_any = unsafe { LLVMStripModuleDebugInfo(self.raw()) != 0 };
        // LLVM leaves this flag, and its verifier then rejects the units that the flag names.
        let mut flags = self.named_metadata("llvm.module.flags");
        let count = flags.len();
        flags.retain(|flag| flag.string_at(1).is_none_or(|name| name != SOURCE_LANGUAGE_FLAG));
        if flags.len() != count {
            self.erase_named_metadata("llvm.module.flags");
            self.add_named_metadata("llvm.module.flags", &flags);
        }
        had_any
    }
}
