//! Itanium C++ names, which carry what opaque pointers and signless integers no longer say.

mod read;
mod write;

pub use read::{demangle, leading_params, split_name, template_result};
pub use write::mangle;
pub(crate) use write::{mangle_type, mangled};

/// A function's name and parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// With `::` between the parts of a nested name, and without template arguments.
    pub name: String,
    pub params: Vec<Type>,
}

/// A type as a mangled name spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Bool,
    Int {
        bits: u32,
        signed: bool,
    },
    Half,
    BFloat,
    Float,
    Double,
    Vector(u32, Box<Type>),
    Array(u64, Box<Type>),
    /// A reference too. The qualifiers are those of the pointee.
    Pointer {
        space: u32,
        constant: bool,
        volatile: bool,
        to: Box<Type>,
    },
    Atomic(Box<Type>),
    /// A class, an enumeration or a handle. The name is empty for what no device has.
    Named(String),
    /// A block, or a function.
    Block,
}

/// The types that have a code of their own. The first code of a type is the one written.
const CODES: [(&str, Type); 22] = [
    ("v", Type::Void),
    ("b", Type::Bool),
    ("c", Type::CHAR),
    ("h", Type::int(8, false)),
    ("s", Type::int(16, true)),
    ("t", Type::int(16, false)),
    ("i", Type::INT),
    ("j", Type::UINT),
    ("l", Type::int(64, true)),
    ("m", Type::int(64, false)),
    ("f", Type::Float),
    ("d", Type::Double),
    ("Dh", Type::Half),
    ("DF16b", Type::BFloat),
    ("a", Type::CHAR),
    ("x", Type::int(64, true)),
    ("y", Type::int(64, false)),
    ("w", Type::INT),
    ("Ds", Type::int(16, false)),
    ("Di", Type::UINT),
    ("DF16_", Type::Half),
    ("u6__bf16", Type::BFloat),
];

/// The scalars of OpenCL C.
pub(crate) static SCALARS: [(&str, Type); 11] = [
    ("char", Type::CHAR),
    ("uchar", Type::int(8, false)),
    ("short", Type::int(16, true)),
    ("ushort", Type::int(16, false)),
    ("int", Type::INT),
    ("uint", Type::UINT),
    ("long", Type::int(64, true)),
    ("ulong", Type::int(64, false)),
    ("half", Type::Half),
    ("float", Type::Float),
    ("double", Type::Double),
];

impl Type {
    pub const CHAR: Self = Self::int(8, true);
    pub const INT: Self = Self::int(32, true);
    pub const UINT: Self = Self::int(32, false);

    pub const fn int(bits: u32, signed: bool) -> Self {
        Self::Int { bits, signed }
    }

    pub fn named(name: &str) -> Self {
        Self::Named(name.to_owned())
    }

    /// An unqualified pointer to this type.
    pub fn pointer(self, space: u32) -> Self {
        Self::Pointer { space, constant: false, volatile: false, to: Box::new(self) }
    }

    /// The name in OpenCL C, if this is one of its numbers.
    pub fn scalar_name(&self) -> Option<&'static str> {
        SCALARS.iter().find(|row| row.1 == *self).map(|row| row.0)
    }

    /// The number that has this name in OpenCL C.
    pub fn scalar_named(name: &str) -> Option<Self> {
        SCALARS.iter().find(|row| row.0 == name).map(|row| row.1.clone())
    }

    pub fn pointee(&self) -> Option<&Self> {
        match self {
            Self::Pointer { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The type behind all pointers, vectors, arrays and `_Atomic`.
    pub fn innermost(&self) -> &Self {
        self.layers().last().unwrap_or(self)
    }

    /// Whether the innermost type is an unsigned integer.
    pub fn is_unsigned(&self) -> bool {
        matches!(self.innermost(), Self::Int { signed: false, .. })
    }

    /// Whether the innermost type is a float.
    pub fn is_float(&self) -> bool {
        matches!(self.innermost(), Self::Half | Self::BFloat | Self::Float | Self::Double)
    }

    /// Sets the sign of the innermost type, if that is an integer.
    pub fn set_signed(&mut self, sign: bool) {
        if let Self::Int { signed, .. } = self {
            *signed = sign;
        } else if let Some(inner) = self.inner_mut() {
            inner.set_signed(sign);
        }
    }

    pub(crate) fn set_constant(&mut self) {
        if let Self::Pointer { constant, .. } = self {
            *constant = true;
        }
    }

    /// This type, and each one that it wraps.
    fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |ty| match ty {
            Self::Vector(_, to) | Self::Array(_, to) => Some(to),
            Self::Pointer { to, .. } | Self::Atomic(to) => Some(to),
            _ => None,
        })
    }

    pub(crate) fn inner_mut(&mut self) -> Option<&mut Self> {
        match self {
            Self::Vector(_, to) | Self::Array(_, to) => Some(to),
            Self::Pointer { to, .. } | Self::Atomic(to) => Some(to),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn params(name: &str) -> Vec<Type> {
        demangle(name).unwrap_or_else(|| panic!("{name}")).params
    }

    #[test]
    fn names_from_clang_are_written_as_they_are_read() {
        for name in [
            "_Z12get_work_dimv",
            "_Z5clampDv4_fS_S_",
            "_Z3fooPU3AS1KiS0_",
            "_Z10ndrange_2DPKmS0_S0_",
            "_Z14enqueue_marker9ocl_queuejPU3AS4K12ocl_clkeventPU3AS4S0_",
            "_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_",
            "_Z3runU13block_pointerFvvEPlS1_",
            "_Z1fDhDF16bPA3_d",
        ] {
            assert_eq!(mangle(&demangle(name).unwrap()), name);
        }
    }

    #[test]
    fn a_private_pointee_may_take_a_substitution_of_its_own() {
        let found = params("_Z3casPU3AS1VU7_AtomiciPii12memory_orderS4_");
        assert_eq!(found[4], Type::named("memory_order"));
    }

    #[test]
    fn namespaces_templates_and_references_yield_parameters() {
        let signature = demangle("_ZN2ns4copyIfLi4EEEvPU3AS1T_RKNS_3BoxIiEES3_").unwrap();
        assert_eq!(signature.name, "ns::copy");
        assert_eq!(signature.params[0], Type::Float.pointer(1));
        assert_eq!(signature.params[1].pointee(), Some(&Type::named("ns::Box")));
        assert_eq!(signature.params[2], signature.params[0]);
        assert_eq!(params("_ZNK1AplERKS_PFviE")[1], Type::Block.pointer(0));
    }

    #[test]
    fn a_junk_tail_leaves_the_name() {
        assert_eq!(split_name("_Z3sinInt8"), Some("sin"));
        assert_eq!(demangle("_Z3sinInt8"), None);
        assert_eq!(params("_Z3sinf.1"), [Type::Float]);
        assert_eq!(split_name("_Z9sin"), None);
    }

    #[test]
    fn deep_nesting_is_refused() {
        for layer in ["P", "1aI", "F", "Z"] {
            assert_eq!(demangle(&format!("_Z1f{}i", layer.repeat(100_000))), None);
        }
    }
}
