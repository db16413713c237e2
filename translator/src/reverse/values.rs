//! The table of what each id has become, and the ways in and out of it.

use std::borrow::Cow;

use error::Result;
use ir::{Block, Metadata, Type, Value, ValueKind};
use spirv::{Id, Inst, Op, Section};

use super::instructions::Step;
use super::spec_constants::cannot_keep;
use super::{Reverse, ensure, first_ids, invalid};

/// What an id has become. An `owner` is the only function that may use it.
#[derive(Clone, Copy)]
pub enum Entity<'c> {
    Unknown,
    /// A constant that waits for its operands.
    Pending,
    Type {
        ty: Type<'c>,
        /// How deeply it nests.
        depth: u32,
    },
    /// A constant or a variable that any function may use.
    Global(Value<'c>),
    Local {
        value: Value<'c>,
        owner: Id,
    },
    /// A constant as it is outside all functions: an operation that did not fold, or the default
    /// of a specialisation constant that is kept.
    Scratch(Value<'c>),
    /// The literal struct that an intrinsic returns, where the module has a named one.
    LiteralStruct {
        value: Value<'c>,
        owner: Id,
    },
    /// The placeholder for a result that was used before its definition.
    Placeholder {
        value: Value<'c>,
        owner: Id,
    },
    Block {
        block: Block<'c>,
        owner: Id,
    },
    /// A position in `Outline::functions`.
    Function(usize),
    Metadata(Metadata<'c>),
}

/// The entity of each id.
pub struct Values<'c> {
    entities: Vec<Entity<'c>>,
    /// Saves an allocation for each name.
    name_buffer: Vec<u8>,
}

impl<'c> Values<'c> {
    pub fn new(input: &spirv::Module) -> Self {
        Self { entities: vec![Entity::Unknown; input.bound() as usize], name_buffer: Vec::new() }
    }

    #[inline]
    pub fn get(&self, id: Id) -> Entity<'c> {
        self.entities.get(id.0 as usize).copied().unwrap_or(Entity::Unknown)
    }

    /// Sets the entity of an id that the module defines.
    #[inline]
    pub fn set(&mut self, id: Id, entity: Entity<'c>) {
        self.entities[id.0 as usize] = entity;
    }
}

/// The results that one function uses before it defines them. Some producers list a block before
/// its dominator.
#[derive(Default)]
pub struct Placeholders<'c> {
    /// How many still wait for their definitions.
    waiting: usize,
    /// Each of the others, with its definition.
    resolved: Vec<(Value<'c>, Value<'c>)>,
}

impl Placeholders<'_> {
    /// Replaces the last uses of the placeholders, at the end of the function.
    pub fn resolve(&self) -> Result<()> {
        ensure(self.waiting == 0, "an operand is an instruction that gives no value")?;
        for &(placeholder, value) in &self.resolved {
            placeholder.replace_uses(value);
        }
        let is_cyclic = self.resolved.iter().any(|(placeholder, _)| placeholder.is_used());
        ensure(!is_cyclic, "a result must not be defined as itself")
    }

    pub fn erase(self) {
        for (placeholder, _) in self.resolved {
            placeholder.erase();
        }
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// The value of an id, if it already has one that may be used here.
    #[inline]
    pub(super) fn known(&self, id: Id) -> Option<Value<'c>> {
        match self.values.get(id) {
            Entity::Local { value, owner } if self.is_in(owner) => Some(value),
            Entity::Global(value) => Some(value),
            Entity::Scratch(value) if self.body.is_none() => Some(value),
            _ => None,
        }
    }

    /// The value of an operand. Making it may add instructions at the builder's position.
    #[inline]
    pub(super) fn value(&mut self, id: Id) -> Result<Value<'c>> {
        match self.known(id) {
            Some(value) => Ok(value),
            None => self.make_value(id),
        }
    }

    /// The values of the first operands.
    #[inline]
    pub(super) fn operands<const N: usize>(&mut self, words: &[u32]) -> Result<[Value<'c>; N]> {
        let ids: [Id; N] = first_ids(words)?;
        let mut values = [self.value(ids[0])?; N];
        for (value, id) in values.iter_mut().zip(ids).skip(1) {
            *value = self.value(id)?;
        }
        Ok(values)
    }

    /// Like `value`, for a user to which a literal struct is as good as a named one.
    pub(super) fn value_or_literal_struct(&mut self, id: Id) -> Result<Value<'c>> {
        match self.values.get(id) {
            Entity::LiteralStruct { value, owner } if self.is_in(owner) => Ok(value),
            _ => self.value(id),
        }
    }

    fn make_value(&mut self, id: Id) -> Result<Value<'c>> {
        let def = self.def(id)?;
        match self.values.get(id) {
            Entity::Function(position) => return Ok(*self.reach(position)?),
            Entity::Placeholder { value, owner } if self.is_in(owner) => return Ok(value),
            Entity::LiteralStruct { value, owner } if self.is_in(owner) => {
                let ty = self.result_type(def)?;
                return self.copy_members(value, ty);
            }
            _ => {}
        }
        let is_variable = matches!(def.op(), Op::Variable | Op::UntypedVariableKHR);
        if def.op().section() == Section::Global && !is_variable && def.result_type().is_some() {
            return self.constant(id, def);
        }
        ensure(
            self.lane_pointer(id).is_none(),
            "a pointer to a lane of Booleans or odd integers can only be loaded or stored through",
        )?;
        let is_ahead = self.body.as_ref().is_some_and(|body| body.has_ahead(def));
        if !is_ahead || def.result_type().is_none() {
            return Err(invalid(format!("{id} is not a value that can be used here")));
        }
        self.placeholder(id, def)
    }

    fn placeholder(&mut self, id: Id, def: Inst<'m>) -> Result<Value<'c>> {
        let ty = self.result_type(def)?;
        ensure(ty.is_sized(), "an operand must have a size")?;
        let value = self.builder.freeze(ty.poison());
        let body = self.body_mut()?;
        body.placeholders.waiting += 1;
        let owner = body.id();
        self.values.set(id, Entity::Placeholder { value, owner });
        Ok(value)
    }

    /// Records the result of an instruction in a function, with its name and its decorations.
    pub(super) fn record(&mut self, id: Id, step: &Step<'m, 'c>, value: Value<'c>) -> Result<()> {
        if self.lane_pointer(id).is_some() {
            return Ok(());
        }
        let mut value = value;
        if value.ty() != step.ty {
            let is_literal_struct =
                value.ty().is_literal_struct() && value.ty().fields().eq(step.ty.fields());
            if !is_literal_struct {
                value = self.fit(step, value)?;
            } else if matches!(self.values.get(id), Entity::Placeholder { .. }) {
                value = self.copy_members(value, step.ty)?;
            } else {
                let value = self.name_and_decorate(id, step, value)?;
                let owner = self.body()?.id();
                self.values.set(id, Entity::LiteralStruct { value, owner });
                return Ok(());
            }
        }
        let value = self.name_and_decorate(id, step, value)?;
        self.note_volatile(id, value);
        self.define(id, value)
    }

    #[inline]
    fn name_and_decorate(
        &mut self,
        id: Id,
        step: &Step<'m, 'c>,
        value: Value<'c>,
    ) -> Result<Value<'c>> {
        if value.kind() != ValueKind::Instruction {
            self.check_constant_size(value)?;
            return Ok(value);
        }
        // An instruction that only passes an operand on must not rename it.
        if step.args.iter().take(2).any(|&operand| self.known(Id(operand)) == Some(value)) {
            return Ok(value);
        }
        self.name(id, value);
        self.decorate(step, value)
    }

    #[inline]
    fn define(&mut self, id: Id, value: Value<'c>) -> Result<()> {
        let before = self.values.get(id);
        let body = self.body_mut()?;
        if let Entity::Placeholder { value: placeholder, .. } = before {
            ensure(value != placeholder, "a result must not be defined as itself")?;
            placeholder.replace_uses(value);
            // Another id may be a copy of the placeholder, so it stays until the function ends.
            body.placeholders.resolved.push((placeholder, value));
            body.placeholders.waiting -= 1;
        }
        let owner = body.id();
        self.values.set(id, Entity::Local { value, owner });
        Ok(())
    }

    /// Checks that a value has the type that its instruction declares.
    pub(super) fn fit(&self, step: &Step<'m, 'c>, value: Value<'c>) -> Result<Value<'c>> {
        if value.ty() == step.ty {
            return Ok(value);
        }
        // Producers are loose about the storage class of pointers to functions.
        let are_pointers = value.ty().is_pointer() && step.ty.is_pointer();
        ensure(are_pointers, "the result type does not suit the operands")?;
        Ok(self.builder.to_space(value, step.ty.space().unwrap_or_default()))
    }

    /// Gives a value the `OpName` of an id.
    #[inline]
    pub(super) fn name(&mut self, id: Id, value: Value<'c>) {
        let Some(words) = self.outline.name_words(id) else { return };
        let buffer = &mut self.values.name_buffer;
        buffer.clear();
        buffer.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        value.named(buffer.split(|&byte| byte == 0).next().unwrap_or_default());
    }

    /// The number that an integer constant holds.
    pub(super) fn number(&mut self, id: Id) -> Result<u64> {
        if self.is_kept(id) {
            return Err(cannot_keep(id));
        }
        let is_constant = self.def(id)?.op().section() == Section::Global;
        let number = if is_constant { self.value(id)?.as_int() } else { None };
        number.ok_or_else(|| invalid(format!("{id} must be an integer constant")))
    }

    /// The operands of an instruction, with those of the instructions that continue it.
    pub(super) fn continued_operands(&self, inst: Inst<'m>) -> Cow<'m, [u32]> {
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
