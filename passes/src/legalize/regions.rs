//! Which pointers may point into the same memory.
//!
//! This is Steensgaard's analysis: two pointers that ever meet, in a phi, a parameter or a place
//! in memory, share a *region* from then on. It is coarse, and takes nearly linear time.

use ir::{Function, Module, Opcode, Type, Value, ValueKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::frames::{is_address_taken, is_indirect_call};
use crate::members::Holds;

/// A set of variables and buffers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region(usize);

const UNTRACKED: Region = Region(0);

struct Node {
    /// The region that this one was merged into, or itself.
    parent: Region,
    /// Where the pointers that are stored in this region point.
    contents: Option<Region>,
}

pub struct Regions<'c> {
    nodes: Vec<Node>,
    /// A function stands for its result.
    of_value: FxHashMap<Value<'c>, Region>,
    pointers: Holds<'c>,
    size_type: Type<'c>,
}

/// Whether a call copies memory from its second argument to its first.
pub fn is_copy(call: Value<'_>) -> bool {
    let name = call.called_function().and_then(Function::intrinsic_name);
    matches!(name, Some("memcpy" | "memcpy.inline" | "memmove"))
}

/// Whether a value is a constant that is made of other constants.
pub fn is_compound(value: Value<'_>) -> bool {
    matches!(value.kind(), ValueKind::Aggregate | ValueKind::Expression)
}

impl<'c> Regions<'c> {
    pub fn analyze(module: &Module<'c>) -> Self {
        let mut regions = Self {
            nodes: vec![Node { parent: UNTRACKED, contents: None }],
            of_value: FxHashMap::default(),
            pointers: Holds::new(Type::is_pointer),
            size_type: module.size_type(),
        };
        for global in module.globals() {
            if let Some(initializer) = global.initializer() {
                regions.hold(*global, initializer);
            }
        }
        for function in module.functions().filter(|function| !function.is_declaration()) {
            if !function.is_kernel() && is_address_taken(function) {
                for value in function.params().chain([*function]) {
                    regions.add_to(UNTRACKED, value);
                }
            }
            for instruction in function.instructions() {
                regions.visit(instruction);
            }
        }
        regions
    }

    /// The region of the addresses that pass through an integer or an indirect call.
    pub fn untracked(&mut self) -> Region {
        self.find(UNTRACKED)
    }

    /// The regions that some values point into, and those that pointers in there lead to.
    pub fn reachable(&mut self, values: impl Iterator<Item = Value<'c>>) -> FxHashSet<Region> {
        let mut reached = FxHashSet::default();
        for value in values {
            let mut next = Some(self.of(value));
            while let Some(region) = next.filter(|&region| reached.insert(region)) {
                next = self.contents(region);
            }
        }
        reached
    }

    pub fn holds_pointer(&mut self, value: Value<'c>) -> bool {
        self.pointers.within(value.ty())
    }

    /// Where the pointers in a value point. For a function, where those in its result do.
    pub fn of(&mut self, value: Value<'c>) -> Region {
        if let Some(&known) = self.of_value.get(&value) {
            return self.find(known);
        }
        let region = self.fresh();
        let mut pending = vec![value];
        while let Some(part) = pending.pop() {
            if let Some(&known) = self.of_value.get(&part) {
                self.merge(known, region);
            } else if is_compound(part) {
                self.of_value.insert(part, region);
                pending.extend(part.operands());
            } else if !part.is_constant() || part.is_global_object() {
                self.of_value.insert(part, region);
            }
        }
        self.find(region)
    }

    /// Where the pointers that are stored in a region point, if any are.
    pub fn contents(&mut self, region: Region) -> Option<Region> {
        let region = self.find(region);
        let contents = self.nodes[region.0].contents?;
        Some(self.find(contents))
    }

    fn visit(&mut self, instruction: Value<'c>) {
        let operand = |index| instruction.operand(index);
        match instruction.opcode() {
            Some(Opcode::Load) => self.hold(operand(0), instruction),
            Some(Opcode::Store) => self.store(operand(1), operand(0)),
            Some(Opcode::AtomicRMW | Opcode::AtomicCmpXchg) => {
                for value in instruction.operands().skip(1).chain([instruction]) {
                    self.hold(operand(0), value);
                }
            }
            Some(Opcode::PtrToInt) => self.add_to(UNTRACKED, operand(0)),
            Some(Opcode::IntToPtr) => {
                self.add_to(UNTRACKED, instruction);
                if operand(0).is(Opcode::Load) {
                    self.hold(operand(0).operand(0), instruction);
                }
            }
            Some(Opcode::Ret) => self.flow(*instruction.function(), instruction.operands()),
            Some(Opcode::Call) => self.call(instruction),
            _ => self.flow(instruction, instruction.operands()),
        }
    }

    fn store(&mut self, pointer: Value<'c>, value: Value<'c>) {
        self.hold(pointer, value);
        if value.is(Opcode::PtrToInt) {
            self.hold(pointer, value.operand(0));
        } else if value.is(Opcode::Load) && value.ty() == self.size_type {
            // The optimiser copies a pointer as an integer.
            self.copy(pointer, value.operand(0));
        }
    }

    fn call(&mut self, call: Value<'c>) {
        match call.called_function() {
            _ if is_indirect_call(call) => {
                for value in call.args().chain([call]) {
                    self.add_to(UNTRACKED, value);
                }
            }
            Some(callee) if !callee.is_declaration() => {
                self.flow(call, [*callee]);
                for (param, arg) in callee.params().zip(call.args()) {
                    self.flow(param, [arg]);
                }
            }
            _ if is_copy(call) => self.copy(call.operand(0), call.operand(1)),
            _ => self.flow(call, call.args()),
        }
    }

    fn flow(&mut self, to: Value<'c>, sources: impl IntoIterator<Item = Value<'c>>) {
        if self.holds_pointer(to) {
            let region = self.of(to);
            for source in sources {
                self.add_to(region, source);
            }
        }
    }

    fn add_to(&mut self, region: Region, value: Value<'c>) {
        if self.holds_pointer(value) {
            let own = self.of(value);
            self.merge(region, own);
        }
    }

    /// Notes that `value` is at some time what `pointer` points to.
    fn hold(&mut self, pointer: Value<'c>, value: Value<'c>) {
        let contents = self.contents_at(pointer);
        self.add_to(contents, value);
    }

    fn copy(&mut self, to: Value<'c>, from: Value<'c>) {
        let to = self.contents_at(to);
        let from = self.contents_at(from);
        self.merge(to, from);
    }

    fn contents_at(&mut self, pointer: Value<'c>) -> Region {
        let region = self.of(pointer);
        let contents = self.contents(region).unwrap_or_else(|| self.fresh());
        self.nodes[region.0].contents = Some(contents);
        contents
    }

    fn fresh(&mut self) -> Region {
        let region = Region(self.nodes.len());
        self.nodes.push(Node { parent: region, contents: None });
        region
    }

    fn find(&mut self, mut region: Region) -> Region {
        while self.nodes[region.0].parent != region {
            let grandparent = self.nodes[self.nodes[region.0].parent.0].parent;
            self.nodes[region.0].parent = grandparent;
            region = grandparent;
        }
        region
    }

    /// Merges two regions, then their contents, and so on.
    fn merge(&mut self, first: Region, second: Region) {
        let mut pending = Some((first, second));
        while let Some((first, second)) = pending {
            let kept = self.find(first);
            let merged = self.find(second);
            if kept == merged {
                return;
            }
            self.nodes[merged.0].parent = kept;
            let contents = [kept, merged].map(|region| self.nodes[region.0].contents);
            self.nodes[kept.0].contents = contents[0].or(contents[1]);
            pending = contents[0].zip(contents[1]);
        }
    }
}
