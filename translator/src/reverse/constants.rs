//! Constants. Those that LLVM cannot have as constants become instructions: samplers and
//! cooperative matrices at each use, and operations that do not fold at the start of each function.

use error::Result;
use ir::{Block, Builder, Function, Linkage, Type, Value, ValueKind, space};
use passes::spirv_call::handle::SAMPLER_INITIALIZER;
use passes::spirv_call::name_with_result;
use rustc_hash::FxHashMap;
use spirv::{Decoration, Id, Inst, Op, Section};

use super::folding::fold_instructions;
use super::types::{is_cooperative_matrix, is_handle};
use super::values::Entity;
use super::{Reverse, at, ensure, first, first_ids, ids, invalid, limit, unimplemented};
use crate::tables::types::{PIPE_STORAGE_STRUCT, sampler_bits};

/// The most operations in one constant expression, and members in one constant, counted as a tree.
/// LLVM recurses over both, and visits a shared part as often as it occurs.
const MAX_EXPRESSION: u32 = 1 << 10;
const MAX_AGGREGATE: u32 = 1 << 26;

/// What making constants needs.
pub struct Constants<'c> {
    /// LLVM's builder needs a block even to fold. Outside all functions it gets that of a scratch
    /// function, which also takes the operations that do not fold, and is erased with them.
    scratch: Function<'c>,
    scratch_block: Block<'c>,
    /// The size of each nested constant, as a tree.
    tree_sizes: FxHashMap<Value<'c>, u32>,
}

impl<'c> Constants<'c> {
    pub fn new(module: &ir::Module<'c>) -> Self {
        let scratch = module.add_function("", module.cx().void().function(&[], false));
        Self { scratch, scratch_block: scratch.append_block(""), tree_sizes: FxHashMap::default() }
    }

    pub fn finish(self) {
        self.scratch.delete_body();
        self.scratch.erase();
    }
}

/// What is left to do for one constant of a compound.
enum Task<'m> {
    /// Schedule its operands.
    Visit(Id, Inst<'m>),
    /// Make it. Its operands are there.
    Combine(Id, Inst<'m>),
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// Gives the builder a place outside the module's functions.
    pub(super) fn go_to_scratch(&self) {
        self.builder.go_to_end(self.constants.scratch_block);
    }

    /// The value of a constant that has none yet for the current function.
    pub(super) fn constant(&mut self, id: Id, def: Inst<'m>) -> Result<Value<'c>> {
        let ty = self.result_type(def)?;
        let made = match def.op() {
            Op::ConstantSampler => self.sampler(def, ty),
            Op::ConstantComposite | Op::SpecConstantComposite if is_cooperative_matrix(ty) => {
                self.nested(|this| this.filled_matrix(def, ty))
            }
            op if is_compound(op) || self.is_call(id) => {
                self.nested(|this| this.compound_constant(id, def))
            }
            _ => self.simple_constant(id, def, ty),
        };
        made.map_err(|error| at(def, error))
    }

    /// Whether a constant is computed by the current function, since it can still be specialised.
    fn is_call(&self, id: Id) -> bool {
        self.is_kept(id) && self.body.is_some()
    }

    /// A constant that is not made of others.
    fn simple_constant(&mut self, id: Id, def: Inst<'m>, ty: Type<'c>) -> Result<Value<'c>> {
        ensure(ty.is_sized(), "a constant must have a size")?;
        let value = match def.op() {
            Op::ConstantNull => {
                ensure(has_zero(ty), "an image has no null value")?;
                ty.zero()
            }
            Op::Undef => ty.undef(),
            Op::PoisonKHR => ty.poison(),
            Op::ConstantDataKHR | Op::SpecConstantDataKHR => self.constant_data(id, def, ty)?,
            Op::ConstantPipeStorage => self.pipe_storage(id, def)?,
            Op::ConstantFunctionPointerINTEL => {
                let [function] = first_ids(def.operands())?;
                let function = self.function(function)?;
                ensure(ty.is_pointer(), "the type must be a pointer")?;
                Builder::new(self.cx).to_space(*function, ty.space().unwrap_or_default())
            }
            _ => self.scalar_constant(id, def, ty)?,
        };
        self.remember_constant(id, value);
        Ok(value)
    }

    /// A number or a Boolean: the value that was given for its `SpecId`, or else its own.
    pub(super) fn scalar_constant(&self, id: Id, def: Inst<'m>, ty: Type<'c>) -> Result<Value<'c>> {
        let spec_id = self.outline.decorations(id).literal(Decoration::SpecId);
        let specialized = spec_id.and_then(|spec_id| self.options.specialization.value(spec_id));
        match (def.op(), specialized) {
            (Op::SpecConstantTrue | Op::SpecConstantFalse, Some(bits)) => boolean(ty, bits != 0),
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => boolean(ty, true),
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => boolean(ty, false),
            (Op::SpecConstant, Some(bits)) => {
                number_from_words(ty, &[bits as u32, (bits >> 32) as u32])
            }
            (Op::Constant | Op::SpecConstant, _) => number_from_words(ty, def.operands()),
            (op, _) => Err(unimplemented(op)),
        }
    }

    fn remember_constant(&mut self, id: Id, value: Value<'c>) {
        let entity = match &self.body {
            _ if value.is_constant() && !self.is_kept(id) => Entity::Global(value),
            Some(body) => Entity::Local { value, owner: body.id() },
            None => Entity::Scratch(value),
        };
        self.values.set(id, entity);
    }

    /// A constant that is made of others. What does not fold goes to the entry block, from where
    /// it dominates every later use in the function.
    fn compound_constant(&mut self, id: Id, def: Inst<'m>) -> Result<Value<'c>> {
        let entry = match &self.body {
            Some(body) => body.function().entry(),
            None => Some(self.constants.scratch_block),
        };
        let entry = entry.ok_or_else(|| invalid("this constant is used before any block"))?;
        let in_entry = Builder::new(self.cx);
        match entry.terminator() {
            Some(terminator) => in_entry.go_before(terminator),
            None => in_entry.go_to_end(entry),
        }
        let builder = std::mem::replace(&mut self.builder, in_entry);
        let value = self.make_bottom_up(id, def);
        self.builder = builder;
        value
    }

    /// A chain of constants may be as long as the module, so this does not recurse.
    fn make_bottom_up(&mut self, root: Id, def: Inst<'m>) -> Result<Value<'c>> {
        let mut tasks = vec![Task::Visit(root, def)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Combine(id, def) => self.combine(id, def).map_err(|error| at(def, error))?,
                Task::Visit(id, _) if self.known(id).is_some() => {}
                Task::Visit(id, def) => {
                    let is_pending = matches!(self.values.get(id), Entity::Pending);
                    ensure(!is_pending, "a constant must not contain itself")?;
                    self.values.set(id, Entity::Pending);
                    tasks.push(Task::Combine(id, def));
                    tasks.extend(self.operand_visits(def)?.into_iter().rev());
                }
            }
        }
        self.value(root)
    }

    /// The constants of which a constant is made.
    pub(super) fn constant_operands(&self, def: Inst<'m>) -> Vec<Id> {
        let mut operands = Vec::new();
        if def.op() == Op::SpecConstantOp {
            self.index.for_each_operand(def, |operand| {
                if operand.kind.is_id() {
                    operands.extend(ids(operand.words).next());
                }
            });
        } else if is_compound(def.op()) {
            operands.extend(ids(&self.continued_operands(def)));
        }
        operands
    }

    /// A visit for each operand that is a compound itself.
    fn operand_visits(&self, def: Inst<'m>) -> Result<Vec<Task<'m>>> {
        let mut visits = Vec::new();
        for id in self.constant_operands(def) {
            let operand = self.def(id)?;
            let op = operand.op();
            if is_compound(op) {
                visits.push(Task::Visit(id, operand));
            } else {
                let is_constant = op == Op::Function || op.section() == Section::Global;
                ensure(is_constant, "the operands must be constants")?;
            }
        }
        Ok(visits)
    }

    fn combine(&mut self, id: Id, def: Inst<'m>) -> Result<()> {
        // One that does not fold is made again in each function that uses it.
        self.budget.spend(4)?;
        if self.is_call(id)
            && let Some(call) = self.spec_call(id, def)?
        {
            self.remember_constant(id, call);
            return Ok(());
        }
        let mut step = self.step(def)?;
        let value = match (def.op(), def.operands()) {
            (Op::SpecConstantOp, [op, args @ ..]) => {
                step.op = Op(*op);
                step.args = args;
                self.operation(&step)?.ok_or_else(|| unimplemented(step.op))?
            }
            (op, _) if op.is_replicated_constant() => self.replicate(&step)?,
            _ if is_cooperative_matrix(step.ty) => self.filled_matrix(def, step.ty)?,
            _ => self.construct(&step)?,
        };
        let mut value = self.fit(&step, value)?;
        if self.body.is_none() {
            value = fold_instructions(value).unwrap_or(value);
        }
        self.check_constant_size(value)?;
        self.remember_constant(id, value);
        Ok(())
    }

    /// Refuses a constant that is too large as a tree, and gives that size.
    pub(super) fn check_constant_size(&mut self, value: Value<'c>) -> Result<u32> {
        let (what, most) = match value.kind() {
            ValueKind::Expression => ("the size of a constant expression", MAX_EXPRESSION),
            ValueKind::Aggregate => ("the size of a constant", MAX_AGGREGATE),
            _ => {
                // Folding has looked at every lane.
                self.budget.spend(value.ty().lanes().unwrap_or(0).into())?;
                return Ok(0);
            }
        };
        if let Some(&size) = self.constants.tree_sizes.get(&value) {
            return Ok(size);
        }
        self.budget.spend(value.operand_count().into())?;
        let mut size = 1;
        for operand in value.operands() {
            size += self.check_constant_size(operand)?;
            if size > most {
                return Err(limit(what, most));
            }
        }
        self.constants.tree_sizes.insert(value, size);
        Ok(size)
    }

    pub(super) fn sampler(&mut self, def: Inst<'m>, ty: Type<'c>) -> Result<Value<'c>> {
        let bits = self.cx.const_i32(sampler_bits(first(def.operands())?));
        ensure(is_handle(ty, Op::TypeSampler), "the type must be a sampler")?;
        let function = self.declare(SAMPLER_INITIALIZER, ty, &[bits])?;
        Ok(self.builder.call(function, &[bits]))
    }

    /// A cooperative matrix with one value in all elements.
    fn filled_matrix(&mut self, def: Inst<'m>, ty: Type<'c>) -> Result<Value<'c>> {
        let [element] = self.operands(def.operands())?;
        self.call_named(&name_with_result(def.op(), ty), ty, &[element])
    }

    /// A variable that holds the packet size, the packet alignment and the capacity.
    fn pipe_storage(&mut self, id: Id, def: Inst<'m>) -> Result<Value<'c>> {
        let cx = self.cx;
        let fields = first::<3>(def.operands())?.map(|word| cx.const_i32(word));
        let ty = match cx.struct_named(PIPE_STORAGE_STRUCT) {
            Some(ty) if ty.has_members(&fields) => ty,
            _ => {
                let ty = cx.new_struct(PIPE_STORAGE_STRUCT);
                ty.set_fields(&[cx.i32(); 3], false);
                ty
            }
        };
        let global = self.module.add_global(&self.outline.name(id), ty, space::GLOBAL);
        global.set_linkage(Linkage::LinkOnceOdr);
        global.set_initializer(ty.const_aggregate(&fields));
        Ok(global.aligned(4))
    }
}

/// Whether a constant is made of others.
pub fn is_compound(op: Op) -> bool {
    matches!(op, Op::ConstantComposite | Op::SpecConstantComposite | Op::SpecConstantOp)
        || op.is_replicated_constant()
}

fn boolean(ty: Type<'_>, value: bool) -> Result<Value<'_>> {
    ensure(ty.is_bool(), "the type must be a Boolean")?;
    Ok(ty.cx().const_bool(value))
}

/// An integer or a float from its words, low first.
pub fn number_from_words<'c>(ty: Type<'c>, words: &[u32]) -> Result<Value<'c>> {
    ensure((ty.is_int() || ty.is_float()) && !words.is_empty(), "the type must be a number")?;
    let join =
        |pair: &[u32]| u64::from(pair[0]) | pair.get(1).map_or(0, |&high| u64::from(high) << 32);
    if ty.is_float() {
        Ok(ty.const_float_bits(join(words)))
    } else if words.len() <= 2 {
        Ok(ty.const_int(join(words)))
    } else {
        Ok(ty.const_words(&words.chunks(2).map(join).collect::<Vec<_>>()))
    }
}

/// Whether LLVM has a zero of this sized type.
pub fn has_zero(ty: Type<'_>) -> bool {
    !is_handle(ty, Op::TypeImage)
}
