//! The lanes of vectors, the members of aggregates, and `select` on either.

use error::Result;
use ir::{Type, Value};
use spirv::{Id, Op, Version};

use super::body::Destination;
use super::{Emitter, Words};

/// The index of `extractelement` or `insertelement`.
enum Lane {
    Literal(u32),
    Dynamic(Id),
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn select(&mut self, inst: Value<'c>) -> Result<Id> {
        let ty = self.typing.type_of(inst);
        let mut condition = self.value(inst.operand(0))?;
        // Before 1.4 one condition selects only a scalar.
        let must_spread =
            self.target.max_version < Version::V1_4 && !inst.operand(0).ty().is_vector();
        if must_spread && let Some(lanes) = inst.ty().lanes() {
            condition = self.splat(condition, self.cx.bool(), lanes)?;
        }
        let yes = self.value_as(inst.operand(1), ty)?;
        let no = self.value_as(inst.operand(2), ty)?;
        if must_spread && inst.ty().is_aggregate() {
            return self.select_members(inst.ty(), condition, yes, no);
        }
        self.emit(Op::Select, ty, &words![condition, yes, no])
    }

    /// Selects an aggregate member by member.
    fn select_members(&mut self, ty: Type<'c>, mut condition: Id, yes: Id, no: Id) -> Result<Id> {
        let fixed = self.fixed(ty);
        if !ty.is_aggregate() {
            if let Some(lanes) = ty.lanes() {
                condition = self.splat(condition, self.cx.bool(), lanes)?;
            }
            return self.emit(Op::Select, fixed, &words![condition, yes, no]);
        }
        let mut members = Words::new();
        for index in 0..ty.len() as u32 {
            let Some(member) = ty.member(index.into()) else { continue };
            let member_type = self.fixed(member);
            let yes = self.emit(Op::CompositeExtract, member_type, &words![yes, index])?;
            let no = self.emit(Op::CompositeExtract, member_type, &words![no, index])?;
            let chosen = self.nested(|this| this.select_members(member, condition, yes, no))?;
            members.push(chosen.0);
        }
        self.emit(Op::CompositeConstruct, fixed, &members)
    }

    /// A vector with the scalar, of type `ty`, in each lane.
    pub(super) fn splat(&mut self, scalar: Id, ty: Type<'c>, lanes: u32) -> Result<Id> {
        let ty = self.fixed(ty.vector(lanes));
        self.emit(Op::CompositeConstruct, ty, &Words::from_elem(scalar.0, lanes as usize))
    }

    /// An operand of a vector instruction. Pointers in it point to what those of `inst` point to.
    fn lane_operand(&mut self, dest: Destination, inst: Value<'c>, index: u32) -> Result<Id> {
        if inst.ty().space().is_none() {
            return self.value_in(dest, inst.operand(index));
        }
        let to = self.pointee_of(inst);
        Ok(self.pointer_to_in(dest, inst.operand(index), to)?.id())
    }

    /// A literal must be in range, so a constant beyond the vector counts as dynamic.
    fn lane(&mut self, dest: Destination, vector: Type<'c>, index: Value<'c>) -> Result<Lane> {
        match index.as_int() {
            Some(lane) if lane < vector.len() => Ok(Lane::Literal(lane as u32)),
            _ => self.value_in(dest, index).map(Lane::Dynamic),
        }
    }

    pub(super) fn extract_element(&mut self, dest: Destination, inst: Value<'c>) -> Result<Id> {
        let ty = self.typing.type_of(inst);
        let vector = self.lane_operand(dest, inst, 0)?;
        let (op, operands) = match self.lane(dest, inst.operand(0).ty(), inst.operand(1))? {
            Lane::Literal(lane) => (Op::CompositeExtract, words![vector, lane]),
            Lane::Dynamic(lane) => (Op::VectorExtractDynamic, words![vector, lane]),
        };
        self.emit_in(dest, op, ty, &operands)
    }

    pub(super) fn insert_element(&mut self, dest: Destination, inst: Value<'c>) -> Result<Id> {
        let ty = self.typing.type_of(inst);
        let vector = self.lane_operand(dest, inst, 0)?;
        let lane = self.lane(dest, inst.ty(), inst.operand(2))?;
        let element = self.lane_operand(dest, inst, 1)?;
        let (op, operands) = match lane {
            Lane::Literal(lane) => (Op::CompositeInsert, words![element, vector, lane]),
            Lane::Dynamic(lane) => (Op::VectorInsertDynamic, words![vector, element, lane]),
        };
        self.emit_in(dest, op, ty, &operands)
    }

    pub(super) fn shuffle(&mut self, dest: Destination, inst: Value<'c>) -> Result<Id> {
        let first = self.lane_operand(dest, inst, 0)?;
        let second = self.lane_operand(dest, inst, 1)?;
        let mut operands = Words::from_slice(&words![first, second]);
        operands.extend(inst.shuffle_mask().into_iter().map(|lane| lane as u32));
        let ty = self.typing.type_of(inst);
        self.emit_in(dest, Op::VectorShuffle, ty, &operands)
    }

    pub(super) fn extract_value(&mut self, inst: Value<'c>) -> Result<Id> {
        let aggregate = self.value(inst.operand(0))?;
        let mut operands = Words::from_slice(&words![aggregate]);
        operands.extend_from_slice(inst.path());
        let ty = self.fixed(inst.ty());
        self.emit(Op::CompositeExtract, ty, &operands)
    }

    pub(super) fn insert_value(&mut self, inst: Value<'c>) -> Result<Id> {
        let member_type = self.fixed(inst.operand(1).ty());
        let member = self.value_as(inst.operand(1), member_type)?;
        let aggregate = self.value(inst.operand(0))?;
        let mut operands = Words::from_slice(&words![member, aggregate]);
        operands.extend_from_slice(inst.path());
        let ty = self.fixed(inst.ty());
        self.emit(Op::CompositeInsert, ty, &operands)
    }
}
