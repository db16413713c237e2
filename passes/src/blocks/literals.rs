//! Block literals: the unnamed structs `{ size, align, invoke, captures... }` that clang builds
//! in an alloca or, when nothing is captured, in a global. Clang 7 has no invoke field.

use ir::{Module, Opcode, Value};

use crate::trace::{Address, Tracer};

const SIZE_OFFSET: i64 = 0;
const ALIGN_OFFSET: i64 = 4;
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

/// The extent of the literal that `pointer` points to. The literal's own first two fields are
/// the authority: its type is packed, and the optimiser may have changed it.
pub fn extent<'c>(module: &Module<'c>, pointer: Value<'c>) -> Option<Extent> {
    let mut tracer = Tracer::new(module);
    let literal = tracer.resolve(pointer)?;
    // A field is known if every store to it writes the same constant.
    let field = |offset| {
        let stored = tracer.contents(literal.plus(offset))?;
        let value = *stored.first().filter(|first| stored.iter().all(|other| other == *first))?;
        Some(value.as_int()? as u32).filter(|&number| number != 0)
    };
    let of_object = extent_of_object(module, literal);
    Some(Extent {
        size: field(SIZE_OFFSET).or(of_object.map(|extent| extent.size))?,
        align: field(ALIGN_OFFSET).or(of_object.map(|extent| extent.align))?,
    })
}

/// The extent of the `alloca` or the global that starts at an address.
fn extent_of_object<'c>(
    module: &Module<'c>,
    Address { base, offset }: Address<'c>,
) -> Option<Extent> {
    let ty = if base.is(Opcode::Alloca) {
        base.allocated_type()
    } else {
        base.as_global()?.value_type()
    };
    let size = module.store_size_of(ty).try_into().ok().filter(|_| offset == 0)?;
    Some(Extent { size, align: base.alignment().max(module.align_of(ty)) })
}
