//! Drops debug information that cannot be trusted.

use std::ptr::null_mut;

use llvm_sys::debuginfo::*;
use llvm_sys::prelude::LLVMModuleRef;

use crate::{Module, owned_text, shim};

/// How deeply scopes, inlined calls and derived types may nest. LLVM walks such a chain for each
/// location or variable.
pub const MAX_SCOPE_DEPTH: u32 = 1024;
/// How long any path through the nodes may be. LLVM's verifier and printer recurse along it.
const MAX_DEPTH: u32 = 100_000;

unsafe extern "C" {
    fn ir_debug_is_too_deep(module: LLVMModuleRef, max_chain: u32, max_depth: u32) -> bool;
}

impl Module<'_> {
    /// Strips debug information that is invalid or of another version, and says why if it did.
    pub fn drop_broken_debug_info(&self) -> Option<&str> {
        if !self.just_verified.get()
            && !self.has_nameless_flag()
            && let Some(why) = self.strip_if_broken()
        {
            self.debug_warning.get_or_init(|| format!("ignoring {why}"));
        }
        self.debug_warning()
    }

    /// Why debug information was dropped, if it was.
    pub fn debug_warning(&self) -> Option<&str> {
        self.debug_warning.get().map(String::as_str)
    }

    fn strip_if_broken(&self) -> Option<String> {
        let version = unsafe { LLVMGetModuleDebugMetadataVersion(self.raw()) };
        if version != unsafe { LLVMDebugMetadataVersion() } {
            let why = || format!("debug info with an invalid version ({version})");
            return self.strip_debug_info().then(why);
        }
        if unsafe { ir_debug_is_too_deep(self.raw(), MAX_SCOPE_DEPTH, MAX_DEPTH) } {
            self.strip_debug_info();
            return Some(format!(
                "debug info that is cyclic or too deep (the limits are {MAX_SCOPE_DEPTH} for a \
                 chain of scopes, inlined calls or derived types, and {MAX_DEPTH} for any path)"
            ));
        }
        let (mut invalid, mut why) = (false, null_mut());
        self.just_verified.set(!unsafe { shim::ir_is_broken(self.raw(), &mut invalid, &mut why) });
        let why = unsafe { owned_text(why) };
        invalid.then(|| {
            self.strip_debug_info();
            format!("invalid debug info: {}", why.lines().next().unwrap_or_default())
        })
    }

    /// Removes all debug information, and says whether there was any.
    pub fn strip_debug_info(&self) -> bool {
        unsafe { LLVMStripModuleDebugInfo(self.raw()) != 0 }
    }
}
