//! Reads of a built-in variable in a dimension that is not constant.

use ir::{Builder, IntPredicate, Module, Value};

use crate::spirv_call::Name;

/// The dimensions of an ND-range.
pub const DIMENSIONS: u32 = 3;

/// Afterwards each read names a constant dimension, so that it needs no `OpVectorExtractDynamic`.
/// `get_global_id(d)` becomes `d == 0 ? get_global_id(0) : ... : get_global_id(3)`, whose last call
/// gives the value beyond all dimensions.
pub fn select_dimensions(module: &Module<'_>) {
    let builder = Builder::new(module.cx());
    for function in module.functions() {
        if Name::of(function).is_none_or(|name| name.variable().is_none()) {
            continue;
        }
        for call in function.calls() {
            if call.call_type() != function.value_type() {
                continue;
            }
            let Some(index) = variable_dimension(call) else { continue };
            builder.go_before(call);
            let number = |dimension: u32| index.ty().const_int(dimension.into());
            let mut chosen = builder.call(function, &[number(DIMENSIONS)]);
            for dimension in (0..DIMENSIONS).rev().map(number) {
                let is_asked = builder.icmp(IntPredicate::Eq, index, dimension);
                chosen = builder.select(is_asked, builder.call(function, &[dimension]), chosen);
            }
            call.replace(chosen);
        }
    }
}

/// The dimension of a read, unless it is a constant. The emitter refuses an ill-typed read.
fn variable_dimension(call: Value<'_>) -> Option<Value<'_>> {
    let index = call.args().next()?;
    let is_well_typed = call.args().len() == 1
        && call.ty().is_int()
        && index.ty().is_int()
        && !index.ty().is_bool();
    (is_well_typed && index.as_int().is_none()).then_some(index)
}
