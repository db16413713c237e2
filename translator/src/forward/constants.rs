//! Constants, and operations on them.

use error::{Error, Kind, Result};
use ir::{Function, Opcode, TypeKind, Value, ValueKind};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Extension, Id, MAX_MEMBERS, Op};

use super::body::Destination;
use super::infer::Ty;
use super::{Emitter, Words};
use crate::tables::types::sampler_operands;

/// The constants so far.
#[derive(Default)]
pub struct Constants<'c> {
    /// One LLVM constant can have several types: `null` points to whatever its use wants.
    ids: FxHashMap<(Value<'c>, Ty), Id>,
    /// The `OpConstant`s, by type and bits.
    numbers: FxHashMap<(Id, u64), Id>,
    /// The constants that only an `OpSpecConstantComposite` may hold.
    specialized: FxHashSet<Id>,
    /// The constant that is the address of each variable which a composite lists.
    addresses: FxHashMap<Id, Id>,
}

impl<'c> Constants<'c> {
    pub fn is_declared(&self, value: Value<'c>, ty: Ty) -> bool {
        self.ids.contains_key(&(value, ty))
    }

    pub fn mark_specialized(&mut self, id: Id) {
        self.specialized.insert(id);
    }

    pub fn is_specialized(&self, id: Id) -> bool {
        self.specialized.contains(&id)
    }
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn u32_constant(&mut self, number: u32) -> Result<Id> {
        self.plain_constant(self.cx.const_i32(number))
    }

    /// The id of a constant that is no address.
    pub(super) fn plain_constant(&mut self, value: Value<'c>) -> Result<Id> {
        let ty = self.fixed(value.ty());
        self.constant(Destination::Constant, value, ty)
    }

    /// Adds an `OpSpecConstantOp`.
    pub(super) fn declare_operation(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.declare(Op::SpecConstantOp, Some(ty), &[&[op.0], operands].concat());
        self.constants.specialized.insert(id);
        self.mentions.add_constant(id, operands);
        id
    }

    /// Adds an `OpConstantComposite` or an `OpSpecConstantComposite`.
    pub(super) fn declare_composite(&mut self, op: Op, ty: Id, members: &[u32]) -> Id {
        let id = self.declare(op, Some(ty), members);
        if op == Op::SpecConstantComposite {
            self.constants.specialized.insert(id);
        }
        self.mentions.add_constant(id, members);
        id
    }

    /// The id of a constant with this type, for a use in `dest`.
    pub(super) fn constant(&mut self, dest: Destination, value: Value<'c>, ty: Ty) -> Result<Id> {
        let kind = value.kind();
        let is_in_body = dest == Destination::Body;
        let id = match self.constants.ids.get(&(value, ty)) {
            Some(&known) => known,
            None => {
                let id = self.new_constant(value, kind, ty)?;
                // Compatibility: each instruction's null pointer is a constant of its own, as in
                // the reference's output. The Khronos test enqueue_kernel.cl allows for that; no
                // test or driver is known to depend on it.
                if !(is_in_body && kind == ValueKind::Null && value.ty().is_pointer()) {
                    self.constants.ids.insert((value, ty), id);
                }
                id
            }
        };
        if is_in_body && !matches!(kind, ValueKind::Int | ValueKind::Float) {
            self.mentions.mention(id);
        }
        Ok(id)
    }

    fn new_constant(&mut self, value: Value<'c>, kind: ValueKind, ty: Ty) -> Result<Id> {
        match kind {
            ValueKind::Global => return self.variable_address(value, ty),
            ValueKind::Expression => {
                let opcode = value.opcode().unwrap_or(Opcode::Other);
                let outcome =
                    self.nested(|this| this.expression(Destination::Constant, value, opcode))?;
                return Ok(outcome.id());
            }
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
            ValueKind::Null if self.types.has_null(type_id) => (Op::ConstantNull, Words::new()),
            ValueKind::Null if value.ty().is_aggregate() => return self.composite(value, ty),
            // A null image, sampler or pipe can be copied but never used, so any value will do.
            ValueKind::Null => (Op::Undef, Words::new()),
            // An instruction is still without an id only in a block that is never reached.
            ValueKind::Undef | ValueKind::Instruction => (self.undefined_op(value), Words::new()),
            ValueKind::Aggregate | ValueKind::Data => return self.composite(value, ty),
            _ => {
                return Err(Error::new(Kind::InvalidInstruction, format!("SPIR-V has no {value}")));
            }
        };
        Ok(self.declare(op, Some(type_id), &operands))
    }

    /// The one `OpConstant` of this type with these bits. It takes no LLVM value, which would be
    /// costly to make for each member of a large table.
    fn number(&mut self, ty: Id, width: u32, bits: u64) -> Id {
        if let Some(&known) = self.constants.numbers.get(&(ty, bits)) {
            return known;
        }
        let literal = &[bits as u32, (bits >> 32) as u32][..width.div_ceil(32) as usize];
        let id = self.declare(Op::Constant, Some(ty), literal);
        self.constants.numbers.insert((ty, bits), id);
        id
    }

    /// An `OpConstantComposite`, member by member.
    pub(super) fn composite(&mut self, value: Value<'c>, ty: Ty) -> Result<Id> {
        let llvm = value.ty();
        let type_id = self.type_id(ty)?;
        let extension = Extension::INTEL_long_composites;
        if llvm.len() > MAX_MEMBERS && !self.allows(extension) {
            // Compatibility: the Khronos test long-constant-array.ll expects these words.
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
            let element = self.plain_id(llvm.element())?;
            let width = llvm.element().scalar_bits();
            let members: Vec<_> = numbers.map(|bits| self.number(element, width, bits).0).collect();
            return Ok(self.declare(Op::ConstantComposite, Some(type_id), &members));
        }
        let members = self.nested(|this| this.constant_members(value, ty))?;
        let is_specialized = members.iter().any(|&id| self.constants.is_specialized(Id(id)));
        let op = if is_specialized { Op::SpecConstantComposite } else { Op::ConstantComposite };
        Ok(self.declare_composite(op, type_id, &members))
    }

    fn constant_members(&mut self, composite: Value<'c>, ty: Ty) -> Result<Words> {
        let mut members = Words::new();
        for index in 0..composite.ty().len() {
            let member_type = self.typing.arena.member(ty, index);
            if let Some(member) = composite.member(index) {
                let id = self.value_as_in(Destination::Constant, member, member_type)?.id();
                members.push(self.as_member(member, id)?.0);
            }
        }
        Ok(members)
    }

    /// The id by which a constant composite lists a value that has this id. A variable is no
    /// constant, but a step of zero from its address is one.
    pub(super) fn as_member(&mut self, value: Value<'c>, id: Id) -> Result<Id> {
        if self.globals.id_of(value) != Some(id) {
            return Ok(id);
        }
        let ty = self.typing.type_of(value);
        // In old IR a variable may stand for a constant handle.
        let Some(to) = self.typing.arena.pointee(ty) else { return Ok(id) };
        if let Some(&known) = self.constants.addresses.get(&id) {
            return Ok(known);
        }
        let dest = Destination::Constant;
        let address = if value.ty().space() == Some(ir::space::PRIVATE) {
            // A variable of vector compute is `Private`, and no cast leads from there to `Function`.
            let size_type = self.fixed(self.module.size_type());
            let number = self.emit_in(dest, Op::ConvertPtrToU, size_type, &[id.0])?;
            self.emit_in(dest, Op::ConvertUToPtr, ty, &[number.0])?
        } else if value.value_type().is_sized() {
            let operands = Words::from_slice(&words![id, self.u32_constant(0)?]);
            self.chain(dest, Op::InBoundsPtrAccessChain, (value.ty(), to), ty, operands)?
        } else {
            // Nothing steps over a type without a size, so the address is cast there and back.
            let bytes = self.fixed(value.ty());
            let cast = self.emit_in(dest, Op::Bitcast, bytes, &[id.0])?;
            self.emit_in(dest, Op::Bitcast, ty, &[cast.0])?
        };
        self.constants.addresses.insert(id, address);
        Ok(address)
    }

    fn function_address(&mut self, value: Value<'c>, ty: Ty) -> Result<Id> {
        let function: Function<'c> = value.as_function().expect("the kind is known");
        if !self.allows(Extension::INTEL_function_pointers) {
            let message = format!("the address of {} is used as a value", function.name());
            let error = Error::new(Kind::FunctionPointers, message);
            return Err(error.needing(Extension::INTEL_function_pointers.name()));
        }
        let type_id = self.type_id(ty)?;
        let id = self.function_id(function)?;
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
        let bits = if bits.is(Opcode::Load) { stored() } else { Some(bits) };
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
