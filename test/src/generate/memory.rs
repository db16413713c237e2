//! Statements on variables, tables, vectors of pointers, blocks of bytes and atomics.

use super::Statement;
use super::program::{GLOBAL, Program};
use super::types::{BOOL, I8, Type, float, int};

pub const STATEMENTS: &[Statement] =
    &[variable, table, masked, gather_or_scatter, transfer, atomic, atomic];

/// A struct that holds a value of type `ty` as field 2, behind fields that move it.
fn record(p: &mut Program, ty: Type) -> (Type, String, [&'static str; 2]) {
    let head = int(p.width());
    let between = p.pick(&["[0 x i32]", "[0 x i64]", "[3 x i8]"]);
    let brackets = p.pick(&[["{", "}"], ["{", "}"], ["<{", "}>"]]);
    (head, format!("{head}, {between}, {ty}"), brackets)
}

/// Stores to fields of an array of structs, which may be outside the entry block.
fn variable(p: &mut Program) {
    let ty = p.any_type();
    let (head, fields, [open, close]) = record(p, ty);
    let record = format!("{open}{fields}{close}");
    let array = p.register(format!("alloca [3 x {record}]"));
    let index = p.index(3);
    let addresses = [(2, ty), (0, head)].map(|(field, ty)| {
        let path = format!("[3 x {record}], ptr {array}, i32 0, {index}, i32 {field}");
        let address = format!("ptr {}, align 1", p.register(format!("getelementptr {path}")));
        let value = p.value(ty);
        p.store(&value, &address);
        (field, ty, address)
    });
    let address = p.register(format!("getelementptr {record}, ptr {array}, {index}"));
    let loaded = p.register(format!("load {record}, ptr {address}, align 1"));
    for (field, ty, address) in addresses {
        let extract = format!("extractvalue {record} {loaded}, {field}");
        let result = p.spelled_op(ty, extract, |p| p.load_bits(ty, &address));
        p.keep(result);
    }
}

fn table(p: &mut Program) {
    let ty = p.any_type();
    let (head, fields, [open, close]) = record(p, ty);
    let record = format!("{open}{fields}{close}");
    let between = fields.split(", ").nth(1);
    let between = between.expect("a record has three fields");
    let length = p.rng.u32(1..6);
    let space = p.pick(&[0, 0, 2]);
    let contents: Vec<_> = (0..length).map(|_| p.constant(ty)).collect();
    let row = |last| {
        format!("{record} {open}{}, {between} zeroinitializer, {last}{close}", p.constant(head))
    };
    let rows = contents.iter().map(row).collect::<Vec<_>>().join(", ");
    let table = p.define(|name| {
        format!("{name} = private addrspace({space}) constant [{length} x {record}] [{rows}]")
    });
    let index = p.index(length);
    let pointer = format!("ptr addrspace({space})");
    let address = p.register(format!("getelementptr {record}, {pointer} {table}, {index}, i32 2"));
    let result = p.spelled_op(ty, format!("load {ty}, {pointer} {address}, align 1"), |p| {
        (0..).zip(&contents).fold(ty.zero(), |earlier, (row, value)| {
            let is_here = p.compare("eq", &index, &index.ty.splat(row));
            p.select(&is_here, value, &earlier)
        })
    });
    p.keep(result);
}

/// A vector whose lanes each have an address.
fn addressable_vector(p: &mut Program) -> Type {
    p.type_where(|ty| ty.lanes.is_some() && ty.bits >= 8 && ty.bits.is_power_of_two())
}

/// Copies some of the input to new output, and returns its offset there.
fn scratch(p: &mut Program, bytes: u32) -> u32 {
    let offset = p.reserve(bytes);
    let start = p.address("%out", offset);
    p.line(format!("call void @llvm.memcpy({start}, {GLOBAL} %in, i32 {bytes}, i1 false)"));
    offset
}

/// Works on a variable, since two of the intrinsics take no other address space.
fn masked(p: &mut Program) {
    let ty = addressable_vector(p);
    let ([before, values], mask) = (p.values(ty), p.value(ty.of(BOOL)));
    let cell = format!("ptr {}", p.register(format!("alloca {ty}")));
    p.line(format!("store {before}, {cell}"));
    let result = match p.pick(&["load", "expandload", "store", "compressstore"]) {
        name if name.ends_with("load") => {
            p.op(ty, format!("call {ty} @llvm.masked.{name}({cell}, {mask}, {values})"))
        }
        name => {
            p.line(format!("call void @llvm.masked.{name}({values}, {cell}, {mask})"));
            p.op(ty, format!("load {ty}, {cell}"))
        }
    };
    p.keep(result);
}

fn gather_or_scatter(p: &mut Program) {
    let ty = addressable_vector(p);
    let values = p.value(ty);
    let mask = p.value(ty.of(BOOL));
    let element = ty.scalar();
    let offset = scratch(p, 4 * ty.bits / 8);
    let start = p.address("%out", offset);
    let bits = p.pick(&[3, 8, 32, 64]);
    let indices = p.below(ty.of(int(bits)), 4);
    let pointers = format!("<{} x {GLOBAL}>", ty.count());
    let addresses = p.register(format!("getelementptr {element}, {start}, {indices}"));
    let addresses = format!("{pointers} align 1 {addresses}");
    if p.rng.bool() {
        return p.line(format!("call void @llvm.masked.scatter({values}, {addresses}, {mask})"));
    }
    let result = p.op(ty, format!("call {ty} @llvm.masked.gather({addresses}, {mask}, {values})"));
    p.keep(result);
}

fn transfer(p: &mut Program) {
    let offset = scratch(p, 64);
    let [to, from] = [(); 2].map(|()| offset + p.rng.u32(..24));
    let to = p.address("%out", to);
    let bits = p.pick(&[32, 64]);
    let size = p.below(int(bits), 41);
    let (name, source) = match p.rng.u8(..5) {
        0 => ("memcpy", p.address("%in", 3)),
        1 | 2 => ("memset", p.value(I8).to_string()),
        _ => ("memmove", p.address("%out", from)),
    };
    let is_volatile = p.one_in(4);
    p.line(format!("call void @llvm.{name}({to}, {source}, {size}, i1 {is_volatile})"));
}

const INTEGER_ATOMICS: &[&str] = &[
    "load",
    "store",
    "cmpxchg",
    "cmpxchg",
    "xchg",
    "add",
    "sub",
    "and",
    "nand",
    "or",
    "xor",
    "max",
    "min",
    "umax",
    "umin",
    "uinc_wrap",
    "udec_wrap",
    "usub_cond",
    "usub_sat",
];
const FLOAT_ATOMICS: &[&str] =
    &["load", "store", "xchg", "fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum"];

fn atomic(p: &mut Program) {
    let ty = p.pick(&[I8, int(16), int(32), int(64), float(32), float(64)]);
    let (size, [old, operand]) = (ty.bits / 8, p.values(ty));
    let offset = scratch(p, 16) + size * p.rng.u32(..16 / size);
    let cell = p.address("%out", offset);
    p.line(format!("store {old}, {cell}"));
    let operation = p.pick(if ty.is_float { FLOAT_ATOMICS } else { INTEGER_ATOMICS });
    let scope = p.pick(&["", "syncscope(\"device\") ", "syncscope(\"workgroup\") "]);
    let ordering = format!("{scope}{}", p.pick(&["monotonic", "seq_cst"]));
    let results = match operation {
        "load" => vec![p.op(ty, format!("load atomic {ty}, {cell} {ordering}, align {size}"))],
        "store" => {
            p.line(format!("store atomic {operand}, {cell} {ordering}, align {size}"));
            p.line(format!("fence {scope}acq_rel"));
            Vec::new()
        }
        "cmpxchg" => {
            let expected = if p.rng.bool() { old } else { p.value(ty) };
            let pair =
                p.register(format!("cmpxchg {cell}, {expected}, {operand} {ordering} acquire"));
            let members = [(0, ty), (1, BOOL)].into_iter();
            members
                .map(|(at, to)| p.op(to, format!("extractvalue {{{ty}, i1}} {pair}, {at}")))
                .collect()
        }
        _ => vec![p.op(ty, format!("atomicrmw {operation} {cell}, {operand} {ordering}"))],
    };
    for result in results {
        p.keep(result);
    }
    if ty.is_float {
        // The cell may hold any NaN, or either zero.
        let mut now = p.op(ty, format!("load {ty}, {cell}"));
        if matches!(operation, "fmax" | "fmin") {
            now = super::floats::without_signed_zero(p, &now);
        }
        p.keep(now);
        p.line(format!("store {}, {cell}", ty.zero()));
    }
}
