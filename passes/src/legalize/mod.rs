//! Rewrites valid IR into the subset that maps one to one to SPIR-V.
//!
//! `expand` replaces instructions by simpler ones, of whatever types. Then `split` has only a
//! few kinds of instruction left in which to replace the types that SPIR-V lacks.

mod addresses;
mod allocas;
mod budget;
mod compose;
mod constant_addresses;
mod constant_casts;
mod expand;
mod freezes;
mod layout;
mod legalizer;
mod options;
mod private_constants;
mod regions;
mod sampled_images;
mod split;
mod storage;

use error::Result;
pub use layout::check_layout;
use legalizer::Legalizer;
pub(crate) use legalizer::has_opencl_width;
pub use options::Options;

use crate::dead::{Cascade, erase_unused_functions};

/// Afterwards the module holds only types, instructions and intrinsics that SPIR-V has, or that
/// have no meaning on a device.
pub fn legalize(module: &ir::Module<'_>, options: &Options) -> Result<()> {
    let legalizer = Legalizer::new(module, options);
    if !options.refuse {
        expand::define_library_functions(&legalizer);
    }
    storage::reshape_globals(&legalizer)?;
    storage::reshape_pointees(&legalizer);
    constant_addresses::count_in_bytes(&legalizer)?;
    private_constants::relocate(&legalizer)?;
    constant_casts::remove(&legalizer);
    sampled_images::take_out_of_variables(module);

    let mut expander = expand::Expander::new(&legalizer);
    let mut remains = expander.expand_input()?;
    allocas::keep_fresh(&legalizer, &remains.late_allocas)?;
    allocas::drop_needless_restores(&legalizer);
    if !remains.freezes.is_empty() {
        let changed = freezes::remove(module, &remains.freezes);
        let changed = module.functions().filter(|function| changed.contains(function));
        remains.unsplit.extend(expander.expand(changed.collect())?.unsplit);
    }
    split::split_values(&legalizer, &remains.unsplit)?;

    // This comes last, since rules split blocks.
    sampled_images::join_at_uses(module)?;
    erase_unused_functions(module, Cascade::No, |function| function.intrinsic_name().is_some());
    Ok(())
}
