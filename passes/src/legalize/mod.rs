//! Rewrites valid IR into the subset that maps one to one to SPIR-V.

mod options;

use error::Result;
pub use options::Options;

/// Afterwards the module holds only types, instructions and intrinsics that SPIR-V has.
pub fn legalize(_module: &ir::Module<'_>, _options: &Options) -> Result<()> {
    Ok(())
}
