//! LLVM to LLVM: the passes that prepare a module for SPIR-V. Each is a plain function that says
//! what holds afterwards.

mod blocks;
pub mod builtins;
mod dead;
pub mod legalize;
mod ordering;
mod regularize;
pub mod spirv_call;
mod trace;

pub use blocks::enqueue::{lower_enqueues, raise_enqueues};
pub use blocks::{call_blocks_directly, literal_parameter, null_block_invokes};
pub use dead::{Cascade, erase_dead_instructions, erase_unused_functions};
pub use ordering::compare_exchange_ordering;
pub use regularize::*;
pub use trace::Address;
