//! The execution modes that metadata and attributes ask for.

use error::{Error, Kind, Result};
use ir::{Function, Metadata, Module, Slot, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{ExecutionMode as Mode, Extension, Quantifier, Target};

use super::attributes::number_attribute;
use super::{Words, fast_math};
use crate::tables::attributes::VC_KERNEL;
use crate::tables::float_control;
use crate::tables::metadata::{
    AUTOMATIC_REGISTERS, EXECUTION_MODES, INTERFACE, INTERFACES, MODES, SUBGROUP_SIZE, vector_hint,
};

/// The attachment that limits a kernel's registers.
const MAXIMUM_REGISTERS: &str = "MaximumRegisters";
/// The older attachment, which has a meaning without `SPV_INTEL_maximum_registers` too.
pub const REGISTERS: &str = "RegisterAllocMode";

/// The lists of functions that run when a program starts and ends, each with what a message calls
/// such a function, and its mode.
const LIFETIME_LISTS: [(&str, &str, Mode); 2] = [
    ("llvm.global_ctors", "constructor", Mode::Initializer),
    ("llvm.global_dtors", "destructor", Mode::Finalizer),
];

/// A mode and its operands. Where it takes ids, these are the constants' values.
pub type Setting = (Mode, Words);

/// The modes of each kernel that the target permits, each once. The defaults for fast math are not
/// among them, since they name types.
pub fn of_kernels<'c>(
    module: &Module<'c>,
    target: Target,
) -> Result<Vec<(Function<'c>, Vec<Setting>)>> {
    let mut listed: FxHashMap<Function<'c>, Vec<Setting>> = FxHashMap::default();
    for node in module.named_metadata(EXECUTION_MODES) {
        // The node of a function that a pass has erased starts with null.
        let Some(kernel) = node.operand(0).and_then(Metadata::as_value) else { continue };
        if fast_math::is_default(node) {
            continue;
        }
        let found = kernel.strip_casts().as_function().zip(listed_setting(node));
        let (kernel, setting) = found.ok_or_else(|| {
            let why =
                format!("!{EXECUTION_MODES} needs a function, a mode and the mode's operands");
            Error::new(Kind::InvalidLlvmModule, why)
        })?;
        listed.entry(kernel).or_default().push(setting);
    }
    for (list, noun, mode) in LIFETIME_LISTS {
        for kernel in listed_kernels(module, list, noun, target)? {
            listed.entry(kernel).or_default().push((mode, Words::new()));
        }
    }

    let kinds: Vec<_> =
        MODES.iter().map(|(mode, name)| (mode, module.cx().metadata_kind(name))).collect();
    let kernels = module.functions().filter(|f| f.is_kernel() && !f.is_declaration());
    let with_settings = |kernel: Function<'c>| {
        let mut settings = listed.remove(&kernel).unwrap_or_default();
        for &(mode, kind) in &kinds {
            let mut node = kernel.attachment(kind);
            if mode == Mode::SubgroupSize {
                node = kernel.metadata(SUBGROUP_SIZE).or(node);
            }
            settings.extend(node.and_then(|node| attached_setting(mode, node, target)));
        }
        vendor_settings(kernel, target, &mut settings);
        // Only the modes for floats may repeat, with different widths.
        let mut seen = FxHashSet::default();
        settings.retain(|(mode, operands)| {
            let width = operands.first().filter(|_| float_control::has_width(*mode)).copied();
            is_kept(*mode, target) && seen.insert((*mode, width))
        });
        (kernel, settings)
    };
    Ok(kernels.map(with_settings).collect())
}

fn is_kept(mode: Mode, target: Target) -> bool {
    match mode {
        // `DenormPreserve` is the first mode that came with an extension. An earlier one that the
        // target lacks stays, and gives an error when the module is finished.
        _ if mode < Mode::DenormPreserve => true,
        Mode::ArithmeticPoisonKHR => target.prefers(Extension::KHR_poison_freeze),
        // It becomes a default for fast math.
        Mode::SignedZeroInfNanPreserve if target.prefers(Extension::KHR_float_controls2) => true,
        _ => target.permits_mode(mode),
    }
}

/// A driver runs the constructors and destructors that are kernels. It finds others only through
/// the list itself, which needs function pointers.
fn listed_kernels<'c>(
    module: &Module<'c>,
    list: &str,
    noun: &str,
    target: Target,
) -> Result<Vec<Function<'c>>> {
    let list = module.global(list).and_then(|list| list.initializer());
    let entries = list.into_iter().flat_map(Value::operands);
    let functions = entries.filter_map(|entry| entry.member(1)?.strip_casts().as_function());
    let (kernels, others): (Vec<_>, Vec<_>) = functions.partition(|function| function.is_kernel());
    let extension = Extension::INTEL_function_pointers;
    match others.first().filter(|_| !target.allows(extension)) {
        Some(other) => {
            let why = format!("the {noun} {} is no kernel, and would never run", other.name());
            Err(Error::new(Kind::FunctionPointers, why).needing(extension.name()))
        }
        None => Ok(kernels),
    }
}

fn numbers(node: Metadata<'_>, from: u32) -> Option<Words> {
    (from..node.operand_count()).map(|index| node.int_at(index)).collect()
}

fn listed_setting(node: Metadata<'_>) -> Option<Setting> {
    let mode = Mode(node.int_at(1)?);
    let operands = match mode {
        Mode::MaximumRegistersIdINTEL | Mode::NamedMaximumRegistersINTEL => {
            return registers(node.operand(2)?).map(|(_, operands)| (mode, operands));
        }
        _ => numbers(node, 2)?,
    };
    Some((mode, fitted(mode, operands)?))
}

/// The operands that a mode takes. Dimensions that are left out are 1.
fn fitted(mode: Mode, mut operands: Words) -> Option<Words> {
    let count = mode.parameters().iter().filter(|operand| operand.1 == Quantifier::One).count();
    let takes_dimensions = count == 3;
    if mode.name().is_none() || (operands.len() < count && !takes_dimensions) {
        return None;
    }
    operands.resize(count, 1);
    Some(operands)
}

fn attached_setting(mode: Mode, node: Metadata<'_>, target: Target) -> Option<Setting> {
    Some(match mode {
        Mode::VecTypeHint => {
            (mode, Words::from_slice(&[vector_hint(node.operand(0)?.as_value()?.ty())?]))
        }
        Mode::SubgroupSize
            if node.int_at(0) == Some(u32::MAX)
                && target.permits_mode(Mode::NamedSubgroupSizeINTEL) =>
        {
            (Mode::NamedSubgroupSizeINTEL, Words::from_slice(&[0]))
        }
        _ => (mode, fitted(mode, numbers(node, 0)?)?),
    })
}

/// The mode for a limit on registers: `i32 128`, `!"AutoINTEL"`, or `!{i32 128}` for an id.
fn registers(limit: Metadata<'_>) -> Option<Setting> {
    let (mode, operand) = if let Some(count) = limit.as_int() {
        (Mode::MaximumRegistersINTEL, count as u32)
    } else if limit.as_string().is_some_and(|name| name == AUTOMATIC_REGISTERS) {
        (Mode::NamedMaximumRegistersINTEL, 0)
    } else if limit.is_node() {
        (Mode::MaximumRegistersIdINTEL, limit.int_at(0)?)
    } else {
        return None;
    };
    Some((mode, Words::from_slice(&[operand])))
}

fn vendor_settings(kernel: Function<'_>, target: Target, settings: &mut Vec<Setting>) {
    let mut add = |mode, operand| settings.push((mode, Words::from_slice(&[operand])));
    if let Some(node) = kernel.metadata(INTERFACE) {
        let has =
            |word| node.operands().flatten().any(|it| it.as_string().as_deref() == Some(word));
        for (mode, [_, option]) in INTERFACES.iter().filter(|(_, [name, _])| has(name)) {
            add(mode, has(option).into());
        }
    }
    if target.allows(Extension::INTEL_vector_compute) {
        for (mode, name) in VC_KERNEL.iter() {
            if let Some(number) = number_attribute(*kernel, Slot::Function, name) {
                add(mode, number);
            }
        }
    }
    if target.allows(Extension::INTEL_float_controls2) {
        let control = number_attribute(*kernel, Slot::Function, float_control::ATTRIBUTE);
        for (width, setting) in control.into_iter().flat_map(float_control::lower) {
            add(setting.mode, width);
        }
    }
    let limit = kernel.metadata(MAXIMUM_REGISTERS).or_else(|| kernel.metadata(REGISTERS));
    settings.extend(limit.and_then(|node| registers(node.operand(0)?)));
}
