//! A function's body as lines.
//!
//! Blocks come in reverse post-order and take their phis as parameters. Instructions with an
//! effect keep their order. The others stand where they are first needed.

use std::collections::BTreeSet;
use std::rc::Rc;

use ir::{Block, Function, Opcode, Ordering, TypeKind, Value};
use passes::spirv_call::Operation;
use passes::spirv_call::handle::SAMPLER_INITIALIZER;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Decoration;

use super::builtins::{self, makes_sampler, operation_of};
use super::diff::Line;
use super::spelling::{Spelling, as_code, filled, keyword};
use super::{hints, vendors};

/// The blocks that can be reached, each before those that it dominates.
pub fn reverse_post_order(function: Function<'_>) -> Vec<Block<'_>> {
    let mut order = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = function.entry().map(|entry| (entry, false)).into_iter().collect();
    while let Some((block, is_done)) = pending.pop() {
        if is_done {
            order.push(block);
        } else if seen.insert(block) {
            pending.push((block, true));
            pending.extend(block.successors().map(|next| (next, false)));
        }
    }
    order.reverse();
    order
}

/// The decorations in `!spirv.Decorations` that change what a value is.
pub fn decorations(value: Value<'_>) -> BTreeSet<String> {
    let all = value.metadata("spirv.Decorations");
    let spell = |node: ir::Metadata<'_>| match Decoration(node.int_at(0)?) {
        Decoration::SaturatedConversion => Some("sat".to_owned()),
        Decoration::FPRoundingMode => {
            Some(spirv::FPRoundingMode(node.int_at(1)?).to_string().to_lowercase())
        }
        Decoration::Volatile => Some("volatile".to_owned()),
        _ => None,
    };
    all.iter().flat_map(|all| all.operands().flatten()).filter_map(spell).collect()
}

/// Whether `!spirv.Decorations` says that nothing writes a variable.
pub fn is_decorated_constant(variable: Value<'_>) -> bool {
    let all = variable.metadata("spirv.Decorations");
    let mut nodes = all.iter().flat_map(|all| all.operands().flatten());
    nodes.any(|node| node.int_at(0) == Some(Decoration::Constant.0))
}

pub fn list<'c>(spelling: &mut Spelling<'_, 'c>, function: Function<'c>) -> Vec<Line> {
    let blocks = reverse_post_order(function);
    let params =
        (0..).zip(function.params()).map(|(index, param)| (param, format!("%arg{index}").into()));
    let mut body = BodyLister {
        spelling,
        names: params.collect(),
        labels: blocks.iter().copied().zip(0..).collect(),
        arguments: FxHashMap::default(),
        block_number: 0,
        next_value: 0,
        lines: Vec::new(),
    };
    for &block in &blocks {
        for phi in block.phis() {
            // A block that branches here twice is listed twice, with the same value.
            let incoming: FxHashMap<_, _> =
                phi.incoming().map(|(value, from)| (from, value)).collect();
            for (from, value) in incoming {
                body.arguments.entry((from, block)).or_default().push(value);
            }
        }
    }
    for block in blocks {
        body.block(block);
    }
    body.lines
}

struct BodyLister<'s, 'a, 'c> {
    spelling: &'s mut Spelling<'a, 'c>,
    names: FxHashMap<Value<'c>, Rc<str>>,
    labels: FxHashMap<Block<'c>, usize>,
    /// What each edge gives to the phis of its target.
    arguments: FxHashMap<(Block<'c>, Block<'c>), Vec<Value<'c>>>,
    block_number: usize,
    /// The number of the next value in the block. Numbering by block keeps a diff local.
    next_value: usize,
    lines: Vec<Line>,
}

/// Whether an instruction gives the same value wherever it stands, as a built-in variable and a
/// constant sampler do. Such a value is spelled out at each use.
fn is_fixed(instruction: Value<'_>) -> bool {
    let is_variable = matches!(operation_of(instruction), Some(Operation::Variable(_)));
    (is_variable || makes_sampler(instruction) || is_specialized(instruction))
        && instruction.args().all(Value::is_constant)
}

fn is_specialized(instruction: Value<'_>) -> bool {
    use spirv::Op;
    matches!(
        operation_of(instruction),
        Some(Operation::Core(Op::SpecConstant | Op::SpecConstantOp | Op::SpecConstantComposite))
    )
}

/// Whether an instruction is listed at its own place, and not where it is first used. That goes for
/// those with an effect and for unused computations, but not for the addresses and the parts of
/// aggregates that a translation adds and drops freely.
fn keeps_its_place(instruction: Value<'_>, opcode: Opcode) -> bool {
    use Opcode::*;
    const EXCHANGE: Operation = Operation::Core(spirv::Op::AtomicCompareExchange);
    match opcode {
        Call => !is_fixed(instruction) && !is_specialized(instruction),
        Load | Store | Fence | AtomicRMW | AtomicCmpXchg | UDiv | SDiv | URem | SRem => true,
        Alloca => !instruction.operand(0).is_constant(),
        Phi | GetElementPtr | AddrSpaceCast | InsertElement | InsertValue | ExtractValue => false,
        // The rule for `cmpxchg` adds this test whether or not anything uses it.
        ICmp if operation_of(instruction.operand(0)) == Some(EXCHANGE) => false,
        _ => instruction.is_terminator() || !instruction.is_used(),
    }
}

impl<'c> BodyLister<'_, '_, 'c> {
    fn block(&mut self, block: Block<'c>) {
        self.block_number = self.labels[&block];
        self.next_value = 0;
        let phis =
            block.phis().map(|phi| format!("{}: {}", self.name(phi), self.spelling.ty(phi.ty())));
        let phis: Vec<_> = phis.collect();
        self.lines.push(format!("block{}{}:", self.block_number, parenthesized(&phis)).into());
        for instruction in block.instructions() {
            if instruction.opcode().is_some_and(|opcode| keeps_its_place(instruction, opcode)) {
                self.add_with_operands(instruction);
            }
        }
    }

    fn name(&mut self, value: Value<'c>) -> Rc<str> {
        let name = Rc::<str>::from(format!("%{}.{}", self.block_number, self.next_value));
        self.next_value += 1;
        self.names.insert(value, name.clone());
        name
    }

    /// Lists an instruction, after those of its operands that are not listed yet.
    fn add_with_operands(&mut self, root: Value<'c>) {
        let mut pending = vec![(root, false)];
        while let Some((value, is_ready)) = pending.pop() {
            if is_ready {
                self.add(value);
            } else if value.is_instruction() && !self.names.contains_key(&value) {
                pending.push((value, true));
                let start = pending.len();
                let edges =
                    value.successors().filter_map(|to| self.arguments.get(&(value.block(), to)));
                let operands = value.operands().chain(edges.flatten().copied());
                pending.extend(operands.map(|operand| (operand, false)));
                pending[start..].reverse();
            }
        }
    }

    fn add(&mut self, instruction: Value<'c>) {
        if let Some(bits) = builtins::sampler_bits(instruction) {
            self.names.insert(instruction, self.spelling.sampler(bits).into());
            return;
        }
        let mut line = Line { text: String::new(), promises: hints::promises(instruction) };
        let text = self.instruction(instruction, &mut line.promises);
        if is_fixed(instruction) {
            let ty = self.spelling.ty(instruction.ty());
            self.names.insert(instruction, format!("({ty} {text})").into());
            return;
        }
        line.text = if instruction.ty().is_void() {
            format!("  {text}")
        } else {
            format!("  {}: {} = {text}", self.name(instruction), self.spelling.ty(instruction.ty()))
        };
        self.lines.push(line);
    }

    fn operand(&mut self, value: Value<'c>) -> String {
        match self.names.get(&value) {
            Some(name) => name.to_string(),
            None if value.is_global_object() || as_code(value).is_some() => {
                self.spelling.constant(value).to_string()
            }
            None => self.spelling.typed_constant(value),
        }
    }

    fn operands(&mut self, values: impl Iterator<Item = Value<'c>>) -> Vec<String> {
        values.map(|value| self.operand(value)).collect()
    }

    /// The width of a constant index makes no difference.
    fn index(&mut self, value: Value<'c>) -> String {
        value.as_int().map_or_else(|| self.operand(value), |index| index.to_string())
    }

    fn edge(&mut self, from: Block<'c>, to: Block<'c>) -> String {
        let arguments = self.arguments.get(&(from, to)).cloned().unwrap_or_default();
        let arguments = self.operands(arguments.into_iter());
        format!("block{}{}", self.labels[&to], parenthesized(&arguments))
    }

    fn instruction(&mut self, inst: Value<'c>, promises: &mut Vec<String>) -> String {
        use Opcode::*;
        let opcode = inst.opcode().unwrap_or(Other);
        let mut words = vec![keyword(opcode)];
        let mut modifiers = decorations(inst);
        let parts = match opcode {
            Br | Switch => self.branch(inst),
            Call => vec![self.call(inst, &mut modifiers, promises)],
            GetElementPtr => self.address(inst),
            Alloca => vec![self.size(inst), format!("align {}", inst.alignment())],
            Load | Store | AtomicRMW | AtomicCmpXchg | Fence => {
                self.access(inst, &mut words, promises)
            }
            ExtractElement => vec![self.operand(inst.operand(0)), self.index(inst.operand(1))],
            InsertElement => {
                [self.operands(inst.operands().take(2)), vec![self.index(inst.operand(2))]].concat()
            }
            _ => self.operands(inst.operands()),
        };
        match opcode {
            ICmp => words.push(keyword(inst.int_predicate())),
            FCmp => words.push(keyword(inst.float_predicate())),
            ShuffleVector => words.push(format!("{:?}", inst.shuffle_mask())),
            ExtractValue | InsertValue => words.push(format!("{:?}", inst.path())),
            _ => {}
        }
        words.extend(modifiers);

        if !parts.is_empty() {
            words.push(parts.join(", "));
        }
        words.join(" ")
    }

    fn size(&mut self, alloca: Value<'c>) -> String {
        let each = self.spelling.size_of(filled(alloca.allocated_type()));
        match alloca.operand(0).as_int() {
            Some(count) => format!("{} bytes", u128::from(count.max(1)) * u128::from(each)),
            None => format!("{} * {each} bytes", self.operand(alloca.operand(0))),
        }
    }

    fn branch(&mut self, inst: Value<'c>) -> Vec<String> {
        let from = inst.block();
        if !inst.is(Opcode::Switch) {
            let mut parts = self.operands(inst.condition().into_iter());
            parts.extend(inst.successors().map(|to| self.edge(from, to)));
            return parts;
        }
        let mut parts = vec![self.operand(inst.operand(0))];
        if let Some(default) = inst.successors().next() {
            parts.push(self.edge(from, default));
        }
        for (value, to) in inst.cases() {
            parts.push(format!("{}: {}", self.spelling.constant(value), self.edge(from, to)));
        }
        parts
    }

    fn access(
        &mut self,
        inst: Value<'c>,
        words: &mut Vec<String>,
        promises: &mut Vec<String>,
    ) -> Vec<String> {
        let mut parts = self.operands(inst.operands());
        if !inst.is(Opcode::Fence) {
            // All accesses through a parameter that is `Volatile` come back as volatile ones.
            if !inst.is_volatile() {
                promises.push("non-volatile".to_owned());
            }
            parts.push(format!("align {}", inst.alignment()));
        }
        if inst.is(Opcode::AtomicRMW) {
            words.push(keyword(inst.atomic_op()));
        }
        if inst.ordering() != Ordering::NotAtomic {
            parts.push(format!("{} {:?}", keyword(inst.ordering()), inst.sync_scope()));
        }
        if inst.is(Opcode::AtomicCmpXchg) {
            parts.push(keyword(inst.failure_ordering()));
        }
        parts
    }

    /// The base, each variable index times its stride, and the constant rest, in bytes.
    fn address(&mut self, inst: Value<'c>) -> Vec<String> {
        let module = self.spelling.module;
        let mut parts = vec![self.operand(inst.operand(0))];
        // The first index steps over whole objects, as if into an array of them.
        let mut ty = inst.source_type().array(0);
        let mut offset = 0i64;
        for index in inst.operands().skip(1) {
            if ty.kind() == TypeKind::Struct {
                let field = index.member(0).unwrap_or(index).as_int().unwrap_or(0);
                offset = offset.wrapping_add(module.offset_of(ty, field as u32) as i64);
                ty = ty.member(field).unwrap_or(ty);
                continue;
            }
            ty = ty.element();
            let stride = module.size_of(ty) as i64;
            match index.as_signed() {
                Some(steps) => offset = offset.wrapping_add(steps.wrapping_mul(stride)),
                None => parts.push(format!("{} * {stride}", self.operand(index))),
            }
        }
        if offset != 0 {
            parts.push(offset.to_string());
        }
        parts
    }

    fn call(
        &mut self,
        inst: Value<'c>,
        modifiers: &mut BTreeSet<String>,
        promises: &mut Vec<String>,
    ) -> String {
        let mut args: Vec<_> = inst.args().collect();
        let intrinsic = inst.called_function().and_then(|callee| callee.intrinsic_name());
        let callee = if let Some(operation) = operation_of(inst) {
            modifiers.extend(builtins::modifiers(inst, &mut args));
            if self.spelling.hides_texel_signs() {
                modifiers.retain(|word| !builtins::TEXEL_SIGNS.contains(&word.as_str()));
            }
            format!("@{operation}")
        } else if let Some(conversion) = vendors::small_conversion(inst) {
            format!("@{conversion}")
        } else if makes_sampler(inst) {
            format!("@{SAMPLER_INITIALIZER}")
        } else if let Some(name) = intrinsic {
            for index in 0..args.len() as u32 {
                for promise in hints::parameter_promises(inst, index) {
                    if promise.starts_with("align") {
                        promises.push(format!("{promise} of operand {index}"));
                    }
                }
            }
            format!("@llvm.{name}")
        } else {
            self.operand(inst.callee())
        };
        format!("{callee}({})", self.operands(args.into_iter()).join(", "))
    }
}

fn parenthesized(items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!("({})", items.join(", ")) }
}
