//! The attributes of functions, calls and variables. Those of one holder are added at once, since
//! LLVM keeps a copy of the whole list for each addition.

use error::{Error, Kind, Result};
use ir::{Attribute, Function, Slot, Type, Value};
use smallvec::SmallVec;
use spirv::{Decoration, FunctionParameterAttribute as Parameter, function_control as control};

use super::{Reverse, first, id_of, invalid, outline};
use crate::tables::attributes::*;
use crate::tables::{Pairs, float_control};

pub type Attributes<'c> = SmallVec<[(Slot, Attribute<'c>); 16]>;

impl<'m, 'c> Reverse<'m, 'c> {
    /// `wrapper` is a kernel that stands for the function, and describes its parameters too.
    pub(super) fn add_function_attributes(
        &mut self,
        function: Function<'c>,
        source: &outline::Function<'m>,
        wrapper: Option<&outline::Function<'m>>,
    ) -> Result<()> {
        let (id, cx) = (id_of(source.inst), self.cx);
        let keywords = controls(first::<1>(source.inst.operands())?[0])?.chain(["nounwind"]);
        let keywords = keywords.filter_map(|name| cx.flag_attribute(name));
        let mut all: Attributes<'c> = keywords.map(|keyword| (Slot::Function, keyword)).collect();
        for source in wrapper.into_iter().chain([source]) {
            for ((index, &id), param) in (0..).zip(&source.params).zip(function.params()) {
                self.slot_attributes(&mut all, id, Slot::Param(index), param.ty())?;
            }
        }
        self.slot_attributes(&mut all, id, Slot::Result, function.result_type())?;
        let mut bits = None;
        for &(decoration, operands) in self.outline.decorations(id) {
            if decoration == Decoration::ReferencedIndirectlyINTEL {
                all.push((Slot::Function, cx.string_attribute(REFERENCED_INDIRECTLY, "")));
            } else if let &[width, operand] = operands {
                let is_it =
                    |s: &float_control::Setting| (s.decoration, s.operand) == (decoration, operand);
                bits = float_control::raise(width, is_it)
                    .map(|more| more | bits.unwrap_or(0))
                    .or(bits);
            }
        }
        all.extend(
            bits.map(|bits| (Slot::Function, self.numbered(float_control::ATTRIBUTE, Some(&bits)))),
        );
        self.string_attributes(&mut all, id, &VC_FUNCTION);
        function.add_attributes(&all);
        Ok(())
    }

    pub(super) fn add_variable_attributes(&mut self, id: u32, variable: Value<'c>) {
        let mut all = Attributes::new();
        if self.outline.has(id, Decoration::VectorComputeVariableINTEL) {
            self.string_attributes(&mut all, id, &VC_VARIABLE);
        }
        let single = self.outline.find(id, Decoration::SingleElementVectorINTEL);
        all.extend(single.map(|operands| (Slot::Function, self.single_element(operands))));
        all.into_iter().for_each(|(slot, attribute)| variable.add_attribute(slot, attribute));
    }

    /// A string attribute whose value is a number, or empty.
    pub(super) fn numbered(&self, name: &str, number: Option<&u32>) -> Attribute<'c> {
        self.cx.string_attribute(name, &number.map(u32::to_string).unwrap_or_default())
    }

    fn single_element(&self, operands: &[u32]) -> Attribute<'c> {
        self.numbered(VC_SINGLE_ELEMENT, operands.first().or(Some(&0)))
    }

    fn string_attributes(&self, all: &mut Attributes<'c>, id: u32, rows: &Pairs<Decoration, &str>) {
        for &(decoration, operands) in self.outline.decorations(id) {
            all.extend(
                rows.raise(decoration)
                    .map(|name| (Slot::Function, self.numbered(name, operands.first()))),
            );
        }
    }

    /// The attributes of a parameter or of a result.
    fn slot_attributes(
        &mut self,
        all: &mut Attributes<'c>,
        id: u32,
        slot: Slot,
        ty: Type<'c>,
    ) -> Result<()> {
        let decorations = self.outline.decorations(id);
        let is_pointer = slot != Slot::Result && ty.is_pointer();
        // LLVM refuses `readonly` beside `readnone`.
        let is_unread =
            decorations.contains(&(Decoration::FuncParamAttr, &[Parameter::NoReadWrite.0]));
        for &(decoration, operands) in decorations {
            let attribute = match self.resolve((decoration, operands))? {
                (Decoration::FuncParamAttr, Some(kind))
                    if is_unread && kind == Parameter::NoWrite.0 =>
                {
                    None
                }
                (Decoration::FuncParamAttr, Some(kind)) => {
                    self.parameter_attribute(Parameter(kind), id, slot, ty)?
                }
                (Decoration::Alignment, Some(bytes @ 1..)) if is_pointer => Some(self.align(bytes)),
                (Decoration::MaxByteOffset, Some(bytes @ 1..)) if is_pointer => {
                    Some(self.cx.int_attribute("dereferenceable", bytes.into()))
                }
                (Decoration::SingleElementVectorINTEL, _) => Some(self.single_element(operands)),
                _ => {
                    VC_PARAMETER.raise(decoration).map(|name| self.numbered(name, operands.first()))
                }
            };
            all.extend(attribute.map(|attribute| (slot, attribute)));
        }
        Ok(())
    }

    /// With the greatest power of two that divides `bytes`, which is not 0.
    pub(super) fn align(&self, bytes: u32) -> Attribute<'c> {
        self.cx.int_attribute("align", 1 << bytes.trailing_zeros())
    }

    /// The attribute for a `FuncParamAttr` on `id`, unless it does not suit the type.
    pub(super) fn parameter_attribute(
        &mut self,
        kind: Parameter,
        id: u32,
        slot: Slot,
        ty: Type<'c>,
    ) -> Result<Option<Attribute<'c>>> {
        let Some(name) = PARAMETERS.raise(kind) else { return Ok(None) };
        Ok(match kind {
            Parameter::Zext | Parameter::Sext => {
                self.cx.flag_attribute(name).filter(|_| ty.is_int())
            }
            _ if !ty.is_pointer() || slot == Slot::Result && kind != Parameter::NoAlias => None,
            Parameter::NoCapture => Some(self.cx.int_attribute(name, 0)),
            Parameter::ByVal | Parameter::Sret => {
                let pointee =
                    self.pointee(id).map(|id| self.ty(id)).transpose()?.filter(|ty| ty.is_sized());
                let why = || invalid(format!("a {kind} parameter must point to a sized type"));
                Some(self.cx.type_attribute(name, pointee.ok_or_else(why)?))
            }
            _ => self.cx.flag_attribute(name),
        })
    }
}

/// The keywords for a function control mask.
fn controls(mut mask: u32) -> Result<impl Iterator<Item = &'static str>> {
    let inlining = control::INLINE | control::DONT_INLINE | control::OPT_NONE_EXT;
    if mask & !(inlining | control::PURE | control::CONST) != 0 {
        return Err(Error::new(Kind::InvalidFunctionControlMask, format!("{mask:#x}")));
    }
    // LLVM wants `noinline` beside `optnone`, and `alwaysinline` beside neither.
    if mask & (control::DONT_INLINE | control::OPT_NONE_EXT) != 0 {
        mask = mask & !control::INLINE | control::DONT_INLINE;
    }
    Ok(FUNCTION_CONTROLS.iter().filter(move |(bit, _)| mask & bit != 0).map(|(_, name)| name))
}
