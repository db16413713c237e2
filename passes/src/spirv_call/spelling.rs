//! How mangled names spell LLVM's types.

use ir::{Cx, TypeKind, space};

use super::handle::{self, handle_of};
use super::mangle::Type;

/// How a SPIR-V call spells a type: signed, and with a handle or an array as a pointer.
/// An LLVM pointer does not know its pointee, so it points to `char`.
pub fn spelling_of(ty: ir::Type<'_>) -> Type {
    match ty.kind() {
        TypeKind::Void => Type::Void,
        TypeKind::Half => Type::Half,
        TypeKind::BFloat => Type::BFloat,
        TypeKind::Float => Type::Float,
        TypeKind::Double => Type::Double,
        TypeKind::Int if ty.is_bool() => Type::Bool,
        TypeKind::Int => Type::int(ty.scalar_bits(), true),
        TypeKind::Vector => Type::Vector(ty.len() as u32, Box::new(spelling_of(ty.element()))),
        TypeKind::Array => spelling_of(ty.element()).pointer(space::PRIVATE),
        TypeKind::Pointer => Type::CHAR.pointer(ty.space().unwrap_or_default()),
        TypeKind::Function => Type::Block,
        TypeKind::Target => handle::spelling(ty),
        _ if ty.name().is_empty() => Type::named("structtype"),
        _ => Type::named(ty.name().trim_start_matches("struct.")),
    }
}

/// The spelling of a scalar or of a vector's elements, with a sign if they are integers.
pub fn scalar_spelling(ty: ir::Type<'_>, unsigned: bool) -> Type {
    let mut spelling = spelling_of(ty.scalar());
    spelling.set_signed(!unsigned);
    spelling
}

/// How a SPIR-V call spells what a pointer of OpenCL C points to.
pub fn pointee_spelling(cx: Cx<'_>, pointee: &Type) -> Type {
    if let Some(handle) = handle_of(cx, pointee) {
        return spelling_of(handle);
    }
    match pointee {
        Type::Atomic(value) => (**value).clone(),
        Type::Void => Type::CHAR,
        _ => pointee.clone(),
    }
}

/// Respells a handle, or a pointer to one, as OpenCL C does.
pub fn to_opencl(spelling: &mut Type) {
    if let Some(name) = handle::opencl_class(spelling) {
        *spelling = Type::Named(name);
    } else if let Some(inner) = spelling.inner_mut() {
        to_opencl(inner);
    }
}
