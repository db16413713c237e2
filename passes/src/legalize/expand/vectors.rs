//! Operations that move values between lanes.

use ir::{IntPredicate, Opcode, Value};

use super::Rule::{Modify, Replace};
use super::bits::Direction;
use super::spills::{MAX_UNROLLED, Spill};
use super::{Rule, Site};
use crate::legalize::legalizer::{Legalizer, limb_type};

/// Which operand of an `extractelement` or an `insertelement` is the index.
fn index_position(access: Value<'_>) -> u32 {
    access.operand_count() - 1
}

/// Whether an integer of any width, given as its words, is less than `limit`.
fn is_below(words: &[u64], limit: u32) -> bool {
    words[0] < limit.into() && words[1..].iter().all(|&word| word == 0)
}

/// For `extractelement` and `insertelement`.
pub fn access_rule<'c>(
    legalizer: &Legalizer<'_, 'c>,
    access: Value<'c>,
    splits: bool,
) -> Option<Rule> {
    let lanes = access.operand(0).ty().lanes()?;
    let index = access.operand(index_position(access));
    let constant_index = index.int_words();
    let is_out_of_range = match constant_index {
        Some(words) => !is_below(words, lanes),
        None => index.is_undef(),
    };
    // The extension for vectors of pointers does not give them a variable index.
    let needs_selection =
        splits || legalizer.options.lower_dynamic_vector_index || access.ty().scalar().is_pointer();
    if is_out_of_range {
        Some(Replace(|site| site.ty().poison()))
    } else if legalizer.lacks_arithmetic(index.ty()) {
        Some(Modify(resize_index))
    } else if constant_index.is_none() && needs_selection {
        Some(Replace(access_by_selection))
    } else {
        None
    }
}

fn resize_index(site: &Site<'_, '_>) {
    let position = index_position(site.instruction);
    let index = site.resize(site.arg(position), site.cx().i32(), false);
    site.instruction.set_operand(position, index);
}

/// Compares a variable index with the number of each lane.
fn access_by_selection<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let index = site.resize(site.arg(index_position(site.instruction)), site.cx().i32(), false);
    let is_at = |lane| site.icmp(IntPredicate::Eq, index, site.cx().const_i32(lane));
    let lanes = site.lanes(site.arg(0));
    if site.opcode() == Opcode::ExtractElement {
        let mut chosen = lanes[0];
        for (lane, &value) in (1..).zip(&lanes[1..]) {
            chosen = site.select(is_at(lane), value, chosen);
        }
        return chosen;
    }
    let update = |(lane, value)| site.select(is_at(lane), site.arg(1), value);
    site.vector(&(0..).zip(lanes).map(update).collect::<Vec<_>>())
}

pub fn shuffle<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let length = site.arg(0).ty().len() as u32;
    let pick = |lane| match u32::try_from(lane) {
        Ok(lane) => site.lane(site.arg(lane / length), lane % length),
        Err(_) => site.ty().element().poison(),
    };
    site.vector(&site.instruction.shuffle_mask().into_iter().map(pick).collect::<Vec<_>>())
}

pub fn intrinsic_rule(name: &str) -> Option<Rule> {
    Some(Replace(match name {
        "stepvector" => |site| build_lanes(site, |lane| site.ty().element().const_int(lane.into())),
        "vector.reverse" => |site| {
            build_lanes(site, |lane| site.lane(site.arg(0), site.ty().len() as u32 - 1 - lane))
        },
        "vector.extract" => {
            |site| build_lanes(site, |lane| site.lane(site.arg(0), site.immediate(1) as u32 + lane))
        }
        "vector.insert" => insert_subvector,
        "vector.splice.left" => |site| splice(site, Direction::Left),
        "vector.splice.right" => |site| splice(site, Direction::Right),
        "vector.partial.reduce.add" => |site| partial_sum(site, Opcode::Add),
        "vector.partial.reduce.fadd" => |site| partial_sum(site, Opcode::FAdd),
        "get.active.lane.mask" => active_lanes,
        "experimental.cttz.elts" => count_trailing_zero_lanes,
        "experimental.vector.extract.last.active" => last_active,
        "experimental.vector.compress" => compress,
        "experimental.vector.match" => find_matches,
        // These names end in the number of vectors, which the types say too.
        _ if name.starts_with("vector.interleave") => interleave,
        _ if name.starts_with("vector.deinterleave") => deinterleave,
        _ => return None,
    }))
}

/// A vector of the instruction's type. `lane` builds the lane that has an index.
pub fn build_lanes<'c>(site: &Site<'_, 'c>, lane: impl Fn(u32) -> Value<'c>) -> Value<'c> {
    site.vector(&(0..site.ty().len() as u32).map(lane).collect::<Vec<_>>())
}

fn insert_subvector<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [mut vector, subvector] = site.args();
    for (lane, value) in (site.immediate(2) as u32..).zip(site.lanes(subvector)) {
        vector = site.with_lane(vector, lane, value);
    }
    vector
}

fn splice<'c>(site: &Site<'_, 'c>, direction: Direction) -> Value<'c> {
    let [first, second, offset] = site.args();
    let length = site.ty().len();
    let both = site.shuffle(first, second, &(0..2 * length as i32).collect::<Vec<_>>());
    let number = |number| offset.ty().const_int(number);
    let start = match direction {
        Direction::Left => offset,
        Direction::Right => site.sub(number(length), offset),
    };
    if !start.is_constant() && length * length > MAX_UNROLLED {
        let spill = Spill::of(site, &site.lanes(both));
        // An offset beyond the length gives poison, and must not read beyond the variable.
        let start = site.select_by(IntPredicate::Ult, start, number(length));
        return build_lanes(site, |lane| spill.get(site.add(start, number(lane.into()))));
    }
    build_lanes(site, |lane| site.extract_element(both, site.add(start, number(lane.into()))))
}

fn interleave<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ways = site.inputs().len() as u32;
    build_lanes(site, |lane| site.lane(site.arg(lane % ways), lane / ways))
}

fn deinterleave<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let lanes = site.lanes(site.arg(0));
    let ways = site.ty().len() as usize;
    let way = |way| site.vector(&lanes[way..].iter().copied().step_by(ways).collect::<Vec<_>>());
    site.aggregate(&(0..ways).map(way).collect::<Vec<_>>())
}

/// Adds the lanes of a long vector to those of a short one, round and round.
fn partial_sum<'c>(site: &Site<'_, 'c>, opcode: Opcode) -> Value<'c> {
    let terms = site.lanes(site.arg(1));
    build_lanes(site, |lane| {
        let terms = terms.iter().skip(lane as usize).step_by(site.ty().len() as usize);
        terms.fold(site.lane(site.arg(0), lane), |sum, &term| site.binary(opcode, sum, term))
    })
}

fn active_lanes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [base, end] = site.args();
    let remaining = site.compute("usub.sat", &[end, base]);
    let wide = site.cx().int(base.ty().scalar_bits().max(32));
    let remaining = site.resize(remaining, wide, false);
    build_lanes(site, |lane| site.icmp(IntPredicate::Ult, wide.const_int(lane.into()), remaining))
}

fn count_trailing_zero_lanes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let lanes = site.lanes(site.arg(0));
    let counter = limb_type(site.ty());
    let number = |number: usize| counter.const_int(number as u64);
    let mut count = number(lanes.len());
    for (lane, &value) in lanes.iter().enumerate().rev() {
        count = site.select(site.is_zero(value), count, number(lane));
    }
    site.resize(count, site.ty(), false)
}

fn last_active<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [vector, mask, mut last] = site.args();
    for (value, is_active) in site.lanes(vector).into_iter().zip(site.lanes(mask)) {
        last = site.select(is_active, value, last);
    }
    last
}

fn compress<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [vector, mask, mut packed] = site.args();
    let length = site.ty().len();
    let spill = (length * length > MAX_UNROLLED).then(|| Spill::of(site, &site.lanes(packed)));
    let mut next = site.cx().const_i32(0);
    for (value, is_active) in site.lanes(vector).into_iter().zip(site.lanes(mask)) {
        match &spill {
            Some(spill) => spill.set(next, site.select(is_active, value, spill.get(next))),
            None => {
                packed = site.select(is_active, site.insert_element(packed, value, next), packed)
            }
        }
        next = site.add(next, site.resize(is_active, next.ty(), false));
    }
    spill.map_or(packed, |spill| spill.result())
}

fn find_matches<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [haystack, needles, mask] = site.args();
    let ty = site.ty();
    let needles = site.lanes(needles);
    let matches =
        |needle| site.icmp(IntPredicate::Eq, haystack, site.splat(needle, ty.len() as u32));
    if ty.len() * needles.len() as u64 <= MAX_UNROLLED {
        return site.select(mask, site.or_all(ty, needles.into_iter().map(matches)), ty.zero());
    }
    let spill = Spill::of(site, &needles);
    let number = |number: usize| site.cx().const_i32(number as u32);
    let [found, _] = site.do_while(None, [ty.zero(), number(0)], |[found, index]| {
        let next = site.add(index, number(1));
        let goes_on = site.icmp(IntPredicate::Ult, next, number(needles.len()));
        ([site.or(found, matches(spill.get(index))), next], goes_on)
    });
    site.select(mask, found, ty.zero())
}
