//! Debug information: its nodes as plain fields, and locations and records in code.

mod broken;
mod code;
mod macros;
mod node;

pub use broken::{MAX_SCOPE_DEPTH, SOURCE_LANGUAGE_FLAG};
pub use code::Record;
pub use macros::{Macro, MacroKind};
pub use node::{Kind, Link, Node, Number};

/// Whether a function's static variables and enums stand in its own `retainedNodes`, and not in the
/// lists of its compile unit.
pub const FUNCTIONS_LIST_THEIR_STATICS: bool = cfg!(llvm_at_least = "23");
