//! Built-in variables, which LLVM IR has as globals or reads through SPIR-V calls.

use error::{Error, Kind, Result};
use ir::{Module, Type, Value, space};
use passes::DIMENSIONS;
use passes::spirv_call::{self, Name};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::memory_access::ALIGNED;
use spirv::{BuiltIn, Decoration, Extension, Id, LinkageType, Op, StorageClass};

use super::Emitter;
use super::callees::Callee;
use super::infer::Ty;

/// The id of each built-in variable, and the type of its value.
#[derive(Default)]
pub struct BuiltinVariables(FxHashMap<BuiltIn, (Id, Ty)>);

/// The built-in variable that a global is named after.
pub fn builtin_named(symbol: &str) -> Option<BuiltIn> {
    Name::parse(symbol).filter(|name| !name.is_mangled)?.variable()
}

/// Refuses the globals that are deprecated built-in variables, and quotes their declarations.
pub fn refuse_deprecated(module: &Module<'_>) -> Result<()> {
    for global in module.globals() {
        if let Some(builtin) = builtin_named(&global.name()) {
            check_not_deprecated(builtin)
                .map_err(|error| error.detail(format!("Ref LLVM Value:\n{}", *global)))?;
        }
    }
    Ok(())
}

fn check_not_deprecated(builtin: BuiltIn) -> Result<()> {
    if matches!(builtin, BuiltIn::SubDeviceIDINTEL | BuiltIn::GlobalHWThreadIDINTEL) {
        let extension = Extension::INTEL_hw_thread_queries;
        return Err(Error::new(Kind::DeprecatedExtension, extension.name())
            .help(format!("no option allows it: remove the use of {builtin}")));
    }
    Ok(())
}

/// The type of the variable that a function reads. With a parameter it reads one dimension.
fn variable_type<'c>(result: Type<'c>, parameters: &[Type<'c>]) -> Result<Type<'c>> {
    match parameters {
        [] if result.scalar().is_int() => Ok(result),
        [lane] if result.is_int() && lane.is_int() && !lane.is_bool() => {
            Ok(result.vector(DIMENSIONS))
        }
        _ => Err(Error::new(Kind::InvalidLlvmModule, "no built-in variable has this signature")),
    }
}

impl<'c> Emitter<'_, 'c> {
    /// Declares the variables that only calls read.
    pub(super) fn declare_builtin_variables(&mut self) -> Result<()> {
        for function in self.module.functions().filter(|function| function.is_declaration()) {
            let Callee::Variable(builtin) = self.typing.callee(function) else { continue };
            let parameters: Vec<_> = function.params().map(Value::ty).collect();
            let ty = variable_type(function.result_type(), &parameters);
            let declared = ty.and_then(|ty| self.builtin_variable(builtin, ty));
            declared.map_err(|error| error.in_function(function.name()))?;
        }
        Ok(())
    }

    fn builtin_variable(&mut self, builtin: BuiltIn, ty: Type<'c>) -> Result<()> {
        if self.builtin_variables.0.contains_key(&builtin) {
            return Ok(());
        }
        let to = self.fixed(ty);
        let pointer = self.typing.arena.pointer(space::INPUT, to);
        let type_id = self.type_id(pointer)?;
        let (op, operands) = self.variable_operands(pointer, StorageClass::Input, None)?;
        let id = self.declare(op, Some(type_id), &operands);
        let name = spirv_call::variable_name(builtin);
        self.name(id, name.as_bytes());
        self.link(id, name.as_bytes(), LinkageType::Import)?;
        self.decorate(id, Decoration::Constant, &[]);
        self.mentions.add_variable(id, StorageClass::Input, None);
        self.register_builtin(builtin, id, to)
    }

    /// Marks a variable, whose value has the type `ty`, as a built-in. Calls read the first such.
    pub(super) fn register_builtin(&mut self, builtin: BuiltIn, id: Id, ty: Ty) -> Result<()> {
        check_not_deprecated(builtin)?;
        self.decorate(id, Decoration::BuiltIn, &[builtin.0]);
        self.builtin_variables.0.entry(builtin).or_insert((id, ty));
        Ok(())
    }

    pub(super) fn read_builtin(&mut self, call: Value<'c>, builtin: BuiltIn) -> Result<Id> {
        let (variable, declared) = self.builtin_variables.0[&builtin];
        let arguments: SmallVec<[_; 1]> = call.args().map(Value::ty).collect();
        let llvm = variable_type(call.ty(), &arguments)?;
        let ty = self.fixed(llvm);
        if ty != declared {
            let message = format!("the built-in variable {builtin} is read with two types");
            return Err(Error::new(Kind::InvalidLlvmModule, message));
        }
        self.mentions.mention(variable);
        let whole =
            self.emit(Op::Load, ty, &words![variable, ALIGNED, self.module.align_of(llvm)])?;
        let Some(index) = call.args().next() else { return Ok(whole) };

        // Beyond the third dimension a size is 1 and an id is 0.
        let is_size = matches!(builtin, BuiltIn::GlobalSize | BuiltIn::NumWorkgroups)
            || matches!(builtin, BuiltIn::WorkgroupSize | BuiltIn::EnqueuedWorkgroupSize);
        let result = self.fixed(call.ty());
        let (is_valid, lane) = match index.as_int() {
            Some(number) => {
                let is_valid = number < DIMENSIONS.into();
                let lane = if is_valid { number as u32 } else { 0 };
                let lane = self.emit(Op::CompositeExtract, result, &words![whole, lane])?;
                // Compatibility: the `OpSelect` stays although its condition is known, because
                // the Khronos test builtin-get-global-id.ll looks for `select i1 true`.
                (self.value(self.cx.const_bool(is_valid))?, lane)
            }
            None => {
                let flag = self.fixed(self.cx.bool());
                let index_type = self.fixed(index.ty());
                let id = self.value(index)?;
                let limit = index.ty().const_int(DIMENSIONS.into());
                let limit = self.value(limit)?;
                let is_valid = self.emit(Op::ULessThan, flag, &words![id, limit])?;
                let zero = self.value(index.ty().zero())?;
                let safe = self.emit(Op::Select, index_type, &words![is_valid, id, zero])?;
                (is_valid, self.emit(Op::VectorExtractDynamic, result, &words![whole, safe])?)
            }
        };
        let otherwise = self.value(call.ty().const_int(is_size.into()))?;
        self.emit(Op::Select, result, &words![is_valid, lane, otherwise])
    }
}
