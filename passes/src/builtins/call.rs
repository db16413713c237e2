//! A call in the making: an operation, and arguments that know how a mangled name spells them.

use ir::Value;
use spirv::{BuiltIn, ClOp, FPRoundingMode, Op};

use crate::builtins::mangle::Type;
use crate::builtins::spelling_of;

/// An instruction that LLVM IR expresses as a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// An opcode, of the core or of an extension.
    Core(Op),
    /// An instruction of `OpenCL.std`.
    OpenCl(ClOp),
    /// A load from a built-in variable, or from one of its lanes.
    Variable(BuiltIn),
}

/// An argument.
#[derive(Clone, Debug)]
pub struct Arg<'c> {
    pub value: Value<'c>,
    pub spelling: Type,
}

/// An instruction with its operands, literals as `i32` constants.
#[derive(Clone, Debug)]
pub struct Call<'c> {
    pub operation: Operation,
    pub args: Vec<Arg<'c>>,
    pub result: ir::Type<'c>,
    pub result_spelling: Type,
    pub saturated: bool,
    pub rounding: Option<FPRoundingMode>,
}

impl From<Op> for Operation {
    fn from(op: Op) -> Self {
        Self::Core(op)
    }
}

impl From<ClOp> for Operation {
    fn from(op: ClOp) -> Self {
        Self::OpenCl(op)
    }
}

impl Operation {
    /// Whether this is an opcode from `first` to `last`.
    pub(crate) fn within(self, first: Op, last: Op) -> bool {
        matches!(self, Self::Core(op) if (first..=last).contains(&op))
    }
}

impl<'c> From<Value<'c>> for Arg<'c> {
    fn from(value: Value<'c>) -> Self {
        Self { value, spelling: spelling_of(value.ty()) }
    }
}

impl<'c> Arg<'c> {
    pub(crate) fn number(cx: ir::Cx<'c>, number: u32) -> Self {
        Self { value: cx.const_i32(number), spelling: Type::INT }
    }

    pub(crate) fn ty(&self) -> ir::Type<'c> {
        self.value.ty()
    }

    pub(crate) fn unsigned(mut self) -> Self {
        self.spelling.set_signed(false);
        self
    }

    /// The number that a constant holds.
    pub(crate) fn literal(&self) -> Option<u32> {
        self.value.as_int()?.try_into().ok()
    }

    /// The target type of a handle, which in old IR only the spelling gives.
    pub(crate) fn handle(&self) -> Option<ir::Type<'c>> {
        let is_typed = self.ty().kind() == ir::TypeKind::Target;
        if is_typed {
            Some(self.ty())
        } else {
            crate::builtins::handle_of(self.value.cx(), &self.spelling)
        }
    }

    pub(crate) fn is_handle(&self, name: &str) -> bool {
        self.handle().is_some_and(|handle| handle.name() == name)
    }
}

impl<'c> Call<'c> {
    /// An undecorated instruction.
    pub fn new(
        operation: impl Into<Operation>,
        args: impl Into<Vec<Arg<'c>>>,
        result: ir::Type<'c>,
    ) -> Self {
        let (operation, args, result_spelling) =
            (operation.into(), args.into(), spelling_of(result));
        Self { operation, args, result, result_spelling, saturated: false, rounding: None }
    }

    /// The same instruction with another result type.
    pub(crate) fn returning(self, result: ir::Type<'c>) -> Self {
        Self { result, result_spelling: spelling_of(result), ..self }
    }

    /// The same instruction with other operands.
    pub(crate) fn with(&self, args: impl Into<Vec<Arg<'c>>>) -> Self {
        Self { args: args.into(), result_spelling: self.result_spelling.clone(), ..*self }
    }

    pub(crate) fn is(&self, op: impl Into<Operation>) -> bool {
        self.operation == op.into()
    }

    pub(crate) fn values(&self) -> smallvec::SmallVec<[Value<'c>; 8]> {
        self.args.iter().map(|arg| arg.value).collect()
    }

    pub(crate) fn function_type(&self) -> ir::Type<'c> {
        let params: smallvec::SmallVec<[_; 8]> = self.args.iter().map(Arg::ty).collect();
        self.result.function(&params, false)
    }
}
