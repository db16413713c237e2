//! The `masked.*` intrinsics: each lane's access runs only if its bit of the mask is set.

use ir::{Type, Value};

use super::{Rule, Site};
use crate::legalize::target::Target;

pub fn rule<'c>(target: &Target<'_, 'c>, call: Value<'c>, name: &str) -> Option<Rule> {
    let is_load = !call.ty().is_void();
    let data = if is_load { call.ty() } else { call.operand(0).ty() };
    let is_possible = match name {
        "masked.gather" | "masked.scatter" => target.touches_split(call, ir::Opcode::Call),
        // Lanes that share a byte have no address of their own.
        "masked.load" | "masked.store" => data.scalar_bits() % 8 == 0,
        _ => true,
    };
    is_possible.then_some(if is_load { load } else { store })
}

/// The addresses of the lanes, in order.
struct Addresses<'s, 'a, 'c> {
    site: &'s Site<'a, 'c>,
    base: Value<'c>,
    /// The bytes from one lane to the next, unless each has a pointer.
    stride: u64,
    alignment: u32,
    offset: Value<'c>,
}

impl<'s, 'a, 'c> Addresses<'s, 'a, 'c> {
    fn new(site: &'s Site<'a, 'c>, argument: u32, element: Type<'c>) -> Self {
        let (base, module) = (site.arg(argument), site.target.module);
        let stride = match site.name() {
            "masked.gather" | "masked.scatter" => 0,
            "masked.load" | "masked.store" => module.store_size_of(element),
            _ => module.size_of(element),
        };
        let alignment = site.alignment_of(argument) | stride as u32;
        Self { site, base, stride, alignment, offset: module.size_type().zero() }
    }

    fn next(&mut self, lane: u32, is_active: Value<'c>) -> Value<'c> {
        let site = self.site;
        let address = site.offset(site.lane_of(self.base, lane), self.offset, false);
        let mut step = self.offset.ty().const_int(self.stride);
        if matches!(site.name(), "masked.expandload" | "masked.compressstore") {
            step = site.select(is_active, step, step.ty().zero());
        }
        self.offset = site.add(self.offset, step);
        address
    }
}

fn load<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [_, mask, fallback] = site.args();
    let element = site.ty().element();
    let mut addresses = Addresses::new(site, 0, element);
    let lanes = (0..).zip(site.lanes(mask)).map(|(lane, is_active)| {
        let address = addresses.next(lane, is_active);
        let read = || [site.load(element, address).aligned(addresses.alignment)];
        site.when(is_active, [site.lane(fallback, lane)], read)[0]
    });
    site.vector(&lanes.collect::<Vec<_>>())
}

fn store<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [values, _, mask] = site.args();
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
