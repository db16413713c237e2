//! The formulas over specialisation constants that metadata holds, as lines.

use ir::{Metadata, Value};
use rustc_hash::FxHashMap;

use super::diff::Line;
use super::spelling::Spelling;
use crate::tables::metadata::{SPEC_INITIALIZER, SPEC_LENGTH, SPEC_MODES};

/// One line for each node, after those of its operands.
pub fn list<'c>(spelling: &mut Spelling<'_, 'c>, symbol: Value<'c>) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut numbers = FxHashMap::default();
    for kind in [SPEC_INITIALIZER, SPEC_LENGTH, SPEC_MODES] {
        let Some(root) = symbol.metadata(kind) else { continue };
        let mut pending = vec![(root, false)];
        while let Some((node, is_ready)) = pending.pop() {
            if is_ready {
                let operands: Vec<_> =
                    node.operands().flatten().map(|it| operand(spelling, &numbers, it)).collect();
                lines.push(format!("  !{} = {}", numbers[&node], operands.join(", ")).into());
            } else if !numbers.contains_key(&node) {
                numbers.insert(node, numbers.len());
                pending.push((node, true));
                pending.extend(
                    node.operands().flatten().filter(|it| it.is_node()).map(|it| (it, false)),
                );
            }
        }
        lines.push(format!("  !{kind} !{}", numbers[&root]).into());
    }
    lines
}

fn operand<'c>(
    spelling: &mut Spelling<'_, 'c>,
    numbers: &FxHashMap<Metadata<'c>, usize>,
    operand: Metadata<'c>,
) -> String {
    match (numbers.get(&operand), operand.as_value()) {
        (Some(number), _) => format!("!{number}"),
        (_, Some(value)) => spelling.typed_constant(value),
        _ => format!("{:?}", operand.as_string().unwrap_or_default()),
    }
}
