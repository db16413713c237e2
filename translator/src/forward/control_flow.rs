//! Blocks, branches and phis.

use error::Result;
use ir::{Block, Function, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Id, Op};

use super::body::{Outcome, Pending};
use super::infer::takes_any_type;
use super::{Emitter, Words, constants};

/// The casts for phis whose operands point to another type. Nothing may precede a phi in its block,
/// so each cast stands at the end of the block that the operand comes from.
#[derive(Default)]
pub struct EdgeCasts<'c> {
    /// For each block, the phis that need a cast at its end, and their operands.
    planned: FxHashMap<Block<'c>, Vec<(Value<'c>, Value<'c>)>>,
    emitted: FxHashMap<(Value<'c>, Block<'c>), Id>,
}

impl<'c> EdgeCasts<'c> {
    pub fn id(&self, phi: Value<'c>, from: Block<'c>) -> Id {
        self.emitted[&(phi, from)]
    }
}

/// The blocks in LLVM's order, but each after its dominators.
pub fn block_order(function: Function<'_>) -> Vec<Block<'_>> {
    let blocks: Vec<_> = function.blocks().collect();
    if blocks.len() <= 2 || each_follows_a_predecessor(&blocks) {
        return blocks;
    }
    let dominators = function.dominators();
    let mut placed = FxHashSet::default();
    let mut order = vec![];
    for block in blocks {
        let start = order.len();
        let chain = std::iter::successors(Some(block), |&block| dominators.immediate(block));
        order.extend(chain.take_while(|&block| placed.insert(block)));
        order[start..].reverse();
    }
    order
}

/// A block that follows a predecessor also follows a whole path from the entry, and so all its
/// dominators. This test spares most functions a dominator tree.
fn each_follows_a_predecessor(blocks: &[Block<'_>]) -> bool {
    let mut reached = FxHashSet::from_iter([blocks[0]]);
    for block in blocks {
        if !reached.contains(block) {
            return false;
        }
        reached.extend(block.successors());
    }
    true
}

impl<'c> Emitter<'_, 'c> {
    /// The pairs of a phi. LLVM repeats a block for each of its edges, and SPIR-V must not.
    fn incoming(phi: Value<'c>) -> impl Iterator<Item = (Value<'c>, Block<'c>)> {
        let mut seen = FxHashSet::default();
        let mut previous = None;
        // Most phis have two operands, and need no set.
        let is_short = phi.operand_count() <= 2;
        phi.incoming().filter(move |&(_, block)| {
            if is_short { previous.replace(block) != Some(block) } else { seen.insert(block) }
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
                    self.edge_casts.planned.entry(from).or_default().push((phi, value));
                }
            }
        }
    }

    pub(super) fn phi(&mut self, phi: Value<'c>) -> Result<Outcome> {
        let ty = self.typing.type_of(phi);
        if phi.operand_count() == 0 {
            return self.value_as(phi.ty().undef(), ty).map(Outcome::Reused);
        }
        let mut operands = Words::new();
        for (value, from) in Self::incoming(phi) {
            // The operands follow the opcode, the type and the result.
            let offset = 3 + operands.len();
            let operand = if self.needs_edge_cast(phi, value) {
                self.body.defer(offset, Pending::EdgeCast(phi, from))
            } else if value.is_constant() {
                self.value_as(value, ty)?.0
            } else {
                self.body.defer(offset, Pending::Value(value))
            };
            operands.extend(words![operand, self.body.label(from)]);
        }
        self.emit(Op::Phi, ty, &operands).map(Outcome::Defined)
    }

    pub(super) fn terminator(&mut self, inst: Value<'c>, opcode: Opcode) -> Result<()> {
        let block = inst.block();
        for (phi, value) in self.edge_casts.planned.remove(&block).unwrap_or_default() {
            let ty = self.typing.type_of(phi);
            let cast = self.value_as(value, ty)?;
            self.edge_casts.emitted.insert((phi, block), cast);
        }
        let mut operands = Words::new();
        let op = match (opcode, inst.operand_count()) {
            (Opcode::Ret, 0) => Op::Return,
            (Opcode::Ret, _) => {
                let signature = self.typing.signature_of(inst.function());
                let result = self.typing.arena.signature(signature)[0];
                operands.push(self.value_as(inst.operand(0), result)?.0);
                Op::ReturnValue
            }
            (Opcode::Br, _) => {
                if let Some(condition) = inst.condition() {
                    operands.push(self.value(condition)?.0);
                }
                operands.extend(inst.successors().map(|to| self.body.label(to).0));
                self.loop_control(block);
                if operands.len() == 1 { Op::Branch } else { Op::BranchConditional }
            }
            (Opcode::Switch, _) => {
                operands.push(self.value(inst.operand(0))?.0);
                operands
                    .extend(inst.successors().take(1).map(|default| self.body.label(default).0));
                for (number, to) in inst.cases() {
                    operands.extend(constants::scalar(number).1);
                    operands.push(self.body.label(to).0);
                }
                Op::Switch
            }
            _ => Op::Unreachable,
        };
        self.emit_void(op, &operands);
        Ok(())
    }
}
