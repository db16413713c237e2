//! Finding the parts of a value, and of its members.

use std::ops::Range;

use error::{Error, Kind, Result};
use ir::{Opcode, Type, TypeKind, Value};

use super::{Parts, Splitter};
use crate::legalize::legalizer::limb_type;

impl<'c> Splitter<'_, 'c> {
    /// The types that are not split further, in order: integers, empty arrays and legal types.
    fn leaves(&self, ty: Type<'c>, into: &mut Vec<Type<'c>>) {
        if !self.legalizer.splits(ty) || ty.is_empty() {
            into.push(ty);
            return;
        }
        for member in (0..ty.len()).filter_map(|index| ty.member(index)) {
            self.leaves(member, into);
        }
    }

    pub(super) fn part_types(&self, ty: Type<'c>) -> Vec<Type<'c>> {
        let mut leaves = Vec::new();
        self.leaves(ty, &mut leaves);
        let parts = leaves.into_iter().flat_map(|leaf| {
            // An empty array has a byte that stands for it.
            let part = if self.legalizer.splits(leaf) { limb_type(leaf) } else { leaf };
            std::iter::repeat_n(part, self.legalizer.part_count(leaf))
        });
        parts.collect()
    }

    /// Clears the bits above the width of each integer.
    pub(super) fn normalized(&self, ty: Type<'c>, mut parts: Parts<'c>) -> Parts<'c> {
        let mut leaves = Vec::new();
        self.leaves(ty, &mut leaves);
        let mut end = 0;
        for leaf in leaves {
            end += self.legalizer.part_count(leaf);
            let top_bits = leaf.int_bits().unwrap_or(0) % 64;
            if top_bits != 0 && self.legalizer.splits(leaf) {
                let top = &mut parts[end - 1];
                *top = self.apply(Opcode::And, *top, top.ty().const_int((1 << top_bits) - 1));
            }
        }
        parts
    }

    pub(super) fn parts(&self, value: Value<'c>) -> Result<Parts<'c>> {
        let ty = value.ty();
        if !self.legalizer.splits(ty) {
            Ok(vec![value])
        } else if let Some(parts) = self.known.get(&value) {
            Ok(parts.clone())
        } else if let Some(words) = value.int_words() {
            Ok(words.iter().map(|&word| limb_type(ty).const_int(word)).collect())
        } else if let Some(bits) = value.float_bits() {
            Ok(vec![limb_type(ty).const_int(bits)])
        } else if value.member(0).is_some() {
            let members = (0..ty.len()).filter_map(|index| value.member(index));
            Ok(members.map(|member| self.parts(member)).collect::<Result<Vec<_>>>()?.concat())
        } else if value.kind() == ir::ValueKind::Expression {
            let message = format!("The constant {value} cannot be split into parts.");
            Err(Error::new(Kind::InvalidInstruction, message))
        } else {
            // The value is undefined, or unreachable code uses it ahead of its definition.
            Ok(self.part_types(ty).into_iter().map(Type::zero).collect())
        }
    }

    /// The parts that hold the member which an instruction names, and the rest of its path if the
    /// member is inside one part.
    fn locate(&self, access: Value<'c>) -> Result<(Range<usize>, Vec<u32>)> {
        let mut ty = access.operand(0).ty();
        let path = if ty.is_vector() {
            match access.operands().next_back().and_then(Value::as_int) {
                Some(lane) if lane < ty.len() => vec![lane as u32],
                _ => return Err(self.refusal(access)),
            }
        } else {
            access.path().to_vec()
        };
        let mut path = path.as_slice();
        let mut start = 0;
        while let [index, rest @ ..] = path
            && self.legalizer.splits(ty)
        {
            let count = |ty| self.legalizer.part_count(ty);
            let index = *index as usize;
            let member = ty.member(index as u64).expect("the verifier has checked the path");
            start += match ty.kind() {
                TypeKind::Struct => ty.fields().take(index).map(count).sum(),
                _ => index * count(member),
            };
            ty = member;
            path = rest;
        }
        Ok((start..start + self.legalizer.part_count(ty), path.to_vec()))
    }

    pub(super) fn extract(&mut self, access: Value<'c>) -> Result<Parts<'c>> {
        let (range, rest) = self.locate(access)?;
        let whole = access.operand(0);
        // The parts of a constant are kept too, or taking out each of its lanes would be quadratic.
        if !self.known.contains_key(&whole) {
            self.known.insert(whole, self.parts(whole)?);
        }
        let parts = self.known[&whole][range].to_vec();
        Ok(if rest.is_empty() { parts } else { vec![self.builder.extract_value(parts[0], &rest)] })
    }

    pub(super) fn insert(&mut self, access: Value<'c>) -> Result<Parts<'c>> {
        let (range, rest) = self.locate(access)?;
        let whole = access.operand(0);
        // The last user takes over the list of parts, or a chain of inserts would be quadratic. A
        // phi still needs its list when it is completed.
        let is_last_use = whole.only_user().is_some() && !whole.is(Opcode::Phi);
        let mut parts = if is_last_use && let Some(parts) = self.known.remove(&whole) {
            parts
        } else {
            // A list of parts takes about as much memory as an instruction for every 16 of them.
            self.legalizer.budget.spend(self.legalizer.part_count(whole.ty()) as u64 / 16);
            self.parts(whole)?
        };
        let mut member = self.parts(access.operand(1))?;
        if !rest.is_empty() {
            member = vec![self.builder.insert_value(parts[range.start], member[0], &rest)];
        }
        parts[range].copy_from_slice(&member);
        Ok(parts)
    }
}
