//! Conversions of the 8-bit and 4-bit types, which IR spells as calls on integers.

use std::fmt;

use spirv::{FPEncoding, Op};

/// What the name of each such function starts with.
pub const PREFIX: &str = "__builtin_spirv_";

/// A scalar type, as SPIR-V declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Float(u32, Option<FPEncoding>),
    Int(u32),
}

/// `E2M1` has two encodings, and the name's suffix tells them apart.
const FORMATS: [(&str, Format); 8] = [
    ("FP16", Format::Float(16, None)),
    ("BF16", Format::Float(16, Some(FPEncoding::BFloat16KHR))),
    ("E4M3", Format::Float(8, Some(FPEncoding::Float8E4M3EXT))),
    ("E5M2", Format::Float(8, Some(FPEncoding::Float8E5M2EXT))),
    ("E2M1", E2M1),
    ("E2M1", INTEL_E2M1),
    ("Int4", Format::Int(4)),
    ("Int8", Format::Int(8)),
];
const E2M1: Format = Format::Float(4, Some(FPEncoding::Float4E2M1EXT));
const INTEL_E2M1: Format = Format::Float(4, Some(FPEncoding::Float4E2M1INTEL));

impl Format {
    pub fn bits(self) -> u32 {
        let (Self::Float(bits, _) | Self::Int(bits)) = self;
        bits
    }

    /// Whether a value travels as an integer, or packed in one, and needs a bitcast.
    pub fn is_small(self) -> bool {
        matches!(self, Self::Float(4 | 8, _) | Self::Int(4))
    }

    fn name(self) -> Option<&'static str> {
        FORMATS.iter().find(|row| row.1 == self).map(|row| row.0)
    }
}

/// One such function. It displays as its name, unmangled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conversion {
    pub from: Format,
    pub to: Format,
    pub clamp: bool,
    /// Whether a random state, and perhaps a pointer for the next one, follow the operand.
    pub stochastic: bool,
}

impl Conversion {
    /// Reads an unmangled name.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.strip_prefix(PREFIX)?;
        let (clamp, name) = name.strip_prefix("Clamp").map_or((false, name), |rest| (true, rest));
        let (stochastic, name) = match name.strip_prefix("StochasticRound") {
            Some(rest) => (true, rest),
            None => (false, name.strip_prefix("Convert")?),
        };
        let (name, e2m1) = match name.strip_suffix("INTEL") {
            Some(rest) => (rest, if stochastic { E2M1 } else { INTEL_E2M1 }),
            None => (name.strip_suffix("EXT")?, E2M1),
        };
        let format = |name| {
            let found = FORMATS.iter().find(|row| row.0 == name)?.1;
            Some(if found == E2M1 { e2m1 } else { found })
        };
        let (from, to) = name.split_once("To")?;
        Self { from: format(from)?, to: format(to)?, clamp, stochastic }.checked()
    }

    /// The function for an instruction, if it has one. `saturated` says whether the instruction
    /// has `SaturatedToLargestFloat8NormalConversionEXT`.
    pub fn of(op: Op, from: Format, to: Format, saturated: bool) -> Option<Self> {
        let (clamp, stochastic) = match op {
            Op::FConvert => (saturated, false),
            Op::ConvertSToF | Op::ConvertFToS | Op::SConvert => (false, false),
            Op::StochasticRoundFToFINTEL => (saturated, true),
            Op::ClampConvertFToFINTEL | Op::ClampConvertFToSINTEL => (true, false),
            Op::ClampStochasticRoundFToFINTEL | Op::ClampStochasticRoundFToSINTEL => (true, true),
            _ => return None,
        };
        Self { from, to, clamp, stochastic }.checked()
    }

    fn checked(self) -> Option<Self> {
        self.from.name().and(self.to.name())?;
        (self.from.is_small() || self.to.is_small()).then_some(self)
    }

    /// The instruction, and whether it has `SaturatedToLargestFloat8NormalConversionEXT`.
    pub fn instruction(self) -> (Op, bool) {
        use Format::{Float, Int};
        match (self.from, self.to) {
            (_, Float(..)) if self.stochastic => (Op::StochasticRoundFToFINTEL, self.clamp),
            (_, Int(_)) if self.stochastic => (Op::ClampStochasticRoundFToSINTEL, false),
            (Float(..), Float(..)) => (Op::FConvert, self.clamp),
            (Float(..), Int(_)) if self.clamp => (Op::ClampConvertFToSINTEL, false),
            (Float(..), Int(_)) => (Op::ConvertFToS, false),
            (Int(_), Float(..)) => (Op::ConvertSToF, false),
            (Int(_), Int(_)) => (Op::SConvert, false),
        }
    }
}

impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = [self.from, self.to];
        let is_intel = self.clamp
            || self.stochastic
            || sides.iter().any(|&side| side == INTEL_E2M1 || side == Format::Int(4));
        let [from, to] = sides.map(|side| side.name().unwrap_or_default());
        let clamp = if self.clamp { "Clamp" } else { "" };
        let verb = if self.stochastic { "StochasticRound" } else { "Convert" };
        write!(f, "{PREFIX}{clamp}{verb}{from}To{to}{}", if is_intel { "INTEL" } else { "EXT" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_as_instructions() {
        for (name, op) in [
            ("ConvertE4M3ToFP16EXT", Op::FConvert),
            ("ConvertE2M1ToBF16INTEL", Op::FConvert),
            ("ClampConvertFP16ToE5M2INTEL", Op::FConvert),
            ("ConvertInt4ToInt8INTEL", Op::SConvert),
            ("ClampStochasticRoundBF16ToInt4INTEL", Op::ClampStochasticRoundFToSINTEL),
        ] {
            let name = format!("{PREFIX}{name}");
            let read = Conversion::from_name(&name).unwrap();
            let (found, saturated) = read.instruction();
            assert_eq!(found, op);
            let back = Conversion::of(op, read.from, read.to, saturated).unwrap();
            assert_eq!(back.to_string(), name);
        }
        assert_eq!(Conversion::from_name("__builtin_spirv_ConvertFP16ToBF16EXT"), None);
    }
}
