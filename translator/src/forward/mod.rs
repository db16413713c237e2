//! LLVM IR to SPIR-V, after the passes.
//!
//! Compatibility: ids count up in order of first need, and the layout sorts by id. Tests of the
//! text format check that order, so variables come first, then declarations, then definitions.

/// An array of words, from ids and numbers.
macro_rules! words {
    ($($word:expr),* $(,)?) => { [$($crate::forward::Word::word($word)),*] };
}

mod annotations;
mod assembly;
mod atomics;
mod builtin_variables;
mod builtins;
mod callees;
mod calls;
mod constants;
mod control_flow;
mod conversions;
mod debug;
mod decorations;
mod entry_points;
mod functions;
mod globals;
mod header;
mod infer;
mod instructions;
mod interface;
mod intrinsics;
mod loops;
mod memory;
mod modes;
pub mod passes;
mod small_floats;
mod types;

use error::Result;
use ir::{Cx, Function, Module, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv::{Builder, Code, Extension, Id, Op, Target};

pub use self::passes::write_mode_metadata;
use crate::ToSpirv;
use crate::debug::lower::Marks;
use crate::pipeline::Observer;
use functions::Body;
pub use header::{Header, Triple, set_target};
use infer::{Spaces, Ty, Typing};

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
    module: &'m Module<'c>,
    cx: Cx<'c>,
    options: &'m ToSpirv,
    target: Target,
    builder: Builder,
    typing: Typing<'c>,
    /// The id of `OpenCL.std`.
    opencl: Id,
    kinds: decorations::Kinds,

    /// By [`Ty::index`].
    type_ids: Vec<Option<Id>>,
    /// The declarations that may occur only once, by opcode and operands.
    interned: FxHashMap<Words, Id>,
    constants: FxHashMap<(Value<'c>, Ty), Id>,
    /// By type and bits.
    numbers: FxHashMap<(Id, u64), Id>,
    /// The constants that only an `OpSpecConstantComposite` may hold.
    computed: FxHashSet<Id>,
    /// Variables and functions.
    globals: FxHashMap<Value<'c>, Id>,
    builtins: FxHashMap<spirv::BuiltIn, (Id, Ty)>,
    alias_nodes: FxHashMap<ir::Metadata<'c>, Id>,
    decorated: decorations::Decorated,
    permitted: FxHashMap<spirv::Decoration, bool>,
    /// In order of first mention.
    functions: Vec<Code>,
    function_slots: FxHashMap<Function<'c>, usize>,
    mentions: interface::Mentions,
    body: Body<'c>,
    /// Only in a module with debug information.
    marks: Option<Marks<'c>>,
    /// Whether operations become `OpSpecConstantOp`, and not instructions of the body.
    in_constant: bool,
    nesting: u32,
}

/// Translates a module that the passes have prepared.
pub fn emit(module: &Module<'_>, options: &ToSpirv, after: Observer<'_>) -> Result<spirv::Module> {
    let triple = Triple::of(module, options)?;
    let target = triple.target;
    globals::check_builtins(module)?;

    passes::simplify_hinted_loops(module, target);
    let globals = globals::in_order(module, target)?;
    let usm = target.allows(Extension::INTEL_usm_storage_classes);
    let spaces = Spaces { usm, code: options.function_address_space };
    let untyped = target.allows(Extension::KHR_untyped_pointers);
    let typing = Typing::infer(module, &globals, spaces, untyped);
    after("infer-pointees");

    let mut emitter = Emitter::new(module, options, target, typing);
    emitter.header(triple);
    globals.into_iter().try_for_each(|global| emitter.global(global))?;
    emitter.builtin_variables()?;
    emitter.global_annotations()?;
    emitter.all_functions()?;
    emitter.entry_points()?;
    after("emit");
    emitter.add_functions();
    after("debug-info");

    // The side tables go first, and their memory serves the layout.
    let builder = { emitter }.builder;
    let finished = builder.finish();
    after("lay-out");
    finished
}

impl<'m, 'c> Emitter<'m, 'c> {
    fn new(
        module: &'m Module<'c>,
        options: &'m ToSpirv,
        target: Target,
        typing: Typing<'c>,
    ) -> Self {
        let mut builder = Builder::new(target);
        Self {
            module,
            cx: module.cx(),
            options,
            target,
            opencl: builder.import("OpenCL.std"),
            builder,
            typing,
            kinds: decorations::Kinds::new(module.cx()),
            type_ids: Vec::new(),
            interned: Default::default(),
            constants: Default::default(),
            numbers: Default::default(),
            computed: Default::default(),
            globals: Default::default(),
            builtins: Default::default(),
            alias_nodes: Default::default(),
            decorated: Default::default(),
            permitted: Default::default(),
            functions: Vec::new(),
            function_slots: Default::default(),
            mentions: Default::default(),
            body: Default::default(),
            marks: Marks::new(module),
            in_constant: false,
            nesting: 0,
        }
    }

    fn header(&mut self, triple: Triple) {
        let header = Header::of(self.module);
        if triple.is_exact {
            self.builder.require_version(self.target.max_version);
        }
        self.builder.add(Op::MemoryModel, &[triple.addressing.0, header.memory_model]);
        self.builder.add(Op::Source, &header.source);
        let lists =
            [(Op::SourceExtension, header.source_extensions), (Op::Extension, header.extensions)];
        for (op, names) in lists {
            names.iter().for_each(|name| self.builder.add(op, &with_string(&[], name.as_bytes())));
        }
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

    /// Adds an operation with a result: to the body, or in a constant as an `OpSpecConstantOp`.
    #[inline]
    fn put(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Result<Id> {
        let ty = self.type_id(ty)?;
        if self.in_constant {
            return Ok(self.declare_constant(
                Op::SpecConstantOp,
                ty,
                &[&[op.0], operands].concat(),
            ));
        }
        Ok(self.put_typed(op, ty, operands))
    }

    /// Adds an instruction with a result to the body.
    #[inline]
    fn put_typed(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.builder.id();
        self.body.code.push_result(op, ty, id, operands);
        *self.body.newest.insert(id)
    }

    /// Adds an instruction without a result to the body.
    #[inline]
    fn act(&mut self, op: Op, operands: &[u32]) {
        self.body.code.push(op, operands);
    }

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
