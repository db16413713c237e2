//! Address spaces, and the forms that samplers and pipe storages have in LLVM IR.

use ir::space;
use spirv::StorageClass;

use super::Pairs;

/// `DeviceOnlyINTEL` and `HostOnlyINTEL` need their extension, and `CodeSectionINTEL` an option.
pub const SPACES: Pairs<StorageClass, u32> = Pairs(&[
    (StorageClass::Function, space::PRIVATE),
    (StorageClass::CrossWorkgroup, space::GLOBAL),
    (StorageClass::UniformConstant, space::CONSTANT),
    (StorageClass::Workgroup, space::LOCAL),
    (StorageClass::Generic, space::GENERIC),
    (StorageClass::DeviceOnlyINTEL, space::DEVICE),
    (StorageClass::HostOnlyINTEL, space::HOST),
    (StorageClass::Input, space::INPUT),
    (StorageClass::CodeSectionINTEL, space::CODE),
    (StorageClass::Private, space::PRIVATE),
]);

/// The struct whose three fields stand for an `OpConstantPipeStorage`.
pub const PIPE_STORAGE_STRUCT: &str = "spirv.ConstantPipeStorage";

/// The struct whose three fields stand for an `OpConstantSampler`.
pub const SAMPLER_STRUCT: &str = "spirv.ConstantSampler";

/// OpenCL C's bits for the operands of `OpConstantSampler`.
pub fn sampler_bits([addressing, normalized, filter]: [u32; 3]) -> u32 {
    // The filter counts from 1 in OpenCL C, and from 0 in SPIR-V.
    (normalized & 1) | ((addressing & 7) << 1) | (((filter & 1) + 1) << 4)
}

/// The operands of `OpConstantSampler` for OpenCL C's bits.
pub fn sampler_operands(bits: u32) -> [u32; 3] {
    let normalized = bits & 1;
    let addressing = (bits >> 1) & 7;
    let filter = ((bits >> 4) & 3).saturating_sub(1);
    [addressing, normalized, filter]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeating_normalised_linear_sampler_is_39() {
        assert_eq!(sampler_bits([3, 1, 1]), 39);
        assert_eq!(sampler_operands(39), [3, 1, 1]);
    }
}
