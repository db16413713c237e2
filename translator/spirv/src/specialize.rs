//! Choices that are made when a module is read: the values of specialisation constants, and the
//! device that selects among function variants.

use std::collections::BTreeMap;

/// Values for specialisation constants, and the device for function variants.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Specialization {
    values: BTreeMap<u32, u64>,
    /// With a device, `SPV_INTEL_function_variants` is resolved for it.
    pub device: Option<Device>,
}

/// What function variants are selected by. A part that is not given matches anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Device {
    pub category: Option<u32>,
    pub family: Option<u32>,
    pub architecture: Option<u32>,
    pub target: Option<u32>,
    pub features: Option<Vec<u32>>,
    pub capabilities: Option<Vec<u32>>,
}

impl Specialization {
    /// Gives the constant with this `SpecId` a value, as a bit pattern.
    pub fn set(&mut self, id: u32, bits: u64) {
        self.values.insert(id, bits);
    }

    /// The bit pattern given for this `SpecId`.
    pub fn value(&self, id: u32) -> Option<u64> {
        self.values.get(&id).copied()
    }
}
