//! Inline assembly with no instructions, as Rust's `black_box` and Zig's `doNotOptimizeAway` are.
//!
//! It does nothing when it runs. An output is the input that is tied to it, or else any value.

use ir::{TypeKind, Value};

use super::{ERASE, Rule, Site};

pub fn rule(call: Value<'_>) -> Option<Rule> {
    let (text, ..) = call.callee().as_inline_asm()?;
    if !text.trim().is_empty() {
        return None;
    }
    outputs(call)?;
    Some(if call.ty().is_void() { ERASE } else { Rule::Replace(pass_inputs_on) })
}

/// The value of each output in a register. There are none if a tied input has another type.
fn outputs(call: Value<'_>) -> Option<Vec<Value<'_>>> {
    let (_, constraints, _) = call.callee().as_inline_asm()?;
    let ty = call.ty();
    let mut types =
        if ty.kind() == TypeKind::Struct { ty.fields().collect() } else { vec![ty] }.into_iter();
    let mut args = call.args();
    // By the position of its constraint, which is how a tied input names it.
    let mut outputs = Vec::new();
    for constraint in constraints.split(',').filter(|it| !it.is_empty() && !it.starts_with('~')) {
        if constraint.starts_with('=') && !constraint.contains('*') {
            outputs.push(Some(types.next()?.zero()));
            continue;
        }
        outputs.push(None);
        let arg = args.next()?;
        let first_choice = constraint.split('|').next()?;
        if let Ok(tied) = first_choice.parse::<usize>() {
            let output = outputs.get_mut(tied)?.as_mut().filter(|it| it.ty() == arg.ty())?;
            *output = arg;
        }
    }
    Some(outputs.into_iter().flatten().collect())
}

fn pass_inputs_on<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let outputs = outputs(site.instruction).expect("the rule was chosen for them");
    if site.ty().kind() == TypeKind::Struct { site.aggregate(&outputs) } else { outputs[0] }
}
