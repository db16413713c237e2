//! The program's flags applied to bytes and modules in memory. Nothing here touches a file or
//! prints. Call each function through [`isolate`](crate::guard::isolate).
//!
//! `flags` are quoted as for a shell. `constants` are pairs of a `SpecId` and a bit pattern; those
//! that the module lacks are ignored.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use translator::internal::{self, complete_error_from_remains, ir, read_spirv};
use translator::{LinkInput, Result};

use crate::args::Arguments;
use crate::inspect::{Inspection, Watch};
use crate::job::{self, Job};
use crate::run::{Run, encode_spirv};
use crate::spelling::{self, Stop};
use crate::{input, usage};

/// What messages call an input, and the result of a link.
const INPUT: &str = "<input>";
const LINKED: &str = "<linked>";

/// What a run of the program would write.
pub struct Output<T = Vec<u8>> {
    /// The contents of the output file, or the module.
    pub value: T,
    /// The lines on standard error.
    pub warnings: Vec<String>,
}

/// Does what `flags` ask for.
pub fn translate(flags: &str, input: &[u8], constants: &[(u32, u64)]) -> Result<Output> {
    let request = Request::of(flags)?;
    if request.is_link {
        return link(flags, &[LinkInput::new(input, INPUT)]);
    }
    refuse_empty(input)?;
    request.run(INPUT, constants, |run, watch| {
        run.translate(&ir::Context::new(), input.to_vec(), watch)
    })
}

/// Does what `--link` and `flags` ask for.
pub fn link(flags: &str, inputs: &[LinkInput<'_>]) -> Result<Output> {
    Request::of(&format!("--link {flags}"))?.run(LINKED, &[], |run, watch| match run.job {
        Job::Forward { options, form } => {
            crate::link::link(inputs, options, *form, watch, run.warn)
        }
        _ => Err(usage("Cannot use --link with another mode")),
    })
}

/// Translates a module to SPIR-V, and rewrites it on the way. With `-s` it is only rewritten.
pub fn lower(flags: &str, module: &ir::Module<'_>) -> Result<Output> {
    Request::of(flags)?.run(INPUT, &[], |run, watch| {
        let after = &mut |stage| watch.after_pass(stage, module);
        let bytes = match run.job {
            Job::Forward { options, form } => {
                let complete =
                    |error| complete_error_from_remains(error, module, options, internal::to_spirv);
                let spirv =
                    internal::to_spirv_observed(module, options, after).map_err(complete)?;
                encode_spirv(&spirv, *form, options.allowed_extensions())
            }
            Job::Regularize { options, only, .. } if only.is_empty() => {
                internal::regularize_observed(module, options, after)?;
                Vec::new()
            }
            _ => return Err(usage("a module can only be translated to SPIR-V, or with -s")),
        };
        input::print_warnings(module, run.input, run.warn);
        Ok(bytes)
    })
}

/// Does what `-r` and `flags` ask for, and gives a module in `context`.
pub fn raise<'c>(
    flags: &str,
    context: &'c ir::Context,
    input: &[u8],
    constants: &[(u32, u64)],
) -> Result<Output<ir::Module<'c>>> {
    let request = Request::of(&format!("-r {flags}"))?;
    refuse_empty(input)?;
    request.run(INPUT, constants, |run, watch| match run.job {
        Job::Reverse(job) => run.raise(job, context, read_spirv(input)?, watch),
        _ => Err(usage("a module can only be made with -r")),
    })
}

fn refuse_empty(input: &[u8]) -> Result<()> {
    if input.is_empty() { Err(usage("Can't translate, the input is empty")) } else { Ok(()) }
}

/// Flags, parsed and checked.
struct Request {
    flags: String,
    job: Job,
    inspection: Inspection,
    notes: Vec<String>,
    is_link: bool,
}

impl Request {
    /// A driver passes the same few flags again and again, and to parse them takes as long as to
    /// translate a small kernel. So the latest are kept.
    fn of(flags: &str) -> Result<Arc<Self>> {
        const KEPT: usize = 8;
        static LATEST: Mutex<VecDeque<Arc<Request>>> = Mutex::new(VecDeque::new());
        let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = latest().iter().find(|request| request.flags == flags) {
            return Ok(known.clone());
        }
        let args = parse(flags)?;
        let request = Arc::new(Self {
            flags: flags.to_owned(),
            job: Job::new(&args)?,
            inspection: Inspection::new(&args)?,
            notes: job::ignored_options(&args),
            is_link: args.modes.link,
        });
        let mut latest = latest();
        latest.truncate(KEPT - 1);
        latest.push_front(request.clone());
        Ok(request)
    }

    /// Runs `work`, and collects what the program would print.
    fn run<T>(
        &self,
        name: &str,
        constants: &[(u32, u64)],
        work: impl FnOnce(&Run<'_>, &mut Watch<'_>) -> Result<T>,
    ) -> Result<Output<T>> {
        let Self { job, inspection, .. } = self;
        let warnings = RefCell::new(self.notes.clone());
        let warn = &|warning: &str| warnings.borrow_mut().push(warning.to_owned());
        let path = Path::new(name);
        let run =
            Run { job, inspection, input: path, output: path, constants, is_last: false, warn };
        let mut watch = inspection.start(warn);
        let value = work(&run, &mut watch)?;
        watch.finish(name);
        Ok(Output { value, warnings: warnings.take() })
    }
}

fn parse(flags: &str) -> Result<Arguments> {
    let only_for_the_program = || {
        usage(format!(
            "the library takes no file names, --round-trip, --help or --version: {flags}"
        ))
    };
    let words = shlex::split(flags).ok_or_else(|| usage("a quotation does not end"))?;
    if words.iter().any(|word| word.starts_with('@')) {
        return Err(only_for_the_program());
    }
    let args = match spelling::parse(words.into_iter().map(Into::into).collect()) {
        Ok(args) => args,
        Err(Stop::Help(_)) => return Err(only_for_the_program()),
        Err(Stop::Mistake(message)) => return Err(usage(message)),
    };
    let outputs = [&args.output, &args.out_dir, &args.variants.fnvar_spv_out];
    let names_a_file = !args.inputs.is_empty() || outputs.iter().any(|path| path.is_some());
    if args.version || args.check.round_trip || names_a_file {
        return Err(only_for_the_program());
    }
    Ok(args)
}
