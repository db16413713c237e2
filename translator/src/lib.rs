//! Translation between LLVM IR and OpenCL SPIR-V.

mod annotate;
pub mod compare;
mod debug;
mod forward;
mod legality;
mod options;
mod pipeline;
mod reverse;

pub use error::{Error, Kind, Place, Result};
pub use options::*;
pub use pipeline::*;
pub use reverse::to_llvm;
pub use {ir, spirv};
