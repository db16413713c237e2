//! The built-in functions of OpenCL C, to and from SPIR-V calls.
//!
//! A *row* ties a function, or a family of them, to an instruction, and serves both directions.
//! What a row cannot say is in its *shape*: a pair of functions, `lower` to SPIR-V and `raise`
//! from it. Each gets a *site*, which is the one call or instruction that is being rewritten.
//!
//! | Files | Job |
//! |---|---|
//! | `opencl/`, `ext/` | the rows, with their own shapes |
//! | `row`, `template`, `pattern` | a row; its name; its signature |
//! | `plain` | the shape of most rows |
//! | `recognize`, `lower`, `idioms` | to SPIR-V: finding a row; the pass; undoing what raising wrote |
//! | `raise`, `callees` | from SPIR-V: writing a call; declaring its function |

mod callees;
mod ext;
mod idioms;
mod lower;
mod opencl;
mod pattern;
mod plain;
mod raise;
mod recognize;
mod row;
mod template;

pub use lower::lower;
pub use raise::Raiser;
pub use recognize::is_builtin;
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
    /// SPIR-V calls, which are named after their instructions and keep every operand.
    SpirvIr,
}
