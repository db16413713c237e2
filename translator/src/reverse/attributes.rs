//! The attributes of functions, calls and variables. Those of one holder are added at once, since
//! LLVM keeps a copy of the whole list for each addition.

use error::{Error, Kind, Result};
use ir::{Attribute, Function, Slot, Type, Value};
use smallvec::SmallVec;
use spirv::{Decoration, FunctionParameterAttribute as Parameter, Id, function_control as control};

use super::fates::admit_mask;
use super::outline::{Decorations, SourceFunction};
use super::passes::CONVERGENT;
use super::{Reverse, first, invalid};
use crate::fates::spirv::FUNCTION_CONTROLS as CONTROL_FATES;
use crate::tables::attributes::*;
use crate::tables::{Pairs, float_control};

pub type Attributes<'c> = SmallVec<[(Slot, Attribute<'c>); 16]>;

impl<'m, 'c> Reverse<'m, 'c> {
    /// `wrapper` is a kernel that stands for the function, and describes its parameters too.
    pub(super) fn add_function_attributes(
        &mut self,
        function: Function<'c>,
        source: &SourceFunction<'m>,
        wrapper: Option<&SourceFunction<'m>>,
    ) -> Result<()> {
        let mut all = Attributes::new();
        let [mask] = first(source.inst.operands())?;
        // The body of an import is unknown, and may hold a barrier.
        let convergent = (!source.has_body).then_some(CONVERGENT);
        for keyword in control_keywords(mask)?.chain(["nounwind"]).chain(convergent) {
            if let Some(attribute) = self.cx.flag_attribute(keyword) {
                all.push((Slot::Function, attribute));
            }
        }
        for source in wrapper.into_iter().chain([source]) {
            for (index, (&id, param)) in (0..).zip(source.params.iter().zip(function.params())) {
                self.push_slot_attributes(&mut all, id, Slot::Param(index), param.ty())?;
            }
        }
        self.push_slot_attributes(&mut all, source.id, Slot::Result, function.result_type())?;
        let decorations = self.outline.decorations(source.id);
        if decorations.has(Decoration::ReferencedIndirectlyINTEL) {
            all.push((Slot::Function, self.cx.string_attribute(REFERENCED_INDIRECTLY, "")));
        }
        if let Some(bits) = float_control_bits(decorations) {
            all.push((Slot::Function, self.number_attribute(float_control::ATTRIBUTE, Some(bits))));
        }
        self.push_string_attributes(&mut all, decorations, &VC_FUNCTION);
        function.add_attributes(&all);
        Ok(())
    }

    pub(super) fn add_variable_attributes(
        &self,
        decorations: Decorations<'m>,
        variable: Value<'c>,
    ) {
        let mut all = Attributes::new();
        if decorations.has(Decoration::VectorComputeVariableINTEL) {
            self.push_string_attributes(&mut all, decorations, &VC_VARIABLE);
        }
        if let Some(operands) = decorations.find(Decoration::SingleElementVectorINTEL) {
            all.push((Slot::Function, self.single_element_attribute(operands)));
        }
        for (slot, attribute) in all {
            variable.add_attribute(slot, attribute);
        }
    }

    /// A string attribute whose value is a number, or empty.
    pub(super) fn number_attribute(&self, name: &str, number: Option<u32>) -> Attribute<'c> {
        self.cx.string_attribute(name, &number.map(|number| number.to_string()).unwrap_or_default())
    }

    fn single_element_attribute(&self, operands: &[u32]) -> Attribute<'c> {
        self.number_attribute(VC_SINGLE_ELEMENT, Some(operands.first().copied().unwrap_or(0)))
    }

    /// The attribute of each decoration that has a row.
    fn push_string_attributes(
        &self,
        all: &mut Attributes<'c>,
        decorations: Decorations<'m>,
        rows: &Pairs<Decoration, &str>,
    ) {
        for (decoration, operands) in decorations.iter() {
            if let Some(name) = rows.raise(decoration) {
                all.push((Slot::Function, self.number_attribute(name, operands.first().copied())));
            }
        }
    }

    /// The attributes of a parameter or of a result.
    fn push_slot_attributes(
        &mut self,
        all: &mut Attributes<'c>,
        id: Id,
        slot: Slot,
        ty: Type<'c>,
    ) -> Result<()> {
        let decorations = self.outline.decorations(id);
        let is_pointer = slot != Slot::Result && ty.is_pointer();
        for (decoration, operands) in decorations.iter() {
            let attribute = match self.literal_form((decoration, operands))? {
                // LLVM refuses `readonly` beside `readnone`.
                (Decoration::FuncParamAttr, Some(kind))
                    if Parameter(kind) == Parameter::NoWrite
                        && decorations.has_attribute(Parameter::NoReadWrite) =>
                {
                    None
                }
                (Decoration::FuncParamAttr, Some(kind)) => {
                    self.parameter_attribute(Parameter(kind), id, slot, ty)?
                }
                (Decoration::Alignment, Some(bytes @ 1..)) if is_pointer => {
                    Some(self.align_attribute(bytes))
                }
                (Decoration::SingleElementVectorINTEL, _) => {
                    Some(self.single_element_attribute(operands))
                }
                _ => VC_PARAMETER
                    .raise(decoration)
                    .map(|name| self.number_attribute(name, operands.first().copied())),
            };
            if let Some(attribute) = attribute {
                all.push((slot, attribute));
            }
        }
        Ok(())
    }

    /// `align`, with the greatest power of two that divides `bytes`, which is not 0.
    pub(super) fn align_attribute(&self, bytes: u32) -> Attribute<'c> {
        self.cx.int_attribute("align", 1 << bytes.trailing_zeros())
    }

    /// The attribute for a `FuncParamAttr` on `id`, unless it does not suit the type.
    pub(super) fn parameter_attribute(
        &mut self,
        kind: Parameter,
        id: Id,
        slot: Slot,
        ty: Type<'c>,
    ) -> Result<Option<Attribute<'c>>> {
        let Some(name) = PARAMETERS.raise(kind) else { return Ok(None) };
        let is_suited = match kind {
            Parameter::Zext | Parameter::Sext => ty.is_int(),
            Parameter::NoAlias => ty.is_pointer(),
            _ => ty.is_pointer() && slot != Slot::Result,
        };
        if !is_suited {
            return Ok(None);
        }
        match kind {
            // `captures(none)`
            Parameter::NoCapture => Ok(Some(self.cx.int_attribute(name, 0))),
            Parameter::ByVal | Parameter::Sret => match self.pointee_type(id)? {
                Some(ty) if ty.is_sized() => Ok(Some(self.cx.type_attribute(name, ty))),
                _ => Err(invalid(format!("a {kind} parameter must point to a sized type"))),
            },
            _ => Ok(self.cx.flag_attribute(name)),
        }
    }
}

/// The keywords for a function control mask.
fn control_keywords(mut mask: u32) -> Result<impl Iterator<Item = &'static str>> {
    if admit_mask(&CONTROL_FATES, mask).is_err() {
        return Err(Error::new(Kind::InvalidFunctionControlMask, format!("{mask:#x}")));
    }
    // LLVM wants `noinline` beside `optnone`, and `alwaysinline` beside neither.
    if mask & (control::DONT_INLINE | control::OPT_NONE_EXT) != 0 {
        mask = mask & !control::INLINE | control::DONT_INLINE;
    }
    Ok(FUNCTION_CONTROLS.iter().filter(move |(bit, _)| mask & bit != 0).map(|(_, name)| name))
}

/// The rounding, denormal and operation modes of a function as one number, if it has any.
fn float_control_bits(decorations: Decorations<'_>) -> Option<u32> {
    let mut all = None;
    for (decoration, operands) in decorations.iter() {
        let &[width, operand] = operands else { continue };
        let bits = float_control::raise(width, |setting| {
            setting.decoration == decoration && setting.operand == operand
        });
        if let Some(bits) = bits {
            *all.get_or_insert(0) |= bits;
        }
    }
    all
}
