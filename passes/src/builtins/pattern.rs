//! Signatures of built-ins, such as `F: F s`: the result, a colon, and the parameters.
//!
//! | Letter | Type |
//! |---|---|
//! | `F`, `I`, `T` | the generic type, a scalar or vector of floats, of integers, or of either |
//! | `e`; `s` | its element; itself, or its element to be splatted |
//! | `N`; `n` | integers in as many lanes; those, or one to be splatted |
//! | `i`; `J`; `X` | one integer; integers; numbers |
//! | `b`; `B`; `R` | a Boolean; one that is an `int` in OpenCL C; one for each lane |
//! | `p`; `g`; `a` | a pointer; one that is generic in OpenCL C; one to a number |
//! | `h`; `m`; `S` | a handle; an image; a sampler |
//! | `r`; `w`; `d` | a read pipe; a write pipe; a reservation |
//! | `v`; `_`; `o` | void; anything; anything, also through an `sret` pointer |
//!
//! In front of a letter, `+` makes the OpenCL C type unsigned, `!` makes its pointee constant,
//! and `?` makes the parameter optional. A final `...` takes any further arguments.

use ir::{Type, TypeKind};

use crate::builtins::{Arg, mangle};

#[derive(Clone, Copy, Debug)]
pub struct Pattern(pub &'static str);

/// The result or a parameter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    pub letter: u8,
    pub unsigned: bool,
    pub constant: bool,
    optional: bool,
}

impl Pattern {
    /// The result, then the parameters.
    fn slots(self) -> impl Iterator<Item = Slot> {
        let mut bytes = self.0.bytes();
        std::iter::from_fn(move || {
            let mut slot = Slot::default();
            loop {
                match bytes.next()? {
                    b' ' | b':' | b'.' => {}
                    b'+' => slot.unsigned = true,
                    b'!' => slot.constant = true,
                    b'?' => slot.optional = true,
                    letter => return Some(Slot { letter, ..slot }),
                }
            }
        })
    }

    pub fn result(self) -> u8 {
        self.0.as_bytes()[0]
    }

    pub fn params(self) -> impl Iterator<Item = Slot> {
        self.slots().skip(1)
    }

    /// The generic type, or without one the result, if the types fit.
    pub fn bind<'c>(self, result: Type<'c>, args: &[Arg<'c>]) -> Option<Type<'c>> {
        let types = std::iter::once(result).chain(args.iter().map(Arg::ty));
        let generic = self.slots().zip(types).find(|(slot, _)| b"FIT".contains(&slot.letter));
        let generic = generic.map_or(result, |(_, ty)| ty);
        let mut params = self.params();
        let fit = args.iter().all(|arg| match params.next() {
            Some(slot) => fits(slot.letter, arg.ty(), generic) && is_spelled(slot.letter, arg),
            None => self.0.ends_with("..."),
        });
        let complete = params.next().is_none_or(|slot| slot.optional);
        (fit && complete && fits(self.result(), result, generic)).then_some(generic)
    }
}

fn fits<'c>(letter: u8, ty: Type<'c>, generic: Type<'c>) -> bool {
    let scalar = ty.scalar();
    let has_integers = scalar.is_int() && !scalar.is_bool();
    match letter {
        b'F' => ty == generic && scalar.is_float(),
        b'I' => ty == generic && has_integers,
        b'T' => ty == generic && (scalar.is_int() || scalar.is_float()),
        b'e' => ty == generic.scalar(),
        b's' => ty == generic || ty == generic.scalar(),
        b'N' => has_integers && ty.lanes() == generic.lanes(),
        b'n' => has_integers && (ty.is_int() || ty.lanes() == generic.lanes()),
        b'i' => has_integers && ty.is_int(),
        b'J' => has_integers,
        b'X' => has_integers || scalar.is_float(),
        b'b' | b'B' => ty.is_int(),
        b'R' => scalar.is_int() && ty.lanes() == generic.lanes(),
        b'p' | b'g' | b'a' => ty.is_pointer(),
        b'h' | b'm' | b'r' | b'w' | b'd' => ty.is_pointer() || ty.kind() == TypeKind::Target,
        b'v' => ty.is_void(),
        _ => true,
    }
}

/// What only the mangled name tells: a class or an enumeration is no number and no pointer.
fn is_spelled(letter: u8, arg: &Arg<'_>) -> bool {
    let is_class = |ty: &mangle::Type| matches!(ty, mangle::Type::Named(_));
    match letter {
        b'h' => arg.handle().is_some(),
        b'm' => arg.is_handle(spirv::Op::TypeImage),
        b'S' => arg.is_handle(spirv::Op::TypeSampler),
        b'a' => !is_class(arg.spelling.innermost()),
        b'F' | b'I' | b'T' | b'X' | b'p' => !is_class(&arg.spelling),
        _ => true,
    }
}
