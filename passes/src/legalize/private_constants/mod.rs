//! Takes constants out of address space 0, where SPIR-V has only a function's own variables.
//!
//! A constant has one address, which stays valid. The first of these homes that keeps it so is
//! taken:
//!
//! 1. Another address space, if the pointers to the constant can change their type: [`moves`].
//! 2. A copy in each function, if the address is only read through.
//! 3. One copy in the kernel's frame: [`copies`]. [`escapes`] refuses an address that outlives it.

mod copies;
mod escapes;
mod moves;

use error::{Kind, Result};
use ir::{Function, Global, Opcode, Slot, Use, Value, space};
use rustc_hash::{FxHashMap, FxHashSet};

use super::legalizer::Legalizer;
use super::regions::{is_compound, is_copy};
use super::split::is_built_in;
use crate::frames;

/// Afterwards the program uses no constant in address space 0.
pub fn relocate(legalizer: &Legalizer<'_, '_>) -> Result<()> {
    let module = legalizer.module;
    let mut constants: Vec<_> = module.globals().filter(|&it| is_private_constant(it)).collect();
    if constants.is_empty() {
        return Ok(());
    }
    // A table that points to strings can move once the strings have.
    for _ in 0..2 {
        let holders: FxHashSet<_> = Mentions::of(&constants).holders.into_iter().collect();
        let mut mover = moves::Mover::new(legalizer);
        constants.retain(|constant| {
            constant.drop_dead_users();
            if !constant.is_used() {
                constant.erase();
                return false;
            }
            holders.contains(constant) || !mover.try_move(*constant)
        });
    }

    let holders: FxHashSet<_> = Mentions::of(&constants).holders.into_iter().collect();
    let mut reads = Reads::default();
    let (read, kept): (Vec<_>, Vec<_>) = constants
        .iter()
        .partition(|&constant| !holders.contains(constant) && reads.are_all_uses_of(**constant));
    copies::copy_into_functions(&read);
    if !kept.is_empty() {
        copy_into_roots(legalizer, &kept, &holders)?;
    }
    erase(&constants, &holders);
    Ok(())
}

/// Erases constants that the program does not use, though they may hold each other's addresses.
fn erase<'c>(constants: &[Global<'c>], holders: &FxHashSet<Global<'c>>) {
    for constant in constants {
        // The emitter reads the arguments of an annotation from its constants.
        if holders.contains(constant) && !constant.uses().into_iter().any(is_annotation_text) {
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

/// Gives a work-item one copy of each constant.
fn copy_into_roots<'c>(
    legalizer: &Legalizer<'_, 'c>,
    constants: &[Global<'c>],
    holders: &FxHashSet<Global<'c>>,
) -> Result<()> {
    let mentions = Mentions::of(constants);
    if let Some(holder) = mentions.holders.iter().find(|&&holder| !is_private_constant(holder)) {
        let why = "The initializer of this variable holds the address of a constant in address \
                   space 0, which in SPIR-V exists only while a kernel runs.";
        return Err(holder.error(Kind::InvalidInstruction, why).help(escapes::HELP));
    }
    escapes::refuse(legalizer.module, constants, &frames::with_callers(mentions.functions()))?;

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
        copies::share(legalizer.module, &shared);
    }
    Ok(())
}

fn is_private_constant(global: Global<'_>) -> bool {
    global.space() == space::PRIVATE
        && global.is_read_only()
        && !global.is_declaration()
        && !is_for_the_compiler(global)
        && !global.has_attribute(Slot::Function, "VCGlobalVariable")
}

fn is_for_the_compiler(global: Global<'_>) -> bool {
    global.section() == "llvm.metadata" || global.name_bytes().starts_with(b"llvm.")
}

/// Whether this is the text of an annotation, which the emitter reads from the global.
fn is_annotation_text(used: Use<'_>) -> bool {
    let intrinsic = used.user().called_function().and_then(Function::intrinsic_name);
    used.index() > 0 && intrinsic.is_some_and(|name| name.ends_with("annotation"))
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
                } else if user.is_instruction() && !is_annotation_text(used) {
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
        if is_copy(user) || is_annotation_text(used) {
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
