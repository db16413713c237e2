//! The types that core instructions take and give. A row lists the result, and then the operands.
//! What a row cannot say is in the file for the instruction's subject.

use super::wants::Want::*;
use super::wants::*;
use crate::memory_semantics::{ACQUIRE, ACQUIRE_RELEASE, RELEASE};
use crate::{AccessQualifier as Access, Op, Scope, StorageClass as Class};

const INTS_LIKE_RESULT: Want = All(&[INTS, LanesOf(RESULT)]);
const FLOATS_LIKE_RESULT: Want = All(&[FLOATS, LanesOf(RESULT)]);
const VALUES: Want = Of(&[Op::TypeInt, Op::TypeFloat, Op::TypeBool]);
const POINTERS: Want = Of(&[Op::TypePointer, Op::TypeUntypedPointerKHR]);
const BALLOT: Want = All(&[INTS, Lanes(&[4])]);
const CLUSTER_SIZE: Want = All(&[INT, Constant]);

const GENERIC: Want = Pointer(&[Class::Generic]);
const SPECIFIC: Want = Pointer(&[Class::Function, Class::Workgroup, Class::CrossWorkgroup]);
const TO_GENERIC: Want =
    Pointer(&[Class::Function, Class::Workgroup, Class::CrossWorkgroup, Class::CodeSectionINTEL]);
const SHARED: Want = Pointer(&[Class::Workgroup, Class::CrossWorkgroup]);
const ATOMIC: Want =
    Pointer(&[Class::Function, Class::Workgroup, Class::CrossWorkgroup, Class::Generic]);
const ATOMIC_RESULT: Want = All(&[ATOMIC, PointsTo(&SAME)]);
const FLAG: Want = All(&[ATOMIC, Is(Op::TypePointer), PointsTo(&INT32)]);

const SCOPE: Want = Scopes(&[
    Scope::CrossDevice,
    Scope::Device,
    Scope::Workgroup,
    Scope::Subgroup,
    Scope::Invocation,
]);
const GROUP: Want = Scopes(&[Scope::Workgroup, Scope::Subgroup]);
const SUBGROUP: Want = Scopes(&[Scope::Subgroup]);
const SEMANTICS: Want = SemanticsWithout(0);
const READS: Want = SemanticsWithout(RELEASE | ACQUIRE_RELEASE);
const WRITES: Want = SemanticsWithout(ACQUIRE | ACQUIRE_RELEASE);

const EVENT: Want = Is(Op::TypeEvent);
const IMAGE: Want = Is(Op::TypeImage);
const MATRIX: Want = Is(Op::TypeCooperativeMatrixKHR);
const RESERVATION: Want = Is(Op::TypeReserveId);
const READ_PIPE: Want = Pipe(&[Access::ReadOnly]);
const WRITE_PIPE: Want = Pipe(&[Access::WriteOnly]);
const PIPE: Want = Pipe(&[Access::ReadOnly, Access::WriteOnly]);

signatures! {
    /// The signature of an opcode. It is empty if any types will do.
    fn of(Op) {
        // Arithmetic.
        IAdd ISub IMul UDiv SDiv UMod SRem SMod SNegate BitwiseAnd BitwiseOr BitwiseXor Not
        BitReverse => [INTS, SAME, SAME];
        FAdd FSub FMul FDiv FRem FMod FNegate FmaKHR => [FLOATS, SAME, SAME, SAME];
        ShiftLeftLogical ShiftRightLogical ShiftRightArithmetic => [INTS, SAME, INTS_LIKE_RESULT];
        BitCount => [INTS, INTS_LIKE_RESULT];
        BitFieldInsert => [INTS, SAME, SAME, INT, INT];
        BitFieldSExtract BitFieldUExtract => [INTS, SAME, INT, INT];
        IAddCarry ISubBorrow UMulExtended SMulExtended
            => [Is(Op::TypeStruct), All(&[INTS, BothMembersOf(RESULT)]), TypeOf(1)];
        Dot => [FLOAT, All(&[VECTOR, SameComponentAs(RESULT)]), TypeOf(1)];
        VectorTimesScalar => [All(&[FLOATS, VECTOR]), SAME, ComponentOf(RESULT)];
        MatrixTimesScalar => [MATRIX, SAME, ComponentOf(RESULT)];
        MatrixTimesMatrix OuterProduct Transpose => [Is(Op::TypeMatrix)];
        MatrixTimesVector => [VECTOR, Is(Op::TypeMatrix)];
        VectorTimesMatrix => [VECTOR, VECTOR, Is(Op::TypeMatrix)];
        SDot UDot SUDot => [INT, INTS, TypeOf(1)];
        ..is_accumulating_dot_product => [INT, INTS, TypeOf(1), SAME];

        // Conversions.
        ConvertFToU ConvertFToS => [INTS, FLOATS_LIKE_RESULT];
        ConvertSToF ConvertUToF => [FLOATS, INTS_LIKE_RESULT];
        UConvert SConvert => [INTS, All(&[INTS_LIKE_RESULT, OtherWidthThan(RESULT)])];
        FConvert => [FLOATS, All(&[FLOATS_LIKE_RESULT, OtherWidthThan(RESULT)])];
        SatConvertSToU SatConvertUToS => [INTS, INTS_LIKE_RESULT];
        QuantizeToF16 => [All(&[FLOATS, Widths(&[32])]), SAME];
        ConvertPtrToU => [INTS, All(&[POINTERS, LanesOf(RESULT)])];
        ConvertUToPtr => [POINTERS, INTS_LIKE_RESULT];
        PtrCastToGeneric => [GENERIC, TO_GENERIC];
        GenericCastToPtr GenericCastToPtrExplicit => [SPECIFIC, GENERIC];

        // Conditions.
        IEqual INotEqual UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual ULessThan
        SLessThan ULessThanEqual SLessThanEqual => [BOOLS, INTS_LIKE_RESULT, TypeOf(1)];
        ..is_float_comparison ..is_float_class_test => [BOOLS, FLOATS_LIKE_RESULT, TypeOf(1)];
        ..is_logical => [BOOLS, SAME, SAME];
        Any All => [BOOL, All(&[BOOLS, VECTOR])];
        Select => [Any, BOOLS, SAME, SAME];
        PtrEqual PtrNotEqual => [BOOL, POINTER, POINTER];
        PtrDiff => [INT, POINTER, TypeOf(1)];
        AssumeTrueKHR => [Any, BOOL];
        ExpectKHR => [Of(&[Op::TypeInt, Op::TypeBool]), SAME, SAME];

        // Composites.
        VectorExtractDynamic => [Any, All(&[VECTOR, SameComponentAs(RESULT)]), INT];
        VectorInsertDynamic => [VECTOR, SAME, ComponentOf(RESULT), INT];
        VectorShuffle => [
            VECTOR,
            All(&[VECTOR, SameComponentAs(RESULT)]),
            All(&[VECTOR, SameComponentAs(RESULT)]),
        ];
        CompositeInsert => [Any, Any, SAME];
        CopyObject => [Any, SAME];

        // Memory.
        Load => [Any, All(&[POINTER, PointsTo(&SAME)])];
        Store => [Any, POINTER, PointeeOf(1)];
        CopyMemory => [Any, POINTER, POINTER];
        CopyMemorySized => [Any, POINTER, POINTER, INT];
        PredicatedLoadINTEL => [NUMBERS, All(&[POINTER, PointsTo(&SAME)]), BOOL, SAME];
        PredicatedStoreINTEL => [Any, POINTER, All(&[NUMBERS, PointeeOf(1)]), BOOL];
        LifetimeStart LifetimeStop => [Any, All(&[Is(Op::TypePointer), Pointer(&[Class::Function])])];
        CooperativeMatrixLoadKHR => [MATRIX, POINTER, All(&[INT32, Constant]), INT];
        CooperativeMatrixStoreKHR => [Any, POINTER, MATRIX, All(&[INT32, Constant]), INT];
        CooperativeMatrixMulAddKHR => [MATRIX, MATRIX, MATRIX, MATRIX];
        CooperativeMatrixLengthKHR => [INT32];

        // Atomics and barriers.
        AtomicLoad => [All(&[NUMBERS, SCALAR]), ATOMIC_RESULT, SCOPE, READS];
        AtomicStore => [Any, ATOMIC, SCOPE, WRITES, All(&[NUMBERS, SCALAR, PointeeOf(1)])];
        AtomicExchange => [NUMBERS, ATOMIC_RESULT, SCOPE, SEMANTICS, SAME];
        ..is_compare_exchange => [INT, ATOMIC_RESULT, SCOPE, SEMANTICS, READS, SAME, SAME];
        AtomicIIncrement AtomicIDecrement AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax
        AtomicUMax AtomicAnd AtomicOr AtomicXor => [INT, ATOMIC_RESULT, SCOPE, SEMANTICS, SAME];
        AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT
            => [FLOATS, ATOMIC_RESULT, SCOPE, SEMANTICS, SAME];
        AtomicFlagTestAndSet => [BOOL, FLAG, SCOPE, SEMANTICS];
        AtomicFlagClear => [Any, FLAG, SCOPE, WRITES];
        ControlBarrier => [Any, SCOPE, SCOPE, SEMANTICS];
        ControlBarrierArriveINTEL ControlBarrierWaitINTEL => [Any, GROUP, SCOPE, SEMANTICS];
        MemoryBarrier => [Any, SCOPE, SEMANTICS];
        NamedBarrierInitialize => [Is(Op::TypeNamedBarrier), INT32];
        MemoryNamedBarrier => [Any, Is(Op::TypeNamedBarrier), SCOPE, SEMANTICS];
        ReadClockKHR => [INTS, SCOPE];

        // Groups.
        GroupAll GroupAny => [BOOL, Any, BOOL];
        GroupBroadcast => [VALUES, Any, SAME];
        GroupIAdd GroupUMin GroupSMin GroupUMax GroupSMax => [INTS, Any, Any, SAME];
        GroupFAdd GroupFMin GroupFMax => [FLOATS, Any, Any, SAME];
        GroupAsyncCopy => [
            EVENT, Any, All(&[SHARED, PointsTo(&NUMBERS)]), SHARED, Size, Size, EVENT,
        ];
        GroupWaitEvents => [Any, Any, INT32, All(&[POINTER, PointsTo(&EVENT)])];
        GroupNonUniformElect => [BOOL, SUBGROUP];
        GroupNonUniformAll GroupNonUniformAny => [BOOL, SUBGROUP, BOOL];
        GroupNonUniformAllEqual => [BOOL, SUBGROUP, VALUES];
        GroupNonUniformBroadcast GroupNonUniformBroadcastFirst GroupNonUniformShuffle
        GroupNonUniformShuffleXor GroupNonUniformShuffleUp GroupNonUniformShuffleDown
        GroupNonUniformQuadBroadcast => [VALUES, SUBGROUP, SAME, INT];
        GroupNonUniformQuadSwap => [VALUES, SUBGROUP, SAME, All(&[INT, Constant])];
        GroupNonUniformRotateKHR => [VALUES, GROUP, SAME, INT, CLUSTER_SIZE];
        GroupNonUniformBallot => [BALLOT, SUBGROUP, BOOL];
        GroupNonUniformInverseBallot => [BOOL, SUBGROUP, BALLOT];
        GroupNonUniformBallotBitExtract => [BOOL, SUBGROUP, BALLOT, INT];
        GroupNonUniformBallotBitCount => [INT, SUBGROUP, Any, BALLOT];
        GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB => [INT, SUBGROUP, BALLOT];
        GroupNonUniformIAdd GroupNonUniformIMul GroupNonUniformSMin GroupNonUniformUMin
        GroupNonUniformSMax GroupNonUniformUMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr
        GroupNonUniformBitwiseXor => [INTS, SUBGROUP, Any, SAME, CLUSTER_SIZE];
        GroupNonUniformFAdd GroupNonUniformFMul GroupNonUniformFMin GroupNonUniformFMax
            => [FLOATS, SUBGROUP, Any, SAME, CLUSTER_SIZE];
        GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor
            => [BOOLS, SUBGROUP, Any, SAME, CLUSTER_SIZE];

        // Pipes. Each instruction ends with the size and the alignment of a packet.
        ReadPipe => [INT32, READ_PIPE, GENERIC, INT32, INT32];
        WritePipe => [INT32, WRITE_PIPE, GENERIC, INT32, INT32];
        ReservedReadPipe => [INT32, READ_PIPE, RESERVATION, INT32, GENERIC, INT32, INT32];
        ReservedWritePipe => [INT32, WRITE_PIPE, RESERVATION, INT32, GENERIC, INT32, INT32];
        ReserveReadPipePackets => [RESERVATION, READ_PIPE, INT32, INT32, INT32];
        ReserveWritePipePackets => [RESERVATION, WRITE_PIPE, INT32, INT32, INT32];
        GroupReserveReadPipePackets => [RESERVATION, Any, READ_PIPE, INT32, INT32, INT32];
        GroupReserveWritePipePackets => [RESERVATION, Any, WRITE_PIPE, INT32, INT32, INT32];
        CommitReadPipe => [Any, READ_PIPE, RESERVATION, INT32, INT32];
        CommitWritePipe => [Any, WRITE_PIPE, RESERVATION, INT32, INT32];
        GroupCommitReadPipe => [Any, Any, READ_PIPE, RESERVATION, INT32, INT32];
        GroupCommitWritePipe => [Any, Any, WRITE_PIPE, RESERVATION, INT32, INT32];
        GetNumPipePackets GetMaxPipePackets => [INT32, PIPE, INT32, INT32];
        IsValidReserveId => [BOOL, RESERVATION];
        CreatePipeFromPipeStorage => [Is(Op::TypePipe)];

        // Images.
        SampledImage => [Is(Op::TypeSampledImage), IMAGE, Is(Op::TypeSampler)];
        Image => [IMAGE, Is(Op::TypeSampledImage)];
        ImageSampleExplicitLod => [
            All(&[NUMBERS, Lanes(&[4])]), Is(Op::TypeSampledImage), All(&[NUMBERS, Widths(&[32])]),
        ];
        ImageRead => [NUMBERS, IMAGE, INT32S];
        ImageWrite => [Any, IMAGE, INT32S, NUMBERS];
        ImageQueryFormat ImageQueryOrder ImageQueryLevels ImageQuerySamples => [INT, IMAGE];
        ImageQuerySize ImageQuerySizeLod => [INTS, IMAGE, INT32];
    }
}
