//! Scopes, orders and fence flags, which OpenCL C and SPIR-V number differently.

use ir::{Builder, Convention, Function, Linkage, Module, Opcode, Value, space};
use rustc_hash::FxHashSet;

use crate::builtins::Arg;
use crate::builtins::lower::Lowering;
use crate::builtins::mangle::Type;
use crate::builtins::raise::Raising;

/// An enumeration of OpenCL C.
pub struct Numbering {
    /// The end of the names of the functions that translate a value at run time.
    name: &'static str,
    /// Its mangled name, if it has one.
    class: Option<&'static str>,
    /// The bits of SPIR-V's operand that matter.
    mask: u32,
    /// OpenCL C's values with SPIR-V's.
    pairs: &'static [(u32, u32)],
    /// The pair that is safe in place of an unknown value.
    strongest: (u32, u32),
}

pub const SCOPE: Numbering = Numbering {
    name: "scope",
    class: Some("memory_scope"),
    mask: u32::MAX,
    pairs: &[(0, 4), (1, 2), (2, 1), (3, 0), (4, 3)],
    strongest: (2, 1),
};

pub const ORDER: Numbering = Numbering {
    name: "order",
    class: Some("memory_order"),
    mask: 0x1e,
    pairs: &[(0, 0), (2, 2), (3, 4), (4, 8), (5, SEQ_CST)],
    strongest: (5, SEQ_CST),
};

pub const FENCE: Numbering = Numbering {
    name: "fence",
    class: None,
    mask: 0xb00,
    pairs: &[
        (0, 0),
        (1, 0x100),
        (2, 0x200),
        (3, 0x300),
        (4, 0x800),
        (5, 0x900),
        (6, 0xa00),
        (7, 0xb00),
    ],
    strongest: (7, 0xb00),
};

pub const SEQ_CST: u32 = 0x10;
const LOCAL_MEMORY: u32 = 0x100;
const GLOBAL_MEMORY: u32 = 0x200;

const LOWERS: &str = "__translate_ocl_memory_";
const RAISES: &str = "__translate_spirv_memory_";

impl Numbering {
    /// SPIR-V's operand for a value of OpenCL C, with `bits` added.
    pub fn lower<'c>(&self, site: &mut Lowering<'_, 'c>, value: Value<'c>, bits: u32) -> Value<'c> {
        if let Some(number) = value.as_int() {
            let pair = self.pairs.iter().find(|pair| u64::from(pair.0) == number);
            return site.b.cx().const_i32(pair.unwrap_or(&self.strongest).1 | bits);
        }
        if let Some(operand) = self.input(RAISES, value) {
            site.spent.push(value);
            return operand;
        }
        let pairs = self.pairs.iter().copied();
        let switch = self.switch(site.module, LOWERS, pairs, Some(self.strongest.1));
        let key = site.b.resize(value, site.b.cx().i32(), false);
        union(site.b, site.b.call(switch, &[key]), site.b.cx().const_i32(bits))
    }

    /// OpenCL C's argument for an integer operand of SPIR-V.
    pub fn raise<'c>(&self, site: &Raising<'_, 'c>, operand: &Arg<'c>) -> Arg<'c> {
        let (b, cx) = (site.b, site.b.cx());
        let ours = self.share_of(operand.value);
        let value = if let Some(number) = ours.as_int() {
            let pair = self.pairs.iter().find(|pair| pair.1 == number as u32 & self.mask);
            cx.const_i32(pair.unwrap_or(&self.strongest).0)
        } else if let Some(value) = self.input(LOWERS, ours) {
            value
        } else {
            let pairs = self.pairs.iter().map(|&(opencl, spirv)| (spirv, opencl));
            let switch = self.switch(site.module, RAISES, pairs, None);
            b.call(switch, &[b.resize(operand.value, cx.i32(), false)])
        };
        Arg { value, spelling: self.class.map_or(Type::UINT, Type::named) }
    }

    /// An operand without the bits that [`Self::lower`] has added for other numberings.
    fn share_of<'c>(&self, operand: Value<'c>) -> Value<'c> {
        let is_other = |side: Value<'c>| match side.as_int() {
            Some(bits) => bits & u64::from(self.mask) == 0,
            None => [ORDER, FENCE]
                .iter()
                .any(|other| other.mask & self.mask == 0 && other.input(LOWERS, side).is_some()),
        };
        let mut sides = operand.is(Opcode::Or).then_some([(0, 1), (1, 0)]).into_iter().flatten();
        let found = sides.find(|&(_, other)| is_other(operand.operand(other)));
        let ours = found.map_or(operand, |(ours, _)| operand.operand(ours));
        if is_other(ours) { ours.ty().zero() } else { ours }
    }

    /// The argument, if `value` is a call of this numbering's function.
    fn input<'c>(&self, prefix: &str, value: Value<'c>) -> Option<Value<'c>> {
        let callee = value.called_function().filter(|&callee| is_switch(callee))?;
        (callee.name().strip_prefix(prefix)? == self.name).then(|| value.operand(0))
    }

    /// The function that translates a value at run time.
    fn switch<'c>(
        &self,
        module: &Module<'c>,
        prefix: &str,
        pairs: impl Iterator<Item = (u32, u32)>,
        default: Option<u32>,
    ) -> Function<'c> {
        let (cx, name) = (module.cx(), format!("{prefix}{}", self.name));
        if let Some(known) = module.function(&name).filter(|&known| is_switch(known)) {
            return known;
        }
        let function = module.add_function(&name, cx.i32().function(&[cx.i32()], false));
        function.set_convention(Convention::SpirFunc);
        function.set_linkage(Linkage::Private);
        let b = Builder::new(cx);
        b.go_to_end(function.append_block("entry"));
        let result = b.alloca(cx.i32(), None).named("result");
        let mut key = function.params().next().expect("it has one parameter").named("key");
        if default.is_none() && self.mask != u32::MAX {
            key = b.and(cx.const_i32(self.mask), key).named("key.masked");
        }
        let otherwise = function.append_block("default");
        let switch = b.switch(key, otherwise);
        let mut cases: Vec<_> = default.map(|value| (otherwise, value)).into_iter().collect();
        for (from, to) in pairs {
            cases.push((function.append_block(&format!("case.{from}")), to));
            switch.add_case(cx.const_i32(from), cases[cases.len() - 1].0);
        }
        if default.is_none() {
            b.go_to_end(otherwise);
            b.unreachable();
        }
        let exit = function.append_block("exit");
        for (block, value) in cases {
            b.go_to_end(block);
            b.store(cx.const_i32(value), result);
            b.branch(exit);
        }
        b.go_to_end(exit);
        b.ret(Some(b.load(cx.i32(), result).named("retVal")));
        function
    }
}

fn is_switch(function: Function<'_>) -> bool {
    let number = function.cx().i32();
    function.value_type() == number.function(&[number], false)
}

/// The bits of two operands together.
pub fn union<'c>(b: &Builder<'c>, left: Value<'c>, right: Value<'c>) -> Value<'c> {
    match (left.as_int(), right.as_int()) {
        (Some(left), Some(right)) => b.cx().i32().const_int(left | right),
        (_, Some(0)) => left,
        (Some(0), _) => right,
        _ if left == right => left,
        _ => b.or(left, right),
    }
}

/// Erases the translating functions, and the calls of them, that the other direction has undone.
pub fn erase_unused_switches(module: &Module<'_>) {
    for prefix in [LOWERS, RAISES] {
        for numbering in [SCOPE, ORDER, FENCE] {
            let function = module.function(&format!("{prefix}{}", numbering.name));
            let Some(function) = function.filter(|function| function.linkage().is_local()) else {
                continue;
            };
            for call in function.calls() {
                let users: FxHashSet<_> = call.users().into_iter().collect();
                let is_dead = |user: &Value<'_>| user.is(Opcode::Or) && !user.is_used();
                users.into_iter().filter(is_dead).for_each(Value::erase);
                if !call.is_used() {
                    call.erase();
                }
            }
            if !function.is_used() {
                function.erase();
            }
        }
    }
}

/// Compatibility: the calls that translate at run time are named in order, and after the module's
/// own values, whose names must win.
pub fn name_switch_calls(module: &Module<'_>) {
    let switches = [SCOPE, ORDER, FENCE].map(|it| module.function(&format!("{RAISES}{}", it.name)));
    let calls = switches.iter().flatten().flat_map(|switch| switch.calls());
    let callers: FxHashSet<_> = calls.map(Value::function).collect();
    for instruction in callers.into_iter().flat_map(Function::instructions) {
        let callee = instruction.called_function();
        if callee.is_some() && switches.contains(&callee) && instruction.name_bytes().is_empty() {
            instruction.named("call");
        }
    }
}

/// The semantics bits for the memory that a pointer may point into.
pub fn memory_of(pointer: Value<'_>) -> u32 {
    /// How many values one question may visit. It keeps long chains and cycles cheap.
    const MAX_STEPS: usize = 32;
    let (mut bits, mut seen, mut next) = (0, vec![pointer], 0);
    while let Some(&pointer) = seen.get(next) {
        next += 1;
        let sources = match (pointer.ty().space(), pointer.opcode()) {
            (Some(space::GLOBAL | space::DEVICE | space::HOST), _) => Err(GLOBAL_MEMORY),
            (Some(space::LOCAL), _) => Err(LOCAL_MEMORY),
            (Some(space::GENERIC), _) if seen.len() > MAX_STEPS => {
                Err(GLOBAL_MEMORY | LOCAL_MEMORY)
            }
            (Some(space::GENERIC), opcode) => match opcode {
                Some(Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr) => Ok(0..1),
                Some(Opcode::Select) => Ok(1..3),
                Some(Opcode::Phi) if pointer.operand_count() as usize <= MAX_STEPS => {
                    Ok(0..pointer.operand_count())
                }
                _ => Err(GLOBAL_MEMORY | LOCAL_MEMORY),
            },
            _ => Err(0),
        };
        bits |= sources.clone().err().unwrap_or(0);
        for source in sources.into_iter().flatten().map(|index| pointer.operand(index)) {
            if !seen.contains(&source) {
                seen.push(source);
            }
        }
    }
    bits
}
