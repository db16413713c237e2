//! The way from LLVM IR to SPIR-V, as a list.

use error::{Kind, Result};
use ir::{Module, Opcode};

use crate::forward::{self, Header, Triple};
use crate::{ToSpirv, legality};

/// A rewrite of LLVM IR.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    name: &'static str,
    run: fn(&Module<'_>, &ToSpirv) -> Result<()>,
}

impl Pass {
    /// The name that `--passes` and `--print-after` take.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Runs this pass alone, on a module that passes the verifier.
    pub fn run(self, module: &Module<'_>, options: &ToSpirv) -> Result<()> {
        (self.run)(module, options)
    }
}

macro_rules! passes {
    ($($name:literal => |$module:pat_param, $options:pat_param| $body:expr,)*) => {
        &[$(Pass { name: $name, run: |$module, $options| { $body; Ok(()) } }),*]
    };
}

/// The passes of [`to_spirv`], in order.
pub const PASSES: &[Pass] = passes! {
    "set-target" => |module, options| forward::set_target(module, options)?,
    "resolve-aliases" => |module, _| passes::resolve_aliases(module),
    "call-blocks-directly" => |module, _| passes::call_blocks_directly(module)?,
    "lower-enqueues" => |module, _| passes::lower_enqueues(module)?,
    "null-block-invokes" => |module, _| passes::null_block_invokes(module),
    "remove-unused-functions" => |module, _| passes::remove_unused_functions(module),
    "split-called-kernels" => |module, _| passes::split_called_kernels(module),
    "mem2reg" => |module, options| if options.mem2reg { passes::promote_allocas(module) },
    "lower-builtins" => |module, options| passes::builtins::lower(module, &Triple::of(module, options)?.target)?,
    "fold-builtin-vectors" => |module, _| passes::fold_builtin_vectors(module),
    "fold-carries" => |module, _| passes::fold_carries(module),
    "expand-constant-expressions" => |module, options| {
        if options.lower_constant_expressions { passes::expand_constant_expressions(module) }
    },
    "legalize" => |module, options| passes::legalize::legalize(module, &legality::of(options))?,
    "remove-unused-declarations" => |module, _| passes::remove_unused_functions(module),
};

/// Is told the name of each stage of a translation when it ends.
pub type Observer<'a> = &'a mut dyn FnMut(&'static str);

fn run_passes(module: &Module<'_>, options: &ToSpirv, after: Observer<'_>) -> Result<()> {
    if module.has_named_metadata("llvm.dbg.cu") {
        module.drop_broken_debug_info();
    }
    module.verify(Kind::InvalidLlvmModule)?;
    after("verify");
    crate::debug::lower::retain_declarations(module);
    for pass in PASSES {
        pass.run(module, options)?;
        after(pass.name);
    }
    Ok(())
}

/// Translates a module to SPIR-V. The module is rewritten on the way, by the [`PASSES`].
pub fn to_spirv(module: &Module<'_>, options: &ToSpirv) -> Result<spirv::Module> {
    to_spirv_observed(module, options, &mut |_| {})
}

/// [`to_spirv`], with an observer.
pub fn to_spirv_observed(
    module: &Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<spirv::Module> {
    run_passes(module, options, after)?;
    forward::emit(module, options, after)
}

/// Applies the rewrites of [`to_spirv`] that LLVM IR can express.
pub fn regularize(module: &Module<'_>, options: &ToSpirv) -> Result<()> {
    regularize_observed(module, options, &mut |_| {})
}

/// [`regularize`], with an observer.
pub fn regularize_observed(
    module: &Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<()> {
    run_passes(module, options, after)?;
    let triple = Triple::of(module, options)?;
    forward::write_mode_metadata(module, triple.target)?;
    Header::of(module).write_metadata(module, triple, options.erase_opencl_metadata);
    drop_unused_hints(module);
    after("metadata");
    Ok(())
}

/// Compatibility: the output of `-s` has none of these, which SPIR-V cannot hold.
fn drop_unused_hints(module: &Module<'_>) {
    let kinds = ["tbaa", "range"].map(|name| module.cx().metadata_kind(name));
    for instruction in module.functions().flat_map(ir::Function::instructions) {
        kinds.iter().for_each(|&kind| instruction.attach(kind, None));
        match instruction.opcode() {
            Some(Opcode::Call) => instruction.drop_tail(),
            Some(Opcode::UDiv | Opcode::SDiv | Opcode::LShr | Opcode::AShr) => {
                instruction.set_exact(false);
            }
            Some(Opcode::Freeze) => {
                let operand = instruction.operand(0);
                instruction.replace(if operand.is_undef() { operand.ty().zero() } else { operand });
            }
            _ => {}
        }
    }
}
