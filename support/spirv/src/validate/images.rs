//! Image types, and the rules that depend on their operands.

use error::Result;

use super::types::Type;
use super::wants::{FLOAT, FLOATS, INT32, INT32S, Want};
use super::{Operation, Validator};
use crate::image_operands::{
    CONST_OFFSET, GRAD, LOD, NONTEMPORAL, SAMPLE, SIGN_EXTEND, ZERO_EXTEND,
};
use crate::{Dim, Op, Version};

/// What an `OpTypeImage` says.
#[derive(Clone, Copy)]
struct Image {
    sampled_type: u32,
    dim: Dim,
    depth: u32,
    arrayed: u32,
    multisampled: u32,
    sampled: u32,
}

impl Image {
    fn new(operands: &[u32]) -> Option<Self> {
        let &[sampled_type, dim, depth, arrayed, multisampled, sampled, ..] = operands else {
            return None;
        };
        Some(Self { sampled_type, dim: Dim(dim), depth, arrayed, multisampled, sampled })
    }

    /// The coordinates within one layer.
    fn axes(self) -> u32 {
        match self.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D => 3,
            _ => 2,
        }
    }

    fn has_levels(self) -> bool {
        self.dim != Dim::DimBuffer && self.multisampled == 0
    }
}

impl<'m> Validator<'m> {
    pub(super) fn image_type(&self, operands: &[u32]) -> Result<()> {
        let Some(image) = Image::new(operands) else { return Ok(()) };
        let texel = self.types.named(image.sampled_type);
        ensure!(
            matches!(texel.op, Op::TypeVoid | Op::TypeInt | Op::TypeFloat),
            "Sampled Type must be void or a scalar number"
        );
        ensure!(
            matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::DimBuffer),
            "only shaders have images whose Dim is {}",
            image.dim
        );
        for (name, value, most) in [
            ("Depth", image.depth, 2),
            ("Arrayed", image.arrayed, 1),
            ("MS", image.multisampled, 1),
            ("Sampled", image.sampled, 2),
        ] {
            ensure!(value <= most, "{name} must be at most {most}, but is {value}");
        }
        ensure!(
            image.multisampled == 0 || image.sampled != 2,
            "only shaders have multisampled storage images"
        );
        Ok(())
    }

    pub(super) fn sampled_image_type(&self, ty: Type<'m>) -> Result<()> {
        ensure!(ty.op == Op::TypeImage, "its operand must be an image type");
        let Some(image) = Image::new(ty.operands) else { return Ok(()) };
        ensure!(image.sampled != 2, "the image's type says that it has no sampler");
        ensure!(
            image.dim != Dim::DimBuffer || self.module.version() < Version::V1_6,
            "since SPIR-V 1.6 a buffer has no sampler"
        );
        Ok(())
    }

    /// The type of an image, or of the image in a sampled image.
    fn image_in(&self, ty: Type<'m>) -> Type<'m> {
        match (ty.op, ty.operands) {
            (Op::TypeSampledImage, &[image]) => self.types.named(image),
            _ => ty,
        }
    }

    #[inline]
    pub(super) fn image(&self, operation: Operation<'m>) -> Result<()> {
        let Operation { op, result, operands } = operation;
        let ty = self.image_in(self.types.of(operands.first().copied().unwrap_or(0)));
        let Some(image) = Image::new(ty.operands).filter(|_| ty.op == Op::TypeImage) else {
            return Ok(());
        };
        match op {
            Op::SampledImage | Op::Image => {
                ensure!(self.image_in(result) == ty, "the result must hold the operand's image");
            }
            Op::ImageRead | Op::ImageWrite | Op::ImageSampleExplicitLod => {
                self.texel_access(operation, image)?;
            }
            Op::ImageQuerySize | Op::ImageQuerySizeLod => {
                let sizes = image.axes() + image.arrayed;
                ensure!(result.lanes == sizes, "the result must have {sizes} components");
                if op == Op::ImageQuerySizeLod {
                    ensure!(image.has_levels(), "the image has no levels of detail");
                } else {
                    ensure!(
                        image.sampled != 1 || !image.has_levels(),
                        "it needs a level of detail"
                    );
                }
            }
            Op::ImageQueryLevels => ensure!(image.dim != Dim::DimBuffer, "a buffer has no levels"),
            Op::ImageQuerySamples => ensure!(
                image.dim == Dim::Dim2D && image.multisampled == 1,
                "the image must be two-dimensional and multisampled"
            ),
            _ => {}
        }
        Ok(())
    }

    fn texel_access(&self, access: Operation<'m>, image: Image) -> Result<()> {
        let ty_at = |position| self.types.of(access.operands.get(position).copied().unwrap_or(0));
        let is_sampling = access.op == Op::ImageSampleExplicitLod;
        let coordinates = image.axes() + image.arrayed;
        ensure!(ty_at(1).lanes >= coordinates, "the image needs {coordinates} coordinates");
        let texel = access.op.texel_operand().map_or(access.result, ty_at);
        ensure!(
            self.types.named(image.sampled_type).op == Op::TypeVoid
                || image.sampled_type == texel.component,
            "the texel's components must have the image's Sampled Type"
        );
        if is_sampling {
            ensure!(image.multisampled == 0, "a multisampled image has no sampler");
        } else {
            ensure!(
                image.sampled == 0,
                "the image's type must leave open whether it has a sampler"
            );
        }

        let position = access.op.image_mask_operand().unwrap_or(0);
        let mask = access.operands.get(position).copied().unwrap_or(0);
        let known = LOD | GRAD | CONST_OFFSET | SAMPLE | SIGN_EXTEND | ZERO_EXTEND | NONTEMPORAL;
        ensure!(mask & !known == 0, "only shaders have the image operands {:#x}", mask & !known);
        ensure!(
            (mask & SAMPLE != 0) == (image.multisampled != 0),
            "a multisampled image, and no other, needs the number of a sample"
        );
        ensure!(mask & GRAD == 0 || is_sampling && mask & LOD == 0, "it cannot take a gradient");
        ensure!(mask & LOD == 0 || image.has_levels(), "the image has no levels of detail");

        const FLOAT32: Want = Want::All(&[FLOAT, Want::Widths(&[32])]);
        const GRADIENT: Want = Want::All(&[FLOATS, Want::Widths(&[32])]);
        let parameters = [
            (LOD, if is_sampling { FLOAT32 } else { INT32 }, 1),
            (GRAD, GRADIENT, image.axes()),
            (GRAD, GRADIENT, image.axes()),
            (CONST_OFFSET, Want::All(&[INT32S, Want::Constant]), image.axes()),
            (SAMPLE, INT32, 1),
        ];
        let present = parameters.into_iter().filter(|(bit, ..)| mask & bit != 0);
        for (position, (_, want, lanes)) in (position + 1..).zip(present) {
            let place = position + 1;
            self.want(access, place, &want)?;
            ensure!(ty_at(position).lanes == lanes, "operand {place} must have {lanes} components");
        }
        Ok(())
    }
}
