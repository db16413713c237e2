//! Which functions of a SPIR-V module have something for `ContractionOff` to forbid.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::fp_fast_math::{ALLOW_CONTRACT, FAST};
use spirv::{Decoration, Module, Op};

/// The functions that reach an addition, and an operation whose own flags do not let it be fused.
/// Code that the module does not hold may have both.
pub fn affected_functions(module: &Module) -> FxHashSet<u32> {
    let mut fusable = FxHashSet::default();
    let mut callers = FxHashMap::<_, Vec<_>>::default();
    let mut adding = Vec::new();
    let mut exact = Vec::new();
    let mut function = 0;
    let mut has_body = false;
    for inst in module.instructions() {
        let id = inst.result().map_or(0, |id| id.0);
        match (inst.op(), inst.operands()) {
            (Op::Decorate, &[target, decoration, mask])
                if Decoration(decoration) == Decoration::FPFastMathMode
                    && mask & (FAST | ALLOW_CONTRACT) != 0 =>
            {
                fusable.insert(target);
            }
            (Op::Function, _) => (function, has_body) = (id, false),
            (Op::Label, _) => has_body = true,
            (Op::FunctionCall, &[callee, ..]) => callers.entry(callee).or_default().push(function),
            (op @ (Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::VectorTimesScalar), _) => {
                adding.extend(matches!(op, Op::FAdd | Op::FSub).then_some(function));
                exact.extend((!fusable.contains(&id)).then_some(function));
            }
            (Op::FunctionEnd, _) if has_body => {}
            (Op::FunctionEnd | Op::FunctionPointerCallINTEL, _) => {
                adding.push(function);
                exact.push(function);
            }
            _ => {}
        }
    }
    &with_callers(adding, &callers) & &with_callers(exact, &callers)
}

fn with_callers(mut pending: Vec<u32>, callers: &FxHashMap<u32, Vec<u32>>) -> FxHashSet<u32> {
    let mut found = FxHashSet::default();
    while let Some(function) = pending.pop() {
        if found.insert(function) {
            pending.extend(callers.get(&function).into_iter().flatten());
        }
    }
    found
}
