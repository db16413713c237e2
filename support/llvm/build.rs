//! Compiles the C++ shim against the LLVM that llvm-sys links.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// The versions of LLVM that have a feature.
const MAJORS: [u32; 2] = [19, 22];

fn output_of(command: &mut Command) -> Result<String, Box<dyn Error>> {
    Ok(String::from_utf8(command.output()?.stdout)?.trim().to_owned())
}

fn main() -> Result<(), Box<dyn Error>> {
    let is_chosen = |major: &u32| env::var_os(format!("CARGO_FEATURE_LLVM{major}")).is_some();
    let [major] = MAJORS.into_iter().filter(is_chosen).collect::<Vec<_>>()[..] else {
        return Err("choose one LLVM, as in --no-default-features --features llvm19".into());
    };
    let config = env::var(format!("DEP_LLVM_{major}_CONFIG_PATH"))
        .map_err(|_| format!("llvm-config-{major} is not on PATH; install llvm-{major}-dev"))?;
    let mut shim = cc::Build::new();
    shim.cpp(true).warnings(false).debug(false).define("NDEBUG", None);
    for flag in output_of(Command::new(config).arg("--cxxflags"))?.split_whitespace() {
        shim.flag(flag);
    }
    for source in ["src/shim.cpp", "src/debug.cpp"] {
        println!("cargo:rerun-if-changed={source}");
        shim.file(source);
    }
    shim.compile("shim");

    // Loading libstdc++ costs more than translating a small kernel. llvm-sys asks for it by
    // name, so the way to link it statically is to let the linker find the archive first.
    let mut compiler = shim.get_compiler().to_command();
    let archive = PathBuf::from(output_of(compiler.arg("-print-file-name=libstdc++.a"))?);
    if archive.is_absolute() && env::var_os("CARGO_FEATURE_DYNAMIC_LLVM").is_none() {
        fs::copy(archive, PathBuf::from(env::var("OUT_DIR")?).join("libstdc++.a"))?;
    }
    Ok(())
}
