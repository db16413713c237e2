//! What a module says before its types: entry points, modes and decorations.

use error::Result;
use rustc_hash::FxHashSet;

use super::Validator;
use crate::{
    AddressingModel, BuiltIn, Capability, ClOp, Decoration, ExecutionMode, Id, Inst, LinkageType,
    Op, Scope, StorageClass, Version, string_bytes,
};

#[derive(Default)]
pub struct Annotations {
    entry_points: FxHashSet<u32>,
    entry_names: FxHashSet<Vec<u8>>,
    imports: FxHashSet<u32>,
    builtins: FxHashSet<u32>,
}

impl Annotations {
    pub fn is_entry_point(&self, id: u32) -> bool {
        self.entry_points.contains(&id)
    }

    pub fn is_builtin(&self, id: u32) -> bool {
        self.builtins.contains(&id)
    }

    pub fn is_imported(&self, id: u32) -> bool {
        self.imports.contains(&id)
    }
}

impl<'m> Validator<'m> {
    pub(super) fn annotation(&mut self, inst: Inst<'m>) -> Result<()> {
        match (inst.op(), inst.operands()) {
            (Op::MemoryModel, &[addressing, _]) if addressing == AddressingModel::Physical32.0 => {
                self.address_width = 32;
            }
            (Op::EntryPoint, [_, function, name @ ..]) => {
                let is_new = self.annotations.entry_names.insert(string_bytes(name).0);
                ensure!(is_new, "two kernels cannot have the same name");
                ensure!(self.types.of(*function).op == Op::TypeVoid, "a kernel must return void");
                self.annotations.entry_points.insert(*function);
            }

            (Op::ExecutionMode, [_, mode, sizes @ ..]) if *mode == ExecutionMode::LocalSize.0 => {
                ensure!(!sizes.contains(&0), "a work-group cannot be empty");
            }
            (Op::Decorate | Op::DecorateId, [target, kind, parameters @ ..])
                if *kind != Decoration::Alignment.0 =>
            {
                let Some(target) = self.index.def(Id(*target)) else { return Ok(()) };
                if inst.op() == Op::DecorateId {
                    let mut operands = parameters.iter().filter_map(|&id| self.index.def(Id(id)));
                    ensure!(
                        operands.all(|operand| operand.offset() < target.offset()),
                        "its operand must be declared before what it decorates"
                    );
                }
                self.decoration(target, Decoration(*kind), parameters)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn decoration(&mut self, target: Inst<'m>, kind: Decoration, parameters: &[u32]) -> Result<()> {
        let op = target.op();
        let id = target.result().map_or(0, |id| id.0);
        let is_variable = matches!(op, Op::Variable | Op::UntypedVariableKHR);
        let suits = match kind {
            Decoration::LinkageAttributes => {
                if parameters.last() == Some(&LinkageType::Import.0) {
                    self.annotations.imports.insert(id);
                }
                true
            }
            Decoration::SpecId => {
                matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse)
            }
            Decoration::BuiltIn => {
                // These need an extension for shaders, and no capability shows it.
                let name = parameters.first().and_then(|&number| BuiltIn(number).name());
                ensure!(!name.is_some_and(|name| name.ends_with("AMD")), "only shaders have it");
                self.annotations.builtins.insert(id);
                is_variable || self.is_constant(id)
            }
            Decoration::Uniform | Decoration::UniformId => {
                let is_scope = |&scope| {
                    self.constant(scope).is_none_or(|value| Scope(value as u32).name().is_some())
                };
                ensure!(parameters.iter().all(is_scope), "its operand must be a scope");
                !matches!(self.types.of(id).op, Op::Nop | Op::TypeVoid)
            }
            Decoration::Constant => is_variable,
            Decoration::CPacked => op == Op::TypeStruct,
            Decoration::Restrict
            | Decoration::Aliased
            | Decoration::Volatile
            | Decoration::Coherent => {
                (is_variable || op == Op::FunctionParameter) && self.types.of(id).is_pointer()
            }
            Decoration::NoSignedWrap | Decoration::NoUnsignedWrap => {
                matches!(op, Op::IAdd | Op::ISub | Op::IMul | Op::ShiftLeftLogical | Op::SNegate)
                    || op == Op::ExtInst
            }
            Decoration::NonWritable => {
                let class = self.types.of(id).storage_class();
                op == Op::Variable
                    && matches!(class, Some(StorageClass::Function | StorageClass::Private))
                    && self.module.version() >= Version::V1_4
            }
            // These describe the images, buffers and matrices of shaders.
            Decoration::NonReadable
            | Decoration::RowMajor
            | Decoration::ColMajor
            | Decoration::MatrixStride => false,
            Decoration::FPRoundingMode => self.rounds(target),
            _ => true,
        };
        ensure!(suits, "an Op{op} cannot have it");
        Ok(())
    }

    /// Whether the instruction takes a rounding mode.
    fn rounds(&self, inst: Inst<'m>) -> bool {
        let is_root = matches!(self.opencl_instruction(inst), Some((ClOp::sqrt, _)));
        match inst.op() {
            Op::UConvert | Op::SConvert => false,
            op if op == Op::FDiv || is_root => self.declares(Capability::RoundedDivideSqrtINTEL),
            op => op.is_conversion(),
        }
    }
}
