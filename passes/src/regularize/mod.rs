//! Rewrites that any module may need, whatever its types and instructions.

mod builtin_variables;
mod carries;
mod constant_expressions;
mod functions;
mod kernels;

pub use builtin_variables::fold_builtin_vectors;
pub use carries::fold_carries;
pub use constant_expressions::expand_constant_expressions;
pub use functions::{promote_allocas, remove_unused_functions, resolve_aliases};
pub use kernels::{split_called_kernel, split_called_kernels};
