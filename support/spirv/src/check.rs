//! Checks what a module declares against what its reader accepts.

use error::{Error, Kind, Result};

use crate::module::invalid;
use crate::{
    AddressingModel, Extension, Inst, InstructionSet, MemoryModel, Module, Op, Section, Target,
    string,
};

impl Module {
    /// Checks the version, the extensions, the instruction sets, the models, and the operands
    /// of the extensions' instructions.
    pub fn check_target(&self, target: Target) -> Result<()> {
        if self.version() > target.max_version {
            return Err(invalid(format!(
                "incorrect SPIR-V version number {:#} - it conflicts with maximum allowed version \
                 which is set to {:#}",
                self.version(),
                target.max_version
            )));
        }
        for inst in self.instructions() {
            if inst.op() != Op::Nop && inst.op().section() > Section::MemoryModel {
                break;
            }
            check_declaration(inst, target)?;
        }
        self.check_operand_rules()
    }
}

/// Checks an extension, an import or the memory model.
fn check_declaration(inst: Inst<'_>, target: Target) -> Result<()> {
    match (inst.op(), inst.operands()) {
        (Op::Extension, name) => check_extension(&string(name).0, target),
        (Op::ExtInstImport, name) => {
            let name = string(name).0;
            match InstructionSet::from_name(&name) {
                Some(_) => Ok(()),
                None => Err(bad_value(Kind::InvalidBuiltinSetName, name)),
            }
        }
        (Op::MemoryModel, &[addressing, _]) if addressing > AddressingModel::Physical64.0 => {
            Err(bad_value(Kind::InvalidAddressingModel, addressing))
        }
        (Op::MemoryModel, &[_, memory]) if memory > MemoryModel::Vulkan.0 => {
            Err(bad_value(Kind::InvalidMemoryModel, memory))
        }
        _ => Ok(()),
    }
}

fn check_extension(name: &str, target: Target) -> Result<()> {
    match Extension::from_name(name) {
        Some(extension) if target.allows(extension) => Ok(()),
        Some(_) => Err(invalid(format!(
            "input SPIR-V module uses extension '{name}' which were disabled by --spirv-ext option"
        ))
        .needing(name)),
        None => Err(invalid(format!("input SPIR-V module uses unknown extension '{name}'"))),
    }
}

/// The error for a value outside those that the kind's own text lists.
fn bad_value(kind: Kind, value: impl std::fmt::Display) -> Error {
    Error::new(kind, format!("Actual is {value}"))
}
