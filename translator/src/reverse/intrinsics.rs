//! Calls of LLVM's intrinsics, and the instructions that become one.

use error::Result;
use ir::{Function, Type, TypeKind, Value};
use spirv::Op;

use super::instructions::Step;
use super::{Reverse, ensure, invalid};

impl<'m, 'c> Reverse<'m, 'c> {
    /// The intrinsic that takes the place of a function of the module, unless its name is
    /// declared with another type. An intrinsic returns a literal struct, never a named one.
    pub(super) fn declare_intrinsic(
        &self,
        name: &str,
        signature: Type<'c>,
    ) -> Option<Function<'c>> {
        let mut result = signature.result();
        if result.kind() == TypeKind::Struct {
            result = self.cx.literal_struct(&result.fields().collect::<Vec<_>>(), false);
        }
        let signature = result.function(&signature.params(), false);
        match self.module.function(name) {
            Some(function) => (function.value_type() == signature).then_some(function),
            None => Some(self.module.add_function(name, signature)),
        }
    }

    /// An intrinsic, unless the module has given its name to something else.
    pub(super) fn checked_intrinsic(
        &self,
        name: &'static str,
        overloads: &[Type<'c>],
    ) -> Result<Function<'c>> {
        checked_intrinsic(self.module, name, overloads)
    }

    pub(super) fn call_intrinsic(
        &self,
        name: &'static str,
        overloads: &[Type<'c>],
        args: &[Value<'c>],
    ) -> Result<Value<'c>> {
        self.call(self.checked_intrinsic(name, overloads)?, args)
    }

    /// An instruction that is one intrinsic, with the same operands.
    pub(super) fn intrinsic_instruction(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let args = self.arguments(step.args)?;
        let ty = step.ty;
        let scalar = ty.scalar();
        let operand = args.first().map_or(ty, |arg| arg.ty());
        let (name, overload, is_suited) = match step.op {
            Op::BitReverse => ("llvm.bitreverse", Some(ty), scalar.is_int()),
            Op::ExpectKHR => ("llvm.expect", Some(ty), scalar.is_int()),
            Op::FmaKHR => ("llvm.fma", Some(ty), scalar.is_float()),
            Op::ArithmeticFenceEXT => ("llvm.arithmetic.fence", Some(ty), scalar.is_float()),
            Op::SaveMemoryINTEL => ("llvm.stacksave", Some(ty), ty.is_pointer()),
            Op::RestoreMemoryINTEL => ("llvm.stackrestore", Some(operand), operand.is_pointer()),
            _ => ("llvm.assume", None, true),
        };
        ensure(is_suited, "the instruction is not defined for this type")?;
        self.call_intrinsic(name, overload.as_slice(), &args)
    }

    /// `OpIAddCarry` and `OpISubBorrow`. Their second member is as wide as the first, where the
    /// intrinsics have an `i1`.
    pub(super) fn with_carry(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [left, right] = self.operands(step.args)?;
        let ty = left.ty();
        let is_suited = ty == right.ty() && ty.scalar().is_int();
        ensure(is_suited, "the operands must be integers of one type")?;
        let name = match step.op {
            Op::IAddCarry => "llvm.uadd.with.overflow",
            _ => "llvm.usub.with.overflow",
        };
        let pair = self.call_intrinsic(name, &[ty], &[left, right])?;
        let is_pair = pair.ty().len() == 2 && pair.ty().member(0) == Some(ty);
        ensure(is_pair, "an intrinsic is redeclared")?;
        let builder = &self.builder;
        let result = builder.extract_value(pair, &[0]);
        let carry = builder.resize(builder.extract_value(pair, &[1]), ty, false);
        let empty = self.cx.literal_struct(&[ty, ty], false).poison();
        Ok(builder.insert_value(builder.insert_value(empty, result, &[0]), carry, &[1]))
    }
}

/// Declares an intrinsic, unless the module has given its name to something else.
pub fn checked_intrinsic<'c>(
    module: &ir::Module<'c>,
    name: &'static str,
    overloads: &[Type<'c>],
) -> Result<Function<'c>> {
    match module.intrinsic(name, overloads).as_function() {
        Some(function) if function.is_used() || function.fits_intrinsic() => Ok(function),
        _ => Err(invalid(format!("{name} does not suit the operands, or is redefined"))),
    }
}
