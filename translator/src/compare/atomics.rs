//! LLVM's atomic instructions as SPIR-V's. The tables restate the emitter's on purpose: sharing
//! them would hide a wrong row.

use ir::{AtomicOp, IntPredicate, Opcode, Ordering, Type, Value};
use spirv::{Op, Scope, memory_semantics};

use super::builtins::Builtin;
use super::rewrite::Rewriter;

fn scope(name: &str) -> Scope {
    match name {
        "singlethread" | "work_item" => Scope::Invocation,
        "subgroup" | "sub_group" => Scope::Subgroup,
        "workgroup" | "work_group" => Scope::Workgroup,
        "device" => Scope::Device,
        _ => Scope::CrossDevice,
    }
}

fn semantics(ordering: Ordering) -> u32 {
    match ordering {
        Ordering::NotAtomic | Ordering::Unordered | Ordering::Monotonic => 0,
        Ordering::Acquire => memory_semantics::ACQUIRE,
        Ordering::Release => memory_semantics::RELEASE,
        Ordering::AcqRel => memory_semantics::ACQUIRE_RELEASE,
        Ordering::SeqCst => memory_semantics::SEQUENTIALLY_CONSISTENT,
    }
}

fn operation(op: AtomicOp) -> Option<Op> {
    Some(match op {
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

/// SPIR-V wants a successful exchange to be ordered at least as strongly as a failed one.
fn success_ordering(exchange: Value<'_>) -> Ordering {
    match (exchange.ordering(), exchange.failure_ordering()) {
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        (Ordering::Monotonic, failure) | (_, failure @ Ordering::SeqCst) => failure,
        (success, _) => success,
    }
}

impl<'c> Rewriter<'_, 'c> {
    pub(super) fn atomic(&mut self, it: Value<'c>, opcode: Opcode) -> Option<Value<'c>> {
        if it.ordering() == Ordering::NotAtomic {
            return None;
        }
        let number = |value| it.cx().const_i32(value);
        let (scope, order) = (number(scope(&it.sync_scope()).0), semantics(it.ordering()));
        let value =
            |index| self.convert(it.operand(index), self.atomic_type(it.operand(index).ty()));
        let (op, args) = match opcode {
            Opcode::Fence => {
                let memory =
                    memory_semantics::WORKGROUP_MEMORY | memory_semantics::CROSS_WORKGROUP_MEMORY;
                (Op::MemoryBarrier, vec![scope, number(order | memory)])
            }
            Opcode::Load => (Op::AtomicLoad, vec![it.operand(0), scope, number(order)]),
            Opcode::Store => (Op::AtomicStore, vec![it.operand(1), scope, number(order), value(0)]),
            Opcode::AtomicRMW => {
                let (op, is_negated) =
                    (operation(it.atomic_op())?, it.atomic_op() == AtomicOp::FSub);
                let value = if is_negated { self.builder.fneg(value(1)) } else { value(1) };
                (op, vec![it.operand(0), scope, number(order), value])
            }
            _ => {
                let [success, failure] =
                    [success_ordering(it), it.failure_ordering()].map(semantics);
                let (expected, op) = (value(1), Builtin::Core(Op::AtomicCompareExchange));
                let args =
                    [it.operand(0), scope, number(success), number(failure), value(2), expected];
                let old = self.call(op, "", expected.ty(), &args);
                let succeeded = self.builder.icmp(IntPredicate::Eq, old, expected);
                let old = self.convert(old, it.operand(1).ty());
                let pair = self.builder.insert_value(it.ty().undef(), old, &[0]);
                return Some(self.builder.insert_value(pair, succeeded, &[1]));
            }
        };
        let result = self.call(Builtin::Core(op), "", self.atomic_type(it.ty()), &args);
        Some(self.convert(result, it.ty()))
    }

    /// Atomic instructions take pointers as integers.
    fn atomic_type(&self, ty: Type<'c>) -> Type<'c> {
        if ty.is_pointer() { self.module.size_type() } else { ty }
    }

    fn convert(&self, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        match to.is_pointer() {
            _ if value.ty() == to => value,
            true => self.builder.cast(Opcode::IntToPtr, value, to),
            false => self.builder.cast(Opcode::PtrToInt, value, to),
        }
    }
}
