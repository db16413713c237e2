//! Functions, calls and branches.

use error::Result;

use super::Validator;
use super::types::Type;
use crate::{Id, Inst, Op, Version, loop_control};

impl<'m> Validator<'m> {
    pub(super) fn structure(&mut self, inst: Inst<'m>) -> Result<()> {
        match (inst.op(), inst.operands()) {
            (Op::Label, _) => self.block = inst.offset(),
            (Op::Function, _) => self.linkage(inst)?,
            (Op::FunctionEnd, _) => self.function = None,
            (Op::FunctionCall, [callee, arguments @ ..]) => self.call(inst, *callee, arguments)?,
            (Op::Phi, pairs) => {
                let ty = self.result_type(inst);
                ensure!(ty.op != Op::TypeSampledImage, "it cannot choose between sampled images");
                for &value in pairs.iter().step_by(2) {
                    self.same("each value", self.types.of(value), ty)?;
                }
            }
            (Op::BranchConditional, &[condition, yes, no, ..]) => {
                ensure!(self.types.of(condition).op == Op::TypeBool, "it needs a boolean");
                let may_be_same = self.module.version() < Version::V1_6;
                ensure!(yes != no || may_be_same, "since SPIR-V 1.6 its targets must differ");
            }
            (Op::AbortKHR, &[ty, _]) => {
                ensure!(
                    self.types.named(ty).is_concrete,
                    "the message must be numbers and typed pointers"
                );
            }
            (Op::Switch, &[selector, ..]) => {
                ensure!(self.types.of(selector).op == Op::TypeInt, "it needs an integer");
            }
            (Op::LoopMerge, &[merge, next, control, ..]) => {
                use loop_control::{DONT_UNROLL, PARTIAL_COUNT, PEEL_COUNT, UNROLL};
                ensure!(merge != next, "the merge block cannot be the continue target");
                ensure!(
                    control & DONT_UNROLL == 0
                        || control & (UNROLL | PEEL_COUNT | PARTIAL_COUNT) == 0,
                    "a loop cannot be both unrolled and not unrolled"
                );
            }
            (Op::ReturnValue, &[value]) if let Some(function) = self.function => {
                self.same("the value", self.types.of(value), self.result_type(function))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// A function is imported if, and only if, it has no body.
    fn linkage(&self, function: Inst<'m>) -> Result<()> {
        let mut rest = self.module.instructions_from(function.end()).map(Inst::op);
        let has_body = rest.find(|&op| op == Op::Label || op == Op::FunctionEnd) == Some(Op::Label);
        let is_imported = function.result().is_some_and(|id| self.annotations.is_imported(id.0));
        ensure!(has_body || is_imported, "a function without a body must be imported by a name");
        ensure!(!(has_body && is_imported), "a function with a body cannot be imported");
        Ok(())
    }

    fn call(&self, call: Inst<'m>, callee: u32, arguments: &[u32]) -> Result<()> {
        ensure!(!self.annotations.is_entry_point(callee), "an entry point cannot be called");
        let function = self.index.def(Id(callee)).filter(|def| def.op() == Op::Function);
        let signature = self.types.named(function.and_then(|it| it.operand(1)).unwrap_or(0));
        let [result, parameters @ ..] = signature.operands else {
            return Err(super::broken(format_args!("the callee must be a function")));
        };
        self.same("the result", self.result_type(call), self.types.named(*result))?;
        ensure!(arguments.len() == parameters.len(), "it needs {} arguments", parameters.len());
        for (&argument, &parameter) in arguments.iter().zip(parameters) {
            self.same("an argument", self.types.of(argument), self.types.named(parameter))?;
        }
        Ok(())
    }

    #[inline]
    fn same(&self, what: &str, found: Type<'m>, wanted: Type<'m>) -> Result<()> {
        let describe = |ty| self.types.describe(ty);
        ensure!(found == wanted, "{what} must be {}, but is {}", describe(wanted), describe(found));
        Ok(())
    }
}
