//! What each kernel reaches: the variables of its interface, and code that forbids contraction.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Id, StorageClass};

/// What a function reaches is cached if it is no more variables than this. Kernels then share the
/// search, and a long chain of functions with a variable each needs no quadratic memory.
const MAX_CACHED: usize = 64;

/// What can be reached from a function.
#[derive(Debug, Default, PartialEq)]
pub struct Reached {
    /// In ascending order.
    pub variables: Vec<Id>,
    /// Whether some code has floating-point operations that must not be fused.
    pub forbids_contraction: bool,
}

impl Reached {
    fn include(&mut self, other: &Self) {
        self.variables.extend(&other.variables);
        self.forbids_contraction |= other.forbids_contraction;
    }

    fn sort(&mut self) {
        self.variables.sort_unstable();
        self.variables.dedup();
    }
}

/// A step of a depth-first walk.
pub enum Visit<T> {
    Enter(T),
    /// All that the node leads to has been visited.
    Leave(T),
}

/// Which functions, variables and constants mention which. Constants that lead to no address are
/// left out.
#[derive(Default)]
pub struct Mentions {
    edges: FxHashMap<Id, Vec<Id>>,
    classes: FxHashMap<Id, StorageClass>,
    forbidding_contraction: FxHashSet<Id>,
    /// What the function that is being translated mentions so far.
    current: Vec<Id>,
    current_forbids_contraction: bool,
    cached: FxHashMap<Id, Reached>,
    /// The nodes for which caching has been tried.
    tried: FxHashSet<Id>,
}

impl Mentions {
    pub fn add(&mut self, id: Id, mut mentioned: Vec<Id>) {
        mentioned.sort_unstable();
        mentioned.dedup();
        self.edges.insert(id, mentioned);
    }

    pub fn add_variable(&mut self, id: Id, class: StorageClass, initializer: Option<Id>) {
        self.classes.insert(id, class);
        self.add(id, initializer.into_iter().filter(|&id| self.has(id)).collect());
    }

    pub fn add_constant(&mut self, id: Id, operands: &[u32]) {
        let addresses: Vec<_> =
            operands.iter().map(|&id| Id(id)).filter(|&id| self.has(id)).collect();
        if !addresses.is_empty() {
            self.add(id, addresses);
        }
    }

    pub fn begin_function(&mut self) {
        self.current.clear();
        self.current_forbids_contraction = false;
    }

    /// Notes that the current function uses a function, a variable or a constant.
    pub fn mention(&mut self, id: Id) {
        if self.has(id) {
            self.current.push(id);
        }
    }

    /// Notes that operations of the current function, or of one that it calls, must not be fused.
    pub fn forbid_contraction(&mut self) {
        self.current_forbids_contraction = true;
    }

    pub fn end_function(&mut self, id: Id) {
        let mentioned = std::mem::take(&mut self.current);
        self.add(id, mentioned);
        if self.current_forbids_contraction {
            self.forbidding_contraction.insert(id);
        }
    }

    pub fn class(&self, variable: Id) -> Option<StorageClass> {
        self.classes.get(&variable).copied()
    }

    pub fn reached_from(&mut self, kernel: Id) -> Reached {
        self.cache_small_sets(kernel);
        let mut reached = Reached::default();
        let mut seen = FxHashSet::default();
        let mut pending = vec![kernel];
        while let Some(id) = pending.pop() {
            if let Some(cached) = self.cached.get(&id) {
                reached.include(cached);
                continue;
            }
            self.include_node(id, &mut reached);
            pending.extend(self.edges(id).iter().filter(|&&next| seen.insert(next)));
        }
        reached.sort();
        reached
    }

    fn has(&self, id: Id) -> bool {
        self.edges.contains_key(&id)
    }

    fn edges(&self, id: Id) -> &[Id] {
        self.edges.get(&id).map_or(&[], Vec::as_slice)
    }

    fn include_node(&self, id: Id, reached: &mut Reached) {
        if self.classes.contains_key(&id) {
            reached.variables.push(id);
        }
        reached.forbids_contraction |= self.forbidding_contraction.contains(&id);
    }

    /// Works from the leaves up. Members of a cycle find each other unfinished, and cache nothing.
    fn cache_small_sets(&mut self, root: Id) {
        let mut pending = vec![Visit::Enter(root)];
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(id) => {
                    if self.tried.insert(id) {
                        pending.push(Visit::Leave(id));
                        pending.extend(self.edges(id).iter().map(|&next| Visit::Enter(next)));
                    }
                }
                Visit::Leave(id) => {
                    if let Some(reached) = self.small_set(id) {
                        self.cached.insert(id, reached);
                    }
                }
            }
        }
    }

    /// What a node reaches, if that is little and is cached for all that the node mentions.
    fn small_set(&self, id: Id) -> Option<Reached> {
        let mut reached = Reached::default();
        for next in self.edges(id) {
            reached.include(self.cached.get(next)?);
        }
        self.include_node(id, &mut reached);
        reached.sort();
        (reached.variables.len() <= MAX_CACHED).then_some(reached)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_are_reached_through_cycles_and_initialisers() {
        let [kernel, even, odd, table, entry, unused] = [1, 2, 3, 4, 5, 6].map(Id);
        let mut mentions = Mentions::default();
        mentions.add_variable(unused, StorageClass::CrossWorkgroup, None);
        mentions.add_variable(entry, StorageClass::CrossWorkgroup, None);
        mentions.add_variable(table, StorageClass::UniformConstant, Some(entry));
        mentions.add(kernel, vec![even]);
        mentions.add(odd, vec![even, table]);
        mentions.begin_function();
        mentions.mention(odd);
        mentions.forbid_contraction();
        mentions.end_function(even);
        let all = Reached { variables: vec![table, entry], forbids_contraction: true };
        assert_eq!(mentions.reached_from(kernel), all);
        assert_eq!(mentions.reached_from(odd), all);
        assert!(!mentions.reached_from(table).forbids_contraction);
    }
}
