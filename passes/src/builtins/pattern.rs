//! Signatures of built-ins, such as `F: F s`: the result, a colon, and the parameters.
//!
//! Each letter is a [`Class`] of types. In front of a letter, `+` makes the OpenCL C type
//! unsigned, `!` makes its pointee constant, and `?` makes the parameter optional. A final `...`
//! takes any further arguments.
//!
//! The first `F`, `I` or `T` binds the *generic* type, which the specification calls `gentype`.

use ir::{Type, TypeKind};
use spirv::Op;

use crate::spirv_call::{Arg, mangle};

const MAX_PARAMS: usize = 6;

/// The types that one letter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// `F`: the generic type, a float or a vector of floats.
    GenericFloats,
    /// `I`: the generic type, an integer or a vector of integers.
    GenericInts,
    /// `T`: the generic type, of floats or of integers.
    Generic,
    /// `e`: the generic type's element.
    Element,
    /// `s`: the generic type, or its element, which is splatted.
    Splat,
    /// `N`: integers in as many lanes as the generic type has.
    IntLanes,
    /// `n`: those, or one integer, which is splatted.
    IntSplat,
    /// `i`: one integer.
    Int,
    /// `u`: one integer, which has 32 bits in OpenCL C.
    Int32,
    /// `z`: one integer, which is a `size_t` in OpenCL C.
    Size,
    /// `J`: an integer or a vector of integers.
    Ints,
    /// `X`: a number or a vector of numbers.
    Numbers,
    /// `b`: a Boolean.
    Bool,
    /// `B`: a Boolean that is an `int` in OpenCL C.
    IntBool,
    /// `R`: a Boolean for each lane, as the relational functions give.
    Relation,
    /// `p`: a pointer.
    Pointer,
    /// `g`: a pointer that is generic in OpenCL C.
    GenericPointer,
    /// `a`: a pointer to numbers.
    NumberPointer,
    /// `h`: a handle.
    Handle,
    /// `m`: an image.
    Image,
    /// `S`: a sampler, which old IR has as an integer.
    Sampler,
    /// `r`: a pipe to read.
    ReadPipe,
    /// `w`: a pipe to write.
    WritePipe,
    /// `d`: a reservation in a pipe.
    ReserveId,
    /// `v`: void.
    Void,
    /// `_`: any type.
    Any,
    /// `o`: any result, also through an `sret` pointer.
    AnyResult,
}

impl Class {
    const fn of(letter: u8) -> Self {
        match letter {
            b'F' => Self::GenericFloats,
            b'I' => Self::GenericInts,
            b'T' => Self::Generic,
            b'e' => Self::Element,
            b's' => Self::Splat,
            b'N' => Self::IntLanes,
            b'n' => Self::IntSplat,
            b'i' => Self::Int,
            b'u' => Self::Int32,
            b'z' => Self::Size,
            b'J' => Self::Ints,
            b'X' => Self::Numbers,
            b'b' => Self::Bool,
            b'B' => Self::IntBool,
            b'R' => Self::Relation,
            b'p' => Self::Pointer,
            b'g' => Self::GenericPointer,
            b'a' => Self::NumberPointer,
            b'h' => Self::Handle,
            b'm' => Self::Image,
            b'S' => Self::Sampler,
            b'r' => Self::ReadPipe,
            b'w' => Self::WritePipe,
            b'd' => Self::ReserveId,
            b'v' => Self::Void,
            b'_' => Self::Any,
            b'o' => Self::AnyResult,
            _ => panic!("unknown letter in a pattern"),
        }
    }

    fn is_generic(self) -> bool {
        matches!(self, Self::GenericFloats | Self::GenericInts | Self::Generic)
    }

    /// Whether SPIR-V has Booleans here.
    pub fn is_condition(self) -> bool {
        matches!(self, Self::Bool | Self::IntBool | Self::Relation)
    }

    fn fits<'c>(self, ty: Type<'c>, generic: Type<'c>) -> bool {
        let scalar = ty.scalar();
        let has_integers = scalar.is_int() && !scalar.is_bool();
        match self {
            Self::GenericFloats => ty == generic && scalar.is_float(),
            Self::GenericInts => ty == generic && has_integers,
            Self::Generic => ty == generic && (scalar.is_int() || scalar.is_float()),
            Self::Element => ty == generic.scalar(),
            Self::Splat => ty == generic || ty == generic.scalar(),
            Self::IntLanes => has_integers && ty.lanes() == generic.lanes(),
            Self::IntSplat => has_integers && (ty.is_int() || ty.lanes() == generic.lanes()),
            Self::Int | Self::Int32 | Self::Size => has_integers && ty.is_int(),
            Self::Ints => has_integers,
            Self::Numbers => has_integers || scalar.is_float(),
            Self::Bool | Self::IntBool => ty.is_int(),
            Self::Relation => scalar.is_int() && ty.lanes() == generic.lanes(),
            Self::Pointer | Self::GenericPointer | Self::NumberPointer => ty.is_pointer(),
            Self::Handle | Self::Image | Self::ReadPipe | Self::WritePipe | Self::ReserveId => {
                ty.is_pointer() || ty.kind() == TypeKind::Target
            }
            Self::Void => ty.is_void(),
            Self::Sampler | Self::Any | Self::AnyResult => true,
        }
    }

    /// Tests what only the mangled name tells: a struct or an enumeration is no number and no
    /// pointer, although LLVM passes it as one.
    fn fits_spelling(self, arg: &Arg<'_>) -> bool {
        let is_named = |ty: &mangle::Type| matches!(ty, mangle::Type::Named(_));
        match self {
            Self::Handle => arg.handle().is_some(),
            Self::Image => arg.is_handle(Op::TypeImage),
            Self::Sampler => arg.is_handle(Op::TypeSampler),
            Self::NumberPointer => !is_named(arg.spelling.innermost()),
            Self::GenericFloats
            | Self::GenericInts
            | Self::Generic
            | Self::Numbers
            | Self::Pointer => !is_named(&arg.spelling),
            _ => true,
        }
    }
}

/// A letter with the marks in front of it.
#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub class: Class,
    pub unsigned: bool,
    pub constant: bool,
    optional: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub result: Class,
    params: [Option<Param>; MAX_PARAMS],
    is_variadic: bool,
}

/// A [`Pattern`] that is parsed at compile time.
macro_rules! pattern {
    ($text:literal) => {
        const { $crate::builtins::pattern::Pattern::new($text) }
    };
}
pub(crate) use pattern;

impl Pattern {
    /// Rows are constants, so a malformed pattern stops the build.
    pub const fn new(text: &str) -> Self {
        let [result, b':', params @ ..] = text.as_bytes() else {
            panic!("a pattern starts with a letter and a colon");
        };
        let mut pattern =
            Self { result: Class::of(*result), params: [None; MAX_PARAMS], is_variadic: false };
        let mut rest = params;
        let mut count = 0;
        while !rest.is_empty() {
            if let b" ..." = rest {
                pattern.is_variadic = true;
                break;
            }
            let has_space = take(&mut rest, b' ');
            let optional = take(&mut rest, b'?');
            let unsigned = take(&mut rest, b'+');
            let constant = take(&mut rest, b'!');
            assert!(has_space && !rest.is_empty(), "a parameter is a space, marks and a letter");
            let class = Class::of(rest[0]);
            pattern.params[count] = Some(Param { class, unsigned, constant, optional });
            rest = rest.split_at(1).1;
            count += 1;
        }
        pattern
    }

    pub fn params(&self) -> impl Iterator<Item = Param> {
        self.params.iter().map_while(|param| *param)
    }

    /// The generic type, or without one the result, if the types fit.
    pub fn bind<'c>(&self, result: Type<'c>, args: &[Arg<'c>]) -> Option<Type<'c>> {
        let binder = self.params().zip(args).find(|(param, _)| param.class.is_generic());
        let generic = match binder {
            Some((_, arg)) if !self.result.is_generic() => arg.ty(),
            _ => result,
        };
        let mut params = self.params();
        let args_fit = args.iter().all(|arg| match params.next() {
            Some(param) => param.class.fits(arg.ty(), generic) && param.class.fits_spelling(arg),
            None => self.is_variadic,
        });
        let is_complete = params.next().is_none_or(|param| param.optional);
        (args_fit && is_complete && self.result.fits(result, generic)).then_some(generic)
    }
}

/// Skips the next byte, if it is this one.
const fn take(rest: &mut &[u8], byte: u8) -> bool {
    let is_next = !rest.is_empty() && rest[0] == byte;
    if is_next {
        *rest = rest.split_at(1).1;
    }
    is_next
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "unknown letter")]
    fn an_unknown_letter_is_refused() {
        Pattern::new("F: F ?+Q");
    }
}
