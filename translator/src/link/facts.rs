//! What holds for a whole module: its target, its language, its flags and its specialisation ids.
//!
//! LLVM's linker joins the lists of named metadata, and the emitter reads the highest version of
//! OpenCL from them. This file sees to the rest.

use error::Result;
use ir::debug::SOURCE_LANGUAGE_FLAG;
use ir::{Metadata, Module, Type};
use passes::spirv_call::Name;
use rustc_hash::FxHashMap;
use spirv::{MemoryModel, Op};

use super::conflict;
use super::units::Unit;
use crate::tables::metadata::SPEC_CONSTANTS;

const FLAGS: &str = "llvm.module.flags";
const SOURCE: &str = "spirv.Source";
/// The behaviour of a module flag whose highest value wins.
const MERGE_TO_MAXIMUM: u32 = 7;

/// Afterwards the units agree on all that a module can say only once.
pub fn merge(units: &[Unit<'_, '_>]) -> Result<()> {
    merge_targets(units)?;
    check_memory_models(units)?;
    check_spec_constants(units)?;
    merge_sources(units);
    for unit in units {
        relax_debug_flags(&unit.module);
    }
    Ok(())
}

fn has_symbols(module: &Module<'_>) -> bool {
    module.functions().next().is_some() || module.globals().next().is_some()
}

/// Gives all units one triple and one data layout. SPIR-V has neither, so those of LLVM IR come
/// first, and among them the triple that asks for the newest version.
fn merge_targets(units: &[Unit<'_, '_>]) -> Result<()> {
    let rank =
        |unit: &&Unit<'_, '_>| (has_symbols(&unit.module), !unit.was_spirv, unit.exact_version);
    let Some(model) = units.iter().rev().max_by_key(rank) else { return Ok(()) };
    for unit in units {
        if has_symbols(&unit.module) && unit.module.data_layout() != model.module.data_layout() {
            check_layout(unit, model)?;
        }
        unit.module.copy_target(&model.module);
    }
    Ok(())
}

/// Fails unless the data layout of `model` puts all data of `unit` where its own does.
fn check_layout<'c>(unit: &Unit<'_, 'c>, model: &Unit<'_, 'c>) -> Result<()> {
    let [ours, theirs] = [unit, model].map(|unit| unit.module.size_type().scalar_bits());
    if ours != theirs {
        return Err(conflict(format!(
            "{} has {theirs}-bit pointers, but {} has {ours}-bit pointers",
            model.name, unit.name
        )));
    }
    let layout = |module: &Module<'c>, ty: Type<'c>| {
        let offsets = (0..ty.len() as u32).map(|field| module.offset_of(ty, field));
        (module.size_of(ty), offsets.collect::<Vec<_>>())
    };
    for ty in unit.module.struct_types() {
        if ty.is_sized() && layout(&unit.module, ty) != layout(&model.module, ty) {
            return Err(conflict(format!(
                "the data layouts of {} and {} disagree on {ty}",
                model.name, unit.name
            )));
        }
    }
    Ok(())
}

fn check_memory_models(units: &[Unit<'_, '_>]) -> Result<()> {
    let model_of = |unit: &Unit<'_, '_>| {
        let nodes = unit.module.named_metadata("spirv.MemoryModel");
        nodes.first().and_then(|node| node.int_at(1)).map_or(MemoryModel::OpenCL, MemoryModel)
    };
    for (earlier, later) in units.iter().zip(&units[1..]) {
        if model_of(earlier) != model_of(later) {
            return Err(conflict(format!(
                "{} has the memory model {}, but {} has {}",
                earlier.name,
                model_of(earlier),
                later.name,
                model_of(later)
            )));
        }
    }
    Ok(())
}

/// A driver sets all constants of one `SpecId` from the same bytes, so they must have one type.
fn check_spec_constants<'c>(units: &[Unit<'_, 'c>]) -> Result<()> {
    let mut known: FxHashMap<u64, (usize, Type<'c>)> = FxHashMap::default();
    for (position, unit) in units.iter().enumerate() {
        for (id, ty) in spec_constants(&unit.module) {
            let (first, first_ty) = *known.entry(id).or_insert((position, ty));
            if first != position && first_ty != ty {
                return Err(conflict(format!(
                    "the specialisation constant with SpecId {id} is {first_ty} in {}, but {ty} in {}",
                    units[first].name, unit.name
                )));
            }
        }
    }
    Ok(())
}

/// The `SpecId` and the type of each constant that a module calls for or lists.
fn spec_constants<'c>(module: &Module<'c>) -> Vec<(u64, Type<'c>)> {
    let is_constant = |name: Name| name.operation.core() == Some(Op::SpecConstant);
    let functions = module.functions().filter(|&f| Name::of(f).is_some_and(is_constant));
    let calls = functions.flat_map(ir::Function::calls);
    let called = calls.filter_map(|call| Some((call.args().next()?.as_int()?, call.ty())));
    let listed = module.named_metadata(SPEC_CONSTANTS).into_iter().filter_map(|formula| {
        Some((formula.int_at(2)?.into(), formula.operand(1)?.as_value()?.ty()))
    });
    called.chain(listed).collect()
}

/// Leaves one `!spirv.Source`: a known language rather than none, and its newest version.
fn merge_sources(units: &[Unit<'_, '_>]) {
    let sources = units.iter().flat_map(|unit| unit.module.named_metadata(SOURCE));
    let newest = sources.max_by_key(|node| (node.int_at(0), node.int_at(1)));
    for unit in units {
        unit.module.erase_named_metadata(SOURCE);
    }
    if let Some(newest) = newest {
        units[0].module.add_named_metadata(SOURCE, &[newest]);
    }
}

/// Afterwards the flags of the module's debug information cannot conflict with those of another.
fn relax_debug_flags<'c>(module: &Module<'c>) {
    let cx = module.cx();
    let has_debug_info = module.has_named_metadata("llvm.dbg.cu");
    let relax = |flag: Metadata<'c>| match &*flag.string_at(1)? {
        // No translation to SPIR-V reads it.
        SOURCE_LANGUAGE_FLAG => None,
        "Dwarf Version" | "Debug Info Version" if !has_debug_info => None,
        "Dwarf Version" | "Debug Info Version" => {
            flag.int_at(2)?;
            Some(cx.node(&[cx.metadata_i32(MERGE_TO_MAXIMUM), flag.operand(1)?, flag.operand(2)?]))
        }
        _ => Some(flag),
    };
    let flags: Vec<_> = module.named_metadata(FLAGS).into_iter().filter_map(relax).collect();
    module.erase_named_metadata(FLAGS);
    module.add_named_metadata(FLAGS, &flags);
}
