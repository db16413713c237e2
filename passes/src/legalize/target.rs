//! Which types SPIR-V can express, given the options.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;

use error::{Kind, Result};
use ir::{Function, Module, Opcode, Type, TypeKind, Value};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Options;

/// The widest integer that is split. A product takes time quadratic in the width.
const MAX_BITS: u32 = 4096;
/// The most parts that one value is split into.
pub const MAX_PARTS: u64 = 16384;
/// The deepest nesting of arrays and structs.
pub const MAX_DEPTH: u32 = 256;
/// The most members that one `OpConstantComposite` holds.
pub const MAX_MEMBERS: u64 = 65532;
/// The vector lengths of core SPIR-V.
pub const LENGTHS: [u32; 5] = [2, 3, 4, 8, 16];

/// What is wrong with a type or with its members.
#[derive(Clone, Copy, Default)]
pub struct Flaws {
    /// It holds an integer or a vector that SPIR-V lacks.
    pub foreign: bool,
    /// It holds an array of length zero, which in SPIR-V would take space.
    pub hollow: bool,
    /// It holds a vector of booleans, whose bits SPIR-V does not lay out.
    pub packed: bool,
    /// It holds an array too long for one constant.
    pub long: bool,
    /// It holds an integer wider than `MAX_BITS`.
    too_wide: bool,
    /// How many parts a value has, if it is split.
    parts: u64,
    depth: u32,
}

impl Flaws {
    fn splits(self) -> bool {
        self.foreign || self.hollow
    }

    fn part_count(self) -> u64 {
        if self.splits() { self.parts } else { 1 }
    }

    /// Adds `count` members that have the flaws of `member`.
    fn holding(self, member: Self, count: u64) -> Self {
        Self {
            foreign: self.foreign || member.foreign,
            hollow: self.hollow || member.hollow,
            packed: self.packed || member.packed,
            long: self.long || member.long,
            too_wide: self.too_wide || member.too_wide,
            parts: self.parts.saturating_add(member.part_count().saturating_mul(count)),
            depth: self.depth.max(member.depth + 1),
        }
    }
}

/// A module, and what it is legalised for.
pub struct Target<'a, 'c> {
    pub module: &'a Module<'c>,
    pub options: &'a Options,
    pub bool: Type<'c>,
    /// The functions whose calls are known to need no rule.
    pub kept_callees: RefCell<FxHashSet<Function<'c>>>,
    aggregates: RefCell<FxHashMap<Type<'c>, Flaws>>,
    /// Recent types that have no flaw, by their hash. Most instructions use only a few.
    flawless: [Cell<Option<Type<'c>>>; 256],
}

impl<'a, 'c> Target<'a, 'c> {
    pub fn new(module: &'a Module<'c>, options: &'a Options) -> Self {
        Self {
            module,
            options,
            bool: module.cx().bool(),
            kept_callees: RefCell::default(),
            aggregates: RefCell::default(),
            flawless: [const { Cell::new(None) }; _],
        }
    }

    /// None if the options say to refuse, as nothing is then done about them.
    #[inline(always)]
    pub fn flaws(&self, ty: Type<'c>) -> Flaws {
        let slot = &self.flawless[FxBuildHasher.hash_one(ty) as usize % self.flawless.len()];
        if slot.get() == Some(ty) { Flaws::default() } else { self.find_flaws(ty, slot) }
    }

    #[cold]
    fn find_flaws(&self, ty: Type<'c>, slot: &Cell<Option<Type<'c>>>) -> Flaws {
        let flaws = if self.options.refuse { Flaws::default() } else { self.flaws_below(ty, 0) };
        if !(flaws.splits() || flaws.packed || flaws.long || flaws.depth > MAX_DEPTH) {
            slot.set(Some(ty));
        }
        flaws
    }

    fn flaws_below(&self, ty: Type<'c>, depth: u32) -> Flaws {
        match ty.kind() {
            TypeKind::Int => self.integer_flaws(ty.scalar_bits()),
            TypeKind::Vector => self.vector_flaws(ty),
            TypeKind::Array | TypeKind::Struct if depth > MAX_DEPTH => {
                Flaws { depth, ..Flaws::default() }
            }
            TypeKind::Array | TypeKind::Struct => {
                let known = self.aggregates.borrow().get(&ty).copied();
                known.unwrap_or_else(|| {
                    let flaws = self.aggregate_flaws(ty, depth);
                    self.aggregates.borrow_mut().insert(ty, flaws);
                    flaws
                })
            }
            _ => Flaws::default(),
        }
    }

    fn integer_flaws(&self, bits: u32) -> Flaws {
        let foreign = !(matches!(bits, 1 | 8 | 16 | 32 | 64)
            || self.options.any_integer_width
            || bits == 4 && self.options.four_bit_integers);
        let too_wide = foreign && bits > MAX_BITS;
        Flaws { foreign, too_wide, parts: bits.div_ceil(64).into(), ..Flaws::default() }
    }

    fn vector_flaws(&self, ty: Type<'c>) -> Flaws {
        let (element, lanes) = (ty.element(), ty.len());
        let foreign = !(LENGTHS.contains(&(lanes as u32)) || self.options.any_vector_length)
            || element.is_pointer() && !self.options.pointer_vectors;
        Flaws { foreign, packed: element.is_bool(), ..Flaws::default() }
            .holding(self.flaws_below(element, 0), lanes)
    }

    fn aggregate_flaws(&self, ty: Type<'c>, depth: u32) -> Flaws {
        let below = |member| self.flaws_below(member, depth + 1);
        if ty.kind() == TypeKind::Struct {
            return ty.fields().fold(Flaws::default(), |all, field| all.holding(below(field), 1));
        }
        let hollow = ty.is_empty();
        let long = ty.len() > MAX_MEMBERS && !self.options.long_composites;
        Flaws { hollow, long, parts: hollow.into(), ..Flaws::default() }
            .holding(below(ty.element()), ty.len())
    }

    /// Whether values of this type are replaced by their parts.
    #[inline]
    pub fn splits(&self, ty: Type<'c>) -> bool {
        self.flaws(ty).splits()
    }

    /// Whether a variable of this type must become bytes. A lone vector of booleans may stay.
    pub fn lacks_storage(&self, ty: Type<'c>) -> bool {
        let flaws = self.flaws(ty);
        flaws.foreign || flaws.packed && ty.is_aggregate()
    }

    /// Whether SPIR-V would put the members of this type elsewhere than LLVM does.
    #[inline]
    pub fn lacks_layout(&self, ty: Type<'c>) -> bool {
        let flaws = self.flaws(ty);
        flaws.splits() || flaws.packed
    }

    /// How many parts a value has. One that is not split is its own only part.
    pub fn part_count(&self, ty: Type<'c>) -> usize {
        self.flaws(ty).part_count() as usize
    }

    /// Whether this is an integer type, or a vector of one, that SPIR-V cannot compute with.
    #[inline]
    pub fn lacks_arithmetic(&self, ty: Type<'c>) -> bool {
        let scalar = ty.scalar();
        scalar == self.bool || self.splits(scalar)
    }

    /// Whether an instruction makes or takes a value that is split.
    #[inline]
    pub fn touches_split(&self, instruction: Value<'c>, opcode: Opcode) -> bool {
        use Opcode::*;
        self.splits(instruction.ty())
            || match opcode {
                Load | Phi | Br | Select | InsertValue => false,
                Store | ICmp | FCmp | ShuffleVector => self.splits(instruction.operand(0).ty()),
                _ if opcode.is_binary() => false,
                _ => instruction.operands().any(|operand| self.splits(operand.ty())),
            }
    }

    /// Refuses to take apart the type of `place` in memory if it is nested too deeply.
    pub fn check_depth(&self, ty: Type<'c>, place: Value<'c>) -> Result<()> {
        if self.flaws(ty).depth <= MAX_DEPTH {
            return Ok(());
        }
        Err(place.error(Kind::LimitExceeded, format!("a type is nested over {MAX_DEPTH} deep")))
    }

    /// Refuses to split a value of this type if it is past a limit.
    pub fn check_size(&self, ty: Type<'c>, place: Value<'c>) -> Result<()> {
        let flaws = self.flaws(ty);
        let message = if flaws.too_wide {
            format!("an integer is wider than {MAX_BITS} bits")
        } else if flaws.part_count() > MAX_PARTS {
            format!("a value of a type that SPIR-V lacks has more than {MAX_PARTS} parts")
        } else {
            return self.check_depth(ty, place);
        };
        Err(place.error(Kind::LimitExceeded, message))
    }
}

/// Whether the integers in this type have a width that OpenCL's built-ins take.
pub fn has_opencl_width(ty: Type<'_>) -> bool {
    matches!(ty.scalar_bits(), 8 | 16 | 32 | 64)
}

/// The integers, in as many lanes as `ty` has, that hold its bits or each 64 of them.
pub fn limb_type(ty: Type<'_>) -> Type<'_> {
    integers_like(ty, ty.scalar_bits().next_power_of_two().clamp(8, 64))
}

/// Integers of this width, in as many lanes as `ty` has.
pub fn integers_like(ty: Type<'_>, bits: u32) -> Type<'_> {
    ty.with_scalar(ty.cx().int(bits))
}
