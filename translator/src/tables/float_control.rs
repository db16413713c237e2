//! The bits of the `"VCFloatControl"` attribute, which kernels have as execution modes and other
//! functions as decorations. Each mode and decoration names a width first.

use spirv::{Decoration, ExecutionMode as Mode};

pub const ATTRIBUTE: &str = "VCFloatControl";

/// The widths in the order in which they are written, each with its bit for keeping denormals.
const WIDTHS: [(u32, u32); 3] = [(64, 0x40), (32, 0x80), (16, 0x400)];

/// One value of one field of the attribute.
#[derive(Clone, Copy)]
pub struct Setting {
    pub mode: Mode,
    pub decoration: Decoration,
    /// The decoration's operand after the width.
    pub operand: u32,
    field: u32,
    bits: u32,
}

/// Every setting for a width: rounding, then operation mode, then denormals.
fn settings(denormals: u32) -> [Setting; 8] {
    let rounding = (Decoration::FunctionRoundingModeINTEL, 0x30);
    let operation = (Decoration::FunctionFloatingPointModeINTEL, 1);
    let denormal = (Decoration::FunctionDenormModeINTEL, denormals);
    [
        (Mode::RoundingModeRTE, rounding, 0, 0),
        (Mode::RoundingModeRTPINTEL, rounding, 2, 0x10),
        (Mode::RoundingModeRTNINTEL, rounding, 3, 0x20),
        (Mode::RoundingModeRTZ, rounding, 1, 0x30),
        (Mode::FloatingPointModeIEEEINTEL, operation, 0, 0),
        (Mode::FloatingPointModeALTINTEL, operation, 1, 1),
        (Mode::DenormPreserve, denormal, 0, denormals),
        (Mode::DenormFlushToZero, denormal, 1, 0),
    ]
    .map(|(mode, (decoration, field), operand, bits)| Setting {
        mode,
        decoration,
        operand,
        field,
        bits,
    })
}

/// The three settings for each width that a value of the attribute stands for.
pub fn lower(value: u32) -> impl Iterator<Item = (u32, Setting)> {
    WIDTHS.into_iter().flat_map(move |(width, denormals)| {
        let chosen = settings(denormals).into_iter().filter(move |s| value & s.field == s.bits);
        chosen.map(move |setting| (width, setting))
    })
}

/// Whether a mode is one of those that name a width.
pub fn has_width(mode: Mode) -> bool {
    mode == Mode::SignedZeroInfNanPreserve || settings(0).iter().any(|setting| setting.mode == mode)
}

/// The bits of the setting for this width that `is_it` picks.
pub fn raise(width: u32, is_it: impl Fn(&Setting) -> bool) -> Option<u32> {
    let (_, denormals) = WIDTHS.into_iter().find(|row| row.0 == width)?;
    settings(denormals).into_iter().find(is_it).map(|setting| setting.bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_survives_as_modes() {
        for value in [0, 1, 0x30, 145, 0x4e1] {
            let bits = lower(value).filter_map(|(width, s)| raise(width, |t| t.mode == s.mode));
            assert_eq!(bits.fold(0, |all, bits| all | bits), value);
            assert_eq!(lower(value).count(), 9);
        }
    }
}
