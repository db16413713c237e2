//! What a SPIR-V call spells beyond its name: signs, pointees and attributes. The lists of opcodes
//! are among the facts of the `spirv` crate; here they are applied to a call.

use ir::{Function, Slot, TypeKind, Value};
use spirv::{ClOp, Op, image_operands};

use super::Operation::{Core, OpenCl, Variable};
use super::mangle::Type;
use super::{Call, Operation, handle, spelling_of};

/// Whether the name holds the result's type.
pub fn names_result(call: &Call<'_>) -> bool {
    match call.operation {
        Core(op) => op.names_result_type(),
        // The operand is a `ushort` both for a `half` and for a `bfloat`.
        OpenCl(ClOp::nan) => call.result.scalar().kind() == TypeKind::BFloat,
        OpenCl(op) => op.names_result_type(),
        Variable(_) => false,
    }
}

/// Whether an image instruction has this bit in its mask.
pub fn has_image_operand(call: &Call<'_>, bit: u32) -> bool {
    let position = call.operation.core().and_then(Op::image_mask_operand);
    let mask = position.and_then(|position| call.args.get(position)?.literal());
    mask.is_some_and(|mask| mask & bit != 0)
}

pub fn has_unsigned_result(call: &Call<'_>) -> bool {
    call.is_in(Op::has_unsigned_result)
        || call.result_spelling.is_unsigned()
        || has_image_operand(call, image_operands::ZERO_EXTEND)
}

/// Marks the operands that are unsigned, or point to constants.
pub fn qualify(call: &mut Call<'_>) {
    let zero_extends = has_image_operand(call, image_operands::ZERO_EXTEND);
    for (position, arg) in call.args.iter_mut().enumerate() {
        let (is_unsigned, constant) = match call.operation {
            Core(op) if op.texel_operand() == Some(position) => (zero_extends, None),
            Core(op) => (op.has_unsigned_operand(position), op.const_pointer_operand()),
            OpenCl(op) => (op.has_unsigned_operand(position), op.const_pointer_operand()),
            Variable(_) => (false, None),
        };
        if is_unsigned {
            arg.spelling.set_signed(false);
        }
        if constant == Some(position) {
            arg.spelling.set_constant();
        }
    }
}

/// How an instruction spells a pointer operand, whatever that points to.
pub fn pointer_spelling(operation: Operation, position: usize, value: Value<'_>) -> Option<Type> {
    if value.as_function().is_some() {
        return Some(Type::Block);
    }
    let op = operation.core()?;
    let handle = |op| spelling_of(handle::plain(value.cx(), op));
    if op.queue_operand() == Some(position) {
        Some(handle(Op::TypeQueue))
    } else if op.nd_range_operand() == Some(position) {
        Some(Type::named("ndrange_t"))
    } else if op.event_operands()?.contains(&position) {
        Some(handle(Op::TypeDeviceEvent).pointer(value.ty().space()?))
    } else {
        None
    }
}

/// Gives each pointer without a type the pointee that the instruction suggests.
pub fn guess_pointees(call: &mut Call<'_>) {
    if !call.args.iter().any(|arg| arg.spelling.pointee() == Some(&Type::Void)) {
        return;
    }
    let guess = match call.operation {
        OpenCl(op) if op.stores_integers() => {
            spelling_of(call.result.with_scalar(call.result.cx().i32()))
        }
        Core(Op::AtomicStore) => call.args[call.args.len() - 1].spelling.clone(),
        Core(op) if op.is_atomic_flag() => Type::INT,
        OpenCl(ClOp::printf) | Core(Op::EnqueueKernel) => Type::CHAR,
        OpenCl(ClOp::vloadn) => call.result_spelling.innermost().clone(),
        OpenCl(ClOp::vstoren) => call.args[0].spelling.innermost().clone(),
        OpenCl(op) if op.accesses_halves() => Type::Half,
        _ if call.result.scalar_bits() >= 8 => call.result_spelling.clone(),
        _ => Type::CHAR,
    };
    for pointee in call.args.iter_mut().filter_map(|arg| arg.spelling.inner_mut()) {
        if *pointee == Type::Void {
            pointee.clone_from(&guess);
        }
    }
}

/// Tells LLVM's optimiser what it may, and may not, do with an operation's calls.
pub fn add_attributes(function: Function<'_>, operation: Operation) {
    let touch_no_memory =
        || function.add_attribute(Slot::Function, function.cx().int_attribute("memory", 0));
    match operation {
        Core(op) if op.is_convergent() || op.is_avc() => {
            function.add_flag(Slot::Function, "convergent")
        }
        OpenCl(op) if op.is_pure() => touch_no_memory(),
        Variable(_) => {
            function.add_flag(Slot::Function, "willreturn");
            touch_no_memory();
        }
        Core(_) | OpenCl(_) => {}
    }
}
