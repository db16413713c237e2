//! Statements on integers of any width, and on vectors of them.

use super::Statement;
use super::program::{MAX_BITS, Program};
use super::types::{BOOL, I32, Type, Value, int};

pub const STATEMENTS: &[Statement] = &[
    arithmetic,
    arithmetic,
    shift,
    divide,
    compare,
    resize,
    count_bits,
    saturate,
    funnel_shift,
    overflow,
    fixed_point,
];

fn arithmetic(p: &mut Program) {
    let ty = p.int_type();
    let [left, right] = p.values(ty);
    let opcode = p.pick(&["add", "add", "sub", "sub", "mul", "mul", "and", "or", "xor"]);
    let result = p.binary(opcode, &left, &right);
    p.keep(result);
}

fn shift(p: &mut Program) {
    let ty = p.int_type();
    let value = p.value(ty);
    let amount = p.below(ty, ty.bits);
    let result = match p.pick(&["shl", "lshr", "ashr", "shl", "ashr", "sshl.sat", "ushl.sat"]) {
        name if name.ends_with("sat") => p.call(ty, name, &[&value, &amount]),
        opcode => p.binary(opcode, &value, &amount),
    };
    p.keep(result);
}

/// A value that is neither 0 nor -1.
fn divisor(p: &mut Program, ty: Type) -> Value {
    let value = p.value(ty);
    let one = ty.splat(1);
    let next = p.binary("add", &value, &one);
    let is_safe = p.compare("ugt", &next, &one);
    p.select(&is_safe, &value, &one)
}

fn divide(p: &mut Program) {
    let ty = p.int_type();
    let opcodes = ["udiv", "urem", "sdiv", "srem"];
    let opcode = p.pick(if ty.bits == 1 { &opcodes[..2] } else { &opcodes });
    let left = p.value(ty);
    let right = divisor(p, ty);
    let result = p.binary(opcode, &left, &right);
    p.keep(result);
}

fn compare(p: &mut Program) {
    let ty = p.int_type();
    let [left, mut right] = p.values(ty);
    if p.rng.bool() {
        // Operands that agree in all bits but one at most.
        let position = p.below(ty, ty.bits);
        let bit = p.below(ty, 2);
        let difference = p.binary("shl", &bit, &position);
        right = p.binary("xor", &left, &difference);
    }
    let names =
        ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge", "scmp", "ucmp"];
    let result = match p.pick(&names) {
        name if name.ends_with("cmp") => {
            let bits = p.pick(&[2, 8, 13, 32]).min(MAX_BITS / ty.count());
            p.call(ty.of(int(bits)), name, &[&left, &right])
        }
        predicate => p.compare(predicate, &left, &right),
    };
    p.keep(result);
}

fn resize(p: &mut Program) {
    let from = p.int_type();
    let value = p.value(from);
    let to = p.integers_like(from);
    let extension = p.pick(&["zext", "sext"]);
    let result = p.resize(extension, &value, to);
    p.keep(result);
}

fn count_bits(p: &mut Program) {
    let name = p.pick(&["ctpop", "ctlz", "cttz", "abs", "bitreverse", "bswap"]);
    let ty = p.type_where(|ty| !ty.is_float && (name != "bswap" || ty.bits.is_multiple_of(16)));
    let value = p.value(ty);
    let result = match name {
        "ctlz" | "cttz" | "abs" => p.call(ty, name, &[&value, &BOOL.zero()]),
        _ => p.call(ty, name, &[&value]),
    };
    p.keep(result);
}

fn saturate(p: &mut Program) {
    let ty = p.int_type();
    let [left, right] = p.values(ty);
    let name = [p.pick(&["s", "u"]), p.pick(&["min", "max", "add.sat", "sub.sat"])].concat();
    let result = p.call(ty, &name, &[&left, &right]);
    p.keep(result);
}

fn funnel_shift(p: &mut Program) {
    let ty = p.int_type();
    let name = p.pick(&["fshl", "fshr"]);
    let [high, low, amount] = p.values(ty);
    let result =
        p.spelled_op(ty, format!("call {ty} @llvm.{name}({high}, {low}, {amount})"), |p| {
            let double = ty.of(int(2 * ty.bits));
            let [high, low, amount] = [high, low, amount].map(|half| p.cast("zext", &half, double));
            let width = double.splat(ty.bits);
            let high = p.binary("shl", &high, &width);
            let mut amount = p.binary("urem", &amount, &width);
            if name == "fshl" {
                amount = p.binary("sub", &width, &amount);
            }
            let both = p.binary("or", &high, &low);
            let shifted = p.binary("lshr", &both, &amount);
            p.cast("trunc", &shifted, ty)
        });
    p.keep(result);
}

fn overflow(p: &mut Program) {
    let ty = p.int_type();
    let [left, right] = p.values(ty);
    let name = [p.pick(&["s", "u"]), p.pick(&["add", "sub", "mul"]), ".with.overflow"].concat();
    for result in p.call_pair([ty, ty.of(BOOL)], &name, &[&left, &right]) {
        p.keep(result);
    }
}

/// LangRef leaves the rounding open; LLVM's code generators round down.
fn fixed_point(p: &mut Program) {
    let name = p.pick(&["smul.fix.sat", "umul.fix.sat", "sdiv.fix.sat", "udiv.fix.sat"]);
    let ty = p.type_where(|ty| !ty.is_float && (2..64).contains(&ty.bits));
    // `lli` cannot divide all vectors.
    let ty = if name.contains("div") { ty.scalar() } else { ty };
    let left = p.value(ty);
    let right = divisor(p, ty);
    let scale = I32.splat(p.rng.u32(..ty.bits));
    let result = p.call(ty, name, &[&left, &right, &scale]);
    p.keep(result);
}
