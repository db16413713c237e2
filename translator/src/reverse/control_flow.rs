//! Blocks, branches and phis.

use error::Result;
use ir::{Block, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Id, Inst, Op};

use super::constants::number_from_words;
use super::instructions::Step;
use super::values::Entity;
use super::{Reverse, at, ensure, first_ids, invalid};

/// The blocks of one function.
#[derive(Default)]
pub struct Blocks<'m, 'c> {
    /// The block that was begun last.
    current: Option<Block<'c>>,
    /// Whether the current block still lacks its terminator.
    is_open: bool,
    /// Each phi with its instruction. Their operands are read when the function ends.
    phis: Vec<(Value<'c>, Inst<'m>)>,
    /// How many edges lead from one block to another, where that may be more than one.
    edges: FxHashMap<(Block<'c>, Block<'c>), u32>,
}

impl<'c> Blocks<'_, 'c> {
    /// The block that was begun last.
    pub fn current(&self) -> Option<Block<'c>> {
        self.current
    }

    /// The block that takes the next instruction, if there is one.
    #[inline]
    pub fn open(&self) -> Option<Block<'c>> {
        self.current.filter(|_| self.is_open)
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// The block of a label. One that is still ahead is made now, and placed when it begins.
    fn block(&mut self, label: Id) -> Result<Block<'c>> {
        if let Entity::Block { block, owner } = self.values.get(label)
            && self.is_in(owner)
        {
            return Ok(block);
        }
        let def = self.def(label)?;
        let body = self.body()?;
        if def.op() != Op::Label || !body.contains(def) {
            return Err(invalid(format!("{label} must be a label of this function")));
        }
        let block = body.function().append_block("");
        let owner = body.id();
        self.name(label, block.value());
        self.values.set(label, Entity::Block { block, owner });
        Ok(block)
    }

    pub(super) fn begin_block(&mut self, label: Id) -> Result<()> {
        ensure(!self.body()?.blocks.is_open, "the block before this one has no terminator")?;
        let block = self.block(label)?;
        let blocks = &mut self.body_mut()?.blocks;
        if let Some(previous) = blocks.current {
            block.move_after(previous);
        }
        blocks.current = Some(block);
        blocks.is_open = true;
        self.builder.go_to_end(block);
        self.begin_debug_block();
        Ok(())
    }

    pub(super) fn terminator(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let terminator = match step.op {
            Op::Branch => {
                let [label] = first_ids(step.args)?;
                let target = self.block(label)?;
                self.builder.branch(target)
            }
            Op::BranchConditional => self.conditional_branch(step.args)?,
            Op::Switch => self.switch(step.args)?,
            Op::Return => {
                let result = self.body()?.function().result_type();
                ensure(result.is_void(), "this function must return a value")?;
                self.builder.ret(None)
            }
            Op::ReturnValue => {
                let [value] = self.operands(step.args)?;
                let result = self.body()?.function().result_type();
                ensure(value.ty() == result, "the value must have the function's result type")?;
                self.builder.ret(Some(value))
            }
            Op::AbortKHR => self.abort(step.args)?,
            _ => self.builder.unreachable(),
        };
        self.body_mut()?.blocks.is_open = false;
        Ok(terminator)
    }

    fn conditional_branch(&mut self, args: &[u32]) -> Result<Value<'c>> {
        let [condition, if_true, if_false] = first_ids(args)?;
        let condition = self.value(condition)?;
        let if_true = self.block(if_true)?;
        let if_false = self.block(if_false)?;
        ensure(condition.ty().is_bool(), "the condition must be a Boolean")?;
        if if_true == if_false {
            let from = self.builder.block();
            self.body_mut()?.blocks.edges.insert((from, if_true), 2);
        }
        Ok(self.builder.branch_if(condition, if_true, if_false))
    }

    fn switch(&mut self, args: &[u32]) -> Result<Value<'c>> {
        let [selector, default] = first_ids(args)?;
        let selector = self.value(selector)?;
        let default = self.block(default)?;
        let Some(bits) = selector.ty().int_bits() else {
            return Err(invalid("the selector must be an integer"));
        };
        let cases = args[2..].chunks_exact(bits.div_ceil(32) as usize + 1);
        ensure(cases.remainder().is_empty(), "each case must have a value and a label")?;
        let switch = self.builder.switch(selector, default);
        for (&label, words) in cases.filter_map(<[u32]>::split_last) {
            switch.add_case(number_from_words(selector.ty(), words)?, self.block(Id(label))?);
        }
        let from = self.builder.block();
        let edges = &mut self.body_mut()?.blocks.edges;
        for to in switch.successors() {
            *edges.entry((from, to)).or_default() += 1;
        }
        Ok(switch)
    }

    pub(super) fn phi(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        ensure(step.ty.is_sized(), "the result must have a size")?;
        let phi = self.builder.phi(step.ty);
        // Phis must come first, but an earlier one may have been followed by its annotation call.
        if phi.previous().is_some_and(|previous| !previous.is(Opcode::Phi)) {
            phi.move_before(phi.block().first().unwrap_or(phi));
        }
        self.body_mut()?.blocks.phis.push((phi, step.inst));
        Ok(phi)
    }

    /// Checks that the last block has ended, and gives the phis their operands.
    pub(super) fn finish_blocks(&mut self) -> Result<()> {
        let blocks = &mut self.body_mut()?.blocks;
        ensure(!blocks.is_open, "the last block has no terminator")?;
        for (phi, inst) in std::mem::take(&mut blocks.phis) {
            self.complete_phi(phi, inst).map_err(|error| at(inst, error))?;
        }
        Ok(())
    }

    /// LLVM wants a value for each edge, however often the module names the block it comes from.
    fn complete_phi(&mut self, phi: Value<'c>, inst: Inst<'m>) -> Result<()> {
        let block = phi.block();
        let mut seen = FxHashSet::default();
        for &[id, label] in inst.operands().as_chunks().0 {
            let id = Id(id);
            let from = self.block(Id(label))?;
            let edges = self.body()?.blocks.edges.get(&(from, block)).copied().unwrap_or(1);
            if edges > 1 && !seen.insert(from) {
                continue;
            }
            // A value that takes instructions to make is made in the block that it comes from.
            if self.known(id).is_none()
                && let Some(terminator) = from.terminator()
            {
                self.builder.go_before(terminator);
            }
            self.budget.spend(edges.into())?;
            let value = self.value(id)?;
            ensure(value.ty() == phi.ty(), "each value must have the result's type")?;
            for _ in 0..edges {
                phi.add_incoming(value, from);
            }
        }
        Ok(())
    }
}
