//! Atomic accesses that SPIR-V lacks, from a compare-exchange of a 32-bit or 64-bit word.

use ir::{AtomicOp, IntPredicate, Opcode, Ordering, Type, TypeKind, Value, space};

use super::Rule::{Replace, ReplaceVoid};
use super::{Rule, Site, memory};
use crate::legalize::Options;
use crate::legalize::legalizer::Legalizer;

/// The type in memory, and the pointer to it.
fn accessed(access: Value<'_>) -> (Type<'_>, Value<'_>) {
    match access.opcode() {
        Some(Opcode::Load | Opcode::Store) => memory::accessed(access),
        _ => (access.operand(1).ty(), access.operand(0)),
    }
}

pub fn rule<'c>(legalizer: &Legalizer<'_, 'c>, access: Value<'c>) -> Option<Rule> {
    let options = legalizer.options;
    if access.is_elementwise() {
        return Some(Replace(update_each_lane));
    }
    let (ty, _) = accessed(access);
    let size = legalizer.module.store_size_of(ty);
    let operation = access.is(Opcode::AtomicRMW).then(|| access.atomic_op());
    // A float is loaded as its bits. OpenCL 1.2 has no atomic load, so a reader adds zero instead,
    // and that would change a stored -0 to +0.
    let loads_float = access.is(Opcode::Load) && ty.is_float() && size >= 4;
    if options.refuse || size > 8 || (has_instruction(options, operation, ty) && !loads_float) {
        return None;
    }
    Some(match access.opcode()? {
        Opcode::Load => Replace(load),
        Opcode::Store => ReplaceVoid(store),
        Opcode::AtomicCmpXchg => Replace(compare_exchange),
        _ => Replace(read_modify_write),
    })
}

/// Whether SPIR-V has an instruction for an access. `operation` is none for a load, a store or a
/// compare-exchange.
fn has_instruction(options: &Options, operation: Option<AtomicOp>, ty: Type<'_>) -> bool {
    use AtomicOp::*;
    let is_short = ty.scalar_bits() == 16;
    match (operation, ty.kind()) {
        (Some(FAdd | FSub | FMin | FMax), TypeKind::BFloat) => options.atomic_16_bit,
        (Some(FAdd | FSub), TypeKind::Half) => options.atomic_half_add,
        (Some(FAdd | FSub), TypeKind::Float | TypeKind::Double) => options.atomic_float_add,
        (Some(FAdd | FSub | FMin | FMax), TypeKind::Vector) => {
            let has_halves = ty.element().kind() == TypeKind::Half;
            options.atomic_half_vectors && has_halves && matches!(ty.len(), 2 | 4)
        }
        (Some(FMin | FMax), _) => ty.is_float() && options.atomic_float_min_max,
        (None | Some(Xchg | Add | Sub | And | Or | Xor | Min | Max | UMin | UMax), _) => {
            !ty.is_vector() && (ty.scalar_bits() >= 32 || (is_short && options.atomic_16_bit))
        }
        _ => false,
    }
}

/// The accessed value, as a field of the aligned word that holds it.
struct Field<'s, 'a, 'c> {
    site: &'s Site<'a, 'c>,
    ty: Type<'c>,
    /// The integer as wide as the value.
    bits: Type<'c>,
    word: Type<'c>,
    pointer: Value<'c>,
    /// Where the value starts in the word, if it is narrower.
    shift: Option<Value<'c>>,
}

impl<'s, 'a, 'c> Field<'s, 'a, 'c> {
    fn new(site: &'s Site<'a, 'c>) -> Self {
        let (ty, pointer) = accessed(site.instruction);
        let bits = site.cx().int(8 * site.module.store_size_of(ty) as u32);
        let whole = Self { site, ty, bits, word: bits, pointer, shift: None };
        if bits.scalar_bits() >= 32 || whole.is_private() {
            return whole;
        }
        let word = site.cx().i32();
        let address = site.address(pointer);
        let bytes = site.and(address, address.ty().const_int(3));
        let shift = Some(site.shifted(bytes, 3, word));
        Self { word, pointer: site.offset(pointer, site.neg(bytes), false), shift, ..whole }
    }

    /// A private variable is accessed plainly and at its own width: no other work-item reaches
    /// it, and it may have no word around it.
    fn is_private(&self) -> bool {
        self.pointer.strip_casts().ty().space() == Some(space::PRIVATE)
    }

    fn to_bits(&self, value: Value<'c>) -> Value<'c> {
        let site = self.site;
        site.bitcast(if self.ty.space().is_some() { site.address(value) } else { value }, self.bits)
    }

    /// The value of this field in a word.
    fn value_in(&self, word: Value<'c>) -> Value<'c> {
        let site = self.site;
        let shifted = self.shift.map_or(word, |shift| site.lshr(word, shift));
        let bits = site.resize(shifted, self.bits, false);
        if self.ty.space().is_none() {
            return site.bitcast(bits, self.ty);
        }
        let address = site.bitcast(bits, self.ty.with_scalar(site.module.size_type()));
        site.cast(Opcode::IntToPtr, address, self.ty)
    }

    /// A word with another value in this field.
    fn word_with(&self, word: Value<'c>, value: Value<'c>) -> Value<'c> {
        let site = self.site;
        let bits = self.to_bits(value);
        let Some(shift) = self.shift else { return bits };
        let place = |bits| site.shl(site.resize(bits, self.word, false), shift);
        site.or(site.and(word, site.not(place(self.bits.all_ones()))), place(bits))
    }

    /// Gives an access to the word the scope and the volatility of the instruction.
    fn scoped(&self, access: Value<'c>) -> Value<'c> {
        let model = self.site.instruction;
        access.aligned(self.word.scalar_bits() / 8).set_volatile(model.is_volatile());
        access.set_sync_scope(&model.sync_scope())
    }

    fn load_word(&self, ordering: Ordering) -> Value<'c> {
        let word = self.site.load(self.word, self.pointer);
        if self.is_private() { word } else { self.scoped(word.set_ordering(ordering)) }
    }

    /// Atomically replaces the value by what `change` makes of it, and returns the old one.
    fn update(&self, change: impl FnOnce(Value<'c>) -> Value<'c>) -> Value<'c> {
        let site = self.site;
        let first = self.load_word(Ordering::Monotonic);
        let changed = |word| self.word_with(word, change(self.value_in(word)));
        if self.is_private() {
            site.store(changed(first), self.pointer);
            return self.value_in(first);
        }
        let orderings = [success_ordering(site.instruction), Ordering::Monotonic];
        let [old] = site.do_while(None, [first], |[word]| {
            let outcome = self.scoped(site.cmpxchg(self.pointer, word, changed(word), orderings));
            let [seen, succeeded] = [0, 1].map(|index| site.extract_value(outcome, &[index]));
            ([seen], site.not(succeeded))
        });
        self.value_in(old)
    }
}

/// The ordering of an exchange that stands for all outcomes of the access.
fn success_ordering(access: Value<'_>) -> Ordering {
    match access.ordering() {
        _ if access.is(Opcode::AtomicCmpXchg) => crate::compare_exchange_ordering(access),
        Ordering::Unordered => Ordering::Monotonic,
        ordering => ordering,
    }
}

fn load<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let field = Field::new(site);
    field.value_in(field.load_word(site.instruction.ordering()))
}

fn store(site: &Site<'_, '_>) {
    Field::new(site).update(|_| site.arg(0));
}

fn compare_exchange<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [_, expected, new] = site.args();
    let field = Field::new(site);
    let matches = |old| site.icmp(IntPredicate::Eq, field.to_bits(old), field.to_bits(expected));
    let old = field.update(|old| site.select(matches(old), new, old));
    site.aggregate(&[old, matches(old)])
}

fn read_modify_write<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    Field::new(site).update(|old| combine(site, old, site.arg(1)))
}

fn update_each_lane<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let model = site.instruction;
    let size = site.module.store_size_of(site.ty().element());
    let mut lanes = Vec::new();
    for (lane, value) in (0..).zip(site.lanes(site.arg(1))) {
        let offset = site.module.size_type().const_int(lane * size);
        let pointer = site.offset(site.arg(0), offset, false);
        let old = site.atomic_rmw(AtomicOp::Xchg, pointer, value, model.ordering());
        old.copy_atomic_op(model).aligned(model.alignment() | size as u32);
        lanes.push(old.set_volatile(model.is_volatile()).set_sync_scope(&model.sync_scope()));
    }
    site.vector(&lanes)
}

/// What an `atomicrmw` stores.
fn combine<'c>(site: &Site<'_, 'c>, old: Value<'c>, value: Value<'c>) -> Value<'c> {
    use IntPredicate::{Uge, Ugt};
    let call = |name| site.compute(name, &[old, value]);
    let one = || old.ty().const_int(1);
    match site.instruction.atomic_op() {
        AtomicOp::Xchg => value,
        AtomicOp::Add => site.add(old, value),
        AtomicOp::Sub => site.sub(old, value),
        AtomicOp::And => site.and(old, value),
        AtomicOp::Nand => site.not(site.and(old, value)),
        AtomicOp::Or => site.or(old, value),
        AtomicOp::Xor => site.xor(old, value),
        AtomicOp::Max => call("smax"),
        AtomicOp::Min => call("smin"),
        AtomicOp::UMax => call("umax"),
        AtomicOp::UMin => call("umin"),
        AtomicOp::FAdd => site.fadd(old, value),
        AtomicOp::FSub => site.fsub(old, value),
        AtomicOp::FMax => call("maxnum"),
        AtomicOp::FMin => call("minnum"),
        AtomicOp::FMaximum if site.instruction.prefers_number_to_nan() => call("maximumnum"),
        AtomicOp::FMinimum if site.instruction.prefers_number_to_nan() => call("minimumnum"),
        AtomicOp::FMaximum => call("maximum"),
        AtomicOp::FMinimum => call("minimum"),
        AtomicOp::USubSat => call("usub.sat"),
        AtomicOp::USubCond => site.select(site.icmp(Uge, old, value), site.sub(old, value), old),
        AtomicOp::UIncWrap => {
            site.select(site.icmp(Uge, old, value), old.ty().zero(), site.add(old, one()))
        }
        AtomicOp::UDecWrap => {
            let wraps = site.or(site.is_zero(old), site.icmp(Ugt, old, value));
            site.select(wraps, value, site.sub(old, one()))
        }
    }
}
