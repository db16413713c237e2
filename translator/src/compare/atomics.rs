//! LLVM's atomic instructions as SPIR-V calls.
//!
//! The scopes, orderings and opcodes here restate the emitter's on purpose. If both used one table,
//! a wrong row would be wrong on both sides of the comparison, and would go unnoticed.

use ir::{AtomicOp, IntPredicate, Opcode, Ordering, Type, Value};
use spirv::{Op, Scope, memory_semantics};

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

/// An ordering covers the memory that work-items share, unless its instruction works on private
/// memory.
fn with_memory(inst: Value<'_>, order: u32) -> u32 {
    let pointer = inst.operands().nth(usize::from(inst.is(Opcode::Store)));
    if order == 0 || pointer.is_some_and(|it| it.ty().space() == Some(ir::space::PRIVATE)) {
        return order;
    }
    order | memory_semantics::WORKGROUP_MEMORY | memory_semantics::CROSS_WORKGROUP_MEMORY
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
    /// The replacement for a load, a store, a fence or the like, if it is atomic.
    pub(super) fn atomic(&self, inst: Value<'c>, opcode: Opcode) -> Option<Value<'c>> {
        if inst.ordering() == Ordering::NotAtomic {
            return None;
        }
        let number = |value| inst.cx().const_i32(value);
        let scope = number(scope(&inst.sync_scope()).0);
        let order = with_memory(inst, semantics(inst.ordering()));
        let (op, args) = match opcode {
            Opcode::Fence => (Op::MemoryBarrier, vec![scope, number(order)]),
            Opcode::Load => (Op::AtomicLoad, vec![inst.operand(0), scope, number(order)]),
            Opcode::Store => {
                let value = self.atomic_operand(inst.operand(0));
                (Op::AtomicStore, vec![inst.operand(1), scope, number(order), value])
            }
            Opcode::AtomicRMW => {
                let op = operation(inst.atomic_op())?;
                let mut value = self.atomic_operand(inst.operand(1));
                if inst.atomic_op() == AtomicOp::FSub {
                    value = self.builder.fneg(value);
                }
                (op, vec![inst.operand(0), scope, number(order), value])
            }
            _ => return Some(self.compare_exchange(inst, scope)),
        };
        let result = self.call(op, self.atomic_type(inst.ty()), &args);
        Some(self.convert(result, inst.ty()))
    }

    /// A relaxed atomic orders no memory, so it makes no difference which memory its semantics name.
    pub(super) fn relaxed_atomic(
        &self,
        op: Op,
        ty: Type<'c>,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
        use memory_semantics::{CROSS_WORKGROUP_MEMORY, IMAGE_MEMORY, WORKGROUP_MEMORY};
        const MEMORY: u32 = WORKGROUP_MEMORY | CROSS_WORKGROUP_MEMORY | IMAGE_MEMORY;
        if !op.is_atomic() {
            return None;
        }
        let names_only_memory = |arg: &&mut Value<'c>| {
            arg.as_int().is_some_and(|bits| bits != 0 && bits & !u64::from(MEMORY) == 0)
        };
        let mut args = args.to_vec();
        let semantics = args.get_mut(if op.is_compare_exchange() { 2..4 } else { 2..3 })?;
        let relaxed = semantics.iter_mut().find(names_only_memory)?;
        *relaxed = relaxed.ty().zero();
        Some(self.call(op, ty, &args))
    }

    /// SPIR-V gives only the old value, and `cmpxchg` also whether that was the expected one.
    fn compare_exchange(&self, inst: Value<'c>, scope: Value<'c>) -> Value<'c> {
        let success = inst.cx().const_i32(with_memory(inst, semantics(success_ordering(inst))));
        let failure = inst.cx().const_i32(with_memory(inst, semantics(inst.failure_ordering())));
        let expected = self.atomic_operand(inst.operand(1));
        let new = self.atomic_operand(inst.operand(2));
        let args = [inst.operand(0), scope, success, failure, new, expected];
        let old = self.call(Op::AtomicCompareExchange, expected.ty(), &args);
        let succeeded = self.builder.icmp(IntPredicate::Eq, old, expected);
        let old = self.convert(old, inst.operand(1).ty());
        let pair = self.builder.insert_value(inst.ty().undef(), old, &[0]);
        self.builder.insert_value(pair, succeeded, &[1])
    }

    fn atomic_operand(&self, value: Value<'c>) -> Value<'c> {
        self.convert(value, self.atomic_type(value.ty()))
    }

    /// Atomic instructions take pointers as integers.
    fn atomic_type(&self, ty: Type<'c>) -> Type<'c> {
        if ty.is_pointer() { self.module.size_type() } else { ty }
    }

    /// Casts between a pointer and an integer, if the types differ.
    fn convert(&self, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        if value.ty() == to {
            return value;
        }
        let opcode = if to.is_pointer() { Opcode::IntToPtr } else { Opcode::PtrToInt };
        self.builder.cast(opcode, value, to)
    }
}
