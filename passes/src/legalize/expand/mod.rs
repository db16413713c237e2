//! Replaces instructions by simpler ones, until none has a rule.
//!
//! A rule may use any type, and anything that another rule removes. Afterwards a type that SPIR-V
//! lacks is left only in integer addition, multiplication, logic, shifts, comparisons and
//! resizing, and in instructions that merely move a value or its members about.

mod atomics;
mod bits;
mod booleans;
mod conversions;
mod floats;
mod integers;
mod intrinsics;
mod lanes;
mod masked;
mod matrices;
mod memory;
mod predicated;
mod reductions;
mod site;
mod switches;
mod transfers;
mod vectors;

use error::Result;
use ir::{Function, Opcode, Ordering, Value, ValueKind};
use site::{Progress, Site};

use super::target::{MAX_DEPTH, Target};

/// Builds what replaces an instruction. To keep the instruction, a rule returns it.
type Rule = for<'c> fn(&Site<'_, 'c>) -> Value<'c>;

/// Each round takes apart one level of an aggregate. The bound only ends the rewriting of an
/// instruction that uses itself, as unreachable code may.
const MAX_ROUNDS: u32 = MAX_DEPTH + 16;

/// Returns the functions that still hold values to be split.
pub fn expand_instructions<'c>(target: &Target<'_, 'c>) -> Result<Vec<Function<'c>>> {
    let progress = Progress::default();
    let mut unsplit = Vec::new();
    let mut functions: Vec<_> = target.module.functions().collect();
    while !functions.is_empty() {
        for function in functions {
            if expand_function(target, &progress, function)? {
                unsplit.push(function);
            }
        }
        functions = progress.helpers.take();
    }
    Ok(unsplit)
}

/// Says whether values to be split remain.
fn expand_function<'c>(
    target: &Target<'_, 'c>,
    progress: &Progress<'c>,
    function: Function<'c>,
) -> Result<bool> {
    for _ in 0..MAX_ROUNDS {
        let (work, has_split_values) = scan(target, function)?;
        if work.is_empty() {
            return Ok(has_split_values);
        }
        // From the end, so that splitting a block has few instructions to move.
        for (instruction, rule) in work.into_iter().rev() {
            if !progress.retired.borrow().contains(&instruction) {
                Site::new(target, progress, instruction).apply(rule);
            }
        }
        progress.retired.take().into_iter().for_each(Value::erase);
    }
    Ok(true)
}

/// The instructions that have a rule, and whether any value is to be split.
fn scan<'c>(
    target: &Target<'_, 'c>,
    function: Function<'c>,
) -> Result<(Vec<(Value<'c>, Rule)>, bool)> {
    let (mut work, mut has_split_values) = (Vec::new(), false);
    for instruction in function.instructions() {
        let Some(opcode) = instruction.opcode() else { continue };
        let splits = target.touches_split(instruction, opcode);
        if splits {
            has_split_values = true;
            for value in instruction.operands().chain([instruction]) {
                target.check_size(value.ty(), instruction)?;
            }
        }
        if let Some(rule) = rule_for(target, instruction, opcode, splits) {
            work.push((instruction, rule));
        }
    }
    Ok((work, has_split_values))
}

/// `splits` says whether the instruction makes or takes a value that is split.
#[inline]
fn rule_for<'c>(
    target: &Target<'_, 'c>,
    instruction: Value<'c>,
    opcode: Opcode,
    splits: bool,
) -> Option<Rule> {
    use Opcode::*;
    match opcode {
        _ if splits && opcode != Phi && instruction.operands().any(is_expression) => {
            Some(expand_expressions)
        }
        Call => intrinsics::rule(target, instruction, splits),
        Load | Store if instruction.ordering() == Ordering::NotAtomic => {
            memory::access_rule(target, instruction, opcode == Load, splits)
        }
        Load | Store | AtomicRMW | AtomicCmpXchg => atomics::rule(target, instruction),
        Alloca => memory::alloca_rule(target, instruction),
        GetElementPtr => memory::address_rule(target, instruction),
        Switch => switches::rule(target, instruction),
        ExtractElement | InsertElement => vectors::access_rule(target, instruction, splits),
        ShuffleVector => splits.then_some(vectors::shuffle),
        BitCast => conversions::bitcast_rule(instruction, splits),
        Phi | Freeze | Ret | Br | ExtractValue | InsertValue => None,
        _ if splits && lanes::is_lanewise(instruction, opcode) => Some(lanes::unroll),
        UDiv | SDiv | URem | SRem if splits => Some(integers::divide),
        _ if opcode.is_cast() => conversions::rule(target, instruction, opcode),
        _ => booleans::rule(target, instruction, opcode),
    }
}

fn is_expression(value: Value<'_>) -> bool {
    value.kind() == ValueKind::Expression
}

/// Taking a constant vector or aggregate apart may uncover expressions, which have no parts.
fn expand_expressions<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let user = site.instruction;
    for (index, operand) in (0..).zip(user.operands()).filter(|&(_, value)| is_expression(value)) {
        user.set_operand(index, operand.expand_before(user));
    }
    user
}

/// Puts in front of a call to an intrinsic the call that fits its changed arguments.
pub fn call_matching_overload<'c>(target: &Target<'_, 'c>, call: Value<'c>) -> Value<'c> {
    let args: Vec<_> = call.args().collect();
    Site::new(target, &Progress::default(), call).again(call.ty(), &args)
}
