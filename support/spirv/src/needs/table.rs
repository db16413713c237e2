//! What an opcode or enumerant needs, whatever its operands are. The grammar gives capabilities;
//! versions, and the choice where it offers several capabilities, are here.

use crate::grammar::Entry;
use crate::{
    Capability, Decoration, ExecutionMode, Extension, LinkageType, Op, OperandKind, Target,
    Version, fp_fast_math, image_operands, loop_control,
};

/// SPIR-V reserves the values below this for its core.
const FIRST_EXTENSION_VALUE: u32 = 4096;

/// Something that a module must declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Version(Version),
    Capability(Capability),
    Extension(Extension),
    /// What an extension offers. A version that has it built in is preferred, if one is allowed.
    Feature(Extension),
}

impl Need {
    /// The needs of an opcode, an enumerant or a bit.
    pub fn of(
        kind: OperandKind,
        entry: &Entry,
        target: Target,
    ) -> impl Iterator<Item = Self> + use<> {
        let other = match kind {
            OperandKind::Op => of_op(Op(entry.value)),
            OperandKind::Decoration => of_decoration(Decoration(entry.value)),
            OperandKind::ExecutionMode => of_mode(ExecutionMode(entry.value)),
            _ => of_other(kind, entry.value),
        };
        other.into_iter().chain(capability(kind, entry, target).map(Self::Capability))
    }

    /// The version or extension that brings a capability.
    pub fn for_capability(capability: Capability, target: Target) -> Option<Self> {
        use Capability as C;
        match capability {
            C::SubgroupDispatch | C::NamedBarrier | C::PipeStorage => {
                Some(Self::Version(Version::V1_1))
            }
            _ if capability.is_non_uniform() => Some(Self::Version(Version::V1_3)),
            C::UniformDecoration => Some(Self::Version(Version::V1_6)),
            // This only saves the search below: no extension brings a capability of the core.
            _ if capability.0 < FIRST_EXTENSION_VALUE => None,

            _ => {
                let allowed =
                    Extension::bringing(capability).find(|&extension| target.allows(extension));
                allowed.or_else(|| Extension::bringing(capability).next()).map(Self::Feature)
            }
        }
    }

    /// Whether the target allows what is needed.
    pub fn is_met_by(self, target: Target) -> bool {
        match self {
            Self::Version(version) => version <= target.max_version,
            Self::Capability(capability) => {
                Self::for_capability(capability, target).is_none_or(|need| need.is_met_by(target))
            }
            Self::Extension(extension) => target.allows(extension),
            Self::Feature(extension) => {
                target.allows(extension) || extension.is_core_in(target.max_version)
            }
        }
    }
}

/// The capabilities that are spelled out beside one that implies them.
pub(super) fn implied(capability: Capability) -> impl Iterator<Item = Capability> {
    use Capability as C;
    let implied: &[Capability] = match capability {
        C::SubgroupAvcMotionEstimationINTEL => &[C::Groups],
        C::SubgroupAvcMotionEstimationIntraINTEL | C::SubgroupAvcMotionEstimationChromaINTEL => {
            &[C::SubgroupAvcMotionEstimationINTEL]
        }
        // The grammar has `SubgroupDispatch` imply `DeviceEnqueue`. Drivers check each declared
        // capability, and many have subgroups without device-side enqueue.
        C::SubgroupDispatch => &[],
        _ if capability.is_non_uniform() => &[],
        _ => OperandKind::Capability.entry(capability.0).map_or(&[], |entry| entry.capabilities()),
    };
    implied.iter().copied()
}

/// Chooses which to declare, of the capabilities that enable an entry.
fn capability(kind: OperandKind, entry: &Entry, target: Target) -> Option<Capability> {
    use Capability as C;
    const NOT_FOR_KERNELS: [Capability; 2] = [C::Shader, C::GroupNonUniformPartitionedEXT];
    match (kind, entry.capabilities()) {
        (OperandKind::FPFastMathMode, _) => match entry.value {
            fp_fast_math::ALLOW_CONTRACT | fp_fast_math::ALLOW_REASSOC
                if !target.prefers(Extension::KHR_float_controls2) =>
            {
                Some(C::FPFastMathModeINTEL)
            }
            _ => entry.capabilities().contains(&C::FloatControls2).then_some(C::FloatControls2),
        },
        // The width of the operands decides; 32 bits stand for all until it is known.
        (_, all) if all.contains(&C::AtomicFloat32AddEXT) => Some(C::AtomicFloat32AddEXT),
        (_, all) if all.contains(&C::AtomicFloat32MinMaxEXT) => Some(C::AtomicFloat32MinMaxEXT),
        (_, all) if all.contains(&C::Kernel) => None,
        (OperandKind::BuiltIn, all) if all.contains(&C::GroupNonUniformBallot) => {
            Some(C::GroupNonUniformBallot)
        }
        // A motion estimation instruction needs all of its capabilities, and the last implies the
        // others.
        (OperandKind::Op, &[C::SubgroupAvcMotionEstimationINTEL, .., last]) => Some(last),
        (OperandKind::Decoration, [C::Shader]) => Some(C::Shader),
        (_, all) => all.iter().copied().find(|capability| !NOT_FOR_KERNELS.contains(capability)),
    }
}

fn of_op(op: Op) -> Option<Need> {
    Some(Need::Version(match op {
        Op::SizeOf | Op::ModuleProcessed => Version::V1_1,
        Op::ExecutionModeId => Version::V1_2,
        Op::ExtInstWithForwardRefsKHR => {
            return Some(Need::Extension(Extension::KHR_relaxed_extended_instruction));
        }
        Op::CopyLogical | Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => Version::V1_4,
        Op::DecorateString | Op::MemberDecorateString => Version::V1_4,
        _ => return None,
    }))
}

fn of_decoration(decoration: Decoration) -> Option<Need> {
    use Decoration as D;
    Some(match decoration {
        // Before that, only the images and buffers of shaders can have it.
        D::NonWritable => Need::Version(Version::V1_4),
        D::SpecId | D::MaxByteOffset => Need::Version(Version::V1_1),
        D::AlignmentId | D::MaxByteOffsetId => Need::Version(Version::V1_2),
        D::UserSemantic | D::UniformId => Need::Version(Version::V1_4),
        D::NoSignedWrap | D::NoUnsignedWrap => {
            Need::Feature(Extension::KHR_no_integer_wrap_decoration)
        }
        _ => return None,
    })
}

fn of_mode(mode: ExecutionMode) -> Option<Need> {
    use ExecutionMode as M;
    Some(Need::Version(match mode {
        M::Initializer | M::Finalizer => Version::V1_1,
        M::SubgroupsPerWorkgroupId | M::LocalSizeId | M::LocalSizeHintId => Version::V1_2,
        M::MaximumRegistersIdINTEL => Version::V1_2,
        _ => return None,
    }))
}

fn of_other(kind: OperandKind, value: u32) -> Option<Need> {
    use {OperandKind as K, image_operands as image, loop_control as lc};
    Some(match (kind, value) {
        (K::LoopControl, lc::DEPENDENCY_INFINITE | lc::DEPENDENCY_LENGTH) => {
            Need::Version(Version::V1_1)
        }
        (
            K::LoopControl,
            lc::MIN_ITERATIONS
            | lc::MAX_ITERATIONS
            | lc::ITERATION_MULTIPLE
            | lc::PEEL_COUNT
            | lc::PARTIAL_COUNT,
        ) => Need::Version(Version::V1_4),
        (K::ImageOperands, image::SIGN_EXTEND | image::ZERO_EXTEND) => Need::Version(Version::V1_4),
        (K::ImageOperands, image::NONTEMPORAL) => Need::Version(Version::V1_6),
        (K::LinkageType, _) if value == LinkageType::LinkOnceODR.0 => {
            Need::Extension(Extension::KHR_linkonce_odr)
        }
        _ => return None,
    })
}
