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
        (Opcode::ExtractElement, Opcode::InsertElement) => {
            second.operand(0).is_undef() && second.operand(2) == first.operand(1)
        }
        (Opcode::ShuffleVector, Opcode::ShuffleVector) => {
            second.operand(1).is_constant()
                && (0..source.ty().len() as i32).eq(second.shuffle_mask())
                && first.ty().len() > source.ty().len()
        }
        _ => false,
    };
    (is_identity && second.ty() == source.ty()).then(|| second.replace(source))
}

/// The vector that the sizes of an image array were put together in, if `layers` is its last lane
/// and the others come from one more call about that image; then that call and all that lies between.
pub fn rebuilt_sizes<'c>(layers: Value<'c>, lanes: u32) -> Option<(Value<'c>, Vec<Value<'c>>)> {
    let is_resize = |value: &Value<'c>| value.is(Opcode::Trunc) || value.is(Opcode::ZExt);
    let resized = layers.only_user().filter(is_resize);
    let whole = resized.unwrap_or(layers).only_user().filter(|whole| {
        whole.is(Opcode::InsertElement)
            && whole.ty().lanes() == Some(lanes)
            && whole.operand(2).as_int() == Some((lanes - 1).into())
    })?;
    let widened = Some(whole.operand(0)).filter(|widened| widened.is_instruction())?;
    let (rest, name) = match (widened.opcode()?, lanes) {
        (Opcode::InsertElement, 2) if widened.operand(2).is_zero() => {
            (widened.operand(1), "get_image_width")
        }
        // Compatibility: older tools pad with `undef`, and their two calls stay two queries.
        (Opcode::ShuffleVector, 3)
            if widened.shuffle_mask()[..2] == [0, 1]
                && widened.operand(1) == widened.operand(1).ty().poison() =>
        {
            (widened.operand(0), "get_image_dim")
        }
        _ => return None,
    };
    let call = if rest.is(Opcode::ZExt) { rest.operand(0) } else { rest };
    let callee = call.called_function().filter(|callee| callee.is_declaration())?;
    (crate::builtins::mangle::split_name(&callee.name()) == Some(name)
        && call.args().eq(layers.args()))
    .then(|| (whole, [call, rest, widened].into_iter().chain(resized).collect()))
}

/// The load behind a call, if the call writes through `generic` to a variable that only it reads.
pub fn load_of_result<'c>(call: Value<'c>, generic: Value<'c>) -> Option<Value<'c>> {
    let is_cast = generic.is_instruction() && generic.is(Opcode::AddrSpaceCast);
    let variable = is_cast.then(|| generic.operand(0)).filter(|it| it.is(Opcode::Alloca))?;
    let load = call.next().filter(|next| next.is(Opcode::Load) && next.operand(0) == variable)?;
    (generic.uses().len() == 1 && variable.uses().len() == 2).then_some(load)
}
