//! Compares what generated programs compute under `lli` with what their translations compute.
#![allow(clippy::print_stdout, reason = "this is a program")]

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::Result;
use crate::generate::{Module, for_lli};
use crate::steps::output_of;

/// Starting a runtime costs more than a program does, so this many share a module.
const BATCH: u64 = 100;
/// The seconds after which a program counts as hung.
const PATIENCE: &str = "600";

/// The buffer that the kernel leaves when LLVM runs it on the host.
fn oracle(module: &Module) -> Result<Vec<u8>> {
    let escaped: String = module.input.iter().map(|byte| format!("\\{byte:02x}")).collect();
    let code = for_lli(&module.code).replace("spir_kernel ", "");
    let size = module.output_size;
    let text = format!(
        "{code}
@in = addrspace(1) global [{} x i8] c\"{escaped}\", align 128
@out = addrspace(1) global [{size} x i8] zeroinitializer, align 128
declare i64 @write(i32, ptr addrspace(1), i64)
define i32 @main() {{
  call void @k(ptr addrspace(1) @out, ptr addrspace(1) @in)
  call i64 @write(i32 1, ptr addrspace(1) @out, i64 {size})
  ret i32 0
}}",
        module.input.len()
    );
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, text)?;
    // The host's code generator fails on many vectors of odd types, and on few of their lanes.
    let scalars = output_of(Command::new("opt").arg("-passes=scalarizer").arg(file.path()))?;
    fs::write(&file, scalars)?;
    output_of(Command::new("timeout").args([PATIENCE, "lli", "-O1"]).arg(file.path()))
}

/// The programs as one case.
pub fn case(seeds: Range<u64>) -> Result<String> {
    let module = Module::of(seeds);
    let list = |bytes: &[u8]| bytes.iter().map(|byte| format!(" {byte}")).collect::<String>();
    Ok(format!(
        "{}\n{}\n; LAUNCH: k\n; ARG: uchar[{}] ->{}\n; ARG: uchar[{}]{}\n",
        Module::TARGET,
        module.code,
        module.output_size,
        list(&oracle(&module)?),
        module.input.len(),
        list(&module.input)
    ))
}

pub fn campaign(tool: &Path, seeds: Range<u64>, keep: &Path, flags: &[String]) -> Result<()> {
    fs::create_dir_all(keep)?;
    let campaign = Campaign { tool, keep, flags };
    let batches = seeds.clone().step_by(BATCH as usize);
    let failures: u64 =
        batches.map(|first| campaign.failures(first..seeds.end.min(first + BATCH))).sum();
    let summary = format!("{} programs, {failures} failed", seeds.end - seeds.start);
    if failures > 0 {
        return Err(summary.into());
    }
    println!("{summary}");
    Ok(())
}

struct Campaign<'a> {
    tool: &'a Path,
    keep: &'a Path,
    flags: &'a [String],
}

impl Campaign<'_> {
    /// Halves a batch that fails, and reports the smallest ones that still do.
    fn failures(&self, seeds: Range<u64>) -> u64 {
        let Range { start, end } = seeds;
        let file = self.keep.join(format!("seeds-{start}-{end}.ll"));
        let Err(problem) = self.attempt(seeds, &file) else { return 0 };
        let middle = start.midpoint(end);
        if middle > start
            && let found @ 1.. = self.failures(start..middle) + self.failures(middle..end)
        {
            _ = fs::remove_file(file);
            return found;
        }
        println!("{}: {problem}", file.display());
        1
    }

    /// Runs in a process of its own, since a wrong module may crash the runtime.
    fn attempt(&self, seeds: Range<u64>, file: &Path) -> Result<()> {
        fs::write(file, case(seeds)?)?;
        let mut child = Command::new("timeout");
        child.arg(PATIENCE).arg(env::current_exe()?).arg("--tool").arg(self.tool);
        // No module comes twice, so PoCL's cache would only fill the disk.
        child.env("POCL_KERNEL_CACHE", "0");
        // PoCL's optimiser is slow, and has faults of its own in divisions of vectors.
        child.env("POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable");
        output_of(child.arg("case").arg(file).arg("--").args(self.flags))?;
        Ok(fs::remove_file(file)?)
    }
}
