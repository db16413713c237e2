//! Operations under a mask: a lane is read, written or divided only if its bit is set.

use ir::{Opcode, Type, Value};

use super::Rule::{Replace, ReplaceVoid};
use super::{Rule, Site};
use crate::legalize::legalizer::Legalizer;

/// Where the lanes of a vector lie in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// One after another.
    Contiguous,
    /// One after another, but only the active lanes take space.
    Compressed,
    /// As many bytes apart as the argument behind the pointer says.
    Strided,
    /// Each at a pointer of its own.
    Scattered,
}

pub fn rule<'c>(legalizer: &Legalizer<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    use Spacing::*;
    // An extension has instructions that gather and scatter, for the types that it can express.
    let splits = || legalizer.touches_split(call, Opcode::Call);
    let addressable = || lanes_have_addresses(call);
    Some(match name {
        "masked.load" if addressable() => Replace(|site| load(site, Contiguous)),
        "masked.expandload" if addressable() => Replace(|site| load(site, Compressed)),
        "masked.gather" if splits() => Replace(|site| load(site, Scattered)),
        "masked.store" if addressable() => ReplaceVoid(|site| store(site, Contiguous)),
        "masked.compressstore" if addressable() => ReplaceVoid(|site| store(site, Compressed)),
        "masked.scatter" if splits() => ReplaceVoid(|site| store(site, Scattered)),
        "masked.udiv" => Replace(|site| divide(site, Opcode::UDiv)),
        "masked.sdiv" => Replace(|site| divide(site, Opcode::SDiv)),
        "masked.urem" => Replace(|site| divide(site, Opcode::URem)),
        "masked.srem" => Replace(|site| divide(site, Opcode::SRem)),
        "experimental.vector.histogram.add" => ReplaceVoid(|site| histogram(site, None)),
        "experimental.vector.histogram.uadd.sat" => {
            ReplaceVoid(|site| histogram(site, Some("uadd.sat")))
        }
        "experimental.vector.histogram.umin" => ReplaceVoid(|site| histogram(site, Some("umin"))),
        "experimental.vector.histogram.umax" => ReplaceVoid(|site| histogram(site, Some("umax"))),
        _ => return None,
    })
}

/// A lane that is turned off is divided by 1, since its own divisor may be zero.
fn divide<'c>(site: &Site<'_, 'c>, opcode: Opcode) -> Value<'c> {
    let [dividend, divisor, mask] = site.args();
    site.binary(opcode, dividend, site.select(mask, divisor, site.ty().const_int(1)))
}

/// Whether the lanes that a call loads or stores are whole bytes.
pub fn lanes_have_addresses(call: Value<'_>) -> bool {
    let data = if call.ty().is_void() { call.operand(0) } else { call };
    data.ty().scalar_bits().is_multiple_of(8)
}

// These two count arguments from the end, because before LLVM 22 an alignment precedes the mask.

fn load<'c>(site: &Site<'_, 'c>, spacing: Spacing) -> Value<'c> {
    load_lanes(site, spacing, site.arg_from_end(1), site.arg_from_end(0))
}

fn store(site: &Site<'_, '_>, spacing: Spacing) {
    store_lanes(site, spacing, site.arg_from_end(0));
}

/// Computes the addresses of the lanes, in order.
struct Addresses<'s, 'a, 'c> {
    site: &'s Site<'a, 'c>,
    spacing: Spacing,
    base: Value<'c>,
    /// The bytes from one lane to the next; zero if each has a pointer.
    stride: Value<'c>,
    alignment: u32,
    /// Of the next lane.
    offset: Value<'c>,
}

impl<'s, 'a, 'c> Addresses<'s, 'a, 'c> {
    /// `pointer` is the position of the argument that points to the lanes.
    fn new(site: &'s Site<'a, 'c>, spacing: Spacing, pointer: u32, element: Type<'c>) -> Self {
        let size_type = site.module.size_type();
        let stride = match spacing {
            Spacing::Contiguous => size_type.const_int(site.module.store_size_of(element)),
            Spacing::Compressed => size_type.const_int(site.module.size_of(element)),
            Spacing::Strided => site.resize(site.arg(pointer + 1), size_type, true),
            Spacing::Scattered => size_type.zero(),
        };
        // `aligned` takes the lowest set bit, so this is the alignment that all lanes share.
        let alignment = site.alignment_of(pointer) | stride.as_int().unwrap_or(1) as u32;
        Self { site, spacing, base: site.arg(pointer), stride, alignment, offset: size_type.zero() }
    }

    fn next(&mut self, lane: u32, is_active: Value<'c>) -> Value<'c> {
        let site = self.site;
        let address = site.offset(site.lane_of(self.base, lane), self.offset, false);
        let mut step = self.stride;
        if self.spacing == Spacing::Compressed {
            step = site.select(is_active, step, step.ty().zero());
        }
        self.offset = site.add(self.offset, step);
        address
    }
}

/// Loads through the first argument. An inactive lane comes from `fallback`.
pub fn load_lanes<'c>(
    site: &Site<'_, 'c>,
    spacing: Spacing,
    mask: Value<'c>,
    fallback: Value<'c>,
) -> Value<'c> {
    let element = site.ty().element();
    let mut addresses = Addresses::new(site, spacing, 0, element);
    let mut lanes = Vec::new();
    for (lane, is_active) in (0..).zip(site.lanes(mask)) {
        let address = addresses.next(lane, is_active);
        let [value] = site.if_then(is_active, [site.lane(fallback, lane)], || {
            [site.load(element, address).aligned(addresses.alignment)]
        });
        lanes.push(value);
    }
    site.vector(&lanes)
}

/// Stores the first argument through the second.
pub fn store_lanes<'c>(site: &Site<'_, 'c>, spacing: Spacing, mask: Value<'c>) {
    let values = site.arg(0);
    let mut addresses = Addresses::new(site, spacing, 1, values.ty().element());
    for (lane, is_active) in (0..).zip(site.lanes(mask)) {
        let address = addresses.next(lane, is_active);
        site.if_then(is_active, [], || {
            site.store(site.lane(values, lane), address).aligned(addresses.alignment);
            []
        });
    }
}

/// Updates the bucket of each active lane in turn, as several may be the same. The update is by
/// `intrinsic`, or else a plain addition.
fn histogram(site: &Site<'_, '_>, intrinsic: Option<&str>) {
    let [buckets, amount, mask] = site.args();
    for (bucket, is_active) in site.lanes(buckets).into_iter().zip(site.lanes(mask)) {
        site.if_then(is_active, [], || {
            let old = site.load(amount.ty(), bucket);
            let new = match intrinsic {
                Some(name) => site.compute(name, &[old, amount]),
                None => site.add(old, amount),
            };
            site.store(new, bucket);
            []
        });
    }
}
