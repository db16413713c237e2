//! Device-side enqueue: clang's `__enqueue_kernel_*` and `__get_kernel_*_impl` calls, to and from
//! SPIR-V calls that have the operands of the instructions.
//!
//! Compatibility: the ND-range and each local size are passed as pointers. The specification asks
//! for values, but Intel's CPU runtime crashes on those. The reverse direction takes both.

mod adapter;
mod lower;
mod raise;

use ir::{Builder, Function, Module, Value};
pub use lower::lower_enqueues;
pub use raise::raise_enqueues;
use spirv::{BlockOperands, Op};

use crate::dead::erase_dead_copies;
use crate::spirv_call::{Name, Operation};

/// One of the functions that clang calls. Up to the block literal, its arguments are the operands
/// of its instruction, except that the three about events may be missing:
///
/// ```text
/// __enqueue_kernel_events_varargs(queue, flags, range, event_count, wait_list, new_event,
///                                 kernel, literal, size_count, sizes)
/// __enqueue_kernel_basic(queue, flags, range, kernel, literal)
/// ```
struct ClangFunction {
    name: &'static str,
    op: Op,
    has_events: bool,
    /// Whether a count and an array of local sizes follow the literal.
    has_local_sizes: bool,
}

impl ClangFunction {
    /// One that has neither events nor local sizes.
    const fn new(name: &'static str, op: Op) -> Self {
        Self { name, op, has_events: false, has_local_sizes: false }
    }

    const fn with_events(self) -> Self {
        Self { has_events: true, ..self }
    }

    const fn with_local_sizes(self) -> Self {
        Self { has_local_sizes: true, ..self }
    }
}

const CLANG_FUNCTIONS: [ClangFunction; 8] = [
    ClangFunction::new("__enqueue_kernel_basic", Op::EnqueueKernel),
    ClangFunction::new("__enqueue_kernel_basic_events", Op::EnqueueKernel).with_events(),
    ClangFunction::new("__enqueue_kernel_varargs", Op::EnqueueKernel).with_local_sizes(),
    ClangFunction::new("__enqueue_kernel_events_varargs", Op::EnqueueKernel)
        .with_events()
        .with_local_sizes(),
    ClangFunction::new("__get_kernel_work_group_size_impl", Op::GetKernelWorkGroupSize),
    ClangFunction::new(
        "__get_kernel_preferred_work_group_size_multiple_impl",
        Op::GetKernelPreferredWorkGroupSizeMultiple,
    ),
    ClangFunction::new(
        "__get_kernel_sub_group_count_for_ndrange_impl",
        Op::GetKernelNDrangeSubGroupCount,
    ),
    ClangFunction::new(
        "__get_kernel_max_sub_group_size_for_ndrange_impl",
        Op::GetKernelNDrangeMaxSubGroupSize,
    ),
];

fn block_operands(op: Op) -> BlockOperands {
    op.block_operands().expect("each of clang's functions takes a block")
}

/// The instruction that a declaration stands for, if it is one that takes a block.
fn block_instruction(function: Function<'_>) -> Option<Op> {
    match Name::of(function)?.operation {
        Operation::Core(op) => op.block_operands().map(|_| op),
        _ => None,
    }
}

/// Whether a SPIR-V call enqueues a function or a variable, or asks about it.
pub(super) fn is_enqueued(object: Value<'_>) -> bool {
    let mut pending = object.users();
    while let Some(user) = pending.pop() {
        if user.strip_casts() != user {
            pending.extend(user.users());
        } else if user
            .called_function()
            .is_some_and(|callee| *callee != object && block_instruction(callee).is_some())
        {
            return true;
        }
    }
    false
}

/// Names the kernels of blocks as clang does.
#[derive(Default)]
struct KernelNames {
    count: u32,
}

impl KernelNames {
    fn fresh(&mut self, module: &Module<'_>, stem: &str) -> String {
        loop {
            self.count += 1;
            let name = format!("__{stem}_block_invoke_{}_kernel", self.count);
            if module.function(&name).is_none() {
                return name;
            }
        }
    }
}

/// Replaces a call by the one that `build` makes, and erases what only computed its arguments.
fn replace_call<'c>(old: Value<'c>, build: impl FnOnce(&Builder<'c>) -> Value<'c>) {
    let old_args = old.args().collect();
    let new = build(&Builder::before(old));
    new.copy_attributes(new.callee());
    old.replace(new);
    erase_dead_copies(old_args);
}
