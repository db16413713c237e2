//! Tests of the catalog as a whole: every built-in function, every extension, and the manual.

mod builtins;
mod extensions;
mod manual;
mod misuse;

use std::io::Write;
use std::process::{Command, Stdio};

use llvm_spirv_translator::{Environment, Result, ToLlvm, ToSpirv, ir, spirv, to_llvm, to_spirv};

/// What a program prints, given `input`. It must succeed.
fn run(program: &str, args: &[&str], input: &[u8]) -> Vec<u8> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input).unwrap();
    let output = Command::new(program).args(args).arg(file.path()).stdin(Stdio::null()).output();
    let output = output.unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn forward(module: &ir::Module<'_>, extensions: spirv::Extensions) -> Result<spirv::Module> {
    let mut options = ToSpirv::default();
    (options.extensions, options.mem2reg) = (extensions, true);
    to_spirv(module, &options)
}

fn back<'c>(
    cx: &'c ir::Context,
    module: &spirv::Module,
    environment: Environment,
) -> ir::Module<'c> {
    let mut options = ToLlvm::default();
    options.environment = environment;
    to_llvm(cx, module, &options).unwrap_or_else(|error| panic!("{environment:?}: {error}"))
}
