//! The `vector.reduce.*` intrinsics, and the operations that they share with `vp.reduce.*`.

use ir::{FastMath, FloatPredicate, IntPredicate, Opcode, Value};
use spirv::Op;

use super::{Rule, Site};
use crate::legalize::legalizer::has_opencl_width;

/// How a reduction makes one value of two.
#[derive(Clone, Copy)]
pub enum Reduction {
    Binary(Opcode),
    /// Takes the first if it compares so with the second.
    IntMinMax(IntPredicate),
    /// Calls the intrinsic, or compares if there is no NaN.
    FloatMinMax(&'static str, FloatPredicate),
    Intrinsic(&'static str),
}

impl Reduction {
    fn of_plain(intrinsic: &str) -> Option<Self> {
        Self::named(intrinsic.strip_prefix("vector.reduce.")?)
    }

    pub fn of_predicated(intrinsic: &str) -> Option<Self> {
        Self::named(intrinsic.strip_prefix("vp.reduce.")?)
    }

    fn named(operation: &str) -> Option<Self> {
        Some(match operation {
            "add" => Self::Binary(Opcode::Add),
            "mul" => Self::Binary(Opcode::Mul),
            "and" => Self::Binary(Opcode::And),
            "or" => Self::Binary(Opcode::Or),
            "xor" => Self::Binary(Opcode::Xor),
            "fadd" => Self::Binary(Opcode::FAdd),
            "fmul" => Self::Binary(Opcode::FMul),
            "smin" => Self::IntMinMax(IntPredicate::Slt),
            "smax" => Self::IntMinMax(IntPredicate::Sgt),
            "umin" => Self::IntMinMax(IntPredicate::Ult),
            "umax" => Self::IntMinMax(IntPredicate::Ugt),
            "fmin" => Self::FloatMinMax("minnum", FloatPredicate::Olt),
            "fmax" => Self::FloatMinMax("maxnum", FloatPredicate::Ogt),
            "fminimum" => Self::Intrinsic("minimum"),
            "fmaximum" => Self::Intrinsic("maximum"),
            _ => return None,
        })
    }

    pub fn combine<'c>(self, site: &Site<'_, 'c>, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let flags = site.instruction.fast_math();
        match self {
            Self::Binary(opcode) => site.binary(opcode, left, right).set_fast_math(flags),
            Self::IntMinMax(predicate) => site.select_by(predicate, left, right),
            Self::FloatMinMax(_, predicate) if flags.contains(FastMath::NO_NANS) => {
                site.select(site.fcmp(predicate, left, right), left, right)
            }
            Self::FloatMinMax(name, _) | Self::Intrinsic(name) => {
                site.compute(name, &[left, right]).set_fast_math(flags)
            }
        }
    }
}

pub fn rule(name: &str) -> Option<Rule> {
    Reduction::of_plain(name).map(|_| Rule::Replace(reduce))
}

fn reduce<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let reduction = Reduction::of_plain(site.intrinsic_name()).expect("`rule` has found it");
    let combine = |left, right| reduction.combine(site, left, right);
    if let [start, vector] = site.inputs()[..] {
        // A sum or a product of floats has a start value, and is taken in order.
        return extract_lanes(site, vector).into_iter().fold(start, combine);
    }
    // All others are a tree: each round combines neighbours.
    let mut values = extract_lanes(site, site.arg(0));
    while values.len() > 1 {
        let pairs = values.chunks(2).filter_map(|pair| pair.iter().copied().reduce(combine));
        values = pairs.collect();
    }
    values[0]
}

/// Compatibility: lanes are read with `OpVectorExtractDynamic` although the index is constant, as
/// the Khronos test llvm-vector-reduce/add.ll and its siblings check.
fn extract_lanes<'c>(site: &Site<'_, 'c>, vector: Value<'c>) -> Vec<Value<'c>> {
    let ty = vector.ty();
    if site.legalizer.splits(ty) || !has_opencl_width(ty) || site.options.lower_dynamic_vector_index
    {
        return site.lanes(vector);
    }
    let extract = |lane| {
        let index = site.cx().const_i32(lane);
        site.spirv_call(Op::VectorExtractDynamic, ty.element(), &[vector, index])
    };
    (0..ty.len() as u32).map(extract).collect()
}
