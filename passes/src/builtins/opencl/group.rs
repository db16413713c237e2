//! Work-group and sub-group functions.

use ir::{Opcode, Value};

use crate::builtins::lower::Lowering;
use crate::builtins::plain::{self, PLAIN};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Arg, Call};

pub static ROWS: &[Row] = rows! {
    Op, BROADCAST { "{group}_group_broadcast" "T: +T +i ?+i ?+i" GroupBroadcast; }
    Op, COPY { "async_work_group_copy{implied_work_group}" "h: a a i h" GroupAsyncCopy; }
    Op, PLAIN {
        "async_work_group_strided_copy{implied_work_group}" "h: +a +!a +i +i h" GroupAsyncCopy;
        "wait_group_events{implied_work_group}" "v: i p" GroupWaitEvents;
        "{group}_group_all" "B: B" GroupAll;
        "{group}_group_any" "B: B" GroupAny;
        "{group}_group_{scan}_add" "T: T" GroupIAdd GroupIAdd GroupFAdd;
        "{group}_group_{scan}_min" "T: T" GroupSMin GroupUMin GroupFMin;
        "{group}_group_{scan}_max" "T: T" GroupSMax GroupUMax GroupFMax;

        "{sub}_group_elect" "B:" GroupNonUniformElect;
        "{sub}_group_non_uniform_all" "B: B" GroupNonUniformAll;
        "{sub}_group_non_uniform_any" "B: B" GroupNonUniformAny;
        "{sub}_group_non_uniform_all_equal" "B: T" GroupNonUniformAllEqual;

        "{sub}_group_non_uniform_broadcast" "T: +T +i" GroupNonUniformBroadcast;
        "{sub}_group_broadcast_first" "T: +T" GroupNonUniformBroadcastFirst;
        "{sub}_group_ballot" "J: B" GroupNonUniformBallot;
        "{sub}_group_inverse_ballot" "B: +J" GroupNonUniformInverseBallot;
        "{sub}_group_ballot_bit_extract" "B: +J +i" GroupNonUniformBallotBitExtract;
        "{sub}_group_ballot_{count}" "i: +J" GroupNonUniformBallotBitCount;
        "{sub}_group_ballot_find_lsb" "i: +J" GroupNonUniformBallotFindLSB;
        "{sub}_group_ballot_find_msb" "i: +J" GroupNonUniformBallotFindMSB;

        "{sub}_group_shuffle" "T: T +i" GroupNonUniformShuffle;
        "{sub}_group_shuffle_xor" "T: T +i" GroupNonUniformShuffleXor;
        "{sub}_group_shuffle_up" "T: T +i" GroupNonUniformShuffleUp;
        "{sub}_group_shuffle_down" "T: T +i" GroupNonUniformShuffleDown;

        "{sub}_group_{non_uniform}_add" "T: T ?+i"
            GroupNonUniformIAdd GroupNonUniformIAdd GroupNonUniformFAdd;
        "{sub}_group_{non_uniform}_mul" "T: T ?+i"
            GroupNonUniformIMul GroupNonUniformIMul GroupNonUniformFMul;
        "{sub}_group_{non_uniform}_min" "T: T ?+i"
            GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformFMin;
        "{sub}_group_{non_uniform}_max" "T: T ?+i"
            GroupNonUniformSMax GroupNonUniformUMax GroupNonUniformFMax;
        "{sub}_group_{non_uniform}_and" "I: I ?+i" GroupNonUniformBitwiseAnd;
        "{sub}_group_{non_uniform}_or" "I: I ?+i" GroupNonUniformBitwiseOr;
        "{sub}_group_{non_uniform}_xor" "I: I ?+i" GroupNonUniformBitwiseXor;
        "{sub}_group_{non_uniform}_logical_and" "B: B ?+i" GroupNonUniformLogicalAnd;
        "{sub}_group_{non_uniform}_logical_or" "B: B ?+i" GroupNonUniformLogicalOr;
        "{sub}_group_{non_uniform}_logical_xor" "B: B ?+i" GroupNonUniformLogicalXor;
    }
};

/// A copy without a stride has a stride of one.
static COPY: Shape = Shape {
    lower: |site, mut call| {
        call.args.insert(3, call.args[2].ty().const_int(1).into());
        plain::lower(site, call)
    },
    raise: |_, _| None,
};

/// Two or three local ids are one vector in SPIR-V.
static BROADCAST: Shape = Shape { lower: lower_broadcast, raise: raise_broadcast };

fn lower_broadcast<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let ids = &call.values()[1..];
    if ids.len() > 1 {
        let ty = ids.iter().all(|id| id.ty() == ids[0].ty()).then(|| ids[0].ty())?;
        let ty = ty.vector(ids.len() as u32);
        let vector = match source_of_lanes(ids).filter(|vector| vector.ty() == ty) {
            Some(vector) => (site.spent.extend(ids), vector).1,
            None if ids.iter().all(|id| id.as_int().is_some()) => ty.const_aggregate(ids),
            None => site.b.vector(ids),
        };
        call.args.splice(1.., [vector.into()]);
    }
    plain::lower(site, call)
}

/// The vector that these are the first lanes of.
fn source_of_lanes<'c>(lanes: &[Value<'c>]) -> Option<Value<'c>> {
    let is_lane = |(index, lane): (u64, &Value<'c>)| {
        lane.is_instruction()
            && lane.is(Opcode::ExtractElement)
            && (lane.operand(0), lane.operand(1).as_int()) == (lanes[0].operand(0), Some(index))
    };
    (0..).zip(lanes).all(is_lane).then(|| lanes[0].operand(0))
}

fn raise_broadcast<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let [scope, value, id] = call.args.as_slice() else { return None };
    let Some(lanes @ (2 | 3)) = id.ty().lanes() else { return plain::raise(site, call) };
    let ids = (0..lanes).map(|lane| Arg::from(site.b.lane(id.value, lane)));
    let args: Vec<_> = [scope.clone(), value.clone()].into_iter().chain(ids).collect();
    plain::raise(site, &call.with(args))
}
