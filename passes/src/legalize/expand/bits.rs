//! Counting, rotating and reversing bits, at any width.

use ir::{IntPredicate, Value};

use super::Rule::Replace;
use super::Site;
use crate::legalize::legalizer::{has_opencl_width, limb_type};

/// The first argument in pieces of an OpenCL width, low first.
fn limbs<'c>(site: &Site<'_, 'c>) -> Vec<Value<'c>> {
    let value = site.arg(0);
    let starts = (0..i64::from(value.ty().scalar_bits())).step_by(64);
    starts.map(|start| site.shifted(value, -start, limb_type(value.ty()))).collect()
}

/// `ctpop` at a width that OpenCL lacks.
pub fn count_ones<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let mut total = limb_type(site.ty()).zero();
    for limb in limbs(site) {
        total = site.add(total, site.compute("ctpop", &[limb]));
    }
    site.resize(total, site.ty(), false)
}

/// `ctlz` at a width that OpenCL lacks.
pub fn count_leading_zeros<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let limbs = limbs(site);
    let count = count_zeros(site, "ctlz", &limbs);
    // The top limb has zeros above the integer's width, which do not count.
    let padding = limbs.len() as u32 * count.ty().scalar_bits() - site.ty().scalar_bits();
    site.resize(site.sub(count, count.ty().const_int(padding.into())), site.ty(), false)
}

/// `cttz` at a width that OpenCL lacks.
pub fn count_trailing_zeros<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let mut limbs = limbs(site);
    limbs.reverse();
    let count = count_zeros(site, "cttz", &limbs);
    let width = count.ty().const_int(site.ty().scalar_bits().into());
    site.resize(site.select_by(IntPredicate::Ult, count, width), site.ty(), false)
}

/// Counts with `ctlz` or `cttz` from the last of the limbs, and on through each limb that is zero.
fn count_zeros<'c>(site: &Site<'_, 'c>, intrinsic: &str, limbs: &[Value<'c>]) -> Value<'c> {
    let zero_is_poison = site.cx().const_bool(false);
    let mut total = limbs[0].ty().zero();
    for &limb in limbs {
        let in_limb = site.compute(intrinsic, &[limb, zero_is_poison]);
        total = site.select(site.is_zero(limb), site.add(total, in_limb), in_limb);
    }
    total
}

/// Of a shift.
#[derive(Clone, Copy)]
pub enum Direction {
    Left,
    Right,
}

pub fn funnel_shift<'c>(site: &Site<'_, 'c>, direction: Direction) -> Value<'c> {
    let [high, low, amount] = site.args();
    let ty = site.ty();
    let bits = u64::from(ty.scalar_bits());
    if bits == 1 {
        return match direction {
            Direction::Left => high,
            Direction::Right => low,
        };
    }

    // The helper shifts the other half by `width - amount`, which is poison for an amount of 0.
    let is_nonzero = |lane: &Value<'c>| lane.as_int().is_some_and(|amount| amount % bits != 0);
    if has_opencl_width(ty) && amount.is_constant() && site.lanes(amount).iter().all(is_nonzero) {
        let rule = match direction {
            Direction::Left => Replace(|site| funnel_shift_by_nonzero(site, Direction::Left)),
            Direction::Right => Replace(|site| funnel_shift_by_nonzero(site, Direction::Right)),
        };
        return site.outline_reversibly("", rule);
    }

    let amount = if bits.is_power_of_two() {
        site.and(amount, ty.const_int(bits - 1))
    } else {
        site.urem(amount, ty.const_int(bits))
    };
    // The other half is shifted in two steps, so that neither is by the whole width.
    let one = ty.const_int(1);
    let rest = site.sub(ty.const_int(bits - 1), amount);
    match direction {
        Direction::Left => site.or(site.shl(high, amount), site.lshr(site.lshr(low, one), rest)),
        Direction::Right => site.or(site.shl(site.shl(high, one), rest), site.lshr(low, amount)),
    }
}

/// A funnel shift by an amount that is no multiple of the width.
fn funnel_shift_by_nonzero<'c>(site: &Site<'_, 'c>, direction: Direction) -> Value<'c> {
    let [high, low, amount] = site.args();
    let width = site.ty().const_int(site.ty().scalar_bits().into());
    let amount = site.urem(amount, width);
    let rest = || site.sub(width, amount);
    match direction {
        Direction::Left => site.or(site.shl(high, amount), site.lshr(low, rest())),
        Direction::Right => site.or(site.lshr(low, amount), site.shl(high, rest())),
    }
}

/// Applies `bswap` or `bitreverse` to each limb, and joins the limbs in the opposite order.
fn reverse_limbs<'c>(site: &Site<'_, 'c>, intrinsic: &str) -> Value<'c> {
    let ty = site.ty();
    let limb_bits = i64::from(limb_type(ty).scalar_bits());
    let placed = (1..).zip(limbs(site)).map(|(count, limb)| {
        let reversed = site.compute(intrinsic, &[limb]);
        site.shifted(reversed, i64::from(ty.scalar_bits()) - count * limb_bits, ty)
    });
    site.or_all(ty, placed)
}

pub fn swap_bytes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    if has_opencl_width(site.ty()) {
        site.outline_reversibly("", Replace(shift_bytes))
    } else {
        reverse_limbs(site, "bswap")
    }
}

/// Shifts each byte to its place, and masks off the others.
///
/// Compatibility: all shifts come first, then the masks, then the `or`s, which is the order that
/// the Khronos test bswap.ll checks.
fn shift_bytes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ty = site.ty();
    let top = i64::from(ty.scalar_bits()) - 8;
    let places: Vec<_> = (0..=top / 8).rev().map(|byte| 8 * byte).collect();
    let mut bytes = Vec::new();
    for &place in &places {
        let origin = top - place;
        bytes.push(site.shifted(site.arg(0), place - origin, ty));
    }
    for (byte, &place) in bytes.iter_mut().zip(&places) {
        // A shift to either end has already dropped all other bytes.
        if place != 0 && place != top {
            *byte = site.and(*byte, ty.const_int(0xff_u64 << place));
        }
    }
    site.or_all(ty, bytes)
}

pub fn reverse_bits<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    if has_opencl_width(site.ty()) {
        // The expansion is long, so all calls share one.
        site.outline(&site.helper_name(), Replace(swap_halves))
    } else {
        reverse_limbs(site, "bitreverse")
    }
}

/// Swaps the halves, then the halves of those, and so on.
fn swap_halves<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ty = site.ty();
    let mut value = site.arg(0);
    for level in (0..ty.scalar_bits().ilog2()).rev() {
        let half = 1i64 << level;
        // Runs of `half` ones and `half` zeros: 0x0f0f… for 4.
        let lower_halves = ty.const_int(u64::MAX / ((1 << half) + 1));
        let moved_up = site.shifted(site.and(value, lower_halves), half, ty);
        let moved_down = site.and(site.shifted(value, -half, ty), lower_halves);
        value = site.or(moved_up, moved_down);
    }
    value
}

pub fn multiply_without_carry<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [left, right] = site.args();
    let ty = site.ty();
    if ty.scalar_bits() > 64 && !ty.is_vector() {
        let [product, ..] = site.do_while(None, [ty.zero(), left, right], |[sum, left, right]| {
            let is_set = site.resize(right, site.cx().bool(), false);
            let sum = site.xor(sum, site.select(is_set, left, ty.zero()));
            let rest = site.shifted(right, -1, ty);
            ([sum, site.shifted(left, 1, ty), rest], site.is_nonzero(rest))
        });
        return product;
    }
    let mut product = ty.zero();
    for bit in 0..i64::from(ty.scalar_bits()) {
        let is_set = site.is_nonzero(site.and(right, site.shifted(ty.const_int(1), bit, ty)));
        product = site.xor(product, site.select(is_set, site.shifted(left, bit, ty), ty.zero()));
    }
    product
}

/// `pdep`: the low bits of a value go to the places that a mask has set.
pub fn deposit<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    move_bits(site, |in_mask, packed| (packed, in_mask))
}

/// `pext`: the bits in the places that a mask has set become the low bits.
pub fn extract<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    move_bits(site, |in_mask, packed| (in_mask, packed))
}

/// Copies a bit for each that the mask has set. Given that bit of the mask and the next of the low
/// bits, `route` says from where to where.
fn move_bits<'c>(
    site: &Site<'_, 'c>,
    route: impl Fn(Value<'c>, Value<'c>) -> (Value<'c>, Value<'c>),
) -> Value<'c> {
    let [value, mask] = site.args();
    let ty = site.ty();
    let count = |number: u32| site.cx().const_i32(number);
    let start = [ty.zero(), mask, ty.const_int(1), count(0)];
    let [result, ..] = site.do_while(None, start, |[result, mask, packed, done]| {
        let lowest = site.and(mask, site.neg(mask));
        let (from, to) = route(lowest, packed);
        let bit = site.select(site.is_zero(site.and(value, from)), ty.zero(), to);
        let done = site.add(done, count(1));
        let next = [site.or(result, bit), site.xor(mask, lowest), site.add(packed, packed), done];
        (next, site.icmp(IntPredicate::Ult, done, count(ty.scalar_bits())))
    });
    result
}
