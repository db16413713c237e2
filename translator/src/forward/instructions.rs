//! The dispatch on opcodes; arithmetic, comparisons and composites.

use error::{Error, Kind, Result};
use ir::{FastMath, FloatPredicate, IntPredicate, Opcode, Value};
use spirv::{Decoration, Id, Op, Version};

use super::infer::takes_any_type;
use super::interface::NO_CONTRACTION;
use super::{Emitter, Words};
use crate::tables::operators::{BINARY, FLOAT_COMPARISONS, INT_COMPARISONS, LOGICAL};

pub fn untranslatable(why: impl Into<String>) -> Error {
    Error::new(Kind::InvalidInstruction, why)
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn instruction(&mut self, at: Value<'c>) -> Result<()> {
        let opcode = at.opcode().unwrap_or(Opcode::Other);
        let has_attachments = at.has_attachments();
        let replaced = if has_attachments { self.control_caches(at)? } else { Vec::new() };
        self.body.newest = None;
        let result = match opcode {
            Opcode::Ret | Opcode::Br | Opcode::Switch | Opcode::Unreachable => {
                return self.terminator(at, opcode);
            }
            Opcode::Store => self.store(at).map(|()| None)?,
            Opcode::Fence => self.fence(at).map(|()| None)?,
            Opcode::Call => self.call(at)?,
            _ => Some(self.operation(at, opcode)?),
        };
        self.restore(replaced);
        let Some(id) = result else { return Ok(()) };
        self.body.ids.insert(at, id);
        if self.body.newest == Some(id) {
            self.name(id, at.name_bytes());
            if has_attachments {
                self.attached_decorations(id, at)?;
            }
        }
        Ok(())
    }

    pub(super) fn expression(&mut self, expression: Value<'c>) -> Result<Id> {
        self.operation(expression, expression.opcode().unwrap_or(Opcode::Other))
    }

    fn operation(&mut self, at: Value<'c>, opcode: Opcode) -> Result<Id> {
        match opcode {
            Opcode::Load => self.load(at),
            Opcode::Alloca => self.alloca(at),
            Opcode::GetElementPtr => self.access_chain(at),
            Opcode::Phi => self.phi(at),
            Opcode::ICmp => self.compare_integers(at),
            Opcode::FCmp => self.compare_floats(at, at.float_predicate()),
            Opcode::Select => self.select(at),
            Opcode::FNeg => self.float_operation(Op::FNegate, at, 1),
            Opcode::Freeze => self.freeze(at),
            Opcode::AtomicRMW => self.atomic_update(at),
            Opcode::AtomicCmpXchg => self.compare_exchange(at),
            Opcode::ExtractElement | Opcode::InsertElement => self.lane(at, opcode),
            Opcode::ExtractValue | Opcode::InsertValue => self.member(at, opcode),
            Opcode::ShuffleVector => self.shuffle(at),
            _ if opcode.is_binary() => self.binary(at, opcode),
            _ if opcode.is_cast() => self.cast(at, opcode),
            Opcode::Invoke | Opcode::LandingPad | Opcode::Resume => {
                Err(untranslatable("A device has no exceptions.")
                    .help("compile with -fno-exceptions"))
            }
            Opcode::VAArg => Err(untranslatable("A device has no variadic functions.")),
            Opcode::IndirectBr | Opcode::CallBr => {
                Err(untranslatable("SPIR-V has no branch to a computed address."))
            }
            _ => Err(untranslatable("SPIR-V has no such instruction.")),
        }
    }

    /// An instruction with the type of `at`, on its first `count` operands.
    pub(super) fn apply(&mut self, op: Op, at: Value<'c>, count: usize) -> Result<Id> {
        let operands = self.values(at.operands().take(count))?;
        let ty = self.typing.type_of(at);
        self.put(op, ty, &operands)
    }

    pub(super) fn float_operation(&mut self, op: Op, at: Value<'c>, count: usize) -> Result<Id> {
        let (id, flags) = (self.apply(op, at, count)?, at.fast_math());
        if matches!(op, Op::FAdd | Op::FSub) && !flags.contains(FastMath::CONTRACT) {
            self.body.mentioned.push(NO_CONTRACTION);
        }
        self.fast_math(id, op, flags);
        Ok(id)
    }

    fn binary(&mut self, at: Value<'c>, opcode: Opcode) -> Result<Id> {
        let scalar = at.ty().scalar();
        let table = if scalar.is_bool() { &LOGICAL } else { &BINARY };
        let op = table.lower(opcode).ok_or_else(no_boolean_arithmetic)?;
        if !scalar.is_int() {
            return self.float_operation(op, at, 2);
        }
        let id = self.apply(op, at, 2)?;
        if matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl)
            && !self.in_constant
        {
            if at.has_nsw() {
                self.hint(id, Decoration::NoSignedWrap, &[]);
            }
            if at.has_nuw() {
                self.hint(id, Decoration::NoUnsignedWrap, &[]);
            }
        }
        Ok(id)
    }

    fn compare_integers(&mut self, at: Value<'c>) -> Result<Id> {
        let (predicate, scalar) = (at.int_predicate(), at.operand(0).ty().scalar());
        let op = match predicate {
            IntPredicate::Eq if scalar.is_bool() => Op::LogicalEqual,
            IntPredicate::Ne if scalar.is_bool() => Op::LogicalNotEqual,
            _ if scalar.is_bool() => return Err(no_boolean_arithmetic()),
            _ => INT_COMPARISONS.lower(predicate).expect("every predicate has a row"),
        };
        if scalar.is_pointer() { self.compare_pointers(at, op) } else { self.apply(op, at, 2) }
    }

    fn compare_pointers(&mut self, at: Value<'c>, op: Op) -> Result<Id> {
        let (sides, result) = ([at.operand(0), at.operand(1)], self.fixed(at.ty()));
        let ty = self.typing.type_of(sides[usize::from(takes_any_type(sides[0]))]);
        let mut ids = words![self.value_as(sides[0], ty)?, self.value_as(sides[1], ty)?];
        let has_instruction = self.target.max_version >= Version::V1_4 && !at.ty().is_vector();
        match op {
            Op::IEqual if has_instruction => return self.put(Op::PtrEqual, result, &ids),
            Op::INotEqual if has_instruction => return self.put(Op::PtrNotEqual, result, &ids),
            _ => {}
        }
        let address = self.fixed(at.ty().with_scalar(self.module.size_type()));
        for id in &mut ids {
            *id = self.put(Op::ConvertPtrToU, address, &[*id])?.0;
        }
        self.put(op, result, &ids)
    }

    pub(super) fn compare_floats(
        &mut self,
        at: Value<'c>,
        predicate: FloatPredicate,
    ) -> Result<Id> {
        match FLOAT_COMPARISONS.lower(predicate) {
            Some(op) => self.float_operation(op, at, 2),
            None if predicate == FloatPredicate::True => self.value(at.ty().all_ones()),
            None => self.value(at.ty().zero()),
        }
    }

    fn select(&mut self, at: Value<'c>) -> Result<Id> {
        let (ty, mut condition) = (self.typing.type_of(at), self.value(at.operand(0))?);
        // Before 1.4 each lane needs a condition of its own.
        let is_old = self.target.max_version < Version::V1_4 && !at.operand(0).ty().is_vector();
        if let Some(lanes) = at.ty().lanes().filter(|_| is_old) {
            condition = self.splat(condition, self.cx.bool(), lanes)?;
        }
        let (yes, no) = (self.value_as(at.operand(1), ty)?, self.value_as(at.operand(2), ty)?);
        if is_old && at.ty().is_aggregate() {
            return self.select_members(at.ty(), words![condition, yes, no]);
        }
        self.put(Op::Select, ty, &words![condition, yes, no])
    }

    /// Before 1.4 an aggregate is selected member by member.
    fn select_members(&mut self, ty: ir::Type<'c>, [condition, yes, no]: [u32; 3]) -> Result<Id> {
        let fixed = self.fixed(ty);
        if !ty.is_aggregate() {
            let splat = ty.lanes().map(|lanes| self.splat(Id(condition), self.cx.bool(), lanes));
            let condition = splat.transpose()?.map_or(condition, |id| id.0);
            return self.put(Op::Select, fixed, &[condition, yes, no]);
        }
        let mut members = Words::new();
        for (index, member) in (0..ty.len() as u32).filter_map(|i| Some((i, ty.member(i.into())?)))
        {
            let member_type = self.fixed(member);
            let yes = self.put(Op::CompositeExtract, member_type, &[yes, index])?;
            let no = self.put(Op::CompositeExtract, member_type, &[no, index])?;
            members.push(self.nested(|e| e.select_members(member, words![condition, yes, no]))?.0);
        }
        self.put(Op::CompositeConstruct, fixed, &members)
    }

    pub(super) fn splat(&mut self, scalar: Id, ty: ir::Type<'c>, lanes: u32) -> Result<Id> {
        let ty = self.fixed(ty.vector(lanes));
        self.put(Op::CompositeConstruct, ty, &Words::from_elem(scalar.0, lanes as usize))
    }

    /// No instruction gives poison in SPIR-V, but each use of `OpUndef` may see another value.
    fn freeze(&mut self, at: Value<'c>) -> Result<Id> {
        let (operand, ty) = (at.operand(0), self.typing.type_of(at));
        self.value_as(if operand.is_undef() { at.ty().zero() } else { operand }, ty)
    }

    /// An operand of a vector instruction, whose lanes have the type of those of `at`.
    fn lane_operand(&mut self, at: Value<'c>, index: u32) -> Result<Id> {
        if at.ty().space().is_none() {
            return self.value(at.operand(index));
        }
        let to = self.pointee_of(at);
        self.pointer_to(at.operand(index), to)
    }

    fn lane(&mut self, at: Value<'c>, opcode: Opcode) -> Result<Id> {
        let (ty, vector) = (self.typing.type_of(at), self.lane_operand(at, 0)?);
        let index = at.operand(at.operand_count() - 1);
        let literal = index.as_int().filter(|&lane| lane < at.operand(0).ty().len());
        let lane = literal.map_or_else(|| self.value(index), |lane| Ok(Id(lane as u32)))?;
        if opcode == Opcode::ExtractElement {
            let op =
                if literal.is_some() { Op::CompositeExtract } else { Op::VectorExtractDynamic };
            return self.put(op, ty, &words![vector, lane]);
        }
        let element = self.lane_operand(at, 1)?;
        match literal {
            Some(_) => self.put(Op::CompositeInsert, ty, &words![element, vector, lane]),
            None => self.put(Op::VectorInsertDynamic, ty, &words![vector, element, lane]),
        }
    }

    fn shuffle(&mut self, at: Value<'c>) -> Result<Id> {
        let mut operands =
            Words::from_slice(&words![self.lane_operand(at, 0)?, self.lane_operand(at, 1)?]);
        operands.extend(at.shuffle_mask().into_iter().map(|lane| lane as u32));
        let ty = self.typing.type_of(at);
        self.put(Op::VectorShuffle, ty, &operands)
    }

    fn member(&mut self, at: Value<'c>, opcode: Opcode) -> Result<Id> {
        let (mut op, mut operands) = (Op::CompositeExtract, Words::new());
        if opcode == Opcode::InsertValue {
            let ty = self.fixed(at.operand(1).ty());
            op = Op::CompositeInsert;
            operands.push(self.value_as(at.operand(1), ty)?.0);
        }
        operands.push(self.value(at.operand(0))?.0);
        operands.extend_from_slice(at.path());
        let ty = self.fixed(at.ty());
        self.put(op, ty, &operands)
    }
}

fn no_boolean_arithmetic() -> Error {
    untranslatable("SPIR-V has no arithmetic on i1.").help("leave --spirv-legalize on")
}
