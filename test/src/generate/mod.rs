//! Random programs of LLVM IR whose every output bit LangRef defines.
//!
//! A program is a function of a few statements. Each takes its operands from the input, from
//! constants or from earlier results, and stores its own result to the output. Each program has a
//! work-item to itself, so a trap ends no other. Some seeds give a second program, which all
//! work-items of one group run together.

mod control;
mod floats;
mod integers;
mod lifetimes;
mod memory;
mod program;
mod restrictions;
mod spelling;
mod types;
mod vectors;

use std::ops::Range;

use program::{GLOBAL, Program};
pub use spelling::for_lli;

const STATEMENTS_PER_PROGRAM: u32 = 6;
/// One seed in so many also gives a program for a group.
const SEEDS_PER_GROUP_PROGRAM: u64 = 10;
/// The work-items of that group: a power of two.
const GROUP_SIZE: u32 = 4;
/// OpenCL C's `barrier`.
pub const BARRIER: &str = "@_Z7barrierj";
/// OpenCL C's `get_global_id`.
pub const GLOBAL_ID: &str = "@_Z13get_global_idj";

/// Adds to a program.
type Statement = fn(&mut Program);

/// Programs, and the kernels that run them.
pub struct Module {
    pub code: String,
    pub kernels: Vec<Kernel>,
}

/// A kernel `name(out, in)`, which gives each program and work-item its part of both buffers.
pub struct Kernel {
    pub name: &'static str,
    pub work_items: u32,
    pub group_size: u32,
    pub input: Vec<u8>,
    pub output_size: u32,
}

impl Module {
    /// Wide integers are aligned as on the host, so that `lli` lays memory out alike.
    pub const TARGET: &str =
        "target datalayout = \"e-i64:64-i128:128\"\ntarget triple = \"spir64-unknown-unknown\"\n";

    pub fn of(seeds: Range<u64>) -> Self {
        let code = format!(
            "declare spir_func i64 {GLOBAL_ID}(i32)\n\
             declare spir_func void {BARRIER}(i32) convergent\n\n"
        );
        let mut module = Self { code, kernels: Vec::new() };
        module.add_single_programs(seeds.clone());
        let group_seeds: Vec<_> =
            seeds.filter(|seed| seed.is_multiple_of(SEEDS_PER_GROUP_PROGRAM)).collect();
        if !group_seeds.is_empty() {
            module.add_group_programs(&group_seeds);
        }
        module
    }

    /// Adds a kernel in which each work-item runs one program.
    fn add_single_programs(&mut self, seeds: Range<u64>) {
        let statements = [
            integers::STATEMENTS,
            floats::STATEMENTS,
            vectors::STATEMENTS,
            memory::STATEMENTS,
            control::STATEMENTS,
            lifetimes::STATEMENTS,
            restrictions::STATEMENTS,
        ]
        .concat();
        let mut kernel = Kernel::new("k", (seeds.end - seeds.start) as u32, 1);
        let mut cases = String::new();
        let mut blocks = String::new();
        for (id, seed) in seeds.enumerate() {
            let mut program = Program::new(format!("@p{seed}"), seed);
            for _ in 0..STATEMENTS_PER_PROGRAM {
                let statement = program.pick(&statements);
                statement(&mut program);
            }
            cases += &format!("    i64 {id}, label %p{seed}\n");
            blocks += &format!("p{seed}:\n{}  ret void\n", kernel.call(&mut program));
            self.code += &program.text();
        }
        self.add(kernel, &format!("  switch i64 %id, label %none [\n{cases}  ]\n{blocks}none:\n"));
    }

    /// Adds a kernel in which the work-items of one group run each program in turn.
    fn add_group_programs(&mut self, seeds: &[u64]) {
        let mut kernel = Kernel::new("together", GROUP_SIZE, GROUP_SIZE);
        let mut calls = String::new();
        for &seed in seeds {
            let mut program = Program::new(format!("@g{seed}"), seed);
            restrictions::exchange(&mut program);
            calls += &kernel.call(&mut program);
            self.code += &program.text();
        }
        self.add(kernel, &calls);
    }

    fn add(&mut self, kernel: Kernel, body: &str) {
        self.code += &format!(
            "define spir_kernel void @{}({GLOBAL} %out, {GLOBAL} %in) convergent {{
  %id = call spir_func i64 {GLOBAL_ID}(i32 0)
{body}  ret void
}}\n\n",
            kernel.name
        );
        self.kernels.push(kernel);
    }
}

impl Kernel {
    fn new(name: &'static str, work_items: u32, group_size: u32) -> Self {
        Self { name, work_items, group_size, input: Vec::new(), output_size: 0 }
    }

    /// Gives a program its input, and an output for each work-item of a group. Returns its call.
    fn call(&mut self, program: &mut Program) -> String {
        let symbol = program.symbol.clone();
        let local = symbol.replace('@', "%");
        let size = program.output_size();
        let variables = program.variables();
        let call = format!(
            "  {local}.member = urem i64 %id, {}
  {local}.all = getelementptr i8, {GLOBAL} %out, i64 {}
  {local}.out = getelementptr [{size} x i8], {GLOBAL} {local}.all, i64 {local}.member
  {local}.in = getelementptr i8, {GLOBAL} %in, i64 {}
  call void {symbol}({GLOBAL} {local}.out, {GLOBAL} {local}.in, i64 {local}.member{variables})\n",
            self.group_size,
            self.output_size,
            self.input.len()
        );
        self.input.extend(program.input());
        self.output_size += size * self.group_size;
        call
    }
}
