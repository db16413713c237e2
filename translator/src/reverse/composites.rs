//! Making and taking apart vectors, arrays and structs.

use error::Result;
use ir::{Type, TypeKind, Value};
use smallvec::SmallVec;
use spirv::Op;

use super::instructions::Step;
use super::types::is_cooperative;
use super::{Reverse, ensure, first, invalid};

/// To fold an insertion, LLVM copies every member of the constant.
const MAX_FOLDED_MEMBERS: u64 = 256;

const UNDEFINED_LANE: u32 = u32::MAX;

/// Where the indices of an extraction or an insertion lead.
struct Path<'p, 'c> {
    members: &'p [u32],
    lane: Option<u32>,
    ty: Type<'c>,
    /// The most members that any aggregate on the way has.
    widest: u64,
}

fn path<'p, 'c>(ty: Type<'c>, indices: &'p [u32]) -> Result<Path<'p, 'c>> {
    let mut path = Path { members: indices, lane: None, ty, widest: 0 };
    for (depth, &index) in indices.iter().enumerate() {
        let member = path
            .ty
            .member(index.into())
            .filter(|_| path.ty.is_vector() || u64::from(index) < path.ty.len());
        match path.ty.is_vector() {
            true => (path.members, path.lane) = (&indices[..depth], Some(index)),
            false => path.widest = path.widest.max(path.ty.len()),
        }
        path.ty = member.ok_or_else(|| invalid("an index is outside the composite"))?;
    }
    Ok(path)
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn extract(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let mut value = self.members_of(first::<1>(step.args)?[0])?;
        if is_cooperative(value.ty()) {
            return self.builtin(step);
        }
        let Path { members, lane, .. } = path(value.ty(), &step.args[1..])?;
        if !members.is_empty() {
            value = self.builder.extract_value(value, members);
        }
        Ok(lane.map_or(value, |lane| self.builder.lane(value, lane)))
    }

    pub(super) fn insert(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [object, mut composite] = self.values(step.args)?;
        let Path { members, lane, ty, widest } = path(composite.ty(), &step.args[2..])?;
        ensure(ty == object.ty(), "the object must have the type of the member")?;
        let builder = &self.builder;
        let is_folded = composite.is_constant() && object.is_constant();
        if is_folded && widest > MAX_FOLDED_MEMBERS && !step.is_constant() {
            composite = builder.freeze(composite);
        } else if is_folded {
            self.spend(widest)?;
        }
        Ok(match (members, lane) {
            ([], None) => object,
            ([], Some(lane)) => builder.with_lane(composite, lane, object),
            (_, None) => builder.insert_value(composite, object, members),
            (_, Some(lane)) => {
                let vector =
                    builder.with_lane(builder.extract_value(composite, members), lane, object);
                builder.insert_value(composite, vector, members)
            }
        })
    }

    /// `OpCompositeConstruct`, and the constant composites.
    pub(super) fn construct(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let (ty, mut members) = (step.ty, SmallVec::<[Value<'c>; 16]>::new());
        let (is_vector, count) = (ty.is_vector(), ty.len());
        self.spend(if is_vector { count } else { 0 })?;
        for &id in &*self.all_operands(step.inst) {
            let member = self.value(id)?;
            ensure((members.len() as u64) < count, "there are more constituents than members")?;
            match member.ty().lanes().filter(|_| is_vector) {
                Some(lanes) => {
                    members.extend((0..lanes).map(|lane| self.builder.lane(member, lane)))
                }
                None => members.push(member),
            }
        }
        ensure(
            ty.has_members(&members) && ty.is_sized(),
            "the constituents must be the result's members",
        )?;
        let builder = &self.builder;
        if members.iter().all(|member| member.is_constant()) {
            return Ok(ty.const_aggregate(&members));
        }
        if is_vector {
            return Ok(builder.vector(&members));
        }
        // Compatibility: consumers expect an aggregate to be built in memory.
        let (memory, zero) = (self.temporary(ty), self.cx.const_i32(0));
        for (index, member) in (0..).zip(members) {
            let place =
                builder.gep(ty, memory, &[zero, self.cx.const_i32(index)], true).named("gep");
            let store = builder.store(member, place);
            store.aligned(ty.is_packed().into());
        }
        Ok(builder.load(ty, memory).named("load"))
    }

    pub(super) fn shuffle(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [left, right] = self.values(step.args)?;
        let lanes = left.ty().lanes().zip(right.ty().lanes());
        let lanes = lanes.filter(|_| left.ty().element() == right.ty().element());
        let (low, high) =
            lanes.ok_or_else(|| invalid("the operands must be vectors of one element"))?;
        let (width, picks) = (low.max(high), &step.args[2..]);
        ensure(step.ty.lanes() == Some(picks.len() as u32), "each lane must have a component")?;
        self.spend(width.into())?;
        let pick = |&lane: &u32| match lane {
            UNDEFINED_LANE => Ok(-1),
            _ if lane < low => Ok(lane as i32),
            _ if lane < low + high => Ok((lane - low + width) as i32),
            _ => Err(invalid("a component is outside both vectors")),
        };
        let mask = picks.iter().map(pick).collect::<Result<SmallVec<[i32; 16]>>>()?;
        let widened = |vector: Value<'c>, lanes: u32| {
            if lanes == width {
                return vector;
            }
            let mask: Vec<_> =
                (0..width).map(|lane| if lane < lanes { lane as i32 } else { -1 }).collect();
            self.builder.shuffle(vector, vector.ty().poison(), &mask).named("vecext")
        };
        Ok(self.builder.shuffle(widened(left, low), widened(right, high), &mask))
    }

    /// `OpVectorExtractDynamic` and `OpVectorInsertDynamic`.
    pub(super) fn dynamic_lane(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        const RULE: &str = "the operands must be a vector, perhaps an element, and an integer";
        let [vector, second] = self.values(step.args)?;
        if is_cooperative(vector.ty()) {
            return self.builtin(step);
        }
        ensure(vector.ty().is_vector(), RULE)?;
        if step.op == Op::VectorExtractDynamic {
            return ensure(second.ty().is_int(), RULE)
                .map(|()| self.builder.extract_element(vector, second));
        }
        let [index] = self.values(&step.args[2..])?;
        ensure(index.ty().is_int() && second.ty() == vector.ty().element(), RULE)?;
        Ok(self.builder.insert_element(vector, second, index))
    }

    /// `OpCopyObject` and `OpCopyLogical`.
    pub(super) fn copy(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.values(step.args)?;
        let (from, to) = (value.ty(), step.ty);
        // Pointers and handles are traced to where they come from, which memory would hide.
        if matches!(from.kind(), TypeKind::Pointer | TypeKind::Target) || !from.is_sized() {
            return Ok(value);
        }
        let is_alike = from.is_aggregate()
            && to.is_aggregate()
            && to.is_sized()
            && self.module.size_of(from) == self.module.size_of(to);
        if from != to && !(step.op == Op::CopyLogical && is_alike) {
            return self.copy_members(value, to);
        }
        // Compatibility: consumers expect a copy to go through memory.
        let memory = self.temporary(from);
        self.builder.store(value, memory).aligned(memory.alignment());
        Ok(self.builder.load(to, memory).aligned(memory.alignment()))
    }

    /// The same members, as an aggregate of another type.
    pub(super) fn copy_members(&self, mut value: Value<'c>, to: Type<'c>) -> Result<Value<'c>> {
        let from = value.ty();
        if from == to {
            return Ok(value);
        }
        let is_alike = from.is_aggregate() && to.is_aggregate() && from.len() == to.len();
        ensure(is_alike && to.is_sized(), "the result type must match the operand's")?;
        self.spend(to.len().saturating_mul(8))?;
        if value.is_constant() && to.len() > MAX_FOLDED_MEMBERS {
            value = self.builder.freeze(value);
        }
        (0..to.len() as u32).try_fold(to.poison(), |copy, index| {
            let member = self.builder.extract_value(value, &[index]);
            let member = self.copy_members(member, to.member(index.into()).unwrap_or(to))?;
            Ok(self.builder.insert_value(copy, member, &[index]))
        })
    }
}
