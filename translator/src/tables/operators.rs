//! The instructions that LLVM and SPIR-V both have.

use ir::{FloatPredicate as Float, IntPredicate as Int, Opcode};
use spirv::Op;

use super::Pairs;

pub const BINARY: Pairs<Op, Opcode> = Pairs(&[
    (Op::IAdd, Opcode::Add),
    (Op::FAdd, Opcode::FAdd),
    (Op::ISub, Opcode::Sub),
    (Op::FSub, Opcode::FSub),
    (Op::IMul, Opcode::Mul),
    (Op::FMul, Opcode::FMul),
    (Op::UDiv, Opcode::UDiv),
    (Op::SDiv, Opcode::SDiv),
    (Op::FDiv, Opcode::FDiv),
    (Op::UMod, Opcode::URem),
    (Op::SRem, Opcode::SRem),
    (Op::FRem, Opcode::FRem),
    (Op::ShiftLeftLogical, Opcode::Shl),
    (Op::ShiftRightLogical, Opcode::LShr),
    (Op::ShiftRightArithmetic, Opcode::AShr),
    (Op::BitwiseAnd, Opcode::And),
    (Op::BitwiseOr, Opcode::Or),
    (Op::BitwiseXor, Opcode::Xor),
]);

/// The operations on `i1`.
pub const LOGICAL: Pairs<Op, Opcode> = Pairs(&[
    (Op::LogicalAnd, Opcode::And),
    (Op::LogicalOr, Opcode::Or),
    (Op::LogicalNotEqual, Opcode::Xor),
]);

/// Where an opcode has two rows, the widths decide.
pub const CASTS: Pairs<Op, Opcode> = Pairs(&[
    (Op::UConvert, Opcode::ZExt),
    (Op::UConvert, Opcode::Trunc),
    (Op::SConvert, Opcode::SExt),
    (Op::FConvert, Opcode::FPExt),
    (Op::FConvert, Opcode::FPTrunc),
    (Op::ConvertFToU, Opcode::FPToUI),
    (Op::ConvertFToS, Opcode::FPToSI),
    (Op::ConvertUToF, Opcode::UIToFP),
    (Op::ConvertSToF, Opcode::SIToFP),
    (Op::ConvertPtrToU, Opcode::PtrToInt),
    (Op::ConvertUToPtr, Opcode::IntToPtr),
    (Op::Bitcast, Opcode::BitCast),
]);

pub const INT_COMPARISONS: Pairs<Op, Int> = Pairs(&[
    (Op::IEqual, Int::Eq),
    (Op::INotEqual, Int::Ne),
    (Op::UGreaterThan, Int::Ugt),
    (Op::UGreaterThanEqual, Int::Uge),
    (Op::ULessThan, Int::Ult),
    (Op::ULessThanEqual, Int::Ule),
    (Op::SGreaterThan, Int::Sgt),
    (Op::SGreaterThanEqual, Int::Sge),
    (Op::SLessThan, Int::Slt),
    (Op::SLessThanEqual, Int::Sle),
]);

pub const FLOAT_COMPARISONS: Pairs<Op, Float> = Pairs(&[
    (Op::FOrdEqual, Float::Oeq),
    (Op::FOrdGreaterThan, Float::Ogt),
    (Op::FOrdGreaterThanEqual, Float::Oge),
    (Op::FOrdLessThan, Float::Olt),
    (Op::FOrdLessThanEqual, Float::Ole),
    (Op::FOrdNotEqual, Float::One),
    (Op::Ordered, Float::Ord),
    (Op::Unordered, Float::Uno),
    (Op::FUnordEqual, Float::Ueq),
    (Op::FUnordGreaterThan, Float::Ugt),
    (Op::FUnordGreaterThanEqual, Float::Uge),
    (Op::FUnordLessThan, Float::Ult),
    (Op::FUnordLessThanEqual, Float::Ule),
    (Op::FUnordNotEqual, Float::Une),
]);
