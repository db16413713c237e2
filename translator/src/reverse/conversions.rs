//! Conversions and casts.

use error::Result;
use ir::{Builder, Opcode, Type, TypeKind, Value};
use passes::builtins::mangle::{Signature, mangle};
use spirv::{Capability, Decoration, Op};

use super::instructions::Step;
use super::types::format;
use super::{Reverse, ensure, first};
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
        ensure(
            Builder::can_cast(opcode, value.ty(), to),
            "the operand cannot become the result type",
        )?;
        Ok(self.unfolded(step, |builder| builder.cast(opcode, value, to)))
    }

    pub(super) fn convert(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        if let Some(call) = self.small_conversion(step)? {
            return Ok(call);
        }
        let [value] = self.values(step.args)?;
        let (from, to) = (value.ty(), step.ty);
        let is_decorated = self.outline.decorations(step.id).iter().any(|found| {
            matches!(found.0, Decoration::SaturatedConversion | Decoration::FPRoundingMode)
        });
        let is_opencl =
            !self.is_spirv_ir() && from != to && is_opencl_vector(from) && is_opencl_vector(to);
        if is_decorated || to.kind() == TypeKind::Target || is_opencl && !step.is_constant() {
            return self.builtin(step);
        }
        let is_narrowing = to.scalar_bits() < from.scalar_bits();
        let opcode = match step.op {
            Op::UConvert | Op::SConvert | Op::FConvert if from == to => return Ok(value),
            Op::FConvert if is_narrowing => Opcode::FPTrunc,
            Op::FConvert if to.scalar_bits() == 16 => {
                // Between half and bfloat, by way of the type that holds both exactly.
                let wide =
                    self.cast(step, Opcode::FPExt, value, from.with_scalar(self.cx.float()))?;
                return self.cast(step, Opcode::FPTrunc, wide, to);
            }
            Op::UConvert | Op::SConvert if is_narrowing => Opcode::Trunc,
            op => CASTS.raise(op).unwrap_or(Opcode::Other),
        };
        self.cast(step, opcode, value, to)
    }

    /// The call for a conversion from or to a type that LLVM lacks; `None` for any other.
    pub(super) fn small_conversion(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        let format = |ty: Option<u32>| format(self.scalar_def(ty?)?);
        let from = format(self.type_id(first::<1>(step.args)?[0]));
        let sides =
            from.zip(format(Some(step.type_id()))).filter(|(a, b)| a.is_small() || b.is_small());
        let Some((from, to)) = sides else { return Ok(None) };
        // Without its capability, an integer of four bits is like one of any other width.
        let has_int4 = || self.outline.capabilities.contains(&Capability::Int4TypeINTEL);
        let is_small = |side: Format| side.is_small() && (side != Format::Int(4) || has_int4());
        if step.op.0 <= Op::FConvert.0 && !is_small(from) && !is_small(to) {
            return Ok(None);
        }
        let saturation = Decoration::SaturatedToLargestFloat8NormalConversionEXT;
        let Some(conversion) =
            Conversion::of(step.op, from, to, self.outline.has(step.id, saturation))
        else {
            return Ok(None);
        };
        let args = step.args.iter().map(|&id| self.argument(id)).collect::<Result<Vec<_>>>()?;
        let (values, params): (Vec<_>, _) =
            args.into_iter().map(|arg| (arg.value, arg.spelling)).unzip();
        let name = mangle(&Signature { name: conversion.to_string(), params });
        self.call_named(&name, step.ty, &values).map(Some)
    }

    pub(super) fn convert_pointer(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.values(step.args)?;
        let opcode = match step.op {
            // Some producers take the number of an image so.
            _ if [value.ty(), step.ty].iter().any(|ty| ty.kind() == TypeKind::Target) => {
                return self.builtin(step);
            }
            Op::ConvertPtrToU => Opcode::PtrToInt,
            Op::ConvertUToPtr => Opcode::IntToPtr,
            _ if value.ty() == step.ty && step.ty.space().is_some() => return Ok(value),
            _ => Opcode::AddrSpaceCast,
        };
        self.cast(step, opcode, value, step.ty)
    }

    pub(super) fn bitcast(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.values(step.args)?;
        let (from, to) = (value.ty(), step.ty);
        let integers = |pointers: Type<'c>| pointers.with_scalar(self.module.size_type());
        let reshaped = |value: Value<'c>, to| match value.ty() == to {
            true => Ok(value),
            false => self.cast(step, Opcode::BitCast, value, to),
        };
        let is_cast = |value: Value<'c>| value.is(Opcode::BitCast);
        match (from.space(), to.space()) {
            // Compatibility: a cast between pointers stays, though it does nothing. A third in a
            // row goes, or each trip forward would add one.
            (Some(_), Some(_))
                if from == to
                    && is_cast(value)
                    && is_cast(value.operand(0))
                    && self.outline.decorations(step.id).is_empty() =>
            {
                Ok(value)
            }
            (Some(from), Some(to)) if from == to => {
                self.cast(step, Opcode::BitCast, value, step.ty)
            }
            (Some(_), Some(_)) => self.cast(step, Opcode::AddrSpaceCast, value, to),
            _ if from == to => Ok(value),
            _ if from.kind() == TypeKind::Target || to.kind() == TypeKind::Target => {
                self.builtin(step)
            }
            (Some(_), None) if to.is_int() => self.cast(step, Opcode::PtrToInt, value, to),
            (None, Some(_)) if from.is_int() => self.cast(step, Opcode::IntToPtr, value, to),
            (Some(_), None) => {
                reshaped(self.cast(step, Opcode::PtrToInt, value, integers(from))?, to)
            }
            (None, Some(_)) => {
                self.cast(step, Opcode::IntToPtr, reshaped(value, integers(to))?, to)
            }
            (None, None) => reshaped(value, to),
        }
    }
}

/// Whether OpenCL C has this vector type, and so a `convert_*` function for it.
fn is_opencl_vector(ty: Type<'_>) -> bool {
    matches!(ty.lanes(), Some(2 | 3 | 4 | 8 | 16))
        && matches!(ty.scalar_bits(), 8 | 16 | 32 | 64)
        && ty.element().kind() != TypeKind::BFloat
}
