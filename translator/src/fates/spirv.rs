//! The fate of everything that a SPIR-V module can say beside its instructions.
//!
//! `reverse::fates` refuses what has no row, or a row that says so. The page
//! `docs/fates-reverse.md` is made from these tables.

use spirv::{
    Decoration, ExecutionMode, FunctionParameterAttribute, OperandKind, function_control,
    image_operands, loop_control, memory_access,
};

use super::Effect::{self, Neither, Promise, Restriction};
use super::Fate::{self, Hint, Refused, Translated};

/// The fates of the enumerants, or of the bits, of one kind of operand.
pub struct Table {
    /// What a message calls one of the values.
    pub noun: &'static str,
    pub kind: OperandKind,
    /// The common values come first, since a search goes through them in order.
    rows: &'static [Row],
}

/// Values that share a fate.
pub struct Row {
    pub fate: Fate,
    pub effect: Effect,
    /// What they become, why they can be lost, or why they are refused.
    pub note: &'static str,
    values: &'static [u32],
}

impl Table {
    /// The row of an enumerant, or of one bit.
    pub fn row(&self, value: u32) -> Option<&'static Row> {
        self.rows.iter().find(|row| row.values.contains(&value))
    }

    /// The name that the grammar has for an enumerant, or for one bit.
    pub fn name(&self, value: u32) -> Option<&'static str> {
        self.kind.enumerants().find(|&(known, _)| known == value).map(|(_, name)| name)
    }
}

/// Rows of the form `fate, effect, note: names;`. The names are constants of a type, or of a
/// module of bits.
macro_rules! rows {
    (enum $kind:ident; $($fate:ident, $effect:ident, $note:tt: $($name:ident)+;)+) => {
        &[$(Row { fate: $fate, effect: $effect, note: $note, values: &[$($kind::$name.0),+] }),+]
    };
    (mask $kind:ident; $($fate:ident, $effect:ident, $note:tt: $($name:ident)+;)+) => {
        &[$(Row { fate: $fate, effect: $effect, note: $note, values: &[$($kind::$name),+] }),+]
    };
}

const GRAPHICS: &str = "it belongs to shaders, and means nothing in a kernel";

pub const DECORATIONS: Table = Table {
    noun: "decoration",
    kind: OperandKind::Decoration,
    rows: rows! { enum Decoration;
        Translated, Promise, "`align` on a variable or a parameter; elsewhere a hint": Alignment AlignmentId;
        Translated, Promise, "`nsw` and `nuw`": NoSignedWrap NoUnsignedWrap;
        Translated, Neither, "an attribute of the parameter, the result or the argument":
            FuncParamAttr ArgumentAttributeINTEL;
        Translated, Neither, "the symbol's name and linkage": LinkageAttributes;
        Translated, Promise, "`constant` on a variable; elsewhere a hint": Constant;
        Translated, Neither, "calls of the work-item functions": BuiltIn;
        Translated, Promise, "fast-math flags": FPFastMathMode;
        Translated, Restriction, "no `contract` or `reassoc` flag, and `ContractionOff` on every kernel": NoContraction;
        Translated, Neither, "a packed struct": CPacked;
        Translated, Neither, "applied when the module is specialised": SpecId ConditionalINTEL;
        Translated, Neither, "part of the conversion's name, or worked out in a constant":
            SaturatedConversion SaturatedToLargestFloat8NormalConversionEXT;
        Translated, Neither, "on a conversion, part of its name, or worked out in a constant; on \
            arithmetic, an entry in its list of decorations": FPRoundingMode;
        Translated, Restriction, "`volatile` on each access that can be traced to the object, or to the struct \
            that has the member": Volatile Coherent;
        Translated, Neither, "nothing, if it states the layout that OpenCL gives the type; otherwise refused":
            Offset ArrayStride ColMajor;
        Translated, Restriction, "nothing: LLVM IR assumes it": Aliased AliasedPointer NonUniform;
        Translated, Promise, "`!alias.scope` and `!noalias`": AliasScopeINTEL NoAliasINTEL;
        Translated, Restriction, "`sideeffect` on inline assembly": SideEffectsINTEL;
        Translated, Promise, "`fpbuiltin-max-error`": FPMaxErrorDecorationINTEL;
        Translated, Neither, "a string attribute":
            ReferencedIndirectlyINTEL SIMTCallINTEL StackCallINTEL VectorComputeFunctionINTEL
            VectorComputeCallableFunctionINTEL VectorComputeVariableINTEL GlobalVariableOffsetINTEL
            FuncParamIOKindINTEL MediaBlockIOINTEL SingleElementVectorINTEL
            FunctionRoundingModeINTEL FunctionDenormModeINTEL FunctionFloatingPointModeINTEL;
        Translated, Neither, "the text of an `llvm.*.annotation`":
            UserSemantic RegisterINTEL MemoryINTEL NumbanksINTEL BankwidthINTEL
            MaxPrivateCopiesINTEL SinglepumpINTEL DoublepumpINTEL MaxReplicatesINTEL
            SimpleDualPortINTEL MergeINTEL BankBitsINTEL ForcePow2DepthINTEL StridesizeINTEL
            WordsizeINTEL TrueDualPortINTEL BurstCoalesceINTEL CacheSizeINTEL
            DontStaticallyCoalesceINTEL PrefetchINTEL LatencyControlLabelINTEL
            LatencyControlConstraintINTEL;
        Translated, Neither, "an attachment of the function or the variable":
            StallEnableINTEL StallFreeINTEL FuseLoopsInFunctionINTEL MathOpDSPModeINTEL
            InitiationIntervalINTEL MaxConcurrencyINTEL PipelineEnableINTEL BufferLocationINTEL
            IOPipeStorageINTEL;
        Translated, Promise, "`!kernel_arg_runtime_aligned`": RuntimeAlignedINTEL;
        Translated, Neither, "an entry in a kernel's `!spirv.ParameterDecorations`":
            ConduitKernelArgumentINTEL RegisterMapKernelArgumentINTEL StableKernelArgumentINTEL
            MMHostInterfaceAddressWidthINTEL MMHostInterfaceDataWidthINTEL
            MMHostInterfaceLatencyINTEL MMHostInterfaceReadWriteModeINTEL
            MMHostInterfaceMaxBurstINTEL MMHostInterfaceWaitRequestINTEL;
        Hint, Promise, "it bounds what is added to a pointer, and does not say that memory is there, as \
            `dereferenceable` would": MaxByteOffset MaxByteOffsetId;
        Hint, Promise, "a promise or a permission, which the output does without":
            Restrict RestrictPointer NonWritable NonReadable Uniform UniformId RelaxedPrecision;
        Translated, Neither, "an entry in the variable's list of decorations":
            HostAccessINTEL LegacyHostAccessINTEL InitModeINTEL LegacyInitModeINTEL
            ImplementInRegisterMapINTEL ImplementInCSRINTEL;
        Hint, Neither, "it tunes caches": CacheControlLoadINTEL CacheControlStoreINTEL;
        Hint, Neither, "it describes the module to a runtime or a tool, and changes no instruction":
            Binding DescriptorSet Location Block BufferBlock CounterBuffer UserTypeGOOGLE
            UTFEncodedKHR;
        Refused, Restriction, "on `OpAsmINTEL`, the constraints must name what is clobbered":
            ClobberINTEL;
        Refused, Neither, "on a type, it asks for a layout that is not OpenCL's":
            RowMajor MatrixStride GLSLShared GLSLPacked ArrayStrideIdEXT OffsetIdEXT MemberOffsetNV;
        Hint, Neither, GRAPHICS:
            NoPerspective Flat Patch Centroid Sample Invariant Stream Component Index XfbBuffer
            XfbStride InputAttachmentIndex WeightTextureQCOM BlockMatchTextureQCOM
            BlockMatchSamplerQCOM ExplicitInterpAMD NodeSharesPayloadLimitsWithAMDX
            NodeMaxPayloadsAMDX TrackFinishWritingAMDX PayloadNodeNameAMDX PayloadNodeBaseIndexAMDX
            PayloadNodeSparseArrayAMDX PayloadNodeArraySizeAMDX PayloadDispatchIndirectAMDX
            OverrideCoverageNV PassthroughNV ViewportRelativeNV SecondaryViewportRelativeNV
            PerPrimitiveEXT PerViewNV PerTaskNV PerVertexKHR HitObjectShaderRecordBufferNV
            HitObjectShaderRecordBufferEXT BankNV BindlessSamplerNV BindlessImageNV BoundSamplerNV
            BoundImageNV;
    },
};

pub const EXECUTION_MODES: Table = Table {
    noun: "execution mode",
    kind: OperandKind::ExecutionMode,
    rows: rows! { enum ExecutionMode;
        Translated, Restriction, "an entry in `!spirv.ExecutionMode`, and no `!opencl.enable.FP_CONTRACT` in the module":
            ContractionOff;
        Translated, Neither, "an attachment of the kernel, such as `!reqd_work_group_size`":
            LocalSize LocalSizeId LocalSizeHint LocalSizeHintId VecTypeHint SubgroupSize
            NamedSubgroupSizeINTEL MaxWorkgroupSizeINTEL MaxWorkDimINTEL NoGlobalOffsetINTEL
            NumSIMDWorkitemsINTEL SchedulerTargetFmaxMhzINTEL StreamingInterfaceINTEL
            RegisterMapInterfaceINTEL;
        Translated, Neither, "an entry in `@llvm.global_ctors`": Initializer;
        Translated, Neither, "a string attribute": SharedLocalMemorySizeINTEL NamedBarrierCountINTEL;
        Translated, Neither, "an entry in `!spirv.ExecutionMode`, or `\"VCFloatControl\"` for vector compute":
            DenormPreserve DenormFlushToZero RoundingModeRTE RoundingModeRTZ RoundingModeRTPINTEL
            RoundingModeRTNINTEL FloatingPointModeALTINTEL FloatingPointModeIEEEINTEL;
        Translated, Neither, "an entry in `!spirv.ExecutionMode`":
            Finalizer SubgroupsPerWorkgroup SubgroupsPerWorkgroupId MaximumRegistersINTEL
            MaximumRegistersIdINTEL NamedMaximumRegistersINTEL;
        Translated, Restriction, "an entry in `!spirv.ExecutionMode`":
            SignedZeroInfNanPreserve SubgroupUniformControlFlowKHR MaximallyReconvergesKHR;
        Translated, Restriction, "an entry in `!spirv.ExecutionMode`, and a guard on each division":
            ArithmeticPoisonKHR;
        Translated, Neither, "an entry in `!spirv.ExecutionMode`, flags on the kernel's own \
            instructions, and no `!opencl.enable.FP_CONTRACT`": FPFastMathDefault;
        Hint, Neither, GRAPHICS:
            Invocations SpacingEqual SpacingFractionalEven SpacingFractionalOdd VertexOrderCw
            VertexOrderCcw PixelCenterInteger OriginUpperLeft OriginLowerLeft EarlyFragmentTests
            PointMode Xfb DepthReplacing DepthGreater DepthLess DepthUnchanged InputPoints
            InputLines InputLinesAdjacency Triangles InputTrianglesAdjacency Quads Isolines
            OutputVertices OutputPoints OutputLineStrip OutputTriangleStrip
            NonCoherentColorAttachmentReadEXT NonCoherentDepthAttachmentReadEXT
            NonCoherentStencilAttachmentReadEXT PostDepthCoverage NonCoherentTileAttachmentReadQCOM
            TileShadingRateQCOM EarlyAndLateFragmentTestsAMD StencilRefReplacingEXT CoalescingAMDX
            IsApiEntryAMDX MaxNodeRecursionAMDX StaticNumWorkgroupsAMDX ShaderIndexAMDX
            MaxNumWorkgroupsAMDX StencilRefUnchangedFrontAMD StencilRefGreaterFrontAMD
            StencilRefLessFrontAMD StencilRefUnchangedBackAMD StencilRefGreaterBackAMD
            StencilRefLessBackAMD QuadDerivativesKHR RequireFullQuadsKHR SharesInputWithAMDX
            OutputLinesEXT OutputPrimitivesEXT DerivativeGroupQuadsKHR DerivativeGroupLinearKHR
            OutputTrianglesEXT PixelInterlockOrderedEXT PixelInterlockUnorderedEXT
            SampleInterlockOrderedEXT SampleInterlockUnorderedEXT ShadingRateInterlockOrderedEXT
            ShadingRateInterlockUnorderedEXT Shader64BitIndexingEXT;
    },
};

pub const FUNCTION_CONTROLS: Table = Table {
    noun: "function control",
    kind: OperandKind::FunctionControl,
    rows: rows! { mask function_control;
        Translated, Neither, "`alwaysinline`, `noinline` and `optnone`": INLINE DONT_INLINE OPT_NONE_EXT;
        Hint, Promise, "a promise, which the output does without": PURE CONST;
    },
};

pub const PARAMETER_ATTRIBUTES: Table = Table {
    noun: "function parameter attribute",
    kind: OperandKind::FunctionParameterAttribute,
    rows: rows! { enum FunctionParameterAttribute;
        Translated, Neither, "`zeroext`, `signext`, `byval` and `sret`": Zext Sext ByVal Sret;
        Translated, Promise, "`noalias`, `captures(none)`, `readonly` and `readnone`":
            NoAlias NoCapture NoWrite NoReadWrite;
        Translated, Promise, "`!kernel_arg_runtime_aligned`": RuntimeAlignedINTEL;
    },
};

pub const LOOP_CONTROLS: Table = Table {
    noun: "loop control",
    kind: OperandKind::LoopControl,
    rows: rows! { mask loop_control;
        Translated, Neither, "a property in `!llvm.loop`":
            UNROLL DONT_UNROLL PARTIAL_COUNT INITIATION_INTERVAL_INTEL MAX_CONCURRENCY_INTEL
            PIPELINE_ENABLE_INTEL LOOP_COALESCE_INTEL MAX_INTERLEAVING_INTEL
            SPECULATED_ITERATIONS_INTEL NO_FUSION_INTEL LOOP_COUNT_INTEL
            MAX_REINVOCATION_DELAY_INTEL;
        Translated, Promise, "a property in `!llvm.loop`":
            DEPENDENCY_INFINITE DEPENDENCY_LENGTH DEPENDENCY_ARRAY_INTEL;
        Hint, Promise, "it bounds the number of iterations":
            MIN_ITERATIONS MAX_ITERATIONS ITERATION_MULTIPLE;
        Hint, Neither, "advice on peeling": PEEL_COUNT;
    },
};

mod selection_control {
    pub const FLATTEN: u32 = 1;
    pub const DONT_FLATTEN: u32 = 2;
}

pub const SELECTION_CONTROLS: Table = Table {
    noun: "selection control",
    kind: OperandKind::SelectionControl,
    rows: rows! { mask selection_control;
        Hint, Neither, "advice on branching": FLATTEN DONT_FLATTEN;
    },
};

pub const MEMORY_OPERANDS: Table = Table {
    noun: "memory operand",
    kind: OperandKind::MemoryAccess,
    rows: rows! { mask memory_access;
        Translated, Promise, "`align`": ALIGNED;
        Translated, Restriction, "`volatile`": VOLATILE;
        Translated, Neither, "`!nontemporal`; on a copy a hint": NONTEMPORAL;
        Translated, Promise, "`!alias.scope` and `!noalias`; on a copy a hint":
            ALIAS_SCOPE_INTEL_MASK NO_ALIAS_INTEL_MASK;
        Translated, Restriction, "nothing: OpenCL's memory model does this for every access":
            MAKE_POINTER_AVAILABLE MAKE_POINTER_VISIBLE NON_PRIVATE_POINTER;
    },
};

pub const IMAGE_OPERANDS: Table = Table {
    noun: "image operand",
    kind: OperandKind::ImageOperands,
    rows: rows! { mask image_operands;
        Translated, Neither, "an argument of the image function": LOD GRAD SAMPLE;
        Translated, Neither, "the sign in the image function's name": SIGN_EXTEND ZERO_EXTEND;
        Translated, Neither, "an argument of a SPIR-V call, since OpenCL C has no such function":
            BIAS CONST_OFFSET OFFSET CONST_OFFSETS OFFSETS MIN_LOD;
        Hint, Neither, "it tunes caches; the call gets `!spirv.nontemporal`": NONTEMPORAL;
        Translated, Restriction, "an argument of a SPIR-V call":
            MAKE_TEXEL_AVAILABLE MAKE_TEXEL_VISIBLE NON_PRIVATE_TEXEL VOLATILE_TEXEL;
    },
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fates::page;

    const TABLES: [Table; 8] = [
        DECORATIONS,
        EXECUTION_MODES,
        FUNCTION_CONTROLS,
        PARAMETER_ATTRIBUTES,
        LOOP_CONTROLS,
        SELECTION_CONTROLS,
        MEMORY_OPERANDS,
        IMAGE_OPERANDS,
    ];

    #[test]
    fn every_value_in_the_grammar_has_one_row() {
        for table in TABLES {
            assert!(table.kind.enumerants().count() > 1, "the grammar has no {}", table.noun);
            for (value, name) in table.kind.enumerants() {
                let is_empty_mask = table.kind.is_mask() && value == 0;
                let rows = table.rows.iter().filter(|row| row.values.contains(&value)).count();
                assert_eq!(rows, usize::from(!is_empty_mask), "the {} {name}", table.noun);
            }
        }
    }

    #[test]
    fn the_manual_has_the_tables() {
        let lines = |table: Table| {
            let line = |row: &Row| page::Line {
                names: row.values.iter().map(|&value| table.name(value).unwrap()).collect(),
                fate: row.fate,
                effect: row.effect,
                note: row.note,
            };
            (table.noun, table.rows.iter().map(line).collect())
        };
        page::check("fates-reverse.md", TABLES.map(lines));
    }
}
