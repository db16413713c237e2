//! Work-group and sub-group functions.

use ir::Value;

use crate::builtins::idioms;
use crate::builtins::lower::Lowering;
use crate::builtins::plain::{self, PLAIN};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, never_raised, rows};
use crate::spirv_call::Call;

pub static ROWS: &[Row] = rows! {
    Op, BROADCAST { "{group}_group_broadcast" "T: +T +i ?+i ?+i" GroupBroadcast; }
    Op, COPY { "async_work_group_copy{implied_work_group}" "h: a a i h" GroupAsyncCopy; }
    Op, PLAIN {
        "async_work_group_strided_copy{implied_work_group}" "h: +a +!a +i +i h" GroupAsyncCopy;
        "wait_group_events{implied_work_group}" "v: i p" GroupWaitEvents;
        "{group}_group_all" "B: B" GroupAll;
        "{group}_group_any" "B: B" GroupAny;
        "{group}_group_{scan}_add" "T: T" { int: GroupIAdd, float: GroupFAdd };
        "{group}_group_{scan}_min" "T: T"
            { signed: GroupSMin, unsigned: GroupUMin, float: GroupFMin };
        "{group}_group_{scan}_max" "T: T"
            { signed: GroupSMax, unsigned: GroupUMax, float: GroupFMax };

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
            { int: GroupNonUniformIAdd, float: GroupNonUniformFAdd };
        "{sub}_group_{non_uniform}_mul" "T: T ?+i"
            { int: GroupNonUniformIMul, float: GroupNonUniformFMul };
        "{sub}_group_{non_uniform}_min" "T: T ?+i"
            { signed: GroupNonUniformSMin, unsigned: GroupNonUniformUMin, float: GroupNonUniformFMin };
        "{sub}_group_{non_uniform}_max" "T: T ?+i"
            { signed: GroupNonUniformSMax, unsigned: GroupNonUniformUMax, float: GroupNonUniformFMax };
        "{sub}_group_{non_uniform}_and" "I: I ?+i" GroupNonUniformBitwiseAnd;
        "{sub}_group_{non_uniform}_or" "I: I ?+i" GroupNonUniformBitwiseOr;
        "{sub}_group_{non_uniform}_xor" "I: I ?+i" GroupNonUniformBitwiseXor;
        "{sub}_group_{non_uniform}_logical_and" "B: B ?+i" GroupNonUniformLogicalAnd;
        "{sub}_group_{non_uniform}_logical_or" "B: B ?+i" GroupNonUniformLogicalOr;
        "{sub}_group_{non_uniform}_logical_xor" "B: B ?+i" GroupNonUniformLogicalXor;
    }
};

/// A copy without a stride has a stride of one.
static COPY: Shape = Shape { lower: lower_copy, raise: never_raised };

/// Two or three local ids are one vector in SPIR-V.
static BROADCAST: Shape = Shape { lower: lower_broadcast, raise: raise_broadcast };

fn lower_copy<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let stride = call.args[2].ty().const_int(1);
    call.args.insert(3, stride.into());
    plain::lower(site, call)
}

fn lower_broadcast<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let ids = &call.values()[1..];
    if ids.len() == 1 {
        return plain::lower(site, call);
    }
    if ids.iter().any(|id| id.ty() != ids[0].ty()) {
        return None;
    }
    let ty = ids[0].ty().vector(ids.len() as u32);
    let vector = match idioms::source_of_lanes(ids) {
        Some(vector) if vector.ty() == ty => {
            site.erase_later(ids.iter().copied());
            vector
        }
        _ if ids.iter().all(|id| id.as_int().is_some()) => ty.const_aggregate(ids),
        _ => site.builder.vector(ids),
    };
    call.args.truncate(1);
    call.args.push(vector.into());
    plain::lower(site, call)
}

fn raise_broadcast<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let [scope, value, id] = call.args.as_slice() else { return None };
    let Some(lanes @ (2 | 3)) = id.ty().lanes() else { return plain::raise(site, call) };
    let mut args = vec![scope.clone(), value.clone()];
    for lane in 0..lanes {
        args.push(site.builder.lane(id.value, lane).into());
    }
    plain::raise(site, &call.with(args))
}
