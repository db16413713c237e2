//! A module as a listing: a section for each function and variable that matters.

use ir::{Function, Global, Metadata, Module, Slot, Value, ValueKind, space};
use passes::spirv_call::Name;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::ExecutionMode as Mode;

use super::diff::{Line, Listing};
use super::spelling::{Shared, Spelling, filled, is_sampler, is_visible};
use super::{body, formulas, hints};
use crate::tables::metadata::{EXECUTION_MODES, SUBGROUP_SIZE};

/// The attachments of a kernel that restrict how it is run, their execution modes, and how many
/// numbers each has.
const REQUIREMENTS: [(&str, Mode, u32); 2] = [
    ("reqd_work_group_size", Mode::LocalSize, 3),
    ("intel_reqd_sub_group_size", Mode::SubgroupSize, 1),
];

/// The nodes of `!spirv.ExecutionMode`, by their kernel and mode.
type ListedModes<'c> = FxHashMap<(Value<'c>, u32), Metadata<'c>>;

/// The attributes that change how an argument or a result is passed.
const PASSING: [&str; 4] = ["byval", "sret", "signext", "zeroext"];

const CONSTRUCTORS: &str = "llvm.global_ctors";

const MEMBERS_PER_LINE: usize = 8;

/// The listings of a program before and after its round trip.
pub struct Listings {
    pub before: Listing,
    pub after: Listing,
    /// Whether the original has pointers or integers in place of some kinds of handle, as old IR
    /// does. Then both listings do.
    pub hides_handles: bool,
}

pub fn list_both(
    before: &Module<'_>,
    after: &Module<'_>,
    may_be_old: bool,
    hides_texel_signs: bool,
) -> Listings {
    let earlier: FxHashSet<_> = symbols(before).map(Value::name_bytes).collect();
    let common = symbols(after).map(Value::name_bytes).filter(|name| earlier.contains(name));
    let mut shared = Shared::default();
    shared.hides_texel_signs = hides_texel_signs;
    shared.names = common.map(<[u8]>::to_vec).collect();
    shared.samplers_as_integers = may_be_old && has_integer_samplers(before, after);
    let before_lacks_constructors = before.global(CONSTRUCTORS).is_none();
    let before = list(Spelling::new(before, &mut shared));
    shared.handles_as_pointers = may_be_old;
    let restates_modes = before_lacks_constructors && has_only_kernels_as_constructors(after);
    let mut after = list(Spelling::new(after, &mut shared));
    if restates_modes {
        after.remove(&format!("@{CONSTRUCTORS}"));
    }
    Listings { before, after, hides_handles: shared.hides_handles }
}

/// Such a list comes from the mode `Initializer`, which is compared on the SPIR-V.
fn has_only_kernels_as_constructors(module: &Module<'_>) -> bool {
    let list = module.global(CONSTRUCTORS).and_then(Global::initializer);
    let callee = |entry: Value<'_>| Some(entry.member(1)?.strip_casts().as_function()?.is_kernel());
    list.is_some_and(|list| list.operands().all(|entry| callee(entry) == Some(true)))
}

/// Whether a parameter that is an integer comes back as a sampler, or an integer is used as one.
fn has_integer_samplers(before: &Module<'_>, after: &Module<'_>) -> bool {
    before.functions().any(|function| {
        let operation = Name::of(function).map(|name| name.operation);
        if operation == Some(spirv::Op::SampledImage.into()) {
            return function.param(1).is_some_and(|sampler| sampler.ty().is_int());
        }
        let Some(later) = after.function(&function.name()) else { return false };
        let mut pairs = function.params().zip(later.params());
        pairs.any(|(old, new)| old.ty().is_int() && is_sampler(new.ty()))
    })
}

fn symbols<'c>(module: &Module<'c>) -> impl Iterator<Item = Value<'c>> + use<'c> {
    module.functions().map(|function| *function).chain(module.globals().map(|global| *global))
}

/// The variables that only instruct tools.
const BOOKKEEPING: [&str; 3] = ["llvm.used", "llvm.compiler.used", "llvm.global.annotations"];

/// Lists the definitions that can be used from outside, and all that they mention.
fn list(mut spelling: Spelling<'_, '_>) -> Listing {
    let mut roots: Vec<_> = symbols(spelling.module)
        .filter(|&symbol| is_visible(symbol) && !is_import(symbol))
        .filter(|symbol| !BOOKKEEPING.contains(&&*symbol.name()))
        .collect();
    roots.sort_by_key(|root| root.name_bytes());
    // Spelling a symbol queues it in `mentioned`.
    for root in roots {
        spelling.constant(root);
    }

    let nodes = spelling.module.named_metadata(EXECUTION_MODES).into_iter();
    let modes: ListedModes<'_> = nodes
        .filter_map(|node| Some(((node.operand(0)?.as_value()?, node.int_at(1)?), node)))
        .collect();
    let mut listing = Listing::new();
    for alias in spelling.module.aliases().filter(|&alias| is_visible(alias)) {
        let line = format!("exported alias of {}", spelling.constant(alias.operand(0)));
        listing.insert(super::spelling::symbol(alias.name_bytes()), vec![line.into()]);
    }
    while let Some(symbol) = spelling.mentioned.pop_front() {
        let mut lines = match symbol.as_function() {
            Some(function) => self::function(&mut spelling, function, &modes),
            None => {
                symbol.as_global().map(|global| variable(&mut spelling, global)).unwrap_or_default()
            }
        };
        lines.extend(formulas::list(&mut spelling, symbol));
        listing.insert(spelling.constant(symbol).to_string(), lines);
    }
    let long =
        spelling.abbreviations.iter().map(|(number, text)| format!("#{number} = {text}").into());
    listing.insert("long types and constants".to_owned(), long.collect());
    // The width of addresses means nothing in a module that has no symbols.
    if listing.len() > 1 {
        let triple = spelling.module.triple();
        let architecture = triple.split('-').next().unwrap_or_default();
        let bits = if architecture.contains("64") { 64 } else { 32 };
        listing.insert("target".to_owned(), vec![format!("{bits}-bit addresses").into()]);
    }
    listing
}

/// Whether a symbol is defined elsewhere. An `available_externally` body is only a copy.
fn is_import(symbol: Value<'_>) -> bool {
    symbol.is_declaration() || symbol.linkage() == ir::Linkage::AvailableExternally
}

fn linkage(symbol: Value<'_>) -> &'static str {
    if is_import(symbol) {
        "imported"
    } else if is_visible(symbol) {
        "exported"
    } else {
        "internal"
    }
}

fn function<'c>(
    spelling: &mut Spelling<'_, 'c>,
    function: Function<'c>,
    modes: &ListedModes<'c>,
) -> Vec<Line> {
    let is_kernel = function.is_kernel() && !is_import(*function);
    let kind = if is_kernel { "kernel" } else { "function" };
    let result = spelling.ty(function.result_type());
    let returning = passing(spelling, function, Slot::Result);
    let mut lines =
        vec![format!("{} {kind} returning {result}{returning}", linkage(*function)).into()];
    for (index, param) in (0..).zip(function.params()) {
        let ty = spelling.ty(param.ty());
        let passing = passing(spelling, function, Slot::Param(index));
        let promises = hints::parameter_promises(*function, index);
        lines.push(Line { text: format!("  %arg{index}: {ty}{passing}"), promises });
    }
    for (name, mode, count) in REQUIREMENTS {
        let newer = function.metadata(SUBGROUP_SIZE).filter(|_| name.ends_with(SUBGROUP_SIZE));
        let attached = newer.or_else(|| function.metadata(name)).map(|node| (node, 0));
        let listed = modes.get(&(*function, mode.0)).map(|&node| (node, 2));
        if is_kernel && let Some((node, first)) = attached.or(listed) {
            let sizes: Vec<_> =
                (0..count).map(|index| node.int_at(first + index).unwrap_or(1)).collect();
            lines.push(format!("  {name} {sizes:?}").into());
        }
    }
    if !is_import(*function) {
        lines.extend(body::list(spelling, function));
    }
    lines
}

/// The attributes that change how a parameter or the result is passed, each after a space.
fn passing<'c>(spelling: &mut Spelling<'_, 'c>, function: Function<'c>, slot: Slot) -> String {
    let mut text = String::new();
    for name in PASSING {
        let Some(attribute) = function.attribute(slot, name) else { continue };
        text += &match attribute.ty() {
            Some(ty) => format!(" {name}({})", spelling.ty(ty)),
            None => format!(" {name}"),
        };
    }
    text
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
        spelling.ty(filled(ty)),
        global.space(),
        body::decorations(*global)
            .iter()
            .map(|decoration| format!(", {decoration}"))
            .collect::<String>(),
    );
    // Nothing can write to the constant address space, whether or not the variable says so.
    let mut promises = Vec::new();
    if global.is_read_only()
        || global.space() == space::CONSTANT
        || body::is_decorated_constant(*global)
    {
        promises.push("constant".to_owned());
    }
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
        contents.chunks(MEMBERS_PER_LINE).map(|row| format!("  {}", row.join(", ")).into());
    [Line { text, promises }].into_iter().chain(contents).collect()
}

/// Whether a constant is listed member by member: an aggregate that is no string.
fn is_table(value: Value<'_>) -> bool {
    matches!(value.kind(), ValueKind::Aggregate | ValueKind::Data) && value.as_bytes().is_none()
}
