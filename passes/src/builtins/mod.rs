//! What corresponds to what in OpenCL C, LLVM IR and SPIR-V.
//!
//! A *row* ties a built-in function to an instruction, and serves both directions. What a row
//! cannot say is in its *shape*: a pair of functions, `lower` to SPIR-V and `raise` from it.

mod ext;
mod lower;
mod name;
mod opencl;
mod pattern;
mod plain;
mod raise;
mod row;
mod undo;

pub use crate::spirv_call::{
    Arg, Call, Operation, handle_of, handle_type, mangle, result_handle, spelling_of,
};
use crate::spirv_call::{convention, handle};
pub use lower::lower;
pub use raise::Raiser;
pub use row::function_names;

/// How built-in calls are spelled in LLVM IR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Environment {
    /// The built-in functions of OpenCL C 1.2.
    #[default]
    OpenCl12,
    /// The built-in functions of OpenCL C 2.0.
    OpenCl20,
    /// `__spirv_*` calls.
    SpirvIr,
}
