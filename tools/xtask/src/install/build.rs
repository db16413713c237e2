//! Builds the program and the C library with Cargo.

use std::path::{self, PathBuf};

use anyhow::{Context, Result};

use crate::shell::{DEFAULT_LLVM, cargo, run, target};

pub const C_LIBRARY: &str = "libllvm_spirv_c";

/// What to build.
#[derive(clap::Args)]
pub struct Build {
    /// The major version of LLVM
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LLVM)]
    pub llvm: u32,
    /// Link to the shared libLLVM
    #[arg(long)]
    pub dynamic_llvm: bool,
    /// Give libLLVMSPIRVLib the ABI of the Khronos headers in this folder, for installed clients
    #[arg(long, value_name = "DIR", requires = "dynamic_llvm")]
    khronos_headers: Option<PathBuf>,
    /// Cargo's profile
    #[arg(long, value_name = "NAME", default_value = "release")]
    pub profile: String,
    /// Cargo's target, for a cross build
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
}

impl Build {
    /// The folder that holds Khronos's `LLVMSPIRVLib.h`. The flag may name the one above it.
    pub fn khronos_headers(&self) -> Result<Option<PathBuf>> {
        let Some(given) = &self.khronos_headers else { return Ok(None) };
        let folders = [given.clone(), given.join("LLVMSPIRVLib")];
        let found = folders.iter().find(|folder| folder.join("LLVMSPIRVLib.h").is_file());
        let found = found.with_context(|| format!("{} has no LLVMSPIRVLib.h", given.display()))?;
        Ok(Some(path::absolute(found)?))
    }

    pub fn run(&self) -> Result<Built> {
        let cargo = |verb: &str, package: &str| {
            let mut cargo = cargo();
            cargo.args([verb, "--locked", "--package", package, "--profile", &self.profile]);
            if self.llvm != DEFAULT_LLVM {
                cargo.args(["--no-default-features", &format!("--features=llvm{}", self.llvm)]);
            }
            cargo.args(self.dynamic_llvm.then_some("--features=dynamic-llvm"));
            cargo.args(self.target.iter().flat_map(|triple| ["--target", triple]));
            cargo.arg("--target-dir").arg(target());
            cargo
        };
        let profile = if self.profile == "dev" { "debug" } else { &self.profile };
        let folder = target().join(self.target.as_deref().unwrap_or_default()).join(profile);
        let built = Built { llvm: self.llvm, folder };
        run(&mut cargo("build", "llvm-spirv"))?;
        run(cargo("rustc", "llvm-spirv-c")
            .args(["--crate-type=cdylib,staticlib", "--"])
            .arg(format!("-Clink-arg=-Wl,-soname,{}", built.soname())))?;
        Ok(built)
    }
}

/// A finished build.
pub struct Built {
    llvm: u32,
    pub folder: PathBuf,
}

impl Built {
    pub fn program(&self) -> PathBuf {
        self.folder.join("llvm-spirv")
    }

    /// The name that clang and PoCL look for first.
    pub fn program_name(&self) -> String {
        format!("llvm-spirv-{}", self.llvm)
    }

    pub fn shared_library(&self) -> PathBuf {
        self.folder.join(format!("{C_LIBRARY}.so"))
    }

    pub fn soname(&self) -> String {
        format!("{C_LIBRARY}.so.{}", self.llvm)
    }
}
