//! SPIR-V to LLVM IR: the module is built, rewritten by the [`REVERSE_PASSES`], and verified.
//!
//! LLVM trusts whoever builds IR, so every operand is checked before LLVM sees it; only dominance
//! and the agreement of phis with their blocks are left to the verifier. Types and constants are
//! made at their first use, and a function's body straight after its first use.
//!
//! Each file adds the methods of one subject to [`Reverse`], and keeps that subject's state in a
//! struct whose fields only it can see. Start at [`Reverse::build`]; `body` walks a function, and
//! `instructions` says which file takes which instruction.

mod abort;
mod access_chains;
mod annotations;
mod arguments;
mod arithmetic;
mod assembly;
mod attributes;
mod body;
mod builtins;
mod calls;
mod composites;
mod constant_data;
mod constants;
mod control_flow;
mod conversions;
mod debug;
mod decorations;
mod entry_points;
mod fast_math;
mod fates;
mod flow;
mod folding;
mod functions;
mod globals;
mod header;
mod helpers;
mod instructions;
mod intrinsics;
mod loops;
mod matrices;
mod memory;
mod modes;
mod outline;
mod passes;
mod poison;
mod spec_constants;
mod types;
mod values;
mod volatile;

use std::cell::Cell;

use error::{Error, Kind, Result};
use ir::{Builder, Cx};
use spirv::{Id, Index, Inst, Target};

use self::annotations::Annotations;
use self::body::Body;
use self::builtins::Builtins;
use self::constants::Constants;
use self::debug::DebugInfo;
use self::fast_math::FastMathDefaults;
use self::functions::Functions;
use self::memory::Lifetimes;
use self::outline::Outline;
pub use self::passes::{REVERSE_PASSES, ReverseObserver, ReversePass, SHARE_TABLES};
use self::spec_constants::SpecConstants;
use self::types::Types;
use self::values::Values;
use self::volatile::Volatile;
use crate::{Environment, ToLlvm};

/// Translates a SPIR-V module to LLVM IR that passes the verifier.
pub fn to_llvm<'c>(
    context: &'c ir::Context,
    input: &spirv::Module,
    options: &ToLlvm,
) -> Result<ir::Module<'c>> {
    to_llvm_observed(context, input, options, REVERSE_PASSES, &mut |_, _| {})
}

/// [`to_llvm`], with a choice of passes and an observer. The stages are `build`, each of the
/// passes, and `verify`.
pub fn to_llvm_observed<'c>(
    context: &'c ir::Context,
    input: &spirv::Module,
    options: &ToLlvm,
    passes: &[ReversePass],
    after: ReverseObserver<'_>,
) -> Result<ir::Module<'c>> {
    let input = input.specialize(&options.specialization)?;
    input.check_target(Target {
        max_version: options.max_version,
        extensions: options.extensions,
    })?;
    let index = Index::new(&input)?;
    let outline = Outline::new(&index)?;
    let build = || -> Result<ir::Module<'c>> {
        let module = context.new_module();
        Reverse::new(&module, &index, &outline, options).build(context)?;
        Ok(module)
    };
    let module = build()?;
    after("build", &module);
    self::passes::run(&module, options, passes, after)?;
    if let Err(error) = debug::verify(&module) {
        // The fault is the input's, unless a second run shows that a pass breaks a valid module.
        self::passes::run_verifying(&build()?, options, passes, &mut |_, _| {})?;
        return Err(error);
    }
    after("verify", &module);
    Ok(module)
}

/// The building of one module.
struct Reverse<'m, 'c> {
    // What every subject uses.
    cx: Cx<'c>,
    void: ir::Type<'c>,
    module: &'m ir::Module<'c>,
    index: &'m Index<'m>,
    outline: &'m Outline<'m>,
    options: &'m ToLlvm,
    builder: Builder<'c>,
    budget: Budget,

    // The state of each subject.
    annotations: Annotations<'c>,
    builtins: Builtins<'m, 'c>,
    constants: Constants<'c>,
    debug: DebugInfo<'m, 'c>,
    fast_math_defaults: FastMathDefaults<'c>,
    functions: Functions<'c>,
    kept: SpecConstants<'c>,
    lifetimes: Lifetimes<'c>,
    types: Types,
    values: Values<'c>,
    volatile: Volatile<'c>,
    /// The function that is being translated, if any.
    body: Option<Body<'m, 'c>>,
}

impl<'m, 'c> Reverse<'m, 'c> {
    fn new(
        module: &'m ir::Module<'c>,
        index: &'m Index<'m>,
        outline: &'m Outline<'m>,
        options: &'m ToLlvm,
    ) -> Self {
        let cx = module.cx();
        Self {
            cx,
            void: cx.void(),
            module,
            index,
            outline,
            options,
            builder: Builder::new(cx),
            budget: Budget::new(index.module()),
            annotations: Annotations::default(),
            builtins: Builtins::new(module, options.environment),
            constants: Constants::new(module),
            debug: DebugInfo::default(),
            fast_math_defaults: FastMathDefaults::default(),
            functions: Functions::default(),
            kept: SpecConstants::default(),
            lifetimes: Lifetimes::default(),
            types: Types::default(),
            values: Values::new(index.module()),
            volatile: Volatile::default(),
            body: None,
        }
    }

    fn build(mut self, context: &'c ir::Context) -> Result<()> {
        self.set_target();
        entry_points::register_attachments(self.cx);
        self.go_to_scratch();
        self.find_volatile_types();
        self.find_spec_constants();
        self.declare_variables()?;
        self.declare_functions()?;
        self.find_fast_math_defaults()?;
        self.initialize_variables()?;
        self.begin_debug_info();
        self.define_functions()?;
        self.lifetimes.erase_unsafe_markers();
        self.mark_volatile_accesses();
        self.check_stated_layouts()?;
        self.add_global_annotations();
        self.describe_kernels()?;
        self.describe_module();
        self.finish_spec_constants()?;
        self.finish_debug_info(context);
        self.constants.finish();
        self.builtins.finish();
        Ok(())
    }

    fn is_spirv_ir(&self) -> bool {
        self.options.environment == Environment::SpirvIr
    }

    /// The instruction that defines an id.
    fn def(&self, id: Id) -> Result<Inst<'m>> {
        self.index.def(id).ok_or_else(|| invalid(format!("{id} is not defined")))
    }
}

/// How many more members, lanes and edges may be spelled out that the module does not list. A few
/// instructions stand for much IR, and this keeps the output linear in the input.
struct Budget {
    left: Cell<u64>,
}

impl Budget {
    const BASE: u64 = 1 << 22;
    const PER_WORD: u64 = 16;

    fn new(input: &spirv::Module) -> Self {
        Self { left: Cell::new(Self::BASE + Self::PER_WORD * input.words().len() as u64) }
    }

    fn spend(&self, amount: u64) -> Result<()> {
        let Some(left) = self.left.get().checked_sub(amount) else {
            let most = format!("{}, and {} for each word", Self::BASE, Self::PER_WORD);
            let what = "the number of members, lanes and edges that the module implies";
            return Err(limit(what, most));
        };
        self.left.set(left);
        Ok(())
    }
}

#[cold]
fn invalid(message: impl Into<String>) -> Error {
    Error::new(Kind::InvalidModule, message)
}

/// Refuses a module that breaks a rule. The rule is the message.
#[inline]
fn ensure(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(invalid(rule)) }
}

#[cold]
fn limit(what: &str, most: impl std::fmt::Display) -> Error {
    Error::new(Kind::LimitExceeded, format!("{what} is above the limit of {most}"))
}

#[cold]
fn unimplemented(op: spirv::Op) -> Error {
    Error::new(Kind::UnimplementedOpCode, op.0.to_string())
}

/// Adds an instruction as the place of an error.
#[cold]
fn at(inst: Inst<'_>, error: Error) -> Error {
    let result = inst.result().map(|id| format!("{id} = ")).unwrap_or_default();
    error.at_instruction(format_args!("{result}Op{}", inst.op())).at_word(inst.offset())
}

/// The first operands, which the grammar may leave optional.
#[inline]
fn first<const N: usize>(words: &[u32]) -> Result<[u32; N]> {
    words.first_chunk().copied().ok_or_else(|| invalid("an operand is missing"))
}

/// The first operands, which are ids.
#[inline]
fn first_ids<const N: usize>(words: &[u32]) -> Result<[Id; N]> {
    Ok(first(words)?.map(Id))
}

/// Operands that are all ids.
#[inline]
fn ids(words: &[u32]) -> impl Iterator<Item = Id> + Clone {
    words.iter().copied().map(Id)
}
