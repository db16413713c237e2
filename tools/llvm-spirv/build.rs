//! Relocating a static LLVM at each start is a tenth of the time for a small kernel. Builds against
//! the shared LLVM, which distributions make, stay position-independent.

use std::env;

fn main() {
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux");
    let is_gnu = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|library| library == "gnu");
    if is_linux && is_gnu && env::var_os("CARGO_FEATURE_DYNAMIC_LLVM").is_none() {
        println!("cargo:rustc-link-arg-bins=-no-pie");
        println!("cargo:rustc-link-arg-examples=-no-pie");
    }
    println!("cargo:rerun-if-changed=build.rs");
}
