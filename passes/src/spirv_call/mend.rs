//! Front ends write some SPIR-V calls with other operands than the instruction has. Where the
//! meaning is clear, such a call is rewritten here, so that the emitter can follow the grammar.

use ir::{Builder, Function, Module, Slot, Type, Value, space};
use spirv::{ClOp, Op, StorageClass, memory_access};

use super::Operation::{Core, OpenCl, Variable};
use super::{Call, Declarations, Name, Operation, convention};

/// Afterwards the arguments of these SPIR-V calls are the operands of their instructions:
///
/// - those that pass numbers in wrappers, as SYCL passes its class `half`;
/// - casts between address spaces, with a storage class too many or too few;
/// - vector loads and stores of a single number, and vector loads that omit their length;
/// - compare-exchanges of floats;
/// - predicated loads and stores that end in a mask of memory operands.
pub fn mend_spirv_calls(module: &Module<'_>) {
    let declarations = Declarations::new(module);
    let faulty: Vec<_> = module.functions().filter_map(with_fault).collect();
    for (function, name) in faulty {
        for call in function.calls() {
            if call.call_type() == function.value_type() {
                mend(module, &declarations, function, name, call);
            }
        }
    }
}

/// The declaration and its name, if its calls need mending.
fn with_fault(function: Function<'_>) -> Option<(Function<'_>, Name)> {
    let name = Name::of(function)?;
    let is_faulty = has_wrappers(function, name.operation) || {
        let params = function.value_type().params();
        Repair::of(name.operation, function.result_type(), &params).is_some()
    };
    is_faulty.then_some((function, name))
}

fn mend<'c>(
    module: &Module<'c>,
    declarations: &Declarations<'_, 'c>,
    function: Function<'c>,
    name: Name,
    original: Value<'c>,
) {
    let builder = Builder::before(original);
    let stored = carried_type(function, 0, "sret");
    let declared = stored.unwrap_or(original.ty());
    let wrapper = Wrapper::of(declared);
    let result = wrapper.as_ref().map_or(declared, |wrapper| wrapper.number);
    let mut args = Vec::new();
    for (index, arg) in (0..).zip(original.args()).skip(usize::from(stored.is_some())) {
        args.push(unwrapped(module, &builder, arg, carried_type(function, index, "byval")));
    }

    let write_as = |operation: Operation, result: Type<'c>, args: &[Value<'c>]| {
        let mut call = Call::of_values(operation, result, args);
        call.saturated = name.saturated;
        call.rounding = name.rounding;
        let value = declarations.write(&builder, call);
        if let Some(callee) = value.called_function() {
            convention::add_attributes(callee, operation);
        }
        if value.ty() == original.ty() {
            value.copy_flags(original).copy_attachments(original);
        }
        value
    };
    let write = |operation: Operation, args: &[Value<'c>]| write_as(operation, result, args);
    let types: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
    let value = match Repair::of(name.operation, result, &types) {
        None => write(name.operation, &args),
        Some(Repair::Become(operation, count)) => write(operation, &args[..count]),
        Some(Repair::Append(literal)) => {
            args.push(builder.cx().const_i32(literal));
            write(name.operation, &args)
        }
        Some(Repair::DropMask) => {
            args.pop_if(|mask| mask.as_int().is_some_and(|bits| !is_volatile(bits)));
            write(name.operation, &args)
        }
        Some(Repair::OnBits) => {
            let bits = builder.cx().int(result.scalar_bits());
            for arg in args.iter_mut().filter(|arg| arg.ty() == result) {
                *arg = builder.bitcast(*arg, bits);
            }
            builder.bitcast(write_as(name.operation, bits, &args), result)
        }
        Some(Repair::Load) => builder.load(result, builder.gep(result, args[1], &args[..1], false)),
        Some(Repair::Store) => {
            builder.store(args[0], builder.gep(types[0], args[2], &args[1..2], false))
        }
    };

    if stored.is_some() {
        builder.store(value, original.operand(0)).aligned(module.align_of(declared));
    } else if let Some(wrapper) = wrapper {
        original.replace_uses(builder.insert_value(declared.poison(), value, &wrapper.path));
    } else if original.is_used() {
        original.replace_uses(value);
    }
    original.erase();
}

/// What makes the arguments of a call the operands of an instruction.
enum Repair {
    /// The call is this operation, on so many of its arguments.
    Become(Operation, usize),
    /// The call lacks this literal at its end.
    Append(u32),
    /// The call ends in a mask, which goes unless it has `Volatile`. The other bits are hints or
    /// lack their operands, and drivers would take them for the id of a constant.
    DropMask,
    /// The call has floats, and the instruction takes their bits.
    OnBits,
    /// The call is a `vloadn` of one number.
    Load,
    /// The call is a `vstoren` of one number.
    Store,
}

impl Repair {
    fn of(operation: Operation, result: Type<'_>, params: &[Type<'_>]) -> Option<Self> {
        match (operation, params) {
            (Core(Op::GenericCastToPtrExplicit), [_]) => {
                Some(Self::Append(named_class(result.space()?)?.0))
            }
            (Core(Op::GenericCastToPtr), [_, _]) => Some(Self::Become(operation, 1)),
            (Core(Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL), [_, _, _, _]) => {
                Some(Self::DropMask)
            }
            (Core(Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak), _) => {
                result.is_float().then_some(Self::OnBits)
            }
            (OpenCl(op), [offset, pointer, length @ ..])
                if op.is_vector_load() && is_place(*offset, *pointer) =>
            {
                match result.lanes() {
                    _ if op == ClOp::vload_half => None,
                    Some(lanes) => length.is_empty().then_some(Self::Append(lanes)),
                    None if !is_number(result) => None,
                    None if op == ClOp::vloadn => Some(Self::Load),
                    None => Some(Self::Become(ClOp::vload_half.into(), 2)),
                }
            }
            (OpenCl(op), [data, offset, pointer, ..])
                if is_number(*data) && !data.is_vector() && is_place(*offset, *pointer) =>
            {
                let scalar_form = match op {
                    ClOp::vstoren => return result.is_void().then_some(Self::Store),
                    ClOp::vstore_halfn | ClOp::vstorea_halfn => ClOp::vstore_half,
                    ClOp::vstore_halfn_r | ClOp::vstorea_halfn_r => ClOp::vstore_half_r,
                    _ => return None,
                };
                Some(Self::Become(scalar_form.into(), params.len()))
            }
            _ => None,
        }
    }
}

/// The storage class of an address space that a generic pointer can be cast to.
fn named_class(space: u32) -> Option<StorageClass> {
    match space {
        space::PRIVATE => Some(StorageClass::Function),
        space::GLOBAL => Some(StorageClass::CrossWorkgroup),
        space::LOCAL => Some(StorageClass::Workgroup),
        _ => None,
    }
}

fn is_volatile(mask: u64) -> bool {
    mask & u64::from(memory_access::VOLATILE) != 0
}

fn is_place(offset: Type<'_>, pointer: Type<'_>) -> bool {
    offset.is_int() && pointer.is_pointer()
}

fn is_number(ty: Type<'_>) -> bool {
    ty.scalar().is_int() || ty.scalar().is_float()
}

/// A struct or an array that holds just one number or vector, at any depth.
struct Wrapper<'c> {
    number: Type<'c>,
    /// The indices that lead to the number.
    path: Vec<u32>,
}

impl<'c> Wrapper<'c> {
    fn of(mut ty: Type<'c>) -> Option<Self> {
        let mut path = Vec::new();
        while ty.is_aggregate() && ty.len() == 1 {
            path.push(0);
            ty = ty.member(0)?;
        }
        (is_number(ty) && !path.is_empty()).then_some(Self { number: ty, path })
    }
}

/// Whether a declaration has a wrapper where its instruction can only have a number.
fn has_wrappers(function: Function<'_>, operation: Operation) -> bool {
    let has_no_aggregates = match operation {
        Core(op) => op.has_no_aggregates(),
        OpenCl(op) => op != ClOp::printf,
        Variable(_) => false,
    };
    let passes_wrapper = |(index, param): (u32, Value<'_>)| {
        let in_memory = |name| carried_type(function, index, name).and_then(Wrapper::of).is_some();
        if param.ty().is_pointer() {
            in_memory("sret") || in_memory("byval")
        } else {
            Wrapper::of(param.ty()).is_some()
        }
    };
    has_no_aggregates
        && (Wrapper::of(function.result_type()).is_some()
            || (0..).zip(function.params()).any(passes_wrapper))
}

/// The type in a parameter's attribute `sret` or `byval`.
fn carried_type<'c>(function: Function<'c>, index: u32, attribute: &str) -> Option<Type<'c>> {
    function.attribute(Slot::Param(index), attribute)?.ty()
}

/// The number in an argument that is a wrapper, or that points to one `byval`; else the argument.
fn unwrapped<'c>(
    module: &Module<'c>,
    builder: &Builder<'c>,
    arg: Value<'c>,
    byval: Option<Type<'c>>,
) -> Value<'c> {
    match (byval, Wrapper::of(byval.unwrap_or(arg.ty()))) {
        (Some(ty), Some(wrapper)) => builder.load(wrapper.number, arg).aligned(module.align_of(ty)),
        (None, Some(wrapper)) => builder.extract_value(arg, &wrapper.path),
        (_, None) => arg,
    }
}
