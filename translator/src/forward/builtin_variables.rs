//! Built-in variables that are read through calls.

use error::{Error, Kind, Result};
use ir::{Type, Value, space};
use spirv::memory_access::ALIGNED;
use spirv::{BuiltIn, Decoration, Id, LinkageType, Op, StorageClass};

use crate::forward::Emitter;
use crate::forward::callees::Callee;

const DIMENSIONS: u32 = 3;

/// A function with a parameter reads one dimension.
fn variable_type(result: Type<'_>, parameters: usize) -> Result<Type<'_>> {
    match parameters {
        0 if result.scalar().is_int() => Ok(result),
        1 if result.is_int() => Ok(result.vector(DIMENSIONS)),
        _ => Err(Error::new(Kind::InvalidLlvmModule, "no built-in variable has this signature")),
    }
}

impl<'c> Emitter<'_, 'c> {
    pub(in crate::forward) fn builtin_variables(&mut self) -> Result<()> {
        for function in self.module.functions().filter(|function| function.is_declaration()) {
            let Callee::Variable(builtin) = self.typing.callee(function) else { continue };
            let ty = variable_type(function.result_type(), function.params().len());
            let declared = ty.and_then(|ty| self.builtin_variable(builtin, ty));
            declared.map_err(|error| error.in_function(function.name()))?;
        }
        Ok(())
    }

    fn builtin_variable(&mut self, builtin: BuiltIn, ty: Type<'c>) -> Result<()> {
        if self.builtins.contains_key(&builtin) {
            return Ok(());
        }
        let to = self.fixed(ty);
        let pointer = self.typing.arena.pointer(space::INPUT, to);
        let type_id = self.type_id(pointer)?;
        let (op, operands) = self.variable_operands(pointer, StorageClass::Input, None)?;
        let id = self.declare(op, Some(type_id), &operands);
        let is_mask = (BuiltIn::SubgroupEqMask..=BuiltIn::SubgroupLtMask).contains(&builtin);
        let suffix = if is_mask && !builtin.to_string().ends_with("KHR") { "KHR" } else { "" };
        let name = format!("__spirv_BuiltIn{builtin}{suffix}");
        self.name(id, name.as_bytes());
        self.link(id, name.as_bytes(), LinkageType::Import)?;
        self.decorate(id, Decoration::Constant, &[]);
        self.decorate_builtin(id, builtin)?;
        self.mentions.add_variable(id, StorageClass::Input, None);
        self.builtins.insert(builtin, (id, to));
        Ok(())
    }

    pub(in crate::forward) fn read_builtin(
        &mut self,
        call: Value<'c>,
        builtin: BuiltIn,
    ) -> Result<Id> {
        let (variable, declared) = self.builtins[&builtin];
        let llvm = variable_type(call.ty(), call.args().len())?;
        let ty = self.fixed(llvm);
        if ty != declared {
            let message = format!("the built-in variable {builtin} is read with two types");
            return Err(Error::new(Kind::InvalidLlvmModule, message));
        }
        self.mention(variable);
        let whole =
            self.put(Op::Load, ty, &words![variable, ALIGNED, self.module.align_of(llvm)])?;
        let Some(index) = call.args().next() else { return Ok(whole) };

        // Beyond the third dimension a size is 1 and an id is 0.
        let is_size = matches!(builtin, BuiltIn::GlobalSize | BuiltIn::NumWorkgroups)
            || matches!(builtin, BuiltIn::WorkgroupSize | BuiltIn::EnqueuedWorkgroupSize);
        let result = self.fixed(call.ty());
        let (is_valid, lane) = match index.as_int() {
            Some(number) => {
                let is_valid = number < DIMENSIONS.into();
                let lane = if is_valid { number as u32 } else { 0 };
                let lane = self.put(Op::CompositeExtract, result, &words![whole, lane])?;
                // Compatibility: the selection stays, although its condition is known.
                (self.value(self.cx.const_bool(is_valid))?, lane)
            }
            None => {
                let (flag, index_type) = (self.fixed(self.cx.bool()), self.fixed(index.ty()));
                let (id, limit) = (self.value(index)?, index.ty().const_int(DIMENSIONS.into()));
                let limit = self.value(limit)?;
                let is_valid = self.put(Op::ULessThan, flag, &words![id, limit])?;
                let zero = self.value(index.ty().zero())?;
                let safe = self.put(Op::Select, index_type, &words![is_valid, id, zero])?;
                (is_valid, self.put(Op::VectorExtractDynamic, result, &words![whole, safe])?)
            }
        };
        let otherwise = self.value(call.ty().const_int(is_size.into()))?;
        self.put(Op::Select, result, &words![is_valid, lane, otherwise])
    }
}
