//! `NOTICES`: the licences of the crates that are linked into the program and the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::shell::{cargo, output_of, root};

const PREFACE: &str = "\
The program and the libraries contain the Rust crates below. They also contain parts of Rust's
standard library (Copyright The Rust Project Contributors, MIT or Apache-2.0) and may contain parts
of LLVM, which has the terms in LICENSE.

`cargo xtask bless` writes this file.
";

pub fn path() -> PathBuf {
    root().join("NOTICES")
}

/// Each licence text once, behind the crates that have it.
pub fn text() -> Result<String> {
    let mut crates_by_licence: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (name, terms, folder) in linked_crates()? {
        let mut texts = Vec::new();
        collect_licences(&folder, &mut texts)?;
        if texts.is_empty() {
            texts.push(format!("The crate has no licence file. Its manifest says: {terms}"));
        }
        for text in texts {
            crates_by_licence.entry(text).or_default().insert(name.clone());
        }
    }
    let rule = "=".repeat(79);
    let mut sections: Vec<_> = crates_by_licence
        .into_iter()
        .map(|(text, crates)| {
            format!("\n{rule}\n{}\n{rule}\n{text}\n", Vec::from_iter(crates).join("\n"))
        })
        .collect();
    sections.sort();
    Ok(PREFACE.to_owned() + &sections.concat())
}

/// The name, the terms and the folder of each crate of others, with any of the LLVMs.
fn linked_crates() -> Result<Vec<(String, String, PathBuf)>> {
    let platform = "x86_64-unknown-linux-gnu";
    let tree = output_of(
        cargo().args(["tree", "--locked", "--package=llvm-spirv-c", "--all-features"]).args([
            "--edges=normal,no-proc-macro",
            "--prefix=none",
            "--target",
            platform,
        ]),
    )?;
    let metadata = output_of(
        cargo()
            .args(["metadata", "--locked", "--format-version=1", "--all-features"])
            .args(["--filter-platform", platform]),
    )?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let mut crates = Vec::new();
    for package in metadata["packages"].as_array().context("Cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let line = format!("{} v{}", field("name"), field("version"));
        let is_linked = tree.lines().any(|it| it.trim_end_matches(" (*)") == line);
        if is_linked {
            let folder = Path::new(field("manifest_path")).with_file_name("");
            crates.push((field("name").to_owned(), field("license").to_owned(), folder));
        }
    }
    Ok(crates)
}

/// A crate may bundle C code, with a licence of its own further down.
fn collect_licences(folder: &Path, texts: &mut Vec<String>) -> Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.file_type()?.is_dir() {
            collect_licences(&entry.path(), texts)?;
        } else if ["LICENSE", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start)) {
            let text = fs::read_to_string(entry.path())?;
            let lines: Vec<_> = text.trim().lines().map(str::trim).collect();
            texts.push(lines.join("\n"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_notices_are_those_of_the_locked_crates() {
        let wanted = super::text().unwrap();
        assert!(wanted.contains("\nllvm-sys\n") && wanted.contains("Peter Marheine"));
        let found = std::fs::read_to_string(super::path()).unwrap();
        assert!(found == wanted, "NOTICES is out of date: run `cargo xtask bless`");
    }
}
