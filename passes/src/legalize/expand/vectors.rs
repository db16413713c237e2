//! Operations that move values between lanes.

use ir::{IntPredicate, Opcode, Value};

use super::{Rule, Site};
use crate::legalize::target::{Target, limb_type};

fn index_position(access: Value<'_>) -> u32 {
    access.operand_count() - 1
}

fn is_below(words: &[u64], limit: u32) -> bool {
    words[0] < limit.into() && words[1..].iter().all(|&word| word == 0)
}

/// For `extractelement` and `insertelement`.
pub fn access_rule<'c>(target: &Target<'_, 'c>, access: Value<'c>, splits: bool) -> Option<Rule> {
    let (vector, index) = (access.operand(0).ty(), access.operand(index_position(access)));
    let (lanes, lane) = (vector.lanes()?, index.int_words());
    if lane.map_or_else(|| index.is_undef(), |words| !is_below(words, lanes)) {
        Some(|site| site.ty().poison())
    } else if target.lacks_arithmetic(index.ty()) {
        Some(widen_index)
    } else {
        let must_go = splits || target.options.lower_dynamic_vector_index;
        (must_go && lane.is_none()).then_some(access_by_selection)
    }
}

fn widen_index<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let position = index_position(site.instruction);
    let index = site.resize(site.arg(position), site.cx().i32(), false);
    site.instruction.set_operand(position, index);
    site.instruction
}

fn access_by_selection<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let index = site.resize(site.arg(index_position(site.instruction)), site.cx().i32(), false);
    let is_at = |lane| site.icmp(IntPredicate::Eq, index, site.cx().const_i32(lane));
    let lanes = site.lanes(site.arg(0));
    if site.opcode() == Opcode::ExtractElement {
        let choose = |chosen, (lane, &value)| site.select(is_at(lane), value, chosen);
        return (1..).zip(&lanes[1..]).fold(lanes[0], choose);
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
    Some(match name {
        "stepvector" => |site| generate(site, |lane| site.ty().element().const_int(lane.into())),
        "vector.reverse" => {
            |site| generate(site, |lane| site.lane(site.arg(0), site.ty().len() as u32 - 1 - lane))
        }
        "vector.extract" => {
            |site| generate(site, |lane| site.lane(site.arg(0), site.immediate(1) as u32 + lane))
        }
        "vector.insert" => insert_subvector,
        "vector.splice.left" | "vector.splice.right" => splice,
        "vector.partial.reduce.add" | "vector.partial.reduce.fadd" => reduce_partly,
        "get.active.lane.mask" => active_lanes,
        "experimental.cttz.elts" => count_trailing_zero_lanes,
        "experimental.vector.extract.last.active" => last_active,
        "experimental.vector.compress" => compress,
        "experimental.vector.match" => find_matches,
        _ if name.starts_with("vector.interleave") => interleave,
        _ if name.starts_with("vector.deinterleave") => deinterleave,
        _ => return None,
    })
}

/// The result whose lanes are given by their index.
pub fn generate<'c>(site: &Site<'_, 'c>, lane: impl Fn(u32) -> Value<'c>) -> Value<'c> {
    site.vector(&(0..site.ty().len() as u32).map(lane).collect::<Vec<_>>())
}

fn insert_subvector<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let placed = (site.immediate(2) as u32..).zip(site.lanes(site.arg(1)));
    placed.fold(site.arg(0), |vector, (lane, value)| site.with_lane(vector, lane, value))
}

fn splice<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ([first, second, offset], length) = (site.args(), site.ty().len());
    let both = site.shuffle(first, second, &(0..2 * length as i32).collect::<Vec<_>>());
    let number = |number| offset.ty().const_int(number);
    let is_left = site.name().ends_with("left");
    let start = if is_left { offset } else { site.sub(number(length), offset) };
    generate(site, |lane| site.extract_element(both, site.add(start, number(lane.into()))))
}

fn interleave<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ways = site.inputs().len() as u32;
    generate(site, |lane| site.lane(site.arg(lane % ways), lane / ways))
}

fn deinterleave<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (lanes, ways) = (site.lanes(site.arg(0)), site.ty().len() as usize);
    let way = |way| site.vector(&lanes[way..].iter().copied().step_by(ways).collect::<Vec<_>>());
    site.members(&(0..ways).map(way).collect::<Vec<_>>())
}

fn reduce_partly<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let opcode = if site.name().ends_with("fadd") { Opcode::FAdd } else { Opcode::Add };
    let terms = site.lanes(site.arg(1));
    generate(site, |lane| {
        let terms = terms.iter().skip(lane as usize).step_by(site.ty().len() as usize);
        terms.fold(site.lane(site.arg(0), lane), |sum, &term| site.binary(opcode, sum, term))
    })
}

fn active_lanes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [base, end] = site.args();
    let remaining = site.compute("usub.sat", &[end, base]);
    let wide = site.cx().int(base.ty().scalar_bits().max(32));
    let remaining = site.resize(remaining, wide, false);
    generate(site, |lane| site.icmp(IntPredicate::Ult, wide.const_int(lane.into()), remaining))
}

fn count_trailing_zero_lanes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (lanes, counter) = (site.lanes(site.arg(0)), limb_type(site.ty()));
    let number = |number: usize| counter.const_int(number as u64);
    let count = lanes.iter().enumerate().rfold(number(lanes.len()), |later, (lane, &value)| {
        site.select(site.is_zero(value), later, number(lane))
    });
    site.resize(count, site.ty(), false)
}

fn last_active<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let lanes = site.lanes(site.arg(0)).into_iter().zip(site.lanes(site.arg(1)));
    lanes.fold(site.arg(2), |last, (value, is_active)| site.select(is_active, value, last))
}

fn compress<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (mut packed, mut next) = (site.arg(2), site.cx().const_i32(0));
    for (value, is_active) in site.lanes(site.arg(0)).into_iter().zip(site.lanes(site.arg(1))) {
        packed = site.select(is_active, site.insert_element(packed, value, next), packed);
        next = site.add(next, site.resize(is_active, next.ty(), false));
    }
    packed
}

fn find_matches<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [haystack, needles, mask] = site.args();
    let matches = site.lanes(needles).into_iter().map(|needle| {
        site.icmp(IntPredicate::Eq, haystack, site.splat(needle, site.ty().len() as u32))
    });
    site.select(mask, site.union(site.ty(), matches), site.ty().zero())
}
