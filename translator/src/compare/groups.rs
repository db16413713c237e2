//! The instructions that move or combine values in a group, with operands of the few types that
//! OpenCL C has functions for.

use ir::{Type, Value};
use spirv::{Op, Scope};

use super::rewrite::Rewriter;

/// The position of the value. Any operands after it are ids of work-items, or a cluster's size.
fn value_position(op: Op) -> Option<usize> {
    match op {
        Op::GroupBroadcast
        | Op::GroupNonUniformBroadcast
        | Op::GroupNonUniformBroadcastFirst
        | Op::GroupNonUniformShuffle
        | Op::GroupNonUniformShuffleXor
        | Op::GroupNonUniformShuffleUp
        | Op::GroupNonUniformShuffleDown
        | Op::GroupNonUniformRotateKHR => Some(1),
        Op::GroupIAdd
        | Op::GroupFAdd
        | Op::GroupSMin
        | Op::GroupUMin
        | Op::GroupFMin
        | Op::GroupSMax
        | Op::GroupUMax
        | Op::GroupFMax => Some(2),
        _ => op.is_non_uniform_arithmetic().then_some(2),
    }
}

impl<'c> Rewriter<'_, 'c> {
    /// Takes one step towards calls on scalars that are wide enough, with ids of 32 bits.
    pub(super) fn group_operation(
        &self,
        op: Op,
        ty: Type<'c>,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
        let builder = &self.builder;
        let word = ty.cx().i32();
        let position = value_position(op)?;
        let (leading, &[value, ref ids @ ..]) = args.split_at_checked(position)? else {
            return None;
        };
        if value.ty() != ty || !ids.iter().all(|id| id.ty().scalar().is_int()) {
            return None;
        }
        let call = |value: Value<'c>, ids: &[Value<'c>]| {
            self.call(op, value.ty(), &[leading, &[value], ids].concat())
        };

        if ids.iter().any(|id| id.ty() != word) {
            let lanes = ids.iter().flat_map(|&id| self.lanes_of(id));
            let words: Vec<_> = lanes.map(|lane| builder.resize(lane, word, false)).collect();
            return Some(call(value, &words));
        }
        if ty.is_vector() {
            let lanes = self.lanes_of(value).into_iter().map(|lane| call(lane, ids));
            return Some(builder.vector(&lanes.collect::<Vec<_>>()));
        }

        let is_work_group = leading[0].as_int() == Some(Scope::Workgroup.0.into());
        let is_narrow = match ty.int_bits()? {
            1 => !op.is_logical_group_operation(),
            8 | 16 => is_work_group && !op.is_non_uniform_arithmetic(),
            _ => false,
        };
        if !is_narrow {
            return None;
        }
        let wide = builder.resize(value, word, false);
        let is_moved = position == 1;
        let result = if is_moved {
            call(wide, ids)
        } else {
            // Sums and extremes are the same in the upper bits.
            let shift = word.const_int((32 - ty.scalar_bits()).into());
            builder.lshr(call(builder.shl(wide, shift), ids), shift)
        };
        Some(builder.resize(result, ty, false))
    }

    /// The lanes of a vector, or a scalar alone.
    fn lanes_of(&self, value: Value<'c>) -> Vec<Value<'c>> {
        let Some(lanes) = value.ty().lanes() else { return vec![value] };
        (0..lanes).map(|lane| self.builder.lane(value, lane)).collect()
    }
}
