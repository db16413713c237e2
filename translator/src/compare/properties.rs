//! The restrictions and promises of each symbol, taken before any pass has run.
//!
//! The listings are made after the passes, so they cannot show what a pass loses on both sides.

use std::collections::{BTreeMap, BTreeSet};

use ir::{Function, Module, Opcode, Slot, Value};
use rustc_hash::FxHashSet;

use super::diff::Difference;
use super::spelling::symbol;
use crate::fates::Effect;
use crate::fates::llvm::ATTRIBUTES;
use crate::fates::properties::{Depth, Property, visit};

/// Restrictions that come back as something else, which the listings compare, or that SPIR-V
/// places on every program.
const RESTATED: [&str; 5] =
    ["atomic", "sideeffect", "strictfp", "@llvm.used", "@llvm.compiler.used"];

/// Promises that hold of all SPIR-V, or that the passes rightly make of the code that they add.
/// The listings compare those that matter at each place.
const DERIVED: [&str; 8] =
    ["nounwind", "unnamed_addr", "dso_local", "constant", "align", "inbounds", "nusw", "tail"];

/// The flags that make no poison, so that a `freeze` takes nothing from what they promise.
const NEVER_POISON: [&str; 6] = ["nsz", "arcp", "contract", "afn", "reassoc", "fpmath"];

/// A block that ends in `unreachable` promises that it is never entered, unless it stops first.
const NEVER_ENTERED: &str = "unreachable";

#[derive(Default)]
struct Statements {
    restrictions: BTreeSet<String>,
    promises: BTreeSet<String>,
}

/// What each defined function and variable says, by name. A function speaks for its body too.
pub struct Properties(BTreeMap<Vec<u8>, Statements>);

impl Properties {
    pub fn of(module: &Module<'_>) -> Self {
        let frozen = frozen_values(module);
        let symbols = module.globals().map(|it| *it).chain(module.functions().map(|it| *it));
        let definitions = symbols.filter(|it| !it.is_declaration() && !it.name_bytes().is_empty());
        let mut all: BTreeMap<_, _> =
            definitions.map(|it| (it.name_bytes().to_vec(), Statements::default())).collect();
        visit(module, Depth::All, |property| {
            let Some(holder) = property.holder.filter(|_| counts(&property)) else { return };
            let owner = if holder.is_instruction() { *holder.function() } else { holder };
            let Some(statements) = all.get_mut(owner.name_bytes()) else { return };
            let is_frozen = frozen.contains(&holder) && !NEVER_POISON.contains(&property.name);
            // Two spellings of the bound on an operation's error.
            let name =
                if property.name == "fpbuiltin-max-error" { "fpmath" } else { property.name };
            let set = match property.row().effect {
                Effect::Restriction => &mut statements.restrictions,
                Effect::Promise if !is_frozen => &mut statements.promises,
                _ => return,
            };
            if !set.contains(name) {
                set.insert(name.to_owned());
            }
        });
        for function in module.functions() {
            let Some(statements) = all.get_mut(function.name_bytes()) else { continue };
            let implied = function.instructions().flat_map(super::hints::implied_flags);
            let never_entered = has_block_never_entered(function).then_some(NEVER_ENTERED);
            statements.promises.extend(implied.chain(never_entered).map(str::to_owned));
        }
        Self(all)
    }

    /// The restrictions that `result` has lost, and the promises that it has gained.
    pub fn differences(&self, result: &Module<'_>) -> Vec<Difference> {
        let later = Self::of(result);
        // A pass may move code to a function of its own.
        let added = later.0.iter().filter(|(name, _)| !self.0.contains_key(*name));
        let moved: BTreeSet<_> = added.flat_map(|(_, it)| &it.restrictions).collect();
        let mut differences = Vec::new();
        for (name, before) in &self.0 {
            let Some(after) = later.0.get(name) else { continue };
            let is_lost = |it: &&String| !moved.contains(it) && !is_met(it, result, name);
            let lost = before.restrictions.difference(&after.restrictions).filter(is_lost);
            let gained = after.promises.difference(&before.promises);
            differences.extend(Difference::of_statements(symbol(name), lost, gained));
        }
        differences
    }
}

fn counts(property: &Property<'_, '_>) -> bool {
    let Property { table, name, holder } = *property;
    let is_instruction = holder.is_some_and(Value::is_instruction);
    // The attributes of a call repeat what is known of its callee.
    let is_of_callee = is_instruction && std::ptr::eq(table, &ATTRIBUTES);
    let is_atomic = || holder.is_some_and(|it| it.instruction_keywords().contains(&"atomic"));
    // No optimiser drops or repeats an atomic instruction of SPIR-V.
    let is_implied = name == "volatile" && is_atomic();
    !is_of_callee && !is_implied && !RESTATED.contains(&name) && !DERIVED.contains(&name)
}

/// Whether a symbol keeps a restriction without stating it.
fn is_met(restriction: &str, module: &Module<'_>, name: &[u8]) -> bool {
    let name = String::from_utf8_lossy(name);
    match restriction {
        "externally_initialized" => module
            .global(&name)
            .is_none_or(|variable| !variable.is_read_only() && !variable.linkage().is_local()),
        "convergent" | "noduplicate" => module.function(&name).is_none_or(|function| {
            let mut callees = function.instructions().filter_map(Value::called_function);
            // The attribute restricts only callers.
            let is_only_entered = function.is_kernel() && function.calls().is_empty();
            is_only_entered || is_convergent(function) || !callees.any(is_convergent)
        }),
        _ => false,
    }
}

fn is_convergent(function: Function<'_>) -> bool {
    function.has_attribute(Slot::Function, "convergent")
}

fn has_block_never_entered(function: Function<'_>) -> bool {
    let stops = |it: Value<'_>| {
        let intrinsic = it.called_function().and_then(Function::intrinsic_name);
        matches!(intrinsic, Some("trap" | "ubsantrap"))
    };
    function.blocks().any(|block| {
        block.terminator().is_some_and(|last| last.is(Opcode::Unreachable))
            && !block.instructions().any(stops)
    })
}

/// The arithmetic whose result a `freeze` takes. SPIR-V has no `freeze`, so the flags of that
/// arithmetic would promise more there than they do in the original.
fn frozen_values<'c>(module: &Module<'c>) -> FxHashSet<Value<'c>> {
    let instructions = module.functions().flat_map(Function::instructions);
    let mut pending: Vec<_> = instructions.filter(|it| it.is(Opcode::Freeze)).collect();
    let mut frozen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        let is_arithmetic = |opcode: Opcode| opcode.is_binary() || opcode.is_cast();
        let passes_poison_on =
            value.opcode().is_some_and(|it| it == Opcode::Freeze || is_arithmetic(it));
        if value.is_instruction() && passes_poison_on && frozen.insert(value) {
            pending.extend(value.operands());
        }
    }
    frozen
}
