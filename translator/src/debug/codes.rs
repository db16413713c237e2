//! The numbers that DWARF and LLVM use, and those that SPIR-V uses for the same things.

use spirv::StorageClass;

use super::Flavour;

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

/// LLVM's number for a thing, and SPIR-V's. In each direction the first match counts.
type Pairs = &'static [(u64, u32)];

const FLAGS: Pairs = &[
    (flag::PROTECTED, 1),
    (flag::PRIVATE, 1 << 1),
    (flag::LOCAL, 1 << 2),
    (flag::DEFINITION, 1 << 3),
    (flag::DECLARATION, 1 << 4),
    (flag::ARTIFICIAL, 1 << 5),
    (flag::EXPLICIT, 1 << 6),
    (flag::PROTOTYPED, 1 << 7),
    (flag::OBJECT_POINTER, 1 << 8),
    (flag::STATIC, 1 << 9),
    (flag::LVALUE, 1 << 11),
    (flag::RVALUE, 1 << 12),
    (flag::OPTIMIZED, 1 << 13),
    (flag::ENUM_CLASS, 1 << 14),
    (flag::BY_VALUE, 1 << 15),
    (flag::BY_REFERENCE, 1 << 16),
    (flag::BIT_FIELD, 1 << 18),
];

pub fn lower_flags(flags: u64, flavour: Flavour) -> u32 {
    let flags = if flavour.extended { flags } else { flags & !flag::BIT_FIELD };
    FLAGS.iter().filter(|pair| flags & pair.0 != 0).map(|pair| pair.1).sum()
}

pub fn raise_flags(flags: u32) -> u64 {
    FLAGS.iter().filter(|pair| flags & pair.1 != 0).map(|pair| pair.0).sum()
}

/// An enumeration that both sides have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Encoding,
    Qualifier,
    Composite,
    Import,
    Language,
    /// From `ir::debug::Number::AddressSpace`.
    StorageClass,
}

/// The storage class of a pointer type that names no address space.
const NO_STORAGE_CLASS: u32 = u32::MAX;
const OPENCL_C: u64 = 0x15;
/// `DW_ATE_complex_float`, which only version 200 has.
const COMPLEX: (u64, u32) = (0x03, 8);
/// Address, boolean, float, signed, signed char, unsigned, unsigned char, and UTF as unsigned.
const ENCODINGS: Pairs =
    &[(1, 1), (2, 2), (4, 3), (5, 4), (6, 5), (7, 6), (8, 7), (0x10, 6), COMPLEX];
/// OpenCL C and C99; C++17, C++14 and C++ as C++ for OpenCL; and OpenCL C++ back to C++14.
const LANGUAGES: Pairs = &[(OPENCL_C, 3), (0x0c, 3), (0x2a, 6), (0x21, 6), (0x04, 6), (0x21, 4)];
#[rustfmt::skip]
const EXTENDED_LANGUAGES: Pairs = &[
    // OpenCL C, Python, Julia, Rust and D.
    (OPENCL_C, 3), (0x14, 200), (0x1f, 201), (0x1c, 202), (0x13, 203),
    // Fortran, from 77 to 2018.
    (0x07, 204), (0x08, 205), (0x0e, 206), (0x22, 207), (0x23, 208), (0x2d, 209),
    // C, C99, C11 and C17.
    (0x02, 210), (0x0c, 211), (0x1d, 212), (0x2c, 213),
    // C++, then from 03 to 20, then the two for OpenCL.
    (0x04, 214), (0x19, 215), (0x1a, 216), (0x21, 217), (0x2a, 218), (0x2b, 219),
    (0x21, 4), (0x2a, 6),
];
const STORAGE_CLASSES: Pairs = &[
    (0, NO_STORAGE_CLASS),
    space(ir::space::PRIVATE, StorageClass::Function),
    space(ir::space::GLOBAL, StorageClass::CrossWorkgroup),
    space(ir::space::CONSTANT, StorageClass::UniformConstant),
    space(ir::space::LOCAL, StorageClass::Workgroup),
    space(ir::space::GENERIC, StorageClass::Generic),
    space(ir::space::DEVICE, StorageClass::DeviceOnlyINTEL),
    space(ir::space::HOST, StorageClass::HostOnlyINTEL),
    space(ir::space::INPUT, StorageClass::Input),
];

const fn space(space: u32, class: StorageClass) -> (u64, u32) {
    (space as u64 + 1, class.0)
}

impl Code {
    fn pairs(self, flavour: Flavour) -> Pairs {
        match self {
            Self::Encoding if flavour.extended => ENCODINGS,
            Self::Encoding => ENCODINGS.strip_suffix(&[COMPLEX]).unwrap_or(ENCODINGS),
            Self::Qualifier => {
                &[(tag::CONST, 0), (tag::VOLATILE, 1), (tag::RESTRICT, 2), (tag::ATOMIC, 3)]
            }
            Self::Composite => &[(tag::CLASS, 0), (tag::STRUCTURE, 1), (tag::UNION, 2)],
            Self::Import => &[(tag::IMPORTED_MODULE, 0), (tag::IMPORTED_DECLARATION, 1)],
            Self::Language if flavour.extended => EXTENDED_LANGUAGES,
            Self::Language => LANGUAGES,
            Self::StorageClass => STORAGE_CLASSES,
        }
    }

    /// SPIR-V's number, or the one for "unknown".
    pub fn lower(self, value: u64, flavour: Flavour) -> u32 {
        let unknown = if self == Self::StorageClass { NO_STORAGE_CLASS } else { 0 };
        self.pairs(flavour).iter().find(|pair| pair.0 == value).map_or(unknown, |pair| pair.1)
    }

    pub fn lookup(self, code: u32, flavour: Flavour) -> Option<u64> {
        self.pairs(flavour).iter().find(|pair| pair.1 == code).map(|pair| pair.0)
    }

    /// LLVM's number. An unknown code gives the default, if there is a harmless one.
    pub fn raise(self, code: u32, flavour: Flavour) -> Option<u64> {
        self.lookup(code, flavour).or(match self {
            Self::Language => Some(OPENCL_C),
            Self::Encoding | Self::StorageClass => Some(0),
            Self::Qualifier | Self::Composite | Self::Import => None,
        })
    }
}

/// The names of LLVM's kinds of checksum, from kind 1 on, with the digits that each has.
pub const CHECKSUMS: [(&str, usize); 3] = [("MD5", 32), ("SHA1", 40), ("SHA256", 64)];

/// What precedes a checksum where it stands in for the source text.
pub fn checksum_marker(name: &str) -> String {
    format!("//__CSK_{name}:")
}
