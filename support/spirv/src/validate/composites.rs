//! Making composites, and taking them apart.

use error::Result;

use super::types::Type;
use super::{Operation, Validator, broken, limits};
use crate::{Capability, Id, MAX_MEMBERS, Op, Version};

/// The lane of an `OpVectorShuffle` that has no source.
const UNDEFINED_LANE: u32 = u32::MAX;

impl<'m> Validator<'m> {
    #[inline]
    pub(super) fn composite(&self, operation: Operation<'m>) -> Result<()> {
        let Operation { op, result, operands } = operation;
        let ty = |&value: &u32| self.types.of(value);
        match (op, operands) {
            (Op::CompositeExtract, [whole, path @ ..]) => self.part(ty(whole), path, result),
            (Op::CompositeInsert, [part, whole, path @ ..]) => self.part(ty(whole), path, ty(part)),
            (Op::CompositeConstruct, parts) if result.op == Op::TypeVector => {
                ensure!(
                    parts.len() > 1
                        && parts.iter().all(|part| ty(part).component == result.component)
                        && parts.iter().map(|part| u64::from(ty(part).lanes)).sum::<u64>()
                            == u64::from(result.lanes),
                    "two or more operands must supply the components of the result"
                );
                Ok(())
            }
            // Compatibility: SYCL fills a matrix with the address of a wrapped `bfloat16`, for the
            // drivers that have Intel's instructions. The Khronos test cooperative_matrix_apply.ll does.
            (Op::CompositeConstruct, [filler])
                if result.op == Op::TypeCooperativeMatrixKHR
                    && ty(filler).is_pointer()
                    && self.declares(Capability::CooperativeMatrixInvocationInstructionsINTEL) =>
            {
                Ok(())
            }
            (Op::CompositeConstruct, members) => self.members(result, members),
            (Op::CompositeConstructReplicateEXT, [member]) => {
                let count = if result.op == Op::TypeStruct { self.length(result) } else { Some(1) };
                for position in 0..count.unwrap_or(1) {
                    ensure!(
                        self.member(result, position)? == ty(member),
                        "each member must have the operand's type"
                    );
                }
                Ok(())
            }
            (Op::CompositeConstructContinuedINTEL, _) => {
                Err(broken(format_args!("it continues nothing")))
            }
            (Op::CooperativeMatrixLengthKHR, &[matrix]) => {
                ensure!(
                    self.types.named(matrix).op == Op::TypeCooperativeMatrixKHR,
                    "the operand must be the type of a cooperative matrix"
                );
                Ok(())
            }
            (Op::VectorExtractDynamic, _) => {
                ensure!(result.id == result.component, "the result must be a scalar");
                Ok(())
            }
            (Op::VectorShuffle, [first, second, lanes @ ..]) => {
                let sources = ty(first).lanes.saturating_add(ty(second).lanes);
                ensure!(
                    lanes.len() == result.lanes as usize
                        && lanes.iter().all(|&lane| lane < sources || lane == UNDEFINED_LANE),
                    "it must choose a component of the operands for each one of the result"
                );
                Ok(())
            }
            (Op::CopyLogical, [source]) => {
                let source = ty(source);
                ensure!(
                    source != result
                        && source.op == result.op
                        && matches!(source.op, Op::TypeStruct | Op::TypeArray)
                        && self.length(source) == self.length(result),
                    "the result must be another type of the operand's structure"
                );
                Ok(())
            }
            (Op::Select, [condition, ..]) => self.select(result, ty(condition)),
            _ => Ok(()),
        }
    }

    fn select(&self, result: Type<'m>, condition: Type<'m>) -> Result<()> {
        let takes_composites = self.module.version() >= Version::V1_4;
        let can_choose = match result.op {
            Op::TypeBool | Op::TypeInt | Op::TypeFloat | Op::TypeVector => true,
            Op::TypeArray | Op::TypeStruct => takes_composites,
            _ => result.is_pointer(),
        };
        ensure!(can_choose, "it cannot choose between values of {}", self.types.describe(result));
        ensure!(
            condition.lanes == result.lanes || condition.lanes == 1 && takes_composites,
            "the condition must have as many components as the result"
        );
        Ok(())
    }

    /// Checks that literal indexes lead from a composite to a part of this type.
    fn part(&self, mut whole: Type<'m>, path: &[u32], part: Type<'m>) -> Result<()> {
        ensure!(!path.is_empty(), "it needs an index");
        limits::indexes(path.len())?;
        for &index in path {
            let is_inside = self.length(whole).is_none_or(|length| u64::from(index) < length);
            ensure!(is_inside, "the index {index} is out of bounds");
            whole = self.member(whole, index.into())?;
        }
        let describe = |ty| self.types.describe(ty);
        ensure!(whole == part, "the indexes select {}, not {}", describe(whole), describe(part));
        Ok(())
    }

    /// Checks that values are the members of a composite, in order.
    pub(super) fn members(&self, whole: Type<'m>, members: &[u32]) -> Result<()> {
        let is_aggregate = matches!(whole.op, Op::TypeStruct | Op::TypeArray);
        ensure!(is_aggregate || whole.id != whole.component, "the result must be a composite");
        // One value fills a whole cooperative matrix.
        let length = if whole.lanes == 0 { Some(1) } else { self.length(whole) };
        let is_continued =
            members.len() as u64 >= MAX_MEMBERS && self.declares(Capability::LongCompositesINTEL);
        ensure!(
            is_continued || length.is_none_or(|length| length == members.len() as u64),
            "it must have one operand for each member of the result"
        );
        for (position, &member) in (0..).zip(members) {
            let wanted = self.member(whole, position)?;
            ensure!(
                self.types.of(member) == wanted,
                "member {position} must be {}, but is {}",
                self.types.describe(wanted),
                self.types.describe(self.types.of(member))
            );
        }
        Ok(())
    }

    /// The number of members, where the type states it.
    fn length(&self, ty: Type<'m>) -> Option<u64> {
        match (ty.op, ty.operands) {
            (Op::TypeVector, _) => Some(ty.lanes.into()),
            (Op::TypeArray, &[_, length]) => self.constant(length),
            (Op::TypeStruct, _) => Some(self.struct_parts(ty).map(|it| it.len() as u64).sum()),
            _ => None,
        }
    }

    /// The type of a member. Only in a struct does the position matter.
    pub(super) fn member(&self, whole: Type<'m>, position: u64) -> Result<Type<'m>> {
        let member = match whole.op {
            Op::TypeStruct => self.struct_member(whole, position),
            Op::TypeArray | Op::TypeRuntimeArray => whole.operands.first().copied(),
            _ => Some(whole.component).filter(|&component| component != whole.id),
        };
        let missing =
            || broken(format_args!("{} has no member {position}", self.types.describe(whole)));
        member.map(|member| self.types.named(member)).ok_or_else(missing)
    }

    fn struct_member(&self, ty: Type<'m>, position: u64) -> Option<u32> {
        let mut position = usize::try_from(position).ok()?;
        for part in self.struct_parts(ty) {
            match part.get(position) {
                Some(&member) => return Some(member),
                None => position -= part.len(),
            }
        }
        None
    }

    /// The members in a struct's declaration, and in each instruction that continues it.
    fn struct_parts(&self, ty: Type<'m>) -> impl Iterator<Item = &'m [u32]> {
        let end = self.index.def(Id(ty.id)).map_or(usize::MAX, |declaration| declaration.end());
        let rest = self.module.instructions_from(end);
        let continued = rest.take_while(|inst| inst.op() == Op::TypeStructContinuedINTEL);
        std::iter::once(ty.operands).chain(continued.map(|inst| inst.operands()))
    }
}
