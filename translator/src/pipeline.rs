//! The way from LLVM IR to SPIR-V, as a list.

use error::{Error, Kind, Result};
use ir::{Module, Opcode};
use spirv::Extension;

use crate::ToSpirv;
use crate::config::Config;
use crate::forward;

/// A rewrite of LLVM IR.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    name: &'static str,
    run: fn(&Module<'_>, &Config) -> Result<()>,
}

/// The passes that refuse a module without a SPIR-V triple even when they run alone.
const NEED_A_TRIPLE: [&str; 3] = ["set-target", "lower-builtins", "metadata"];

impl Pass {
    /// The name that `--passes` and `--print-after` take.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Runs this pass alone, on a module that passes the verifier.
    pub fn run(self, module: &Module<'_>, options: &ToSpirv) -> Result<()> {
        let config = match Config::resolve(module, options) {
            Ok(config) => config,
            Err(error) if NEED_A_TRIPLE.contains(&self.name) => return Err(error),
            Err(_) => Config::without_triple(options),
        };
        (self.run)(module, &config)
    }
}

macro_rules! passes {
    ($($name:literal => |$module:pat_param, $config:pat_param| $body:expr,)*) => {
        &[$(Pass { name: $name, run: |$module, $config| { $body; Ok(()) } }),*]
    };
}

/// The passes of a translation to SPIR-V, in order. After them the module is only read.
pub const PASSES: &[Pass] = passes! {
    "retain-declarations" => |module, _| crate::debug::lower::retain_declarations(module),
    "set-target" => |module, config| {
        forward::passes::check_intrinsic_types(module, config.addressing)?;
        forward::passes::set_target(module, config.options.triple.as_deref(), config.addressing)
    },
    "resolve-aliases" => |module, _| passes::resolve_aliases(module)?,
    "call-blocks-directly" => |module, _| passes::call_blocks_directly(module)?,
    "lower-enqueues" => |module, _| passes::lower_enqueues(module)?,
    "null-block-invokes" => |module, _| passes::null_block_invokes(module),
    "remove-unused-functions" => |module, _| passes::remove_unused_functions(module),
    "split-called-kernels" => |module, _| passes::split_called_kernels(module),
    "mem2reg" => |module, config| if config.options.mem2reg { passes::promote_allocas(module) },
    "lower-builtins" => |module, config| passes::builtins::lower(module, &config.target)?,
    "mend-spirv-calls" => |module, _| passes::spirv_call::mend_spirv_calls(module),
    "regularize-symbols" => |module, _| passes::regularize_symbols(module),
    "fold-builtin-vectors" => |module, _| passes::fold_builtin_vectors(module),
    "fold-carries" => |module, _| passes::fold_carries(module),
    "select-dimensions" => |module, config| {
        if config.options.lower_dynamic_vector_index { passes::select_dimensions(module) }
    },
    "lower-traps" => |module, config| {
        passes::lower_traps(module, config.target.prefers(Extension::KHR_abort))?
    },
    "expand-constant-expressions" => |module, config| {
        if config.options.lower_constant_expressions { passes::expand_constant_expressions(module) }
    },
    "legalize" => |module, config| passes::legalize::legalize(module, &config.legality)?,
    "remove-unused-declarations" => |module, _| passes::remove_unused_functions(module),
    "simplify-hinted-loops" => |module, config| {
        forward::passes::simplify_hinted_loops(module, config.target)
    },
};

/// The passes that follow [`PASSES`] when the result is LLVM IR, as with `-s`.
pub const REGULARIZE_PASSES: &[Pass] = passes! {
    "metadata" => |module, config| write_metadata(module, config)?,
    "drop-unused-hints" => |module, _| drop_unused_hints(module),
};

/// Is told the name of each stage of a translation when it ends.
pub type Observer<'a> = &'a mut dyn FnMut(&'static str);

/// Translates a module to SPIR-V. The [`PASSES`] rewrite it on the way.
pub fn to_spirv(
    module: &Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<spirv::Module> {
    let translated = to_spirv_unchecked(module, options, after)?;
    translated.validate()?;
    after("validate");
    Ok(translated)
}

/// [`to_spirv`] without the check of its result, so that a test can ask a second opinion.
pub fn to_spirv_unchecked(
    module: &Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<spirv::Module> {
    admit(module, after)?;
    let config = Config::resolve(module, options)?;
    apply_fates(module, &config)?;
    after("apply-fates");
    run_passes(PASSES, module, &config, after)?;
    if let Some(function) = passes::recursive_function(module) {
        let name = function.name().escape_debug().to_string();
        module.warn(format!("recursion, which OpenCL forbids, through the function {name}"));
    }
    forward::emit(module, &config, after)
}

/// Applies the rewrites of [`to_spirv`] that LLVM IR can express.
pub fn regularize(module: &Module<'_>, options: &ToSpirv, after: Observer<'_>) -> Result<()> {
    admit(module, after)?;
    let config = Config::resolve(module, options)?;
    run_passes(PASSES, module, &config, after)?;
    run_passes(REGULARIZE_PASSES, module, &config, after)
}

/// Runs only these passes, in this order.
pub fn run_only(
    passes: &[Pass],
    module: &Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<()> {
    admit(module, after)?;
    for pass in passes {
        pass.run(module, options)?;
        after(pass.name);
        // Out of its order, a pass may leave what the next cannot take. That is not a bug.
        module.verify(Kind::InvalidLlvmModule)?;
    }
    Ok(())
}

/// Afterwards the module is valid, and has valid debug information or none.
pub(crate) fn admit(module: &Module<'_>, after: Observer<'_>) -> Result<()> {
    passes::mend_kernel_calls(module);
    module.verify_dropping_broken_debug_info(Kind::InvalidLlvmModule)?;
    after("verify");
    Ok(())
}

/// Fails if an admitted module says something that its SPIR-V would not.
fn apply_fates(module: &Module<'_>, config: &Config) -> Result<()> {
    let refuse = || {
        crate::fates::properties::refuse(module)?;
        let is_narrow = config.addressing == spirv::AddressingModel::Physical32;
        passes::legalize::check_layout(module, if is_narrow { 4 } else { 8 }, &config.legality)
    };
    refuse().or_else(|_| {
        // A function that nothing can call is no reason to refuse.
        passes::remove_unused_functions(module);
        refuse()
    })
}

fn run_passes(
    passes: &[Pass],
    module: &Module<'_>,
    config: &Config,
    after: Observer<'_>,
) -> Result<()> {
    for pass in passes {
        (pass.run)(module, config)?;
        after(pass.name);
        if cfg!(debug_assertions) {
            verify_after(pass.name, module)?;
        }
    }
    Ok(())
}

/// Blames the named pass if the module is invalid.
pub fn verify_after(pass: &str, module: &Module<'_>) -> Result<()> {
    module.verify(Kind::Internal).map_err(|error| {
        Error::new(Kind::Internal, format!("the pass {pass} left invalid IR"))
            .detail(error.message())
    })
}

/// Afterwards `!spirv.*` metadata states the module's header and its execution modes.
fn write_metadata(module: &Module<'_>, config: &Config) -> Result<()> {
    forward::passes::write_mode_metadata(module, config.target)?;
    forward::passes::write_header_metadata(
        module,
        config.addressing,
        config.options.erase_opencl_metadata,
    );
    Ok(())
}

/// Afterwards no instruction has `!tbaa`, `!range`, `tail` or `exact`.
///
/// The emitter drops these too, so the output of `-s` promises no more than the SPIR-V does.
fn drop_unused_hints(module: &Module<'_>) {
    let kinds = ["tbaa", "range"].map(|name| module.cx().metadata_kind(name));
    for instruction in module.functions().flat_map(ir::Function::instructions) {
        for kind in kinds {
            instruction.attach(kind, None);
        }
        match instruction.opcode() {
            Some(Opcode::Call) => instruction.drop_tail(),
            Some(Opcode::UDiv | Opcode::SDiv | Opcode::LShr | Opcode::AShr) => {
                instruction.set_exact(false);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(debug_assertions)]
    fn a_pass_that_leaves_invalid_ir_is_named() {
        let faulty: &[Pass] = passes! {
            "erase-returns" => |module, _| {
                module.functions().flat_map(ir::Function::instructions).for_each(ir::Value::erase)
            },
        };
        let context = ir::Context::new();
        let module = context.parse(b"define void @f() { ret void }", "f.ll").unwrap();
        let config = Config::without_triple(&ToSpirv::default());
        let error = run_passes(faulty, &module, &config, &mut |_| {}).unwrap_err();
        assert_eq!(error.kind(), Kind::Internal);
        assert!(error.message().starts_with("the pass erase-returns left invalid IR"), "{error}");
    }
}
