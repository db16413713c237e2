//! The project's chores, run as `cargo xtask CHORE`. Each has its own file.
#![allow(clippy::print_stderr, clippy::print_stdout, reason = "this is a program")]

mod bench;
mod bless;
mod campaign;
mod install;
mod lit;
mod notices;
mod order;
mod package;
mod shell;

use std::process::ExitCode;

use clap::Parser;

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Lit(lit::Lit),
    Bless(bless::Bless),
    Campaign(campaign::Campaign),
    Bench(bench::Bench),
    Order(order::Order),
    Install(install::Install),
    Package(package::Package),
}

fn main() -> ExitCode {
    let result = match Chore::parse() {
        Chore::Lit(chore) => chore.run(),
        Chore::Bless(chore) => chore.run(),
        Chore::Campaign(chore) => chore.run(),
        Chore::Bench(chore) => chore.run(),
        Chore::Order(chore) => chore.run(),
        Chore::Install(chore) => chore.run(),
        Chore::Package(chore) => chore.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}
