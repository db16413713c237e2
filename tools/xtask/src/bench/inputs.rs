//! The benchmark's inputs: programs from Debian's packages, which keep their own licences and so
//! are fetched, and our enqueue example. They are bitcode of LLVM 19, which every program reads.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::Program;
use crate::shell::{fresh_folder, root, run};

/// The name and the modules of each workload. What `folder` holds from an earlier run is reused.
pub fn workloads(folder: &Path, peer: &Program) -> Result<[(&'static str, Vec<PathBuf>); 4]> {
    let kernels = kernels(folder)?;
    let example = [root().join("examples/enqueue.cl")];
    let library = folder.join("libclc.bc");
    if !library.exists() {
        let spirv = unpack("libclc-15", folder)?.join("usr/lib/clc/spirv64-mesa3d-.spv");
        run(&mut peer.with("-r").command(&spirv, &library))?;
    }
    Ok([
        ("Kernels", compile(&kernels, &["-cl-std=CL1.2", "-O2"], &folder.join("kernels"))?),
        (
            "Kernels with -g",
            compile(&kernels, &["-cl-std=CL1.2", "-O2", "-g"], &folder.join("debug"))?,
        ),
        ("Enqueue", compile(&example, &["-cl-std=CL2.0", "-O2"], &folder.join("enqueue"))?),
        ("libclc", vec![library]),
    ])
}

/// A few modules that stand for what users translate: optimised or not, and with blocks.
pub fn samples(folder: &Path) -> Result<Vec<PathBuf>> {
    let kernels: Vec<_> = kernels(folder)?.into_iter().step_by(6).collect();
    let example = [root().join("examples/enqueue.cl")];
    let mut modules = Vec::new();
    for level in ["-O0", "-O2"] {
        let folder = folder.join(format!("samples{level}"));
        modules.extend(compile(&kernels, &["-cl-std=CL1.2", level], &folder)?);
        modules.extend(compile(&example, &["-cl-std=CL2.0", level], &folder)?);
    }
    Ok(modules)
}

fn kernels(folder: &Path) -> Result<Vec<PathBuf>> {
    files(&unpack("darktable", folder)?.join("usr/share/darktable/kernels"), "cl")
}

/// The files of a Debian package, which is not installed.
fn unpack(package: &str, folder: &Path) -> Result<PathBuf> {
    let tree = folder.join(package);
    let download = folder.join("download");
    if !tree.exists() {
        fresh_folder(&download)?;
        run(Command::new("apt-get").args(["download", "-qq", package]).current_dir(&download))?;
        let archive = files(&download, "deb")?.pop().context("apt-get fetched nothing")?;
        run(Command::new("dpkg-deb").arg("--extract").args([archive, download.join("tree")]))?;
        fs::rename(download.join("tree"), &tree)?;
    }
    Ok(tree)
}

fn files(folder: &Path, suffix: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == suffix));
    paths.sort();
    Ok(paths)
}

fn compile(sources: &[PathBuf], flags: &[&str], folder: &Path) -> Result<Vec<PathBuf>> {
    let clang = Program::new("clang-19", &["--target=spir64", "-emit-llvm", "-c", "-w"]);
    fs::create_dir_all(folder)?;
    let compile = |source: &PathBuf| {
        let module = folder.join(source.file_name().unwrap_or_default()).with_extension("bc");
        if !module.exists() {
            run(clang.command(source, &module).args(flags))?;
        }
        Ok(module)
    };
    sources.iter().map(compile).collect()
}
