//! Refuses a symbol by which two inputs mean different things.
//!
//! LLVM's linker would join them, and leave a program that is undefined. Pointees, the names of
//! structs and the lengths of arrays are no difference: one side often has to guess them.

use error::Result;
use ir::{Function, Slot, Type, TypeKind, Value, space};
use rustc_hash::FxHashSet;

use super::conflict;
use super::symbols::Mention;

/// Fails unless the code that knows the symbol as `other` also works with `chosen`.
pub fn check<'c>(chosen: Mention<'_, 'c>, other: Mention<'_, 'c>) -> Result<()> {
    let (Some(actual), Some(expected)) = (chosen.object(), other.object()) else { return Ok(()) };
    let fits = match (actual.as_function(), expected.as_function()) {
        (Some(actual), Some(expected)) => {
            let loses_kernel = other.is_definition() && other.is_kernel() != chosen.is_kernel();
            !loses_kernel
                && are_alike(actual.value_type(), expected.value_type())
                && copied_bytes(chosen, actual) == copied_bytes(other, expected)
        }
        (None, None) => {
            chosen.value.ty() == other.value.ty() && variable_fits(chosen, actual, expected)
        }
        _ => false,
    };
    if fits {
        return Ok(());
    }
    Err(conflict(format!(
        "the symbol '{}' is {} in {}, but {} in {}",
        chosen.value.name(),
        describe(chosen, actual),
        chosen.unit.name,
        describe(other, expected),
        other.unit.name
    )))
}

/// Whether two types are the same but for the names of their structs, and the address space
/// of functions, which SPIR-V seldom keeps.
pub fn are_alike<'c>(left: Type<'c>, right: Type<'c>) -> bool {
    let mut pending = vec![(left, right)];
    let mut seen = FxHashSet::default();
    while let Some((left, right)) = pending.pop() {
        if left == right || !seen.insert((left, right)) {
            continue;
        }
        match (left.kind(), right.kind()) {
            (TypeKind::Function, TypeKind::Function)
                if left.is_variadic() == right.is_variadic()
                    && left.params().len() == right.params().len() =>
            {
                pending.push((left.result(), right.result()));
                pending.extend(left.params().into_iter().zip(right.params()));
            }
            (TypeKind::Struct, TypeKind::Struct)
                if left.is_sized()
                    && right.is_sized()
                    && left.len() == right.len()
                    && left.is_packed() == right.is_packed() =>
            {
                pending.extend(left.fields().zip(right.fields()));
            }
            (TypeKind::Array, TypeKind::Array) if left.len() == right.len() => {
                pending.push((left.element(), right.element()));
            }
            _ if may_point_to_code(left) && may_point_to_code(right) => {}
            _ => return false,
        }
    }
    true
}

fn may_point_to_code(ty: Type<'_>) -> bool {
    ty.is_pointer() && matches!(ty.space(), Some(space::PRIVATE | space::CODE))
}

/// For each parameter that is `byval`, the size of the copy that a call makes.
fn copied_bytes<'c>(mention: Mention<'_, 'c>, function: Function<'c>) -> Vec<Option<u64>> {
    let size = |index| {
        let ty = function.attribute(Slot::Param(index), "byval")?.ty()?;
        Some(mention.unit.module.size_of(ty))
    };
    (0..function.params().len() as u32).map(size).collect()
}

/// Whether a variable holds what another input expects of it. Compilers give a definition the type
/// of its initialiser, which for a union or an array may be any struct or bytes. So only numbers and
/// pointers are compared by type, and the rest by size.
fn variable_fits<'c>(chosen: Mention<'_, 'c>, actual: Value<'c>, expected: Value<'c>) -> bool {
    let module = &chosen.unit.module;
    let [held, wanted] =
        [actual, expected].map(|variable| innermost_element(variable.value_type()));
    let is_telling = |ty: Type<'c>| !ty.is_aggregate() && ty != ty.cx().i8();
    if is_telling(held) && is_telling(wanted) && !are_alike(held.scalar(), wanted.scalar()) {
        return false;
    }
    let room = module.size_of(actual.value_type());
    !chosen.is_definition() || room == 0 || module.size_of(wanted) <= room
}

fn innermost_element(mut ty: Type<'_>) -> Type<'_> {
    while ty.kind() == TypeKind::Array {
        ty = ty.element();
    }
    ty
}

/// What one input means by a symbol, for a message.
fn describe<'c>(mention: Mention<'_, 'c>, object: Value<'c>) -> String {
    let Some(function) = object.as_function() else {
        let space = mention.value.ty().space().unwrap_or_default();
        return format!("a variable `{}` in address space {space}", object.value_type());
    };
    let kind = if function.is_kernel() { "kernel" } else { "function" };
    let mut text = format!("a {kind} `{}`", function.value_type());
    for (index, bytes) in copied_bytes(mention, function).into_iter().enumerate() {
        if let Some(bytes) = bytes {
            text += &format!(" with {bytes} bytes by value as parameter {}", index + 1);
        }
    }
    text
}
