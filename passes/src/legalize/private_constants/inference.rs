//! Plans to put constants in constant memory, with all pointers that may hold their addresses.
//!
//! That is possible if those pointers never point to anything else, and are only read through.

use ir::{Function, Global, Module, Opcode, Slot, Value, space};
use rustc_hash::FxHashSet;

use super::escapes::private_pointers;
use super::retype::Plan;
use super::{Mentions, is_annotation_text};
use crate::legalize::regions::{Region, Regions, is_copy};

/// Moves all of `required` or nothing, and those of `optional` whose addresses meet theirs.
pub fn plan<'c>(
    module: &Module<'c>,
    required: &[Global<'c>],
    optional: &[Global<'c>],
) -> Option<Plan<'c>> {
    let mut regions = Regions::analyze(module);
    // Asking for the region of an aggregate merges those of its members, so that comes first.
    for operand in instructions(module).flat_map(Value::operands) {
        regions.of(operand);
    }
    let moving = required.iter().map(|constant| regions.of(**constant)).collect();
    let mut inference = Inference { regions, moving };
    if inference.is_seen_outside(module) || inference.may_pass_as_integers(module) {
        return None;
    }

    let mut constants = required.to_vec();
    constants.extend(optional.iter().filter(|constant| inference.moves(***constant)));
    let is_cast =
        |mention: &Value<'c>| mention.opcode().is_some_and(|op| op != Opcode::GetElementPtr);
    if Mentions::of(&constants).constants.iter().any(is_cast) {
        return None;
    }
    let values = inference.moving_values(module, &constants)?;
    Some(Plan { space: space::CONSTANT, home: space::CONSTANT, constants, values })
}

fn instructions<'c>(module: &Module<'c>) -> impl Iterator<Item = Value<'c>> + use<'c> {
    module.functions().flat_map(Function::instructions)
}

struct Inference<'c> {
    regions: Regions<'c>,
    /// The regions of the constants.
    moving: FxHashSet<Region>,
}

impl<'c> Inference<'c> {
    /// Whether a value, or a function's result, may hold the address of one of the constants.
    fn moves(&mut self, value: Value<'c>) -> bool {
        self.regions.holds_pointer(value) && self.moving.contains(&self.regions.of(value))
    }

    /// Where the pointers point that are stored at an address.
    fn contents_at(&mut self, address: Value<'c>) -> Option<Region> {
        let region = self.regions.of(address);
        self.regions.contents(region)
    }

    fn contents_move(&mut self, address: Value<'c>) -> bool {
        self.contents_at(address).is_some_and(|contents| self.moving.contains(&contents))
    }

    /// Whether code in another module may give or take such a pointer, but as a function's result.
    fn is_seen_outside(&mut self, module: &Module<'c>) -> bool {
        let mut shared = Vec::new();
        for function in module.functions().filter(|it| it.intrinsic_name().is_none()) {
            if function.is_declaration() {
                shared.extend(function.calls().into_iter().flat_map(|it| it.args().chain([it])));
            } else if !function.is_kernel() && !function.linkage().is_local() {
                shared.extend(function.params());
            }
        }
        let variables =
            module.globals().filter(|it| !it.is_read_only() && !it.linkage().is_local());
        shared.extend(variables.map(|variable| *variable));
        let mut imports = module.globals().filter(|global| global.is_declaration());
        imports.any(|import| self.contents_move(*import))
            || self.moving.contains(&self.regions.untracked())
            || !self.regions.reachable(shared.into_iter()).is_disjoint(&self.moving)
    }

    /// Whether the module may make a pointer of plain bits, which the regions do not follow.
    fn may_pass_as_integers(&mut self, module: &Module<'c>) -> bool {
        let mut pointers = private_pointers();
        let mut read_as_pointers = FxHashSet::default();
        let mut written_as_bits = FxHashSet::default();
        for it in instructions(module) {
            match it.opcode() {
                Some(Opcode::IntToPtr) if pointers.within(it.ty()) => return true,
                Some(Opcode::Load) if pointers.within(it.ty()) => {
                    read_as_pointers.extend(self.contents_at(it.operand(0)));
                }
                Some(Opcode::Store) => {
                    let value = it.operand(0);
                    if !value.is_constant() && !value.ty().scalar().is_pointer() {
                        written_as_bits.extend(self.contents_at(it.operand(1)));
                    }
                }
                _ => {}
            }
        }
        !read_as_pointers.is_disjoint(&written_as_bits)
    }

    /// What [`Plan::values`] holds. There is none if one of them cannot be a constant pointer.
    fn moving_values(
        &mut self,
        module: &Module<'c>,
        constants: &[Global<'c>],
    ) -> Option<FxHashSet<Value<'c>>> {
        let constants: FxHashSet<_> = constants.iter().collect();
        let mut values = FxHashSet::default();
        for global in module.globals() {
            if self.moves(*global) && !constants.contains(&global) {
                return None;
            }
            values.extend(self.contents_move(*global).then_some(*global));
        }
        for function in module.functions().filter(|function| !function.is_declaration()) {
            values.extend(self.moves(*function).then_some(*function));
            for (index, param) in (0..).zip(function.params()) {
                if !self.moves(param) {
                    continue;
                }
                if function.is_kernel() || function.has_attribute(Slot::Param(index), "byval") {
                    return None;
                }
                values.insert(param);
            }
            for instruction in function.instructions() {
                values.extend(self.instruction_moves(instruction)?.then_some(instruction));
            }
        }
        Some(values)
    }

    /// None if the instruction would have to take or give a constant pointer, and cannot.
    fn instruction_moves(&mut self, it: Value<'c>) -> Option<bool> {
        use Opcode::*;
        let result_moves = self.moves(it);
        let opcode = it.opcode()?;
        if opcode == Call {
            return self.can_move_arguments(it).then_some(result_moves);
        }
        let any_moves = result_moves || it.operands().any(|operand| self.moves(operand));
        match opcode {
            Load => Some(result_moves),
            Store if self.moves(it.operand(1)) => None,
            Store => Some(self.contents_move(it.operand(1))),
            Ret => Some(self.moves(*it.function())),
            _ if !any_moves => Some(false),
            ICmp => it.operands().all(|side| side.is_zero() || self.moves(side)).then_some(true),
            GetElementPtr | Phi | Select | Freeze | BitCast => Some(true),
            ExtractValue | InsertValue | ExtractElement | InsertElement | ShuffleVector => {
                Some(true)
            }
            _ => None,
        }
    }

    fn can_move_arguments(&mut self, call: Value<'c>) -> bool {
        let callee = call.called_function().filter(|it| it.value_type() == call.call_type());
        if callee.is_some_and(|it| !it.is_declaration() && !it.value_type().is_variadic()) {
            return true;
        }
        let is_only_read = |index| index == 1 && is_copy(call) || is_annotation_text(call, index);
        !self.moves(call)
            && (0..).zip(call.args()).all(|(index, arg)| is_only_read(index) || !self.moves(arg))
    }
}
