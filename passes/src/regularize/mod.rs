//! Rewrites that any module may need, whatever its types and instructions.

mod constant_expressions;
mod functions;
mod idioms;
mod kernels;

pub use constant_expressions::expand_constant_expressions;
pub use functions::{promote_allocas, remove_unused_functions, resolve_aliases};
pub use idioms::{fold_builtin_vectors, fold_carries};
pub use kernels::{split_called_kernel, split_called_kernels};
