//! Variables, addresses, loads, stores and copies.

use error::Result;
use ir::{Opcode, Ordering, Slot, Type, Value, ValueKind, space};
use rustc_hash::FxHashMap;
use spirv::memory_access::{ALIGNED, NONTEMPORAL, VOLATILE};
use spirv::{Extension, Id, Op, StorageClass, Version};

use super::body::{Destination, Outcome};
use super::infer::{Shape, Ty, direct_callee, takes_any_type};
use super::instructions::untranslatable;
use super::{Emitter, Words};

/// The private variable behind each `alloca` of the current function that has a generic address.
#[derive(Default)]
pub struct Allocas<'c>(FxHashMap<Value<'c>, Id>);

impl<'c> Emitter<'_, 'c> {
    /// A variable at the top of the entry block.
    fn local_variable(&mut self, to: Ty, initializer: Option<Id>) -> Result<Id> {
        let ty = self.typing.arena.pointer(space::PRIVATE, to);
        self.type_id(to)?;
        let type_id = self.type_id(ty)?;
        let (op, operands) = self.variable_operands(ty, StorageClass::Function, initializer)?;
        Ok(self.emit_variable(op, type_id, &operands))
    }

    pub(super) fn alloca(&mut self, inst: Value<'c>) -> Result<Id> {
        let count = inst.operand(0);
        let to = self.pointee_of(inst);
        let private = self.typing.arena.pointer(space::PRIVATE, to);
        let (variable, is_array) = match count.as_int() {
            Some(1) => (self.local_variable(to, None)?, false),
            length if length.is_some() || self.is_spec_constant(count) => {
                self.type_id(private)?;
                let count = if length == Some(0) { count.ty().const_int(1) } else { count };
                let operands = words![self.type_id(to)?, self.value(count)?];
                let array = self.intern(Op::TypeArray, &operands);
                let class = StorageClass::Function.0;
                let pointer = self.intern(Op::TypePointer, &words![class, array]);
                (self.emit_variable(Op::Variable, pointer, &[class]), true)
            }
            _ => (self.variable_length_array(inst, private, count)?, false),
        };
        self.align(variable, inst.alignment());
        let mut pointer = variable;
        if is_array {
            pointer = self.emit(Op::Bitcast, private, &[variable.0])?;
            self.align(pointer, inst.alignment());
        }
        match inst.ty().space() {
            Some(space::PRIVATE) => Ok(pointer),
            Some(space::GENERIC) => {
                self.allocas.0.insert(inst, pointer);
                let generic = self.typing.type_of(inst);
                self.emit(Op::PtrCastToGeneric, generic, &[pointer.0])
            }
            _ if inst.uses().into_iter().all(only_accesses) => Ok(pointer),
            _ => Err(untranslatable(
                "The address of an alloca must be in the private or the generic address space.",
            )),
        }
    }

    fn variable_length_array(&mut self, inst: Value<'c>, ty: Ty, count: Value<'c>) -> Result<Id> {
        let extension = Extension::INTEL_variable_length_array;
        if !self.allows(extension) {
            // Compatibility: the Khronos test SPV_INTEL_variable_length_array/negative.ll expects
            // these words.
            let why =
                format!("{inst}\nTranslation of dynamic alloca requires {extension} extension.");
            return Err(untranslatable(why).needing(extension.name()));
        }
        let count = self.value(count)?;
        let typed = self.typing.arena.typed(ty);
        let array = self.emit(Op::VariableLengthArrayINTEL, typed, &[count.0])?;
        if self.is_untyped(ty) { self.emit(Op::Bitcast, ty, &[array.0]) } else { Ok(array) }
    }

    pub(super) fn access_chain(&mut self, dest: Destination, gep: Value<'c>) -> Result<Outcome> {
        let source = self.typing.source_of(gep);
        let ty = self.typing.type_of(gep);
        let base = self.pointer_to_in(dest, gep.operand(0), source)?;
        if gep.operand_count() == 1 {
            return Ok(base);
        }
        let mut operands = self.values_in(dest, gep.operands().skip(1))?;
        operands.insert(0, base.id().0);
        let op = if gep.is_in_bounds() { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
        self.chain(dest, op, (gep.operand(0).ty(), source), ty, operands).map(Outcome::Defined)
    }

    /// An access chain from a pointer, of which the LLVM type and the pointee are given.
    pub(super) fn chain(
        &mut self,
        dest: Destination,
        op: Op,
        (base, source): (Type<'c>, Ty),
        ty: Ty,
        mut operands: Words,
    ) -> Result<Id> {
        if !self.allows(Extension::KHR_untyped_pointers) {
            return self.emit_in(dest, op, ty, &operands);
        }
        let base_type = self.typing.arena.pointer_like(base, source);
        if !self.is_untyped(base_type) && !self.is_untyped(ty) {
            return self.emit_in(dest, op, ty, &operands);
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
            return self.emit_in(dest, op, ty, &operands);
        }
        let untyped = self.fixed(base);
        let address = self.emit_in(dest, op, untyped, &operands)?;
        self.emit_in(dest, Op::Bitcast, ty, &[address.0])
    }

    pub(super) fn load(&mut self, inst: Value<'c>) -> Result<Outcome> {
        if inst.ordering() != Ordering::NotAtomic {
            return self.atomic_load(inst).map(Outcome::Defined);
        }
        let ty = self.typing.type_of(inst);
        // SPIR 1.2 loads a sampler's bits from a constant variable.
        if inst.operand(0).kind() == ValueKind::Global
            && self.typing.arena.handle(ty).is_some()
            && inst.ty().is_int()
        {
            return self.sampler(inst, ty).map(Outcome::Reused);
        }
        let mut operands = Words::from_slice(&[self.pointer_to(inst.operand(0), ty)?.0]);
        self.memory_access(inst, inst.alignment(), inst.is_volatile(), &mut operands)?;
        self.emit(Op::Load, ty, &operands).map(Outcome::Defined)
    }

    pub(super) fn store(&mut self, inst: Value<'c>) -> Result<()> {
        if inst.ordering() != Ordering::NotAtomic {
            return self.atomic_store(inst);
        }
        let value = inst.operand(0);
        let pointer = inst.operand(1);
        let ty = self.stored_type(value, pointer);
        let value = self.value_as(value, ty)?;
        let mut operands = Words::from_slice(&words![self.pointer_to(pointer, ty)?, value]);
        self.memory_access(inst, inst.alignment(), inst.is_volatile(), &mut operands)?;
        self.emit_void(Op::Store, &operands);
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
        inst: Value<'c>,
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
        if inst.has_attachments() && !inst.is(Opcode::Call) {
            if inst.attachment(self.kinds.nontemporal).is_some() {
                operands[position] |= NONTEMPORAL;
            }
            for (_, bit, list) in self.alias_lists(inst)? {
                operands[position] |= bit;
                operands.push(list.0);
            }
        }
        Ok(())
    }

    pub(super) fn copy_memory(&mut self, call: Value<'c>) -> Result<()> {
        let sides = [call.operand(0), call.operand(1)];
        let to = self.pointee_of(if takes_any_type(sides[0]) { sides[1] } else { sides[0] });
        let target = self.pointer_to(sides[0], to)?;
        let source = self.pointer_to(sides[1], to)?;
        self.copy(call, [target, source], [0, 1].map(|index| argument_alignment(call, index)))
    }

    /// Copies from a variable that is initialised with the bytes.
    pub(super) fn set_memory(&mut self, call: Value<'c>) -> Result<()> {
        let byte = call.operand(1);
        let length = call.operand(2).as_int();
        let length = length.filter(|&length| byte.is_constant() && length <= u16::MAX.into());
        let length = length.ok_or_else(|| {
            untranslatable("SPIR-V has no memset.").help("leave --spirv-legalize on")
        })?;
        let array = byte.ty().array(length);
        let bytes = match byte.as_int().unwrap_or(0) {
            0 => array.zero(),
            number => self.cx.const_bytes(&vec![number as u8; length as usize]),
        };
        let byte = self.typing.arena.byte();
        let array = self.fixed(array);
        let target = self.pointer_to(call.operand(0), byte)?;
        let bytes = self.value(bytes)?;
        let variable = self.local_variable(array, Some(bytes))?;
        let alignment = argument_alignment(call, 0);
        self.align(variable, alignment);
        let pointer = self.typing.arena.pointer(space::PRIVATE, byte);
        let source = self.emit(Op::Bitcast, pointer, &[variable.0])?;
        self.copy(call, [target, source], [alignment; 2])
    }

    /// Emits `OpCopyMemorySized`. The ids and the alignments are the target's, then the source's.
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
        self.emit_void(Op::CopyMemorySized, &operands);
        Ok(())
    }

    pub(super) fn lifetime(&mut self, op: Op, call: Value<'c>) -> Result<()> {
        let object = call.lifetime_variable().strip_casts();
        if !object.is(Opcode::Alloca) {
            return Ok(());
        }

        // The size must be 0 unless the pointer points to bytes.
        let to = self.pointee_of(object);
        let is_sized = to == self.typing.arena.byte();
        let count = object.operand(0).as_int().filter(|_| is_sized).unwrap_or(0);
        let size = count.saturating_mul(self.module.size_of(object.allocated_type()));
        let mut pointer = match self.allocas.0.get(&object) {
            Some(&private) => private,
            None => self.value(object)?,
        };
        let private = self.typing.arena.pointer(space::PRIVATE, to);
        if self.is_untyped(private) {
            let typed = self.typing.arena.typed(private);
            pointer = self.emit(Op::Bitcast, typed, &[pointer.0])?;
        }
        self.emit_void(op, &words![pointer, u32::try_from(size).unwrap_or(0)]);
        Ok(())
    }

    pub(super) fn gather(&mut self, call: Value<'c>) -> Result<Id> {
        let operands = self.masked_operands(call)?;
        let ty = self.fixed(call.ty());
        self.emit(Op::MaskedGatherINTEL, ty, &operands)
    }

    pub(super) fn scatter(&mut self, call: Value<'c>) -> Result<()> {
        let [pointers, alignment, mask, data] = self.masked_operands(call)?;
        self.emit_void(Op::MaskedScatterINTEL, &[data, pointers, alignment, mask]);
        Ok(())
    }

    /// The pointers, the alignment, the mask and the data of a gather or a scatter.
    fn masked_operands(&mut self, call: Value<'c>) -> Result<[u32; 4]> {
        let access = call.masked_access();
        let lane = self.fixed(access.data.ty().scalar());
        let pointers = self.pointer_to(access.pointers, lane)?;
        let mask = self.value(access.mask)?;
        let ty = self.fixed(access.data.ty());
        let data = self.value_as(access.data, ty)?;
        Ok(words![pointers, access.alignment, mask, data])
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
