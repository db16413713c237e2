//! Blocks, branches and phis.

use error::Result;
use ir::{Block, Opcode, Value};
use rustc_hash::FxHashSet;
use spirv::{Inst, Op};

use super::constants::number;
use super::instructions::Step;
use super::values::Entity;
use super::{Reverse, at, ensure, first, invalid};

impl<'m, 'c> Reverse<'m, 'c> {
    /// The block of a label. One that is still ahead is made now, and placed when it begins.
    fn block(&mut self, label: u32) -> Result<Block<'c>> {
        if let Entity::Block { block, owner } = self.entity(label)
            && owner == self.body.id
        {
            return Ok(block);
        }
        let def = self.def(label)?;
        if def.op() != Op::Label || !(self.body.start..self.body.end).contains(&def.offset()) {
            return Err(invalid(format!("%{label} must be a label of this function")));
        }
        let block = self.body.function.append_block("");
        self.name(label, block.value());
        self.entities[label as usize] = Entity::Block { block, owner: self.body.id };
        Ok(block)
    }

    pub(super) fn begin_block(&mut self, label: u32) -> Result<()> {
        ensure(!self.body.is_open, "the block before this one has no terminator")?;
        let block = self.block(label)?;
        if let Some(previous) = self.body.block.replace(block) {
            block.move_after(previous);
        }
        self.body.is_open = true;
        self.builder.go_to_end(block);
        self.enter_debug_block(true);
        Ok(())
    }

    pub(super) fn terminator(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let result = self.body.function.result_type();
        let terminator = match (step.op, step.args) {
            (Op::Branch, &[label, ..]) => {
                let target = self.block(label)?;
                self.builder.branch(target)
            }
            (Op::BranchConditional, &[condition, yes, no, ..]) => {
                let (condition, yes, no) =
                    (self.value(condition)?, self.block(yes)?, self.block(no)?);
                ensure(condition.ty().is_bool(), "the condition must be a Boolean")?;
                if yes == no {
                    self.body.edges.insert((self.builder.block(), yes), 2);
                }
                self.builder.branch_if(condition, yes, no)
            }
            (Op::Switch, _) => self.switch(step.args)?,
            (Op::Return, _) => {
                ensure(result.is_void(), "this function must return a value")?;
                self.builder.ret(None)
            }
            (Op::ReturnValue, _) => {
                let [value] = self.values(step.args)?;
                ensure(value.ty() == result, "the value must have the function's result type")?;
                self.builder.ret(Some(value))
            }
            _ => self.builder.unreachable(),
        };
        self.body.is_open = false;
        Ok(terminator)
    }

    fn switch(&mut self, args: &[u32]) -> Result<Value<'c>> {
        let [selector, default] = first(args)?;
        let (selector, default) = (self.value(selector)?, self.block(default)?);
        let bits =
            selector.ty().int_bits().ok_or_else(|| invalid("the selector must be an integer"))?;
        let cases = args[2..].chunks_exact(bits.div_ceil(32) as usize + 1);
        ensure(cases.remainder().is_empty(), "each case must have a value and a label")?;
        let switch = self.builder.switch(selector, default);
        for (label, words) in cases.filter_map(<[u32]>::split_last) {
            switch.add_case(number(selector.ty(), words)?, self.block(*label)?);
        }
        let from = self.builder.block();
        switch.successors().for_each(|to| *self.body.edges.entry((from, to)).or_default() += 1);
        Ok(switch)
    }

    pub(super) fn phi(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        ensure(step.ty.is_sized(), "the result must have a size")?;
        let phi = self.builder.phi(step.ty);
        // An earlier phi may have brought an annotation with it.
        if phi.previous().is_some_and(|previous| !previous.is(Opcode::Phi)) {
            phi.move_before(phi.block().first().unwrap_or(phi));
        }
        self.body.phis.push((phi, step.inst));
        Ok(phi)
    }

    pub(super) fn complete_phis(&mut self) -> Result<()> {
        let mut repeated = FxHashSet::default();
        for (phi, inst) in std::mem::take(&mut self.body.phis) {
            self.complete_phi(phi, inst, &mut repeated).map_err(|error| at(inst, error))?;
        }
        Ok(())
    }

    /// LLVM wants a value for each edge, however often the module names the block it comes from.
    fn complete_phi(
        &mut self,
        phi: Value<'c>,
        inst: Inst<'m>,
        repeated: &mut FxHashSet<(Value<'c>, Block<'c>)>,
    ) -> Result<()> {
        let block = phi.block();
        for &[id, label] in inst.operands().as_chunks().0 {
            let from = self.block(label)?;
            let edges = self.body.edges.get(&(from, block)).copied().unwrap_or(1);
            if edges > 1 && !repeated.insert((phi, from)) {
                continue;
            }
            if let (None, Some(terminator)) = (self.known(id), from.terminator()) {
                self.builder.go_before(terminator);
            }
            self.spend(edges.into())?;
            let value = self.value(id)?;
            ensure(value.ty() == phi.ty(), "each value must have the result's type")?;
            (0..edges).for_each(|_| phi.add_incoming(value, from));
        }
        Ok(())
    }
}
