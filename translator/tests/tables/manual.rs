//! The manual's table of extensions, made by translating each sample without its extension.
//! With `BLESS=1` the test rewrites the table.

use std::collections::BTreeSet;
use std::fmt::Write;

use llvm_spirv_translator::spirv::{Decoration, ExecutionMode, Extension, Extensions};
use llvm_spirv_translator::spirv::{Module, Op, Target};
use llvm_spirv_translator::{Error, ToSpirv};

use crate::calls::{self, Caller, called_instructions, instructions, without};
use crate::sample_files::{Case, SAMPLES, Sample};
use crate::translate::{assembly, declares, lower, raise, validate};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/extensions.md");
const HEADING: &str =
    "| Extension | In LLVM IR | When it is off | Adds to SPIR-V | Functions of OpenCL C |\n";

/// Words of the assembly that most rewrites add, and that say nothing about this one.
const UNTELLING: &[&str] = &[
    "OpBitcast",
    "OpBranch",
    "OpBranchConditional",
    "OpCompositeExtract",
    "OpCompositeInsert",
    "OpDecorate",
    "OpExtInst",
    "OpLabel",
    "OpPhi",
    "OpUndef",
    "Aligned",
    "None",
];

/// Up to four items, and how many more there are.
fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| format!("`{item}`")).collect();
    items.dedup();
    match items.len() {
        0..=4 => items.join(", "),
        count => format!("{} and {} more", items[..4].join(", "), count - 4),
    }
}

/// The opcodes and enumerants of a module in order, but for what it declares and names.
fn vocabulary(module: &Module) -> Vec<String> {
    let mut words = Vec::new();
    for line in assembly(module).lines() {
        let start = line.split_whitespace().next().unwrap_or(";");
        if [";", "OpCapability", "OpExtension", "OpName"].contains(&start) {
            continue;
        }
        let outside_strings = line.split('"').step_by(2).flat_map(|part| part.split([' ', '|']));
        let names = outside_strings.filter(|word| word.starts_with(char::is_alphabetic));
        words.extend(names.map(str::to_owned));
    }
    words
}

/// How the translation without an extension, `off`, differs from the one with it.
fn difference(on: &Module, off: &Module) -> String {
    let on = vocabulary(on);
    let off = vocabulary(off);
    if on == off {
        return "written all the same, undeclared".to_owned();
    }
    let known: BTreeSet<_> = on.iter().collect();
    let added: BTreeSet<_> = off.iter().filter(|word| !known.contains(word)).cloned().collect();
    if added.is_empty() && off.len() <= on.len() {
        return "left out".to_owned();
    }
    if added.contains("OpAtomicCompareExchange") && added.contains("OpBranchConditional") {
        return "a loop of `OpAtomicCompareExchange`".to_owned();
    }
    let is_telling = |word: &String| {
        let is_declaration = word.starts_with("OpType") || word.starts_with("OpConstant");
        !is_declaration && !UNTELLING.contains(&word.as_str())
    };
    match listed(added.into_iter().filter(is_telling)).as_str() {
        "" => "rewritten".to_owned(),
        words => format!("rewritten with {words}"),
    }
}

fn refusal(error: &Error) -> String {
    format!("refused, status {}", error.kind().status())
}

/// What happens to `source` when `extension` is taken from the options.
fn outcome(extension: Extension, source: &str, options: &ToSpirv) -> String {
    let on = lower(source, options).unwrap_or_else(|error| panic!("{extension}: {error}"));
    let mut options = options.clone();
    options.extensions.remove(extension);
    match lower(source, &options) {
        Ok(off) if declares(&off, extension) => "declared anyway".to_owned(),
        Ok(off) => {
            if validate(&on).is_ok() {
                validate(&off).unwrap_or_else(|fault| panic!("without {extension}: {fault}"));
            }
            difference(&on, &off)
        }
        Err(error) if error.to_string().contains("SPV_") => refusal(&error),
        Err(error) => format!("{}, with no extension named", refusal(&error)),
    }
}

fn case_outcome(extension: Extension, sample: &Sample, case: &Case) -> String {
    let source = sample.source(case);
    if !sample.is_only_read() {
        return outcome(extension, &source, &sample.forward);
    }
    let mut options = sample.reverse.clone();
    options.extensions.remove(extension);
    match raise(&Module::from_assembly(source.as_bytes()).unwrap(), &options) {
        Ok(_) => "read anyway".to_owned(),
        Err(error) => refusal(&error),
    }
}

/// What asks for the extension, and for each what happens when the extension is off.
fn uses(extension: Extension) -> Vec<(&'static str, BTreeSet<String>)> {
    let mut uses = Vec::new();
    for sample in SAMPLES.iter().filter(|sample| sample.extension == Some(extension)) {
        let outcomes = sample.cases.iter().map(|case| case_outcome(extension, sample, case));
        uses.push((sample.title.as_str(), outcomes.collect()));
    }
    let options = calls::options(extension);
    let outcomes: BTreeSet<_> = called_instructions(extension)
        .map(|op| outcome(extension, &Caller::of(op).source, &options))
        .collect();
    if !outcomes.is_empty() {
        let title = match extension.core_since() {
            Some(version) => format!("`__spirv_*` calls, below SPIR-V {version}").leak(),
            None => "`__spirv_*` calls",
        };
        uses.push((title, outcomes));
    }
    uses
}

/// The instructions, decorations and execution modes that need the extension.
fn additions(extension: Extension) -> Vec<String> {
    let off = without(extension);
    let on = Target { extensions: Extensions::all(), ..off };
    let mut names: Vec<_> = instructions(extension).map(|op| format!("Op{op}")).collect();
    for decoration in Decoration::all() {
        if on.permits_decoration(decoration) && !off.permits_decoration(decoration) {
            names.push(decoration.to_string());
        }
    }
    for mode in ExecutionMode::all() {
        if on.permits_mode(mode) && !off.permits_mode(mode) {
            names.push(mode.to_string());
        }
    }
    names
}

/// A row for each use. Only the first has the cells that are about the whole extension.
fn write_rows(page: &mut String, extension: Extension) {
    let uses = uses(extension);
    assert!(!uses.is_empty(), "{extension} needs a sample in tests/samples");
    let ops: Vec<Op> = instructions(extension).collect();
    let functions = passes::builtins::function_names(&ops).map(str::to_owned);
    let mut shared = [format!("`{extension}`"), listed(additions(extension)), listed(functions)];
    for (title, outcomes) in uses {
        let [name, added, functions] = std::mem::take(&mut shared);
        let outcomes = Vec::from_iter(outcomes).join("; or ");
        writeln!(page, "| {name} | {title} | {outcomes} | {added} | {functions} |").unwrap();
    }
}

#[test]
fn the_table_of_extensions_says_what_the_translator_does() {
    let page = std::fs::read_to_string(PAGE).unwrap();
    let (text, _) = page.split_once(HEADING).expect("the page ends with the table");
    let mut current = format!("{text}{HEADING}|---|---|---|---|---|\n");
    for extension in Extension::all() {
        write_rows(&mut current, extension);
    }
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(PAGE, current).unwrap();
        return;
    }
    let diff = similar::TextDiff::from_lines(&page, &current).unified_diff().to_string();
    assert!(page == current, "docs/extensions.md differs; BLESS=1 rewrites it:\n{diff}");
}
