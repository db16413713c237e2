//! The project's folders, and running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The LLVM of the default build.
pub const DEFAULT_LLVM: u32 = 22;

/// The folder of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask is in tools/")
}

/// Where Cargo builds.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Cargo, in the workspace.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Builds llvm-spirv with the profile `dev` or `release`, and gives its path.
pub fn build_tool(profile: &str) -> Result<PathBuf> {
    run(cargo().args(["build", "--package", "llvm-spirv", "--profile", profile]))?;
    Ok(target().join(if profile == "dev" { "debug" } else { profile }).join("llvm-spirv"))
}

/// The `llvm-config` that the build finds for that LLVM.
pub fn llvm_config(major: u32) -> Command {
    if let Some(prefix) = env::var_os(format!("LLVM_SYS_{major}1_PREFIX")) {
        return Command::new(Path::new(&prefix).join("bin/llvm-config"));
    }
    let numbered = format!("llvm-config-{major}");
    let is_installed = Command::new(&numbered).arg("--version").output().is_ok();
    Command::new(if is_installed { &numbered } else { "llvm-config" })
}

/// The folder of the programs of that LLVM.
pub fn llvm_programs(major: u32) -> Result<PathBuf> {
    Ok(output_of(llvm_config(major).arg("--bindir"))?.into())
}

/// Runs functions of `scripts/setup.sh`, and gives what they print.
pub fn set_up(script: &str) -> Result<String> {
    let script = format!(". scripts/setup.sh; {script}");
    output_of(Command::new("bash").args(["-euc", &script]).current_dir(root()))
}

/// Writes a file, and makes its folder.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let failure = || format!("cannot write {}", path.display());
    fs::create_dir_all(path.parent().with_context(failure)?).with_context(failure)?;
    fs::write(path, contents).with_context(failure)
}

/// Makes an empty folder, in place of any that is there.
pub fn fresh_folder(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_dir_all(path)?;
    }
    Ok(fs::create_dir_all(path)?)
}

/// Runs a command that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    output_of(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a command that must succeed, and gives what it prints.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
}
