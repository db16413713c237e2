//! LLVM's own atomic instructions.

use error::Result;
use ir::{AtomicOp, Ordering, Type, Value};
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

fn semantics(ordering: Ordering) -> u32 {
    match ordering {
        Ordering::NotAtomic | Ordering::Unordered | Ordering::Monotonic => 0,
        Ordering::Acquire => ACQUIRE,
        Ordering::Release => RELEASE,
        Ordering::AcqRel => ACQUIRE_RELEASE,
        Ordering::SeqCst => SEQUENTIALLY_CONSISTENT,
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

impl<'c> Emitter<'_, 'c> {
    /// A scope that is not known gets the widest.
    fn scope(&mut self, at: Value<'c>) -> Result<Id> {
        let name = at.sync_scope();
        self.u32_constant(
            SCOPES.iter().find(|row| row.0 == name).map_or(Scope::CrossDevice, |row| row.1).0,
        )
    }

    /// The type that an atomic instruction works on, and its first three operands. SPIR-V has no
    /// atomic pointers, so those are integers.
    fn atomic_start(
        &mut self,
        at: Value<'c>,
        pointer: u32,
        ty: Type<'c>,
    ) -> Result<(Ty, [u32; 3])> {
        let ty = self.fixed(if ty.is_pointer() { self.module.size_type() } else { ty });
        let (pointer, scope) = (self.pointer_to(at.operand(pointer), ty)?, self.scope(at)?);
        Ok((ty, words![pointer, scope, self.u32_constant(semantics(at.ordering()))?]))
    }

    fn atomic_operand(&mut self, value: Value<'c>, ty: Ty) -> Result<Id> {
        let id = self.value(value)?;
        if value.ty().is_pointer() { self.put(Op::ConvertPtrToU, ty, &[id.0]) } else { Ok(id) }
    }

    fn atomic_result(&mut self, id: Id, ty: Ty) -> Result<Id> {
        match self.typing.arena.pointee(ty) {
            Some(_) => self.put(Op::ConvertUToPtr, ty, &[id.0]),
            None => Ok(id),
        }
    }

    pub(super) fn atomic_load(&mut self, at: Value<'c>) -> Result<Id> {
        let (ty, operands) = self.atomic_start(at, 0, at.ty())?;
        let (id, result) = (self.put(Op::AtomicLoad, ty, &operands)?, self.typing.type_of(at));
        self.atomic_result(id, result)
    }

    pub(super) fn atomic_store(&mut self, at: Value<'c>) -> Result<()> {
        let (ty, [pointer, scope, order]) = self.atomic_start(at, 1, at.operand(0).ty())?;
        let value = self.atomic_operand(at.operand(0), ty)?;
        self.act(Op::AtomicStore, &words![pointer, scope, order, value]);
        Ok(())
    }

    pub(super) fn atomic_update(&mut self, at: Value<'c>) -> Result<Id> {
        let op = update_op(at.atomic_op()).ok_or_else(|| {
            let name = format!("{:?}", at.atomic_op()).to_lowercase();
            untranslatable(format!("Atomic {name} is not supported in SPIR-V!"))
                .help("leave --spirv-legalize on")
        })?;
        let (ty, [pointer, scope, order]) = self.atomic_start(at, 0, at.ty())?;
        let mut value = self.atomic_operand(at.operand(1), ty)?;
        if at.atomic_op() == AtomicOp::FSub {
            value = self.put(Op::FNegate, ty, &[value.0])?;
        }
        let id = self.put(op, ty, &words![pointer, scope, order, value])?;
        let result = self.typing.type_of(at);
        self.atomic_result(id, result)
    }

    pub(super) fn compare_exchange(&mut self, at: Value<'c>) -> Result<Id> {
        let (ty, [pointer, scope, mut order]) = self.atomic_start(at, 0, at.operand(1).ty())?;
        // SPIR-V forbids a failure that is ordered more strongly than success.
        let stronger = match (at.ordering(), at.failure_ordering()) {
            (_, Ordering::SeqCst) => Ordering::SeqCst,
            (Ordering::Monotonic, Ordering::Acquire) => Ordering::Acquire,
            (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
            (success, _) => success,
        };
        if stronger != at.ordering() {
            order = self.u32_constant(semantics(stronger))?.0;
        }
        let failure = self.u32_constant(semantics(at.failure_ordering()))?;
        let new = self.atomic_operand(at.operand(2), ty)?;
        let expected = self.atomic_operand(at.operand(1), ty)?;
        let operands = words![pointer, scope, order, failure, new, expected];
        let old = self.put(Op::AtomicCompareExchange, ty, &operands)?;
        self.name(old, b"cmpxchg.res");
        let (flag, value) = (self.fixed(self.cx.bool()), self.fixed(at.operand(1).ty()));
        let success = self.put(Op::IEqual, flag, &words![old, expected])?;
        self.name(success, b"cmpxchg.success");
        let (old, pair) = (self.atomic_result(old, value)?, self.fixed(at.ty()));
        let empty = self.value(at.ty().undef())?;
        let half = self.put(Op::CompositeInsert, pair, &words![old, empty, 0])?;
        self.put(Op::CompositeInsert, pair, &words![success, half, 1])
    }

    /// A barrier that names no memory orders nothing, and LLVM's fence orders all.
    pub(super) fn fence(&mut self, at: Value<'c>) -> Result<()> {
        let order = semantics(at.ordering()) | WORKGROUP_MEMORY | CROSS_WORKGROUP_MEMORY;
        let operands = words![self.scope(at)?, self.u32_constant(order)?];
        self.act(Op::MemoryBarrier, &operands);
        Ok(())
    }
}
