//! Works through many files, on several threads.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use indicatif::ProgressBar;
use translator::Result;

use crate::guard::{catch_panic, worker};
use crate::inspect::Inspection;
use crate::job::Job;
use crate::run::Run;
use crate::{files, input, print_error, usage};

/// Translates each input into the directory. A failure does not stop the other files.
pub fn translate(
    job: &Job,
    inspection: &Inspection,
    inputs: &[PathBuf],
    directory: &Path,
    threads: Option<NonZeroUsize>,
) -> Result<()> {
    let outputs = prepare(inputs, directory, job.suffix().unwrap_or_default())?;
    let results = map(inputs.len(), threads, |index, warn| {
        Run {
            job,
            inspection,
            input: &inputs[index],
            output: &outputs[index],
            constants: &[],
            is_last: false,
            warn,
        }
        .execute()
    });
    summarize(inputs, &results)
}

/// The results of `work` for the numbers below `count`, in their order. `work` gets a way to warn
/// that does not disturb the progress bar.
pub fn map<T: Send + Sync>(
    count: usize,
    threads: Option<NonZeroUsize>,
    work: impl Fn(usize, &dyn Fn(&str)) -> Result<T> + Sync,
) -> Vec<Result<T>> {
    let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let progress = if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
    let warn = |warning: &str| progress.suspend(|| print_error(warning));
    let work_through = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(result) = results.get(index) else { break };
            result.get_or_init(|| catch_panic(|| work(index, &warn)));
            progress.inc(1);
        }
    };
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        for _ in 1..threads.min(count) {
            if worker().spawn_scoped(scope, work_through).is_err() {
                break;
            }
        }
        work_through();
    });
    progress.finish_and_clear();
    results.into_iter().map(|result| result.into_inner().expect("each index was taken")).collect()
}

/// Creates the directory, and names the output of each input in it.
pub fn prepare(inputs: &[PathBuf], directory: &Path, suffix: &str) -> Result<Vec<PathBuf>> {
    if inputs.is_empty() {
        return Err(usage("--out-dir needs at least one input file"));
    }
    let mut outputs = Vec::new();
    let mut writers = HashMap::new();
    for input in inputs {
        let name = input.file_name().filter(|&name| name != files::STANDARD).ok_or_else(|| {
            usage(format!("--out-dir cannot name the output of '{}'", input.display()))
        })?;
        let output = directory.join(name).with_extension(suffix);
        if let Some(other) = writers.insert(output.clone(), input) {
            let [other, input, output] = [other, input, &output].map(|path| path.display());
            return Err(usage(format!("{other} and {input} would both be written to {output}")));
        }
        outputs.push(output);
    }
    std::fs::create_dir_all(directory).map_err(|error| {
        usage(format!("Cannot create {}: {}", directory.display(), files::reason(&error)))
    })?;
    Ok(outputs)
}

/// Prints each error. The result names every file that failed.
pub fn summarize<T>(inputs: &[PathBuf], results: &[Result<T>]) -> Result<()> {
    let mut failed = Vec::new();
    for (input, result) in inputs.iter().zip(results) {
        if let Err(error) = result {
            print_error(format_args!("{}: {error}", input::name(input)));
            failed.push(input::name(input));
        }
    }
    if failed.is_empty() {
        return Ok(());
    }
    let names = failed.join("\n  ");
    Err(usage(format!("{} of {} files failed:\n  {names}", failed.len(), inputs.len())))
}
