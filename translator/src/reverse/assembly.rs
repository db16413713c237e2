//! Inline assembly.

use error::Result;
use ir::{Slot, Value};
use spirv::{Decoration, Op};

use super::attributes::Attributes;
use super::calls::{mark_unknown_callee, signature};
use super::instructions::Step;
use super::{Reverse, ensure, first_ids, ids, invalid};

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn assembly_call(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [id] = first_ids(step.args)?;
        let operands = &step.args[1..];
        let def = self.def(id)?;
        let (Op::AsmINTEL, [_type, _target, strings @ ..]) = (def.op(), def.operands()) else {
            return Err(invalid("the first operand must be an OpAsmINTEL"));
        };
        let (text, rest) = spirv::string(strings);
        let (constraints, _) = spirv::string(rest);
        let args = self.arguments(operands)?;
        let signature = signature(step.ty, &args)?;
        ensure(signature.fits_constraints(&constraints), "the constraints must suit the operands")?;
        let has_effects = self.outline.decorations(id).has(Decoration::SideEffectsINTEL);
        let assembly = signature.inline_asm(&text, &constraints, has_effects);
        let call = self.builder.call_value(signature, assembly, &args);
        call.add_attributes(&self.element_types(&constraints, operands)?);
        mark_unknown_callee(call);
        Ok(call)
    }

    /// LLVM must be told what each operand in memory holds. Its constraint has a `*`.
    fn element_types(&mut self, constraints: &str, operands: &[u32]) -> Result<Attributes<'c>> {
        // Direct outputs (`=`) and clobbers (`~`) take no argument.
        let of_arguments = constraints
            .split(',')
            .filter(|constraint| constraint.contains('*') || !constraint.starts_with(['=', '~']));
        let mut attributes = Attributes::new();
        for (index, (id, constraint)) in (0..).zip(ids(operands).zip(of_arguments)) {
            if constraint.contains('*') {
                let ty = self.pointee_type(id)?.unwrap_or(self.cx.i8());
                attributes.push((Slot::Param(index), self.cx.type_attribute("elementtype", ty)));
            }
        }
        Ok(attributes)
    }
}
