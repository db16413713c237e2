//! Conversions of the 8-bit and 4-bit types, which travel as integers in LLVM IR.

use error::{Error, Kind, Result};
use ir::{Function, Type, TypeKind, Value};
use spirv::{Decoration, Extension, Id, Op};

use super::body::Destination;
use super::{Emitter, Words};
use crate::tables::small_floats::{Conversion, Format};

const EXTENSIONS: [Extension; 4] = [
    Extension::EXT_float8,
    Extension::EXT_ocp_microscaling_types,
    Extension::INTEL_float4,
    Extension::INTEL_int4,
];

impl<'c> Emitter<'_, 'c> {
    pub(super) fn convert_small(
        &mut self,
        call: Value<'c>,
        function: Function<'c>,
        conversion: Conversion,
    ) -> Result<Id> {
        if !EXTENSIONS.iter().any(|&extension| self.allows(extension)) {
            // Compatibility: the Khronos test no-enabled-extensions.ll expects these words.
            let names = EXTENSIONS.map(Extension::name).join(", ");
            let message = format!(
                "One of the following extensions: {names} should be enabled to process conversion builtins"
            );
            let error = Error::new(Kind::RequiresExtension, message);
            // With any of them the translation goes on, and finds the one that the types need.
            return Err(error.detail(function.to_string().trim()).needing(EXTENSIONS[0].name()));
        }
        let input = call.args().next().ok_or_else(|| {
            Error::new(Kind::InvalidNumberOfOperands, "A conversion needs an argument.")
        })?;
        let mut operands = self.values_in(Destination::Body, call.args())?;
        let from = self.small_type(conversion.from, input.ty())?;
        let carrier = self.plain_id(input.ty())?;
        if from != carrier {
            operands[0] = self.emit_typed(Op::Bitcast, from, &operands[..1]).0;
        }
        let (op, is_saturated) = conversion.instruction();
        let to = self.small_type(conversion.to, call.ty())?;
        let carrier = self.plain_id(call.ty())?;
        let id = self.emit_typed(op, to, &operands);
        if is_saturated {
            self.decorate(id, Decoration::SaturatedToLargestFloat8NormalConversionEXT, &[]);
        }
        Ok(if to == carrier { id } else { self.emit_typed(Op::Bitcast, carrier, &[id.0]) })
    }

    /// The type that values of a format have in SPIR-V, when LLVM has them in `carrier`.
    fn small_type(&mut self, format: Format, carrier: Type<'c>) -> Result<Id> {
        if !format.is_small() {
            return self.plain_id(carrier);
        }
        let scalar = match format {
            Format::Int(bits) => self.integer(bits)?,
            Format::Float(bits, encoding) => {
                let operands: Words = [bits].into_iter().chain(encoding.map(|it| it.0)).collect();
                self.intern(Op::TypeFloat, &operands)
            }
        };
        if carrier.kind() == TypeKind::Target {
            let mut operands = Words::from_slice(&[scalar.0]);
            for number in carrier.target_ints() {
                operands.push(self.u32_constant(number)?.0);
            }
            return Ok(self.intern(Op::TypeCooperativeMatrixKHR, &operands));
        }
        Ok(match carrier.lanes().unwrap_or(1) * carrier.scalar_bits() / format.bits() {
            0 | 1 => scalar,
            lanes => self.intern(Op::TypeVector, &words![scalar, lanes]),
        })
    }
}
