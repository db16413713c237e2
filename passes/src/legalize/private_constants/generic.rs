//! Plans to put constants in global memory, and to make the pointers of address space 0 generic.
//!
//! All such pointers change, since a program may copy one as plain bytes. Only the addresses that
//! are plainly those of a function's own variables stay private.

use ir::{Function, Global, Module, Opcode, Slot, Value, space};
use rustc_hash::FxHashSet;

use super::is_for_the_compiler;
use super::retype::{Plan, is_private_pointer};
use crate::legalize::split::is_built_in;
use crate::members::Holds;

/// OpenCL C 1.x has neither generic pointers nor global variables.
pub fn is_available(module: &Module<'_>) -> bool {
    let versions = module.named_metadata("opencl.ocl.version");
    versions.iter().filter_map(|version| version.int_at(0)).max() != Some(1)
}

/// Whether no function that is imported or exported would change its signature.
pub fn is_harmless(module: &Module<'_>) -> bool {
    let mut pointers = Holds::new(is_private_pointer);
    let is_linked =
        |it: &Function<'_>| !it.linkage().is_local() && !it.is_kernel() && !is_built_in(*it);
    let signatures = module.functions().filter(is_linked).map(|function| function.value_type());
    let mut types = signatures.flat_map(|ty| ty.params().into_iter().chain([ty.result()]));
    !types.any(|ty| pointers.within(ty))
}

pub fn plan<'c>(module: &Module<'c>, constants: Vec<Global<'c>>) -> Plan<'c> {
    let private = private_addresses(module);
    let variables = module.globals().filter(|&global| !is_for_the_compiler(global));
    let mut values: FxHashSet<_> = variables.map(|global| *global).collect();
    for function in module.functions() {
        if !is_built_in(function) {
            let all = function.params().chain(function.instructions()).chain([*function]);
            values.extend(all.filter(|value| !private.contains(value)));
            continue;
        }
        if function.intrinsic_name().is_some() {
            continue;
        }
        // A built-in takes a pointer of any space, and some of them only a private one.
        for call in function.calls() {
            for (index, (param, arg)) in (0..).zip(function.params().zip(call.args())) {
                if !private.contains(&arg) && !arg.is_zero() && !is_copied(*function, index) {
                    values.insert(param);
                }
            }
        }
    }
    Plan { space: space::GENERIC, home: space::GLOBAL, constants, values }
}

/// Whether a function or a call passes a copy of what this parameter points to.
pub fn is_copied(holder: Value<'_>, index: u32) -> bool {
    holder.has_attribute(Slot::Param(index), "byval")
}

/// The pointers whose type cannot change, and those that are computed from one of them alone.
fn private_addresses<'c>(module: &Module<'c>) -> FxHashSet<Value<'c>> {
    let mut pending = Vec::new();
    for function in module.functions() {
        for (index, param) in (0..).zip(function.params()) {
            if function.is_kernel() || is_copied(*function, index) {
                pending.push(param);
            }
        }
        pending.extend(function.instructions().filter(|it| it.is(Opcode::Alloca)));
        if is_built_in(function) {
            // `llvm.ptrmask` and its like give the kind of pointer that they take.
            let passes_pointer_on = function.intrinsic_name().is_some()
                && function.param(0).is_some_and(|first| first.ty() == function.result_type());
            pending.extend(function.calls().into_iter().filter(|_| !passes_pointer_on));
        }
    }
    let mut private = FxHashSet::default();
    while let Some(address) = pending.pop() {
        if is_private_pointer(address.ty()) && private.insert(address) {
            pending.extend(address.users().into_iter().filter(|it| it.is(Opcode::GetElementPtr)));
        }
    }
    private
}
