//! Counting, rotating and reversing bits, at any width.

use ir::{IntPredicate, Linkage, Value};

use super::Site;
use crate::legalize::target::{has_opencl_width, limb_type};

/// An integer in pieces of an OpenCL width, low first.
fn chunks<'c>(site: &Site<'_, 'c>, value: Value<'c>) -> Vec<Value<'c>> {
    let starts = (0..i64::from(value.ty().scalar_bits())).step_by(64);
    starts.map(|start| site.shifted(value, -start, limb_type(value.ty()))).collect()
}

/// `ctlz`, `cttz` and `ctpop` at a width that OpenCL lacks.
pub fn count<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (name, limb, bits) = (site.name(), limb_type(site.ty()), site.ty().scalar_bits());
    let number = |number: u32| limb.const_int(number.into());
    let mut chunks = chunks(site, site.arg(0));
    if name == "cttz" {
        chunks.reverse();
    }
    let zero_is_poison = site.cx().const_bool(false);
    let total = chunks.iter().fold(limb.zero(), |total, &chunk| match name {
        "ctpop" => site.add(total, site.compute(name, &[chunk])),
        _ => {
            let here = site.compute(name, &[chunk, zero_is_poison]);
            site.select(site.is_zero(chunk), site.add(total, here), here)
        }
    });
    let total = match name {
        "ctlz" => site.sub(total, number(chunks.len() as u32 * limb.scalar_bits() - bits)),
        "cttz" => site.pick(IntPredicate::Ult, total, number(bits)),
        _ => total,
    };
    site.resize(total, site.ty(), false)
}

pub fn funnel_shift<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ([high, low, amount], ty) = (site.args(), site.ty());
    let (bits, is_left) = (u64::from(ty.scalar_bits()), site.name() == "fshl");
    if bits == 1 {
        return if is_left { high } else { low };
    }
    let moves = |lane: &Value<'c>| lane.as_int().is_some_and(|amount| amount % bits != 0);
    if has_opencl_width(ty) && amount.is_constant() && site.lanes(amount).iter().all(moves) {
        return site.outline_reversibly("", shift_by_nonzero);
    }
    let amount = match bits.is_power_of_two() {
        true => site.and(amount, ty.const_int(bits - 1)),
        false => site.urem(amount, ty.const_int(bits)),
    };
    // The opposite shift takes two steps, so that neither is by the whole width.
    let (one, rest) = (ty.const_int(1), site.sub(ty.const_int(bits - 1), amount));
    match is_left {
        true => site.or(site.shl(high, amount), site.lshr(site.lshr(low, one), rest)),
        false => site.or(site.shl(site.shl(high, one), rest), site.lshr(low, amount)),
    }
}

/// A funnel shift by no multiple of the width.
fn shift_by_nonzero<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [high, low, amount] = site.args();
    let width = site.ty().const_int(site.ty().scalar_bits().into());
    let amount = site.urem(amount, width);
    match site.name() {
        "fshl" => site.or(site.shl(high, amount), site.lshr(low, site.sub(width, amount))),
        _ => site.or(site.lshr(low, amount), site.shl(high, site.sub(width, amount))),
    }
}

/// Applies `bswap` or `bitreverse` to each chunk, and joins them in the opposite order.
fn reverse_chunks<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let (ty, step) = (site.ty(), i64::from(limb_type(site.ty()).scalar_bits()));
    let placed = (1..).zip(chunks(site, site.arg(0))).map(|(count, chunk)| {
        let reversed = site.compute(site.name(), &[chunk]);
        site.shifted(reversed, i64::from(ty.scalar_bits()) - count * step, ty)
    });
    site.union(ty, placed)
}

pub fn swap_bytes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    match has_opencl_width(site.ty()) {
        true => site.outline_reversibly("", shift_bytes),
        false => reverse_chunks(site),
    }
}

fn shift_bytes<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ty = site.ty();
    let last = i64::from(ty.scalar_bits()) - 8;
    let places = || (0..=last / 8).rev().map(|byte| 8 * byte);
    let moved: Vec<_> = places().map(|to| site.shifted(site.arg(0), 2 * to - last, ty)).collect();
    let isolate = |(to, value)| match to == 0 || to == last {
        true => value,
        false => site.and(value, ty.const_int(0xff_u64 << to)),
    };
    site.union(ty, places().zip(moved).map(isolate).collect::<Vec<_>>())
}

pub fn reverse_bits<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    match has_opencl_width(site.ty()) {
        // Compatibility: this function is visible to the linker.
        true => site.outline(&site.helper_name(), Linkage::LinkOnceOdr, swap_halves),
        false => reverse_chunks(site),
    }
}

/// Swaps the halves, then the halves of those, and so on.
fn swap_halves<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ty = site.ty();
    (0..ty.scalar_bits().ilog2()).rev().fold(site.arg(0), |value, level| {
        let half = 1i64 << level;
        let lower_halves = ty.const_int(u64::MAX / ((1 << half) + 1));
        let raised = site.shifted(site.and(value, lower_halves), half, ty);
        site.or(raised, site.and(site.shifted(value, -half, ty), lower_halves))
    })
}

pub fn multiply_without_carry<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let ([left, right], ty) = (site.args(), site.ty());
    (0..i64::from(ty.scalar_bits())).fold(ty.zero(), |product, bit| {
        let is_set = site.is_nonzero(site.and(right, site.shifted(ty.const_int(1), bit, ty)));
        site.xor(product, site.select(is_set, site.shifted(left, bit, ty), ty.zero()))
    })
}
