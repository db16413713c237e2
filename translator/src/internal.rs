//! For this project's own tools and tests: the handles over LLVM IR, the lists of passes, and
//! translations with an observer. Any release may change it.

use error::{Error, Kind, Result};
pub use ir;

use crate::compare::{self, Comparison};
pub use crate::input::{explain_not_spirv, read_llvm, read_spirv};
pub use crate::link::{INPUT_STAGE, link_observed};
use crate::missing::name_missing_extensions;
pub use crate::pipeline::{
    Observer, PASSES, Pass, REGULARIZE_PASSES, regularize as regularize_observed, run_only,
    to_spirv as to_spirv_observed, to_spirv_unchecked,
};
pub use crate::reverse::{REVERSE_PASSES, ReverseObserver, ReversePass, to_llvm, to_llvm_observed};
use crate::{ToLlvm, ToSpirv};

/// [`Module::to_spirv`](crate::Module::to_spirv), on handles.
pub fn to_spirv(module: &ir::Module<'_>, options: &ToSpirv) -> Result<spirv::Module> {
    to_spirv_observed(module, options, &mut |_| {})
}

/// [`Module::regularize`](crate::Module::regularize), on handles.
pub fn regularize(module: &ir::Module<'_>, options: &ToSpirv) -> Result<()> {
    regularize_observed(module, options, &mut |_| {})
}

/// Makes the error of `translate` name every extension that is missing. `source` is the LLVM IR
/// as it was before the translation that failed.
pub fn complete_error<T>(
    error: Error,
    source: &[u8],
    options: &ToSpirv,
    translate: fn(&ir::Module<'_>, &ToSpirv) -> Result<T>,
) -> Error {
    name_missing_extensions(error, options, |options| {
        translate(&ir::Context::new().parse(source, "")?, options).map(drop)
    })
}

/// [`complete_error`] for a module whose source is gone. To copy each module beforehand would slow
/// those that translate, and what the passes have left of it is the same program, unless one of
/// them stopped halfway.
pub fn complete_error_from_remains<T>(
    error: Error,
    remains: &ir::Module<'_>,
    options: &ToSpirv,
    translate: fn(&ir::Module<'_>, &ToSpirv) -> Result<T>,
) -> Error {
    if error.missing_extensions().is_empty() || remains.verify(Kind::Internal).is_err() {
        return error;
    }
    name_missing_extensions(error, options, |options| {
        translate(&remains.duplicate(), options).map(drop)
    })
}

/// [`Module::round_trip`](crate::Module::round_trip), on handles. `after` is told when the module
/// has passed the verifier.
pub fn llvm_round_trip(
    module: &ir::Module<'_>,
    against: Option<&spirv::Module>,
    forward: &ToSpirv,
    reverse: &ToLlvm,
    after: Observer<'_>,
) -> Result<Comparison> {
    compare::llvm_round_trip_observed(module, against, forward, reverse, after)
}
