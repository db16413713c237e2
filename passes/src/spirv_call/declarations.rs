//! Declaring functions by name, once for each type.

use std::cell::RefCell;

use ir::{Builder, Convention, Function, Module, Slot, Type, Value};
use rustc_hash::FxHashMap;

use super::{Call, Operation};

/// The functions that a pass has declared. One name can stand for several, as a mangled name does
/// not hold every type; LLVM then numbers the later ones.
///
/// None of these functions may be erased while this is in use.
pub struct Declarations<'m, 'c> {
    module: &'m Module<'c>,
    known: RefCell<FxHashMap<(String, Type<'c>), Function<'c>>>,
}

impl<'m, 'c> Declarations<'m, 'c> {
    pub fn new(module: &'m Module<'c>) -> Self {
        Self { module, known: RefCell::default() }
    }

    /// Writes the SPIR-V call for an operation. See [`Call::of_values`] for how pointers are spelled.
    pub fn call(
        &self,
        builder: &Builder<'c>,
        operation: impl Into<Operation>,
        result: Type<'c>,
        args: &[Value<'c>],
    ) -> Value<'c> {
        self.write(builder, Call::of_values(operation, result, args))
    }

    /// Writes the SPIR-V call for an instruction that has suffixes, or spellings of its own.
    pub fn write(&self, builder: &Builder<'c>, mut call: Call<'c>) -> Value<'c> {
        let callee = self.builtin(call.symbol(), call.function_type());
        builder.call(callee, &call.values())
    }

    /// The declaration of this name and type. A new one is `spir_func nounwind`.
    pub fn builtin(&self, name: String, ty: Type<'c>) -> Function<'c> {
        self.function(name, ty, mark_as_builtin)
    }

    /// The declaration of this name and type. `set_up` runs if it is new to the module.
    pub fn function(
        &self,
        name: String,
        ty: Type<'c>,
        set_up: impl FnOnce(Function<'c>),
    ) -> Function<'c> {
        self.get_or_insert_with(name, ty, |name| match self.module.function(name) {
            Some(found) if found.is_declaration() && found.value_type() == ty => found,
            _ => {
                let function = self.module.add_function("", ty);
                crate::claim_name(self.module, *function, name);
                set_up(function);
                function
            }
        })
    }

    /// The function that `declare` gave when this name and type were first asked for.
    pub fn get_or_insert_with(
        &self,
        name: String,
        ty: Type<'c>,
        declare: impl FnOnce(&str) -> Function<'c>,
    ) -> Function<'c> {
        let key = (name, ty);
        if let Some(&function) = self.known.borrow().get(&key) {
            return function;
        }
        let function = declare(&key.0);
        self.known.borrow_mut().insert(key, function);
        function
    }
}

pub(crate) fn mark_as_builtin(function: Function<'_>) {
    function.set_convention(Convention::SpirFunc);
    function.add_flag(Slot::Function, "nounwind");
}
