//! An instruction has the operands that the grammar lists, no more, and each is of its kind.

use error::Result;

use super::Validator;
use crate::operands::Operand;
use crate::{
    Decoration, Expected, Id, Inst, InstructionSet, Op, OperandKind, Quantifier, Section,
    StorageClass, memory_access,
};

impl<'m> Validator<'m> {
    pub(super) fn form(&self, inst: Inst<'m>) -> Result<()> {
        let grammar = inst.grammar()?;
        let ids = match (inst.op(), inst.operands()) {
            // The most frequent instructions need no walk of the grammar.
            (Op::Name, _) => return Ok(()),
            (Op::Decorate, &[_, kind, _]) if kind == Decoration::Alignment.0 => return Ok(()),
            // The grammar lacks this decoration's operand for pointers.
            (Op::Decorate, &[_, kind, _]) if kind == Decoration::SingleElementVectorINTEL.0 => {
                return Ok(());
            }
            (Op::Load, [ids @ .., memory_access::ALIGNED, _]) if ids.len() == 1 => ids,
            (Op::Store, [ids @ .., memory_access::ALIGNED, _]) if ids.len() == 2 => ids,
            (Op::Variable, &[class]) if class == StorageClass::Function.0 => return Ok(()),
            (Op::Constant, [_, ..]) => return Ok(()),
            (Op::CompositeExtract, words @ [_, ..]) => &words[..1],
            (Op::CompositeInsert | Op::VectorShuffle, words @ [_, _, ..]) => &words[..2],
            (Op::ExtInst, _)
                if let Some((op, ids)) = self.opencl_instruction(inst)
                    && let Some(entry) = OperandKind::ClOp.entry(op.0)
                    && entry.capabilities().is_empty()
                    && are_all_ids(entry.operands(), ids.len()) =>
            {
                ids
            }
            (_, ids) if are_all_ids(grammar.operands, ids.len()) => ids,
            _ => return self.walk(inst),
        };
        ids.iter().try_for_each(|&id| self.id(inst, id))
    }

    fn walk(&self, inst: Inst<'m>) -> Result<()> {
        let context = self.index.context(inst);
        if inst.op() == Op::ExtInst && context.set != Some(InstructionSet::OpenCl) {
            return Ok(());
        }
        // This follows the walk, which takes operands beyond the grammar's as literals.
        let mut expected = Expected::of(inst.op(), context.set);
        let mut verdict = Ok(());
        let is_complete = inst.walk(context, |operand| {
            if verdict.is_ok() {
                verdict = self.operand(inst, operand, &mut expected);
            }
        });
        ensure!(is_complete, "it has too few operands");
        verdict
    }

    fn operand(&self, inst: Inst<'m>, operand: Operand<'m>, expected: &mut Expected) -> Result<()> {
        let (kind, value) = (operand.kind, operand.words[0]);
        ensure!(!expected.is_exhausted(), "it has too many operands");
        expected.next_kind();
        if kind.is_id() {
            return self.id(inst, value);
        }
        expected.saw(kind, value);
        let mut known = None;
        for entry in kind.parts(value) {
            known = Some(known.unwrap_or(0) | entry.value);
            if kind != OperandKind::Capability {
                self.enabled(entry)?;
            }
        }
        let is_known = match kind {
            // Extensions add bits to these masks that the grammar lacks.
            OperandKind::CooperativeMatrixOperands
            | OperandKind::MatrixMultiplyAccumulateOperands => true,
            _ if kind.is_mask() => known.unwrap_or(0) == value,
            _ => known.is_some() || kind.entries().is_empty(),
        };
        ensure!(is_known, "{value} is no {kind:?}");
        Ok(())
    }

    #[inline]
    fn id(&self, user: Inst<'m>, id: u32) -> Result<()> {
        let Some(def) = self.index.def(Id(id)) else {
            return Err(super::broken(format_args!("it uses {}, which is not defined", Id(id))));
        };
        if def.op() == Op::SampledImage && user.op().section() == Section::Function {
            ensure!(def.offset() > self.block, "a sampled image must be made in its own block");
            let may_take =
                matches!(user.op(), Op::ImageSampleExplicitLod | Op::Image | Op::CopyObject);
            ensure!(may_take, "only an image instruction can take a sampled image");
        }
        Ok(())
    }
}

/// Whether the grammar takes this many operands, and all of them are plain ids.
#[inline]
fn are_all_ids(operands: crate::Operands, count: usize) -> bool {
    let is_id =
        |operand: &(OperandKind, Quantifier)| *operand == (OperandKind::IdRef, Quantifier::One);
    match operands {
        [
            required @ ..,
            (OperandKind::IdRef | OperandKind::PairIdRefIdRef, Quantifier::ZeroOrMore),
        ] => count >= required.len() && required.iter().all(is_id),
        _ => count == operands.len() && operands.iter().all(is_id),
    }
}
