//! Loop controls, which LLVM has as `!llvm.loop` on the branches back to the header.

use std::collections::BTreeMap;

use error::Result;
use ir::{Block, Dominators, Metadata, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Op, OperandKind, loop_control::*};

use super::instructions::Step;
use super::{Reverse, invalid};
use crate::tables::loops::*;

/// A natural loop.
struct Loop<'l, 'c> {
    header: Block<'c>,
    latches: Vec<Block<'c>>,
    dominators: &'l Dominators<'c>,
}

impl<'c> Loop<'_, 'c> {
    fn blocks(&self) -> Vec<Block<'c>> {
        let (mut blocks, mut pending) = (vec![self.header], self.latches.clone());
        let mut seen = FxHashSet::from_iter([self.header]);
        while let Some(block) = pending.pop() {
            if self.dominators.immediate(block).is_some() && seen.insert(block) {
                blocks.push(block);
                pending.extend(block.predecessors());
            }
        }
        blocks
    }
}

/// What tells arrays apart: a variable, or a field of a kernel's closure.
type Array<'c> = (Value<'c>, Option<Value<'c>>);

fn array(pointer: Value<'_>) -> Array<'_> {
    let pointer = pointer.strip_casts();
    match pointer.is(Opcode::GetElementPtr)
        && pointer.operand_count() == 3
        && pointer.operand(2).is_constant()
    {
        true => (pointer.operand(0).strip_casts(), Some(pointer.operand(2))),
        false => (pointer, None),
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn note_loop(&mut self, step: &Step<'m, 'c>) {
        let labels = if step.op == Op::LoopMerge { 2 } else { 0 };
        self.body.loops.push((self.builder.block(), step.args.get(labels..).unwrap_or_default()));
    }

    /// A control that is not in the header of a loop has nothing to say.
    pub(super) fn add_loop_metadata(&mut self) -> Result<()> {
        if self.body.loops.is_empty() {
            return Ok(());
        }
        let (dominators, kind) =
            (&self.body.function.dominators(), self.cx.metadata_kind("llvm.loop"));
        let mut loops = std::mem::take(&mut self.body.loops);
        loops.dedup_by_key(|found| found.0);
        for (header, control) in loops {
            let mut latches = header.predecessors();
            latches.retain(|&latch| {
                dominators.immediate(latch).is_some() && dominators.dominates(header, latch)
            });
            let found = Loop { header, latches, dominators };
            let node = self.cx.self_node(&self.loop_entries(&found, control)?);
            for branch in found.latches.iter().filter_map(|latch| latch.terminator()) {
                branch.attach(kind, Some(node));
            }
        }
        Ok(())
    }

    fn loop_entry(&self, name: &str, operands: &[Metadata<'c>]) -> Metadata<'c> {
        self.cx.node(&[&[self.cx.metadata_string(&format!("{PREFIX}{name}"))], operands].concat())
    }

    fn loop_entries(
        &mut self,
        found: &Loop<'_, 'c>,
        mut words: &[u32],
    ) -> Result<Vec<Metadata<'c>>> {
        let mask = words.split_off_first().map_or(0, |&mask| mask);
        let mut entries = Vec::new();
        for bit in (0..u32::BITS).map(|bit| 1 << bit).filter(|bit| mask & bit != 0) {
            let count = match (bit, words) {
                (DEPENDENCY_ARRAY_INTEL, &[pairs, ..]) => 1 + 2 * pairs as usize,
                _ => OperandKind::LoopControl.parameters(bit).count(),
            };
            let operands = words
                .split_off(..count)
                .ok_or_else(|| invalid("a loop control lacks an operand"))?;
            match (bit, operands) {
                (UNROLL, _) if mask & PARTIAL_COUNT != 0 => {}
                (PARTIAL_COUNT, [1]) if mask & UNROLL != 0 => {
                    entries.push(self.loop_entry(UNROLL_FULL, &[]))
                }
                // Compatibility: this entry comes in a node of its own.
                (LOOP_COALESCE_INTEL, [0]) => {
                    entries.push(self.cx.node(&[self.loop_entry(COALESCE_ALL, &[])]))
                }
                (DEPENDENCY_ARRAY_INTEL, [_, pairs @ ..]) => {
                    entries.extend(self.parallel_accesses(found, pairs)?)
                }
                (LOOP_COUNT_INTEL, _) => {
                    for (name, &[low, high]) in LOOP_COUNTS.iter().zip(operands.as_chunks().0) {
                        let count = self.cx.i64().const_int(u64::from(high) << 32 | u64::from(low));
                        entries.extend(
                            (high as i32 >= 0)
                                .then(|| self.loop_entry(name, &[count.to_metadata()])),
                        );
                    }
                }
                (_, &[count]) => {
                    entries.extend(
                        COUNTS
                            .raise(bit)
                            .map(|name| self.loop_entry(name, &[self.cx.metadata_i32(count)])),
                    );
                }
                _ => entries.extend(FLAGS.raise(bit).map(|name| self.loop_entry(name, &[]))),
            }
        }
        Ok(entries)
    }

    /// Puts the loop's accesses to each array in a new index group, and lists the groups by their
    /// safe length. Outer loops come first, so an access lists its groups from the outside in.
    fn parallel_accesses(
        &mut self,
        found: &Loop<'_, 'c>,
        pairs: &[u32],
    ) -> Result<Vec<Metadata<'c>>> {
        let (cx, kind) = (self.cx, self.cx.metadata_kind(INDEX_GROUP));
        let mut accesses = FxHashMap::<Array<'c>, Vec<Value<'c>>>::default();
        let instructions =
            found.blocks().into_iter().flat_map(Block::instructions).collect::<Vec<_>>();
        self.spend(instructions.len() as u64)?;
        for gep in
            instructions.into_iter().filter(|instruction| instruction.is(Opcode::GetElementPtr))
        {
            let base = gep.operand(0).strip_casts();
            let key = array(if base.is(Opcode::Load) { base.operand(0) } else { base });
            accesses.entry(key).or_default().push(gep);
        }
        let mut lengths = BTreeMap::<u32, Vec<Metadata<'c>>>::new();
        for &[id, length] in pairs.as_chunks().0 {
            let Some(geps) = self.known(id).and_then(|pointer| accesses.remove(&array(pointer)))
            else {
                continue;
            };
            let group = cx.distinct_node(&[]);
            lengths.entry(length).or_default().push(group);
            for gep in geps {
                let node =
                    gep.attachment(kind).map_or(group, |outer| match outer.operand_count() {
                        0 => cx.node(&[outer, group]),
                        _ => {
                            cx.node(&outer.operands().flatten().chain([group]).collect::<Vec<_>>())
                        }
                    });
                self.spend(node.operand_count().into())?;
                gep.attach(kind, Some(node));
            }
        }
        let entry = |(length, mut groups): (u32, Vec<_>)| {
            groups.extend((length != 0).then(|| cx.metadata_i32(length)));
            self.loop_entry(PARALLEL_ACCESS, &groups)
        };
        Ok(lengths.into_iter().map(entry).collect())
    }
}
