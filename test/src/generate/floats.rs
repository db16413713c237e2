//! Statements on floats whose results are exact, and conversions to and from them.

use super::Statement;
use super::program::Program;
use super::types::{BOOL, I32, I64, Type, Value, float, float_text, int};

pub const STATEMENTS: &[Statement] =
    &[arithmetic, round, extreme, classify, decompose, to_integer, to_integer, from_integer];

fn float_type(p: &mut Program) -> Type {
    p.type_where(|ty| ty.is_float)
}

fn arithmetic(p: &mut Program) {
    let ty = float_type(p);
    let [left, right] = p.values(ty);
    let result = match p.pick(&["fadd", "fsub", "fmul", "fneg", "copysign", "resize"]) {
        "fneg" => p.op(ty, format!("fneg {left}")),
        "copysign" => p.call(ty, "copysign", &[&left, &right]),
        "resize" if ty.bits == 64 => p.cast("fptrunc", &left, ty.of(float(32))),
        "resize" => p.cast("fpext", &left, ty.of(float(64))),
        opcode => p.binary(opcode, &left, &right),
    };
    p.keep(result);
}

fn round(p: &mut Program) {
    let ty = float_type(p);
    let names = ["floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven", "fabs"];
    let name = p.pick(&names);
    let value = p.value(ty);
    let result = p.call(ty, name, &[&value]);
    p.keep(result);
}

fn extreme(p: &mut Program) {
    let ty = float_type(p);
    let [left, right] = p.values(ty);
    let side = p.pick(&["min", "max"]);
    let rule = p.pick(&["imum", "imumnum", "num"]);
    let name = [side, rule].concat();
    let result = match rule {
        "imumnum" => p.spelled_op(ty, format!("call {ty} @llvm.{name}({left}, {right})"), |p| {
            let [left, right] = [(&left, &right), (&right, &left)].map(|(one, other)| {
                let is_nan = p.compare("uno", one, one);
                p.select(&is_nan, other, one)
            });
            p.call(ty, name.trim_end_matches("num"), &[&left, &right])
        }),
        "num" => {
            let result = p.call(ty, &name, &[&left, &right]);
            without_signed_zero(p, &result)
        }
        _ => p.call(ty, &name, &[&left, &right]),
    };
    p.keep(result);
}

/// For operations that may give either zero.
pub fn without_signed_zero(p: &mut Program, value: &Value) -> Value {
    p.binary("fadd", value, &value.ty.zero())
}

fn classify(p: &mut Program) {
    let ty = float_type(p);
    let [left, right] = p.values(ty);
    let result = match p.pick(&["eq", "ne", "lt", "le", "gt", "ge", "constant", "", "", "", "", ""])
    {
        "" => {
            let classes = I32.splat(p.rng.u32(..1024));
            p.call(ty.of(BOOL), "is.fpclass", &[&left, &classes])
        }
        "constant" => {
            let predicate = p.pick(&["true", "false", "ord", "uno"]);
            p.compare(predicate, &left, &right)
        }
        relation => {
            let predicate = [p.pick(&["o", "u"]), relation].concat();
            p.compare(&predicate, &left, &right)
        }
    };
    p.keep(result);
}

/// A value whose magnitude is below 2 to the power of `bits`.
fn bounded(p: &mut Program, ty: Type, bits: u32) -> Value {
    let value = p.value(ty);
    let bound = ty.splat(float_text(2f64.powi(bits as i32), ty.bits));
    let magnitude = p.call(ty, "fabs", &[&value]);
    let fits = p.compare("olt", &magnitude, &bound);
    p.select(&fits, &value, &ty.splat("0.75"))
}

fn decompose(p: &mut Program) {
    let ty = float_type(p);
    let name = p.pick(&["frexp", "modf", "ldexp"]);
    // `lli` has no `modf` for long vectors, and a wrong `frexp` for two doubles.
    let is_broken = name == "modf" && ty.count() > 4 || ty == float(64).vector(2);
    let ty = if is_broken { ty.scalar() } else { ty };
    let value = bounded(p, ty, 1024);
    let exponents = ty.of(I32);
    let results = match name {
        "frexp" => p.call_pair([ty, exponents], "frexp", &[&value]).to_vec(),
        "modf" => p.call_pair([ty, ty], "modf", &[&value]).to_vec(),
        _ => {
            let exponent = p.below(exponents, 140);
            vec![p.call(ty, "ldexp", &[&value, &exponent])]
        }
    };
    for result in results {
        p.keep(result);
    }
}

fn to_integer(p: &mut Program) {
    let from = float_type(p);
    let to = p.integers_like(from);
    let name = p.pick(&["fptosi", "fptoui", "fptosi.sat", "fptoui.sat", "lrint", "llround"]);
    let result = match name {
        "fptosi" | "fptoui" => {
            let value = bounded(p, from, to.bits - u32::from(name == "fptosi"));
            let value = if name == "fptoui" { p.call(from, "fabs", &[&value]) } else { value };
            p.cast(name, &value, to)
        }
        "lrint" | "llround" => {
            let value = bounded(p, from.scalar(), 62);
            p.call(I64, name, &[&value])
        }
        _ => {
            let value = p.value(from);
            // `lli` cannot saturate to more bits.
            p.call(to.of(int(to.bits.min(128))), name, &[&value])
        }
    };
    p.keep(result);
}

fn from_integer(p: &mut Program) {
    let to = float_type(p);
    let from = p.integers_like(to);
    let opcode = p.pick(&["sitofp", "uitofp"]);
    // `lli` does not overflow to infinity.
    let value = p.value(if to.bits == 32 { from.of(int(from.bits.min(128))) } else { from });
    let result = p.cast(opcode, &value, to);
    p.keep(result);
}
