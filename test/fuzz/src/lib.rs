//! What must hold for any input. Each property panics if it does not hold.

pub mod forward;
pub mod mutants;
mod seeds;

use passes::spirv_call::mangle::{self, Signature, Type};
pub use seeds::{Seeds, modules};

use translator::spirv::{Device, Extensions, Index, Module, Specialization};
use translator::{Context, Environment, ToLlvm};

/// A property, with valid inputs to start from.
pub struct Target {
    pub name: &'static str,
    pub property: fn(&[u8]),
    pub seeds: Seeds,
}

pub const TARGETS: [Target; 5] = [
    Target { name: "binary", property: binary, seeds: |module| vec![module.to_bytes()] },
    Target { name: "text", property: text, seeds: |module| vec![to_text(module)] },
    Target { name: "assembly", property: assembly, seeds: |module| vec![module.to_assembly()] },
    Target { name: "demangler", property: demangler, seeds: seeds::mangled_names },
    Target { name: "reverse", property: reverse, seeds: |module| vec![module.to_bytes()] },
];

fn to_text(module: &Module) -> Vec<u8> {
    module.to_text(Extensions::all())
}

/// A module that can be read can be checked, listed, converted and specialised.
pub fn binary(input: &[u8]) {
    let Ok(module) = Module::from_bytes(input) else { return };
    assert_whole(&module);
    Index::new(&module).ok();
    module.spec_constants();
    to_text(&module);
    module.to_assembly();
    if let Ok(normal) = module.normalize() {
        assert_whole(&normal);
    }
    let mut choices = Specialization::default();
    choices.device = Some(Device { category: Some(1), target: Some(4), ..Device::default() });
    if let Ok(specialized) = module.specialize(&choices) {
        assert_whole(&specialized);
    }
}

/// Reading the text format gives an error or a module.
pub fn text(input: &[u8]) {
    if let Ok(module) = Module::from_text(input) {
        assert_whole(&module);
    }
}

/// Reading assembly gives an error or a module.
pub fn assembly(input: &[u8]) {
    if let Ok(module) = Module::from_assembly(input) {
        assert_whole(&module);
    }
}

fn assert_whole(module: &Module) {
    assert_eq!(Module::from_bytes(&module.to_bytes()).as_ref(), Ok(module));
}

/// A name gives no signature, or one that survives mangling.
pub fn demangler(input: &[u8]) {
    let Ok(name) = str::from_utf8(input) else { return };
    mangle::split_name(name);
    mangle::leading_params(name);
    if let Some(signature) = mangle::demangle(name).filter(can_be_mangled) {
        let again = mangle::mangle(&signature);
        assert_eq!(mangle::demangle(&again), Some(signature), "{name} is mangled as {again}");
    }
}

/// A name follows its length, so it cannot be empty or start with a digit. The demangler gives the
/// empty name to types that no device has.
fn can_be_mangled(signature: &Signature) -> bool {
    fn is_name(name: &str) -> bool {
        name.starts_with(|first: char| !first.is_ascii_digit())
    }
    fn is_kept(ty: &Type) -> bool {
        match ty {
            Type::Named(name) => is_name(name),
            // The mangler spells an ND-range by value, as OpenCL C passes it.
            Type::Pointer { to, .. } if **to == Type::Named("ndrange_t".to_owned()) => false,
            Type::Pointer { to: inner, .. }
            | Type::Vector(_, inner)
            | Type::Array(_, inner)
            | Type::Atomic(inner) => is_kept(inner),
            _ => true,
        }
    }
    is_name(&signature.name) && signature.params.iter().all(is_kept)
}

/// Translation gives an error, or a module that LLVM can write and read again.
pub fn reverse(input: &[u8]) {
    let Ok(module) = Module::from_bytes(input) else { return };
    let mut options = ToLlvm::default();
    // The generator's number means nothing to translation, so it can choose the options.
    let choice = module.generator() as usize;
    options.environment =
        [Environment::OpenCl12, Environment::OpenCl20, Environment::SpirvIr][choice % 3];
    options.preserve_auxdata = choice & 4 != 0;
    options.kernel_arg_type_strings = choice & 8 != 0;
    options.builtins_as_globals = choice & 16 != 0;
    let cx = Context::new();
    if let Ok(translated) = translator::Module::from_spirv(&cx, &module, &options) {
        let bitcode = translated.to_bitcode();
        translator::Module::parse(&cx, &bitcode, "output").expect("LLVM reads what it wrote");
    }
}
