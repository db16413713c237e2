//! Variables in functions, and accesses to memory.

use error::Result;
use ir::{Opcode, Slot, Type, Value};
use passes::Address;
use rustc_hash::FxHashSet;
use spirv::{Id, Op, memory_access};

use super::fates::admit_mask;
use super::globals::initializer;
use super::instructions::Step;
use super::spec_constants::cannot_keep;
use super::{Reverse, ensure, first, first_ids, invalid};
use crate::fates::spirv::MEMORY_OPERANDS;
use crate::tables::metadata::ALIASING;

pub const POINTER_RULE: &str = "an access must be through a pointer, to a type that has a size";

/// The module's lifetime markers.
#[derive(Default)]
pub struct Lifetimes<'c> {
    markers: Vec<Value<'c>>,
    /// The variables of which only a part is started, which LLVM cannot say.
    partly_started: FxHashSet<Value<'c>>,
    /// Whether an `OpLifetimeStart` has a pointer that may be to any variable, even a caller's.
    has_unknown_start: bool,
}

impl Lifetimes<'_> {
    /// A variable whose start is lost would stay dead after its end, so all its markers go.
    pub fn erase_unsafe_markers(&mut self) {
        for marker in std::mem::take(&mut self.markers) {
            if self.has_unknown_start || self.partly_started.contains(&marker.lifetime_variable()) {
                marker.erase();
            }
        }
    }
}

/// A memory operand: a mask, and the operands of its bits.
#[derive(Clone, Copy, Default)]
struct Access {
    mask: u32,
    alignment: Option<u32>,
    /// The list of scopes for each row of `ALIASING`.
    scope_lists: [Option<Id>; 2],
}

impl Access {
    /// Takes one from the front of the words, if there are any.
    fn take(words: &mut &[u32]) -> Result<Option<Self>> {
        let Some(&mask) = words.split_off_first() else { return Ok(None) };
        admit_mask(&MEMORY_OPERANDS, mask)?;
        // The operands come in the order of their bits.
        let mut take_operand =
            |bit| if mask & bit != 0 { words.split_off_first().copied() } else { None };
        let alignment = take_operand(memory_access::ALIGNED);
        take_operand(memory_access::MAKE_POINTER_AVAILABLE);
        take_operand(memory_access::MAKE_POINTER_VISIBLE);
        let scope_lists = ALIASING.map(|(_, _, bit)| take_operand(bit).map(Id));
        Ok(Some(Self { mask, alignment, scope_lists }))
    }

    fn is_volatile(self) -> bool {
        self.mask & memory_access::VOLATILE != 0
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// A variable in a function, or an array whose length is known only at run time.
    pub(super) fn variable(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [_type, id] = first_ids(step.inst.words())?;
        let (ty, length) = match (step.op, step.args) {
            (Op::VariableLengthArrayINTEL, &[length, ..]) => {
                (self.variable_type(id, step.inst)?, Some(self.value(Id(length))?))
            }
            (Op::UntypedVariableLengthArrayINTEL, &[ty, length, ..]) => {
                (self.ty(Id(ty))?, Some(self.value(Id(length))?))
            }
            _ => match self.kept_pointee(id) {
                Some((_, length)) if initializer(step.inst).is_some() => {
                    return Err(cannot_keep(length));
                }
                Some((element, length)) => (self.ty(element)?, Some(self.kept_count(length)?)),
                None => (self.variable_type(id, step.inst)?, None),
            },
        };
        ensure(ty.is_sized(), "a variable must have a size")?;
        ensure(length.is_none_or(|length| length.ty().is_int()), "the length must be an integer")?;
        let alloca = self.builder.alloca(ty, length);
        if let Some(bytes) = self.alignment(step.decorations)? {
            alloca.aligned(bytes);
        }
        if let Some(initializer) = initializer(step.inst) {
            let value = self.value(initializer)?;
            ensure(value.ty() == ty, "the initialiser must have the variable's type")?;
            let store = self.builder.store(value, alloca);
            store.aligned(store.alignment().min(alloca.alignment()));
        }
        self.annotate_members(id, alloca)?;
        Ok(alloca)
    }

    /// A variable in the entry block, so that a loop does not grow the stack.
    pub(super) fn temporary(&self, ty: Type<'c>) -> Value<'c> {
        let block = self.builder.block();
        if block.function().entry() == Some(block) {
            self.builder.alloca(ty, None)
        } else {
            self.builder.temporary(ty)
        }
    }

    pub(super) fn load(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [id] = first_ids(step.args)?;
        if self.known(id).is_none() {
            if let Some(sampler) = self.sampler_in(id) {
                return self.sampler(sampler, step.ty);
            }
            if let Some(lane) = self.lane_pointer(id) {
                return Ok(lane.load(&self.builder));
            }
        }
        let pointer = self.value(id)?;
        ensure(pointer.ty().is_pointer() && step.ty.is_sized(), POINTER_RULE)?;
        let load = self.builder.load(step.ty, pointer);
        self.apply_memory_operand(load, &step.args[1..])
    }

    pub(super) fn store(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [pointer, object] = first_ids(step.args)?;
        if let Some(lane) = self.lane_pointer(pointer) {
            let value = self.value(object)?;
            return lane.store(&self.builder, value);
        }
        let pointer = self.value(pointer)?;
        let value = self.value_or_literal_struct(object)?;
        ensure(pointer.ty().is_pointer() && value.ty().is_sized(), POINTER_RULE)?;
        let store = self.builder.store(value, pointer);
        self.apply_memory_operand(store, &step.args[2..])
    }

    fn apply_memory_operand(
        &mut self,
        instruction: Value<'c>,
        mut words: &[u32],
    ) -> Result<Value<'c>> {
        // Nearly every access has this form.
        if let &[memory_access::ALIGNED, bytes] = words {
            return Ok(instruction.aligned(bytes));
        }
        let Some(access) = Access::take(&mut words)? else { return Ok(instruction) };
        if let Some(bytes) = access.alignment {
            instruction.aligned(bytes);
        }
        if access.is_volatile() {
            instruction.set_volatile(true);
        }
        if access.mask & memory_access::NONTEMPORAL != 0 {
            instruction.set_metadata("nontemporal", self.cx.int_node(&[1]));
        }
        for ((name, _, _), list) in ALIASING.into_iter().zip(access.scope_lists) {
            if let Some(list) = list {
                instruction.set_metadata(name, self.alias_scope_list(list)?);
            }
        }
        Ok(instruction)
    }

    /// What a typed pointer points to.
    fn sized_pointee(&mut self, pointer: Id) -> Result<Type<'c>> {
        // Some producers give `OpSizeOf` the pointer's type.
        let pointee = self.pointee(pointer).or_else(|| self.pointee_of_type(pointer));
        let ty = self.ty(pointee.ok_or_else(|| invalid(POINTER_RULE))?)?;
        ensure(ty.is_sized(), POINTER_RULE)?;
        Ok(ty)
    }

    pub(super) fn size_of(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        ensure(step.ty.is_int(), "the result must be an integer")?;
        let [pointer] = first_ids(step.args)?;
        let ty = self.sized_pointee(pointer)?;
        // The padding counts: a vector of three lanes has the size of one of four.
        Ok(step.ty.const_int(self.module.size_of(ty)))
    }

    pub(super) fn copy_memory(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [target, source] = self.operands(step.args)?;
        let (size, mut words) = match (step.op, step.args) {
            (Op::CopyMemorySized, [_, _, size, rest @ ..]) => (self.value(Id(*size))?, rest),
            _ => {
                // One of the pointers may be untyped.
                let [target, source] = first_ids(step.args)?;
                let ty = self.sized_pointee(target).or_else(|_| self.sized_pointee(source))?;
                (self.cx.i64().const_int(self.module.store_size_of(ty)), &step.args[2..])
            }
        };
        let is_suited = target.ty().is_pointer() && source.ty().is_pointer() && size.ty().is_int();
        ensure(is_suited, "the operands must be two pointers and a size")?;
        let write = Access::take(&mut words)?.unwrap_or_default();
        let read = Access::take(&mut words)?.unwrap_or(write);
        let is_volatile = self.cx.const_bool(write.is_volatile() || read.is_volatile());
        let types = [target.ty(), source.ty(), size.ty()];
        let call =
            self.call_intrinsic("llvm.memcpy", &types, &[target, source, size, is_volatile])?;
        self.align_argument(call, 0, write.alignment);
        self.align_argument(call, 1, read.alignment);
        Ok(call)
    }

    fn align_argument(&self, call: Value<'c>, index: u32, alignment: Option<u32>) {
        if let Some(bytes @ 1..) = alignment {
            call.add_attribute(Slot::Param(index), self.align_attribute(bytes));
        }
    }

    /// LLVM marks only the lifetime of a whole alloca. Any other marker is dropped, as a hint.
    pub(super) fn lifetime(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        let [pointer] = self.operands(step.args)?;
        let starts = step.op == Op::LifetimeStart;
        let Address { base: variable, offset } = Address::of(self.module, pointer);
        if !variable.is(Opcode::Alloca) {
            self.lifetimes.has_unknown_start |= starts && !variable.is_constant();
            return Ok(None);
        }
        let is_whole = offset == 0
            && variable.operand(0).as_int() == Some(1)
            && self.lifetime_size(step)? >= self.module.store_size_of(variable.allocated_type());
        if !is_whole {
            if starts {
                self.lifetimes.partly_started.insert(variable);
            }
            return Ok(None);
        }
        if self.lifetimes.markers.is_empty() {
            self.check_lifetime_names()?;
        }
        let marker = self.module.mark_lifetime(&self.builder, starts, variable);
        self.lifetimes.markers.push(marker);
        Ok(Some(marker))
    }

    /// The bytes that a lifetime instruction is known to cover. A size of 0 means the pointee's.
    fn lifetime_size(&mut self, step: &Step<'m, 'c>) -> Result<u64> {
        let [pointer, size] = first(step.args)?;
        if size != 0 {
            return Ok(size.into());
        }
        if self.kept_pointee(Id(pointer)).is_some() {
            return Ok(0);
        }
        let pointee = self.pointee_type(Id(pointer))?.filter(|ty| ty.is_sized());
        Ok(pointee.map_or(0, |ty| self.module.size_of(ty)))
    }

    /// `mark_lifetime` trusts what has these names, and the module may have given them to anything.
    fn check_lifetime_names(&self) -> Result<()> {
        for name in ["llvm.lifetime.start.p0", "llvm.lifetime.end.p0"] {
            let is_sound = self.module.global(name).is_none()
                && self.module.function(name).is_none_or(ir::Function::fits_intrinsic);
            if !is_sound {
                return Err(invalid(format!("{name} is redefined")));
            }
        }
        Ok(())
    }

    pub(super) fn gather(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [pointers, alignment, mask, fill] = first(step.args)?;
        let [pointers, mask, mut fill] = self.operands(&[pointers, mask, fill])?;
        check_pointer_for_each_lane(pointers.ty(), step.ty)?;
        if fill.ty() == step.ty.element() {
            fill = self.builder.splat(fill, step.ty.len() as u32);
        }
        let function = self.checked_intrinsic("llvm.masked.gather", &[step.ty, pointers.ty()])?;
        self.masked_access(function, vec![pointers, mask, fill], 0, alignment)
    }

    pub(super) fn scatter(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [data, pointers, alignment, mask] = first(step.args)?;
        let [data, pointers, mask] = self.operands(&[data, pointers, mask])?;
        check_pointer_for_each_lane(pointers.ty(), data.ty())?;
        let function =
            self.checked_intrinsic("llvm.masked.scatter", &[data.ty(), pointers.ty()])?;
        self.masked_access(function, vec![data, pointers, mask], 1, alignment)
    }

    /// Calls a gather or a scatter. By the version of LLVM, the alignment is an argument after the
    /// pointers or an attribute on them.
    fn masked_access(
        &self,
        function: ir::Function<'c>,
        mut args: Vec<Value<'c>>,
        pointers_position: usize,
        alignment: u32,
    ) -> Result<Value<'c>> {
        if ir::MASKED_ALIGNMENT_IS_ARGUMENT {
            args.insert(pointers_position + 1, self.cx.const_i32(alignment));
            return self.call(function, &args);
        }
        let call = self.call(function, &args)?;
        self.align_argument(call, pointers_position as u32, Some(alignment));
        Ok(call)
    }
}

fn check_pointer_for_each_lane<'c>(pointers: Type<'c>, data: Type<'c>) -> Result<()> {
    let is_suited =
        pointers.space().is_some() && data.is_vector() && data.lanes() == pointers.lanes();
    ensure(is_suited, "there must be a pointer for each lane")
}
