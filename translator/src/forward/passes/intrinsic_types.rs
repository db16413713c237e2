//! Refuses the ill-typed intrinsics that LLVM's verifier lets through.

use error::{Error, Kind, Result};
use ir::{Function, Module, Type};
use spirv::AddressingModel;

/// Each maps the lanes of its first operand to those of its result, and is overloaded on both.
const LANEWISE: &[&str] =
    &["fptosi.sat", "fptoui.sat", "fptrunc.round", "frexp", "llrint", "llround", "lrint", "lround"];

/// Afterwards the passes can trust the types of each intrinsic.
pub fn check_intrinsic_types(module: &Module<'_>, addressing: AddressingModel) -> Result<()> {
    let address_bits = if addressing == AddressingModel::Physical32 { 32 } else { 64 };
    for function in module.functions() {
        let why = match function.intrinsic_name() {
            Some(name) if LANEWISE.contains(&name) && !has_one_shape(function) => {
                "operands and results with the same number of lanes"
            }
            Some("vector.partial.reduce.add") if !has_only(function, Type::is_int) => {
                "vectors of integers"
            }
            Some("vector.partial.reduce.fadd") if !has_only(function, Type::is_float) => {
                "vectors of floats"
            }
            // A module without a data layout was verified as if its addresses had 64 bits.
            Some("ptrmask")
                if module.data_layout().is_empty()
                    && function.params().any(|it| {
                        it.ty().scalar().int_bits().is_some_and(|bits| bits != address_bits)
                    }) =>
            {
                "a mask as wide as an address"
            }
            _ => continue,
        };
        return Err(Error::new(
            Kind::InvalidLlvmModule,
            format!("{} needs {why}", function.name()),
        ));
    }
    Ok(())
}

fn has_only<'c>(function: Function<'c>, is_wanted: fn(Type<'c>) -> bool) -> bool {
    function.params().all(|param| is_wanted(param.ty().scalar()))
}

fn has_one_shape(function: Function<'_>) -> bool {
    let result = function.result_type();
    let mut types: Vec<_> =
        if result.is_aggregate() { result.fields().collect() } else { vec![result] };
    types.extend(function.params().map(|param| param.ty()));
    types.retain(|ty| ty.scalar().is_int() || ty.scalar().is_float());
    let lanes: Vec<_> = types.into_iter().map(Type::lanes).collect();
    lanes.windows(2).all(|pair| pair[0] == pair[1])
}
