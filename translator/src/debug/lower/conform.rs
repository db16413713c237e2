//! The nearest form of each entry that `spirv-val` accepts. See [`crate::debug::exact`].

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use super::Operand::{Constant, Entry, Id, Number, Parent, Size};
use super::{DebugLowerer, EntryIndex, Operand, SymbolicInst};
use crate::debug::codes::{Enumeration, flag, lower_flags, tag};
use crate::debug::position;
use crate::debug::schema::op;

/// The most operands that a typedef repeats of its base.
const MAX_COPIED: usize = 64;
/// The longest `DebugTypeVector` that `spirv-val` accepts.
const MAX_LANES: u32 = 4;
/// The instructions that `spirv-val` accepts as a parent.
const SCOPES: [u32; 4] =
    [op::COMPILATION_UNIT, op::FUNCTION, op::LEXICAL_BLOCK, op::TYPE_COMPOSITE];

/// What several stand-ins share.
#[derive(Default)]
pub struct StandIns {
    /// The forward declaration of each composite that has needed one.
    forward_declarations: FxHashMap<EntryIndex, EntryIndex>,
    empty_signature: Option<EntryIndex>,
    /// The first type that is no typedef, behind each typedef.
    bases: FxHashMap<EntryIndex, Operand>,
}

fn info_none() -> SymbolicInst {
    SymbolicInst::new(op::INFO_NONE, &[])
}

impl DebugLowerer<'_, '_> {
    /// The valid form of an entry, given those that are written. It may write others.
    pub(super) fn conform(&mut self, entry: EntryIndex) -> SymbolicInst {
        let form = self.with_valid_references(entry);
        match form.op {
            op::TYPE_POINTER => pointer(form),
            op::TYPEDEF => self.typedef(entry, form),
            op::TYPE_VECTOR => self.vector(form),
            op::TYPE_ARRAY => self.array(form),
            op::TYPE_MEMBER => self.member(form),
            op::TYPE_INHERITANCE => self.inheritance(form),
            op::TYPE_TEMPLATE_PARAMETER => self.template_parameter(form),
            op::TYPE_TEMPLATE => self.template(form),
            op::GLOBAL_VARIABLE => self.global_variable(form),
            op::FUNCTION | op::FUNCTION_DECLARATION => self.function_or_declaration(form),
            op::LEXICAL_BLOCK_DISCRIMINATOR => discriminator(&form),
            op::TYPE_ENUM if form.operands[position::ENUM_SIZE] == Size(0) => info_none(),
            // Compatibility: the reference's reader, which drivers have, crashes on an import
            // without the word at `position::IMPORT_PADDING`, and `spirv-val` rejects one with it.
            op::IMPORTED_ENTITY if !self.flavour.non_semantic => info_none(),
            // Compatibility: that reader and the specifications give these two each other's number.
            op::TYPE_TEMPLATE_PARAMETER_PACK | op::TYPE_TEMPLATE_TEMPLATE_PARAMETER => info_none(),
            _ => form,
        }
    }

    /// The form of an entry, without the references that `spirv-val` rejects in any instruction.
    fn with_valid_references(&mut self, entry: EntryIndex) -> SymbolicInst {
        let mut form = self.entries[entry].form.clone();
        let mut members = Vec::new();
        if form.op == op::TYPE_COMPOSITE {
            members = form.operands.split_off(position::COMPOSITE_MEMBERS);
            members.retain(|&member| self.is_member(member));
        }
        for operand in &mut form.operands {
            *operand = self.backward_reference(*operand);
        }
        form.operands.extend(members);
        form
    }

    /// What stands in the module for an operand, if that is an entry and has been written.
    fn written(&self, operand: Operand) -> Option<&SymbolicInst> {
        let (Entry(entry) | Parent(entry)) = operand else { return None };
        self.entries[entry].written.as_ref()
    }

    fn is_written_as(&self, operand: Operand, op: u32) -> bool {
        self.written(operand).is_some_and(|form| form.op == op)
    }

    /// Whether a composite may list this as a member. Only the semantic flavour may list one that
    /// is written later.
    fn is_member(&self, member: Operand) -> bool {
        let Entry(entry) = member else { return false };
        if let Some(written) = self.written(member) {
            return matches!(written.op, op::TYPE_MEMBER | op::TYPE_INHERITANCE);
        }
        if self.flavour.non_semantic {
            return false;
        }
        let form = &self.entries[entry].form;
        let parent = match form.op {
            op::TYPE_MEMBER => form.operands[position::MEMBER_PARENT],
            op::TYPE_INHERITANCE => form.operands[position::INHERITANCE_CHILD],
            _ => return false,
        };
        matches!(parent, Parent(parent) if self.entries[parent].form.op == op::TYPE_COMPOSITE)
    }

    /// The operand, or the nearest to it that does not refer forward or to an invalid scope.
    fn backward_reference(&mut self, operand: Operand) -> Operand {
        let (Entry(entry) | Parent(entry)) = operand else { return operand };
        let is_parent = matches!(operand, Parent(_));
        match self.written(operand).map(|form| form.op) {
            Some(op) if !is_parent || SCOPES.contains(&op) => operand,
            None if self.entries[entry].form.op == op::TYPE_COMPOSITE => {
                self.forward_declaration(entry)
            }
            _ if is_parent => Parent(self.node(self.first_unit)),
            _ => self.written_none(),
        }
    }

    /// `DebugInfoNone`, which is written now if its turn has not come.
    fn written_none(&mut self) -> Operand {
        let none = self.none_entry();
        if self.entries[none].written.is_none() {
            self.write_entry(none, None);
        }
        Entry(none)
    }

    /// Writes an instruction that only stand-ins use.
    fn helper(&mut self, form: SymbolicInst) -> EntryIndex {
        let helper = self.reserve(info_none());
        self.write_entry(helper, Some(form));
        helper
    }

    fn forward_declaration(&mut self, composite: EntryIndex) -> Operand {
        if let Some(&known) = self.stand_ins.forward_declarations.get(&composite) {
            return Entry(known);
        }
        let head = &self.entries[composite].form.operands[..position::COMPOSITE_MEMBERS];
        let mut form = SymbolicInst::new(op::TYPE_COMPOSITE, head);
        let parent = &mut form.operands[position::COMPOSITE_PARENT];
        if !SCOPES.iter().any(|&scope| self.is_written_as(*parent, scope)) {
            *parent = Parent(self.node(self.first_unit));
        }
        form.operands[position::COMPOSITE_SIZE] = self.written_none();
        form.operands[position::COMPOSITE_FLAGS] =
            Number(lower_flags(flag::DECLARATION, self.flavour));
        let helper = self.helper(form);
        self.stand_ins.forward_declarations.insert(composite, helper);
        Entry(helper)
    }

    /// The type `void()`.
    fn empty_signature(&mut self) -> Operand {
        if let Some(known) = self.stand_ins.empty_signature {
            return Entry(known);
        }
        let no_flags = Number(0);
        let helper = self.helper(SymbolicInst::new(op::TYPE_FUNCTION, &[no_flags, Id(self.void)]));
        self.stand_ins.empty_signature = Some(helper);
        Entry(helper)
    }

    fn without_typedefs(&self, ty: Operand) -> Operand {
        let Entry(entry) = ty else { return ty };
        self.stand_ins.bases.get(&entry).copied().unwrap_or(ty)
    }

    /// `spirv-val` allows a typedef only of a basic type. Any other becomes a copy of its base. A
    /// composite cannot be copied, since it owns its members, so a template with no parameters
    /// stands for it.
    fn typedef(&mut self, entry: EntryIndex, mut form: SymbolicInst) -> SymbolicInst {
        let base = self.without_typedefs(form.operands[position::TYPEDEF_BASE]);
        self.stand_ins.bases.insert(entry, base);
        form.operands[position::TYPEDEF_BASE] = base;
        match self.written(base) {
            Some(written) if written.op == op::TYPE_BASIC => form,
            Some(written) if written.op == op::TYPE_COMPOSITE => {
                SymbolicInst::new(op::TYPE_TEMPLATE, &[base])
            }
            Some(written) if written.operands.len() <= MAX_COPIED => written.clone(),
            _ => info_none(),
        }
    }

    /// A vector that is too long, or not of a basic type, becomes an array.
    fn vector(&self, form: SymbolicInst) -> SymbolicInst {
        let element = form.operands[position::VECTOR_ELEMENT];
        let base = self.without_typedefs(element);
        match form.operands[position::VECTOR_LANES] {
            Number(lanes @ 1..=MAX_LANES) if self.is_written_as(base, op::TYPE_BASIC) => {
                SymbolicInst::new(op::TYPE_VECTOR, &[base, Number(lanes)])
            }
            Number(lanes @ 1..) => {
                SymbolicInst::new(op::TYPE_ARRAY, &[element, Size(lanes.into())])
            }
            _ => SymbolicInst::new(op::TYPE_ARRAY, &[element]),
        }
    }

    /// An array with anything but constant counts gets an unknown length.
    ///
    /// Compatibility: `int[2][3]` becomes an array of arrays, because the reference's reader, which
    /// drivers have, takes a second count for a lower bound.
    fn array(&mut self, form: SymbolicInst) -> SymbolicInst {
        let mut element = form.operands[position::ARRAY_ELEMENT];
        let counts = &form.operands[position::ARRAY_DIMENSIONS..];
        let are_constant = counts.iter().all(|count| matches!(count, Size(_)));
        let Some((&outermost, inner)) = counts.split_first().filter(|_| are_constant) else {
            return SymbolicInst::new(op::TYPE_ARRAY, &[element]);
        };
        for &count in inner.iter().rev() {
            element = Entry(self.helper(SymbolicInst::new(op::TYPE_ARRAY, &[element, count])));
        }
        SymbolicInst::new(op::TYPE_ARRAY, &[element, outermost])
    }

    /// A member's parent must be a composite, and its value an `OpConstant`.
    fn member(&self, mut form: SymbolicInst) -> SymbolicInst {
        let has_parent = !self.flavour.non_semantic;
        if has_parent
            && !self.is_written_as(form.operands[position::MEMBER_PARENT], op::TYPE_COMPOSITE)
        {
            return info_none();
        }
        form.operands.pop_if(|value| matches!(value, Id(_)));
        form
    }

    /// `spirv-val` wants both sides of an inheritance to be a class or a struct, and accepts none
    /// in the non-semantic flavour. Any other base class becomes a member without a name.
    fn inheritance(&mut self, form: SymbolicInst) -> SymbolicInst {
        let base_position = position::inheritance_base(self.flavour);
        let base = form.operands[base_position];
        let child =
            (!self.flavour.non_semantic).then(|| form.operands[position::INHERITANCE_CHILD]);
        if let Some(child) = child {
            if !self.is_written_as(child, op::TYPE_COMPOSITE) {
                return info_none();
            }
            if self.is_class(child) && self.is_class(base) {
                return form;
            }
        }
        let unit = self.node(self.first_unit);
        let source = self.entries[unit].form.operands[position::UNIT_SOURCE];
        let name = Id(self.string(""));
        let line = Number(0);
        let column = Number(0);
        let mut member = SymbolicInst::new(op::TYPE_MEMBER, &[name, base, source, line, column]);
        member.operands.extend(child);
        // Both instructions end in an offset, a size and flags.
        member.operands.extend(&form.operands[base_position + 1..]);
        member
    }

    fn is_class(&self, ty: Operand) -> bool {
        let union = Number(Enumeration::Composite.lower(tag::UNION, self.flavour));
        self.written(ty).is_some_and(|form| {
            form.op == op::TYPE_COMPOSITE && form.operands[position::COMPOSITE_TAG] != union
        })
    }

    /// The value of a template parameter must be an `OpConstant`.
    fn template_parameter(&mut self, mut form: SymbolicInst) -> SymbolicInst {
        let value = &mut form.operands[position::TEMPLATE_PARAMETER_VALUE];
        if !matches!(value, Constant(_)) {
            *value = self.written_none();
        }
        form
    }

    /// A function's declaration cannot be a template, and only plain parameters can be listed.
    fn template(&self, mut form: SymbolicInst) -> SymbolicInst {
        if self.is_written_as(form.operands[position::TEMPLATE_TARGET], op::FUNCTION_DECLARATION) {
            return info_none();
        }
        let mut parameters = form.operands.split_off(position::TEMPLATE_PARAMETERS);
        parameters.retain(|&parameter| self.is_written_as(parameter, op::TYPE_TEMPLATE_PARAMETER));
        form.operands.extend(parameters);
        form
    }

    /// A global's storage must be an `OpVariable`, and its declaration must be a member.
    fn global_variable(&mut self, mut form: SymbolicInst) -> SymbolicInst {
        let storage = &mut form.operands[position::GLOBAL_STORAGE];
        let is_other_value = matches!(*storage, Id(id) if !self.typed_variables.contains(&id));
        if is_other_value || self.is_written_as(*storage, op::EXPRESSION) {
            *storage = self.written_none();
        }
        form.operands
            .pop_if(|last| matches!(last, Entry(_)) && !self.is_written_as(*last, op::TYPE_MEMBER));
        form
    }

    /// A function must have a type, and its declaration must be a `DebugFunctionDeclaration`.
    fn function_or_declaration(&mut self, mut form: SymbolicInst) -> SymbolicInst {
        let ty = &mut form.operands[position::FUNCTION_TYPE];
        if !self.is_written_as(*ty, op::TYPE_FUNCTION) {
            *ty = self.empty_signature();
        }
        if form.operands.len() > position::function_declaration(self.flavour) {
            form.operands
                .pop_if(|declaration| !self.is_written_as(*declaration, op::FUNCTION_DECLARATION));
        }
        form
    }
}

/// Keeps to the five storage classes of OpenCL C. The others need an extension or a capability.
fn pointer(mut form: SymbolicInst) -> SymbolicInst {
    use StorageClass as S;
    if let Number(class) = &mut form.operands[position::POINTER_STORAGE_CLASS] {
        let valid = match S(*class) {
            same @ (S::CrossWorkgroup | S::UniformConstant | S::Workgroup | S::Generic) => same,
            S::DeviceOnlyINTEL | S::HostOnlyINTEL => S::CrossWorkgroup,
            _ => S::Function,
        };
        *class = valid.0;
    }
    form
}

/// `spirv-val` does not take a discriminator for a scope, so it becomes a lexical block.
fn discriminator(form: &SymbolicInst) -> SymbolicInst {
    let source = form.operands[position::DISCRIMINATOR_SOURCE];
    let parent = form.operands[position::DISCRIMINATOR_PARENT];
    // Compatibility: the reference's reader, which drivers have, refuses a block at line 0.
    let line = Number(1);
    let column = Number(0);
    SymbolicInst::new(op::LEXICAL_BLOCK, &[source, line, column, parent])
}
