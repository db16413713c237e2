//! What a SPIR-V module says that LLVM IR has no place for: execution modes, the extent of a
//! queried block, and which constants can be specialised.

use std::collections::BTreeSet;

use error::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{ExecutionMode as Mode, Id, Index, Module, Op};

use super::diff::{Line, Listing};
use super::spelling::symbol;

/// Modes that only advise, and those that the listing of the kernel shows.
const UNLISTED: [Mode; 6] = [
    Mode::LocalSizeHint,
    Mode::LocalSizeHintId,
    Mode::VecTypeHint,
    Mode::LocalSize,
    Mode::LocalSizeId,
    Mode::SubgroupSize,
];

/// `can_contract` says whether the lack of `ContractionOff` promises anything of a function.
pub fn list(module: &Module, can_contract: impl Fn(u32) -> bool) -> Result<Listing> {
    let mut listing = Listing::new();
    let mut facts = facts(&Index::new(module)?);
    let wrappers = wrappers(module);
    for entry in module.head().filter(|inst| inst.op() == Op::EntryPoint) {
        let &[model, function, ref name @ ..] = entry.operands() else { continue };
        let wrapped = wrappers.get(&function).and_then(|callee| facts.remove(callee));
        let mut facts = facts.remove(&function).unwrap_or_default();
        facts.extend(wrapped.into_iter().flatten());
        // Contraction is a promise: a module may gain `ContractionOff`, but not lose it.
        let contracts = !facts.remove(&Mode::ContractionOff.to_string()) && can_contract(function);
        let first = Line {
            text: format!("entry point {}", spirv::ExecutionModel(model)),
            promises: if contracts { vec!["contraction".to_owned()] } else { Vec::new() },
        };
        let lines = facts.iter().map(|fact| format!("  {fact}").into());
        let title = format!("entry point {}", symbol(&spirv::string_bytes(name).0));
        listing.entry(title).or_default().extend([first].into_iter().chain(lines));
    }
    let constants = module.spec_constants();
    let constants: BTreeSet<_> =
        constants.iter().map(|constant| (constant.spec_id, constant.width)).collect();
    let lines = constants.iter().map(|(id, width)| format!("id {id}: {width} bits").into());
    listing.insert("specialisation constants".to_owned(), lines.collect());
    Ok(listing)
}

/// The functions that only call another, which is no entry point, and their callees. A query may
/// name either.
fn wrappers(module: &Module) -> FxHashMap<u32, u32> {
    let entries = module.head().filter(|inst| inst.op() == Op::EntryPoint);
    let entries: FxHashSet<_> = entries.filter_map(|inst| inst.operand(1)).collect();
    let mut wrappers = FxHashMap::default();
    let mut function = 0;
    let mut body = Vec::new();
    for inst in module.instructions() {
        match inst.op() {
            Op::Function => {
                function = inst.result().map_or(0, |id| id.0);
                body.clear();
            }
            Op::FunctionEnd => {
                if let [(Op::FunctionCall, Some(callee))] = body[..]
                    && !entries.contains(&callee)
                {
                    wrappers.insert(function, callee);
                }
            }
            Op::FunctionParameter | Op::Label | Op::Return | Op::Line | Op::NoLine => {}
            op => body.push((op, inst.operand(0))),
        }
    }
    wrappers
}

/// The words of a constant, or of its default.
pub fn constant(index: &Index<'_>, id: Id) -> String {
    match index.def(id) {
        Some(def) if matches!(def.op(), Op::Constant | Op::SpecConstant) => {
            def.operands().iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
        }
        Some(def) if def.op() == Op::ConstantNull => "0".to_owned(),
        _ => "computed".to_owned(),
    }
}

/// The execution modes of each function, and the kernel queries about it, as text.
fn facts(index: &Index<'_>) -> FxHashMap<u32, BTreeSet<String>> {
    let spaced = |words: &[u32]| words.iter().map(|word| format!(" {word}")).collect::<String>();
    let constant = |id: &u32| format!(" {}", constant(index, Id(*id)));
    let mut facts = FxHashMap::<_, BTreeSet<_>>::default();
    for inst in index.module().instructions() {
        let (function, fact) = match (inst.op(), inst.operands()) {
            (Op::ExecutionMode | Op::ExecutionModeId, &[_, mode, ..])
                if UNLISTED.contains(&Mode(mode)) =>
            {
                continue;
            }
            (Op::ExecutionMode, &[function, mode, ref operands @ ..]) => {
                (function, format!("{}{}", Mode(mode), spaced(operands)))
            }
            (Op::ExecutionModeId, &[function, mode, ref ids @ ..]) => (
                function,
                format!("{}{}", Mode(mode), ids.iter().map(constant).collect::<String>()),
            ),
            (op, operands)
                if op.is_enqueue_query()
                    && let Some(block) = op.block_operands()
                    && let Some(&function) = operands.get(block.invoke)
                    && let Some(size) = operands.get(block.param_size)
                    && let Some(align) = operands.get(block.param_align) =>
            {
                (
                    function,
                    format!("{op}: Param Size{}, Param Align{}", constant(size), constant(align)),
                )
            }
            _ => continue,
        };
        facts.entry(function).or_default().insert(fact);
    }
    facts
}
