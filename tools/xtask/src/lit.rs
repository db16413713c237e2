//! Runs the cases in `test/cases`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{DEFAULT_LLVM, build_tool, cargo, llvm_programs, root, run, target};

/// Run the lit cases
#[derive(clap::Args)]
pub struct Lit {
    /// Run only the cases whose path matches this regular expression
    filter: Option<String>,
    /// The llvm-spirv to test [default: a fresh debug build]
    #[arg(long, value_name = "PATH")]
    tool: Option<PathBuf>,
    /// Further arguments for lit
    #[arg(last = true)]
    lit_arguments: Vec<String>,
}

impl Lit {
    pub fn run(self) -> Result<()> {
        let tool = self.tool.map_or_else(|| build_tool("dev"), Ok)?;
        run(cargo().args(["build", "--package", "llvm-spirv-test"]))?;
        run(Command::new(llvm_programs(DEFAULT_LLVM)?.join("lit"))
            .arg(root().join("test/cases"))
            .args(["--succinct", "--verbose", "--show-unsupported"])
            .arg(format!("--param=tool={}", tool.display()))
            .arg(format!("--param=output={}", target().join("lit").display()))
            .arg(format!("--param=execute={}", target().join("debug/execute").display()))
            .args(self.filter.map(|filter| format!("--filter={filter}")))
            .args(self.lit_arguments))
    }
}
