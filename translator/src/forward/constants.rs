//! Operands: constants, and the casts that give a pointer the type that its use wants.

use error::{Error, Kind, Result};
use ir::{Function, TypeKind, Value, ValueKind};
use spirv::{Extension, Id, Op};

use super::infer::{Shape, Ty, takes_any_type};
use super::{Emitter, Words};
use crate::tables::types::sampler_operands;

/// The members that one `OpConstantComposite` holds.
const MAX_MEMBERS: u64 = 65_532;

impl<'c> Emitter<'_, 'c> {
    /// The id of a value, with the type that inference gave it.
    #[inline]
    pub(super) fn value(&mut self, value: Value<'c>) -> Result<Id> {
        match self.body.ids.get(&value) {
            Some(&id) => Ok(id),
            None => self.outer_value(value),
        }
    }

    fn outer_value(&mut self, value: Value<'c>) -> Result<Id> {
        let ty = self.typing.type_of(value);
        self.constant(value, ty)
    }

    pub(super) fn values(&mut self, values: impl Iterator<Item = Value<'c>>) -> Result<Words> {
        let mut ids = Words::new();
        for value in values {
            ids.push(self.value(value)?.0);
        }
        Ok(ids)
    }

    /// The id of a value with the wanted type, through a cast if need be.
    pub(super) fn value_as(&mut self, value: Value<'c>, wanted: Ty) -> Result<Id> {
        if takes_any_type(value) {
            return self.constant(value, wanted);
        }
        let found = self.typing.type_of(value);
        if found != wanted && value.kind() == ValueKind::Int {
            return self.sampler(value, wanted);
        }
        let id = self.value(value)?;
        // Old IR keeps a pipe storage in a struct as a pointer, and no cast could make it one.
        let is_storage = self.in_constant && self.typing.arena.handle(found).is_some();
        if found == wanted || value.ty().space().is_none() || is_storage {
            return Ok(id);
        }
        if !self.in_constant {
            return self.put(Op::Bitcast, wanted, &[id.0]);
        }
        self.constant_cast(value, id, wanted)
    }

    /// The id of a pointer that points to `to`.
    pub(super) fn pointer_to(&mut self, pointer: Value<'c>, to: Ty) -> Result<Id> {
        let found = self.typing.type_of(pointer);
        let wanted = match self.typing.arena.shape(found) {
            Shape::Pointer { to: pointee, typed: false, .. } if pointee == to => {
                return self.value(pointer);
            }
            Shape::Pointer { space, .. } => self.typing.arena.pointer(space, to),
            _ => self.typing.arena.pointer_like(pointer.ty(), to),
        };
        self.value_as(pointer, wanted)
    }

    /// What a value points to; bytes, if it is no pointer.
    pub(super) fn pointee_of(&mut self, pointer: Value<'c>) -> Ty {
        let ty = self.typing.type_of(pointer);
        self.typing.arena.pointee(ty).unwrap_or_else(|| self.typing.arena.byte())
    }

    fn constant_cast(&mut self, pointer: Value<'c>, id: Id, ty: Ty) -> Result<Id> {
        let (from, byte) = (self.pointee_of(pointer), self.typing.arena.byte());
        let is_string = matches!(self.typing.arena.shape(from), Shape::Plain(array)
            if array.kind() == TypeKind::Array && array.element() == self.cx.i8());
        if is_string && self.typing.arena.pointee(ty) == Some(byte) {
            let zero = self.u32_constant(0)?;
            let operands = Words::from_slice(&words![id, zero, zero]);
            return self.chain(Op::InBoundsPtrAccessChain, (pointer.ty(), from), ty, operands);
        }
        self.put(Op::Bitcast, ty, &[id.0])
    }

    pub(super) fn u32_constant(&mut self, number: u32) -> Result<Id> {
        self.plain_constant(self.cx.const_i32(number))
    }

    /// The id of a constant that is no address.
    pub(super) fn plain_constant(&mut self, value: Value<'c>) -> Result<Id> {
        let ty = self.fixed(value.ty());
        self.constant(value, ty)
    }

    /// Runs `make` so that what it computes are constants.
    pub(super) fn as_constant<T>(
        &mut self,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.in_constant, true);
        let result = self.nested(make);
        self.in_constant = outer;
        result
    }

    /// Adds a constant, and notes the addresses among its operands.
    pub(super) fn declare_constant(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.declare(op, Some(ty), operands);
        if op != Op::ConstantComposite {
            self.computed.insert(id);
        }
        self.mentions.add_constant(id, &operands[usize::from(op == Op::SpecConstantOp)..]);
        id
    }

    fn constant(&mut self, value: Value<'c>, ty: Ty) -> Result<Id> {
        let kind = value.kind();
        let id = match self.constants.get(&(value, ty)) {
            Some(&known) => known,
            None => {
                let id = self.new_constant(value, kind, ty)?;
                // Compatibility: each use of a null pointer has a constant of its own.
                if kind != ValueKind::Null || !value.ty().is_pointer() || self.in_constant {
                    self.constants.insert((value, ty), id);
                }
                id
            }
        };
        if !matches!(kind, ValueKind::Int | ValueKind::Float) {
            self.mention(id);
        }
        Ok(id)
    }

    fn new_constant(&mut self, value: Value<'c>, kind: ValueKind, ty: Ty) -> Result<Id> {
        match kind {
            ValueKind::Global => return self.variable_id(value),
            ValueKind::Expression => return self.as_constant(|emitter| emitter.expression(value)),
            ValueKind::Function => return self.function_address(value, ty),
            _ => {}
        }
        let type_id = self.type_id(ty)?;
        let (op, operands) = match kind {
            _ if value.ty().is_vector() && matches!(kind, ValueKind::Int | ValueKind::Float) => {
                return self.composite(value, ty);
            }
            ValueKind::Int | ValueKind::Float => {
                match (value.ty().scalar_bits(), value.as_int().or(value.float_bits())) {
                    (width @ 2..=64, Some(bits)) => return Ok(self.number(type_id, width, bits)),
                    _ => scalar(value),
                }
            }
            ValueKind::Null => (Op::ConstantNull, Words::new()),
            // An instruction is still without an id only in a block that is never reached.
            ValueKind::Undef | ValueKind::Instruction => (Op::Undef, Words::new()),
            ValueKind::Aggregate | ValueKind::Data => return self.composite(value, ty),
            _ => {
                return Err(Error::new(Kind::InvalidInstruction, format!("SPIR-V has no {value}")));
            }
        };
        Ok(self.declare(op, Some(type_id), &operands))
    }

    /// The one `OpConstant` of this type with these bits. Tables need no LLVM value for each member.
    fn number(&mut self, ty: Id, width: u32, bits: u64) -> Id {
        if let Some(&known) = self.numbers.get(&(ty, bits)) {
            return known;
        }
        let literal = &[bits as u32, (bits >> 32) as u32][..width.div_ceil(32) as usize];
        let id = self.declare(Op::Constant, Some(ty), literal);
        self.numbers.insert((ty, bits), id);
        id
    }

    /// An `OpConstantComposite`, member by member.
    pub(super) fn composite(&mut self, value: Value<'c>, ty: Ty) -> Result<Id> {
        let (llvm, type_id) = (value.ty(), self.type_id(ty)?);
        let extension = Extension::INTEL_long_composites;
        if llvm.len() > MAX_MEMBERS && !self.allows(extension) {
            let message = format!(
                "Can't encode instruction with word count greater than 65535:\n \
                 Global variable has a constant array initializer with a number of elements greater \
                 than OpConstantComposite can have ({MAX_MEMBERS}). Should the array be split?"
            );
            return Err(Error::new(Kind::InvalidWordCount, message).needing(extension.name()));
        }
        if llvm.kind() == TypeKind::Array && llvm.is_empty() {
            return Ok(self.declare(Op::ConstantNull, Some(type_id), &[]));
        }
        if let Some(numbers) = value.numbers() {
            let (element, width) = (self.plain_id(llvm.element())?, llvm.element().scalar_bits());
            let members: Vec<_> = numbers.map(|bits| self.number(element, width, bits).0).collect();
            return Ok(self.declare(Op::ConstantComposite, Some(type_id), &members));
        }
        let members: Words = self.as_constant(|emitter| {
            let member = |index| {
                let ty = emitter.typing.arena.member(ty, index);
                Some(emitter.value_as(value.member(index)?, ty).map(|id| id.0))
            };
            (0..llvm.len()).filter_map(member).collect()
        })?;
        let is_computed = members.iter().any(|&member| self.computed.contains(&Id(member)));
        let op = if is_computed { Op::SpecConstantComposite } else { Op::ConstantComposite };
        Ok(self.declare_constant(op, type_id, &members))
    }

    fn function_address(&mut self, value: Value<'c>, ty: Ty) -> Result<Id> {
        let function: Function<'c> = value.as_function().expect("the kind is known");
        if !self.allows(Extension::INTEL_function_pointers) {
            let message = format!("the address of {} is used as a value", function.name());
            let error = Error::new(Kind::FunctionPointers, message);
            return Err(error.needing(Extension::INTEL_function_pointers.name()));
        }
        let (type_id, id) = (self.type_id(ty)?, self.function_id(function)?);
        let address = self.declare(Op::ConstantFunctionPointerINTEL, Some(type_id), &[id.0]);
        self.mentions.add(address, vec![id]);
        if let Some(alias) = value.users().into_iter().find(|user| user.kind() == ValueKind::Alias)
        {
            self.name(address, alias.name_bytes());
        }
        Ok(address)
    }

    /// The sampler that OpenCL C's bits describe.
    pub(super) fn sampler(&mut self, bits: Value<'c>, ty: Ty) -> Result<Id> {
        let stored = || bits.operand(0).as_global().filter(|g| g.is_read_only())?.initializer();
        let bits = if bits.is(ir::Opcode::Load) { stored() } else { Some(bits) };
        let bits = bits.and_then(Value::as_int).ok_or_else(|| {
            Error::new(Kind::InvalidInstruction, "a sampler must be made from a constant")
        })?;
        let ty = self.type_id(ty)?;
        Ok(self.declare(Op::ConstantSampler, Some(ty), &sampler_operands(bits as u32)))
    }
}

/// The opcode and the literal of a number.
pub(super) fn scalar(value: Value<'_>) -> (Op, Words) {
    if value.ty().is_bool() {
        return (if value.is_zero() { Op::ConstantFalse } else { Op::ConstantTrue }, Words::new());
    }
    let float = [value.float_bits().unwrap_or(0)];
    let halves =
        value.int_words().unwrap_or(&float).iter().flat_map(|&w| [w as u32, (w >> 32) as u32]);
    (Op::Constant, halves.take(value.ty().scalar_bits().div_ceil(32) as usize).collect())
}
