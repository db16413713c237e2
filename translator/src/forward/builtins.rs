//! SPIR-V calls, whose arguments are an instruction's operands in the grammar's order.

use error::{Error, Kind, Result};
use ir::{FastMath, Function, Slot, Value, space};
use passes::spirv_call::{Operation, handle};
use spirv::{ClOp, Decoration, Expected, Extension, Id, Op, OperandKind, Version, image_operands};

use super::body::{Destination, Outcome};
use super::callees::{Instruction, Yields};
use super::infer::{Shape, Ty};
use super::instructions::untranslatable;
use super::{Emitter, Words};

/// Whether the instruction cannot take an untyped pointer.
fn needs_typed_pointer(operation: Operation) -> bool {
    match operation {
        Operation::OpenCl(op) => op.needs_typed_pointer(),
        Operation::Core(op) => op.needs_typed_pointer(),
        Operation::Variable(_) => false,
    }
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn call_instruction(
        &mut self,
        call: Value<'c>,
        function: Function<'c>,
        callee: &Instruction,
    ) -> Result<Option<Outcome>> {
        let op = self.opcode(call, callee.operation)?;
        let mut operands = Words::new();
        match (op, callee.operation) {
            (Op::SpecConstant, _) => return self.spec_constant(call).map(Some),
            // The `unreachable` that follows writes it.
            (Op::AbortKHR, _) => return Ok(None),
            (Op::FunctionCall, _) => {
                return Ok(Some(Outcome::Defined(self.call_function(call, function)?)));
            }
            (Op::ExtInst, Operation::OpenCl(number)) => {
                let number = self.without_special_values(number).unwrap_or(number);
                operands.extend(words![self.opencl, number.0])
            }
            _ => {}
        }
        self.arguments(call, callee, op, &mut operands)?;
        if op == Op::UntypedPrefetchKHR && callee.operation != Operation::Core(op) {
            self.count_bytes(call, callee, &mut operands)?;
        }
        if op.is_compare_exchange() {
            self.order_success(call, &mut operands)?;
        }
        self.extend_texels(call, callee, op, &mut operands);
        if op.grammar().is_some_and(|grammar| !grammar.has_result) {
            self.emit_void(op, &operands);
            return Ok(None);
        }

        let ty = callee.stored_result.unwrap_or_else(|| self.typing.type_of(call));
        let outcome = if op == Op::SpecConstantComposite {
            Outcome::Reused(self.spec_composite(call, callee, ty, &operands)?)
        } else if op == Op::SpecConstantOp {
            Outcome::Defined(self.spec_operation(call, ty, &operands)?)
        } else {
            Outcome::Defined(self.emit_with_result(call, callee, op, ty, operands)?)
        };
        let id = outcome.id();
        if callee.saturated && !matches!(op, Op::SatConvertSToU | Op::SatConvertUToS) {
            self.decorate(id, Decoration::SaturatedConversion, &[]);
        }
        if let Some(mode) = callee.rounding {
            self.decorate(id, Decoration::FPRoundingMode, &[mode.0]);
        }
        if matches!(op, Op::ExtInst | Op::FmaKHR) && call.ty().scalar().is_float() {
            let mut flags = call.fast_math().0 | excluded_classes(function);
            if let Operation::OpenCl(number) = callee.operation
                && self.without_special_values(number).is_some()
            {
                flags |= FastMath::NO_NANS.0 | FastMath::NO_INFS.0;
            }
            self.fast_math(id, op, FastMath(flags));
        }
        let Some(ty) = callee.stored_result else { return Ok(Some(outcome)) };
        let place = self.pointer_to(call.operand(0), ty)?;
        self.emit_void(Op::Store, &words![place, id]);
        Ok(None)
    }

    /// The opcode that the target has for an operation. `FunctionCall` leaves it to the driver.
    fn opcode(&mut self, call: Value<'c>, operation: Operation) -> Result<Op> {
        let op = match operation {
            Operation::Core(op) => op,
            Operation::OpenCl(ClOp::fma) if self.allows(Extension::KHR_fma) => Op::FmaKHR,
            Operation::OpenCl(ClOp::prefetch) if self.allows(Extension::KHR_untyped_pointers) => {
                Op::UntypedPrefetchKHR
            }
            Operation::OpenCl(ClOp::printf) => {
                self.check_format(call)?;
                return Ok(Op::ExtInst);
            }
            _ => return Ok(Op::ExtInst),
        };
        Ok(match op {
            Op::AtomicCompareExchangeWeak => Op::AtomicCompareExchange,
            // A call cannot pass the base type that an untyped chain needs. `chain` finds that type,
            // and makes the opcode untyped again.
            Op::UntypedAccessChainKHR => Op::AccessChain,
            Op::UntypedInBoundsAccessChainKHR => Op::InBoundsAccessChain,
            Op::UntypedPtrAccessChainKHR => Op::PtrAccessChain,
            Op::UntypedInBoundsPtrAccessChainKHR => Op::InBoundsPtrAccessChain,
            Op::LessOrGreater if self.target.max_version >= Version::V1_5 => Op::FOrdNotEqual,
            Op::ReadPipeBlockingINTEL | Op::WritePipeBlockingINTEL
                if !self.target.permits_op(op) =>
            {
                Op::FunctionCall
            }
            _ => op,
        })
    }

    fn check_format(&mut self, call: Value<'c>) -> Result<()> {
        if call.args().next().and_then(|format| format.ty().space()) == Some(space::CONSTANT) {
            return Ok(());
        }
        let extension = Extension::EXT_relaxed_printf_string_address_space;
        if !self.allows(extension) {
            // Compatibility: the Khronos test non-constant-printf.ll expects these words.
            let message = format!(
                "Either {extension} extension should be allowed to translate this module, because \
                 this LLVM module contains the printf function with format string, whose address \
                 space is not equal to 2 (constant)."
            );
            return Err(Error::new(Kind::RequiresExtension, message).needing(extension.name()));
        }
        self.builder.require_extension(extension);
        Ok(())
    }

    /// Appends the arguments as ids or as literals, whichever the grammar expects.
    fn arguments(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        op: Op,
        operands: &mut Words,
    ) -> Result<()> {
        let mut expected = match callee.operation {
            Operation::OpenCl(number) => Expected::of_operands(number.operands()),
            _ => Expected::of(op, None),
        };
        let skipped = usize::from(callee.stored_result.is_some());
        for (position, arg) in call.args().enumerate().skip(skipped) {
            let kind = expected.next_kind();
            if kind.is_id() {
                operands.push(self.argument(call, callee, op, position, arg)?.0);
                continue;
            }
            let literal = arg.as_int().ok_or_else(|| {
                untranslatable(format!("Argument {} must be a constant integer.", position + 1))
            })?;
            if kind != OperandKind::LiteralInteger {
                expected.saw(kind, literal as u32);
            }
            operands.push(literal as u32);
        }
        if !expected.is_satisfied() {
            let message = "The instruction needs more arguments.";
            return Err(Error::new(Kind::InvalidNumberOfOperands, message));
        }
        Ok(())
    }

    fn argument(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        op: Op,
        position: usize,
        arg: Value<'c>,
    ) -> Result<Id> {
        if op == Op::CooperativeMatrixLengthKHR {
            return self.plain_id(arg.ty());
        }
        if !arg.ty().is_pointer() && op != Op::SampledImage && op != Op::VmeImageINTEL {
            let id = self.value(arg)?;
            let is_number =
                op.condition_operand() == Some(position) && !arg.ty().scalar().is_bool();
            return if is_number {
                self.is_nonzero(Destination::Body, id, arg.ty())
            } else {
                Ok(id)
            };
        }
        if let Some(function) = arg.strip_casts().as_function().filter(|_| op.takes_function()) {
            return self.function_id(function);
        }
        let wanted = match callee.yields {
            Yields::SamePointee | Yields::Pointee if position == 0 => {
                let to = match callee.yields {
                    Yields::Pointee => self.typing.type_of(call),
                    _ => self.pointee_of(call),
                };
                return self.pointer_to(arg, to);
            }
            _ => callee.wants(position, arg, &mut self.typing.arena),
        };
        // Names from before OpenCL 2.0 do not say how an image is accessed, and metadata does.
        let found = self.typing.type_of(arg);
        let mut ty = wanted.filter(|_| self.typing.arena.handle(found).is_none()).unwrap_or(found);

        // Compatibility: these take pointers to bytes, and the Khronos tests kernel_query.ll and
        // subgroup_buffer_prefetch.ll expect `i8` to be declared under untyped pointers too.
        if op == Op::EnqueueKernel || op.is_enqueue_query() || op == Op::SubgroupBlockPrefetchINTEL
        {
            self.plain_id(self.cx.i8())?;
        }
        match self.typing.arena.shape(ty) {
            _ if self.is_untyped(ty) && needs_typed_pointer(callee.operation) => {
                ty = self.typing.arena.typed(ty)
            }
            // A wide number is passed by its address.
            Shape::Pointer { to, .. } if op.has_arbitrary_precision() => {
                let pointer = self.value_as(arg, ty)?;
                return self.emit(Op::Load, to, &[pointer.0]);
            }
            _ => {}
        }
        self.value_as(arg, ty)
    }

    /// The untyped prefetch counts bytes, where OpenCL's counts elements.
    fn count_bytes(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        operands: &mut Words,
    ) -> Result<()> {
        let element = callee.wants(0, call.operand(0), &mut self.typing.arena);
        let element = element.and_then(|pointer| self.typing.arena.pointee(pointer));
        if let Some(Shape::Plain(element)) = element.map(|ty| self.typing.arena.shape(ty)) {
            let count = call.operand(1).ty();
            let size = self.value(count.const_int(self.module.size_of(element)))?;
            let ty = self.fixed(count);
            operands[1] = self.emit(Op::IMul, ty, &words![operands[1], size])?.0;
        }
        Ok(())
    }

    /// C++ lets a compare-exchange fail with a stronger order than it succeeds with. SPIR-V does
    /// not, so success takes the order of failure.
    fn order_success(&mut self, call: Value<'c>, operands: &mut Words) -> Result<()> {
        use spirv::memory_semantics::{
            CROSS_WORKGROUP_MEMORY, SEQUENTIALLY_CONSISTENT, WORKGROUP_MEMORY,
        };
        use spirv::order::{ALL, is_stronger};
        const STRONGEST: u32 = SEQUENTIALLY_CONSISTENT | WORKGROUP_MEMORY | CROSS_WORKGROUP_MEMORY;
        const SUCCESS: usize = 2;
        let bits = |position| Some(call.args().nth(position)?.as_int()? as u32);
        let success = bits(SUCCESS);
        let failure = bits(SUCCESS + 1).unwrap_or(0);
        if is_stronger(failure, success.unwrap_or(0)) {
            // An order that is known only at run time may be any.
            let raised = success.map_or(STRONGEST, |bits| bits & !ALL | failure);
            operands[SUCCESS] = self.u32_constant(raised)?.0;
        }
        Ok(())
    }

    /// Since 1.4 an image instruction can say whether its integer texels are signed.
    fn extend_texels(&self, call: Value<'c>, callee: &Instruction, op: Op, operands: &mut Words) {
        use image_operands::{SAMPLE, SIGN_EXTEND, ZERO_EXTEND};
        let Some(position) = op.image_mask_operand() else { return };
        let Some(is_signed) = callee.signed_texels else { return };
        let texel = match op.texel_operand() {
            Some(texel) => call.operand(texel as u32).ty(),
            None => call.ty(),
        };
        let mask = operands.get(position).copied().unwrap_or(0);
        if !texel.scalar().is_int()
            || self.target.max_version < Version::V1_4
            || mask & (SIGN_EXTEND | ZERO_EXTEND) != 0
        {
            return;
        }
        // Compatibility: a multisampled read is signed unless it says otherwise. The Khronos test
        // OpImageReadMS.ll expects the mask `Sample` alone.
        if is_signed && mask & SAMPLE != 0 {
            return;
        }
        operands.resize(operands.len().max(position + 1), 0);
        operands[position] |= if is_signed { SIGN_EXTEND } else { ZERO_EXTEND };
    }

    fn spec_composite(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        ty: Ty,
        members: &[u32],
    ) -> Result<Id> {
        let args = call.args().skip(usize::from(callee.stored_result.is_some()));
        let mut constants = Words::new();
        for (arg, &id) in args.zip(members) {
            if !arg.is_constant() && !self.constants.is_specialized(Id(id)) {
                let why = "The members of a specialization constant must be constants.";
                return Err(untranslatable(why));
            }
            constants.push(self.as_member(arg, Id(id))?.0);
        }
        let ty = self.type_id(ty)?;
        Ok(self.declare_composite(Op::SpecConstantComposite, ty, &constants))
    }

    /// Emits the instruction, whose result the declaration gives the type `ty`.
    fn emit_with_result(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        op: Op,
        ty: Ty,
        operands: Words,
    ) -> Result<Id> {
        match op {
            Op::SampledImage | Op::VmeImageINTEL => {
                let ty = self.wrapped_image(call, callee, op).unwrap_or(ty);
                self.emit(op, ty, &operands)
            }
            _ if op.is_access_chain() => {
                let base = call.operand(0);
                let stated = callee.wants(0, base, &mut self.typing.arena);
                let source = stated.and_then(|pointer| self.typing.arena.pointee(pointer));
                let source = source.unwrap_or_else(|| self.pointee_of(base));
                self.chain(Destination::Body, op, (base.ty(), source), ty, operands)
            }
            _ if op.yields_condition()
                && call.ty().scalar().int_bits().is_some_and(|bits| bits > 1) =>
            {
                let flag = self.fixed(call.ty().with_scalar(self.cx.bool()));
                let condition = self.emit(op, flag, &operands)?;
                self.widen_bool(Destination::Body, condition, call.ty(), call.ty().is_vector())
            }
            _ => self.emit(op, ty, &operands),
        }
    }

    /// The type of an image with its sampler follows from the image, whatever is declared.
    fn wrapped_image(&mut self, call: Value<'c>, callee: &Instruction, op: Op) -> Option<Ty> {
        let stated = callee.wants(0, call.operand(0), &mut self.typing.arena);
        let found = self.typing.type_of(call.operand(0));
        let image =
            self.typing.arena.handle(found).or_else(|| self.typing.arena.handle(stated?))?;
        let type_op =
            if op == Op::SampledImage { Op::TypeSampledImage } else { Op::TypeVmeImageINTEL };
        let wrapped =
            handle::target_type(self.cx, type_op, &image.target_types(), &image.target_ints());
        Some(self.fixed(wrapped))
    }
}

/// The flags that follow from `nofpclass` on the result and on all floating-point parameters.
fn excluded_classes(function: Function<'_>) -> u32 {
    const NAN: u64 = 0x3;
    const INFINITE: u64 = 0x204;
    let of = |slot| function.attribute(slot, "nofpclass").map_or(0, |found| found.int());
    let result = of(Slot::Result);
    if result == 0 {
        return 0;
    }
    let mut common = result;
    for (index, param) in (0..).zip(function.params()) {
        if param.ty().scalar().is_float() {
            common &= of(Slot::Param(index));
        }
    }
    let mut flags = 0;
    if common & NAN == NAN {
        flags |= FastMath::NO_NANS.0;
    }
    if common & INFINITE == INFINITE {
        flags |= FastMath::NO_INFS.0;
    }
    flags
}
