//! Integer arithmetic on limbs. An integer narrower than 64 bits is the case of one limb.

use ir::Opcode::{self, *};
use ir::{IntPredicate, Type, Value};
use spirv::ClOp;

use super::{Parts, Splitter};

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
    fn extension_limb(&self, limbs: &[Value<'c>], signed: bool) -> Value<'c> {
        let top = limbs[limbs.len() - 1];
        let sign = top.ty().const_int((top.ty().scalar_bits() - 1).into());
        if signed { self.apply(AShr, top, sign) } else { top.ty().zero() }
    }

    pub(super) fn resize(&self, cast: Value<'c>, mut limbs: Parts<'c>) -> Parts<'c> {
        let types = self.part_types(cast.ty());
        let signed = cast.is(SExt);
        if signed {
            limbs = self.sign_extended(cast.operand(0).ty(), limbs);
        }
        limbs.truncate(types.len());
        limbs[0] = self.builder.resize(limbs[0], types[0], signed);
        limbs.resize(types.len(), self.extension_limb(&limbs, signed));
        if cast.is(ZExt) { limbs } else { self.normalized(cast.ty(), limbs) }
    }

    pub(super) fn compare(&self, icmp: Value<'c>, mut sides: [Parts<'c>; 2]) -> Value<'c> {
        use IntPredicate::*;
        let builder = &self.builder;
        let predicate = icmp.int_predicate();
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
        // Only the top limb has a sign.
        let compare = |index: usize| {
            let predicate = if index + 1 == left.len() { predicate } else { unsigned };
            builder.icmp(predicate, left[index], right[index])
        };
        // The highest limbs that differ decide.
        let mut result = compare(0);
        for index in 1..left.len() {
            let are_equal = builder.icmp(Eq, left[index], right[index]);
            result = builder.select(are_equal, result, compare(index));
        }
        result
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
        let builder = &self.builder;
        let limb = left[0].ty();
        let with_carry = |a: Value<'c>, b: Value<'c>| {
            let result = self.apply(opcode, a, b);
            if b.is_zero() || (a.is_zero() && opcode == Add) {
                return (result, limb.zero());
            }
            // A sum has wrapped if it is below `b`, and a difference if `a` is.
            let lesser = if opcode == Add { result } else { a };
            (result, builder.resize(builder.icmp(IntPredicate::Ult, lesser, b), limb, false))
        };
        let mut carry = limb.zero();
        let mut sums = Vec::new();
        for (&a, &b) in left.iter().zip(right) {
            let (partial, first_carry) = with_carry(a, b);
            let (sum, second_carry) = with_carry(partial, carry);
            carry = self.apply(Or, first_carry, second_carry);
            sums.push(sum);
        }
        sums
    }

    /// Long multiplication: each limb of `right` adds a row of low halves and one of high halves.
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
            add_row(position + 1, &|limb| self.multiply_high(limb, factor));
        }
        product
    }

    /// The upper half of the product of two limbs.
    fn multiply_high(&self, limb: Value<'c>, factor: Value<'c>) -> Value<'c> {
        if limb.is_zero() {
            return limb;
        }
        self.legalizer.declarations.call(&self.builder, ClOp::u_mul_hi, limb.ty(), &[limb, factor])
    }

    /// A barrel shifter. Each bit of the amount from 64 up moves whole limbs; the low six bits
    /// then move bits between neighbours.
    fn shift(&self, opcode: Opcode, mut limbs: Parts<'c>, amount: Value<'c>) -> Parts<'c> {
        if let [only] = limbs[..] {
            return vec![self.apply(opcode, only, amount)];
        }
        let builder = &self.builder;
        let extension_limb = self.extension_limb(&limbs, opcode == AShr);
        let number = |number: usize| amount.ty().const_int(number as u64);
        // With the limbs of a left shift reversed, each limb takes its new bits from the next one.
        if opcode == Shl {
            limbs.reverse();
        }
        let count = limbs.len();
        for distance in (0..).map(|bit| 1 << bit).take_while(|&distance| distance < count) {
            let stays = builder.and(amount, number(64 * distance));
            let stays = builder.icmp(IntPredicate::Eq, stays, number(0));
            for index in 0..count {
                let moved = limbs.get(index + distance).copied().unwrap_or(extension_limb);
                limbs[index] = match stays.as_int() {
                    Some(0) => moved,
                    Some(_) => limbs[index],
                    None => builder.select(stays, limbs[index], moved),
                };
            }
        }
        let bits = builder.and(amount, number(63));
        for index in 0..count {
            let next = limbs.get(index + 1).copied().unwrap_or(extension_limb);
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
            // The neighbour is shifted in two steps, so that neither is by the whole width.
            None => {
                let rest = self.builder.sub(number(63), bits);
                self.apply(backwards, self.apply(backwards, next, number(1)), rest)
            }
        };
        self.apply(Or, self.apply(forwards, limb, bits), incoming)
    }
}
