//! Making and taking apart vectors, arrays and structs.

use error::Result;
use ir::{Type, TypeKind, Value};
use passes::spirv_call::name_with_result;
use smallvec::SmallVec;
use spirv::Op;

use super::instructions::Step;
use super::types::is_cooperative_matrix;
use super::{Reverse, ensure, first_ids, ids, invalid};

/// To fold an insertion, LLVM copies every member of the constant. A larger one is frozen first,
/// which keeps it from folding.
const MAX_FOLDED_MEMBERS: u64 = 256;

/// The component of `OpVectorShuffle` that takes no lane, and LLVM's for the same.
const UNDEFINED_COMPONENT: u32 = u32::MAX;
const POISON_LANE: i32 = -1;

/// Where the indices of an extraction or an insertion lead.
struct Path<'p, 'c> {
    /// The indices into arrays and structs.
    members: &'p [u32],
    /// The index into a vector, which can only be the last.
    lane: Option<u32>,
    ty: Type<'c>,
    /// The most members that any aggregate on the way has.
    widest: u64,
}

impl<'p, 'c> Path<'p, 'c> {
    fn new(composite: Type<'c>, indices: &'p [u32]) -> Result<Self> {
        let mut path = Self { members: indices, lane: None, ty: composite, widest: 0 };
        for (depth, &index) in indices.iter().enumerate() {
            let outside = || invalid("an index is outside the composite");
            if path.ty.is_vector() {
                path.members = &indices[..depth];
                path.lane = Some(index);
            } else if u64::from(index) < path.ty.len() {
                path.widest = path.widest.max(path.ty.len());
            } else {
                return Err(outside());
            }
            path.ty = path.ty.member(index.into()).ok_or_else(outside)?;
        }
        Ok(path)
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn extract(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [composite] = first_ids(step.args)?;
        let mut value = self.value_or_literal_struct(composite)?;
        if is_cooperative_matrix(value.ty()) {
            return self.builtin(step);
        }
        let path = Path::new(value.ty(), &step.args[1..])?;
        if !path.members.is_empty() {
            value = self.builder.extract_value(value, path.members);
        }
        if let Some(lane) = path.lane {
            value = self.builder.lane(value, lane);
        }
        Ok(value)
    }

    pub(super) fn insert(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [object, mut composite] = self.operands(step.args)?;
        let path = Path::new(composite.ty(), &step.args[2..])?;
        ensure(path.ty == object.ty(), "the object must have the type of the member")?;
        let builder = &self.builder;
        if composite.is_constant() && object.is_constant() {
            if path.widest > MAX_FOLDED_MEMBERS && !step.is_constant() {
                composite = builder.freeze(composite);
            } else {
                self.budget.spend(path.widest)?;
            }
        }
        Ok(match (path.members, path.lane) {
            ([], None) => object,
            ([], Some(lane)) => builder.with_lane(composite, lane, object),
            (members, None) => builder.insert_value(composite, object, members),
            (members, Some(lane)) => {
                let vector = builder.extract_value(composite, members);
                builder.insert_value(composite, builder.with_lane(vector, lane, object), members)
            }
        })
    }

    /// `OpCompositeConstruct`, and the constant composites.
    pub(super) fn construct(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let ty = step.ty;
        let is_vector = ty.is_vector();
        let count = ty.len();
        if is_vector {
            self.budget.spend(count)?;
        }
        let mut members = SmallVec::<[Value<'c>; 16]>::new();
        for id in ids(&self.continued_operands(step.inst)) {
            let constituent = self.value(id)?;
            ensure((members.len() as u64) < count, "there are more constituents than members")?;
            if is_vector && let Some(lanes) = constituent.ty().lanes() {
                members.extend((0..lanes).map(|lane| self.builder.lane(constituent, lane)));
            } else {
                members.push(constituent);
            }
        }
        self.assemble(ty, &members)
    }

    /// The instructions of `SPV_EXT_replicated_composites`, whose operand is every member.
    pub(super) fn replicate(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let ty = step.ty;
        let [member] = self.operands(step.args)?;
        if is_cooperative_matrix(ty) {
            return self.call_named(&name_with_result(Op::CompositeConstruct, ty), ty, &[member]);
        }
        // A member that is no constant takes instructions of its own.
        self.budget.spend(ty.len().saturating_mul(if member.is_constant() { 1 } else { 8 }))?;
        self.assemble(ty, &vec![member; ty.len() as usize])
    }

    fn assemble(&self, ty: Type<'c>, members: &[Value<'c>]) -> Result<Value<'c>> {
        let is_matched = ty.has_members(members) && ty.is_sized();
        ensure(is_matched, "the constituents must be the result's members")?;
        if members.iter().all(|member| member.is_constant()) {
            Ok(ty.const_aggregate(members))
        } else if ty.is_vector() {
            Ok(self.builder.vector(members))
        } else {
            Ok(self.construct_in_memory(ty, members))
        }
    }

    /// Compatibility: the reference builds an aggregate in memory, with these names, and not with
    /// `insertvalue`. No Khronos test needs it.
    fn construct_in_memory(&self, ty: Type<'c>, members: &[Value<'c>]) -> Value<'c> {
        let memory = self.temporary(ty);
        for (index, &member) in (0..).zip(members) {
            let indices = [self.cx.const_i32(0), self.cx.const_i32(index)];
            let address = self.builder.gep(ty, memory, &indices, true).named("gep");
            let store = self.builder.store(member, address);
            if ty.is_packed() {
                store.aligned(1);
            }
        }
        self.builder.load(ty, memory).named("load")
    }

    /// LLVM shuffles only vectors of one length, so the shorter operand is widened.
    pub(super) fn shuffle(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [left, right] = self.operands(step.args)?;
        let are_vectors = left.ty().is_vector() && right.ty().is_vector();
        let is_matched = are_vectors && left.ty().element() == right.ty().element();
        ensure(is_matched, "the operands must be vectors of one element")?;
        let left_lanes = left.ty().len() as u32;
        let right_lanes = right.ty().len() as u32;
        let width = left_lanes.max(right_lanes);
        let components = &step.args[2..];
        ensure(
            step.ty.lanes() == Some(components.len() as u32),
            "each lane must have a component",
        )?;
        self.budget.spend(width.into())?;
        let mut mask = SmallVec::<[i32; 16]>::new();
        for &component in components {
            if component == UNDEFINED_COMPONENT {
                mask.push(POISON_LANE);
            } else if component < left_lanes {
                mask.push(component as i32);
            } else if component < left_lanes + right_lanes {
                mask.push((component - left_lanes + width) as i32);
            } else {
                return Err(invalid("a component is outside both vectors"));
            }
        }
        Ok(self.builder.shuffle(self.widen(left, width), self.widen(right, width), &mask))
    }

    fn widen(&self, vector: Value<'c>, width: u32) -> Value<'c> {
        let lanes = vector.ty().len() as i32;
        if lanes == width as i32 {
            return vector;
        }
        let mut mask: Vec<_> = (0..lanes).collect();
        mask.resize(width as usize, POISON_LANE);
        // Compatibility: the reference gives the value this name. No Khronos test needs it.
        self.builder.shuffle(vector, vector.ty().poison(), &mask).named("vecext")
    }

    /// `OpVectorExtractDynamic` and `OpVectorInsertDynamic`.
    pub(super) fn dynamic_lane(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        const RULE: &str = "the operands must be a vector, perhaps an element, and an integer";
        let [vector, second] = self.operands(step.args)?;
        if is_cooperative_matrix(vector.ty()) {
            return self.builtin(step);
        }
        ensure(vector.ty().is_vector(), RULE)?;
        if step.op == Op::VectorExtractDynamic {
            ensure(second.ty().is_int(), RULE)?;
            return Ok(self.builder.extract_element(vector, second));
        }
        let [index] = self.operands(&step.args[2..])?;
        ensure(index.ty().is_int() && second.ty() == vector.ty().element(), RULE)?;
        Ok(self.builder.insert_element(vector, second, index))
    }

    /// `OpCopyObject` and `OpCopyLogical`.
    pub(super) fn copy(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.operands(step.args)?;
        let from = value.ty();
        let to = step.ty;
        // Pointers and handles are traced to where they come from, which memory would hide.
        if matches!(from.kind(), TypeKind::Pointer | TypeKind::Target) || !from.is_sized() {
            return Ok(value);
        }
        if from != to && !(step.op == Op::CopyLogical && self.have_one_layout(from, to)?) {
            return self.copy_members(value, to);
        }
        // Compatibility: the Khronos test copy_object.spt looks for a store and a load.
        let memory = self.temporary(from);
        self.builder.store(value, memory).aligned(memory.alignment());
        Ok(self.builder.load(to, memory).aligned(memory.alignment()))
    }

    /// Whether two types have the same scalars at the same offsets, so that memory can convert them.
    fn have_one_layout(&self, from: Type<'c>, to: Type<'c>) -> Result<bool> {
        if from == to {
            return Ok(true);
        }
        let module = self.module;
        let is_alike = from.is_aggregate()
            && from.kind() == to.kind()
            && from.len() == to.len()
            && to.is_sized()
            && module.size_of(from) == module.size_of(to);
        if !is_alike {
            return Ok(false);
        }
        if from.kind() == TypeKind::Array {
            return self.have_one_layout(from.element(), to.element());
        }
        self.budget.spend(from.len())?;
        for (index, (from_field, to_field)) in (0..).zip(from.fields().zip(to.fields())) {
            if module.offset_of(from, index) != module.offset_of(to, index)
                || !self.have_one_layout(from_field, to_field)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The same members, as an aggregate of another type.
    pub(super) fn copy_members(&self, mut value: Value<'c>, to: Type<'c>) -> Result<Value<'c>> {
        let from = value.ty();
        if from == to {
            return Ok(value);
        }
        let is_alike = from.is_aggregate() && to.is_aggregate() && from.len() == to.len();
        ensure(is_alike && to.is_sized(), "the result type must match the operand's")?;
        self.budget.spend(to.len().saturating_mul(8))?;
        if value.is_constant() && to.len() > MAX_FOLDED_MEMBERS {
            value = self.builder.freeze(value);
        }
        let mut copy = to.poison();
        for index in 0..to.len() as u32 {
            let member = self.builder.extract_value(value, &[index]);
            let member = self.copy_members(member, to.member(index.into()).unwrap_or(to))?;
            copy = self.builder.insert_value(copy, member, &[index]);
        }
        Ok(copy)
    }
}
