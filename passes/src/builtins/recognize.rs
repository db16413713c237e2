//! Finds the row that a declaration fits. Its name is demangled here, once for all its calls.

use ir::{Function, Slot, TypeKind, Value};
use spirv::{AccessQualifier, Op};

use super::pattern::Class;
use super::row::{self, Naming, Row};
use super::template::{Part, Parts};
use crate::spirv_call::mangle::{self, Type};
use crate::spirv_call::{self, Arg, Call, handle, handle_of, pointee_spelling, spelling_of};

/// A declaration that fits a row.
pub struct Builtin<'c> {
    pub function: Function<'c>,
    /// The name without its mangling.
    pub name: String,
    pub row: &'static Row,
    pub parts: Parts,
    /// The type that the row's pattern binds.
    pub generic: ir::Type<'c>,
    /// The row's instruction, with the function's parameters for arguments.
    pub call: Call<'c>,
    pub has_sret: bool,
    /// Whether its images have no access qualifier, as in names from before OpenCL C 2.0.
    pub lacks_access: bool,
}

/// Whether a function is a SPIR-V call, or a function of OpenCL C that has a row.
pub fn is_builtin(function: Function<'_>) -> bool {
    let is_spirv_call = function.is_declaration() && spirv_call::is_reserved(&function.name());
    is_spirv_call || recognize(function).is_some()
}

/// A function that has a body, or other types than the built-in of its name, is no built-in.
pub fn recognize(function: Function<'_>) -> Option<Builtin<'_>> {
    if !function.is_declaration() || !function.is_used() {
        return None;
    }
    let symbol = function.name();
    if symbol.starts_with("llvm.") || spirv_call::is_reserved(&symbol) {
        return None;
    }
    let name = spirv_call::source_name(&symbol);
    let is_mangled = mangle::split_name(&symbol).is_some();
    let mut namesakes = row::all()
        .filter(|row| (row.naming == Naming::Mangled) == is_mangled)
        .filter_map(|row| Some((row, row.name.read(name)?)))
        .peekable();
    // Without a row of this name, there is no need to demangle.
    namesakes.peek()?;

    let sret = function.param(0).and_then(|_| function.attribute(Slot::Param(0), "sret")?.ty());
    let has_sret = sret.is_some();
    let result = sret.unwrap_or(function.result_type());
    let spellings = mangle::leading_params(&symbol);
    let lacks_access = spellings.iter().any(handle::lacks_access);
    let mut spellings = spellings.into_iter();
    let params = function.params().skip(has_sret.into());
    let mut args: Vec<_> = params.map(|param| spelled(param, spellings.next())).collect();

    for (row, parts) in namesakes {
        let Some(generic) = row.pattern.bind(result, &args) else { continue };
        let lanes_agree = parts[Part::Lanes].is_none_or(|n| n == generic.lanes().unwrap_or(1));
        if !lanes_agree || has_sret && row.pattern.result != Class::AnyResult {
            continue;
        }
        spell_pipes(row, &mut args);
        let call = Call::new(row.operations.choose(name, &args)?, args, result);
        let name = name.to_owned();
        return Some(Builtin { function, name, row, parts, generic, call, has_sret, lacks_access });
    }
    None
}

/// A parameter with what its mangled type adds to its LLVM type: a sign, a pointee or a handle.
fn spelled(param: Value<'_>, mangled: Option<Type>) -> Arg<'_> {
    let mut arg = Arg::from(param);
    let Some(mangled) = mangled else { return arg };
    if param.ty().kind() == TypeKind::Target {
        return arg;
    }
    if let Some(handle) = handle_of(param.cx(), &mangled) {
        arg.spelling = spelling_of(handle);
    } else if let (Some(pointee), Some(space)) = (mangled.pointee(), param.ty().space()) {
        arg.spelling = pointee_spelling(param.cx(), pointee).pointer(space);
    } else if matches!(mangled, Type::Named(_)) {
        arg.spelling = mangled;
    } else {
        arg.spelling.set_signed(!mangled.is_unsigned());
    }
    arg
}

/// The pipe functions are not mangled, so in old IR only the row says which pointers are handles.
fn spell_pipes(row: &Row, args: &mut [Arg<'_>]) {
    for (arg, param) in args.iter_mut().zip(row.pattern.params()) {
        if !arg.ty().is_pointer() {
            continue;
        }
        let cx = arg.value.cx();
        arg.spelling = spelling_of(match param.class {
            Class::ReadPipe => handle::pipe(cx, AccessQualifier::ReadOnly.0),
            Class::WritePipe => handle::pipe(cx, AccessQualifier::WriteOnly.0),
            Class::ReserveId => handle::plain(cx, Op::TypeReserveId),
            _ => continue,
        });
    }
}
