//! What a call of each declaration becomes. A name is read once, here.

use std::rc::Rc;

use ir::{Function, Slot, Type, Value};
use passes::builtins::Operation;
use passes::builtins::mangle::{self, split_name, template_result};
use spirv::{BuiltIn, ClOp, FPRoundingMode, Op, Section};

use super::infer::{Arena, Shape, Ty, spellings_of};
use crate::tables::small_floats::Conversion;
use crate::tables::types::SAMPLER_INITIALIZER;

const PREFIX: &str = "__spirv_";

#[derive(Clone)]
pub enum Callee {
    /// An `OpFunctionCall`.
    Function,
    /// The name is without `llvm.` and the overloads.
    Intrinsic(&'static str),
    Instruction(Rc<Instruction>),
    /// A load of a built-in variable.
    Variable(BuiltIn),
    /// A constant of this, the sampler type.
    Sampler(Ty),
    Conversion(Conversion),
}

/// A `__spirv_*` function.
pub struct Instruction {
    pub operation: Operation,
    pub saturated: bool,
    pub rounding: Option<FPRoundingMode>,
    /// Whether the texels of an image instruction are signed, if the name says.
    pub signed_texels: Option<bool>,
    /// The result's type, if it is stored through the first parameter.
    pub stored_result: Option<Ty>,
    pub yields: Yields,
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
    pub fn of<'c>(function: Function<'c>, arena: &mut Arena<'c>) -> Self {
        let full_name = function.name();
        if let Some(name) = function.intrinsic_name() {
            return Self::Intrinsic(name);
        }
        if full_name.starts_with("llvm.") {
            return Self::Intrinsic("");
        }
        let mangled = split_name(&full_name);
        let name = mangled.or(full_name.split('.').next()).unwrap_or_default();
        let takes_one = function.params().len() == 1;
        if name == SAMPLER_INITIALIZER && takes_one {
            return Self::Sampler(arena.fixed(handle(function, "Sampler")));
        }
        if let Some(conversion) = mangled.and_then(Conversion::from_name) {
            return Self::Conversion(conversion);
        }
        if let Some(builtin) = mangled.and_then(builtin_named) {
            return Self::Variable(builtin);
        }
        let operation = match name.strip_prefix(PREFIX) {
            Some(name) => operation_named(name),
            None => (name == "printf").then_some((Operation::OpenCl(ClOp::printf), "")),
        };
        operation.map_or(Self::Function, |(operation, suffixes)| {
            Self::Instruction(Rc::new(Instruction::new(function, operation, suffixes, arena)))
        })
    }
}

/// The built-in variable that a global or an unmangled function is named after.
pub fn builtin_named(name: &str) -> Option<BuiltIn> {
    BuiltIn::from_name(name.strip_prefix("__spirv_BuiltIn")?.split('.').next()?)
}

/// The instruction that a name starts with, and the suffixes that follow it.
fn operation_named(name: &str) -> Option<(Operation, &str)> {
    if let Some(name) = name.strip_prefix("ocl_") {
        let mut ends = [name.len()].into_iter().chain(name.rmatch_indices('_').map(|at| at.0));
        return ends.find_map(|end| {
            Some((Operation::OpenCl(ClOp::from_name(&name[..end])?), &name[end..]))
        });
    }
    let (name, suffixes) = name.split_once('_').unwrap_or((name, ""));
    let op = Op::from_name(name)?;
    let is_structure = op.is_terminator()
        || (Op::Function..=Op::Variable).contains(&op)
        || (Op::Phi..=Op::Label).contains(&op)
        || op == Op::ExtInst;
    let is_callable = matches!(op, Op::SpecConstant | Op::SpecConstantComposite)
        || op.section() == Section::Function && !is_structure;
    is_callable.then_some((Operation::Core(op), suffixes))
}

fn handle<'c>(function: Function<'c>, name: &str) -> Type<'c> {
    function.cx().target_type(&format!("spirv.{name}"), &[], &[])
}

impl Instruction {
    fn new<'c>(
        function: Function<'c>,
        operation: Operation,
        suffixes: &str,
        arena: &mut Arena<'c>,
    ) -> Self {
        let op = match operation {
            Operation::Core(op) => op,
            _ => Op::ExtInst,
        };
        let has_pointer = function.params().any(|param| param.ty().is_pointer());
        let is_spelled = has_pointer || op == Op::ImageWrite;
        let spellings = if is_spelled { spellings_of(function) } else { Vec::new() };
        let spelling = |index: usize| spellings.get(index)?.as_ref();
        let carried =
            |index: usize, name| function.attribute(Slot::Param(index as u32), name)?.ty();
        let stored_result = carried(0, "sret").map(|ty| arena.fixed(ty));

        let params = function.params().enumerate().map(|(index, param)| {
            if let Some(to) = carried(index, "sret").or_else(|| carried(index, "byval")) {
                let to = arena.fixed(to);
                return Some(arena.pointer_like(param.ty(), to));
            }
            let operand = index - usize::from(stored_result.is_some());
            let spelled = |arena: &mut Arena<'c>| {
                // A name that gives another address space was not made for this declaration.
                let spelling = spelling(index).filter(|&spelling| match spelling {
                    _ if passes::builtins::handle_of(function.cx(), spelling).is_some() => true,
                    mangle::Type::Pointer { space, .. } => param.ty().space() == Some(*space),
                    _ => true,
                });
                arena.spelled(spelling.filter(|_| param.ty().is_pointer())?, param.ty())
            };
            match by_instruction(function, op, operand, param.ty(), arena) {
                Wanted::Type(ty) => Some(ty),
                Wanted::Fallback(ty) => spelled(arena).or(Some(ty)),
                Wanted::Spelled => spelled(arena),
                Wanted::Any => None,
            }
        });
        let params = params.collect();

        let has_suffix = |wanted: &str| suffixes.split('_').any(|suffix| suffix == wanted);
        let is_rounding = |mode: &FPRoundingMode| {
            !suffixes.is_empty() && has_suffix(&mode.to_string().to_lowercase())
        };
        let signed_texels = match op {
            Op::ImageWrite => spelling(2).map(|texel| !texel.is_unsigned()),
            Op::ImageRead | Op::ImageSampleExplicitLod => {
                let named = suffixes.split('_').find_map(|suffix| suffix.strip_prefix('R'));
                let spelled = || Some(!template_result(&function.name())?.is_unsigned());
                named.map(|result| !result.starts_with('u')).or_else(spelled)
            }
            _ => None,
        };
        let yields = match passes::builtins::result_handle(function.cx(), op) {
            Some(handle) => Yields::Handle(arena.fixed(handle)),
            None if !has_pointer => Yields::Anything,
            None if op == Op::Load => Yields::Pointee,
            None if keeps_pointee(op) => Yields::SamePointee,
            None => Yields::Anything,
        };
        let (saturated, rounding) = (has_suffix("sat"), FPRoundingMode::all().find(is_rounding));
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

fn keeps_pointee(op: Op) -> bool {
    (Op::PtrCastToGeneric..=Op::GenericCastToPtrExplicit).contains(&op)
        || matches!(op, Op::PtrCastToCrossWorkgroupINTEL | Op::CrossWorkgroupCastToPtrINTEL)
}

enum Wanted {
    Any,
    /// Whatever the mangled name says.
    Spelled,
    /// This, if the mangled name says nothing.
    Fallback(Ty),
    Type(Ty),
}

/// What an instruction itself says of an operand that LLVM has as a pointer, or as an `i32`.
fn by_instruction<'c>(
    function: Function<'c>,
    op: Op,
    operand: usize,
    param: Type<'c>,
    arena: &mut Arena<'c>,
) -> Wanted {
    let cx = function.cx();
    if matches!(op, Op::SampledImage | Op::VmeImageINTEL) && operand == 1 {
        return Wanted::Type(arena.fixed(handle(function, "Sampler")));
    }
    let Some(space) = param.space().filter(|_| param.is_pointer()) else { return Wanted::Any };
    let value = |index| function.param(index).map_or(cx.i8(), Value::ty);
    let pipe = |access| cx.target_type("spirv.Pipe", &[], &[access]);
    let mut pointer = |to, typed| {
        let (space, to) = (arena.space(space), arena.fixed(to));
        Wanted::Type(arena.make(Shape::Pointer { space, to, typed }))
    };
    let is_atomic = (Op::AtomicLoad..=Op::AtomicXor).contains(&op)
        || matches!(op, Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT);
    let fallback = match (op, operand) {
        (Op::AtomicStore, 0) => return pointer(value(3), false),
        (Op::Store, 0) => return pointer(value(1), false),
        (Op::Store, 1) => return Wanted::Type(arena.fixed(param)),
        (Op::AtomicFlagTestAndSet | Op::AtomicFlagClear, 0) => return pointer(cx.i32(), false),
        (_, 0) if is_atomic => return pointer(function.result_type(), false),
        (Op::EnqueueKernel, 4 | 5) | (Op::EnqueueMarker, 2 | 3) => {
            return pointer(handle(function, "DeviceEvent"), false);
        }
        (Op::GroupWaitEvents, 2) => return pointer(handle(function, "Event"), false),
        (Op::EnqueueKernel, 7)
        | (Op::GetKernelWorkGroupSize | Op::GetKernelPreferredWorkGroupSizeMultiple, 1)
        | (Op::GetKernelNDrangeSubGroupCount | Op::GetKernelNDrangeMaxSubGroupSize, 2) => {
            return pointer(cx.i8(), false);
        }
        (Op::EnqueueKernel, 1..) | (Op::Load, _) => return Wanted::Any,
        _ if keeps_pointee(op) => return Wanted::Any,
        (Op::EnqueueKernel | Op::EnqueueMarker, 0) => handle(function, "Queue"),
        (Op::GroupAsyncCopy, 5) => handle(function, "Event"),
        (Op::ReadPipe | Op::ReservedReadPipe | Op::ReserveReadPipePackets, 0)
        | (Op::CommitReadPipe | Op::ReadPipeBlockingINTEL, 0)
        | (Op::GroupReserveReadPipePackets | Op::GroupCommitReadPipe, 1) => pipe(0),
        (Op::WritePipe | Op::ReservedWritePipe | Op::ReserveWritePipePackets, 0)
        | (Op::CommitWritePipe | Op::WritePipeBlockingINTEL, 0)
        | (Op::GroupReserveWritePipePackets | Op::GroupCommitWritePipe, 1) => pipe(1),
        _ => return Wanted::Spelled,
    };
    Wanted::Fallback(arena.fixed(fallback))
}
