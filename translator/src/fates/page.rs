//! Writes tables of fates as the end of a page of the manual.

use std::fmt::Write;

use super::{Effect, Fate};

/// One row of a table. A row without names stands for all that the others lack.
pub struct Line {
    pub names: Vec<&'static str>,
    pub fate: Fate,
    pub effect: Effect,
    pub note: &'static str,
}

/// Asserts that a page in `docs` ends with these tables, each under its noun. With `BLESS` set, it
/// rewrites the page instead.
pub fn check(file: &str, tables: impl IntoIterator<Item = (&'static str, Vec<Line>)>) {
    let path = format!("{}/../docs/{file}", env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(&path).unwrap();
    let (text, _) = page.split_once("\n## Every ").expect("the page ends with the tables");
    let mut current = text.to_owned();
    for (noun, lines) in tables {
        writeln!(current, "\n## Every {noun}\n").unwrap();
        current += "| Names | Fate | Effect | How, or why |\n|---|---|---|---|\n";
        let rest = if lines.len() == 1 { "any" } else { "any other" };
        for line in lines {
            let names: Vec<_> = line.names.iter().map(|name| format!("`{name}`")).collect();
            let names = if names.is_empty() { rest.to_owned() } else { names.join(", ") };
            let fate = format!("{:?} | {:?}", line.fate, line.effect).to_lowercase();
            writeln!(current, "| {names} | {fate} | {} |", line.note).unwrap();
        }
    }
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(page == current, "docs/{file} differs; BLESS=1 rewrites it");
    }
}
