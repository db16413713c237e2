//! What the grammar does not say about instructions: the families they form, and the roles of
//! their operands.
//!
//! Each fact is a list of named opcodes that becomes one method of [`Op`](crate::Op) or
//! [`ClOp`](crate::ClOp). No fact is a range of numbers, because a range does not show its members
//! and silently takes in opcodes that are added later. A position counts the operands after the
//! result type and the result, so it is also the position of an argument in a SPIR-V call.

/// Turns each `name { A B ..other }` into a method that is true for `A`, for `B`, and for the
/// members of the family `other`.
macro_rules! families {
    ($kind:ty: $($(#[$doc:meta])* $name:ident { $($member:ident)* $(..$other:ident)* })*) => {
        impl $kind {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(self) -> bool {
                match self {
                    $(Self::$member => true,)*
                    _ => false $(|| self.$other())*,
                }
            }
        )*}
    };
}

/// Turns each `name -> Type { A B => value; }` into a method that gives `Some(value)` for `A` and
/// for `B`, and `None` for an opcode without a row.
macro_rules! properties {
    ($kind:ty: $($(#[$doc:meta])* $vis:vis fn $name:ident -> $ty:ty {
        $($($member:ident)+ => $value:expr;)*
    })*) => {
        impl $kind {$(
            $(#[$doc])*
            #[inline]
            $vis fn $name(self) -> Option<$ty> {
                match self {
                    $($(Self::$member)|+ => Some($value),)*
                    _ => None,
                }
            }
        )*}
    };
}

mod calls;
mod enqueue;
mod enumerants;
mod families;
mod limits;
mod opencl;
pub mod order;

pub use enqueue::{BlockOperands, enqueue_kernel, enqueue_marker};
pub use limits::{MAX_MEMBERS, VECTOR_LENGTHS};
