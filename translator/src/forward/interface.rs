//! What each kernel reaches: the variables of its interface, and code that forbids contraction.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Id, StorageClass};

/// What a function reaches is kept if it is no more than this. Kernels then share the search, and
/// a long chain of functions with a variable each needs no quadratic memory.
const MAX_KEPT: usize = 64;

/// Is mentioned by code whose operations must not be fused. No instruction has this id.
pub const NO_CONTRACTION: Id = Id(0);

/// Which functions, variables and constants mention which. Constants that lead to no address are
/// left out.
#[derive(Default)]
pub struct Mentions {
    edges: FxHashMap<Id, Vec<Id>>,
    classes: FxHashMap<Id, StorageClass>,
    kept: FxHashMap<Id, Vec<Id>>,
    /// Those for which keeping has been tried.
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

    pub fn has(&self, id: Id) -> bool {
        self.edges.contains_key(&id)
    }

    pub fn class(&self, variable: Id) -> Option<StorageClass> {
        self.classes.get(&variable).copied()
    }

    fn edges(&self, id: Id) -> &[Id] {
        self.edges.get(&id).map_or(&[], Vec::as_slice)
    }

    fn counts(&self, id: Id) -> bool {
        id == NO_CONTRACTION || self.classes.contains_key(&id)
    }

    /// The variables that a kernel reaches, and perhaps [`NO_CONTRACTION`], in ascending order.
    pub fn reached_from(&mut self, kernel: Id) -> Vec<Id> {
        self.keep_small_sets(kernel);
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![kernel]);
        while let Some(id) = pending.pop() {
            if let Some(kept) = self.kept.get(&id) {
                found.extend(kept);
                continue;
            }
            found.extend(Some(id).filter(|&id| self.counts(id)));
            pending.extend(self.edges(id).iter().filter(|&&next| seen.insert(next)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Works from the leaves up. Members of a cycle find each other unfinished, and keep nothing.
    fn keep_small_sets(&mut self, root: Id) {
        let mut pending = vec![(root, false)];
        while let Some((id, is_leaving)) = pending.pop() {
            if !is_leaving {
                if self.tried.insert(id) {
                    pending.push((id, true));
                    pending.extend(self.edges(id).iter().map(|&next| (next, false)));
                }
                continue;
            }
            let sets = self.edges(id).iter().map(|next| self.kept.get(next));
            let Some(sets) = sets.collect::<Option<Vec<_>>>() else { continue };
            let own = Some(id).filter(|&id| self.counts(id));
            let mut set: Vec<Id> = sets.into_iter().flatten().copied().chain(own).collect();
            set.sort_unstable();
            set.dedup();
            if set.len() <= MAX_KEPT {
                self.kept.insert(id, set);
            }
        }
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
        mentions.add(even, vec![odd, NO_CONTRACTION]);
        mentions.add(odd, vec![even, table]);
        assert_eq!(mentions.reached_from(kernel), [NO_CONTRACTION, table, entry]);
        assert_eq!(mentions.reached_from(odd), [NO_CONTRACTION, table, entry]);
    }
}
