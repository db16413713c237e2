//! Statements that move values between lanes.

use super::Statement;
use super::floats::without_signed_zero;
use super::program::{MAX_BITS, Program};
use super::types::{BOOL, I32, Type, Value, float, int};

pub const STATEMENTS: &[Statement] =
    &[access, shuffle, bitcast, select, reduce, rearrange, predicated];

pub fn vector_type(p: &mut Program) -> Type {
    p.type_where(|ty| ty.lanes.is_some())
}

fn access(p: &mut Program) {
    let ty = vector_type(p);
    let vector = p.value(ty);
    let index = p.index(ty.count());
    let result = if p.rng.bool() {
        p.op(ty.scalar(), format!("extractelement {vector}, {index}"))
    } else {
        let lane = p.value(ty.scalar());
        p.op(ty, format!("insertelement {vector}, {lane}, {index}"))
    };
    p.keep(result);
}

fn shuffle(p: &mut Program) {
    let from = vector_type(p);
    let to = from.vector(p.length().min(MAX_BITS / from.bits).max(1));
    let left = p.value(from);
    let sources = p.rng.u32(1..=2);
    let right = if sources == 2 { p.value(from) } else { from.literal("poison") };
    let mask = to.of(I32).constant(|_| p.rng.u32(..sources * from.count()));
    let result = p.op(to, format!("shufflevector {left}, {right}, {mask}"));
    p.keep(result);
}

fn bitcast(p: &mut Program) {
    let from = p.any_type();
    let total = from.total_bits();
    let counts: Vec<_> = (1..=32).filter(|&count| total.is_multiple_of(count)).collect();
    let count = p.pick(&counts);
    let bits = total / count;
    let scalar = if matches!(bits, 32 | 64) && p.rng.bool() { float(bits) } else { int(bits) };
    let to = if count > 1 || p.one_in(4) { scalar.vector(count) } else { scalar };
    let value = p.value(from);
    let result = p.bitcast(&value, to);
    p.keep(result);
}

/// Poison that is not chosen, and a frozen value that is cancelled, leave the result defined.
fn select(p: &mut Program) {
    let ty = p.any_type();
    let conditions = if p.rng.bool() { ty.of(BOOL) } else { BOOL };
    let ([yes, no], condition) = (p.values(ty), p.value(conditions));
    let mut result = p.select(&condition, &yes, &no);
    let unknown = ty.literal(p.pick(&["poison", "undef"]));
    if p.one_in(3) {
        result = p.select(&BOOL.literal("%yes"), &result, &ty.literal("poison"));
        result = p.op(ty, format!("freeze {result}"));
    } else if !ty.is_float && p.rng.bool() {
        let frozen = p.op(ty, format!("freeze {unknown}"));
        result = p.binary("add", &result, &frozen);
        result = p.binary("sub", &result, &frozen);
    }
    p.keep(result);
}

fn reduce(p: &mut Program) {
    let ty = vector_type(p);
    let operation = if ty.is_float {
        p.pick(&["fadd", "fmul", "fmin", "fmax", "fminimum", "fmaximum"])
    } else {
        p.pick(&["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"])
    };
    let name = format!("vector.reduce.{operation}");
    let vector = p.value(ty);
    let mut result = if matches!(operation, "fadd" | "fmul") {
        let start = p.value(ty.scalar());
        p.call(ty.scalar(), &name, &[&start, &vector])
    } else {
        p.call(ty.scalar(), &name, &[&vector])
    };
    if matches!(operation, "fmin" | "fmax") {
        result = without_signed_zero(p, &result);
    }
    p.keep(result);
}

fn rearrange(p: &mut Program) {
    let ty = p.type_where(|ty| ty.lanes.is_some() && ty.total_bits() <= MAX_BITS / 2);
    let ([first, second], double) = (p.values(ty), ty.vector(2 * ty.count()));
    let result = match p.rng.u8(..5) {
        0 => p.call(ty, "vector.reverse", &[&first]),
        1 => p.call(double, "vector.interleave2", &[&first, &second]),
        2 => {
            let both = p.value(double);
            let [even, odd] = p.call_pair([ty, ty], "vector.deinterleave2", &[&both]);
            p.keep(even);
            odd
        }
        3 => {
            let both = p.value(double);
            let start = p.pick(&[0, ty.count()]);
            let call = format!("call {double} @llvm.vector.insert({both}, {first}, i64 {start})");
            p.spelled_op(double, call, |p| {
                (0..ty.count()).fold(both, |all, index| {
                    let lane = p.lane(&first, index);
                    p.op(double, format!("insertelement {all}, {lane}, i32 {}", start + index))
                })
            })
        }
        _ => {
            let name = p.pick(&["vector.splice.left", "vector.splice.right"]);
            let offset = I32.splat(p.rng.u32(..ty.count()) + u32::from(name.ends_with("right")));
            p.call(ty, name, &[&first, &second, &offset])
        }
    };
    p.keep(result);
}

/// `lli` computes on all lanes, and the merge discards those that are off.
fn predicated(p: &mut Program) {
    let ty = p.type_where(|ty| ty.lanes.is_some() && !ty.is_float);
    let ([left, right, fallback], mask) = (p.values(ty), p.value(ty.of(BOOL)));
    let length = p.below(I32, ty.count() + 1);
    let name = p.pick(&["add", "mul", "xor", "smin", "umax"]);
    let on_lanes = |p: &mut Program, left: &Value, right: &Value| match name {
        "smin" | "umax" => p.call(left.ty, name, &[left, right]),
        _ => p.binary(name, left, right),
    };
    let numbers = ty.of(I32).constant(|lane| lane);
    let lengths = ty.of(I32);
    let first = p.op(lengths, format!("insertelement {lengths} poison, {length}, i32 0"));
    let lengths = p.op(lengths, format!("shufflevector {first}, {first}, {}", lengths.zero()));
    let within = p.compare("ult", &numbers, &lengths);
    let active = p.binary("and", &within, &mask);
    let result = if p.rng.bool() {
        let partial = p.name("%v");
        let call = format!("call {ty} @llvm.vp.{name}({left}, {right}, {mask}, {length})");
        let whole = p.spelled(format!("{partial} = {call}"), |p| on_lanes(p, &left, &right));
        let merge =
            format!("call {ty} @llvm.vp.merge({mask}, {ty} {partial}, {fallback}, {length})");
        p.spelled_op(ty, merge, |p| p.select(&active, &whole, &fallback))
    } else {
        let scalar = ty.scalar();
        let start = p.value(ty.scalar());
        let call =
            format!("call {scalar} @llvm.vp.reduce.{name}({start}, {left}, {mask}, {length})");
        p.spelled_op(scalar, call, |p| {
            (0..ty.count()).fold(start.clone(), |all, lane| {
                let [value, is_active] = [&left, &active].map(|vector| p.lane(vector, lane));
                let next = on_lanes(p, &all, &value);
                p.select(&is_active, &next, &all)
            })
        })
    };
    p.keep(result);
}
