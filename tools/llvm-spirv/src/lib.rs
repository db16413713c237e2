//! The `llvm-spirv` program: flags, files and exit statuses around the translator.
//!
//! It is a library so that the C library can take the same flags. Rust programs use the crate
//! `llvm-spirv-translator`.

mod args;
mod batch;
pub mod embedded;
mod files;
mod job;
mod report;
mod run;
mod spec_const;
mod spelling;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use translator::spirv::Extension;
use translator::{Error, Kind, Result, ir};

use crate::args::Arguments;
use crate::job::Job;
use crate::run::Run;
use crate::spelling::Stop;

/// LLVM recurses over types, constants and metadata. Only the part in use takes memory.
const STACK_BYTES: usize = 256 << 20;

/// Does what the process's arguments ask for.
pub fn main() -> ExitCode {
    let result = match spelling::parse(std::env::args_os().skip(1)) {
        Ok(args) => on_large_stack(|| execute(&args)),
        Err(Stop::Help(text)) => print(&text),
        Err(Stop::Mistake(message)) => {
            complain(format_args!("llvm-spirv: {message}"));
            return ExitCode::FAILURE;
        }
    };
    result.map_or_else(
        |error| {
            complain(&error);
            error.kind().status().into()
        },
        |()| ExitCode::SUCCESS,
    )
}

fn execute(args: &Arguments) -> Result<()> {
    if args.version {
        return print(&format!(
            "llvm-spirv {}\nLLVM version {}\n",
            env!("CARGO_PKG_VERSION"),
            ir::llvm_version()
        ));
    }
    if args.both.spirv_ext.iter().any(|item| item == "help") {
        return print(
            &Extension::all().map(|extension| format!("{extension}\n")).collect::<String>(),
        );
    }
    let job = Job::new(args)?;
    job::ignored_options(args).iter().for_each(complain);
    if let Some(directory) = &args.out_dir {
        return batch::run(&job, &args.inputs, directory, args.jobs);
    }
    let input = args.inputs.first().map_or(Path::new(files::STANDARD), PathBuf::as_path);
    let output = args
        .output
        .clone()
        .filter(|_| job.suffix().is_some())
        .unwrap_or_else(|| output_name(&job, input));
    Run { job: &job, input, output: &output, is_last: true, warn: &|warning| complain(warning) }
        .execute()
}

/// The output for an input, when none is named.
fn output_name(job: &Job, input: &Path) -> PathBuf {
    match job.suffix() {
        Some(suffix) if input != files::STANDARD => input.with_extension(suffix),
        _ => files::STANDARD.into(),
    }
}

/// A thread that can translate.
fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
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
