//! LLVM's atomic instructions as SPIR-V's.

use ir::{AtomicOp, IntPredicate, Opcode, Ordering, Value};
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

impl<'c> Rewriter<'_, 'c> {
    pub(super) fn atomic(&mut self, it: Value<'c>, opcode: Opcode) -> Option<Value<'c>> {
        if it.ordering() == Ordering::NotAtomic {
            return None;
        }
        let cx = it.cx();
        let scope = cx.const_i32(scope(&it.sync_scope()).0);
        let order = cx.const_i32(semantics(it.ordering()));
        let (op, args) = match opcode {
            Opcode::Fence => (Op::MemoryBarrier, vec![scope, order]),
            Opcode::Load => (Op::AtomicLoad, vec![it.operand(0), scope, order]),
            Opcode::Store => (Op::AtomicStore, vec![it.operand(1), scope, order, it.operand(0)]),
            Opcode::AtomicRMW => {
                let value = match it.atomic_op() {
                    AtomicOp::FSub => self.builder.fneg(it.operand(1)),
                    _ => it.operand(1),
                };
                (operation(it.atomic_op())?, vec![it.operand(0), scope, order, value])
            }
            _ => {
                let (expected, failure) = (it.operand(1), semantics(it.failure_ordering()));
                let args =
                    [it.operand(0), scope, order, cx.const_i32(failure), it.operand(2), expected];
                let old =
                    self.call(Builtin::Core(Op::AtomicCompareExchange), "", expected.ty(), &args);
                let succeeded = self.builder.icmp(IntPredicate::Eq, old, expected);
                let pair = self.builder.insert_value(it.ty().undef(), old, &[0]);
                return Some(self.builder.insert_value(pair, succeeded, &[1]));
            }
        };
        Some(self.call(Builtin::Core(op), "", it.ty(), &args))
    }
}
