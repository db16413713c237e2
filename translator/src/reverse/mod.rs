//! SPIR-V to LLVM IR.
//!
//! LLVM trusts whoever builds IR, so every operand is checked before LLVM sees it; only dominance
//! and the agreement of phis with their blocks are left to the verifier. Types and constants are
//! made at their first use, and a function's body straight after its first use.

mod annotations;
mod arguments;
mod arithmetic;
mod attributes;
mod builtins;
mod calls;
mod composites;
mod constants;
mod control_flow;
mod conversions;
mod debug;
mod decorations;
mod functions;
mod globals;
mod header;
mod instructions;
mod loops;
mod matrices;
mod memory;
mod modes;
mod outline;
mod passes;
mod types;
mod values;

use std::cell::Cell;

use ::passes::builtins::{Environment, Raiser, mangle};
use error::{Error, Kind, Result};
use ir::{Builder, Cx, Value};
use rustc_hash::FxHashMap;
use spirv::{Index, Inst, Target};

use crate::ToLlvm;
use annotations::Annotations;
use functions::Declared;
use instructions::Body;
use outline::Outline;
use values::Entity;

pub use self::passes::{REVERSE_PASSES, ReverseObserver, ReversePass};

/// How deeply types may nest. LLVM recurses over them.
const MAX_NESTING: u32 = 256;
/// A few instructions stand for much IR. The budget for that keeps the output linear in the input.
const BASE_BUDGET: u64 = 1 << 22;
const BUDGET_PER_WORD: u64 = 16;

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
    let module = context.new_module();
    Reverse::new(&module, &index, &outline, options).translate(context)?;
    after("build", &module);
    self::passes::run(&module, options, passes, after)?;
    debug::verify(&module)?;
    after("verify", &module);
    Ok(module)
}

/// The state of one translation. Ids are plain words here, as they are in an instruction.
struct Reverse<'m, 'c> {
    cx: Cx<'c>,
    void: ir::Type<'c>,
    module: &'m ir::Module<'c>,
    index: &'m Index<'m>,
    outline: &'m Outline<'m>,
    options: &'m ToLlvm,
    builder: Builder<'c>,
    raiser: Raiser<'m, 'c>,
    /// What each id has become.
    entities: Vec<Entity<'c>>,
    /// The outline's functions, in the same order.
    functions: Vec<Declared<'c>>,
    /// The functions that have had their first use, and wait for their bodies.
    reached: Vec<usize>,
    body: Body<'m, 'c>,
    /// How many types and constants are being made, each for the one before.
    nesting: u32,
    /// How many more members, lanes and edges may be spelled out that the module does not list.
    budget: Cell<u64>,
    /// The size of each nested constant, as a tree.
    weights: FxHashMap<Value<'c>, u32>,
    spellings: FxHashMap<u32, mangle::Type>,
    overloads: FxHashMap<builtins::Overload, ir::Function<'c>>,
    annotations: Annotations<'c>,
    /// Saves an allocation for each name.
    name_buffer: Vec<u8>,
    debug: Option<Box<crate::debug::raise::Raiser<'m, 'c>>>,
}

impl<'m, 'c> Reverse<'m, 'c> {
    fn new(
        module: &'m ir::Module<'c>,
        index: &'m Index<'m>,
        outline: &'m Outline<'m>,
        options: &'m ToLlvm,
    ) -> Self {
        let cx = module.cx();
        header::set_target(module, outline);
        // Operations on constants are evaluated in a function of their own.
        let scratch = module.add_function("", cx.void().function(&[], false));
        let builder = Builder::new(cx);
        builder.go_to_end(scratch.append_block(""));
        Self {
            cx,
            void: cx.void(),
            module,
            index,
            outline,
            options,
            builder,
            raiser: Raiser::new(module, options.environment),
            entities: vec![Entity::Unknown; index.module().bound() as usize],
            functions: Vec::with_capacity(outline.functions.len()),
            reached: Vec::new(),
            body: Body::outside(scratch),
            nesting: 0,
            budget: Cell::new(BASE_BUDGET + BUDGET_PER_WORD * index.module().words().len() as u64),
            weights: FxHashMap::default(),
            spellings: FxHashMap::default(),
            overloads: FxHashMap::default(),
            annotations: Annotations::default(),
            name_buffer: Vec::new(),
            debug: None,
        }
    }

    fn translate(mut self, context: &'c ir::Context) -> Result<()> {
        modes::register_attachments(self.cx);
        self.declare_variables()?;
        self.declare_functions()?;
        self.initialize_variables()?;
        self.begin_debug_info();
        for &id in &self.outline.addressed {
            self.define_reached()?;
            self.function(id)?;
        }
        for function in 0..self.functions.len() {
            self.define_reached()?;
            self.reach(function)?;
        }
        self.define_reached()?;
        self.add_global_annotations();
        self.describe_kernels()?;
        self.describe_module();
        self.finish_debug_info(context);
        self.body.function.delete_body();
        self.body.function.erase();
        self.raiser.finish();
        Ok(())
    }

    fn spend(&self, amount: u64) -> Result<()> {
        let most = format_args!("{BASE_BUDGET}, and {BUDGET_PER_WORD} for each word");
        let left = self.budget.get().checked_sub(amount);
        self.budget.set(left.ok_or_else(|| {
            limit("the number of members, lanes and edges that the module implies", most)
        })?);
        Ok(())
    }

    fn is_spirv_ir(&self) -> bool {
        self.options.environment == Environment::SpirvIr
    }

    fn def(&self, id: u32) -> Result<Inst<'m>> {
        self.index.def(spirv::Id(id)).ok_or_else(|| invalid(format!("%{id} is not defined")))
    }
}

#[cold]
fn invalid(message: impl Into<String>) -> Error {
    Error::new(Kind::InvalidModule, message)
}

/// Refuses the module, saying what it must be like, unless it is so.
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

/// The result id of an instruction, or 0.
fn id_of(inst: Inst<'_>) -> u32 {
    inst.result().map_or(0, |id| id.0)
}

/// The first operands, which the grammar may leave optional.
fn first<const N: usize>(words: &[u32]) -> Result<[u32; N]> {
    words.first_chunk().copied().ok_or_else(|| invalid("an operand is missing"))
}
