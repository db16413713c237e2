//! Loop controls, which LLVM has as `!llvm.loop` on the branches back to the header.

use std::collections::BTreeMap;

use error::Result;
use ir::{Block, Dominators, Metadata, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Id, Op, OperandKind, loop_control::*};

use super::fates::admit_mask;
use super::instructions::Step;
use super::{Reverse, invalid};
use crate::fates::spirv::LOOP_CONTROLS;
use crate::tables::loops::*;

/// The loop controls of one function.
#[derive(Default)]
pub struct LoopControls<'m, 'c> {
    /// Each header, with the mask of its control and the mask's operands.
    by_header: Vec<(Block<'c>, &'m [u32])>,
}

/// A natural loop.
struct Loop<'l, 'c> {
    header: Block<'c>,
    latches: Vec<Block<'c>>,
    dominators: &'l Dominators<'c>,
}

impl<'l, 'c> Loop<'l, 'c> {
    fn new(header: Block<'c>, dominators: &'l Dominators<'c>) -> Self {
        let mut latches = header.predecessors();
        latches.retain(|&latch| {
            let is_reachable = dominators.immediate(latch).is_some();
            is_reachable && dominators.dominates(header, latch)
        });
        Self { header, latches, dominators }
    }

    fn blocks(&self) -> Vec<Block<'c>> {
        let mut blocks = vec![self.header];
        let mut seen = FxHashSet::from_iter([self.header]);
        let mut pending = self.latches.clone();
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
#[derive(PartialEq, Eq, Hash)]
struct Array<'c> {
    variable: Value<'c>,
    field: Option<Value<'c>>,
}

impl<'c> Array<'c> {
    fn of(pointer: Value<'c>) -> Self {
        let pointer = pointer.strip_casts();
        let is_field = pointer.is(Opcode::GetElementPtr)
            && pointer.operand_count() == 3
            && pointer.operand(2).is_constant();
        if is_field {
            Self { variable: pointer.operand(0).strip_casts(), field: Some(pointer.operand(2)) }
        } else {
            Self { variable: pointer, field: None }
        }
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn record_loop_control(&mut self, step: &Step<'m, 'c>) -> Result<()> {
        let labels = if step.op == Op::LoopMerge { 2 } else { 0 };
        let control = step.args.get(labels..).unwrap_or_default();
        admit_mask(&LOOP_CONTROLS, control.first().copied().unwrap_or(0))?;
        let header = self.builder.block();
        self.body_mut()?.loops.by_header.push((header, control));
        Ok(())
    }

    /// Attaches each control to its loop's latches. One that is in no loop's header is dropped.
    pub(super) fn add_loop_metadata(&mut self) -> Result<()> {
        let body = self.body_mut()?;
        let mut controls = std::mem::take(&mut body.loops.by_header);
        if controls.is_empty() {
            return Ok(());
        }
        controls.dedup_by_key(|&mut (header, _)| header);
        let dominators = body.function().dominators();
        let kind = self.cx.metadata_kind("llvm.loop");
        for (header, control) in controls {
            let natural = Loop::new(header, &dominators);
            let node = self.cx.self_node(&self.loop_properties(&natural, control)?);
            for branch in natural.latches.iter().filter_map(|latch| latch.terminator()) {
                branch.attach(kind, Some(node));
            }
        }
        Ok(())
    }

    /// A node such as `!{!"llvm.loop.unroll.count", i32 4}`.
    fn loop_property(&self, name: &str, operands: &[Metadata<'c>]) -> Metadata<'c> {
        let mut all = vec![self.cx.metadata_string(&format!("{PREFIX}{name}"))];
        all.extend(operands);
        self.cx.node(&all)
    }

    fn loop_properties(
        &self,
        natural: &Loop<'_, 'c>,
        control: &[u32],
    ) -> Result<Vec<Metadata<'c>>> {
        let mut properties = Vec::new();
        let Some((&mask, mut words)) = control.split_first() else { return Ok(properties) };
        for bit in (0..u32::BITS).map(|bit| 1 << bit).filter(|bit| mask & bit != 0) {
            let count = match (bit, words) {
                (DEPENDENCY_ARRAY_INTEL, &[pairs, ..]) => 1 + 2 * pairs as usize,
                _ => OperandKind::LoopControl.parameters(bit).count(),
            };
            let Some(operands) = words.split_off(..count) else {
                return Err(invalid("a loop control lacks an operand"));
            };
            match (bit, operands) {
                (UNROLL, _) if mask & PARTIAL_COUNT != 0 => {}
                (PARTIAL_COUNT, [1]) if mask & UNROLL != 0 => {
                    properties.push(self.loop_property(UNROLL_FULL, &[]));
                }
                // Compatibility: the Khronos test FPGALoopMergeInst.ll looks for this property
                // inside a further node.
                (LOOP_COALESCE_INTEL, [0]) => {
                    properties.push(self.cx.node(&[self.loop_property(COALESCE_ALL, &[])]));
                }
                (DEPENDENCY_ARRAY_INTEL, [_, pairs @ ..]) => {
                    properties.extend(self.parallel_accesses(natural, pairs)?);
                }
                (LOOP_COUNT_INTEL, _) => properties.extend(self.trip_counts(operands)),
                (_, &[count]) => {
                    if let Some(name) = COUNTS.raise(bit) {
                        properties.push(self.loop_property(name, &[self.cx.metadata_i32(count)]));
                    }
                }
                _ => {
                    if let Some(name) = FLAGS.raise(bit) {
                        properties.push(self.loop_property(name, &[]));
                    }
                }
            }
        }
        Ok(properties)
    }

    /// The least, the greatest and the usual number of iterations. A negative one is unknown.
    fn trip_counts(&self, operands: &[u32]) -> Vec<Metadata<'c>> {
        let mut properties = Vec::new();
        for (name, &[low, high]) in LOOP_COUNTS.iter().zip(operands.as_chunks().0) {
            if high as i32 >= 0 {
                let count = self.cx.i64().const_int(u64::from(high) << 32 | u64::from(low));
                properties.push(self.loop_property(name, &[count.to_metadata()]));
            }
        }
        properties
    }

    /// Puts the loop's accesses to each array in a new index group, and lists the groups by their
    /// safe length. `pairs` holds each array and its safe length.
    fn parallel_accesses(
        &self,
        natural: &Loop<'_, 'c>,
        pairs: &[u32],
    ) -> Result<Vec<Metadata<'c>>> {
        let kind = self.cx.metadata_kind(INDEX_GROUP);
        let mut accesses = self.accesses_by_array(natural)?;
        let mut groups_by_length = BTreeMap::<u32, Vec<Metadata<'c>>>::new();
        for &[id, length] in pairs.as_chunks().0 {
            let Some(pointer) = self.known(Id(id)) else { continue };
            let Some(geps) = accesses.remove(&Array::of(pointer)) else { continue };
            let group = self.cx.distinct_node(&[]);
            groups_by_length.entry(length).or_default().push(group);
            for gep in geps {
                let node = self.with_group(gep.attachment(kind), group);
                self.budget.spend(node.operand_count().into())?;
                gep.attach(kind, Some(node));
            }
        }
        let mut properties = Vec::new();
        for (length, mut operands) in groups_by_length {
            if length != 0 {
                operands.push(self.cx.metadata_i32(length));
            }
            properties.push(self.loop_property(PARALLEL_ACCESS, &operands));
        }
        Ok(properties)
    }

    /// The `getelementptr` instructions of a loop.
    fn accesses_by_array(
        &self,
        natural: &Loop<'_, 'c>,
    ) -> Result<FxHashMap<Array<'c>, Vec<Value<'c>>>> {
        let mut accesses = FxHashMap::<_, Vec<_>>::default();
        for instruction in natural.blocks().into_iter().flat_map(Block::instructions) {
            self.budget.spend(1)?;
            if instruction.is(Opcode::GetElementPtr) {
                let base = instruction.operand(0).strip_casts();
                let holder = if base.is(Opcode::Load) { base.operand(0) } else { base };
                accesses.entry(Array::of(holder)).or_default().push(instruction);
            }
        }
        Ok(accesses)
    }

    /// Adds an index group to those of an access: none, one, or a list. Outer loops come first, so
    /// an access lists its groups from the outside in.
    fn with_group(&self, outer: Option<Metadata<'c>>, group: Metadata<'c>) -> Metadata<'c> {
        match outer {
            None => group,
            Some(outer) if outer.operand_count() == 0 => self.cx.node(&[outer, group]),
            Some(list) => {
                self.cx.node(&list.operands().flatten().chain([group]).collect::<Vec<_>>())
            }
        }
    }
}
