//! Floating-point literals of any width, as text and as bits.

/// A binary format with a sign, an exponent and a fraction, as in IEEE 754.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatFormat {
    exponent_bits: u32,
    fraction_bits: u32,
}

impl FloatFormat {
    /// IEEE 754's 16-bit format.
    pub const HALF: Self = Self { exponent_bits: 5, fraction_bits: 10 };
    /// `bfloat16`: the upper half of [`Self::SINGLE`].
    pub const BFLOAT: Self = Self { exponent_bits: 8, fraction_bits: 7 };
    /// IEEE 754's 32-bit format.
    pub const SINGLE: Self = Self { exponent_bits: 8, fraction_bits: 23 };
    /// IEEE 754's 64-bit format.
    pub const DOUBLE: Self = Self { exponent_bits: 11, fraction_bits: 52 };

    /// IEEE 754's format of this width.
    pub fn of_width(width: u32) -> Option<Self> {
        [Self::HALF, Self::SINGLE, Self::DOUBLE].into_iter().find(|format| format.width() == width)
    }

    fn width(self) -> u32 {
        1 + self.exponent_bits + self.fraction_bits
    }

    fn bias(self) -> i64 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The bits of positive infinity, which are also the mask of the exponent.
    fn infinity(self) -> u64 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    /// The nearest value to a decimal number, unless that overflows.
    pub fn parse_decimal(self, text: &str) -> Option<u64> {
        let value = text.parse::<f64>().ok()?;
        // `inf` and `nan` are asked for by name, and are no overflow.
        let is_spelled_out = !text.contains(|c: char| c.is_ascii_digit());
        let magnitude = match self {
            _ if value.is_nan() => self.infinity() | 1 << (self.fraction_bits - 1),
            _ if value.is_infinite() => self.infinity(),
            // Rounding to a double first could miss the nearest single.
            Self::SINGLE => text.parse::<f32>().ok()?.abs().to_bits().into(),
            _ => {
                let (significand, exponent) = Self::DOUBLE.split(value.to_bits());
                self.round(significand.into(), exponent).min(self.infinity())
            }
        };
        let sign = u64::from(value.is_sign_negative()) << (self.width() - 1);
        (is_spelled_out || magnitude < self.infinity()).then_some(sign | magnitude)
    }

    /// Reads `-0x1.8p+3`. As in SPIR-V assembly, the exponent after the largest gives infinities
    /// and NaNs.
    pub(crate) fn parse_hex(self, text: &str) -> Option<u64> {
        let digits = text.trim_start_matches(['-', '+']).strip_prefix("0x")?;
        let (digits, exponent) = digits.split_once(['p', 'P'])?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let significand = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
        let magnitude = self.round(
            significand,
            i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64,
        );
        let sign = 1 << (self.width() - 1);
        (magnitude < sign).then_some(magnitude | if text.starts_with('-') { sign } else { 0 })
    }

    /// A literal that reads back as exactly these bits.
    pub(crate) fn print(self, bits: u64) -> String {
        let is_finite = bits & self.infinity() != self.infinity();
        match self {
            Self::SINGLE if is_finite && !f32::from_bits(bits as u32).is_subnormal() => {
                format!("{:?}", f32::from_bits(bits as u32))
            }
            Self::DOUBLE if is_finite && !f64::from_bits(bits).is_subnormal() => {
                format!("{:?}", f64::from_bits(bits))
            }
            _ => self.print_hex(bits),
        }
    }

    fn print_hex(self, bits: u64) -> String {
        let sign = if bits >> (self.width() - 1) & 1 != 0 { "-" } else { "" };
        let (significand, exponent) = self.split(bits);
        let Some(top) = significand.checked_ilog2() else { return format!("{sign}0x0p+0") };
        let fraction = format!(".{:016x}", significand.unbounded_shl(64 - top));
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        format!("{sign}0x1{fraction}p{:+}", exponent + i64::from(top))
    }

    /// The magnitude as `significand * 2^exponent`.
    fn split(self, bits: u64) -> (u64, i64) {
        let biased = (bits & self.infinity()) >> self.fraction_bits;
        let fraction = bits & ((1 << self.fraction_bits) - 1);
        let significand = fraction | u64::from(biased != 0) << self.fraction_bits;
        (significand, biased.max(1) as i64 - self.bias() - i64::from(self.fraction_bits))
    }

    /// The bits nearest to `significand * 2^exponent`, ties to even. A value that is too large
    /// for the format gives bits that reach the sign bit or beyond.
    fn round(self, significand: u128, exponent: i64) -> u64 {
        let Some(top) = significand.checked_ilog2() else { return 0 };
        let biased = (exponent + i64::from(top) + self.bias()).max(1);
        if biased >= 1 << self.exponent_bits {
            return u64::MAX;
        }
        let dropped = biased - self.bias() - i64::from(self.fraction_bits) - exponent;
        let kept = match dropped {
            ..=0 => significand << -dropped,
            1..128 => {
                const HALFWAY: u128 = 1 << 127;
                let kept = significand >> dropped;
                let rest = significand << (128 - dropped);
                let rounds_up = rest > HALFWAY || (rest == HALFWAY && kept & 1 == 1);
                kept + u128::from(rounds_up)
            }
            _ => 0,
        };
        ((biased as u64 - 1) << self.fraction_bits) + kept as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_round_to_the_nearest_half() {
        let half = |text| FloatFormat::HALF.parse_decimal(text);
        assert_eq!(half("5.5"), Some(0x4580));
        assert_eq!(half("-0"), Some(0x8000));
        assert_eq!(half("0.1"), Some(0x2e66));
        assert_eq!(half("2049"), Some(0x6800));
        assert_eq!(half("2051"), Some(0x6802));
        assert_eq!(half("6e-8"), Some(1));
        assert_eq!(half("65504"), Some(0x7bff));
        assert_eq!(half("65520"), None);
        assert_eq!(half("-inf"), Some(0xfc00));
    }

    #[test]
    fn every_half_reads_back_from_its_literal() {
        for bits in 0..=0xffff {
            assert_eq!(FloatFormat::HALF.parse_hex(&FloatFormat::HALF.print(bits)), Some(bits));
        }
    }

    #[test]
    fn infinities_and_nans_print_as_assemblers_expect() {
        assert_eq!(FloatFormat::SINGLE.print(0x7f80_0000), "0x1p+128");
        assert_eq!(FloatFormat::SINGLE.print(0xffc0_0000), "-0x1.8p+128");
        assert_eq!(FloatFormat::DOUBLE.print(1), "0x1p-1074");
        assert_eq!(FloatFormat::DOUBLE.parse_hex("0x1p+1025"), None);
    }
}
