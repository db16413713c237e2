//! The rules for numbers that a signature cannot state, because they count bits or read constants.

use error::Result;

use super::types::Type;
use super::{Operation, Validator};
use crate::{Capability, GroupOperation, Op, Version, order};

impl<'m> Validator<'m> {
    #[inline]
    pub(super) fn numbers(&self, operation: Operation<'m>) -> Result<()> {
        let Operation { op, result, operands } = operation;
        if op.is_convergent() && op.name().is_some_and(|name| name.starts_with("GroupNonUniform")) {
            let value = operands.get(1).filter(|_| op == Op::GroupNonUniformAllEqual);
            self.standard_floats(value.map_or(result, |&value| self.types.of(value)))?;
        }
        match (op, operands) {
            (Op::Bitcast, &[source]) => self.bitcast(self.types.of(source), result)?,
            (Op::ReadClockKHR, _) => ensure!(
                matches!((result.lanes, result.width), (1, 64) | (2, 32)),
                "the result must be one integer of 64 bits, or two of 32"
            ),
            (Op::GroupNonUniformRotateKHR, &[_, _, _, cluster]) => ensure!(
                self.constant(cluster).is_none_or(u64::is_power_of_two),
                "the size of a cluster must be a power of two"
            ),
            (_, &[_, kind, _]) if op.is_non_uniform_arithmetic() => ensure!(
                kind != GroupOperation::ClusteredReduce.0,
                "a clustered reduction needs the size of a cluster"
            ),
            _ if result.op == Op::TypeVector && op.is_atomic() => ensure!(
                self.declares(Capability::AtomicFloat16VectorNV)
                    && (result.component_op, result.width) == (Op::TypeFloat, 16)
                    && matches!(result.lanes, 2 | 4),
                "the result must be a scalar, or with SPV_NV_shader_atomic_fp16_vector 2 or 4 halves"
            ),
            (_, &[_, _, success, failure, ..]) if op.is_compare_exchange() => {
                let bits = |id| self.constant(id).unwrap_or(0) as u32;
                ensure!(
                    !order::is_stronger(bits(failure), bits(success)),
                    "failure cannot be ordered more strongly than success"
                );
            }
            (_, &[vector, ..]) if op.is_dot_product() => {
                let vector = self.types.of(vector);
                let is_packed = vector.lanes == 1;
                let has_format = operands.len() > 2 + usize::from(op.is_accumulating_dot_product());
                ensure!(
                    !is_packed || vector.width == 32 && has_format,
                    "scalar operands must have 32 bits, and a packed vector format"
                );
                ensure!(
                    result.width >= if is_packed { 8 } else { vector.width },
                    "the result must be as wide as a component of the operands"
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// Only Intel's extension lets `OpenCL.std` and the non-uniform instructions take `bfloat`.
    pub(super) fn standard_floats(&self, ty: Type<'m>) -> Result<()> {
        let has_encoding =
            ty.component_op == Op::TypeFloat && self.types.named(ty.component).operands.len() > 1;
        ensure!(
            !has_encoding || self.declares(Capability::BFloat16ArithmeticINTEL),
            "it takes only the floats of IEEE 754"
        );
        Ok(())
    }

    fn bitcast(&self, from: Type<'m>, to: Type<'m>) -> Result<()> {
        let holds_address = |ty: Type<'m>| {
            let is_pair = ty.component_op == Op::TypeInt && ty.lanes > 1 && ty.width == 32;
            ty.is_pointer()
                || ty.op == Op::TypeInt
                || is_pair && self.module.version() >= Version::V1_5
        };
        let bits = |ty: Type<'m>| (u64::from(ty.width) * u64::from(ty.lanes.max(1)), ty.lanes == 0);
        let fits = if from.is_pointer() || to.is_pointer() {
            holds_address(from) && holds_address(to)
        } else if from.component_op.is_pointer_type() || to.component_op.is_pointer_type() {
            from.lanes == to.lanes
        } else {
            from.is_numeric() && to.is_numeric() && bits(from) == bits(to)
        };
        ensure!(
            fits,
            "it cannot make {} of {}",
            self.types.describe(to),
            self.types.describe(from)
        );
        Ok(())
    }
}
