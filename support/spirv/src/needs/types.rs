//! What types need.

use error::{Error, Kind, Result};

use super::scan::Scan;
use crate::{
    AccessQualifier, Capability as C, Dim, Extension, FPEncoding, Id, Inst, Op, Section, string,
};

/// The element type of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    Int(u32),
    Float(u32),
    Encoded(FPEncoding),
    Other,
}

pub(super) const BFLOAT: Scalar = Scalar::Encoded(FPEncoding::BFloat16KHR);

impl<'a> Scan<'a> {
    /// The element of a vector or matrix type, or the type itself.
    pub(super) fn scalar(&self, ty: Option<Inst<'a>>) -> Scalar {
        let element = ty.and_then(|ty| match ty.op() {
            Op::TypeVector | Op::TypeCooperativeMatrixKHR => self.index.def(Id(ty.operand(0)?)),
            _ => Some(ty),
        });
        match element.map(|ty| (ty.op(), ty.operands())) {
            Some((Op::TypeInt, &[width, ..])) => Scalar::Int(width),
            Some((Op::TypeFloat, &[width])) => Scalar::Float(width),
            Some((Op::TypeFloat, &[_, encoding])) => Scalar::Encoded(FPEncoding(encoding)),
            _ => Scalar::Other,
        }
    }

    pub(super) fn result_type(&self, inst: Inst<'a>) -> Option<Inst<'a>> {
        self.index.def(inst.result_type()?)
    }

    pub(super) fn result_scalar(&self, inst: Inst<'a>) -> Scalar {
        self.scalar(self.result_type(inst))
    }

    pub(super) fn integer(&mut self, width: u32) -> Result<()> {
        self.capability(match width {
            32 => return Ok(()),
            8 => C::Int8,
            16 => C::Int16,
            64 => C::Int64,
            4 if self.allows(Extension::INTEL_int4) => C::Int4TypeINTEL,
            _ => C::ArbitraryPrecisionIntegersINTEL,
        })
    }

    pub(super) fn float(&mut self, ty: Inst<'a>) -> Result<()> {
        match self.scalar(Some(ty)) {
            Scalar::Float(16) => {
                self.has_half = true;
                let mut head = self
                    .index
                    .module()
                    .instructions()
                    .take_while(|inst| inst.op().section() <= Section::Source);
                if head.any(|inst| {
                    inst.op() == Op::SourceExtension && string(inst.words()).0 == "cl_khr_fp16"
                }) {
                    self.capability(C::Float16)?;
                }
                self.capability(C::Float16Buffer)
            }
            Scalar::Float(64) => self.capability(C::Float64),
            scalar => {
                self.has_bfloat |= scalar == BFLOAT;
                Ok(())
            }
        }
    }

    pub(super) fn vector(&mut self, element: Id, count: u32) -> Result<()> {
        if self
            .index
            .def(element)
            .is_some_and(|ty| matches!(ty.op(), Op::TypePointer | Op::TypeUntypedPointerKHR))
        {
            self.capability(C::MaskedGatherScatterINTEL)?;
        }
        let computes = self.needs.capabilities.contains(&C::VectorComputeINTEL);
        match count {
            2..=4 => Ok(()),
            8 | 16 => self.capability(C::Vector16),
            _ if self.allows(Extension::EXT_long_vector) && !computes => {
                self.capability(C::LongVectorEXT)
            }
            _ if self.allows(Extension::INTEL_vector_compute) => self.capability(C::VectorAnyINTEL),
            _ => {
                let (first, second) = (Extension::EXT_long_vector, Extension::INTEL_vector_compute);
                Err(Error::new(Kind::RequiresExtension, format!("{first} or {second}"))
                    .needing(first.name()))
            }
        }
    }

    pub(super) fn image(&mut self, operands: &[u32]) -> Result<()> {
        let &[_, dim, _, _, multisampled, _, _, ref access @ ..] = operands else { return Ok(()) };
        let rules = [
            (true, C::ImageBasic),
            (dim == Dim::Dim1D.0, C::Sampled1D),
            (dim == Dim::DimBuffer.0, C::SampledBuffer),
            (access == [AccessQualifier::ReadWrite.0], C::ImageReadWrite),
            (multisampled != 0, C::ImageMipmap),
        ];
        rules.into_iter().filter(|rule| rule.0).try_for_each(|rule| self.capability(rule.1))
    }

    pub(super) fn matrix(&mut self, ty: Inst<'a>) -> Result<()> {
        self.capability(match self.scalar(Some(ty)) {
            BFLOAT => C::BFloat16CooperativeMatrixKHR,
            Scalar::Int(4) if self.allows(Extension::INTEL_int4) => C::Int4CooperativeMatrixINTEL,
            Scalar::Encoded(FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT) => {
                C::Float8CooperativeMatrixEXT
            }
            Scalar::Encoded(FPEncoding::Float4E2M1INTEL) => C::Float4E2M1CooperativeMatrixINTEL,
            // Compatibility: this encoding has no capability for matrices, and borrows Intel's.
            Scalar::Encoded(FPEncoding::Float4E2M1EXT) => {
                self.needs.capabilities.insert(C::Float4E2M1CooperativeMatrixINTEL);
                return Ok(());
            }
            _ => return Ok(()),
        })
    }
}
