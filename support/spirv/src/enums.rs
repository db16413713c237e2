//! Opcodes and enumerants, as numbers with names. Any number can be held, known or not.

use std::fmt;

use crate::grammar::{OperandKind, Operands};

macro_rules! newtype {
    ($kind:ident: $($name:ident = $value:literal,)*) => {
        #[doc = concat!("A value of SPIR-V's `", stringify!($kind), "`.")]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $kind(pub u32);

        #[allow(non_upper_case_globals, reason = "these are the specification's names")]
        impl $kind {
            $(pub const $name: Self = Self($value);)*
        }

        impl $kind {
            /// The spelling in the text format.
            pub fn name(self) -> Option<&'static str> {
                OperandKind::$kind.entry(self.0).map(|entry| entry.text_name())
            }

            /// The value that has this name or alias.
            pub fn from_name(name: &str) -> Option<Self> {
                OperandKind::$kind.value(name).map(Self)
            }

            /// Every known value, in ascending order.
            pub fn all() -> impl Iterator<Item = Self> {
                OperandKind::$kind.entries().iter().map(|entry| Self(entry.value))
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.name() {
                    Some(name) => f.write_str(name),
                    None => write!(f, "{}", self.0),
                }
            }
        }

        impl fmt::Debug for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/constants.rs"));

impl ClOp {
    /// The operands after the set and the instruction's number.
    pub fn operands(self) -> Operands {
        OperandKind::ClOp.operands(self.0)
    }
}

impl Decoration {
    /// The operands that follow the decoration.
    pub fn parameters(self) -> Operands {
        OperandKind::Decoration.operands(self.0)
    }
}

impl ExecutionMode {
    /// The operands that follow the mode.
    pub fn parameters(self) -> Operands {
        OperandKind::ExecutionMode.operands(self.0)
    }
}
