//! Loop hints.

use std::collections::BTreeMap;

use ir::{Block, Function, Metadata, MetadataKind, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::loop_control::*;
use spirv::{Extension, Op, OperandKind, Target};

use super::body::Pending;
use super::{Emitter, Words};
use crate::tables::loops::*;

/// The loops of the current function that have hints, by header.
#[derive(Default)]
pub struct Loops<'c>(FxHashMap<Block<'c>, Loop<'c>>);

struct Loop<'c> {
    latch: Block<'c>,
    /// None for a loop that can only have `OpLoopControlINTEL`.
    merge: Option<Block<'c>>,
    hints: Hints<'c>,
    /// The pointers of `DependencyArrayINTEL`, with their safe lengths.
    arrays: Vec<(Value<'c>, u32)>,
}

#[derive(Default)]
pub(super) struct Hints<'c> {
    /// The literals of each bit of the mask.
    bits: BTreeMap<u32, Words>,
    /// Index groups, with their safe lengths.
    groups: Vec<(Metadata<'c>, u32)>,
}

impl<'c> Hints<'c> {
    /// The hints on the branch of a latch, as far as the target permits them.
    pub(super) fn of(latch: Block<'c>, kind: MetadataKind, target: Target) -> Option<Self> {
        let node = latch.terminator().filter(|end| end.is(Opcode::Br))?.attachment(kind)?;
        let mut hints = Self::default();
        for entry in node.operands().skip(1).flatten().filter(|entry| entry.is_node()) {
            // A module that was SPIR-V has one entry wrapped in another node: `!{!{!"llvm.loop.*"}}`.
            let entry = entry.operand(0).filter(|inner| inner.is_node()).unwrap_or(entry);
            if let Some(name) = entry.string_at(0).as_ref().and_then(|n| n.strip_prefix(PREFIX)) {
                hints.add(name, entry);
            }
        }
        if hints.bits.contains_key(&DONT_UNROLL) {
            hints.bits.retain(|&bit, _| bit != PARTIAL_COUNT && bit != UNROLL);
        }
        hints.bits.retain(|&bit, _| target.permits(OperandKind::LoopControl, bit));
        (!hints.bits.is_empty()).then_some(hints)
    }

    fn add(&mut self, name: &str, entry: Metadata<'c>) {
        let mut set = |bit, literals: &[u32]| self.bits.insert(bit, Words::from_slice(literals));
        if let Some(bit) = FLAGS.lower(name) {
            set(bit, &[]);
        } else if let Some((bit, count)) = COUNTS.lower(name).zip(entry.int_at(1)) {
            set(bit, &[count]);
        } else if name == UNROLL_FULL {
            set(UNROLL, &[]);
            set(PARTIAL_COUNT, &[1]);
        } else if name == COALESCE_ALL {
            set(LOOP_COALESCE_INTEL, &[0]);
        } else if name == PARALLEL_ACCESS {
            set(DEPENDENCY_ARRAY_INTEL, &[]);
            let length = entry.int_at(entry.operand_count() - 1).unwrap_or(0);
            let groups = entry.operands().flatten().filter(|group| group.is_node());
            self.groups.extend(groups.map(|group| (group, length)));
        } else if let Some(position) = LOOP_COUNTS.iter().position(|&count| count == name) {
            let count = entry.operand(1).and_then(Metadata::as_int).unwrap_or(u64::MAX);
            let all = self.bits.entry(LOOP_COUNT_INTEL).or_insert_with(|| [u32::MAX; 6][..].into());
            all[position * 2..][..2].copy_from_slice(&[count as u32, (count >> 32) as u32]);
        }
    }
}

/// The arrays that each index group's `getelementptr`s step through.
fn arrays_by_group(function: Function<'_>) -> FxHashMap<Metadata<'_>, Vec<Value<'_>>> {
    let kind = function.cx().metadata_kind(INDEX_GROUP);
    let mut arrays = FxHashMap::default();
    let mut seen = FxHashSet::default();
    for gep in function.instructions().filter(|inst| inst.is(Opcode::GetElementPtr)) {
        let Some(node) = gep.attachment(kind) else { continue };
        let base = gep.operand(0);
        let base = if base.is(Opcode::Load) { base.operand(0) } else { base };
        // A node without operands is a group, and another is a list of groups.
        let groups = node.operands().flatten().chain((node.operand_count() == 0).then_some(node));
        for group in groups.filter(|&group| seen.insert((group, base))) {
            arrays.entry(group).or_insert_with(Vec::new).push(base);
        }
    }
    arrays
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn find_loops(&mut self, function: Function<'c>, blocks: &[Block<'c>]) {
        self.loops.0.clear();
        let mut dominators = None;
        let mut arrays = None;
        let mut merges = FxHashSet::default();
        for &latch in blocks {
            let Some(hints) = Hints::of(latch, self.kinds.loops, self.target) else { continue };
            let dominators = dominators.get_or_insert_with(|| function.dominators());
            let dominates_latch = |block: &Block<'c>| dominators.dominates(*block, latch);
            let Some(header) = latch.successors().find(dominates_latch) else { continue };
            let exit_of = |block: Block<'c>| {
                block.terminator().filter(|end| end.is(Opcode::Br))?.condition()?;
                block.successors().filter(|next| !dominates_latch(next)).last()
            };
            // A block can be the merge block of one loop only.
            let merge = [latch, header].into_iter().filter_map(exit_of).find(|&b| merges.insert(b));
            if merge.is_none() && !self.allows(Extension::INTEL_unstructured_loop_controls) {
                continue;
            }
            let mut seen = FxHashSet::default();
            let mut listed = Vec::new();
            for &(group, length) in &hints.groups {
                let all = arrays.get_or_insert_with(|| arrays_by_group(function));
                let members = all.get(&group).into_iter().flatten();
                listed.extend(members.filter(|&&array| seen.insert(array)).map(|&a| (a, length)));
            }
            self.loops.0.insert(header, Loop { latch, merge, hints, arrays: listed });
        }
    }

    /// Adds the instruction that precedes the branch of a loop's header.
    pub(super) fn loop_control(&mut self, header: Block<'c>) {
        let Some(Loop { latch, merge, hints, arrays }) = self.loops.0.remove(&header) else {
            return;
        };
        let mut operands = Words::new();
        if let Some(merge) = merge {
            operands.extend(words![self.body.label(merge), self.body.label(latch)]);
        }
        operands.push(hints.bits.keys().sum());
        for (bit, literals) in hints.bits {
            operands.extend(literals);
            if bit == DEPENDENCY_ARRAY_INTEL {
                operands.push(arrays.len() as u32);
                for &(array, length) in &arrays {
                    let array = self.body.defer(1 + operands.len(), Pending::Value(array));
                    operands.extend([array, length]);
                }
            }
        }
        self.emit_void(
            if merge.is_some() { Op::LoopMerge } else { Op::LoopControlINTEL },
            &operands,
        );
    }
}
