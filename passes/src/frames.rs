//! A variable that all functions of one work-item share.
//!
//! OpenCL has no private variable at program scope. So the variable lives in the frame of the
//! outermost function, the *root*, and the others get its address as a last parameter. An exported
//! function must keep its signature: it becomes a root that only calls its former body.

use ir::{Builder, Function, Linkage, Module, Opcode, Slot, Value, space};
use rustc_hash::{FxHashMap, FxHashSet};

/// The calls of a function that agree with its signature.
fn direct_calls(function: Function<'_>) -> Vec<Value<'_>> {
    let mut calls = function.calls();
    calls.retain(|call| call.call_type() == function.value_type());
    calls
}

/// Whether a function is used otherwise than in a plain call.
pub fn is_address_taken(function: Function<'_>) -> bool {
    function.drop_dead_users();
    direct_calls(function).len() != function.uses().len()
}

/// Whether a function may be called from another module, or through a pointer.
pub fn has_unseen_callers(function: Function<'_>) -> bool {
    !function.is_kernel() && (!function.linkage().is_local() || is_address_taken(function))
}

/// Whether an instruction is a call through a pointer, or one that mistakes its callee's type.
pub fn is_indirect_call(instruction: Value<'_>) -> bool {
    instruction.is(Opcode::Call)
        && instruction.callee().as_inline_asm().is_none()
        && instruction.called_function().is_none_or(|f| f.value_type() != instruction.call_type())
}

/// Whether a function has no caller that could pass it an address.
pub fn is_root(function: Function<'_>) -> bool {
    function.is_kernel() || function.value_type().is_variadic() || direct_calls(function).is_empty()
}

/// These functions and all that call them, at any depth, each once.
pub fn with_callers<'c>(functions: impl IntoIterator<Item = Function<'c>>) -> Vec<Function<'c>> {
    let mut seen = FxHashSet::default();
    let mut all: Vec<_> = functions.into_iter().filter(|&function| seen.insert(function)).collect();
    let mut next = 0;
    while let Some(&function) = all.get(next) {
        let callers = direct_calls(function).into_iter().map(Value::function);
        all.extend(callers.filter(|&caller| seen.insert(caller)));
        next += 1;
    }
    all
}

/// A builder in front of all that a function does.
pub fn at_start(function: Function<'_>) -> Builder<'_> {
    Builder::before(function.instructions().next().expect("a definition has instructions"))
}

/// The variable, as each function reaches it.
pub struct SharedVariable<'a, 'c> {
    /// The calls that pass the address on.
    pub calls: Vec<Value<'c>>,
    addresses: FxHashMap<Function<'c>, Value<'c>>,
    create: &'a dyn Fn(&Builder<'c>) -> Value<'c>,
}

impl<'a, 'c> SharedVariable<'a, 'c> {
    /// Shares a variable among `functions`, which come from [`with_callers`]. Their instructions
    /// stay, but for the calls among them; the handles of the functions do not.
    ///
    /// `create` builds and initialises the variable, at the start of each root that needs it.
    pub fn new(
        module: &Module<'c>,
        functions: &[Function<'c>],
        name: &str,
        create: &'a dyn Fn(&Builder<'c>) -> Value<'c>,
    ) -> Self {
        let mut shared = Self { calls: Vec::new(), addresses: FxHashMap::default(), create };
        let mut moved = Vec::new();
        for &old in functions.iter().filter(|&&function| !is_root(function)) {
            let stays = has_unseen_callers(old);
            let new = move_body(module, old);
            let address = new.params().last().expect("it has been added");
            shared.addresses.insert(new, address.named(name));
            if stays {
                new.named([old.name_bytes(), b".body"].concat());
                new.set_linkage(Linkage::Internal);
                call_itself(old);
            }
            moved.push((old, new, stays));
        }
        for (old, new, stays) in moved {
            for call in direct_calls(old) {
                shared.redirect(call, new);
            }
            if !stays {
                new.take_name(*old);
                old.replace_uses(*new);
                old.erase();
            }
        }
        shared
    }

    /// The variable's address in one of the functions.
    pub fn address_in(&mut self, function: Function<'c>) -> Value<'c> {
        *self.addresses.entry(function).or_insert_with(|| (self.create)(&at_start(function)))
    }

    fn redirect(&mut self, old: Value<'c>, callee: Function<'c>) {
        let args: Vec<_> = old.args().chain([self.address_in(old.function())]).collect();
        let new = Builder::before(old).call(callee, &args).copy_attachments(old).copy_flags(old);
        new.copy_attributes(old);
        allow_memory_access(new);
        old.replace(new);
        self.calls.push(new);
    }
}

/// Moves all that a function has, but its name, to a new one with one more parameter.
fn move_body<'c>(module: &Module<'c>, old: Function<'c>) -> Function<'c> {
    let mut params = old.value_type().params();
    params.push(module.cx().pointer(space::PRIVATE));
    let signature = old.result_type().function(&params, false);
    let new = module.add_function_in(old.ty().space().unwrap_or_default(), "", signature);
    new.copy_properties(*old);
    allow_memory_access(*new);
    old.attach(module.cx().metadata_kind("dbg"), None);
    new.move_before(Some(old));
    new.take_body(old);
    for (from, to) in old.params().zip(new.params()) {
        from.replace_uses(to.named(from.name_bytes()));
    }
    // A `musttail` call needs the signature of its caller.
    for call in new.instructions().filter(|instruction| instruction.is(Opcode::Call)) {
        call.drop_tail();
    }
    new
}

/// Gives an emptied function a body that passes its parameters on. The call is then redirected
/// like any other.
fn call_itself(function: Function<'_>) {
    let builder = Builder::new(function.cx());
    builder.go_to_end(function.append_block(""));
    let params: Vec<_> = function.params().collect();
    let call = builder.call(function, &params);
    let mut attributes = Vec::new();
    for slot in (0..params.len() as u32).map(Slot::Param).chain([Slot::Result]) {
        attributes.extend(function.attributes(slot).iter().map(|&attribute| (slot, attribute)));
    }
    call.add_attributes(&attributes);
    builder.ret((!call.ty().is_void()).then_some(call));
}

fn allow_memory_access(holder: Value<'_>) {
    holder.remove_attribute(Slot::Function, "memory");
    holder.remove_attribute(Slot::Function, "speculatable");
}
