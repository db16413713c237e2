//! What the steps of legalisation share: above all, which types SPIR-V can express.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;

use error::{Kind, Result};
use ir::{Module, Opcode, Type, TypeKind, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};
use spirv::{MAX_MEMBERS, VECTOR_LENGTHS};

use super::budget::Budget;
use super::{Options, layout};
use crate::spirv_call::Declarations;

/// The widest integer that is split. A product takes time quadratic in the width.
const MAX_BITS: u32 = 4096;
/// The most parts that one value is split into.
pub const MAX_PARTS: u64 = 16384;
/// The deepest nesting of arrays and structs.
pub const MAX_DEPTH: u32 = 256;

/// What legalisation must know about a type. Each flag covers its members too, at any depth.
#[derive(Clone, Copy, Default)]
pub struct TypeInfo {
    /// A number or a vector that SPIR-V lacks: `i24`, `bfloat`, `<5 x float>`.
    pub has_illegal_type: bool,
    /// An array of length zero, which in SPIR-V would take space.
    pub has_empty_array: bool,
    /// A vector of booleans, whose bits SPIR-V does not lay out.
    pub has_bool_vector: bool,
    /// An array with more elements than one constant can list.
    pub has_long_array: bool,
    /// A struct that the module's data layout lays out otherwise than OpenCL does.
    has_foreign_layout: bool,
    /// The alignment in OpenCL. It is only worked out for a module whose layout has others.
    opencl_alignment: u64,
    /// An illegal integer that is wider than `MAX_BITS`.
    has_huge_integer: bool,
    /// How many parts a value has, if it is split.
    parts: u64,
    /// How deeply vectors, arrays and structs are nested.
    depth: u32,
}

impl TypeInfo {
    fn splits(self) -> bool {
        self.has_illegal_type || self.has_empty_array
    }

    /// Whether no step has anything to do about this type.
    fn is_legal(self) -> bool {
        !self.lacks_layout() && !self.has_long_array && self.depth <= MAX_DEPTH
    }

    fn lacks_layout(self) -> bool {
        self.splits() || self.has_bool_vector || self.has_foreign_layout
    }

    fn part_count(self) -> u64 {
        if self.splits() { self.parts } else { 1 }
    }

    /// Takes `count` more members into account.
    fn add_members(&mut self, member: Self, count: u64) {
        self.has_illegal_type |= member.has_illegal_type;
        self.has_empty_array |= member.has_empty_array;
        self.has_bool_vector |= member.has_bool_vector;
        self.has_long_array |= member.has_long_array;
        self.has_foreign_layout |= member.has_foreign_layout;
        self.has_huge_integer |= member.has_huge_integer;
        self.parts = self.parts.saturating_add(member.part_count().saturating_mul(count));
        self.depth = self.depth.max(member.depth + 1);
    }
}

/// A set of types that forgets: each has one slot, by its hash, and evicts what was there.
///
/// Every instruction of a module asks about its types, and nearly always finds them here. That
/// takes one comparison, which is faster than the probe of a hash set.
struct RecentTypes<'c>([Cell<Option<Type<'c>>>; 256]);

impl<'c> RecentTypes<'c> {
    #[inline(always)]
    fn slot(&self, ty: Type<'c>) -> &Cell<Option<Type<'c>>> {
        &self.0[FxBuildHasher.hash_one(ty) as usize % self.0.len()]
    }

    #[inline(always)]
    fn contains(&self, ty: Type<'c>) -> bool {
        self.slot(ty).get() == Some(ty)
    }

    fn insert(&self, ty: Type<'c>) {
        self.slot(ty).set(Some(ty));
    }
}

/// A module, and what it is legalised for.
pub struct Legalizer<'a, 'c> {
    pub module: &'a Module<'c>,
    pub options: &'a Options,
    pub declarations: Declarations<'a, 'c>,
    pub budget: Budget,
    pub bool: Type<'c>,
    has_opencl_alignments: bool,
    aggregates: RefCell<FxHashMap<Type<'c>, TypeInfo>>,
    legal_types: RecentTypes<'c>,
}

impl<'a, 'c> Legalizer<'a, 'c> {
    pub fn new(module: &'a Module<'c>, options: &'a Options) -> Self {
        Self {
            module,
            options,
            declarations: Declarations::new(module),
            budget: Budget::default(),
            bool: module.cx().bool(),
            has_opencl_alignments: layout::has_opencl_alignments(module),
            aggregates: RefCell::default(),
            legal_types: RecentTypes([const { Cell::new(None) }; _]),
        }
    }

    /// If the options say to refuse, every type counts as legal, and is left to the emitter.
    #[inline(always)]
    pub fn type_info(&self, ty: Type<'c>) -> TypeInfo {
        if self.legal_types.contains(ty) { TypeInfo::default() } else { self.uncached_info(ty) }
    }

    #[cold]
    fn uncached_info(&self, ty: Type<'c>) -> TypeInfo {
        let info = if self.options.refuse { TypeInfo::default() } else { self.analyze(ty, 0) };
        if info.is_legal() {
            self.legal_types.insert(ty);
        }
        info
    }

    /// `depth` counts the aggregates around `ty`, and bounds the recursion.
    fn analyze(&self, ty: Type<'c>, depth: u32) -> TypeInfo {
        match ty.kind() {
            TypeKind::Int => self.analyze_integer(ty.scalar_bits()),
            TypeKind::BFloat => {
                TypeInfo { has_illegal_type: !self.options.bfloat, parts: 1, ..TypeInfo::default() }
            }
            TypeKind::Vector => self.analyze_vector(ty),
            TypeKind::Array | TypeKind::Struct => self.analyze_aggregate(ty, depth),
            _ => TypeInfo::default(),
        }
    }

    fn analyze_integer(&self, bits: u32) -> TypeInfo {
        let is_legal = matches!(bits, 1 | 8 | 16 | 32 | 64)
            || self.options.any_integer_width
            || (bits == 4 && self.options.four_bit_integers);
        TypeInfo {
            has_illegal_type: !is_legal,
            has_huge_integer: !is_legal && bits > MAX_BITS,
            parts: bits.div_ceil(64).into(),
            ..TypeInfo::default()
        }
    }

    fn analyze_vector(&self, ty: Type<'c>) -> TypeInfo {
        let element = ty.element();
        let has_legal_length =
            self.options.any_vector_length || VECTOR_LENGTHS.contains(&(ty.len() as u32));
        let has_legal_element = self.options.pointer_vectors || !element.is_pointer();
        let mut info = TypeInfo {
            has_illegal_type: !has_legal_length || !has_legal_element,
            has_bool_vector: element.is_bool(),
            ..TypeInfo::default()
        };
        info.add_members(self.analyze(element, 0), ty.len());
        info
    }

    fn analyze_aggregate(&self, ty: Type<'c>, depth: u32) -> TypeInfo {
        if depth > MAX_DEPTH {
            return TypeInfo { depth, ..TypeInfo::default() };
        }
        if let Some(&known) = self.aggregates.borrow().get(&ty) {
            return known;
        }
        let mut info = TypeInfo::default();
        if ty.kind() == TypeKind::Struct {
            for field in ty.fields() {
                info.add_members(self.analyze(field, depth + 1), 1);
            }
        } else {
            if ty.is_empty() {
                info.has_empty_array = true;
                // One byte stands for the array.
                info.parts = 1;
            }
            info.has_long_array = ty.len() > MAX_MEMBERS && !self.options.long_composites;
            info.add_members(self.analyze(ty.element(), depth + 1), ty.len());
        }
        if !self.has_opencl_alignments && info.depth <= MAX_DEPTH && ty.is_sized() {
            self.compare_layout(ty, &mut info);
        }
        self.aggregates.borrow_mut().insert(ty, info);
        info
    }

    /// Adds how OpenCL would lay out an aggregate whose members are already analysed.
    fn compare_layout(&self, ty: Type<'c>, info: &mut TypeInfo) {
        let alignment_of = |member: Type<'c>| {
            if member.is_aggregate() {
                return self.analyze(member, 0).opencl_alignment.max(1);
            }
            layout::opencl_size(self.module, member).unwrap_or(self.module.align_of(member).into())
        };
        if ty.kind() == TypeKind::Array {
            info.opencl_alignment = alignment_of(ty.element());
            return;
        }
        let alignments: Vec<_> = ty.fields().map(alignment_of).collect();
        let (alignment, is_same) = layout::compare_struct(self.module, ty, &alignments);
        info.opencl_alignment = alignment;
        info.has_foreign_layout |= !is_same;
    }

    /// Whether values of this type are replaced by their parts.
    #[inline]
    pub fn splits(&self, ty: Type<'c>) -> bool {
        self.type_info(ty).splits()
    }

    /// Whether a variable of this type must become bytes. A lone vector of booleans may stay.
    pub fn lacks_storage(&self, ty: Type<'c>) -> bool {
        let info = self.type_info(ty);
        info.has_illegal_type
            || info.has_foreign_layout
            || (info.has_bool_vector && ty.is_aggregate())
    }

    /// Whether SPIR-V would put the members of this type elsewhere than LLVM does.
    #[inline]
    pub fn lacks_layout(&self, ty: Type<'c>) -> bool {
        self.type_info(ty).lacks_layout()
    }

    /// How many parts a value has. One that is not split is its own only part.
    pub fn part_count(&self, ty: Type<'c>) -> usize {
        self.type_info(ty).part_count() as usize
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
            // Operands are looked at only where the result does not already tell.
            || match opcode {
                Load | Phi | Br | Select | InsertValue => false,
                Store | ICmp | FCmp | ShuffleVector => self.splits(instruction.operand(0).ty()),
                _ if opcode.is_binary() => false,
                _ => instruction.operands().any(|operand| self.splits(operand.ty())),
            }
    }

    /// Refuses to take apart the type of `place` in memory if it is nested too deeply.
    pub fn check_depth(&self, ty: Type<'c>, place: Value<'c>) -> Result<()> {
        if self.type_info(ty).depth <= MAX_DEPTH {
            return Ok(());
        }
        Err(place.error(Kind::LimitExceeded, format!("a type is nested over {MAX_DEPTH} deep")))
    }

    /// Refuses to split a value of this type if it is past a limit.
    pub fn check_size(&self, ty: Type<'c>, place: Value<'c>) -> Result<()> {
        let info = self.type_info(ty);
        let message = if info.has_huge_integer {
            format!("an integer is wider than {MAX_BITS} bits")
        } else if info.part_count() > MAX_PARTS {
            format!("a value of a type that SPIR-V lacks has more than {MAX_PARTS} parts")
        } else {
            return self.check_depth(ty, place);
        };
        Err(place.error(Kind::LimitExceeded, message))
    }
}

/// Refuses to rewrite an instruction with a number or a vector that is legal but past the limit.
/// Extensions allow any size, and a rule may go through each lane and each limb.
pub fn check_lanes(instruction: Value<'_>) -> Result<()> {
    let limbs = |ty: Type<'_>| u64::from(ty.scalar_bits().div_ceil(64).max(1));
    let parts = |ty: Type<'_>| u64::from(ty.lanes().unwrap_or(1)) * limbs(ty);
    if instruction.operands().chain([instruction]).all(|value| parts(value.ty()) <= MAX_PARTS) {
        return Ok(());
    }
    let message = format!("an instruction that SPIR-V lacks has a value of over {MAX_PARTS} parts");
    Err(instruction.error(Kind::LimitExceeded, message))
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
