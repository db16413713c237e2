//! The numbers that DWARF and LLVM use, and those that SPIR-V uses for the same things.

use ir::space;
use spirv::StorageClass;

use super::Flavour;
use crate::tables::Pairs;
use crate::tables::types::SPACES;

/// DWARF's tags.
pub mod tag {
    pub const ARRAY: u64 = 0x01;
    pub const CLASS: u64 = 0x02;
    pub const ENUMERATION: u64 = 0x04;
    pub const IMPORTED_DECLARATION: u64 = 0x08;
    pub const MEMBER: u64 = 0x0d;
    pub const POINTER: u64 = 0x0f;
    pub const REFERENCE: u64 = 0x10;
    pub const STRING: u64 = 0x12;
    pub const STRUCTURE: u64 = 0x13;
    pub const TYPEDEF: u64 = 0x16;
    pub const UNION: u64 = 0x17;
    pub const INHERITANCE: u64 = 0x1c;
    pub const POINTER_TO_MEMBER: u64 = 0x1f;
    pub const BASE: u64 = 0x24;
    pub const CONST: u64 = 0x26;
    pub const SUBPROGRAM: u64 = 0x2e;
    pub const TEMPLATE_VALUE: u64 = 0x30;
    pub const VARIABLE: u64 = 0x34;
    pub const VOLATILE: u64 = 0x35;
    pub const RESTRICT: u64 = 0x37;
    pub const IMPORTED_MODULE: u64 = 0x3a;
    pub const UNSPECIFIED: u64 = 0x3b;
    pub const RVALUE_REFERENCE: u64 = 0x42;
    pub const ATOMIC: u64 = 0x47;
    pub const TEMPLATE_TEMPLATE: u64 = 0x4106;
    pub const TEMPLATE_PACK: u64 = 0x4107;
}

/// LLVM's flags, as `ir::debug::Number::Flags` holds them.
pub mod flag {
    pub const PRIVATE: u64 = 1;
    pub const PROTECTED: u64 = 2;
    pub const PUBLIC: u64 = PRIVATE | PROTECTED;
    pub const ACCESS: u64 = PUBLIC;
    pub const DECLARATION: u64 = 1 << 2;
    pub const VIRTUAL: u64 = 1 << 5;
    pub const ARTIFICIAL: u64 = 1 << 6;
    pub const EXPLICIT: u64 = 1 << 7;
    pub const PROTOTYPED: u64 = 1 << 8;
    pub const OBJECT_POINTER: u64 = 1 << 10;
    pub const VECTOR: u64 = 1 << 11;
    pub const STATIC: u64 = 1 << 12;
    pub const LVALUE: u64 = 1 << 13;
    pub const RVALUE: u64 = 1 << 14;
    pub const BIT_FIELD: u64 = 1 << 19;
    pub const BY_VALUE: u64 = 1 << 22;
    pub const BY_REFERENCE: u64 = 1 << 23;
    pub const ENUM_CLASS: u64 = 1 << 24;
    pub const LOCAL: u64 = 1 << 34;
    pub const DEFINITION: u64 = 1 << 35;
    pub const OPTIMIZED: u64 = 1 << 36;
    pub const MAIN: u64 = 1 << 40;
}

/// The bits of SPIR-V's `DebugInfoFlags`, and LLVM's.
const FLAGS: Pairs<u32, u64> = Pairs(&[
    (1, flag::PROTECTED),
    (1 << 1, flag::PRIVATE),
    (1 << 2, flag::LOCAL),
    (1 << 3, flag::DEFINITION),
    (1 << 4, flag::DECLARATION),
    (1 << 5, flag::ARTIFICIAL),
    (1 << 6, flag::EXPLICIT),
    (1 << 7, flag::PROTOTYPED),
    (1 << 8, flag::OBJECT_POINTER),
    (1 << 9, flag::STATIC),
    (1 << 11, flag::LVALUE),
    (1 << 12, flag::RVALUE),
    (1 << 13, flag::OPTIMIZED),
    (1 << 14, flag::ENUM_CLASS),
    (1 << 15, flag::BY_VALUE),
    (1 << 16, flag::BY_REFERENCE),
    (1 << 18, flag::BIT_FIELD),
]);

pub fn lower_flags(flags: u64, flavour: Flavour) -> u32 {
    let flags = if flavour.extended { flags } else { flags & !flag::BIT_FIELD };
    FLAGS.iter().filter(|(_, llvm)| flags & llvm != 0).map(|(spirv, _)| spirv).sum()
}

pub fn raise_flags(flags: u32) -> u64 {
    FLAGS.iter().filter(|(spirv, _)| flags & spirv != 0).map(|(_, llvm)| llvm).sum()
}

/// An enumeration that both SPIR-V and DWARF have, with different numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enumeration {
    Encoding,
    Qualifier,
    Composite,
    Import,
    Language,
}

/// `DW_LANG_OpenCL`.
const OPENCL_C: u64 = 0x15;
/// `DW_ATE_complex_float`, which only version 200 has.
const COMPLEX: u64 = 0x03;

const ENCODINGS: Pairs<u32, u64> = Pairs(&[
    (1, 0x01), // address
    (2, 0x02), // boolean
    (3, 0x04), // float
    (4, 0x05), // signed
    (5, 0x06), // signed char
    (6, 0x07), // unsigned
    (7, 0x08), // unsigned char
    (6, 0x10), // UTF, as unsigned
    (8, COMPLEX),
]);
const QUALIFIERS: Pairs<u32, u64> =
    Pairs(&[(0, tag::CONST), (1, tag::VOLATILE), (2, tag::RESTRICT), (3, tag::ATOMIC)]);
const COMPOSITES: Pairs<u32, u64> = Pairs(&[(0, tag::CLASS), (1, tag::STRUCTURE), (2, tag::UNION)]);
const IMPORTS: Pairs<u32, u64> =
    Pairs(&[(0, tag::IMPORTED_MODULE), (1, tag::IMPORTED_DECLARATION)]);

const LANGUAGES: Pairs<u32, u64> = Pairs(&[
    (3, OPENCL_C),
    (3, 0x0c), // C99, as OpenCL C
    (6, 0x2a), // C++17, as C++ for OpenCL
    (6, 0x21), // C++14, likewise
    (6, 0x04), // C++, likewise
    (4, 0x21), // OpenCL C++, which comes back as C++14
]);

#[rustfmt::skip]
const EXTENDED_LANGUAGES: Pairs<u32, u64> = Pairs(&[
    // OpenCL C, Python, Julia, Rust and D.
    (3, OPENCL_C), (200, 0x14), (201, 0x1f), (202, 0x1c), (203, 0x13),
    // Fortran, from 77 to 2018.
    (204, 0x07), (205, 0x08), (206, 0x0e), (207, 0x22), (208, 0x23), (209, 0x2d),
    // C, C99, C11 and C17.
    (210, 0x02), (211, 0x0c), (212, 0x1d), (213, 0x2c),
    // C++, and its versions from 03 to 20.
    (214, 0x04), (215, 0x19), (216, 0x1a), (217, 0x21), (218, 0x2a), (219, 0x2b),
    // OpenCL C++ and C++ for OpenCL, which are only read.
    (4, 0x21), (6, 0x2a),
]);

impl Enumeration {
    fn pairs(self, flavour: Flavour) -> Pairs<u32, u64> {
        match self {
            Self::Encoding => ENCODINGS,
            Self::Qualifier => QUALIFIERS,
            Self::Composite => COMPOSITES,
            Self::Import => IMPORTS,
            Self::Language if flavour.extended => EXTENDED_LANGUAGES,
            Self::Language => LANGUAGES,
        }
    }

    fn exists_in(self, flavour: Flavour, dwarf: u64) -> bool {
        flavour.extended || self != Self::Encoding || dwarf != COMPLEX
    }

    /// SPIR-V's number, or 0, which means "unknown".
    pub fn lower(self, dwarf: u64, flavour: Flavour) -> u32 {
        self.pairs(flavour).lower(dwarf).filter(|_| self.exists_in(flavour, dwarf)).unwrap_or(0)
    }

    /// DWARF's number, if it has one.
    pub fn lookup(self, spirv: u32, flavour: Flavour) -> Option<u64> {
        self.pairs(flavour).raise(spirv).filter(|&dwarf| self.exists_in(flavour, dwarf))
    }

    /// DWARF's number, or else a default, if there is a harmless one.
    pub fn raise(self, spirv: u32, flavour: Flavour) -> Option<u64> {
        self.lookup(spirv, flavour).or(match self {
            Self::Language => Some(OPENCL_C),
            Self::Encoding => Some(0),
            Self::Qualifier | Self::Composite | Self::Import => None,
        })
    }
}

/// The storage class of a pointer type that names no address space.
const NO_STORAGE_CLASS: u32 = u32::MAX;

/// The storage class for `ir::debug::Number::AddressSpace`, which is one more than the space.
/// The space of code has none here, since that class needs an extension.
pub fn lower_address_space(number: u64) -> u32 {
    let space = number.checked_sub(1).and_then(|space| u32::try_from(space).ok());
    let class = space.filter(|&space| space != space::CODE).and_then(|space| SPACES.lower(space));
    class.map_or(NO_STORAGE_CLASS, |class| class.0)
}

/// The inverse of [`lower_address_space`]. A class that it never gives names no address space.
pub fn raise_address_space(class: u32) -> u64 {
    let number = SPACES.raise(StorageClass(class)).map_or(0, |space| u64::from(space) + 1);
    if lower_address_space(number) == class { number } else { 0 }
}

/// The names of LLVM's kinds of checksum, from kind 1 on, with the digits that each has.
pub const CHECKSUMS: [(&str, usize); 3] = [("MD5", 32), ("SHA1", 40), ("SHA256", 64)];

/// The semantic flavours have no operand for a checksum, and put it in the place of the source
/// text, after this marker: `//__CSK_MD5:7bb56387968a9caa6e9e35fff94eaf7b`.
pub fn checksum_marker(name: &str) -> String {
    format!("//__CSK_{name}:")
}
