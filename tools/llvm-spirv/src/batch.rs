//! Translates many files into one directory, on several threads.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use indicatif::ProgressBar;
use translator::{Error, Result};

use crate::job::Job;
use crate::run::Run;
use crate::{complain, files, output_name, usage, worker};

struct Item<'a> {
    input: &'a Path,
    output: PathBuf,
    failure: OnceLock<Error>,
}

/// A failure does not stop the other files. The error names every file that failed.
pub fn run(
    job: &Job,
    inputs: &[PathBuf],
    directory: &Path,
    threads: Option<NonZeroUsize>,
) -> Result<()> {
    let items = plan(job, inputs, directory)?;
    std::fs::create_dir_all(directory).map_err(|error| {
        usage(format!("Cannot create {}: {}", directory.display(), files::reason(&error)))
    })?;

    let (next, progress) = (AtomicUsize::new(0), ProgressBar::new(items.len() as u64));
    let work = || {
        while let Some(Item { input, output, failure }) =
            items.get(next.fetch_add(1, Ordering::Relaxed))
        {
            let warn = |warning: &str| progress.suspend(|| complain(warning));
            if let Err(error) = (Run { job, input, output, is_last: false, warn: &warn }).execute()
            {
                failure.get_or_init(|| error);
            }
            progress.inc(1);
        }
    };
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    thread::scope(|scope| {
        // If the system refuses a thread, the others take its share.
        (1..threads.min(items.len())).find(|_| worker().spawn_scoped(scope, work).is_err());
        work();
    });
    progress.finish_and_clear();
    summarize(&items)
}

fn plan<'a>(job: &Job, inputs: &'a [PathBuf], directory: &Path) -> Result<Vec<Item<'a>>> {
    if inputs.is_empty() {
        return Err(usage("--out-dir needs at least one input file"));
    }
    let mut writers = HashMap::new();
    let item = |input: &'a PathBuf| {
        let name = output_name(job, input);
        let name = name.file_name().filter(|&name| name != files::STANDARD);
        let output = directory.join(name.ok_or_else(|| {
            usage(format!("--out-dir cannot name the output of '{}'", input.display()))
        })?);
        match writers.insert(output.clone(), input) {
            Some(other) => Err(usage(format!(
                "{} and {} would both be written to {}",
                other.display(),
                input.display(),
                output.display()
            ))),
            None => Ok(Item { input, output, failure: OnceLock::new() }),
        }
    };
    inputs.iter().map(item).collect()
}

fn summarize(items: &[Item<'_>]) -> Result<()> {
    let mut failed = Vec::new();
    for Item { input, failure, .. } in items {
        if let Some(error) = failure.get() {
            let name = input.to_string_lossy().replace(char::is_control, "\u{fffd}");
            complain(format_args!("{name}: {error}"));
            failed.push(name);
        }
    }
    match failed.len() {
        0 => Ok(()),
        count => Err(usage(format!(
            "{count} of {} files failed:\n  {}",
            items.len(),
            failed.join("\n  ")
        ))),
    }
}
