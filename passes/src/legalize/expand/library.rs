//! The functions of the C library that compilers call unasked, and that no driver has.

use ir::IntPredicate::{Eq, Ne};
use ir::{Builder, Function, Linkage, Type, Value};

use super::site::{Pending, Site};
use crate::legalize::legalizer::Legalizer;

/// Builds the body for these parameters, and returns the result.
type Body = for<'c> fn(&Site<'_, 'c>, &[Value<'c>], Type<'c>) -> Value<'c>;

/// Each name, with its result and its parameters: `p` is a pointer, `i` an integer.
const FUNCTIONS: [(&str, &str, Body); 9] = [
    ("memcmp", "ippi", |site, args, ty| compare(site, args, Some(args[2]), End::AtLimit, ty)),
    ("bcmp", "ippi", |site, args, ty| compare(site, args, Some(args[2]), End::AtLimit, ty)),
    ("strncmp", "ippi", |site, args, ty| compare(site, args, Some(args[2]), End::AtZero, ty)),
    ("strcmp", "ipp", |site, args, ty| compare(site, args, None, End::AtZero, ty)),
    ("strlen", "ip", length),
    ("memchr", "ppii", find),
    ("memcpy", "pppi", |site, args, _| transfer(site, "memcpy", args[0], args[1], args[2])),
    ("memmove", "pppi", |site, args, _| transfer(site, "memmove", args[0], args[1], args[2])),
    ("memset", "ppii", |site, args, _| {
        transfer(site, "memset", args[0], site.resize(args[1], site.cx().i8(), false), args[2])
    }),
];

/// Afterwards each of these functions that the module only declared has an internal definition.
pub fn define_library_functions(legalizer: &Legalizer<'_, '_>) {
    for (name, kinds, body) in FUNCTIONS {
        let function = legalizer.module.function(name).filter(|it| it.is_declaration());
        let Some(function) = function.filter(|&it| has_signature(it, kinds)) else { continue };
        function.set_linkage(Linkage::Internal);
        // What describes a declaration may not stand on a definition.
        function.attach(function.cx().metadata_kind("dbg"), None);
        let builder = Builder::new(function.cx());
        builder.go_to_end(function.append_block("entry"));
        let ty = function.result_type();
        let ret = builder.ret(Some(ty.poison()));
        let params: Vec<_> = function.params().collect();
        ret.set_operand(0, body(&Site::new(legalizer, &Pending::default(), ret), &params, ty));
    }
}

fn has_signature(function: Function<'_>, kinds: &str) -> bool {
    let result = function.result_type();
    let params = function.value_type().params();
    let kind = |ty: &Type<'_>| match ty.int_bits() {
        Some(16..) => 'i',
        _ if ty.is_pointer() => 'p',
        _ => '?',
    };
    [result].iter().chain(&params).map(kind).eq(kinds.chars())
        && (result.is_int() || result == params[0])
        && !function.value_type().is_variadic()
}

fn byte_at<'c>(site: &Site<'_, 'c>, start: Value<'c>, index: Value<'c>) -> Value<'c> {
    site.load(site.cx().i8(), site.offset(start, index, true))
}

#[derive(PartialEq)]
enum End {
    AtLimit,
    /// At a zero byte, or at the limit if there is one.
    AtZero,
}

/// The difference of the first two bytes that differ, or zero.
fn compare<'c>(
    site: &Site<'_, 'c>,
    args: &[Value<'c>],
    limit: Option<Value<'c>>,
    end: End,
    ty: Type<'c>,
) -> Value<'c> {
    let limit = limit.unwrap_or(site.module.size_type().all_ones());
    let [difference] = site.if_then(site.is_nonzero(limit), [ty.zero()], || {
        let [_, difference] = site.do_while(None, [limit.ty().zero(), ty.zero()], |[index, _]| {
            let [left, right] =
                [0, 1].map(|side| site.resize(byte_at(site, args[side], index), ty, false));
            let next = site.add(index, index.ty().const_int(1));
            let mut goes_on = site.and(site.icmp(Eq, left, right), site.icmp(Ne, next, limit));
            if end == End::AtZero {
                goes_on = site.and(goes_on, site.is_nonzero(left));
            }
            ([next, site.sub(left, right)], goes_on)
        });
        [difference]
    });
    difference
}

fn length<'c>(site: &Site<'_, 'c>, args: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let [length] = site.do_while(None, [ty.all_ones()], |[previous]| {
        let index = site.add(previous, ty.const_int(1));
        ([index], site.is_nonzero(byte_at(site, args[0], index)))
    });
    length
}

/// The address of the first such byte, or null.
fn find<'c>(site: &Site<'_, 'c>, args: &[Value<'c>], ty: Type<'c>) -> Value<'c> {
    let wanted = site.resize(args[1], site.cx().i8(), false);
    let limit = args[2];
    let [found] = site.if_then(site.is_nonzero(limit), [ty.zero()], || {
        let [_, found] = site.do_while(None, [limit.ty().zero(), ty.zero()], |[index, _]| {
            let is_found = site.icmp(Eq, byte_at(site, args[0], index), wanted);
            let found = site.select(is_found, site.offset(args[0], index, true), ty.zero());
            let next = site.add(index, index.ty().const_int(1));
            ([next, found], site.and(site.not(is_found), site.icmp(Ne, next, limit)))
        });
        [found]
    });
    found
}

fn transfer<'c>(
    site: &Site<'_, 'c>,
    intrinsic: &str,
    to: Value<'c>,
    from: Value<'c>,
    size: Value<'c>,
) -> Value<'c> {
    site.intrinsic(intrinsic, site.cx().void(), &[to, from, size, site.cx().const_bool(false)]);
    to
}
