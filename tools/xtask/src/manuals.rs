//! The manual page and the shell completions, made from the program's own flags.

use std::path::Path;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::shell::write;

#[path = "../../llvm-spirv/src/args.rs"]
mod args;

/// Writes them below `share`, for a program called `name`.
pub fn install(name: &'static str, share: &Path) -> Result<()> {
    let command = args::Arguments::command().name(name);
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone())
        .source(concat!("llvm-spirv ", env!("CARGO_PKG_VERSION")))
        .render(&mut page)?;
    write(&share.join(format!("man/man1/{name}.1")), page)?;

    for (shell, path) in [
        (Shell::Bash, format!("bash-completion/completions/{name}")),
        (Shell::Zsh, format!("zsh/vendor-completions/_{name}")),
        (Shell::Fish, format!("fish/vendor_completions.d/{name}.fish")),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command.clone(), name, &mut script);
        write(&share.join(path), script)?;
    }
    Ok(())
}
