//! An `OpSampledImage` must be in the block that uses it, and cannot pass through a phi. So the
//! image and the sampler travel apart, and are joined again in front of each use.

use error::{Kind, Result};
use ir::{Builder, Function, Module, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use crate::spirv_call::{Name, Operation};

/// The functions that join an image and a sampler.
fn joiners<'c>(module: &Module<'c>) -> Vec<Function<'c>> {
    let is_joiner = |function: &Function<'c>| {
        function.params().len() == 2
            && Name::of(*function)
                .is_some_and(|it| it.operation == Operation::Core(Op::SampledImage))
    };
    module.functions().filter(is_joiner).collect()
}

/// Afterwards no sampled image is kept in a variable that is only loaded and stored.
pub fn take_out_of_variables(module: &Module<'_>) {
    let mut promoted = FxHashSet::default();
    for join in joiners(module).into_iter().flat_map(Function::calls) {
        if join.users().iter().any(|user| user.is(Opcode::Store))
            && promoted.insert(join.function())
        {
            join.function().promote_allocas();
        }
    }
}

/// Afterwards each sampled image is made in the block that uses it.
pub fn join_at_uses(module: &Module<'_>) -> Result<()> {
    let joins: Vec<_> = joiners(module).into_iter().flat_map(Function::calls).collect();
    // Each sampled image, with a call that makes one of its kind.
    let mut values: Vec<_> = joins.iter().map(|&join| (join, join)).collect();
    let mut parts: FxHashMap<_, _> =
        joins.iter().map(|&join| (join, [join.operand(0), join.operand(1)])).collect();
    let mut next = 0;
    while let Some(&(value, model)) = values.get(next) {
        for phi in value.users().into_iter().filter(|user| user.is(Opcode::Phi)) {
            parts.entry(phi).or_insert_with(|| {
                values.push((phi, model));
                [0, 1].map(|index| Builder::before(phi).phi(model.operand(index).ty()))
            });
        }
        next += 1;
    }
    let phis = || values[joins.len()..].iter().map(|&(phi, _)| phi);
    for phi in phis() {
        complete_parts(phi, &parts)?;
    }

    let mut moved = Vec::new();
    for &(value, model) in &values {
        let Some(joiner) = model.called_function() else { continue };
        for used in value.uses() {
            let user = used.user();
            let is_in_place = value == model && user.block() == value.block();
            if !user.is(Opcode::Phi) && !is_in_place {
                let join = Builder::before(user).call(joiner, &parts[&value]);
                user.set_operand(used.index(), join);
            }
        }
        if value == model && value.users().iter().all(|user| user.is(Opcode::Phi)) {
            moved.push(value);
        }
    }
    for value in phis().chain(moved) {
        value.erase();
    }
    Ok(())
}

/// Fills in the phis of the image and of the sampler that stand for a phi of sampled images.
fn complete_parts<'c>(phi: Value<'c>, parts: &FxHashMap<Value<'c>, [Value<'c>; 2]>) -> Result<()> {
    for (value, block) in phi.incoming() {
        for (index, new_phi) in parts[&phi].into_iter().enumerate() {
            let undefined = value.is_undef().then(|| new_phi.ty().undef());
            let part = parts.get(&value).map(|parts| parts[index]).or(undefined);
            let Some(part) = part.filter(|part| part.ty() == new_phi.ty()) else {
                let why = "SPIR-V can choose between sampled images only if the function makes \
                           each of them from an image and a sampler.";
                return Err(phi.error(Kind::InvalidInstruction, why));
            };
            new_phi.add_incoming(part, block);
        }
    }
    Ok(())
}
