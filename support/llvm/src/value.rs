//! What all values have: a type, a name, operands and uses.

use std::borrow::Cow;
use std::fmt;

use error::{Error, Kind};
use llvm_sys::LLVMValueKind as Raw;
use llvm_sys::core::*;

use crate::{Block, Cx, Function, Global, Opcode, Type, chain, handle, owned_text, shim};

handle! {
    /// An instruction, an argument, a constant, a global or a block.
    Value(llvm_sys::LLVMValue)
}

handle! {
    /// One operand slot of an instruction or a constant.
    Use(llvm_sys::LLVMUse)
}

/// What sort of value it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Instruction,
    Argument,
    Block,
    Function,
    Global,
    Alias,
    Int,
    Float,
    /// A null pointer, or `zeroinitializer` of an aggregate, a vector or a target type.
    Null,
    /// `undef` or `poison`.
    Undef,
    /// A struct, an array or a vector whose members are its operands.
    Aggregate,
    /// An array or a vector of plain numbers. It has members but no operands.
    Data,
    Expression,
    InlineAsm,
    Metadata,
    Other,
}

impl<'c> Value<'c> {
    #[inline]
    pub fn kind(self) -> ValueKind {
        match self.raw_kind() {
            Raw::LLVMInstructionValueKind => ValueKind::Instruction,
            Raw::LLVMArgumentValueKind => ValueKind::Argument,
            Raw::LLVMBasicBlockValueKind => ValueKind::Block,
            Raw::LLVMFunctionValueKind => ValueKind::Function,
            Raw::LLVMGlobalVariableValueKind => ValueKind::Global,
            Raw::LLVMGlobalAliasValueKind => ValueKind::Alias,
            Raw::LLVMConstantIntValueKind => ValueKind::Int,
            // From LLVM 23 one number stands for a vector whose lanes are all equal.
            #[cfg(llvm_at_least = "23")]
            Raw::LLVMConstantFPValueKind if self.ty().is_vector() => {
                if self.is_zero() {
                    ValueKind::Null
                } else {
                    ValueKind::Data
                }
            }
            Raw::LLVMConstantFPValueKind => ValueKind::Float,
            Raw::LLVMConstantPointerNullValueKind
            | Raw::LLVMConstantAggregateZeroValueKind
            | Raw::LLVMConstantTargetNoneValueKind => ValueKind::Null,
            Raw::LLVMUndefValueValueKind | Raw::LLVMPoisonValueKind => ValueKind::Undef,
            Raw::LLVMConstantArrayValueKind
            | Raw::LLVMConstantStructValueKind
            | Raw::LLVMConstantVectorValueKind => ValueKind::Aggregate,
            Raw::LLVMConstantDataArrayValueKind | Raw::LLVMConstantDataVectorValueKind => {
                ValueKind::Data
            }
            Raw::LLVMConstantExprValueKind => ValueKind::Expression,
            Raw::LLVMInlineAsmValueKind => ValueKind::InlineAsm,
            Raw::LLVMMetadataAsValueValueKind => ValueKind::Metadata,
            _ => ValueKind::Other,
        }
    }

    pub fn cx(self) -> Cx<'c> {
        self.ty().cx()
    }

    #[inline]
    pub fn is_instruction(self) -> bool {
        self.kind() == ValueKind::Instruction
    }

    pub fn as_function(self) -> Option<Function<'c>> {
        (self.kind() == ValueKind::Function).then_some(Function(self))
    }

    pub fn as_global(self) -> Option<Global<'c>> {
        (self.kind() == ValueKind::Global).then_some(Global(self))
    }

    pub fn as_block(self) -> Option<Block<'c>> {
        // SAFETY: the value is a block.
        (self.kind() == ValueKind::Block)
            .then(|| Block::wrap(unsafe { LLVMValueAsBasicBlock(self.raw()) }))
    }

    /// The opcode of an instruction or a constant expression.
    #[inline]
    pub fn opcode(self) -> Option<Opcode> {
        self.raw_opcode().map(Opcode::from)
    }

    #[inline]
    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    /// Empty for a numbered value.
    pub fn name(self) -> Cow<'c, str> {
        // SAFETY: the value is live, and the caller does not keep the name past a change.
        unsafe { crate::text(|length| LLVMGetValueName2(self.raw(), length)) }
    }

    pub fn name_bytes(self) -> &'c [u8] {
        // SAFETY: the value is live, and the caller does not keep the name past a change.
        unsafe { crate::bytes(|length| LLVMGetValueName2(self.raw(), length)) }
    }

    /// Names the value, unless it is void or a plain constant. A name that is taken gets a suffix.
    pub fn named(self, name: impl AsRef<[u8]>) -> Self {
        let name = name.as_ref();
        if !self.ty().is_void() {
            // SAFETY: the value is not void, and the name comes with its length.
            unsafe { LLVMSetValueName2(self.raw(), name.as_ptr().cast(), name.len()) };
        }
        self
    }

    pub fn take_name(self, from: Self) {
        if !self.ty().is_void() && self != from {
            // SAFETY: the values are live and distinct, and the target is not void.
            unsafe { shim::ir_take_name(self.raw(), from.raw()) }
        }
    }

    /// Changes the type of an instruction or a parameter in place; a constant keeps its own. The
    /// module is invalid until the operands and the users agree with the new type.
    pub fn set_type(self, ty: Type<'c>) {
        if self.is_instruction() || self.as_parameter().is_some() {
            // SAFETY: the value is live, and LLVM does not unique it by its type.
            unsafe { shim::ir_set_type(self.raw(), ty.raw()) }
        }
    }

    #[inline]
    pub fn operand_count(self) -> u32 {
        self.slots().count as u32
    }

    #[inline]
    pub fn operand(self, index: u32) -> Self {
        self.slots().get(index as usize)
    }

    /// Each is read when it is yielded.
    #[inline]
    pub fn operands(
        self,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone + use<'c> {
        let slots = self.slots();
        // The operands of these move when they gain another.
        let may_move = matches!(self.opcode(), Some(Opcode::Phi | Opcode::Switch));
        (0..slots.count).map(move |index| if may_move { self.slots() } else { slots }.get(index))
    }

    /// Changes an operand of an instruction.
    pub fn set_operand(self, index: u32, value: Self) {
        assert!(self.is_instruction() && index < self.operand_count());
        // SAFETY: the value is an instruction, and the index is in range.
        unsafe { LLVMSetOperand(self.raw(), index, value.raw()) }
    }

    /// A snapshot, latest first. Numbers, nulls and `undef` do not record their uses.
    pub fn uses(self) -> Vec<Use<'c>> {
        // SAFETY: the value is live, and may be of any class.
        let first = Use::nullable(unsafe { LLVMGetFirstUse(self.raw()) });
        // SAFETY: the use is live, since nothing changes during the walk.
        chain(first, |used| Use::nullable(unsafe { LLVMGetNextUse(used.raw()) })).collect()
    }

    /// The user of each of [`uses`](Self::uses), so a user may come more than once.
    pub fn users(self) -> Vec<Self> {
        self.uses().into_iter().map(Use::user).collect()
    }

    pub fn is_used(self) -> bool {
        // SAFETY: the value is live, and may be of any class.
        !unsafe { LLVMGetFirstUse(self.raw()) }.is_null()
    }

    /// The user, if the value is used exactly once.
    pub fn only_user(self) -> Option<Self> {
        // SAFETY: the value is live, and may be of any class.
        let first = Use::nullable(unsafe { LLVMGetFirstUse(self.raw()) })?;
        // SAFETY: the use was just read from a live value.
        unsafe { LLVMGetNextUse(first.raw()) }.is_null().then(|| first.user())
    }

    pub fn replace_uses(self, with: Self) {
        assert!(self.ty() == with.ty(), "{self} cannot become {with}");
        if self != with {
            // SAFETY: the values are live and distinct, and have one type.
            unsafe { LLVMReplaceAllUsesWith(self.raw(), with.raw()) }
        }
    }

    /// Describes each debug variable that holds this value by fragments in `pieces`, so that it
    /// keeps a location when the value is erased. The pieces have `bits` each, and come low first.
    pub fn describe_in_pieces(self, pieces: &[Self], bits: u32) {
        assert!(!pieces.is_empty() && bits > 0);
        // SAFETY: the array holds that many live values, and at least one.
        unsafe {
            shim::ir_describe_in_pieces(self.raw(), crate::raw_array(pieces), pieces.len(), bits)
        }
    }

    /// The value behind bitcasts and address space casts of a pointer.
    pub fn strip_casts(mut self) -> Self {
        // The bound ends a cast of itself, which unreachable code may hold.
        for _ in 0..64 {
            match self.opcode() {
                Some(Opcode::BitCast | Opcode::AddrSpaceCast)
                    if self.operand(0).ty().is_pointer() =>
                {
                    self = self.operand(0)
                }
                _ => break,
            }
        }
        self
    }

    /// A new error at this value.
    pub fn error(self, kind: Kind, message: impl Into<String>) -> Error {
        self.locate(Error::new(kind, message))
    }

    /// Adds this instruction, function or global as the place of an error.
    #[cold]
    pub fn locate(self, error: Error) -> Error {
        match self.kind() {
            ValueKind::Function => error.in_function(self.name()),
            ValueKind::Global | ValueKind::Alias => {
                error.at_instruction(format_args!("@{}", self.name()))
            }
            ValueKind::Instruction => {
                let error = error.at_instruction(self).in_function(self.function().name());
                match self.source_position() {
                    Some(position) => error.at_source(position),
                    None => error,
                }
            }
            _ => error,
        }
    }
}

impl<'c> Use<'c> {
    pub fn user(self) -> Value<'c> {
        // SAFETY: the use is live.
        Value::wrap(unsafe { LLVMGetUser(self.raw()) })
    }

    /// Which operand of its user this is.
    pub fn index(self) -> u32 {
        // SAFETY: the use is live.
        unsafe { shim::ir_operand_number(self.raw()) }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: the value is live, and LLVM hands the text over.
        f.write_str(unsafe { owned_text(LLVMPrintValueToString(self.raw())) }.trim())
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
