//! The shape of most built-ins, which the name's template and the signature describe in full.

use ir::{IntPredicate, Opcode, Value, space};

use crate::builtins::lower::Lowering;
use crate::builtins::name::{self, Part};
use crate::builtins::raise::Raising;
use crate::builtins::row::Shape;
use crate::builtins::{Arg, Call, Operation};

pub static PLAIN: Shape = Shape { lower, raise };

/// Another name for what a row before it says.
pub static ALIAS: Shape = Shape { lower, raise: |_, _| None };

/// Stays an imported function unless its extension is allowed.
pub static IF_ALLOWED: Shape = Shape {
    lower: |site, call| match call.operation {
        Operation::Core(op) if !site.target.permits_op(op) => None,
        _ => lower(site, call),
    },
    raise,
};

pub fn lower<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let (cx, pattern) = (site.b.cx(), site.row.pattern);
    for (arg, slot) in call.args.iter_mut().zip(pattern.params()) {
        match (slot.letter, site.generic.lanes()) {
            (b's' | b'n', Some(lanes)) if !arg.ty().is_vector() => {
                *arg = site.b.splat(arg.value, lanes).into();
            }
            (b'B', _) => *arg = site.predicate(arg.value).into(),
            _ => {}
        }
    }
    let number = |part| site.parts[part].map(|number| Arg::number(cx, number));
    call.args.splice(..0, [Part::Scope, Part::Scan].into_iter().filter_map(number));
    call.args.extend(number(Part::Last));
    if !b"bBR".contains(&pattern.result()) {
        return Some(site.last_instruction(call));
    }
    let flags = call.result.with_scalar(cx.bool());
    let flags = site.instruction(call.returning(flags));
    Some(site.truth(flags))
}

pub fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let (b, row, mut args) = (site.b, site.row, call.args.as_slice());
    for part in [Part::Scope, Part::Scan, Part::Last] {
        if name::has(row.name, part) {
            let literal;
            (literal, args) =
                if part == Part::Last { args.split_last()? } else { args.split_first()? };
            site.parts[part] = literal.literal();
        }
    }
    let generic = row.pattern.bind(call.result, args)?;
    site.parts[Part::Lanes] = Some(generic.lanes().unwrap_or(1));
    site.parts[Part::Bits] = Some(generic.scalar_bits());
    let name = site.name()?;

    let mut call = call.with(args);
    for (arg, slot) in call.args.iter_mut().zip(row.pattern.params()) {
        match slot.letter {
            b'B' => *arg = b.resize(arg.value, b.cx().i32(), false).into(),
            b'g' => arg.value = b.to_space(arg.value, space::GENERIC),
            _ => {}
        }
        if slot.unsigned || row.is_unsigned(call.operation) {
            arg.spelling.set_signed(false);
        }
        if slot.constant {
            arg.spelling.set_constant();
        }
    }
    let (cx, flags) = (b.cx(), call.result);
    Some(match row.pattern.result() {
        b'B' if flags.is_bool() => {
            let number = site.call(&name, call.returning(cx.i32()));
            b.icmp(IntPredicate::Ne, number, cx.const_i32(0))
        }
        b'R' if flags.is_bool() => {
            b.cast(Opcode::Trunc, site.call(&name, call.returning(cx.i32())), flags)
        }
        b'R' if flags.scalar().is_bool() => {
            let wide = flags.with_scalar(cx.int(generic.scalar_bits()));
            let numbers = site.call(&name, call.returning(wide));
            b.resize(b.resize(numbers, flags.with_scalar(cx.i8()), false), flags, false)
        }
        _ => site.call(&name, call),
    })
}
