//! Valid inputs, made from the project's test cases.

use std::fs;
use std::path::{Path, PathBuf};

use translator::ToSpirv;
use translator::internal::ir;
use translator::spirv::{Extensions, Module, Op, string_bytes};

/// The inputs of a target that one module yields.
pub type Seeds = fn(&Module) -> Vec<Vec<u8>>;

/// Every test case that is SPIR-V or translates to it, in the order of their paths.
pub fn modules() -> Vec<Module> {
    cases().iter().filter_map(|case| module(case)).collect()
}

/// The contents of every test case, in the order of their paths.
pub fn cases() -> Vec<Vec<u8>> {
    let mut paths = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases"));
    paths.sort();
    paths.iter().filter_map(|path| fs::read(path).ok()).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| files(&entry.path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn module(case: &[u8]) -> Option<Module> {
    let translate = |extensions| {
        let cx = ir::Context::new();
        let mut options = ToSpirv::default();
        options.extensions = extensions;
        translator::internal::to_spirv(&cx.parse(case, "case")?, &options)
    };
    let core = Module::read(case).or_else(|_| translate(Extensions::none()));
    core.or_else(|_| translate(Extensions::all())).ok()
}

/// The mangled names in a module, and those of its instructions as calls.
pub fn mangled_names(module: &Module) -> Vec<Vec<u8>> {
    let names = module.head().filter(|inst| inst.op() == Op::Name);
    let names = names.filter_map(|inst| Some(string_bytes(inst.words().get(1..)?).0));
    let mut names: Vec<_> = names.collect();
    let cx = ir::Context::new();
    if let Ok(translated) = translator::internal::to_llvm(&cx, module, &Default::default()) {
        names.extend(translated.functions().map(|function| function.name_bytes().to_vec()));
    }
    names.retain(|name| name.starts_with(b"_Z"));
    names
}
