//! What each function of `opencl-c.h` becomes, as a snapshot. A row that is wrong in both
//! directions survives a round trip, so only this listing shows it. `BLESS=1` rewrites the listing.

use std::collections::BTreeMap;
use std::fmt::Write;

use llvm_spirv_translator::internal::ir;
use regex::Regex;

use crate::builtins::{BASE, Declaration, callers, clang, declarations, forward};

const LISTING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tables/builtin_bodies.txt");

/// The instructions that every function has.
const FRAME: [&str; 5] =
    ["OpFunctionParameter", "OpLabel", "OpReturn", "OpReturnValue", "OpFunctionEnd"];

/// One overload of each name for each kind of first parameter, since the kind chooses the
/// instruction. Of the names that differ in lanes or widths alone, only some are taken.
fn representatives() -> Vec<Declaration> {
    let left_out =
        Regex::new(r"^amd_|^arm_|^convert_(u?short|u?long|half|double|uint|char)|^(convert|v).*(2|3|8|16)(_|$)")
            .unwrap();
    let unsigned = Regex::new(r"\bu(char|short|int|long)|_u(int|long)").unwrap();
    let float = Regex::new("half|float|double").unwrap();
    let mut chosen = BTreeMap::new();
    for declaration in declarations(BASE) {
        let [name, _, params] = &declaration;
        if !left_out.is_match(name) {
            let first = params.split(", ").next().unwrap_or_default();
            let kind = (name.clone(), unsigned.is_match(first), float.is_match(first));
            chosen.entry(kind).or_insert(declaration);
        }
    }
    chosen.into_values().collect()
}

/// The instructions of each `calls_N`, without result types and with `_` for a numbered id.
fn bodies(assembly: &str) -> BTreeMap<usize, Vec<String>> {
    let start = Regex::new(r"%(?:calls_(\d+)|\S+) = OpFunction ").unwrap();
    let result = Regex::new(r"^\s*(?:%\S+ = (Op\w+)(?: %\S+)?)?").unwrap();
    // Each function repeats a few names, which are numbered too.
    let numbered =
        Regex::new(r"%(\d+|(exp|(not_)?exchanged|TempSampledImage)\d*(_\d+)?)\b").unwrap();
    let mut bodies = BTreeMap::<_, Vec<_>>::new();
    let mut caller = None;
    for line in assembly.lines() {
        if let Some(function) = start.captures(line) {
            caller = function.get(1).map(|number| number.as_str().parse::<usize>().unwrap());
        } else if let Some(caller) = caller {
            let instruction = result.replace(line, "$1");
            let opcode = instruction.split(' ').next().unwrap_or_default();
            if !FRAME.contains(&opcode) {
                let instruction = numbered.replace_all(&instruction, "_").into_owned();
                bodies.entry(caller).or_default().push(instruction);
            }
        }
    }
    bodies
}

#[test]
fn each_builtin_becomes_the_listed_instructions() {
    let declarations = representatives();
    let bitcode = clang(BASE, &["-c", "-emit-llvm", "-O0", "-o", "-"], &callers(&declarations));
    let cx = ir::Context::new();
    let module = forward(cx.parse(&bitcode, BASE).unwrap());
    let mut bodies = bodies(&String::from_utf8(module.to_assembly()).unwrap());

    let mut current = String::new();
    for (index, [name, _, params]) in declarations.iter().enumerate() {
        let params = params.replace("__private", "").replace("__", "");
        let params = params.split_whitespace().collect::<Vec<_>>().join(" ");
        let body = bodies.remove(&index).unwrap_or_default().join("; ");
        writeln!(current, "{name}({params}): {body}").unwrap();
    }
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(LISTING, current).unwrap();
        return;
    }
    let listing = std::fs::read_to_string(LISTING).unwrap();
    let diff = similar::TextDiff::from_lines(&listing, &current).unified_diff().to_string();
    assert!(listing == current, "if this change is right, run `cargo xtask bless`:\n{diff}");
}
