//! LLVM to LLVM: the passes that prepare a module for SPIR-V, and those that finish one which
//! came from it. Each is a plain function that says what holds afterwards.

mod blocks;
pub mod builtins;
mod dead;
mod frames;
pub mod legalize;
mod members;
mod names;
mod ordering;
mod regularize;
pub mod spirv_call;
mod trace;
mod traps;
mod variables;

pub use blocks::{
    call_blocks_directly, literal_parameter, lower_enqueues, null_block_invokes, raise_enqueues,
};
pub use dead::{Cascade, erase_dead_instructions, erase_unused_functions};
pub use names::claim_name;
pub use ordering::compare_exchange_ordering;
pub use regularize::*;
pub use trace::Address;
pub use traps::lower_traps;
