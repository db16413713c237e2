//! Arithmetic on `i1`, which in SPIR-V is a truth value and no number.

use ir::{IntPredicate, Opcode, Value};

use super::{Rule, Site};
use crate::legalize::legalizer::{Legalizer, integers_like, limb_type};

#[inline]
pub fn rule<'c>(
    legalizer: &Legalizer<'_, 'c>,
    instruction: Value<'c>,
    opcode: Opcode,
) -> Option<Rule> {
    use Opcode::*;
    let rule = Rule::Replace(match opcode {
        Add | Sub => |site| site.xor(site.arg(0), site.arg(1)),
        Mul => |site| site.and(site.arg(0), site.arg(1)),
        // A division is defined only by `true`, and a shift only by `false`.
        UDiv | SDiv | AShr => |site| site.arg(0),
        URem | SRem => |site| site.ty().zero(),
        Shl | LShr => shift,
        ICmp => compare,
        _ => return None,
    });
    let is_equality = || matches!(instruction.int_predicate(), IntPredicate::Eq | IntPredicate::Ne);
    let on_booleans = instruction.operand(0).ty().scalar() == legalizer.bool;
    (on_booleans && !(opcode == ICmp && is_equality())).then_some(rule)
}

/// Only a shift by `false` is defined, so either direction gives the first operand.
///
/// Compatibility: `shl` and `lshr` both become this `lshr`, which a `zext` to `i32` then uses
/// directly. The Khronos tests lshr_shl_i1_regularize.ll and ExtendBitBoolArg.ll check that.
///
/// ```text
/// %wide = lshr i32 (select %a, 1, 0), (select %b, 1, 0)
/// %result = icmp ne i32 %wide, 0
/// ```
fn shift<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let words = integers_like(site.ty(), 32);
    let [value, amount] = site.args().map(|bit| site.select(bit, words.const_int(1), words.zero()));
    let shifted = site.lshr(value, amount);
    for user in site.instruction.users() {
        if user.is(Opcode::ZExt) && user.ty() == words {
            site.replace_user(user, |_| shifted);
        }
    }
    site.is_nonzero(shifted)
}

fn compare<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    use IntPredicate::*;
    let [left, right] = site.args();
    // As a signed number, true is -1.
    match site.instruction.int_predicate() {
        Ugt | Slt => site.and(left, site.not(right)),
        Ult | Sgt => site.and(site.not(left), right),
        Uge | Sle => site.or(left, site.not(right)),
        _ => site.or(site.not(left), right),
    }
}

/// A `trunc` to `i1`.
pub fn lowest_bit<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let mut value = site.arg(0);
    if value.ty().scalar_bits() > 64 && site.legalizer.splits(value.ty()) {
        value = site.resize(value, limb_type(value.ty()), false);
    }
    site.unfolded(|| site.is_nonzero(site.and(value, value.ty().const_int(1))))
}
