//! Whether floating-point operations may be fused.
//!
//! SPIR-V says that for each kernel, and LLVM IR for each instruction. A translation to SPIR-V gives
//! `ContractionOff` to a kernel that lists the mode, or that reaches an addition without `contract`.

use ir::{FastMath, Function, Module, Opcode};
use rustc_hash::FxHashSet;
use spirv::{Decoration, ExecutionMode, Op, string};

use crate::tables::metadata::EXECUTION_MODES;

/// Afterwards each kernel of `module`, which was raised from `input`, translates to the mode that
/// it had. It gains `ContractionOff` only if it reaches code that another kernel or input keeps exact.
pub fn keep(input: &spirv::Module, module: &Module<'_>) {
    let mut with_mode = FxHashSet::default();
    let mut entry_points = Vec::new();
    let mut has_own_flags = false;
    for inst in input.head() {
        match (inst.op(), inst.words()) {
            (Op::EntryPoint, [_, id, name @ ..]) => entry_points.push((*id, string(name).0)),
            (Op::ExecutionMode, &[id, mode]) if mode == ExecutionMode::ContractionOff.0 => {
                with_mode.insert(id);
            }
            (Op::Extension, name) => has_own_flags |= string(name).0 == "SPV_KHR_float_controls2",
            (Op::Decorate, &[_, decoration]) => {
                has_own_flags |= decoration == Decoration::NoContraction.0;
            }
            _ => {}
        }
    }

    let cx = module.cx();
    let mut exact_kernels = Vec::new();
    let mut free_kernels = Vec::new();
    for (id, name) in entry_points {
        let Some(kernel) = module.function(&name) else { continue };
        if with_mode.contains(&id) {
            let mode = cx.metadata_i32(ExecutionMode::ContractionOff.0);
            module.add_named_metadata(EXECUTION_MODES, &[cx.node(&[kernel.to_metadata(), mode])]);
            exact_kernels.push(kernel);
        } else if !has_own_flags {
            free_kernels.push(kernel);
        }
    }

    let exact = reached_from(exact_kernels);
    for function in reached_from(free_kernels).difference(&exact) {
        for instruction in function.instructions() {
            if matches!(instruction.opcode(), Some(Opcode::FAdd | Opcode::FSub)) {
                instruction
                    .set_fast_math(FastMath(instruction.fast_math().0 | FastMath::CONTRACT.0));
            }
        }
    }
}

/// These functions, and all that they call.
fn reached_from(mut pending: Vec<Function<'_>>) -> FxHashSet<Function<'_>> {
    let mut reached = FxHashSet::default();
    while let Some(function) = pending.pop() {
        if reached.insert(function) {
            pending.extend(function.instructions().filter_map(|call| call.called_function()));
        }
    }
    reached
}
