//! The peer: Khronos 22, which only Debian's unstable suite has.
//!
//! Its packages are unpacked into a folder, and run through the loader and the libraries there.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Program;
use crate::shell::{DEFAULT_LLVM, set_up};

pub struct Khronos {
    root: PathBuf,
}

impl Khronos {
    pub fn fetch() -> Result<Self> {
        let root = set_up(&format!("need_khronos {DEFAULT_LLVM} >&2; echo $tools/khronos"))?;
        Ok(Self { root: root.into() })
    }

    pub fn headers(&self) -> PathBuf {
        self.root.join("usr/include/LLVMSPIRVLib")
    }

    pub fn libraries(&self) -> PathBuf {
        self.root.join(format!("usr/lib/{}-linux-gnu", env::consts::ARCH))
    }

    pub fn program(&self) -> Program {
        self.loading(None, &self.root.join(format!("usr/bin/llvm-spirv-{DEFAULT_LLVM}")))
    }

    /// Any program, with the libraries here; or with those in `first` before them.
    pub fn loading(&self, first: Option<&Path>, program: &Path) -> Program {
        let mut path = OsString::new();
        for folder in first.into_iter().chain([&*self.libraries()]) {
            path.extend([if path.is_empty() { "" } else { ":" }.as_ref(), folder.as_os_str()]);
        }
        let loader = self.root.join("usr/bin/ld.so");
        Program(vec![loader.into(), "--library-path".into(), path, program.into()])
    }
}
