//! Handles over LLVM.
