//! Debug information, from LLVM to SPIR-V.
//!
//! While it emits code, the translator only leaves [`Marks`]. All else happens once the code is
//! complete, so debug information cannot change it.

mod code;
mod conform;
mod marks;
mod nodes;
mod operands;
mod output;
mod records;
mod roots;
mod sources;

use std::borrow::Cow;

use ir::{Function, Metadata, Module, Type, Value};
use rustc_hash::FxHashMap;
use spirv::{Builder, Code, Id};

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

/// The position of an [`Entry`] in its table.
type Ref = usize;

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
    Entry(Ref),
    /// An entry that serves as a scope.
    Parent(Ref),
}

/// An instruction, without its result.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Form {
    op: u32,
    operands: Vec<Operand>,
}

impl Form {
    fn new(op: u32, operands: &[Operand]) -> Self {
        Self { op, operands: operands.to_vec() }
    }
}

/// An instruction outside functions.
struct Entry {
    id: Id,
    form: Form,
    /// What stands in the module, once it is written.
    shown: Option<Form>,
}

struct Lowerer<'a, 'c> {
    host: &'a mut dyn Host<'c>,
    module: &'a Module<'c>,
    flavour: Flavour,
    extra_expressions: bool,
    void: Id,
    set: Id,
    entries: Vec<Entry>,
    /// The order in which the entries are written.
    order: Vec<Ref>,
    progress: Progress<'c>,
    sources: Sources<'c>,
    none: Option<Ref>,
    /// The scope of whatever has none.
    first_unit: Metadata<'c>,
    /// By subprogram.
    bodies: FxHashMap<Metadata<'c>, Function<'c>>,
    /// By global variable.
    storage: FxHashMap<Metadata<'c>, Storage<'c>>,
    strings: FxHashMap<Cow<'c, str>, Id>,
    numbers: FxHashMap<u64, Id>,
    conformer: conform::Memory,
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
        let mut lowerer = Lowerer {
            set: super::import(host.builder(), flavour.name),
            void: host.void(),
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
            conformer: conform::Memory::default(),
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

impl Lowerer<'_, '_> {
    /// An entry that has no place in the order yet.
    fn reserve(&mut self, form: Form) -> Ref {
        self.entries.push(Entry { id: self.host.builder().id(), form, shown: None });
        self.entries.len() - 1
    }

    fn add(&mut self, op: u32, operands: &[Operand]) -> Ref {
        let entry = self.reserve(Form::new(op, operands));
        self.order.push(entry);
        entry
    }

    fn none_entry(&mut self) -> Ref {
        let none = self.none.unwrap_or_else(|| self.add(op::NONE, &[]));
        *self.none.insert(none)
    }

    fn none(&mut self) -> Operand {
        Operand::Entry(self.none_entry())
    }
}
