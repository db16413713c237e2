//! The shape of most built-ins, which the name's template and the pattern describe in full.

use ir::{IntPredicate, Opcode, Value, space};

use super::lower::Lowering;
use super::pattern::Class;
use super::raise::Raising;
use super::row::{Shape, never_raised};
use super::template::Part;
use crate::spirv_call::{Arg, Call, Operation};

pub static PLAIN: Shape = Shape { lower, raise };

/// Another name for what a row before it says.
pub static ALIAS: Shape = Shape { lower, raise: never_raised };

/// The function stays an import unless its extension is allowed.
pub static IF_ALLOWED: Shape = Shape { lower: lower_if_allowed, raise };

/// The parts of a name that are the first operands, in their order.
const LEADING: [Part; 2] = [Part::Scope, Part::Scan];

pub fn lower_if_allowed<'c>(site: &mut Lowering<'_, 'c>, call: Call<'c>) -> Option<Value<'c>> {
    match call.operation {
        Operation::Core(op) if !site.target.permits_op(op) => None,
        _ => lower(site, call),
    }
}

pub fn lower<'c>(site: &mut Lowering<'_, 'c>, mut call: Call<'c>) -> Option<Value<'c>> {
    let pattern = &site.builtin.row.pattern;
    for (arg, param) in call.args.iter_mut().zip(pattern.params()) {
        match (param.class, site.builtin.generic.lanes()) {
            (Class::Splat | Class::IntSplat, Some(lanes)) if !arg.ty().is_vector() => {
                *arg = site.builder.splat(arg.value, lanes).into();
            }
            (Class::IntBool, _) => *arg = site.condition_from(arg.value).into(),
            _ => {}
        }
    }
    let operand = |part| site.part(part).map(|number| site.number(number));
    call.args.splice(..0, LEADING.into_iter().filter_map(operand));
    call.args.extend(operand(Part::Last));
    if !pattern.result.is_condition() {
        return Some(site.final_instruction(call));
    }
    let booleans = call.result.with_scalar(site.builder.cx().bool());
    let conditions = site.instruction(call.returning(booleans));
    Some(site.result_from(conditions))
}

pub fn raise<'c>(site: &mut Raising<'_, 'c>, call: &Call<'c>) -> Option<Value<'c>> {
    let row = site.row;
    let builder = site.builder;
    let cx = builder.cx();
    let args = move_operands_to_name(site, &call.args)?;
    let generic = row.pattern.bind(call.result, args)?;
    site.parts[Part::Lanes] = Some(generic.lanes().unwrap_or(1));
    site.parts[Part::Bits] = Some(generic.scalar_bits());
    let name = site.name()?;

    let mut call = call.with(args);
    for (arg, param) in call.args.iter_mut().zip(row.pattern.params()) {
        match param.class {
            Class::IntBool => *arg = builder.resize(arg.value, cx.i32(), false).into(),
            Class::GenericPointer => arg.value = builder.to_space(arg.value, space::GENERIC),
            _ => {}
        }
        if let Some(ty) = fixed_width(site, param.class).filter(|&ty| ty != arg.ty()) {
            *arg = builder.resize(arg.value, ty, !param.unsigned).into();
        }
        if param.unsigned || row.operations.is_unsigned(call.operation) {
            arg.spelling.set_signed(false);
        }
        if param.constant {
            arg.spelling.set_constant();
        }
    }

    let result = call.result;
    // Compatibility: the Khronos tests builtin_calls.ll and builtin_vars_gep.ll keep the type of a
    // variable that is wider than `size_t`, which OpenCL does not allow.
    let is_oversized = row.pattern.result == Class::Size
        && result.scalar_bits() > site.module.size_type().scalar_bits();
    if let Some(ty) = fixed_width(site, row.pattern.result).filter(|_| !is_oversized) {
        return Some(builder.resize(site.call(&name, call.returning(ty)), result, false));
    }
    Some(match row.pattern.result {
        Class::IntBool if result.is_bool() => {
            let number = site.call(&name, call.returning(cx.i32()));
            builder.icmp(IntPredicate::Ne, number, cx.const_i32(0))
        }
        Class::Relation if result.is_bool() => {
            let number = site.call(&name, call.returning(cx.i32()));
            builder.cast(Opcode::Trunc, number, result)
        }
        Class::Relation if result.scalar().is_bool() => {
            let wide = result.with_scalar(cx.int(generic.scalar_bits()));
            let numbers = site.call(&name, call.returning(wide));
            // Compatibility: the Khronos test relationals_select.ll wants the step through bytes.
            let bytes = builder.resize(numbers, result.with_scalar(cx.i8()), false);
            builder.resize(bytes, result, false)
        }
        _ => site.call(&name, call),
    })
}

/// The one type that OpenCL C has for a class of integers, where SPIR-V allows any width.
fn fixed_width<'c>(site: &Raising<'_, 'c>, class: Class) -> Option<ir::Type<'c>> {
    match class {
        Class::Int32 => Some(site.builder.cx().i32()),
        Class::Size => Some(site.module.size_type()),
        _ => None,
    }
}

/// Sets the parts of the name that are operands in SPIR-V, and gives the other operands.
fn move_operands_to_name<'a, 'c>(
    site: &mut Raising<'_, 'c>,
    mut args: &'a [Arg<'c>],
) -> Option<&'a [Arg<'c>]> {
    for part in LEADING {
        if site.row.name.has(part) {
            site.parts[part] = args.split_off_first()?.literal();
        }
    }
    if site.row.name.has(Part::Last) {
        site.parts[Part::Last] = args.split_off_last()?.literal();
    }
    Some(args)
}
