//! Work-group and sub-group functions.

use ir::Value;
use spirv::{Op, Scope};

use super::pointers::EVENTS;
use crate::builtins::idioms;
use crate::builtins::lower::Lowering;
use crate::builtins::plain::{self, PLAIN};
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, never_raised, rows};
use crate::builtins::template::Part;
use crate::spirv_call::Call;

pub static ROWS: &[Row] = rows! {
    Op, BROADCAST {
        "{work}_group_broadcast" "T: +T +z ?+z ?+z" GroupBroadcast;
        "{sub}_group_broadcast" "T: +T +u" GroupBroadcast;
    }
    Op, COPY { "async_work_group_copy{implied_work_group}" "h: a a i h" GroupAsyncCopy; }
    Op, EVENTS { "wait_group_events{implied_work_group}" "v: u p" GroupWaitEvents; }
    Op, PLAIN {
        "async_work_group_strided_copy{implied_work_group}" "h: +a +!a +z +z h" GroupAsyncCopy;
        "{group}_group_all" "B: B" GroupAll;
        "{group}_group_any" "B: B" GroupAny;
    }
    Op, BY_LANE {
        "{group}_group_{scan}_add" "T: T" { int: GroupIAdd, float: GroupFAdd };
        "{group}_group_{scan}_min" "T: T"
            { signed: GroupSMin, unsigned: GroupUMin, float: GroupFMin };
        "{group}_group_{scan}_max" "T: T"
            { signed: GroupSMax, unsigned: GroupUMax, float: GroupFMax };
    }
    Op, ALL_EQUAL { "{sub}_group_non_uniform_all_equal" "B: T" GroupNonUniformAllEqual; }
    Op, PLAIN {
        "{sub}_group_elect" "B:" GroupNonUniformElect;
        "{sub}_group_non_uniform_all" "B: B" GroupNonUniformAll;
        "{sub}_group_non_uniform_any" "B: B" GroupNonUniformAny;

        "{sub}_group_ballot" "J: B" GroupNonUniformBallot;
        "{sub}_group_inverse_ballot" "B: +J" GroupNonUniformInverseBallot;
        "{sub}_group_ballot_bit_extract" "B: +J +u" GroupNonUniformBallotBitExtract;
        "{sub}_group_ballot_{count}" "u: +J" GroupNonUniformBallotBitCount;
        "{sub}_group_ballot_find_lsb" "u: +J" GroupNonUniformBallotFindLSB;
        "{sub}_group_ballot_find_msb" "u: +J" GroupNonUniformBallotFindMSB;
    }
    Op, BY_LANE {
        "{sub}_group_non_uniform_broadcast" "T: +T +u" GroupNonUniformBroadcast;
        "{sub}_group_broadcast_first" "T: +T" GroupNonUniformBroadcastFirst;
        "{sub}_group_shuffle" "T: T +u" GroupNonUniformShuffle;
        "{sub}_group_shuffle_xor" "T: T +u" GroupNonUniformShuffleXor;
        "{sub}_group_shuffle_up" "T: T +u" GroupNonUniformShuffleUp;
        "{sub}_group_shuffle_down" "T: T +u" GroupNonUniformShuffleDown;

        "{sub}_group_{non_uniform}_add" "T: T ?+u"
            { int: GroupNonUniformIAdd, float: GroupNonUniformFAdd };
        "{sub}_group_{non_uniform}_mul" "T: T ?+u"
            { int: GroupNonUniformIMul, float: GroupNonUniformFMul };
        "{sub}_group_{non_uniform}_min" "T: T ?+u"
            { signed: GroupNonUniformSMin, unsigned: GroupNonUniformUMin, float: GroupNonUniformFMin };
        "{sub}_group_{non_uniform}_max" "T: T ?+u"
            { signed: GroupNonUniformSMax, unsigned: GroupNonUniformUMax, float: GroupNonUniformFMax };
        "{sub}_group_{non_uniform}_and" "I: I ?+u" GroupNonUniformBitwiseAnd;
        "{sub}_group_{non_uniform}_or" "I: I ?+u" GroupNonUniformBitwiseOr;
        "{sub}_group_{non_uniform}_xor" "I: I ?+u" GroupNonUniformBitwiseXor;
        "{sub}_group_{non_uniform}_logical_and" "B: B ?+u" GroupNonUniformLogicalAnd;
        "{sub}_group_{non_uniform}_logical_or" "B: B ?+u" GroupNonUniformLogicalOr;
        "{sub}_group_{non_uniform}_logical_xor" "B: B ?+u" GroupNonUniformLogicalXor;
    }
};

/// A copy without a stride has a stride of one.
static COPY: Shape = Shape { lower: lower_copy, raise: never_raised };

/// Two or three local ids are one vector in SPIR-V.
static BROADCAST: Shape = Shape { lower: lower_broadcast, raise: raise_broadcast };

/// The instruction takes vectors, Booleans and narrow integers, which the function may not.
pub static BY_LANE: Shape = Shape { lower: plain::lower, raise: raise_by_lane };

/// Vectors are equal if all their lanes are.
static ALL_EQUAL: Shape = Shape { lower: plain::lower, raise: raise_all_equal };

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
    let Some(lanes @ (2 | 3)) = id.ty().lanes() else { return raise_by_lane(site, call) };
    if !names_scope(site, call) {
        return None;
    }
    let mut args = vec![scope.clone(), value.clone()];
    for lane in 0..lanes {
        args.push(site.builder.lane(id.value, lane).into());
    }
    raise_by_lane(site, &call.with(args))
}

/// Whether the row has a function for the instruction's scope.
fn names_scope(site: &mut Raising<'_, '_>, call: &Call<'_>) -> bool {
    site.parts[Part::Scope] = call.args.first().and_then(|scope| scope.literal());
    if site.row.name.has(Part::Scan) {
        site.parts[Part::Scan] = call.args.get(1).and_then(|scan| scan.literal());
    }
    site.name().is_some()
}

/// The same instruction on another value, which is the operand at `position`.
fn with_value<'c>(call: &Call<'c>, position: usize, value: Value<'c>) -> Call<'c> {
    let mut call = call.clone();
    call.args[position] = value.into();
    call
}

fn raise_by_lane<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let position = if site.row.name.has(Part::Scan) { 2 } else { 1 };
    let value = call.args.get(position)?.value;
    if value.ty() != call.result || !names_scope(site, call) {
        return None;
    }
    let is_broadcast = call.is(Op::GroupBroadcast) || call.is(Op::GroupNonUniformBroadcast);
    let takes_vectors = is_broadcast && site.parts[Part::Scope] == Some(Scope::Subgroup.0);
    let Some(lanes) = value.ty().lanes().filter(|_| !takes_vectors) else {
        return raise_widened(site, call, position);
    };
    let mut results = Vec::new();
    for lane in 0..lanes {
        let call = with_value(call, position, builder.lane(value, lane));
        results.push(raise_widened(site, &call.returning(value.ty().scalar()), position)?);
    }
    Some(builder.vector(&results))
}

/// No function moves Booleans, and those of a work-group take no integers below 32 bits.
fn raise_widened<'c>(
    site: &mut Raising<'_, 'c>,
    call: &Call<'c>,
    position: usize,
) -> Option<Value<'c>> {
    let builder = site.builder;
    let ty = call.result;
    let is_work_group = site.parts[Part::Scope] == Some(Scope::Workgroup.0);
    let is_narrow = match ty.scalar().int_bits() {
        Some(1) => true,
        Some(8 | 16) => is_work_group,
        _ => false,
    };
    if !is_narrow || site.row.pattern.result.is_condition() {
        return plain::raise(site, call);
    }
    let wide = ty.with_scalar(builder.cx().i32());
    let mut value = builder.resize(call.args[position].value, wide, false);
    // In the upper bits a number keeps its order, signed or not, and so does the identity that
    // starts an exclusive scan.
    let shift =
        site.row.name.has(Part::Scan).then(|| wide.const_int((32 - ty.scalar_bits()).into()));
    if let Some(shift) = shift {
        value = builder.shl(value, shift);
    }
    let mut result = plain::raise(site, &with_value(call, position, value).returning(wide))?;
    if let Some(shift) = shift {
        result = builder.lshr(result, shift);
    }
    Some(builder.resize(result, ty, false))
}

fn raise_all_equal<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let mut value = call.args.get(1)?.value;
    if !names_scope(site, call) {
        return None;
    }
    if value.ty().scalar().is_bool() {
        value = builder.resize(value, value.ty().with_scalar(builder.cx().i32()), false);
    }
    let Some(lanes) = value.ty().lanes() else {
        return plain::raise(site, &with_value(call, 1, value));
    };
    let mut all = None;
    for lane in 0..lanes {
        let equal = plain::raise(site, &with_value(call, 1, builder.lane(value, lane)))?;
        all = Some(all.map_or(equal, |others| builder.and(others, equal)));
    }
    all
}
