//! `libLLVMSPIRVLib.so`: the static C library and the C++ calls, under the soname of Khronos's.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::build::{Build, C_LIBRARY};
use super::layout::{Layout, copy, link};
use crate::shell::{llvm_config, output_of, root, run, target};

pub const LIBRARY: &str = "libLLVMSPIRVLib.so";

/// The major and the minor version of LLVM, as in `22.1`.
pub fn llvm_series(major: u32) -> Result<String> {
    let version = output_of(llvm_config(major).arg("--version"))?;
    Ok(version.split('.').take(2).collect::<Vec<_>>().join("."))
}

/// Our headers and the static library must be installed. Without `headers`, it is built for ours.
pub fn install(build: &Build, layout: &Layout, headers: Option<&Path>) -> Result<()> {
    let soname = format!("{LIBRARY}.{}", llvm_series(build.llvm)?);
    let sources = root().join("tools/capi/library");
    let our_headers = layout.path("include/LLVMSPIRVLib");
    let flags_of = |query: &[&str]| output_of(llvm_config(build.llvm).args(query));
    let built = target().join(&soname);

    let mut compiler = compiler(build)?;
    compiler.args(flags_of(&["--cxxflags"])?.split_whitespace());
    compiler.args(["-shared", "-DNDEBUG", "-fvisibility-inlines-hidden"]);
    compiler.arg("-I").arg(headers.unwrap_or(&our_headers));
    match headers {
        Some(_) => compiler.arg("-fno-access-control").arg(sources.join("installed.cpp")),
        None => compiler.arg(sources.join("rebuilt.cpp")),
    };
    compiler.arg(layout.library(&format!("{C_LIBRARY}.a")));
    compiler.args(flags_of(&["--link-shared", "--ldflags", "--libs"])?.split_whitespace());
    compiler.args(env::var("LDFLAGS").unwrap_or_default().split_whitespace());
    compiler.args(["-pthread", "-ldl", "-Wl,--as-needed,--gc-sections,-z,defs"]);
    compiler.args(["-Xlinker", "--version-script", "-Xlinker"]).arg(sources.join("exports.map"));
    run(compiler.arg(format!("-Wl,-soname,{soname}")).arg("-o").arg(&built))?;

    copy(&built, &layout.library(&soname), 0o644)?;
    link(&soname, &layout.library(LIBRARY))
}

/// The C++ compiler and the flags that Cargo's build scripts get from the environment.
fn compiler(build: &Build) -> Result<Command> {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let host = output_of(Command::new(rustc).args(["--print", "host-tuple"]))?;
    let compiler = cc::Build::new()
        .cpp(true)
        .host(&host)
        .target(build.target.as_deref().unwrap_or(&host))
        .opt_level(2)
        .debug(false)
        .warnings(false)
        .cargo_metadata(false)
        .try_get_compiler();
    Ok(compiler.context("cannot find a C++ compiler")?.to_command())
}
