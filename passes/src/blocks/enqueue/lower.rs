//! From clang's calls to SPIR-V calls.

use error::{Kind, Result};
use ir::{Builder, Module, Opcode, Type, TypeKind, Value, space};
use spirv::{Op, enqueue_kernel};

use super::{CLANG_FUNCTIONS, ClangFunction, KernelNames, block_operands, replace_call};
use crate::blocks::literals::{ALIGN_OFFSET, Extent, Literals, SIZE_OFFSET};
use crate::spirv_call::Declarations;
use crate::trace::Address;

/// A block has a parameter for each local size, and SPIR-V allows a function no more.
const MAX_LOCAL_SIZES: u64 = 255;

/// Afterwards enqueues and kernel queries are SPIR-V calls that name their kernel directly.
pub fn lower_enqueues(module: &Module<'_>) -> Result<()> {
    let declarations = Declarations::new(module);
    let mut literals = Literals::default();
    let mut names = KernelNames::default();
    for function in module.functions().filter(|function| function.is_declaration()) {
        // LLVM numbers a second declaration of one name: `__enqueue_kernel_basic.1`.
        let symbol = function.name();
        let name = symbol.split_once('.').map_or(&*symbol, |(name, _)| name);
        let Some(clang) = CLANG_FUNCTIONS.iter().find(|clang| clang.name == name) else { continue };
        for call in function.calls() {
            let operands = operands(module, &mut literals, clang, call)?;
            // An entry point needs a name, and stripping takes that of an internal kernel.
            let kernel = operands[block_operands(clang.op).invoke];
            if kernel.name_bytes().is_empty() {
                kernel.named(names.fresh(module, "unnamed"));
            }
            replace_call(call, |at| declarations.call(at, clang.op, call.ty(), &operands));
        }
    }
    Ok(())
}

/// The instruction's operands for a call of `clang`.
fn operands<'c>(
    module: &Module<'c>,
    literals: &mut Literals<'c>,
    clang: &ClangFunction,
    call: Value<'c>,
) -> Result<Vec<Value<'c>>> {
    let cx = module.cx();
    let args: Vec<_> = call.args().collect();
    let omits_events = clang.op == Op::EnqueueKernel && !clang.has_events;
    let kernel_position =
        if omits_events { enqueue_kernel::NUM_EVENTS } else { block_operands(clang.op).invoke };
    let (kernel, literal, local_sizes) = match args.get(kernel_position..) {
        Some(&[kernel, literal]) if !clang.has_local_sizes => (kernel, literal, Vec::new()),
        Some(&[kernel, literal, count, array]) if clang.has_local_sizes => {
            (kernel, literal, local_size_pointers(module, call, count, array)?)
        }
        _ => return Err(call.error(Kind::InvalidNumberOfOperands, clang.name)),
    };

    let Some(kernel) = kernel.strip_casts().as_function() else {
        let why = "the kernel of this block is not known until run time";
        return Err(call.error(Kind::FunctionPointers, why));
    };
    if !literal.ty().is_pointer() {
        return Err(call.error(Kind::InvalidInstruction, "a block's literal must be a pointer"));
    }
    let [size, align] = size_and_align(module, literals, call, literal);

    let mut operands = args[..kernel_position].to_vec();
    if omits_events {
        let null = cx.pointer(space::GENERIC).zero();
        operands.extend([cx.const_i32(0), null, null]);
    }
    operands.extend([*kernel, literal, size, align]);
    operands.extend(local_sizes);
    Ok(operands)
}

/// `Param Size` and `Param Align`. The literal's own first two fields are the authority: its type
/// is packed, and the optimiser may have changed it.
fn size_and_align<'c>(
    module: &Module<'c>,
    literals: &mut Literals<'c>,
    call: Value<'c>,
    literal: Value<'c>,
) -> [Value<'c>; 2] {
    let cx = module.cx();
    let known = literals.behind(module, literal);
    if let Some(Extent { size, align }) = known.header.or(known.variable) {
        return [cx.const_i32(size), cx.const_i32(align)];
    }
    let builder = Builder::before(call);
    [SIZE_OFFSET, ALIGN_OFFSET].map(|offset| {
        let field = builder.gep(cx.i8(), literal, &[cx.const_i32(offset as u32)], true);
        builder.load(cx.i32(), field)
    })
}

/// A pointer to each local size. Clang passes the array's first element, or when optimising the
/// array itself.
fn local_size_pointers<'c>(
    module: &Module<'c>,
    call: Value<'c>,
    count: Value<'c>,
    first: Value<'c>,
) -> Result<Vec<Value<'c>>> {
    let count = match count.as_int() {
        Some(count) if count <= MAX_LOCAL_SIZES && first.ty().is_pointer() => count,
        _ => {
            let why = format!(
                "the local sizes must be an array, and their number a constant of at most {MAX_LOCAL_SIZES}"
            );
            return Err(call.error(Kind::InvalidInstruction, why));
        }
    };
    let cx = module.cx();
    let builder = Builder::before(call);
    builder.set_folding(false);
    let address = Address::of(module, first);
    let array_type = array_of_sizes(address, count);
    let pointer = |index| match array_type {
        Some(ty) => builder.gep(ty, address.base, &[cx.const_i32(0), cx.const_i32(index)], false),
        None => builder.gep(module.size_type(), first, &[cx.const_i32(index)], false),
    };
    Ok((0..count as u32).map(pointer).collect())
}

/// The type of the `alloca` that starts at an address, if it is an array of `count` sizes or more.
fn array_of_sizes(address: Address<'_>, count: u64) -> Option<Type<'_>> {
    if !address.base.is(Opcode::Alloca) || address.offset != 0 {
        return None;
    }
    let ty = address.base.allocated_type();
    let fits =
        ty.kind() == TypeKind::Array && ty.len() >= count && ty.element().scalar_bits() >= 32;
    fits.then_some(ty)
}
