//! Usage: `mutate N FILE...`
//!
//! Translates each LLVM module, makes up to `N` mutants of each kind from its SPIR-V, and lists
//! those that `--round-trip --against` does not find.
#![allow(clippy::print_stdout, reason = "this is a program")]

use std::collections::BTreeMap;
use std::error::Error;

use llvm_spirv_fuzz::mutants;
use translator::{Context, Module, ToSpirv};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let per_kind: usize = args.next().ok_or("usage: mutate N FILE...")?.parse()?;
    let mut counts = BTreeMap::<_, usize>::new();
    for path in args {
        let source = std::fs::read(&path)?;
        let cx = Context::new();
        let module = Module::parse(&cx, &source, &path)?.to_spirv(&ToSpirv::default())?;
        let mut all = mutants::of(&module)?;
        all.sort_by_key(|mutant| mutant.change);
        for kind in all.chunk_by(|one, next| one.change == next.change) {
            let step = kind.len().div_ceil(per_kind);
            for mutant in kind.iter().skip(step / 2).step_by(step) {
                let outcome = match mutant.is_found(&source, &module) {
                    Ok(true) => "found",
                    Ok(false) => "missed",
                    Err(_) => "refused as invalid",
                };
                if outcome == "missed" {
                    println!("{path}: {}: {mutant:?}", module.inst_at(mutant.offset).op());
                }
                *counts.entry((mutant.change, outcome)).or_default() += 1;
            }
        }
    }
    for ((change, outcome), count) in counts {
        println!("{change:?}: {count} {outcome}");
    }
    Ok(())
}
