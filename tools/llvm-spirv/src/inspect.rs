//! Looking inside a translation: `--passes`, `--print-after` and `--time-passes`.

use std::fmt::Write;
use std::time::{Duration, Instant};

use translator::{PASSES, Pass, Result, ir};

use crate::args::Inside;
use crate::spelling::closest;
use crate::usage;

/// What to show of each translation.
#[derive(Default)]
pub struct Inspection {
    print_after: Vec<Pass>,
    is_timed: bool,
}

/// The passes with these names. `all` stands for all of them, in their order.
pub fn passes(names: &[String]) -> Result<Vec<Pass>> {
    let mut passes = Vec::new();
    for name in names {
        match PASSES.iter().find(|pass| pass.name() == name) {
            Some(&pass) => passes.push(pass),
            None if name == "all" => passes.extend(PASSES),
            None => {
                let guess = closest(name, PASSES.iter().map(|pass| pass.name()));
                let guess =
                    guess.map(|guess| format!("did you mean {guess}? ")).unwrap_or_default();
                return Err(usage(format!("Unknown pass '{name}'"))
                    .help(format!("{guess}--passes=help lists the names")));
            }
        }
    }
    Ok(passes)
}

impl Inspection {
    pub fn new(flags: &Inside) -> Result<Self> {
        Ok(Self { print_after: passes(&flags.print_after)?, is_timed: flags.time_passes })
    }

    /// Starts the clock. What there is to show goes to `show`.
    pub fn start<'a>(&'a self, show: &'a dyn Fn(&str)) -> Watch<'a> {
        Watch { inspection: self, show, since: Instant::now(), stages: Vec::new() }
    }
}

/// Follows one input through its stages.
pub struct Watch<'a> {
    inspection: &'a Inspection,
    show: &'a dyn Fn(&str),
    since: Instant,
    stages: Vec<(&'static str, Duration)>,
}

impl Watch<'_> {
    pub fn after(&mut self, stage: &'static str) {
        if self.inspection.is_timed {
            let start = std::mem::replace(&mut self.since, Instant::now());
            self.stages.push((stage, self.since - start));
        }
    }

    pub fn after_pass(&mut self, stage: &'static str, module: &ir::Module<'_>) {
        self.after(stage);
        if self.inspection.print_after.iter().any(|pass| pass.name() == stage) {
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
            let (milliseconds, share) =
                (1e3 * time.as_secs_f64(), 100.0 * time.div_duration_f64(total));
            write!(table, "\n{milliseconds:10.3} ms {share:5.1}%  {stage}").ok();
        }
        (self.show)(&table);
    }
}
