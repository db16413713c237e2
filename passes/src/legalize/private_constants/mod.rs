//! Takes constants out of address space 0, where SPIR-V has only a function's own variables.
//!
//! A constant has one address, which stays valid. The first of these homes that keeps it so is
//! taken:
//!
//! 1. Another address space, if the address is only indexed, read and cast: [`moves`].
//! 2. Constant memory, if the pointers that may hold the address hold no other kind: [`inference`].
//! 3. A copy in each function, if the address is only read through.
//! 4. Global memory, with generic pointers throughout the module: [`generic`].
//! 5. One copy in the kernel's frame: [`copies`]. [`escapes`] refuses an address that outlives it.

mod copies;
mod escapes;
mod generic;
mod inference;
mod moves;
mod retype;

use error::{Kind, Result};
use ir::{Function, Global, Linkage, Module, Opcode, Slot, Use, Value, space};
use rustc_hash::{FxHashMap, FxHashSet};

use super::legalizer::Legalizer;
use super::regions::{is_compound, is_copy};
use super::split::is_built_in;
use crate::{expand_constant_expressions, frames};

/// A constant of more bytes is not copied for each work-item if it can have another home.
const MAX_PRIVATE_BYTES: u64 = 1024;

/// Afterwards the program uses no constant in address space 0.
pub fn relocate<'c>(legalizer: &Legalizer<'_, 'c>) -> Result<()> {
    let module = legalizer.module;
    let constants = move_alone(legalizer);
    if constants.is_empty() {
        return Ok(());
    }
    let holders: FxHashSet<_> = Mentions::of(&constants).holders.into_iter().collect();
    let mut reads = Reads::default();
    let (read, kept): (Vec<_>, Vec<_>) = constants
        .iter()
        .partition(|&constant| !holders.contains(constant) && reads.are_all_uses_of(**constant));

    let is_cheap_to_copy = |&constant: &Global<'c>| {
        !is_visible(constant) && module.size_of(constant.value_type()) <= MAX_PRIVATE_BYTES
    };
    let (small, mut homeless): (Vec<_>, Vec<_>) = read.iter().copied().partition(is_cheap_to_copy);
    homeless.extend(&kept);
    if !homeless.is_empty() && !hold_each_other(&homeless) {
        expand_constant_expressions(module);
        if let Some(plan) = inference::plan(module, &homeless, &small) {
            retype::apply(legalizer, &plan)?;
            copy_and_erase(&private_constants(module));
            return Ok(());
        }
        // Generic pointers change the signatures that other modules see.
        let is_last_resort = || {
            homeless.iter().any(|&constant| is_visible(constant))
                || check_frames_suffice(module, &kept).is_err()
        };
        if generic::is_available(module) && (generic::is_harmless(module) || is_last_resort()) {
            copy_and_erase(&small);
            return retype::apply(legalizer, &generic::plan(module, homeless));
        }
    }

    if let Some(import) = constants.iter().find(|constant| constant.is_declaration()) {
        let why = "This imported constant is in address space 0, and its address meets those of \
                   private variables, which takes generic pointers.";
        return Err(import.error(Kind::InvalidInstruction, why).help(escapes::HELP));
    }
    copies::copy_into_functions(&read);
    if !kept.is_empty() {
        check_frames_suffice(module, &kept)?;
        copy_into_roots(module, &kept, &holders);
    }
    erase(&constants, &holders);
    Ok(())
}

fn private_constants<'c>(module: &Module<'c>) -> Vec<Global<'c>> {
    module.globals().filter(|&global| is_private_constant(global)).collect()
}

/// Moves the constants that can move with no change to other pointers, and returns the rest.
fn move_alone<'c>(legalizer: &Legalizer<'_, 'c>) -> Vec<Global<'c>> {
    let mut constants = private_constants(legalizer.module);
    // A table that points to strings can move once the strings have.
    for _ in 0..2 {
        let holders: FxHashSet<_> = Mentions::of(&constants).holders.into_iter().collect();
        let mut mover = moves::Mover::new(legalizer);
        constants.retain(|&constant| {
            constant.drop_dead_users();
            if !constant.is_used() && (constant.is_declaration() || !is_visible(constant)) {
                constant.erase();
                return false;
            }
            holders.contains(&constant) || !mover.try_move(constant)
        });
    }
    constants
}

/// Whether an initialiser leads back to its own constant, which a variable of SPIR-V cannot say.
fn hold_each_other(constants: &[Global<'_>]) -> bool {
    let mentions = Mentions::of(constants).constants;
    let is_mention = |part: &Value<'_>| mentions.contains(part);
    // Whatever is made only of finished constants is finished. A cycle never is.
    let unfinished_parts = |whole: Value<'_>| whole.operands().filter(is_mention).count();
    let mut waiting: FxHashMap<_, _> =
        mentions.iter().map(|&it| (it, unfinished_parts(it))).collect();
    let mut finished: Vec<_> = mentions.iter().copied().filter(|it| waiting[it] == 0).collect();
    while let Some(part) = finished.pop() {
        for whole in part.users() {
            let Some(count) = waiting.get_mut(&whole) else { continue };
            *count -= 1;
            if *count == 0 {
                finished.push(whole);
            }
        }
    }
    waiting.values().any(|&count| count > 0)
}

fn copy_and_erase(constants: &[Global<'_>]) {
    copies::copy_into_functions(constants);
    erase(constants, &FxHashSet::default());
}

/// Erases constants that the program does not use, though they may hold each other's addresses.
fn erase<'c>(constants: &[Global<'c>], holders: &FxHashSet<Global<'c>>) {
    for constant in constants {
        // The emitter reads the arguments of an annotation from its constants.
        let is_text = |used: Use<'c>| is_annotation_text(used.user(), used.index());
        if holders.contains(constant) && !constant.uses().into_iter().any(is_text) {
            constant.set_initializer(constant.value_type().undef());
        }
    }
    for constant in constants {
        constant.drop_dead_users();
        // Annotations and `llvm.used` may still name it. The emitter leaves this section out.
        if constant.is_used() {
            constant.set_section("llvm.metadata");
        } else {
            constant.erase();
        }
    }
}

/// Refuses an address that a copy in the kernel's frame could not stand for.
fn check_frames_suffice<'c>(module: &Module<'c>, constants: &[Global<'c>]) -> Result<()> {
    let mentions = Mentions::of(constants);
    if let Some(holder) = mentions.holders.iter().find(|&&holder| !is_private_constant(holder)) {
        let why = "The initializer of this variable holds the address of a constant in address \
                   space 0, which in SPIR-V exists only while a kernel runs.";
        return Err(holder.error(Kind::InvalidInstruction, why).help(escapes::HELP));
    }
    escapes::refuse(module, constants, &frames::with_callers(mentions.functions()))
}

/// Gives a work-item one copy of each constant.
fn copy_into_roots<'c>(
    module: &Module<'c>,
    constants: &[Global<'c>],
    holders: &FxHashSet<Global<'c>>,
) {
    // What only roots use needs no parameter, and no room in the frames of other kernels.
    let mut roots = FxHashMap::default();
    let (own, shared): (Vec<_>, Vec<_>) = constants.iter().partition(|&constant| {
        let is_root = |user| *roots.entry(user).or_insert_with(|| frames::is_root(user));
        !holders.contains(constant)
            && constant.users().into_iter().all(Value::is_instruction)
            && Mentions::of(&[*constant]).functions().all(is_root)
    });
    copies::copy_into_functions(&own);
    if !shared.is_empty() {
        copies::share(module, &shared);
    }
}

fn is_private_constant(global: Global<'_>) -> bool {
    global.space() == space::PRIVATE
        && global.is_read_only()
        && !is_for_the_compiler(global)
        && !global.has_attribute(Slot::Function, "VCGlobalVariable")
}

/// Whether the constant is imported, or another module may import it.
fn is_visible(constant: Global<'_>) -> bool {
    constant.is_declaration()
        || matches!(constant.linkage(), Linkage::External | Linkage::Weak | Linkage::WeakOdr)
}

fn is_for_the_compiler(global: Global<'_>) -> bool {
    global.section() == "llvm.metadata" || global.name_bytes().starts_with(b"llvm.")
}

/// Whether an operand is the text of an annotation, which the emitter reads from the global.
fn is_annotation_text(user: Value<'_>, index: u32) -> bool {
    let intrinsic = user.called_function().and_then(Function::intrinsic_name);
    index > 0 && intrinsic.is_some_and(|name| name.ends_with("annotation"))
}

/// Where the addresses of some constants occur.
#[derive(Default)]
struct Mentions<'c> {
    /// The constants, and the expressions and aggregates that are made of them.
    constants: FxHashSet<Value<'c>>,
    /// The operands of instructions that are among those, by user and index.
    operands: Vec<(Value<'c>, u32)>,
    /// The variables whose initialiser is among those.
    holders: Vec<Global<'c>>,
}

impl<'c> Mentions<'c> {
    fn of(globals: &[Global<'c>]) -> Self {
        let mut mentions = Self::default();
        let mut pending: Vec<_> = globals.iter().map(|global| **global).collect();
        while let Some(constant) = pending.pop() {
            if !mentions.constants.insert(constant) {
                continue;
            }
            for used in constant.uses() {
                let user = used.user();
                if is_compound(user) {
                    pending.push(user);
                } else if user.is_instruction() && !is_annotation_text(user, used.index()) {
                    mentions.operands.push((user, used.index()));
                } else {
                    mentions
                        .holders
                        .extend(user.as_global().filter(|&it| !is_for_the_compiler(it)));
                }
            }
        }
        mentions
    }

    /// A function may come more than once.
    fn functions(&self) -> impl Iterator<Item = Function<'c>> {
        self.operands.iter().map(|(user, _)| user.function())
    }
}

/// Finds the addresses that are only read through, so that any copy serves.
#[derive(Default)]
struct Reads<'c> {
    /// The answers so far. They keep a callee from being searched again for each constant.
    known: FxHashMap<Value<'c>, bool>,
}

impl<'c> Reads<'c> {
    fn are_all_uses_of(&mut self, address: Value<'c>) -> bool {
        let mut seen = FxHashSet::default();
        let mut pending = vec![address];
        let mut only_reads = true;
        while only_reads && let Some(address) = pending.pop() {
            if let Some(&known) = self.known.get(&address) {
                only_reads = known;
            } else if seen.insert(address) {
                only_reads = address.uses().into_iter().all(|used| reads(used, &mut pending));
            }
        }
        self.known.extend(seen.into_iter().map(|address| (address, only_reads)));
        only_reads
    }
}

/// Whether a use only reads, provided that those of the addresses which it adds to `derived` do.
fn reads<'c>(used: Use<'c>, derived: &mut Vec<Value<'c>>) -> bool {
    use Opcode::{AddrSpaceCast, BitCast, Freeze, GetElementPtr, Load, Phi, Select};
    let user = used.user();
    if let Some(callee) = user.called_function() {
        if is_copy(user) || is_annotation_text(user, used.index()) {
            return true;
        }
        if callee.is_declaration() {
            return is_built_in(callee) && user.ty().space().is_none();
        }
        let param = callee.param(used.index());
        derived.extend(param);
        return param.is_some();
    }
    match user.opcode() {
        Some(Load) => true,
        Some(GetElementPtr | BitCast | AddrSpaceCast | Phi | Select | Freeze) => {
            derived.push(user);
            true
        }
        _ => false,
    }
}
