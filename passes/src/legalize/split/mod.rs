//! Replaces each value of a type that SPIR-V lacks by its parts.
//!
//! The parts of an integer are its limbs, low first, with every bit above its width clear. The
//! part of a `bfloat` is its bits. The parts of a vector or an aggregate are those of its members.
//! Any other value is its own part.

mod limbs;
mod parts;
mod signatures;

use error::{Error, Kind, Result};
use ir::{Block, Builder, Function, Opcode, Type, TypeKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::legalizer::Legalizer;
use crate::dead::{Cascade, erase_dead_instructions, is_pure};
pub use signatures::is_built_in;

/// Afterwards no value has a type that SPIR-V lacks. Only `functions` hold such instructions.
pub fn split_values<'c>(legalizer: &Legalizer<'_, 'c>, functions: &[Function<'c>]) -> Result<()> {
    let listed: FxHashSet<_> = functions.iter().copied().collect();
    for function in legalizer.module.functions() {
        let changes = signatures::must_change(legalizer, function)?;
        if !changes && !listed.contains(&function) {
            continue;
        }
        let mut splitter = Splitter::new(legalizer);
        let new = if changes { splitter.change_signature(function) } else { function };
        splitter.split_body(new)?;
        if changes {
            function.erase();
        }
    }
    Ok(())
}

type Parts<'c> = Vec<Value<'c>>;

/// The state for one function.
struct Splitter<'a, 'c> {
    legalizer: &'a Legalizer<'a, 'c>,
    builder: Builder<'c>,
    /// The parts of each value that has been split.
    known: FxHashMap<Value<'c>, Parts<'c>>,
}

impl<'a, 'c> Splitter<'a, 'c> {
    fn new(legalizer: &'a Legalizer<'a, 'c>) -> Self {
        Self {
            legalizer,
            builder: Builder::new(legalizer.module.cx()),
            known: FxHashMap::default(),
        }
    }

    fn split_body(&mut self, function: Function<'c>) -> Result<()> {
        let blocks = definitions_first(function);
        let instructions = || blocks.iter().flat_map(|block| block.instructions());
        let touches_split = |&instruction: &Value<'c>| {
            instruction
                .opcode()
                .is_some_and(|opcode| self.legalizer.touches_split(instruction, opcode))
        };
        let old: Vec<_> = instructions().filter(touches_split).collect();
        for &instruction in &old {
            self.builder.go_before(instruction);
            let parts = self.split(instruction).map_err(|error| instruction.locate(error))?;
            self.define(instruction, parts);
            self.legalizer.budget.spend(self.builder.take_count());
            self.legalizer.budget.check(instruction)?;
        }
        for &phi in old.iter().filter(|instruction| instruction.is(Opcode::Phi)) {
            let parts = self.legalizer.part_count(phi.ty()) as u64;
            self.legalizer.budget.spend(parts * u64::from(phi.operand_count()));
            self.legalizer.budget.check(phi)?;
            self.complete_phi(phi).map_err(|error| phi.locate(error))?;
        }
        for instruction in old.into_iter().rev() {
            instruction.erase();
        }
        // Many lanes and limbs are computed and never read.
        erase_dead_instructions(instructions().collect(), Cascade::No, is_pure);
        Ok(())
    }

    /// Records the parts that stand for a value. One that is not split is replaced at once.
    fn define(&mut self, value: Value<'c>, parts: Parts<'c>) {
        let ty = value.ty();
        if self.legalizer.splits(ty) {
            let bits = ty.scalar_bits();
            let limb_bits = parts[0].ty().scalar_bits();
            // Debug information can follow the parts only if they lie side by side in the value.
            if ty.is_int() || (bits > 1 && bits.is_multiple_of(limb_bits)) {
                value.describe_in_pieces(&parts, limb_bits);
            }
            self.known.insert(value, parts);
        } else if !ty.is_void() {
            value.replace_uses(parts[0]);
        }
    }

    fn split(&mut self, instruction: Value<'c>) -> Result<Parts<'c>> {
        use Opcode::*;
        let operand = |index| self.parts(instruction.operand(index));
        let builder = &self.builder;
        let ty = instruction.ty();
        Ok(match instruction.opcode().unwrap_or(Other) {
            Phi => self.part_types(ty).into_iter().map(|part| builder.phi(part)).collect(),
            Select => {
                let choose = |(yes, no)| builder.select(instruction.operand(0), yes, no);
                operand(1)?.into_iter().zip(operand(2)?).map(choose).collect()
            }
            ExtractElement | ExtractValue => self.extract(instruction)?,
            InsertElement | InsertValue => self.insert(instruction)?,
            BitCast if ty.scalar_bits() == 16 && !ty.is_vector() => operand(0)?,
            Call => self.call(instruction)?,
            Ret => vec![builder.ret(Some(self.pack(instruction.operand(0))?))],
            Trunc | ZExt | SExt => self.resize(instruction, operand(0)?),
            ICmp => vec![self.compare(instruction, [operand(0)?, operand(1)?])],
            opcode @ (Add | Sub | Mul | And | Or | Xor | Shl | LShr | AShr) => {
                self.binary(opcode, ty, operand(0)?, operand(1)?)
            }
            _ => return Err(self.refusal(instruction)),
        })
    }

    /// Fills in the phis of the parts, once all their incoming values have been split.
    fn complete_phi(&self, phi: Value<'c>) -> Result<()> {
        let new_phis = self.parts(phi)?;
        for (value, block) in phi.incoming() {
            for (new_phi, part) in new_phis.iter().zip(self.parts(value)?) {
                new_phi.add_incoming(part, block);
            }
        }
        Ok(())
    }

    /// The error for an instruction that cannot work on parts, such as a built-in or an atomic.
    fn refusal(&self, instruction: Value<'c>) -> Error {
        let mut types = instruction.operands().chain([instruction]).map(Value::ty);
        let has_unknown_type = types.clone().any(|ty| ty.scalar().kind() == TypeKind::Other);
        if has_unknown_type || instruction.is_terminator() || instruction.is(Opcode::VAArg) {
            return Error::new(Kind::InvalidInstruction, "SPIR-V has no such instruction or type.");
        }
        let splits = |&ty: &Type<'c>| self.legalizer.splits(ty);
        // The innermost type that is split is the cause.
        let mut ty = types.find(splits).unwrap_or(instruction.ty());
        while let Some(inner) =
            (0..ty.len().max(1)).filter_map(|index| ty.member(index)).find(splits)
        {
            ty = inner;
        }
        if let Some(bits) = ty.int_bits() {
            Error::new(Kind::InvalidBitWidth, bits.to_string())
                .needing("SPV_INTEL_arbitrary_precision_integers")
        } else if ty.kind() == TypeKind::BFloat {
            Error::requires_extension("SPV_KHR_bfloat16")
        } else if ty.space().is_some() && !self.legalizer.options.pointer_vectors {
            Error::requires_extension("SPV_INTEL_masked_gather_scatter")
        } else if ty.is_vector() {
            Error::requires_extension("SPV_EXT_long_vector")
        } else {
            Error::new(Kind::InvalidInstruction, "An array of length zero cannot be passed here.")
        }
    }
}

/// The blocks, each reachable one after those that dominate it.
fn definitions_first(function: Function<'_>) -> Vec<Block<'_>> {
    let mut seen: FxHashSet<_> = function.entry().into_iter().collect();
    let mut order = Vec::from_iter(function.entry());
    let mut next = 0;
    // Every path to a block passes its dominators, so a breadth-first search finds them first.
    while let Some(&block) = order.get(next) {
        order.extend(block.successors().filter(|&successor| seen.insert(successor)));
        next += 1;
    }
    order.extend(function.blocks().filter(|block| !seen.contains(block)));
    order
}
