//! Variables outside functions, and the linkage that they share with functions.

use error::Result;
use ir::{Global, Linkage, Type, TypeKind, Value, space};
use passes::claim_name;
use passes::spirv_call::Operation;
use spirv::{BuiltIn, Decoration, Id, Inst, LinkageType, Op, StorageClass};

use super::constants::has_zero;
use super::values::Entity;
use super::{Reverse, at, ensure, invalid};
use crate::tables::attributes::COMMON_INITIALIZER;
use crate::tables::metadata;
use crate::tables::metadata::needs_listing;

/// The section of the variables that are for the compiler, and are not emitted.
pub const METADATA_SECTION: &str = "llvm.metadata";

/// The variables that LLVM joins when it links, with their sections.
const APPENDING: [(&str, Option<&str>); 5] = [
    ("llvm.used", Some(METADATA_SECTION)),
    ("llvm.compiler.used", Some(METADATA_SECTION)),
    ("llvm.global.annotations", Some(METADATA_SECTION)),
    ("llvm.global_ctors", None),
    ("llvm.global_dtors", None),
];

/// The LLVM linkage for a decoration's.
pub fn linkage(linkage: Option<LinkageType>, is_defined: bool) -> Linkage {
    if !is_defined {
        return Linkage::External;
    }
    match linkage {
        Some(LinkageType::Import) => Linkage::AvailableExternally,
        Some(LinkageType::LinkOnceODR) => Linkage::LinkOnceOdr,
        Some(LinkageType::WeakAMD) => Linkage::Weak,
        None | Some(LinkageType::Internal) => Linkage::Internal,
        Some(_) => Linkage::External,
    }
}

/// The id of a variable's initialiser.
pub fn initializer(variable: Inst<'_>) -> Option<Id> {
    match (variable.op(), variable.operands()) {
        (Op::Variable, &[_, id, ..]) | (Op::UntypedVariableKHR, &[_, _, id, ..]) => Some(Id(id)),
        _ => None,
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn declare_variables(&mut self) -> Result<()> {
        for &(id, def) in &self.outline.variables {
            if self.sampler_in(id).is_none() {
                let global = self.declare_variable(id, def).map_err(|error| at(def, error))?;
                self.values.set(id, Entity::Global(*global));
            }
        }
        Ok(())
    }

    /// The `OpConstantSampler` that a variable holds. Such a variable has no counterpart.
    pub(super) fn sampler_in(&self, variable: Id) -> Option<Inst<'m>> {
        let def = self.index.def(variable)?;
        let held = self.index.def(initializer(def)?)?;
        let is_constant = def.operand(0) == Some(StorageClass::UniformConstant.0);
        (is_constant && held.op() == Op::ConstantSampler).then_some(held)
    }

    /// What a variable holds.
    pub(super) fn variable_type(&mut self, id: Id, def: Inst<'m>) -> Result<Type<'c>> {
        let ty =
            self.pointee_type(id)?.ok_or_else(|| invalid("a variable must have a data type"))?;
        let is_data = ty.is_sized() || ty.is_aggregate();
        ensure(is_data && self.result_type(def)?.is_pointer(), "a variable must point to data")?;
        Ok(ty)
    }

    fn declare_variable(&mut self, id: Id, def: Inst<'m>) -> Result<Global<'c>> {
        let ty = match self.default_array(id)? {
            Some(array) => array,
            None => self.variable_type(id, def)?,
        };
        let space = self.result_type(def)?.space().unwrap_or_default();
        let decorations = self.outline.decorations(id);
        let global = self.module.add_global("", ty, space);
        global.set_read_only(decorations.has(Decoration::Constant));
        if global.is_read_only() && ty.kind() == TypeKind::Array && ty.element() == self.cx.i8() {
            global.set_unnamed_addr();
        }
        // The device gives a built-in variable its value, and in LLVM IR its name says which.
        if let Some(builtin) = decorations.literal(Decoration::BuiltIn) {
            claim_name(self.module, *global, &Operation::Variable(BuiltIn(builtin)).to_string());
            return Ok(global);
        }
        let (name, kind) = self.outline.symbol(id);
        let has_initializer = initializer(def).is_some();
        let is_defined = has_initializer || kind != Some(LinkageType::Import);
        let list = APPENDING.iter().find(|row| is_defined && row.0 == name);
        global.set_linkage(list.map_or(linkage(kind, is_defined), |_| Linkage::Appending));
        if is_defined && !has_initializer {
            set_default_initializer(global, space, kind)?;
        }
        if let Some(&(_, Some(section))) = list {
            global.set_section(section);
        }
        claim_name(self.module, *global, &name);
        Ok(global)
    }

    pub(super) fn initialize_variables(&mut self) -> Result<()> {
        for &(id, def) in &self.outline.variables {
            if let Some(global) = self.known(id).and_then(Value::as_global) {
                self.initialize_variable(id, def, global).map_err(|error| at(def, error))?;
                self.define_reached()?;
            }
        }
        Ok(())
    }

    fn initialize_variable(&mut self, id: Id, def: Inst<'m>, global: Global<'c>) -> Result<()> {
        let decorations = self.outline.decorations(id);
        let is_builtin = decorations.has(Decoration::BuiltIn);
        if !is_builtin && let Some(initializer) = initializer(def) {
            let value = self.default_initializer(id, initializer, global.value_type())?;
            ensure(value.is_constant(), "LLVM has no constant for this variable's initialiser")?;
            let is_matched = value.ty() == global.value_type();
            ensure(is_matched, "the initialiser must have the variable's type")?;
            global.set_initializer(value);
            let may_be_common =
                global.linkage() == Linkage::External && !global.is_read_only() && value.is_zero();
            if may_be_common && self.outline.name(initializer) == COMMON_INITIALIZER {
                global.set_linkage(Linkage::Common);
            }
            if global.linkage() == Linkage::Appending {
                name_members(value);
            }
        }
        self.note_volatile(id, *global);
        if let Some(bytes) = self.alignment(decorations)? {
            global.aligned(bytes);
        }
        if let Some(pipe) = decorations.literal(Decoration::IOPipeStorageINTEL) {
            global.set_metadata(metadata::IO_PIPE, self.cx.int_node(&[pipe]));
        }
        self.add_variable_attributes(decorations, *global);
        if !is_builtin {
            self.annotate_global(id, *global);
        }
        if !is_builtin && self.keep_variable(id, def, global)? {
            // The variable is not `constant`, so only the list says that it is `Constant`.
            let is_listed = |it| it == Decoration::Constant || needs_listing(it);
            return self.list_some_decorations(decorations, *global, is_listed);
        }
        self.list_decorations(decorations, *global)
    }

    /// Adds one of LLVM's arrays of structs, unless it would be empty or the module has it.
    pub(super) fn add_appending_array<const N: usize>(
        &self,
        name: &str,
        entries: &[[Value<'c>; N]],
    ) -> Option<Value<'c>> {
        let ty = self.cx.literal_struct(&entries.first()?.map(Value::ty), false);
        let entries: Vec<_> = entries.iter().map(|entry| ty.const_aggregate(entry)).collect();
        self.add_appending(name, &entries)
    }

    /// [`Self::add_appending_array`], for entries of any one type.
    pub(super) fn add_appending(&self, name: &str, entries: &[Value<'c>]) -> Option<Value<'c>> {
        let ty = entries.first()?.ty();
        if self.module.global(name).is_some() {
            return None;
        }
        let array = ty.array(entries.len() as u64).const_aggregate(entries);
        let global = self.module.add_global(name, array.ty(), space::PRIVATE);
        global.set_initializer(array);
        global.set_linkage(Linkage::Appending);
        Some(*global)
    }
}

/// LLVM wants a name on each member of `@llvm.used`, and a stripped module has none on its own.
fn name_members(array: Value<'_>) {
    for member in array.operands().map(Value::strip_casts) {
        if member.is_global_object() && member.name_bytes().is_empty() {
            member.named("used");
        }
    }
}

/// LLVM defines no variable without an initialiser. Local and private memory start undefined, and
/// any other as zero.
fn set_default_initializer(
    global: Global<'_>,
    space: u32,
    kind: Option<LinkageType>,
) -> Result<()> {
    let ty = global.value_type();
    ensure(ty.is_sized(), "a variable that is defined must have a size")?;
    if matches!(space, space::LOCAL | space::PRIVATE) && kind.is_none() || !has_zero(ty) {
        global.set_initializer(ty.poison());
        return Ok(());
    }
    global.set_initializer(ty.zero());
    if kind == Some(LinkageType::Export) && !global.is_read_only() {
        global.set_linkage(Linkage::Common);
    }
    Ok(())
}
