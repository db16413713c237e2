//! Applies the tables of fates: what they refuse, or do not know, is an error.

use error::{Error, Result};
use ir::TypeKind;
use spirv::{Decoration, Id, Index, Inst, Op};

use super::{Reverse, at, invalid};
use crate::fates::Fate;
use crate::fates::spirv::{DECORATIONS, EXECUTION_MODES, PARAMETER_ATTRIBUTES, Table};

/// Refuses an enumerant, or one bit, that is neither translated nor a hint.
fn admit(table: &Table, value: u32) -> Result<()> {
    match table.row(value) {
        Some(row) if row.fate != Fate::Refused => Ok(()),
        Some(row) => Err(refusal(table, value, row.note)),
        None => Err(refusal(table, value, "it is unknown")),
    }
}

/// [`admit`] for each bit of a mask.
pub fn admit_mask(table: &Table, mut mask: u32) -> Result<()> {
    while mask != 0 {
        let bit = 1 << mask.trailing_zeros();
        admit(table, bit)?;
        mask -= bit;
    }
    Ok(())
}

/// [`admit`] for an instruction outside all functions, if it is a decoration or a mode.
pub fn admit_declaration(index: &Index<'_>, inst: Inst<'_>) -> Result<()> {
    let (target, admitted) = match (inst.op(), inst.words()) {
        (Op::Decorate | Op::DecorateId | Op::DecorateString, [target, kind, operands @ ..])
        | (Op::MemberDecorate | Op::MemberDecorateString, [target, _, kind, operands @ ..]) => {
            (target, admit_decoration(Decoration(*kind), index.def(Id(*target)), operands))
        }
        (Op::ExecutionMode | Op::ExecutionModeId, [target, mode, ..]) => {
            (target, admit(&EXECUTION_MODES, *mode))
        }
        _ => return Ok(()),
    };
    admitted.map_err(|error| {
        let place = format!("Op{} {}", inst.op(), Id(*target));
        error.at_instruction(place).at_word(inst.offset())
    })
}

fn admit_decoration(
    decoration: Decoration,
    target: Option<Inst<'_>>,
    operands: &[u32],
) -> Result<()> {
    // The refused decorations describe types and assembly. `!spirv.Decorations` can put them on
    // any value, where they mean nothing.
    let is_value =
        target.is_some_and(|def| def.result_type().is_some() && def.op() != Op::AsmINTEL);
    match (decoration, operands) {
        (Decoration::FuncParamAttr, &[attribute, ..])
        | (Decoration::ArgumentAttributeINTEL, &[_, attribute, ..]) => {
            admit(&PARAMETER_ATTRIBUTES, attribute)
        }
        _ if is_value && decoration.name().is_some() => Ok(()),
        _ => admit(&DECORATIONS, decoration.0),
    }
}

/// The error for a decoration that cannot be translated where it stands.
#[cold]
fn refused_decoration(decoration: Decoration, reason: &str) -> Error {
    refusal(&DECORATIONS, decoration.0, reason)
}

#[cold]
fn refusal(table: &Table, value: u32, reason: &str) -> Error {
    let name = match table.name(value) {
        Some(name) => name.to_owned(),
        None if table.kind.is_mask() => format!("{value:#x}"),
        None => value.to_string(),
    };
    invalid(format!("the {} {name} has no translation: {reason}", table.noun))
}

/// The declarations of a module's types, constants and variables, among what precedes its functions.
pub fn declarations<'m>(index: &Index<'m>) -> impl Iterator<Item = (Id, Inst<'m>)> + use<'m> {
    let preamble = index.module().instructions().take_while(|inst| inst.op() != Op::Function);
    preamble.filter_map(|inst| Some((inst.result()?, inst)))
}

impl<'m> Reverse<'m, '_> {
    /// Refuses an `Offset` or an `ArrayStride` that is not what the data layout gives.
    pub(super) fn check_stated_layouts(&mut self) -> Result<()> {
        if !self.outline.states_layout {
            return Ok(());
        }
        for (id, def) in declarations(self.index).filter(|(_, def)| def.op().is_type()) {
            self.check_stride(id, def).map_err(|error| at(def, error))?;
            self.check_offsets(id).map_err(|error| at(def, error))?;
        }
        Ok(())
    }

    fn check_stride(&mut self, id: Id, def: Inst<'m>) -> Result<()> {
        let Some(stride) = self.outline.decorations(id).literal(Decoration::ArrayStride) else {
            return Ok(());
        };
        let element = match (def.op(), def.operands()) {
            (Op::TypeArray, &[element, ..]) | (Op::TypePointer, &[_, element, ..]) => element,
            _ => {
                return Err(refused_decoration(Decoration::ArrayStride, "the type has no element"));
            }
        };
        let element = self.ty(Id(element))?;
        if element.is_sized() && self.module.size_of(element) == u64::from(stride) {
            return Ok(());
        }
        Err(refused_decoration(Decoration::ArrayStride, "it is not the size of an element"))
    }

    fn check_offsets(&mut self, id: Id) -> Result<()> {
        for &(member, decorated) in self.outline.members.get(&id).into_iter().flatten() {
            let (Decoration::Offset, &[offset, ..]) = decorated else { continue };
            let ty = self.ty(id)?;
            let exists =
                ty.kind() == TypeKind::Struct && ty.is_sized() && u64::from(member) < ty.len();
            if !exists || self.module.offset_of(ty, member) != u64::from(offset) {
                let reason = format!("OpenCL does not put member {member} at byte {offset}");
                return Err(refused_decoration(Decoration::Offset, &reason));
            }
        }
        Ok(())
    }
}
