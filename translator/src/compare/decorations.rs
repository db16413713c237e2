//! Decorations and controls, read from the SPIR-V itself, so that what `-r` ignores is still seen.
//!
//! Ids differ between two modules. So a statement belongs to a named symbol, to one of its
//! parameters, or to its body as a whole.

use std::collections::BTreeMap;

use error::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Id, Index, Inst, Module, Op, OperandKind, string_bytes};

use super::diff::Difference;
use super::spelling::symbol;
use crate::fates::spirv::{DECORATIONS, FUNCTION_CONTROLS, LOOP_CONTROLS, Row};
use crate::fates::{Effect, Fate};

/// The listings show these, as types, as names or as what an instruction does. Two modules may say
/// the same with one of them and without.
const LISTED: [Decoration; 14] = [
    Decoration::LinkageAttributes,
    Decoration::FuncParamAttr,
    Decoration::BuiltIn,
    Decoration::CPacked,
    Decoration::SpecId,
    Decoration::ConditionalINTEL,
    Decoration::SaturatedConversion,
    Decoration::SaturatedToLargestFloat8NormalConversionEXT,
    Decoration::FPRoundingMode,
    Decoration::Offset,
    Decoration::ArrayStride,
    Decoration::ColMajor,
    Decoration::NoContraction,
    Decoration::Aliased,
];

const IN_BODY: &str = "in the body";
const UNNAMED: &str = "types, constants and internal symbols";

/// Which statements are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The first module is the original.
    All,
    /// The first module is only our translation of the original, and another may say more or less
    /// of it. No translation has a ground for a promise that LLVM IR cannot hold.
    UnheldPromises,
}

/// Each statement of a symbol, with its effect and how often it is made.
type Statements = BTreeMap<String, (Effect, usize)>;

/// `is_grounded` says whether the original has a reason for a function control.
pub fn differences(
    before: &Module,
    after: &Module,
    scope: Scope,
    is_grounded: &dyn Fn(&[u8], u32) -> bool,
) -> Result<Vec<Difference>> {
    let names = [before, after].map(names);
    let earlier: FxHashSet<_> = names[0].values().collect();
    let shared: FxHashSet<_> = names[1].values().filter(|name| earlier.contains(name)).collect();
    let read = |module, names: &FxHashMap<Id, Vec<u8>>| {
        let name_of = |id| names.get(&id).filter(|name| shared.contains(name)).map(Vec::as_slice);
        Ok(statements(&Index::new(module)?, &name_of, is_grounded))
    };
    let [old, new]: [Result<_>; 2] = [read(before, &names[0]), read(after, &names[1])];
    let (mut old, mut new) = (old?, new?);

    let mut places: Vec<_> = old.keys().chain(new.keys()).cloned().collect();
    places.sort_unstable();
    places.dedup();
    // The annotation of a struct's member comes back on each access to that member.
    let of_types = old.get(UNNAMED).cloned().unwrap_or_default();
    let has_moved = |text: &str| {
        text.strip_suffix(IN_BODY).is_some_and(|text| of_types.contains_key(text.trim_end()))
    };
    let mut differences = Vec::new();
    for place in places {
        let [old, new] = [&mut old, &mut new].map(|side| side.remove(&place).unwrap_or_default());
        // A round trip leaves out what nothing uses, and with it its decorations.
        let may_lose = scope == Scope::UnheldPromises || place == UNNAMED;
        let lost = old.iter().filter(|&(text, &(effect, _))| {
            effect != Effect::Promise && !may_lose && !new.contains_key(text)
        });
        let gained = new.iter().filter(|&(text, &(effect, count))| {
            let earlier = old.get(text).map_or(0, |&(_, count)| count);
            match effect {
                // A kernel's wrapper repeats its parameters, so only a body's promises are counted.
                Effect::Promise => earlier == 0 || (count > earlier && text.ends_with(IN_BODY)),
                Effect::Neither => earlier == 0 && scope == Scope::All && !has_moved(text),
                Effect::Restriction => false,
            }
        });
        let (lost, gained) = (lost.map(|(text, _)| text), gained.map(|(text, _)| text));
        differences.extend(Difference::of_statements(place, lost, gained));
    }
    Ok(differences)
}

/// The names of the functions and of the variables outside them. A linker's name comes first.
fn names(module: &Module) -> FxHashMap<Id, Vec<u8>> {
    let is_variable = |it: &Inst<'_>| matches!(it.op(), Op::Variable | Op::UntypedVariableKHR);
    let functions = module.instructions().filter(|it| it.op() == Op::Function);
    let symbols: FxHashSet<_> =
        module.head().filter(is_variable).chain(functions).filter_map(Inst::result).collect();
    let mut names = FxHashMap::default();
    for inst in module.head() {
        match (inst.op(), inst.operands()) {
            (Op::EntryPoint, &[_, id, ref name @ ..]) | (Op::Name, &[id, ref name @ ..]) => {
                names.entry(Id(id)).or_insert_with(|| string_bytes(name).0);
            }
            (Op::Decorate, &[id, decoration, ref name @ ..])
                if Decoration(decoration) == Decoration::LinkageAttributes =>
            {
                names.insert(Id(id), string_bytes(name).0);
            }
            _ => {}
        }
    }
    names.retain(|id, _| symbols.contains(id));
    names
}

fn statements<'n>(
    index: &Index<'_>,
    name_of: &dyn Fn(Id) -> Option<&'n [u8]>,
    is_grounded: &dyn Fn(&[u8], u32) -> bool,
) -> BTreeMap<String, Statements> {
    let decorations = decorations_by_target(index);
    let undefined = undefined_constants(index.module());
    let mut all = BTreeMap::<_, Statements>::new();
    let mut function = None;
    let mut parameters = 0..;
    for inst in index.module().instructions() {
        if inst.op() == Op::Function {
            function = inst.result();
            parameters = 0..;
        }
        let name = function.or(inst.result()).and_then(name_of);
        let parameter = (inst.op() == Op::FunctionParameter).then(|| parameters.next()).flatten();
        let mut add = |text: &str, effect| {
            let text = match parameter {
                Some(position) => format!("{text} on parameter {position}"),
                None if function.is_some() && inst.op() != Op::Function => {
                    format!("{text} {IN_BODY}")
                }
                None => text.to_owned(),
            };
            let place = name.map_or_else(|| UNNAMED.to_owned(), symbol);
            all.entry(place).or_default().entry(text).or_insert((effect, 0)).1 += 1;
        };

        if name.is_some() && function.is_none() && starts_undefined(inst, &undefined, &decorations)
        {
            add("undefined contents", Effect::Promise);
        }
        for &decorating in inst.result().and_then(|id| decorations.get(&id)).into_iter().flatten() {
            let (decoration, operands) = spell(index, decorating);
            let Some(row) = DECORATIONS.row(decoration.0) else { continue };
            if !is_compared(decoration, row, inst) {
                continue;
            }
            // An alignment promises all smaller ones too.
            match (decoration, operands.parse::<u32>()) {
                (Decoration::Alignment | Decoration::AlignmentId, Ok(bytes @ 1..)) => {
                    for bit in 1..=bytes.ilog2() {
                        add(&format!("Alignment {}", 1u32 << bit), row.effect);
                    }
                }
                _ => add(format!("{decoration} {operands}").trim_end(), row.effect),
            }
        }
        let (table, mask) = match (inst.op(), inst.operands()) {
            (Op::Function, &[mask, ..]) => (FUNCTION_CONTROLS, mask),
            (Op::LoopMerge, &[_, _, mask, ..]) => (LOOP_CONTROLS, mask),
            _ => continue,
        };
        for bit in (0..u32::BITS).map(|position| mask & 1 << position) {
            let has_ground =
                inst.op() == Op::Function && name.is_some_and(|it| is_grounded(it, bit));
            if table.row(bit).is_some_and(is_unheld_promise) && !has_ground {
                add(table.name(bit).unwrap_or_default(), Effect::Promise);
            }
        }
    }
    all
}

/// Each `OpUndef`, and each composite of nothing else.
fn undefined_constants(module: &Module) -> FxHashSet<u32> {
    let mut undefined = FxHashSet::default();
    for inst in module.head().filter(|it| matches!(it.op(), Op::Undef | Op::ConstantComposite)) {
        if inst.operands().iter().all(|member| undefined.contains(member)) {
            undefined.extend(inst.result().map(|id| id.0));
        }
    }
    undefined
}

/// Whether an instruction defines a variable with no contents, which `-r` may read as zero.
fn starts_undefined(
    inst: Inst<'_>,
    undefined: &FxHashSet<u32>,
    decorations: &FxHashMap<Id, Vec<Inst<'_>>>,
) -> bool {
    let initializer = match inst.op() {
        Op::Variable => inst.operand(1),
        Op::UntypedVariableKHR => inst.operand(2),
        _ => return false,
    };
    let is_defined_elsewhere = |it: &Inst<'_>| match it.operands() {
        &[_, decoration, .., last] if Decoration(decoration) == Decoration::LinkageAttributes => {
            last == spirv::LinkageType::Import.0
        }
        operands => operands.get(1) == Some(&Decoration::BuiltIn.0),
    };
    let mut own = inst.result().and_then(|id| decorations.get(&id)).into_iter().flatten();
    inst.operand(0) != Some(spirv::StorageClass::Workgroup.0)
        && initializer.is_none_or(|id| undefined.contains(&id))
        && !own.any(is_defined_elsewhere)
}

fn is_unheld_promise(row: &Row) -> bool {
    (row.fate, row.effect) == (Fate::Hint, Effect::Promise)
}

fn is_compared(decoration: Decoration, row: &Row, target: Inst<'_>) -> bool {
    match decoration {
        // LLVM IR holds these on a variable or a parameter, and nowhere else.
        Decoration::Alignment | Decoration::AlignmentId | Decoration::Constant => {
            !matches!(target.op(), Op::Variable | Op::UntypedVariableKHR | Op::FunctionParameter)
        }
        _ if LISTED.contains(&decoration) => false,
        _ if row.effect == Effect::Promise => is_unheld_promise(row),
        _ => row.fate == Fate::Translated,
    }
}

/// The instructions that decorate each id, or a member of it, by themselves or through a group.
fn decorations_by_target<'m>(index: &Index<'m>) -> FxHashMap<Id, Vec<Inst<'m>>> {
    let mut all = FxHashMap::<_, Vec<_>>::default();
    for inst in index.module().head() {
        match (inst.op(), inst.operands()) {
            (Op::Decorate | Op::DecorateId | Op::DecorateString, &[target, ..])
            | (Op::MemberDecorate | Op::MemberDecorateString, &[target, ..]) => {
                all.entry(Id(target)).or_default().push(inst);
            }
            (op @ (Op::GroupDecorate | Op::GroupMemberDecorate), &[group, ref targets @ ..]) => {
                let members = all.get(&Id(group)).cloned().unwrap_or_default();
                for &target in targets.iter().step_by(if op == Op::GroupDecorate { 1 } else { 2 }) {
                    all.entry(Id(target)).or_default().extend(&members);
                }
            }
            _ => {}
        }
    }
    all.retain(|&id, _| index.def(id).is_some_and(|it| it.op() != Op::DecorationGroup));
    all
}

/// The decoration that an instruction applies, and its operands with no id among them.
fn spell<'m>(index: &Index<'m>, inst: Inst<'m>) -> (Decoration, String) {
    let mut decoration = None;
    let mut operands = Vec::new();
    index.for_each_operand(inst, |operand| match (operand.kind, operand.words) {
        (OperandKind::Decoration, &[number]) => decoration = Some(Decoration(number)),
        _ if decoration.is_none() => {}
        (OperandKind::LiteralString, words) => {
            operands.push(format!("{:?}", spirv::string(words).0))
        }
        (kind, &[id]) if kind.is_id() => operands.push(super::modes::constant(index, Id(id))),
        (_, words) => operands.extend(words.iter().map(u32::to_string)),
    });
    (decoration.unwrap_or(Decoration(u32::MAX)), operands.join(" "))
}
