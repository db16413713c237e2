//! Accesses under a mask: each lane's runs only if its bit is set.

use ir::{Opcode, Type, Value};

use super::{Rule, Site};
use crate::legalize::target::Target;

/// For the `masked.*` intrinsics.
pub fn rule<'c>(target: &Target<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    let is_possible = match name {
        "masked.gather" | "masked.scatter" => target.touches_split(call, Opcode::Call),
        _ => lanes_have_addresses(call),
    };
    is_possible.then_some(|site| match site.inputs()[..] {
        [.., mask] if site.ty().is_void() => store(site, mask),
        [.., mask, fallback] => load(site, mask, fallback),
        _ => site.instruction,
    })
}

/// Lanes that share a byte have none.
pub fn lanes_have_addresses(call: Value<'_>) -> bool {
    let data = if call.ty().is_void() { call.operand(0) } else { call };
    data.ty().scalar_bits().is_multiple_of(8)
}

/// The addresses of the lanes, in order.
struct Addresses<'s, 'a, 'c> {
    site: &'s Site<'a, 'c>,
    base: Value<'c>,
    /// The bytes from one lane to the next; zero if each has a pointer.
    stride: Value<'c>,
    /// Whether only the active lanes take space.
    is_packed: bool,
    alignment: u32,
    offset: Value<'c>,
}

impl<'s, 'a, 'c> Addresses<'s, 'a, 'c> {
    fn new(site: &'s Site<'a, 'c>, argument: u32, element: Type<'c>) -> Self {
        let (base, module) = (site.arg(argument), site.target.module);
        let size = module.size_type();
        let is_packed = matches!(site.name(), "masked.expandload" | "masked.compressstore");
        let stride = match site.name() {
            _ if base.ty().is_vector() => size.zero(),
            _ if is_packed => size.const_int(module.size_of(element)),
            name if name.contains("strided") => site.resize(site.arg(argument + 1), size, true),
            _ => size.const_int(module.store_size_of(element)),
        };
        let alignment = site.alignment_of(argument) | stride.as_int().unwrap_or(1) as u32;
        Self { site, base, stride, is_packed, alignment, offset: size.zero() }
    }

    fn next(&mut self, lane: u32, is_active: Value<'c>) -> Value<'c> {
        let (site, mut step) = (self.site, self.stride);
        let address = site.offset(site.lane_of(self.base, lane), self.offset, false);
        if self.is_packed {
            step = site.select(is_active, step, step.ty().zero());
        }
        self.offset = site.add(self.offset, step);
        address
    }
}

/// Loads through the first argument.
pub fn load<'c>(site: &Site<'_, 'c>, mask: Value<'c>, fallback: Value<'c>) -> Value<'c> {
    let element = site.ty().element();
    let mut addresses = Addresses::new(site, 0, element);
    let lanes = (0..).zip(site.lanes(mask)).map(|(lane, is_active)| {
        let address = addresses.next(lane, is_active);
        let read = || [site.load(element, address).aligned(addresses.alignment)];
        site.when(is_active, [site.lane(fallback, lane)], read)[0]
    });
    site.vector(&lanes.collect::<Vec<_>>())
}

/// Stores the first argument through the second.
pub fn store<'c>(site: &Site<'_, 'c>, mask: Value<'c>) -> Value<'c> {
    let values = site.arg(0);
    let mut addresses = Addresses::new(site, 1, values.ty().element());
    for (lane, is_active) in (0..).zip(site.lanes(mask)) {
        let address = addresses.next(lane, is_active);
        site.when(is_active, [], || {
            site.store(site.lane(values, lane), address).aligned(addresses.alignment);
            []
        });
    }
    site.nothing()
}

/// Updates the bucket of each active lane in turn, as several may be the same.
pub fn histogram<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [buckets, amount, mask] = site.args();
    for (bucket, is_active) in site.lanes(buckets).into_iter().zip(site.lanes(mask)) {
        site.when(is_active, [], || {
            let old = site.load(amount.ty(), bucket);
            let new = match site.name().trim_start_matches("experimental.vector.histogram.") {
                "add" => site.add(old, amount),
                operation => site.compute(operation, &[old, amount]),
            };
            site.store(new, bucket);
            []
        });
    }
    site.nothing()
}
