//! Types and constants.

use error::Result;

use super::types::Type;
use super::{Operation, Validator};
use crate::{Inst, Op};

impl<'m> Validator<'m> {
    pub(super) fn declaration(&self, inst: Inst<'m>) -> Result<()> {
        let ty = self.result_type(inst);
        let is_data =
            |&id: &u32| !matches!(self.types.named(id).op, Op::TypeVoid | Op::TypeFunction);
        match (inst.op(), inst.operands()) {
            (Op::TypeArray, [element, length]) => {
                ensure!(is_data(element), "its elements must be data");
                ensure!(
                    self.types.of(*length).op == Op::TypeInt
                        && self.is_constant(*length)
                        && self.constant(*length) != Some(0),
                    "its length must be a constant above zero"
                );
            }
            (Op::TypeStruct, members) | (Op::TypeFunction, [_, members @ ..]) => {
                ensure!(members.iter().all(is_data), "its parts must be data");
            }
            (Op::TypeImage, operands) => self.image_type(operands)?,
            (Op::TypeSampledImage, &[image]) => self.sampled_image_type(self.types.named(image))?,
            (Op::TypeCooperativeMatrixKHR, &[component, ..]) => {
                let is_number =
                    matches!(self.types.named(component).op, Op::TypeInt | Op::TypeFloat);
                ensure!(is_number, "its components must be numbers");
            }
            (Op::ConstantNull, _) => {
                ensure!(ty.has_null, "{} has no null", self.types.describe(ty));
            }
            (Op::Undef, _) => ensure!(ty.op != Op::TypeVoid, "void has no values"),
            (Op::SpecConstant, _) => {
                ensure!(matches!(ty.op, Op::TypeInt | Op::TypeFloat), "it must be a number");
            }
            (Op::ConstantComposite | Op::SpecConstantComposite, members) => {
                self.constant_members(inst.op(), ty, members)?;
            }
            (Op::SpecConstantOp, [op, operands @ ..]) => {
                ensure!(Op(*op).is_constant_operation(), "SPIR-V computes no constant that way");
                self.computation(Operation { op: Op(*op), result: ty, operands })?;
            }
            _ => {}
        }
        Ok(())
    }

    fn constant_members(&self, op: Op, ty: Type<'m>, members: &[u32]) -> Result<()> {
        for &member in members {
            let member_op = self.op_of(member);
            let is_specialized = matches!(
                member_op,
                Op::SpecConstant
                    | Op::SpecConstantTrue
                    | Op::SpecConstantFalse
                    | Op::SpecConstantComposite
                    | Op::SpecConstantOp
            );
            ensure!(
                (member_op == Op::Undef || self.is_constant(member))
                    && (op == Op::SpecConstantComposite || !is_specialized),
                "an Op{member_op} cannot be a member"
            );
        }
        self.members(ty, members)
    }
}
