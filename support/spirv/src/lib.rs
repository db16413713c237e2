//! SPIR-V modules as flat words: the grammar, the binary and text forms, and layout.
//!
//! A [`Builder`] makes a [`Module`], and works out what it must declare. An [`Index`] checks a
//! module that came from outside, and finds definitions in it. Nothing here depends on LLVM.

mod assembly;
mod builder;
mod check;
mod enums;
mod extension;
mod extension_set;
mod facts;
mod float;
mod grammar;
mod index;
mod layout;
mod module;
mod needs;
mod normalize;
mod operand_rules;
mod operands;
mod source;
mod specialize;
mod target;
mod text;
mod validate;
mod variants;

pub use builder::{Builder, Code};
pub use enums::*;
pub use extension::Extension;
pub use extension_set::Extensions;
pub use facts::{
    BlockOperands, MAX_MEMBERS, VECTOR_LENGTHS, enqueue_kernel, enqueue_marker, order,
};
pub use float::FloatFormat;
pub use grammar::{Grammar, OperandKind, Operands, Quantifier, Section};
pub use index::Index;
pub use module::{Id, Inst, Module, push_string, string, string_bytes};
pub use operands::{Expected, InstructionSet, Operand};
pub use source::Form;
pub use specialize::{Device, SpecConstant, Specialization};
pub use target::{Target, Version};
