//! The nearest form of each entry that `spirv-val` accepts. See [`crate::debug::exact`].

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use super::Operand::{Constant, Entry, Id, Number, Parent, Size};
use super::{Form, Lowerer, Operand, Ref};
use crate::debug::codes::{Code, flag, lower_flags, tag};
use crate::debug::schema::op;

/// The most operands that a typedef repeats of its base.
const MAX_COPIED: usize = 64;
const MAX_LANES: u32 = 4;
/// Where a composite has its tag, its scope, its size, its flags and its first member.
const TAG: usize = 1;
const PARENT: usize = 5;
const SIZE: usize = 7;
const FLAGS: usize = 8;
const MEMBERS: usize = 9;

#[derive(Default)]
pub struct Memory {
    /// By composite.
    forward_declarations: FxHashMap<Ref, Ref>,
    empty_signature: Option<Ref>,
    /// The first type that is no typedef, behind each typedef.
    bases: FxHashMap<Ref, Operand>,
}

impl Lowerer<'_, '_> {
    /// The valid form of an entry, given those that are written. It may write others.
    pub(super) fn conform(&mut self, entry: Ref) -> Form {
        let mut form = self.entries[entry].form.clone();
        if form.op == op::COMPOSITE {
            let members = form.operands.split_off(MEMBERS);
            form.operands.extend(members.into_iter().filter(|&member| self.is_member(member)));
        }
        let checked = if form.op == op::COMPOSITE { MEMBERS } else { usize::MAX };
        for operand in form.operands.iter_mut().take(checked) {
            *operand = self.written(*operand);
        }
        let nothing = Form::new(op::NONE, &[]);
        let operands = &mut form.operands;
        match form.op {
            op::POINTER => operands[1] = storage_class(operands[1]),
            op::TYPEDEF => return self.typedef(entry, form),
            op::VECTOR => return self.vector(form),
            op::ARRAY if !operands[1..].iter().all(|count| matches!(count, Size(_))) => {
                operands.truncate(1);
            }
            // The reference's readers, which drivers have, take a second count for a lower bound.
            op::ARRAY => {
                while operands.len() > 2 {
                    let row = [operands[0], operands.remove(operands.len() - 1)];
                    operands[0] = Entry(self.helper(Form::new(op::ARRAY, &row)));
                }
            }
            // They crash without a word that the specification does not have.
            op::IMPORT if !self.flavour.non_semantic => return nothing,
            op::ENUM if operands[6] == Size(0) => return nothing,
            op::MEMBER
                if !self.flavour.non_semantic && !self.shows(operands[PARENT], op::COMPOSITE) =>
            {
                return nothing;
            }
            op::MEMBER if matches!(operands.last(), Some(Id(_))) => _ = operands.pop(),
            op::INHERITANCE => return self.inheritance(form),
            op::PARAMETER if !matches!(operands[2], Constant(_)) => {
                operands[2] = self.written_none()
            }
            op::TEMPLATE if self.shows(operands[0], op::DECLARATION) => return nothing,
            op::TEMPLATE => {
                let parameters = operands.split_off(1);
                operands.extend(parameters.into_iter().filter(|&it| self.shows(it, op::PARAMETER)));
            }
            // The specifications and the readers disagree on the numbers of these two.
            op::PARAMETER_PACK | op::TEMPLATE_PARAMETER => return nothing,
            op::GLOBAL => {
                if self.shows(operands[7], op::EXPRESSION) {
                    operands[7] = self.written_none();
                }
                operands.pop_if(|last| matches!(last, Entry(_)) && !self.shows(*last, op::MEMBER));
            }
            op::FUNCTION | op::DECLARATION => {
                if !self.shows(operands[1], op::SIGNATURE) {
                    operands[1] = self.empty_signature();
                }
                if operands.len() > if self.flavour.non_semantic { 9 } else { 10 } {
                    operands.pop_if(|last| !self.shows(*last, op::DECLARATION));
                }
            }
            op::DISCRIMINATOR => {
                // The reference's readers refuse a block at line 0.
                return Form::new(op::BLOCK, &[operands[0], Number(1), Number(0), operands[2]]);
            }
            _ => {}
        }
        form
    }

    fn shown(&self, operand: Operand) -> Option<&Form> {
        let (Entry(entry) | Parent(entry)) = operand else { return None };
        self.entries[entry].shown.as_ref()
    }

    fn shows(&self, operand: Operand, op: u32) -> bool {
        self.shown(operand).is_some_and(|form| form.op == op)
    }

    /// Whether a composite can list this, now or, where that is allowed, ahead of its place.
    fn is_member(&self, member: Operand) -> bool {
        let Entry(entry) = member else { return false };
        let form = &self.entries[entry].form;
        let parent = match (self.shown(member), form.op) {
            (Some(shown), _) => return matches!(shown.op, op::MEMBER | op::INHERITANCE),
            _ if self.flavour.non_semantic => return false,
            (_, op::MEMBER) => form.operands[PARENT],
            (_, op::INHERITANCE) => form.operands[0],
            _ => return false,
        };
        matches!(parent, Parent(parent) if self.entries[parent].form.op == op::COMPOSITE)
    }

    /// The operand, or the nearest to it that does not refer forward or to an invalid scope.
    fn written(&mut self, operand: Operand) -> Operand {
        let (Entry(entry) | Parent(entry)) = operand else { return operand };
        let is_parent = matches!(operand, Parent(_));
        match self.shown(operand).map(|form| form.op) {
            Some(op::UNIT | op::FUNCTION | op::BLOCK | op::COMPOSITE) => operand,
            Some(_) if !is_parent => operand,
            None if self.entries[entry].form.op == op::COMPOSITE => self.forward_declaration(entry),
            _ if is_parent => Parent(self.node(self.first_unit)),
            _ => self.written_none(),
        }
    }

    fn written_none(&mut self) -> Operand {
        let none = self.none_entry();
        if self.entries[none].shown.is_none() {
            self.write_entry(none, None);
        }
        Entry(none)
    }

    /// Writes an instruction that only stand-ins use.
    fn helper(&mut self, form: Form) -> Ref {
        let helper = self.reserve(Form::new(op::NONE, &[]));
        self.write_entry(helper, Some(form));
        helper
    }

    fn forward_declaration(&mut self, composite: Ref) -> Operand {
        if let Some(&known) = self.conformer.forward_declarations.get(&composite) {
            return Entry(known);
        }
        let mut form = Form::new(op::COMPOSITE, &self.entries[composite].form.operands[..MEMBERS]);
        let scopes = [op::UNIT, op::FUNCTION, op::BLOCK, op::COMPOSITE];
        if !scopes.iter().any(|&scope| self.shows(form.operands[PARENT], scope)) {
            form.operands[PARENT] = Parent(self.node(self.first_unit));
        }
        form.operands[SIZE] = self.written_none();
        form.operands[FLAGS] = Number(lower_flags(flag::DECLARATION, self.flavour));
        let helper = self.helper(form);
        self.conformer.forward_declarations.insert(composite, helper);
        Entry(helper)
    }

    fn empty_signature(&mut self) -> Operand {
        let form = Form::new(op::SIGNATURE, &[Number(0), Id(self.void)]);
        let helper = self.conformer.empty_signature.unwrap_or_else(|| self.helper(form));
        Entry(*self.conformer.empty_signature.insert(helper))
    }

    fn without_typedefs(&self, ty: Operand) -> Operand {
        let Entry(entry) = ty else { return ty };
        self.conformer.bases.get(&entry).copied().unwrap_or(ty)
    }

    /// Only a basic type can have a typedef. For any other, the typedef is that type over again.
    fn typedef(&mut self, entry: Ref, mut form: Form) -> Form {
        let base = self.without_typedefs(form.operands[1]);
        self.conformer.bases.insert(entry, base);
        form.operands[1] = base;
        match self.shown(base) {
            Some(shown) if shown.op == op::BASIC => form,
            Some(shown) if shown.op == op::COMPOSITE => Form::new(op::TEMPLATE, &[base]),
            Some(shown) if shown.operands.len() <= MAX_COPIED => shown.clone(),
            _ => Form::new(op::NONE, &[]),
        }
    }

    fn vector(&self, form: Form) -> Form {
        let (element, base) = (form.operands[0], self.without_typedefs(form.operands[0]));
        match form.operands[1] {
            Number(lanes @ 1..=MAX_LANES) if self.shows(base, op::BASIC) => {
                Form::new(op::VECTOR, &[base, Number(lanes)])
            }
            Number(lanes @ 1..) => Form::new(op::ARRAY, &[element, Size(lanes.into())]),
            _ => Form::new(op::ARRAY, &[element]),
        }
    }

    /// A base class that cannot be one becomes a member without a name.
    fn inheritance(&mut self, form: Form) -> Form {
        let (child, rest) = form.operands.split_at(usize::from(!self.flavour.non_semantic));
        let union = Number(Code::Composite.lower(tag::UNION, self.flavour));
        let is_class = |ty: Operand| {
            self.shown(ty)
                .is_some_and(|form| form.op == op::COMPOSITE && form.operands[TAG] != union)
        };
        match *child {
            [child] if !self.shows(child, op::COMPOSITE) => return Form::new(op::NONE, &[]),
            [child] if is_class(child) && is_class(rest[0]) => return form,
            _ => {}
        }
        let unit = self.node(self.first_unit);
        let source = self.entries[unit].form.operands[2];
        let head = [Id(self.string("")), rest[0], source, Number(0), Number(0)];
        Form::new(op::MEMBER, &[&head, child, &rest[1..]].concat())
    }
}

/// The other classes need an extension or a capability, or are none at all.
fn storage_class(class: Operand) -> Operand {
    use StorageClass as S;
    let Number(class) = class else { return class };
    let class = match S(class) {
        class @ (S::CrossWorkgroup | S::UniformConstant | S::Workgroup | S::Generic) => class,
        S::DeviceOnlyINTEL | S::HostOnlyINTEL => S::CrossWorkgroup,
        _ => S::Function,
    };
    Number(class.0)
}
