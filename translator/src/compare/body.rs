//! A function's body as lines.
//!
//! Blocks come in reverse post-order and take their phis as parameters. Instructions with an
//! effect keep their order. The others stand where they are first needed.

use std::collections::BTreeSet;
use std::rc::Rc;

use ir::{Block, Function, Opcode, Ordering, TypeKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Decoration;

use super::builtins::Builtin;
use super::diff::Line;
use super::hints;
use super::spelling::{Spelling, keyword};

/// The blocks that can be reached, each before those that it dominates.
pub fn reverse_post_order(function: Function<'_>) -> Vec<Block<'_>> {
    let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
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

pub fn list<'c>(spelling: &mut Spelling<'_, 'c>, function: Function<'c>) -> Vec<Line> {
    let blocks = reverse_post_order(function);
    let params =
        (0..).zip(function.params()).map(|(index, it)| (it, format!("%arg{index}").into()));
    let mut body = Body {
        spelling,
        names: params.collect(),
        labels: blocks.iter().copied().zip(0..).collect(),
        arguments: FxHashMap::default(),
        position: (0, 0),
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
    blocks.into_iter().for_each(|block| body.block(block));
    body.lines
}

struct Body<'s, 'a, 'c> {
    spelling: &'s mut Spelling<'a, 'c>,
    names: FxHashMap<Value<'c>, Rc<str>>,
    labels: FxHashMap<Block<'c>, usize>,
    /// What each edge gives to the phis of its target.
    arguments: FxHashMap<(Block<'c>, Block<'c>), Vec<Value<'c>>>,
    /// The number of the block, and of its next value. Numbering by block keeps a diff local.
    position: (usize, usize),
    lines: Vec<Line>,
}

/// Whether it is the same value wherever it stands, and so is spelled out at each use.
fn is_fixed(instruction: Value<'_>) -> bool {
    Builtin::called_by(instruction).is_some_and(|builtin| builtin.is_fixed())
        && instruction.args().all(Value::is_constant)
}

/// Whether it is listed at its own place. That goes for unused computations too, but not for
/// what translation makes and drops freely.
fn keeps_its_place(instruction: Value<'_>, opcode: Opcode) -> bool {
    use Opcode::*;
    const EXCHANGE: Builtin = Builtin::Core(spirv::Op::AtomicCompareExchange);
    match opcode {
        Call => !is_fixed(instruction),
        Load | Store | Fence | AtomicRMW | AtomicCmpXchg | UDiv | SDiv | URem | SRem => true,
        Alloca => !instruction.operand(0).is_constant(),
        Phi | GetElementPtr | AddrSpaceCast | InsertElement | InsertValue | ExtractValue => false,
        ICmp if Builtin::called_by(instruction.operand(0)) == Some(EXCHANGE) => false,
        _ => instruction.is_terminator() || !instruction.is_used(),
    }
}

impl<'c> Body<'_, '_, 'c> {
    fn block(&mut self, block: Block<'c>) {
        self.position = (self.labels[&block], 0);
        let phis =
            block.phis().map(|phi| format!("{}: {}", self.name(phi), self.spelling.ty(phi.ty())));
        let phis: Vec<_> = phis.collect();
        self.lines.push(format!("block{}{}:", self.position.0, parenthesized(&phis)).into());
        for instruction in block.instructions() {
            if instruction.opcode().is_some_and(|opcode| keeps_its_place(instruction, opcode)) {
                self.add_with_operands(instruction);
            }
        }
    }

    fn name(&mut self, value: Value<'c>) -> Rc<str> {
        let name = Rc::<str>::from(format!("%{}.{}", self.position.0, self.position.1));
        self.position.1 += 1;
        self.names.insert(value, name.clone());
        name
    }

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
        let mut line = Line { text: String::new(), promises: hints::promises(instruction) };
        let text = self.instruction(instruction, &mut line.promises);
        if is_fixed(instruction) {
            let ty = self.spelling.ty(instruction.ty());
            self.names.insert(instruction, format!("({ty} {text})").into());
            return;
        }
        line.text = match instruction.ty().is_void() {
            true => format!("  {text}"),
            false => format!(
                "  {}: {} = {text}",
                self.name(instruction),
                self.spelling.ty(instruction.ty())
            ),
        };
        self.lines.push(line);
    }

    fn operand(&mut self, value: Value<'c>) -> String {
        match self.names.get(&value) {
            Some(name) => name.to_string(),
            None if value.is_global_object() => self.spelling.constant(value).to_string(),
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

    fn instruction(&mut self, it: Value<'c>, promises: &mut Vec<String>) -> String {
        use Opcode::*;
        let opcode = it.opcode().unwrap_or(Other);
        let mut words = vec![keyword(opcode)];
        let mut modifiers = decorations(it);
        let parts = match opcode {
            Br | Switch => self.branch(it),
            Call => vec![self.call(it, &mut modifiers, promises)],
            GetElementPtr => self.address(it),
            Alloca => vec![self.size(it), format!("align {}", it.alignment())],
            Load | Store | AtomicRMW | AtomicCmpXchg | Fence => self.access(it, &mut words),
            ExtractElement => vec![self.operand(it.operand(0)), self.index(it.operand(1))],
            InsertElement => {
                [self.operands(it.operands().take(2)), vec![self.index(it.operand(2))]].concat()
            }
            _ => self.operands(it.operands()),
        };
        match opcode {
            ICmp => words.push(keyword(it.int_predicate())),
            FCmp => words.push(keyword(it.float_predicate())),
            ShuffleVector => words.push(format!("{:?}", it.shuffle_mask())),
            ExtractValue | InsertValue => words.push(format!("{:?}", it.path())),
            _ => {}
        }
        words.extend(modifiers);

        words.extend((!parts.is_empty()).then(|| parts.join(", ")));
        words.join(" ")
    }

    fn size(&mut self, alloca: Value<'c>) -> String {
        let each = self.spelling.module.size_of(alloca.allocated_type());
        match alloca.operand(0).as_int() {
            Some(count) => format!("{} bytes", u128::from(count) * u128::from(each)),
            None => format!("{} * {each} bytes", self.operand(alloca.operand(0))),
        }
    }

    fn branch(&mut self, it: Value<'c>) -> Vec<String> {
        let is_switch = it.is(Opcode::Switch);
        let selector = it.condition().or(is_switch.then(|| it.operand(0)));
        let mut parts = self.operands(selector.into_iter());
        let plain = it.successors().take(if is_switch { 1 } else { 2 });
        parts.extend(plain.map(|to| self.edge(it.block(), to)));
        for (value, to) in is_switch.then(|| it.cases()).into_iter().flatten() {
            parts.push(format!("{}: {}", self.spelling.constant(value), self.edge(it.block(), to)));
        }
        parts
    }

    fn access(&mut self, it: Value<'c>, words: &mut Vec<String>) -> Vec<String> {
        let mut parts = self.operands(it.operands());
        if !it.is(Opcode::Fence) {
            words.extend(it.is_volatile().then(|| "volatile".to_owned()));
            parts.push(format!("align {}", it.alignment()));
        }
        words.extend(it.is(Opcode::AtomicRMW).then(|| keyword(it.atomic_op())));
        if it.ordering() != Ordering::NotAtomic {
            parts.push(format!("{} {:?}", keyword(it.ordering()), it.sync_scope()));
        }
        parts.extend(it.is(Opcode::AtomicCmpXchg).then(|| keyword(it.failure_ordering())));
        parts
    }

    /// The base, each variable index times its stride, and the constant rest, in bytes.
    fn address(&mut self, it: Value<'c>) -> Vec<String> {
        let module = self.spelling.module;
        let mut parts = vec![self.operand(it.operand(0))];
        let (mut ty, mut offset) = (it.source_type().array(0), 0i64);
        for index in it.operands().skip(1) {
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
        parts.extend((offset != 0).then(|| offset.to_string()));
        parts
    }

    fn call(
        &mut self,
        it: Value<'c>,
        modifiers: &mut BTreeSet<String>,
        promises: &mut Vec<String>,
    ) -> String {
        let mut args: Vec<_> = it.args().collect();
        let intrinsic = it.called_function().and_then(|callee| callee.intrinsic_name());
        let callee = match (Builtin::called_by(it), intrinsic) {
            (Some(builtin), _) => {
                modifiers.extend(builtin.modifiers(it, &mut args));
                format!("@{builtin}")
            }
            (_, Some(name)) => {
                for index in 0..args.len() as u32 {
                    let alignments = hints::parameter_promises(it, index).into_iter();
                    let alignments = alignments.filter(|promise| promise.starts_with("align"));
                    promises
                        .extend(alignments.map(|promise| format!("{promise} of operand {index}")));
                }
                format!("@llvm.{name}")
            }
            _ => self.operand(it.callee()),
        };
        format!("{callee}({})", self.operands(args.into_iter()).join(", "))
    }
}

fn parenthesized(items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!("({})", items.join(", ")) }
}
