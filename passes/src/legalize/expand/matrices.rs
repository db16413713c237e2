//! The `matrix.*` intrinsics. A matrix is a vector that holds one column after another.

use ir::{Opcode, Value};

use super::spills::{MAX_UNROLLED, Spill};
use super::vectors::build_lanes;
use super::{Rule, Site};

pub fn rule(name: &str) -> Option<Rule> {
    Some(match name {
        "matrix.transpose" => Rule::Replace(transpose),
        "matrix.multiply" => Rule::Replace(multiply),
        "matrix.column.major.load" => Rule::Replace(load),
        "matrix.column.major.store" => Rule::ReplaceVoid(store),
        _ => return None,
    })
}

fn transpose<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [rows, columns] = [1, 2].map(|index| site.immediate(index) as u32);
    build_lanes(site, |lane| site.lane(site.arg(0), lane % columns * rows + lane / columns))
}

fn multiply<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [rows, inner] = [2, 3].map(|index| site.immediate(index) as u32);
    let is_float = site.ty().element().is_float();
    let [times, plus] =
        if is_float { [Opcode::FMul, Opcode::FAdd] } else { [Opcode::Mul, Opcode::Add] };
    let apply = |opcode, left, right| site.binary(opcode, left, right).copy_flags(site.instruction);
    let lanes = site.ty().len();
    let terms = lanes * u64::from(inner);
    if terms > MAX_UNROLLED {
        let [left, right] = site.args().map(|matrix| Spill::of(site, &site.lanes(matrix)));
        let sums = Spill::of(site, &site.lanes(site.ty().zero()));
        let number = |number: u32| site.cx().const_i32(number);
        let [rows, inner] = [rows, inner].map(number);
        site.for_each_index(number(terms as u32), site.cx().const_bool(false), |index| {
            let (lane, step) = (site.udiv(index, inner), site.urem(index, inner));
            let left = left.get(site.add(site.mul(step, rows), site.urem(lane, rows)));
            let right = right.get(site.add(site.mul(site.udiv(lane, rows), inner), step));
            let term = apply(times, left, right);
            // To add the first term to zero would lose the sign of -0.
            sums.set(
                lane,
                site.select(site.is_zero(step), term, apply(plus, sums.get(lane), term)),
            );
        });
        return sums.result();
    }
    build_lanes(site, |lane| {
        let term = |step| {
            let left = site.lane(site.arg(0), step * rows + lane % rows);
            apply(times, left, site.lane(site.arg(1), lane / rows * inner + step))
        };
        (1..inner).fold(term(0), |sum, step| apply(plus, sum, term(step)))
    })
}

/// Gives `access` the address of a lane. The pointer is argument `first`; the stride, whether the
/// access is volatile and the number of rows follow it.
fn access_lane<'c>(
    site: &Site<'_, 'c>,
    element: ir::Type<'c>,
    first: u32,
    lane: u32,
    access: impl FnOnce(Value<'c>) -> Value<'c>,
) -> Value<'c> {
    let module = site.module;
    let rows = site.immediate(first + 3);
    let number = |number| module.size_type().const_int(number);
    let stride = site.resize(site.arg(first + 1), module.size_type(), false);
    let column = u64::from(lane) / rows;
    let row = u64::from(lane) % rows;
    let index = site.add(site.mul(stride, number(column)), number(row));
    let address = site.unfolded(|| site.gep(element, site.arg(first), &[index], false));
    let alignment = site.alignment_of(first) | module.size_of(element) as u32;
    access(address).aligned(alignment).set_volatile(site.immediate(first + 2) != 0)
}

fn load<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let element = site.ty().element();
    build_lanes(site, |lane| access_lane(site, element, 0, lane, |at| site.load(element, at)))
}

fn store(site: &Site<'_, '_>) {
    for (lane, value) in (0..).zip(site.lanes(site.arg(0))) {
        access_lane(site, value.ty(), 1, lane, |at| site.store(value, at));
    }
}
