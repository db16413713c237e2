//! Integer arithmetic on limbs. An integer narrower than 64 bits is the case of one limb.

use ir::Opcode::{self, *};
use ir::{IntPredicate, Type, Value};

use super::{Parts, Splitter};
use crate::legalize::builtins::multiply_high;

impl<'c> Splitter<'_, 'c> {
    /// A binary operation, unless a zero makes it needless. Extension fills many limbs with zeros.
    pub(super) fn apply(&self, opcode: Opcode, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        match (opcode, left.is_zero(), right.is_zero()) {
            (Mul | And, _, true) | (Add | Or | Xor, true, _) => right,
            (Mul | And | Shl | LShr | AShr, true, _) | (_, _, true) => left,
            _ => self.builder.binary(opcode, left, right),
        }
    }

    /// The limbs with the sign, and not zeros, above the integer's width.
    fn sign_extended(&self, ty: Type<'c>, mut limbs: Parts<'c>) -> Parts<'c> {
        let count = limbs.len();
        let top = &mut limbs[count - 1];
        let spare = count as u32 * top.ty().scalar_bits() - ty.scalar_bits();
        let spare = top.ty().const_int(spare.into());
        *top = self.apply(AShr, self.apply(Shl, *top, spare), spare);
        limbs
    }

    /// The limb that continues a sign-extended or an unsigned integer upwards.
    fn filler(&self, limbs: &[Value<'c>], signed: bool) -> Value<'c> {
        let top = limbs[limbs.len() - 1];
        let sign = top.ty().const_int((top.ty().scalar_bits() - 1).into());
        if signed { self.apply(AShr, top, sign) } else { top.ty().zero() }
    }

    pub(super) fn resize(&self, cast: Value<'c>, mut limbs: Parts<'c>) -> Parts<'c> {
        let (types, signed) = (self.part_types(cast.ty()), cast.is(SExt));
        if signed {
            limbs = self.sign_extended(cast.operand(0).ty(), limbs);
        }
        limbs.truncate(types.len());
        limbs[0] = self.builder.resize(limbs[0], types[0], signed);
        limbs.resize(types.len(), self.filler(&limbs, signed));
        if cast.is(ZExt) { limbs } else { self.normalized(cast.ty(), limbs) }
    }

    pub(super) fn compare(&self, icmp: Value<'c>, mut sides: [Parts<'c>; 2]) -> Value<'c> {
        use IntPredicate::*;
        let (builder, predicate) = (&self.builder, icmp.int_predicate());
        if predicate.is_signed() {
            sides = sides.map(|limbs| self.sign_extended(icmp.operand(0).ty(), limbs));
        }
        let unsigned = match predicate {
            Sgt => Ugt,
            Sge => Uge,
            Slt => Ult,
            Sle => Ule,
            other => other,
        };
        let [left, right] = sides;
        let compare = |index: usize| {
            let predicate = if index + 1 == left.len() { predicate } else { unsigned };
            builder.icmp(predicate, left[index], right[index])
        };
        // The highest limbs that differ decide.
        (1..left.len()).fold(compare(0), |below, index| {
            builder.select(builder.icmp(Eq, left[index], right[index]), below, compare(index))
        })
    }

    pub(super) fn binary(
        &self,
        opcode: Opcode,
        ty: Type<'c>,
        left: Parts<'c>,
        right: Parts<'c>,
    ) -> Parts<'c> {
        let limbs = match opcode {
            Add | Sub => self.add(opcode, &left, &right),
            Mul => self.multiply(&left, &right),
            AShr => self.shift(opcode, self.sign_extended(ty, left), right[0]),
            Shl => self.shift(opcode, left, right[0]),
            LShr => return self.shift(opcode, left, right[0]),
            _ => return left.iter().zip(right).map(|(&a, b)| self.apply(opcode, a, b)).collect(),
        };
        self.normalized(ty, limbs)
    }

    /// Adds or subtracts.
    fn add(&self, opcode: Opcode, left: &[Value<'c>], right: &[Value<'c>]) -> Parts<'c> {
        let (builder, limb) = (&self.builder, left[0].ty());
        let with_carry = |a: Value<'c>, b: Value<'c>| {
            let result = self.apply(opcode, a, b);
            if b.is_zero() || a.is_zero() && opcode == Add {
                return (result, limb.zero());
            }
            let lesser = if opcode == Add { result } else { a };
            (result, builder.resize(builder.icmp(IntPredicate::Ult, lesser, b), limb, false))
        };
        let mut carry = limb.zero();
        let sums = left.iter().zip(right).map(|(&a, &b)| {
            let (partial, first_carry) = with_carry(a, b);
            let (result, second_carry) = with_carry(partial, carry);
            carry = self.apply(Or, first_carry, second_carry);
            result
        });
        sums.collect()
    }

    fn multiply(&self, left: &[Value<'c>], right: &[Value<'c>]) -> Parts<'c> {
        let zero = left[0].ty().zero();
        let mut product = vec![zero; left.len()];
        let mut add_row = |start: usize, term: &dyn Fn(Value<'c>) -> Value<'c>| {
            let row: Vec<_> = left[..left.len() - start].iter().map(|&limb| term(limb)).collect();
            if !row.is_empty() {
                let sum = self.add(Add, &product[start..], &row);
                product[start..].copy_from_slice(&sum);
            }
        };
        for (position, &factor) in right.iter().enumerate().filter(|(_, limb)| !limb.is_zero()) {
            add_row(position, &|limb| self.apply(Mul, limb, factor));
            add_row(position + 1, &|limb| match limb.is_zero() {
                true => zero,
                false => multiply_high(self.target.module, &self.builder, [limb, factor], false),
            });
        }
        product
    }

    /// Moves whole limbs by each higher bit of the amount, then bits by the rest of it.
    fn shift(&self, opcode: Opcode, mut limbs: Parts<'c>, amount: Value<'c>) -> Parts<'c> {
        if let [only] = limbs[..] {
            return vec![self.apply(opcode, only, amount)];
        }
        let (builder, filler) = (&self.builder, self.filler(&limbs, opcode == AShr));
        let number = |number: usize| amount.ty().const_int(number as u64);
        // Each limb now takes its new bits from the next.
        if opcode == Shl {
            limbs.reverse();
        }
        let count = limbs.len();
        for distance in (0..).map(|bit| 1 << bit).take_while(|&distance| distance < count) {
            let stays = builder.and(amount, number(64 * distance));
            let stays = builder.icmp(IntPredicate::Eq, stays, number(0));
            for index in 0..count {
                let moved = limbs.get(index + distance).copied().unwrap_or(filler);
                limbs[index] = match stays.as_int() {
                    Some(0) => moved,
                    Some(_) => limbs[index],
                    None => builder.select(stays, limbs[index], moved),
                };
            }
        }
        let bits = builder.and(amount, number(63));
        for index in 0..count {
            let next = limbs.get(index + 1).copied().unwrap_or(filler);
            limbs[index] = self.funnel(opcode == Shl, limbs[index], next, bits);
        }
        if opcode == Shl {
            limbs.reverse();
        }
        limbs
    }

    /// Shifts a limb by fewer than 64 bits, and fills it from its neighbour.
    fn funnel(&self, left: bool, limb: Value<'c>, next: Value<'c>, bits: Value<'c>) -> Value<'c> {
        let (forwards, backwards) = if left { (Shl, LShr) } else { (LShr, Shl) };
        let number = |number| limb.ty().const_int(number);
        let incoming = match bits.as_int() {
            Some(0) => return limb,
            Some(bits) => self.apply(backwards, next, number(64 - bits)),
            // In two steps, so that neither is by the whole width.
            None => {
                let rest = self.builder.sub(number(63), bits);
                self.apply(backwards, self.apply(backwards, next, number(1)), rest)
            }
        };
        self.apply(Or, self.apply(forwards, limb, bits), incoming)
    }
}
