//! Follows pointers forward, to the instructions that may access memory through them.

use std::collections::BTreeSet;

use ir::{Module, Opcode, Slot, Value, ValueKind};
use rustc_hash::FxHashSet;

/// How many pointers to pointers are followed. Unoptimised code keeps each pointer in a variable.
const MAX_DEPTH: u32 = 3;

/// Where some pointers, and those derived from them, may go.
#[derive(Default)]
pub struct Flow<'c> {
    /// The loads, stores and copies of the memory behind them. A copy may be listed twice.
    pub accesses: Vec<Value<'c>>,
    /// The calls that let code outside the module read that memory, or copy it with `byval`.
    pub foreign_calls: Vec<Value<'c>>,
    /// Whether one goes where it cannot be followed, so that `accesses` may lack some.
    pub escapes: bool,
    /// The address spaces that they are cast to, and their own.
    pub spaces: BTreeSet<u32>,

    /// Each value with its depth: the number of loads that lead from it to one of the pointers.
    pending: Vec<(Value<'c>, u32)>,
    seen: FxHashSet<(Value<'c>, u32)>,
}

impl<'c> Flow<'c> {
    pub fn of(module: &Module<'c>, pointers: impl IntoIterator<Item = Value<'c>>) -> Self {
        let mut flow = Self::default();
        for pointer in pointers {
            flow.follow(pointer, 0);
        }
        while let Some((value, depth)) = flow.pending.pop() {
            for used in value.uses() {
                flow.visit(module, used.user(), used.index(), depth);
            }
        }
        flow
    }

    fn follow(&mut self, value: Value<'c>, depth: u32) {
        if depth == 0 {
            self.spaces.extend(value.ty().space());
        }
        if self.seen.insert((value, depth)) {
            self.pending.push((value, depth));
        }
    }

    /// Looks at a user whose operand `index` is a followed value.
    fn visit(&mut self, module: &Module<'c>, user: Value<'c>, index: u32, depth: u32) {
        use Opcode::*;
        match user.opcode() {
            Some(BitCast | AddrSpaceCast | GetElementPtr | Phi | Select | Freeze) => {
                self.follow(user, depth);
            }
            Some(ICmp) => {}
            Some(Load) if depth == 0 => self.accesses.push(user),
            Some(Load) if user.ty().is_pointer() => self.follow(user, depth - 1),
            Some(Store) if index == 0 => self.follow_into(module, user.operand(1), depth + 1),
            Some(Store) if depth == 0 => self.accesses.push(user),
            Some(Store) => {}
            Some(Call) => self.visit_call(user, index, depth),
            Some(Ret) => {
                // The function stands for its results, so its calls are listed once.
                let function = user.function();
                if self.seen.insert((*function, depth)) {
                    let calls = function.calls();
                    self.escapes |= calls.len() != function.uses().len();
                    for call in calls {
                        self.follow(call, depth);
                    }
                }
            }
            _ => self.escapes = true,
        }
    }

    /// Follows the variable into which a pointer is stored.
    fn follow_into(&mut self, module: &Module<'c>, address: Value<'c>, depth: u32) {
        let variable = passes::Address::of(module, address).base;
        let is_variable = variable.is(Opcode::Alloca) || variable.kind() == ValueKind::Global;
        if is_variable && depth <= MAX_DEPTH {
            self.follow(variable, depth);
        } else {
            self.escapes = true;
        }
    }

    fn visit_call(&mut self, call: Value<'c>, index: u32, depth: u32) {
        let Some(callee) = call.called_function() else {
            self.escapes = true;
            return;
        };
        match callee.intrinsic_name() {
            Some("memcpy" | "memmove" | "memset") if depth == 0 => self.accesses.push(call),
            Some("ptr.annotation") => self.follow(call, depth),
            Some("lifetime.start" | "lifetime.end" | "var.annotation") => {}
            _ if depth == 0
                && (callee.is_declaration() || call.has_attribute(Slot::Param(index), "byval")) =>
            {
                self.foreign_calls.push(call);
            }
            _ => match callee.param(index) {
                Some(param) if !callee.is_declaration() => self.follow(param, depth),
                _ => self.escapes = true,
            },
        }
    }
}

/// Whether an instruction reads memory, and through which operand.
pub fn source_operand(instruction: Value<'_>) -> Option<u32> {
    if instruction.is(Opcode::Load) {
        return Some(0);
    }
    matches!(instruction.called_function()?.intrinsic_name()?, "memcpy" | "memmove").then_some(1)
}
