//! Calls of functions, of pointers to functions, of inline assembly and of intrinsics.

use error::Result;
use ir::{Convention, Function, Slot, Type, TypeKind, Value};
use smallvec::SmallVec;
use spirv::{Decoration, FunctionParameterAttribute, Op};

use super::attributes::Attributes;
use super::instructions::Step;
use super::{Reverse, ensure, first, invalid};

pub type Arguments<'c> = SmallVec<[Value<'c>; 8]>;

const MISMATCH: &str = "the arguments must have the types of the parameters";

impl<'m, 'c> Reverse<'m, 'c> {
    fn arguments(&mut self, ids: &[u32]) -> Result<Arguments<'c>> {
        ids.iter().map(|&id| self.value(id)).collect()
    }

    /// A direct call, if the arguments suit.
    pub(super) fn call(&self, callee: Function<'c>, args: &[Value<'c>]) -> Result<Value<'c>> {
        ensure(callee.params().map(Value::ty).eq(args.iter().map(|arg| arg.ty())), MISMATCH)?;
        Ok(self.builder.call(callee, args))
    }

    pub(super) fn direct_call(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let callee = self.function(first::<1>(step.args)?[0])?;
        let args = self.arguments(&step.args[1..])?;
        let call = self.call(callee, &args)?;
        if callee.convention() != Convention::C {
            call.copy_attributes(*callee);
        }

        Ok(call)
    }

    pub(super) fn indirect_call(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [callee] = self.values(step.args)?;
        let (ids, args) = (&step.args[1..], self.arguments(&step.args[1..])?);
        ensure(callee.ty().is_pointer(), "the callee must be a pointer")?;
        let call = self.builder.call_value(signature(step.ty, &args)?, callee, &args);
        call.set_convention(Convention::SpirFunc);
        let mut all = Attributes::new();
        for &decorated in self.outline.decorations(step.id) {
            if let (Decoration::ArgumentAttributeINTEL, &[index, kind, ..]) = decorated {
                let (&id, arg) = ids
                    .iter()
                    .zip(&args)
                    .nth(index as usize)
                    .ok_or_else(|| invalid("an attribute is on no argument"))?;
                let attribute = self.parameter_attribute(
                    FunctionParameterAttribute(kind),
                    id,
                    Slot::Param(index),
                    arg.ty(),
                )?;
                all.extend(attribute.map(|attribute| (Slot::Param(index), attribute)));
            }
        }
        call.add_attributes(&all);
        Ok(call)
    }

    pub(super) fn assembly_call(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let ([id], ids) = (first(step.args)?, &step.args[1..]);
        let def = self.def(id)?;
        let (Op::AsmINTEL, [_, _, strings @ ..]) = (def.op(), def.operands()) else {
            return Err(invalid("the first operand must be an OpAsmINTEL"));
        };
        let (text, rest) = spirv::string(strings);
        let (constraints, args) = (spirv::string(rest).0, self.arguments(ids)?);
        let signature = signature(step.ty, &args)?;
        ensure(signature.fits_constraints(&constraints), "the constraints must suit the operands")?;
        let has_effects = self.outline.has(id, Decoration::SideEffectsINTEL);
        let assembly = signature.inline_asm(&text, &constraints, has_effects);
        let call = self.builder.call_value(signature, assembly, &args);
        // LLVM must be told what an operand in memory holds.
        let mut all = Attributes::new();
        let is_argument = |rule: &&str| rule.contains('*') || !rule.starts_with(['=', '~']);
        for ((index, &id), rule) in (0..).zip(ids).zip(constraints.split(',').filter(is_argument)) {
            if rule.contains('*') {
                let ty = self.pointee(id).map_or(Ok(self.cx.i8()), |ty| self.ty(ty))?;
                all.push((Slot::Param(index), self.cx.type_attribute("elementtype", ty)));
            }
        }
        call.add_attributes(&all);
        Ok(call)
    }

    /// The function of this name for these arguments, declared if there is none.
    pub(super) fn declare(
        &self,
        name: &str,
        result: Type<'c>,
        args: &[Value<'c>],
    ) -> Result<Function<'c>> {
        let signature = signature(result, args)?;
        let found = self.module.function(name).filter(|found| found.value_type() == signature);
        Ok(found.unwrap_or_else(|| self.module.add_function(name, signature)))
    }

    /// Calls a built-in function that the catalog does not have.
    pub(super) fn call_named(
        &self,
        name: &str,
        result: Type<'c>,
        args: &[Value<'c>],
    ) -> Result<Value<'c>> {
        let function = self.declare(name, result, args)?;
        if !function.is_used() {
            function.set_convention(Convention::SpirFunc);
            function.add_flag(Slot::Function, "nounwind");
        }
        Ok(self.builder.call(function, args))
    }

    /// An intrinsic, unless the module has given its name to something else.
    pub(super) fn checked_intrinsic(
        &self,
        name: &'static str,
        overloads: &[Type<'c>],
    ) -> Result<Function<'c>> {
        let function = self.module.intrinsic(name, overloads).as_function();
        let function = function.filter(|function| function.is_used() || function.fits_intrinsic());
        function
            .ok_or_else(|| invalid(format!("{name} does not suit the operands, or is redefined")))
    }

    pub(super) fn intrinsic(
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
        let (ty, scalar) = (step.ty, step.ty.scalar());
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
        self.intrinsic(name, overload.as_slice(), &args)
    }
}

fn signature<'c>(result: Type<'c>, args: &[Value<'c>]) -> Result<Type<'c>> {
    ensure(result.kind() != TypeKind::Function, "a result cannot be a function")?;
    Ok(result.function(&args.iter().map(|arg| arg.ty()).collect::<SmallVec<[_; 8]>>(), false))
}
