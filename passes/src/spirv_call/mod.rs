//! SPIR-V calls: how LLVM IR holds an instruction that only SPIR-V has. The callee is named after
//! the instruction, and the arguments are its operands.
//!
//! The passes write such calls and the emitter reads them; so do front ends and drivers. Only this
//! module knows how they are spelled, and it imports no pass.
//!
//! | To | Use |
//! |---|---|
//! | learn what a function or a variable stands for | [`Name`] |
//! | write a call | [`Declarations::call`], or a [`Call`] and [`Declarations::write`] |
//! | make a front end's calls follow the grammar | [`mend_spirv_calls`] |
//! | name a built-in variable | [`variable_name`] |
//! | convert among the names of an opaque type | [`Handle`] |
//! | read or write parameter types | [`mangle`] |

pub(crate) mod avc;
mod call;
pub(crate) mod convention;
mod declarations;
pub mod handle;
pub mod mangle;
mod mend;
mod name;
mod spelling;

pub use call::{Arg, Call};
pub use declarations::Declarations;
pub(crate) use declarations::mark_as_builtin;
pub use handle::{Handle, handle_of, handle_type, result_handle};
pub use mend::mend_spirv_calls;
pub use name::{
    Name, Operation, is_reserved, name_with_result, named_result_handle, source_name, variable_name,
};
pub use spelling::spelling_of;
pub(crate) use spelling::{pointee_spelling, scalar_spelling, to_opencl};
