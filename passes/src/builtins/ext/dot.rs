//! `SPV_KHR_integer_dot_product`.

use ir::Value;
use spirv::Op;

use crate::builtins::lower::Lowering;
use crate::builtins::name::Part;
use crate::builtins::raise::Raising;
use crate::builtins::row::{Row, Shape, rows};
use crate::builtins::{Call, Operation};

/// The operations are for no unsigned operand, for two, and for one.
pub static ROWS: &[Row] = rows! {
    Op, DOT {
        "dot_4x8packed_{signs}" "i: i i" SDot UDot SUDot;
        "dot_acc_sat_4x8packed_{signs}" "i: i i i" SDotAccSat UDotAccSat SUDotAccSat;
        "dot" "i: I I" SDot UDot SUDot;
        "dot_acc_sat" "i: I I i" SDotAccSat UDotAccSat SUDotAccSat;
    }
};

static DOT: Shape = Shape { lower, raise };

/// A bit for each of the two operands that is unsigned, as in `{signs}`.
const FIRST: u32 = 1;
const SECOND: u32 = 2;
const SIGNS: [u32; 3] = [0, FIRST | SECOND, SECOND];

fn accumulates(operation: Operation) -> bool {
    operation.within(Op::SDotAccSat, Op::SUDotAccSat)
}

fn lower<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let unsigned = |index: usize| u32::from(call.args[index].spelling.is_unsigned()) << index;
    let of_vectors = site.generic.is_vector().then(|| unsigned(0) | unsigned(1));
    let mut signs = site.parts[Part::Variant].or(of_vectors)?;
    if signs == FIRST {
        call.args.swap(0, 1);
        signs = SECOND;
    }
    call.operation = site.row.operations[SIGNS.iter().position(|&known| known == signs)?];
    // The only packed format is 0.
    call.args.extend(call.args[0].ty().is_int().then(|| site.number(0)));
    Some(site.last_instruction(call))
}

fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let mut args = call.args.get(..2 + usize::from(accumulates(call.operation)))?.to_vec();
    site.row.pattern.bind(call.result, &args).filter(|_| call.result.int_bits() == Some(32))?;
    let signs = SIGNS[site.row.operations.iter().position(|&known| known == call.operation)?];
    let packed = if args[0].ty().is_int() { FIRST | SECOND } else { 0 };
    let accumulator = u32::from(signs == FIRST | SECOND) << 2;
    for (index, arg) in args.iter_mut().enumerate() {
        arg.spelling.set_signed((signs | packed | accumulator) >> index & 1 == 0);
    }
    site.parts[Part::Variant] = Some(signs);
    Some(site.call(&site.name()?, call.with(args)))
}
