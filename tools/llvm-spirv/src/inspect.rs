//! Looking inside a translation: `--passes`, `--print-after` and `--time-passes`.

use std::fmt::Write;
use std::time::{Duration, Instant};

use translator::Result;
use translator::internal::{PASSES, Pass, REGULARIZE_PASSES, REVERSE_PASSES, ReversePass, ir};

use crate::args::{Arguments, Modes};
use crate::crash::Blame;
use crate::spelling::did_you_mean;
use crate::usage;

/// The stage of `-r` that comes before the passes. `--print-after` takes it like one of them.
const BUILD: &str = "build";

/// The names of the passes that a mode runs, in order.
pub fn pass_names(modes: &Modes) -> Vec<&'static str> {
    if modes.reverse {
        return REVERSE_PASSES.iter().map(|pass| pass.name()).collect();
    }
    let last = if modes.regularize { REGULARIZE_PASSES } else { &[] };
    PASSES.iter().chain(last).map(|pass| pass.name()).collect()
}

/// The passes to SPIR-V with these names.
pub fn forward_passes(names: &[String]) -> Result<Vec<Pass>> {
    select(names, PASSES, REGULARIZE_PASSES, Pass::name, "--passes=help")
}

/// The passes of `-r` with these names.
pub fn reverse_passes(names: &[String]) -> Result<Vec<ReversePass>> {
    select(names, REVERSE_PASSES, &[], ReversePass::name, "-r --passes=help")
}

/// Looks each name up in `all` and in `others`. The name `all` stands for the first list.
fn select<P: Copy>(
    names: &[String],
    all: &[P],
    others: &[P],
    name_of: fn(P) -> &'static str,
    help_flags: &str,
) -> Result<Vec<P>> {
    let known = || all.iter().chain(others).copied();
    let mut selected = Vec::new();
    for name in names {
        if name == "all" {
            selected.extend(all);
        } else if let Some(pass) = known().find(|&pass| name_of(pass) == name) {
            selected.push(pass);
        } else {
            let guess = did_you_mean(name, known().map(name_of));
            return Err(usage(format!("Unknown pass '{name}'"))
                .help(format!("{guess}{help_flags} lists the names")));
        }
    }
    Ok(selected)
}

/// What to show of each translation.
pub struct Inspection {
    print_after: Vec<&'static str>,
    is_timed: bool,
}

impl Inspection {
    pub fn new(Arguments { modes, inside, .. }: &Arguments) -> Result<Self> {
        let names = &inside.print_after;
        let mut stages = pass_names(modes);
        let print_after = if modes.reverse {
            stages.push(BUILD);
            select(names, &stages, &[], |name| name, "-r --passes=help")?
        } else {
            let others: Vec<_> = REGULARIZE_PASSES.iter().map(|pass| pass.name()).collect();
            select(names, &stages, &others, |name| name, "--passes=help")?
        };
        Ok(Self { print_after, is_timed: inside.time_passes })
    }

    /// Starts the clock. What there is to show goes to `show`.
    pub fn start<'a>(&'a self, show: &'a dyn Fn(&str)) -> Watch<'a> {
        Watch {
            inspection: self,
            show,
            since: Instant::now(),
            stages: Vec::new(),
            blame: Blame::default(),
        }
    }
}

/// Follows one input through its stages.
pub struct Watch<'a> {
    inspection: &'a Inspection,
    show: &'a dyn Fn(&str),
    since: Instant,
    stages: Vec<(&'static str, Duration)>,
    /// Its reading ends with the first stage that has a module to show.
    pub blame: Blame,
}

impl Watch<'_> {
    /// Notes that a stage has ended.
    pub fn after(&mut self, stage: &'static str) {
        if self.inspection.is_timed {
            let start = std::mem::replace(&mut self.since, Instant::now());
            self.stages.push((stage, self.since - start));
        }
    }

    /// [`after`](Self::after), for a stage whose result can be printed.
    pub fn after_pass(&mut self, stage: &'static str, module: &ir::Module<'_>) {
        self.blame.end_reading();
        self.after(stage);
        if self.inspection.print_after.contains(&stage) {
            (self.show)(&format!("; *** IR Dump After {stage} ***\n{}", module.to_text()));
            self.since = Instant::now();
        }
    }

    /// Shows the time of each stage, if that was asked for.
    pub fn finish(mut self, input: &str) {
        if !self.inspection.is_timed {
            return;
        }
        let total: Duration = self.stages.iter().map(|&(_, time)| time).sum();
        self.stages.push(("total", total));
        let mut table = format!("Time for {input}:");
        for (stage, time) in self.stages {
            let milliseconds = 1e3 * time.as_secs_f64();
            let share = 100.0 * time.div_duration_f64(total);
            write!(table, "\n{milliseconds:10.3} ms {share:5.1}%  {stage}").ok();
        }
        (self.show)(&table);
    }
}
