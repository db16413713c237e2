//! A comparison finds every change to one place of a module, and names the function.

use std::collections::BTreeSet;

use llvm_spirv_fuzz::mutants::{self, Change};
use translator::compare::spirv_round_trip;
use translator::{Context, Module, ToLlvm, ToSpirv};

const SOURCE: &[u8] = include_bytes!("../../cases/round-trip/program.ll");

#[test]
fn every_mutant_is_found_where_it_is() {
    let cx = Context::new();
    let mut source = Module::parse(&cx, SOURCE, "source").unwrap();
    let module = source.to_spirv(&ToSpirv::default()).unwrap();
    let mut found = BTreeSet::new();
    for mutant in mutants::of(&module).unwrap() {
        match mutant.is_found(SOURCE, &module) {
            Ok(is_found) => {
                assert!(is_found, "{}: {mutant:?}", module.inst_at(mutant.offset).op());
                found.insert(mutant.change);
            }
            // These may break the rules for types: a pointer's users, or a struct's bounds.
            Err(_) if matches!(mutant.change, Change::AddressSpace | Change::Constant) => {}
            Err(error) => panic!("{mutant:?}: {error}"),
        }
    }
    let in_code = found.range(..=Change::ParamSize);
    assert_eq!(in_code.count(), Change::ParamSize as usize + 1, "{found:?}");
}

#[test]
fn every_mutant_of_the_annotations_is_found_from_either_language() {
    let source = include_bytes!("../../cases/round-trip/annotations.ll");
    let cx = Context::new();
    let mut parsed = Module::parse(&cx, source, "source").unwrap();
    let module = parsed.to_spirv(&ToSpirv::default()).unwrap();
    let mut found = BTreeSet::new();
    for mutant in mutants::of(&module).unwrap().iter().filter(|it| it.change > Change::ParamSize) {
        assert!(mutant.is_found(source, &module).unwrap(), "from LLVM IR: {mutant:?}");
        let changed = mutant.apply(&module).unwrap();
        let comparison =
            spirv_round_trip(&module, Some(&changed), &ToSpirv::default(), &ToLlvm::default());
        assert!(!comparison.unwrap().differences.is_empty(), "from SPIR-V: {mutant:?}");
        found.insert(mutant.change);
    }
    assert_eq!(found, [Change::Decoration, Change::Mode, Change::Linkage, Change::SpecId].into());
}
