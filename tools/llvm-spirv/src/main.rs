//! The `llvm-spirv` program.

/// It also serves LLVM's allocations, which is where the time goes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    llvm_spirv::main()
}
