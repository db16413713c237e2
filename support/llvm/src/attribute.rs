//! Attributes of functions, calls and variables, by their names in text IR.

use std::borrow::Cow;
use std::fmt;

use llvm_sys::core::*;

use crate::{Cx, Opcode, Type, Value, handle, owned_text, shim};

handle! {
    /// A keyword, with a number or a type, or a pair of strings.
    Attribute(llvm_sys::LLVMOpaqueAttributeRef)
}

/// What an attribute is on. A variable has only one slot, whichever is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Function,
    Result,
    Param(u32),
}

impl Slot {
    fn index(self) -> u32 {
        match self {
            Self::Function => u32::MAX,
            Self::Result => 0,
            Self::Param(index) => index + 1,
        }
    }
}

/// What follows a keyword, as `ir_attribute_payload` numbers it.
#[derive(Clone, Copy)]
enum Payload {
    Nothing = 1,
    Int = 2,
    Type = 3,
}

/// LLVM 19 spells `captures(none)` as a plain keyword. Callers use the new name with either.
const CAPTURES: &str = if cfg!(feature = "llvm19") { "nocapture" } else { "captures" };

fn kind_with(payload: Payload, name: &str) -> Option<u32> {
    let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
    (unsafe { shim::ir_attribute_payload(kind) } == payload as u32).then_some(kind)
}

impl<'c> Cx<'c> {
    /// A plain keyword such as `nounwind`, if LLVM has it.
    pub fn flag_attribute(self, name: &str) -> Option<Attribute<'c>> {
        let kind = kind_with(Payload::Nothing, name)?;
        Some(Attribute::wrap(unsafe { LLVMCreateEnumAttribute(self.raw(), kind, 0) }))
    }

    /// Such as `align`. `memory(none)` and `captures(none)` have the value 0.
    pub fn int_attribute(self, name: &'static str, value: u64) -> Attribute<'c> {
        if name == "captures" && CAPTURES != name {
            assert_eq!(value, 0, "this LLVM has only captures(none)");
            return self.flag_attribute(CAPTURES).expect(CAPTURES);
        }
        let kind = kind_with(Payload::Int, name).expect(name);
        Attribute::wrap(unsafe { LLVMCreateEnumAttribute(self.raw(), kind, value) })
    }

    /// Such as `byval`.
    pub fn type_attribute(self, name: &'static str, ty: Type<'c>) -> Attribute<'c> {
        let kind = kind_with(Payload::Type, name).expect(name);
        Attribute::wrap(unsafe { LLVMCreateTypeAttribute(self.raw(), kind, ty.raw()) })
    }

    pub fn string_attribute(self, name: &str, value: &str) -> Attribute<'c> {
        let (key, text) = (name.as_ptr().cast(), value.as_ptr().cast());
        Attribute::wrap(unsafe {
            LLVMCreateStringAttribute(self.raw(), key, name.len() as u32, text, value.len() as u32)
        })
    }
}

impl<'c> Attribute<'c> {
    pub fn name(self) -> Cow<'c, str> {
        String::from_utf8_lossy(self.name_bytes())
    }

    pub fn name_bytes(self) -> &'c [u8] {
        unsafe { crate::bytes(|length| shim::ir_attribute_name(self.raw(), length)) }
    }

    /// The number of an attribute that has one; otherwise 0.
    pub fn int(self) -> u64 {
        unsafe {
            if LLVMIsEnumAttribute(self.raw()) != 0 {
                LLVMGetEnumAttributeValue(self.raw())
            } else {
                0
            }
        }
    }

    pub fn ty(self) -> Option<Type<'c>> {
        unsafe {
            (LLVMIsTypeAttribute(self.raw()) != 0)
                .then(|| Type::wrap(LLVMGetTypeAttributeValue(self.raw())))
        }
    }

    /// The value of a string attribute.
    pub fn string(self) -> Option<Cow<'c, str>> {
        (unsafe { LLVMIsStringAttribute(self.raw()) } != 0).then(|| unsafe {
            crate::text(|length| {
                let mut short = 0;
                let start = LLVMGetStringAttributeValue(self.raw(), &mut short);
                *length = short as usize;
                start
            })
        })
    }
}

impl fmt::Display for Attribute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&unsafe { owned_text(shim::ir_attribute_text(self.raw())) })
    }
}

/// Values other than functions, calls and variables have no attributes, and take none.
impl<'c> Value<'c> {
    pub fn attributes(self, slot: Slot) -> &'c [Attribute<'c>] {
        let mut count = 0;
        let first = unsafe { shim::ir_attributes(self.raw(), slot.index(), &mut count) };
        if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first.cast(), count) } }
    }

    pub fn attribute(self, slot: Slot, name: &str) -> Option<Attribute<'c>> {
        let name = if name == "captures" { CAPTURES } else { name };
        self.attributes(slot).iter().copied().find(|found| found.name_bytes() == name.as_bytes())
    }

    pub fn has_attribute(self, slot: Slot, name: &str) -> bool {
        self.attribute(slot, name).is_some()
    }

    pub fn add_attribute(self, slot: Slot, attribute: Attribute<'c>) {
        unsafe { shim::ir_add_attribute(self.raw(), slot.index(), attribute.raw()) }
    }

    /// Adds to a function or a call, in time that is linear in the number of its parameters.
    pub fn add_attributes(self, attributes: &[(Slot, Attribute<'c>)]) {
        assert!(self.is(Opcode::Call) || self.as_function().is_some());
        let (slots, attributes): (Vec<_>, Vec<_>) =
            attributes.iter().map(|(slot, attribute)| (slot.index(), attribute.raw())).unzip();
        unsafe {
            shim::ir_add_attributes(self.raw(), slots.as_ptr(), attributes.as_ptr(), slots.len())
        }
    }

    /// Adds a plain keyword.
    pub fn add_flag(self, slot: Slot, name: &'static str) {
        self.add_attribute(slot, self.cx().flag_attribute(name).expect(name));
    }

    /// Removes a keyword attribute from a function or a call.
    pub fn remove_attribute(self, slot: Slot, name: &str) {
        let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
        match self.as_function() {
            Some(_) => unsafe { LLVMRemoveEnumAttributeAtIndex(self.raw(), slot.index(), kind) },
            None => unsafe { LLVMRemoveCallSiteEnumAttribute(self.call(), slot.index(), kind) },
        }
    }

    /// Replaces all attributes of a function or a call with those of another.
    pub fn copy_attributes(self, from: Self) {
        assert!(
            [self, from]
                .iter()
                .all(|holder| holder.is(Opcode::Call) || holder.as_function().is_some())
        );
        unsafe { shim::ir_copy_attributes(self.raw(), from.raw()) }
    }
}
