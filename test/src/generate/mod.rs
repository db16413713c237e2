//! Random programs of LLVM IR whose every output bit LangRef defines.
//!
//! A program is a function of a few statements. Each takes its operands from the input, from
//! constants or from earlier results, and stores its own result to the output.

mod control;
mod floats;
mod integers;
mod memory;
mod program;
mod spelling;
mod types;
mod vectors;

use std::ops::Range;

use program::Program;
pub use spelling::for_lli;

const STATEMENTS_PER_PROGRAM: u32 = 6;

/// Adds to a program.
type Statement = fn(&mut Program);

/// Programs, and a kernel `k(out, in)` that gives each its part of both buffers.
pub struct Module {
    pub code: String,
    pub input: Vec<u8>,
    pub output_size: u32,
}

impl Module {
    /// Wide integers are aligned as on the host, so that `lli` lays memory out alike.
    pub const TARGET: &str =
        "target datalayout = \"e-i64:64-i128:128\"\ntarget triple = \"spir64-unknown-unknown\"\n";

    pub fn of(seeds: Range<u64>) -> Self {
        let statements = [
            integers::STATEMENTS,
            floats::STATEMENTS,
            vectors::STATEMENTS,
            memory::STATEMENTS,
            control::STATEMENTS,
        ]
        .concat();
        let mut module = Self { code: String::new(), input: Vec::new(), output_size: 0 };
        let mut calls = String::new();
        for seed in seeds {
            let mut program = Program::new(seed);
            for _ in 0..STATEMENTS_PER_PROGRAM {
                let statement = program.pick(&statements);
                statement(&mut program);
            }
            calls += &format!(
                "  %out{seed} = getelementptr i8, ptr addrspace(1) %out, i64 {}
  %in{seed} = getelementptr i8, ptr addrspace(1) %in, i64 {}
  call void @p{seed}(ptr addrspace(1) %out{seed}, ptr addrspace(1) %in{seed})\n",
                module.output_size,
                module.input.len()
            );
            module.input.extend(program.input());
            module.output_size += program.output_size();
            module.code += &program.text();
        }
        module.code += &format!(
            "define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {{\n\
             {calls}  ret void\n}}\n"
        );
        module
    }
}
