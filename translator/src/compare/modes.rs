//! What a SPIR-V module says that LLVM IR has no place for: execution modes, and which constants
//! can be specialised.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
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

pub fn list(module: &Module) -> Listing {
    let mut listing = Listing::new();
    let mut modes = modes(module);
    for entry in module.head().filter(|inst| inst.op() == Op::EntryPoint) {
        let &[model, function, ref name @ ..] = entry.operands() else { continue };
        let mut modes = modes.remove(&function).unwrap_or_default();
        let contracts = modes.remove(&Mode::ContractionOff).is_none();
        let first = Line {
            text: format!("entry point {}", spirv::ExecutionModel(model)),
            promises: contracts.then(|| "contraction".to_owned()).into_iter().collect(),
        };
        let lines = modes.into_iter().flat_map(|(mode, all)| {
            all.into_iter().map(move |operands| Line::from(format!("  {mode} {operands:?}")))
        });
        let title = format!("execution modes of {}", symbol(&spirv::string_bytes(name).0));
        listing.entry(title).or_default().extend([first].into_iter().chain(lines));
    }
    let mut constants = module.spec_constants();
    constants.sort_by_key(|constant| constant.spec_id);
    constants.dedup();
    let lines = constants.iter().map(|it| format!("id {}: {} bits", it.spec_id, it.width).into());
    listing.insert("specialisation constants".to_owned(), lines.collect());
    listing
}

/// By function and mode, the sorted lists of operands. Ids stand for their constants.
fn modes(module: &Module) -> FxHashMap<u32, BTreeMap<Mode, Vec<Vec<u32>>>> {
    let (mut modes, mut index) = (FxHashMap::<_, BTreeMap<_, Vec<_>>>::default(), None);
    for inst in module.head() {
        let (Op::ExecutionMode | Op::ExecutionModeId, &[function, mode, ref operands @ ..]) =
            (inst.op(), inst.operands())
        else {
            continue;
        };
        let mut operands = operands.to_vec();
        if inst.op() == Op::ExecutionModeId {
            let index = index.get_or_insert_with(|| Index::new(module).ok());
            let constants = operands.iter().filter_map(|&id| index.as_ref()?.def(Id(id)));
            operands = constants.flat_map(|constant| constant.operands()).copied().collect();
        }
        if !UNLISTED.contains(&Mode(mode)) {
            let all = modes.entry(function).or_default().entry(Mode(mode)).or_default();
            all.insert(all.partition_point(|other| *other < operands), operands);
        }
    }
    modes
}
