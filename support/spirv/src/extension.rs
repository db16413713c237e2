//! The extensions that we know, each with its names and the capabilities that it brings.

use std::fmt;

use crate::{Capability, Version};

struct Row {
    extension: Extension,
    name: &'static str,
    /// The capabilities that the extension brings.
    capabilities: &'static [Capability],
}

macro_rules! extensions {
    ($($name:ident: [$($capability:ident),*],)*) => {
        /// A SPIR-V extension, named without `SPV_`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(non_camel_case_types, reason = "these are the specifications' names")]
        #[non_exhaustive]
        pub enum Extension {
            $(#[doc = concat!("`SPV_", stringify!($name), "`.")] $name,)*
        }

        /// One row for each variant of [`Extension`], in the same order.
        static TABLE: &[Row] = &[$(Row {
            extension: Extension::$name,
            name: concat!("SPV_", stringify!($name)),
            capabilities: &[$(Capability::$capability),*],
        },)*];
    };
}

// Where two extensions bring one capability, the earlier is preferred. A new extension goes last,
// because the numbers of the variants are released.
extensions! {
    KHR_bfloat16: [BFloat16TypeKHR, BFloat16DotProductKHR, BFloat16CooperativeMatrixKHR],
    KHR_bit_instructions: [BitInstructions],
    KHR_cooperative_matrix: [CooperativeMatrixKHR],
    KHR_expect_assume: [ExpectAssumeKHR],
    KHR_float_controls: [DenormPreserve, DenormFlushToZero, SignedZeroInfNanPreserve,
        RoundingModeRTE, RoundingModeRTZ],
    KHR_fma: [FMAKHR],
    KHR_integer_dot_product: [DotProduct, DotProductInputAll, DotProductInput4x8Bit,
        DotProductInput4x8BitPacked],
    KHR_linkonce_odr: [],
    KHR_no_integer_wrap_decoration: [],
    KHR_non_semantic_info: [],
    KHR_shader_clock: [ShaderClockKHR],
    KHR_subgroup_rotate: [GroupNonUniformRotateKHR],
    KHR_uniform_group_instructions: [GroupUniformArithmeticKHR],
    KHR_untyped_pointers: [UntypedPointersKHR],
    EXT_arithmetic_fence: [ArithmeticFenceEXT],
    EXT_float8: [Float8EXT, Float8CooperativeMatrixEXT],
    EXT_image_raw10_raw12: [],
    EXT_long_vector: [LongVectorEXT],
    EXT_ocp_microscaling_types: [Float4EXT],
    EXT_optnone: [OptNoneEXT],
    EXT_relaxed_printf_string_address_space: [],
    EXT_shader_atomic_float16_add: [AtomicFloat16AddEXT],
    EXT_shader_atomic_float_add: [AtomicFloat32AddEXT, AtomicFloat64AddEXT],
    EXT_shader_atomic_float_min_max: [AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT,
        AtomicFloat64MinMaxEXT],
    INTEL_16bit_atomics: [AtomicInt16CompareExchangeINTEL, Int16AtomicsINTEL,
        AtomicBFloat16AddINTEL, AtomicBFloat16MinMaxINTEL, AtomicBFloat16LoadStoreINTEL],
    INTEL_2d_block_io: [Subgroup2DBlockIOINTEL, Subgroup2DBlockTransformINTEL,
        Subgroup2DBlockTransposeINTEL],
    INTEL_arbitrary_precision_fixed_point: [ArbitraryPrecisionFixedPointINTEL],
    INTEL_arbitrary_precision_floating_point: [ArbitraryPrecisionFloatingPointINTEL],
    INTEL_arbitrary_precision_integers: [ArbitraryPrecisionIntegersINTEL],
    INTEL_arithmetic_fence: [ArithmeticFenceEXT],
    INTEL_bfloat16_arithmetic: [BFloat16ArithmeticINTEL],
    INTEL_bfloat16_conversion: [BFloat16ConversionINTEL],
    INTEL_bindless_images: [BindlessImagesINTEL],
    INTEL_blocking_pipes: [BlockingPipesINTEL],
    INTEL_cache_controls: [CacheControlsINTEL],
    INTEL_complex_float_mul_div: [],
    INTEL_debug_module: [DebugInfoModuleINTEL],
    INTEL_device_barrier: [DeviceBarrierINTEL],
    INTEL_device_side_avc_motion_estimation: [SubgroupAvcMotionEstimationINTEL,
        SubgroupAvcMotionEstimationIntraINTEL, SubgroupAvcMotionEstimationChromaINTEL],
    INTEL_fast_composite: [],
    INTEL_float4: [Float4E2M1INTEL, Float4E2M1CooperativeMatrixINTEL],
    INTEL_float_controls2: [RoundToInfinityINTEL, FloatingPointModeINTEL,
        FunctionFloatControlINTEL],
    INTEL_fp_conversions: [FloatConversionsFtoFINTEL, FloatConversionsFtoSINTEL],
    INTEL_fp_fast_math_mode: [FPFastMathModeINTEL],
    INTEL_fp_max_error: [FPMaxErrorINTEL],
    INTEL_fpga_argument_interfaces: [FPGAArgumentInterfacesINTEL],
    INTEL_fpga_buffer_location: [FPGABufferLocationINTEL],
    INTEL_fpga_cluster_attributes: [FPGAClusterAttributesINTEL, FPGAClusterAttributesV2INTEL],
    INTEL_fpga_dsp_control: [FPGADSPControlINTEL],
    INTEL_fpga_invocation_pipelining_attributes: [FPGAInvocationPipeliningAttributesINTEL],
    INTEL_fpga_latency_control: [FPGALatencyControlINTEL],
    INTEL_fpga_loop_controls: [FPGALoopControlsINTEL],
    INTEL_fpga_memory_accesses: [FPGAMemoryAccessesINTEL],
    INTEL_fpga_memory_attributes: [FPGAMemoryAttributesINTEL],
    INTEL_fpga_reg: [FPGARegINTEL],
    INTEL_function_pointers: [FunctionPointersINTEL, IndirectReferencesINTEL],
    INTEL_function_variants: [SpecConditionalINTEL, FunctionVariantsINTEL],
    INTEL_global_variable_decorations: [GlobalVariableDecorationsINTEL],
    INTEL_global_variable_fpga_decorations: [GlobalVariableFPGADecorationsINTEL],
    INTEL_global_variable_host_access: [GlobalVariableHostAccessINTEL],
    INTEL_hw_thread_queries: [HWThreadQueryINTEL],
    INTEL_inline_assembly: [AsmINTEL],
    INTEL_int4: [Int4TypeINTEL, Int4CooperativeMatrixINTEL],
    INTEL_io_pipes: [IOPipesINTEL],
    INTEL_joint_matrix: [CooperativeMatrixCheckedInstructionsINTEL,
        CooperativeMatrixOffsetInstructionsINTEL, CooperativeMatrixPrefetchINTEL,
        CooperativeMatrixInvocationInstructionsINTEL, CooperativeMatrixTF32ComponentTypeINTEL,
        CooperativeMatrixBFloat16ComponentTypeINTEL],
    INTEL_kernel_attributes: [KernelAttributesINTEL, FPGAKernelAttributesINTEL,
        FPGAKernelAttributesv2INTEL],
    INTEL_long_composites: [LongCompositesINTEL],
    INTEL_loop_fuse: [LoopFuseINTEL],
    INTEL_masked_gather_scatter: [MaskedGatherScatterINTEL],
    INTEL_maximum_registers: [RegisterLimitsINTEL],
    INTEL_media_block_io: [SubgroupImageMediaBlockIOINTEL],
    INTEL_memory_access_aliasing: [MemoryAccessAliasingINTEL],
    INTEL_optimization_hints: [],
    INTEL_optnone: [OptNoneEXT],
    INTEL_predicated_io: [PredicatedIOINTEL],
    INTEL_rounded_divide_sqrt: [RoundedDivideSqrtINTEL],
    INTEL_runtime_aligned: [RuntimeAlignedAttributeINTEL],
    INTEL_sigmoid: [SigmoidINTEL],
    INTEL_split_barrier: [SplitBarrierINTEL],
    INTEL_subgroup_buffer_prefetch: [SubgroupBufferPrefetchINTEL],
    INTEL_subgroup_matrix_multiply_accumulate: [SubgroupMatrixMultiplyAccumulateINTEL],
    INTEL_subgroup_matrix_multiply_accumulate_float4: [],
    INTEL_subgroup_matrix_multiply_accumulate_float8: [],
    INTEL_subgroup_requirements: [SubgroupRequirementsINTEL],
    INTEL_subgroup_scaled_matrix_multiply_accumulate: [SubgroupScaledMatrixMultiplyAccumulateINTEL],
    INTEL_subgroups: [SubgroupShuffleINTEL, SubgroupBufferBlockIOINTEL, SubgroupImageBlockIOINTEL],
    INTEL_task_sequence: [TaskSequenceINTEL],
    INTEL_tensor_float32_conversion: [TensorFloat32RoundingINTEL],
    INTEL_ternary_bitwise_function: [TernaryBitwiseFunctionINTEL],
    INTEL_token_type: [TokenTypeINTEL],
    INTEL_unstructured_loop_controls: [UnstructuredLoopControlsINTEL],
    INTEL_usm_storage_classes: [USMStorageClassesINTEL],
    INTEL_variable_length_array: [VariableLengthArrayINTEL, UntypedVariableLengthArrayINTEL],
    INTEL_vector_compute: [VectorComputeINTEL, VectorAnyINTEL],
    KHR_abort: [AbortKHR],
    KHR_constant_data: [ConstantDataKHR],
    KHR_float_controls2: [FloatControls2],
    KHR_poison_freeze: [PoisonFreezeKHR],
    KHR_relaxed_extended_instruction: [],
    EXT_replicated_composites: [ReplicatedCompositesEXT],
    EXT_shader_image_int64: [Int64ImageEXT],
    AMD_weak_linkage: [WeakLinkageAMD],
    NV_shader_atomic_fp16_vector: [AtomicFloat16VectorNV],
}

/// Names that an extension had earlier, or got later.
const OTHER_NAMES: [(&str, Extension); 6] = [
    (Extension::ALTERA_INTEGERS, Extension::INTEL_arbitrary_precision_integers),
    ("SPV_EXT_split_barrier", Extension::INTEL_split_barrier),
    ("SPV_INTEL_long_constant_composite", Extension::INTEL_long_composites),
    ("SPV_INTEL_non_constant_addrspace_printf", Extension::EXT_relaxed_printf_string_address_space),
    ("SPV_INTEL_shader_atomic_bfloat16", Extension::INTEL_16bit_atomics),
    ("SPV_INTEL_tensor_float32_rounding", Extension::INTEL_tensor_float32_conversion),
];

impl Extension {
    /// The newer name of [`Self::INTEL_arbitrary_precision_integers`].
    pub const ALTERA_INTEGERS: &str = "SPV_ALTERA_arbitrary_precision_integers";

    /// How many extensions there are.
    pub(crate) const COUNT: usize = TABLE.len();

    /// Every extension.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.extension)
    }

    /// The full name, with `SPV_`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].name
    }

    /// The extension with this full name, or with one of the [other names](Self::other_names).
    /// `SPV_ALTERA_` is read as `SPV_INTEL_`.
    pub fn from_name(name: &str) -> Option<Self> {
        if let Some(&(_, extension)) = OTHER_NAMES.iter().find(|row| row.0 == name) {
            return Some(extension);
        }
        let name = name.replacen("SPV_ALTERA_", "SPV_INTEL_", 1);
        Self::all().find(|extension| extension.name() == name)
    }

    /// The earlier and later names by which other tools know some of the extensions.
    pub fn other_names() -> impl Iterator<Item = &'static str> {
        OTHER_NAMES.iter().map(|row| row.0)
    }

    /// The extensions that bring a capability, the preferred one first.
    pub fn bringing(capability: Capability) -> impl Iterator<Item = Self> {
        TABLE
            .iter()
            .filter(move |row| row.capabilities.contains(&capability))
            .map(|row| row.extension)
    }

    /// The version of SPIR-V that has all of the extension built in.
    pub fn core_since(self) -> Option<Version> {
        match self {
            Self::KHR_float_controls | Self::KHR_no_integer_wrap_decoration => Some(Version::V1_4),
            Self::KHR_integer_dot_product | Self::KHR_non_semantic_info => Some(Version::V1_6),
            _ => None,
        }
    }

    /// Whether this version of SPIR-V has all of the extension built in.
    pub(crate) fn is_core_in(self, version: Version) -> bool {
        self.core_since().is_some_and(|since| since <= version)
    }
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
