//! Flags, attributes and metadata: which of them promise something, and which are lost.

use std::collections::BTreeMap;

use ir::{FastMath, Module, Opcode, Slot, Value};

/// A kind of hint that is rarer after the round trip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostHint {
    /// As LLVM spells it: `nsw`, `noundef`, `!tbaa`.
    pub hint: String,
    /// How many fewer there are.
    pub count: usize,
}

const FAST_MATH: [(FastMath, &str); 7] = [
    (FastMath::NO_NANS, "nnan"),
    (FastMath::NO_INFS, "ninf"),
    (FastMath::NO_SIGNED_ZEROS, "nsz"),
    (FastMath::RECIPROCAL, "arcp"),
    (FastMath::CONTRACT, "contract"),
    (FastMath::APPROXIMATE, "afn"),
    (FastMath::REASSOC, "reassoc"),
];

const PROMISING_ATTRIBUTES: [&str; 5] =
    ["noalias", "captures", "readonly", "readnone", "dereferenceable"];

fn flags(instruction: Value<'_>) -> impl Iterator<Item = &'static str> {
    let fast = instruction.fast_math();
    let fast = FAST_MATH.iter().filter(move |(flag, _)| fast.contains(*flag));
    let in_bounds = instruction.is(Opcode::GetElementPtr) && instruction.is_in_bounds();
    let others = fast.map(|(_, name)| *name).chain(in_bounds.then_some("inbounds"));
    instruction.integer_flags().chain(others)
}

/// `nnan` and `ninf`, if a call's callee has `nofpclass` for them on its result and on each float.
pub fn implied_flags(call: Value<'_>) -> impl Iterator<Item = &'static str> {
    const CLASSES: [(u64, &str); 2] = [(0x3, "nnan"), (0x204, "ninf")];
    let mut excluded = 0;
    if let Some(callee) = call.called_function().filter(|callee| callee.is_declaration()) {
        let of = |slot| callee.attribute(slot, "nofpclass").map_or(0, |found| found.int());
        let floats = (0..).zip(callee.params()).filter(|(_, it)| it.ty().scalar().is_float());
        excluded = floats.fold(of(Slot::Result), |all, (index, _)| all & of(Slot::Param(index)));
    }
    CLASSES.into_iter().filter(move |(bits, _)| excluded & bits == *bits).map(|(_, flag)| flag)
}

/// What an instruction lets an optimiser assume.
pub fn promises(instruction: Value<'_>) -> Vec<String> {
    let mut promises: Vec<_> =
        flags(instruction).chain(implied_flags(instruction)).map(str::to_owned).collect();
    if !instruction.has_attachments() {
        return promises;
    }
    for name in ["alias.scope", "noalias"] {
        if instruction.metadata(name).is_some() {
            promises.push(format!("!{name}"));
        }
    }
    if let Some(properties) = instruction.metadata("llvm.loop") {
        for property in properties.operands().flatten() {
            if let Some(name) = property.string_at(0)
                && name.starts_with("llvm.loop.ivdep")
            {
                promises.push(format!("!{name} {}", property.int_at(1).unwrap_or(0)));
            }
        }
    }
    promises
}

/// What the attributes of a parameter or an argument let an optimiser assume.
pub fn parameter_promises(owner: Value<'_>, index: u32) -> Vec<String> {
    let mut promises = Vec::new();
    for attribute in owner.attributes(Slot::Param(index)) {
        if attribute.is_named("align") {
            // An alignment promises all smaller ones too.
            for bit in 1..=attribute.int().ilog2() {
                promises.push(format!("align {}", 1u64 << bit));
            }
        } else if PROMISING_ATTRIBUTES.iter().any(|name| attribute.is_named(name)) {
            promises.push(attribute.to_string());
        }
    }
    promises
}

/// How often each hint occurs in a module's definitions.
#[derive(Default)]
pub struct HintCounts(BTreeMap<String, usize>);

impl HintCounts {
    pub fn of(module: &Module<'_>) -> Self {
        let mut counts = Self::default();
        for global in module.globals() {
            counts.add_symbol(*global);
        }
        for function in module.functions().filter(|function| !function.is_declaration()) {
            counts.add_symbol(*function);
            let params = (0..function.params().len() as u32).map(Slot::Param);
            let slots = params.chain([Slot::Function, Slot::Result]);
            for attribute in slots.flat_map(|slot| function.attributes(slot)) {
                counts.add(&attribute.name());
            }
            for instruction in function.instructions() {
                counts.add_instruction(instruction);
            }
        }
        counts
    }

    /// The hints that `later` has fewer of, the greatest loss first.
    pub fn lost_in(&self, later: &Self) -> Vec<LostHint> {
        let lost = self.0.iter().map(|(hint, count)| LostHint {
            hint: hint.clone(),
            count: count.saturating_sub(later.0.get(hint).copied().unwrap_or(0)),
        });
        let mut lost: Vec<_> = lost.filter(|lost| lost.count > 0).collect();
        lost.sort_by_key(|lost| std::cmp::Reverse(lost.count));
        lost
    }

    fn add(&mut self, hint: &str) {
        if let Some(count) = self.0.get_mut(hint) {
            *count += 1;
        } else {
            self.0.insert(hint.to_owned(), 1);
        }
    }

    fn add_symbol(&mut self, symbol: Value<'_>) {
        use ir::Linkage::*;
        self.add_attachments(symbol);
        match symbol.linkage() {
            LinkOnce | LinkOnceOdr | Weak | WeakOdr | ExternWeak => self.add("weak linkage"),
            _ if !symbol.section().is_empty() => self.add("section"),
            _ => {}
        }
    }

    fn add_instruction(&mut self, instruction: Value<'_>) {
        for flag in flags(instruction) {
            self.add(flag);
        }
        self.add_attachments(instruction);
        let intrinsic = instruction.called_function().and_then(|callee| callee.intrinsic_name());
        if let Some(name) = intrinsic.filter(|name| super::intrinsics::is_hint(name)) {
            self.add(&format!("llvm.{name}"));
        }
    }

    fn add_attachments(&mut self, value: Value<'_>) {
        for (kind, _) in value.attachments() {
            self.add(&format!("!{}", value.cx().metadata_kind_name(kind)));
        }
    }
}
