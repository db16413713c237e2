//! What a SPIR-V call means, whichever way its name is spelled, and the LLVM instructions that mean
//! the same.

use ir::{FloatPredicate, IntPredicate, Opcode, Value};
use passes::spirv_call::handle::SAMPLER_INITIALIZER;
use passes::spirv_call::{Name, Operation, mangle, source_name};
use spirv::{ClOp, Expected, FPRoundingMode, Op, image_operands};

/// The modifiers for signed texels, and for unsigned ones.
pub const TEXEL_SIGNS: [&str; 2] = ["SignExtend", "ZeroExtend"];

/// What a SPIR-V call does. Of two operations that count as the same, this is always the same one.
pub fn operation_of(call: Value<'_>) -> Option<Operation> {
    Some(match Name::called_by(call)?.operation {
        // A strong exchange is one of the behaviours of a weak one.
        Operation::Core(Op::AtomicCompareExchangeWeak) => Op::AtomicCompareExchange.into(),
        Operation::Core(Op::FmaKHR) => ClOp::fma.into(),
        Operation::OpenCl(ClOp::popcount) => Op::BitCount.into(),
        operation => operation,
    })
}

/// Whether a value is the call that makes a sampler from its bits.
pub fn makes_sampler(call: Value<'_>) -> bool {
    call.called_function().is_some_and(|callee| {
        callee.is_declaration() && source_name(&callee.name()) == SAMPLER_INITIALIZER
    })
}

/// What the name of a SPIR-V call adds to its operation, such as `sat` or `rtz`. An argument that
/// only says the same again is changed or removed.
pub fn modifiers<'c>(call: Value<'c>, args: &mut Vec<Value<'c>>) -> Vec<String> {
    let mut modifiers = Vec::new();
    let Some(name) = Name::called_by(call) else { return modifiers };
    let Operation::Core(op) = name.operation else { return modifiers };
    widen_literals(op, args);
    if name.saturated {
        modifiers.push("sat".to_owned());
    }
    modifiers.extend(name.rounding.and_then(FPRoundingMode::suffix).map(str::to_owned));

    let param = |index: usize| mangle::demangle(&call.callee().name())?.params.get(index).cloned();
    if let Some(mask) = op.image_mask_operand() {
        match op.texel_operand() {
            None => {
                let of_template =
                    || Some(mangle::template_result(&call.callee().name())?.is_unsigned());
                let is_unsigned = name.unsigned_result.or_else(of_template) == Some(true);
                modifiers.extend(texel_extension(call, is_unsigned, args, mask));
            }
            Some(texel) if texel < args.len() => {
                let is_unsigned = param(texel).is_some_and(|ty| ty.is_unsigned());
                modifiers.extend(texel_extension(args[texel], is_unsigned, args, mask));
            }
            Some(_) => {}
        }
    }
    // An asynchronous copy counts in elements, and only the mangled name has their type.
    if op == Op::GroupAsyncCopy
        && let Some(destination) = param(1)
        && let Some(element) = destination.pointee()
    {
        modifiers.push(format!("of {} bytes", size(element)));
    }
    modifiers
}

/// A literal operand is a word, whatever type the call gives it.
fn widen_literals(op: Op, args: &mut [Value<'_>]) {
    let mut expected = Expected::of(op, None);
    for arg in args {
        let kind = expected.next_kind();
        if !kind.is_id()
            && let Some(word) = arg.as_int().and_then(|number| u32::try_from(number).ok())
        {
            expected.saw(kind, word);
            *arg = arg.cx().const_i32(word);
        }
    }
}

/// The bits of a sampler that is made from a constant. One that names no filter is `Nearest`.
pub fn sampler_bits(call: Value<'_>) -> Option<u64> {
    const NEAREST: u64 = 0x10;
    const LINEAR: u64 = 0x20;
    let bits = makes_sampler(call).then(|| call.args().next())??.as_int()?;
    Some(if bits & LINEAR == 0 { bits | NEAREST } else { bits })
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

/// How an integer texel is extended. The mask of image operands at `position` says it, or else the
/// name. The two bits for this are removed from the mask, and so is a mask that has no others.
fn texel_extension<'c>(
    texel: Value<'c>,
    is_named_unsigned: bool,
    args: &mut Vec<Value<'c>>,
    position: usize,
) -> Option<String> {
    use image_operands::{LOD, SAMPLE, SIGN_EXTEND, ZERO_EXTEND};
    let mut mask = args.get(position).map_or(Some(0), |mask| mask.as_int())? as u32;
    // Level 0 is what an access without a level has.
    if mask & LOD != 0 && args.get(position + 1).is_some_and(|level| level.is_zero()) {
        mask &= !LOD;
        args.remove(position + 1);
    }
    match mask & !(SIGN_EXTEND | ZERO_EXTEND) {
        0 if args.len() <= position + 1 => args.truncate(position),
        rest => args[position] = texel.cx().const_i32(rest),
    }
    let is_unsigned = mask & ZERO_EXTEND != 0 || (is_named_unsigned && mask & SIGN_EXTEND == 0);
    let word = TEXEL_SIGNS[usize::from(is_unsigned)];
    // Samples are read as their image's format says.
    (texel.ty().scalar().is_int() && mask & SAMPLE == 0).then(|| word.to_owned())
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

/// The LLVM instruction for an opcode that front ends also write as a call.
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
