//! The functions that renumber a scope, an order or fence flags that are not constant.
//!
//! Compatibility: the Khronos tests atomic_explicit_arguments.spt, barrier_explicit_arguments.spt
//! and mem_fence_explicit_arguments.spt check these functions line by line, with the names of
//! their values and of their calls.

use ir::{Builder, Convention, Function, Linkage, Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::memory_model::{NUMBERINGS, Numbering};
use crate::{Cascade, erase_dead_instructions};

/// The function from OpenCL C's values to SPIR-V's.
pub fn lowering<'c>(module: &Module<'c>, numbering: &Numbering) -> Function<'c> {
    let cases = numbering.pairs.iter().map(|pair| (pair.opencl, pair.spirv));
    switch(module, numbering.lowering_switch, u32::MAX, cases, Some(numbering.strongest.spirv))
}

/// The function from SPIR-V's values to OpenCL C's.
pub fn raising<'c>(module: &Module<'c>, numbering: &Numbering) -> Function<'c> {
    let cases = numbering.pairs.iter().map(|pair| (pair.spirv, pair.opencl));
    switch(module, numbering.raising_switch, numbering.mask, cases, None)
}

/// Finds or defines a function that looks up `key & mask` in `cases`. Without a default, any other
/// key is undefined behaviour.
fn switch<'c>(
    module: &Module<'c>,
    name: &str,
    mask: u32,
    cases: impl Iterator<Item = (u32, u32)>,
    default: Option<u32>,
) -> Function<'c> {
    let cx = module.cx();
    let ty = cx.i32().function(&[cx.i32()], false);
    if let Some(known) = module.function(name).filter(|known| known.value_type() == ty) {
        return known;
    }
    let function = module.add_function(name, ty);
    function.set_convention(Convention::SpirFunc);
    function.set_linkage(Linkage::Private);

    let builder = Builder::new(cx);
    builder.go_to_end(function.append_block("entry"));
    let result = builder.alloca(cx.i32(), None).named("result");
    let mut key = function.param(0).expect("the type has one parameter").named("key");
    if mask != u32::MAX {
        key = builder.and(cx.const_i32(mask), key).named("key.masked");
    }
    let default_block = function.append_block("default");
    let switch = builder.switch(key, default_block);
    let mut outcomes = Vec::new();
    if let Some(value) = default {
        outcomes.push((default_block, value));
    } else {
        builder.go_to_end(default_block);
        builder.unreachable();
    }
    for (key, value) in cases {
        let block = function.append_block(&format!("case.{key}"));
        switch.add_case(cx.const_i32(key), block);
        outcomes.push((block, value));
    }

    let exit = function.append_block("exit");
    for (block, value) in outcomes {
        builder.go_to_end(block);
        builder.store(cx.const_i32(value), result);
        builder.branch(exit);
    }
    builder.go_to_end(exit);
    builder.ret(Some(builder.load(cx.i32(), result).named("retVal")));
    function
}

/// Erases the calls that the other direction has seen through, and then the unused functions.
pub fn erase_unused_switches(module: &Module<'_>) {
    let lowering = NUMBERINGS.map(|numbering| numbering.lowering_switch);
    let raising = NUMBERINGS.map(|numbering| numbering.raising_switch);
    for name in lowering.into_iter().chain(raising) {
        let Some(function) = module.function(name) else { continue };
        if !function.linkage().is_local() {
            continue;
        }
        let calls = function.calls();
        let users = calls.iter().flat_map(|call| call.users()).collect();
        erase_dead_instructions(users, Cascade::No, |user| user.is(Opcode::Or));
        erase_dead_instructions(calls, Cascade::No, |_| true);
        if !function.is_used() {
            function.erase();
        }
    }
}

/// Names the calls `call`, `call1` and so on, in order. This runs last, so that the module's own
/// values keep their names.
pub fn name_switch_calls(module: &Module<'_>) {
    let switches: Vec<_> =
        NUMBERINGS.iter().filter_map(|it| module.function(it.raising_switch)).collect();
    let calls = switches.iter().flat_map(|switch| switch.calls());
    let callers: FxHashSet<_> = calls.map(Value::function).collect();
    for instruction in callers.into_iter().flat_map(Function::instructions) {
        let calls_switch = instruction.called_function().is_some_and(|it| switches.contains(&it));
        if calls_switch && instruction.name_bytes().is_empty() {
            instruction.named("call");
        }
    }
}
