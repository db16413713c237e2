//! Gives address spaces the numbers that another target has for them.
//!
//! This comes last, so that all before it can tell the spaces by OpenCL's numbers.

use error::{Error, Kind, Result};
use ir::{Function, Module, space};
use passes::builtins::is_builtin;
use passes::spirv_call::mangle::{Type, demangle, mangle};

use crate::ToLlvm;
use crate::tables::metadata::ARGUMENT_SPACES;

/// LLVM has 24 bits for an address space.
const MAX_SPACE: u32 = (1 << 24) - 1;

/// Afterwards types, the data layout, the names of built-ins and the metadata of kernels have the
/// numbers that the options give.
pub fn renumber(module: &Module<'_>, options: &ToLlvm) -> Result<()> {
    let spaces = &options.address_spaces[..];
    let program = options.program_address_space.unwrap_or(spaces[space::PRIVATE as usize]);
    if program == space::PRIVATE && (0..).zip(spaces).all(|(from, &to)| from == to) {
        return Ok(());
    }
    if let Some(space) = spaces.iter().chain([&program]).find(|&&space| space > MAX_SPACE) {
        let why = format!("the address space {space} is above the limit of {MAX_SPACE}");
        return Err(Error::new(Kind::LimitExceeded, why));
    }
    for function in module.functions() {
        renumber_arguments(function, spaces);
    }
    // The functions are replaced in their order, and a built-in is known by its old types.
    let names: Vec<_> = module.functions().map(|function| new_name(function, spaces)).collect();
    let mut renamed = Vec::new();
    module.renumber_spaces(spaces, program);
    for (function, name) in module.functions().zip(names) {
        if let Some(name) = name {
            // Two built-ins may swap their names.
            function.named("");
            renamed.push((function, name));
        }
    }
    for (function, name) in renamed {
        name_or_merge(module, function, &name);
    }
    module.rename_intrinsics();
    Ok(())
}

fn renumbered(space: u32, spaces: &[u32]) -> u32 {
    spaces.get(space as usize).copied().unwrap_or(space)
}

fn renumber_arguments(function: Function<'_>, spaces: &[u32]) {
    let Some(node) = function.metadata(ARGUMENT_SPACES) else { return };
    let mut numbers = Vec::new();
    for (index, param) in (0..).zip(function.params()) {
        let space = node.int_at(index).unwrap_or(space::PRIVATE);
        // For a plain value, 0 stands for no space at all.
        let has_space = space != space::PRIVATE || param.ty().is_pointer();
        numbers.push(if has_space { renumbered(space, spaces) } else { space });
    }
    function.set_metadata(ARGUMENT_SPACES, function.cx().int_node(&numbers));
}

/// The name of a built-in, if it changes. Any other function keeps the name by which it links.
fn new_name(function: Function<'_>, spaces: &[u32]) -> Option<String> {
    if !is_builtin(function) {
        return None;
    }
    let old = demangle(&function.name())?;
    let mut new = old.clone();
    for param in &mut new.params {
        renumber_spelling(param, spaces);
    }
    (new != old).then(|| mangle(&new))
}

fn renumber_spelling(ty: &mut Type, spaces: &[u32]) {
    match ty {
        Type::Pointer { space, to, .. } => {
            *space = renumbered(*space, spaces);
            renumber_spelling(to, spaces);
        }
        Type::Vector(_, inner) | Type::Array(_, inner) | Type::Atomic(inner) => {
            renumber_spelling(inner, spaces);
        }
        _ => {}
    }
}

/// Overloads become one function where their spaces do.
fn name_or_merge<'c>(module: &Module<'c>, function: Function<'c>, name: &str) {
    let is_same = |twin: &Function<'c>| {
        twin.is_declaration()
            && twin.ty() == function.ty()
            && twin.value_type() == function.value_type()
    };
    if let Some(twin) = module.function(name).filter(is_same) {
        function.replace_uses(*twin);
        function.erase();
    } else {
        function.named(name);
    }
}
