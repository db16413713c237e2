//! Where a module's data layout is not OpenCL's.
//!
//! SPIR-V states no layout. A number has its own size, a vector that of a power of two of lanes,
//! and both are aligned to their size. Other alignments only move the fields of structs, which the
//! legaliser then addresses in bytes. Other sizes and byte orders are refused.

use error::{Error, Kind, Result};
use ir::{Function, Module, Opcode, Type, Value, space};
use spirv::VECTOR_LENGTHS;

use super::Options;
use super::legalizer::has_opencl_width;
use crate::members::Holds;

/// The size and the alignment that OpenCL gives a number, a pointer or a vector, if it has the type.
pub fn opencl_size<'c>(module: &Module<'c>, ty: Type<'c>) -> Option<u64> {
    let is_opencl = ty.is_pointer() || has_opencl_width(ty);
    is_opencl.then(|| module.store_size_of(ty).next_power_of_two())
}

/// OpenCL's alignment of a struct whose fields have these alignments, and whether the module's
/// layout gives it OpenCL's offsets and size.
pub fn compare_struct<'c>(module: &Module<'c>, ty: Type<'c>, alignments: &[u64]) -> (u64, bool) {
    let mut alignment = 1;
    let mut end = 0u64;
    let mut is_same = true;
    for ((index, field), &wanted) in (0..).zip(ty.fields()).zip(alignments) {
        let wanted = if ty.is_packed() { 1 } else { wanted };
        let offset = module.offset_of(ty, index);
        is_same &= end.checked_next_multiple_of(wanted) == Some(offset);
        end = offset.saturating_add(module.size_of(field));
        alignment = alignment.max(wanted);
    }
    is_same &= end.checked_next_multiple_of(alignment) == Some(module.size_of(ty));
    (alignment, is_same)
}

/// A type for each entry of a data layout that matters to OpenCL's types.
fn probes<'c>(module: &Module<'c>) -> Vec<Type<'c>> {
    let cx = module.cx();
    let mut types = vec![cx.half(), cx.float(), cx.double()];
    for integer in [8, 16, 32, 64].map(|bits| cx.int(bits)) {
        types.push(integer);
        types.extend(VECTOR_LENGTHS.iter().map(|&lanes| integer.vector(lanes)));
    }
    types.extend((space::PRIVATE..=space::GENERIC).map(|space| cx.pointer(space)));
    types
}

/// Whether every struct has the layout that OpenCL gives it.
pub fn has_opencl_alignments(module: &Module<'_>) -> bool {
    let cx = module.cx();
    let is_aligned = |ty| opencl_size(module, ty) == Some(module.align_of(ty).into());
    probes(module).into_iter().all(is_aligned)
        && module.align_of(cx.literal_struct(&[cx.i8()], false)) == 1
}

/// Fails if the legaliser cannot keep the module's data layout, on a device with such pointers.
pub fn check_layout(module: &Module<'_>, pointer_bytes: u64, options: &Options) -> Result<()> {
    // A module without a layout gets OpenCL's.
    if module.data_layout().is_empty() {
        return Ok(());
    }
    let refusal = |why: &str| {
        let message = format!("the data layout \"{}\" {why}", module.data_layout());
        Error::new(Kind::InvalidLlvmModule, message)
            .help("compile the program for the target spir64 or spir")
    };
    if module.is_big_endian() {
        return Err(refusal("is big-endian"));
    }
    for ty in probes(module) {
        let size = module.size_of(ty);
        if opencl_size(module, ty) != Some(size) {
            return Err(refusal(&format!("gives {ty} {size} bytes, which OpenCL does not")));
        }
        if ty.is_pointer()
            && size != pointer_bytes
            && counts_in_other_units(module)
            && let Some(place) = counts_in_pointers(module)
        {
            let why = format!("gives {ty} {size} bytes, and the triple gives it {pointer_bytes}");
            return Err(place.locate(refusal(&why)));
        }
    }
    if options.refuse && !has_opencl_alignments(module) {
        return Err(refusal("has other alignments than OpenCL"));
    }
    Ok(())
}

/// Whether the module computes an address or a length that would not follow the size of pointers.
fn counts_in_other_units<'c>(module: &Module<'c>) -> bool {
    let mut pointers = Holds::new(Type::is_pointer);
    let mut counts = |value: Value<'c>| match value.opcode() {
        Some(Opcode::GetElementPtr) => !pointers.within(value.source_type()),
        Some(Opcode::Call) => {
            let intrinsic = value.called_function().and_then(Function::intrinsic_name);
            intrinsic.is_some_and(|name| name.starts_with("mem"))
        }
        opcode => opcode == Some(Opcode::IntToPtr),
    };
    let mut instructions = module.functions().flat_map(Function::instructions);
    instructions.any(|inst| counts(inst) || inst.operands().any(&mut counts))
}

/// The first variable or instruction whose offsets depend on the size of pointers.
fn counts_in_pointers<'c>(module: &Module<'c>) -> Option<Value<'c>> {
    let mut pointers = Holds::new(Type::is_pointer);
    let mut holds_pointers = |ty: Type<'c>| !ty.is_pointer() && pointers.within(ty);
    let mut variables = module.globals().filter(|it| !it.name_bytes().starts_with(b"llvm."));
    if let Some(variable) = variables.find(|variable| holds_pointers(variable.value_type())) {
        return Some(*variable);
    }
    module.functions().flat_map(Function::instructions).find(|inst| match inst.opcode() {
        Some(Opcode::Alloca) => holds_pointers(inst.allocated_type()),
        Some(Opcode::Load) => holds_pointers(inst.ty()),
        Some(Opcode::Store) => holds_pointers(inst.operand(0).ty()),
        Some(Opcode::GetElementPtr) => {
            inst.source_type().is_pointer() || holds_pointers(inst.source_type())
        }
        _ => false,
    })
}
