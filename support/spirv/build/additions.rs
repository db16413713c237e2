//! Reads `additions.txt`, whose head describes its syntax.

use crate::{Entry, Table, Tables};

/// Adds the rows of the text to the tables.
pub fn apply(text: &str, tables: &mut Tables) {
    let mut table = &mut Table::default();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
        if let Some(heading) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            table = tables.entry(heading.to_owned()).or_default();
        } else {
            for row in line.split(", ") {
                add(row, table);
            }
        }
    }
}

/// The text before a separator, and the text after it if it is there.
fn split_off<'a>(text: &'a str, separator: &str) -> (&'a str, Option<&'a str>) {
    match text.split_once(separator) {
        Some((before, after)) => (before, Some(after)),
        None => (text, None),
    }
}

fn add(row: &str, table: &mut Table) {
    let (row, capabilities) = split_off(row, " | ");
    let (row, operands) = split_off(row, ":");
    let mut words = row.split_whitespace();
    let value = words.next().expect("a row starts with a value");
    let value = match value.strip_prefix("0x") {
        Some(digits) => {
            table.is_mask = true;
            u32::from_str_radix(digits, 16)
        }
        None => value.parse(),
    };
    let name = words.next().expect("a row has a name");
    let entry = table.entries.entry(value.expect("a number")).or_insert_with(|| Entry::named(name));
    entry.aliases.push(std::mem::replace(&mut entry.text, name.to_owned()));
    entry.aliases.extend(words.map(str::to_owned));
    if let Some(operands) = operands {
        entry.operands = operands.split_whitespace().map(operand).collect();
    }
    if let Some(capabilities) = capabilities {
        entry.capabilities = capabilities.split_whitespace().map(str::to_owned).collect();
    }
}

/// Spells out an abbreviated operand kind, and keeps its quantifier.
fn operand(short: &str) -> String {
    let kind = short.trim_end_matches(['?', '*']);
    let long = match kind {
        "T" => "IdResultType",
        "R" => "IdResult",
        "id" => "IdRef",
        "#" => "LiteralInteger",
        "string" => "LiteralString",
        _ => kind,
    };
    short.replacen(kind, long, 1)
}
