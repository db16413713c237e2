//! Statements that forbid an optimiser something: `freeze`, traps and barriers. A translation that
//! forgets one is often right until it is optimised.

use super::lifetimes::plain_type;
use super::program::Program;
use super::types::{BOOL, I8, I32, I64, int};
use super::{BARRIER, GROUP_SIZE, Statement};

pub const STATEMENTS: &[Statement] = &[frozen_overflow, frozen_poison, checked_call];

/// An extreme number overflows by one. Whatever the frozen result is, it is not more extreme; but
/// an optimiser that sees the flag and no `freeze` concludes that it is.
fn frozen_overflow(p: &mut Program) {
    let ty = int(p.width().max(2));
    let one = p.resize("zext", &I8.literal("%first"), ty);
    let sign = p.binary("shl", &one, &ty.splat(ty.bits - 1));
    let (opcode, beyond, extreme) = match p.rng.u8(..4) {
        0 => ("add nsw", "sgt", p.binary("xor", &sign, &ty.splat(-1))),
        1 => ("sub nsw", "slt", sign),
        2 => ("add nuw", "ugt", p.binary("sub", &ty.zero(), &one)),
        _ => ("shl nuw", "ugt", p.binary("sub", &ty.zero(), &one)),
    };
    let inlining = p.inlining();
    let overflow = format!("{opcode} {ty} %number, 1");
    let poison = if p.one_in(3) {
        let helper = p.define(|name| {
            format!(
                "define internal {ty} {name}({ty} %number) {inlining} {{
  %result = {overflow}
  ret {ty} %result
}}"
            )
        });
        p.op(ty, format!("call {ty} {helper}({extreme})"))
    } else {
        p.binary(opcode, &extreme, &ty.splat(1))
    };
    let frozen = p.op(ty, format!("freeze {poison}"));
    let is_beyond = p.compare(beyond, &frozen, &extreme);
    p.keep(is_beyond);
}

/// A frozen value is the same at each use, so mixing it in twice changes nothing.
fn frozen_poison(p: &mut Program) {
    let ty = p.int_type();
    let [value, other] = p.values(ty);
    let source = match p.rng.u8(..5) {
        0 => ty.literal("poison"),
        1 => ty.literal("undef"),
        2 => p.binary("shl", &value, &other),
        3 => p.binary("mul nsw nuw", &value, &other),
        _ => p.binary("or disjoint", &value, &other),
    };
    let frozen = p.spelled_op(ty, format!("freeze {source}"), |_| ty.zero());
    let mix = p.define(|name| {
        format!(
            "define internal {ty} {name}({ty} %a, {ty} %b) noinline {{
  %mixed = xor {ty} %a, %b
  ret {ty} %mixed
}}"
        )
    });
    let call = format!("call {ty} {mix}({value}, {frozen})");
    let mixed = p.spelled_op(ty, call, |p| p.binary("xor", &value, &frozen));
    let result = p.binary("xor", &mixed, &frozen);
    p.keep(result);
}

/// A bounds check, some calls deep. If it fails, the rest of the program's output stays zero.
fn checked_call(p: &mut Program) {
    let ty = p.any_type();
    let trap = p.pick(&["@llvm.trap()", "@llvm.ubsantrap(i8 1)"]);
    let inlining = p.inlining();
    let mut callee = p.define(|name| {
        format!(
            "define internal {ty} {name}(i32 %index, {ty} %value) {inlining} {{
  %fits = icmp ult i32 %index, 2
  br i1 %fits, label %good, label %bad
bad:
  call void {trap}
  unreachable
good:
  ret {ty} %value
}}"
        )
    });
    for _ in 0..p.rng.u8(..3) {
        let inlining = p.inlining();
        callee = p.define(|name| {
            format!(
                "define internal {ty} {name}(i32 %index, {ty} %value) {inlining} {{
  %result = call {ty} {callee}(i32 %index, {ty} %value)
  ret {ty} %result
}}"
            )
        });
    }
    let index = p.below(I32, 3);
    let value = p.value(ty);
    let call = format!("call {ty} {callee}({index}, {value})");
    let result = p.spelled_op(ty, call.clone(), |p| {
        p.line(call);
        value
    });
    p.keep(result);
    p.keep(I8.literal("%first"));
}

/// The work-items of a group pass values round through local memory, with a barrier that is some
/// calls deep. The same branch stands before and after the call, which invites an optimiser to copy
/// the call into both arms, where the work-items no longer meet.
pub fn exchange(p: &mut Program) {
    let ty = plain_type(p);
    let cells = p.variable(3, format!("[{GROUP_SIZE} x {ty}] undef"));
    let mut wait = format!("call spir_func void {BARRIER}(i32 1)");
    for _ in 0..p.rng.u8(1..4) {
        let inlining = p.inlining();
        let helper = p.define(|name| {
            format!(
                "define internal void {name}() convergent {inlining} {{\n  {wait}\n  ret void\n}}"
            )
        });
        wait = format!("call void {helper}()");
    }
    let id = I64.literal("%id");
    let distance = I64.splat(p.rng.u32(1..GROUP_SIZE));
    let neighbour = p.binary("xor", &id, &distance);
    let [own, others] = [&id, &neighbour].map(|index| {
        let cell = p.register(format!("getelementptr {ty}, ptr addrspace(3) {cells}, {index}"));
        format!("ptr addrspace(3) {cell}")
    });
    let is_odd = p.cast("trunc", &id, BOOL);
    let [usual, special] = p.values(ty);

    p.store(&usual, &own);
    p.when(&is_odd, |p| p.line(format!("store volatile {special}, {own}")));
    p.line(&wait);
    p.when(&is_odd, |p| p.output(&I8.literal("%first")));
    let received = p.load(ty, &others);
    p.keep(received);
}
