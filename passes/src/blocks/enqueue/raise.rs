//! From SPIR-V calls to clang's calls.

use error::{Kind, Result};
use ir::{Builder, Module, Opcode, TypeKind, Value, space};
use spirv::Op;
use spirv::enqueue_kernel::{NUM_EVENTS, RET_EVENT, WAIT_EVENTS};

use super::adapter::{Adapters, Capture, Layout};
use super::{CLANG_FUNCTIONS, ClangFunction, block_instruction, block_operands, replace_call};
use crate::blocks::literals::{ALIGN_OFFSET, Literal, Literals, SIZE_OFFSET};
use crate::spirv_call::Declarations;
use crate::trace::Address;

/// With `opencl`, turns the SPIR-V calls for enqueues and kernel queries into clang's.
///
/// Compatibility: the reference does that to the queries in every environment. So do we, where
/// clang's call says the same without an adapter (see `adapter.rs`).
pub fn raise_enqueues(module: &Module<'_>, opencl: bool) -> Result<()> {
    let mut raiser = Raiser {
        module,
        opencl,
        declarations: Declarations::new(module),
        literals: Literals::default(),
        adapters: Adapters::default(),
    };
    for function in module.functions() {
        let Some(op) = block_instruction(function) else { continue };
        let is_raised = op.is_enqueue_query() || (opencl && op == Op::EnqueueKernel);
        if !is_raised {
            continue;
        }
        for call in function.calls() {
            if raiser.raise(op, call).is_none() {
                let why = format!("Op{op} has unsuitable operands");
                return Err(call.error(Kind::InvalidModule, why));
            }
        }
        if !function.is_used() {
            function.erase();
        }
    }
    raiser.adapters.finish(module);
    Ok(())
}

struct Raiser<'m, 'c> {
    module: &'m Module<'c>,
    opencl: bool,
    declarations: Declarations<'m, 'c>,
    literals: Literals<'c>,
    adapters: Adapters<'c>,
}

impl<'c> Raiser<'_, 'c> {
    /// Gives `None`, and keeps the call, if an operand is missing or has the wrong type.
    fn raise(&mut self, op: Op, call: Value<'c>) -> Option<()> {
        let module = self.module;
        let block = block_operands(op);
        let mut operands: Vec<_> = call.args().collect();
        let bytes = *operands.get(block.param..)?.first_chunk()?;
        let function = operands[block.invoke].strip_casts().as_function()?;
        let has_header = self.has_header(op, bytes);

        let builder = Builder::before(call);
        let mut capture = None;
        if !(has_header && function.is_kernel()) {
            if !self.opencl {
                return Some(());
            }
            let mut layout = Layout::default();
            if !has_header {
                let capture = capture.insert(Capture::new(module, &builder, bytes)?);
                operands[block.param] = capture.literal;
                layout = capture.layout;
            }
            operands[block.invoke] = *self.adapters.kernel(module, function, layout)?;
        }

        let (clang, args) = clang_call(module, &builder, op, &operands)?;
        let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
        let signature = call.ty().function(&params, false);
        let callee = self.declarations.builtin(clang.name.to_owned(), signature);
        replace_call(call, |at| {
            let new = at.call(callee, &args);
            if let Some(capture) = capture {
                capture.release(module, at);
            }
            new
        });
        Some(())
    }

    /// Whether `Param` starts with its own size and alignment, where clang's runtime reads them.
    fn has_header(&mut self, op: Op, [param, size, align]: [Value<'c>; 3]) -> bool {
        let start = Address::of(self.module, param);
        let is_field = |operand: Value<'c>, offset| {
            operand.is(Opcode::Load)
                && Address::of(self.module, operand.operand(0)) == start.plus(offset)
        };
        if is_field(size, SIZE_OFFSET) && is_field(align, ALIGN_OFFSET) {
            return true;
        }
        let Literal { header: Some(header), variable } = self.literals.behind(self.module, param)
        else {
            return false;
        };
        let (Some(size), Some(align)) = (size.as_int(), align.as_int()) else { return false };
        // The reference understates the alignment of an optimised literal, and overstates that of
        // one in a query, which copies nothing.
        let greatest = align.max(variable.map_or(0, |variable| variable.align.into()));
        let is_aligned = (align..=greatest).contains(&header.align.into());
        size == u64::from(header.size) && (is_aligned || op != Op::EnqueueKernel)
    }
}

/// Which of clang's functions suits a SPIR-V call, and its arguments. There is none if an operand
/// is missing, or has the wrong type.
fn clang_call<'c>(
    module: &Module<'c>,
    builder: &Builder<'c>,
    op: Op,
    operands: &[Value<'c>],
) -> Option<(&'static ClangFunction, Vec<Value<'c>>)> {
    let block = block_operands(op);
    let local_sizes = operands.get(block.param_align + 1..)?;
    let has_local_sizes = !local_sizes.is_empty();
    let is_enqueue = op == Op::EnqueueKernel;
    let has_events =
        is_enqueue && !(operands[NUM_EVENTS].is_zero() && operands[RET_EVENT].is_zero());
    let clang = CLANG_FUNCTIONS.iter().find(|clang| {
        clang.op == op && clang.has_events == has_events && clang.has_local_sizes == has_local_sizes
    })?;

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
        args.push(local_size_array(module, builder, local_sizes)?);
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
