//! Statements that carry values through branches, loops and calls.

use super::Statement;
use super::program::Program;
use super::types::{BOOL, int};

pub const STATEMENTS: &[Statement] = &[switch, repeat, call];

/// Several cases lead straight to the phi, which so lists one predecessor more than once.
fn switch(p: &mut Program) {
    let ty = p.any_type();
    let selectors = int(p.width());
    let direct = p.value(ty);
    let base = p.value(selectors);
    let origin = p.label.clone();
    let count = if selectors.bits == 1 { 2 } else { 4 };
    // The cases differ in any two bits, and the selector may also differ in others.
    let shift = p.rng.u32(..selectors.bits.saturating_sub(1).max(1));
    let chosen = p.below(selectors, count);
    let chosen = p.binary("shl", &chosen, &selectors.splat(shift));
    let selector = if p.one_in(4) { base } else { chosen };
    let [other, join] = ["other", "join"].map(|name| p.name(name));
    let targets: Vec<_> = (0..count).map(|_| p.pick(&[&other, &join, &join])).collect();
    let case = |(number, target): (u32, &&String)| {
        let digits = format!("{:X}{}", number << (shift % 4), "0".repeat(shift as usize / 4));
        format!("{selectors} u0x{digits}, label %{target} ")
    };
    let cases: String = (0..).zip(&targets).map(case).collect();
    p.line(format!("switch {selector}, label %{other} [{cases}]"));
    p.enter(&other);
    let indirect = p.value(ty);
    p.line(format!("br label %{join}"));
    p.enter(&join);
    let edges = targets.iter().filter(|&&target| *target == join).count();
    let repeated = format!(", [{}, %{origin}]", direct.name).repeat(edges);
    let result = p.op(ty, format!("phi {ty} [{}, %{other}]{repeated}", indirect.name));
    p.keep(result);
}

/// Two phis that feed each other, and a counter of any width.
fn repeat(p: &mut Program) {
    let ty = p.int_type();
    let counters = int(p.width().max(3));
    let ([first, second], last, origin) = (p.values(ty), p.below(counters, 6), p.label.clone());
    let [body, exit] = ["body", "exit"].map(|name| p.name(name));
    let [sum, later, step] = ["%sum", "%later", "%step"].map(|name| p.name(name));
    p.line(format!("br label %{body}"));
    p.enter(&body);
    let counter = p.op(counters, format!("phi {counters} [0, %{origin}], [{step}, %{body}]"));
    p.line(format!("{later} = phi {ty} [{}, %{origin}], [{sum}, %{body}]", second.name));
    let earlier = p.op(ty, format!("phi {ty} [{}, %{origin}], [{later}, %{body}]", first.name));
    let opcode = p.pick(&["add", "sub", "xor"]);
    p.line(format!("{sum} = {opcode} {earlier}, {later}"));
    p.line(format!("{step} = add {counter}, 1"));
    let is_done = p.compare("eq", &counter, &last);
    p.line(format!("br {is_done}, label %{exit}, label %{body}"));
    p.enter(&exit);
    p.keep(earlier);
    p.keep(ty.literal(sum));
}

/// Calls a function that chooses between two aggregates.
fn call(p: &mut Program) {
    let one = p.any_type();
    let other = p.any_type();
    let pair = format!("{{{one}, [2 x {other}]}}");
    let first = p.constant(one);
    let fallback = format!("{{{first}, [2 x {other}] zeroinitializer}}");
    let callee = p.define(|name| {
        format!(
            "define internal {pair} {name}({one} %a, i1 %c, {other} %b) noinline {{
  %head = insertvalue {pair} poison, {one} %a, 0
  %whole = insertvalue {pair} %head, {other} %b, 1, 1
  %chosen = select i1 %c, {pair} %whole, {pair} {fallback}
  ret {pair} %chosen
}}"
        )
    });
    let a = p.value(one);
    let condition = p.value(BOOL);
    let b = p.value(other);
    let both = p.register(format!("call {pair} {callee}({a}, {condition}, {b})"));
    for (path, yes, no) in [("0", a, first), ("1, 1", b, other.zero())] {
        let extract = format!("extractvalue {pair} {both}, {path}");
        let result = p.spelled_op(yes.ty, extract, |p| p.select(&condition, &yes, &no));
        p.keep(result);
    }
}
