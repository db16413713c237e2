//! Sends each instruction to its subject.

use error::Result;
use ir::{Builder, Opcode, Type, TypeKind, Value};
use spirv::{Id, Inst, InstructionSet, Op, Section, StorageClass, image_operands};

use super::fates::admit_mask;
use super::outline::Decorations;
use super::{Reverse, ensure, first_ids};
use crate::fates::spirv::{IMAGE_OPERANDS, SELECTION_CONTROLS};

/// An instruction, or the operation in an `OpSpecConstantOp`, taken apart.
pub struct Step<'m, 'c> {
    pub inst: Inst<'m>,
    pub op: Op,
    pub result: Option<Id>,
    /// The result's type, or void.
    pub ty: Type<'c>,
    /// The result's decorations.
    pub decorations: Decorations<'m>,
    /// The operands after the result.
    pub args: &'m [u32],
}

impl Step<'_, '_> {
    pub fn is_constant(&self) -> bool {
        self.inst.op().section() == Section::Global
    }

    /// The id of the result's type.
    pub fn type_id(&self) -> Option<Id> {
        self.inst.result_type()
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// The instruction set of an extended instruction, if it is a known one.
    fn instruction_set(&self, inst: Inst<'m>) -> Option<InstructionSet> {
        self.index.set(Id(inst.operand(0)?))
    }

    /// Whether an instruction is one of `OpenCL.std`.
    fn is_opencl(&self, inst: Inst<'m>) -> bool {
        inst.op() == Op::ExtInst && self.instruction_set(inst) == Some(InstructionSet::OpenCl)
    }

    /// Whether an instruction in a function leaves what the function does as it is.
    pub(super) fn has_no_effect(&self, inst: Inst<'m>) -> bool {
        let is_debug_info = inst.op().section() == Section::ExtInst && !self.is_opencl(inst);
        is_debug_info || inst.op() == Op::Nop
    }

    #[inline]
    pub(super) fn step(&mut self, inst: Inst<'m>) -> Result<Step<'m, 'c>> {
        let op = inst.op();
        let has_value = op.grammar().is_some_and(|form| form.has_result_type && form.has_result);
        if has_value && let &[ty, id, ref args @ ..] = inst.words() {
            let ty = self.ty(Id(ty))?;
            let decorations = self.outline.decorations(Id(id));
            return Ok(Step { inst, op, result: Some(Id(id)), ty, decorations, args });
        }
        let decorations = Decorations::default();
        Ok(Step { inst, op, result: None, ty: self.void, decorations, args: inst.operands() })
    }

    /// Translates the next instruction of the current function.
    pub(super) fn instruction(&mut self, inst: Inst<'m>) -> Result<()> {
        match inst.op() {
            Op::Function => {
                let is_own = inst.result().is_some_and(|id| self.is_in(id));
                ensure(is_own, "a function must end before the next begins")?;
                return self.begin_debug_function();
            }
            Op::FunctionParameter => {
                let is_first = self.body()?.blocks.current().is_none();
                return ensure(is_first, "parameters must come before any block");
            }
            Op::Label => {
                let [label] = first_ids(inst.words())?;
                return self.begin_block(label);
            }
            Op::Line | Op::NoLine => return self.debug_instruction(inst),
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR if !self.is_opencl(inst) => {
                let has_set = self.instruction_set(inst).is_some();
                ensure(has_set, "the first operand must be an instruction set")?;
                return self.debug_instruction(inst);
            }
            Op::SelectionMerge => {
                return admit_mask(&SELECTION_CONTROLS, inst.operand(1).unwrap_or(0));
            }
            Op::Nop | Op::CompositeConstructContinuedINTEL => return Ok(()),
            Op::Variable | Op::UntypedVariableKHR
                if inst.operand(0) == Some(StorageClass::Function.0) => {}
            Op::ExtInst => {}
            // Whatever belongs outside functions is made at its first use.
            op if op.section() != Section::Function => return Ok(()),
            _ => {}
        }
        ensure(self.body()?.blocks.open().is_some(), "this instruction must be in a block")?;
        let step = self.step(inst)?;
        let value = match self.operation(&step)? {
            Some(value) => Some(value),
            None => self.statement(&step)?,
        };
        let Some((id, value)) = step.result.zip(value) else { return Ok(()) };
        if step.ty == self.void && value.ty() == self.void {
            self.decorate(&step, value)?;
            return Ok(());
        }
        self.record(id, &step, value)
    }

    /// The value of an instruction that a constant may be made of too, or `None` for any other.
    pub(super) fn operation(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        let is_opaque = step.ty.kind() == TypeKind::Target && !step.is_constant();
        Ok(Some(match step.op {
            Op::AccessChain
            | Op::InBoundsAccessChain
            | Op::PtrAccessChain
            | Op::InBoundsPtrAccessChain
            | Op::UntypedAccessChainKHR
            | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR
            | Op::UntypedInBoundsPtrAccessChainKHR => self.access_chain(step)?,
            Op::Select => self.select(step)?,
            Op::CompositeExtract => self.extract(step)?,
            Op::CompositeConstructReplicateEXT => self.replicate(step)?,
            Op::Bitcast => self.bitcast(step)?,
            Op::ConvertFToU
            | Op::ConvertFToS
            | Op::ConvertSToF
            | Op::ConvertUToF
            | Op::UConvert
            | Op::SConvert
            | Op::FConvert => self.convert(step)?,
            Op::ConvertPtrToU
            | Op::ConvertUToPtr
            | Op::PtrCastToGeneric
            | Op::GenericCastToPtr
            | Op::PtrCastToCrossWorkgroupINTEL
            | Op::CrossWorkgroupCastToPtrINTEL => self.convert_pointer(step)?,
            // The rest are calls if they give a cooperative matrix.
            _ if is_opaque => return Ok(None),
            Op::CompositeInsert => self.insert(step)?,
            Op::CompositeConstruct => self.construct(step)?,
            Op::VectorShuffle => self.shuffle(step)?,
            Op::VectorTimesScalar
            | Op::MatrixTimesScalar
            | Op::VectorTimesMatrix
            | Op::MatrixTimesVector
            | Op::MatrixTimesMatrix
            | Op::OuterProduct
            | Op::Transpose => self.linear_algebra(step)?,
            Op::SNegate | Op::FNegate | Op::Not | Op::LogicalNot => self.unary(step)?,
            _ => return self.binary(step),
        }))
    }

    /// Any other instruction, and its value if it has one.
    fn statement(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        Ok(Some(match step.op {
            Op::Load => self.load(step)?,
            Op::Store => self.store(step)?,
            Op::Variable
            | Op::UntypedVariableKHR
            | Op::VariableLengthArrayINTEL
            | Op::UntypedVariableLengthArrayINTEL => self.variable(step)?,
            Op::CopyMemory | Op::CopyMemorySized => self.copy_memory(step)?,
            Op::LifetimeStart | Op::LifetimeStop => return self.lifetime(step),
            Op::MaskedGatherINTEL => self.gather(step)?,
            Op::MaskedScatterINTEL => self.scatter(step)?,
            Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => self.compare_pointers(step)?,
            Op::SizeOf => self.size_of(step)?,
            Op::Phi => self.phi(step)?,
            Op::LoopMerge | Op::LoopControlINTEL => {
                self.record_loop_control(step)?;
                return Ok(None);
            }
            Op::Branch
            | Op::BranchConditional
            | Op::Switch
            | Op::Return
            | Op::ReturnValue
            | Op::AbortKHR
            | Op::Unreachable => self.terminator(step)?,
            Op::FreezeKHR => self.freeze(step)?,
            Op::CopyObject | Op::CopyLogical => self.copy(step)?,
            Op::VectorExtractDynamic | Op::VectorInsertDynamic => self.dynamic_lane(step)?,
            Op::FunctionCall => self.direct_call(step)?,
            Op::FunctionPointerCallINTEL => self.indirect_call(step)?,
            Op::AsmCallINTEL => self.assembly_call(step)?,
            Op::IAddCarry | Op::ISubBorrow => self.with_carry(step)?,
            Op::BitReverse
            | Op::FmaKHR
            | Op::AssumeTrueKHR
            | Op::ExpectKHR
            | Op::ArithmeticFenceEXT
            | Op::SaveMemoryINTEL
            | Op::RestoreMemoryINTEL => self.intrinsic_instruction(step)?,
            Op::FPGARegINTEL => self.fpga_register(step)?,
            Op::ClampConvertFToFINTEL
            | Op::ClampConvertFToSINTEL
            | Op::StochasticRoundFToFINTEL
            | Op::ClampStochasticRoundFToFINTEL
            | Op::ClampStochasticRoundFToSINTEL => self.convert_small_float(step)?,
            Op::Image => self.image(step)?,
            op => {
                let mask = op.image_mask_operand().and_then(|at| step.args.get(at));
                let mask = mask.copied().unwrap_or(0);
                admit_mask(&IMAGE_OPERANDS, mask)?;
                let value = self.builtin(step)?;
                if mask & image_operands::NONTEMPORAL != 0 && value.is(Opcode::Call) {
                    value.set_metadata("spirv.nontemporal", self.cx.int_node(&[1]));
                }
                value
            }
        }))
    }

    /// Builds what stays an instruction in a function, even if its operands are constants.
    #[inline]
    pub(super) fn unfolded(
        &self,
        step: &Step<'m, 'c>,
        build: impl FnOnce(&Builder<'c>) -> Value<'c>,
    ) -> Value<'c> {
        self.builder.set_folding(step.is_constant());
        let value = build(&self.builder);
        self.builder.set_folding(true);
        value
    }
}
