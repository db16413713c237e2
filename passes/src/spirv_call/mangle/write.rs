//! Writing mangled names.

use std::fmt::Write;

use smallvec::SmallVec;

use super::{CODES, Signature, Type};

const BASE_36: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The mangled name of a function outside any namespace.
pub fn mangle(signature: &Signature) -> String {
    mangled(&signature.name, &signature.params)
}

pub fn mangled<'t>(name: &str, params: impl IntoIterator<Item = &'t Type>) -> String {
    let mut text = String::with_capacity(name.len() + 32);
    let mut writer = Writer { text: &mut text, seen: SmallVec::new() };
    writer.text.push_str("_Z");
    writer.name(name);
    let start = writer.text.len();
    for param in params {
        writer.ty(param);
    }
    drop(writer);
    if text.len() == start { text + "v" } else { text }
}

pub fn mangle_type(ty: &Type) -> String {
    let mut text = String::new();
    Writer { text: &mut text, seen: SmallVec::new() }.ty(ty);
    text
}

struct Writer<'a, 't> {
    text: &'a mut String,
    /// What each substitution stands for; `None` for the parts of a type that we never repeat.
    seen: SmallVec<[Option<&'t Type>; 16]>,
}

impl<'t> Writer<'_, 't> {
    fn number(&mut self, before: &str, number: u64, after: &str) {
        write!(self.text, "{before}{number}{after}").expect("a string takes any text");
    }

    fn name(&mut self, name: &str) {
        self.number("", name.len() as u64, name);
    }

    fn ty(&mut self, ty: &'t Type) {
        // An ND-range is passed by value in OpenCL C, and by address in LLVM IR.
        let is_range =
            |pointee: &&Type| matches!(pointee, Type::Named(name) if name == "ndrange_t");
        let ty = ty.pointee().filter(is_range).unwrap_or(ty);
        // Compatibility: the Khronos test OpGroupAsyncCopy.ll wants a pointer to a vector spelled
        // out each time.
        let repeatable = !matches!(ty.pointee(), Some(Type::Vector(..)));
        if let Some(slot) = self.seen.iter().position(|&seen| repeatable && seen == Some(ty)) {
            return self.substitution(slot);
        }
        match ty {
            Type::Vector(lanes, element) => {
                self.number("Dv", (*lanes).into(), "_");
                self.ty(element);
            }
            Type::Array(length, element) => {
                self.number("A", *length, "_");
                self.ty(element);
            }
            Type::Pointer { space, constant, volatile, to } => {
                self.pointer(*space, *constant, *volatile, to);
            }
            Type::Atomic(value) => {
                self.text.push_str("U7_Atomic");
                self.ty(value);
            }
            Type::Named(name) => self.name(name),
            Type::Block => {
                self.text.push_str("U13block_pointerFvvE");
                self.seen.push(None);
            }
            _ => return self.scalar(ty),
        }
        self.seen.push(Some(ty));
    }

    /// An integer of an unusual width is spelled as one of 32 bits.
    fn scalar(&mut self, ty: &Type) {
        let otherwise = if ty.is_unsigned() { "j" } else { "i" };
        let code = CODES.iter().find(|row| row.1 == *ty).map_or(otherwise, |row| row.0);
        self.text.push_str(code);
    }

    fn pointer(&mut self, space: u32, constant: bool, volatile: bool, to: &'t Type) {
        self.text.push('P');
        if space != 0 {
            // A vendor's qualifier with its length: `U3AS1`.
            self.number("U", u64::from(space.ilog10()) + 3, "AS");
            self.number("", space.into(), "");
        }
        if volatile {
            self.text.push('V');
        }
        if constant {
            self.text.push('K');
        }
        self.ty(to);
        if space != 0 || constant || volatile {
            self.seen.push(None);
        }
    }

    fn substitution(&mut self, slot: usize) {
        self.text.push('S');
        let start = self.text.len();
        // The first is `S_`, and the others count from `S0_` in base 36.
        if let Some(mut rest) = slot.checked_sub(1) {
            loop {
                self.text.insert(start, char::from(BASE_36[rest % 36]));
                rest /= 36;
                if rest == 0 {
                    break;
                }
            }
        }
        self.text.push('_');
    }
}
