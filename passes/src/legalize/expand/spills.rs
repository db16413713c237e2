//! The lanes of a long vector in a variable, where a computed index costs one instruction and not
//! one for each lane.

use ir::{Type, Value};

use super::Site;

/// Up to this many operations on lanes, a rule writes them all out.
pub const MAX_UNROLLED: u64 = 256;

pub struct Spill<'s, 'a, 'c> {
    site: &'s Site<'a, 'c>,
    element: Type<'c>,
    variable: Value<'c>,
}

impl<'s, 'a, 'c> Spill<'s, 'a, 'c> {
    pub fn of(site: &'s Site<'a, 'c>, lanes: &[Value<'c>]) -> Self {
        let element = lanes[0].ty();
        let variable = site.temporary(element.array(lanes.len() as u64));
        let spill = Self { site, element, variable };
        for (index, &lane) in (0..).zip(lanes) {
            spill.set(site.cx().const_i32(index), lane);
        }
        spill
    }

    /// `index` is an `i32`, and in range.
    pub fn get(&self, index: Value<'c>) -> Value<'c> {
        self.site.load(self.element, self.address(index))
    }

    pub fn set(&self, index: Value<'c>, lane: Value<'c>) {
        self.site.store(lane, self.address(index));
    }

    /// The first lanes, as a vector of the instruction's type.
    pub fn result(&self) -> Value<'c> {
        super::vectors::build_lanes(self.site, |lane| self.get(self.site.cx().const_i32(lane)))
    }

    fn address(&self, index: Value<'c>) -> Value<'c> {
        let indices = [index.ty().zero(), index];
        self.site.gep(self.variable.allocated_type(), self.variable, &indices, true)
    }
}
