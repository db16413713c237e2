//! Finds all that could pass poison or an undefined value on to a `freeze`.
//!
//! The search goes back through operands, calls, returns and memory. It ends where poison would
//! already be undefined behaviour: at an address, a divisor, or a value that is `noundef`.

use ir::{Function, Module, Opcode, Slot, Value, ValueKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::frames::{is_address_taken, is_indirect_call};
use crate::legalize::regions::{Region, Regions, is_copy};
use crate::spirv_call::Name;

#[derive(Default)]
pub struct Sources<'c> {
    /// Instructions, parameters, and functions, which stand for their results.
    pub values: Vec<Value<'c>>,
    /// The operands that are constants and may have undefined parts, by user and index.
    pub constant_operands: Vec<(Value<'c>, u32)>,
    /// Where memory that is read begins: at a global, an `alloca` or a `lifetime.start`.
    pub variables: Vec<Value<'c>>,
}

pub fn find<'c>(module: &Module<'c>, freezes: &[Value<'c>]) -> Sources<'c> {
    let mut search = Search {
        module,
        sources: Sources::default(),
        seen: FxHashSet::default(),
        writes: Vec::new(),
        memory: None,
        follows_indirect_calls: false,
    };
    for &freeze in freezes {
        search.add(freeze);
    }
    let mut next = 0;
    loop {
        if let Some(write) = search.writes.pop() {
            search.visit_write(write);
        } else if let Some(&value) = search.sources.values.get(next) {
            search.visit(value);
            next += 1;
        } else {
            return search.sources;
        }
    }
}

struct Search<'a, 'c> {
    module: &'a Module<'c>,
    sources: Sources<'c>,
    seen: FxHashSet<Value<'c>>,
    /// What writes the memory that is read, and is yet to be visited.
    writes: Vec<Value<'c>>,
    /// It is analysed only if the search comes to a load.
    memory: Option<Memory<'c>>,
    follows_indirect_calls: bool,
}

impl<'c> Search<'_, 'c> {
    fn add(&mut self, value: Value<'c>) {
        if self.seen.insert(value) {
            self.sources.values.push(value);
        }
    }

    fn add_operand(&mut self, user: Value<'c>, index: u32) {
        let operand = user.operand(index);
        match operand.kind() {
            ValueKind::Instruction | ValueKind::Argument => self.add(operand),
            ValueKind::Undef | ValueKind::Aggregate => {
                self.sources.constant_operands.push((user, index));
            }
            _ => {}
        }
    }

    fn add_argument(&mut self, call: Value<'c>, index: u32) {
        if (index as usize) < call.args().len() && !is_noundef(call, Slot::Param(index)) {
            self.add_operand(call, index);
        }
    }

    /// Adds all that may be found where a pointer points.
    fn add_memory(&mut self, pointer: Value<'c>) {
        let memory = self.memory.get_or_insert_with(|| Memory::analyze(self.module));
        let region = memory.regions.of(pointer);
        self.writes.extend(memory.writes.remove(&region).unwrap_or_default());
    }

    fn visit(&mut self, value: Value<'c>) {
        use Opcode::*;
        if let Some((function, index)) = value.as_parameter() {
            return self.visit_parameter(function, index);
        }
        if let Some(function) = value.as_function() {
            let ends = function.blocks().filter_map(|block| block.terminator());
            for end in ends.filter(|end| end.is(Ret) && end.operand_count() == 1) {
                self.add_operand(end, 0);
            }
            return;
        }
        match value.opcode() {
            Some(Alloca) => {}
            Some(Load) if value.metadata("noundef").is_some() => {}
            Some(Load | AtomicRMW | AtomicCmpXchg) => self.add_memory(value.operand(0)),
            Some(UDiv | SDiv | URem | SRem) => self.add_operand(value, 0),
            Some(Call) => self.visit_call(value),
            _ => {
                for index in 0..value.operand_count() {
                    self.add_operand(value, index);
                }
            }
        }
    }

    fn visit_parameter(&mut self, function: Function<'c>, index: u32) {
        if function.is_kernel() || is_noundef(*function, Slot::Param(index)) {
            return;
        }
        for call in function.calls() {
            self.add_argument(call, index);
        }
        if is_address_taken(function) {
            self.follow_indirect_calls();
        }
    }

    fn visit_call(&mut self, call: Value<'c>) {
        // The runtime answers an enqueue or a query, whatever the block has captured.
        let op = Name::called_by(call).and_then(|name| name.operation.core());
        if is_noundef(call, Slot::Result) || op.is_some_and(|op| op.block_operands().is_some()) {
            return;
        }
        if is_indirect_call(call) {
            return self.follow_indirect_calls();
        }
        let callee = call.called_function();
        if let Some(callee) = callee {
            self.add(*callee);
        }
        if callee.is_none_or(|callee| callee.is_declaration()) {
            self.add_inputs(call);
        }
    }

    /// Adds all that a built-in or an import may compute from.
    fn add_inputs(&mut self, call: Value<'c>) {
        for (index, arg) in (0..).zip(call.args()) {
            let is_address = arg.ty().space().is_some();
            if is_address {
                self.add_memory(arg);
            }
            if !is_address || call.ty().space().is_some() {
                self.add_argument(call, index);
            }
        }
    }

    /// Takes each indirect call to reach each function whose address is taken.
    fn follow_indirect_calls(&mut self) {
        if std::mem::replace(&mut self.follows_indirect_calls, true) {
            return;
        }
        for function in self.module.functions() {
            if is_address_taken(function) {
                self.add(*function);
            }
            for call in function.instructions().filter(|&call| is_indirect_call(call)) {
                for index in 0..call.args().len() as u32 {
                    self.add_argument(call, index);
                }
            }
        }
    }

    fn visit_write(&mut self, write: Value<'c>) {
        let intrinsic = write.called_function().and_then(Function::intrinsic_name);
        match write.opcode() {
            Some(Opcode::Store) => self.add_operand(write, 0),
            Some(Opcode::AtomicRMW | Opcode::AtomicCmpXchg) => {
                for index in 1..write.operand_count() {
                    self.add_operand(write, index);
                }
            }
            Some(Opcode::Call) if is_copy(write) => self.add_memory(write.operand(1)),
            Some(Opcode::Call) if intrinsic != Some("lifetime.start") => self.add_inputs(write),
            _ => self.sources.variables.push(write),
        }
    }
}

fn is_noundef(holder: Value<'_>, slot: Slot) -> bool {
    holder.has_attribute(slot, "noundef")
}

/// What creates or writes each region.
struct Memory<'c> {
    regions: Regions<'c>,
    writes: FxHashMap<Region, Vec<Value<'c>>>,
}

impl<'c> Memory<'c> {
    fn analyze(module: &Module<'c>) -> Self {
        let mut memory = Self { regions: Regions::analyze(module), writes: FxHashMap::default() };
        for global in module.globals().filter(|global| !global.name_bytes().starts_with(b"llvm.")) {
            memory.add(*global, *global);
        }
        for instruction in module.functions().flat_map(Function::instructions) {
            match instruction.opcode() {
                Some(Opcode::Alloca) => memory.add(instruction, instruction),
                Some(Opcode::Store) => memory.add(instruction.operand(1), instruction),
                Some(Opcode::AtomicRMW | Opcode::AtomicCmpXchg) => {
                    memory.add(instruction.operand(0), instruction);
                }
                Some(Opcode::Call) if is_copy(instruction) => {
                    memory.add(instruction.operand(0), instruction);
                }
                Some(Opcode::Call) if instruction.called_function().is_some_and(is_opaque) => {
                    for pointer in instruction.args().filter(|arg| arg.ty().space().is_some()) {
                        memory.add(pointer, instruction);
                    }
                }
                _ => {}
            }
        }
        memory
    }

    fn add(&mut self, pointer: Value<'c>, write: Value<'c>) {
        self.writes.entry(self.regions.of(pointer)).or_default().push(write);
    }
}

/// Whether a function may write through its arguments, with no store that could be seen.
fn is_opaque(function: Function<'_>) -> bool {
    function.is_declaration() && function.intrinsic_name() != Some("lifetime.end")
}
