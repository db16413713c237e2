//! The values that `--spec-const` gives to specialisation constants.

use std::collections::HashMap;

use translator::Result;
use translator::spirv::{FloatFormat, Module, Specialization};

use crate::usage;

const TYPES: [(&str, u32); 8] = [
    ("i1", 1),
    ("i8", 8),
    ("i16", 16),
    ("i32", 32),
    ("i64", 64),
    ("f16", 16),
    ("f32", 32),
    ("f64", 64),
];

/// One `id:type:value`.
#[derive(Debug)]
pub struct Assignment {
    text: String,
    id: u32,
    type_name: &'static str,
    width: u32,
    bits: u64,
}

pub fn parse(list: &str) -> Result<Vec<Assignment>> {
    list.split_whitespace().map(assignment).collect()
}

fn assignment(text: &str) -> Result<Assignment> {
    let [id, ty, value] = text.split(':').collect::<Vec<_>>()[..] else {
        return Err(usage(format!(
            "Error: Invalid format of -spec-const option: \"{text}\". \
             Expected format: -spec-const \"<id1:type1:value1 id2:type2:value2 ...>\""
        )));
    };
    let invalid = |part: &str, why: String| {
        usage(format!("Error: Invalid {part} for '-spec-const' option! In \"{text}\": {why}"))
    };
    let id = id
        .parse()
        .map_err(|_| invalid("id", format!("\"{id}\" must be a 32-bit unsigned integer")))?;
    let &(type_name, width) = TYPES.iter().find(|(name, _)| *name == ty).ok_or_else(|| {
        let names = TYPES.map(|(name, _)| name).join(", ");
        invalid("type", format!("\"{ty}\" - is not allowed type. Allowed types are: {names}"))
    })?;
    let format = FloatFormat::of_width(width).filter(|_| ty.starts_with('f'));
    let bits = match (format, value.strip_prefix("0x").or_else(|| value.strip_prefix("0X"))) {
        (Some(_), Some(digits)) => u64::from_str_radix(digits, 16).ok(),
        (Some(format), None) => format.parse_decimal(value),
        (None, _) => value.parse().ok(),
    };
    let bits = bits.filter(|bits| bits.unbounded_shr(width) == 0).ok_or_else(|| {
        let kind = if format.is_some() { "floating point" } else { "integer" };
        invalid("value", format!("can't convert \"{value}\" to {width}-bit {kind} number"))
    })?;
    Ok(Assignment { text: text.to_owned(), id, type_name, width, bits })
}

/// Records the values, if the module has a constant of the same size for each.
pub fn apply(
    assignments: &[Assignment],
    module: &Module,
    choices: &mut Specialization,
) -> Result<()> {
    if assignments.is_empty() {
        return Ok(());
    }
    let widths: HashMap<u32, u32> =
        module.spec_constants().iter().map(|found| (found.spec_id, found.width)).collect();
    for Assignment { text, id, type_name, width, bits } in assignments {
        let found = widths.get(id).ok_or_else(|| {
            usage(format!(
                "Error: CL_INVALID_SPEC_ID. \"{text}\": There is no specialization constant with id = {id} in the SPIR-V module."
            ))
        })?;
        let size = width.div_ceil(8);
        let expected = found.div_ceil(8);
        if size != expected {
            return Err(usage(format!(
                "Error: CL_INVALID_VALUE. In \"{text}\": Size of type {type_name} ({size} bytes) does not \
                 match the size of the specialization constant in the module ({expected} bytes)"
            )));
        }
        choices.set(*id, *bits);
    }
    Ok(())
}
