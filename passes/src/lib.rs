//! LLVM to LLVM.

pub mod legalize;
