//! LLVM to LLVM.
