//! Choices that are made when a module is read: the values of specialisation constants, and the
//! device that selects among function variants.

use std::collections::BTreeMap;

use crate::{Decoration, Id, Index, Module, Op};

/// Values for specialisation constants, and the device for function variants. By default each
/// constant keeps the value that the module gives it.
///
/// ```
/// # use llvm_spirv_module::Specialization;
/// let mut choices = Specialization::default();
/// choices.set(7, 1.5_f32.to_bits().into());
/// assert_eq!(choices.value(7), Some(0x3fc0_0000));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Specialization {
    values: BTreeMap<u32, u64>,
    /// With a device, `SPV_INTEL_function_variants` is resolved for it.
    pub device: Option<Device>,
}

/// What function variants are selected by. A part that is not given matches anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Device {
    /// The category that `OpSpecConstantArchitectureINTEL` asks for.
    pub category: Option<u32>,
    /// The family that `OpSpecConstantArchitectureINTEL` asks for.
    pub family: Option<u32>,
    /// The number that `OpSpecConstantArchitectureINTEL` compares with.
    pub architecture: Option<u32>,
    /// The instruction set that `OpSpecConstantTargetINTEL` asks for.
    pub target: Option<u32>,
    /// The features of that target.
    pub features: Option<Vec<u32>>,
    /// The capabilities that `OpSpecConstantCapabilitiesINTEL` asks for, by number.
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

/// A scalar constant that has a `SpecId`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpecConstant {
    /// The id by which [`Specialization::set`] names the constant.
    pub spec_id: u32,
    /// The width in bits; 1 for a Boolean.
    pub width: u32,
    /// Whether the constant is a float, and not an integer or a Boolean.
    pub is_float: bool,
}

impl Module {
    /// The constants that can be given a value, in the module's order.
    pub fn spec_constants(&self) -> Vec<SpecConstant> {
        let index = Index::unchecked(self);
        let spec_ids = self.spec_ids();
        let constants = self.instructions().filter_map(|inst| {
            let spec_id = *spec_ids.get(&inst.result()?)?;
            let ty = index.def(inst.result_type()?)?;
            let width = match inst.op() {
                Op::SpecConstantTrue | Op::SpecConstantFalse => 1,
                Op::SpecConstant => ty.operand(0)?,
                _ => return None,
            };
            Some(SpecConstant { spec_id, width, is_float: ty.op() == Op::TypeFloat })
        });
        constants.collect()
    }

    pub(crate) fn spec_ids(&self) -> BTreeMap<Id, u32> {
        self.decorated(Decoration::SpecId).collect()
    }

    /// The targets of a decoration that has one parameter, each with the parameter.
    pub(crate) fn decorated(&self, decoration: Decoration) -> impl Iterator<Item = (Id, u32)> {
        self.head().filter_map(move |inst| match (inst.op(), inst.words()) {
            (Op::Decorate | Op::DecorateId, &[target, found, parameter])
                if found == decoration.0 =>
            {
                Some((Id(target), parameter))
            }
            _ => None,
        })
    }
}
