//! The `llvm-spirv` program: flags, files and exit statuses around the translator.
//!
//! It is a library so that the C library can take the same flags. Rust programs use the crate
//! `llvm-spirv-translator`.

mod args;
mod batch;
mod crash;
pub mod embedded;
mod failure;
mod files;
pub mod guard;
pub mod heap;
mod input;
mod inspect;
mod job;
mod link;
pub mod report;
mod round_trip;
mod run;
mod spec_const;
mod spelling;
mod workers;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use translator::spirv::Extension;
use translator::{Error, Kind, Result};

use crate::args::Arguments;
use crate::failure::{Failure, Policy};
use crate::guard::{catch_panic, isolate};
use crate::inspect::Inspection;
use crate::job::Job;
use crate::run::Run;
use crate::spelling::Stop;

/// The exit status for an unknown flag or value.
const BAD_FLAG: u8 = 1;

/// The size up to which an input cannot nest beyond the ordinary stack.
const SMALL_INPUT_BYTES: u64 = 32 << 10;

/// Does what the process's arguments ask for, and gives the exit status.
pub fn main(arguments: impl Iterator<Item = OsString>) -> u8 {
    let words = spelling::expand_files(arguments);
    // Under --round-trip the status 1 means a changed program, so no failure may have it. The
    // words are searched too, because a mistake in them leaves no parsed flags.
    let mut is_round_trip =
        words.iter().flatten().any(|word| word == "--round-trip" || word == "-round-trip");
    let result = match words.and_then(spelling::parse) {
        Ok(args) => {
            is_round_trip |= args.check.round_trip;
            let policy = Policy::of(&args);
            policy.apply_to_crashes();
            dispatch(&args).map_err(|failure| policy.apply(failure))
        }
        Err(Stop::Help(text)) => print(&text).map(|()| 0).map_err(Failure::from),
        Err(Stop::Mistake(message)) => {
            let message = format!("llvm-spirv: {message}");
            Err(Failure { message, status: BAD_FLAG, is_of_translation: false })
        }
    };
    result.unwrap_or_else(|Failure { message, status, .. }| {
        print_error(message);
        if is_round_trip { round_trip::error_status(status) } else { status }
    })
}

/// Does the work, and gives the exit status.
fn dispatch(args: &Arguments) -> Result<u8, Failure> {
    if let Some(text) = information(args) {
        print(&text)?;
    } else if args.check.round_trip {
        return isolate(|| Ok(round_trip::run(args)))?;
    } else if is_small(args) {
        catch_panic(|| execute(args))?;
    } else {
        isolate(|| execute(args))?;
    }
    Ok(0)
}

/// The answer, if the flags only ask a question about the program.
fn information(args: &Arguments) -> Option<String> {
    let asks = |list: &[String]| list.iter().any(|item| item == "help");
    if args.version {
        let ours = env!("CARGO_PKG_VERSION");
        let llvm = translator::llvm_version();
        Some(format!("llvm-spirv {ours}\nLLVM version {llvm}\n"))
    } else if asks(&args.both.spirv_ext) {
        Some(Extension::all().map(|extension| format!("{extension}\n")).collect())
    } else if asks(&args.inside.passes) || asks(&args.inside.print_after) {
        Some(inspect::pass_names(&args.modes).iter().map(|name| format!("{name}\n")).collect())
    } else {
        None
    }
}

fn execute(args: &Arguments) -> Result<()> {
    let job = &Job::new(args)?;
    let inspection = &Inspection::new(args)?;
    for note in job::ignored_options(args) {
        print_error(note);
    }
    if let Job::Forward { options, form } = job
        && args.modes.link
    {
        return link::files(&args.inputs, args.output.as_deref(), options, *form, inspection);
    }
    if let Some(directory) = &args.out_dir {
        return batch::translate(job, inspection, &args.inputs, directory, args.jobs);
    }
    let input = args.inputs.first().map_or(Path::new(files::STANDARD), PathBuf::as_path);
    let output = match (job.suffix(), &args.output) {
        (Some(_), Some(named)) => named.clone(),
        (Some(suffix), None) if input != files::STANDARD => {
            let output = input.with_extension(suffix);
            batch::spare_inputs(&args.inputs, std::slice::from_ref(&output))?;
            output
        }
        _ => files::STANDARD.into(),
    };
    Run {
        job,
        inspection,
        input,
        output: &output,
        constants: &[],
        is_last: true,
        warn: &|warning| print_error(warning),
    }
    .execute()
}

/// Whether there is one input, and it is a small file. Making a larger stack would be a
/// noticeable part of its time.
fn is_small(args: &Arguments) -> bool {
    let [input] = &args.inputs[..] else { return false };
    input != Path::new(files::STANDARD)
        && input.metadata().is_ok_and(|file| file.is_file() && file.len() <= SMALL_INPUT_BYTES)
}

fn usage(message: impl Into<String>) -> Error {
    Error::new(Kind::Usage, message)
}

fn print(text: &str) -> Result<()> {
    run::write(Path::new(files::STANDARD), text.as_bytes())
}

fn print_error(message: impl Display) {
    // If standard error is closed, there is nobody to tell.
    io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}
