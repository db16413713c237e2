//! The table of built-in functions.

use ir::Value;
use spirv::Op;

use super::lower::Lowering;
use super::pattern::Pattern;
use super::raise::Raising;
use super::template::Template;
use super::{ext, opencl};
use crate::spirv_call::{Arg, Call, Operation, mangle};

/// A built-in function, or a family of them, and the instruction that it stands for.
pub struct Row {
    pub name: Template,
    pub naming: Naming,
    pub pattern: Pattern,
    pub operations: Operations,
    /// Instructions that have no function of their own, and are raised to this one.
    pub also_raises: &'static [Operation],
    pub shape: &'static Shape,
}

/// How the function's symbol follows from its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// An overloaded function of OpenCL C.
    Mangled,
    /// One of the functions that clang calls for OpenCL C. Their names start with `__`.
    Unmangled,
    /// Types follow after dots, as for LLVM's intrinsics. This is no function of OpenCL C, so
    /// every environment has it.
    Dotted,
}

/// The instructions that a function is lowered to. *Elements* are those of the first argument, or
/// of what it points to.
pub enum Operations {
    One(Operation),
    /// By the sign of the elements.
    BySign {
        signed: Operation,
        unsigned: Operation,
    },
    /// By whether the elements are integers or floats.
    ByKind {
        int: Operation,
        float: Operation,
    },
    /// By both.
    ByElement {
        signed: Operation,
        unsigned: Operation,
        float: Operation,
    },
    /// The shape gets the first, and may choose another.
    OneOf(&'static [Operation]),
    /// Each function is named after its opcode.
    Family {
        contains: fn(Op) -> bool,
        opcode: fn(name: &str, &[Arg<'_>]) -> Option<Op>,
    },
}

/// How arguments become operands and back. Each function gives the value of the whole, or
/// declines before it has written anything.
pub struct Shape {
    /// The call has the row's operation and the built-in's arguments.
    pub lower: for<'c> fn(&mut Lowering<'_, 'c>, Call<'c>) -> Option<Value<'c>>,
    /// The call has the instruction's operands, which may be of any types.
    pub raise: for<'c> fn(&mut Raising<'_, 'c>, &Call<'c>) -> Option<Value<'c>>,
}

/// The `raise` of a function that is only read, because another row says the same.
pub fn never_raised<'c>(_: &mut Raising<'_, 'c>, _: &Call<'c>) -> Option<Value<'c>> {
    None
}

/// The `lower` of a function that is only written, because a row before it reads the function.
pub fn never_lowered<'c>(_: &mut Lowering<'_, 'c>, _: Call<'c>) -> Option<Value<'c>> {
    None
}

/// Rows in groups. A group names the kind of its instructions (`Op`, `ClOp` or `BuiltIn`) and its
/// shape; a row has a [`Template`], a [`Pattern`] and its [`Operations`].
///
/// ```text
/// Op, PLAIN {
///     "name" "T: T" One;
///     "name" "T: T" { signed: A, unsigned: B };
///     "name" "T: T" { int: A, float: B };
///     "name" "T: T" { signed: A, unsigned: B, float: C };
///     "name" "T: T" [OneOf These];
///     "name" "T: T" One also [Raised Too];
/// }
/// ```
macro_rules! rows {
    ($($kind:ident, $shape:path {
        $($name:literal $pattern:literal $operations:tt $(also [$($also:ident)+])?;)*
    })*) => {
        &[$($($crate::builtins::row::Row {
            also_raises: &[$($(rows!(@one $kind $also)),+)?],
            ..$crate::builtins::row::Row::new($name, $pattern, rows!(@all $kind $operations), &$shape)
        },)*)*]
    };
    (@all $kind:ident $op:ident) => {
        $crate::builtins::row::Operations::One(rows!(@one $kind $op))
    };
    (@all $kind:ident { signed: $signed:ident, unsigned: $unsigned:ident }) => {
        $crate::builtins::row::Operations::BySign {
            signed: rows!(@one $kind $signed),
            unsigned: rows!(@one $kind $unsigned),
        }
    };
    (@all $kind:ident { int: $int:ident, float: $float:ident }) => {
        $crate::builtins::row::Operations::ByKind {
            int: rows!(@one $kind $int),
            float: rows!(@one $kind $float),
        }
    };
    (@all $kind:ident { signed: $signed:ident, unsigned: $unsigned:ident, float: $float:ident }) => {
        $crate::builtins::row::Operations::ByElement {
            signed: rows!(@one $kind $signed),
            unsigned: rows!(@one $kind $unsigned),
            float: rows!(@one $kind $float),
        }
    };
    (@all $kind:ident [$($op:ident)+]) => {
        $crate::builtins::row::Operations::OneOf(&[$(rows!(@one $kind $op)),+])
    };
    (@one Op $op:ident) => { $crate::spirv_call::Operation::Core(spirv::Op::$op) };
    (@one ClOp $op:ident) => { $crate::spirv_call::Operation::OpenCl(spirv::ClOp::$op) };
    (@one BuiltIn $op:ident) => { $crate::spirv_call::Operation::Variable(spirv::BuiltIn::$op) };
}
pub(crate) use rows;

/// Every row. Where several fit, the first that does not decline is taken.
pub fn all() -> impl Iterator<Item = &'static Row> {
    opencl::TABLES.iter().chain(ext::TABLES).copied().flatten()
}

/// The names of the functions that stand for any of these instructions, as templates.
pub fn function_names(ops: &[Op]) -> impl Iterator<Item = &'static str> {
    all().filter(|row| ops.iter().any(|&op| row.raises(op.into()))).map(|row| row.name.text())
}

impl Row {
    pub const fn new(
        name: &'static str,
        pattern: &str,
        operations: Operations,
        shape: &'static Shape,
    ) -> Self {
        let is_clangs = matches!(name.as_bytes(), [b'_', b'_', ..]);
        Self {
            name: Template::new(name),
            naming: if is_clangs { Naming::Unmangled } else { Naming::Mangled },
            pattern: Pattern::new(pattern),
            operations,
            also_raises: &[],
            shape,
        }
    }

    /// Whether an instruction is offered to this row.
    pub fn raises(&self, operation: Operation) -> bool {
        self.operations.contains(operation) || self.also_raises.contains(&operation)
    }
}

impl Operations {
    fn contains(&self, operation: Operation) -> bool {
        match *self {
            Self::One(only) => only == operation,
            Self::BySign { signed, unsigned } => [signed, unsigned].contains(&operation),
            Self::ByKind { int, float } => [int, float].contains(&operation),
            Self::ByElement { signed, unsigned, float } => {
                [signed, unsigned, float].contains(&operation)
            }
            Self::OneOf(all) => all.contains(&operation),
            Self::Family { contains, .. } => operation.core().is_some_and(contains),
        }
    }

    /// The operation for the function of this name with these parameters.
    pub fn choose(&self, name: &str, params: &[Arg<'_>]) -> Option<Operation> {
        let element = params.first().map(|param| param.spelling.innermost());
        let is_unsigned = element.is_some_and(mangle::Type::is_unsigned);
        let is_float = element.is_some_and(mangle::Type::is_float);
        Some(match *self {
            Self::One(only) => only,
            Self::ByKind { float, .. } | Self::ByElement { float, .. } if is_float => float,
            Self::BySign { unsigned, .. } | Self::ByElement { unsigned, .. } if is_unsigned => {
                unsigned
            }
            Self::BySign { signed, .. } | Self::ByElement { signed, .. } => signed,
            Self::ByKind { int, .. } => int,
            Self::OneOf(all) => all[0],
            Self::Family { opcode, .. } => opcode(name, params)?.into(),
        })
    }

    /// Whether this is the operation for unsigned elements.
    pub fn is_unsigned(&self, operation: Operation) -> bool {
        match *self {
            Self::BySign { unsigned, .. } | Self::ByElement { unsigned, .. } => {
                unsigned == operation
            }
            _ => false,
        }
    }
}
