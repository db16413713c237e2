//! Debug information and auxiliary data, in both directions.
//!
//! [`schema`] has a row for each kind of node, which `lower` and `raise` both walk; [`position`]
//! names single operands; and a [`Flavour`] holds what differs between the four instruction sets.
//! Nothing here can make a translation fail: what cannot be expressed is left out.

pub mod auxdata;
mod codes;
mod exact;
mod expression;
mod flavour;
pub mod lower;
mod position;
pub mod raise;
mod schema;

use flavour::Flavour;
use spirv::{Builder, Id, Op, Version, push_string};

/// What precedes the producer in an `OpModuleProcessed`.
const PRODUCER_PREFIX: &str = "Debug info producer: ";
/// The bytes that one `OpString` holds.
const MAX_STRING_BYTES: usize = 262_131;
/// The operands that one instruction holds. Longer lists are cut.
const MAX_OPERANDS: usize = 65_530;

/// Imports an instruction set.
///
/// Compatibility: a non-semantic set raises the version to 1.6 where the maximum allows that, and
/// needs `SPV_KHR_non_semantic_info` only below it. The Khronos test
/// preserve-all-function-attributes.ll checks both cases.
fn import(builder: &mut Builder, name: &str) -> Id {
    if name.starts_with("NonSemantic.") && builder.target().max_version >= Version::V1_6 {
        builder.require_version(Version::V1_6);
    }
    builder.import(name)
}

fn add_string(builder: &mut Builder, text: &str) -> Id {
    let id = builder.id();
    builder.add(Op::String, &string_words(vec![id.0], text));
    id
}

/// Appends as much of a text as one instruction holds.
fn string_words(mut words: Vec<u32>, text: &str) -> Vec<u32> {
    push_string(&mut words, &text.as_bytes()[..text.floor_char_boundary(MAX_STRING_BYTES)]);
    words
}
