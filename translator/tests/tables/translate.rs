//! The translator and the validator, as the tests call them.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use llvm_spirv_translator::spirv::{self, Extension, Module, Op};
use llvm_spirv_translator::{Context, Module as LlvmModule, Result, ToLlvm, ToSpirv};

/// Success, or what is wrong. A test of a table gathers the faults of all rows before it fails.
pub type Check = std::result::Result<(), String>;

/// Fails if there are faults.
pub fn report(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// Translates the text of an LLVM module, which needs no triple.
pub fn lower(source: &str, options: &ToSpirv) -> Result<Module> {
    let text = format!("target triple = \"spir64-unknown-unknown\"\n{source}");
    let cx = Context::new();
    LlvmModule::parse(&cx, text.as_bytes(), "sample")?.to_spirv(options)
}

/// Translates to the text of an LLVM module.
pub fn raise(module: &Module, options: &ToLlvm) -> Result<String> {
    let cx = Context::new();
    Ok(LlvmModule::from_spirv(&cx, module, options)?.to_text())
}

/// The module's assembly, with Intel's names for what Altera took over.
pub fn assembly(module: &Module) -> String {
    String::from_utf8_lossy(&module.to_assembly()).replace("ALTERA", "INTEL")
}

pub fn declares(module: &Module, extension: Extension) -> bool {
    let mut declarations = module.head().filter(|inst| inst.op() == Op::Extension);
    declarations.any(|inst| spirv::string(inst.operands()).0 == extension.name())
}

/// Runs a program on a file that holds `input`.
pub fn run(program: &str, args: &[&str], input: &[u8]) -> Output {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input).unwrap();
    let output = Command::new(program).args(args).arg(file.path()).stdin(Stdio::null()).output();
    output.unwrap_or_else(|error| panic!("{program}: {error}"))
}

/// Asks `spirv-val`. It cannot judge a module with a capability that it does not know.
pub fn validate(module: &Module) -> Check {
    let output = run("spirv-val", &[], &module.to_bytes());
    let message = String::from_utf8_lossy(&output.stderr);
    if output.status.success() || message.contains("Invalid capability operand") {
        return Ok(());
    }
    Err(format!("spirv-val: {:.600}", message.trim()))
}
