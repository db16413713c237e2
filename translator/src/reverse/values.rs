//! The table of what each id has become, and the ways in and out of it.

use std::borrow::Cow;

use error::Result;
use ir::{Block, Metadata, Type, Value, ValueKind};
use spirv::{Inst, Op, Section};

use super::{Reverse, ensure, first, invalid, limit};

/// The owner of a value that any function may use.
pub const EVERYWHERE: u32 = 0;
/// The most operations in one constant expression, and members in one constant, counted as a tree.
/// LLVM recurses over both, and visits a shared part as often as it occurs.
const MAX_EXPRESSION: u32 = 1 << 10;
const MAX_AGGREGATE: u32 = 1 << 26;

/// What an id has become. An owner is the id of the function that may use it.
#[derive(Clone, Copy)]
pub enum Entity<'c> {
    Unknown,
    /// A constant that waits for its operands.
    Pending,
    Type {
        ty: Type<'c>,
        depth: u32,
    },
    Value {
        value: Value<'c>,
        owner: u32,
    },
    /// The literal struct that an intrinsic returns, where the module has a named one.
    Literal {
        value: Value<'c>,
        owner: u32,
    },
    /// A stand-in for a result that was used before its definition.
    Forward {
        value: Value<'c>,
        owner: u32,
    },
    Block {
        block: Block<'c>,
        owner: u32,
    },
    /// A position in `Reverse::functions`.
    Function(usize),
    Metadata(Metadata<'c>),
}

impl<'m, 'c> Reverse<'m, 'c> {
    #[inline]
    pub(super) fn entity(&self, id: u32) -> Entity<'c> {
        self.entities.get(id as usize).copied().unwrap_or(Entity::Unknown)
    }

    /// The value of an id, if it has one already that the current function may use.
    #[inline]
    pub(super) fn known(&self, id: u32) -> Option<Value<'c>> {
        match self.entity(id) {
            Entity::Value { value, owner } if owner == self.body.id || owner == EVERYWHERE => {
                Some(value)
            }
            _ => None,
        }
    }

    /// The value of an operand. Making it may add instructions at the builder's position.
    #[inline]
    pub(super) fn value(&mut self, id: u32) -> Result<Value<'c>> {
        self.known(id).map_or_else(|| self.make_value(id), Ok)
    }

    #[inline]
    pub(super) fn values<const N: usize>(&mut self, ids: &[u32]) -> Result<[Value<'c>; N]> {
        let ids: [u32; N] = first(ids)?;
        let mut values = [self.value(ids[0])?; N];
        for (value, id) in values.iter_mut().zip(ids).skip(1) {
            *value = self.value(id)?;
        }
        Ok(values)
    }

    /// Like `value`, for a user to which a literal struct is as good as a named one.
    pub(super) fn members_of(&mut self, id: u32) -> Result<Value<'c>> {
        match self.entity(id) {
            Entity::Literal { value, owner } if owner == self.body.id => Ok(value),
            _ => self.value(id),
        }
    }

    fn make_value(&mut self, id: u32) -> Result<Value<'c>> {
        let def = self.def(id)?;
        match self.entity(id) {
            Entity::Function(function) => return self.reach(function).map(|function| *function),
            Entity::Forward { value, owner } if owner == self.body.id => return Ok(value),
            Entity::Literal { value, owner } if owner == self.body.id => {
                let ty = self.result_type(def)?;
                return self.copy_members(value, ty);
            }
            _ => {}
        }
        let is_variable = matches!(def.op(), Op::Variable | Op::UntypedVariableKHR);
        if def.op().section() == Section::Global && !is_variable && def.result_type().is_some() {
            return self.constant(def);
        }
        ensure(
            !self.body.lanes.contains_key(&id),
            "a pointer to a lane of Booleans or odd integers can only be loaded or stored through",
        )?;
        let is_ahead = (self.body.next..self.body.end).contains(&def.offset());
        if !is_ahead || def.result_type().is_none() {
            return Err(invalid(format!("%{id} is not a value that can be used here")));
        }
        // Some producers list a block before its dominator.
        let ty = self.result_type(def)?;
        ensure(ty.is_sized(), "an operand must have a size")?;
        let value = self.builder.freeze(ty.poison());
        self.entities[id as usize] = Entity::Forward { value, owner: self.body.id };
        self.body.unresolved += 1;
        Ok(value)
    }

    /// Records a result of the current function.
    #[inline]
    pub(super) fn define(&mut self, id: u32, value: Value<'c>) -> Result<()> {
        let entity = Entity::Value { value, owner: self.body.id };
        if let Entity::Forward { value: stand_in, .. } =
            std::mem::replace(&mut self.entities[id as usize], entity)
        {
            ensure(value != stand_in, "a result must not be defined as itself")?;
            stand_in.replace_uses(value);
            // Another id may be a copy of the stand-in, so it stays until the function ends.
            self.body.stand_ins.push((stand_in, value));
            self.body.unresolved -= 1;
        }
        Ok(())
    }

    /// Refuses a constant that is too large as a tree, and gives that size.
    pub(super) fn weigh(&mut self, value: Value<'c>) -> Result<u32> {
        let (what, most) = match value.kind() {
            ValueKind::Expression => ("the size of a constant expression", MAX_EXPRESSION),
            ValueKind::Aggregate => ("the size of a constant", MAX_AGGREGATE),
            // Folding has looked at every lane.
            _ => return self.spend(value.ty().lanes().unwrap_or(0).into()).map(|()| 0),
        };
        if let Some(&weight) = self.weights.get(&value) {
            return Ok(weight);
        }
        self.spend(value.operand_count().into())?;
        let mut weight = 1;
        for operand in value.operands() {
            weight += self.weigh(operand)?;
            if weight > most {
                return Err(limit(what, most));
            }
        }
        self.weights.insert(value, weight);
        Ok(weight)
    }

    /// Gives a value the `OpName` of an id.
    #[inline]
    pub(super) fn name(&mut self, id: u32, value: Value<'c>) {
        let Some(words) = self.outline.name_words(id) else { return };
        self.name_buffer.clear();
        self.name_buffer.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        value.named(self.name_buffer.split(|&byte| byte == 0).next().unwrap_or_default());
    }

    /// The number that an integer constant holds.
    pub(super) fn number(&mut self, id: u32) -> Result<u64> {
        let is_constant = self.def(id)?.op().section() == Section::Global;
        let number = if is_constant { self.value(id)?.as_int() } else { None };
        number.ok_or_else(|| invalid(format!("%{id} must be an integer constant")))
    }

    /// The operands of an instruction, with those of the instructions that continue it.
    pub(super) fn all_operands(&self, inst: Inst<'m>) -> Cow<'m, [u32]> {
        let continuation = match inst.op() {
            Op::CompositeConstruct => Some(Op::CompositeConstructContinuedINTEL),
            op => op.continuation(),
        };
        let mut operands = Cow::Borrowed(inst.operands());
        let rest = self.index.module().instructions_from(inst.end());
        for next in rest.take_while(|next| Some(next.op()) == continuation) {
            operands.to_mut().extend(next.operands());
        }
        operands
    }
}
