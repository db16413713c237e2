//! The attachments of functions and variables. Each table is in the order in which they print.

use ir::{Cx, Type, TypeKind};
use spirv::{Decoration, ExecutionMode as Mode, OperandKind, memory_access};

use super::Pairs;
use crate::fates::{self, Fate};

/// Kernel attachments that hold the mode's operands, each as an `i32`. Missing dimensions are 1.
/// `VecTypeHint` is the exception: see [`vector_hint`].
pub const MODES: Pairs<Mode, &str> = Pairs(&[
    (Mode::LocalSize, "reqd_work_group_size"),
    (Mode::LocalSizeHint, "work_group_size_hint"),
    (Mode::VecTypeHint, "vec_type_hint"),
    (Mode::SubgroupSize, "intel_reqd_sub_group_size"),
    (Mode::MaxWorkgroupSizeINTEL, "max_work_group_size"),
    (Mode::NoGlobalOffsetINTEL, "no_global_work_offset"),
    (Mode::MaxWorkDimINTEL, "max_global_work_dim"),
    (Mode::NumSIMDWorkitemsINTEL, "num_simd_work_items"),
    (Mode::SchedulerTargetFmaxMhzINTEL, "scheduler_target_fmax_mhz"),
]);

/// The newer attachment for `SubgroupSize`, which wins over the one in [`MODES`].
pub const SUBGROUP_SIZE: &str = "reqd_sub_group_size";

pub const INTERFACE: &str = "ip_interface";

/// The strings of [`INTERFACE`]. The second is there if the mode's operand is 1.
pub const INTERFACES: Pairs<Mode, [&str; 2]> = Pairs(&[
    (Mode::StreamingInterfaceINTEL, ["streaming", "stall_free_return"]),
    (Mode::RegisterMapInterfaceINTEL, ["csr", "wait_for_done_write"]),
]);

/// The name of `NamedMaximumRegistersINTEL`'s operand 0.
pub const AUTOMATIC_REGISTERS: &str = "AutoINTEL";

/// How an attachment holds its decoration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// An `i32` 1, and the decoration has no operand. With 0 there is no decoration.
    Presence,
    /// The operands, each as an `i32`.
    Operands,
    /// The one operand. With 0 there is no decoration.
    NonZero,
    /// The first operand. The attachment of this name holds the second, unless that is 0.
    FirstOperand(&'static str),
}

/// Attachments of any function.
pub const FUNCTION: &[(Decoration, &str, Holds)] = &[
    (Decoration::StallEnableINTEL, "stall_enable", Holds::Presence),
    (Decoration::StallFreeINTEL, "stall_free", Holds::Presence),
    (Decoration::FuseLoopsInFunctionINTEL, "loop_fuse", Holds::Operands),
    (Decoration::MathOpDSPModeINTEL, "prefer_dsp", Holds::FirstOperand("propagate_dsp_preference")),
    (Decoration::InitiationIntervalINTEL, "initiation_interval", Holds::NonZero),
    (Decoration::MaxConcurrencyINTEL, "max_concurrency", Holds::Operands),
    (Decoration::PipelineEnableINTEL, "pipeline_kernel", Holds::Operands),
];

/// For each parameter of a kernel its address space.
pub const ARGUMENT_SPACES: &str = "kernel_arg_addr_space";
/// For each parameter of a kernel the operand of `BufferLocationINTEL`, or -1.
pub const BUFFER_LOCATION: &str = "kernel_arg_buffer_location";
/// For each parameter of a kernel an `i1`: whether it has `RuntimeAlignedINTEL`.
pub const RUNTIME_ALIGNED: &str = "kernel_arg_runtime_aligned";
/// On a variable, the operand of `IOPipeStorageINTEL`.
pub const IO_PIPE: &str = "io_pipe_id";

/// On a memory access: cache controls for its pointer operands.
pub const CACHE_CONTROLS: &str = "spirv.DecorationCacheControlINTEL";
/// A list of decorations, each a node of its number and its operands.
pub const DECORATIONS: &str = "spirv.Decorations";
/// Such a list for each parameter.
pub const PARAMETER_DECORATIONS: &str = "spirv.ParameterDecorations";
/// Such a list where [`DECORATIONS`] is not written, of those that [`needs_listing`] names. It is an
/// instruction's attachment, and named metadata with nodes of a variable or a function and its list.
pub const OTHER_DECORATIONS: &str = "spirv.OtherDecorations";
/// Named metadata: nodes of a kernel, a mode's number and its operands.
pub const EXECUTION_MODES: &str = "spirv.ExecutionMode";

/// The decorations that are no hints, and of which LLVM IR has no word, or one that says only a part.
#[rustfmt::skip]
const ONLY_LISTED: &[Decoration] = {
    use Decoration as D;
    &[
        D::FPRoundingMode, D::Volatile, D::Coherent, D::Aliased, D::HostAccessINTEL,
        D::LegacyHostAccessINTEL, D::InitModeINTEL, D::LegacyInitModeINTEL,
        D::ImplementInRegisterMapINTEL, D::ImplementInCSRINTEL,
        D::ConduitKernelArgumentINTEL, D::RegisterMapKernelArgumentINTEL,
        D::StableKernelArgumentINTEL, D::MMHostInterfaceAddressWidthINTEL,
        D::MMHostInterfaceDataWidthINTEL, D::MMHostInterfaceLatencyINTEL,
        D::MMHostInterfaceReadWriteModeINTEL, D::MMHostInterfaceMaxBurstINTEL,
        D::MMHostInterfaceWaitRequestINTEL,
    ]
};

/// Whether a decoration gets back to SPIR-V only through [`DECORATIONS`] or its kin.
pub fn needs_listing(decoration: Decoration) -> bool {
    // Producers put these two where a validator refuses them.
    let is_misplaced = matches!(decoration, Decoration::NonWritable | Decoration::NonReadable);
    let can_go_back = || OperandKind::Decoration.suits_kernels(decoration.0) && !is_misplaced;
    ONLY_LISTED.contains(&decoration) || is_hint(decoration) && can_go_back()
}

/// Whether losing a decoration cannot change a defined result.
pub fn is_hint(decoration: Decoration) -> bool {
    fates::spirv::DECORATIONS.row(decoration.0).is_some_and(|row| row.fate == Fate::Hint)
}

/// Named metadata: nodes of a kernel, the name of a `kernel_arg_*` attachment, and the list that an
/// `OpString` had for it.
pub const ARGUMENT_STRINGS: &str = "spirv.KernelArgumentStrings";
/// Named metadata that only a translation from SPIR-V writes.
pub const GENERATOR: &str = "spirv.Generator";
/// Empty named metadata: no kernel had `ContractionOff`.
pub const CONTRACTION: &str = "opencl.enable.FP_CONTRACT";

/// Named metadata: the formula of each specialisation constant that has a `SpecId`.
pub const SPEC_CONSTANTS: &str = "spirv.SpecConstants";
/// On a variable, the formula of which its initialiser is the default.
pub const SPEC_INITIALIZER: &str = "spirv.SpecInitializer";
/// On an array variable, the formula of which its length is the default.
pub const SPEC_LENGTH: &str = "spirv.SpecLength";
/// On a kernel: nodes of a mode's number and its operands, some of which are formulas.
pub const SPEC_MODES: &str = "spirv.SpecModes";

/// The aliasing attachments, each with its decoration and its bit of a memory access mask.
pub const ALIASING: [(&str, Decoration, u32); 2] = [
    ("alias.scope", Decoration::AliasScopeINTEL, memory_access::ALIAS_SCOPE_INTEL_MASK),
    ("noalias", Decoration::NoAliasINTEL, memory_access::NO_ALIAS_INTEL_MASK),
];

fn hint_scalars(cx: Cx<'_>) -> [Type<'_>; 7] {
    [cx.i8(), cx.int(16), cx.i32(), cx.i64(), cx.half(), cx.float(), cx.double()]
}

/// The operand of `VecTypeHint` for the type of the attachment's first value.
pub fn vector_hint(ty: Type<'_>) -> Option<u32> {
    let scalar = hint_scalars(ty.cx()).iter().position(|&scalar| scalar == ty.scalar())?;
    let lanes = if ty.kind() == TypeKind::Vector { ty.len() as u32 } else { 0 };
    Some((lanes << 16) | scalar as u32)
}

/// The type that an operand of `VecTypeHint` stands for.
pub fn hinted_type(cx: Cx<'_>, hint: u32) -> Option<Type<'_>> {
    let scalar = *hint_scalars(cx).get(hint as usize & 0xffff)?;
    Some(if hint >> 16 > 1 { scalar.vector(hint >> 16) } else { scalar })
}
