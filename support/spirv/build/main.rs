//! Turns rspirv's grammar and our additions to it into static tables, so that nothing is built
//! at start-up.
#![allow(clippy::print_stdout, reason = "cargo reads the output")]

mod additions;
mod emit;
mod published;

use std::collections::BTreeMap;
use std::path::Path;

/// The tables, by the name of their operand kind or instruction set.
type Tables = BTreeMap<String, Table>;

/// The values of one operand kind, or the instructions of one set.
#[derive(Default)]
struct Table {
    is_mask: bool,
    entries: BTreeMap<u32, Entry>,
}

/// An enumerant, a bit of a mask, or an instruction.
#[derive(Default)]
struct Entry {
    /// The spelling in standard assembly.
    standard: String,
    /// The spelling in the text format.
    text: String,
    /// For the bit of a mask, the name of its constant.
    constant: String,
    /// Further spellings.
    aliases: Vec<String>,
    /// Operand kinds, each followed by `?` if optional or `*` if repeated.
    operands: Vec<String>,
    capabilities: Vec<String>,
}

impl Entry {
    fn named(name: &str) -> Self {
        // `…INTEL` is printed and `…ALTERA` is an alias, because old assemblers know only the
        // first and new ones know both.
        Self {
            standard: intel(name),
            text: intel(name),
            aliases: vec![name.to_owned()],
            ..Self::default()
        }
    }
}

/// The name as it was before Altera's items were renamed.
fn intel(name: &str) -> String {
    name.replace("ALTERA", "INTEL")
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let mut tables = published::tables();
    additions::apply(include_str!("additions.txt"), &mut tables);
    let out = std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    std::fs::write(Path::new(&out).join("tables.rs"), emit::tables(&tables))?;
    std::fs::write(Path::new(&out).join("constants.rs"), emit::constants(&tables))
}
