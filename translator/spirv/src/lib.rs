//! SPIR-V modules as flat words: the grammar, the binary and text forms, and layout.
//!
//! A [`Builder`] makes a [`Module`], and works out what it must declare. An [`Index`] checks a
//! module that came from outside, and finds definitions in it. Nothing here knows of LLVM.

mod builder;
mod enums;
mod extension;
mod grammar;
mod index;
mod layout;
mod module;
mod needs;
mod operands;
mod specialize;
mod target;

pub use builder::{Builder, Code};
pub use enums::*;
pub use extension::{Extension, Extensions};
pub use grammar::{Grammar, OperandKind, Operands, Quantifier, Section};
pub use index::Index;
pub use module::{Id, Inst, Module, push_string, string, string_bytes};
pub use operands::{InstructionSet, Operand};
pub use specialize::{Device, Specialization};
pub use target::{Target, Version};
