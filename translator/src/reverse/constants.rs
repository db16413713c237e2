//! Constants. Those that LLVM cannot have as constants become instructions: samplers and
//! cooperative matrices at each use, and operations that do not fold at the start of each function.

use error::Result;
use ir::{Builder, Linkage, Type, TypeKind, Value, space};
use passes::builtins::mangle;
use spirv::{Decoration, Inst, Op, Section};

use super::instructions::Step;
use super::types::is_cooperative;
use super::values::{EVERYWHERE, Entity};
use super::{Reverse, at, ensure, first, id_of, invalid, unimplemented};
use crate::tables::types::{PIPE_STORAGE_STRUCT, SAMPLER_INITIALIZER, sampler_bits};

impl<'m, 'c> Reverse<'m, 'c> {
    /// The value of a constant that has none yet for the current function.
    pub(super) fn constant(&mut self, def: Inst<'m>) -> Result<Value<'c>> {
        let ty = self.result_type(def)?;
        let made = match def.op() {
            Op::ConstantSampler => self.sampler(def, ty),
            Op::ConstantComposite | Op::SpecConstantComposite if is_cooperative(ty) => {
                self.nested(|this| this.filled_matrix(def, ty))
            }
            Op::ConstantComposite | Op::SpecConstantComposite | Op::SpecConstantOp => {
                self.nested(|this| this.compound(def))
            }
            _ => self.plain(def, ty).inspect(|&value| {
                self.entities[id_of(def) as usize] = Entity::Value { value, owner: EVERYWHERE };
            }),
        };
        made.map_err(|error| at(def, error))
    }

    fn plain(&mut self, def: Inst<'m>, ty: Type<'c>) -> Result<Value<'c>> {
        ensure(ty.is_sized(), "a constant must have a size")?;
        let chosen = self.outline.literal(id_of(def), Decoration::SpecId);
        let chosen = chosen.and_then(|spec_id| self.options.specialization.value(spec_id));
        let truth = |value| {
            ensure(ty.is_bool(), "the type must be a Boolean").map(|()| self.cx.const_bool(value))
        };
        match (def.op(), chosen) {
            (Op::SpecConstantTrue | Op::SpecConstantFalse, Some(bits)) => truth(bits != 0),
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => truth(true),
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => truth(false),
            (Op::SpecConstant, Some(bits)) => number(ty, &[bits as u32, (bits >> 32) as u32]),
            (Op::Constant | Op::SpecConstant, _) => number(ty, def.operands()),
            (Op::ConstantNull, _) => {
                ensure(has_zero(ty), "an image has no null value").map(|()| ty.zero())
            }
            (Op::Undef, _) => Ok(ty.undef()),
            (Op::ConstantPipeStorage, _) => self.pipe_storage(def),
            (Op::ConstantFunctionPointerINTEL, _) => {
                let function = self.function(first::<1>(def.operands())?[0])?;
                let space = ty.space().filter(|_| ty.is_pointer());
                let space = space.ok_or_else(|| invalid("the type must be a pointer"))?;
                Ok(Builder::new(self.cx).to_space(*function, space))
            }
            (op, _) => Err(unimplemented(op)),
        }
    }

    /// A constant that is made of others. A chain of them may be as long as the module.
    fn compound(&mut self, root: Inst<'m>) -> Result<Value<'c>> {
        let (hoisting, entry) = (Builder::new(self.cx), self.body.function.entry());
        let entry = entry.ok_or_else(|| invalid("this constant is used before any block"))?;
        entry
            .terminator()
            .map_or_else(|| hoisting.go_to_end(entry), |last| hoisting.go_before(last));
        let builder = std::mem::replace(&mut self.builder, hoisting);
        let mut pending = vec![(root, false)];
        let mut run = || {
            while let Some((def, is_ready)) = pending.pop() {
                let id = id_of(def);
                if is_ready {
                    self.combine(def).map_err(|error| at(def, error))?;
                } else if self.known(id).is_none() {
                    let was = std::mem::replace(&mut self.entities[id as usize], Entity::Pending);
                    ensure(!matches!(was, Entity::Pending), "a constant must not contain itself")?;
                    pending.push((def, true));
                    pending.extend(
                        self.compound_operands(def)?.into_iter().rev().map(|def| (def, false)),
                    );
                }
            }
            self.value(id_of(root))
        };
        let value = run();
        self.builder = builder;
        value
    }

    fn compound_operands(&self, def: Inst<'m>) -> Result<Vec<Inst<'m>>> {
        let mut ids = Vec::new();
        match def.op() {
            Op::SpecConstantOp => self.index.for_each_operand(def, |operand| {
                ids.extend(operand.words.first().filter(|_| operand.kind.is_id()));
            }),
            _ => ids = self.all_operands(def).into_owned(),
        }
        let mut compounds = Vec::new();
        for id in ids {
            let operand = self.def(id)?;
            match operand.op() {
                Op::ConstantComposite | Op::SpecConstantComposite | Op::SpecConstantOp => {
                    compounds.push(operand);
                }
                Op::Function => {}
                op => ensure(op.section() == Section::Global, "the operands must be constants")?,
            }
        }
        Ok(compounds)
    }

    fn combine(&mut self, def: Inst<'m>) -> Result<()> {
        let mut step = self.step(def)?;
        let value = match (def.op(), def.operands()) {
            (Op::SpecConstantOp, [op, args @ ..]) => {
                (step.op, step.args) = (Op(*op), args);
                self.operation(&step)?.ok_or_else(|| unimplemented(step.op))?
            }
            _ if is_cooperative(step.ty) => self.filled_matrix(def, step.ty)?,
            _ => self.construct(&step)?,
        };
        let value = self.fit(&step, value)?;
        self.weigh(value)?;
        self.spend(4)?;
        let owner = if value.is_constant() { EVERYWHERE } else { self.body.id };
        self.entities[step.id as usize] = Entity::Value { value, owner };
        Ok(())
    }

    pub(super) fn sampler(&mut self, def: Inst<'m>, ty: Type<'c>) -> Result<Value<'c>> {
        let bits = self.cx.const_i32(sampler_bits(first(def.operands())?));
        ensure(ty.name() == "spirv.Sampler", "the type must be a sampler")?;
        let function = self.declare(SAMPLER_INITIALIZER, ty, &[bits])?;
        Ok(self.builder.call(function, &[bits]))
    }

    /// A cooperative matrix with one value in all elements.
    fn filled_matrix(&mut self, def: Inst<'m>, ty: Type<'c>) -> Result<Value<'c>> {
        let Step { op, args, .. } = self.step(def)?;
        let element = self.values::<1>(args)?;
        let params = vec![passes::builtins::spelling_of(ty)];
        let result = mangle::mangle(&mangle::Signature { name: String::new(), params });
        let name = format!("__spirv_{op}_R{}", result.trim_start_matches("_Z0"));
        self.call_named(&name, ty, &element)
    }

    fn pipe_storage(&mut self, def: Inst<'m>) -> Result<Value<'c>> {
        let cx = self.cx;
        let fields = first::<3>(def.operands())?.map(|word| cx.const_i32(word));
        let ty = cx.struct_named(PIPE_STORAGE_STRUCT).filter(|ty| ty.has_members(&fields));
        let ty = ty.unwrap_or_else(|| {
            let ty = cx.new_struct(PIPE_STORAGE_STRUCT);
            ty.set_fields(&[cx.i32(); 3], false);
            ty
        });
        let global = self.module.add_global(&self.outline.name(id_of(def)), ty, space::GLOBAL);
        global.set_linkage(Linkage::LinkOnceOdr);
        global.set_initializer(ty.const_aggregate(&fields));
        Ok(global.aligned(4))
    }
}

/// An integer or a float from its words, low first.
pub fn number<'c>(ty: Type<'c>, words: &[u32]) -> Result<Value<'c>> {
    ensure((ty.is_int() || ty.is_float()) && !words.is_empty(), "the type must be a number")?;
    let pair = |pair: &[u32]| pair.iter().rev().fold(0, |all, &word| all << 32 | u64::from(word));
    Ok(match words.len() {
        _ if ty.is_float() => ty.const_float_bits(pair(&words[..words.len().min(2)])),
        ..=2 => ty.const_int(pair(words)),
        _ => ty.const_words(&words.chunks(2).map(pair).collect::<Vec<_>>()),
    })
}

/// Whether LLVM has a zero of this sized type.
pub fn has_zero(ty: Type<'_>) -> bool {
    ty.kind() != TypeKind::Target || ty.name() != "spirv.Image"
}
