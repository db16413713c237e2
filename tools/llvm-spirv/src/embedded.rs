//! The program's flags applied to bytes in memory. Nothing here touches a file or prints.

use std::cell::RefCell;
use std::path::Path;

use translator::internal::ir;
use translator::{LinkInput, Result};

use crate::args::Arguments;
use crate::inspect::Inspection;
use crate::job::{self, Job};
use crate::run::Run;
use crate::spelling::{self, Stop};
use crate::usage;

/// What a run of the program would write.
pub struct Output {
    /// The contents of the output file.
    pub bytes: Vec<u8>,
    /// The lines on standard error.
    pub warnings: Vec<String>,
}

/// Does what `flags`, quoted as for a shell, ask for. `constants` are pairs of a `SpecId` and a
/// bit pattern; those that the module lacks are ignored. Call it through [`isolate`](crate::guard::isolate).
pub fn translate(flags: &str, input: &[u8], constants: &[(u32, u64)]) -> Result<Output> {
    let args = parse(flags)?;
    if args.modes.link {
        return link(flags, &[LinkInput::new(input, "<input>")]);
    }
    let mut job = Job::new(&args)?;
    if let Job::Reverse { options, .. } = &mut job {
        for &(id, bits) in constants {
            options.specialization.set(id, bits);
        }
    }
    if input.is_empty() {
        return Err(usage("Can't translate, the input is empty"));
    }
    let warnings = RefCell::new(job::ignored_options(&args));
    let warn = &|warning: &str| warnings.borrow_mut().push(warning.to_owned());
    let name = Path::new("<input>");
    let inspection = &Inspection::new(&args)?;
    let run = Run { job: &job, inspection, input: name, output: name, is_last: false, warn };
    let mut watch = inspection.start(warn);
    let bytes = run.translate(&ir::Context::new(), input.to_vec(), &mut watch)?;
    watch.finish(&name.to_string_lossy());
    Ok(Output { bytes, warnings: warnings.take() })
}

/// Does what `--link` and `flags` ask for. Call it through [`isolate`](crate::guard::isolate).
pub fn link(flags: &str, inputs: &[LinkInput<'_>]) -> Result<Output> {
    let args = parse(&format!("--link {flags}"))?;
    let Job::Forward { options, form } = Job::new(&args)? else {
        return Err(usage("Cannot use --link with another mode"));
    };
    let warnings = RefCell::new(job::ignored_options(&args));
    let warn = &|warning: &str| warnings.borrow_mut().push(warning.to_owned());
    let inspection = Inspection::new(&args)?;
    let mut watch = inspection.start(warn);
    let bytes = crate::link::link(inputs, &options, form, &mut watch, warn)?;
    watch.finish("<linked>");
    Ok(Output { bytes, warnings: warnings.take() })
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
