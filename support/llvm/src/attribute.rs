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

/// Before LLVM 21, `captures(none)` is the keyword `nocapture`. Callers always say `captures`.
const CAPTURES: &str = if cfg!(llvm_at_least = "21") { "captures" } else { "nocapture" };

/// What the linked LLVM calls the attribute that the newest LLVM calls `name`.
fn native_name(name: &str) -> &str {
    if name == "captures" { CAPTURES } else { name }
}

fn kind_with(payload: Payload, name: &str) -> Option<u32> {
    let kind = Attribute::kind_named(name)?;
    // SAFETY: the shim only compares the number.
    (unsafe { shim::ir_attribute_payload(kind) } == payload as u32).then_some(kind)
}

impl<'c> Cx<'c> {
    /// A plain keyword such as `nounwind`, if LLVM has it.
    pub fn flag_attribute(self, name: &str) -> Option<Attribute<'c>> {
        let kind = kind_with(Payload::Nothing, name)?;
        // SAFETY: the context is live, and the kind is a plain keyword.
        Some(Attribute::wrap(unsafe { LLVMCreateEnumAttribute(self.raw(), kind, 0) }))
    }

    /// Such as `align`. `memory(none)` and `captures(none)` have the value 0.
    pub fn int_attribute(self, name: &'static str, value: u64) -> Attribute<'c> {
        if native_name(name) != name {
            assert_eq!(value, 0, "this LLVM has only captures(none)");
            return self.flag_attribute(CAPTURES).expect(CAPTURES);
        }
        let kind = kind_with(Payload::Int, name).expect(name);
        // SAFETY: the context is live, and the kind takes a number.
        Attribute::wrap(unsafe { LLVMCreateEnumAttribute(self.raw(), kind, value) })
    }

    /// Such as `byval`.
    pub fn type_attribute(self, name: &'static str, ty: Type<'c>) -> Attribute<'c> {
        let kind = kind_with(Payload::Type, name).expect(name);
        // SAFETY: the context and the type are live, and the kind takes a type.
        Attribute::wrap(unsafe { LLVMCreateTypeAttribute(self.raw(), kind, ty.raw()) })
    }

    pub fn string_attribute(self, name: &str, value: &str) -> Attribute<'c> {
        let (key, text) = (name.as_ptr().cast(), value.as_ptr().cast());
        // SAFETY: the context is live, and each string comes with its length.
        Attribute::wrap(unsafe {
            LLVMCreateStringAttribute(self.raw(), key, name.len() as u32, text, value.len() as u32)
        })
    }
}

impl<'c> Attribute<'c> {
    /// The numbers of all keywords.
    pub fn kinds() -> std::ops::Range<u32> {
        // SAFETY: it only returns a constant, which is one past the last kind.
        1..unsafe { LLVMGetLastEnumAttributeKind() }
    }

    /// The number of a keyword, if this LLVM has it.
    pub fn kind_named(name: &str) -> Option<u32> {
        // SAFETY: the name comes with its length.
        let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
        (kind != 0).then_some(kind)
    }

    pub fn name(self) -> Cow<'c, str> {
        // SAFETY: the name is static, or kept by the context.
        unsafe { crate::text(|length| shim::ir_attribute_name(self.raw(), length)) }
    }

    pub fn name_bytes(self) -> &'c [u8] {
        // SAFETY: the name is static, or kept by the context.
        unsafe { crate::bytes(|length| shim::ir_attribute_name(self.raw(), length)) }
    }

    /// Whether the newest LLVM calls this attribute `name`.
    pub fn is_named(self, name: &str) -> bool {
        self.name_bytes() == native_name(name).as_bytes()
    }

    /// The number of an attribute that has one; otherwise 0.
    pub fn int(self) -> u64 {
        // SAFETY: the attribute is live, and its class is checked before it is read.
        unsafe {
            if LLVMIsEnumAttribute(self.raw()) != 0 {
                LLVMGetEnumAttributeValue(self.raw())
            } else {
                0
            }
        }
    }

    pub fn ty(self) -> Option<Type<'c>> {
        // SAFETY: the attribute is live, and its class is checked before it is read.
        unsafe {
            (LLVMIsTypeAttribute(self.raw()) != 0)
                .then(|| Type::wrap(LLVMGetTypeAttributeValue(self.raw())))
        }
    }

    pub fn is_string(self) -> bool {
        // SAFETY: the attribute is live.
        unsafe { LLVMIsStringAttribute(self.raw()) != 0 }
    }

    /// The value of a string attribute.
    pub fn string(self) -> Option<Cow<'c, str>> {
        if !self.is_string() {
            return None;
        }
        // SAFETY: it is a string attribute, whose text the context keeps.
        Some(unsafe {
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
        // SAFETY: the attribute is live, and LLVM hands the text over.
        f.write_str(&unsafe { owned_text(shim::ir_attribute_text(self.raw())) })
    }
}

/// Values other than functions, calls and variables have no attributes, and take none.
impl<'c> Value<'c> {
    pub fn attributes(self, slot: Slot) -> &'c [Attribute<'c>] {
        let mut count = 0;
        // SAFETY: the value is live, and may be of any class.
        let first = unsafe { shim::ir_attributes(self.raw(), slot.index(), &mut count) };
        // SAFETY: the context keeps `count` attributes there, each laid out as one pointer.
        if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first.cast(), count) } }
    }

    /// A number that is the same for functions and calls with the same attributes in all slots.
    pub fn attributes_key(self) -> usize {
        // SAFETY: the value is live, and the shim checks its class.
        unsafe { shim::ir_attribute_list(self.raw()) }.addr()
    }

    pub fn attribute(self, slot: Slot, name: &str) -> Option<Attribute<'c>> {
        let name = native_name(name);
        self.attributes(slot).iter().copied().find(|found| found.name_bytes() == name.as_bytes())
    }

    pub fn has_attribute(self, slot: Slot, name: &str) -> bool {
        self.attribute(slot, name).is_some()
    }

    pub fn add_attribute(self, slot: Slot, attribute: Attribute<'c>) {
        // SAFETY: both are live, and the shim checks the value's class.
        unsafe { shim::ir_add_attribute(self.raw(), slot.index(), attribute.raw()) }
    }

    /// Adds to a function or a call, in time that is linear in the number of its parameters.
    pub fn add_attributes(self, attributes: &[(Slot, Attribute<'c>)]) {
        assert!(self.is(Opcode::Call) || self.as_function().is_some());
        let (slots, attributes): (Vec<_>, Vec<_>) =
            attributes.iter().map(|(slot, attribute)| (slot.index(), attribute.raw())).unzip();
        // SAFETY: the class is asserted above, and the two arrays have one length.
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
        // SAFETY: the name comes with its length.
        let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
        if self.as_function().is_some() {
            // SAFETY: the value is a live function.
            unsafe { LLVMRemoveEnumAttributeAtIndex(self.raw(), slot.index(), kind) }
        } else {
            // SAFETY: `call` checks the opcode.
            unsafe { LLVMRemoveCallSiteEnumAttribute(self.call(), slot.index(), kind) }
        }
    }

    /// Replaces all attributes of a function or a call with those of another.
    pub fn copy_attributes(self, from: Self) {
        assert!(
            [self, from]
                .iter()
                .all(|holder| holder.is(Opcode::Call) || holder.as_function().is_some())
        );
        // SAFETY: the classes are asserted above.
        unsafe { shim::ir_copy_attributes(self.raw(), from.raw()) }
    }
}
