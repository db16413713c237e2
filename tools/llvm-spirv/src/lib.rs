//! The `llvm-spirv` program: flags, files and exit statuses around the translator.
//!
//! It is a library so that the C library can take the same flags. Rust programs use the crate
//! `llvm-spirv-translator`.

mod args;
mod batch;
pub mod embedded;
mod files;
pub mod guard;
mod input;
mod inspect;
mod job;
pub mod pages;
mod report;
mod round_trip;
mod run;
mod spec_const;
mod spelling;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use translator::spirv::Extension;
use translator::{Error, Kind, PASSES, Result, ir};

use crate::args::Arguments;
use crate::guard::worker;
use crate::inspect::Inspection;
use crate::job::Job;
use crate::run::Run;
use crate::spelling::Stop;

/// Does what the process's arguments ask for.
pub fn main() -> ExitCode {
    let words = spelling::expand_files(std::env::args_os().skip(1));
    // A mistake in the flags must not look like a changed program either.
    let mut is_round_trip =
        words.iter().flatten().any(|word| word == "--round-trip" || word == "-round-trip");
    let fail = |error: Error| {
        complain(&error);
        Err(error.kind().status())
    };
    let execute = |args| guard::catch_panic(|| execute(args));
    let parsed = words.and_then(spelling::parse);
    let status = match &parsed {
        Ok(args) if let Some(text) = information(args) => print(&text).map(|()| 0).or_else(fail),
        Ok(args) if args.check.round_trip => {
            is_round_trip = true;
            on_large_stack(|| round_trip::run(args)).or_else(fail)
        }
        Ok(args) if is_small(args) => execute(args).map(|()| 0).or_else(fail),
        Ok(args) => on_large_stack(|| execute(args)).map(|()| 0).or_else(fail),
        Err(Stop::Help(text)) => print(text).map(|()| 0).or_else(fail),
        Err(Stop::Mistake(message)) => {
            complain(format_args!("llvm-spirv: {message}"));
            Err(1)
        }
    };
    let failure = |status| if is_round_trip { round_trip::error_status(status) } else { status };
    status.unwrap_or_else(failure).into()
}

/// The answer, if the flags only ask a question about the program.
fn information(args: &Arguments) -> Option<String> {
    let asks = |list: &[String]| list.iter().any(|item| item == "help");
    if args.version {
        let (ours, llvm) = (env!("CARGO_PKG_VERSION"), ir::llvm_version());
        Some(format!("llvm-spirv {ours}\nLLVM version {llvm}\n"))
    } else if asks(&args.both.spirv_ext) {
        Some(Extension::all().map(|extension| format!("{extension}\n")).collect())
    } else if asks(&args.inside.passes) || asks(&args.inside.print_after) {
        Some(PASSES.iter().map(|pass| format!("{}\n", pass.name())).collect())
    } else {
        None
    }
}

fn execute(args: &Arguments) -> Result<()> {
    let (job, inspection) = (&Job::new(args)?, &Inspection::new(&args.inside)?);
    job::ignored_options(args).iter().for_each(complain);
    if let Some(directory) = &args.out_dir {
        return batch::translate(job, inspection, &args.inputs, directory, args.jobs);
    }
    let input = args.inputs.first().map_or(Path::new(files::STANDARD), PathBuf::as_path);
    let output = match (job.suffix(), &args.output) {
        (Some(_), Some(named)) => named.clone(),
        (Some(suffix), None) if input != files::STANDARD => input.with_extension(suffix),
        _ => files::STANDARD.into(),
    };
    Run {
        job,
        inspection,
        input,
        output: &output,
        is_last: true,
        warn: &|warning| complain(warning),
    }
    .execute()
}

/// Whether the one input is too short to nest beyond the ordinary stack. Starting a thread would
/// be a noticeable part of its time.
fn is_small(args: &Arguments) -> bool {
    let is_short = |file: std::fs::Metadata| file.is_file() && file.len() <= 32 << 10;
    matches!(&args.inputs[..], [input] if input != Path::new(files::STANDARD) && input.metadata().is_ok_and(is_short))
}

/// Where there is no room for such a stack, the ordinary one has to do.
fn on_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| match worker().spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}

fn usage(message: impl Into<String>) -> Error {
    Error::new(Kind::Usage, message)
}

fn print(text: &str) -> Result<()> {
    run::write(Path::new(files::STANDARD), text.as_bytes())
}

fn complain(message: impl Display) {
    // If standard error is closed, there is nobody to tell.
    io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}
