//! A module as a listing: a section for each function and variable that matters.

use ir::{Function, Global, Module, Slot, Value, ValueKind, space};
use rustc_hash::FxHashSet;

use super::diff::{Line, Listing};
use super::spelling::{Shared, Spelling, is_visible};
use super::{body, hints};

/// The attachments of a kernel that restrict how it is run.
const REQUIREMENTS: [(&str, u32); 2] =
    [("reqd_work_group_size", 3), ("intel_reqd_sub_group_size", 1)];

/// The attributes that change how an argument or a result is passed.
const PASSING: [&str; 4] = ["byval", "sret", "signext", "zeroext"];

const MEMBERS_PER_LINE: usize = 8;

/// The listings of a program before and after its round trip.
pub struct Listings {
    pub before: Listing,
    pub after: Listing,
    /// Whether the original has pointers in place of images, samplers and other handles, as old
    /// IR does. Then both listings do.
    pub hides_handles: bool,
}

pub fn list_both(before: &Module<'_>, after: &Module<'_>, may_be_old: bool) -> Listings {
    let earlier: FxHashSet<_> = symbols(before).map(Value::name_bytes).collect();
    let common = symbols(after).map(Value::name_bytes).filter(|name| earlier.contains(name));
    let mut shared = Shared::default();
    shared.names = common.map(<[u8]>::to_vec).collect();
    let before = list(Spelling::new(before, &mut shared));
    shared.handles_as_pointers = may_be_old && !shared.has_handles;
    let after = list(Spelling::new(after, &mut shared));
    Listings { before, after, hides_handles: shared.handles_as_pointers && shared.has_handles }
}

fn symbols<'c>(module: &Module<'c>) -> impl Iterator<Item = Value<'c>> + use<'c> {
    module.functions().map(|function| *function).chain(module.globals().map(|global| *global))
}

/// The variables that only instruct tools.
const BOOKKEEPING: [&str; 3] = ["llvm.used", "llvm.compiler.used", "llvm.global.annotations"];

/// Lists the definitions that can be used from outside, and all that they mention.
fn list(mut spelling: Spelling<'_, '_>) -> Listing {
    let mut roots: Vec<_> = symbols(spelling.module)
        .filter(|&it| is_visible(it) && !is_import(it) && !BOOKKEEPING.contains(&&*it.name()))
        .collect();
    roots.sort_by_key(|root| root.name_bytes());
    roots.into_iter().for_each(|root| drop(spelling.constant(root)));

    let mut listing = Listing::new();
    for alias in spelling.module.aliases().filter(|&alias| is_visible(alias)) {
        let line = format!("exported alias of {}", spelling.constant(alias.operand(0)));
        listing.insert(super::spelling::symbol(alias.name_bytes()), vec![line.into()]);
    }
    while let Some(symbol) = spelling.mentioned.pop_front() {
        let lines = match symbol.as_function() {
            Some(function) => self::function(&mut spelling, function),
            None => symbol.as_global().map(|it| variable(&mut spelling, it)).unwrap_or_default(),
        };
        listing.insert(spelling.constant(symbol).to_string(), lines);
    }
    let long =
        spelling.abbreviations.iter().map(|(number, text)| format!("#{number} = {text}").into());
    listing.insert("long types and constants".to_owned(), long.collect());
    if listing.len() > 1 {
        let bits = if spelling.module.triple().split('-').take(1).any(|it| it.contains("64")) {
            64
        } else {
            32
        };
        listing.insert("target".to_owned(), vec![format!("{bits}-bit addresses").into()]);
    }
    listing
}

/// A body that is only a copy of another module's counts as none.
fn is_import(symbol: Value<'_>) -> bool {
    symbol.is_declaration() || symbol.linkage() == ir::Linkage::AvailableExternally
}

fn linkage(symbol: Value<'_>) -> &'static str {
    match is_visible(symbol) {
        _ if is_import(symbol) => "imported",
        true => "exported",
        false => "internal",
    }
}

fn function<'c>(spelling: &mut Spelling<'_, 'c>, function: Function<'c>) -> Vec<Line> {
    let kind = if function.is_kernel() && !is_import(*function) { "kernel" } else { "function" };
    let result = spelling.ty(function.result_type());
    let passing = |spelling: &mut Spelling<'_, 'c>, slot| -> String {
        let attributes = PASSING.iter().filter_map(|name| function.attribute(slot, name));
        let spell = |it: ir::Attribute<'c>| match it.ty() {
            Some(ty) => format!(" {}({})", it.name(), spelling.ty(ty)),
            None => format!(" {}", it.name()),
        };
        attributes.map(spell).collect()
    };
    let returning = passing(spelling, Slot::Result);
    let mut lines =
        vec![format!("{} {kind} returning {result}{returning}", linkage(*function)).into()];
    for (index, param) in (0..).zip(function.params()) {
        let (ty, passing) = (spelling.ty(param.ty()), passing(spelling, Slot::Param(index)));
        let promises = hints::parameter_promises(*function, index);
        lines.push(Line { text: format!("  %arg{index}: {ty}{passing}"), promises });
    }
    for (name, count) in REQUIREMENTS {
        if let Some(node) = function.metadata(name).filter(|_| kind == "kernel") {
            let sizes: Vec<_> = (0..count).map(|index| node.int_at(index).unwrap_or(1)).collect();
            lines.push(format!("  {name} {sizes:?}").into());
        }
    }
    if !is_import(*function) {
        lines.extend(body::list(spelling, function));
    }
    lines
}

fn variable<'c>(spelling: &mut Spelling<'_, 'c>, global: Global<'c>) -> Vec<Line> {
    let ty = global.value_type();
    let alignment = match global.alignment() {
        0 => spelling.module.align_of(ty),
        stated => stated,
    };
    let text = format!(
        "{} variable {}, addrspace({}), align {alignment}{}",
        linkage(*global),
        spelling.ty(ty),
        global.space(),
        body::decorations(*global).iter().map(|it| format!(", {it}")).collect::<String>(),
    );
    // Nothing can write to the constant address space, whether or not the variable says so.
    let is_read_only = global.is_read_only() || global.space() == space::CONSTANT;
    let mut promises: Vec<_> = is_read_only.then(|| "constant".to_owned()).into_iter().collect();
    let contents = match global.initializer().filter(|_| !is_import(*global)) {
        None => Vec::new(),
        Some(value) if value.is_undef() => {
            promises.push("undefined contents".to_owned());
            vec![spelling.constant(ty.zero())]
        }
        Some(value) if is_table(value) => spelling.members(value),
        Some(value) => vec![spelling.constant(value)],
    };
    let contents =
        contents.chunks(MEMBERS_PER_LINE).map(|it| format!("  {}", it.join(", ")).into());
    [Line { text, promises }].into_iter().chain(contents).collect()
}

fn is_table(value: Value<'_>) -> bool {
    matches!(value.kind(), ValueKind::Aggregate | ValueKind::Data) && value.as_bytes().is_none()
}
