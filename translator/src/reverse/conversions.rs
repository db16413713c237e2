//! Conversions and casts.

use error::Result;
use ir::{Builder, Opcode, Type, TypeKind, Value};
use passes::spirv_call::mangle::{Signature, mangle};
use spirv::{Capability, Decoration, FPRoundingMode, Id, Op, VECTOR_LENGTHS};

use super::folding::DecoratedConversion;
use super::instructions::Step;
use super::types::number_format;
use super::{Reverse, ensure, ids};
use crate::tables::operators::CASTS;
use crate::tables::small_floats::{Conversion, Format};

impl<'m, 'c> Reverse<'m, 'c> {
    fn cast(
        &self,
        step: &Step<'m, 'c>,
        opcode: Opcode,
        value: Value<'c>,
        to: Type<'c>,
    ) -> Result<Value<'c>> {
        let is_valid = Builder::can_cast(opcode, value.ty(), to);
        ensure(is_valid, "the operand cannot become the result type")?;
        Ok(self.unfolded(step, |builder| builder.cast(opcode, value, to)))
    }

    /// A conversion between numbers: a cast where LLVM has one, and otherwise a call.
    pub(super) fn convert(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        if let Some(conversion) = self.small_conversion(step) {
            return self.call_small_conversion(step, conversion);
        }
        let [value] = self.operands(step.args)?;
        let from = value.ty();
        let to = step.ty;
        let saturates = step.decorations.has(Decoration::SaturatedConversion);
        let rounding = step.decorations.literal(Decoration::FPRoundingMode).map(FPRoundingMode);
        let is_decorated = saturates || rounding.is_some();
        if is_decorated
            && step.is_constant()
            && let Some(folded) =
                (DecoratedConversion { op: step.op, saturates, rounding }).fold(value, to)
        {
            return Ok(folded);
        }
        // OpenCL C has no casts between vectors, but a `convert_*` function for each.
        let is_opencl_function =
            !self.is_spirv_ir() && from != to && is_opencl_vector(from) && is_opencl_vector(to);
        if is_decorated
            || to.kind() == TypeKind::Target
            || is_opencl_function && !step.is_constant()
        {
            return self.builtin(step);
        }
        let is_narrowing = to.scalar_bits() < from.scalar_bits();
        let opcode = match step.op {
            Op::UConvert | Op::SConvert | Op::FConvert if from == to => return Ok(value),
            Op::FConvert if is_narrowing => Opcode::FPTrunc,
            Op::FConvert if to.scalar_bits() == 16 => {
                // Between half and bfloat, by way of the type that holds both exactly.
                let floats = from.with_scalar(self.cx.float());
                let wide = self.cast(step, Opcode::FPExt, value, floats)?;
                return self.cast(step, Opcode::FPTrunc, wide, to);
            }
            Op::UConvert | Op::SConvert if is_narrowing => Opcode::Trunc,
            op => CASTS.raise(op).unwrap_or(Opcode::Other),
        };
        self.cast(step, opcode, value, to)
    }

    /// A conversion that clamps, or rounds stochastically.
    pub(super) fn convert_small_float(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        match self.small_conversion(step) {
            Some(conversion) => self.call_small_conversion(step, conversion),
            None => self.builtin(step),
        }
    }

    /// What a conversion is, if it is from or to a type that LLVM lacks.
    fn small_conversion(&self, step: &Step<'m, 'c>) -> Option<Conversion> {
        let format_of = |ty: Id| number_format(self.scalar_def(ty)?);
        let from = format_of(self.type_id(Id(*step.args.first()?))?)?;
        let to = format_of(step.type_id()?)?;
        // Without its capability, `OpSConvert` and its kin take `i4` like any other integer.
        let is_ordinary = |format: Format| {
            format == Format::Int(4)
                && step.op.is_conversion()
                && !self.outline.capabilities.contains(&Capability::Int4TypeINTEL)
        };
        let is_small = |format: Format| format.is_small() && !is_ordinary(format);
        if !is_small(from) && !is_small(to) {
            return None;
        }
        let saturates =
            step.decorations.has(Decoration::SaturatedToLargestFloat8NormalConversionEXT);
        Conversion::of(step.op, from, to, saturates)
    }

    fn call_small_conversion(
        &mut self,
        step: &Step<'m, 'c>,
        conversion: Conversion,
    ) -> Result<Value<'c>> {
        let mut args = Vec::new();
        let mut params = Vec::new();
        for id in ids(step.args) {
            let arg = self.spelled_argument(id)?;
            args.push(arg.value);
            params.push(arg.spelling);
        }
        let name = mangle(&Signature { name: conversion.to_string(), params });
        self.call_named(&name, step.ty, &args)
    }

    pub(super) fn convert_pointer(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.operands(step.args)?;
        // Some producers convert an image to an integer with `OpConvertPtrToU`.
        if value.ty().kind() == TypeKind::Target || step.ty.kind() == TypeKind::Target {
            return self.builtin(step);
        }
        let opcode = match step.op {
            Op::ConvertPtrToU => Opcode::PtrToInt,
            Op::ConvertUToPtr => match self.addressed_variable(value) {
                Some(variable) if variable.ty() == step.ty => return Ok(variable),
                _ => Opcode::IntToPtr,
            },
            _ if value.ty() == step.ty && step.ty.space().is_some() => return Ok(value),
            _ => Opcode::AddrSpaceCast,
        };
        self.cast(step, opcode, value, step.ty)
    }

    /// The private variable whose whole address a number is. A table can hold such an address only
    /// by way of a number, and `@llvm.used` must list the variable itself.
    fn addressed_variable(&self, number: Value<'c>) -> Option<Value<'c>> {
        let is_address = number.is(Opcode::PtrToInt) && number.ty() == self.module.size_type();
        let variable = is_address.then(|| number.operand(0))?.as_global()?;
        (variable.space() == ir::space::PRIVATE).then_some(*variable)
    }

    pub(super) fn bitcast(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.operands(step.args)?;
        let from = value.ty();
        let to = step.ty;
        let addresses = |pointers: Type<'c>| pointers.with_scalar(self.module.size_type());
        match (from.space(), to.space()) {
            (Some(a), Some(b)) if a == b => self.pointer_bitcast(step, value),
            (Some(_), Some(_)) => self.cast(step, Opcode::AddrSpaceCast, value, to),
            _ if from == to => Ok(value),
            _ if from.kind() == TypeKind::Target || to.kind() == TypeKind::Target => {
                self.builtin(step)
            }
            (Some(_), None) if to.is_int() => self.cast(step, Opcode::PtrToInt, value, to),
            (None, Some(_)) if from.is_int() => self.cast(step, Opcode::IntToPtr, value, to),
            (Some(_), None) => {
                let address = self.cast(step, Opcode::PtrToInt, value, addresses(from))?;
                self.reinterpret(step, address, to)
            }
            (None, Some(_)) => {
                let address = self.reinterpret(step, value, addresses(to))?;
                self.cast(step, Opcode::IntToPtr, address, to)
            }
            (None, None) => self.reinterpret(step, value, to),
        }
    }

    /// Compatibility: a cast between pointers of one address space does nothing, but stays because
    /// the Khronos test SPV_INTEL_subgroups/untyped_read_write.ll looks for it.
    ///
    /// A third in a row goes, or each round trip would add one.
    fn pointer_bitcast(&self, step: &Step<'m, 'c>, value: Value<'c>) -> Result<Value<'c>> {
        let is_third = value.is(Opcode::BitCast) && value.operand(0).is(Opcode::BitCast);
        if is_third && value.ty() == step.ty && step.decorations.is_empty() {
            return Ok(value);
        }
        self.cast(step, Opcode::BitCast, value, step.ty)
    }

    /// The same bits as another type, of which neither is a pointer.
    fn reinterpret(
        &self,
        step: &Step<'m, 'c>,
        value: Value<'c>,
        to: Type<'c>,
    ) -> Result<Value<'c>> {
        if value.ty() == to { Ok(value) } else { self.cast(step, Opcode::BitCast, value, to) }
    }
}

/// Whether OpenCL C has this vector type.
fn is_opencl_vector(ty: Type<'_>) -> bool {
    ty.lanes().is_some_and(|lanes| VECTOR_LENGTHS.contains(&lanes))
        && matches!(ty.scalar_bits(), 8 | 16 | 32 | 64)
        && ty.element().kind() != TypeKind::BFloat
}
