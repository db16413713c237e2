//! Variables outside functions, and the linkage that they share with functions.

use error::Result;
use ir::{Global, Linkage, Type, TypeKind, Value, space};
use spirv::{Decoration, Id, Inst, LinkageType, Op};

use super::constants::has_zero;
use super::values::{EVERYWHERE, Entity};
use super::{Reverse, at, ensure, id_of, invalid};
use crate::tables::metadata;

/// The variables that LLVM joins when it links.
const APPENDING: [&str; 5] = [
    "llvm.used",
    "llvm.compiler.used",
    "llvm.global_ctors",
    "llvm.global_dtors",
    "llvm.global.annotations",
];

/// The LLVM linkage for a decoration's.
pub fn linkage(linkage: Option<LinkageType>, is_defined: bool) -> Linkage {
    match linkage {
        Some(LinkageType::Import) if is_defined => Linkage::AvailableExternally,
        Some(LinkageType::LinkOnceODR) if is_defined => Linkage::LinkOnceOdr,
        None | Some(LinkageType::Internal) if is_defined => Linkage::Internal,
        _ => Linkage::External,
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn declare_variables(&mut self) -> Result<()> {
        for &def in &self.outline.variables {
            if self.sampler_in(id_of(def)).is_none() {
                let value = *self.declare_variable(def).map_err(|error| at(def, error))?;
                self.entities[id_of(def) as usize] = Entity::Value { value, owner: EVERYWHERE };
            }
        }
        Ok(())
    }

    /// The `OpConstantSampler` that a variable holds. Such a variable has no counterpart.
    pub(super) fn sampler_in(&self, variable: u32) -> Option<Inst<'m>> {
        let def = self.index.def(Id(variable)).filter(|def| def.operand(0) == Some(0))?;
        let is_variable = matches!(def.op(), Op::Variable | Op::UntypedVariableKHR);
        let held = self.index.def(Id(initializer(def).filter(|_| is_variable)?))?;
        (held.op() == Op::ConstantSampler).then_some(held)
    }

    /// What a variable holds.
    pub(super) fn variable_type(&mut self, def: Inst<'m>) -> Result<Type<'c>> {
        let held = self.pointee(id_of(def));
        let ty = self.ty(held.ok_or_else(|| invalid("a variable must have a data type"))?)?;
        let is_data = ty.is_sized() || ty.is_aggregate();
        ensure(is_data && self.result_type(def)?.is_pointer(), "a variable must point to data")?;
        Ok(ty)
    }

    fn declare_variable(&mut self, def: Inst<'m>) -> Result<Global<'c>> {
        let (id, outline, ty) = (id_of(def), self.outline, self.variable_type(def)?);
        let (name, kind) = outline.symbol(id);
        let space = self.result_type(def)?.space().unwrap_or_default();
        let global = self.module.add_global("", ty, space);
        let builtin = outline.literal(id, Decoration::BuiltIn).map(spirv::BuiltIn);
        let name = builtin.map_or(name, |builtin| format!("__spirv_BuiltIn{builtin}"));
        let is_imported = kind == Some(LinkageType::Import) && initializer(def).is_none();
        let is_defined = builtin.is_none() && !is_imported;
        global.set_linkage(linkage(kind, is_defined));
        global.set_read_only(outline.has(id, Decoration::Constant));
        if is_defined && initializer(def).is_none() {
            ensure(ty.is_sized(), "a variable that is defined must have a size")?;
            let is_undefined =
                matches!(space, space::LOCAL | space::PRIVATE) && kind.is_none() || !has_zero(ty);
            global.set_initializer(if is_undefined { ty.poison() } else { ty.zero() });
            if kind == Some(LinkageType::Export) && !is_undefined && !global.is_read_only() {
                global.set_linkage(Linkage::Common);
            }
        }
        if is_defined && APPENDING.contains(&&*name) {
            global.set_linkage(Linkage::Appending);
        }
        if global.is_read_only() && ty.kind() == TypeKind::Array && ty.element() == self.cx.i8() {
            global.set_unnamed_addr();
        }
        self.claim_name(*global, &name);
        Ok(global)
    }

    /// Names a function or a variable. One that links takes its name from one that does not.
    pub(super) fn claim_name(&self, global: Value<'c>, name: &str) {
        if global.named(name).name_bytes() == name.as_bytes() || global.linkage().is_local() {
            return;
        }
        let function = self.module.function(name).map(|function| *function);
        let holder = function.or_else(|| self.module.global(name).map(|global| *global));
        if let Some(holder) = holder.filter(|holder| holder.linkage().is_local()) {
            holder.named("");
            global.named(name);
            holder.named(name);
        }
    }

    pub(super) fn initialize_variables(&mut self) -> Result<()> {
        for &def in &self.outline.variables {
            if let Some(global) = self.known(id_of(def)).and_then(Value::as_global) {
                self.initialize(def, global).map_err(|error| at(def, error))?;
                self.define_reached()?;
            }
        }
        Ok(())
    }

    fn initialize(&mut self, def: Inst<'m>, global: Global<'c>) -> Result<()> {
        let id = id_of(def);
        if let Some(initializer) = initializer(def)
            && !self.outline.has(id, Decoration::BuiltIn)
        {
            let value = self.value(initializer)?;
            ensure(value.is_constant(), "LLVM has no constant for this variable's initialiser")?;
            ensure(
                value.ty() == global.value_type(),
                "the initialiser must have the variable's type",
            )?;
            global.set_initializer(value);
        }
        global.aligned(self.alignment(id)?);
        if let Some(pipe) = self.outline.literal(id, Decoration::IOPipeStorageINTEL) {
            global.set_metadata(metadata::IO_PIPE, self.cx.int_node(&[pipe]));
        }
        self.add_variable_attributes(id, *global);
        if !self.outline.has(id, Decoration::BuiltIn) {
            self.annotate_global(id, *global);
        }
        self.list_decorations(id, *global)
    }
}

/// The id of a variable's initialiser.
pub fn initializer(variable: Inst<'_>) -> Option<u32> {
    variable.operand(if variable.op() == Op::Variable { 1 } else { 2 })
}
