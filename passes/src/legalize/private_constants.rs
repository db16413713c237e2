//! Takes constants out of address space 0, where SPIR-V has only a function's own variables.

use ir::{Builder, Function, Global, Opcode, Slot, Use, Value, space};
use rustc_hash::{FxHashMap, FxHashSet};

use super::legalizer::Legalizer;

/// Up to this many bytes, a copy in each function is as good as constant memory.
const MAX_COPIED_BYTES: u64 = 64;

/// Afterwards a constant is in address space 0 only if its address outlives a function.
pub fn relocate(legalizer: &Legalizer<'_, '_>) {
    for global in legalizer.module.globals().filter(|&global| is_private_constant(global)) {
        global.drop_dead_users();
        let Some(uses) = derived_uses(global) else { continue };
        let is_large = legalizer.module.size_of(global.value_type()) > MAX_COPIED_BYTES;
        if is_large && global.is_used() && uses.iter().all(|&used| only_reads(used)) {
            move_to_constant_memory(legalizer, global);
        } else if !uses.iter().any(|&used| needs_the_global(used)) {
            copy_into_functions(global);
        }
    }
}

fn is_private_constant(global: Global<'_>) -> bool {
    global.space() == space::PRIVATE
        && global.is_read_only()
        && !global.is_declaration()
        && global.section() != "llvm.metadata"
        && !global.name_bytes().starts_with(b"llvm.")
        && !global.has_attribute(Slot::Function, "VCGlobalVariable")
}

/// The uses of the address and of those computed from it, if all are in instructions.
fn derived_uses(global: Global<'_>) -> Option<Vec<Use<'_>>> {
    use Opcode::{AddrSpaceCast, BitCast, Freeze, GetElementPtr, InsertValue, Phi, Select};
    let mut uses = global.uses();
    let mut seen = FxHashSet::default();
    let mut next = 0;
    while let Some(user) = uses.get(next).map(|used| used.user()) {
        let opcode = user.opcode().filter(|_| user.is_instruction())?;
        let derives = [GetElementPtr, BitCast, AddrSpaceCast, Phi, Select, Freeze, InsertValue];
        if derives.contains(&opcode) && seen.insert(user) {
            uses.extend(user.uses());
        }
        next += 1;
    }
    Some(uses)
}

fn intrinsic_of(user: Value<'_>) -> &'static str {
    user.called_function().and_then(Function::intrinsic_name).unwrap_or_default()
}

fn only_reads(used: Use<'_>) -> bool {
    let user = used.user();
    user.is(Opcode::Load)
        || (user.is(Opcode::GetElementPtr) && user.ty().is_pointer())
        || (intrinsic_of(user) == "memcpy" && used.index() == 1)
}

/// Whether a copy that ends with the function would not serve this use.
fn needs_the_global(used: Use<'_>) -> bool {
    let user = used.user();
    let is_stored_outside = user.is(Opcode::Store)
        && used.index() == 0
        && !user.operand(1).strip_casts().is(Opcode::Alloca);
    let escapes = user.is(Opcode::Ret) || is_stored_outside;
    // The emitter reads the text of an annotation from the global.
    let is_annotation = matches!(
        intrinsic_of(user),
        "annotation" | "ptr.annotation" | "var.annotation" | "codeview.annotation"
    );
    is_annotation || (escapes && !user.function().is_kernel())
}

fn move_to_constant_memory<'c>(legalizer: &Legalizer<'_, 'c>, old: Global<'c>) {
    let new = legalizer.module.add_global("", old.value_type(), space::CONSTANT);
    new.copy_properties(*old);
    new.set_read_only(true);
    if let Some(contents) = old.initializer() {
        new.set_initializer(contents);
    }
    new.move_before(Some(old));
    new.take_name(*old);
    // The address space is part of the type of each derived address, so those are built again.
    let mut pending = vec![(*old, *new)];
    let mut replaced = Vec::new();
    while let Some((from, to)) = pending.pop() {
        for used in from.uses() {
            let user = used.user();
            if user.is(Opcode::GetElementPtr) {
                let builder = Builder::before(user);
                builder.set_folding(false);
                let indices: Vec<_> = user.operands().skip(1).collect();
                let address = builder.gep(user.source_type(), to, &indices, user.is_in_bounds());
                pending.push((user, address));
                replaced.push(user);
                continue;
            }
            user.set_operand(used.index(), to);
            if user.is(Opcode::Call) {
                super::expand::call_matching_overload(legalizer, user);
                replaced.push(user);
            }
        }
    }
    for instruction in replaced.into_iter().rev() {
        instruction.erase();
    }
    old.erase();
}

/// Gives each function that uses the constant an `alloca` with its contents.
fn copy_into_functions(global: Global<'_>) {
    let Some(contents) = global.initializer() else { return };
    let mut copies = FxHashMap::default();
    for used in global.uses() {
        let function = used.user().function();
        let copy = *copies.entry(function).or_insert_with(|| {
            let first = function.instructions().next().expect("a function has instructions");
            let builder = Builder::before(first);
            let copy = builder.alloca(contents.ty(), None).aligned(global.alignment());
            builder.store(contents, copy).aligned(copy.alignment());
            copy.named(global.name_bytes())
        });
        used.user().set_operand(used.index(), copy);
    }
    global.erase();
}
