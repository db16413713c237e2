//! Runs translated kernels on an OpenCL runtime and compares the values that they compute.
#![allow(clippy::print_stderr, clippy::print_stdout, reason = "this is a program")]

mod case;
mod device;
mod differential;
mod generate;
mod steps;

use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

#[derive(Parser)]
#[command(name = "execute", about)]
struct Arguments {
    /// The translator under test
    #[arg(long, global = true, default_value = "llvm-spirv")]
    tool: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Prints what the OpenCL runtime can do, as lit features
    Features,
    /// Runs a file's LAUNCH lines as translated, and again after a round trip
    Case {
        /// OpenCL C, which is compiled at -O0 and at -O2; LLVM IR; or .spvasm, which runs as it is
        file: PathBuf,
        /// Also runs the reverse translation after `opt -O2`, as a driver would
        #[arg(long)]
        optimise: bool,
        /// Flags for forward translation
        #[arg(last = true)]
        flags: Vec<String>,
    },
    /// Prints the programs of some seeds as a case, with the values that lli computes
    Generate {
        #[arg(value_parser = seeds, value_name = "FIRST..END")]
        seeds: Range<u64>,
    },
    /// Runs generated programs as cases
    Differential {
        #[arg(value_parser = seeds, value_name = "FIRST..END")]
        seeds: Range<u64>,
        /// The folder for the programs that fail
        #[arg(long)]
        keep: PathBuf,
        /// Flags for forward translation
        #[arg(last = true)]
        flags: Vec<String>,
    },
}

fn seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let range = text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("expected a range such as 0..100")
}

fn run(Arguments { tool, command }: Arguments) -> Result<()> {
    match command {
        Command::Features => {
            for name in device::features() {
                println!("{name}");
            }
        }
        Command::Case { file, optimise, flags } => steps::check(&tool, &file, optimise, &flags)?,
        Command::Generate { seeds } => print!("{}", differential::case(seeds)?),
        Command::Differential { seeds, keep, flags } => {
            differential::campaign(&tool, seeds, &keep, &flags)?
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("{problem}");
            ExitCode::FAILURE
        }
    }
}
