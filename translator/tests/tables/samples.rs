//! Each sample becomes the SPIR-V that it states, is valid, and comes back.

use std::collections::HashMap;
use std::sync::LazyLock;

use llvm_spirv_translator::spirv::{Extension, Module};
use regex::{Captures, Regex};

use crate::sample_files::{Case, SAMPLES, Sample};
use crate::translate::{Check, assembly, declares, lower, raise, report, validate};

/// Whether an instruction ends as `pattern` does, in which `%_` is any id.
fn ends_with(instruction: &str, pattern: &str) -> bool {
    let mut words = instruction.split_whitespace().rev();
    pattern.split_whitespace().rev().all(|wanted| {
        words.next().is_some_and(|word| word == wanted || wanted == "%_" && word.starts_with('%'))
    })
}

fn check_instructions(module: &Module, case: &Case) -> Check {
    let assembly = assembly(module);
    for pattern in &case.spirv {
        if !assembly.lines().any(|line| ends_with(line, pattern)) {
            return Err(format!("there is no `{pattern}` in\n{assembly:.3000}"));
        }
    }
    Ok(())
}

/// IR with its metadata nodes written in place: `!a !{i32 1}` for `!a !0` and `!0 = !{i32 1}`.
fn with_nodes_in_place(ir: &str) -> String {
    /// A node may contain itself, so the replacement stops at this depth.
    const DEPTH: usize = 3;
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new("![0-9]+").unwrap());

    let nodes: HashMap<_, _> = ir.lines().filter_map(|line| line.split_once(" = ")).collect();
    let node = |number: &Captures<'_>| nodes[&number[0]].trim_start_matches("distinct ");
    let mut text = ir.to_owned();
    for _ in 0..DEPTH {
        text = NUMBER.replace_all(&text, node).into_owned();
    }
    text
}

fn check(sample: &Sample, case: &Case) -> Check {
    let source = sample.source(case);
    let module = if sample.is_only_read() {
        Module::from_assembly(source.as_bytes())
    } else {
        lower(&source, &sample.forward)
    };
    let module = module.map_err(|error| format!("forward: {error}"))?;
    check_instructions(&module, case)?;
    if sample.extension.is_some_and(|extension| !declares(&module, extension)) {
        return Err("the extension is not declared".to_owned());
    }
    match (validate(&module), &case.complaint) {
        (Ok(()), None) => {}
        (Ok(()), Some(_)) => return Err("it needs no `unvalidated`".to_owned()),
        (Err(fault), Some(complaint)) if fault.contains(complaint) => {}
        (Err(fault), _) => return Err(fault),
    }

    let returned = raise(&module, &sample.reverse).map_err(|error| format!("back: {error}"))?;
    let readable = with_nodes_in_place(&returned);
    if let Some(missing) = case.back.iter().find(|&text| !readable.contains(text)) {
        return Err(format!("there is no `{missing}` in\n{returned:.3000}"));
    }
    if sample.is_only_read() || case.is_one_way {
        return Ok(());
    }
    let again = lower(&returned, &sample.forward).map_err(|error| format!("again: {error}"))?;
    check_instructions(&again, case).map_err(|fault| format!("again: {fault}"))
}

#[test]
fn every_sample_goes_both_ways() {
    let mut faults = Vec::new();
    for sample in SAMPLES.iter() {
        for case in &sample.cases {
            if let Err(fault) = check(sample, case) {
                let extension = sample.extension.map_or("core", Extension::name);
                faults.push(format!("== {extension}: {}: {}: {fault}", sample.title, case.ir));
            }
        }
    }
    report(&faults);
}
