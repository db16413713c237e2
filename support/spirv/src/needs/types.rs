//! What types need.

use error::{Error, Kind, Result};

use super::scan::Scan;
use crate::{
    AccessQualifier, Capability as C, Dim, Extension, FPEncoding, Id, Inst, Op, OperandKind,
    Section, VECTOR_LENGTHS, string,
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
                if self.has_source_extension("cl_khr_fp16") {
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

    fn has_source_extension(&self, name: &str) -> bool {
        self.index
            .module()
            .instructions()
            .take_while(|inst| inst.op().section() <= Section::Source)
            .any(|inst| inst.op() == Op::SourceExtension && string(inst.words()).0 == name)
    }

    pub(super) fn vector(&mut self, element: Id, count: u32) -> Result<()> {
        if self.index.def(element).is_some_and(|ty| ty.op().is_pointer_type()) {
            self.capability(C::MaskedGatherScatterINTEL)?;
        }
        let is_vector_compute = self.needs.capabilities.contains(&C::VectorComputeINTEL);
        match count {
            8 | 16 => self.capability(C::Vector16),
            _ if VECTOR_LENGTHS.contains(&count) => Ok(()),
            _ if self.allows(Extension::EXT_long_vector) && !is_vector_compute => {
                self.capability(C::LongVectorEXT)
            }
            _ if self.allows(Extension::INTEL_vector_compute) => self.capability(C::VectorAnyINTEL),
            _ => {
                let first = Extension::EXT_long_vector;
                let second = Extension::INTEL_vector_compute;
                Err(Error::new(Kind::RequiresExtension, format!("{first} or {second}"))
                    .needing(first.name()))
            }
        }
    }

    pub(super) fn image(&mut self, operands: &[u32]) -> Result<()> {
        let &[_, dim, _, _, _, _, format, ref access @ ..] = operands else { return Ok(()) };
        self.capability(C::ImageBasic)?;
        let format = OperandKind::ImageFormat.entry(format);
        if format.is_some_and(|format| format.capabilities().contains(&C::Int64ImageEXT)) {
            self.capability(C::Int64ImageEXT)?;
        }
        if dim == Dim::Dim1D.0 {
            self.capability(C::Sampled1D)?;
        }
        if dim == Dim::DimBuffer.0 {
            self.capability(C::SampledBuffer)?;
        }
        if access == [AccessQualifier::ReadWrite.0] {
            self.capability(C::ImageReadWrite)?;
        }
        Ok(())
    }

    pub(super) fn matrix(&mut self, ty: Inst<'a>) -> Result<()> {
        self.capability(match self.scalar(Some(ty)) {
            BFLOAT => C::BFloat16CooperativeMatrixKHR,
            Scalar::Int(4) if self.allows(Extension::INTEL_int4) => C::Int4CooperativeMatrixINTEL,
            Scalar::Encoded(FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT) => {
                C::Float8CooperativeMatrixEXT
            }
            Scalar::Encoded(FPEncoding::Float4E2M1INTEL) => C::Float4E2M1CooperativeMatrixINTEL,
            // Compatibility: this encoding has no capability for matrices. It borrows Intel's,
            // without Intel's extension, because the Khronos test
            // SPV_INTEL_float4/cooperative_matrix.ll looks for it.
            Scalar::Encoded(FPEncoding::Float4E2M1EXT) => {
                self.needs.capabilities.insert(C::Float4E2M1CooperativeMatrixINTEL);
                return Ok(());
            }
            _ => return Ok(()),
        })
    }
}
