//! Runs the differential tester over many seeds.

use anyhow::Result;

use crate::shell::{DEFAULT_LLVM, build_tool, cargo, llvm_programs, run, target};

/// Compare generated programs under lli with their translations on OpenCL
#[derive(clap::Args)]
pub struct Campaign {
    /// One program for each seed
    #[arg(value_name = "FIRST..END", default_value = "0..5000")]
    seeds: String,
    /// The llvm-spirv to test [default: a fresh release build]
    #[arg(long, value_name = "PATH")]
    tool: Option<std::path::PathBuf>,
    /// Flags for forward translation
    #[arg(last = true)]
    flags: Vec<String>,
}

impl Campaign {
    pub fn run(self) -> Result<()> {
        let tool = self.tool.map_or_else(|| build_tool("release"), Ok)?.canonicalize()?;
        let others = std::env::var_os("PATH").unwrap_or_default();
        let folders =
            [llvm_programs(DEFAULT_LLVM)?].into_iter().chain(std::env::split_paths(&others));
        run(cargo()
            .env("PATH", std::env::join_paths(folders)?)
            .args(["run", "--package", "llvm-spirv-test", "--", "differential", &self.seeds])
            .args(["--tool".into(), tool, "--keep".into(), target().join("campaign")])
            .arg("--")
            .args(self.flags))
    }
}
