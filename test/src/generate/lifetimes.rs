//! Statements on memory that outlives a call, or that must not outlive a turn of a loop.

use super::Statement;
use super::program::{GLOBAL, Program};
use super::types::{BOOL, I32, Type};

pub const STATEMENTS: &[Statement] = &[globals, escaping_constant, alloca_in_loop];

/// A type that `lli` loads and stores rightly as it is spelled.
pub fn plain_type(p: &mut Program) -> Type {
    p.type_where(|ty| ty.lanes.is_none() || ty.bits >= 8 && ty.bits.is_power_of_two())
}

/// A function exchanges the contents of one of two variables, whose addresses may be in a third.
fn globals(p: &mut Program) {
    let ty = plain_type(p);
    let [first, second] = [(); 2].map(|()| {
        let initial = if p.one_in(4) { ty.zero() } else { p.constant(ty) };
        p.variable(1, initial)
    });
    let cell = if p.rng.bool() {
        // The table is filled here, as PoCL 7.1 loses some addresses in initialisers.
        let table = p.variable(1, format!("[2 x {GLOBAL}] zeroinitializer"));
        for (index, variable) in [&first, &second].into_iter().enumerate() {
            let entry =
                p.register(format!("getelementptr {GLOBAL}, {GLOBAL} {table}, i32 {index}"));
            p.line(format!("store {GLOBAL} {variable}, {GLOBAL} {entry}"));
        }
        let index = p.index(2);
        let entry = p.register(format!("getelementptr {GLOBAL}, {GLOBAL} {table}, {index}"));
        p.register(format!("load {GLOBAL}, {GLOBAL} {entry}"))
    } else {
        let which = p.value(BOOL);
        p.register(format!("select {which}, {GLOBAL} {first}, {GLOBAL} {second}"))
    };
    let inlining = p.inlining();
    let exchange = p.define(|name| {
        format!(
            "define internal {ty} {name}({GLOBAL} %cell, {ty} %new) {inlining} {{
  %old = load {ty}, {GLOBAL} %cell
  store {ty} %new, {GLOBAL} %cell
  ret {ty} %old
}}"
        )
    });
    let new = p.value(ty);
    let old = p.op(ty, format!("call {ty} {exchange}({GLOBAL} {cell}, {new})"));
    p.keep(old);
    for variable in [first, second] {
        let now = p.load(ty, &format!("{GLOBAL} {variable}"));
        p.keep(now);
    }
}

/// A function gives out the address of a constant, which is read after other calls have used the
/// stack. The address is the same each time.
fn escaping_constant(p: &mut Program) {
    let ty = plain_type(p);
    let [first, second] = [(); 2].map(|()| p.constant(ty));
    let table =
        p.define(|name| format!("{name} = private constant [2 x {ty}] [{first}, {second}]"));
    let inlining = p.inlining();
    let find = p.define(|name| {
        format!(
            "define internal ptr {name}(i32 %index, ptr %copy) {inlining} {{
  %address = getelementptr {ty}, ptr {table}, i32 %index
  store ptr %address, ptr %copy
  ret ptr %address
}}"
        )
    });
    let scribble = p.define(|name| {
        format!(
            "define internal void {name}() noinline {{
  %bytes = alloca [512 x i8]
  call void @llvm.memset(ptr %bytes, i8 90, i32 512, i1 true)
  ret void
}}"
        )
    });
    let index = p.below(I32, 2);
    let copy = p.register("alloca ptr");
    let returned = p.register(format!("call ptr {find}({index}, ptr {copy})"));
    p.line(format!("call void {scribble}()"));
    let stored = p.register(format!("load ptr, ptr {copy}"));
    let address = p.pick(&[&returned, &stored]);
    let value = p.load(ty, &format!("ptr {address}"));
    p.keep(value);
    let again = p.register(format!("getelementptr {ty}, ptr {table}, {index}"));
    let is_same = p.op(BOOL, format!("icmp eq ptr {address}, {again}"));
    p.keep(is_same);
}

/// Each turn of a loop passes a sum through a new variable, and frees that in one of three ways.
fn alloca_in_loop(p: &mut Program) {
    let ty = p.int_type();
    let ty = if ty.bits.is_power_of_two() && ty.bits >= 8 { ty } else { ty.scalar() };
    let inlining = p.inlining();
    let add = p.define(|name| {
        format!(
            "define internal void {name}(ptr %cell, {ty} %step) {inlining} {{
  %old = load {ty}, ptr %cell
  %new = add {ty} %old, %step
  store {ty} %new, ptr %cell
  ret void
}}"
        )
    });
    let [start, step] = p.values(ty);
    let last = p.below(I32, 5);
    let origin = p.label.clone();
    let [body, exit, sum, next] = ["body", "exit", "%sum", "%next"].map(|name| p.name(name));
    p.line(format!("br label %{body}"));
    p.enter(&body);
    let turn = p.op(I32, format!("phi i32 [0, %{origin}], [{next}, %{body}]"));
    let before = p.op(ty, format!("phi {ty} [{}, %{origin}], [{sum}, %{body}]", start.name));
    let stack = p.one_in(3).then(|| p.register("call ptr @llvm.stacksave()"));
    let has_markers = p.rng.bool();
    let cell = p.register(format!("alloca {ty}"));
    if has_markers {
        p.line(format!("call void @llvm.lifetime.start(ptr {cell})"));
    }
    p.line(format!("store {before}, ptr {cell}"));
    p.line(format!("call void {add}(ptr {cell}, {step})"));
    p.line(format!("{sum} = load {ty}, ptr {cell}"));
    if has_markers {
        p.line(format!("call void @llvm.lifetime.end(ptr {cell})"));
    }
    if let Some(stack) = stack {
        p.line(format!("call void @llvm.stackrestore(ptr {stack})"));
    }
    p.line(format!("{next} = add {turn}, 1"));
    let is_done = p.compare("eq", &turn, &last);
    p.line(format!("br {is_done}, label %{exit}, label %{body}"));
    p.enter(&exit);
    p.keep(ty.literal(sum));
}
