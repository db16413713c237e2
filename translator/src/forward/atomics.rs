//! LLVM's own atomic instructions.

use error::{Error, Result};
use ir::{AtomicOp, Opcode, Ordering, Type, Value, space};
use spirv::memory_semantics::*;
use spirv::{Id, Op, Scope};

use super::Emitter;
use super::infer::Ty;
use super::instructions::untranslatable;

const SCOPES: [(&str, Scope); 7] = [
    ("singlethread", Scope::Invocation),
    ("work_item", Scope::Invocation),
    ("subgroup", Scope::Subgroup),
    ("sub_group", Scope::Subgroup),
    ("workgroup", Scope::Workgroup),
    ("work_group", Scope::Workgroup),
    ("device", Scope::Device),
];

/// An ordering in LLVM covers all memory, and one in SPIR-V only the memory that it names. An
/// access of private memory names none, since no other work-item can synchronise with it.
fn semantics(inst: Value<'_>, ordering: Ordering) -> u32 {
    let order = match ordering {
        Ordering::NotAtomic | Ordering::Unordered | Ordering::Monotonic => return 0,
        Ordering::Acquire => ACQUIRE,
        Ordering::Release => RELEASE,
        Ordering::AcqRel => ACQUIRE_RELEASE,
        Ordering::SeqCst => SEQUENTIALLY_CONSISTENT,
    };
    let space = match inst.opcode() {
        Some(Opcode::Fence) => None,
        Some(Opcode::Store) => inst.operand(1).ty().space(),
        _ => inst.operand(0).ty().space(),
    };
    if space == Some(space::PRIVATE) {
        order
    } else {
        order | WORKGROUP_MEMORY | CROSS_WORKGROUP_MEMORY
    }
}

fn update_op(update: AtomicOp) -> Option<Op> {
    Some(match update {
        AtomicOp::Xchg => Op::AtomicExchange,
        AtomicOp::Add => Op::AtomicIAdd,
        AtomicOp::Sub => Op::AtomicISub,
        AtomicOp::And => Op::AtomicAnd,
        AtomicOp::Or => Op::AtomicOr,
        AtomicOp::Xor => Op::AtomicXor,
        AtomicOp::Max => Op::AtomicSMax,
        AtomicOp::Min => Op::AtomicSMin,
        AtomicOp::UMax => Op::AtomicUMax,
        AtomicOp::UMin => Op::AtomicUMin,
        AtomicOp::FAdd | AtomicOp::FSub => Op::AtomicFAddEXT,
        AtomicOp::FMax => Op::AtomicFMaxEXT,
        AtomicOp::FMin => Op::AtomicFMinEXT,
        _ => return None,
    })
}

fn unsupported_update(update: AtomicOp) -> Error {
    let name = update.name();
    // Compatibility: the Khronos test atomicrmw-unsupported-operation.ll expects these words.
    untranslatable(format!("Atomic {name} is not supported in SPIR-V!"))
        .help("leave --spirv-legalize on")
}

impl<'c> Emitter<'_, 'c> {
    /// A scope that is not known gets the widest.
    fn scope(&mut self, inst: Value<'c>) -> Result<Id> {
        let name = inst.sync_scope();
        let row = SCOPES.iter().find(|row| row.0 == name);
        let scope = row.map_or(Scope::CrossDevice, |row| row.1);
        self.u32_constant(scope.0)
    }

    /// The type that an atomic instruction works on, and its first three operands. SPIR-V has no
    /// atomic pointers, so those are integers.
    fn atomic_start(
        &mut self,
        inst: Value<'c>,
        pointer: u32,
        ty: Type<'c>,
    ) -> Result<(Ty, [u32; 3])> {
        let ty = self.fixed(if ty.is_pointer() { self.module.size_type() } else { ty });
        let pointer = self.pointer_to(inst.operand(pointer), ty)?;
        let scope = self.scope(inst)?;
        Ok((ty, words![pointer, scope, self.u32_constant(semantics(inst, inst.ordering()))?]))
    }

    fn atomic_operand(&mut self, value: Value<'c>, ty: Ty) -> Result<Id> {
        let id = self.value(value)?;
        if value.ty().is_pointer() { self.emit(Op::ConvertPtrToU, ty, &[id.0]) } else { Ok(id) }
    }

    fn atomic_result(&mut self, id: Id, ty: Ty) -> Result<Id> {
        match self.typing.arena.pointee(ty) {
            Some(_) => self.emit(Op::ConvertUToPtr, ty, &[id.0]),
            None => Ok(id),
        }
    }

    pub(super) fn atomic_load(&mut self, inst: Value<'c>) -> Result<Id> {
        let (ty, operands) = self.atomic_start(inst, 0, inst.ty())?;
        let id = self.emit(Op::AtomicLoad, ty, &operands)?;
        let result = self.typing.type_of(inst);
        self.atomic_result(id, result)
    }

    pub(super) fn atomic_store(&mut self, inst: Value<'c>) -> Result<()> {
        let (ty, [pointer, scope, order]) = self.atomic_start(inst, 1, inst.operand(0).ty())?;
        let value = self.atomic_operand(inst.operand(0), ty)?;
        self.emit_void(Op::AtomicStore, &words![pointer, scope, order, value]);
        Ok(())
    }

    pub(super) fn atomic_update(&mut self, inst: Value<'c>) -> Result<Id> {
        let op = update_op(inst.atomic_op()).ok_or_else(|| unsupported_update(inst.atomic_op()))?;
        let (ty, [pointer, scope, order]) = self.atomic_start(inst, 0, inst.ty())?;
        let mut value = self.atomic_operand(inst.operand(1), ty)?;
        if inst.atomic_op() == AtomicOp::FSub {
            value = self.emit(Op::FNegate, ty, &[value.0])?;
        }
        let id = self.emit(op, ty, &words![pointer, scope, order, value])?;
        let result = self.typing.type_of(inst);
        self.atomic_result(id, result)
    }

    pub(super) fn compare_exchange(&mut self, inst: Value<'c>) -> Result<Id> {
        let (ty, [pointer, scope, mut order]) = self.atomic_start(inst, 0, inst.operand(1).ty())?;
        // SPIR-V forbids a failure that is ordered more strongly than success.
        let stronger = passes::compare_exchange_ordering(inst);
        if stronger != inst.ordering() {
            order = self.u32_constant(semantics(inst, stronger))?.0;
        }
        let failure = self.u32_constant(semantics(inst, inst.failure_ordering()))?;
        let new = self.atomic_operand(inst.operand(2), ty)?;
        let expected = self.atomic_operand(inst.operand(1), ty)?;
        let operands = words![pointer, scope, order, failure, new, expected];
        let old = self.emit(Op::AtomicCompareExchange, ty, &operands)?;
        self.name(old, b"cmpxchg.res");
        let flag = self.fixed(self.cx.bool());
        let value = self.fixed(inst.operand(1).ty());
        let success = self.emit(Op::IEqual, flag, &words![old, expected])?;
        self.name(success, b"cmpxchg.success");
        let old = self.atomic_result(old, value)?;
        let pair = self.fixed(inst.ty());
        let empty = self.value(inst.ty().undef())?;
        let half = self.emit(Op::CompositeInsert, pair, &words![old, empty, 0])?;
        self.emit(Op::CompositeInsert, pair, &words![success, half, 1])
    }

    pub(super) fn fence(&mut self, inst: Value<'c>) -> Result<()> {
        let order = semantics(inst, inst.ordering());
        let operands = words![self.scope(inst)?, self.u32_constant(order)?];
        self.emit_void(Op::MemoryBarrier, &operands);
        Ok(())
    }
}
