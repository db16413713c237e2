//! Counts what each pass rewrites. Both sides go through the passes, so "same" rests on them.

use std::hash::{Hash, Hasher};

use ir::{Function, Module, Value};
use rustc_hash::{FxHashMap, FxHasher};

/// A pass that changed the original, and that the comparison takes to be right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrustedRewrite {
    /// The name that `--print-after` takes.
    pub pass: &'static str,
    /// How many instructions and variables it replaced, or added if it replaced none.
    pub count: usize,
}

/// Watches a module go through the passes.
pub struct Tally {
    /// How often the module has each instruction and variable, by their fingerprints.
    contents: FxHashMap<u64, usize>,
    pub rewrites: Vec<TrustedRewrite>,
}

impl Tally {
    pub fn new(module: &Module<'_>) -> Self {
        Self { contents: contents(module), rewrites: Vec::new() }
    }

    /// Lays what has changed since the last call to this pass.
    pub fn note(&mut self, pass: &'static str, module: &Module<'_>) {
        let now = contents(module);
        let count = match surplus(&self.contents, &now) {
            0 => surplus(&now, &self.contents),
            replaced => replaced,
        };
        self.rewrites.extend((count > 0).then_some(TrustedRewrite { pass, count }));
        self.contents = now;
    }
}

fn surplus(of: &FxHashMap<u64, usize>, over: &FxHashMap<u64, usize>) -> usize {
    of.iter().map(|(key, count)| count.saturating_sub(over.get(key).copied().unwrap_or(0))).sum()
}

fn contents(module: &Module<'_>) -> FxHashMap<u64, usize> {
    let instructions = module.functions().flat_map(Function::instructions);
    let mut counts = FxHashMap::default();
    for value in instructions.chain(module.globals().map(|global| *global)) {
        *counts.entry(fingerprint(value)).or_default() += 1;
    }
    counts
}

/// Leaves out which local values the operands are, so that a rewrite does not count for its users.
fn fingerprint(value: Value<'_>) -> u64 {
    let mut hasher = FxHasher::default();
    value.ty().hash(&mut hasher);
    value.opcode().map(|opcode| opcode as u32).hash(&mut hasher);
    if value.is_instruction() {
        value.instruction_keywords().hash(&mut hasher);
    } else {
        (value.symbol_keywords(), value.linkage().keyword()).hash(&mut hasher);
    }
    for operand in value.operands() {
        let name = operand.is_global_object().then(|| operand.name_bytes());
        let constant_kind = operand.is_constant().then(|| operand.kind() as u32);
        (operand.ty(), name, constant_kind, operand.as_int()).hash(&mut hasher);
    }
    hasher.finish()
}
