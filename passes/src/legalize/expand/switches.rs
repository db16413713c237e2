//! Switches on integers that SPIR-V lacks, and switches too long for one instruction.

use ir::{Block, IntPredicate, Value};
use rustc_hash::FxHashMap;

use super::{Rule, Site};
use crate::legalize::target::{Target, limb_type};

/// The most cases that any SPIR-V implementation takes. With a 64-bit selector they still fit.
const MAX_CASES: usize = 16383;

pub fn rule<'c>(target: &Target<'_, 'c>, switch: Value<'c>) -> Option<Rule> {
    if target.lacks_arithmetic(switch.operand(0).ty()) {
        return Some(change_selector);
    }
    (switch.successors().len() > MAX_CASES + 1 && !target.options.refuse).then_some(chain)
}

fn default_of(switch: Value<'_>) -> Block<'_> {
    switch.successors().next().expect("a switch has a default")
}

/// A narrow selector is extended. A wide one is replaced by the number of the case that it equals.
fn change_selector<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (old, mut cases) = (site.arg(0), site.instruction.cases().collect::<Vec<_>>());
    let mut selector = site.cx().const_i32(0);
    if old.ty().scalar_bits() < 64 {
        let extend = |value| site.resize(value, limb_type(old.ty()), false);
        selector = extend(old);
        cases.iter_mut().for_each(|(value, _)| *value = extend(*value));
    } else {
        for (number, (value, _)) in (1..).map(|number| site.cx().const_i32(number)).zip(&mut cases)
        {
            selector = site.select(site.icmp(IntPredicate::Eq, old, *value), number, selector);
            *value = number;
        }
    }
    let switch = site.switch(selector, default_of(site.instruction));
    cases.into_iter().for_each(|(value, block)| switch.add_case(value, block));
    switch.copy_attachments(site.instruction)
}

/// Each switch of the chain has the next as its default.
fn chain<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (origin, default) = (site.instruction.block(), default_of(site.instruction));
    let cases: Vec<_> = site.instruction.cases().collect();
    let mut edges: FxHashMap<Block<'c>, Vec<Block<'c>>> = FxHashMap::default();
    let (mut groups, mut block) = (cases.chunks(MAX_CASES).peekable(), origin);
    while let Some(group) = groups.next() {
        let next = groups.peek().map_or(default, |_| origin.function().append_block(""));
        let switch = site.switch(site.arg(0), next);
        for &(value, successor) in group {
            switch.add_case(value, successor);
            edges.entry(successor).or_default().push(block);
        }
        edges.entry(next).or_default().push(block);
        if next != default {
            next.move_after(block);
            site.go_to_end(next);
            block = next;
        }
    }
    for (successor, sources) in edges {
        for phi in successor.phis() {
            let entries = (0..).zip(phi.incoming()).filter(|(_, (_, from))| *from == origin);
            entries
                .zip(&sources)
                .for_each(|((index, _), &from)| phi.set_incoming_block(index, from));
        }
    }
    site.nothing()
}
