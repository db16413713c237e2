//! Translates many files into one directory.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use translator::Result;

use crate::inspect::Inspection;
use crate::job::Job;
use crate::run::Run;
use crate::workers::{self, Outcome, Report};
use crate::{files, input, print_error, usage};

/// Translates each input into the directory. A failure does not stop the other files.
pub fn translate(
    job: &Job,
    inspection: &Inspection,
    inputs: &[PathBuf],
    directory: &Path,
    jobs: Option<NonZeroUsize>,
) -> Result<()> {
    let outputs = prepare(inputs, directory, job.suffix().unwrap_or_default())?;
    let outcomes = workers::map(inputs.len(), jobs, &|index, warn| {
        let (input, output) = (&inputs[index], &outputs[index]);
        Run { job, inspection, input, output, constants: &[], is_last: false, warn }.execute()?;
        Ok(Report::default())
    });
    summarize(inputs, &outcomes)
}

/// Refuses outputs whose names the user has not chosen, if one of them is an input.
pub fn spare_inputs(inputs: &[PathBuf], outputs: &[PathBuf]) -> Result<()> {
    let existing: HashMap<_, _> =
        outputs.iter().filter_map(|output| Some((files::identity(output)?, output))).collect();
    if existing.is_empty() {
        return Ok(());
    }
    let clash = |input| Some((input, existing.get(&files::identity(input)?)?));
    let Some((input, output)) = inputs.iter().map(PathBuf::as_path).find_map(clash) else {
        return Ok(());
    };
    let [input, output] = [input, output].map(input::name);
    Err(usage(format!("The output {output} would overwrite the input {input}"))
        .help("name another output with -o, or another directory with --out-dir"))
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
    spare_inputs(inputs, &outputs)?;
    std::fs::create_dir_all(directory).map_err(|error| {
        usage(format!("Cannot create {}: {}", directory.display(), files::reason(&error)))
    })?;
    Ok(outputs)
}

/// Prints each error. The result names every file that failed.
pub fn summarize(inputs: &[PathBuf], outcomes: &[Outcome]) -> Result<()> {
    let mut failed = Vec::new();
    for (input, outcome) in inputs.iter().zip(outcomes) {
        if let Err(failure) = outcome {
            print_error(format_args!("{}: {}", input::name(input), failure.message));
            failed.push(input::name(input));
        }
    }
    if failed.is_empty() {
        return Ok(());
    }
    let names = failed.join("\n  ");
    Err(usage(format!("{} of {} files failed:\n  {names}", failed.len(), inputs.len())))
}
