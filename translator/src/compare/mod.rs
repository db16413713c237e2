//! Checks that a round trip through SPIR-V keeps a program.
//!
//! Both sides go through the passes of [`regularize`](crate::Module::regularize) and then through the
//! rewrites in this module, which restate what each LLVM construct means in SPIR-V. They share
//! no table with the emitter, so that its faults show. What remains is listed without names, and
//! the listings are compared.

mod atomics;
mod body;
mod builtins;
mod calls;
mod diff;
mod helpers;
mod hints;
mod intrinsics;
mod listing;
mod modes;
mod rewrite;
mod spelling;
mod temporaries;

pub use diff::Difference;
use error::{Kind, Result};
pub use hints::LostHint;
use passes::builtins::Environment;
use spirv::{Extension, Op};

use self::hints::Census;
use self::listing::Listings;
use self::rewrite::Omitted;
use crate::{ToLlvm, ToSpirv};

/// What a round trip did to a program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The changes of meaning. Without any, the program is the same.
    pub differences: Vec<Difference>,
    /// The flags, attributes and metadata that did not come back.
    pub lost_hints: Vec<LostHint>,
    /// How many function bodies were compared.
    pub functions: usize,
}

/// Translates a module to SPIR-V and back, and compares the result with it. With `against`, that
/// is what is translated back. The module is rewritten on the way.
#[doc(hidden)]
#[deprecated(note = "use `Module::round_trip`")]
pub fn llvm_round_trip(
    module: &ir::Module<'_>,
    against: Option<&spirv::Module>,
    forward: &ToSpirv,
    reverse: &ToLlvm,
) -> Result<Comparison> {
    module.verify_dropping_broken_debug_info(Kind::InvalidLlvmModule)?;
    let hints = Census::of(module);
    let ours = crate::internal::to_spirv(module, forward)?;
    let original = Original { module, spirv: &ours, is_llvm: true, hints };
    original.compare(against.unwrap_or(&ours), forward, reverse)
}

/// Translates a module to LLVM IR and forward again, and compares the result with it. With
/// `against`, that is what it is compared with. The extensions that it declares are allowed.
pub fn spirv_round_trip(
    module: &spirv::Module,
    against: Option<&spirv::Module>,
    forward: &ToSpirv,
    reverse: &ToLlvm,
) -> Result<Comparison> {
    let (module, mut forward) = (&helpers::rename_in_spirv(module)?, forward.clone());
    let declared = module.head().filter(|inst| inst.op() == Op::Extension);
    for name in declared.map(|inst| spirv::string(inst.operands()).0) {
        Extension::from_name(&name).into_iter().for_each(|known| forward.extensions.insert(known));
    }
    let again = match against {
        Some(against) => against.clone(),
        None => crate::internal::to_spirv(
            &crate::internal::to_llvm(&ir::Context::new(), module, reverse)?,
            &forward,
        )?,
    };
    let (cx, reverse) = (ir::Context::new(), lossless(reverse));
    let raised = crate::internal::to_llvm(&cx, module, &reverse)?;
    let original =
        Original { module: &raised, spirv: module, is_llvm: false, hints: Census::of(&raised) };
    original.compare(&again, &forward, &reverse)
}

/// Only `__spirv_*` calls have room for every operand of an instruction.
fn lossless(options: &ToLlvm) -> ToLlvm {
    ToLlvm { environment: Environment::SpirvIr, ..options.clone() }
}

/// The program before the round trip, in both languages.
struct Original<'a, 'c> {
    module: &'a ir::Module<'c>,
    spirv: &'a spirv::Module,
    /// Whether `spirv` was made from `module`, and not the other way round.
    is_llvm: bool,
    hints: Census,
}

impl Original<'_, '_> {
    fn compare(
        &self,
        result: &spirv::Module,
        forward: &ToSpirv,
        reverse: &ToLlvm,
    ) -> Result<Comparison> {
        let (renamed, omitted) = (helpers::rename_in_spirv(result)?, Omitted::from(result));
        canonicalize(self.module, forward, omitted)?;
        let through = |reverse: &ToLlvm| -> Result<Comparison> {
            let cx = ir::Context::new();
            let raised = crate::internal::to_llvm(&cx, &renamed, reverse)?;
            let lost_hints = self.hints.lost_in(&Census::of(&raised));
            canonicalize(&raised, &ToSpirv { triple: None, ..forward.clone() }, omitted)?;
            let Listings { mut before, mut after, hides_handles } =
                listing::list_both(self.module, &raised, self.is_llvm);
            before.extend(modes::list(self.spirv)?);
            after.extend(modes::list(result)?);
            let functions = self.module.functions().filter(|f| !f.is_declaration()).count();
            let mut differences = diff::differences(&before, &after);
            // Which handles old IR means, only our own translation can tell.
            if differences.is_empty() && hides_handles && result != self.spirv {
                differences =
                    spirv_round_trip(self.spirv, Some(result), forward, reverse)?.differences;
            }
            Ok(Comparison { differences, lost_hints, functions })
        };
        let comparison = through(&lossless(reverse))?;
        match comparison.differences.is_empty() && reverse.environment != Environment::SpirvIr {
            true => through(reverse),
            false => Ok(comparison),
        }
    }
}

fn canonicalize(module: &ir::Module<'_>, options: &ToSpirv, omitted: Omitted) -> Result<()> {
    module.strip_debug_info();
    crate::internal::regularize(module, options)?;
    helpers::rename_in_llvm(module);
    rewrite::rewrite(module, options, omitted);
    Ok(())
}
