//! Refuses the ill-typed intrinsics that LLVM's verifier lets through.

use error::{Error, Kind, Result};
use ir::{Function, Module, Type, TypeKind};
use spirv::AddressingModel;

/// Each maps the lanes of its first operand to those of its result, and is overloaded on both.
const LANEWISE: &[&str] =
    &["fptosi.sat", "fptoui.sat", "fptrunc.round", "frexp", "llrint", "llround", "lrint", "lround"];

/// Each is overloaded on numbers or pointers, and LLVM lets those be vectors.
const ON_SCALARS: &[&str] = &[
    "convert.to.fp16",
    "get.active.lane.mask",
    "invariant.end",
    "invariant.start",
    "load.relative",
    "memcpy",
    "memcpy.inline",
    "memmove",
    "memset",
    "memset.inline",
    "objectsize",
    "prefetch",
    "ptr.annotation",
    "var.annotation",
];

/// The position of a count or a stride, among operands that may be vectors.
const SCALAR_COUNTS: &[(&str, u32)] = &[
    ("experimental.memset.pattern", 2),
    ("experimental.vp.strided.load", 1),
    ("experimental.vp.strided.store", 2),
];

/// The prefixes of the operations below. The longer of two that overlap comes first.
const FOR_ANY_VECTOR: &[&str] =
    &["vector.reduce.", "vector.partial.reduce.", "vp.reduce.", "vp.", "experimental."];

const ON_INTEGERS: &str = "add sub mul sdiv udiv srem urem and or xor shl lshr ashr smax smin umax \
    umin abs bswap bitreverse ctpop ctlz cttz fshl fshr sadd.sat uadd.sat ssub.sat usub.sat \
    cttz.elts";

const ON_FLOATS: &str = "fadd fsub fmul fdiv frem fneg fabs sqrt fma fmuladd copysign minnum \
    maxnum minimum maximum fmin fmax fminimum fmaximum ceil floor round roundeven roundtozero rint \
    nearbyint is.fpclass";

/// Afterwards the passes can trust the types of each intrinsic.
pub fn check_intrinsic_types(module: &Module<'_>, addressing: AddressingModel) -> Result<()> {
    let address_bits = if addressing == AddressingModel::Physical32 { 32 } else { 64 };
    for function in module.functions() {
        let why = match function.intrinsic_name() {
            Some(name) if LANEWISE.contains(&name) && !has_one_shape(function) => {
                "operands and results with the same number of lanes"
            }
            Some(name)
                if ON_SCALARS.contains(&name)
                    && function.params().any(|it| it.ty().is_vector()) =>
            {
                "scalar operands"
            }
            Some(name) if has_vector_count(name, function) => "a scalar count or stride",
            Some("convert.from.fp16" | "vp.cttz.elts") if function.result_type().is_vector() => {
                "a scalar result"
            }
            Some("vector.partial.reduce.fadd")
                if function.params().any(|it| it.ty().is_float()) =>
            {
                "vectors"
            }
            Some(name) if let Some(kind) = lacking_elements(name, function) => kind,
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

/// What an operation that LLVM declares for any vector needs, if it has other elements.
fn lacking_elements(name: &str, function: Function<'_>) -> Option<&'static str> {
    let element = function.param(0)?.ty().scalar();
    // A scalable vector is well typed, and is refused later by its own name.
    if element.kind() == TypeKind::Other {
        return None;
    }
    if name.starts_with("vector.partial.reduce.") && function.param(1)?.ty().scalar() != element {
        return Some("one type of element");
    }
    if name.starts_with("experimental.vector.histogram.") {
        let is_increment = function.param(1)?.ty().is_int();
        return (!element.is_pointer() || !is_increment).then_some("pointers and one integer");
    }
    if matches!(name, "vp.lrint" | "vp.llrint") {
        let result = function.result_type();
        let has_same_lanes = function.param(0)?.ty().lanes() == result.lanes();
        let fits = element.is_float() && result.scalar().is_int() && has_same_lanes;
        return (!fits).then_some("floats, and as many integers in its result");
    }
    let operation = FOR_ANY_VECTOR.iter().find_map(|prefix| name.strip_prefix(prefix))?;
    let is_among = |names: &str| names.split_whitespace().any(|name| name == operation);
    if is_among(ON_INTEGERS) && !element.is_int() {
        Some("integers")
    } else if is_among(ON_FLOATS) && !element.is_float() {
        Some("floats")
    } else {
        None
    }
}

fn has_vector_count(name: &str, function: Function<'_>) -> bool {
    let row = SCALAR_COUNTS.iter().find(|row| row.0 == name);
    let count = row.and_then(|&(_, position)| function.param(position));
    count.is_some_and(|count| count.ty().is_vector())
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
