//! Walks the bodies of functions.
//!
//! A body pauses while the functions that it is the first to use are translated. That gives the
//! order of a recursive walk without its depth.

use std::mem::take;
use std::ops::Range;

use error::Result;
use ir::Function;
use spirv::{Id, Inst};

use super::control_flow::Blocks;
use super::debug::DebugPosition;
use super::loops::LoopControls;
use super::values::{Entity, Placeholders};
use super::{Reverse, access_chains, at, invalid};

/// How far the translation of one function has come.
pub struct Body<'m, 'c> {
    id: Id,
    function: Function<'c>,
    /// The offsets from the `OpFunction` to the `OpFunctionEnd`.
    extent: Range<usize>,
    /// The offset of the next instruction.
    next: usize,

    // What each subject keeps for one function.
    pub blocks: Blocks<'m, 'c>,
    pub debug: DebugPosition<'c>,
    pub lane_pointers: access_chains::LanePointers<'c>,
    pub loops: LoopControls<'m, 'c>,
    pub placeholders: Placeholders<'c>,
}

impl<'c> Body<'_, 'c> {
    /// The id of the `OpFunction`.
    #[inline]
    pub fn id(&self) -> Id {
        self.id
    }

    pub fn function(&self) -> Function<'c> {
        self.function
    }

    pub fn contains(&self, inst: Inst<'_>) -> bool {
        self.extent.contains(&inst.offset())
    }

    /// Whether an instruction is in the part of this function that is not yet translated.
    pub fn has_ahead(&self, inst: Inst<'_>) -> bool {
        (self.next..self.extent.end).contains(&inst.offset())
    }
}

enum Progress {
    Paused,
    Done,
}

const OUTSIDE: &str = "this instruction must be in a function";

impl<'m, 'c> Reverse<'m, 'c> {
    #[inline]
    pub(super) fn body(&self) -> Result<&Body<'m, 'c>> {
        self.body.as_ref().ok_or_else(|| invalid(OUTSIDE))
    }

    #[inline]
    pub(super) fn body_mut(&mut self) -> Result<&mut Body<'m, 'c>> {
        self.body.as_mut().ok_or_else(|| invalid(OUTSIDE))
    }

    /// Whether this is the function that is being translated.
    #[inline]
    pub(super) fn is_in(&self, function: Id) -> bool {
        self.body.as_ref().is_some_and(|body| body.id == function)
    }

    /// Translates the functions that were reached, and those that they reach.
    pub(super) fn define_reached(&mut self) -> Result<()> {
        let mut waiting = Vec::new();
        loop {
            for (position, function) in self.functions.take_reached().into_iter().rev() {
                waiting.push(self.new_body(position, function));
            }
            let Some(body) = waiting.pop() else { break };
            let function = body.function;
            self.body = Some(body);
            match self.resume().map_err(|error| error.in_function(function.name()))? {
                Progress::Paused => waiting.extend(self.body.take()),
                Progress::Done => self.body = None,
            }
        }
        self.go_to_scratch();
        Ok(())
    }

    fn new_body(&mut self, position: usize, function: Function<'c>) -> Body<'m, 'c> {
        let source = &self.outline.functions[position];
        for (&param, value) in source.params.iter().zip(function.params()) {
            self.values.set(param, Entity::Local { value, owner: source.id });
            self.note_volatile(param, value);
        }
        Body {
            id: source.id,
            function,
            extent: source.inst.offset()..source.end,
            next: source.inst.offset(),
            blocks: Default::default(),
            debug: Default::default(),
            lane_pointers: Default::default(),
            loops: Default::default(),
            placeholders: Default::default(),
        }
    }

    /// Goes on with the current body, until it ends or reaches another function.
    fn resume(&mut self) -> Result<Progress> {
        let body = self.body()?;
        let mut next = body.next;
        let end = body.extent.end;
        if let Some(block) = body.blocks.current() {
            self.builder.go_to_end(block);
            self.restore_debug_location();
        }
        while next < end {
            let inst = self.index.module().inst_at(next);
            next = inst.end();
            self.body_mut()?.next = next;
            self.instruction(inst).map_err(|error| at(inst, error))?;
            if self.functions.has_reached() && next < end {
                return Ok(Progress::Paused);
            }
        }
        self.finish_body()?;
        Ok(Progress::Done)
    }

    fn finish_body(&mut self) -> Result<()> {
        self.finish_blocks()?;
        self.body_mut()?.placeholders.resolve()?;
        self.add_loop_metadata()?;
        // The loop controls may still name a placeholder, so only now can those go.
        take(&mut self.body_mut()?.placeholders).erase();
        self.builder.set_location(None);
        Ok(())
    }
}
