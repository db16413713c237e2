//! Does a job for one input.

use std::io::{self, ErrorKind};
use std::path::Path;

use translator::spirv::{self, Extensions, Form};
use translator::{Error, Kind, Result, ir};

use crate::job::Job;
use crate::{files, report, spec_const, usage};

/// How bitcode starts, bare or in its wrapper.
const BITCODE_MAGIC: [&[u8]; 2] = [b"BC\xc0\xde", b"\xde\xc0\x17\x0b"];

/// One input and its output.
pub struct Run<'a> {
    pub job: &'a Job,
    pub input: &'a Path,
    pub output: &'a Path,
    /// Whether the process ends next, so that freeing LLVM's module would be wasted time.
    pub is_last: bool,
    pub warn: &'a dyn Fn(&str),
}

impl Run<'_> {
    pub fn execute(&self) -> Result<()> {
        let input = files::read(self.input).map_err(|error| self.unreadable(&error))?;
        if input.is_empty() {
            return Err(usage("Can't translate, file is empty"));
        }
        let cx = ir::Context::new();
        let result = self.translate(&cx, input).and_then(|output| write(self.output, &output));
        self.release(cx);
        result
    }

    fn release<T>(&self, value: T) {
        if self.is_last {
            std::mem::forget(value);
        }
    }

    pub fn translate(&self, cx: &ir::Context, input: Vec<u8>) -> Result<Vec<u8>> {
        match self.job {
            Job::Forward { options, form } => {
                let module = self.read_llvm(cx, input)?;
                let result = translator::to_spirv(&module, options);
                self.release(module);
                Ok(encode_spirv(&result?, *form, options.extensions))
            }
            Job::Regularize { options, as_text } => {
                let module = self.read_llvm(cx, input)?;
                translator::regularize(&module, options)?;
                Ok(self.encode_llvm(module, *as_text))
            }
            Job::Reverse { options, constants, save_spirv, as_text } => {
                let (module, mut options) = (read_spirv(&input)?, options.clone());
                drop(input);
                spec_const::apply(constants, &module, &mut options.specialization)?;
                let translated = translator::to_llvm(cx, &module, &options)?;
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

    fn read_llvm<'c>(&self, cx: &'c ir::Context, input: Vec<u8>) -> Result<ir::Module<'c>> {
        let name = if self.input == files::STANDARD {
            "<stdin>".into()
        } else {
            self.input.to_string_lossy()
        };
        if Form::of(&input).is_some() {
            let error = Error::new(Kind::UnreadableIr, format!("{name} is SPIR-V, not LLVM IR"));
            return Err(error.help(
                "translate it to LLVM IR with -r, or convert it with --to-text or --to-binary",
            ));
        }
        let module = cx.parse(&input, &name).map_err(explain_newer_producer)?;
        if let Some(warning) = module.drop_broken_debug_info() {
            (self.warn)(&format!("warning: {warning} in {name}"));
        }
        Ok(module)
    }

    fn encode_llvm(&self, module: ir::Module<'_>, as_text: bool) -> Vec<u8> {
        let bytes = if as_text { module.to_text().into_bytes() } else { module.to_bitcode() };
        self.release(module);
        bytes
    }

    fn unreadable(&self, error: &io::Error) -> Error {
        let (path, reason) = (self.input.display(), files::reason(error));
        match self.job {
            _ if error.kind() == ErrorKind::FileTooLarge => Error::new(
                Kind::LimitExceeded,
                format!("{path} is larger than {} GiB", files::MAX_BYTES >> 30),
            ),
            Job::Forward { .. } | Job::Regularize { .. } => Error::new(
                Kind::UnreadableIr,
                format!("Could not open input file: {reason}: {path}"),
            ),
            _ => Error::new(
                Kind::InvalidModule,
                format!("header parsing error: cannot read {path}: {reason}"),
            ),
        }
    }
}

/// LLVM adds `(Producer: 'LLVM23.1.0' Reader: ...)` to its complaints about others' bitcode.
fn explain_newer_producer(error: Error) -> Error {
    let major = |version: &str| version.split('.').next()?.parse::<u32>().ok();
    let producer =
        error.message().split_once("Producer: 'LLVM").and_then(|(_, version)| major(version));
    match producer.zip(major(&ir::llvm_version())) {
        Some((theirs, ours)) if theirs > ours => error.help(format!(
            "this bitcode is from LLVM {theirs}, and this program reads up to LLVM {ours}; \
             compile with clang {ours} or older, or try the text form of the IR"
        )),
        _ => error,
    }
}

fn read_spirv(input: &[u8]) -> Result<spirv::Module> {
    let text = || String::from_utf8_lossy(&input[..input.len().min(1 << 16)]);
    let is_llvm = || {
        BITCODE_MAGIC.iter().any(|magic| input.starts_with(magic))
            || text().lines().any(|line| {
                ["target ", "define ", "source_filename "]
                    .iter()
                    .any(|start| line.starts_with(start))
            })
    };
    spirv::Module::read(input).map_err(|error| match Form::of(input) {
        None if is_llvm() => {
            error.help("the input is LLVM IR, not SPIR-V; to translate it, give no mode such as -r")
        }
        _ => error,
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
