//! Small modules with holes for types and constants, from `snippets.txt`.

use fastrand::Rng;

use super::{pick, types};

pub fn any(rng: &mut Rng) -> String {
    let snippets: Vec<_> = include_str!("snippets.txt").split("\n\n").skip(1).collect();
    let mut text = choose(pick(&snippets, rng), rng);
    let length = pick(types::LENGTHS, rng);
    let is_vector = rng.bool();
    let shaped = |scalar: &str| match is_vector {
        true => format!("<{length} x {scalar}>"),
        false => scalar.to_owned(),
    };
    let ty = types::any(rng);
    while text.contains("$C") {
        text = text.replacen("$C", &types::constant(&ty, rng), 1);
    }
    let space = format!("addrspace({})", pick(types::SPACES, rng));
    for (hole, filling) in [
        ("$T", ty),
        ("$U", types::any(rng)),
        ("$I", shaped(pick(types::INTEGERS, rng))),
        ("$J", shaped(pick(types::INTEGERS, rng))),
        ("$F", shaped(pick(types::FLOATS, rng))),
        ("$G", shaped(pick(types::FLOATS, rng))),
        ("$B", shaped("i1")),
        ("$W", shaped(&format!("ptr {space}"))),
        ("$E", pick(pick(&[types::INTEGERS, types::FLOATS], rng), rng).to_owned()),
        ("$K", pick(types::INTEGERS, rng).to_owned()),
        ("$L", length.to_string()),
        ("$P", format!("ptr {space}")),
        ("$A", space),
        ("$Q", types::pointer(rng)),
    ] {
        text = text.replace(hole, &filling);
    }
    text + "\n"
}

/// Replaces each `«a|b»` by one of its alternatives.
fn choose(snippet: &str, rng: &mut Rng) -> String {
    let mut text = String::new();
    for (position, part) in snippet.split(['«', '»']).enumerate() {
        let is_choice = position % 2 == 1;
        text += if is_choice { pick(&part.split('|').collect::<Vec<_>>(), rng) } else { part };
    }
    text
}
