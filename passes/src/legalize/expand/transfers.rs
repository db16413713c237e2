//! Filling and moving memory. SPIR-V only copies, between places that do not overlap.

use ir::{IntPredicate, Slot, Value, space};

use super::{Rule, Site};
use crate::legalize::target::Target;

/// The most bytes of private memory that a transfer may take for a copy.
const MAX_PRIVATE_COPY: u64 = 4096;

pub fn rule<'c>(target: &Target<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    let size = call.operand(2);
    let is_small = size.as_int().is_some_and(|size| size <= MAX_PRIVATE_COPY);
    Some(match name {
        _ if size.is_zero() => |site| site.nothing(),
        _ if target.lacks_arithmetic(size.ty()) => resize_length,
        "memmove" if is_small => move_through_copy,
        "memmove" => move_in_place,
        "memset.inline" => |site| site.intrinsic("memset", site.ty(), &site.inputs()),
        "memset" if !is_small || call.operand(1).as_int().is_none() => fill,
        _ => return None,
    })
}

fn resize_length<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [to, from, size, volatile] = site.args();
    let size = site.resize(size, site.target.module.size_type(), false);
    site.intrinsic(site.name(), site.ty(), &[to, from, size, volatile])
}

fn is_volatile(site: &Site<'_, '_>) -> bool {
    site.immediate(3) != 0
}

/// Copies as many bytes as the instruction moves. Each pointer comes with its alignment.
fn copy<'c>(site: &Site<'_, 'c>, to: (Value<'c>, u32), from: (Value<'c>, u32)) -> Value<'c> {
    let call = site.intrinsic("memcpy", site.ty(), &[to.0, from.0, site.arg(2), site.arg(3)]);
    for (index, alignment) in [(0, to.1), (1, from.1)] {
        call.add_attribute(Slot::Param(index), site.cx().int_attribute("align", alignment.into()));
    }
    call
}

fn ends<'c>(site: &Site<'_, 'c>) -> [(Value<'c>, u32); 2] {
    [0, 1].map(|index| (site.arg(index), site.alignment_of(index)))
}

fn move_through_copy<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [to, from] = ends(site);
    let buffer = site.variable(site.cx().i8().array(site.immediate(2))).aligned(from.1);
    site.target.module.mark_lifetime(site, true, buffer);
    copy(site, (buffer, from.1), from);
    copy(site, to, (buffer, from.1));
    site.target.module.mark_lifetime(site, false, buffer)
}

fn move_in_place<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [to, from, size] = site.args();
    let spaces = [to, from].map(|pointer| pointer.ty().space());
    if spaces.contains(&Some(space::CONSTANT)) {
        let [to, from] = ends(site);
        return copy(site, to, from);
    }
    let is_empty = site.is_zero(size);
    let comparable = |pointer| match spaces[0] == spaces[1] {
        true => pointer,
        false => site.to_space(pointer, space::GENERIC),
    };
    let goes_up = site.unfolded(|| site.icmp(IntPredicate::Ult, comparable(from), comparable(to)));
    let move_byte = |index| {
        let byte = site.load(site.cx().i8(), byte_at(site, from, index));
        byte.set_volatile(is_volatile(site));
        site.store(byte, byte_at(site, to, index)).set_volatile(is_volatile(site));
    };
    site.when(goes_up, [], || {
        let last = site.sub(size, size.ty().const_int(1));
        site.count_up(size, is_empty, |index| move_byte(site.sub(last, index)));
        []
    });
    site.count_up(size, site.or(is_empty, goes_up), move_byte);
    site.nothing()
}

/// An unsigned index as one that `getelementptr`, which extends the sign, reads the same.
fn unsigned_index<'c>(site: &Site<'_, 'c>, index: Value<'c>) -> Value<'c> {
    let is_short = index.ty().scalar_bits() < 32;
    if is_short { site.resize(index, site.cx().i32(), false) } else { index }
}

fn byte_at<'c>(site: &Site<'_, 'c>, base: Value<'c>, index: Value<'c>) -> Value<'c> {
    site.offset(base, unsigned_index(site, index), true)
}

fn fill<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    match is_volatile(site) {
        true => site.outline_reversibly(".volatile", |at| fill_bytes(at, true)),
        false => site.outline_reversibly("", |at| fill_bytes(at, false)),
    }
}

fn fill_bytes<'c>(site: &Site<'_, 'c>, volatile: bool) -> Value<'c> {
    let [start, byte, size] = site.args();
    let is_empty = site.icmp(IntPredicate::Eq, size.ty().zero(), size);
    site.count_up(size, is_empty, |index| {
        site.store(byte, byte_at(site, start, index)).set_volatile(volatile);
    });
    site.nothing()
}

pub fn fill_with_pattern<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [start, pattern, count] = site.args();
    let alignment = site.alignment_of(0) | site.target.module.size_of(pattern.ty()) as u32;
    site.count_up(count, site.is_zero(count), |index| {
        let address = site.gep(pattern.ty(), start, &[unsigned_index(site, index)], true);
        site.store(pattern, address).aligned(alignment).set_volatile(is_volatile(site));
    });
    site.nothing()
}
