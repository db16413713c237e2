//! The `llvm-spirv` program.

mod start;

fn main() -> std::process::ExitCode {
    llvm_spirv::main()
}
