//! LLVM to LLVM: the passes that prepare a module for SPIR-V. Each is a plain function that says
//! what holds afterwards.

mod blocks;
pub mod builtins;
mod dead;
pub mod legalize;
mod regularize;
mod trace;

pub use blocks::enqueue::{lower_enqueues, raise_enqueues};
pub use blocks::{call_blocks_directly, literal_parameter, null_block_invokes};
use dead::{erase_all_dead, erase_if_dead};
pub use regularize::*;
pub use trace::Address;
