//! The LLVM IR in the project's test cases.

use std::collections::BTreeSet;

use fastrand::Rng;
use translator::internal::ir;
use translator::{Context, Environment, Module, ToLlvm, spirv};

use super::calls::Declaration;
use super::printed;

pub struct Seeds {
    modules: Vec<String>,
    /// The built-ins and intrinsics that the modules declare.
    pub(super) declarations: Vec<Declaration>,
}

impl Seeds {
    /// Each case that is LLVM IR, each part that `split-file` makes of one, and what each case
    /// that is SPIR-V translates to.
    pub fn of_test_cases() -> Self {
        let mut modules = Vec::new();
        for case in crate::seeds::cases() {
            let text = String::from_utf8_lossy(&case);
            for part in text.split("\n;--- ") {
                // The first line is the part's name, or a comment.
                let part = part.split_once('\n').map_or("", |(_, rest)| rest);
                modules.extend(printed(part.as_bytes()).filter(|it| it.contains("\ndefine ")));
            }
            for environment in [Environment::SpirvIr, Environment::OpenCl20] {
                modules.extend(raised(&case, environment));
            }
        }
        for module in modules.iter_mut().filter(|module| !module.contains("target triple")) {
            module.insert_str(0, "target triple = \"spir64\"\n");
        }
        let declarations: BTreeSet<_> = modules.iter().flat_map(|it| declarations(it)).collect();
        Self { modules, declarations: declarations.into_iter().collect() }
    }

    /// A module with about three of its functions, and those that they need.
    pub(super) fn excerpt(&self, rng: &mut Rng) -> String {
        let module = &self.modules[rng.usize(..self.modules.len())];
        let definitions = module.matches("\ndefine ").count();
        let mut text = module.clone();
        for (start, _) in module.rmatch_indices("\ndefine ") {
            let end = start + text[start..].find("\n}\n").map_or(0, |length| length + 2);
            let name = text[start..end].split_once('@').and_then(|(_, rest)| rest.split_once('('));
            let name = format!("@{}", name.map_or("", |(name, _)| name));
            if rng.usize(..definitions) >= 3 && text.matches(&name).count() == 1 {
                text.replace_range(start..end, "");
            }
        }
        printed(text.as_bytes()).unwrap_or_else(|| module.clone())
    }
}

fn raised(case: &[u8], environment: Environment) -> Option<String> {
    let mut options = ToLlvm::default();
    options.environment = environment;
    let context = Context::new();
    let module = Module::from_spirv(&context, &spirv::Module::read(case).ok()?, &options).ok()?;
    Some(module.to_text())
}

fn declarations(source: &str) -> Vec<Declaration> {
    let context = ir::Context::new();
    let Ok(module) = context.parse(source.as_bytes(), "seed") else { return Vec::new() };
    let declared = module.functions().filter(|function| function.is_declaration());
    let declaration = |function: ir::Function<'_>| Declaration {
        name: function.name().into_owned(),
        result: function.result_type().to_string(),
        parameters: function.params().map(|param| param.ty().to_string()).collect(),
    };
    declared.map(declaration).collect()
}
