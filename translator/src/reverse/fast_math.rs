//! Fast-math flags, and the defaults that `SPV_KHR_float_controls2` gives a kernel.

use error::Result;
use ir::{FastMath, Type, Value};
use rustc_hash::FxHashMap;
use spirv::{Decoration, ExecutionMode, Id, Op, fp_fast_math};

use super::instructions::Step;
use super::{Reverse, at, ensure, first_ids};
use crate::tables::attributes::FAST_MATH;

/// The `FPFastMathDefault` modes of the module.
#[derive(Default)]
pub struct FastMathDefaults<'c> {
    /// The mask for a kernel's function and a type of float.
    masks: FxHashMap<(Id, Type<'c>), u32>,
}

impl FastMathDefaults<'_> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.masks.is_empty()
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// Call this once functions are declared, and before any has a body.
    pub(super) fn find_fast_math_defaults(&mut self) -> Result<()> {
        for kernel in self.kernels() {
            let Some(entry_point) = self.outline.entry_point(kernel.entry.id) else { continue };
            for &(mode, operands) in &entry_point.modes {
                if mode == ExecutionMode::FPFastMathDefault {
                    let default = self.fast_math_default(operands);
                    let (ty, mask) = default.map_err(|error| at(kernel.entry.inst, error))?;
                    // A function that a wrapper calls may have other callers, with other defaults.
                    self.fast_math_defaults.masks.insert((kernel.entry.id, ty), mask);
                }
            }
        }
        Ok(())
    }

    /// The type and the mask in the operands of `FPFastMathDefault`.
    pub(super) fn fast_math_default(&mut self, operands: &[u32]) -> Result<(Type<'c>, u32)> {
        let [ty, mask] = first_ids(operands)?;
        let ty = self.ty(ty)?;
        ensure(ty.is_float(), "FPFastMathDefault must name a type of float")?;
        Ok((ty, self.number(mask)? as u32))
    }

    /// Gives an instruction the flags of its decoration, or else of its kernel's default.
    pub(super) fn apply_fast_math(&self, step: &Step<'m, 'c>, value: Value<'c>) {
        let decorated = step.decorations.literal(Decoration::FPFastMathMode);
        let Some(mask) = decorated.or_else(|| self.default_mask(step, value)) else { return };
        let mut flags = flags_of(mask);
        if step.decorations.has(Decoration::NoContraction) {
            flags.0 &= !(FastMath::CONTRACT.0 | FastMath::REASSOC.0);
        }
        value.set_fast_math(flags);
    }

    /// The default for the first float that an instruction takes or gives. Only a kernel's own
    /// instructions get one, since another kernel may share the functions that it calls.
    fn default_mask(&self, step: &Step<'m, 'c>, value: Value<'c>) -> Option<u32> {
        if self.fast_math_defaults.is_empty() || step.op == Op::FunctionCall {
            return None;
        }
        let mut scalars = value.operands().chain([value]).map(|value| value.ty().scalar());
        let ty = scalars.find(|scalar| scalar.is_float())?;
        self.fast_math_defaults.masks.get(&(self.body.as_ref()?.id(), ty)).copied()
    }

    /// Whether every kernel lets a driver fuse operations that have no flags. A kernel with defaults
    /// allows nothing for the types that these leave out, and so counts as one that does not.
    pub(super) fn allows_contraction(&self) -> bool {
        let mut entry_points = self.outline.entry_points.values();
        self.fast_math_defaults.is_empty()
            && !entry_points.any(|entry_point| entry_point.has_mode(ExecutionMode::ContractionOff))
    }
}

fn flags_of(mask: u32) -> FastMath {
    if mask & fp_fast_math::FAST != 0 {
        return FastMath::FAST;
    }
    let rows = FAST_MATH.iter().filter(|&(bit, _)| mask & bit != 0);
    FastMath(rows.fold(0, |flags, (_, flag)| flags | flag.0))
}
