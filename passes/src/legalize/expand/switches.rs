//! Switches on integers that SPIR-V lacks, and switches too long for one instruction.

use ir::{Block, IntPredicate, Value};
use rustc_hash::FxHashMap;

use super::{Rule, Site};
use crate::legalize::legalizer::{Legalizer, limb_type};

/// The most cases that any SPIR-V implementation takes. With a 64-bit selector they still fit.
const MAX_CASES: usize = 16383;

pub fn rule<'c>(legalizer: &Legalizer<'_, 'c>, switch: Value<'c>) -> Option<Rule> {
    if legalizer.lacks_arithmetic(switch.operand(0).ty()) {
        return Some(Rule::ReplaceVoid(change_selector));
    }
    let cases = switch.successors().len() - 1;
    (cases > MAX_CASES && !legalizer.options.refuse).then_some(Rule::ReplaceVoid(chain))
}

fn default_of(switch: Value<'_>) -> Block<'_> {
    switch.successors().next().expect("a switch has a default")
}

/// A narrow selector is extended. A wide one is replaced by the number of the case that it equals.
fn change_selector(site: &Site<'_, '_>) {
    let old = site.arg(0);
    let mut cases: Vec<_> = site.instruction.cases().collect();
    let mut selector;
    if old.ty().scalar_bits() < 64 {
        let wider = limb_type(old.ty());
        selector = site.resize(old, wider, false);
        for (value, _) in &mut cases {
            *value = site.resize(*value, wider, false);
        }
    } else {
        // The cases count from 1, so that 0 goes to the default.
        selector = site.cx().const_i32(0);
        for (number, (value, _)) in (1..).zip(&mut cases) {
            let number = site.cx().const_i32(number);
            selector = site.select(site.icmp(IntPredicate::Eq, old, *value), number, selector);
            *value = number;
        }
    }
    let switch = site.switch(selector, default_of(site.instruction));
    for (value, block) in cases {
        switch.add_case(value, block);
    }
    switch.copy_attachments(site.instruction);
}

/// Each switch of the chain has the next as its default.
fn chain<'c>(site: &Site<'_, 'c>) {
    let origin = site.instruction.block();
    let default = default_of(site.instruction);
    let cases: Vec<_> = site.instruction.cases().collect();
    // For each successor, the block that each edge to it comes from.
    let mut edges: FxHashMap<Block<'c>, Vec<Block<'c>>> = FxHashMap::default();
    let mut groups = cases.chunks(MAX_CASES).peekable();
    let mut block = origin;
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
            for ((index, _), &source) in entries.zip(&sources) {
                phi.set_incoming_block(index, source);
            }
        }
    }
}
