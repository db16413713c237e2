//! Finds the functions that most translations call, for the program's linker script.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::bench::inputs;
use crate::shell::{DEFAULT_LLVM, build_tool, output_of, root, run, set_up, target, write};

/// A prefix of this length tells functions apart well enough.
const PREFIX_LENGTH: usize = 90;

/// The groups of functions, by which directions call them. Each direction needs two neighbours.
const GROUPS: [(&str, [bool; 2]); 3] =
    [("Forward", [true, false]), ("Both directions", [true, true]), ("Reverse", [false, true])];

/// Rewrite the list of functions that the program's linker puts side by side
#[derive(clap::Args)]
pub struct Order {
    /// The llvm-spirv to watch [default: a fresh release build]
    #[arg(long, value_name = "PATH")]
    tool: Option<std::path::PathBuf>,
}

impl Order {
    pub fn run(self) -> Result<()> {
        set_up(&format!("need_llvm {DEFAULT_LLVM}; need_packages clang-19 valgrind"))?;
        let tool = self.tool.map_or_else(|| build_tool("release"), Ok)?;
        let folder = target().join("bench");
        let (spirv, back) = (folder.join("order.spv"), folder.join("order.bc"));
        let symbols = output_of(Command::new("nm").arg("--defined-only").arg(&tool))?;
        let aliases = aliases(&symbols);
        // How many runs of each direction call a function.
        let mut runs: BTreeMap<String, [u32; 2]> = BTreeMap::new();
        for module in inputs::samples(&folder)? {
            let directions = [(&[][..], &module, &spirv), (&["-r"], &spirv, &back)];
            for (direction, (flags, input, output)) in directions.into_iter().enumerate() {
                let called = functions_called(&tool, flags, input, output)?;
                let called = called.iter().filter_map(|name| aliases.get(name.as_str())).flatten();
                for name in called.map(|name| prefix_of(name)).collect::<BTreeSet<_>>() {
                    runs.entry(name.to_owned()).or_default()[direction] += 1;
                }
            }
        }
        runs.retain(|_, [forward, reverse]| *forward + *reverse > 1);
        let mut text = "# Written by `cargo xtask order`, and read by build.rs.\n".to_owned();
        for (title, directions) in GROUPS {
            text += &format!("\n# {title}\n");
            let members = runs.iter().filter(|(_, runs)| runs.map(|runs| runs > 0) == directions);
            text.extend(members.map(|(name, _)| format!("{name}\n")));
        }
        write(&root().join("tools/llvm-spirv/hot-functions.txt"), text)
    }
}

/// For each name in the output of `nm`, all names of its address. A constructor has two, and its
/// section is called after either.
fn aliases(symbols: &str) -> BTreeMap<&str, Vec<&str>> {
    let mut by_address: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for line in symbols.lines() {
        if let [address, _, name] = line.split(' ').collect::<Vec<_>>()[..] {
            by_address.entry(address).or_default().push(name);
        }
    }
    let groups = by_address.values();
    groups.flat_map(|names| names.iter().map(|&name| (name, names.clone()))).collect()
}

fn functions_called(
    tool: &Path,
    flags: &[&str],
    input: &Path,
    output: &Path,
) -> Result<Vec<String>> {
    let profile = tempfile::NamedTempFile::new()?;
    run(Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no"])
        .arg(format!("--callgrind-out-file={}", profile.path().display()))
        .arg(tool)
        .args(flags)
        .args([input, "-o".as_ref(), output]))?;
    let profile = fs::read_to_string(profile)?;
    let names = profile.lines().filter_map(|line| line.strip_prefix("fn=")?.split('\'').next());
    Ok(names.map(str::to_owned).collect())
}

/// The start of a symbol, without what differs between builds: Rust's hash, and the suffixes of
/// optimisers.
fn prefix_of(symbol: &str) -> &str {
    let ends = [".llvm.", ".isra", ".part", ".constprop", ".cold"].map(|it| symbol.find(it));
    let symbol = &symbol[..ends.into_iter().flatten().min().unwrap_or(symbol.len())];
    let is_hash = |rest: &str| {
        rest.strip_suffix('E').is_some_and(|digits| u64::from_str_radix(digits, 16).is_ok())
    };
    let hash = symbol.rfind("17h").filter(|at| is_hash(&symbol[at + "17h".len()..]));
    &symbol[..hash.map_or(symbol.len(), |at| at + "17h".len()).min(PREFIX_LENGTH)]
}

#[cfg(test)]
mod tests {
    use super::prefix_of;

    #[test]
    fn a_prefix_is_the_same_in_every_build() {
        assert_eq!(prefix_of("_ZN5spirv4read17h0123456789abcdefE.llvm.42"), "_ZN5spirv4read17h");
        assert_eq!(prefix_of("mi_page_extend.constprop.0"), "mi_page_extend");
        assert_eq!(prefix_of("_ZN4llvm17hash_value_of_itEv"), "_ZN4llvm17hash_value_of_itEv");
    }
}
