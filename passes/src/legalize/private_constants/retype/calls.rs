//! Calls, with the arguments that their callees will take.

use error::{Kind, Result};
use ir::{Builder, Function, Slot, Value, space};

use super::super::generic::is_copied;
use super::super::is_annotation_text;
use super::{Retyper, is_private_pointer};

impl<'c> Retyper<'_, 'c> {
    /// Returns the call that is to replace this one, if its signature changes.
    pub(super) fn fit_call(&mut self, call: Value<'c>) -> Result<Option<Value<'c>>> {
        let old_signature = call.call_type();
        let old_params = old_signature.params();
        let mut args = Vec::new();
        for (index, arg) in (0..).zip(call.args()) {
            args.push(if is_annotation_text(call, index) {
                arg
            } else if is_copied(call, index)
                && old_params.get(index as usize).is_some_and(|&ty| is_private_pointer(ty))
            {
                private_copy(self, call, index)
            } else if self.argument_moves(call, index) {
                self.moved(arg, call)
            } else {
                self.address(arg)
            });
        }
        let fixed = &args[..old_params.len()];
        let params: Vec<_> = fixed.iter().map(|arg| arg.ty()).collect();
        let signature = call.ty().function(&params, old_signature.is_variadic());

        let builder = Builder::before(call);
        let mut callee = call.callee();
        if self.retyped.contains(&callee) {
            // Functions stay in address space 0.
            callee = builder.to_space(callee, space::PRIVATE);
        }
        if signature == old_signature {
            for (index, operand) in (0..).zip(args.into_iter().chain([callee])) {
                if operand != call.operand(index) {
                    call.set_operand(index, operand);
                }
            }
            return Ok(None);
        }
        if let Some((text, constraints, has_side_effects)) = callee.as_inline_asm() {
            callee = signature.inline_asm(&text, &constraints, has_side_effects);
        } else if let Some(name) = call.called_function().and_then(Function::intrinsic_name) {
            let why = "This intrinsic cannot take the address of a constant in address space 0.";
            let overload = self.legalizer.module.intrinsic_of_type(name, signature);
            callee = *overload.ok_or_else(|| call.error(Kind::InvalidInstruction, why))?;
        }
        let new = builder.call_value(signature, callee, &args);
        new.set_convention(call.convention());
        new.copy_attributes(call);
        Ok(Some(new.copy_flags(call).copy_attachments(call)))
    }

    fn argument_moves(&self, call: Value<'c>, index: u32) -> bool {
        let all_move = self.plan.space == space::GENERIC;
        match call.called_function().filter(|callee| callee.value_type() == call.call_type()) {
            // An intrinsic takes an address of any space, unless its result is made of it.
            Some(callee) if callee.intrinsic_name().is_some() => {
                let is_address = call.operand(index).ty().is_pointer();
                all_move && (!is_address || self.retyped.contains(&call))
            }
            Some(callee) => callee.param(index).is_some_and(|param| self.moves(param)),
            None => all_move,
        }
    }
}

/// An argument that is passed by value must be in private memory.
fn private_copy<'c>(retyper: &Retyper<'_, 'c>, call: Value<'c>, index: u32) -> Value<'c> {
    let source = retyper.address(call.operand(index));
    let slot = Slot::Param(index);
    let ty = call.attribute(slot, "byval").and_then(|attribute| attribute.ty());
    let Some(ty) = ty.filter(|_| !is_private_pointer(source.ty())) else { return source };
    let builder = Builder::before(call);
    let alignment = call.attribute(slot, "align").map_or(0, |attribute| attribute.int() as u32);
    let copy = builder.temporary(ty).aligned(alignment);
    let module = retyper.legalizer.module;
    let size = module.size_type().const_int(module.size_of(ty));
    let args = [copy, source, size, ty.cx().const_bool(false)];
    let signature = ty.cx().void().function(&args.map(Value::ty), false);
    let memcpy = module.intrinsic_of_type("memcpy", signature).expect("any pointers will do");
    builder.call(memcpy, &args);
    copy
}
