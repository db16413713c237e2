//! Scopes, orders and fence flags, which OpenCL C and SPIR-V number differently.

use ir::{Builder, Opcode, Value, space};
use spirv::Scope;
use spirv::memory_semantics::{
    ACQUIRE, ACQUIRE_RELEASE, CROSS_WORKGROUP_MEMORY as GLOBAL, IMAGE_MEMORY as IMAGE, RELEASE,
    SEQUENTIALLY_CONSISTENT, WORKGROUP_MEMORY as LOCAL,
};

use super::switches;
use crate::builtins::idioms;
use crate::builtins::lower::Lowering;
use crate::builtins::raise::Raising;
use crate::spirv_call::Arg;
use crate::spirv_call::mangle::Type;

/// An enumeration of OpenCL C.
pub struct Numbering {
    /// The function that translates a value to SPIR-V at run time.
    pub lowering_switch: &'static str,
    /// The function that translates it back.
    pub raising_switch: &'static str,
    /// The enumeration's mangled name. Without one, its values are `uint`s.
    class: Option<&'static str>,
    /// The bits of SPIR-V's operand that belong to this enumeration.
    pub mask: u32,
    pub pairs: &'static [Pair],
    /// The pair that is safe in place of an unknown value.
    pub strongest: Pair,
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub opencl: u32,
    pub spirv: u32,
}

const fn pair(opencl: u32, spirv: u32) -> Pair {
    Pair { opencl, spirv }
}

pub const SCOPE: Numbering = Numbering {
    lowering_switch: "__translate_ocl_memory_scope",
    raising_switch: "__translate_spirv_memory_scope",
    class: Some("memory_scope"),
    mask: u32::MAX,
    pairs: &[
        pair(0, Scope::Invocation.0),
        pair(1, Scope::Workgroup.0),
        pair(2, Scope::Device.0),
        pair(3, Scope::CrossDevice.0),
        pair(4, Scope::Subgroup.0),
    ],
    strongest: pair(2, Scope::Device.0),
};

pub const ORDER: Numbering = Numbering {
    lowering_switch: "__translate_ocl_memory_order",
    raising_switch: "__translate_spirv_memory_order",
    class: Some("memory_order"),
    mask: ACQUIRE | RELEASE | ACQUIRE_RELEASE | SEQUENTIALLY_CONSISTENT,
    pairs: &[
        pair(0, 0),
        pair(2, ACQUIRE),
        pair(3, RELEASE),
        pair(4, ACQUIRE_RELEASE),
        pair(5, SEQUENTIALLY_CONSISTENT),
    ],
    strongest: pair(5, SEQUENTIALLY_CONSISTENT),
};

pub const FENCE: Numbering = Numbering {
    lowering_switch: "__translate_ocl_memory_fence",
    raising_switch: "__translate_spirv_memory_fence",
    class: None,
    mask: LOCAL | GLOBAL | IMAGE,
    pairs: &[
        pair(0, 0),
        pair(1, LOCAL),
        pair(2, GLOBAL),
        pair(3, LOCAL | GLOBAL),
        pair(4, IMAGE),
        pair(5, LOCAL | IMAGE),
        pair(6, GLOBAL | IMAGE),
        pair(7, LOCAL | GLOBAL | IMAGE),
    ],
    strongest: pair(7, LOCAL | GLOBAL | IMAGE),
};

pub const NUMBERINGS: [Numbering; 3] = [SCOPE, ORDER, FENCE];

impl Numbering {
    /// SPIR-V's operand for a value of OpenCL C, with `bits` added.
    pub fn lower<'c>(&self, site: &mut Lowering<'_, 'c>, value: Value<'c>, bits: u32) -> Value<'c> {
        let builder = site.builder;
        let cx = builder.cx();
        if let Some(number) = value.as_int() {
            let pair = self.pairs.iter().find(|pair| u64::from(pair.opencl) == number);
            return cx.const_i32(pair.unwrap_or(&self.strongest).spirv | bits);
        }
        if let Some(operand) = idioms::renumbered(value, self.raising_switch) {
            site.erase_later([value]);
            return operand;
        }
        let switch = switches::lowering(site.module, self);
        let key = builder.resize(value, cx.i32(), false);
        union(builder, builder.call(switch, &[key]), cx.const_i32(bits))
    }

    /// OpenCL C's argument for an integer operand of SPIR-V.
    pub fn raise<'c>(&self, site: &Raising<'_, 'c>, operand: &Arg<'c>) -> Arg<'c> {
        let builder = site.builder;
        let cx = builder.cx();
        let own_bits = self.own_bits(operand.value);
        let value = if let Some(number) = own_bits.as_int() {
            let pair = self.pairs.iter().find(|pair| pair.spirv == number as u32 & self.mask);
            cx.const_i32(pair.unwrap_or(&self.strongest).opencl)
        } else if let Some(value) = idioms::renumbered(own_bits, self.lowering_switch) {
            value
        } else {
            let switch = switches::raising(site.module, self);
            builder.call(switch, &[builder.resize(operand.value, cx.i32(), false)])
        };
        Arg { value, spelling: self.class.map_or(Type::UINT, Type::named) }
    }

    /// An operand without the bits of other numberings, which [`Self::lower`] adds with an `or`.
    fn own_bits<'c>(&self, operand: Value<'c>) -> Value<'c> {
        let mut own = operand;
        if operand.is(Opcode::Or) {
            if self.is_foreign(operand.operand(1)) {
                own = operand.operand(0);
            } else if self.is_foreign(operand.operand(0)) {
                own = operand.operand(1);
            }
        }
        if self.is_foreign(own) { own.ty().zero() } else { own }
    }

    /// Whether a value is known to have none of this numbering's bits.
    fn is_foreign(&self, value: Value<'_>) -> bool {
        if let Some(bits) = value.as_int() {
            return bits & u64::from(self.mask) == 0;
        }
        NUMBERINGS.iter().any(|other| {
            other.mask & self.mask == 0
                && idioms::renumbered(value, other.lowering_switch).is_some()
        })
    }
}

/// The bits of two operands together.
pub fn union<'c>(builder: &Builder<'c>, left: Value<'c>, right: Value<'c>) -> Value<'c> {
    match (left.as_int(), right.as_int()) {
        (Some(left), Some(right)) => builder.cx().i32().const_int(left | right),
        (_, Some(0)) => left,
        (Some(0), _) => right,
        _ if left == right => left,
        _ => builder.or(left, right),
    }
}

/// The bits of all these semantics together. Semantics that are not constant count as the strongest.
pub fn semantics_bits(semantics: &[Arg<'_>]) -> u32 {
    let mut bits = 0;
    for operand in semantics {
        bits |= operand.literal().unwrap_or(SEQUENTIALLY_CONSISTENT | LOCAL | GLOBAL);
    }
    bits
}

/// The semantics bits for the memory that a pointer may point into. A generic pointer is traced to
/// the pointers that it is made from.
pub fn memory_of(pointer: Value<'_>) -> u32 {
    /// How many values one question may visit. It keeps long chains and cycles cheap.
    const MAX_STEPS: usize = 32;
    let mut bits = 0;
    let mut seen = vec![pointer];
    let mut next = 0;
    while let Some(&pointer) = seen.get(next) {
        next += 1;
        if pointer.ty().space() != Some(space::GENERIC) {
            bits |= match pointer.ty().space() {
                Some(space::GLOBAL | space::DEVICE | space::HOST) => GLOBAL,
                Some(space::LOCAL) => LOCAL,
                _ => 0,
            };
            continue;
        }
        let sources = match pointer.opcode() {
            _ if seen.len() > MAX_STEPS => return GLOBAL | LOCAL,
            Some(Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr) => 0..1,
            Some(Opcode::Select) => 1..3,
            Some(Opcode::Phi) if pointer.operand_count() as usize <= MAX_STEPS => {
                0..pointer.operand_count()
            }
            _ => return GLOBAL | LOCAL,
        };
        for source in sources.map(|index| pointer.operand(index)) {
            if !seen.contains(&source) {
                seen.push(source);
            }
        }
    }
    bits
}
