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

#[derive(Default)]
struct Selection {
    /// The value of each Boolean constant.
    conditions: FxHashMap<u32, bool>,
    /// The results that go.
    removed: FxHashSet<Id>,
}

impl Selection {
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
            self.conditions.extend(value.map(|value| (id.0, value)));
        }
        Ok(())
    }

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
            self.removed.extend(inst.result().filter(|_| in_removed));
        }
        Ok(())
    }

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

    fn rewrite(&self, inst: Inst<'_>, out: &mut Vec<u32>) -> Result<()> {
        let unconditional = match inst.op() {
            Op::ConditionalCapabilityINTEL => Some(Op::Capability),
            Op::ConditionalExtensionINTEL => Some(Op::Extension),
            Op::ConditionalEntryPointINTEL => Some(Op::EntryPoint),
            _ => None,
        };
        let value = inst.result().and_then(|id| self.conditions.get(&id.0));
        match (inst.op(), inst.words(), unconditional, value) {
            (_, [condition, words @ ..], Some(op), _) => {
                if self.holds(*condition)? {
                    encode(out, op, words);
                }
            }
            (_, &[ty, id, ..], _, Some(&value)) => {
                encode(out, if value { Op::ConstantTrue } else { Op::ConstantFalse }, &[ty, id]);
            }
            (Op::Decorate | Op::DecorateId, &[target, decoration, ..], ..)
                if decoration == Decoration::ConditionalINTEL.0
                    || decoration == Decoration::SpecId.0
                        && self.conditions.contains_key(&target) => {}
            (Op::ConditionalCopyObjectINTEL, &[ty, id, ref choices @ ..], ..) => {
                encode(out, Op::CopyObject, &[ty, id, self.choose(choices)?]);
            }
            (op, words, ..) => encode(out, op, words),
        }
        Ok(())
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
                let compares = self
                    .architecture
                    .map_or(Ok(true), |ours| compare(Op(op), ours, architecture))?;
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
