//! An `alloca` that runs more than once. Each run gives new memory, but a variable of SPIR-V is
//! the same for all runs. That is right only if no address from an earlier run is still used.

mod paths;

use error::{Kind, Result};
use ir::{Builder, Function, Opcode, Slot, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Extension, Op};

use self::paths::Paths;
use super::legalizer::Legalizer;
use super::split::is_built_in;
use crate::spirv_call::Name;

/// How many uses and blocks the searches in one module may visit. After that they assume the
/// worst, which keeps the time linear.
const MAX_STEPS: usize = 1 << 24;

/// Afterwards each of `allocas` either may be one variable, or has a length that is computed, so
/// that the emitter allocates it anew. They come grouped by function.
pub fn keep_fresh<'c>(legalizer: &Legalizer<'_, 'c>, allocas: &[Value<'c>]) -> Result<()> {
    let mut steps_left = MAX_STEPS;
    for group in allocas.chunk_by(|a, b| a.function() == b.function()) {
        let mut paths = Paths::new(group[0].function(), &mut steps_left);
        let restores = stack_restores(group[0].function());
        let mut fresh = Vec::new();
        for &alloca in group {
            if has_fixed_length(alloca)
                && paths.is_in_cycle(alloca.block())
                && let Some(keeper) = keeper_of(alloca, &mut paths)
                && runs_again_while_allocated(alloca, &restores, &mut paths)
            {
                fresh.push((alloca, keeper));
            }
        }
        for (alloca, keeper) in fresh {
            allocate_anew(legalizer, alloca, keeper)?;
        }
    }
    Ok(())
}

/// Without the extension that has them, erases `llvm.stacksave` and `llvm.stackrestore` from the
/// functions in which each `alloca` is one variable, so that they have nothing to free.
pub fn drop_needless_restores(legalizer: &Legalizer<'_, '_>) {
    let options = legalizer.options;
    if options.variable_length_arrays || options.refuse {
        return;
    }
    let mut has_fixed_frame = FxHashMap::default();
    for callee in legalizer.module.functions() {
        if callee.intrinsic_name() != Some("stacksave") || options.imports(callee) {
            continue;
        }
        for save in callee.calls() {
            let is_fixed = *has_fixed_frame.entry(save.function()).or_insert_with(|| {
                let instructions = save.function().instructions();
                instructions.filter(|it| it.is(Opcode::Alloca)).all(has_fixed_length)
            });
            let users = save.users();
            if is_fixed && users.iter().all(|&user| calls_intrinsic(user, "stackrestore")) {
                for call in users.into_iter().chain([save]) {
                    call.erase();
                }
            }
        }
    }
}

fn has_fixed_length(alloca: Value<'_>) -> bool {
    let count = alloca.operand(0);
    let op = Name::called_by(count).and_then(|name| name.operation.core());
    count.as_int().is_some() || matches!(op, Some(Op::SpecConstant | Op::SpecConstantOp))
}

fn allocate_anew<'c>(
    legalizer: &Legalizer<'_, 'c>,
    alloca: Value<'c>,
    keeper: Value<'c>,
) -> Result<()> {
    if !legalizer.options.variable_length_arrays {
        let why = format!(
            "This alloca is in a loop, and an address from an earlier run may still be used, \
             through: {keeper}"
        );
        let extension = Extension::INTEL_variable_length_array.name();
        return Err(alloca.error(Kind::InvalidInstruction, why).needing(extension));
    }
    let builder = Builder::before(alloca);
    builder.set_folding(false);
    let count = alloca.operand(0);
    alloca.set_operand(0, builder.add(count, count.ty().zero()));
    Ok(())
}

fn calls_intrinsic(instruction: Value<'_>, name: &str) -> bool {
    instruction.called_function().and_then(Function::intrinsic_name) == Some(name)
}

fn stack_restores(function: Function<'_>) -> Vec<Value<'_>> {
    let restores = function.instructions().filter(|&call| calls_intrinsic(call, "stackrestore"));
    restores.filter(|restore| calls_intrinsic(restore.operand(0), "stacksave")).collect()
}

/// Whether a path leads from the `alloca` back to it, on which its memory is not given up.
fn runs_again_while_allocated<'c>(
    alloca: Value<'c>,
    restores: &[Value<'c>],
    paths: &mut Paths<'_, 'c>,
) -> bool {
    let mut ends = alloca.users();
    ends.retain(|&user| calls_intrinsic(user, "lifetime.end"));
    if !paths.leads(alloca, &[alloca], &ends) {
        return false;
    }
    // A restore frees the memory only if its save has run before the `alloca`, and not since.
    let mut targets = vec![alloca];
    for &restore in restores {
        if paths.dominates(restore.operand(0), alloca) {
            targets.push(restore.operand(0));
            ends.push(restore);
        }
    }
    paths.leads(alloca, &targets, &ends)
}

/// An instruction that may keep an address from one run of the `alloca` until after the next.
fn keeper_of<'c>(alloca: Value<'c>, paths: &mut Paths<'_, 'c>) -> Option<Value<'c>> {
    let mut seen = FxHashSet::default();
    let mut pending = vec![alloca];
    while let Some(address) = pending.pop() {
        if !seen.insert(address) {
            continue;
        }
        let uses = address.uses();
        if !paths.spend(uses.len()) || (address != alloca && is_live_at(address, alloca, paths)) {
            return Some(address);
        }
        for used in uses {
            let user = used.user();
            if user.is(Opcode::Store) && used.index() == 0 {
                let slot = user.operand(1);
                if seen.insert(slot) && !follow_slot(slot, alloca, paths, &mut pending) {
                    return Some(user);
                }
            } else if !follow(used, alloca, &mut pending) {
                return Some(user);
            }
        }
    }
    None
}

/// Whether a value that was computed before the `alloca` may be used after it.
fn is_live_at<'c>(value: Value<'c>, alloca: Value<'c>, paths: &mut Paths<'_, 'c>) -> bool {
    if !value.is_instruction()
        || value.function() != alloca.function()
        || !paths.dominates(value, alloca)
    {
        return false;
    }
    let mut reads = Vec::new();
    for user in value.users() {
        if user.is(Opcode::Phi) {
            // A phi reads its operand at the end of the block that it comes from.
            let edges = user.incoming().filter(|&(incoming, _)| incoming == value);
            reads.extend(edges.filter_map(|(_, block)| block.terminator()));
        } else {
            reads.push(user);
        }
    }
    paths.leads(alloca, &reads, &[value])
}

/// Follows an address through a variable that is only loaded and stored whole, as at `-O0`. Fails
/// for other memory, and if the variable may be loaded after the `alloca` with no store between.
fn follow_slot<'c>(
    slot: Value<'c>,
    alloca: Value<'c>,
    paths: &mut Paths<'_, 'c>,
    derived: &mut Vec<Value<'c>>,
) -> bool {
    if !slot.is(Opcode::Alloca) {
        return false;
    }
    let mut loads = Vec::new();
    let mut stores = vec![slot];
    for used in slot.uses() {
        let user = used.user();
        let is_store = user.is(Opcode::Store) && used.index() == 1;
        if user.is(Opcode::Load) {
            loads.push(user);
        } else if is_store && user.operand(0).ty() == slot.allocated_type() {
            stores.push(user);
        } else if !calls_intrinsic(user, "lifetime.start") && !calls_intrinsic(user, "lifetime.end")
        {
            return false;
        }
    }
    derived.extend(&loads);
    paths.spend(loads.len() + stores.len())
        && (slot.function() != alloca.function() || !paths.leads(alloca, &loads, &stores))
}

/// Adds the values that a use passes the address on to. Fails if they cannot all be seen.
fn follow<'c>(used: Use<'c>, alloca: Value<'c>, derived: &mut Vec<Value<'c>>) -> bool {
    let user = used.user();
    match user.opcode() {
        Some(Opcode::Load | Opcode::Store | Opcode::ICmp | Opcode::Br | Opcode::Switch) => {}
        Some(Opcode::AtomicRMW | Opcode::AtomicCmpXchg) => return used.index() == 0,
        Some(Opcode::Ret) if user.function() == alloca.function() => {}
        Some(Opcode::Ret) => derived.extend(user.function().calls()),
        Some(Opcode::Call) => return follow_argument(user, used.index(), derived),
        // The distance between two addresses is no address.
        Some(Opcode::Sub) if user.operand(1).is(Opcode::PtrToInt) => {}
        _ => derived.push(user),
    }
    true
}

fn follow_argument<'c>(call: Value<'c>, index: u32, derived: &mut Vec<Value<'c>>) -> bool {
    let callee = call.called_function();
    let slot = Slot::Param(index);
    let forgets = |holder: Value<'c>| {
        holder.has_attribute(slot, "byval")
            || holder.has_attribute(slot, "sret")
            || holder.attribute(slot, "captures").is_some_and(|captures| captures.int() == 0)
    };
    if forgets(call) || callee.is_some_and(|callee| forgets(*callee)) {
        return true;
    }
    let Some(callee) = callee else { return false };
    if callee.is_declaration() {
        derived.extend(Some(call).filter(|call| call.ty().space().is_some()));
        return is_built_in(callee);
    }
    let param = callee.param(index);
    derived.extend(param);
    param.is_some()
}
