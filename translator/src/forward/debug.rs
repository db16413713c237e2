//! Where debug information and auxiliary data enter the translation.

use ir::{Type, Value};
use spirv::{Builder, Id, Op};

use super::Emitter;
use crate::debug::auxdata;
use crate::debug::lower::Host;

impl<'c> Emitter<'_, 'c> {
    /// Notes that the code of an instruction comes next.
    #[inline]
    pub(super) fn mark(&mut self, instruction: Value<'c>) {
        if let Some(marks) = &mut self.marks {
            self.body.mark(marks, instruction);
        }
    }

    /// Hands the functions to the builder, with their debug information.
    pub(super) fn add_functions(&mut self) {
        let functions = self.functions.take_codes();
        if let Some(marks) = self.marks.take() {
            marks.finish(self.module, functions, self.options, self);
        } else {
            self.builder.reserve(functions.iter().map(|(_, code)| code.len()).sum());
            for (_, code) in functions {
                self.builder.add_function(code);
            }
        }
        if self.options.preserve_auxdata {
            auxdata::lower(self.module, self);
        }
    }
}

impl<'c> Host<'c> for Emitter<'_, 'c> {
    fn builder(&mut self) -> &mut Builder {
        &mut self.builder
    }

    fn void(&mut self) -> Id {
        self.intern(Op::TypeVoid, &[])
    }

    fn constant(&mut self, value: Value<'c>) -> Option<Id> {
        self.plain_constant(value).ok()
    }

    fn object(&mut self, value: Value<'c>) -> Option<Id> {
        match value.as_function() {
            Some(function) => self.functions.id_of(function),
            None => self.globals.id_of(value),
        }
    }

    fn declares(&mut self, ty: Type<'c>) -> bool {
        let ty = self.fixed(ty);
        self.types.id_of(ty).is_some()
    }
}
