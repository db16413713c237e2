//! What a call needs to know of a core instruction: its name, its signs and its operands' roles.

use crate::{AccessQualifier, Op};

families! { Op:
    /// Whether overloads can differ in their result alone, so that the call's name must hold the
    /// result type: `ConvertFToU_Ruint2`.
    names_result_type {
        ImageRead ImageSampleExplicitLod ImageQuerySize ImageQuerySizeLod SubgroupBlockReadINTEL
        SubgroupImageBlockReadINTEL SubgroupImageMediaBlockReadINTEL ReadClockKHR
        CooperativeMatrixLoadKHR CooperativeMatrixLoadCheckedINTEL CooperativeMatrixLoadOffsetINTEL
        TaskSequenceCreateINTEL ConvertHandleToImageINTEL ConvertHandleToSampledImageINTEL
        ClampConvertFToFINTEL ClampConvertFToSINTEL StochasticRoundFToFINTEL
        ClampStochasticRoundFToFINTEL ClampStochasticRoundFToSINTEL ConvertPtrToU ConvertUToPtr
        Bitcast ..is_conversion ..is_saturating_conversion ..is_dot_product
    }

    /// Whether neither an operand nor the result can be a struct or an array, so that a call which
    /// has one means the number inside it.
    has_no_aggregates {
        VectorExtractDynamic VectorInsertDynamic Dot ..is_convergent ..is_conversion
        ..is_float_arithmetic ..is_test ..is_atomic_on_number
    }

    /// Whether the result is unsigned, whatever the operands are.
    has_unsigned_result { ConvertFToU UConvert SatConvertSToU UDot UDotAccSat ReadClockKHR }
}

properties! { Op:
    /// The positions of the unsigned operands, where no family decides them.
    fn unsigned_operands -> &'static [usize] {
        ConvertUToF UConvert SatConvertUToS SubgroupBlockReadINTEL ConvertHandleToImageINTEL
        ConvertHandleToSamplerINTEL ConvertHandleToSampledImageINTEL
        SubgroupAvcImeRefWindowSizeINTEL => &[0];
        UMulExtended SubgroupBlockWriteINTEL => &[0, 1];
        UDot BitFieldUExtract SubgroupBlockPrefetchINTEL => &[0, 1, 2];
        UDotAccSat => &[0, 1, 2, 3];
        AtomicUMin AtomicUMax => &[0, 3];
        GroupNonUniformInverseBallot GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB
        EnqueueMarker SUDot SUDotAccSat SubgroupShuffleINTEL SubgroupShuffleXorINTEL => &[1];
        GroupNonUniformBallotBitExtract BitFieldSExtract
        SubgroupAvcImeSetSingleReferenceINTEL => &[1, 2];
        SubgroupAvcImeAdjustRefOffsetINTEL => &[1, 2, 3];
        GroupUMin GroupUMax GroupBroadcast GroupNonUniformBroadcast GroupNonUniformBallotBitCount
        GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp
        GroupNonUniformShuffleDown SubgroupShuffleUpINTEL SubgroupShuffleDownINTEL
        SubgroupImageBlockWriteINTEL SubgroupAvcImeSetDualReferenceINTEL => &[2];
        GroupNonUniformUMin GroupNonUniformUMax GroupNonUniformRotateKHR BitFieldInsert => &[2, 3];
        GroupAsyncCopy => &[3, 4];
    }

    /// The position of the pointer that a call declares as pointing to `const`.
    pub fn const_pointer_operand -> usize {
        SubgroupBlockReadINTEL SubgroupBlockPrefetchINTEL GenericPtrMemSemantics => 0;
        GroupAsyncCopy => 2;
    }

    /// The position of the condition, which a function in LLVM may take as an integer.
    pub fn condition_operand -> usize {
        Any All => 0;
        GroupAll GroupAny GroupNonUniformAll GroupNonUniformAny GroupNonUniformBallot => 1;
        GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor
        GroupLogicalAndKHR GroupLogicalOrKHR GroupLogicalXorKHR => 2;
    }

    /// The position of the `ImageOperands` mask, in the instructions that OpenCL has.
    pub fn image_mask_operand -> usize {
        ImageRead ImageSampleExplicitLod => 2;
        ImageWrite => 3;
    }

    /// The position of the texel that is written.
    pub fn texel_operand -> usize {
        ImageWrite => 2;
    }

    /// The position of the pipe, and the access that it must have.
    pub fn pipe_operand -> (usize, AccessQualifier) {
        ReadPipe ReservedReadPipe ReserveReadPipePackets CommitReadPipe
        ReadPipeBlockingINTEL => (0, AccessQualifier::ReadOnly);
        WritePipe ReservedWritePipe ReserveWritePipePackets CommitWritePipe
        WritePipeBlockingINTEL => (0, AccessQualifier::WriteOnly);
        GroupReserveReadPipePackets GroupCommitReadPipe => (1, AccessQualifier::ReadOnly);
        GroupReserveWritePipePackets GroupCommitWritePipe => (1, AccessQualifier::WriteOnly);
    }

    /// The position of the literal that says whether a number of arbitrary precision is signed.
    pub fn signedness_operand -> usize {
        FixedSqrtINTEL FixedRecipINTEL FixedRsqrtINTEL FixedSinINTEL FixedCosINTEL FixedSinCosINTEL
        FixedSinPiINTEL FixedCosPiINTEL FixedSinCosPiINTEL FixedLogINTEL FixedExpINTEL => 1;
        ArbitraryFloatCastFromIntINTEL ArbitraryFloatCastToIntINTEL => 2;
        ArbitraryFloatPowNINTEL => 3;
    }
}

impl Op {
    /// Whether a call spells the operand at this position as unsigned. An image's texel is
    /// unsigned by the mask of the one instruction, so it is not listed here.
    pub fn has_unsigned_operand(self, position: usize) -> bool {
        const CLUSTER_SIZE: usize = 3;
        match self.unsigned_operands() {
            Some(positions) => positions.contains(&position),
            None if self.is_non_uniform_arithmetic() => position == CLUSTER_SIZE,
            // Motion estimation is unsigned but for the offsets and the flag that the rows omit.
            None => self.is_avc(),
        }
    }
}
