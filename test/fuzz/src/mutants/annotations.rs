//! Mutants of what a module says about its code. Each gains a promise, loses a restriction, or
//! changes what a host or a linker sees.

use std::collections::HashSet;

use translator::spirv::{
    Decoration, ExecutionMode, FunctionParameterAttribute, Id, Index, Inst, LinkageType, Op,
    StorageClass, function_control,
};

use super::{Change, Mutant};

/// What a pointer parameter can be made to promise.
const POINTER_PROMISES: [&[u32]; 5] = [
    &[Decoration::Restrict.0],
    &[Decoration::NonWritable.0],
    &[Decoration::MaxByteOffset.0, 4],
    &[Decoration::FuncParamAttr.0, FunctionParameterAttribute::NoAlias.0],
    &[Decoration::FuncParamAttr.0, FunctionParameterAttribute::NoWrite.0],
];

pub fn of(index: &Index<'_>) -> Vec<Mutant> {
    let module = index.module();
    let decorations = module.head().filter(|inst| inst.op() == Op::Decorate);
    let present: HashSet<_> = decorations.map(Inst::operands).collect();
    let end_of_decorations = module.head().find(|inst| inst.op().is_type()).map(Inst::offset);
    let mut all = Vec::new();
    for inst in module.instructions() {
        let blank = |change| Mutant {
            change,
            offset: inst.offset(),
            function: None,
            words: Vec::new(),
            constant: None,
            splice: None,
        };
        let first = inst.end() - inst.operands().len();
        for (change, position, word) in changed_words(inst) {
            all.push(Mutant { words: vec![(first + position, word)], ..blank(change) });
        }
        if let Some(change) = removal(inst) {
            all.push(Mutant { splice: Some((inst.offset()..inst.end(), vec![])), ..blank(change) });
        }
        let (Some(target), Some(at)) = (inst.result(), end_of_decorations) else { continue };
        for promise in promises(index, inst) {
            let operands = [&[target.0], *promise].concat();
            if !present.contains(operands.as_slice()) {
                let opcode = (operands.len() as u32 + 1) << 16 | Op::Decorate.0;
                let splice = Some((at..at, [vec![opcode], operands].concat()));
                all.push(Mutant { splice, ..blank(Change::Decoration) });
            }
        }
    }
    all
}

/// Each change of one operand: its kind, its position and its new value.
fn changed_words(inst: Inst<'_>) -> Vec<(Change, usize, u32)> {
    match (inst.op(), inst.operands()) {
        (Op::Function, &[control, _]) if control & function_control::CONST == 0 => {
            vec![(Change::Decoration, 0, control | function_control::CONST)]
        }
        (Op::ExecutionMode, &[_, mode, first, ..]) if !is_advice(mode) => {
            vec![(Change::Mode, 2, first * 2)]
        }
        (Op::Decorate, &[_, decoration, first, ..]) => match Decoration(decoration) {
            Decoration::Alignment => vec![(Change::Decoration, 2, first * 2)],
            Decoration::SpecId => vec![(Change::SpecId, 2, first + 1000)],
            // The first letter of the name changes its case.
            Decoration::LinkageAttributes if is_export(inst) => {
                vec![(Change::Linkage, 2, first ^ 0x20)]
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// The kind of change, if the module means something else without this instruction.
fn removal(inst: Inst<'_>) -> Option<Change> {
    match (inst.op(), inst.operands()) {
        (Op::ExecutionMode, &[_, mode, ..]) if !is_advice(mode) => Some(Change::Mode),
        (Op::Decorate, &[_, decoration, ..]) => match Decoration(decoration) {
            Decoration::SpecId => Some(Change::SpecId),
            Decoration::LinkageAttributes if is_export(inst) => Some(Change::Linkage),
            Decoration::SaturatedConversion => Some(Change::Decoration),
            _ => None,
        },
        _ => None,
    }
}

/// The decorations that would promise something of an instruction's result.
fn promises(index: &Index<'_>, inst: Inst<'_>) -> &'static [&'static [u32]] {
    let ty = inst.result_type().and_then(|ty: Id| index.def(ty));
    let is_pointer = ty.is_some_and(|ty| ty.op() == Op::TypePointer);
    match inst.op() {
        Op::FunctionParameter if is_pointer => &POINTER_PROMISES,
        Op::IAdd | Op::ISub | Op::IMul => &[&[Decoration::NoSignedWrap.0]],
        Op::PtrAccessChain | Op::InBoundsPtrAccessChain => &[&[Decoration::Alignment.0, 256]],
        Op::Variable if inst.operand(0) == Some(StorageClass::CrossWorkgroup.0) => {
            &[&[Decoration::Constant.0], &[Decoration::NonWritable.0]]
        }
        _ => &[],
    }
}

fn is_advice(mode: u32) -> bool {
    matches!(ExecutionMode(mode), ExecutionMode::LocalSizeHint | ExecutionMode::VecTypeHint)
}

fn is_export(linkage: Inst<'_>) -> bool {
    linkage.operands().last() == Some(&LinkageType::Export.0)
}
