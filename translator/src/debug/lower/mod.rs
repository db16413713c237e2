//! Debug information, from LLVM to SPIR-V.
//!
//! While it emits code, the translator only leaves [`Marks`]. All else happens once the code is
//! complete, so debug information cannot change it:
//!
//! 1. `roots`, `nodes` and `operands` make an *entry* for each node: an instruction that will stand
//!    outside the functions, and whose operands are not words yet.
//! 2. `output` writes the entries. Where `spirv-val` would reject one, `conform` gives a stand-in.
//! 3. `code` and `records` add scopes, lines and the places of variables to each function.

mod code;
mod conform;
mod macros;
mod marks;
mod nodes;
mod operands;
mod output;
mod records;
mod roots;
mod sources;

use std::borrow::Cow;

use ir::{Function, Metadata, Module, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Builder, Code, Id, Op};

pub use self::marks::Marks;
use self::nodes::Progress;
use self::roots::Storage;
pub use self::roots::retain_declarations;
use self::sources::Sources;
use super::Flavour;
use super::schema::op;
use crate::ToSpirv;

/// What the forward translator provides once all code is emitted.
pub trait Host<'c> {
    fn builder(&mut self) -> &mut Builder;
    fn void(&mut self) -> Id;
    /// The id of a constant, which is declared if need be.
    fn constant(&mut self, value: Value<'c>) -> Option<Id>;
    /// The id of a function or a variable, if it was emitted.
    fn object(&mut self, value: Value<'c>) -> Option<Id>;
    /// Whether the module has this scalar or vector type.
    fn declares(&mut self, ty: Type<'c>) -> bool;
}

/// The position of a [`DebugEntry`] in `DebugLowerer::entries`.
type EntryIndex = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operand {
    /// A literal or a constant, as the flavour has it.
    Number(u32),
    Literal(u32),
    /// A constant, of 32 bits if that is enough.
    Size(u64),
    /// An `OpConstant`.
    Constant(Id),
    /// Any other id.
    Id(Id),
    Entry(EntryIndex),
    /// An entry that serves as a scope.
    Parent(EntryIndex),
}

/// An instruction without its result, whose operands are not words yet.
#[derive(Clone, Debug, PartialEq, Eq)]
struct SymbolicInst {
    op: u32,
    operands: Vec<Operand>,
}

impl SymbolicInst {
    fn new(op: u32, operands: &[Operand]) -> Self {
        Self { op, operands: operands.to_vec() }
    }
}

/// An instruction outside functions.
struct DebugEntry {
    id: Id,
    form: SymbolicInst,
    /// What stands in the module, once it is written: `form`, or a stand-in for it.
    written: Option<SymbolicInst>,
}

struct DebugLowerer<'a, 'c> {
    host: &'a mut dyn Host<'c>,
    module: &'a Module<'c>,
    flavour: Flavour,
    extra_expressions: bool,
    void: Id,
    set: Id,
    entries: Vec<DebugEntry>,
    /// The order in which the entries are written.
    order: Vec<EntryIndex>,
    progress: Progress<'c>,
    sources: Sources<'c>,
    /// The one `DebugInfoNone`, once it is needed.
    none: Option<EntryIndex>,
    /// Serves as the scope of each node that has none.
    first_unit: Metadata<'c>,
    /// The function of each subprogram.
    bodies: FxHashMap<Metadata<'c>, Function<'c>>,
    /// The storage of each `DIGlobalVariable`.
    storage: FxHashMap<Metadata<'c>, Storage<'c>>,
    /// The ids of the `OpVariable`s outside functions.
    typed_variables: FxHashSet<Id>,
    strings: FxHashMap<Cow<'c, str>, Id>,
    numbers: FxHashMap<u64, Id>,
    stand_ins: conform::StandIns,
}

impl<'c> Marks<'c> {
    /// Adds the debug information, and the functions with their marked code, to the host's builder.
    pub fn finish(
        self,
        module: &Module<'c>,
        functions: Vec<(Function<'c>, Code)>,
        options: &ToSpirv,
        host: &mut dyn Host<'c>,
    ) {
        let flavour = Flavour::of(options.debug_format);
        let mut lowerer = DebugLowerer {
            set: super::import(host.builder(), flavour.name),
            void: host.void(),
            typed_variables: host.builder().results_of(Op::Variable).collect(),
            host,
            module,
            flavour,
            extra_expressions: options.extra_debug_expressions || flavour.extended,
            entries: Vec::new(),
            order: Vec::new(),
            progress: Progress::default(),
            sources: Sources::default(),
            none: None,
            first_unit: self.units[0],
            bodies: FxHashMap::default(),
            storage: FxHashMap::default(),
            strings: FxHashMap::default(),
            numbers: FxHashMap::default(),
            stand_ins: conform::StandIns::default(),
        };
        lowerer.roots(&self);
        let mut plan = lowerer.plan(&self);
        lowerer.write_entries();
        for (function, code) in functions {
            let code = lowerer.function(function, &code, &self, &mut plan);
            lowerer.host.builder().add_function(code);
        }
    }
}

impl DebugLowerer<'_, '_> {
    /// Makes an entry, without giving it a place in the order.
    fn reserve(&mut self, form: SymbolicInst) -> EntryIndex {
        self.entries.push(DebugEntry { id: self.host.builder().id(), form, written: None });
        self.entries.len() - 1
    }

    /// Makes an entry, and puts it next in the order.
    fn add(&mut self, op: u32, operands: &[Operand]) -> EntryIndex {
        let entry = self.reserve(SymbolicInst::new(op, operands));
        self.order.push(entry);
        entry
    }

    fn none_entry(&mut self) -> EntryIndex {
        if let Some(none) = self.none {
            return none;
        }
        let none = self.add(op::INFO_NONE, &[]);
        self.none = Some(none);
        none
    }

    fn none(&mut self) -> Operand {
        Operand::Entry(self.none_entry())
    }
}
