//! The address spaces that SPIR-V merges with others.

use ir::{Builder, Function, Module, Opcode, Value, space};

use super::rewrite::Omitted;

/// Afterwards code is in the private space. So that a module may do without the device's and the
/// host's spaces, they are the global one if they are omitted.
pub fn merge(module: &Module<'_>, omitted: Omitted) {
    let mut spaces: Vec<_> = (0..=space::CODE).collect();
    spaces[space::CODE as usize] = space::PRIVATE;
    if omitted.usm_spaces {
        spaces[space::DEVICE as usize] = space::GLOBAL;
        spaces[space::HOST as usize] = space::GLOBAL;
    }
    let moves = |value: Value<'_>| {
        let from = value.ty().space().unwrap_or(space::PRIVATE);
        spaces.get(from as usize).is_some_and(|&to| to != from)
    };
    let has_moving_part = |function: Function<'_>| {
        moves(*function) || function.params().chain(function.instructions()).any(moves)
    };
    if module.functions().any(has_moving_part) || module.globals().any(|global| moves(*global)) {
        module.renumber_spaces(&spaces, space::PRIVATE);
        module.rename_intrinsics();
    }
}

/// Makes an `alloca` in another space a private one, and a cast to that space.
pub fn make_private(alloca: Value<'_>) {
    let private = alloca.cx().pointer(space::PRIVATE);
    let Some(next) = alloca.next().filter(|_| alloca.ty() != private) else { return };
    let builder = Builder::before(next);
    builder.set_folding(false);
    let cast = builder.cast(Opcode::AddrSpaceCast, private.undef(), alloca.ty());
    alloca.replace_uses(cast);
    alloca.set_type(private);
    cast.set_operand(0, alloca);
}
