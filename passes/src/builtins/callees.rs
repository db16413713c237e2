//! The functions that raised instructions call.
//!
//! They have no names until [`Callees::finish`], so that they never take the name of one of the
//! module's own functions.

use std::cell::RefCell;

use ir::{Builder, Convention, Function, Module, Opcode, Slot, Type, TypeKind, Value, space};
use rustc_hash::FxHashMap;

use crate::spirv_call::{Declarations, Operation, convention, mark_as_builtin};

/// Where a declaration stands in the module. This decides the order of the output, and no meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// After the functions that existed when it was first called.
    AtFirstUse,
    /// After all definitions.
    AtEnd,
}

pub struct Callees<'m, 'c> {
    module: &'m Module<'c>,
    declarations: Declarations<'m, 'c>,
    unnamed: RefCell<Vec<Unnamed<'c>>>,
}

struct Unnamed<'c> {
    function: Function<'c>,
    name: String,
    placement: Placement,
}

impl<'m, 'c> Callees<'m, 'c> {
    pub fn new(module: &'m Module<'c>) -> Self {
        Self { module, declarations: Declarations::new(module), unnamed: RefCell::default() }
    }

    /// The function that will have this name, with the attributes that suit `operation`.
    pub fn get(
        &self,
        name: String,
        ty: Type<'c>,
        operation: Operation,
        placement: Placement,
    ) -> Function<'c> {
        self.declarations.get_or_insert_with(name, ty, |name| {
            let function = self.module.add_function("", ty);
            mark_as_builtin(function);
            convention::add_attributes(function, operation);
            self.unnamed.borrow_mut().push(Unnamed { function, name: name.to_owned(), placement });
            function
        })
    }

    /// Names and orders the functions, and erases those that are not called.
    pub fn finish(self) {
        let mut in_memory = Vec::new();
        for Unnamed { function, name, placement } in self.unnamed.into_inner() {
            if !function.is_used() {
                function.erase();
            } else if is_returned_in_memory(function) {
                in_memory.push((function, name));
            } else {
                if placement == Placement::AtEnd {
                    function.move_before(None);
                }
                name_or_merge(self.module, function, &name);
            }
        }
        for (function, name) in in_memory {
            return_through_pointer(self.module, function, &name);
        }
    }
}

/// A call with its callee's attributes.
pub fn call_with_attributes<'c>(
    builder: &Builder<'c>,
    callee: Function<'c>,
    args: &[Value<'c>],
) -> Value<'c> {
    let call = builder.call(callee, args);
    call.copy_attributes(*callee);
    call
}

/// Names a declaration, or merges it with the module's own of that name.
fn name_or_merge<'c>(module: &Module<'c>, function: Function<'c>, name: &str) {
    let is_same = |known: &Function<'c>| {
        known.is_declaration()
            && known.ty() == function.ty()
            && known.value_type() == function.value_type()
            && known.convention() == function.convention()
    };
    if let Some(known) = module.function(name).filter(is_same) {
        function.replace_uses(*known);
        function.erase();
    } else {
        crate::claim_name(module, *function, name);
    }
}

/// Whether C would use `sret`: for a struct, and for more than 64 bits of arbitrary precision.
/// Only the functions of arbitrary precision have the C calling convention.
fn is_returned_in_memory(function: Function<'_>) -> bool {
    let result = function.result_type();
    result.kind() == TypeKind::Struct
        || function.convention() == Convention::C && result.scalar_bits() > 64
}

/// Replaces a function with one that returns through an `sret` pointer. A struct that is only
/// stored goes straight to its place:
///
/// ```llvm
/// %pair = call { i32, i32 } @f(i32 %a)   ; becomes
/// store { i32, i32 } %pair, ptr %p       ; call void @f(ptr sret({ i32, i32 }) %p, i32 %a)
/// ```
fn return_through_pointer<'c>(module: &Module<'c>, function: Function<'c>, name: &str) {
    let cx = module.cx();
    let result = function.result_type();
    let mut by_pointer_type = FxHashMap::default();
    for call in function.calls() {
        let store = only_store(call).filter(|_| result.is_aggregate());
        let builder = Builder::before(store.unwrap_or(call));
        let pointer = store.map_or_else(|| builder.temporary(result), |store| store.operand(1));
        let sret =
            if result.is_int() { builder.to_space(pointer, space::GENERIC) } else { pointer };
        let args: Vec<_> = std::iter::once(sret).chain(call.args()).collect();
        let callee = *by_pointer_type.entry(sret.ty()).or_insert_with(|| {
            let params: Vec<_> = args.iter().map(|arg| arg.ty()).collect();
            let callee = module.add_function("", cx.void().function(&params, false));
            callee.set_convention(function.convention());
            callee.add_attribute(Slot::Param(0), cx.type_attribute("sret", result));
            crate::claim_name(module, *callee, name);
            callee
        });
        call_with_attributes(&builder, callee, &args);
        if let Some(store) = store {
            store.erase();
            call.erase();
        } else {
            call.replace(builder.load(result, pointer));
        }
    }
    function.erase();
}

/// The plain store that is a call's only user, if nothing but casts lies between them.
fn only_store(call: Value<'_>) -> Option<Value<'_>> {
    let mut next = call.next()?;
    while next.opcode().is_some_and(Opcode::is_cast) {
        next = next.next()?;
    }
    (next.is(Opcode::Store) && !next.is_volatile() && call.only_user() == Some(next))
        .then_some(next)
}
