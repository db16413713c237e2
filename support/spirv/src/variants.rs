//! Resolves `SPV_INTEL_function_variants`: keeps of a module what one device needs.

use std::borrow::Cow;

use error::{Error, Kind, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::module::{HEADER_WORDS, encode, invalid};
use crate::{
    Capability, Decoration, Device, Extension, Id, Inst, Module, Op, Section, Specialization,
    string,
};

impl Module {
    /// The module for the device of `choices`, with nothing conditional left. A module without
    /// function variants stays as it is; one with them needs a device.
    pub fn specialize(&self, choices: &Specialization) -> Result<Cow<'_, Self>> {
        let mut declarations =
            self.instructions().take_while(|inst| inst.op().section() <= Section::Extension);
        if !declarations.any(declares_variants) {
            return Ok(Cow::Borrowed(self));
        }
        let Some(device) = &choices.device else {
            let message = "Fails to load SPIR-V as LLVM Module: Instructions from \
                           SPV_INTEL_function_variants are not convertible to LLVM IR.";
            return Err(Error::new(Kind::Usage, message)
                .help("choose the variants with --fnvar-spec-enable"));
        };
        let mut selection = Selection::default();
        selection.evaluate(self, choices, device)?;
        selection.find_removed(self)?;
        let mut words = self.words[..HEADER_WORDS].to_vec();
        for inst in selection.kept(self) {
            selection.rewrite(inst, &mut words).map_err(|error| error.at_word(inst.offset()))?;
        }
        Ok(Cow::Owned(Self { words }))
    }
}

/// Whether the instruction declares the extension or one of its capabilities.
fn declares_variants(inst: Inst<'_>) -> bool {
    match (inst.op(), inst.operands()) {
        (Op::Capability, &[capability]) => {
            matches!(
                Capability(capability),
                Capability::SpecConditionalINTEL | Capability::FunctionVariantsINTEL
            )
        }
        (Op::Extension, name) => string(name).0 == Extension::INTEL_function_variants.name(),
        _ => false,
    }
}

/// The instruction that a conditional declaration becomes, without its first operand.
fn unconditional(op: Op) -> Option<Op> {
    match op {
        Op::ConditionalCapabilityINTEL => Some(Op::Capability),
        Op::ConditionalExtensionINTEL => Some(Op::Extension),
        Op::ConditionalEntryPointINTEL => Some(Op::EntryPoint),
        _ => None,
    }
}

/// What one device keeps of a module.
#[derive(Default)]
struct Selection {
    /// The value of each Boolean constant.
    conditions: FxHashMap<u32, bool>,
    /// The ids whose definitions are left out.
    removed: FxHashSet<Id>,
}

impl Selection {
    /// Works out the value of each Boolean constant for the device.
    fn evaluate(
        &mut self,
        module: &Module,
        choices: &Specialization,
        device: &Device,
    ) -> Result<()> {
        let spec_ids = module.spec_ids();
        for inst in module.head() {
            let Some(id) = inst.result() else { continue };
            let chosen = || spec_ids.get(&id).and_then(|&spec_id| choices.value(spec_id));
            let value = match (inst.op(), inst.operands()) {
                (op @ (Op::ConstantTrue | Op::ConstantFalse), _) => Some(op == Op::ConstantTrue),
                (op @ (Op::SpecConstantTrue | Op::SpecConstantFalse), _) => {
                    Some(chosen().map_or(op == Op::SpecConstantTrue, |bits| bits != 0))
                }
                (Op::SpecConstantOp, [op, operands @ ..]) => self.logical(Op(*op), operands),
                _ => device.answer(inst).map_err(|error| error.at_word(inst.offset()))?,
            };
            if let Some(value) = value {
                self.conditions.insert(id.0, value);
            }
        }
        Ok(())
    }

    /// The value of an `OpSpecConstantOp`, if it is a logical operator on known conditions.
    fn logical(&self, op: Op, operands: &[u32]) -> Option<bool> {
        let operand = |position: usize| self.conditions.get(operands.get(position)?).copied();
        Some(match op {
            Op::LogicalNot => !operand(0)?,
            Op::LogicalAnd => operand(0)? & operand(1)?,
            Op::LogicalOr => operand(0)? | operand(1)?,
            Op::LogicalEqual => operand(0)? == operand(1)?,
            Op::LogicalNotEqual => operand(0)? != operand(1)?,
            _ => return None,
        })
    }

    fn holds(&self, condition: u32) -> Result<bool> {
        let unknown =
            || invalid(format!("the condition {} is not a Boolean constant", Id(condition)));
        self.conditions.get(&condition).copied().ok_or_else(unknown)
    }

    /// Collects the ids whose condition is false, and all that their functions define.
    fn find_removed(&mut self, module: &Module) -> Result<()> {
        for (target, condition) in module.decorated(Decoration::ConditionalINTEL) {
            if !self.holds(condition)? {
                self.removed.insert(target);
            }
        }
        let mut in_removed = false;
        for inst in module.instructions() {
            if inst.op() == Op::Function {
                in_removed = self.is_removed(inst);
            }
            if in_removed && let Some(id) = inst.result() {
                self.removed.insert(id);
            }
        }
        Ok(())
    }

    /// Whether the instruction defines or describes a removed id.
    fn is_removed(&self, inst: Inst<'_>) -> bool {
        let subject = match inst.op().section() {
            Section::Name | Section::Annotation | Section::ExecutionMode => {
                inst.words().first().copied().map(Id)
            }
            _ if inst.op() == Op::EntryPoint => inst.operand(1).map(Id),
            _ => inst.result(),
        };
        subject.is_some_and(|id| self.removed.contains(&id))
    }

    fn kept<'m>(&self, module: &'m Module) -> impl Iterator<Item = Inst<'m>> {
        // A function's body and a composite's continuations go with it.
        let mut in_removed_function = false;
        let mut is_removed = false;
        module.instructions().filter(move |&inst| {
            if inst.op() == Op::Function {
                in_removed_function = self.is_removed(inst);
            }
            if !inst.op().is_continuation() {
                is_removed = in_removed_function || self.is_removed(inst);
            }
            !is_removed && !declares_variants(inst)
        })
    }

    /// Appends an instruction that is kept, in its unconditional form.
    fn rewrite(&self, inst: Inst<'_>, out: &mut Vec<u32>) -> Result<()> {
        if let Some(op) = unconditional(inst.op())
            && let [condition, words @ ..] = inst.words()
        {
            if self.holds(*condition)? {
                encode(out, op, words);
            }
            return Ok(());
        }
        if let Some(id) = inst.result()
            && let Some(&value) = self.conditions.get(&id.0)
            && let Some(ty) = inst.result_type()
        {
            let op = if value { Op::ConstantTrue } else { Op::ConstantFalse };
            encode(out, op, &[ty.0, id.0]);
            return Ok(());
        }
        match (inst.op(), inst.words()) {
            (Op::Decorate | Op::DecorateId, &[target, decoration, ..])
                if self.is_resolved(target, Decoration(decoration)) => {}
            (Op::ConditionalCopyObjectINTEL, &[ty, id, ref choices @ ..]) => {
                encode(out, Op::CopyObject, &[ty, id, self.choose(choices)?]);
            }
            (op, words) => encode(out, op, words),
        }
        Ok(())
    }

    /// Whether a decoration has no meaning once the conditions are plain constants.
    fn is_resolved(&self, target: u32, decoration: Decoration) -> bool {
        match decoration {
            Decoration::ConditionalINTEL => true,
            Decoration::SpecId => self.conditions.contains_key(&target),
            _ => false,
        }
    }

    /// The first value whose condition holds.
    fn choose(&self, choices: &[u32]) -> Result<u32> {
        for &[condition, value] in choices.as_chunks().0 {
            if self.holds(condition)? {
                return Ok(value);
            }
        }
        Err(invalid("no operand of OpConditionalCopyObjectINTEL suits the device"))
    }
}

impl Device {
    /// The value of a constant that asks about the device, if this is one.
    fn answer(&self, inst: Inst<'_>) -> Result<Option<bool>> {
        let is = |ours: Option<u32>, asked: u32| ours.is_none_or(|ours| ours == asked);
        let has = |ours: &Option<Vec<u32>>, asked: &[u32]| {
            ours.as_ref().is_none_or(|ours| asked.iter().all(|one| ours.contains(one)))
        };
        Ok(Some(match (inst.op(), inst.operands()) {
            (Op::SpecConstantTargetINTEL, &[target, ref features @ ..]) => {
                is(self.target, target) && has(&self.features, features)
            }
            (Op::SpecConstantCapabilitiesINTEL, capabilities) => {
                has(&self.capabilities, capabilities)
            }
            (Op::SpecConstantArchitectureINTEL, &[category, family, op, architecture]) => {
                let compares = match self.architecture {
                    Some(ours) => compare(Op(op), ours, architecture)?,
                    None => true,
                };
                is(self.category, category) && is(self.family, family) && compares
            }
            _ => return Ok(None),
        }))
    }
}

fn compare(op: Op, ours: u32, asked: u32) -> Result<bool> {
    Ok(match op {
        Op::IEqual => ours == asked,
        Op::INotEqual => ours != asked,
        Op::ULessThan => ours < asked,
        Op::ULessThanEqual => ours <= asked,
        Op::UGreaterThan => ours > asked,
        Op::UGreaterThanEqual => ours >= asked,
        _ => return Err(invalid(format!("Op{op} cannot compare architectures"))),
    })
}
