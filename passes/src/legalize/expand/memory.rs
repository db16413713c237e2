//! Variables, addresses, loads and stores of the types that SPIR-V lacks or lays out otherwise.

use ir::{Opcode, Type, TypeKind, Value, space};
use spirv::VECTOR_LENGTHS;

use super::Rule::{Modify, Replace, ReplaceVoid};
use super::{Rule, Site, lanes};
use crate::legalize::legalizer::{Legalizer, MAX_PARTS};
use crate::legalize::storage;

pub fn alloca_rule<'c>(legalizer: &Legalizer<'_, 'c>, alloca: Value<'c>) -> Option<Rule> {
    if legalizer.lacks_arithmetic(alloca.operand(0).ty()) {
        return Some(Modify(resize_indices));
    }
    legalizer.lacks_storage(alloca.allocated_type()).then_some(Replace(allocate_bytes))
}

fn allocate_bytes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let bytes = storage::bytes_for(site.legalizer, site.instruction.allocated_type());
    let variable = site.alloca(bytes, Some(site.arg(0))).aligned(site.instruction.alignment());
    site.to_space(variable, site.ty().space().unwrap_or_default())
}

#[inline]
pub fn address_rule<'c>(legalizer: &Legalizer<'_, 'c>, gep: Value<'c>) -> Option<Rule> {
    let lacks_layout = legalizer.lacks_layout(gep.source_type());
    let has_odd_index =
        || gep.operands().skip(1).any(|index| legalizer.lacks_arithmetic(index.ty()));
    // `spirv-val` takes no access chain on vectors, even with the extension for them.
    if gep.ty().is_vector() {
        (!legalizer.options.refuse).then_some(Replace(lanes::scalarize))
    } else if lacks_layout {
        Some(Replace(address_in_bytes))
    } else {
        has_odd_index().then_some(Modify(resize_indices))
    }
}

/// A `getelementptr` reads its indices as signed, and an `alloca` its count as unsigned.
fn resize_indices(site: &Site<'_, '_>) {
    let signed = site.opcode() == Opcode::GetElementPtr;
    for (position, operand) in (0..).zip(site.instruction.operands()) {
        if site.legalizer.lacks_arithmetic(operand.ty()) {
            let index = site.resize(operand, site.module.size_type(), signed);
            site.instruction.set_operand(position, index);
        }
    }
}

/// A `getelementptr` over `i8`, with the offsets that the data layout gives.
fn address_in_bytes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let module = site.module;
    let size = module.size_type();
    // The first index steps over whole objects, as if they were an array.
    let mut outer = site.instruction.source_type().array(0);
    let mut offset = size.zero();
    for index in site.instruction.operands().skip(1) {
        let field = index.as_int().unwrap_or_default();
        let inner = outer.member(field).expect("the verifier has checked the indices");
        let step = match outer.kind() {
            TypeKind::Struct => size.const_int(module.offset_of(outer, field as u32)),
            _ => site.mul(site.resize(index, size, true), size.const_int(module.size_of(inner))),
        };
        offset = if offset.is_zero() { step } else { site.add(offset, step) };
        outer = inner;
    }
    site.offset(site.arg(0), offset, site.instruction.is_in_bounds())
}

/// The type that a load or a store moves, and its pointer.
pub fn accessed(access: Value<'_>) -> (Type<'_>, Value<'_>) {
    if access.is(Opcode::Store) {
        (access.operand(0).ty(), access.operand(1))
    } else {
        (access.ty(), access.operand(0))
    }
}

#[inline]
pub fn access_rule<'c>(
    legalizer: &Legalizer<'_, 'c>,
    access: Value<'c>,
    is_load: bool,
    splits: bool,
) -> Option<Rule> {
    let ty = if is_load { access.ty() } else { access.operand(0).ty() };
    let pointer = || accessed(access).1;
    let in_pieces = if is_load { Replace(load_pieces) } else { ReplaceVoid(store_pieces) };
    match ty.kind() {
        TypeKind::Vector if splits && is_load && wider_vector(access).is_some() => {
            Some(Replace(load_wider))
        }
        _ if splits => Some(in_pieces),
        // SPIR-V does not say how it stores booleans. That is harmless in a variable of their own
        // type; other memory must get the bits that LLVM puts there.
        TypeKind::Vector if ty.element() == legalizer.bool && !legalizer.options.refuse => {
            (variable_type(pointer()) != Some(ty)).then_some(in_pieces)
        }
        TypeKind::Int if ty == legalizer.bool && !legalizer.options.refuse => {
            let is_shared = pointer().ty().space() == Some(space::GLOBAL);
            (is_shared && variable_type(pointer()) != Some(ty)).then_some(in_pieces)
        }
        TypeKind::Array | TypeKind::Struct if legalizer.lacks_storage(ty) => {
            let is_small = legalizer.module.size_of(ty) <= MAX_PARTS;
            (is_small && legalizer.check_depth(ty, access).is_ok()).then_some(in_pieces)
        }
        TypeKind::Array | TypeKind::Struct if !is_load => {
            let value = access.operand(0);
            let is_too_long = storage::is_too_long(legalizer, value);
            (is_too_long && legalizer.check_depth(ty, access).is_ok())
                .then_some(Modify(store_reshaped))
        }
        _ => None,
    }
}

/// The type of the `alloca` or the global that a pointer is.
fn variable_type(pointer: Value<'_>) -> Option<Type<'_>> {
    if pointer.is(Opcode::Alloca) {
        return Some(pointer.allocated_type());
    }
    Some(pointer.as_global()?.value_type())
}

/// Stores a constant that is too long for one instruction as nested arrays.
fn store_reshaped(site: &Site<'_, '_>) {
    let value = site.arg(0);
    site.instruction.set_operand(0, storage::reshaped(site.legalizer, value).unwrap_or(value));
}

/// A legal vector of wider integers to load, if only single lanes of this one are read.
///
/// Compatibility: the Khronos tests lower-non-standard-types*.ll expect such a load, and a shift
/// for each lane:
///
/// ```text
/// %v = load <6 x i32>, ptr %p              ; becomes a load of <3 x i64>
/// %x = extractelement <6 x i32> %v, i32 3  ; becomes the upper half of its lane 1
/// ```
fn wider_vector(load: Value<'_>) -> Option<Type<'_>> {
    let bits = load.ty().element().int_bits()?;
    let lanes = load.ty().lanes()?;
    let reads_one_lane = |user: &Value<'_>| {
        user.is(Opcode::ExtractElement)
            && user.operand(1).as_int().is_some_and(|lane| lane < lanes.into())
    };
    if bits < 8 || !load.users().iter().all(reads_one_lane) {
        return None;
    }
    for wider in [16, 32, 64] {
        let ratio = wider / bits;
        if wider % bits == 0 && lanes % ratio == 0 && VECTOR_LENGTHS.contains(&(lanes / ratio)) {
            return Some(load.cx().int(wider).vector(lanes / ratio));
        }
    }
    None
}

fn load_wider<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    // The rules for the load's users have run since this rule was chosen, and may have changed them.
    let Some(wider) = wider_vector(site.instruction) else { return load_pieces(site) };
    let wide = piece_access(site, 0, |at| site.load(wider, at));
    let bits = site.ty().scalar_bits();
    let ratio = u64::from(wider.scalar_bits() / bits);
    for user in site.instruction.users() {
        let lane = user.operand(1).as_int().unwrap_or_default();
        site.replace_user(user, |user| {
            let holder = user.extract_element(wide, user.cx().i64().const_int(lane / ratio));
            user.shifted(holder, -((lane % ratio) as i64) * i64::from(bits), user.ty())
        });
    }
    site.ty().poison()
}

/// How a type lies in memory, one level down.
enum Layout<'c> {
    /// Members or lanes, each with its offset.
    Members(Vec<(u64, Type<'c>)>),
    /// A `bfloat`, or a vector whose lanes share bytes: as this integer does.
    Bits(Type<'c>),
    /// An integer, in pieces of an OpenCL width, each with its offset.
    Words(Vec<(u64, Type<'c>)>),
}

fn layout<'c>(legalizer: &Legalizer<'_, 'c>, ty: Type<'c>) -> Layout<'c> {
    let module = legalizer.module;
    let spaced = |stride| (0..ty.len()).map(|index| (index * stride, ty.element())).collect();
    match ty.kind() {
        TypeKind::Struct => {
            let offsets = (0..).map(|field| module.offset_of(ty, field));
            Layout::Members(ty.fields().zip(offsets).map(|(field, at)| (at, field)).collect())
        }
        TypeKind::BFloat => Layout::Bits(ty.cx().int(16)),
        TypeKind::Array => Layout::Members(spaced(module.size_of(ty.element()))),
        TypeKind::Vector if ty.scalar_bits().is_multiple_of(8) => {
            Layout::Members(spaced(module.store_size_of(ty.element())))
        }
        TypeKind::Vector => {
            let bits = u64::from(ty.scalar_bits()) * ty.len();
            Layout::Bits(ty.cx().int(bits.min(Type::MAX_INT_BITS.into()) as u32))
        }
        _ => {
            let size = module.store_size_of(ty);
            let mut words = Vec::new();
            let mut offset = 0;
            while offset < size {
                let bytes = 1 << (size - offset).min(8).ilog2();
                words.push((offset, ty.cx().int(8 * bytes)));
                offset += u64::from(bytes);
            }
            Layout::Words(words)
        }
    }
}

/// Has `access` build the load or the store of the piece at `offset`, and gives that the alignment
/// and the volatility that follow from the whole.
fn piece_access<'c>(
    site: &Site<'_, 'c>,
    offset: u64,
    access: impl FnOnce(Value<'c>) -> Value<'c>,
) -> Value<'c> {
    let whole = site.instruction;
    let bytes = site.module.size_type().const_int(offset);
    access(site.offset(accessed(whole).1, bytes, true))
        .aligned(whole.alignment() | offset as u32)
        .set_volatile(whole.is_volatile())
}

fn load_pieces<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ty = site.ty();
    let load = |(offset, piece)| piece_access(site, offset, |at| site.load(piece, at));
    match layout(site.legalizer, ty) {
        Layout::Members(members) => {
            let members: Vec<_> = members.into_iter().map(load).collect();
            if ty.is_vector() { site.vector(&members) } else { site.aggregate(&members) }
        }
        Layout::Bits(integer) => site.bitcast(load((0, integer)), ty),
        Layout::Words(words) => {
            let placed =
                words.into_iter().map(|word| site.shifted(load(word), 8 * word.0 as i64, ty));
            site.or_all(ty, placed)
        }
    }
}

fn store_pieces(site: &Site<'_, '_>) {
    let value = site.arg(0);
    let store = |offset, piece| {
        piece_access(site, offset, |at| site.store(piece, at));
    };
    match layout(site.legalizer, value.ty()) {
        Layout::Members(members) => {
            for (index, (offset, _)) in (0..).zip(members) {
                if value.ty().is_vector() {
                    store(offset, site.lane(value, index));
                } else {
                    store(offset, site.extract_value(value, &[index]));
                }
            }
        }
        Layout::Bits(integer) => store(0, site.unfolded(|| site.bitcast(value, integer))),
        Layout::Words(words) => {
            for (offset, word) in words {
                store(offset, site.shifted(value, -8 * offset as i64, word));
            }
        }
    }
}
