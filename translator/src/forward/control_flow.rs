//! Blocks, branches and phis.

use error::Result;
use ir::{Block, Function, Opcode, Value};
use rustc_hash::FxHashSet;
use spirv::{Id, Op};

use super::infer::takes_any_type;
use super::{Emitter, Words, constants};

/// An operand whose id is known only when the whole function has been translated.
pub enum Pending<'c> {
    Value(Value<'c>),
    /// The cast for a phi at the end of a block.
    EdgeCast(Value<'c>, Block<'c>),
}

/// The blocks in LLVM's order, but each after its dominators.
pub fn block_order(function: Function<'_>) -> Vec<Block<'_>> {
    let blocks: Vec<_> = function.blocks().collect();
    if blocks.len() <= 2 {
        return blocks;
    }
    // A block that follows a predecessor also follows a whole path from the entry.
    let mut reached = FxHashSet::from_iter([blocks[0]]);
    let is_in_order = blocks.iter().all(|block| {
        reached.contains(block) && {
            reached.extend(block.successors());
            true
        }
    });
    if is_in_order {
        return blocks;
    }
    let (dominators, mut placed, mut order) = (function.dominators(), FxHashSet::default(), vec![]);
    for block in blocks {
        let start = order.len();
        let chain = std::iter::successors(Some(block), |&block| dominators.immediate(block));
        order.extend(chain.take_while(|&block| placed.insert(block)));
        order[start..].reverse();
    }
    order
}

impl<'c> Emitter<'_, 'c> {
    /// The pairs of a phi. LLVM repeats a block for each of its edges, and SPIR-V must not.
    fn incoming(phi: Value<'c>) -> impl Iterator<Item = (Value<'c>, Block<'c>)> {
        let (mut seen, mut previous) = (FxHashSet::default(), None);
        let is_short = phi.operand_count() <= 2;
        phi.incoming().filter(move |&(_, block)| match is_short {
            true => previous.replace(block) != Some(block),
            false => seen.insert(block),
        })
    }

    fn needs_edge_cast(&mut self, phi: Value<'c>, value: Value<'c>) -> bool {
        value.ty().space().is_some()
            && !takes_any_type(value)
            && self.typing.type_of(value) != self.typing.type_of(phi)
    }

    pub(super) fn plan_edge_casts(&mut self, block: Block<'c>) {
        for phi in block.phis().filter(|phi| phi.ty().space().is_some()) {
            for (value, from) in Self::incoming(phi) {
                if self.needs_edge_cast(phi, value) {
                    self.body.edge_casts.entry(from).or_default().push((phi, value));
                }
            }
        }
    }

    pub(super) fn phi(&mut self, phi: Value<'c>) -> Result<Id> {
        let ty = self.typing.type_of(phi);
        if phi.operand_count() == 0 {
            return self.value_as(phi.ty().undef(), ty);
        }
        // The operands follow the opcode, the type and the result.
        let (start, mut operands) = (self.body.code.len() + 3, Words::new());
        for (value, from) in Self::incoming(phi) {
            let waits = match self.needs_edge_cast(phi, value) {
                true => Some(Pending::EdgeCast(phi, from)),
                false => (!value.is_constant()).then_some(Pending::Value(value)),
            };
            let id = if waits.is_some() { Id(0) } else { self.value_as(value, ty)? };
            self.body.pending.extend(waits.map(|waits| (start + operands.len(), waits)));
            operands.extend(words![id, self.label(from)]);
        }
        self.put(Op::Phi, ty, &operands)
    }

    pub(super) fn fill_pending(&mut self) -> Result<()> {
        for (position, pending) in std::mem::take(&mut self.body.pending) {
            let id = match pending {
                Pending::Value(value) => self.value(value)?,
                Pending::EdgeCast(phi, from) => self.body.edge_ids[&(phi, from)],
            };
            self.body.code.set(position, id.0);
        }
        Ok(())
    }

    pub(super) fn terminator(&mut self, at: Value<'c>, opcode: Opcode) -> Result<()> {
        let block = at.block();
        for (phi, value) in self.body.edge_casts.remove(&block).unwrap_or_default() {
            let ty = self.typing.type_of(phi);
            let cast = self.value_as(value, ty)?;
            self.body.edge_ids.insert((phi, block), cast);
        }
        let mut operands = Words::new();
        let op = match (opcode, at.operand_count()) {
            (Opcode::Ret, 0) => Op::Return,
            (Opcode::Ret, _) => {
                let signature = self.typing.signature_of(at.function());
                let result = self.typing.arena.signature(signature)[0];
                operands.push(self.value_as(at.operand(0), result)?.0);
                Op::ReturnValue
            }
            (Opcode::Br, _) => {
                operands.extend(at.condition().map(|c| self.value(c)).transpose()?.map(|id| id.0));
                operands.extend(at.successors().map(|to| self.label(to).0));
                self.loop_control(block);
                if operands.len() == 1 { Op::Branch } else { Op::BranchConditional }
            }
            (Opcode::Switch, _) => {
                operands.push(self.value(at.operand(0))?.0);
                operands.extend(at.successors().take(1).map(|default| self.label(default).0));
                for (number, to) in at.cases() {
                    operands.extend(constants::scalar(number).1);
                    operands.push(self.label(to).0);
                }
                Op::Switch
            }
            _ => Op::Unreachable,
        };
        self.act(op, &operands);
        Ok(())
    }
}
