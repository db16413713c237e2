//! LLVM to LLVM: the passes that prepare a module for SPIR-V. Each is a plain function that says
//! what holds afterwards.

mod blocks;
mod dead;
mod enqueue;
pub mod legalize;
mod literal_structs;
mod regularize;
mod trace;

pub use blocks::{call_blocks_directly, literal_parameter, null_block_invokes};
use dead::{erase_all_dead, erase_if_dead};
pub use enqueue::{lower_enqueues, raise_enqueues};
pub use regularize::*;
pub use trace::Address;
