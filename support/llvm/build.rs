//! Tells the crate which LLVM it is built for, and compiles the C++ shim against that LLVM.
//!
//! The feature `llvm22` selects the dependency `llvm-sys-221`, and sets the cfg `llvm_at_least`
//! to each major version up to 22. So no source file lists the supported versions.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let major = chosen_major()?;
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo:rustc-check-cfg=cfg(llvm_at_least, values(any()))");
    for version in 1..=major {
        println!("cargo:rustc-cfg=llvm_at_least=\"{version}\"");
    }
    fs::write(
        out_dir.join("llvm_sys.rs"),
        format!("pub extern crate llvm_sys_{major}1 as llvm_sys;"),
    )?;

    let config = env::var(format!("DEP_LLVM_{major}_CONFIG_PATH"))
        .map_err(|_| format!("llvm-config-{major} is not on PATH; install llvm-{major}-dev"))?;
    let mut shim = cc::Build::new();
    shim.cpp(true).warnings(false).debug(false).define("NDEBUG", None);
    shim.flag("-fno-access-control");
    for flag in output_of(Command::new(config).arg("--cxxflags"))?.split_whitespace() {
        shim.flag(flag);
    }
    for name in ["shim", "debug", "fields", "host", "link", "parse", "spaces"] {
        let source = format!("src/{name}.cpp");
        println!("cargo:rerun-if-changed={source}");
        shim.file(source);
    }
    shim.compile("shim");

    // Loading libstdc++ costs more than translating a small kernel. llvm-sys asks for it by
    // name, so the way to link it statically is to let the linker find the archive first.
    let mut compiler = shim.get_compiler().to_command();
    let archive = PathBuf::from(output_of(compiler.arg("-print-file-name=libstdc++.a"))?);
    if archive.is_absolute() && env::var_os("CARGO_FEATURE_DYNAMIC_LLVM").is_none() {
        fs::copy(archive, out_dir.join("libstdc++.a"))?;
    }
    Ok(())
}

/// The number in the one feature `llvmN` that is enabled.
fn chosen_major() -> Result<u32, Box<dyn Error>> {
    let features = env::var("CARGO_CFG_FEATURE")?;
    let majors: Vec<u32> = features
        .split(',')
        .filter_map(|feature| feature.strip_prefix("llvm")?.parse().ok())
        .collect();
    match majors[..] {
        [major] => Ok(major),
        _ => Err("choose one LLVM, as in --no-default-features --features llvm19".into()),
    }
}

fn output_of(command: &mut Command) -> Result<String, Box<dyn Error>> {
    Ok(String::from_utf8(command.output()?.stdout)?.trim().to_owned())
}
