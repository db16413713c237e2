//! Debug information: its nodes as plain fields, and locations and records in code.

mod code;
mod node;

pub use code::Record;
pub use node::{Kind, Link, Node, Number};

/// How deeply scopes, and inlined calls, may nest. LLVM walks the chain for each location.
pub const MAX_SCOPE_DEPTH: u32 = 1024;
