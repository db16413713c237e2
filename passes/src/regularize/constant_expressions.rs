//! Constant expressions in functions become instructions.

use ir::{Function, Module, Value, ValueKind};
use rustc_hash::FxHashMap;

/// Afterwards no instruction has a constant expression as an operand. Each expression is
/// computed once in each function, in the entry block.
pub fn expand_constant_expressions(module: &Module<'_>) {
    for function in module.functions() {
        expand_in(function);
    }
}

fn expand_in(function: Function<'_>) {
    let Some(entry) = function.entry() else { return };
    let mut expanded = FxHashMap::default();
    for block in function.blocks() {
        for user in block.instructions() {
            for (index, operand) in (0..).zip(user.operands()) {
                if operand.kind() == ValueKind::Expression {
                    let before = entry.terminator().filter(|_| block != entry).unwrap_or(user);
                    user.set_operand(index, expand(operand, before, &mut expanded));
                }
            }
        }
    }
}

/// Expands the innermost expressions first, so that each instruction follows its operands.
fn expand<'c>(
    root: Value<'c>,
    before: Value<'c>,
    expanded: &mut FxHashMap<Value<'c>, Value<'c>>,
) -> Value<'c> {
    let mut pending = vec![root];
    while let Some(&expression) = pending.last() {
        let is_unexpanded = |inner: &Value<'c>| {
            inner.kind() == ValueKind::Expression && !expanded.contains_key(inner)
        };
        if !is_unexpanded(&expression) {
            pending.pop();
        } else if let Some(inner) = expression.operands().find(is_unexpanded) {
            pending.push(inner);
        } else {
            let instruction = expression.expand_before(before);
            for (index, operand) in (0..).zip(expression.operands()) {
                instruction.set_operand(index, *expanded.get(&operand).unwrap_or(&operand));
            }
            expanded.insert(expression, instruction);
        }
    }
    expanded[&root]
}
