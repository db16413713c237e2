//! The assembly language of SPIRV-Tools (`.spvasm`).

mod names;
mod parse;
mod print;

use crate::{FPEncoding, FloatFormat, Inst, Op};

/// The type of a numeric literal.
#[derive(Clone, Copy)]
enum Number {
    Integer {
        width: u32,
        is_signed: bool,
    },
    Float {
        width: u32,
        format: FloatFormat,
    },
    /// A type without a literal syntax. Its values are written as raw words: `!42`.
    Opaque,
}

impl Number {
    const WORD: Self = Self::Integer { width: 32, is_signed: false };

    fn of(ty: Inst<'_>) -> Self {
        let float = |width, format: Option<_>| {
            format.map_or(Self::Opaque, |format| Self::Float { width, format })
        };
        match (ty.op(), ty.operands()) {
            (Op::TypeInt, &[width @ 1..=64, signedness]) => {
                Self::Integer { width, is_signed: signedness != 0 }
            }
            (Op::TypeFloat, &[width]) => float(width, FloatFormat::of_width(width)),
            (Op::TypeFloat, &[16, encoding]) => {
                float(16, (encoding == FPEncoding::BFloat16KHR.0).then_some(FloatFormat::BFLOAT))
            }
            _ => Self::Opaque,
        }
    }

    /// The literal for these words, unless none stands for exactly them.
    fn print(self, words: &[u32]) -> Option<String> {
        let bits = words.iter().rev().fold(0, |bits: u64, &word| bits << 32 | u64::from(word));
        let text = match self {
            Self::Integer { width, is_signed: true } => {
                ((bits << (64 - width)).cast_signed() >> (64 - width)).to_string()
            }
            Self::Integer { .. } => bits.to_string(),
            Self::Float { format, .. } => format.print(bits),
            Self::Opaque => return None,
        };
        let mut again = Vec::new();
        self.parse(&text, &mut again)?;
        (again == words).then_some(text)
    }

    /// Appends the words of a literal.
    fn parse(self, text: &str, words: &mut Vec<u32>) -> Option<()> {
        let (width, bits) = match self {
            Self::Integer { width, is_signed } => (width, integer(text, width, is_signed)?),
            Self::Float { width, format } => {
                (width, format.parse_hex(text).or_else(|| format.parse_decimal(text))?)
            }
            Self::Opaque => return None,
        };
        words.push(bits as u32);
        if width > 32 {
            words.push((bits >> 32) as u32);
        }
        Some(())
    }
}

/// The bits of a decimal or hexadecimal integer, extended to 64.
fn integer(text: &str, width: u32, is_signed: bool) -> Option<u64> {
    let value = match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => i128::from_str_radix(digits, 16).ok()?,
        None => text.parse().ok()?,
    };
    let top = (value as u64) << (64 - width);
    let bits = if is_signed {
        (top.cast_signed() >> (64 - width)).cast_unsigned()
    } else {
        top >> (64 - width)
    };
    // A literal may be spelled signed or unsigned, whatever its type is.
    let lowest = -1 << (width - 1);
    let limit = 1 << width;
    (lowest..limit).contains(&value).then_some(bits)
}
