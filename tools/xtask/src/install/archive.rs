//! The static C library.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::build::{Built, C_LIBRARY};
use super::layout::make_room;
use crate::shell::{output_of, run};

/// Cargo's archive holds all of LLVM, with symbols that would clash with a user's own LLVM.
/// Ours holds one object, with the code that is used, and only the header's functions global.
pub fn seal(built: &Built, archive: &Path) -> Result<()> {
    let exported = output_of(
        binutil("nm")
            .args(["--dynamic", "--defined-only", "--just-symbols"])
            .arg(built.shared_library()),
    )?;
    let object = built.folder.join("llvm_spirv_c.o");
    run(binutil("ld")
        .args(["--relocatable", "--gc-sections", "--force-group-allocation", "--strip-debug"])
        .args(exported.lines().map(|symbol| format!("--undefined={symbol}")))
        .arg(built.folder.join(format!("{C_LIBRARY}.a")))
        .arg("-o")
        .arg(&object))?;
    run(binutil("objcopy")
        .args(["-R.llvmbc", "-R.llvmcmd", "-R.llvm_addrsig", "-R.comment"])
        .arg(&object))?;
    // g++ makes "unique" symbols, which can become local only by way of being weak.
    let symbols = output_of(binutil("nm").args(["--extern-only", "--portability"]).arg(&object))?;
    let unique = symbols.lines().filter_map(|line| Some(line.split_once(" u ")?.0));
    run(binutil("objcopy")
        .args(unique.map(|symbol| format!("--weaken-symbol={symbol}")))
        .arg(&object))?;
    run(binutil("objcopy")
        .args(exported.lines().map(|symbol| format!("--keep-global-symbol={symbol}")))
        .arg("--strip-unneeded")
        .arg(&object))?;
    make_room(archive)?;
    run(binutil("ar").arg("rcsD").arg(archive).arg(object))
}

/// One of the binutils; or for a cross build, what its variable (`LD`, `OBJCOPY`...) names.
pub fn binutil(name: &str) -> Command {
    let line = env::var(name.to_uppercase()).unwrap_or(name.into());
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or(name));
    command.args(words).env("LC_ALL", "C");
    command
}
