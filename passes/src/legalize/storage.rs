//! Gives memory whose type SPIR-V lacks another type, with every byte in the same place.

use error::{Kind, Result};
use ir::{Function, Global, Slot, Type, TypeKind, Value};
use spirv::MAX_MEMBERS;

use super::legalizer::Legalizer;
use crate::variables::{replace_variables, twin};

/// The most members that a struct may have in any SPIR-V implementation.
const MAX_FIELDS: usize = 16383;

/// An array of bytes as large as `ty`.
pub fn bytes_for<'c>(legalizer: &Legalizer<'_, 'c>, ty: Type<'c>) -> Type<'c> {
    ty.cx().i8().array(legalizer.module.size_of(ty).max(1))
}

/// Whether a constant spells out an array that is too long for one instruction.
pub fn is_too_long<'c>(legalizer: &Legalizer<'_, 'c>, constant: Value<'c>) -> bool {
    legalizer.type_info(constant.ty()).has_long_array
        && constant.is_constant()
        && !is_blank(constant)
}

/// Whether a constant is all zeros or all undefined, and so needs no list of its members.
fn is_blank(constant: Value<'_>) -> bool {
    constant.is_zero() || constant.is_undef()
}

/// Afterwards each global variable has a type and an initialiser that SPIR-V can express.
pub fn reshape_globals(legalizer: &Legalizer<'_, '_>) -> Result<()> {
    let mut replacements = Vec::new();
    for global in legalizer.module.globals() {
        if needs_reshaping(legalizer, global) && !global.name_bytes().starts_with(b"llvm.") {
            replacements.push((global, *reshaped_twin(legalizer, global)?));
        }
    }
    replace_variables(legalizer.module, replacements);
    Ok(())
}

fn needs_reshaping<'c>(legalizer: &Legalizer<'_, 'c>, global: Global<'c>) -> bool {
    if legalizer.lacks_storage(global.value_type()) {
        return true;
    }
    // An empty array takes space in SPIR-V and moves what follows it. That only matters if the
    // variable has contents to move.
    let info = legalizer.type_info(global.value_type());
    let has_contents = global.initializer().is_some_and(|value| !is_blank(value));
    has_contents && (info.has_empty_array || info.has_long_array)
}

fn reshaped_twin<'c>(legalizer: &Legalizer<'_, 'c>, old: Global<'c>) -> Result<Global<'c>> {
    let module = legalizer.module;
    let ty = old.value_type();
    legalizer.check_depth(ty, *old)?;
    let unknown =
        || old.error(Kind::InvalidInstruction, "An address cannot be split into integers.");
    let contents = old.initializer().map(|value| reshaped(legalizer, value).ok_or_else(unknown));
    let contents = contents.transpose()?;
    let new_type = contents.map_or_else(|| bytes_for(legalizer, ty), Value::ty);
    let new = twin(module, old, new_type, old.space());
    new.aligned(if old.alignment() == 0 { module.align_of(ty) } else { old.alignment() });
    if let Some(contents) = contents {
        new.set_initializer(contents);
    }
    new.take_name(*old);
    Ok(new)
}

/// A constant with the same size and bytes. There is none if those are known only at link time.
pub fn reshaped<'c>(legalizer: &Legalizer<'_, 'c>, constant: Value<'c>) -> Option<Value<'c>> {
    let module = legalizer.module;
    let ty = constant.ty();
    if !legalizer.lacks_layout(ty) && !is_too_long(legalizer, constant) {
        return Some(constant);
    }
    if is_blank(constant) {
        let bytes = bytes_for(legalizer, ty);
        return Some(if constant.is_undef() { bytes.undef() } else { bytes.zero() });
    }
    if ty.kind() == TypeKind::BFloat {
        return Some(ty.cx().int(16).const_int(constant.float_bits()?));
    }
    if ty.scalar().is_int() {
        return integer_bytes(constant, module.size_of(ty));
    }
    let padding = |bytes| (bytes > 0).then(|| ty.cx().i8().array(bytes).zero());
    let mut pieces = Vec::new();
    let mut end = 0;
    for index in 0..ty.len() {
        let member = constant.member(index)?;
        let size = module.size_of(member.ty());
        let is_field = ty.kind() == TypeKind::Struct;
        let start = if is_field { module.offset_of(ty, index as u32) } else { end };
        if size > 0 {
            pieces.extend(padding(start - end));
            pieces.push(reshaped(legalizer, member)?);
            end = start + size;
        }
    }
    pieces.extend(padding(module.size_of(ty).max(1) - end));
    Some(sequence(&pieces))
}

/// The bytes of an integer, or of a vector of integers, whose lanes lie bit by bit.
fn integer_bytes(constant: Value<'_>, size: u64) -> Option<Value<'_>> {
    let ty = constant.ty();
    let mut bytes = vec![0u8; size as usize];
    let width = ty.scalar_bits() as usize;
    for lane in 0..ty.len().max(1) {
        let value = if ty.is_vector() { constant.member(lane)? } else { constant };
        if value.is_undef() {
            continue;
        }
        let words = value.int_words()?;
        for bit in (0..width).filter(|bit| words[bit / 64] >> (bit % 64) & 1 != 0) {
            let at = lane as usize * width + bit;
            bytes[at / 8] |= 1 << (at % 8);
        }
    }
    let runs = bytes.chunks(MAX_MEMBERS as usize).map(|run| ty.cx().const_bytes(run));
    Some(sequence(&runs.collect::<Vec<_>>()))
}

/// One constant that holds the pieces with no gap.
fn sequence<'c>(pieces: &[Value<'c>]) -> Value<'c> {
    let first = pieces[0].ty();
    if let [only] = pieces {
        *only
    } else if pieces.len() > MAX_FIELDS {
        sequence(&pieces.chunks(MAX_FIELDS).map(sequence).collect::<Vec<_>>())
    } else if pieces.iter().all(|piece| piece.ty() == first) {
        first.array(pieces.len() as u64).const_aggregate(pieces)
    } else {
        let fields: Vec<_> = pieces.iter().map(|piece| piece.ty()).collect();
        first.cx().literal_struct(&fields, true).const_aggregate(pieces)
    }
}

/// Afterwards the `byval` and `sret` types of the module's own functions are ones that SPIR-V has.
pub fn reshape_pointees(legalizer: &Legalizer<'_, '_>) {
    for function in legalizer.module.functions() {
        for slot in (0..function.params().len() as u32).map(Slot::Param) {
            let Some((name, ty)) = illegal_pointee(legalizer, function, slot) else { continue };
            if super::split::is_built_in(function) {
                continue;
            }
            for holder in function.calls().into_iter().chain([*function]) {
                reshape_pointee(legalizer, holder, slot, name, ty);
            }
        }
    }
}

/// The name and the type of a parameter's `byval` or `sret`, if SPIR-V lacks that type.
fn illegal_pointee<'c>(
    legalizer: &Legalizer<'_, 'c>,
    function: Function<'c>,
    slot: Slot,
) -> Option<(&'static str, Type<'c>)> {
    for attribute in function.attributes(slot).iter() {
        if let Some(ty) = attribute.ty()
            && (legalizer.splits(ty) || legalizer.lacks_storage(ty))
            && let Some(name) = ["byval", "sret"].into_iter().find(|&name| attribute.name() == name)
        {
            return Some((name, ty));
        }
    }
    None
}

/// Changes the attribute `name` of a function or a call to an array of bytes, aligned as `ty` is.
fn reshape_pointee<'c>(
    legalizer: &Legalizer<'_, 'c>,
    holder: Value<'c>,
    slot: Slot,
    name: &'static str,
    ty: Type<'c>,
) {
    if !holder.has_attribute(slot, name) {
        return;
    }
    holder.remove_attribute(slot, name);
    holder.add_attribute(slot, ty.cx().type_attribute(name, bytes_for(legalizer, ty)));
    if !holder.has_attribute(slot, "align") {
        let alignment = legalizer.module.align_of(ty).into();
        holder.add_attribute(slot, ty.cx().int_attribute("align", alignment));
    }
}
