//! From SPIR-V calls to clang's calls.

use error::{Kind, Result};
use ir::{Builder, Convention, Module, Slot, TypeKind, Value, space};
use spirv::Op;
use spirv::enqueue_kernel::{NUM_EVENTS, RET_EVENT, WAIT_EVENTS};

use super::{CLANG_FUNCTIONS, ClangFunction, block_operands, replace_call};
use crate::spirv_call::{Declarations, Name, Operation};
use crate::trace::Address;

/// Turns the SPIR-V calls for kernel queries into clang's, and with `opencl` those for enqueues too.
pub fn raise_enqueues(module: &Module<'_>, opencl: bool) -> Result<()> {
    let declarations = Declarations::new(module);
    for function in module.functions() {
        let Some(Name { operation: Operation::Core(op), .. }) = Name::of(function) else {
            continue;
        };
        let is_raised = op.is_enqueue_query() || (opencl && op == Op::EnqueueKernel);
        if !is_raised {
            continue;
        }
        for call in function.calls() {
            raise_call(module, &declarations, op, call)?;
        }
        if !function.is_used() {
            function.erase();
        }
    }
    Ok(())
}

fn raise_call<'c>(
    module: &Module<'c>,
    declarations: &Declarations<'_, 'c>,
    op: Op,
    call: Value<'c>,
) -> Result<()> {
    let Some((clang, args)) = clang_call(module, op, call) else {
        return Err(call.error(Kind::InvalidModule, format!("Op{op} has unsuitable operands")));
    };
    let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
    let signature = call.ty().function(&params, false);
    let callee = declarations.function(clang.name.to_owned(), signature, |callee| {
        // Compatibility: a query has the C convention, as in the Khronos test
        // transcoding/kernel_query.ll.
        let is_enqueue = op == Op::EnqueueKernel;
        callee.set_convention(if is_enqueue { Convention::SpirFunc } else { Convention::C });
        callee.add_flag(Slot::Function, "nounwind");
    });
    replace_call(call, |at| at.call(callee, &args));
    Ok(())
}

/// Which of clang's functions suits a SPIR-V call, and its arguments. There is none if an operand
/// is missing, or has the wrong type.
fn clang_call<'c>(
    module: &Module<'c>,
    op: Op,
    call: Value<'c>,
) -> Option<(&'static ClangFunction, Vec<Value<'c>>)> {
    let operands: Vec<_> = call.args().collect();
    let block = block_operands(op);
    let local_sizes = operands.get(block.param_align + 1..)?;
    let has_local_sizes = !local_sizes.is_empty();
    let is_enqueue = op == Op::EnqueueKernel;
    let has_events =
        is_enqueue && !(operands[NUM_EVENTS].is_zero() && operands[RET_EVENT].is_zero());
    let clang = CLANG_FUNCTIONS.iter().find(|clang| {
        clang.op == op && clang.has_events == has_events && clang.has_local_sizes == has_local_sizes
    })?;

    let builder = Builder::before(call);
    let mut args = operands[..if is_enqueue { NUM_EVENTS } else { block.invoke }].to_vec();
    if let Some(position) = op.nd_range_operand()
        && args[position].ty().is_aggregate()
    {
        // Clang passes the ND-range by pointer.
        let copy = builder.temporary(args[position].ty());
        builder.store(args[position], copy);
        args[position] = copy;
    }

    builder.set_folding(false);
    let generic_pointer = |position: usize| {
        let pointer = operands[position];
        pointer.ty().is_pointer().then(|| builder.to_space(pointer, space::GENERIC))
    };
    if has_events {
        args.push(operands[NUM_EVENTS]);
        args.push(generic_pointer(WAIT_EVENTS)?);
        args.push(generic_pointer(RET_EVENT)?);
    }
    args.push(generic_pointer(block.invoke)?);
    args.push(generic_pointer(block.param)?);
    if has_local_sizes {
        args.push(module.cx().const_i32(local_sizes.len() as u32));
        args.push(local_size_array(module, &builder, local_sizes)?);
    }
    Some((clang, args))
}

/// A pointer to an array of all local sizes, which are given as integers or as pointers.
fn local_size_array<'c>(
    module: &Module<'c>,
    builder: &Builder<'c>,
    sizes: &[Value<'c>],
) -> Option<Value<'c>> {
    if point_into_one_array(module, sizes) {
        return Some(sizes[0]);
    }
    let cx = module.cx();
    let size_type = module.size_type();
    let array_type = size_type.array(sizes.len() as u64);
    let array = builder.temporary(array_type);
    for (index, &size) in (0..).zip(sizes) {
        let value = match size.ty().kind() {
            TypeKind::Pointer => builder.load(size_type, size),
            TypeKind::Int => builder.resize(size, size_type, false),
            _ => return None,
        };
        let element = builder.gep(array_type, array, &[cx.const_i32(0), cx.const_i32(index)], true);
        builder.store(value, element);
    }
    Some(array)
}

/// Whether these are pointers to one `size_t` after another.
fn point_into_one_array<'c>(module: &Module<'c>, sizes: &[Value<'c>]) -> bool {
    let first = Address::of(module, sizes[0]);
    let stride = module.size_of(module.size_type()) as i64;
    (0..).zip(sizes).all(|(index, &size)| {
        size.ty().is_pointer() && Address::of(module, size) == first.plus(index * stride)
    })
}
