//! Types and constants, with their pointers in the plan's address space.

use ir::{Builder, Opcode, Type, TypeKind, Value, ValueKind, space};

use super::{Retyper, is_private_pointer};
use crate::legalize::regions::is_compound;

fn member_types(ty: Type<'_>) -> Vec<Type<'_>> {
    match ty.kind() {
        TypeKind::Array | TypeKind::Vector => vec![ty.element()],
        _ => ty.fields().collect(),
    }
}

impl<'c> Retyper<'_, 'c> {
    pub(super) fn moved_type(&mut self, root: Type<'c>) -> Type<'c> {
        let mut pending = vec![root];
        while let Some(&ty) = pending.last() {
            if self.types.contains_key(&ty) {
                pending.pop();
                continue;
            }
            let old = member_types(ty);
            let new: Option<Vec<_>> = old.iter().map(|it| self.types.get(it).copied()).collect();
            let moved = match new {
                None => {
                    pending.extend(old);
                    continue;
                }
                Some(_) if is_private_pointer(ty) => ty.cx().pointer(self.plan.space),
                Some(new) if new == old => ty,
                Some(new) => with_members(ty, &new),
            };
            self.types.insert(ty, moved);
        }
        self.types[&root]
    }

    pub(super) fn moved_constant(&mut self, root: Value<'c>) -> Value<'c> {
        let mut pending = vec![root];
        while let Some(&constant) = pending.last() {
            if self.constants.contains_key(&constant) {
                pending.pop();
                continue;
            }
            let old: Vec<_> = constant.operands().take_while(|_| is_compound(constant)).collect();
            let new: Option<Vec<_>> =
                old.iter().map(|it| self.constants.get(it).copied()).collect();
            match new {
                Some(new) => {
                    let moved = self.with_operands(constant, &new);
                    self.constants.insert(constant, moved);
                }
                None => pending.extend(old),
            }
        }
        self.constants[&root]
    }

    fn with_operands(&mut self, old: Value<'c>, operands: &[Value<'c>]) -> Value<'c> {
        let ty = self.moved_type(old.ty());
        let space = ty.space().unwrap_or(space::PRIVATE);
        let folder = Builder::new(ty.cx());
        if !is_compound(old) && ty == old.ty() {
            return self.address(old);
        }
        match (old.kind(), old.opcode(), operands) {
            (ValueKind::Null, ..) => ty.zero(),
            (ValueKind::Undef, ..) if old == old.ty().poison() => ty.poison(),
            (ValueKind::Undef, ..) => ty.undef(),
            (ValueKind::Aggregate, ..) => ty.const_aggregate(operands),
            (_, Some(Opcode::GetElementPtr), [base, indices @ ..]) => {
                folder.gep(old.source_type(), *base, indices, old.is_in_bounds())
            }
            (_, Some(Opcode::AddrSpaceCast), &[pointer]) => folder.to_space(pointer, space),
            (_, Some(opcode), &[operand]) => folder.cast(opcode, operand, ty),
            (_, Some(opcode), &[left, right]) if opcode.is_binary() => {
                folder.binary(opcode, left, right)
            }
            _ if ty == old.ty() => old,
            _ => folder.to_space(self.address(old), space),
        }
    }
}

fn with_members<'c>(old: Type<'c>, members: &[Type<'c>]) -> Type<'c> {
    match old.kind() {
        TypeKind::Array => members[0].array(old.len()),
        TypeKind::Vector => old.with_scalar(members[0]),
        _ if old.is_literal_struct() => old.cx().literal_struct(members, old.is_packed()),
        _ => {
            let new = old.cx().new_struct(&old.name());
            new.set_fields(members, old.is_packed());
            new
        }
    }
}
