//! LLVM IR to SPIR-V, after the passes.
//!
//! One `Emitter` walks the module, which it only reads. Each file adds the methods for one subject,
//! and keeps that subject's state in a struct with private fields.
//!
//! Compatibility: ids count up in order of first need, and the layout sorts by id. Khronos tests of
//! the text format, such as scmp.ll, check that order. So variables come first, then declarations,
//! then definitions, and the order in which a method asks for ids shows in the output.

/// An array of words, from ids and numbers.
macro_rules! words {
    ($($word:expr),* $(,)?) => { [$($crate::forward::Word::word($word)),*] };
}

mod abort;
mod annotations;
mod arguments;
mod arithmetic;
mod assembly;
mod atomics;
mod attributes;
mod body;
mod builtin_variables;
mod builtins;
mod cache_controls;
mod callees;
mod calls;
mod composites;
mod constants;
mod control_flow;
mod conversions;
mod debug;
mod decorations;
mod entry_points;
mod fast_math;
mod functions;
mod globals;
mod header;
mod infer;
mod instructions;
mod interface;
mod intrinsics;
mod kinds;
mod loops;
mod memory;
mod modes;
mod origin;
pub mod passes;
mod poison;
mod small_floats;
mod spec_constants;
mod types;
mod values;

use error::Result;
use ir::{Cx, Module};
use smallvec::SmallVec;
use spirv::{Builder, Extension, Id, Op, Target};

use crate::ToSpirv;
use crate::config::Config;
use crate::debug::lower::Marks;
use crate::pipeline::Observer;
use infer::{Spaces, Typing};

/// Types and constants nest at most this deep.
const MAX_NESTING: u32 = 256;

type Words = SmallVec<[u32; 16]>;

trait Word {
    fn word(self) -> u32;
}

impl Word for u32 {
    fn word(self) -> u32 {
        self
    }
}

impl Word for Id {
    fn word(self) -> u32 {
        self.0
    }
}

struct Emitter<'m, 'c> {
    // What every subject reads.
    module: &'m Module<'c>,
    cx: Cx<'c>,
    options: &'m ToSpirv,
    target: Target,
    kinds: kinds::Kinds,
    /// The id of `OpenCL.std`.
    opencl: Id,

    // The state of the module.
    builder: Builder,
    typing: Typing<'c>,
    types: types::Types,
    constants: constants::Constants<'c>,
    spec_constants: spec_constants::SpecConstants<'c>,
    globals: globals::Globals<'c>,
    builtin_variables: builtin_variables::BuiltinVariables,
    functions: functions::Functions<'c>,
    assemblies: assembly::Assemblies<'c>,
    decorations: decorations::Decorations<'c>,
    mentions: interface::Mentions,
    float_controls: fast_math::FloatControls<'c>,
    /// Whether there is an `OpPoisonKHR`.
    has_written_poison: bool,
    /// Only in a module with debug information.
    marks: Option<Marks<'c>>,
    /// The depth of [`Emitter::nested`].
    nesting: u32,

    // The state of the function that is being translated.
    body: body::Body<'c>,
    edge_casts: control_flow::EdgeCasts<'c>,
    loops: loops::Loops<'c>,
    allocas: memory::Allocas<'c>,
}

/// Translates a module that the passes have prepared.
pub fn emit(module: &Module<'_>, config: &Config, after: Observer<'_>) -> Result<spirv::Module> {
    let target = config.target;
    builtin_variables::refuse_deprecated(module)?;

    let globals = globals::in_order(module, target)?;
    let usm = target.allows(Extension::INTEL_usm_storage_classes);
    let spaces = Spaces { usm, code: config.options.function_address_space };
    let untyped = target.allows(Extension::KHR_untyped_pointers);
    let typing = Typing::infer(module, &globals, spaces, untyped);
    after("infer-pointees");

    let mut emitter = Emitter::new(module, config, typing);
    emitter.float_controls = fast_math::FloatControls::of(module, target)?;
    emitter.header(config.addressing);
    for global in globals {
        emitter.global(global)?;
    }
    emitter.declare_builtin_variables()?;
    emitter.global_annotations()?;
    emitter.all_functions()?;
    emitter.other_global_decorations()?;
    emitter.entry_points()?;
    emitter.listed_spec_constants()?;
    after("emit");
    emitter.add_functions();
    after("debug-info");

    let finished = emitter.into_builder().finish();
    after("lay-out");
    finished
}

impl<'m, 'c> Emitter<'m, 'c> {
    fn new(module: &'m Module<'c>, config: &'m Config, typing: Typing<'c>) -> Self {
        let mut builder = Builder::new(config.target);
        Self {
            module,
            cx: module.cx(),
            options: &config.options,
            target: config.target,
            kinds: kinds::Kinds::new(module.cx()),
            opencl: builder.import("OpenCL.std"),
            builder,
            typing,
            types: Default::default(),
            constants: Default::default(),
            spec_constants: Default::default(),
            globals: Default::default(),
            builtin_variables: Default::default(),
            functions: Default::default(),
            assemblies: Default::default(),
            decorations: Default::default(),
            mentions: Default::default(),
            float_controls: Default::default(),
            has_written_poison: false,
            marks: Marks::new(module),
            nesting: 0,
            body: Default::default(),
            edge_casts: Default::default(),
            loops: Default::default(),
            allocas: Default::default(),
        }
    }

    /// Frees the side tables, so that the layout can use their memory.
    fn into_builder(self) -> Builder {
        self.builder
    }

    fn allows(&self, extension: Extension) -> bool {
        self.target.allows(extension)
    }

    /// Adds an instruction with a result outside functions.
    fn declare(&mut self, op: Op, ty: Option<Id>, operands: &[u32]) -> Id {
        let id = self.builder.id();
        self.builder.add(op, &with_result(ty, id, operands));
        id
    }

    /// Adds an `OpName`, unless the name is empty.
    fn name(&mut self, id: Id, name: &[u8]) {
        // A string ends at its first zero byte.
        let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
        if !name.is_empty() {
            self.builder.add(Op::Name, &with_string(&[id.0], name));
        }
    }

    /// Runs one level of a recursion over a type, a constant or metadata.
    fn nested<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("a type or a constant nests more than {MAX_NESTING} levels deep");
            return Err(error::Error::new(error::Kind::LimitExceeded, message));
        }
        self.nesting += 1;
        let result = run(self);
        self.nesting -= 1;
        result
    }
}

#[inline]
fn with_result(ty: Option<Id>, id: Id, operands: &[u32]) -> Words {
    let mut words = Words::new();
    words.extend(ty.map(Word::word));
    words.push(id.0);
    words.extend_from_slice(operands);
    words
}

fn with_string(before: &[u32], text: &[u8]) -> Vec<u32> {
    let mut words = Vec::with_capacity(before.len() + text.len() / 4 + 2);
    words.extend_from_slice(before);
    spirv::push_string(&mut words, text);
    words
}
