//! Block literals: the unnamed structs `{ size, align, invoke, captures... }` that clang builds
//! in an alloca or, when nothing is captured, in a global. Clang 7 has no invoke field.

use ir::{Module, Opcode, Value};
use rustc_hash::FxHashMap;

use crate::trace::{Address, Tracer};

pub const SIZE_OFFSET: i64 = 0;
pub const ALIGN_OFFSET: i64 = 4;
/// The index of the field that points to the block's function.
pub const INVOKE_FIELD: u32 = 2;
/// Its offset, behind two `i32` whatever the width of a pointer.
pub const INVOKE_OFFSET: i64 = 8;

/// What a runtime must know to copy a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub size: u32,
    pub align: u32,
}

impl Extent {
    /// The extent that two values state, if they can be the first two fields of a literal.
    pub fn from_fields(size: Value<'_>, align: Value<'_>) -> Option<Self> {
        let word = |field: Value<'_>| field.as_int().filter(|_| field.ty() == field.cx().i32());
        let header = Self { size: word(size)? as u32, align: word(align)? as u32 };
        (i64::from(header.size) >= INVOKE_OFFSET && header.align.is_power_of_two())
            .then_some(header)
    }
}

/// What is known of the memory that a pointer to a literal points to.
#[derive(Clone, Copy, Default)]
pub struct Literal {
    /// What its first two fields say, if they are constant.
    pub header: Option<Extent>,
    /// The extent of the variable that starts there.
    pub variable: Option<Extent>,
}

impl Literal {
    pub fn at<'c>(module: &Module<'c>, address: Address<'c>) -> Self {
        Self { header: header(module, address), variable: extent_of_variable(module, address) }
    }
}

/// Looks at each literal once, however often it is enqueued.
#[derive(Default)]
pub struct Literals<'c>(FxHashMap<Address<'c>, Literal>);

impl<'c> Literals<'c> {
    pub fn behind(&mut self, module: &Module<'c>, pointer: Value<'c>) -> Literal {
        let Some(address) = Tracer::new(module).resolve(pointer) else { return Literal::default() };
        *self.0.entry(address).or_insert_with(|| Literal::at(module, address))
    }
}

fn header<'c>(module: &Module<'c>, literal: Address<'c>) -> Option<Extent> {
    // A field is known if every store to it writes the same value.
    let field = |offset| {
        let stored = Tracer::new(module).contents(literal.plus(offset))?;
        stored.first().copied().filter(|first| stored.iter().all(|other| other == first))
    };
    Extent::from_fields(field(SIZE_OFFSET)?, field(ALIGN_OFFSET)?)
}

/// The extent of the `alloca` or the global that starts at an address.
fn extent_of_variable<'c>(
    module: &Module<'c>,
    Address { base, offset }: Address<'c>,
) -> Option<Extent> {
    let (ty, count) = if base.is(Opcode::Alloca) {
        (base.allocated_type(), base.operand(0).as_int()?)
    } else {
        (base.as_global()?.value_type(), 1)
    };
    if offset != 0 || !ty.is_sized() {
        return None;
    }
    let size = module.size_of(ty).checked_mul(count)?.try_into().ok()?;
    Some(Extent { size, align: base.alignment().max(module.align_of(ty)) })
}
