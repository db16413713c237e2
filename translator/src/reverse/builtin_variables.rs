//! Loads of built-in variables become calls.

use error::Result;
use ir::{Builder, Function, Global, Opcode, Value};
use spirv::{BuiltIn, Decoration};

use super::builtins::{repeat, repeatable};
use super::{Reverse, at, id_of};

/// Where a pointer into a built-in variable points.
#[derive(Clone, Copy)]
enum Place<'c> {
    Offset(i64),
    /// A lane that is chosen at run time.
    Lane(Value<'c>),
}

impl<'c> Reverse<'_, 'c> {
    /// Afterwards a built-in variable is left only if its address is needed, or globals are wanted.
    pub(super) fn raise_builtin_variables(&mut self) -> Result<()> {
        for &def in &self.outline.variables {
            let builtin = self.outline.literal(id_of(def), Decoration::BuiltIn).map(BuiltIn);
            let global = self.known(id_of(def)).and_then(Value::as_global);
            let Some((builtin, global)) = builtin.zip(global) else { continue };
            if !(self.options.builtins_as_globals && self.is_spirv_ir()) {
                self.replace_loads(builtin, global).map_err(|error| at(def, error))?;
                global.drop_dead_users();
            }
            if global.is_used() || self.options.builtins_as_globals && self.is_spirv_ir() {
                global.named(format!("__spirv_BuiltIn{builtin}"));
            } else {
                self.entities[id_of(def) as usize] = super::Entity::Unknown;
                global.erase();
            }
        }
        Ok(())
    }

    fn replace_loads(&mut self, builtin: BuiltIn, global: Global<'c>) -> Result<()> {
        let mut pointers = vec![(*global, Place::Offset(0))];
        let (mut next, mut callee) = (0, None);
        while let Some(&(pointer, place)) = pointers.get(next) {
            next += 1;
            for used in pointer.uses().into_iter().rev().filter(|used| used.index() == 0) {
                let user = used.user();
                match user.opcode() {
                    Some(Opcode::BitCast | Opcode::AddrSpaceCast) => pointers.push((user, place)),
                    Some(Opcode::GetElementPtr) => {
                        pointers
                            .extend(self.advance(global, place, user).map(|place| (user, place)));
                    }
                    Some(Opcode::Load) => {
                        if let Some(value) = self.read(builtin, global, place, user, &mut callee)? {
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

    fn advance(&self, global: Global<'c>, place: Place<'c>, gep: Value<'c>) -> Option<Place<'c>> {
        let Place::Offset(offset) = place else { return None };
        if let Some(more) = self.module.constant_offset(gep) {
            return offset.checked_add(more).map(Place::Offset);
        }
        let (whole, indices) = (global.value_type(), gep.operands().skip(1).collect::<Vec<_>>());
        let lane = match indices[..] {
            [lane] if gep.source_type() == whole.scalar() => lane,
            [zero, lane] if gep.source_type() == whole && zero.is_zero() => lane,
            _ => return None,
        };
        (offset == 0 && lane.ty().is_int()).then_some(Place::Lane(lane))
    }

    /// The calls that give what a load would, if it reads the variable or one of its lanes.
    fn read(
        &mut self,
        builtin: BuiltIn,
        global: Global<'c>,
        place: Place<'c>,
        load: Value<'c>,
        callee: &mut Option<Function<'c>>,
    ) -> Result<Option<Value<'c>>> {
        let (whole, wanted, builder) = (global.value_type(), load.ty(), Builder::before(load));
        let (element, cx) = (whole.scalar(), self.cx);
        if !element.is_int() || !wanted.scalar().is_int() || wanted.len() > whole.len().max(4) {
            return Ok(None);
        }
        let stride = self.module.size_of(element) as i64;
        let lane = match place {
            Place::Offset(offset) if offset % stride == 0 => cx.const_i32((offset / stride) as u32),
            Place::Lane(lane) if !wanted.is_vector() => lane,
            _ => return Ok(None),
        };
        // Only the vectors of three dimensions have a function for each lane.
        let has_index = whole.lanes() == Some(3);
        let mut call = |ty, index: Option<Value<'c>>| match *callee {
            Some(callee) => Ok(repeat(&builder, callee, index.as_slice())),
            None => self
                .raiser
                .builtin_variable(&builder, builtin, ty, index)
                .inspect(|&value| *callee = repeatable(value, index.as_slice())),
        };
        Ok(Some(match wanted.lanes() {
            _ if !has_index && wanted == whole && lane.is_zero() => call(whole, None)?,
            Some(lanes) if has_index && wanted.element() == element && lane.is_zero() => {
                let mut vector = wanted.poison();
                for index in 0..lanes.min(3) {
                    let value = call(element, Some(cx.const_i32(index)))?;
                    vector = builder.with_lane(vector, index, value);
                }
                vector
            }
            None if wanted.scalar_bits() <= element.scalar_bits() => {
                let value = match whole.is_vector() {
                    true if has_index => {
                        call(element, Some(builder.resize(lane, cx.i32(), false)))?
                    }
                    true => builder.extract_element(call(whole, None)?, lane),
                    false => call(whole, None)?,
                };
                builder.resize(value, wanted, false)
            }
            _ => return Ok(None),
        }))
    }
}
