//! Filling and moving memory. SPIR-V only copies, between places that do not overlap.

use ir::{IntPredicate, Slot, Value, space};

use super::Rule::ReplaceVoid;
use super::{ERASE, Rule, Site};
use crate::legalize::legalizer::Legalizer;

/// The most bytes of private memory that a transfer may take for a copy.
const MAX_PRIVATE_COPY: u64 = 4096;

/// The intrinsics whose arguments are a destination, a source or a byte, a size, and whether the
/// access is volatile.
#[derive(Clone, Copy)]
pub enum Transfer {
    Copy,
    Move,
    Set,
    SetInline,
}

impl Transfer {
    pub fn of(name: &str) -> Option<Self> {
        match name {
            "memcpy" | "memcpy.inline" => Some(Self::Copy),
            "memmove" => Some(Self::Move),
            "memset" => Some(Self::Set),
            "memset.inline" => Some(Self::SetInline),
            _ => None,
        }
    }
}

pub fn rule<'c>(legalizer: &Legalizer<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    let transfer = Transfer::of(name)?;
    let size = call.operand(2);
    if size.is_zero() {
        return Some(ERASE);
    }
    if legalizer.lacks_arithmetic(size.ty()) {
        return Some(ReplaceVoid(resize_length));
    }
    let is_small = size.as_int().is_some_and(|size| size <= MAX_PRIVATE_COPY);
    match transfer {
        Transfer::Copy => None,
        Transfer::Move if is_small => Some(ReplaceVoid(move_through_copy)),
        Transfer::Move => Some(ReplaceVoid(move_in_place)),
        // The emitter copies from a constant that holds these bytes.
        Transfer::Set if is_small && call.operand(1).as_int().is_some() => None,
        Transfer::Set => Some(ReplaceVoid(fill)),
        Transfer::SetInline => Some(ReplaceVoid(|site| {
            site.intrinsic("memset", site.ty(), &site.inputs());
        })),
    }
}

fn resize_length(site: &Site<'_, '_>) {
    let [to, from, size, volatile] = site.args();
    let size = site.resize(size, site.module.size_type(), false);
    site.intrinsic(site.intrinsic_name(), site.ty(), &[to, from, size, volatile]);
}

fn is_volatile(site: &Site<'_, '_>) -> bool {
    site.immediate(3) != 0
}

#[derive(Clone, Copy)]
struct AlignedPointer<'c> {
    pointer: Value<'c>,
    alignment: u32,
}

fn pointer_argument<'c>(site: &Site<'_, 'c>, index: u32) -> AlignedPointer<'c> {
    AlignedPointer { pointer: site.arg(index), alignment: site.alignment_of(index) }
}

/// A `memcpy` of as many bytes as the instruction moves.
fn copy<'c>(site: &Site<'_, 'c>, to: AlignedPointer<'c>, from: AlignedPointer<'c>) {
    let [_, _, size, volatile] = site.args();
    let call = site.intrinsic("memcpy", site.ty(), &[to.pointer, from.pointer, size, volatile]);
    for (index, alignment) in [(0, to.alignment), (1, from.alignment)] {
        call.add_attribute(Slot::Param(index), site.cx().int_attribute("align", alignment.into()));
    }
}

/// A small `memmove` is two copies, through a private buffer.
fn move_through_copy(site: &Site<'_, '_>) {
    let to = pointer_argument(site, 0);
    let from = pointer_argument(site, 1);
    let bytes = site.cx().i8().array(site.immediate(2));
    let pointer = site.local_variable(bytes).aligned(from.alignment);
    let buffer = AlignedPointer { pointer, alignment: from.alignment };
    site.module.mark_lifetime(site, true, pointer);
    copy(site, buffer, from);
    copy(site, to, buffer);
    site.module.mark_lifetime(site, false, pointer);
}

/// Any other `memmove` is a loop over the bytes: from the last if the destination is the higher
/// address, and else from the first.
fn move_in_place(site: &Site<'_, '_>) {
    let [to, from, size] = site.args();
    let spaces = [to, from].map(|pointer| pointer.ty().space());
    if !may_overlap(spaces) {
        copy(site, pointer_argument(site, 0), pointer_argument(site, 1));
        return;
    }
    let is_empty = site.is_zero(size);
    let comparable = |pointer| {
        if spaces[0] == spaces[1] { pointer } else { site.to_space(pointer, space::GENERIC) }
    };
    let goes_up = site.unfolded(|| site.icmp(IntPredicate::Ult, comparable(from), comparable(to)));
    let move_byte = |index| {
        let byte = site.load(site.cx().i8(), byte_at(site, from, index));
        byte.set_volatile(is_volatile(site));
        site.store(byte, byte_at(site, to, index)).set_volatile(is_volatile(site));
    };
    site.if_then(goes_up, [], || {
        let last = site.sub(size, size.ty().const_int(1));
        site.for_each_index(size, is_empty, |index| move_byte(site.sub(last, index)));
        []
    });
    site.for_each_index(size, site.or(is_empty, goes_up), move_byte);
}

/// Whether memory that is written in one address space may be read in the other.
fn may_overlap(spaces: [Option<u32>; 2]) -> bool {
    let has = |space| spaces.contains(&Some(space));
    if has(space::CONSTANT) {
        return false;
    }
    // Extensions have further address spaces, which are parts of global memory.
    spaces[0] == spaces[1] || has(space::GENERIC) || !(has(space::PRIVATE) || has(space::LOCAL))
}

/// An unsigned index as one that `getelementptr`, which extends the sign, reads the same.
fn unsigned_index<'c>(site: &Site<'_, 'c>, index: Value<'c>) -> Value<'c> {
    let is_short = index.ty().scalar_bits() < 32;
    if is_short { site.resize(index, site.cx().i32(), false) } else { index }
}

fn byte_at<'c>(site: &Site<'_, 'c>, base: Value<'c>, index: Value<'c>) -> Value<'c> {
    site.offset(base, unsigned_index(site, index), true)
}

fn fill(site: &Site<'_, '_>) {
    if is_volatile(site) {
        site.outline_reversibly(".volatile", ReplaceVoid(|site| fill_bytes(site, true)));
    } else {
        site.outline_reversibly("", ReplaceVoid(|site| fill_bytes(site, false)));
    }
}

fn fill_bytes(site: &Site<'_, '_>, volatile: bool) {
    let [start, byte, size] = site.args();
    // Compatibility: the Khronos test memset-param-attrs.ll looks for the helper's `dest`.
    start.named("dest");
    let not_captured = site.cx().int_attribute("captures", 0);
    site.instruction.function().add_attribute(Slot::Param(0), not_captured);
    // Compatibility: the zero comes first, as in the Khronos test memset-opaque.ll.
    let is_empty = site.icmp(IntPredicate::Eq, size.ty().zero(), size);
    site.for_each_index(size, is_empty, |index| {
        site.store(byte, byte_at(site, start, index)).set_volatile(volatile);
    });
}

pub fn fill_with_pattern(site: &Site<'_, '_>) {
    let [start, pattern, count] = site.args();
    let alignment = site.alignment_of(0) | site.module.size_of(pattern.ty()) as u32;
    site.for_each_index(count, site.is_zero(count), |index| {
        let address = site.gep(pattern.ty(), start, &[unsigned_index(site, index)], true);
        site.store(pattern, address).aligned(alignment).set_volatile(is_volatile(site));
    });
}
