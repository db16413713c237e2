//! The types and values of generated programs, and constants that are likely to find a fault.

use std::fmt::{self, Display, Formatter};

use fastrand::Rng;

/// An integer, a float, or a vector of either.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub is_float: bool,
    pub bits: u32,
    pub lanes: Option<u32>,
}

pub const BOOL: Type = int(1);
pub const I8: Type = int(8);
pub const I32: Type = int(32);
pub const I64: Type = int(64);

pub const fn int(bits: u32) -> Type {
    Type { is_float: false, bits, lanes: None }
}

pub const fn float(bits: u32) -> Type {
    Type { is_float: true, bits, lanes: None }
}

impl Type {
    pub fn count(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    pub fn total_bits(self) -> u32 {
        self.bits * self.count()
    }

    pub fn scalar(self) -> Self {
        Self { lanes: None, ..self }
    }

    pub fn vector(self, lanes: u32) -> Self {
        Self { lanes: Some(lanes), ..self }
    }

    /// `scalar`, in as many lanes as this type has.
    pub fn of(self, scalar: Self) -> Self {
        Self { lanes: self.lanes, ..scalar }
    }

    /// A constant whose lanes are given by their index.
    pub fn constant<T: Display>(self, mut lane: impl FnMut(u32) -> T) -> Value {
        if self.lanes.is_none() {
            return self.literal(lane(0));
        }
        let lanes = (0..self.count()).map(|index| format!("{} {}", self.scalar(), lane(index)));
        self.literal(format!("<{}>", lanes.collect::<Vec<_>>().join(", ")))
    }

    pub fn splat(self, scalar: impl Display) -> Value {
        self.literal(
            self.lanes
                .map_or(scalar.to_string(), |_| format!("splat ({} {scalar})", self.scalar())),
        )
    }

    pub fn zero(self) -> Value {
        self.literal("zeroinitializer")
    }

    pub fn literal(self, text: impl Display) -> Value {
        Value { ty: self, name: text.to_string() }
    }

    pub fn awkward_constant(self, rng: &mut Rng) -> Value {
        self.constant(|_| {
            if self.is_float {
                awkward_float(rng, self.bits)
            } else {
                awkward_integer(rng, self.bits)
            }
        })
    }
}

/// A number near a boundary: of the type, of a limb, or of a float's precision.
fn awkward_integer(rng: &mut Rng, bits: u32) -> String {
    let kind = rng.u8(..8);
    let cut = rng.u32(..bits);
    let inverted = rng.u8(..3) == 0;
    let tie = cut.saturating_sub(if rng.bool() { 24 } else { 53 });
    let mut is_set = |bit| match kind {
        0 => false,
        1 => bit == bits - 1,
        2 => bit == cut,
        3 => bit < cut,
        4 => bit < 3 && rng.bool(),
        5 => bit == cut || bit == tie || bit == 0 && rng.bool(),
        6 => bit <= cut && rng.bool(),
        _ => rng.bool(),
    } != inverted;
    let digits = (0..bits.div_ceil(4)).rev().map(|digit| {
        let set = (4 * digit..bits.min(4 * digit + 4)).filter(|&bit| is_set(bit));
        format!("{:X}", set.map(|bit| 1 << (bit % 4)).sum::<u32>())
    });
    format!("u0x{}", digits.collect::<String>())
}

fn awkward_float(rng: &mut Rng, bits: u32) -> String {
    let least = if bits == 32 { f32::from_bits(1).into() } else { f64::from_bits(1) };
    let magnitude = match rng.u8(..10) {
        0 | 1 => 0.0,
        2 => f64::INFINITY,
        3 => f64::NAN,
        4 => least * f64::from(rng.u16(..)),
        5 => f64::from(rng.u8(..8)) / 2.0,
        6 => 2f64.powi(rng.i32(0..130)),
        7 => rng.f64() * 2f64.powi(rng.i32(0..200)),
        _ => rng.f64() * 2f64.powi(rng.i32(-3..20)),
    };
    float_text(if rng.bool() { -magnitude } else { magnitude }, bits)
}

/// The nearest float of this width, as LLVM spells it.
pub fn float_text(number: f64, bits: u32) -> String {
    format!("0x{:016X}", if bits == 32 { f64::from(number as f32) } else { number }.to_bits())
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.lanes, self.is_float, self.bits) {
            (Some(lanes), ..) => write!(f, "<{lanes} x {}>", self.scalar()),
            (_, true, 32) => f.write_str("float"),
            (_, true, _) => f.write_str("double"),
            (.., bits) => write!(f, "i{bits}"),
        }
    }
}

/// A register or a constant. It is displayed with its type.
#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub name: String,
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}
