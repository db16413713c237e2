//! Variables, addresses, loads and stores of the types that SPIR-V lacks or lays out otherwise.

use ir::{Opcode, Type, TypeKind, Value, space};

use super::{Rule, Site, lanes};
use crate::legalize::storage;
use crate::legalize::target::{LENGTHS, MAX_PARTS, Target};

pub fn alloca_rule<'c>(target: &Target<'_, 'c>, alloca: Value<'c>) -> Option<Rule> {
    if target.lacks_arithmetic(alloca.operand(0).ty()) {
        return Some(resize_indices);
    }
    target.lacks_storage(alloca.allocated_type()).then_some(allocate_bytes)
}

fn allocate_bytes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let bytes = storage::bytes_for(site.target, site.instruction.allocated_type());
    let variable = site.alloca(bytes, Some(site.arg(0))).aligned(site.instruction.alignment());
    site.to_space(variable, site.ty().space().unwrap_or_default())
}

#[inline]
pub fn address_rule<'c>(target: &Target<'_, 'c>, gep: Value<'c>) -> Option<Rule> {
    let is_misfit = target.lacks_layout(gep.source_type());
    let has_odd_index = || gep.operands().skip(1).any(|index| target.lacks_arithmetic(index.ty()));
    // The validator takes no access chain on vectors, even with the extension for them.
    if gep.ty().is_vector() {
        (!target.options.refuse).then_some(lanes::unroll)
    } else if is_misfit {
        Some(address_in_bytes)
    } else {
        has_odd_index().then_some(resize_indices)
    }
}

/// A `getelementptr` reads its indices as signed, and an `alloca` its count as unsigned.
fn resize_indices<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let signed = site.opcode() == Opcode::GetElementPtr;
    for (position, operand) in (0..).zip(site.instruction.operands()) {
        if site.target.lacks_arithmetic(operand.ty()) {
            let index = site.resize(operand, site.target.module.size_type(), signed);
            site.instruction.set_operand(position, index);
        }
    }
    site.instruction
}

fn address_in_bytes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let module = site.target.module;
    let size = module.size_type();
    let (mut outer, mut offset) = (site.instruction.source_type().array(0), size.zero());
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
    match access.is(Opcode::Store) {
        true => (access.operand(0).ty(), access.operand(1)),
        false => (access.ty(), access.operand(0)),
    }
}

#[inline]
pub fn access_rule<'c>(
    target: &Target<'_, 'c>,
    access: Value<'c>,
    is_load: bool,
    splits: bool,
) -> Option<Rule> {
    let ty = if is_load { access.ty() } else { access.operand(0).ty() };
    let pointer = || accessed(access).1;
    let in_pieces: Rule = if is_load { load_pieces } else { store_pieces };
    match ty.kind() {
        TypeKind::Vector if splits && is_load && wider_view(access).is_some() => Some(load_wider),
        _ if splits => Some(in_pieces),
        // SPIR-V does not say how it stores booleans, which matters unless the variable is theirs.
        TypeKind::Vector if ty.element() == target.bool && !target.options.refuse => {
            (variable_type(pointer()) != Some(ty)).then_some(in_pieces)
        }
        TypeKind::Int if ty == target.bool && !target.options.refuse => {
            let is_shared = pointer().ty().space() == Some(space::GLOBAL);
            (is_shared && variable_type(pointer()) != Some(ty)).then_some(in_pieces)
        }
        TypeKind::Array | TypeKind::Struct if target.lacks_storage(ty) => {
            let is_small = target.module.size_of(ty) <= MAX_PARTS;
            (is_small && target.check_depth(ty, access).is_ok()).then_some(in_pieces)
        }
        TypeKind::Array | TypeKind::Struct if !is_load => {
            let value = access.operand(0);
            let is_too_long = storage::is_too_long(target, value);
            (is_too_long && target.check_depth(ty, access).is_ok()).then_some(store_reshaped)
        }
        _ => None,
    }
}

fn variable_type(pointer: Value<'_>) -> Option<Type<'_>> {
    let global = || pointer.as_global().map(|global| global.value_type());
    pointer.is(Opcode::Alloca).then(|| pointer.allocated_type()).or_else(global)
}

fn store_reshaped<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let value = site.arg(0);
    site.instruction.set_operand(0, storage::reshaped(site.target, value).unwrap_or(value));
    site.instruction
}

/// A legal vector of wider integers to load, if only single lanes of this one are read.
fn wider_view(load: Value<'_>) -> Option<Type<'_>> {
    let (bits, lanes) = (load.ty().element().int_bits()?, load.ty().lanes()?);
    let is_lane = |user: &Value<'_>| {
        user.is(Opcode::ExtractElement)
            && user.operand(1).as_int().is_some_and(|lane| lane < lanes.into())
    };
    let fits = |&wider: &u32| {
        bits >= 8
            && wider % bits == 0
            && lanes % (wider / bits) == 0
            && LENGTHS.contains(&(lanes / (wider / bits)))
    };
    let wider = [16, 32, 64].into_iter().find(fits)?;
    load.users().iter().all(is_lane).then(|| load.cx().int(wider).vector(lanes / (wider / bits)))
}

fn load_wider<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    // The rules for its users have run since the view was chosen.
    let Some(view) = wider_view(site.instruction) else { return load_pieces(site) };
    let (wide, bits) = (piece_access(site, 0, |at| site.load(view, at)), site.ty().scalar_bits());
    let ratio = u64::from(view.scalar_bits() / bits);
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
    /// A vector whose lanes share bytes, as this integer does.
    Bits(Type<'c>),
    /// An integer, in pieces of an OpenCL width, each with its offset.
    Words(Vec<(u64, Type<'c>)>),
}

fn layout<'c>(target: &Target<'_, 'c>, ty: Type<'c>) -> Layout<'c> {
    let module = target.module;
    let spaced = |stride| (0..ty.len()).map(|index| (index * stride, ty.element())).collect();
    match ty.kind() {
        TypeKind::Struct => {
            let offsets = (0..).map(|field| module.offset_of(ty, field));
            Layout::Members(ty.fields().zip(offsets).map(|(field, at)| (at, field)).collect())
        }
        TypeKind::Array => Layout::Members(spaced(module.size_of(ty.element()))),
        TypeKind::Vector if ty.scalar_bits().is_multiple_of(8) => {
            Layout::Members(spaced(module.store_size_of(ty.element())))
        }
        TypeKind::Vector => {
            let bits = u64::from(ty.scalar_bits()) * ty.len();
            Layout::Bits(ty.cx().int(bits.min(Type::MAX_INT_BITS.into()) as u32))
        }
        _ => {
            let (size, mut words, mut offset) = (module.store_size_of(ty), Vec::new(), 0);
            while offset < size {
                let bytes = 1 << (size - offset).min(8).ilog2();
                words.push((offset, ty.cx().int(8 * bytes)));
                offset += u64::from(bytes);
            }
            Layout::Words(words)
        }
    }
}

/// Gives `access` the address at an offset, and the result what is known about that address.
fn piece_access<'c>(
    site: &Site<'_, 'c>,
    offset: u64,
    access: impl FnOnce(Value<'c>) -> Value<'c>,
) -> Value<'c> {
    let (whole, bytes) = (site.instruction, site.target.module.size_type().const_int(offset));
    access(site.offset(accessed(whole).1, bytes, true))
        .aligned(whole.alignment() | offset as u32)
        .set_volatile(whole.is_volatile())
}

fn load_pieces<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ty = site.ty();
    let load = |(offset, piece)| piece_access(site, offset, |at| site.load(piece, at));
    match layout(site.target, ty) {
        Layout::Members(members) => {
            let members: Vec<_> = members.into_iter().map(load).collect();
            if ty.is_vector() { site.vector(&members) } else { site.members(&members) }
        }
        Layout::Bits(integer) => site.bitcast(load((0, integer)), ty),
        Layout::Words(words) => {
            let placed =
                words.into_iter().map(|word| site.shifted(load(word), 8 * word.0 as i64, ty));
            site.union(ty, placed)
        }
    }
}

fn store_pieces<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let value = site.arg(0);
    let store = |offset, piece| _ = piece_access(site, offset, |at| site.store(piece, at));
    match layout(site.target, value.ty()) {
        Layout::Members(members) => {
            for (index, (offset, _)) in (0..).zip(members) {
                match value.ty().is_vector() {
                    true => store(offset, site.lane(value, index)),
                    false => store(offset, site.extract_value(value, &[index])),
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
    site.nothing()
}
