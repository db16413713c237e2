//! Copies constants into the frames of functions.

use ir::{Builder, Function, Global, Linkage, Module, Value, ValueKind, space};
use rustc_hash::FxHashMap;

use super::Mentions;
use crate::frames::{self, SharedVariable};
use crate::legalize::compose::compose;

fn contents(constant: Global<'_>) -> Value<'_> {
    constant.initializer().expect("a private constant is a definition")
}

/// Gives each function an `alloca` for each of the constants that it uses.
pub fn copy_into_functions(constants: &[Global<'_>]) {
    replace_mentions(
        &Mentions::of(constants),
        |_| None,
        |start, _, constant| {
            let copy = start.alloca(constant.value_type(), None).aligned(constant.alignment());
            start.store(contents(constant), copy).aligned(copy.alignment());
            copy.named(constant.name_bytes())
        },
    );
}

/// Lays the constants out in one variable, which all functions of a work-item share.
pub fn share<'c>(module: &Module<'c>, constants: &[Global<'c>]) {
    let cx = module.cx();
    let alignment_of = |it: Global<'c>| it.alignment().max(module.align_of(it.value_type()));
    let mut offsets = FxHashMap::default();
    let mut size: u64 = 0;
    for &constant in constants {
        let offset = size.next_multiple_of(alignment_of(constant).into());
        offsets.insert(constant, module.size_type().const_int(offset));
        size = offset + module.size_of(constant.value_type()).max(1);
    }
    let alignment = constants.iter().map(|&constant| alignment_of(constant)).max().unwrap_or(1);
    let users = frames::with_callers(Mentions::of(constants).functions());

    // One function fills the variable for all roots. Its stores are mentions like any other.
    let signature = cx.void().function(&[cx.pointer(space::PRIVATE)], false);
    let fill = module.add_function("constants.fill", signature);
    fill.set_linkage(Linkage::Internal);
    fill.set_convention(ir::Convention::SpirFunc);
    let builder = Builder::new(cx);
    builder.go_to_end(fill.append_block(""));
    for &constant in constants {
        builder.store(contents(constant), *constant).aligned(alignment_of(constant));
    }
    builder.ret(None);

    let create = |start: &Builder<'c>| {
        let variable = start.alloca(cx.i8().array(size), None).aligned(alignment);
        start.call(fill, &[variable]);
        variable.named("constants")
    };
    let mut shared = SharedVariable::new(module, &users, "constants", &create);
    let variable_in =
        |function| if function == fill { fill.param(0) } else { Some(shared.address_in(function)) };
    replace_mentions(&Mentions::of(constants), variable_in, |start, variable, constant| {
        let variable = variable.expect("each user has the variable");
        start.gep(cx.i8(), variable, &[offsets[&constant]], true).named(constant.name_bytes())
    });
}

/// Replaces the constants in each function by what `address` builds at its start. That comes after
/// the value which `base_in` gives for the function, and may use it.
fn replace_mentions<'c>(
    mentions: &Mentions<'c>,
    mut base_in: impl FnMut(Function<'c>) -> Option<Value<'c>>,
    address: impl Fn(&Builder<'c>, Option<Value<'c>>, Global<'c>) -> Value<'c>,
) {
    let mut anchors = FxHashMap::default();
    let mut built = FxHashMap::default();
    for &(user, index) in &mentions.operands {
        let function = user.function();
        let (anchor, base) = *anchors.entry(function).or_insert_with(|| {
            let base = base_in(function);
            let after_base = base.filter(|base| base.is_instruction()).and_then(Value::next);
            let anchor = after_base.or_else(|| function.instructions().next());
            (anchor.expect("a definition has instructions"), base)
        });
        let builder = Builder::before(anchor);
        // An expression or an aggregate becomes instructions, the innermost first.
        let mut pending = vec![user.operand(index)];
        while let Some(&constant) = pending.last() {
            let is_missing = |part: &Value<'c>| {
                mentions.constants.contains(part) && !built.contains_key(&(function, *part))
            };
            if !is_missing(&constant) {
                pending.pop();
                continue;
            }
            let value = if let Some(global) = constant.as_global() {
                address(&builder, base, global)
            } else if constant.operands().any(|part| is_missing(&part)) {
                pending.extend(constant.operands().filter(is_missing));
                continue;
            } else {
                let new = |part| built.get(&(function, part)).copied().unwrap_or(part);
                rebuild(constant, &constant.operands().map(new).collect::<Vec<_>>(), anchor)
            };
            built.insert((function, constant), value);
        }
        user.set_operand(index, built[&(function, user.operand(index))]);
    }
}

/// An expression or an aggregate as instructions, with other operands.
fn rebuild<'c>(constant: Value<'c>, operands: &[Value<'c>], before: Value<'c>) -> Value<'c> {
    if constant.kind() == ValueKind::Aggregate {
        return compose(&Builder::before(before), constant.ty(), operands);
    }
    let instruction = constant.expand_before(before);
    for (index, &operand) in (0..).zip(operands) {
        instruction.set_operand(index, operand);
    }
    instruction
}
