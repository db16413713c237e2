//! Links the program for a quick start. With a static LLVM, most of the time for a small kernel is
//! page faults: on the code that runs, and on the pointers that the loader relocates.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// `cargo xtask order` writes it. If it is out of date, only time is lost.
const HOT_FUNCTIONS: &str = "hot-functions.txt";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed={HOT_FUNCTIONS}");
    if !has_known_linker() || env::var_os("CARGO_FEATURE_DYNAMIC_LLVM").is_some() {
        return Ok(());
    }
    // The unwinder, in place of a shared library to load.
    link_with("-Wl,--push-state,-Bstatic,--whole-archive,-lgcc_eh,--pop-state");
    if glibc_version().is_some_and(|version| version >= (2, 36)) {
        link_with("-Wl,-z,pack-relative-relocs");
    }
    if env::var("PROFILE")? == "release" {
        let path = PathBuf::from(env::var("OUT_DIR")?).join("order.ld");
        fs::write(&path, linker_script(&fs::read_to_string(HOT_FUNCTIONS)?))?;
        link_with(&format!("-T{}", path.display()));
    }
    Ok(())
}

/// Whether this is a native build for GNU/Linux, with the linker that Rust chooses.
fn has_known_linker() -> bool {
    let variable = |name| env::var(name).unwrap_or_default();
    variable("HOST") == variable("TARGET")
        && variable("TARGET").ends_with("linux-gnu")
        && variable("RUSTC_LINKER").is_empty()
        && !["fuse-ld", "linker"].iter().any(|it| variable("CARGO_ENCODED_RUSTFLAGS").contains(it))
}

fn link_with(argument: &str) {
    println!("cargo:rustc-link-arg-bins={argument}");
    println!("cargo:rustc-link-arg-examples={argument}");
}

/// Puts the functions of each paragraph of the list side by side, and the constructors after them.
///
/// It also leaves out one constructor of LLVM, which fills 170 KiB with the names of vector
/// libraries. Only a `TargetLibraryInfo` reads those, and the translator never makes one.
fn linker_script(functions: &str) -> String {
    let mut groups = String::new();
    for paragraph in functions.split("\n\n") {
        let names = paragraph.lines().filter(|line| !line.starts_with('#'));
        // What a compiler takes for unlikely, such as a vector's growth, may happen in every run.
        let sections: String =
            names.map(|name| format!("    .text.{name}* .text.unlikely.{name}*\n")).collect();
        if !sections.is_empty() {
            groups += &format!("  *(\n{sections}  )\n");
        }
    }
    format!(
        "SECTIONS {{\n  /DISCARD/ : {{ *TargetLibraryInfo.cpp.o(.init_array .text.startup) }}\n  \
         .text.hot : {{\n{groups}  *(.text.startup .text.startup.*) }}\n}} INSERT BEFORE .text;\n"
    )
}

fn glibc_version() -> Option<(u32, u32)> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    let mut numbers = str::from_utf8(&answer).ok()?.trim().strip_prefix("glibc ")?.split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}
