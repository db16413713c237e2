//! Usage: `forward SECONDS [FIRST] [--refusals]`
//!
//! Runs the forward fuzzer's cases from number `FIRST` on, and saves the first case of each kind of
//! fault in `test/fuzz/artifacts/forward`. After a crash, `current.ll` there is the case that
//! caused it. `--refusals` also saves one case of each kind of refusal, and marks those that only
//! the translator's own check objects to.
#![allow(clippy::print_stdout, reason = "this is a program")]

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant, UNIX_EPOCH};

use llvm_spirv_fuzz::forward::{Case, Outcome, Seeds};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (switches, numbers): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg == "--refusals");
    let seconds = numbers.first().ok_or("usage: forward SECONDS [FIRST] [--refusals]")?.parse()?;
    let first = match numbers.get(1) {
        Some(first) => first.parse()?,
        None => UNIX_EPOCH.elapsed()?.as_secs() * 1_000_000,
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("artifacts/forward");
    fs::create_dir_all(&folder)?;

    let seeds = Seeds::of_test_cases();
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut counts = BTreeMap::<_, u64>::new();
    let mut kinds = HashSet::new();
    println!("starting at case {first}");
    for number in (first..).take_while(|_| Instant::now() < end) {
        let case = Case::new(&seeds, number);
        fs::write(folder.join("current.ll"), case.to_file())?;
        let (outcome, message) = match case.run() {
            Outcome::Valid => ("valid", None),
            Outcome::Unjudged => ("unknown to spirv-val", None),
            Outcome::Refused(_) if switches.is_empty() => ("refused", None),
            Outcome::Refused(error) if case.is_valid_unchecked() => {
                ("refused by the check alone", Some(error.message().to_owned()))
            }
            Outcome::Refused(error) => ("refused", Some(error.message().to_owned())),
            Outcome::Fault(message) => ("faulty", Some(message)),
        };
        *counts.entry(outcome).or_default() += 1;
        if let Some(message) = message.filter(|message| kinds.insert((outcome, kind(message)))) {
            fs::write(folder.join(format!("{number}.ll")), case.to_file())?;
            println!("{number}.ll is {outcome}: {:.300}", message.replace('\n', " "));
        }
    }
    fs::remove_file(folder.join("current.ll"))?;
    for (outcome, count) in &counts {
        println!("{count} {outcome}");
    }
    Ok(if counts.contains_key("faulty") { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The first line of a message, without the numbers, names and types that vary within a kind.
fn kind(message: &str) -> String {
    let line = message.lines().next().unwrap_or_default();
    let cause = line.split(", but is").next().unwrap_or_default();
    cause.split(' ').filter(|word| !word.contains(|c: char| c.is_numeric() || c == '%')).collect()
}
