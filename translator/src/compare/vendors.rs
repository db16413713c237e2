//! The rules for the calls that extensions add.

use ir::{Function, Opcode, Slot, Type, Value};
use passes::spirv_call::mangle;
use spirv::{ClOp, Op};

use super::rewrite::Rewriter;
use crate::tables::small_floats::{Conversion, Format};

/// The conversion of an 8-bit or 4-bit type that a call makes, in the one spelling of its
/// instruction.
pub fn small_conversion(call: Value<'_>) -> Option<Conversion> {
    let callee = call.called_function().filter(|callee| callee.is_declaration())?;
    let named = Conversion::from_name(mangle::split_name(&callee.name())?)?;
    let (op, is_saturated) = named.instruction();
    Conversion::of(op, named.from, named.to, is_saturated)
}

/// The type with one lane for each number of a format that `carrier` holds.
fn unpacked(format: Format, carrier: Type<'_>) -> Type<'_> {
    if !format.is_small() || !carrier.scalar().is_int() {
        return carrier;
    }
    let bits = carrier.lanes().unwrap_or(1).saturating_mul(carrier.scalar_bits());
    let number = carrier.cx().int(format.bits());
    match bits / format.bits() {
        _ if !bits.is_multiple_of(format.bits()) => carrier,
        1 => number,
        lanes => number.vector(lanes),
    }
}

/// The cast that does the same as a conversion between types that LLVM has.
fn cast_for(conversion: Conversion) -> Option<Opcode> {
    match (conversion.from, conversion.to) {
        _ if conversion.clamp || conversion.stochastic => None,
        (Format::Int(4), Format::Int(8)) => Some(Opcode::SExt),
        (Format::Int(8), Format::Int(4)) => Some(Opcode::Trunc),
        (Format::Int(_), Format::Float(16, _)) => Some(Opcode::SIToFP),
        (Format::Float(16, _), Format::Int(_)) => Some(Opcode::FPToSI),
        _ => None,
    }
}

/// Writes an access, if its memory operands are no more than `Volatile` and `Aligned`.
fn with_memory_operands<'c>(
    operands: &[Value<'c>],
    write: impl FnOnce() -> Value<'c>,
) -> Option<Value<'c>> {
    use spirv::memory_access::{ALIGNED, VOLATILE};
    let words: Option<Vec<_>> =
        operands.iter().map(|it| u32::try_from(it.as_int()?).ok()).collect();
    match words?[..] {
        [] => Some(write()),
        [mask] if mask & !VOLATILE == 0 => Some(write().set_volatile(mask != 0)),
        [mask, bytes] if mask & !VOLATILE == ALIGNED && bytes.is_power_of_two() => {
            Some(write().set_volatile(mask != ALIGNED).aligned(bytes))
        }
        _ => None,
    }
}

impl<'c> Rewriter<'_, 'c> {
    /// Unpacks the operand and the result of a conversion, and makes it a cast if LLVM has one.
    pub(super) fn convert_small(
        &self,
        call: Value<'c>,
        conversion: Conversion,
    ) -> Option<Value<'c>> {
        let mut args: Vec<_> = call.args().collect();
        let carrier = args.first()?.ty();
        let from = unpacked(conversion.from, carrier);
        let to = unpacked(conversion.to, call.ty());
        let cast = cast_for(conversion).filter(|&cast| ir::Builder::can_cast(cast, from, to));
        if cast.is_none() && (from, to) == (carrier, call.ty()) {
            return None;
        }
        // The next round folds these casts, as it does those that come back from SPIR-V.
        self.builder.set_folding(false);
        args[0] = self.builder.bitcast(args[0], from);
        let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
        let converted = match cast {
            Some(cast) => self.builder.cast(cast, args[0], to),
            None => self.builder.call_value(to.function(&params, false), call.callee(), &args),
        };
        let packed = self.builder.bitcast(converted, call.ty());
        self.builder.set_folding(true);
        Some(packed)
    }

    /// The arguments of a call, with each wide number in place of its address.
    pub(super) fn loaded_numbers(
        &self,
        callee: Function<'c>,
        args: &[Value<'c>],
    ) -> Vec<Value<'c>> {
        let load = |(index, &arg)| {
            let number = callee.attribute(Slot::Param(index), "byval").and_then(|it| it.ty());
            number.map_or(arg, |ty| self.builder.load(ty, arg))
        };
        (0..).zip(args).map(load).collect()
    }

    /// `llvm.fpbuiltin.*`, which is a plain operation with a bound on its error.
    pub(super) fn bounded_operation(
        &self,
        call: Value<'c>,
        name: &str,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
        let name = name.strip_prefix("llvm.fpbuiltin.")?.split('.').next()?;
        if let ("sincos", &[angle, sine, cosine]) = (name, args) {
            let value = self.call(ClOp::sincos, angle.ty(), &[angle, cosine]);
            return Some(self.builder.store(value, sine));
        }
        self.operation(call, name, args).map(|inst| inst.set_fast_math(call.fast_math()))
    }

    /// The instructions that front ends write as calls for the sake of cooperative matrices.
    pub(super) fn matrix_operation(
        &self,
        op: Op,
        ty: Type<'c>,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
        match (op, args) {
            // The length is that of the type.
            (Op::CooperativeMatrixLengthKHR, &[matrix]) if !matrix.is_zero() => {
                Some(self.call(op, ty, &[matrix.ty().zero()]))
            }
            (Op::Load, &[pointer, ref memory @ ..])
                if pointer.ty().is_pointer() && ty.is_sized() =>
            {
                with_memory_operands(memory, || self.builder.load(ty, pointer))
            }
            (Op::Store, &[pointer, value, ref memory @ ..])
                if pointer.ty().is_pointer() && ty.is_void() =>
            {
                with_memory_operands(memory, || self.builder.store(value, pointer))
            }
            _ => None,
        }
    }
}
