//! The `vector.reduce.*` intrinsics.

use ir::{FastMath, FloatPredicate, Opcode, Value};

use super::{Site, integers};
use crate::legalize::target::has_opencl_width;

pub fn reduce<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let operation = site.name().trim_start_matches("vector.reduce.");
    let combine = |left, right| combine(site, operation, left, right);
    if let [start, vector] = site.inputs()[..] {
        // A sum or a product of floats is taken in order.
        return lanes(site, vector).into_iter().fold(start, combine);
    }
    let mut values = lanes(site, site.arg(0));
    while values.len() > 1 {
        let pairs = values.chunks(2).filter_map(|pair| pair.iter().copied().reduce(combine));
        values = pairs.collect();
    }
    values[0]
}

// Compatibility: lanes are read with `OpVectorExtractDynamic`, for the drivers that take it.
fn lanes<'c>(site: &Site<'_, 'c>, vector: Value<'c>) -> Vec<Value<'c>> {
    let (ty, target) = (vector.ty(), site.target);
    if target.splits(ty) || !has_opencl_width(ty) || target.options.lower_dynamic_vector_index {
        return site.lanes(vector);
    }
    let extract = |lane| {
        site.builtin("VectorExtractDynamic", ty.element(), &[vector, site.cx().const_i32(lane)])
    };
    (0..ty.len() as u32).map(extract).collect()
}

pub fn combine<'c>(
    site: &Site<'_, 'c>,
    name: &str,
    left: Value<'c>,
    right: Value<'c>,
) -> Value<'c> {
    let flags = site.instruction.fast_math();
    let binary = |opcode| site.binary(opcode, left, right).set_fast_math(flags);
    let call = |name| site.compute(name, &[left, right]).set_fast_math(flags);
    let pick = |predicate| site.select(site.fcmp(predicate, left, right), left, right);
    match name {
        "add" => binary(Opcode::Add),
        "mul" => binary(Opcode::Mul),
        "and" => binary(Opcode::And),
        "or" => binary(Opcode::Or),
        "xor" => binary(Opcode::Xor),
        "fadd" => binary(Opcode::FAdd),
        "fmul" => binary(Opcode::FMul),
        "fmin" if flags.contains(FastMath::NO_NANS) => pick(FloatPredicate::Olt),
        "fmax" if flags.contains(FastMath::NO_NANS) => pick(FloatPredicate::Ogt),
        "fmin" => call("minnum"),
        "fmax" => call("maxnum"),
        "fminimum" => call("minimum"),
        "fmaximum" => call("maximum"),
        _ => site.pick(integers::preference(name), left, right),
    }
}
