//! Rewrites valid IR into the subset that maps one to one to SPIR-V.
//!
//! `expand` replaces instructions by simpler ones, of whatever types. Then `split` has only a
//! few kinds of instruction left in which to replace the types that SPIR-V lacks.

mod compose;
mod expand;
mod legalizer;
mod options;
mod private_constants;
mod split;
mod storage;

use error::Result;
use legalizer::Legalizer;
pub(crate) use legalizer::has_opencl_width;
pub use options::Options;

use crate::dead::{Cascade, erase_unused_functions};

/// Afterwards the module holds only types, instructions and intrinsics that SPIR-V has, or that
/// have no meaning on a device.
pub fn legalize(module: &ir::Module<'_>, options: &Options) -> Result<()> {
    let legalizer = Legalizer::new(module, options);
    storage::reshape_globals(&legalizer)?;
    storage::reshape_pointees(&legalizer);
    private_constants::relocate(&legalizer);
    let unsplit = expand::expand_instructions(&legalizer)?;
    split::split_values(&legalizer, &unsplit)?;
    erase_unused_functions(module, Cascade::No, |function| function.intrinsic_name().is_some());
    Ok(())
}
