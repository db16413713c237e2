//! Fast-math flags, and the defaults that `SPV_KHR_float_controls2` gives a kernel.
//!
//! Without that extension, code may be contracted unless its kernel has `ContractionOff`. With it,
//! the kernel has a default mask for each type of float in place of that mode, and a decoration
//! overrides the default.

use error::{Error, Kind, Result};
use ir::{FastMath, Function, Metadata, Module, Opcode, Type, Value};
use rustc_hash::FxHashMap;
use spirv::fp_fast_math::{ALLOW_CONTRACT, ALLOW_REASSOC, ALLOW_TRANSFORM, FAST};
use spirv::{
    Capability, ClOp, Decoration, ExecutionMode as Mode, Extension, Id, Op, OperandKind, Target,
    Version,
};

use super::Emitter;
use super::modes::Setting;
use crate::Contraction;
use crate::tables::attributes::FAST_MATH;
use crate::tables::metadata::EXECUTION_MODES;

/// The bits that let operations be fused or regrouped.
const REWRITES: u32 = ALLOW_CONTRACT | ALLOW_REASSOC | ALLOW_TRANSFORM;

/// What the module needs of `SPV_KHR_float_controls2`.
#[derive(Default)]
pub struct FloatControls<'c> {
    is_on: bool,
    /// Whether, without the extension, the target has the bits of [`REWRITES`].
    permits_rewrites: bool,
    /// The defaults that `!spirv.ExecutionMode` gives each kernel, as types and masks.
    given: FxHashMap<Function<'c>, Vec<(Type<'c>, u32)>>,
    /// Whether one of those allows something, so that an instruction without flags must say so.
    has_lax_default: bool,
}

impl<'c> FloatControls<'c> {
    pub fn of(module: &Module<'c>, target: Target) -> Result<Self> {
        let mut controls = Self::default();
        if !target.prefers(Extension::KHR_float_controls2) {
            controls.permits_rewrites = target.permits(OperandKind::FPFastMathMode, ALLOW_CONTRACT);
            return Ok(controls);
        }
        controls.is_on = true;
        for node in module.named_metadata(EXECUTION_MODES) {
            // The node of a function that a pass has erased starts with null.
            if node.operand(0).is_none() || !is_default(node) {
                continue;
            }
            let (kernel, ty, mask) = given_default(node).ok_or_else(|| {
                let why = "FPFastMathDefault needs a function, a value of a float type and a mask";
                Error::new(Kind::InvalidLlvmModule, why)
            })?;
            controls.has_lax_default |= mask != 0;
            controls.given.entry(kernel).or_default().push((ty, mask));
        }
        Ok(controls)
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on
    }
}

/// Whether a node of `!spirv.ExecutionMode` is `!{ptr @kernel, i32 6028, float poison, i32 mask}`.
pub fn is_default(node: Metadata<'_>) -> bool {
    node.int_at(1) == Some(Mode::FPFastMathDefault.0)
}

fn given_default(node: Metadata<'_>) -> Option<(Function<'_>, Type<'_>, u32)> {
    let kernel = node.operand(0)?.as_value()?.strip_casts().as_function()?;
    let ty = node.operand(2)?.as_value()?.ty();
    let mask = node.int_at(3)?;
    // A default cannot have `Fast`, nor `AllowTransform` without the bits that this builds on.
    let mask = if mask & FAST != 0 {
        bits_of(FastMath::FAST) | REWRITES
    } else if mask & REWRITES == REWRITES {
        mask & (bits_of(FastMath::FAST) | REWRITES)
    } else {
        mask & bits_of(FastMath::FAST)
    };
    ty.is_float().then_some((kernel, ty, mask))
}

/// The bits that stand for one flag each.
fn bits_of(flags: FastMath) -> u32 {
    let rows = FAST_MATH.iter().filter(|&(_, flag)| flags.contains(flag));
    rows.fold(0, |mask, (bit, _)| mask | bit)
}

impl<'c> Emitter<'_, 'c> {
    /// Decorates the result of `op` with those of the flags that the target permits.
    pub(super) fn fast_math(&mut self, id: Id, op: Op, flags: FastMath) {
        let overrides_default = self.float_controls.has_lax_default;
        if flags.0 == 0 && !overrides_default {
            return;
        }
        let mask = self.fast_math_mask(flags);
        if self.float_controls.is_on && (mask & REWRITES != 0 || overrides_default) {
            self.builder.require_capability(Capability::FloatControls2);
            self.decorate(id, Decoration::FPFastMathMode, &[mask]);
            return;
        }
        // In the core before 1.6, only the binary operators may have the decoration.
        let version = if op.is_float_binary() { Version::V1_0 } else { Version::V1_6 };
        if mask != 0 && version <= self.target.max_version {
            self.builder.require_version(version);
            self.decorate(id, Decoration::FPFastMathMode, &[mask]);
        }
    }

    fn fast_math_mask(&self, flags: FastMath) -> u32 {
        let mask = bits_of(flags);
        if self.float_controls.is_on {
            // The decoration would override the default that stands for `ContractionOff`.
            if self.options.contraction == Contraction::Off {
                return mask & !REWRITES;
            }
            // Compatibility: LLVM's `reassoc` allows what `AllowTransform` does, and that bit needs
            // `AllowContract`. Khronos's tests of the extension expect all three.
            return if flags.contains(FastMath::REASSOC) { mask | REWRITES } else { mask };
        }
        if flags.contains(FastMath::FAST) {
            return FAST;
        }
        if self.float_controls.permits_rewrites { mask } else { mask & !REWRITES }
    }

    /// With the extension, calls of functions take flags too, and a default reaches all else that
    /// takes or gives a float. An instruction that has its decoration already keeps it.
    pub(super) fn remaining_fast_math(&mut self, id: Id, inst: Value<'c>) {
        let is_float = |value: Value<'c>| value.ty().scalar().is_float();
        let calls_function =
            inst.called_function().is_some_and(|callee| self.functions.id_of(callee).is_some());
        if calls_function && is_float(inst) {
            self.fast_math(id, Op::FunctionCall, inst.fast_math());
        } else if !inst.is(Opcode::AtomicRMW) && (is_float(inst) || inst.operands().any(is_float)) {
            self.fast_math(id, Op::Nop, FastMath(0));
        }
    }

    /// The function that, with `NotNaN` and `NotInf`, replaces one which the extension deprecates.
    pub(super) fn without_special_values(&self, function: ClOp) -> Option<ClOp> {
        match function {
            ClOp::fmin_common if self.float_controls.is_on => Some(ClOp::fmin),
            ClOp::fmax_common if self.float_controls.is_on => Some(ClOp::fmax),
            _ => None,
        }
    }

    /// Writes a kernel's defaults, and takes from `settings` the modes that cannot stand beside
    /// them. Those become defaults that allow nothing.
    pub(super) fn fast_math_defaults(
        &mut self,
        kernel: Function<'c>,
        id: Id,
        settings: &mut Vec<Setting>,
    ) -> Result<()> {
        let mut masks = FxHashMap::default();
        for (ty, mask) in self.float_controls.given.remove(&kernel).unwrap_or_default() {
            masks.entry(self.plain_id(ty)?).or_insert(mask);
        }
        for (width, ty) in self.types.floats() {
            let is_strict = settings.iter().any(|(mode, operands)| match *mode {
                Mode::ContractionOff => true,
                Mode::SignedZeroInfNanPreserve => operands[..] == [width],
                _ => false,
            });
            if let Some(mask) = masks.get(&ty).copied().or(is_strict.then_some(0)) {
                let mask = self.u32_constant(mask)?;
                let words = words![id, Mode::FPFastMathDefault.0, ty, mask];
                self.builder.add(Op::ExecutionModeId, &words);
            }
        }
        settings.retain(|(mode, _)| {
            !matches!(*mode, Mode::ContractionOff | Mode::SignedZeroInfNanPreserve)
        });
        Ok(())
    }
}
