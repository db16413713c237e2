//! The families of core instructions.

use crate::{Op, Section};

// The structure of a module.
families! { Op:
    /// Whether the instruction ends a block.
    is_terminator { Branch BranchConditional Switch Kill Return ReturnValue Unreachable AbortKHR }

    /// Whether the instruction is a constant whose members are all its one operand.
    is_replicated_constant { ConstantCompositeReplicateEXT SpecConstantCompositeReplicateEXT }

    /// Whether the instruction sets or clears the source position.
    is_line { Line NoLine }

    /// Whether the instruction holds further operands of the one before it.
    is_continuation {
        TypeStructContinuedINTEL ConstantCompositeContinuedINTEL SpecConstantCompositeContinuedINTEL
    }

    /// Whether the instruction gives a function its form: its parameters, variables, blocks and
    /// calls.
    is_structural {
        Function FunctionParameter FunctionEnd FunctionCall Variable Phi LoopMerge SelectionMerge
        Label ExtInst ..is_terminator
    }

    /// Whether only shaders have the instruction, though it is in the core.
    is_graphics {
        ImageTexelPointer ArrayLength ImageSampleImplicitLod ImageSampleDrefImplicitLod
        ImageSampleDrefExplicitLod ImageSampleProjImplicitLod ImageSampleProjExplicitLod
        ImageSampleProjDrefImplicitLod ImageSampleProjDrefExplicitLod ImageFetch ImageGather
        ImageDrefGather ImageQueryLod QuantizeToF16 DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine
        DPdxCoarse DPdyCoarse FwidthCoarse EmitVertex EndPrimitive EmitStreamVertex
        EndStreamPrimitive Kill ImageSparseSampleImplicitLod ImageSparseSampleExplicitLod
        ImageSparseSampleDrefImplicitLod ImageSparseSampleDrefExplicitLod
        ImageSparseSampleProjImplicitLod ImageSparseSampleProjExplicitLod
        ImageSparseSampleProjDrefImplicitLod ImageSparseSampleProjDrefExplicitLod ImageSparseFetch
        ImageSparseGather ImageSparseDrefGather ImageSparseTexelsResident ImageSparseRead
        TerminateInvocation
    }
}

// Numbers and conditions.
families! { Op:
    /// Whether the instruction converts between numeric types, and may be decorated to saturate.
    is_conversion { ConvertFToU ConvertFToS ConvertSToF ConvertUToF UConvert SConvert FConvert }

    /// Whether the instruction converts between signed and unsigned integers, and saturates.
    is_saturating_conversion { SatConvertSToU SatConvertUToS }

    /// Whether an `OpSpecConstantOp` of a kernel may have the operation.
    is_constant_operation {
        SNegate Not IAdd ISub IMul UDiv SDiv UMod SRem SMod ShiftRightLogical ShiftRightArithmetic
        ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd VectorShuffle CompositeExtract
        CompositeInsert Select QuantizeToF16 ConvertPtrToU ConvertUToPtr GenericCastToPtr
        PtrCastToGeneric PtrCastToCrossWorkgroupINTEL CrossWorkgroupCastToPtrINTEL Bitcast FNegate
        CooperativeMatrixLengthKHR ..is_conversion ..is_logical ..is_integer_comparison
        ..is_float_binary ..is_access_chain ..is_untyped_access_chain
    }

    /// Whether a rounding mode on the instruction becomes a suffix of its call's name.
    names_rounding_mode { QuantizeToF16 ConvertPtrToU ..is_conversion ..is_saturating_conversion }

    /// Whether the instruction is a binary operator on floats. Before SPIR-V 1.6 only these take
    /// fast-math flags.
    is_float_binary { FAdd FSub FMul FDiv FRem FMod }

    /// Whether the instruction is an arithmetic operator on floats or vectors of them.
    is_float_arithmetic { FNegate VectorTimesScalar ..is_float_binary }

    /// Whether the instruction is an integer dot product that adds to an accumulator.
    is_accumulating_dot_product { SDotAccSat UDotAccSat SUDotAccSat }

    /// Whether the instruction is an integer dot product. `OpDot` is for floats.
    is_dot_product { SDot UDot SUDot ..is_accumulating_dot_product }

    /// Whether the instruction tests one float for its class or its sign.
    is_float_class_test { IsNan IsInf IsFinite IsNormal SignBitSet }

    /// Whether the instruction is a relational function of OpenCL C with one operand.
    is_unary_relational { Any All ..is_float_class_test }

    /// Whether the instruction compares two floats.
    is_float_comparison {
        LessOrGreater Ordered Unordered FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual
        FOrdLessThan FUnordLessThan FOrdGreaterThan FUnordGreaterThan FOrdLessThanEqual
        FUnordLessThanEqual FOrdGreaterThanEqual FUnordGreaterThanEqual
    }

    /// Whether the instruction compares two integers.
    is_integer_comparison {
        IEqual INotEqual UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual ULessThan
        SLessThan ULessThanEqual SLessThanEqual
    }

    /// Whether the instruction is an operator on conditions.
    is_logical { LogicalEqual LogicalNotEqual LogicalOr LogicalAnd LogicalNot }

    /// Whether the instruction tests numbers, handles or the members of a group.
    is_test {
        IsValidEvent IsValidReserveId ..is_unary_relational ..is_float_comparison
        ..is_integer_comparison ..is_vote
    }

    /// Whether the result is a condition, which a function in LLVM may give as an integer.
    yields_condition {
        GroupNonUniformInverseBallot GroupNonUniformBallotBitExtract AtomicFlagTestAndSet PtrEqual
        PtrNotEqual ..is_test ..is_logical ..is_logical_group_operation
    }

    /// Whether the instruction is of `SPV_INTEL_arbitrary_precision_fixed_point`.
    is_fixed_point {
        FixedSqrtINTEL FixedRecipINTEL FixedRsqrtINTEL FixedSinINTEL FixedCosINTEL FixedSinCosINTEL
        FixedSinPiINTEL FixedCosPiINTEL FixedSinCosPiINTEL FixedLogINTEL FixedExpINTEL
    }

    /// Whether the instruction is of `SPV_INTEL_arbitrary_precision_floating_point`.
    is_arbitrary_float {
        ArbitraryFloatSinCosPiINTEL ArbitraryFloatCastINTEL ArbitraryFloatCastFromIntINTEL
        ArbitraryFloatCastToIntINTEL ArbitraryFloatAddINTEL ArbitraryFloatSubINTEL
        ArbitraryFloatMulINTEL ArbitraryFloatDivINTEL ArbitraryFloatGTINTEL ArbitraryFloatGEINTEL
        ArbitraryFloatLTINTEL ArbitraryFloatLEINTEL ArbitraryFloatEQINTEL ArbitraryFloatRecipINTEL
        ArbitraryFloatRSqrtINTEL ArbitraryFloatCbrtINTEL ArbitraryFloatHypotINTEL
        ArbitraryFloatSqrtINTEL ArbitraryFloatLogINTEL ArbitraryFloatLog2INTEL
        ArbitraryFloatLog10INTEL ArbitraryFloatLog1pINTEL ArbitraryFloatExpINTEL
        ArbitraryFloatExp2INTEL ArbitraryFloatExp10INTEL ArbitraryFloatExpm1INTEL
        ArbitraryFloatSinINTEL ArbitraryFloatCosINTEL ArbitraryFloatSinCosINTEL
        ArbitraryFloatSinPiINTEL ArbitraryFloatCosPiINTEL ArbitraryFloatASinINTEL
        ArbitraryFloatASinPiINTEL ArbitraryFloatACosINTEL ArbitraryFloatACosPiINTEL
        ArbitraryFloatATanINTEL ArbitraryFloatATanPiINTEL ArbitraryFloatATan2INTEL
        ArbitraryFloatPowINTEL ArbitraryFloatPowRINTEL ArbitraryFloatPowNINTEL
    }

    /// Whether the instruction computes with numbers of any width.
    has_arbitrary_precision { ..is_fixed_point ..is_arbitrary_float }
}

// Memory.
families! { Op:
    /// Whether the instruction declares a pointer type, typed or untyped.
    is_pointer_type { TypePointer TypeUntypedPointerKHR }

    /// Whether the instruction declares a type that has an `OpConstantNull`. An array or a struct
    /// has one if its members do.
    is_type_with_null {
        TypeBool TypeInt TypeFloat TypeVector TypeCooperativeMatrixKHR TypeEvent TypeDeviceEvent
        TypeReserveId TypeQueue ..is_pointer_type
    }

    /// Whether the instruction indexes a typed pointer.
    is_access_chain { AccessChain InBoundsAccessChain PtrAccessChain InBoundsPtrAccessChain }

    /// Whether the instruction indexes an untyped pointer. Its first operand is the base type.
    is_untyped_access_chain {
        UntypedAccessChainKHR UntypedInBoundsAccessChainKHR UntypedPtrAccessChainKHR
        UntypedInBoundsPtrAccessChainKHR
    }

    /// Whether the instruction changes a pointer's storage class, and keeps its pointee.
    is_storage_class_cast {
        PtrCastToGeneric GenericCastToPtr GenericCastToPtrExplicit PtrCastToCrossWorkgroupINTEL
        CrossWorkgroupCastToPtrINTEL
    }

    /// Whether the instruction cannot take an untyped pointer.
    needs_typed_pointer {
        SubgroupBlockReadINTEL SubgroupBlockWriteINTEL ReadPipe WritePipe ReservedReadPipe
        ReservedWritePipe CaptureEventProfilingInfo GroupAsyncCopy ..is_atomic_flag
    }

    /// Whether the instruction is an atomic compare-exchange, strong or weak.
    is_compare_exchange { AtomicCompareExchange AtomicCompareExchangeWeak }

    /// Whether the instruction is atomic, and moves a value without computing a new one.
    is_atomic_move { AtomicLoad AtomicStore AtomicExchange ..is_compare_exchange }

    /// Whether the instruction atomically adds or subtracts one, and so takes no value.
    is_atomic_step { AtomicIIncrement AtomicIDecrement }

    /// Whether the instruction is atomic on a number, whose type is that of the value or result.
    is_atomic_on_number {
        AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr
        AtomicXor AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT ..is_atomic_move ..is_atomic_step
    }

    /// Whether the instruction is atomic on a flag, which is a 32-bit integer in memory.
    is_atomic_flag { AtomicFlagTestAndSet AtomicFlagClear }

    /// Whether the instruction is atomic. Its first operand is the pointer.
    is_atomic { ..is_atomic_on_number ..is_atomic_flag }
}

// Groups.
families! { Op:
    /// Whether the instruction gives a condition that depends on all members of a group.
    is_vote {
        GroupAll GroupAny GroupNonUniformElect GroupNonUniformAll GroupNonUniformAny
        GroupNonUniformAllEqual
    }

    /// Whether the instruction reduces or scans conditions over a group.
    is_logical_group_operation {
        GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor
        GroupLogicalAndKHR GroupLogicalOrKHR GroupLogicalXorKHR
    }

    /// Whether the instruction reduces or scans over the active members of a group. Its operands
    /// are the scope, the group operation, the value, and perhaps a cluster size.
    is_non_uniform_arithmetic {
        GroupNonUniformIAdd GroupNonUniformFAdd GroupNonUniformIMul GroupNonUniformFMul
        GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformFMin GroupNonUniformSMax
        GroupNonUniformUMax GroupNonUniformFMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr
        GroupNonUniformBitwiseXor GroupNonUniformLogicalAnd GroupNonUniformLogicalOr
        GroupNonUniformLogicalXor
    }

    /// Whether members of a group run the instruction together, so that its call is `convergent`.
    is_convergent {
        ControlBarrier ControlBarrierArriveINTEL ControlBarrierWaitINTEL GroupBroadcast GroupIAdd
        GroupFAdd GroupFMin GroupUMin GroupSMin GroupFMax GroupUMax GroupSMax GroupIMulKHR
        GroupFMulKHR GroupBitwiseAndKHR GroupBitwiseOrKHR GroupBitwiseXorKHR GroupLogicalAndKHR
        GroupLogicalOrKHR GroupLogicalXorKHR GroupNonUniformBroadcast GroupNonUniformBroadcastFirst
        GroupNonUniformBallot GroupNonUniformInverseBallot GroupNonUniformBallotBitExtract
        GroupNonUniformBallotBitCount GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB
        GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp
        GroupNonUniformShuffleDown GroupNonUniformQuadBroadcast GroupNonUniformQuadSwap
        GroupNonUniformRotateKHR SubgroupShuffleINTEL SubgroupShuffleDownINTEL
        SubgroupShuffleUpINTEL SubgroupShuffleXorINTEL SubgroupBlockReadINTEL
        SubgroupBlockWriteINTEL SubgroupImageBlockReadINTEL SubgroupImageBlockWriteINTEL
        GroupAsyncCopy GroupWaitEvents GroupReserveReadPipePackets GroupReserveWritePipePackets
        GroupCommitReadPipe GroupCommitWritePipe NamedBarrierInitialize MemoryNamedBarrier
        SubgroupAllKHR SubgroupAnyKHR SubgroupAllEqualKHR SubgroupBallotKHR
        SubgroupFirstInvocationKHR SubgroupReadInvocationKHR SubgroupBlockPrefetchINTEL
        SubgroupImageMediaBlockReadINTEL SubgroupImageMediaBlockWriteINTEL Subgroup2DBlockLoadINTEL
        Subgroup2DBlockLoadTransformINTEL Subgroup2DBlockLoadTransposeINTEL
        Subgroup2DBlockPrefetchINTEL Subgroup2DBlockStoreINTEL SubgroupMatrixMultiplyAccumulateINTEL
        SubgroupScaledMatrixMultiplyAccumulateINTEL CooperativeMatrixLoadKHR
        CooperativeMatrixStoreKHR CooperativeMatrixMulAddKHR CooperativeMatrixApplyFunctionINTEL
        CooperativeMatrixConstructCheckedINTEL CooperativeMatrixLoadCheckedINTEL
        CooperativeMatrixStoreCheckedINTEL CooperativeMatrixLoadOffsetINTEL
        CooperativeMatrixStoreOffsetINTEL CooperativeMatrixPrefetchINTEL ..is_vote
        ..is_non_uniform_arithmetic
    }
}

properties! { Op:
    /// The instruction that takes the operands for which this one has no room.
    pub fn continuation -> Op {
        TypeStruct => Op::TypeStructContinuedINTEL;
        ConstantComposite => Op::ConstantCompositeContinuedINTEL;
        SpecConstantComposite => Op::SpecConstantCompositeContinuedINTEL;
    }
}

impl Op {
    /// Whether the instruction declares a type.
    pub fn is_type(self) -> bool {
        self.name().is_some_and(|name| name.starts_with("Type"))
    }

    /// Whether the instruction is one of the `OpSubgroupAvc*INTEL` for video motion estimation.
    pub fn is_avc(self) -> bool {
        self.name().is_some_and(|name| name.starts_with("SubgroupAvc"))
    }

    /// Whether a SPIR-V call may stand for the instruction.
    pub fn is_callable(self) -> bool {
        match self {
            Self::SpecConstant | Self::SpecConstantComposite | Self::SpecConstantOp => true,
            Self::AbortKHR => true,
            // Only LLVM's `freeze` stands for this, since it changes the modes of all kernels.
            Self::FreezeKHR => false,
            _ => self.section() == Section::Function && !self.is_structural(),
        }
    }
}
