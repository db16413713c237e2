//! Does a job for one input.

use std::path::Path;

use translator::spirv::{self, Extensions, Form};
use translator::{Kind, Observer, Pass, Result, ToSpirv, ir};

use crate::input::{self, read_file, read_llvm, read_spirv};
use crate::inspect::{Inspection, Watch};
use crate::job::Job;
use crate::{files, report, spec_const, usage};

/// One input and its output.
pub struct Run<'a> {
    pub job: &'a Job,
    pub inspection: &'a Inspection,
    pub input: &'a Path,
    pub output: &'a Path,
    /// Whether the process ends next, so that freeing LLVM's module would be wasted time.
    pub is_last: bool,
    pub warn: &'a dyn Fn(&str),
}

impl Run<'_> {
    pub fn execute(&self) -> Result<()> {
        let mut watch = self.inspection.start(self.warn);
        let is_llvm = matches!(self.job, Job::Forward { .. } | Job::Regularize { .. });
        let input = read_file(self.input, is_llvm)?;
        watch.after("read");
        let cx = ir::Context::new();
        let output = self.translate(&cx, input, &mut watch);
        self.release(cx);
        watch.after("encode");
        write(self.output, &output?)?;
        watch.after("write");
        watch.finish(&input::name(self.input));
        Ok(())
    }

    fn release<T>(&self, value: T) {
        if self.is_last {
            std::mem::forget(value);
        }
    }

    pub fn translate(
        &self,
        cx: &ir::Context,
        input: Vec<u8>,
        watch: &mut Watch<'_>,
    ) -> Result<Vec<u8>> {
        match self.job {
            Job::Forward { options, form } => {
                let module = read_llvm(cx, input, self.input)?;
                watch.after("parse");
                let after = &mut |stage| watch.after_pass(stage, &module);
                let result = translator::to_spirv_observed(&module, options, after);
                input::warn_of_debug_info(&module, self.input, self.warn);
                self.release(module);
                Ok(encode_spirv(&result?, *form, options.allowed_extensions()))
            }
            Job::Regularize { options, only, as_text } => {
                let module = read_llvm(cx, input, self.input)?;
                watch.after("parse");
                let after = &mut |stage| watch.after_pass(stage, &module);
                let result = if only.is_empty() {
                    translator::regularize_observed(&module, options, after)
                } else {
                    run_passes(&module, only, options, after)
                };
                input::warn_of_debug_info(&module, self.input, self.warn);
                result?;
                Ok(self.encode_llvm(module, *as_text))
            }
            Job::Reverse { options, constants, save_spirv, as_text } => {
                let (module, mut options) = (read_spirv(&input)?, options.clone());
                drop(input);
                spec_const::apply(constants, &module, &mut options.specialization)?;
                watch.after("parse");
                let translated = translator::to_llvm(cx, &module, &options)?;
                watch.after("translate");
                if let Some(warning) = translated.debug_warning() {
                    (self.warn)(&format!("warning: {warning}"));
                }
                if let Some(path) = save_spirv {
                    write(path, &module.specialize(&options.specialization)?.to_bytes())?;
                }
                drop(module);
                Ok(self.encode_llvm(translated, *as_text))
            }
            Job::Convert(Form::Assembly) => Ok(read_spirv(&input)?.to_assembly()),
            Job::Convert(form) => {
                Ok(encode_spirv(&read_spirv(&input)?.normalize()?, *form, Extensions::all()))
            }
            Job::Report { constants, module } => {
                let constants = constants
                    .then(|| read_spirv(&input).map(|module| report::spec_constants(&module)));
                let module = module.then(|| report::module(&input));
                constants
                    .into_iter()
                    .chain(module)
                    .collect::<Result<String>>()
                    .map(String::into_bytes)
            }
        }
    }

    fn encode_llvm(&self, module: ir::Module<'_>, as_text: bool) -> Vec<u8> {
        let bytes = if as_text { module.to_text().into_bytes() } else { module.to_bitcode() };
        self.release(module);
        bytes
    }
}

/// Out of their order, passes may leave what the next cannot take, so each result is verified.
fn run_passes(
    module: &ir::Module<'_>,
    passes: &[Pass],
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<()> {
    module.verify_dropping_broken_debug_info(Kind::InvalidLlvmModule)?;
    passes.iter().try_for_each(|pass| {
        pass.run(module, options)?;
        after(pass.name());
        module.verify(Kind::InvalidLlvmModule)
    })
}

fn encode_spirv(module: &spirv::Module, form: Form, allowed: Extensions) -> Vec<u8> {
    match form {
        Form::Binary => module.to_bytes(),
        Form::Text => module.to_text(allowed),
        Form::Assembly => module.to_assembly(),
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    files::write(path, bytes).map_err(|error| {
        usage(format!("Fails to open output file: {}: {}", files::reason(&error), path.display()))
    })
}
