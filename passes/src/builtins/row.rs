//! The table of built-in functions.

use ir::Value;

use crate::builtins::lower::Lowering;
use crate::builtins::pattern::Pattern;
use crate::builtins::raise::Raising;
use crate::builtins::{Arg, Call, Operation, ext, mangle, opencl};

/// A built-in function, or a family of them, and the instruction that it stands for.
pub struct Row {
    /// A template for [`crate::builtins::name::Parts`].
    pub name: &'static str,
    pub pattern: Pattern,
    /// One for all types, or one each for signed, unsigned and, if there is a third, float
    /// elements. A shape may choose among more. For a name with `*`, the bounds of ranges.
    pub operations: &'static [Operation],
    pub shape: &'static Shape,
}

/// How arguments become operands and back. Each function gives the value of the whole, or
/// declines before it has written anything.
pub struct Shape {
    /// The call has the row's operation and the built-in's arguments.
    pub lower: for<'c> fn(&mut Lowering<'_, 'c>, Call<'c>) -> Option<Value<'c>>,
    pub raise: for<'c> fn(&mut Raising<'_, 'c>, &Call<'c>) -> Option<Value<'c>>,
}

/// Rows in groups: `Kind, SHAPE { "name" "signature" Operation...; }`.
macro_rules! rows {
    ($($kind:ident, $shape:path { $($name:literal $pattern:literal $($op:ident)+;)* })*) => {
        &[$($($crate::builtins::row::Row {
            name: $name,
            pattern: $crate::builtins::pattern::Pattern($pattern),
            operations: &[$($crate::builtins::row::rows!(@ $kind $op)),+],
            shape: &$shape,
        },)*)*]
    };
    (@ Op $op:ident) => { $crate::builtins::Operation::Core(spirv::Op::$op) };
    (@ ClOp $op:ident) => { $crate::builtins::Operation::OpenCl(spirv::ClOp::$op) };
    (@ BuiltIn $op:ident) => { $crate::builtins::Operation::Variable(spirv::BuiltIn::$op) };
}
pub(crate) use rows;

/// Every row. Where several fit, the first that does not decline is taken.
pub fn all() -> impl Iterator<Item = &'static Row> {
    opencl::TABLES.iter().chain(ext::TABLES).copied().flatten()
}

impl Row {
    /// Whether the function is one of OpenCL C, rather than a convention of LLVM IR.
    pub fn is_opencl(&self) -> bool {
        !std::ptr::eq(self.shape, &ext::ARBITRARY)
    }

    /// Clang's own functions are not mangled.
    pub fn is_mangled(&self) -> bool {
        self.is_opencl() && !self.name.starts_with("__")
    }

    pub fn covers(&self, operation: Operation) -> bool {
        if !self.name.ends_with('*') {
            return self.operations.contains(&operation);
        }
        self.operations.chunks(2).any(|bounds| match *bounds {
            [Operation::Core(first), Operation::Core(last)] => operation.within(first, last),
            _ => false,
        })
    }

    /// The operation for the elements of the first argument, or of what it points to.
    pub fn operation(&self, args: &[Arg<'_>]) -> Operation {
        use mangle::Type::{BFloat, Double, Float, Half, Int};
        match (self.operations, args.first().map(|arg| arg.spelling.innermost())) {
            (&[_, unsigned] | &[_, unsigned, _], Some(Int { signed: false, .. })) => unsigned,
            (&[_, _, float], Some(Half | BFloat | Float | Double)) => float,
            _ => self.operations[0],
        }
    }

    /// Whether the operation is this row's for unsigned elements only.
    pub fn is_unsigned(&self, operation: Operation) -> bool {
        matches!(*self.operations, [signed, unsigned, ..] if operation == unsigned && signed != unsigned)
    }
}

/// The names of the functions that stand for any of these instructions, as templates.
pub fn function_names(ops: &[spirv::Op]) -> impl Iterator<Item = &'static str> {
    all().filter(|row| ops.iter().any(|&op| row.covers(op.into()))).map(|row| row.name)
}
