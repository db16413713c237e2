//! Rewrites the expected files of the tests from what the translator does.

use anyhow::Result;

use crate::notices;
use crate::shell::{cargo, run, write};

/// Rewrite the snapshots, the generated pages of the manual and NOTICES; read the diff afterwards
#[derive(clap::Args)]
pub struct Bless {}

impl Bless {
    pub fn run(self) -> Result<()> {
        write(&notices::path(), notices::text()?)?;
        run(cargo().args(["test", "--package", "llvm-spirv-translator"]).env("BLESS", "1"))?;
        // Under an old validator the snapshots would be skipped, and stay as they are.
        run(cargo()
            .args(["xtask", "lit", "snapshots/", "--", "--param=require=recent-spirv-tools"])
            .env("BLESS", "1"))
    }
}
