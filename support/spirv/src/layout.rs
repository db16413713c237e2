//! The order of the sections, and of the instructions within each.
//!
//! Compatibility: SPIR-V leaves most of this order open, but many Khronos tests match the text
//! format line by line. For example, group-instructions.ll wants integer types first, then
//! integer constants, then the other types.

use std::cmp::Reverse;
use std::ops::Range;

use crate::module::encode;
use crate::operands::Context;
use crate::{Code, Inst, Op, Section, string_bytes};

/// The sections in the order in which they are written. Alias scopes count as annotations, so they
/// follow `OpModuleProcessed`.
pub(crate) const SECTIONS: [Section; Section::Function as usize + 1] = [
    Section::Capability,
    Section::Extension,
    Section::Import,
    Section::MemoryModel,
    Section::EntryPoint,
    Section::ExecutionMode,
    Section::String,
    Section::SourceExtension,
    Section::Source,
    Section::Name,
    Section::ModuleProcessed,
    Section::Alias,
    Section::Annotation,
    Section::Global,
    Section::Assembly,
    Section::ExtInst,
    Section::Function,
];

/// Appends the instructions of one section, in their final order.
pub(crate) fn section(code: &Code, bound: u32, out: &mut Vec<u32>) {
    let word = |inst: Inst<'_>, at: usize| inst.words().get(at).copied();
    match code.instructions().find(|inst| !inst.op().is_line()).map(|inst| inst.op().section()) {
        Some(Section::Import) => sorted(code, out, |inst| Reverse(inst.result())),
        Some(Section::SourceExtension) => sorted(code, out, |inst| string_bytes(inst.words()).0),
        Some(Section::ExecutionMode) => sorted(code, out, |inst| (word(inst, 0), word(inst, 1))),
        Some(Section::Name) => sorted(code, out, |inst| (inst.op(), word(inst, 0))),
        Some(Section::Global) => Globals::new(code, bound).write(out),
        _ => out.extend_from_slice(&code.words),
    }
}

fn sorted<K: Ord>(code: &Code, out: &mut Vec<u32>, key: impl Fn(Inst<'_>) -> K) {
    let mut insts: Vec<Inst<'_>> = code.instructions().collect();
    insts.sort_by_cached_key(|&inst| key(inst));
    for inst in insts {
        encode(out, inst.op(), inst.words());
    }
}

/// The runs into which types, constants and variables are sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    IntegerType,
    IntegerConstant,
    Type,
    Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The search has not reached the node.
    Waiting,
    /// The node is on the path of the search.
    Open,
    /// The node and its operands have their places.
    Placed,
}

/// A type, constant or variable.
struct Node<'a> {
    inst: Inst<'a>,
    /// Its words, with its source position before and its continuations after.
    words: Range<usize>,
    /// The part of `Globals::operands` that is its own and not yet placed.
    operands: Range<usize>,
    /// The node's group, which is never before that of one of its operands.
    group: Group,
    state: State,
    /// Whether it is a pointer type that other types may name before its declaration.
    is_forward: bool,
}

/// Sorts types, constants and variables by group and id, with each operand before its user.
struct Globals<'a> {
    words: &'a [u32],
    nodes: Vec<Node<'a>>,
    /// The ids that the nodes use.
    operands: Vec<u32>,
    /// The position in `nodes` of each id, from 1.
    positions: Vec<u32>,
}

impl<'a> Globals<'a> {
    fn new(code: &'a Code, bound: u32) -> Self {
        let positions = vec![0; bound as usize];
        let mut globals =
            Self { words: &code.words, nodes: Vec::new(), operands: Vec::new(), positions };
        let mut forward = Vec::new();
        let mut start = 0;
        for inst in code.instructions().filter(|inst| !inst.op().is_line()) {
            match inst.op() {
                Op::TypeForwardPointer => forward.extend(inst.operand(0)),
                _ => globals.add(inst, start..inst.end()),
            }
            start = inst.end();
        }
        for id in forward {
            if let Some(pointer) = globals.find(id) {
                globals.nodes[pointer].is_forward = true;
            }
        }
        globals.skip_result_types();
        globals
    }

    /// Drops each value's result type from its operands, so that types keep the order of their ids
    /// and not that of their first users. The groups already put each value after its type, unless
    /// an array's length is computed, which can put a type among the values.
    fn skip_result_types(&mut self) {
        let mut arrays = self.nodes.iter().filter(|node| node.inst.op() == Op::TypeArray);
        let is_computed = |length| self.op_of(length) == Some(Op::SpecConstantOp);
        if arrays.any(|array| array.inst.operand(1).is_some_and(is_computed)) {
            return;
        }
        for position in 0..self.nodes.len() {
            let result_type = self.nodes[position].inst.result_type();
            if let Some(ty) = result_type.and_then(|ty| self.op_of(ty.0)) {
                let node = &mut self.nodes[position];
                node.operands.start += 1;
                node.group = if ty == Op::TypeInt { Group::IntegerConstant } else { Group::Value };
            }
        }
    }

    fn add(&mut self, inst: Inst<'a>, words: Range<usize>) {
        let start = self.operands.len();
        self.operands.extend(inst.result_type().map(|ty| ty.0));
        inst.walk(Context::default(), |operand| {
            if operand.kind.is_id() {
                self.operands.push(operand.words[0]);
            }
        });
        let operands = start..self.operands.len();
        if let Some(head) = self.nodes.last_mut().filter(|_| inst.op().is_continuation()) {
            head.words.end = words.end;
            head.operands.end = operands.end;
            return;
        }
        let group = match inst.op() {
            Op::TypeInt => Group::IntegerType,
            _ if inst.result_type().is_none() => Group::Type,
            // A value moves to a later group once its type proves not to be an integer.
            _ => Group::IntegerConstant,
        };
        self.nodes.push(Node {
            inst,
            words,
            operands,
            group,
            state: State::Waiting,
            is_forward: false,
        });
        if let Some(position) = inst.result().and_then(|id| self.positions.get_mut(id.0 as usize)) {
            *position = self.nodes.len() as u32;
        }
    }

    /// The opcode that defines an id.
    fn op_of(&self, id: u32) -> Option<Op> {
        Some(self.nodes[self.find(id)?].inst.op())
    }

    /// The position in `nodes` of an id's definition.
    fn find(&self, id: u32) -> Option<usize> {
        (*self.positions.get(id as usize)? as usize).checked_sub(1)
    }

    fn write(mut self, out: &mut Vec<u32>) {
        let mut roots: Vec<usize> = (0..self.nodes.len()).collect();
        roots.sort_by_cached_key(|&node| (self.nodes[node].group, self.nodes[node].inst.result()));
        let mut order = Vec::with_capacity(roots.len());
        let mut path = Vec::new();
        for root in roots {
            self.place(root, &mut path, &mut order);
        }
        let nodes = || order.iter().map(|&node| &self.nodes[node]);
        for group in [Group::IntegerType, Group::IntegerConstant, Group::Type, Group::Value] {
            if group == Group::Type {
                for pointer in nodes().filter(|node| node.is_forward) {
                    // The pointer's id and storage class.
                    let words = pointer.inst.words();
                    encode(out, Op::TypeForwardPointer, words.get(..2).unwrap_or(words));
                }
            }
            for node in nodes().filter(|node| node.group == group) {
                out.extend_from_slice(&self.words[node.words.clone()]);
            }
        }
    }

    /// Appends a node to `order` after all that it uses, by a depth-first search.
    fn place(&mut self, root: usize, path: &mut Vec<usize>, order: &mut Vec<usize>) {
        if self.nodes[root].state == State::Waiting {
            self.nodes[root].state = State::Open;
            path.push(root);
        }
        while let Some(&user) = path.last() {
            let node = &self.nodes[user];
            let Some(&id) = self.operands[node.operands.clone()].first() else {
                self.nodes[user].state = State::Placed;
                order.extend(path.pop());
                continue;
            };
            let is_type = node.inst.result_type().is_none();
            let operand =
                self.find(id).filter(|&operand| !(is_type && self.nodes[operand].is_forward));
            match operand.map(|operand| (operand, self.nodes[operand].state)) {
                Some((operand, State::Waiting)) => {
                    self.nodes[operand].state = State::Open;
                    path.push(operand);
                }
                Some((operand, State::Open)) if is_type && self.break_cycle(operand, path) => {}
                _ => {
                    // The operand is dealt with, and the user may not come in an earlier group.
                    let floor = match operand.map(|operand| self.nodes[operand].group) {
                        Some(Group::Type) | None if !is_type => Group::Value,
                        group => group.unwrap_or(Group::Type),
                    };
                    let node = &mut self.nodes[user];
                    node.group = node.group.max(floor);
                    node.operands.start += 1;
                }
            }
        }
    }

    /// Declares forward the last pointer of the cycle that leads back to `start`, if there is one.
    /// The search resumes at the pointer's user.
    fn break_cycle(&mut self, start: usize, path: &mut Vec<usize>) -> bool {
        // A pointer that is already declared forward is on the path only because a value uses it,
        // so declaring it again would not break the cycle.
        let is_pointer = |node: &Node<'_>| node.inst.op() == Op::TypePointer && !node.is_forward;
        let found = path.iter().rposition(|&node| node == start || is_pointer(&self.nodes[node]));
        let Some(at) = found.filter(|&at| is_pointer(&self.nodes[path[at]])) else { return false };
        self.nodes[path[at]].is_forward = true;
        if path[at] != start {
            for node in path.drain(at..) {
                self.nodes[node].state = State::Waiting;
            }
        }
        true
    }
}
