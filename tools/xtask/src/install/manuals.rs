//! The manual page and the shell completions, made from the program's own flags.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::roff::{Roff, bold, roman};

use super::args;
use crate::shell::{root, write};

/// Writes them below `share`, for a program called `name`.
pub fn install(name: &'static str, share: &Path) -> Result<()> {
    let command = args::Arguments::command().name(name);
    write(&share.join(format!("man/man1/{name}.1")), page(command.clone())?)?;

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

fn page(command: clap::Command) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    clap_mangen::Man::new(command.after_help(None))
        .source(concat!("llvm-spirv ", env!("CARGO_PKG_VERSION")))
        .render(&mut page)?;

    let (examples, remark) = args::EXAMPLES.split_once("\n\n").context("the help has changed")?;
    let mut roff = Roff::new();
    roff.control("PP", []).text([roman(remark)]);
    let examples = examples.lines().filter_map(|line| line.trim().split_once("  "));
    for (title, entries) in [
        ("EXIT STATUS", exit_statuses()?),
        ("EXAMPLES", examples.map(|(line, what)| (line.into(), what.trim().into())).collect()),
    ] {
        roff.control("SH", [title]);
        for (term, meaning) in entries {
            roff.control("TP", []).text([bold(term)]).text([roman(meaning)]);
        }
    }
    page.extend(roff.to_roff().bytes());
    Ok(page)
}

/// The rows of the manual's table, as plain text.
fn exit_statuses() -> Result<Vec<(String, String)>> {
    let manual = fs::read_to_string(root().join("docs/command-line.md"))?.replace('`', "");
    let (_, section) = manual.split_once("## Exit statuses").context("the manual has changed")?;
    let lines = section.lines().take_while(|line| !line.starts_with('#'));
    let rows =
        lines.filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | "));
    Ok(rows.skip(1).map(|(status, cause)| (status.into(), cause.into())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_has_exit_statuses_and_examples() {
        let page = String::from_utf8(page(args::Arguments::command()).unwrap()).unwrap();
        for wanted in [
            ".SH \"EXIT STATUS\"\n.TP\n\\fB0\\fR\nsuccess\n",
            "\\fB27\\fR\nthe inputs of \\-\\-link do not fit together\n",
            ".SH EXAMPLES\n.TP\n\\fBllvm\\-spirv kernel.bc\\fR\nwrite kernel.spv\n",
        ] {
            assert!(page.contains(wanted), "no {wanted:?} in\n{page}");
        }
    }
}
