//! Builds the program and the libraries, and lays their files out below a prefix.

mod archive;
mod args;
mod build;
mod descriptions;
mod khronos;
mod layout;
mod manuals;

use std::path::PathBuf;

use anyhow::Result;

pub use self::build::Build;
use self::build::{Built, C_LIBRARY};
use self::layout::{Layout, copy, link};
use crate::shell::{root, write};

/// Install the program, the C library and the C++ adapter; with --dynamic-llvm also libLLVMSPIRVLib
#[derive(clap::Args)]
pub struct Install {
    #[command(flatten)]
    build: Build,
    /// Where the files are when in use
    #[arg(long, value_name = "DIR", default_value = "/usr/local")]
    prefix: PathBuf,
    /// The folder of libraries: absolute, or below the prefix
    #[arg(long, value_name = "DIR", default_value = "lib")]
    libdir: PathBuf,
    /// Write below this folder, as if it were the root
    #[arg(long, value_name = "DIR", default_value = "/")]
    destdir: PathBuf,
}

impl Install {
    pub fn run(self) -> Result<()> {
        let khronos_headers = self.build.khronos_headers()?;
        let built = self.build.run()?;
        let prefix = std::path::absolute(self.prefix)?;
        let layout = Layout { root: self.destdir, prefix, libdir: self.libdir };
        program(&built, &layout)?;
        headers(&layout)?;
        c_library(&built, &layout)?;
        if self.build.dynamic_llvm {
            khronos::install(&self.build, &layout, khronos_headers.as_deref())?;
        }
        descriptions::install(&self.build, &built, &layout)
    }
}

fn program(built: &Built, layout: &Layout) -> Result<()> {
    let name = built.program_name();
    copy(&built.program(), &layout.path("bin").join(&name), 0o755)?;
    link(&name, &layout.path("bin/llvm-spirv"))?;
    manuals::install(name.leak(), &layout.path("share"))?;
    manuals::install("llvm-spirv", &layout.path("share"))
}

fn c_library(built: &Built, layout: &Layout) -> Result<()> {
    copy(&built.shared_library(), &layout.library(&built.soname()), 0o644)?;
    link(&built.soname(), &layout.library(&format!("{C_LIBRARY}.so")))?;
    archive::seal(built, &layout.library(&format!("{C_LIBRARY}.a")))
}

fn headers(layout: &Layout) -> Result<()> {
    for folder in ["include", "include/LLVMSPIRVLib"] {
        for entry in root().join("tools/capi").join(folder).read_dir()? {
            let entry = entry?;
            if entry.path().extension().is_some_and(|suffix| suffix == "h") {
                copy(&entry.path(), &layout.path(folder).join(entry.file_name()), 0o644)?;
            }
        }
    }
    let names =
        spirv::Extension::all().map(spirv::Extension::name).chain(spirv::Extension::other_names());
    let extensions: String = names.map(|name| format!("EXT({name})\n")).collect();
    write(&layout.path("include/LLVMSPIRVLib/LLVMSPIRVExtensions.inc"), extensions)
}
