//! Variables in functions, accesses to memory, and arithmetic on pointers.

use error::Result;
use ir::{IntPredicate, Opcode, Slot, Type, TypeKind, Value};
use passes::Address;
use smallvec::SmallVec;
use spirv::{Op, memory_access as access};

use super::globals::initializer;
use super::instructions::Step;
use super::types::{is_cooperative, is_untyped_chain};
use super::{Reverse, ensure, first, invalid};
use crate::tables::metadata::ALIASING;

const POINTER: &str = "an access must be through a pointer, to a type that has a size";

/// A lane of a vector in memory.
#[derive(Clone, Copy)]
pub struct Lane<'c> {
    vector: Value<'c>,
    ty: Type<'c>,
    index: Value<'c>,
}

/// A memory operand: a mask, and the operands of its bits.
#[derive(Clone, Copy, Default)]
struct Access {
    mask: u32,
    alignment: u32,
    /// The ids of the lists for the rows of `ALIASING`, or 0.
    lists: [u32; 2],
}

impl Access {
    /// Takes one from the front of the words, if there are any.
    fn take(words: &mut &[u32]) -> Option<Self> {
        let mask = *words.split_off_first()?;
        let mut operand =
            |bit| if mask & bit != 0 { words.split_off_first().map_or(0, |&word| word) } else { 0 };
        let [alignment, ..] =
            [access::ALIGNED, access::MAKE_POINTER_AVAILABLE, access::MAKE_POINTER_VISIBLE]
                .map(&mut operand);
        Some(Self { mask, alignment, lists: ALIASING.map(|(.., bit)| operand(bit)) })
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// A variable in a function, or an array whose length is known only at run time.
    pub(super) fn variable(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let (ty, length, start) = match (step.op, step.args) {
            (Op::VariableLengthArrayINTEL, &[length, ..]) => {
                (self.variable_type(step.inst)?, Some(length), None)
            }
            (Op::UntypedVariableLengthArrayINTEL, &[ty, length, ..]) => {
                (self.ty(ty)?, Some(length), None)
            }
            _ => (self.variable_type(step.inst)?, None, initializer(step.inst)),
        };
        let length = length.map(|id| self.value(id)).transpose()?;
        ensure(ty.is_sized(), "a variable must have a size")?;
        ensure(length.is_none_or(|length| length.ty().is_int()), "the length must be an integer")?;
        let alloca = self.builder.alloca(ty, length).aligned(self.alignment(step.id)?);
        if let Some(start) = start {
            let value = self.value(start)?;
            ensure(value.ty() == ty, "the initialiser must have the variable's type")?;
            let store = self.builder.store(value, alloca);
            store.aligned(store.alignment().min(alloca.alignment()));
        }
        self.annotate_members(step.id, alloca)?;
        Ok(alloca)
    }

    /// A variable in the entry block, so that a loop does not grow the stack.
    pub(super) fn temporary(&self, ty: Type<'c>) -> Value<'c> {
        match self.body.function.entry() == Some(self.builder.block()) {
            true => self.builder.alloca(ty, None),
            false => self.builder.temporary(ty),
        }
    }

    pub(super) fn load(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [id] = first(step.args)?;
        if self.known(id).is_none() {
            if let Some(sampler) = self.sampler_in(id) {
                return self.sampler(sampler, step.ty);
            }
            if let Some(&Lane { vector, ty, index }) = self.body.lanes.get(&id) {
                return Ok(self
                    .builder
                    .extract_element(self.builder.load(ty, vector).aligned(1), index));
            }
        }
        let pointer = self.value(id)?;
        ensure(pointer.ty().is_pointer() && step.ty.is_sized(), POINTER)?;
        let load = self.builder.load(step.ty, pointer);
        self.apply(load, &step.args[1..])
    }

    pub(super) fn store(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [pointer, object] = first(step.args)?;
        if let Some(&Lane { vector, ty, index }) = self.body.lanes.get(&pointer) {
            let (value, builder) = (self.value(object)?, &self.builder);
            ensure(value.ty() == ty.element(), "the object must have the type of the lane")?;
            let changed = builder.insert_element(builder.load(ty, vector).aligned(1), value, index);
            return Ok(builder.store(changed, vector).aligned(1));
        }
        let (pointer, value) = (self.value(pointer)?, self.members_of(object)?);
        ensure(pointer.ty().is_pointer() && value.ty().is_sized(), POINTER)?;
        let store = self.builder.store(value, pointer);
        self.apply(store, &step.args[2..])
    }

    fn apply(&mut self, instruction: Value<'c>, mut words: &[u32]) -> Result<Value<'c>> {
        if let &[access::ALIGNED, bytes] = words {
            return Ok(instruction.aligned(bytes));
        }
        let Some(access) = Access::take(&mut words) else { return Ok(instruction) };
        instruction.aligned(access.alignment);
        if access.mask & access::VOLATILE != 0 {
            instruction.set_volatile(true);
        }
        if access.mask & access::NONTEMPORAL != 0 {
            instruction.set_metadata("nontemporal", self.cx.int_node(&[1]));
        }
        for ((name, ..), list) in
            ALIASING.into_iter().zip(access.lists).filter(|(_, list)| *list != 0)
        {
            instruction.set_metadata(name, self.alias_node(list, Op::AliasScopeListDeclINTEL)?);
        }
        Ok(instruction)
    }

    /// What a pointer points to, as the type to count in: bytes, unless it says otherwise.
    fn stride_type(&mut self, pointer: u32) -> Result<Type<'c>> {
        let ty = self.pointee(pointer).map(|id| self.ty(id)).transpose()?;
        Ok(ty
            .filter(|ty| !matches!(ty.kind(), TypeKind::Void | TypeKind::Function))
            .unwrap_or(self.cx.i8()))
    }

    /// The bytes that a store through a typed pointer writes.
    fn pointee_size(&mut self, pointer: u32) -> Result<u64> {
        // Some producers give `OpSizeOf` the pointer's type.
        let pointee = self.pointee(pointer).or_else(|| self.pointee_of_type(pointer));
        let ty = pointee.map(|id| self.ty(id)).transpose()?.filter(|ty| ty.is_sized());
        Ok(self.module.store_size_of(ty.ok_or_else(|| invalid(POINTER))?))
    }

    pub(super) fn copy_memory(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [target, source] = self.values(step.args)?;
        let (size, mut words) = match (step.op, step.args) {
            (Op::CopyMemorySized, [_, _, size, rest @ ..]) => (self.value(*size)?, rest),
            (_, args) => {
                let size = self.pointee_size(args[0]).or_else(|_| self.pointee_size(args[1]))?;
                (self.cx.i64().const_int(size), &args[2..])
            }
        };
        let types = [target, source, size].map(Value::ty);
        let is_suited = types[0].is_pointer() && types[1].is_pointer() && types[2].is_int();
        ensure(is_suited, "the operands must be two pointers and a size")?;
        let to = Access::take(&mut words).unwrap_or_default();
        let from = Access::take(&mut words).unwrap_or(to);
        let volatile = self.cx.const_bool((to.mask | from.mask) & access::VOLATILE != 0);
        let call = self.intrinsic("llvm.memcpy", &types, &[target, source, size, volatile])?;
        self.align_argument(call, 0, to.alignment);
        self.align_argument(call, 1, from.alignment);
        Ok(call)
    }

    fn align_argument(&self, call: Value<'c>, index: u32, bytes: u32) {
        if bytes != 0 {
            call.add_attribute(Slot::Param(index), self.align(bytes));
        }
    }

    /// LLVM marks only the lifetime of a whole alloca. Any other marker is a hint that it lacks.
    pub(super) fn lifetime(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        let [pointer] = self.values(step.args)?;
        let Address { base: variable, offset } = Address::of(self.module, pointer);
        let size = u64::from(step.args.get(1).copied().unwrap_or(0));
        let is_whole = variable.is(Opcode::Alloca)
            && offset == 0
            && (size == 0 || size >= self.module.store_size_of(variable.allocated_type()));
        if !is_whole {
            self.body.has_lost_start |= step.op == Op::LifetimeStart && !variable.is_constant();
            return Ok(None);
        }
        let name =
            if step.op == Op::LifetimeStart { "llvm.lifetime.start" } else { "llvm.lifetime.end" };
        let function = self.checked_intrinsic(name, &[variable.ty()])?;
        // Older versions of LLVM want a size first.
        let args = [self.cx.i64().all_ones(), variable];
        let marker =
            self.call(function, &args[2usize.saturating_sub(function.params().len())..])?;
        self.body.lifetimes.push(marker);
        Ok(Some(marker))
    }

    pub(super) fn gather_or_scatter(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [a, b, c, d] = first(step.args)?;
        let (name, ids, alignment, position) = match step.op {
            Op::MaskedGatherINTEL => ("llvm.masked.gather", [a, c, d], b, 0),
            _ => ("llvm.masked.scatter", [a, b, d], c, 1),
        };
        let mut args = self.values::<3>(&ids)?.to_vec();
        let (pointers, data) =
            (args[position].ty(), if position == 0 { step.ty } else { args[0].ty() });
        let is_suited =
            pointers.space().is_some() && data.is_vector() && data.lanes() == pointers.lanes();
        ensure(is_suited, "there must be a pointer for each lane")?;
        if position == 0 && args[2].ty() == data.element() {
            args[2] = self.builder.splat(args[2], data.len() as u32);
        }
        let function = self.checked_intrinsic(name, &[data, pointers])?;
        // Older versions of LLVM want the alignment as an argument.
        if function.params().len() > args.len() {
            args.insert(position + 1, self.cx.const_i32(alignment));
            return self.call(function, &args);
        }
        self.call(function, &args)
            .inspect(|&call| self.align_argument(call, position as u32, alignment))
    }

    pub(super) fn access_chain(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let (has_element, in_bounds) = match step.op {
            Op::AccessChain | Op::UntypedAccessChainKHR => (false, false),
            Op::InBoundsAccessChain | Op::UntypedInBoundsAccessChainKHR => (false, true),
            Op::PtrAccessChain | Op::UntypedPtrAccessChainKHR => (true, false),
            _ => (true, true),
        };
        let (source, args) = match (first::<1>(step.args)?, is_untyped_chain(step.op)) {
            ([ty], true) => (self.ty(ty)?, &step.args[1..]),
            ([base], false) => (self.stride_type(base)?, step.args),
        };
        let [base] = self.values(args)?;
        let mut indices = SmallVec::<[Value<'c>; 8]>::new();
        if !has_element {
            indices.push(self.cx.const_i32(0));
        }
        for &id in &args[1..] {
            indices.push(self.value(id)?);
        }
        if indices.len() > 1 && is_cooperative(source) {
            return self.builtin(step);
        }
        ensure(base.ty().space().is_some() && source.is_sized(), POINTER)?;
        let ty = self.check_indices(source, base.ty().lanes(), &mut indices)?;
        let is_packed = |ty: Type<'c>| {
            ty.space().is_none()
                && u64::from(ty.scalar_bits()) != 8 * self.module.size_of(ty.element())
        };
        if let Some((ty, (&index, path))) =
            ty.filter(|&ty| ty.is_vector() && is_packed(ty)).zip(indices.split_last())
        {
            let vector = self.unfolded(step, |builder| builder.gep(source, base, path, in_bounds));
            let is_scalar = vector.ty().is_pointer() && index.ty().is_int() && !step.is_constant();
            ensure(is_scalar, "such a lane has no address of its own")?;
            self.body.lanes.insert(step.id, Lane { vector, ty, index });
            return Ok(vector);
        }
        if let Some(annotated) = self.annotated_member(base, source, &indices) {
            return Ok(annotated);
        }
        Ok(self.unfolded(step, |builder| builder.gep(source, base, &indices, in_bounds)))
    }

    /// Makes each index into a struct the `i32` that LLVM wants. Gives what the last one is into.
    fn check_indices(
        &self,
        mut ty: Type<'c>,
        mut lanes: Option<u32>,
        indices: &mut [Value<'c>],
    ) -> Result<Option<Type<'c>>> {
        let mut container = None;
        for (position, index) in indices.iter_mut().enumerate() {
            let own = index.ty();
            if !own.is_int() {
                let fits = own.scalar().is_int()
                    && *lanes.get_or_insert(own.len() as u32) == own.len() as u32;
                ensure(fits, "the indices must be integers, or vectors of one length")?;
            }
            if position == 0 {
                continue;
            }
            let mut field = 0;
            if ty.kind() == TypeKind::Struct {
                let constant = index.member(0).unwrap_or(*index).as_int();
                field =
                    constant.ok_or_else(|| invalid("an index into a struct must be a constant"))?;
                *index = own.with_scalar(self.cx.i32()).const_int(field);
            }
            container = Some(ty);
            ty = ty.member(field).ok_or_else(|| invalid("an index is outside the composite"))?;
        }
        Ok(container)
    }

    /// `OpPtrEqual`, `OpPtrNotEqual` and `OpPtrDiff`.
    pub(super) fn compare_pointers(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let pointers = self.values::<2>(step.args)?;
        let (element, cx) = (self.stride_type(step.args[0])?, self.cx);
        ensure(
            pointers.iter().all(|pointer| pointer.ty().is_pointer()),
            "the operands must be pointers",
        )?;
        let builder = &self.builder;
        let number = |pointer| builder.cast(Opcode::PtrToInt, pointer, cx.i64());
        let [left, right] = pointers.map(number);
        if step.op != Op::PtrDiff {
            let predicate =
                if step.op == Op::PtrEqual { IntPredicate::Eq } else { IntPredicate::Ne };
            return Ok(builder.icmp(predicate, left, right));
        }
        ensure(
            element.is_sized() && step.ty.is_int(),
            "the result must count a type that has a size",
        )?;
        let stride = number(builder.gep(element, cx.pointer(0).zero(), &[cx.const_i32(1)], false));
        let mut bytes = builder.sub(left, right);
        if self.module.size_type() != cx.i64() {
            bytes = builder.resize(
                builder.resize(bytes, self.module.size_type(), true),
                cx.i64(),
                true,
            );
        }
        Ok(builder.resize(builder.sdiv(bytes, stride).set_exact(true), step.ty, true))
    }

    pub(super) fn size_of(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        ensure(step.ty.is_int(), "the result must be an integer")?;
        Ok(step.ty.const_int(self.pointee_size(first::<1>(step.args)?[0])?))
    }
}
