//! A comparison finds every change to one place of a module, and names the function.

use std::collections::BTreeSet;

use llvm_spirv_fuzz::mutants::{self, Change};
use translator::{Context, Module, ToSpirv};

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
    assert_eq!(found.len(), Change::ParamSize as usize + 1, "{found:?}");
}
