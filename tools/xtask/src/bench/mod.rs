//! The benchmark: llvm-spirv, its peers and the floor, in one run on the same inputs.

mod chart;
pub mod inputs;
mod khronos;
mod library;
mod report;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use self::khronos::Khronos;
use self::library::LibraryRace;
use crate::shell::{
    DEFAULT_LLVM, build_tool, cargo, llvm_programs, root, run, set_up, target, write,
};

/// Measure CPU time and memory, and update docs/performance.md and its chart
#[derive(clap::Args)]
pub struct Bench {
    /// The llvm-spirv to measure [default: a fresh release build]
    #[arg(long, value_name = "PATH")]
    tool: Option<PathBuf>,
    /// The Khronos program, for LLVM 19 or later [default: Debian's for LLVM 22, which is fetched]
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    /// How often to run each program on each input; the best run counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Print the table, and leave the documentation alone
    #[arg(long)]
    no_docs: bool,
}

/// What a set of inputs costs, one process for each.
#[derive(Clone, Copy, Default)]
struct Cost {
    /// User and system time, in all.
    seconds: f64,
    /// The highest peak of resident memory.
    bytes: u64,
}

/// One workload in one direction.
struct Row {
    name: String,
    inputs: usize,
    ours: Cost,
    peer: Cost,
    /// `None` for SPIR-V input, and if it does not translate every input.
    back_end: Option<Cost>,
    /// `None` for calls of the library, which have no figures for memory either.
    floor: Option<Cost>,
}

/// A command line that ends in `INPUT -o OUTPUT`.
pub struct Program(Vec<OsString>);

impl Program {
    fn new(path: impl Into<OsString>, flags: &[&str]) -> Self {
        Self([path.into()].into_iter().chain(flags.iter().map(Into::into)).collect())
    }

    fn with(&self, flag: &str) -> Self {
        Self([&self.0[..], &[flag.into()]].concat())
    }

    fn command(&self, input: &Path, output: &Path) -> Command {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).arg(input).arg("-o").arg(output);
        command
    }

    /// The program, stopped after 20 seconds.
    fn limited(&self) -> Self {
        Self([&["timeout".into(), "20".into()], &self.0[..]].concat())
    }

    fn translates(&self, input: &Path, output: &Path) -> Result<bool> {
        Ok(self.limited().command(input, output).output()?.status.success())
    }

    fn cost(&self, input: &Path, output: &Path) -> Result<Cost> {
        let mut command = self.command(input, output);
        let run = command.stderr(Stdio::null()).spawn()?.wait4()?;
        ensure!(run.status.success(), "{command:?} ended with {}", run.status);
        let seconds = (run.rusage.utime + run.rusage.stime).as_secs_f64();
        Ok(Cost { seconds, bytes: run.rusage.maxrss })
    }
}

struct Race {
    ours: Program,
    peer: Program,
    back_end: Program,
    floor: Program,
    rounds: u32,
    folder: PathBuf,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        set_up(&format!("need_llvm {DEFAULT_LLVM}; need_packages clang-19"))?;
        let khronos = Khronos::fetch()?;
        let peer = self.peer.map_or_else(|| khronos.program(), |path| Program::new(path, &[]));
        let tool = self.tool.map_or_else(|| build_tool("release"), Ok)?;
        run(cargo().args(["build", "--release", "--package=llvm-spirv", "--example=floor"]))?;
        let llc = llvm_programs(DEFAULT_LLVM)?.join("llc");
        let race = Race {
            ours: Program::new(tool, &[]),
            peer,
            back_end: Program::new(llc, &["-O0", "-mtriple=spirv64", "-filetype=obj"]),
            floor: Program::new(target().join("release/examples/floor"), &[]),
            rounds: self.rounds,
            folder: target().join("bench"),
        };
        let library = LibraryRace::build(&khronos, &race.folder)?;
        let mut rows = Vec::new();
        for (name, modules) in inputs::workloads(&race.folder, &race.peer)? {
            eprintln!("Measuring {name}");
            rows.extend(race.both_ways(name, &modules)?);
            rows.extend(library.both_ways(name, &modules, self.rounds)?);
        }
        rows.sort_by_key(|row| row.floor.is_some());
        let text = report::tables(&rows, &machine()?, self.rounds);
        print!("{text}");
        if self.no_docs {
            return Ok(());
        }
        write(&root().join("docs/performance.svg"), chart::draw(&rows)?)?;
        let page = root().join("docs/performance.md");
        write(&page, report::splice(&fs::read_to_string(&page)?, &text)?)
    }
}

impl Race {
    /// Modules that the peer cannot take there and back are left out. Both read its SPIR-V.
    fn both_ways(&self, name: &str, modules: &[PathBuf]) -> Result<[Row; 2]> {
        // Khronos aborts on an enqueue in its default environment.
        let [ours_back, peer_back] =
            [&self.ours, &self.peer].map(|it| it.with("-r").with("--spirv-target-env=CL2.0"));
        let mut ir = Vec::new();
        let mut spirv = Vec::new();
        let mut results = Vec::new();
        for module in modules {
            let there = module.with_extension("spv");
            let back = module.with_extension("back.bc");
            if self.peer.translates(module, &there)? && peer_back.translates(&there, &back)? {
                run(&mut ours_back.command(&there, &back))?;
                ir.push(module.clone());
                spirv.push(there);
                results.push(back);
            }
        }
        ensure!(!ir.is_empty(), "the peer translates no module of {name}");
        let output = self.folder.join("output");
        // It is too slow for several rounds.
        let back_end = ir.iter().try_fold(Cost::default(), |sum, module| {
            let cost = self.back_end.limited().cost(module, &output).ok()?;
            Some(Cost { seconds: sum.seconds + cost.seconds, bytes: sum.bytes.max(cost.bytes) })
        });

        let [ours, peer, floor] =
            self.costs([&self.ours, &self.peer, &self.floor.with("verify")], &ir)?;
        let inputs = ir.len();
        let floor = Some(floor);
        let forward = Row { name: format!("{name}, forward"), inputs, ours, peer, back_end, floor };

        let [ours, peer] = self.costs([&ours_back, &peer_back], &spirv)?;
        // To have a module to verify and write, the floor must parse one, which is not counted.
        let stages = ["start", "parse", "write"].map(|stage| self.floor.with(stage));
        let [start, parse, mut floor] = self.costs(stages.each_ref(), &results)?;
        floor.seconds -= parse.seconds - start.seconds;
        let floor = Some(floor);
        Ok([
            forward,
            Row { name: format!("{name}, reverse"), inputs, ours, peer, back_end: None, floor },
        ])
    }

    /// The programs take turns, so that a change in the machine's load touches all alike.
    fn costs<const N: usize>(
        &self,
        programs: [&Program; N],
        inputs: &[PathBuf],
    ) -> Result<[Cost; N]> {
        let mut totals = [Cost::default(); N];
        for input in inputs {
            let mut best = [f64::INFINITY; N];
            for index in (0..self.rounds).flat_map(|_| 0..N) {
                let cost = programs[index].cost(input, &self.folder.join("output"))?;
                best[index] = best[index].min(cost.seconds);
                totals[index].bytes = totals[index].bytes.max(cost.bytes);
            }
            for (total, best) in totals.iter_mut().zip(best) {
                total.seconds += best;
            }
        }
        Ok(totals)
    }
}

fn machine() -> Result<String> {
    let facts = fs::read_to_string("/proc/cpuinfo")?;
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().context("cannot count the cores")?;
    Ok(format!("{} ({cores} cores)", model.map_or(std::env::consts::ARCH, |(_, name)| name)))
}
