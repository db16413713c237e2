//! Raising wraps a built-in's call in conversions, and lowering wraps the instruction in their
//! inverses. Such pairs are cancelled here, or each round trip would make a module longer.

use ir::{IntPredicate, Opcode, Value};

/// Cancels a conversion against its users, and erases it if that leaves it none.
pub fn cancel_with_users(wrapper: Value<'_>) {
    let cancelled = wrapper.users().into_iter().filter_map(|user| cancel(wrapper, user)).count();
    if cancelled > 0 && !wrapper.is_used() {
        wrapper.erase();
    }
}

/// Erases the unused instructions, from the last.
pub fn erase_unused(spent: &mut Vec<Value<'_>>) {
    while let Some(instruction) = spent.pop() {
        if !spent.contains(&instruction) && !instruction.is_used() {
            instruction.erase();
        }
    }
}

fn cancel<'c>(first: Value<'c>, second: Value<'c>) -> Option<()> {
    let source = first.operands().next()?;
    let is_identity = match (first.opcode()?, second.opcode()?) {
        (Opcode::Select, Opcode::Trunc) if second.ty() != source.ty() => {
            let last = second.only_user().filter(|last| last.is(Opcode::Trunc))?;
            (last.ty() == source.ty()).then(|| last.replace(source))?;
            second.erase();
            return Some(());
        }
        (Opcode::Select, Opcode::Trunc) => true,
        (Opcode::Select, Opcode::ICmp) => {
            second.int_predicate() == IntPredicate::Ne && second.operand(1).is_zero()
        }
        (Opcode::Add, Opcode::Sub) => second.operand(1) == first.operand(1),
        (Opcode::LShr, Opcode::Shl) => second.operand(1) == first.operand(1),
        (Opcode::ShuffleVector, Opcode::ShuffleVector) => {
            second.operand(1).is_constant()
                && (0..source.ty().len() as i32).eq(second.shuffle_mask())
                && first.ty().len() > source.ty().len()
        }
        _ => false,
    };
    (is_identity && second.ty() == source.ty()).then(|| second.replace(source))
}
