//! Variables, addresses, loads, stores and copies.

use error::Result;
use ir::{Opcode, Ordering, Slot, Type, Value, ValueKind, space};
use spirv::memory_access::{ALIGNED, NONTEMPORAL, VOLATILE};
use spirv::{Extension, Id, Op, StorageClass, Version};

use super::callees::Callee;
use super::infer::{Shape, Ty, direct_callee, takes_any_type};
use super::instructions::untranslatable;
use super::{Emitter, Words};

impl<'c> Emitter<'_, 'c> {
    /// A variable at the top of the entry block.
    pub(super) fn local_variable(&mut self, to: Ty, initializer: Option<Id>) -> Result<(Id, Ty)> {
        let ty = self.typing.arena.pointer(space::PRIVATE, to);
        self.type_id(to)?;
        let type_id = self.type_id(ty)?;
        let (op, operands) = self.variable_operands(ty, StorageClass::Function, initializer)?;
        Ok((self.add_variable(op, type_id, &operands), ty))
    }

    fn add_variable(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.builder.id();
        self.body.variables.push_result(op, ty, id, operands);
        *self.body.newest.insert(id)
    }

    pub(super) fn alloca(&mut self, at: Value<'c>) -> Result<Id> {
        let (count, to) = (at.operand(0), self.pointee_of(at));
        let private = self.typing.arena.pointer(space::PRIVATE, to);
        let (variable, is_array) = match count.as_int() {
            Some(1) => (self.local_variable(to, None)?.0, false),
            length if length.is_some() || self.is_specialized(count) => {
                self.type_id(private)?;
                let count = if length == Some(0) { count.ty().const_int(1) } else { count };
                let operands = words![self.type_id(to)?, self.value(count)?];
                let array = self.intern(Op::TypeArray, &operands);
                let class = StorageClass::Function.0;
                let pointer = self.intern(Op::TypePointer, &words![class, array]);
                (self.add_variable(Op::Variable, pointer, &[class]), true)
            }
            _ => (self.variable_length_array(at, private, count)?, false),
        };
        self.align(variable, at.alignment());
        let pointer =
            if is_array { self.put(Op::Bitcast, private, &[variable.0])? } else { variable };
        self.align(pointer, at.alignment());
        match at.ty().space() {
            Some(space::PRIVATE) => Ok(pointer),
            Some(space::GENERIC) => {
                self.body.behind_generic.insert(at, pointer);
                let generic = self.typing.type_of(at);
                self.put(Op::PtrCastToGeneric, generic, &[pointer.0])
            }
            _ if at.uses().into_iter().all(only_accesses) => Ok(pointer),
            _ => Err(untranslatable(
                "The address of an alloca must be in the private or the generic address space.",
            )),
        }
    }

    fn is_specialized(&self, value: Value<'c>) -> bool {
        let callee = Some(value).filter(|value| value.is(Opcode::Call)).and_then(direct_callee);
        matches!(callee.map(|callee| self.typing.callee(callee)), Some(Callee::Instruction(callee))
            if callee.operation == passes::builtins::Operation::Core(Op::SpecConstant))
    }

    fn variable_length_array(&mut self, at: Value<'c>, ty: Ty, count: Value<'c>) -> Result<Id> {
        let extension = Extension::INTEL_variable_length_array;
        if !self.allows(extension) {
            let why =
                format!("{at}\nTranslation of dynamic alloca requires {extension} extension.");
            return Err(untranslatable(why).needing(extension.name()));
        }
        let count = self.value(count)?;
        let typed = self.typing.arena.typed(ty);
        let array = self.put(Op::VariableLengthArrayINTEL, typed, &[count.0])?;
        if self.is_untyped(ty) { self.put(Op::Bitcast, ty, &[array.0]) } else { Ok(array) }
    }

    pub(super) fn access_chain(&mut self, at: Value<'c>) -> Result<Id> {
        let (source, ty) = (self.typing.source_of(at), self.typing.type_of(at));
        let base = self.pointer_to(at.operand(0), source)?;
        if at.operand_count() == 1 {
            return Ok(base);
        }
        let mut operands = self.values(at.operands().skip(1))?;
        operands.insert(0, base.0);
        let op = if at.is_in_bounds() { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
        self.chain(op, (at.operand(0).ty(), source), ty, operands)
    }

    /// An access chain from a pointer, of which the LLVM type and the pointee are given.
    pub(super) fn chain(
        &mut self,
        op: Op,
        (base, source): (Type<'c>, Ty),
        ty: Ty,
        mut operands: Words,
    ) -> Result<Id> {
        if !self.allows(Extension::KHR_untyped_pointers) {
            return self.put(op, ty, &operands);
        }
        let base_type = self.typing.arena.pointer_like(base, source);
        if !self.is_untyped(base_type) && !self.is_untyped(ty) {
            return self.put(op, ty, &operands);
        }
        let op = match op {
            Op::AccessChain => Op::UntypedAccessChainKHR,
            Op::InBoundsAccessChain => Op::UntypedInBoundsAccessChainKHR,
            Op::PtrAccessChain => Op::UntypedPtrAccessChainKHR,
            _ => Op::UntypedInBoundsPtrAccessChainKHR,
        };
        // The base type cannot be a pointer, and an integer of its size steps as far.
        let steps_over_pointers = matches!(self.typing.arena.shape(source), Shape::Pointer { .. });
        let source = if steps_over_pointers { self.fixed(self.module.size_type()) } else { source };
        operands.insert(0, self.type_id(source)?.0);
        if self.is_untyped(ty) {
            return self.put(op, ty, &operands);
        }
        let untyped = self.fixed(base);
        let address = self.put(op, untyped, &operands)?;
        self.put(Op::Bitcast, ty, &[address.0])
    }

    pub(super) fn load(&mut self, at: Value<'c>) -> Result<Id> {
        if at.ordering() != Ordering::NotAtomic {
            return self.atomic_load(at);
        }
        let ty = self.typing.type_of(at);
        if at.operand(0).kind() == ValueKind::Global
            && self.typing.arena.handle(ty).is_some()
            && at.ty().is_int()
        {
            return self.sampler(at, ty);
        }
        let mut operands = Words::from_slice(&[self.pointer_to(at.operand(0), ty)?.0]);
        self.memory_access(at, at.alignment(), at.is_volatile(), &mut operands)?;
        self.put(Op::Load, ty, &operands)
    }

    pub(super) fn store(&mut self, at: Value<'c>) -> Result<()> {
        if at.ordering() != Ordering::NotAtomic {
            return self.atomic_store(at);
        }
        let (value, pointer) = (at.operand(0), at.operand(1));
        let ty = self.stored_type(value, pointer);
        let value = self.value_as(value, ty)?;
        let mut operands = Words::from_slice(&words![self.pointer_to(pointer, ty)?, value]);
        self.memory_access(at, at.alignment(), at.is_volatile(), &mut operands)?;
        self.act(Op::Store, &operands);
        Ok(())
    }

    /// A null pointer, and a sampler's bits, take the type of the place that they are stored to.
    fn stored_type(&mut self, value: Value<'c>, pointer: Value<'c>) -> Ty {
        let ty = self.typing.type_of(value);
        if !value.is_constant() {
            return match self.typing.arena.shape(ty) {
                Shape::Pointer { space, to, typed: true } => self.typing.arena.pointer(space, to),
                _ => ty,
            };
        }
        let place = self.pointee_of(pointer);
        let adapts = match value.ty().space() {
            Some(space) if value.ty().is_pointer() => {
                takes_any_type(value) && self.typing.arena.fits(place, space)
            }
            _ => {
                pointer.is(Opcode::Alloca)
                    && pointer.allocated_type() == value.ty()
                    && self.typing.arena.handle(place).is_some()
            }
        };
        if adapts { place } else { ty }
    }

    /// Appends a memory access mask and its operands.
    fn memory_access(
        &mut self,
        at: Value<'c>,
        alignment: u32,
        volatile: bool,
        operands: &mut Words,
    ) -> Result<()> {
        let position = operands.len();
        operands.push(if volatile { VOLATILE } else { 0 });
        if alignment != 0 {
            operands[position] |= ALIGNED;
            operands.push(alignment);
        }
        if at.has_attachments() && !at.is(Opcode::Call) {
            if at.attachment(self.kinds.nontemporal).is_some() {
                operands[position] |= NONTEMPORAL;
            }
            for (_, bit, list) in self.alias_lists(at)? {
                operands[position] |= bit;
                operands.push(list.0);
            }
        }
        Ok(())
    }

    pub(super) fn copy_memory(&mut self, call: Value<'c>) -> Result<()> {
        let sides = [call.operand(0), call.operand(1)];
        let to = self.pointee_of(sides[usize::from(takes_any_type(sides[0]))]);
        let (target, source) = (self.pointer_to(sides[0], to)?, self.pointer_to(sides[1], to)?);
        self.copy(call, [target, source], [0, 1].map(|index| argument_alignment(call, index)))
    }

    /// Copies from a variable that is initialised with the bytes.
    pub(super) fn set_memory(&mut self, call: Value<'c>) -> Result<()> {
        let (byte, length) = (call.operand(1), call.operand(2).as_int());
        let length = length.filter(|&length| byte.is_constant() && length <= u16::MAX.into());
        let length = length.ok_or_else(|| {
            untranslatable("SPIR-V has no memset.").help("leave --spirv-legalize on")
        })?;
        let array = byte.ty().array(length);
        let bytes = match byte.as_int().unwrap_or(0) {
            0 => array.zero(),
            number => self.cx.const_bytes(&vec![number as u8; length as usize]),
        };
        let (byte, array) = (self.typing.arena.byte(), self.fixed(array));
        let (target, bytes) = (self.pointer_to(call.operand(0), byte)?, self.value(bytes)?);
        let (variable, _) = self.local_variable(array, Some(bytes))?;
        let alignment = argument_alignment(call, 0);
        self.align(variable, alignment);
        let pointer = self.typing.arena.pointer(space::PRIVATE, byte);
        let source = self.put(Op::Bitcast, pointer, &[variable.0])?;
        self.copy(call, [target, source], [alignment; 2])
    }

    fn copy(&mut self, call: Value<'c>, sides: [Id; 2], [target, source]: [u32; 2]) -> Result<()> {
        let mut operands =
            Words::from_slice(&words![sides[0], sides[1], self.value(call.operand(2))?]);
        let volatile = !call.operand(3).is_zero();
        // One mask speaks for both sides, and a side without an alignment has 1.
        let source = if target == 0 { 0 } else { source.max(1) };
        if source == target || self.target.max_version < Version::V1_4 {
            self.memory_access(call, source.min(target), volatile, &mut operands)?;
        } else {
            self.memory_access(call, target, volatile, &mut operands)?;
            self.memory_access(call, source, volatile, &mut operands)?;
        }
        self.act(Op::CopyMemorySized, &operands);
        Ok(())
    }

    pub(super) fn lifetime(&mut self, op: Op, call: Value<'c>) -> Result<()> {
        // Before LLVM 22 a size comes first.
        let object = call.args().last().map(Value::strip_casts);
        let Some(object) = object.filter(|object| object.is(Opcode::Alloca)) else { return Ok(()) };

        let to = self.pointee_of(object);
        let is_sized = to == self.typing.arena.byte();
        let count = object.operand(0).as_int().filter(|_| is_sized).unwrap_or(0);
        let size = count.saturating_mul(self.module.size_of(object.allocated_type()));
        let pointer = self.body.behind_generic.get(&object).copied();
        let mut pointer = pointer.map_or_else(|| self.value(object), Ok)?;
        let private = self.typing.arena.pointer(space::PRIVATE, to);
        if self.is_untyped(private) {
            let typed = self.typing.arena.typed(private);
            pointer = self.put(Op::Bitcast, typed, &[pointer.0])?;
        }
        self.act(op, &words![pointer, u32::try_from(size).unwrap_or(0)]);
        Ok(())
    }

    /// `llvm.masked.gather` or `llvm.masked.scatter`, whose pointers are the argument at `position`.
    pub(super) fn masked(&mut self, call: Value<'c>, position: u32) -> Result<Option<Id>> {
        let is_gather = position == 0;
        let data =
            if is_gather { call.operand(call.args().len() as u32 - 1) } else { call.operand(0) };
        let mask = call.operand(call.args().len() as u32 - 1 - u32::from(is_gather));
        let stated = call.operand(position + 1).as_int().filter(|_| call.args().len() == 4);
        let alignment = stated.map_or(argument_alignment(call, position), |bytes| bytes as u32);
        let lane = self.fixed(data.ty().scalar());
        let pointers = self.pointer_to(call.operand(position), lane)?;
        let (mask, ty) = (self.value(mask)?, self.fixed(data.ty()));
        let data = self.value_as(data, ty)?;
        if is_gather {
            return self
                .put(Op::MaskedGatherINTEL, ty, &words![pointers, alignment, mask, data])
                .map(Some);
        }
        self.act(Op::MaskedScatterINTEL, &words![data, pointers, alignment, mask]);
        Ok(None)
    }
}

fn argument_alignment(call: Value<'_>, index: u32) -> u32 {
    call.attribute(Slot::Param(index), "align").map_or(0, |found| found.int() as u32)
}

/// Whether a use of a pointer works in any address space, and passes the pointer nowhere.
fn only_accesses(used: ir::Use<'_>) -> bool {
    let user = used.user();
    match user.opcode() {
        Some(Opcode::Store) => used.index() == 1,
        Some(Opcode::Call) => direct_callee(user)
            .and_then(|callee| callee.intrinsic_name())
            .is_some_and(|name| name.starts_with("mem") || name.starts_with("lifetime")),
        opcode => opcode == Some(Opcode::Load),
    }
}
