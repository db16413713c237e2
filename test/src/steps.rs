//! Takes a case through the translator and the runtime.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::case::{self, Launch};
use crate::device::Runtime;

/// The newest version that the CPU runtimes read.
const RUNNABLE: &str = "--spirv-max-version=1.4";

/// What a command writes, or why it failed.
pub fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("{name}: {error}"))?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{} ({name}: {})", message.trim_end(), output.status).into());
    }
    Ok(output.stdout)
}

fn during<T>(step: &str, outcome: Result<T>) -> Result<T> {
    outcome.map_err(|problem| format!("{step}: {problem}").into())
}

pub fn check(tool: &Path, file: &Path, optimise: bool, flags: &[String]) -> Result<()> {
    let launches = case::parse(&fs::read_to_string(file)?)?;
    let scratch = tempfile::tempdir()?;
    let runtime = Runtime::open()?;
    let steps =
        Steps { runtime, tool, flags, optimise, launches: &launches, scratch: scratch.path() };
    if file.extension().is_some_and(|extension| extension == "spvasm") {
        let module = scratch.path().join("module.spv");
        output_of(Command::new(tool).arg("--to-binary").arg(file).arg("-o").arg(&module))?;
        return steps.run(&module);
    }
    if file.extension().is_none_or(|extension| extension != "cl") {
        return steps.there_and_back(file, "CL1.2");
    }
    let bitcode = scratch.path().join("source.bc");
    for level in ["-O0", "-O2"] {
        let mut clang = Command::new("clang");
        clang.args(["--target=spir64", "-cl-std=CL2.0", "-emit-llvm", "-c", level]);
        output_of(clang.arg(file).arg("-o").arg(&bitcode))?;
        during(level, steps.there_and_back(&bitcode, "CL2.0"))?;
    }
    Ok(())
}

struct Steps<'a> {
    runtime: Runtime,
    tool: &'a Path,
    flags: &'a [String],
    optimise: bool,
    launches: &'a [Launch],
    scratch: &'a Path,
}

impl Steps<'_> {
    fn there_and_back(&self, input: &Path, environment: &str) -> Result<()> {
        let [module, back] = ["module.spv", "back.bc"].map(|name| self.scratch.join(name));
        during("as translated", self.translate_and_run(input, &module))?;
        let mut reverse = Command::new(self.tool);
        reverse.args(["-r", "--spirv-target-env", environment]).arg(&module);
        during("in reverse", output_of(reverse.arg("-o").arg(&back)))?;
        during("after a round trip", self.translate_and_run(&back, &module))?;
        if self.optimise {
            let optimised = self.scratch.join("optimised.bc");
            output_of(Command::new("opt").arg("-O2").arg(&back).arg("-o").arg(&optimised))?;
            during("after -r and opt -O2", self.translate_and_run(&optimised, &module))?;
        }
        Ok(())
    }

    fn translate_and_run(&self, input: &Path, module: &Path) -> Result<()> {
        let mut forward = Command::new(self.tool);
        output_of(forward.arg(RUNNABLE).args(self.flags).arg(input).arg("-o").arg(module))?;
        self.run(module)
    }

    fn run(&self, module: &Path) -> Result<()> {
        output_of(Command::new("spirv-val").arg(module))?;
        self.runtime.run(&fs::read(module)?, self.launches)
    }
}
