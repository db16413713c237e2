//! Versions of SPIR-V, and what a module may use.

use std::fmt;
use std::str::FromStr;

use error::{Error, Kind};

use crate::needs::Need;
use crate::{Capability, Decoration, ExecutionMode, Extension, Extensions, Op, OperandKind};

/// A version of SPIR-V. Older versions compare as less.
///
/// It parses from `"1.1"`. `{}` prints `1.1`, and `{:#}` adds the header's word: `1.1 (65792)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub(crate) u32);

impl Version {
    /// SPIR-V 1.0.
    pub const V1_0: Self = Self(0x1_0000);
    /// SPIR-V 1.1.
    pub const V1_1: Self = Self(0x1_0100);
    /// SPIR-V 1.2.
    pub const V1_2: Self = Self(0x1_0200);
    /// SPIR-V 1.3.
    pub const V1_3: Self = Self(0x1_0300);
    /// SPIR-V 1.4.
    pub const V1_4: Self = Self(0x1_0400);
    /// SPIR-V 1.5.
    pub const V1_5: Self = Self(0x1_0500);
    /// SPIR-V 1.6.
    pub const V1_6: Self = Self(0x1_0600);
    /// The newest version that is known.
    pub const LATEST: Self = Self::V1_6;

    /// Every known version, oldest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::V1_0.0..=Self::LATEST.0).step_by(0x100).map(Self)
    }

    /// The version for this word of a header, if it is a known one.
    pub fn from_word(word: u32) -> Option<Self> {
        Self::all().find(|version| version.0 == word)
    }

    /// The version as a header gives it.
    pub fn word(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [_, major, minor, _] = self.0.to_be_bytes();
        write!(f, "{major}.{minor}")?;
        if f.alternate() { write!(f, " ({})", self.0) } else { Ok(()) }
    }
}

impl FromStr for Version {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::all().find(|version| version.to_string() == text).ok_or_else(|| {
            let message =
                format!("'{text}' is not a SPIR-V version from {} to {}", Self::V1_0, Self::LATEST);
            Error::new(Kind::Usage, message)
        })
    }
}

/// What a module may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The newest version. A module declares the oldest version that has all it uses.
    pub max_version: Version,
    /// The allowed extensions. A module declares only those that it uses.
    pub extensions: Extensions,
}

impl Target {
    /// The target that allows everything.
    pub fn unrestricted() -> Self {
        Self { max_version: Version::LATEST, extensions: Extensions::all() }
    }

    /// Whether the extension may be used.
    #[inline]
    pub fn allows(self, extension: Extension) -> bool {
        self.extensions.contains(extension)
    }

    /// Whether the extension is to be used even where the core would serve: it is
    /// [named](Extensions::names), and the version is one that it works with.
    #[inline]
    pub fn prefers(self, extension: Extension) -> bool {
        let is_too_old =
            extension == Extension::KHR_float_controls2 && self.max_version < Version::V1_2;
        self.extensions.names(extension) && !is_too_old
    }

    /// Whether the decoration's version or extension is available.
    pub fn permits_decoration(self, decoration: Decoration) -> bool {
        self.permits(OperandKind::Decoration, decoration.0)
    }

    /// Whether the mode's version or extension is available.
    pub fn permits_mode(self, mode: ExecutionMode) -> bool {
        self.permits(OperandKind::ExecutionMode, mode.0)
    }

    /// Whether the instruction's version or extension is available.
    pub fn permits_op(self, op: Op) -> bool {
        self.permits(OperandKind::Op, op.0)
    }

    /// Whether the capability's version or extension is available.
    pub fn permits_capability(self, capability: Capability) -> bool {
        Need::Capability(capability).is_met_by(self)
    }

    /// Whether the version or extension of an enumerant, or of every bit of a mask, is available.
    pub fn permits(self, kind: OperandKind, value: u32) -> bool {
        let mut needs = kind.parts(value).flat_map(|entry| Need::of(kind, entry, self));
        needs.all(|need| need.is_met_by(self))
    }
}
