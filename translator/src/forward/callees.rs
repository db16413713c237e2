//! What a call of each declaration becomes. A name is read once, here.

use std::rc::Rc;

use ir::{Function, Slot, Type, Value};
use passes::spirv_call::{self, Name, Operation, handle, mangle};
use spirv::{BuiltIn, ClOp, FPRoundingMode, Op};

use super::infer::{Arena, Spellings, Ty};
use crate::tables::small_floats::Conversion;

#[derive(Clone)]
pub enum Callee {
    /// An `OpFunctionCall`.
    Function,
    /// The name is without `llvm.` and the overloads.
    Intrinsic(&'static str),
    Instruction(Rc<Instruction>),
    /// A load of a built-in variable.
    Variable(BuiltIn),
    /// An `OpConstantSampler` of this type.
    Sampler(Ty),
    Conversion(Conversion),
}

/// The declaration of a SPIR-V call.
pub struct Instruction {
    pub operation: Operation,
    pub saturated: bool,
    pub rounding: Option<FPRoundingMode>,
    /// Whether the texels of an image instruction are signed, if the name says.
    pub signed_texels: Option<bool>,
    /// The result's type, if it is stored through the first parameter.
    pub stored_result: Option<Ty>,
    pub yields: Yields,
    /// The type that each argument must have, where the instruction cares.
    params: Vec<Option<Ty>>,
}

/// What is known of a result that LLVM has as a pointer.
#[derive(Clone, Copy)]
pub enum Yields {
    Anything,
    Handle(Ty),
    /// A pointer to what the first operand points to.
    SamePointee,
    /// What the first operand points to.
    Pointee,
}

impl Callee {
    pub fn of<'c>(
        function: Function<'c>,
        spellings: &mut Spellings<'c>,
        arena: &mut Arena<'c>,
    ) -> Self {
        let full_name = function.name();
        if let Some(name) = function.intrinsic_name() {
            return Self::Intrinsic(name);
        }
        if full_name.starts_with("llvm.") {
            return Self::Intrinsic("");
        }
        if spirv_call::source_name(&full_name) == handle::SAMPLER_INITIALIZER
            && function.params().len() == 1
        {
            return Self::Sampler(arena.fixed(handle::plain(function.cx(), Op::TypeSampler)));
        }
        if let Some(conversion) = mangle::split_name(&full_name).and_then(Conversion::from_name) {
            return Self::Conversion(conversion);
        }
        let Some(name) = Name::parse(&full_name) else { return Self::Function };
        match name.operation {
            Operation::Variable(builtin) if name.is_mangled => Self::Variable(builtin),
            Operation::Variable(_) => Self::Function,
            Operation::Core(op) if !op.is_callable() => Self::Function,
            _ => Self::Instruction(Rc::new(Instruction::new(function, name, spellings, arena))),
        }
    }
}

impl Instruction {
    fn new<'c>(
        function: Function<'c>,
        name: Name,
        spellings: &mut Spellings<'c>,
        arena: &mut Arena<'c>,
    ) -> Self {
        let Name { operation, saturated, rounding, .. } = name;
        let op = match operation {
            Operation::Core(op) => op,
            _ => Op::ExtInst,
        };
        let has_pointer = function.params().any(|param| param.ty().is_pointer());
        let is_spelled = has_pointer || op.texel_operand().is_some();
        let spellings = if is_spelled { spellings.of(function) } else { &[] };
        let spelling = |index: usize| spellings.get(index)?.as_ref();
        let carried =
            |index: usize, name| function.attribute(Slot::Param(index as u32), name)?.ty();
        let stored_result = carried(0, "sret").map(|ty| arena.fixed(ty));

        let mut params = Vec::with_capacity(function.params().len());
        for (index, param) in function.params().enumerate() {
            if let Some(to) = carried(index, "sret").or_else(|| carried(index, "byval")) {
                let to = arena.fixed(to);
                params.push(Some(arena.pointer_like(param.ty(), to)));
                continue;
            }
            let operand = index - usize::from(stored_result.is_some());
            params.push(match by_instruction(function, operation, operand, param.ty(), arena) {
                Wanted::Type(ty) => Some(ty),
                Wanted::Fallback(ty) => {
                    by_spelling(spelling(index), param.ty(), arena).or(Some(ty))
                }
                Wanted::Spelled => by_spelling(spelling(index), param.ty(), arena),
                Wanted::Any => None,
            });
        }

        let unsigned_texels = match op.texel_operand() {
            Some(texel) => spelling(texel).map(mangle::Type::is_unsigned),
            None if op.image_mask_operand().is_some() => name
                .unsigned_result
                .or_else(|| Some(mangle::template_result(&function.name())?.is_unsigned())),
            None => None,
        };
        let signed_texels = unsigned_texels.map(|is_unsigned| !is_unsigned);
        let mut handle = spirv_call::result_handle(function.cx(), op);
        if handle.is_none() && function.result_type().is_pointer() {
            handle = spirv_call::named_result_handle(function.cx(), &function.name());
        }
        let yields = match handle {
            Some(handle) => Yields::Handle(arena.fixed(handle)),
            None if !has_pointer => Yields::Anything,
            None if op == Op::Load => Yields::Pointee,
            None if op.is_storage_class_cast() => Yields::SamePointee,
            None => Yields::Anything,
        };
        Self { operation, saturated, rounding, signed_texels, stored_result, yields, params }
    }

    /// The type that an argument must have, if the instruction cares.
    pub fn wants<'c>(&self, position: usize, arg: Value<'c>, arena: &mut Arena<'c>) -> Option<Ty> {
        let is_format = self.operation == Operation::OpenCl(ClOp::printf);
        match self.params.get(position) {
            Some(&wanted) if !is_format => wanted,
            _ => arg.ty().is_pointer().then(|| arena.fixed(arg.ty())),
        }
    }
}

/// What the mangled name says of a parameter that LLVM has as a pointer.
fn by_spelling<'c>(
    spelling: Option<&mangle::Type>,
    param: Type<'c>,
    arena: &mut Arena<'c>,
) -> Option<Ty> {
    let spelling = spelling.filter(|_| param.is_pointer())?;
    // A name that gives another address space was not made for this declaration. But SYCL spells
    // a generic pointer with none, which reads as private.
    if let mangle::Type::Pointer { space, .. } = spelling
        && param.space() != Some(*space)
        && (*space, param.space()) != (ir::space::PRIVATE, Some(ir::space::GENERIC))
        && spirv_call::handle_of(param.cx(), spelling).is_none()
    {
        return None;
    }
    arena.spelled(spelling, param)
}

/// The type that an instruction wants for an operand.
enum Wanted {
    Any,
    /// Whatever the mangled name says.
    Spelled,
    /// This, if the mangled name says nothing.
    Fallback(Ty),
    Type(Ty),
}

/// What the pointer of an instruction of `OpenCL.std` must point to, if its numbers decide that.
fn opencl_pointee(function: Function<'_>, operation: Operation) -> Option<Type<'_>> {
    let Operation::OpenCl(op) = operation else { return None };
    let cx = function.cx();
    let result = Some(function.result_type()).filter(|result| !result.is_void());
    match op {
        ClOp::fract | ClOp::modf | ClOp::sincos => result,
        ClOp::vloadn => Some(result?.scalar()),
        ClOp::vstoren => Some(function.param(0)?.ty().scalar()),
        _ if op.stores_integers() => Some(result?.with_scalar(cx.i32())),
        _ if op.accesses_halves() => Some(cx.half()),
        _ => None,
    }
}

/// What an instruction itself says of an operand that LLVM has as a pointer, or as an `i32`.
fn by_instruction<'c>(
    function: Function<'c>,
    operation: Operation,
    operand: usize,
    param: Type<'c>,
    arena: &mut Arena<'c>,
) -> Wanted {
    let cx = function.cx();
    let op = operation.core().unwrap_or(Op::ExtInst);
    if matches!(op, Op::SampledImage | Op::VmeImageINTEL) && operand == 1 {
        return Wanted::Type(arena.fixed(handle::plain(cx, Op::TypeSampler)));
    }
    let Some(space) = param.space().filter(|_| param.is_pointer()) else { return Wanted::Any };
    let value = |index| function.param(index).map_or(cx.i8(), Value::ty);
    let is_operand = |position| position == Some(operand);
    let takes_block = op == Op::EnqueueKernel || op.is_enqueue_query();

    let pointee = match (op, operand) {
        (Op::AtomicStore, 0) => Some(value(3)),
        (Op::Store | Op::PredicatedStoreINTEL, 0) => Some(value(1)),
        (Op::PredicatedLoadINTEL, 0) => Some(value(2)),
        (Op::ExtInst, _) => opencl_pointee(function, operation),
        (Op::GroupWaitEvents, 2) => Some(handle::plain(cx, Op::TypeEvent)),
        (_, 0) if op.is_atomic_flag() => Some(cx.i32()),
        (_, 0) if op.is_atomic_on_number() => Some(function.result_type()),
        _ if op.event_operands().is_some_and(|events| events.contains(&operand)) => {
            Some(handle::plain(cx, Op::TypeDeviceEvent))
        }
        _ if takes_block && is_operand(op.block_operands().map(|block| block.param)) => {
            Some(cx.i8())
        }
        _ => None,
    };
    if let Some(to) = pointee {
        let to = arena.fixed(to);
        return Wanted::Type(arena.pointer(space, to));
    }

    if is_operand(op.queue_operand()) {
        return Wanted::Fallback(arena.fixed(handle::plain(cx, Op::TypeQueue)));
    }
    if let Some((position, access)) = op.pipe_operand()
        && position == operand
    {
        return Wanted::Fallback(arena.fixed(handle::pipe(cx, access.0)));
    }
    match (op, operand) {
        (Op::Store, 1) => Wanted::Type(arena.fixed(param)),
        (Op::GroupAsyncCopy, 5) => Wanted::Fallback(arena.fixed(handle::plain(cx, Op::TypeEvent))),
        (Op::EnqueueKernel | Op::Load, _) => Wanted::Any,
        _ if op.is_storage_class_cast() => Wanted::Any,
        _ => Wanted::Spelled,
    }
}
