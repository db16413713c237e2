//! Checks that a round trip through SPIR-V keeps a program.
//!
//! 1. Both sides go through the passes of [`regularize`](crate::Module::regularize).
//! 2. `rewrite` leaves one spelling of the constructs that are one in SPIR-V. Its rules restate
//!    what each LLVM construct becomes, and do not use the emitter's tables, so that a wrong row
//!    there shows as a difference.
//! 3. `listing` prints what remains without its names, and `diff` compares the two listings.

mod atomics;
mod body;
mod builtins;
mod calls;
mod diff;
mod groups;
mod hints;
mod intrinsics;
mod listing;
mod modes;
mod pointers;
mod rewrite;
mod spelling;
mod temporaries;

pub use diff::Difference;
use error::{Kind, Result};
pub use hints::LostHint;
use passes::builtins::Environment;
use spirv::{Extension, Op};

use self::hints::HintCounts;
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
    passes::mend_kernel_calls(module);
    module.verify_dropping_broken_debug_info(Kind::InvalidLlvmModule)?;
    let hints = HintCounts::of(module);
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
    let mut forward = forward.clone();
    let declared = module.head().filter(|inst| inst.op() == Op::Extension);
    for name in declared.map(|inst| spirv::string(inst.operands()).0) {
        if let Some(extension) = Extension::from_name(&name) {
            forward.extensions.insert(extension);
        }
    }
    let again = match against {
        Some(against) => against.clone(),
        None => crate::internal::to_spirv(
            &crate::internal::to_llvm(&ir::Context::new(), module, reverse)?,
            &forward,
        )?,
    };
    let cx = ir::Context::new();
    let reverse = lossless(reverse);
    let raised = crate::internal::to_llvm(&cx, module, &reverse)?;
    let original =
        Original { module: &raised, spirv: module, is_llvm: false, hints: HintCounts::of(&raised) };
    original.compare(&again, &forward, &reverse)
}

/// Only SPIR-V calls have room for every operand of an instruction.
fn lossless(options: &ToLlvm) -> ToLlvm {
    ToLlvm { environment: Environment::SpirvIr, ..options.clone() }
}

/// The program before the round trip, in both languages.
struct Original<'a, 'c> {
    module: &'a ir::Module<'c>,
    spirv: &'a spirv::Module,
    /// Whether `spirv` was made from `module`, and not the other way round.
    is_llvm: bool,
    hints: HintCounts,
}

impl Original<'_, '_> {
    /// Compares by way of SPIR-V calls, and then by way of the built-ins that `reverse` asks for.
    fn compare(
        &self,
        result: &spirv::Module,
        forward: &ToSpirv,
        reverse: &ToLlvm,
    ) -> Result<Comparison> {
        let omitted = Omitted::from(result);
        canonicalize(self.module, forward, omitted)?;
        let comparison = self.compare_raised(result, forward, &lossless(reverse), omitted)?;
        if comparison.differences.is_empty() && reverse.environment != Environment::SpirvIr {
            return self.compare_raised(result, forward, reverse, omitted);
        }
        Ok(comparison)
    }

    /// Translates `result` to LLVM IR, and compares that with the original, which is canonical.
    fn compare_raised(
        &self,
        result: &spirv::Module,
        forward: &ToSpirv,
        reverse: &ToLlvm,
        omitted: Omitted,
    ) -> Result<Comparison> {
        let cx = ir::Context::new();
        let raised = crate::internal::to_llvm(&cx, result, reverse)?;
        let lost_hints = self.hints.lost_in(&HintCounts::of(&raised));
        canonicalize(&raised, &ToSpirv { triple: None, ..forward.clone() }, omitted)?;
        let Listings { mut before, mut after, hides_handles } =
            listing::list_both(self.module, &raised, self.is_llvm);
        before.extend(modes::list(self.spirv)?);
        after.extend(modes::list(result)?);
        let functions = self.module.functions().filter(|f| !f.is_declaration()).count();
        let mut differences = diff::differences(&before, &after);
        // Old IR has a plain `ptr` for an image or a sampler, so the listings cannot tell two
        // handles apart. Our own SPIR-V for it can, so that is compared with the result as well.
        if differences.is_empty() && hides_handles && result != self.spirv {
            differences = spirv_round_trip(self.spirv, Some(result), forward, reverse)?.differences;
        }
        Ok(Comparison { differences, lost_hints, functions })
    }
}

fn canonicalize(module: &ir::Module<'_>, options: &ToSpirv, omitted: Omitted) -> Result<()> {
    module.strip_debug_info();
    crate::internal::regularize(module, options)?;
    rewrite::rewrite(module, options, omitted);
    Ok(())
}
