//! `llvm.*.annotation`, which decorates what it is given.

use error::Result;
use ir::{Value, ValueKind};
use spirv::{Extension, Id, Op};

use super::Emitter;
use super::body::Outcome;
use super::globals::string_at;
use super::instructions::untranslatable;
use crate::tables::text;

fn text_at(pointer: Value<'_>) -> Result<String> {
    string_at(pointer).ok_or_else(|| untranslatable("An annotation's text must be a constant."))
}

/// The integers that follow the text, as in `annotate("text", 1, 2)`.
fn arguments(pointer: Value<'_>) -> Option<Vec<String>> {
    let values = pointer.strip_casts().as_global()?.initializer()?;
    let number = |index| {
        let member = values.member(index)?;
        let number =
            if member.ty().is_bool() { member.as_int()? as i64 } else { member.as_signed()? };
        Some(number.to_string())
    };
    (0..values.ty().fields().count() as u64).map(number).collect()
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn global_annotations(&mut self) -> Result<()> {
        let list =
            self.module.global("llvm.global.annotations").and_then(|list| list.initializer());
        for entry in list.into_iter().flat_map(Value::operands) {
            let Some((object, text)) = entry.member(0).zip(entry.member(1)) else { continue };
            let object = object.strip_casts();
            let id = match object.as_function() {
                Some(function) => self.function_id(function)?,
                None if object.kind() == ValueKind::Global => self.variable_id(object)?,
                None => {
                    return Err(untranslatable("Only a function or a variable can be annotated."));
                }
            };
            self.annotate(id, &text_at(text)?, false);
        }
        Ok(())
    }

    /// The intrinsic's name says whether it is on a variable, a pointer or an integer.
    pub(super) fn annotation(&mut self, call: Value<'c>, name: &str) -> Result<Option<Outcome>> {
        let object = call.operand(0);
        let mut text = text_at(call.operand(1))?;
        let ty = self.typing.type_of(call);
        if text == text::FPGA_REG && self.allows(Extension::INTEL_fpga_reg) && !call.ty().is_void()
        {
            let id = self.value_as(object, ty)?;
            return Ok(Some(Outcome::Defined(self.emit(Op::FPGARegINTEL, ty, &[id.0])?)));
        }
        if text != text::FPGA_REG && name != "annotation" {
            if let Some(numbers) = call.args().nth(4).and_then(arguments)
                && !numbers.is_empty()
            {
                text = format!("{text}: {}", numbers.join(", "));
            }
            let id = self.value(annotated(object))?;
            self.annotate(id, &text, name == "ptr.annotation");
        }
        if !call.is_used() {
            return Ok(None);
        }
        // A cast that follows anyway makes ours needless, and each round trip would add another.
        let id = match call.only_user() {
            Some(user) if user.is(ir::Opcode::BitCast) => self.value(object)?,
            _ => self.value_as(object, ty)?,
        };
        Ok(Some(Outcome::Reused(id)))
    }

    fn annotate(&mut self, id: Id, text: &str, on_pointer: bool) {
        for (decoration, operands) in text::parse(text, on_pointer, self.target) {
            self.decorate(id, decoration, &operands);
        }
    }
}

/// What a pointer is, behind the casts of old IR and earlier annotations.
fn annotated(mut pointer: Value<'_>) -> Value<'_> {
    let is_annotation = |call: Value<'_>| {
        call.called_function().and_then(|callee| callee.intrinsic_name()) == Some("ptr.annotation")
    };
    // The bound stops a cycle in a block that is never reached.
    for _ in 0..super::MAX_NESTING {
        match pointer.opcode() {
            Some(ir::Opcode::BitCast) => pointer = pointer.operand(0),
            Some(ir::Opcode::Call) if is_annotation(pointer) => pointer = pointer.operand(0),
            _ => break,
        }
    }
    pointer
}
