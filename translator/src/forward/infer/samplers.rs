//! SPIR 1.2 passes samplers as `i32`.

use ir::{Module, Opcode, Value};
use passes::spirv_call::handle;
use spirv::Op;

use super::signatures::kernel_handle;
use super::{Typing, direct_callee};
use crate::forward::callees::Callee;

impl<'c> Typing<'c> {
    /// Gives the sampler type to each integer that flows from or to a place that has it.
    pub(super) fn find_integer_samplers(&mut self, module: &Module<'c>) {
        let cx = module.cx();
        let mut pending = Vec::new();
        let handle = handle::plain(cx, Op::TypeSampler);
        let sampler = self.arena.fixed(handle);
        for function in module.functions() {
            for (index, param) in (0..).zip(function.params()).filter(|(_, p)| p.ty() == cx.i32()) {
                match self.callees.get(&function) {
                    Some(Callee::Instruction(callee))
                        if callee.wants(index as usize, param, &mut self.arena)
                            == Some(sampler) =>
                    {
                        pending.extend(function.calls().iter().map(|call| call.operand(index)));
                    }
                    None if kernel_handle(function, index) == Some(handle) => pending.push(param),
                    _ => {}
                }
            }
        }
        while let Some(value) = pending.pop() {
            let ty = if value.is(Opcode::Alloca) {
                self.arena.pointer_like(value.ty(), sampler)
            } else {
                sampler
            };
            if !value.is_constant() && self.values.insert(value, ty).is_none() {
                self.has_integer_samplers = true;
                add_neighbours(value, &mut pending);
            }
        }
    }
}

/// The values that must have the type of this one, and the allocas that hold it.
fn add_neighbours<'c>(value: Value<'c>, found: &mut Vec<Value<'c>>) {
    let slot = |pointer: Value<'c>| Some(pointer).filter(|pointer| pointer.is(Opcode::Alloca));
    match (value.opcode(), value.as_parameter()) {
        (Some(Opcode::Load), _) => found.extend(slot(value.operand(0))),
        (Some(Opcode::Phi), _) => found.extend(value.operands()),
        (Some(Opcode::Select), _) => found.extend(value.operands().skip(1)),
        (_, Some((function, index))) => {
            let args = function.calls().into_iter().map(|call| call.args().nth(index as usize));
            found.extend(args.flatten());
        }
        _ => {}
    }
    let is_slot = value.is(Opcode::Alloca);
    for used in value.uses() {
        let user = used.user();
        match user.opcode() {
            Some(Opcode::Load) => found.push(user),
            Some(Opcode::Store) if is_slot => found.push(user.operand(0)),
            Some(Opcode::Store) => found.extend(slot(user.operand(1))),
            Some(Opcode::Phi | Opcode::Select) if !is_slot => found.push(user),
            Some(Opcode::Call) if !is_slot => {
                let callee = direct_callee(user).filter(|callee| !callee.is_declaration());
                found.extend(callee.and_then(|callee| callee.param(used.index())));
            }
            _ => {}
        }
    }
}
