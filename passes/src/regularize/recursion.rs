//! Finds recursion, which OpenCL forbids.

use ir::{Function, Module};
use rustc_hash::FxHashMap;

/// A function that calls itself, directly or through others. Calls of pointers are not followed.
pub fn recursive_function<'c>(module: &Module<'c>) -> Option<Function<'c>> {
    // The search goes from callees to callers, because use lists give those without a walk over
    // the instructions. A function is in the map once it is entered, with whether it is left too.
    let mut is_left = FxHashMap::default();
    for root in module.functions().filter(|function| !function.is_declaration()) {
        if is_left.contains_key(&root) {
            continue;
        }
        is_left.insert(root, false);
        let mut path = vec![(root, root.calls())];
        while let Some((function, calls)) = path.last_mut() {
            let Some(caller) = calls.pop().map(ir::Value::function) else {
                is_left.insert(*function, true);
                path.pop();
                continue;
            };
            match is_left.get(&caller) {
                Some(true) => {}
                Some(false) => return Some(caller),
                None => {
                    is_left.insert(caller, false);
                    path.push((caller, caller.calls()));
                }
            }
        }
    }
    None
}
