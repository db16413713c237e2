//! The operands of the instructions that enqueue work from the device, or ask about a block.

use crate::Op;

/// The positions of the operands of `OpEnqueueKernel`, under the specification's names.
pub mod enqueue_kernel {
    /// The queue.
    pub const QUEUE: usize = 0;
    /// When the child kernel may start.
    pub const FLAGS: usize = 1;
    /// The sizes and the offset of the launch.
    pub const ND_RANGE: usize = 2;
    /// The length of the list at [`WAIT_EVENTS`].
    pub const NUM_EVENTS: usize = 3;
    /// A pointer to the events to wait for.
    pub const WAIT_EVENTS: usize = 4;
    /// A pointer to where the new event goes.
    pub const RET_EVENT: usize = 5;
    /// The block's function.
    pub const INVOKE: usize = 6;
    /// A pointer to the block literal.
    pub const PARAM: usize = 7;
    /// The size of the block literal.
    pub const PARAM_SIZE: usize = 8;
    /// The alignment of the block literal.
    pub const PARAM_ALIGN: usize = 9;
    /// The first of any number of sizes, one for each local pointer that the block takes.
    pub const LOCAL_SIZES: usize = 10;
}

/// The positions of the operands of `OpEnqueueMarker`, under the specification's names.
pub mod enqueue_marker {
    /// The queue.
    pub const QUEUE: usize = 0;
    /// The length of the list at [`WAIT_EVENTS`].
    pub const NUM_EVENTS: usize = 1;
    /// A pointer to the events to wait for.
    pub const WAIT_EVENTS: usize = 2;
    /// A pointer to where the new event goes.
    pub const RET_EVENT: usize = 3;
}

/// The positions of the four operands that stand for an OpenCL block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockOperands {
    /// The block's function.
    pub invoke: usize,
    /// A pointer to the block literal.
    pub param: usize,
    /// The size of the block literal.
    pub param_size: usize,
    /// The alignment of the block literal.
    pub param_align: usize,
}

impl BlockOperands {
    const fn starting_at(invoke: usize) -> Self {
        Self { invoke, param: invoke + 1, param_size: invoke + 2, param_align: invoke + 3 }
    }
}

properties! { Op:
    /// Where `OpEnqueueKernel` or a kernel query takes its block.
    pub fn block_operands -> BlockOperands {
        EnqueueKernel => BlockOperands::starting_at(enqueue_kernel::INVOKE);
        GetKernelWorkGroupSize GetKernelPreferredWorkGroupSizeMultiple GetKernelMaxNumSubgroups
            => BlockOperands::starting_at(0);
        GetKernelNDrangeSubGroupCount GetKernelNDrangeMaxSubGroupSize
        GetKernelLocalSizeForSubgroupCount => BlockOperands::starting_at(1);
    }

    /// The position of the `ndrange_t`.
    pub fn nd_range_operand -> usize {
        EnqueueKernel => enqueue_kernel::ND_RANGE;
        GetKernelNDrangeSubGroupCount GetKernelNDrangeMaxSubGroupSize => 0;
    }

    /// The positions of the two pointers to device events: the list to wait for, and the new event.
    pub fn event_operands -> [usize; 2] {
        EnqueueKernel => [enqueue_kernel::WAIT_EVENTS, enqueue_kernel::RET_EVENT];
        EnqueueMarker => [enqueue_marker::WAIT_EVENTS, enqueue_marker::RET_EVENT];
    }

    /// The position of the queue.
    pub fn queue_operand -> usize {
        EnqueueKernel => enqueue_kernel::QUEUE;
        EnqueueMarker => enqueue_marker::QUEUE;
    }
}

families! { Op:
    /// Whether the instruction is a kernel query of the `DeviceEnqueue` capability.
    is_enqueue_query {
        GetKernelNDrangeSubGroupCount GetKernelNDrangeMaxSubGroupSize GetKernelWorkGroupSize
        GetKernelPreferredWorkGroupSizeMultiple
    }

    /// Whether the instruction asks about the kernel that a block would become.
    is_kernel_query {
        GetKernelLocalSizeForSubgroupCount GetKernelMaxNumSubgroups ..is_enqueue_query
    }

    /// Whether the instruction takes a function itself, and not its address.
    takes_function { EnqueueKernel TaskSequenceCreateINTEL ..is_kernel_query }
}
