//! Attributes and flags.

use ir::FastMath;
use spirv::{Decoration, ExecutionMode, FunctionParameterAttribute as Parameter};
use spirv::{fp_fast_math as fast, function_control as control};

use super::Pairs;

/// Bits of a function control mask. The last needs its extension.
pub const FUNCTION_CONTROLS: Pairs<u32, &str> = Pairs(&[
    (control::INLINE, "alwaysinline"),
    (control::DONT_INLINE, "noinline"),
    (control::OPT_NONE_EXT, "optnone"),
]);

/// In the order in which they are written. `byval` and `sret` carry the pointee, and `captures`
/// counts only with the value 0.
pub const PARAMETERS: Pairs<Parameter, &str> = Pairs(&[
    (Parameter::ByVal, "byval"),
    (Parameter::NoAlias, "noalias"),
    (Parameter::NoCapture, "captures"),
    (Parameter::Sret, "sret"),
    (Parameter::NoWrite, "readonly"),
    (Parameter::NoReadWrite, "readnone"),
    (Parameter::Zext, "zeroext"),
    (Parameter::Sext, "signext"),
]);

/// The bits of an `FPFastMathMode` mask other than `Fast`, which stands for all flags. The last
/// two need `SPV_INTEL_fp_fast_math_mode`.
pub const FAST_MATH: Pairs<u32, FastMath> = Pairs(&[
    (fast::NOT_NAN, FastMath::NO_NANS),
    (fast::NOT_INF, FastMath::NO_INFS),
    (fast::NSZ, FastMath::NO_SIGNED_ZEROS),
    (fast::ALLOW_RECIP, FastMath::RECIPROCAL),
    (fast::ALLOW_CONTRACT, FastMath::CONTRACT),
    (fast::ALLOW_REASSOC, FastMath::REASSOC),
]);

/// The `OpName` of the `OpConstantNull` that initialises a `common` variable. SPIR-V has no such
/// linkage, and the name lets it come back.
pub const COMMON_INITIALIZER: &str = "common";

/// The string attribute for `ReferencedIndirectlyINTEL`.
pub const REFERENCED_INDIRECTLY: &str = "referenced-indirectly";

/// The string attribute of a call, or the metadata of another instruction, for
/// `FPMaxErrorDecorationINTEL`.
pub const MAX_ERROR: &str = "fpbuiltin-max-error";

// The rest are string attributes, and all need `SPV_INTEL_vector_compute`. The value is the
// operand in decimal, or empty if there is none.

pub const VC_FUNCTION: Pairs<Decoration, &str> = Pairs(&[
    (Decoration::StackCallINTEL, "VCStackCall"),
    (Decoration::VectorComputeFunctionINTEL, "VCFunction"),
    (Decoration::SIMTCallINTEL, "VCSIMTCall"),
    (Decoration::VectorComputeCallableFunctionINTEL, "VCCallable"),
]);

pub const VC_KERNEL: Pairs<ExecutionMode, &str> = Pairs(&[
    (ExecutionMode::SharedLocalMemorySizeINTEL, "VCSLMSize"),
    (ExecutionMode::NamedBarrierCountINTEL, "VCNamedBarrierCount"),
]);

pub const VC_PARAMETER: Pairs<Decoration, &str> = Pairs(&[
    (Decoration::FuncParamIOKindINTEL, "VCArgumentIOKind"),
    (Decoration::MediaBlockIOINTEL, "VCMediaBlockIO"),
]);

/// The attribute that makes a global a variable of vector compute.
pub const VC_GLOBAL: &str = "VCGlobalVariable";

/// These count only on a global that has [`VC_GLOBAL`].
pub const VC_VARIABLE: Pairs<Decoration, &str> = Pairs(&[
    (Decoration::VectorComputeVariableINTEL, VC_GLOBAL),
    (Decoration::GlobalVariableOffsetINTEL, "VCByteOffset"),
    (Decoration::Volatile, "VCVolatile"),
]);

/// For `SingleElementVectorINTEL` on a result, a parameter or a variable. Only on a pointer does
/// the decoration have an operand; elsewhere the value is 0.
pub const VC_SINGLE_ELEMENT: &str = "VCSingleElementVector";
