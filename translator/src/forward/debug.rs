//! Where debug information and auxiliary data enter the translation.

use ir::{Function, Opcode, Type, Value};
use spirv::{Builder, Code, Id, Op};

use super::Emitter;
use crate::debug::auxdata;
use crate::debug::lower::Host;

impl<'c> Emitter<'_, 'c> {
    /// Notes that the code of an instruction comes next.
    #[inline]
    pub(super) fn mark(&mut self, instruction: Value<'c>) {
        let Some(marks) = &mut self.marks else { return };
        marks.mark(&mut self.body.code, instruction, |value| self.body.ids.get(&value).copied());
        if instruction.is(Opcode::Alloca) {
            marks.mark_location(&mut self.body.variables, instruction);
        }
    }

    /// Hands the functions to the builder, with their debug information.
    pub(super) fn add_functions(&mut self) {
        let codes = std::mem::take(&mut self.functions);
        match self.marks.take() {
            None => {
                self.builder.reserve(codes.iter().map(Code::len).sum());
                codes.into_iter().for_each(|code| self.builder.add_function(code))
            }
            Some(marks) => {
                let mut slots: Vec<_> = self.function_slots.iter().collect();
                slots.sort_unstable_by_key(|&(_, slot)| slot);
                let functions: Vec<(Function<'c>, Code)> =
                    slots.into_iter().map(|(&function, _)| function).zip(codes).collect();
                marks.finish(self.module, functions, self.options, self);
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
        self.as_constant(|emitter| emitter.plain_constant(value)).ok()
    }

    fn object(&mut self, value: Value<'c>) -> Option<Id> {
        self.globals.get(&value).copied()
    }

    fn declares(&mut self, ty: Type<'c>) -> bool {
        let ty = self.fixed(ty);
        self.type_ids.get(ty.index()).is_some_and(Option::is_some)
    }
}
