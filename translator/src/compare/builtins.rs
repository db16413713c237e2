//! Calls that stand for SPIR-V instructions, whichever way their names are spelled, and the LLVM
//! instructions that mean the same.

use std::fmt;

use ir::{FloatPredicate, IntPredicate, Opcode, Value};
use passes::builtins::mangle;
use spirv::{BuiltIn, ClOp, Op, image_operands};

const PREFIX: &str = "__spirv_";

/// What a call does. Its name says more, but only to keep overloads apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Core(Op),
    OpenCl(ClOp),
    Variable(BuiltIn),
    Sampler,
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Core(op) => write!(f, "{PREFIX}{op}"),
            Self::OpenCl(op) => write!(f, "{PREFIX}ocl_{op}"),
            Self::Variable(variable) => write!(f, "{PREFIX}BuiltIn{variable}"),
            Self::Sampler => f.write_str("__translate_sampler_initializer"),
        }
    }
}

/// A name without its parameters, and without the number that LLVM adds to keep names apart.
fn bare(name: &str) -> &str {
    mangle::split_name(name).or(name.split('.').next()).unwrap_or(name)
}

impl Builtin {
    pub fn called_by(call: Value<'_>) -> Option<Self> {
        Self::named(&call.called_function().filter(|callee| callee.is_declaration())?.name())
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = match bare(name) {
            "printf" => return Some(Self::OpenCl(ClOp::printf)),
            "__translate_sampler_initializer" => return Some(Self::Sampler),
            name => name.strip_prefix(PREFIX)?,
        };
        if let Some(name) = name.strip_prefix("ocl_") {
            let mut prefixes = std::iter::successors(Some(name), |it| Some(it.rsplit_once('_')?.0));
            return prefixes.find_map(ClOp::from_name).map(Self::OpenCl);
        }
        let name = name.split('_').next()?;
        match name.strip_prefix("BuiltIn") {
            Some(variable) => BuiltIn::from_name(variable).map(Self::Variable),
            None => Op::from_name(name).map(|op| match op {
                // A strong exchange is one of the behaviours of a weak one.
                Op::AtomicCompareExchangeWeak => Self::Core(Op::AtomicCompareExchange),
                Op::FmaKHR => Self::OpenCl(ClOp::fma),
                op => Self::Core(op),
            }),
        }
    }

    /// Whether a work-item gets the same result each time.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Variable(_) | Self::Sampler)
    }

    /// What the name of the callee adds to the meaning of a call. An argument that only says the
    /// same is changed or removed.
    pub fn modifiers<'c>(self, call: Value<'c>, args: &mut Vec<Value<'c>>) -> Vec<String> {
        let name = call.callee().name();
        let suffixes = bare(&name).split('_');
        let known = suffixes.filter(|it| matches!(*it, "sat" | "rte" | "rtz" | "rtp" | "rtn"));
        let Self::Core(op) = self else { return Vec::new() };
        let param = |index: usize| mangle::demangle(&name)?.params.get(index).cloned();
        let extra = match op {
            Op::ImageRead | Op::ImageSampleExplicitLod => {
                extension(call, bare(&name).contains("_Ru"), args, 2)
            }
            Op::ImageWrite if args.len() > 2 => {
                extension(args[2], param(2).is_some_and(|it| it.is_unsigned()), args, 3)
            }
            // The count is one of elements.
            Op::GroupAsyncCopy => param(1)
                .as_ref()
                .and_then(mangle::Type::pointee)
                .map(|it| format!("of {} bytes", size(it))),
            _ => None,
        };
        known.map(str::to_owned).chain(extra).collect()
    }
}

/// The size of a number or a vector as text, or else the type itself.
fn size(ty: &mangle::Type) -> String {
    match ty {
        mangle::Type::Int { bits, .. } => (bits / 8).to_string(),
        mangle::Type::Half | mangle::Type::BFloat => 2.to_string(),
        mangle::Type::Float => 4.to_string(),
        mangle::Type::Double => 8.to_string(),
        mangle::Type::Vector(lanes, lane) => format!("{lanes} x {}", size(lane)),
        other => format!("{other:?}"),
    }
}

/// How an integer texel is extended: the mask of image operands says it, or else the name.
fn extension<'c>(
    texel: Value<'c>,
    is_named_unsigned: bool,
    args: &mut Vec<Value<'c>>,
    position: usize,
) -> Option<String> {
    use image_operands::{SAMPLE, SIGN_EXTEND, ZERO_EXTEND};
    let mask = args.get(position).map_or(Some(0), |mask| mask.as_int())? as u32;
    match mask & !(SIGN_EXTEND | ZERO_EXTEND) {
        0 if args.len() <= position + 1 => args.truncate(position),
        rest => args[position] = texel.cx().const_i32(rest),
    }
    let is_unsigned = mask & ZERO_EXTEND != 0 || is_named_unsigned && mask & SIGN_EXTEND == 0;
    let word = if is_unsigned { "ZeroExtend" } else { "SignExtend" };
    // Samples are read as their image's format says.
    (texel.ty().scalar().is_int() && mask & SAMPLE == 0).then(|| word.to_owned())
}

/// Whether the result is a truth value.
pub fn is_test(op: Op) -> bool {
    (Op::Any..=Op::Unordered).contains(&op)
        || (Op::IEqual..=Op::FUnordGreaterThanEqual).contains(&op)
        || (Op::GroupNonUniformElect..=Op::GroupNonUniformAllEqual).contains(&op)
        || matches!(op, Op::GroupAll | Op::GroupAny | Op::IsValidEvent | Op::IsValidReserveId)
}

/// The position of an operand that is a truth value.
pub fn condition_operand(op: Op) -> Option<usize> {
    match op {
        Op::Any | Op::All => Some(0),
        Op::GroupAll | Op::GroupAny | Op::GroupNonUniformAll | Op::GroupNonUniformAny => Some(1),
        _ => None,
    }
}

/// An LLVM instruction with the same operands as a SPIR-V one.
#[derive(Clone, Copy)]
pub enum Native {
    IntOperation(Opcode),
    FloatOperation(Opcode),
    Cast(Opcode),
    /// One cast to narrow, and one to widen.
    Resize(Opcode, Opcode),
    Ints(IntPredicate),
    Floats(FloatPredicate),
}

pub fn native(op: Op) -> Option<Native> {
    use {FloatPredicate as F, IntPredicate as I, Native::*, Opcode::*};
    Some(match op {
        Op::IAdd => IntOperation(Add),
        Op::ISub => IntOperation(Sub),
        Op::IMul => IntOperation(Mul),
        Op::FAdd => FloatOperation(FAdd),
        Op::FSub => FloatOperation(FSub),
        Op::FMul => FloatOperation(FMul),
        Op::FDiv => FloatOperation(FDiv),
        Op::FRem => FloatOperation(FRem),
        Op::BitwiseAnd | Op::LogicalAnd => IntOperation(And),
        Op::BitwiseOr | Op::LogicalOr => IntOperation(Or),
        Op::BitwiseXor => IntOperation(Xor),
        Op::ConvertFToS => Cast(FPToSI),
        Op::ConvertFToU => Cast(FPToUI),
        Op::ConvertSToF => Cast(SIToFP),
        Op::ConvertUToF => Cast(UIToFP),
        Op::Bitcast => Cast(BitCast),
        Op::PtrCastToGeneric | Op::GenericCastToPtr => Cast(AddrSpaceCast),
        Op::SConvert => Resize(Trunc, SExt),
        Op::UConvert => Resize(Trunc, ZExt),
        Op::FConvert => Resize(FPTrunc, FPExt),
        Op::IEqual => Ints(I::Eq),
        Op::INotEqual => Ints(I::Ne),
        Op::SLessThan => Ints(I::Slt),
        Op::FOrdEqual => Floats(F::Oeq),
        Op::FUnordEqual => Floats(F::Ueq),
        Op::FOrdNotEqual | Op::LessOrGreater => Floats(F::One),
        Op::FUnordNotEqual => Floats(F::Une),
        Op::FOrdLessThan => Floats(F::Olt),
        Op::FOrdLessThanEqual => Floats(F::Ole),
        Op::FOrdGreaterThan => Floats(F::Ogt),
        Op::FOrdGreaterThanEqual => Floats(F::Oge),
        Op::Ordered => Floats(F::Ord),
        Op::Unordered => Floats(F::Uno),
        _ => return None,
    })
}
