//! Access chains, and other arithmetic on pointers.

use error::Result;
use ir::{Builder, IntPredicate, Opcode, Type, TypeKind, Value, space};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::{Id, Op};

use super::instructions::Step;
use super::memory::POINTER_RULE;
use super::spec_constants::cannot_keep;
use super::types::is_cooperative_matrix;
use super::{Reverse, ensure, first_ids, ids, invalid};

/// A pointer to a lane that has no address in LLVM, which packs a vector of `i1` or `i4` into
/// bits. An access through it takes the whole vector.
#[derive(Clone, Copy)]
pub struct LanePointer<'c> {
    /// The address of the vector.
    vector: Value<'c>,
    ty: Type<'c>,
    index: Value<'c>,
}

impl<'c> LanePointer<'c> {
    pub fn load(self, builder: &Builder<'c>) -> Value<'c> {
        builder.extract_element(builder.load(self.ty, self.vector).aligned(1), self.index)
    }

    pub fn store(self, builder: &Builder<'c>, value: Value<'c>) -> Result<Value<'c>> {
        ensure(value.ty() == self.ty.element(), "the object must have the type of the lane")?;
        let old = builder.load(self.ty, self.vector).aligned(1);
        let new = builder.insert_element(old, value, self.index);
        Ok(builder.store(new, self.vector).aligned(1))
    }
}

/// The access chains of one function that give a [`LanePointer`], and so no value.
#[derive(Default)]
pub struct LanePointers<'c>(FxHashMap<Id, LanePointer<'c>>);

impl<'m, 'c> Reverse<'m, 'c> {
    #[inline]
    pub(super) fn lane_pointer(&self, id: Id) -> Option<LanePointer<'c>> {
        let all = &self.body.as_ref()?.lane_pointers.0;
        if all.is_empty() { None } else { all.get(&id).copied() }
    }

    /// What a pointer points to, as the type to count in: bytes, unless it says otherwise.
    fn stride_type(&mut self, pointer: Id) -> Result<Type<'c>> {
        match self.pointee_type(pointer)? {
            Some(ty) if !matches!(ty.kind(), TypeKind::Void | TypeKind::Function) => Ok(ty),
            _ => Ok(self.cx.i8()),
        }
    }

    pub(super) fn access_chain(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let (has_element, in_bounds) = match step.op {
            Op::AccessChain | Op::UntypedAccessChainKHR => (false, false),
            Op::InBoundsAccessChain | Op::UntypedInBoundsAccessChainKHR => (false, true),
            Op::PtrAccessChain | Op::UntypedPtrAccessChainKHR => (true, false),
            _ => (true, true),
        };
        let [first] = first_ids(step.args)?;
        let is_untyped = step.op.is_untyped_access_chain();
        let args = &step.args[usize::from(is_untyped)..];
        let kept_array = if is_untyped { self.kept_array(first) } else { self.kept_pointee(first) };
        let source = match kept_array {
            Some((element, _)) => self.ty(element)?,
            None if is_untyped => self.ty(first)?,
            None => self.stride_type(first)?,
        };
        let [base] = self.operands(args)?;
        let mut indices = SmallVec::<[Value<'c>; 8]>::new();
        if !has_element {
            indices.push(self.cx.const_i32(0));
        }
        for id in ids(&args[1..]) {
            indices.push(self.value(id)?);
        }
        // An array of unknown length has no size to step over, so the chain starts at its elements.
        if let Some((_, length)) = kept_array {
            if indices.is_empty() || !indices.remove(0).is_zero() {
                return Err(cannot_keep(length));
            }
            if indices.is_empty() {
                return Ok(base);
            }
        }
        if indices.len() > 1 && is_cooperative_matrix(source) {
            return self.builtin(step);
        }
        ensure(base.ty().space().is_some() && source.is_sized(), POINTER_RULE)?;
        let container = self.check_indices(source, base.ty().lanes(), &mut indices)?;
        if let Some(ty) = container
            && self.is_bit_packed(ty)
            && let Some((&index, path)) = indices.split_last()
        {
            let vector = self.unfolded(step, |builder| builder.gep(source, base, path, in_bounds));
            let is_scalar = vector.ty().is_pointer() && index.ty().is_int() && !step.is_constant();
            let Some(id) = step.result.filter(|_| is_scalar) else {
                return Err(invalid("such a lane has no address of its own"));
            };
            self.body_mut()?.lane_pointers.0.insert(id, LanePointer { vector, ty, index });
            return Ok(vector);
        }
        if let Some(annotated) = self.annotated_member(base, source, &indices) {
            return Ok(annotated);
        }
        Ok(self.unfolded(step, |builder| builder.gep(source, base, &indices, in_bounds)))
    }

    /// Whether a type is a vector whose lanes are smaller than they would be in an array.
    fn is_bit_packed(&self, ty: Type<'c>) -> bool {
        ty.is_vector()
            && ty.space().is_none()
            && u64::from(ty.scalar_bits()) != 8 * self.module.size_of(ty.element())
    }

    /// Makes each index into a struct the `i32` that LLVM wants, and gives the composite that the
    /// last index is into. `lanes` is the length of the base, if that is a vector of pointers.
    fn check_indices(
        &self,
        mut ty: Type<'c>,
        mut lanes: Option<u32>,
        indices: &mut [Value<'c>],
    ) -> Result<Option<Type<'c>>> {
        let mut container = None;
        for (position, index) in indices.iter_mut().enumerate() {
            let index_type = index.ty();
            if !index_type.is_int() {
                let length = index_type.len() as u32;
                let fits =
                    index_type.scalar().is_int() && lanes.is_none_or(|lanes| lanes == length);
                ensure(fits, "the indices must be integers, or vectors of one length")?;
                lanes = Some(length);
            }
            // The first index counts whole objects.
            if position == 0 {
                continue;
            }
            let mut field = 0;
            if ty.kind() == TypeKind::Struct {
                let Some(constant) = index.member(0).unwrap_or(*index).as_int() else {
                    return Err(invalid("an index into a struct must be a constant"));
                };
                field = constant;
                *index = index_type.with_scalar(self.cx.i32()).const_int(field);
            }
            container = Some(ty);
            ty = ty.member(field).ok_or_else(|| invalid("an index is outside the composite"))?;
        }
        Ok(container)
    }

    /// `OpPtrEqual`, `OpPtrNotEqual` and `OpPtrDiff`.
    pub(super) fn compare_pointers(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [left, right] = self.operands(step.args)?;
        let element = self.stride_type(Id(step.args[0]))?;
        ensure(left.ty().is_pointer() && right.ty().is_pointer(), "the operands must be pointers")?;
        let left = self.address(left);
        let right = self.address(right);
        match step.op {
            Op::PtrEqual => Ok(self.builder.icmp(IntPredicate::Eq, left, right)),
            Op::PtrNotEqual => Ok(self.builder.icmp(IntPredicate::Ne, left, right)),
            _ => self.distance(left, right, element, step.ty),
        }
    }

    fn address(&self, pointer: Value<'c>) -> Value<'c> {
        self.builder.cast(Opcode::PtrToInt, pointer, self.cx.i64())
    }

    /// How many elements lie between two addresses.
    fn distance(
        &self,
        left: Value<'c>,
        right: Value<'c>,
        element: Type<'c>,
        result: Type<'c>,
    ) -> Result<Value<'c>> {
        ensure(
            element.is_sized() && result.is_int(),
            "the result must count a type that has a size",
        )?;
        let builder = &self.builder;
        let null = self.cx.pointer(space::PRIVATE).zero();
        let stride = self.address(builder.gep(element, null, &[self.cx.const_i32(1)], false));
        let mut bytes = builder.sub(left, right);
        // Narrower addresses were extended with zeros, and their difference needs its sign.
        if self.module.size_type() != self.cx.i64() {
            bytes = builder.resize(bytes, self.module.size_type(), true);
            bytes = builder.resize(bytes, self.cx.i64(), true);
        }
        Ok(builder.resize(builder.sdiv(bytes, stride).set_exact(true), result, true))
    }
}
