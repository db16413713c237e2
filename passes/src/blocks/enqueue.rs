//! Device-side enqueue: clang's `__enqueue_kernel_*` and `__get_kernel_*_impl` calls, to and from
//! `__spirv_*` calls that have the operands of the instructions.
//!
//! The ND-range and each local size are passed as pointers. The specification asks for values,
//! but drivers crash on those. Values are accepted on the way back.

use error::{Kind, Result};
use ir::{Builder, Convention, Function, Module, Opcode, Slot, Type, Value, space};
use rustc_hash::FxHashMap;

use crate::blocks::literal_structs::{Extent, extent};
use crate::trace::Address;

/// One of clang's calls. Its arguments are: the leading ones, three for events, the kernel, the
/// literal, and two for local sizes.
struct Form {
    clang: &'static str,
    instruction: &'static str,
    /// The queue, the flags and the ND-range; or fewer, from the end.
    leading: usize,
    events: bool,
    sizes: bool,
}

const ENQUEUE: &str = "EnqueueKernel";
const EVENT_OPERANDS: usize = 3;

const fn enqueue(clang: &'static str, events: bool, sizes: bool) -> Form {
    Form { clang, instruction: ENQUEUE, leading: 3, events, sizes }
}

const fn query(clang: &'static str, instruction: &'static str, leading: usize) -> Form {
    Form { clang, instruction, leading, events: false, sizes: false }
}

const FORMS: [Form; 8] = [
    enqueue("__enqueue_kernel_basic", false, false),
    enqueue("__enqueue_kernel_basic_events", true, false),
    enqueue("__enqueue_kernel_varargs", false, true),
    enqueue("__enqueue_kernel_events_varargs", true, true),
    query("__get_kernel_work_group_size_impl", "GetKernelWorkGroupSize", 0),
    query(
        "__get_kernel_preferred_work_group_size_multiple_impl",
        "GetKernelPreferredWorkGroupSizeMultiple",
        0,
    ),
    query("__get_kernel_sub_group_count_for_ndrange_impl", "GetKernelNDrangeSubGroupCount", 1),
    query("__get_kernel_max_sub_group_size_for_ndrange_impl", "GetKernelNDrangeMaxSubGroupSize", 1),
];

/// A block has a parameter for each local size, and SPIR-V allows a function no more.
const MAX_LOCAL_SIZES: u64 = 255;

/// Declares a function for each signature that a name is called with.
struct Declarations<'m, 'c> {
    module: &'m Module<'c>,
    made: FxHashMap<(String, Type<'c>), Function<'c>>,
}

impl<'m, 'c> Declarations<'m, 'c> {
    fn new(module: &'m Module<'c>) -> Self {
        Self { module, made: FxHashMap::default() }
    }

    fn replace(
        &mut self,
        call: Value<'c>,
        name: String,
        convention: Convention,
        args: &[Value<'c>],
    ) {
        let signature =
            call.ty().function(&args.iter().map(|arg| arg.ty()).collect::<Vec<_>>(), false);
        let callee = *self.made.entry((name, signature)).or_insert_with_key(|(name, _)| {
            let function = self.module.add_function(name, signature);
            function.set_convention(convention);
            function.add_flag(Slot::Function, "nounwind");
            function
        });
        let inputs: Vec<_> = call.args().filter(|arg| arg.is_instruction()).collect();
        let new = Builder::before(call).call(callee, args);
        new.copy_attributes(*callee);
        call.replace(new);
        crate::dead::erase_dead_copies(inputs);
    }
}

/// Afterwards enqueues and kernel queries are `__spirv_*` calls that name their kernel directly.
pub fn lower_enqueues(module: &Module<'_>) -> Result<()> {
    let mut declarations = Declarations::new(module);
    for function in module.functions().filter(|function| function.is_declaration()) {
        let name = function.name();
        let Some(form) = FORMS.iter().find(|form| name.split('.').next() == Some(form.clang))
        else {
            continue;
        };
        for call in function.calls() {
            let operands = form.operands(module, call)?;
            declarations.replace(
                call,
                format!("__spirv_{}__", form.instruction),
                Convention::SpirFunc,
                &operands,
            );
        }
    }
    Ok(())
}

/// Turns the `__spirv_*` calls for kernel queries into clang's, and with `opencl` those for
/// enqueues too.
pub fn raise_enqueues(module: &Module<'_>, opencl: bool) -> Result<()> {
    let mut declarations = Declarations::new(module);
    for function in module.functions().filter(|function| function.is_declaration()) {
        let name = function.name();
        let Some((_, name)) = name.split_once("__spirv_") else { continue };
        let Some(form) = FORMS.iter().find(|form| name.starts_with(form.instruction)) else {
            continue;
        };
        if form.instruction == ENQUEUE && !opencl {
            continue;
        }
        for call in function.calls() {
            let (form, args) = form.arguments(module, call)?;
            let convention =
                if form.instruction == ENQUEUE { Convention::SpirFunc } else { Convention::C };
            declarations.replace(call, form.clang.to_owned(), convention, &args);
        }
        if !function.is_used() {
            function.erase();
        }
    }
    Ok(())
}

impl Form {
    /// The instruction's operands for a call in this form.
    fn operands<'c>(&self, module: &Module<'c>, call: Value<'c>) -> Result<Vec<Value<'c>>> {
        let (cx, args) = (module.cx(), call.args().collect::<Vec<_>>());
        let before_kernel = self.leading + if self.events { EVENT_OPERANDS } else { 0 };
        let (kernel, literal, sizes) = match args.get(before_kernel..) {
            Some(&[kernel, literal]) if !self.sizes => (kernel, literal, Vec::new()),
            Some(&[kernel, literal, count, array]) if self.sizes => {
                (kernel, literal, size_pointers(module, call, count, array)?)
            }
            _ => return Err(call.error(Kind::InvalidNumberOfOperands, self.clang)),
        };
        let kernel = kernel.strip_casts().as_function().ok_or_else(|| {
            call.error(
                Kind::FunctionPointers,
                "the kernel of this block is not known until run time",
            )
        })?;
        let Extent { size, mut align } = extent(module, literal).ok_or_else(|| {
            call.error(
                Kind::InvalidInstruction,
                "the size of this block is not known: its literal is not one variable",
            )
        })?;
        let mut operands = args[..before_kernel].to_vec();
        if self.instruction != ENQUEUE {
            // Compatibility: a query copies nothing, and states the preferred alignment of a struct.
            align = align.max(8);
        } else if !self.events {
            let no_list = cx.pointer(space::GENERIC).zero();
            operands.extend([cx.const_i32(0), no_list, no_list]);
        }
        operands.extend([*kernel, literal, cx.const_i32(size), cx.const_i32(align)]);
        operands.extend(sizes);
        Ok(operands)
    }

    /// The form of this one's instruction that suits a `__spirv_*` call, and its arguments.
    fn arguments<'c>(
        &self,
        module: &Module<'c>,
        call: Value<'c>,
    ) -> Result<(&'static Self, Vec<Value<'c>>)> {
        let (builder, operands) = (Builder::before(call), call.args().collect::<Vec<_>>());
        let before_kernel =
            self.leading + if self.instruction == ENQUEUE { EVENT_OPERANDS } else { 0 };
        let malformed = || {
            call.error(
                Kind::InvalidModule,
                format!("Op{} has unsuitable operands", self.instruction),
            )
        };
        let Some(&[kernel, literal, _size, _align, ref sizes @ ..]) = operands.get(before_kernel..)
        else {
            return Err(malformed());
        };
        let (leading, events) = operands[..before_kernel].split_at(self.leading);
        let has_events =
            matches!(events, [count, _, result] if !(count.is_zero() && result.is_zero()));
        let shape = (self.instruction, has_events, !sizes.is_empty());
        let form = FORMS
            .iter()
            .find(|form| (form.instruction, form.events, form.sizes) == shape)
            .ok_or_else(malformed)?;

        let mut args = leading.to_vec();
        if let Some(range) = args.last_mut().filter(|range| range.ty().is_aggregate()) {
            let copy = builder.temporary(range.ty());
            builder.store(std::mem::replace(range, copy), copy);
        }
        builder.set_folding(false);
        let generic = |pointer: Value<'c>| match pointer.ty().is_pointer() {
            true => Ok(builder.to_space(pointer, space::GENERIC)),
            false => Err(malformed()),
        };
        if has_events {
            args.extend([events[0], generic(events[1])?, generic(events[2])?]);
        }
        args.extend([generic(kernel)?, generic(literal)?]);
        if form.sizes {
            let array = size_array(module, &builder, sizes).ok_or_else(malformed)?;
            args.extend([module.cx().const_i32(sizes.len() as u32), array]);
        }
        Ok((form, args))
    }
}

/// A pointer to each local size. Clang passes the array's first element, or when optimising the
/// array itself.
fn size_pointers<'c>(
    module: &Module<'c>,
    call: Value<'c>,
    count: Value<'c>,
    first: Value<'c>,
) -> Result<Vec<Value<'c>>> {
    let count = count.as_int().filter(|&count| count <= MAX_LOCAL_SIZES && first.ty().is_pointer());
    let why = "the local sizes must be an array, and their number a constant of at most 255";
    let count = count.ok_or_else(|| call.error(Kind::InvalidInstruction, why))?;
    let (cx, builder) = (module.cx(), Builder::before(call));
    let Address { base, offset } = Address::of(module, first);
    let array = (base.is(Opcode::Alloca) && offset == 0).then(|| base.allocated_type());
    let array = array.filter(|ty| {
        ty.kind() == ir::TypeKind::Array && ty.len() >= count && ty.element().scalar_bits() >= 32
    });
    builder.set_folding(false);
    let pointer = |index| match array {
        Some(array) => builder.gep(array, base, &[cx.const_i32(0), cx.const_i32(index)], false),
        None => builder.gep(module.size_type(), first, &[cx.const_i32(index)], false),
    };
    Ok((0..count as u32).map(pointer).collect())
}

/// A pointer to an array of all local sizes, which are given as integers or as pointers.
fn size_array<'c>(
    module: &Module<'c>,
    builder: &Builder<'c>,
    sizes: &[Value<'c>],
) -> Option<Value<'c>> {
    let (cx, size_type) = (module.cx(), module.size_type());
    let (first, stride) = (Address::of(module, sizes[0]), module.size_of(size_type) as i64);
    let in_place = |(index, &size): (i64, &Value<'c>)| {
        size.ty().is_pointer() && Address::of(module, size) == first.plus(index * stride)
    };
    if (0..).zip(sizes).all(in_place) {
        return Some(sizes[0]);
    }
    let array_type = size_type.array(sizes.len() as u64);
    let array = builder.temporary(array_type);
    for (index, &size) in (0..).zip(sizes) {
        let value = match size.ty().kind() {
            ir::TypeKind::Pointer => builder.load(size_type, size),
            ir::TypeKind::Int => builder.resize(size, size_type, false),
            _ => return None,
        };
        builder.store(
            value,
            builder.gep(array_type, array, &[cx.const_i32(0), cx.const_i32(index)], true),
        );
    }
    Some(array)
}
