//! Compares what generated programs compute under `lli` with what their translations compute.
#![allow(clippy::print_stdout, reason = "this is a program")]

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::Result;
use crate::generate::{BARRIER, GLOBAL_ID, Kernel, Module, for_lli};
use crate::steps::output_of;

/// Starting a runtime costs more than a program does, so this many share a module.
const BATCH: u64 = 100;
/// The seconds after which a program counts as hung.
const PATIENCE: &str = "600";

/// What a device gives a kernel, made of POSIX threads: each work-item is a thread.
const HOST: &str = "
@id_key = global i32 0
@barrier = global [64 x i8] zeroinitializer, align 16
declare i32 @pthread_key_create(ptr, ptr)
declare i32 @pthread_setspecific(i32, i64)
declare i64 @pthread_getspecific(i32)
declare i32 @pthread_barrier_init(ptr, ptr, i32)
declare i32 @pthread_barrier_wait(ptr)
declare i32 @pthread_create(ptr, ptr, ptr, i64)
declare i32 @pthread_join(i64, ptr)
declare void @pthread_exit(ptr)
declare i64 @write(i32, ptr addrspace(1), i64)

define i64 @global_id(i32 %dimension) {
  %key = load i32, ptr @id_key
  %id = call i64 @pthread_getspecific(i32 %key)
  ret i64 %id
}
define void @wait(i32 %flags) {
  call i32 @pthread_barrier_wait(ptr @barrier)
  ret void
}
define void @end_work_item(...) {
  call void @pthread_exit(ptr null)
  unreachable
}
";

/// A function `@run.name` that runs a kernel, group by group, and prints its output.
fn launcher(kernel: &Kernel) -> String {
    let Kernel { name, work_items, group_size, input, output_size } = kernel;
    let escaped: String = input.iter().map(|byte| format!("\\{byte:02x}")).collect();
    let mut threads = String::new();
    for first in (0..*work_items).step_by(*group_size as usize) {
        for id in first..first + group_size {
            threads += &format!(
                "  call i32 @pthread_create(ptr %thread, ptr null, ptr @item.{name}, i64 {id})
  %thread{id} = load i64, ptr %thread\n"
            );
        }
        for id in first..first + group_size {
            threads += &format!("  call i32 @pthread_join(i64 %thread{id}, ptr null)\n");
        }
    }
    format!(
        "@in.{name} = addrspace(1) global [{} x i8] c\"{escaped}\", align 128
@out.{name} = addrspace(1) global [{output_size} x i8] zeroinitializer, align 128
define ptr @item.{name}(i64 %id) {{
  %key = load i32, ptr @id_key
  call i32 @pthread_setspecific(i32 %key, i64 %id)
  call void @{name}(ptr addrspace(1) @out.{name}, ptr addrspace(1) @in.{name})
  ret ptr null
}}
define void @run.{name}() {{
  %thread = alloca i64
  call i32 @pthread_barrier_init(ptr @barrier, ptr null, i32 {group_size})
{threads}  call i64 @write(i32 1, ptr addrspace(1) @out.{name}, i64 {output_size})
  ret void
}}\n",
        input.len()
    )
}

/// The buffers that the kernels leave when LLVM runs them on the host, one after the other.
fn oracle(module: &Module) -> Result<Vec<u8>> {
    let code = for_lli(&module.code);
    let definitions = code.lines().filter(|line| !line.starts_with("declare spir_func"));
    let mut text = definitions.collect::<Vec<_>>().join("\n");
    for (on_device, on_host) in [
        ("spir_kernel ", ""),
        ("spir_func ", ""),
        (GLOBAL_ID, "@global_id"),
        (BARRIER, "@wait"),
        ("@llvm.trap", "(...) @end_work_item"),
        ("@llvm.ubsantrap", "(...) @end_work_item"),
    ] {
        text = text.replace(on_device, on_host);
    }
    text += HOST;
    let mut runs = String::new();
    for kernel in &module.kernels {
        text += &launcher(kernel);
        runs += &format!("  call void @run.{}()\n", kernel.name);
    }
    text += &format!(
        "define i32 @main() {{
  call i32 @pthread_key_create(ptr @id_key, ptr null)
{runs}  ret i32 0
}}"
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
    let outputs = oracle(&module)?;
    let mut outputs = outputs.as_slice();
    let mut text = format!("{}\n{}", Module::TARGET, module.code);
    for Kernel { name, work_items, group_size, input, output_size } in &module.kernels {
        let output = outputs.split_off(..*output_size as usize).ok_or("lli wrote too little")?;
        text += &format!("; LAUNCH: {name} global={work_items} local={group_size}\n");
        text += &format!("; ARG: uchar[{output_size}] ->{}\n", list(output));
        text += &format!("; ARG: uchar[{}]{}\n", input.len(), list(input));
    }
    Ok(text)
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
        output_of(child.args(["case", "--optimise"]).arg(file).arg("--").args(self.flags))?;
        Ok(fs::remove_file(file)?)
    }
}
