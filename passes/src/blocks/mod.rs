//! OpenCL 2.0 blocks. SPIR-V has no function pointers, and a block needs none: its function is
//! always known where it is called or enqueued.
//!
//! A module may be stripped of its names, so a block is known by its structure. Its *body* is a
//! function that a literal points to, and its *kernel* is one that an enqueue or a query names.

mod calls;
mod enqueue;
mod invoke_fields;
mod literals;

pub use calls::call_blocks_directly;
pub use enqueue::{lower_enqueues, raise_enqueues};
pub(crate) use invoke_fields::literals_passed_to;
pub use invoke_fields::null_block_invokes;
use ir::{Function, Slot, Value};

/// The parameter through which a function would receive a literal: the first, but for an `sret`.
fn first_pointer(function: Function<'_>) -> Option<Value<'_>> {
    let position = if function.has_attribute(Slot::Param(0), "sret") { 1 } else { 0 };
    function.param(position).filter(|param| param.ty().is_pointer())
}

/// The parameter through which a block receives its literal, and which must point to bytes.
///
/// SPIR-V asks that of a function that is enqueued. Compatibility: the Khronos test
/// transcoding/global_block.cl expects it of a body too. Once the literals are nulled only its name
/// tells a body, and a wrong guess costs a cast.
pub fn literal_parameter(function: Function<'_>) -> Option<Value<'_>> {
    first_pointer(function)
        .filter(|_| enqueue::is_enqueued(*function) || function.name().contains("_block_invoke"))
}
