//! Types and constants, as text.

use fastrand::Rng;

use super::pick;

pub const INTEGERS: &[&str] =
    &["i32", "i32", "i32", "i64", "i64", "i8", "i16", "i1", "i24", "i128"];
pub const FLOATS: &[&str] =
    &["float", "float", "float", "double", "double", "half", "half", "bfloat"];
pub const LENGTHS: &[u32] = &[2, 2, 3, 4, 4, 4, 8, 16, 1, 5];
pub const SPACES: &[u32] = &[0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8, 9];
/// Small numbers are scopes, masks and enumerants, and the others are memory semantics.
pub const NUMBERS: &[i32] = &[0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 16, 64, 272, 514, 772, 896, -1];

const HANDLES: &[&str] = &[
    r#"target("spirv.Event")"#,
    r#"target("spirv.DeviceEvent")"#,
    r#"target("spirv.Queue")"#,
    r#"target("spirv.ReserveId")"#,
    r#"target("spirv.Sampler")"#,
    r#"target("spirv.Pipe", 0)"#,
    r#"target("spirv.Pipe", 1)"#,
    r#"target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)"#,
    r#"target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 1)"#,
    r#"target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 2)"#,
    r#"target("spirv.Image", float, 1, 1, 0, 1, 0, 0, 0)"#,
    r#"target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0)"#,
    r#"target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0)"#,
    r#"target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)"#,
];

/// The start of a module.
pub fn header(rng: &mut Rng) -> String {
    format!("target triple = \"{}\"\n", pick(&["spir64", "spir64", "spir"], rng))
}

pub fn pointer(rng: &mut Rng) -> String {
    format!("ptr addrspace({})", pick(SPACES, rng))
}

/// A scalar or a vector of integers or floats.
pub fn number(rng: &mut Rng) -> String {
    let scalar = pick(pick(&[INTEGERS, FLOATS], rng), rng);
    if rng.bool() { scalar.to_owned() } else { format!("<{} x {scalar}>", pick(LENGTHS, rng)) }
}

pub fn any(rng: &mut Rng) -> String {
    match rng.u8(..16) {
        0..=6 => number(rng),
        7..=9 => pointer(rng),
        10..=12 => pick(HANDLES, rng).to_owned(),
        13 => format!("[{} x {}]", rng.u8(..4), any(rng)),
        14 => format!("{{ {}, {} }}", any(rng), any(rng)),
        _ => match rng.u8(..3) {
            0 => "{}".to_owned(),
            1 => format!("<{{ i8, {} }}>", any(rng)),
            _ => format!("<2 x {}>", pointer(rng)),
        },
    }
}

/// A constant of a type, without the type.
pub fn constant(ty: &str, rng: &mut Rng) -> String {
    match ty {
        _ if rng.u8(..4) == 0 => pick(&["undef", "poison"], rng).to_owned(),
        "i1" => rng.bool().to_string(),
        _ if INTEGERS.contains(&ty) => pick(NUMBERS, rng).to_string(),
        _ if FLOATS.contains(&ty) => "1.0".to_owned(),
        _ if ty.starts_with("ptr") && rng.bool() => format!("inttoptr (i64 16 to {ty})"),
        _ => "zeroinitializer".to_owned(),
    }
}
