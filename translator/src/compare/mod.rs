//! Checks that a round trip through SPIR-V keeps a program.
//!
//! 1. `properties` takes the restrictions and promises of both sides, and `decorations` those of
//!    their SPIR-V.
//! 2. Both sides go through the passes of [`regularize`](crate::Module::regularize), and `trusted`
//!    counts what those change.
//! 3. `rewrite` leaves one spelling of the constructs that are one in SPIR-V. Its rules restate
//!    what each LLVM construct becomes, and do not use the emitter's tables, so that a wrong row
//!    there shows as a difference.
//! 4. `listing` prints what remains without its names, and `diff` compares the two listings.

mod atomics;
mod body;
mod builtins;
mod calls;
mod contraction;
mod decorations;
mod diff;
mod doubts;
mod formulas;
mod groups;
mod hints;
mod intrinsics;
mod listing;
mod modes;
mod pointers;
mod properties;
mod rewrite;
mod spaces;
mod spelling;
mod temporaries;
mod trusted;
mod vendors;

pub use diff::Difference;
use error::{Error, Result};
pub use hints::LostHint;
use passes::builtins::Environment;
use rustc_hash::FxHashSet;
use spirv::{Extension, Op, function_control};
pub use trusted::TrustedRewrite;

use self::decorations::Scope;
use self::hints::HintCounts;
use self::listing::Listings;
use self::properties::Properties;
use self::rewrite::Omitted;
use self::trusted::Tally;
use crate::pipeline::{Observer, admit};
use crate::reverse::{REVERSE_PASSES, SHARE_TABLES, to_llvm_observed};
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
    /// The passes that changed the original. A fault in one of them may go unseen.
    pub trusted: Vec<TrustedRewrite>,
    /// Where the comparison cannot tell.
    pub doubts: Vec<Doubt>,
}

/// A part of a program of which the comparison cannot tell whether it is the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// As in a [`Difference`].
    pub place: String,
    /// What stands in the way.
    pub reason: String,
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
    llvm_round_trip_observed(module, against, forward, reverse, &mut |_| {})
}

/// `after` is told when the module has passed the verifier.
pub(crate) fn llvm_round_trip_observed(
    module: &ir::Module<'_>,
    against: Option<&spirv::Module>,
    forward: &ToSpirv,
    reverse: &ToLlvm,
    after: Observer<'_>,
) -> Result<Comparison> {
    admit(module, after)?;
    // Another tool may have translated what we refuse, by leaving it out.
    if against.is_some()
        && let Err(refusal) = refuse_live_properties(module)
    {
        let lost = [refusal.message().to_owned()];
        let difference = Difference::of_statements("the module".to_owned(), lost.iter(), [].iter());
        return Ok(Comparison::of_differences(difference.into_iter().collect()));
    }
    let hints = HintCounts::of(module);
    let properties = Properties::of(module);
    let freeze_doubt = against.and_then(|_| doubts::of_freezes(module));
    let mut tally = Tally::new(module);
    let mut forward = forward.clone();
    let ours = loop {
        let observer = &mut |pass| tally.note(pass, module);
        match crate::internal::to_spirv_observed(module, &forward, observer) {
            // Our own translation is then only a yardstick, and may use what it needs.
            Err(refusal) if against.is_some() && allow_missing(&mut forward, &refusal) => {}
            outcome => break outcome?,
        }
    };
    let original = Original { module, spirv: &ours, is_llvm: true, hints, properties };
    let mut comparison = original.compare(against.unwrap_or(&ours), &forward, reverse, tally)?;
    comparison.doubts.extend(freeze_doubt.filter(|_| !comparison.differences.is_empty()));
    Ok(comparison)
}

fn refuse_live_properties(module: &ir::Module<'_>) -> Result<()> {
    crate::fates::properties::refuse(module).or_else(|_| {
        passes::remove_unused_functions(module);
        crate::fates::properties::refuse(module)
    })
}

/// Allows the extension that an error asks for, and says whether that is a change.
fn allow_missing(options: &mut ToSpirv, refusal: &Error) -> bool {
    let wanted = crate::missing::wanted_by(refusal).filter(|&it| !options.extensions.contains(it));
    if let Some(extension) = wanted {
        options.extensions.insert(extension);
    }
    wanted.is_some()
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
    let cx = ir::Context::new();
    let mut doubts = Vec::new();
    let raised = raise(&cx, module, &lossless(reverse), &mut doubts)?;
    let again = match against {
        Some(against) => against.clone(),
        None => {
            let cx = ir::Context::new();
            crate::internal::to_spirv(&raise(&cx, module, reverse, &mut Vec::new())?, &forward)?
        }
    };
    let original = Original {
        module: &raised,
        spirv: module,
        is_llvm: false,
        hints: HintCounts::of(&raised),
        properties: Properties::of(&raised),
    };
    let mut comparison =
        original.compare(&again, &forward, &lossless(reverse), Tally::new(&raised))?;
    doubts.append(&mut comparison.doubts);
    doubts.dedup();
    Ok(Comparison { doubts, ..comparison })
}

/// Only SPIR-V calls have room for every operand of an instruction.
fn lossless(options: &ToLlvm) -> ToLlvm {
    ToLlvm { environment: Environment::SpirvIr, ..options.clone() }
}

/// Translates to LLVM IR, with the specialisation constants open if LLVM IR can hold them.
fn raise<'c>(
    cx: &'c ir::Context,
    module: &spirv::Module,
    options: &ToLlvm,
    doubts: &mut Vec<Doubt>,
) -> Result<ir::Module<'c>> {
    // The other side has stores where that pass would put copies.
    let mut passes = REVERSE_PASSES.to_vec();
    passes.retain(|pass| pass.name() != SHARE_TABLES);
    let with = |keep_spec_constants| {
        let options = ToLlvm { keep_spec_constants, ..options.clone() };
        to_llvm_observed(cx, module, &options, &passes, &mut |_, _| {})
    };
    with(true).or_else(|obstacle| {
        let raised = with(false)?;
        doubts.push(Doubt {
            place: "specialisation constants".to_owned(),
            reason: format!("only their defaults are compared: {}", obstacle.message()),
        });
        Ok(raised)
    })
}

impl Comparison {
    fn of_differences(differences: Vec<Difference>) -> Self {
        let (lost_hints, trusted, doubts) = Default::default();
        Self { differences, lost_hints, functions: 0, trusted, doubts }
    }
}

/// The program before the round trip, in both languages.
struct Original<'a, 'c> {
    module: &'a ir::Module<'c>,
    spirv: &'a spirv::Module,
    /// Whether `spirv` was made from `module`, and not the other way round.
    is_llvm: bool,
    hints: HintCounts,
    properties: Properties,
}

impl Original<'_, '_> {
    /// Compares by way of SPIR-V calls, and then by way of the built-ins that `reverse` asks for.
    fn compare(
        &self,
        result: &spirv::Module,
        forward: &ToSpirv,
        reverse: &ToLlvm,
        mut tally: Tally,
    ) -> Result<Comparison> {
        let scope = if self.is_llvm { Scope::UnheldPromises } else { Scope::All };
        let is_grounded = |name: &[u8], control| self.has_ground_for(name, control);
        let in_spirv = decorations::differences(self.spirv, result, scope, &is_grounded)?;

        let omitted = Omitted::from(result);
        // LLVM input has been through the passes once, and they were counted then.
        canonicalize(self.module, forward, omitted, &mut |pass| {
            if !self.is_llvm {
                tally.note(pass, self.module);
            }
        })?;
        let mut comparison = self.compare_raised(result, forward, &lossless(reverse), omitted)?;
        if comparison.differences.is_empty() && reverse.environment != Environment::SpirvIr {
            comparison = self.compare_raised(result, forward, reverse, omitted)?;
        }
        add_differences(&mut comparison.differences, in_spirv);
        Ok(Comparison { trusted: tally.rewrites, ..comparison })
    }

    /// Whether the `memory` attribute of a function says what `Const` or `Pure` does.
    fn has_ground_for(&self, name: &[u8], control: u32) -> bool {
        // The attribute has two bits for each kind of memory: read, and write.
        const WRITES: u64 = 0xaaaa_aaaa;
        let function = self.module.function(&String::from_utf8_lossy(name));
        let memory = function.and_then(|it| it.attribute(ir::Slot::Function, "memory"));
        let forbidden = if control == function_control::CONST { u64::MAX } else { WRITES };
        self.is_llvm && memory.is_some_and(|memory| memory.int() & forbidden == 0)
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
        let mut doubts = Vec::new();
        let raised = raise(&cx, result, reverse, &mut doubts)?;
        let before_passes = self.properties.differences(&raised);
        let lost_hints = self.hints.lost_in(&HintCounts::of(&raised));
        canonicalize(&raised, &ToSpirv { triple: None, ..forward.clone() }, omitted, &mut |_| {})?;
        // OpenCL C has a function for each sign, and the wrong one is undefined.
        let hides_signs = omitted.texel_signs && reverse.environment == Environment::SpirvIr;
        let Listings { mut before, mut after, hides_handles } =
            listing::list_both(self.module, &raised, self.is_llvm, hides_signs);
        before.extend(modes::list(self.spirv, |_| true)?);
        let contractible = contraction::affected_functions(result);
        after.extend(modes::list(result, |kernel| contractible.contains(&kernel))?);
        let functions = self.module.functions().filter(|f| !f.is_declaration()).count();
        let mut differences = diff::differences(&before, &after);
        doubts.extend(doubts::of_lost_calls(&differences, &after, result));
        // Old IR has a plain `ptr` for an image or a sampler, so the listings cannot tell two
        // handles apart. Our own SPIR-V for it can, so that is compared with the result as well.
        if differences.is_empty() && hides_handles && result != self.spirv {
            differences = spirv_round_trip(self.spirv, Some(result), forward, reverse)?.differences;
        }
        add_differences(&mut differences, before_passes);
        Ok(Comparison { lost_hints, functions, doubts, ..Comparison::of_differences(differences) })
    }
}

/// Adds those of `more` whose places do not differ already.
fn add_differences(differences: &mut Vec<Difference>, mut more: Vec<Difference>) {
    let known: FxHashSet<_> = differences.iter().map(|it| it.place.clone()).collect();
    more.retain(|it| !known.contains(&it.place));
    differences.append(&mut more);
}

fn canonicalize(
    module: &ir::Module<'_>,
    options: &ToSpirv,
    omitted: Omitted,
    after: Observer<'_>,
) -> Result<()> {
    module.strip_debug_info();
    crate::internal::regularize_observed(module, options, after)?;
    spaces::merge(module, omitted);
    rewrite::rewrite(module, options, omitted);
    Ok(())
}
