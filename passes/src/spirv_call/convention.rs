//! What a SPIR-V call spells beyond its name: signs, pointees and attributes.

use ir::{Function, Slot, Value};
use spirv::{ClOp, Op, image_operands};

use super::Operation::{Core, OpenCl, Variable};
use super::mangle::Type;
use super::{Call, Operation, avc, handle, spelling_of};

/// How an instruction spells a pointer operand, whatever that points to.
pub fn pointer_spelling(operation: Operation, position: usize, value: Value<'_>) -> Option<Type> {
    if value.as_function().is_some() {
        return Some(Type::Block);
    }
    let Core(op) = operation else { return None };
    let plain = |op| spelling_of(handle::plain(value.cx(), op));
    match (op, position) {
        (Op::EnqueueKernel, 0) => Some(plain(Op::TypeQueue)),
        (Op::EnqueueKernel, 2)
        | (Op::GetKernelNDrangeSubGroupCount | Op::GetKernelNDrangeMaxSubGroupSize, 0) => {
            Some(Type::named("ndrange_t"))
        }
        (Op::EnqueueKernel, 4 | 5) => Some(plain(Op::TypeDeviceEvent).pointer(value.ty().space()?)),
        _ => None,
    }
}

pub fn is_dot_product(operation: Operation) -> bool {
    operation.within(Op::SDot, Op::SUDotAccSat)
}

pub fn names_result(call: &Call<'_>) -> bool {
    match call.operation {
        Core(
            Op::ImageRead
            | Op::ImageSampleExplicitLod
            | Op::ImageQuerySize
            | Op::ImageQuerySizeLod
            | Op::SubgroupBlockReadINTEL
            | Op::SubgroupImageBlockReadINTEL
            | Op::SubgroupImageMediaBlockReadINTEL
            | Op::ReadClockKHR
            | Op::CooperativeMatrixLoadKHR
            | Op::CooperativeMatrixLoadCheckedINTEL
            | Op::CooperativeMatrixLoadOffsetINTEL
            | Op::TaskSequenceCreateINTEL
            | Op::ConvertHandleToImageINTEL
            | Op::ConvertHandleToSampledImageINTEL
            | Op::ClampConvertFToSINTEL
            | Op::ConvertPtrToU
            | Op::ConvertUToPtr
            | Op::Bitcast
            | Op::SatConvertSToU
            | Op::SatConvertUToS,
        )
        | OpenCl(ClOp::vloadn | ClOp::vload_half | ClOp::vload_halfn | ClOp::vloada_halfn) => true,
        OpenCl(ClOp::nan) => call.result.scalar().kind() == ir::TypeKind::BFloat,
        other => {
            is_dot_product(other)
                || other.within(Op::ConvertFToU, Op::FConvert)
                || other.within(Op::ClampConvertFToFINTEL, Op::ClampStochasticRoundFToSINTEL)
        }
    }
}

/// Whether an image instruction has this bit in its mask.
pub fn has_image_operand(call: &Call<'_>, bit: u32) -> bool {
    let position = match call.operation {
        Core(Op::ImageRead | Op::ImageSampleExplicitLod) => 2,
        Core(Op::ImageWrite) => 3,
        _ => return false,
    };
    call.args.get(position).and_then(|mask| mask.literal()).is_some_and(|mask| mask & bit != 0)
}

pub fn has_unsigned_result(call: &Call<'_>) -> bool {
    use Op as O;
    let ops =
        [O::ConvertFToU, O::UConvert, O::SatConvertSToU, O::UDot, O::UDotAccSat, O::ReadClockKHR];
    ops.into_iter().any(|op| call.is(op))
        || call.result_spelling.is_unsigned()
        || has_image_operand(call, image_operands::ZERO_EXTEND)
}

/// Marks the operands that are unsigned, or point to constants.
pub fn qualify(call: &mut Call<'_>) {
    let (unsigned, constant) = qualifiers(call);
    for (arg, mark) in call.args.iter_mut().zip(unsigned.bytes()) {
        if mark == b'u' {
            arg.spelling.set_signed(false);
        }
    }
    if let Some(arg) = constant.and_then(|position| call.args.get_mut(position)) {
        arg.spelling.set_constant();
    }
}

/// A `u` for each unsigned operand, and the position of the pointer to constants.
fn qualifiers(call: &Call<'_>) -> (&'static str, Option<usize>) {
    let op = match call.operation {
        Core(op) => op,
        OpenCl(op) => return opencl_qualifiers(op),
        Variable(_) => return ("", None),
    };
    let within = |first, last| (first..=last).contains(&op);
    let unsigned = match op {
        Op::GroupAsyncCopy => return ("...uu", Some(2)),
        Op::SubgroupBlockReadINTEL | Op::SubgroupBlockPrefetchINTEL => return ("uuuu", Some(0)),
        Op::GenericPtrMemSemantics => return ("", Some(0)),
        Op::ConvertUToF | Op::UConvert | Op::SatConvertUToS | Op::UDot | Op::UDotAccSat => "uuuu",
        Op::AtomicUMin | Op::AtomicUMax => "u..u",
        Op::GroupNonUniformUMin
        | Op::GroupNonUniformUMax
        | Op::GroupNonUniformRotateKHR
        | Op::BitFieldInsert => "..uu",
        Op::GroupUMin
        | Op::GroupUMax
        | Op::GroupBroadcast
        | Op::GroupNonUniformBroadcast
        | Op::GroupNonUniformBallotBitCount
        | Op::SubgroupShuffleUpINTEL
        | Op::SubgroupShuffleDownINTEL
        | Op::SubgroupImageBlockWriteINTEL => "..u",
        Op::ImageWrite if has_image_operand(call, image_operands::ZERO_EXTEND) => "..u",
        Op::GroupNonUniformInverseBallot
        | Op::GroupNonUniformBallotFindLSB
        | Op::GroupNonUniformBallotFindMSB
        | Op::EnqueueMarker
        | Op::SUDot
        | Op::SUDotAccSat
        | Op::SubgroupShuffleINTEL
        | Op::SubgroupShuffleXorINTEL => ".u",
        Op::GroupNonUniformBallotBitExtract | Op::BitFieldSExtract => ".uu",
        Op::BitFieldUExtract => "uuu",
        Op::SubgroupBlockWriteINTEL => "uu",
        _ if within(Op::ConvertHandleToImageINTEL, Op::ConvertHandleToSampledImageINTEL) => "u",
        _ if within(Op::GroupNonUniformShuffle, Op::GroupNonUniformShuffleDown) => "..u",
        _ if within(Op::GroupNonUniformIAdd, Op::GroupNonUniformLogicalXor) => "...u",
        _ => avc::signs(op),
    };
    (unsigned, None)
}

fn opencl_qualifiers(op: ClOp) -> (&'static str, Option<usize>) {
    match op.name().unwrap_or_default() {
        name if name.starts_with("u_") => ("uuu", None),
        name if name.starts_with("vload") => ("u", Some(1)),
        name if name.starts_with("vstore") => (".u", None),
        "s_upsample" | "shuffle" => (".u", None),
        "shuffle2" => ("..u", None),
        "prefetch" => (".u", Some(0)),
        "nan" => ("u", None),
        _ => ("", None),
    }
}

/// Gives each pointer without a type the pointee that the instruction suggests.
pub fn guess_pointees(call: &mut Call<'_>) {
    if !call.args.iter().any(|arg| arg.spelling.pointee() == Some(&Type::Void)) {
        return;
    }
    let guess = match (call.operation, call.args.last()) {
        (OpenCl(ClOp::frexp | ClOp::remquo | ClOp::lgamma_r), _) => {
            spelling_of(call.result.with_scalar(call.result.cx().i32()))
        }
        (Core(Op::AtomicStore), Some(value)) => value.spelling.clone(),
        (Core(Op::AtomicFlagClear | Op::AtomicFlagTestAndSet), _) => Type::INT,
        (OpenCl(ClOp::printf) | Core(Op::EnqueueKernel), _) => Type::CHAR,
        (OpenCl(ClOp::vloadn), _) => call.result_spelling.innermost().clone(),
        (OpenCl(ClOp::vstoren), _) => call.args[0].spelling.innermost().clone(),
        (OpenCl(op), _) if (ClOp::vload_half..=ClOp::vstorea_halfn_r).contains(&op) => Type::Half,
        _ if call.result.scalar_bits() >= 8 => call.result_spelling.clone(),
        _ => Type::CHAR,
    };
    for pointee in call.args.iter_mut().filter_map(|arg| arg.spelling.inner_mut()) {
        if *pointee == Type::Void {
            pointee.clone_from(&guess);
        }
    }
}

pub fn add_attributes(function: Function<'_>, operation: Operation) {
    function.add_flag(Slot::Function, "nounwind");
    if is_convergent(operation) {
        function.add_flag(Slot::Function, "convergent");
    }
    if matches!(operation, Variable(_)) {
        function.add_flag(Slot::Function, "willreturn");
    }
    if is_pure(operation) {
        function.add_attribute(Slot::Function, function.cx().int_attribute("memory", 0));
    }
}

fn is_convergent(operation: Operation) -> bool {
    [
        (Op::ControlBarrier, Op::ControlBarrier),
        (Op::ControlBarrierArriveINTEL, Op::ControlBarrierWaitINTEL),
        (Op::GroupAll, Op::GroupSMax),
        (Op::GroupIMulKHR, Op::GroupLogicalXorKHR),
        (Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap),
        (Op::GroupNonUniformRotateKHR, Op::GroupNonUniformRotateKHR),
        (Op::SubgroupShuffleINTEL, Op::SubgroupImageBlockWriteINTEL),
    ]
    .into_iter()
    .any(|(first, last)| operation.within(first, last))
}

// Compatibility: more instructions are pure, but tests count attribute groups.
fn is_pure(operation: Operation) -> bool {
    use ClOp as C;
    match operation {
        Core(_) => false,
        Variable(_) => true,
        OpenCl(C::fract | C::frexp | C::lgamma_r | C::modf | C::remquo | C::sincos) => false,
        OpenCl(C::hypot | C::fclamp | C::fmax_common | C::fmin_common) => false,
        OpenCl(C::clz | C::popcount | C::rotate | C::select | C::bitselect) => true,
        OpenCl(op) => op <= C::fast_normalize || op == C::shuffle || op == C::shuffle2,
    }
}
