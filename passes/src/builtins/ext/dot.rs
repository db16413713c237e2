//! `SPV_KHR_integer_dot_product`.

use ir::Value;
use spirv::Op;

use crate::builtins::lower::Lowering;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::template::Part;
use crate::spirv_call::Call;

pub static ROWS: &[Row] = rows! {
    Op, DOT {
        "dot_4x8packed_{signs}" "i: i i" [SDot UDot SUDot];
        "dot_acc_sat_4x8packed_{signs}" "i: i i i" [SDotAccSat UDotAccSat SUDotAccSat];
        "dot" "i: I I" [SDot UDot SUDot];
        "dot_acc_sat" "i: I I i" [SDotAccSat UDotAccSat SUDotAccSat];
    }
};

/// The only `PackedVectorFormat`.
const PACKED_4X8_BIT: u32 = 0;

/// The signs of the two factors choose the instruction.
static DOT: Shape = Shape { lower, raise };

fn lower<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let unsigned = match site.part(Part::Signs) {
        Some(bits) => [bits & 1 != 0, bits & 2 != 0],
        None if site.builtin.generic.is_vector() => {
            [0, 1].map(|index| call.args[index].spelling.is_unsigned())
        }
        None => return None,
    };
    let (plain, accumulating) = match unsigned {
        [false, false] => (Op::SDot, Op::SDotAccSat),
        [true, true] => (Op::UDot, Op::UDotAccSat),
        _ => (Op::SUDot, Op::SUDotAccSat),
    };
    let accumulates = call.is_in(Op::is_accumulating_dot_product);
    call.operation = if accumulates { accumulating.into() } else { plain.into() };
    // With mixed signs, the instruction has the signed factor first.
    if unsigned == [true, false] {
        call.args.swap(0, 1);
    }
    if call.args[0].ty().is_int() {
        call.args.push(site.number(PACKED_4X8_BIT));
    }
    Some(site.final_instruction(call))
}

fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let op = call.operation.core()?;
    let count = if op.is_accumulating_dot_product() { 3 } else { 2 };
    let mut args = call.args.get(..count)?.to_vec();
    site.row.pattern.bind(call.result, &args)?;
    if call.result.int_bits() != Some(32) {
        return None;
    }
    // Packed factors are `uint`s, whatever the signs of their bytes.
    let is_packed = args[0].ty().is_int();
    for (position, arg) in args.iter_mut().enumerate() {
        let is_unsigned = op.has_unsigned_operand(position) || is_packed && position < 2;
        arg.spelling.set_signed(!is_unsigned);
    }
    let [first, second] = [0, 1].map(|position| u32::from(op.has_unsigned_operand(position)));
    site.parts[Part::Signs] = Some(first | second << 1);
    Some(site.call(&site.name()?, call.with(args)))
}
