//! Chooses the definition that each symbol stands for.

use error::Result;
use ir::{Linkage, Module, Slot, Value, ValueKind};
use passes::spirv_call::Name;
use rustc_hash::FxHashMap;

use super::units::Unit;
use super::{clashes, conflict};

/// A symbol as one input declares or defines it.
#[derive(Clone, Copy)]
pub struct Mention<'u, 'c> {
    /// The position of the input.
    position: usize,
    pub unit: &'u Unit<'u, 'c>,
    /// A function, a variable or an alias.
    pub value: Value<'c>,
}

/// Which of two mentions counts: the greater, or else the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Declaration,
    /// `available_externally`.
    Copy,
    Weak,
    Common {
        bytes: u64,
    },
    Strong,
}

impl<'c> Mention<'_, 'c> {
    /// The function or the variable, also behind an alias.
    pub fn object(self) -> Option<Value<'c>> {
        let is_alias = self.value.kind() == ValueKind::Alias;
        let object = if is_alias { self.value.operand(0).strip_casts() } else { self.value };
        object.is_global_object().then_some(object)
    }

    pub fn is_definition(self) -> bool {
        self.value.kind() == ValueKind::Alias || !self.value.is_declaration()
    }

    pub fn is_kernel(self) -> bool {
        self.value.as_function().is_some_and(ir::Function::is_kernel)
    }

    fn strength(self) -> Strength {
        use Linkage::*;
        match self.value.linkage() {
            _ if !self.is_definition() => Strength::Declaration,
            AvailableExternally => Strength::Copy,
            LinkOnce | LinkOnceOdr | Weak | WeakOdr => Strength::Weak,
            Common => Strength::Common { bytes: self.unit.module.size_of(self.value.value_type()) },
            _ => Strength::Strong,
        }
    }
}

/// For each unit, its definitions that those of other units override.
pub fn resolve<'c>(units: &[Unit<'_, 'c>]) -> Result<Vec<Vec<Value<'c>>>> {
    let mut overridden = vec![Vec::new(); units.len()];
    for mentions in gather(units) {
        let strongest = mentions.iter().rev().max_by_key(|mention| mention.strength());
        let chosen = *strongest.expect("a symbol has a mention");
        for &other in mentions.iter().filter(|other| other.position != chosen.position) {
            if other.strength() == Strength::Strong {
                return Err(defined_twice(chosen, other));
            }
            if is_another_overload(chosen, other) {
                // A SPIR-V call is known by its name without a suffix.
                other.value.named(format!("{}.input{}", other.value.name(), other.position));
                continue;
            }
            clashes::check(chosen, other)?;
            keep_promises(chosen, other);
            if other.is_definition() {
                overridden[other.position].push(other.value);
            }
        }
    }
    Ok(overridden)
}

/// The mentions of each symbol, in the order of the inputs.
fn gather<'u, 'c>(units: &'u [Unit<'u, 'c>]) -> Vec<Vec<Mention<'u, 'c>>> {
    let mut symbols: Vec<Vec<Mention<'u, 'c>>> = Vec::new();
    let mut by_name = FxHashMap::default();
    for (position, unit) in units.iter().enumerate() {
        let module = &unit.module;
        set_linkage_of_kernels(module);
        let functions = module.functions().filter(|f| f.intrinsic_name().is_none()).map(|f| *f);
        for value in functions.chain(module.globals().map(|global| *global)).chain(module.aliases())
        {
            let linkage = value.linkage();
            if linkage.is_local() || linkage == Linkage::Appending || value.name_bytes().is_empty()
            {
                continue;
            }
            let index = *by_name.entry(value.name_bytes()).or_insert(symbols.len());
            if index == symbols.len() {
                symbols.push(Vec::new());
            }
            symbols[index].push(Mention { position, unit, value });
        }
    }
    symbols
}

/// The host finds a kernel by its name, whatever its linkage, so the linker must not rename it. It
/// may rename one that the module enqueues itself. Clang exports the kernel of a block even from a
/// static function, which another input may have too.
fn set_linkage_of_kernels(module: &Module<'_>) {
    for kernel in module.functions().filter(|f| f.is_kernel() && !f.is_declaration()) {
        kernel.drop_dead_users();
        let is_enqueued = kernel.uses().len() > kernel.calls().len();
        if is_enqueued && kernel.name().contains("_block_invoke") {
            kernel.set_linkage(Linkage::Internal);
        } else if !is_enqueued && kernel.linkage().is_local() {
            kernel.set_linkage(Linkage::External);
        }
    }
}

/// Whether both declare a SPIR-V call, with a difference that its mangled name does not hold.
fn is_another_overload<'c>(chosen: Mention<'_, 'c>, other: Mention<'_, 'c>) -> bool {
    let (Some(chosen), Some(other)) = (chosen.value.as_function(), other.value.as_function())
    else {
        return false;
    };
    let types = [chosen, other].map(|function| {
        let result =
            function.param(0).and_then(|_| function.attribute(Slot::Param(0), "sret")?.ty());
        (function.value_type(), result)
    });
    Name::of(chosen).is_some() && types[0] != types[1]
}

/// Makes the chosen variable all that the code of the other input relies on.
fn keep_promises(chosen: Mention<'_, '_>, other: Mention<'_, '_>) {
    let (Some(variable), Some(expected)) = (chosen.value.as_global(), other.value.as_global())
    else {
        return;
    };
    let alignment = match variable.alignment() {
        0 => chosen.unit.module.align_of(variable.value_type()),
        stated => stated,
    };
    if chosen.is_definition() && expected.alignment() > alignment {
        variable.aligned(expected.alignment());
    }
    if !chosen.is_definition() && !expected.is_read_only() {
        variable.set_read_only(false);
    }
}

fn defined_twice(first: Mention<'_, '_>, second: Mention<'_, '_>) -> error::Error {
    let what = if first.is_kernel() && second.is_kernel() { "kernel" } else { "symbol" };
    let error = conflict(format!(
        "the {what} '{}' is defined twice: in {} and in {}",
        first.value.name(),
        first.unit.name,
        second.unit.name
    ));
    if what == "symbol" && (first.unit.was_spirv || second.unit.was_spirv) {
        return error.help(
            "if it is an inline function or a template, link the LLVM IR, or make the SPIR-V with \
             SPV_KHR_linkonce_odr",
        );
    }
    error
}
