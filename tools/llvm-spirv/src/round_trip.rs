//! `--round-trip`: checks each input, and reports to people or to scripts.

use std::path::{Path, PathBuf};

use console::Style;
use serde_json::json;
use translator::compare::{self, Comparison, LostHint, TrustedRewrite};
use translator::internal::{self, ir, llvm_round_trip, read_spirv};
use translator::spirv::Form;
use translator::{Result, ToLlvm, ToSpirv};

use crate::args::Arguments;
use crate::crash::Blame;
use crate::failure::Failure;
use crate::input::{name, print_warnings, read_file, read_llvm};
use crate::workers::{self, Report};
use crate::{batch, files, job, print, run};

/// The exit status when a program has changed. Errors have higher ones.
const DIFFERENT: u8 = 1;

/// The summary names only the commonest lost hints.
const HINTS_IN_SUMMARY: usize = 5;

struct RoundTrip {
    forward: ToSpirv,
    reverse: ToLlvm,
    against: Option<PathBuf>,
    as_json: bool,
}

/// Checks every input, and gives the exit status.
pub fn run(args: &Arguments) -> Result<u8, Failure> {
    let (forward, reverse) = job::both_directions(args)?;
    let as_json = args.check.json;
    let job = RoundTrip { forward, reverse, against: args.check.against.clone(), as_json };
    let suffix = if as_json { "json" } else { "diff" };
    let outputs = match (&args.out_dir, &args.output) {
        (Some(directory), _) => batch::prepare(&args.inputs, directory, suffix)?,
        (_, output) => output.iter().filter(|&path| path != files::STANDARD).cloned().collect(),
    };
    let standard = [files::STANDARD.into()];
    let inputs = if args.inputs.is_empty() { &standard[..] } else { &args.inputs };
    let mut results = workers::map(inputs.len(), args.jobs, &|index, warn| {
        let comparison = job.check(&inputs[index], warn)?;
        let report = job.report(&inputs[index], &comparison);
        if let Some(output) = outputs.get(index) {
            run::write(output, report.as_bytes())?;
        }
        Ok(Report {
            text: report,
            status: if comparison.differences.is_empty() { 0 } else { DIFFERENT },
        })
    });
    for (input, result) in inputs.iter().zip(&results) {
        match result {
            Ok(report) => print(&colored(&report.text))?,
            Err(error) if as_json => print(&failure(input, error))?,
            Err(_) => {}
        }
    }
    let status = results.iter().flatten().map(|report| report.status).max();
    if inputs.len() > 1 || args.out_dir.is_some() {
        batch::summarize(inputs, &results)?;
    } else {
        results.remove(0)?;
    }
    Ok(status.unwrap_or(0))
}

impl RoundTrip {
    fn check(&self, path: &Path, warn: &dyn Fn(&str)) -> Result<Comparison> {
        let Self { forward, reverse, .. } = self;
        let input = read_file(path, true)?;
        let against = self.against.as_deref().map(|path| {
            let module = read_file(path, false).and_then(|bytes| read_spirv(&bytes));
            module.map_err(|error| error.at_source(name(path)))
        });
        let against = against.transpose()?;
        if Form::of(&input).is_some() {
            return compare::spirv_round_trip(
                &read_spirv(&input)?,
                against.as_ref(),
                forward,
                reverse,
            );
        }
        let mut blame = Blame::reading(&name(path), &input);
        let cx = ir::Context::new();
        let module = read_llvm(&cx, &input, path)?;
        let end_reading = &mut |_| blame.end_reading();
        let comparison = llvm_round_trip(&module, against.as_ref(), forward, reverse, end_reading);
        print_warnings(&module, path, warn);
        comparison
            .map_err(|error| internal::complete_error(error, &input, forward, internal::to_spirv))
    }

    fn report(&self, input: &Path, comparison: &Comparison) -> String {
        let Comparison { differences, lost_hints, functions, trusted, doubts, .. } = comparison;
        if self.as_json {
            let differences =
                differences.iter().map(|it| json!({ "place": it.place, "diff": it.diff }));
            let hints = lost_hints.iter().map(|it| json!({ "hint": it.hint, "count": it.count }));
            let trusted = trusted.iter().map(|it| json!({ "pass": it.pass, "count": it.count }));
            let doubts = doubts.iter().map(|it| json!({ "place": it.place, "reason": it.reason }));
            let report = json!({
                "input": input.to_string_lossy(),
                "result": if differences.len() == 0 { "same" } else { "different" },
                "functions": functions,
                "differences": differences.collect::<Vec<_>>(),
                "lost_hints": hints.collect::<Vec<_>>(),
                "trusted_rewrites": trusted.collect::<Vec<_>>(),
                "cannot_tell": doubts.collect::<Vec<_>>(),
            });
            return format!("{report}\n");
        }
        let input = name(input);
        let hints = hint_summary(lost_hints) + &trust_summary(trusted);
        let doubts: String = doubts
            .iter()
            .map(|it| format!("cannot tell of {}: {}\n", it.place, it.reason))
            .collect();
        if differences.is_empty() {
            return format!(
                "{input}: same program ({}); {hints}\n{doubts}",
                counted(*functions, "function")
            );
        }
        let after =
            self.against.as_deref().map_or_else(|| format!("{input}, after the round trip"), name);
        let hunks: String = differences.iter().map(|difference| &*difference.diff).collect();
        let places = counted(differences.len(), "place");
        format!(
            "{input}: different program ({places}); {hints}\n--- {input}\n+++ {after}\n{hunks}{doubts}"
        )
    }
}

/// What scripts get for an input that could not be checked.
fn failure(input: &Path, error: &Failure) -> String {
    let report = json!({
        "input": input.to_string_lossy(),
        "result": "error",
        "status": error_status(error.status),
        "message": error.message,
    });
    format!("{report}\n")
}

/// An error's exit status under `--round-trip`: its usual one, unless that is [`DIFFERENT`].
pub fn error_status(usual: u8) -> u8 {
    usual.max(DIFFERENT + 1)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn hint_summary(lost: &[LostHint]) -> String {
    if lost.is_empty() {
        return "no hint lost".to_owned();
    }
    let (shown, rest) = lost.split_at(lost.len().min(HINTS_IN_SUMMARY));
    let mut items: Vec<_> =
        shown.iter().map(|it| format!("{} ({})", it.hint.escape_debug(), it.count)).collect();
    if !rest.is_empty() {
        items.push(counted(rest.len(), "more kind"));
    }
    format!("lost hints: {}", items.join(", "))
}

fn trust_summary(trusted: &[TrustedRewrite]) -> String {
    let items: Vec<_> = trusted.iter().map(|it| format!("{} ({})", it.pass, it.count)).collect();
    if items.is_empty() {
        String::new()
    } else {
        format!("; trusted rewrites: {}", items.join(", "))
    }
}

/// A report with its diff in colour, if standard output is a terminal that wants it.
fn colored(report: &str) -> String {
    let paint = |(number, line): (usize, &str)| {
        let style = match line.as_bytes().first() {
            // The summary comes first, and then the two lines that name the sides.
            _ if number == 0 => Style::new(),
            Some(b'-' | b'+') if number < 3 => Style::new().bold(),
            Some(b'-') => Style::new().red(),
            Some(b'+') => Style::new().green(),
            Some(b'@') => Style::new().cyan(),
            _ => Style::new(),
        };
        format!("{}\n", style.apply_to(line))
    };
    report.lines().enumerate().map(paint).collect()
}
