//! Functions that call one built-in, with types that are nearly right or quite wrong.

use fastrand::Rng;
use translator::spirv::{BuiltIn, ClOp, Op, OperandKind, Operands, Quantifier, Target};

use super::{Seeds, pick, types};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Declaration {
    pub name: String,
    pub result: String,
    pub parameters: Vec<String>,
}

/// A declaration and its caller.
pub fn any(seeds: &Seeds, rng: &mut Rng) -> String {
    let mut literals = Vec::new();
    let callee = match rng.u8(..8) {
        0..=2 => near(&seeds.declarations[rng.usize(..seeds.declarations.len())], rng),
        3 => {
            let ops: Vec<_> = ClOp::all().collect();
            let op = pick(&ops, rng);
            by_grammar(&format!("ocl_{op}"), op.operands(), true, &mut literals, rng)
        }
        4 if rng.u8(..4) == 0 => {
            let variables: Vec<_> = BuiltIn::all().collect();
            let lane = &[(OperandKind::IdScope, Quantifier::ZeroOrOne)];
            by_grammar(&format!("BuiltIn{}", pick(&variables, rng)), lane, true, &mut literals, rng)
        }
        _ => {
            // Extensions have most of the opcodes, but the core has most of the rules.
            let mut target = Target::unrestricted();
            if rng.u8(..4) != 0 {
                target.extensions = Default::default();
            }
            let takes_any = rng.u8(..16) == 0;
            let callable = |op: &Op| {
                op.is_callable() && target.permits_op(*op) && (takes_any || !is_exotic(*op))
            };
            let op = pick(&Op::all().filter(callable).collect::<Vec<_>>(), rng);
            let grammar = op.grammar().expect("each opcode of the grammar has one");
            by_grammar(&op.to_string(), grammar.operands, grammar.has_result, &mut literals, rng)
        }
    };
    caller(&callee, &literals, rng)
}

/// Whether the instruction is one of the hundreds for graphics and video, which share one fate.
fn is_exotic(op: Op) -> bool {
    let name = op.name().unwrap_or_default();
    let parts = ["NV", "AMD", "ARM", "QCOM", "Ray", "HitObject", "Avc"];
    op.is_graphics() || parts.iter().any(|part| name.contains(part))
}

/// A declaration of the test cases, often with one type changed, in one place or in all.
fn near(declaration: &Declaration, rng: &mut Rng) -> Declaration {
    let mut changed = declaration.clone();
    let mut slots: Vec<_> = changed.parameters.iter_mut().chain([&mut changed.result]).collect();
    let chosen = rng.usize(..slots.len());
    let (old, new) = (slots[chosen].clone(), types::any(rng));
    match rng.u8(..3) {
        0 => *slots[chosen] = new,
        1 => slots.into_iter().filter(|ty| **ty == old).for_each(|ty| ty.clone_from(&new)),
        _ => {}
    }
    changed
}

/// A SPIR-V call whose types come from a few, as in real signatures. The constant
/// arguments are added, each with its position, to `literals`.
fn by_grammar(
    name: &str,
    operands: Operands,
    has_result: bool,
    literals: &mut Vec<(usize, i32)>,
    rng: &mut Rng,
) -> Declaration {
    let first = if rng.bool() { types::number(rng) } else { types::any(rng) };
    let (second, pointer) = (types::any(rng), types::pointer(rng));
    let few = [&first, &first, &first, &first, &second, &pointer, "i32", "i64"];
    let mut parameters = Vec::new();
    for &(kind, quantifier) in operands {
        let count = if quantifier == Quantifier::One { 1 } else { rng.usize(..=2) };
        for _ in 0..count {
            let likely: &[i32] = match kind {
                OperandKind::IdScope if rng.u8(..8) != 0 => &[2, 3, 3],
                OperandKind::IdMemorySemantics if rng.u8(..8) != 0 => &[0, 272, 514, 772],
                _ if kind.is_id() => &[],
                _ => &types::NUMBERS[..12],
            };
            literals.extend(rng.choice(likely).map(|&number| (parameters.len(), number)));
            let is_free = kind == OperandKind::IdRef || kind.is_id() && rng.u8(..16) == 0;
            parameters.push(if is_free { pick(&few, rng) } else { "i32" }.to_owned());
        }
    }
    let results = [&first, &first, &first, &first, &second, "i32", "i1", "void"];
    let result = if has_result || rng.u8(..16) == 0 { pick(&results, rng) } else { "void" };
    let suffix = if rng.u8(..16) == 0 { pick(&["_sat", "_rtz"], rng) } else { "" };
    let name = format!("__spirv_{name}{suffix}");
    Declaration { name: format!("_Z{}{name}v", name.len()), result: result.to_owned(), parameters }
}

fn caller(callee: &Declaration, literals: &[(usize, i32)], rng: &mut Rng) -> String {
    let Declaration { name, result, parameters } = callee;
    let mut own = Vec::new();
    let mut arguments = Vec::new();
    for (position, ty) in parameters.iter().enumerate() {
        let value =
            if let Some((_, number)) = literals.iter().find(|it| it.0 == position && ty == "i32") {
                number.to_string()
            } else if rng.u8(..6) < if ty == "i32" { 4 } else { 1 } {
                types::constant(ty, rng)
            } else {
                own.push(format!("{ty} %a{position}"));
                format!("%a{position}")
            };
        arguments.push(format!("{ty} {value}"));
    }
    let call = format!("call spir_func {result} @\"{name}\"({})", arguments.join(", "));
    let body = match result.as_str() {
        "void" => format!("{call}\nret void"),
        _ => format!("%r = {call}\nret {result} %r"),
    };
    format!(
        "declare spir_func {result} @\"{name}\"({})\n\
         define spir_func {result} @caller({}) {{\n{body}\n}}\n",
        parameters.join(", "),
        own.join(", ")
    )
}
