//! Symbols that SPIR-V has no form for: aliases, and some kinds of variable.

use error::{Kind, Result};
use ir::{Builder, Convention, Function, Global, Linkage, Module, Slot, Value, space};

use crate::variables::{replace_variables, twin};

/// Afterwards nothing uses an alias, and a function or a variable has the name of each alias that
/// other modules may link to.
pub fn resolve_aliases(module: &Module<'_>) -> Result<()> {
    // Most stand for a whole variable or function, and those can be replaced all at once.
    let pairs = module.aliases().map(|alias| [alias, alias.operand(0)]);
    module.replace_symbols(&Vec::from_iter(pairs.filter(|[_, it]| it.is_global_object())));
    for alias in module.aliases() {
        alias.replace_uses(alias.operand(0));
    }
    for alias in module.aliases().filter(|&alias| is_needed_elsewhere(alias)) {
        let target = alias.operand(0).strip_casts();
        let symbol = if let Some(function) = target.as_function() {
            *forwarder(module, function)
        } else if target.as_global().is_some() && target.linkage().is_local() {
            target
        } else {
            let why = "an exported alias must be the only exported name of a whole variable, or \
                       stand for a function: SPIR-V gives a variable one name";
            return Err(alias.error(Kind::InvalidLlvmModule, why));
        };
        symbol.take_name(alias);
        symbol.set_linkage(alias.linkage());
        alias.set_linkage(Linkage::Private);
    }
    Ok(())
}

/// Whichever module uses a `linkonce` symbol defines it too.
fn is_needed_elsewhere(alias: Value<'_>) -> bool {
    matches!(alias.linkage(), Linkage::External | Linkage::Weak | Linkage::WeakOdr)
        && !alias.name_bytes().is_empty()
}

/// A new function like `target`, which only calls it.
fn forwarder<'c>(module: &Module<'c>, target: Function<'c>) -> Function<'c> {
    let cx = module.cx();
    let space = target.ty().space().unwrap_or_default();
    let function = module.add_function_in(space, "", target.value_type());
    function.copy_properties(*target);
    function.attach(cx.metadata_kind("dbg"), None);
    for mode in module.named_metadata("spirv.ExecutionMode") {
        let mut operands: Vec<_> = mode.operands().flatten().collect();
        if operands.first().and_then(|first| first.as_value()) == Some(*target) {
            operands[0] = function.to_metadata();
            module.add_named_metadata("spirv.ExecutionMode", &[cx.node(&operands)]);
        }
    }

    let builder = Builder::new(cx);
    builder.go_to_end(function.append_block(""));
    let call = builder.call(target, &function.params().collect::<Vec<_>>());
    // A call must repeat such attributes as `byval`.
    for slot in (0..target.params().len() as u32).map(Slot::Param).chain([Slot::Result]) {
        for &attribute in target.attributes(slot) {
            call.add_attribute(slot, attribute);
        }
    }
    if target.is_kernel() {
        call.set_convention(Convention::SpirFunc);
    }
    builder.ret((!call.ty().is_void()).then_some(call));
    function
}

/// Afterwards no variable is in the generic address space, and each that the host may set is
/// exported and not constant.
pub fn regularize_symbols(module: &Module<'_>) {
    let mut moved = Vec::new();
    for variable in module.globals() {
        // An optimiser takes the initialiser for the value of any other variable that the module
        // does not write.
        if variable.is_externally_initialized() {
            variable.set_read_only(false);
            if variable.linkage().is_local() {
                if variable.name_bytes().is_empty() {
                    variable.named("__unnamed");
                }
                variable.set_linkage(Linkage::External);
            }
        }
        if variable.space() == space::GENERIC && !variable.name_bytes().starts_with(b"llvm.") {
            moved.push((variable, twin_in_global_memory(module, variable)));
        }
    }
    replace_variables(module, moved);
}

/// The generic address of the twin.
fn twin_in_global_memory<'c>(module: &Module<'c>, old: Global<'c>) -> Value<'c> {
    let new = twin(module, old, old.value_type(), space::GLOBAL);
    new.take_name(*old);
    Builder::new(module.cx()).to_space(*new, space::GENERIC)
}
