//! Rewrites that any module may need, whatever its types and instructions.

mod constant_expressions;
mod dimensions;
mod functions;
mod idioms;
mod kernels;
mod recursion;
mod symbols;

pub use constant_expressions::expand_constant_expressions;
pub use dimensions::{DIMENSIONS, select_dimensions};
pub use functions::{promote_allocas, remove_unused_functions};
pub use idioms::{fold_builtin_vectors, fold_carries};
pub use kernels::{mend_kernel_calls, split_called_kernel, split_called_kernels};
pub use recursion::recursive_function;
pub use symbols::{regularize_symbols, resolve_aliases};
