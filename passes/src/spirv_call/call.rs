//! A call in the making: an operation, and arguments that know how a mangled name spells them.

use ir::{Opcode, Value};
use smallvec::SmallVec;
use spirv::{FPRoundingMode, Op};

use super::mangle::Type;
use super::{Handle, Operation, convention, handle_of, spelling_of};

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
        if self.ty().kind() == ir::TypeKind::Target {
            Some(self.ty())
        } else {
            handle_of(self.value.cx(), &self.spelling)
        }
    }

    /// Whether this is a handle of the type that `op` declares.
    pub(crate) fn is_handle(&self, op: Op) -> bool {
        self.handle().and_then(Handle::of_type).is_some_and(|handle| handle.op == op)
    }
}

impl<'c> Call<'c> {
    /// An undecorated instruction.
    pub fn new(
        operation: impl Into<Operation>,
        args: impl Into<Vec<Arg<'c>>>,
        result: ir::Type<'c>,
    ) -> Self {
        Self {
            operation: operation.into(),
            args: args.into(),
            result,
            result_spelling: spelling_of(result),
            saturated: false,
            rounding: None,
        }
    }

    /// An undecorated instruction whose spellings follow from its operands. A pointer is spelled
    /// as what the instruction demands, or else as the `alloca` that it is, or else as `char *`.
    pub fn of_values(
        operation: impl Into<Operation>,
        result: ir::Type<'c>,
        values: &[Value<'c>],
    ) -> Self {
        let operation = operation.into();
        let mut args = Vec::with_capacity(values.len());
        for (position, &value) in values.iter().enumerate() {
            let mut arg = Arg::from(value);
            if let Some(space) = value.ty().space() {
                if let Some(demanded) = convention::pointer_spelling(operation, position, value) {
                    arg.spelling = demanded;
                } else if value.is(Opcode::Alloca) {
                    arg.spelling = spelling_of(value.allocated_type()).pointer(space);
                }
            }
            args.push(arg);
        }
        Self::new(operation, args, result)
    }

    /// The mangled name of the callee. The instruction decides which integers are unsigned, so
    /// the arguments are respelled first.
    pub fn symbol(&mut self) -> String {
        // Only the texel's type says how a write extends it.
        if !self.is(Op::ImageWrite) {
            for arg in &mut self.args {
                arg.spelling.set_signed(true);
            }
        }
        convention::qualify(self);
        // Compatibility: the Khronos test SPV_KHR_integer_dot_product_OCLtoSPIRV_int.ll wants no
        // result type in the name of a dot product that `-s` shows.
        if self.is_in(Op::is_dot_product) {
            return self.mangle(&self.operation.to_string());
        }
        self.mangle(&self.name())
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

    /// Whether the operation is an opcode of a family: `call.is_in(Op::is_atomic)`.
    pub(crate) fn is_in(&self, family: fn(Op) -> bool) -> bool {
        self.operation.core().is_some_and(family)
    }

    pub(crate) fn values(&self) -> SmallVec<[Value<'c>; 8]> {
        self.args.iter().map(|arg| arg.value).collect()
    }

    pub(crate) fn function_type(&self) -> ir::Type<'c> {
        let params: SmallVec<[_; 8]> = self.args.iter().map(Arg::ty).collect();
        self.result.function(&params, false)
    }
}
