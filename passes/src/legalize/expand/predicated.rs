//! The `vp.*` intrinsics. Their last arguments are a mask and a length; the lanes that those turn
//! off are poison, so most need only the plain operation.

use ir::{FloatPredicate, IntPredicate, Opcode, Value};

use super::{Rule, Site, masked, reductions};

#[rustfmt::skip]
const OPCODES: &[Opcode] = {
    use Opcode::*;
    &[Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor, FAdd, FSub, FMul, FDiv,
      FRem, Trunc, ZExt, SExt, FPTrunc, FPExt, FPToUI, FPToSI, UIToFP, SIToFP, PtrToInt, IntToPtr]
};

const INT_PREDICATES: &[IntPredicate] = {
    use IntPredicate::*;
    &[Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle]
};

const FLOAT_PREDICATES: &[FloatPredicate] = {
    use FloatPredicate::*;
    &[Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une]
};

/// The one of `choices` that LLVM spells so.
fn named<T: Copy + std::fmt::Debug>(choices: &[T], name: &str) -> Option<T> {
    choices.iter().copied().find(|choice| format!("{choice:?}").eq_ignore_ascii_case(name))
}

/// `operation` is what follows `vp.`.
pub fn rule(call: Value<'_>, operation: &str) -> Option<Rule> {
    Some(match operation {
        "load" | "store" if !masked::lanes_have_addresses(call) => return None,
        "load.ff" | "splice" | "reverse" => return None,
        "load" | "gather" | "strided.load" => {
            |site| masked::load(site, active(site), site.ty().poison())
        }
        "store" | "scatter" | "strided.store" => |site| masked::store(site, active(site)),
        "select" | "merge" => {
            |site| site.select(within_length(site, site.arg(0)), site.arg(1), site.arg(2))
        }
        "cttz.elts" => count_trailing_zero_lanes,
        "icmp" | "fcmp" => compare,
        _ if operation.starts_with("reduce.") => reduce,
        _ => plain,
    })
}

/// Turns off the lanes of a mask from the length on.
fn within_length<'c>(site: &Site<'_, 'c>, mask: Value<'c>) -> Value<'c> {
    let length = site.instruction.args().next_back().expect("there is a length");
    let below = site.intrinsic("get.active.lane.mask", mask.ty(), &[length.ty().zero(), length]);
    site.select(below, mask, mask.ty().zero())
}

fn active<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    within_length(site, site.instruction.args().nth_back(1).expect("there is a mask"))
}

fn plain<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (ty, inputs) = (site.ty(), site.inputs());
    let (name, inputs) = (&site.name()["vp.".len()..], &inputs[..inputs.len() - 2]);
    let result = match (named(OPCODES, name), inputs) {
        (Some(opcode @ (Opcode::UDiv | Opcode::SDiv | Opcode::URem | Opcode::SRem)), _) => {
            site.binary(opcode, inputs[0], site.select(active(site), inputs[1], ty.const_int(1)))
        }
        (Some(opcode), &[left, right]) => site.binary(opcode, left, right),
        (Some(opcode), _) => site.unfolded(|| site.cast(opcode, inputs[0], ty)),
        _ if name == "fneg" => site.fneg(inputs[0]),
        _ => site.intrinsic(if name == "roundtozero" { "trunc" } else { name }, ty, inputs),
    };
    result.copy_flags(site.instruction)
}

fn compare<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [left, right, predicate] = site.args();
    let name = predicate.to_metadata().as_string().unwrap_or_default();
    let result = match site.name() {
        "vp.icmp" => named(INT_PREDICATES, &name).map(|found| site.icmp(found, left, right)),
        _ => named(FLOAT_PREDICATES, &name).map(|found| site.fcmp(found, left, right)),
    };
    result.expect("the verifier has checked the predicate")
}

fn reduce<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let operation = site.name().trim_start_matches("vp.reduce.");
    let lanes = site.lanes(site.arg(1)).into_iter().zip(site.lanes(active(site)));
    lanes.fold(site.arg(0), |all, (lane, is_active)| {
        site.select(is_active, reductions::combine(site, operation, all, lane), all)
    })
}

fn count_trailing_zero_lanes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [vector, zero_is_poison, mask, length] = site.args();
    let counted = site.select(active(site), site.is_nonzero(vector), mask.ty().zero());
    let count = site.intrinsic("experimental.cttz.elts", length.ty(), &[counted, zero_is_poison]);
    site.resize(site.pick(IntPredicate::Ult, count, length), site.ty(), false)
}
