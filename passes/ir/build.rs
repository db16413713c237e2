//! Compiles the C++ shim against the LLVM that llvm-sys links.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn output_of(command: &mut Command) -> Result<String, Box<dyn Error>> {
    Ok(String::from_utf8(command.output()?.stdout)?.trim().to_owned())
}

fn main() -> Result<(), Box<dyn Error>> {
    let config = env::var("DEP_LLVM_22_CONFIG_PATH")?;
    let mut shim = cc::Build::new();
    shim.cpp(true).warnings(false).debug(false).define("NDEBUG", None);
    for flag in output_of(Command::new(config).arg("--cxxflags"))?.split_whitespace() {
        shim.flag(flag);
    }
    let more = ["reverse", "catalog"].map(|name| format!("src/more/{name}.cpp"));
    for source in more.iter().map(String::as_str).chain(["src/shim.cpp", "src/debug.cpp"]) {
        println!("cargo:rerun-if-changed={source}");
        shim.file(source);
    }
    shim.compile("shim");

    // Loading libstdc++ costs more than translating a small kernel. llvm-sys asks for it by
    // name, so the way to link it statically is to let the linker find the archive first.
    let mut compiler = shim.get_compiler().to_command();
    let archive = PathBuf::from(output_of(compiler.arg("-print-file-name=libstdc++.a"))?);
    if archive.is_absolute() {
        fs::copy(archive, PathBuf::from(env::var("OUT_DIR")?).join("libstdc++.a"))?;
    }
    Ok(())
}
