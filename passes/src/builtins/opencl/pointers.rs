//! The shapes of functions that take a pointer, which each version of OpenCL C wants in other
//! address spaces: 2.0 in the generic one, and 1.2 in any but that.

use ir::{Type, Value, space};
use spirv::ClOp;

use crate::builtins::raise::Raising;
use crate::builtins::row::Shape;
use crate::builtins::{Environment, plain};
use crate::spirv_call::{Arg, Call, Operation, mangle};

/// The last parameter points to the place for a second result.
pub static SECOND_RESULT: Shape = Shape { lower: plain::lower, raise: raise_second_result };

/// `vload*`: an offset and a pointer.
pub static LOAD: Shape = Shape { lower: plain::lower, raise: raise_load };

/// `vstore*`: a value, an offset and a pointer.
pub static STORE: Shape = Shape { lower: plain::lower, raise: raise_store };

/// The last parameter points to events.
pub static EVENTS: Shape = Shape { lower: plain::lower, raise: raise_with_generic_pointer };

fn is_in(call: &Call<'_>, family: fn(ClOp) -> bool) -> bool {
    matches!(call.operation, Operation::OpenCl(op) if family(op))
}

/// Gives an argument another pointer to the same type.
fn redirect<'c>(arg: &mut Arg<'c>, pointer: Value<'c>) {
    arg.value = pointer;
    if let mangle::Type::Pointer { space, .. } = &mut arg.spelling {
        *space = pointer.ty().space().unwrap_or_default();
    }
}

/// In OpenCL C 2.0, this casts the pointers that the generic address space can hold.
fn raise_with_generic_pointer<'c>(
    site: &mut Raising<'_, 'c>,
    call: &Call<'c>,
) -> Option<Value<'c>> {
    if site.environment != Environment::OpenCl20 {
        return plain::raise(site, call);
    }
    let mut call = call.clone();
    for arg in &mut call.args {
        if arg.ty().is_pointer() && arg.ty().space() != Some(space::CONSTANT) {
            redirect(arg, site.builder.to_space(arg.value, space::GENERIC));
        }
    }
    plain::raise(site, &call)
}

/// Whether this is a generic pointer, and the environment has none.
fn is_unusable(site: &Raising<'_, '_>, pointer: &Arg<'_>) -> bool {
    site.environment == Environment::OpenCl12
        && pointer.ty() == site.builder.cx().pointer(space::GENERIC)
}

fn raise_second_result<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let mut ty = site.row.pattern.bind(call.result, &call.args)?;
    let pointer = call.args.last()?;
    if !is_unusable(site, pointer) {
        return raise_with_generic_pointer(site, call);
    }
    if is_in(call, ClOp::stores_integers) {
        ty = ty.with_scalar(builder.cx().i32());
    }
    let copy = builder.temporary(ty);
    let mut call = call.clone();
    redirect(call.args.last_mut()?, copy);
    let first_result = plain::raise(site, &call)?;
    builder.store(builder.load(ty, copy), pointer.value);
    Some(first_result)
}

fn raise_load<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let [offset, pointer] = call.args.first_chunk()?;
    if !is_unusable(site, pointer) {
        // Compatibility: the Khronos tests vload_half.spvasm, vload_halfn.spvasm and
        // vloada_halfn.spvasm want the pointer to halves as it is in OpenCL C 2.0 too.
        if is_in(call, ClOp::accesses_halves) {
            return plain::raise(site, call);
        }
        return raise_with_generic_pointer(site, call);
    }
    let place = Place::of(site, call, call.result, offset.value, pointer.value)?;
    let loaded = builder.load(place.ty, place.address).aligned(place.alignment);
    if call.is(ClOp::vloadn) {
        return Some(loaded);
    }
    // The function still converts the halves, from a private copy.
    let copy = builder.temporary(place.ty);
    builder.store(loaded, copy);
    plain::raise(site, &with_copy(call, 0, copy))
}

fn raise_store<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let builder = site.builder;
    let [value, offset, pointer] = call.args.first_chunk()?;
    if !is_unusable(site, pointer) {
        // Compatibility: the Khronos tests vstoren.spvasm and vstore_half.spvasm want the pointer
        // as it is in OpenCL C 2.0 too.
        return plain::raise(site, call);
    }
    let place = Place::of(site, call, value.ty(), offset.value, pointer.value)?;
    let mut stored = value.value;
    if !call.is(ClOp::vstoren) {
        // The function still rounds to halves, into a private copy.
        let copy = builder.temporary(place.ty);
        plain::raise(site, &with_copy(call, 1, copy))?;
        stored = builder.load(place.ty, copy);
    }
    Some(builder.store(stored, place.address).aligned(place.alignment))
}

/// The same load or store of the start of `copy`. Its offset is at `position`, and then its pointer.
fn with_copy<'c>(call: &Call<'c>, position: usize, copy: Value<'c>) -> Call<'c> {
    let mut call = call.clone();
    call.args[position].value = call.args[position].ty().zero();
    redirect(&mut call.args[position + 1], copy);
    call
}

/// The memory that a load or a store accesses.
struct Place<'c> {
    /// What it holds. Halves that are converted count as integers, which need no extension.
    ty: Type<'c>,
    address: Value<'c>,
    /// That of one element.
    alignment: u32,
}

impl<'c> Place<'c> {
    /// `value` is the type that the instruction gives or takes.
    fn of(
        site: &Raising<'_, 'c>,
        call: &Call<'c>,
        value: Type<'c>,
        offset: Value<'c>,
        pointer: Value<'c>,
    ) -> Option<Self> {
        let builder = site.builder;
        let mut element = value.scalar();
        if !offset.ty().is_int() || !(element.is_int() || element.is_float()) {
            return None;
        }
        if is_in(call, ClOp::accesses_halves) {
            element = builder.cx().int(16);
        }
        let mut stride = value.lanes().unwrap_or(1);
        if is_in(call, ClOp::accesses_aligned_vectors) {
            stride = stride.next_power_of_two();
        }
        let index = builder.resize(offset, site.module.size_type(), false);
        Some(Self {
            ty: value.with_scalar(element),
            address: builder.gep(element.array(stride.into()), pointer, &[index], false),
            alignment: site.module.align_of(element),
        })
    }
}
