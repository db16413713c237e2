//! Replaces instructions by simpler ones, until none has a rule.
//!
//! A rule may use any type, and anything that another rule removes. Afterwards a type that SPIR-V
//! lacks is left only in integer addition, multiplication, logic, shifts, comparisons and
//! resizing, and in instructions that merely move a value or its members about.
//!
//! To find the rule for an instruction, start at [`Expander::rule_for`]; for an intrinsic, at the
//! tables in [`intrinsics`].

mod assembly;
mod atomics;
mod bfloats;
mod bits;
mod booleans;
mod choices;
mod control_flow;
mod conversions;
mod floats;
mod integers;
mod intrinsics;
mod lanes;
mod library;
mod masked;
mod matrices;
mod memory;
mod outline;
mod predicated;
mod reductions;
mod site;
mod spills;
mod switches;
mod transfers;
mod vectors;

use error::Result;
use ir::{Function, Opcode, Ordering, Value, ValueKind};
pub use library::define_library_functions;
use rustc_hash::FxHashSet;
use site::{Pending, Site};

use super::legalizer::{Legalizer, MAX_DEPTH, check_lanes};
use crate::members::Holds;

/// How to rewrite one instruction. Each kind builds its code in front of the instruction.
#[derive(Clone, Copy)]
enum Rule {
    /// The value that is returned takes the instruction's place.
    Replace(for<'c> fn(&Site<'_, 'c>) -> Value<'c>),
    /// The instruction has no result, and is erased afterwards.
    ReplaceVoid(fn(&Site<'_, '_>)),
    /// The instruction stays, with other operands.
    Modify(fn(&Site<'_, '_>)),
}

/// The rule for an instruction that has neither a result nor an effect.
const ERASE: Rule = Rule::ReplaceVoid(|_| {});

/// Each round takes apart one level of an aggregate. The bound only ends the rewriting of an
/// instruction that uses itself, as unreachable code may.
const MAX_ROUNDS: u32 = MAX_DEPTH + 16;

/// What the expander leaves for the later steps.
#[derive(Default)]
pub struct Remains<'c> {
    /// The functions that hold values to be split.
    pub unsplit: Vec<Function<'c>>,
    pub freezes: Vec<Value<'c>>,
    /// The allocas outside an entry block, grouped by function.
    pub late_allocas: Vec<Value<'c>>,
}

pub struct Expander<'a, 'c> {
    legalizer: &'a Legalizer<'a, 'c>,
    pending: Pending<'c>,
    /// The functions whose calls are known to need no rule.
    kept_callees: FxHashSet<Function<'c>>,
    handles: Holds<'c>,
    /// The selects of handles that their type does not give away, until each has its rule.
    handle_selects: FxHashSet<Value<'c>>,
}

/// What one look at a function has found.
#[derive(Default)]
struct Scan<'c> {
    rules: Vec<(Value<'c>, Rule)>,
    instruction_count: u64,
    has_split_values: bool,
    freezes: Vec<Value<'c>>,
    late_allocas: Vec<Value<'c>>,
}

impl<'a, 'c> Expander<'a, 'c> {
    pub fn new(legalizer: &'a Legalizer<'a, 'c>) -> Self {
        Self {
            legalizer,
            pending: Pending::default(),
            kept_callees: FxHashSet::default(),
            handles: Holds::handles(),
            handle_selects: choices::selects_of_untyped_handles(legalizer.module),
        }
    }

    /// Expands the module as it came, whose instructions add to the budget.
    pub fn expand_input(&mut self) -> Result<Remains<'c>> {
        self.expand_all(self.legalizer.module.functions().collect(), true)
    }

    /// Expands functions again that another step has changed.
    pub fn expand(&mut self, functions: Vec<Function<'c>>) -> Result<Remains<'c>> {
        self.expand_all(functions, false)
    }

    /// Expands these functions, and the helpers that their rules add.
    fn expand_all(
        &mut self,
        mut functions: Vec<Function<'c>>,
        mut are_input: bool,
    ) -> Result<Remains<'c>> {
        let mut remains = Remains::default();
        while !functions.is_empty() {
            for function in functions {
                let scan = self.expand_function(function, are_input)?;
                remains.unsplit.extend(scan.has_split_values.then_some(function));
                remains.freezes.extend(scan.freezes);
                remains.late_allocas.extend(scan.late_allocas);
            }
            functions = self.pending.helpers.take();
            are_input = false;
        }
        Ok(remains)
    }

    /// Returns the last scan.
    fn expand_function(&mut self, function: Function<'c>, is_input: bool) -> Result<Scan<'c>> {
        let budget = &self.legalizer.budget;
        let mut scan = self.scan(function)?;
        budget.earn(if is_input { scan.instruction_count } else { 0 });
        for _ in 0..MAX_ROUNDS {
            if scan.rules.is_empty() {
                break;
            }
            // Rules run from the end, so that splitting a block has few instructions to move.
            for (instruction, rule) in scan.rules.into_iter().rev() {
                if !self.pending.replaced.borrow().contains(&instruction) {
                    budget.check(instruction)?;
                    Site::new(self.legalizer, &self.pending, instruction).apply(rule);
                }
            }
            for instruction in self.pending.replaced.take() {
                instruction.erase();
            }
            scan = self.scan(function)?;
        }
        Ok(scan)
    }

    fn scan(&mut self, function: Function<'c>) -> Result<Scan<'c>> {
        let mut scan = Scan::default();
        let entry = function.entry();
        for instruction in function.instructions() {
            let Some(opcode) = instruction.opcode() else { continue };
            scan.instruction_count += 1;
            let splits = self.legalizer.touches_split(instruction, opcode);
            if splits {
                scan.has_split_values = true;
                for value in instruction.operands().chain([instruction]) {
                    self.legalizer.check_size(value.ty(), instruction)?;
                }
            }
            if let Some(rule) = self.rule_for(instruction, opcode, splits) {
                check_lanes(instruction)?;
                scan.rules.push((instruction, rule));
            } else if opcode == Opcode::Freeze && (splits || !self.legalizer.options.freeze) {
                scan.freezes.push(instruction);
            } else if opcode == Opcode::Alloca && Some(instruction.block()) != entry {
                scan.late_allocas.push(instruction);
            }
        }
        Ok(scan)
    }

    /// `splits` says whether the instruction makes or takes a value that is split.
    #[inline]
    fn rule_for(&mut self, instruction: Value<'c>, opcode: Opcode, splits: bool) -> Option<Rule> {
        use Opcode::*;
        let legalizer = self.legalizer;
        if splits && opcode != Phi && instruction.operands().any(is_expression) {
            return Some(Rule::Modify(expand_expressions));
        }
        if splits && let Some(rule) = bfloats::rule(instruction, opcode) {
            return Some(rule);
        }
        match opcode {
            Call => self.call_rule(instruction, splits),
            Load | Store if instruction.ordering() == Ordering::NotAtomic => {
                memory::access_rule(legalizer, instruction, opcode == Load, splits)
            }
            Load | Store | AtomicRMW | AtomicCmpXchg => atomics::rule(legalizer, instruction),
            Alloca => memory::alloca_rule(legalizer, instruction),
            GetElementPtr => memory::address_rule(legalizer, instruction),
            Switch => switches::rule(legalizer, instruction),
            ExtractElement | InsertElement => vectors::access_rule(legalizer, instruction, splits),
            ShuffleVector => splits.then_some(Rule::Replace(vectors::shuffle)),
            BitCast => conversions::bitcast_rule(instruction, splits),
            Select if self.selects_handle(instruction) || choices::is_long(instruction.ty()) => {
                Some(Rule::Replace(choices::select_by_branching))
            }
            Br if choices::has_one_target_twice(instruction) => {
                Some(Rule::ReplaceVoid(choices::branch_always))
            }
            Phi | Freeze | Ret | Br | ExtractValue | InsertValue => None,
            _ if splits && lanes::is_lanewise(instruction, opcode) => {
                Some(Rule::Replace(lanes::scalarize))
            }
            UDiv | SDiv | URem | SRem if splits => Some(Rule::Replace(integers::divide)),
            Mul if splits && integers::is_long_product(instruction) => {
                Some(Rule::Replace(integers::multiply))
            }
            _ if opcode.is_cast() => conversions::rule(legalizer, instruction, opcode),
            _ => booleans::rule(legalizer, instruction, opcode),
        }
    }

    fn selects_handle(&mut self, select: Value<'c>) -> bool {
        self.handles.within(select.ty())
            || (!self.handle_selects.is_empty() && self.handle_selects.remove(&select))
    }

    fn call_rule(&mut self, call: Value<'c>, splits: bool) -> Option<Rule> {
        let Some(callee) = call.called_function() else {
            let options = self.legalizer.options;
            return assembly::rule(call).filter(|_| !options.inline_assembly && !options.refuse);
        };
        if !splits && self.kept_callees.contains(&callee) {
            return None;
        }
        let name = callee.intrinsic_name();
        let rule = name.and_then(|name| intrinsics::rule(self.legalizer, call, name, splits));
        if rule.is_none() && !name.is_some_and(intrinsics::rule_depends_on_arguments) {
            self.kept_callees.insert(callee);
        }
        rule
    }
}

fn is_expression(value: Value<'_>) -> bool {
    value.kind() == ValueKind::Expression
}

/// Turns constant expressions into instructions, as only those can be split. Taking a constant
/// vector or aggregate apart may uncover them.
fn expand_expressions(site: &Site<'_, '_>) {
    let user = site.instruction;
    for (index, operand) in (0..).zip(user.operands()) {
        if is_expression(operand) {
            user.set_operand(index, operand.expand_before(user));
        }
    }
}

/// Puts in front of a call to an intrinsic the call that fits its changed arguments.
pub fn call_matching_overload<'c>(legalizer: &Legalizer<'_, 'c>, call: Value<'c>) -> Value<'c> {
    let args: Vec<_> = call.args().collect();
    Site::new(legalizer, &Pending::default(), call).repeat(call.ty(), &args)
}
