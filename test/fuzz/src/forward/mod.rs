//! Valid LLVM IR, mutated, gives a module that `spirv-val` accepts, or an error.
//!
//! A case follows from its number and the project's test cases, so a number repeats a finding.

mod calls;
mod edits;
mod flags;
mod seeds;
mod snippets;
mod types;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, Stdio};

use fastrand::Rng;
use translator::internal::{self, ir};
use translator::spirv::{Extension, Op};
use translator::{Error, Kind, spirv};

pub use flags::Flags;
pub use seeds::Seeds;

/// How often an edit is tried before it is given up, because LLVM rejects what it makes.
const TRIES: usize = 6;

/// What an extension allows or the Khronos tests demand, but `spirv-val` rejects with these words.
const BEYOND_SPIRV_VAL: &[(Extension, &str)] = &[
    (Extension::INTEL_arithmetic_fence, "SPV_EXT_arithmetic_fence"),
    (Extension::INTEL_device_side_avc_motion_estimation, "INTEL must appear in a block"),
    (Extension::INTEL_float_controls2, "multiple times"),
    (Extension::INTEL_function_pointers, "Invalid decoration operand: 6409"),
    (Extension::INTEL_masked_gather_scatter, "CastTo"),
    (Extension::INTEL_masked_gather_scatter, "AccessChain"),
    (Extension::INTEL_masked_gather_scatter, "Expected a scalar or pointer type"),
    (Extension::INTEL_subgroup_matrix_multiply_accumulate, "invalid mask component"),
    (Extension::INTEL_task_sequence, "OpTaskSequenceCreate"),
    (Extension::INTEL_usm_storage_classes, "Invalid OpSpecConstantOp opcode: 593"),
    (Extension::INTEL_usm_storage_classes, "torage class"),
    (Extension::INTEL_usm_storage_classes, "If OpTypeBool is stored"),
    (Extension::INTEL_vector_compute, "Illegal number of components"),
    (Extension::INTEL_vector_compute, "expected no more operands"),
    (Extension::KHR_bfloat16, "nan: doesn't support BFloat16"),
    (Extension::KHR_bfloat16, "OpenCL.std vload"),
    (Extension::KHR_bfloat16, "OpenCL.std vstore"),
    (Extension::KHR_cooperative_matrix, "Scope is limited to"),
    (Extension::KHR_cooperative_matrix, "without specifying LocalSize"),
];

/// What it says of a capability that it does not know, and of a constant that it takes for code.
const DEFECTS_OF_SPIRV_VAL: &[&str] =
    &["Invalid capability operand", "ConstantPipeStorage must appear in a block"];

/// Valid IR, and the flags to translate it with.
pub struct Case {
    pub source: String,
    pub flags: Flags,
}

/// What became of a case.
pub enum Outcome {
    Valid,
    /// `spirv-val` does not know an extension of the output well enough.
    Unjudged,
    Refused(Error),
    /// The output is invalid, or the translator panicked or blamed itself.
    Fault(String),
}

impl Case {
    pub fn new(seeds: &Seeds, number: u64) -> Self {
        let rng = &mut Rng::with_seed(number);
        // Any refusal hides the rest of its module, so new code starts in an empty one.
        let mut source = match rng.u8(..3) {
            0 => seeds.excerpt(rng),
            1 => edited(types::header(rng), |text| Some(text.to_owned() + &calls::any(seeds, rng))),
            _ => edited(types::header(rng), |text| Some(text.to_owned() + &snippets::any(rng))),
        };
        for _ in 0..rng.usize(..=3) {
            source = edited(source, |text| edits::any(text, rng));
        }
        Self { source, flags: Flags::any(rng) }
    }

    /// The case as a file, whose first line has the command that translates it.
    pub fn to_file(&self) -> String {
        format!("; llvm-spirv {}\n{}", self.flags.spelled.join(" "), self.source)
    }

    pub fn run(&self) -> Outcome {
        match catch_unwind(AssertUnwindSafe(|| self.translate(internal::to_spirv))) {
            Ok(Ok(module)) => judge(&module),
            Ok(Err(error)) if error.kind() == Kind::Internal => Outcome::Fault(error.to_string()),
            Ok(Err(error)) => Outcome::Refused(error),
            Err(panic) => {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
                Outcome::Fault(format!("panic: {text}"))
            }
        }
    }

    /// Whether `spirv-val` accepts the output, if the translator's own check is left out.
    pub fn is_valid_unchecked(&self) -> bool {
        let output = self.translate(|module, options| {
            internal::to_spirv_unchecked(module, options, &mut |_| {})
        });
        output.is_ok_and(|module| matches!(judge(&module), Outcome::Valid))
    }

    fn translate(
        &self,
        translator: fn(&ir::Module<'_>, &translator::ToSpirv) -> Result<spirv::Module, Error>,
    ) -> Result<spirv::Module, Error> {
        let context = ir::Context::new();
        translator(&context.parse(self.source.as_bytes(), "case")?, &self.flags.options)
    }
}

/// The first result of an edit that is valid IR, or else the text as it was.
fn edited(text: String, mut edit: impl FnMut(&str) -> Option<String>) -> String {
    (0..TRIES).find_map(|_| printed(edit(&text)?.as_bytes())).unwrap_or(text)
}

/// Valid IR as LLVM prints it, which is the one spelling that the edits know.
fn printed(source: &[u8]) -> Option<String> {
    let context = ir::Context::new();
    let module = context.parse(source, "case").ok()?;
    module.verify(Kind::InvalidLlvmModule).ok()?;
    Some(module.to_text())
}

/// Asks `spirv-val`, which must be on the path.
fn judge(module: &spirv::Module) -> Outcome {
    let mut command = Command::new("spirv-val");
    command.arg("-").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("spirv-val is on the path");
    let mut input = child.stdin.take().expect("the input is a pipe");
    input.write_all(&module.to_bytes()).expect("spirv-val reads its input");
    drop(input);
    let output = child.wait_with_output().expect("spirv-val ends");
    let message = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        Outcome::Valid
    } else if is_beyond_spirv_val(module, &message) {
        Outcome::Unjudged
    } else {
        Outcome::Fault(format!("spirv-val: {}", message.trim()))
    }
}

fn is_beyond_spirv_val(module: &spirv::Module, message: &str) -> bool {
    let declares = |extension: Extension| {
        let mut declarations = module.head().filter(|inst| inst.op() == Op::Extension);
        declarations.any(|inst| spirv::string(inst.operands()).0 == extension.name())
    };
    // With debug lines it can die while it words its message.
    let says = |text| message.contains(text) || message.contains("std::out_of_range");
    DEFECTS_OF_SPIRV_VAL.iter().any(|text| message.contains(text))
        || BEYOND_SPIRV_VAL.iter().any(|&(extension, text)| says(text) && declares(extension))
}

fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.usize(..choices.len())]
}
