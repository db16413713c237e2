//! Does a job for one input.

use std::path::Path;

use translator::Result;
use translator::internal::{self, complete_error, ir, read_spirv};
use translator::spirv::{self, Extensions, Form};

use crate::crash::Blame;
use crate::input::{self, read_file, read_llvm};
use crate::inspect::{Inspection, Watch};
use crate::job::{Job, Reverse};
use crate::{files, report, spec_const, usage};

/// One input and its output.
pub struct Run<'a> {
    pub job: &'a Job,
    pub inspection: &'a Inspection,
    pub input: &'a Path,
    pub output: &'a Path,
    /// Pairs of a `SpecId` and a bit pattern. Those that the module lacks are ignored.
    pub constants: &'a [(u32, u64)],
    /// Whether the process ends next, so that freeing LLVM's module would be wasted time.
    pub is_last: bool,
    pub warn: &'a dyn Fn(&str),
}

impl Run<'_> {
    /// Reads the input file, and writes the output file.
    pub fn execute(&self) -> Result<()> {
        let mut watch = self.inspection.start(self.warn);
        let is_llvm = matches!(self.job, Job::Forward { .. } | Job::Regularize { .. });
        let input = read_file(self.input, is_llvm)?;
        watch.after("read");
        // To free a damaged module can crash too, so this outlives the context.
        if is_llvm {
            watch.blame = Blame::reading(&input::name(self.input), &input);
        }
        let cx = ir::Context::new();
        let output = self.translate(&cx, input, &mut watch);
        self.free(cx);
        watch.after("encode");
        write(self.output, &output?)?;
        watch.after("write");
        watch.finish(&input::name(self.input));
        Ok(())
    }

    /// Drops a value, or leaks it if the process is about to end.
    fn free<T>(&self, value: T) {
        if self.is_last {
            std::mem::forget(value);
        }
    }

    /// The contents of the output, for these contents of the input.
    pub fn translate(
        &self,
        cx: &ir::Context,
        input: Vec<u8>,
        watch: &mut Watch<'_>,
    ) -> Result<Vec<u8>> {
        match self.job {
            Job::Forward { options, form } => {
                let module = read_llvm(cx, &input, self.input)?;
                watch.after("parse");
                let after = &mut |stage| watch.after_pass(stage, &module);
                let result = internal::to_spirv_observed(&module, options, after);
                input::print_warnings(&module, self.input, self.warn);
                self.free(module);
                let result = result
                    .map_err(|error| complete_error(error, &input, options, internal::to_spirv));
                Ok(encode_spirv(&result?, *form, options.allowed_extensions()))
            }
            Job::Regularize { options, only, as_text } => {
                let module = read_llvm(cx, &input, self.input)?;
                watch.after("parse");
                let after = &mut |stage| watch.after_pass(stage, &module);
                let result = if only.is_empty() {
                    internal::regularize_observed(&module, options, after).map_err(|error| {
                        complete_error(error, &input, options, internal::regularize)
                    })
                } else {
                    internal::run_only(only, &module, options, after)
                };
                input::print_warnings(&module, self.input, self.warn);
                result?;
                Ok(self.encode_llvm(module, *as_text))
            }
            Job::Reverse(job) => {
                let module = read_spirv(&input)?;
                drop(input);
                let translated = self.raise(job, cx, module, watch)?;
                Ok(self.encode_llvm(translated, job.as_text))
            }
            Job::Convert(Form::Assembly) => Ok(read_spirv(&input)?.to_assembly()),
            Job::Convert(form) => {
                Ok(encode_spirv(&read_spirv(&input)?.normalize()?, *form, Extensions::all()))
            }
            Job::Report { constants, module } => {
                let mut text = String::new();
                if *constants {
                    text += &report::spec_constants(&read_spirv(&input)?);
                }
                if *module {
                    text += &report::module(&input)?;
                }
                Ok(text.into_bytes())
            }
        }
    }

    /// The LLVM IR for a SPIR-V module.
    pub fn raise<'c>(
        &self,
        job: &Reverse,
        cx: &'c ir::Context,
        module: spirv::Module,
        watch: &mut Watch<'_>,
    ) -> Result<ir::Module<'c>> {
        let mut options = job.options.clone();
        for &(id, bits) in self.constants {
            options.specialization.set(id, bits);
        }
        spec_const::apply(&job.constants, &module, &mut options.specialization)?;
        watch.after("parse");
        let after = &mut |stage, built: &ir::Module<'_>| watch.after_pass(stage, built);
        let translated = internal::to_llvm_observed(cx, &module, &options, &job.passes, after)?;
        if let Some(warning) = translated.debug_warning() {
            (self.warn)(&format!("warning: {warning}"));
        }
        if let Some(path) = &job.save_spirv {
            write(path, &module.specialize(&options.specialization)?.to_bytes())?;
        }
        Ok(translated)
    }

    fn encode_llvm(&self, module: ir::Module<'_>, as_text: bool) -> Vec<u8> {
        let bytes = if as_text { module.to_text().into_bytes() } else { module.to_bitcode() };
        self.free(module);
        bytes
    }
}

pub fn encode_spirv(module: &spirv::Module, form: Form, allowed: Extensions) -> Vec<u8> {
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
