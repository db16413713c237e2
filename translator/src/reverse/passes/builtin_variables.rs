//! Loads of built-in variables become calls.
//!
//! ```llvm
//! %ids = load <3 x i64>, ptr addrspace(1) @GlobalInvocationId    ; before
//! %x = call i64 @get_global_id(i32 0)                            ; after, for each lane
//! ```

use error::Result;
use ir::{Builder, Function, Global, Module, Opcode, Type, Value};
use passes::builtins::Raiser;
use passes::spirv_call::Name;
use spirv::BuiltIn;

use super::builtin_addresses;
use crate::reverse::builtins::{call_again, reusable_callee};
use crate::{Environment, ToLlvm};

/// Afterwards OpenCL's environments have no built-in variable. SPIR-V friendly IR keeps one if its
/// address is needed, or globals are wanted.
pub fn raise(module: &Module<'_>, options: &ToLlvm) -> Result<()> {
    if options.builtins_as_globals && options.environment == Environment::SpirvIr {
        return Ok(());
    }
    let mut raiser = Raiser::new(module, options.environment);
    let mut addressed = Vec::new();
    for global in module.globals() {
        let Some(builtin) = builtin_of(global) else { continue };
        Variable { module, raiser: &mut raiser, builtin, global, callee: None }.replace_loads()?;
        global.drop_dead_users();
        if !global.is_used() {
            global.erase();
        } else if options.environment != Environment::SpirvIr
            && !builtin_addresses::is_pinned(*global)
        {
            addressed.push((global, builtin));
        }
    }
    builtin_addresses::replace(module, &mut raiser, &addressed)?;
    raiser.finish();
    Ok(())
}

fn builtin_of(global: Global<'_>) -> Option<BuiltIn> {
    if !global.is_declaration() {
        return None;
    }
    Name::parse(&global.name())?.variable()
}

/// Where a pointer into a built-in variable points.
#[derive(Clone, Copy)]
enum Place<'c> {
    /// This many bytes from its start.
    Offset(i64),
    /// A lane that is chosen at run time.
    Lane(Value<'c>),
}

/// A built-in variable whose loads are being replaced.
struct Variable<'a, 'm, 'c> {
    module: &'m Module<'c>,
    raiser: &'a mut Raiser<'m, 'c>,
    builtin: BuiltIn,
    global: Global<'c>,
    /// The function that reads the variable, once the first load has found it.
    callee: Option<Function<'c>>,
}

impl<'c> Variable<'_, '_, 'c> {
    fn replace_loads(&mut self) -> Result<()> {
        let mut pointers = vec![(*self.global, Place::Offset(0))];
        let mut next = 0;
        while let Some(&(pointer, place)) = pointers.get(next) {
            next += 1;
            for used in pointer.uses().into_iter().rev().filter(|used| used.index() == 0) {
                let user = used.user();
                match user.opcode() {
                    Some(Opcode::BitCast | Opcode::AddrSpaceCast) => pointers.push((user, place)),
                    Some(Opcode::GetElementPtr) => {
                        if let Some(place) = self.advance(place, user) {
                            pointers.push((user, place));
                        }
                    }
                    Some(Opcode::Load) => {
                        if let Some(value) = self.read(place, user)? {
                            user.replace(value);
                        }
                    }
                    _ => {}
                }
            }
        }
        for (pointer, _) in pointers.into_iter().rev() {
            if pointer.is_instruction() && !pointer.is_used() {
                pointer.erase();
            }
        }
        Ok(())
    }

    /// Where a `getelementptr` leads from `place`, if that is known.
    fn advance(&self, place: Place<'c>, gep: Value<'c>) -> Option<Place<'c>> {
        let Place::Offset(offset) = place else { return None };
        if let Some(more) = self.module.constant_offset(gep) {
            return offset.checked_add(more).map(Place::Offset);
        }
        let whole = self.global.value_type();
        let indices: Vec<_> = gep.operands().skip(1).collect();
        let lane = match indices[..] {
            [lane] if gep.source_type() == whole.scalar() => lane,
            [zero, lane] if gep.source_type() == whole && zero.is_zero() => lane,
            _ => return None,
        };
        (offset == 0 && lane.ty().is_int()).then_some(Place::Lane(lane))
    }

    /// The calls that give what a load would, if it reads the variable or one of its lanes.
    fn read(&mut self, place: Place<'c>, load: Value<'c>) -> Result<Option<Value<'c>>> {
        let cx = self.module.cx();
        let whole = self.global.value_type();
        let element = whole.scalar();
        let wanted = load.ty();
        if !element.is_int() || !wanted.scalar().is_int() || wanted.len() > whole.len().max(4) {
            return Ok(None);
        }
        let stride = self.module.size_of(element) as i64;
        let lane = match place {
            Place::Offset(offset) if offset % stride == 0 => cx.const_i32((offset / stride) as u32),
            Place::Lane(lane) if !wanted.is_vector() => lane,
            _ => return Ok(None),
        };
        let builder = Builder::before(load);
        // Only the vectors of three dimensions have a function that takes the lane.
        let takes_lane = whole.lanes() == Some(3);
        if !takes_lane && wanted == whole && lane.is_zero() {
            return self.call(&builder, whole, None).map(Some);
        }
        if let Some(lanes) = wanted.lanes() {
            if !takes_lane || wanted.element() != element || !lane.is_zero() {
                return Ok(None);
            }
            let mut vector = wanted.poison();
            for index in 0..lanes.min(3) {
                let value = self.call(&builder, element, Some(cx.const_i32(index)))?;
                vector = builder.with_lane(vector, index, value);
            }
            return Ok(Some(vector));
        }
        if wanted.scalar_bits() > element.scalar_bits() {
            return Ok(None);
        }
        let value = if takes_lane {
            self.call(&builder, element, Some(builder.resize(lane, cx.i32(), false)))?
        } else if whole.is_vector() {
            builder.extract_element(self.call(&builder, whole, None)?, lane)
        } else {
            self.call(&builder, whole, None)?
        };
        Ok(Some(builder.resize(value, wanted, false)))
    }

    /// Calls the function that gives the variable, or one lane of it.
    fn call(
        &mut self,
        builder: &Builder<'c>,
        result: Type<'c>,
        lane: Option<Value<'c>>,
    ) -> Result<Value<'c>> {
        if let Some(callee) = self.callee {
            return Ok(call_again(builder, callee, lane.as_slice()));
        }
        let value = self.raiser.builtin_variable(builder, self.builtin, result, lane)?;
        self.callee = reusable_callee(value, lane.as_slice());
        Ok(value)
    }
}
