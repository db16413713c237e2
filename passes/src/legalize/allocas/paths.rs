//! Questions about the paths through one function.

use ir::{Block, Dominators, Function, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Paths<'a, 'c> {
    dominators: Dominators<'c>,
    /// The instructions, numbered in the order of their blocks.
    positions: FxHashMap<Value<'c>, usize>,
    in_cycle: FxHashSet<Block<'c>>,
    steps_left: &'a mut usize,
}

impl<'a, 'c> Paths<'a, 'c> {
    pub fn new(function: Function<'c>, steps_left: &'a mut usize) -> Self {
        Self {
            dominators: function.dominators(),
            positions: function.instructions().zip(0..).collect(),
            in_cycle: blocks_in_cycles(function),
            steps_left,
        }
    }

    /// Counts work, and says whether more may be done.
    pub fn spend(&mut self, steps: usize) -> bool {
        *self.steps_left = self.steps_left.saturating_sub(steps);
        *self.steps_left > 0
    }

    pub fn is_in_cycle(&self, block: Block<'c>) -> bool {
        self.in_cycle.contains(&block)
    }

    /// Whether each path to the instruction `later` passes `earlier`.
    pub fn dominates(&self, earlier: Value<'c>, later: Value<'c>) -> bool {
        if earlier.block() == later.block() {
            return self.positions[&earlier] < self.positions[&later];
        }
        self.dominators.dominates(earlier.block(), later.block())
    }

    /// Whether a path may lead from an instruction to one of `targets`, past none of `barriers`.
    pub fn leads(
        &mut self,
        from: Value<'c>,
        targets: &[Value<'c>],
        barriers: &[Value<'c>],
    ) -> bool {
        // For each block, the positions that end a path, and whether each is a target.
        let mut ends: FxHashMap<Block<'c>, Vec<(usize, bool)>> = FxHashMap::default();
        for (instructions, is_target) in [(targets, true), (barriers, false)] {
            for end in instructions {
                ends.entry(end.block()).or_default().push((self.positions[end], is_target));
            }
        }
        self.spend(targets.len() + barriers.len());
        let mut entered = FxHashSet::default();
        let mut pending = vec![(from.block(), self.positions[&from] + 1)];
        while let Some((block, start)) = pending.pop() {
            if !self.spend(1) {
                return true;
            }
            let ahead = ends.get(&block).into_iter().flatten().filter(|end| end.0 >= start);
            match ahead.min() {
                Some((_, true)) => return true,
                Some((_, false)) => {}
                None => {
                    let successors = block.successors().filter(|&next| entered.insert(next));
                    pending.extend(successors.map(|next| (next, 0)));
                }
            }
        }
        false
    }
}

/// The reachable blocks that can reach themselves, by Kosaraju's algorithm.
fn blocks_in_cycles(function: Function<'_>) -> FxHashSet<Block<'_>> {
    let order = post_order(function);
    let mut unassigned: FxHashSet<_> = order.iter().copied().collect();
    let mut in_cycle = FxHashSet::default();
    for &head in order.iter().rev() {
        if !unassigned.remove(&head) {
            continue;
        }
        let mut component = vec![head];
        let mut next = 0;
        while let Some(block) = component.get(next) {
            let predecessors = block.predecessors().into_iter();
            component.extend(predecessors.filter(|block| unassigned.remove(block)));
            next += 1;
        }
        if component.len() > 1 || head.successors().any(|successor| successor == head) {
            in_cycle.extend(component);
        }
    }
    in_cycle
}

fn post_order(function: Function<'_>) -> Vec<Block<'_>> {
    let mut order = Vec::new();
    let mut seen: FxHashSet<_> = function.entry().into_iter().collect();
    let mut path = Vec::from_iter(function.entry().map(|entry| (entry, entry.successors())));
    while let Some((block, successors)) = path.last_mut() {
        if let Some(next) = successors.find(|&next| seen.insert(next)) {
            path.push((next, next.successors()));
        } else {
            order.push(*block);
            path.pop();
        }
    }
    order
}
