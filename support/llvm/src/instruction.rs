//! Reading and changing instructions. Each method needs the opcodes that its name implies.

use std::borrow::Cow;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use crate::Opcode::{self, *};
use crate::{AtomicOp, Block, FloatPredicate, Function, IntPredicate, Ordering, Type, Value, shim};

/// Whether the optimiser turns `getelementptr float` into `getelementptr [4 x i8]`.
pub const OPTIMIZER_INDEXES_BYTE_ARRAYS: bool = cfg!(llvm_at_least = "23");

/// Fast-math flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FastMath(pub u32);

impl FastMath {
    pub const REASSOC: Self = Self(1);
    pub const NO_NANS: Self = Self(2);
    pub const NO_INFS: Self = Self(4);
    pub const NO_SIGNED_ZEROS: Self = Self(8);
    pub const RECIPROCAL: Self = Self(16);
    pub const CONTRACT: Self = Self(32);
    pub const APPROXIMATE: Self = Self(64);
    pub const FAST: Self = Self(127);

    pub fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }
}

const ACCESSES: &[Opcode] = &[Load, Store, AtomicRMW, AtomicCmpXchg];
const ATOMICS: &[Opcode] = &[Load, Store, AtomicRMW, AtomicCmpXchg, Fence];

impl<'c> Value<'c> {
    /// The raw value, after a check that it is an instruction.
    #[inline]
    fn instruction(self) -> LLVMValueRef {
        assert!(self.is_instruction());
        self.raw()
    }

    /// The raw value, after a check that it has one of these opcodes.
    #[inline(always)]
    fn one_of(self, opcodes: &[Opcode]) -> LLVMValueRef {
        assert!(self.opcode().is_some_and(|opcode| opcodes.contains(&opcode)));
        self.raw()
    }

    pub(crate) fn call(self) -> LLVMValueRef {
        self.one_of(&[Call, Invoke, CallBr])
    }

    // Position

    pub fn block(self) -> Block<'c> {
        // SAFETY: `instruction` checks the class.
        Block::wrap(unsafe { LLVMGetInstructionParent(self.instruction()) })
    }

    pub fn function(self) -> Function<'c> {
        self.block().function()
    }

    pub fn next(self) -> Option<Self> {
        // SAFETY: `instruction` checks the class.
        Self::nullable(unsafe { LLVMGetNextInstruction(self.instruction()) })
    }

    pub fn previous(self) -> Option<Self> {
        // SAFETY: `instruction` checks the class.
        Self::nullable(unsafe { LLVMGetPreviousInstruction(self.instruction()) })
    }

    pub fn move_before(self, other: Self) {
        // SAFETY: `instruction` checks the class.
        unsafe { shim::ir_move_before(self.instruction(), other.instruction()) }
    }

    /// Moves this instruction and the rest of its block to a new block, which the old one then
    /// branches to. Phis in the successors follow.
    pub fn split_block(self, name: &str) -> Block<'c> {
        assert!(!self.is(Phi) && self.block().terminator().is_some());
        // SAFETY: `block` has checked for an instruction; it is no phi, and its block is complete.
        let block = Block::wrap(unsafe { shim::ir_split_block(self.raw()) });
        block.value().named(name);
        block
    }

    /// Erases an instruction. Whatever still uses it gets poison.
    pub fn erase(self) {
        if self.is_used() {
            self.replace_uses(self.ty().poison());
        }
        // SAFETY: nothing uses the instruction, and the caller drops its handles.
        unsafe { LLVMInstructionEraseFromParent(self.instruction()) }
    }

    /// Gives this instruction's uses to `with`, and its name if `with` has none, and erases it.
    pub fn replace(self, with: Self) {
        if !self.ty().is_void() {
            self.replace_uses(with);
            if with.is_instruction() && with.name_bytes().is_empty() {
                with.take_name(self);
            }
        }
        self.erase();
    }

    /// `file:line:column`, if the instruction has a debug location.
    pub fn source_position(self) -> Option<String> {
        let raw = self.instruction();
        // SAFETY: `instruction` has checked the class.
        let line = unsafe { LLVMGetDebugLocLine(raw) };
        if line == 0 {
            return None;
        }
        let mut length = 0;
        // SAFETY: the instruction has a location, and the file's name is copied at once.
        unsafe {
            let start = LLVMGetDebugLocFilename(raw, &mut length);
            let file = crate::text(|slot| {
                *slot = length as usize;
                start
            });
            Some(format!("{file}:{line}:{}", LLVMGetDebugLocColumn(raw)))
        }
    }

    // Flags

    /// False for whatever cannot have the flag.
    pub fn has_nsw(self) -> bool {
        // SAFETY: the value is live, and the shim checks its class.
        unsafe { shim::ir_wrap_flags(self.raw()) & 1 != 0 }
    }

    /// False for whatever cannot have the flag.
    pub fn has_nuw(self) -> bool {
        // SAFETY: the value is live, and the shim checks its class.
        unsafe { shim::ir_wrap_flags(self.raw()) & 2 != 0 }
    }

    /// Those of `nsw`, `nuw`, `exact`, `disjoint` and `nneg` that it has.
    pub fn integer_flags(self) -> impl Iterator<Item = &'static str> {
        // SAFETY: the value is live, and the shim checks its class.
        let bits =
            unsafe { shim::ir_wrap_flags(self.raw()) | shim::ir_other_flags(self.raw()) << 2 };
        let names = (0..).zip(["nsw", "nuw", "exact", "disjoint", "nneg"]);
        names.filter(move |(bit, _)| bits >> bit & 1 != 0).map(|(_, name)| name)
    }

    /// Does nothing to what cannot have the flags.
    pub fn set_wrap_flags(self, nsw: bool, nuw: bool) -> Self {
        if self.is_instruction() && matches!(self.opcode(), Some(Add | Sub | Mul | Shl)) {
            // SAFETY: the value is an instruction that has these flags.
            unsafe {
                LLVMSetNSW(self.raw(), nsw.into());
                LLVMSetNUW(self.raw(), nuw.into());
            }
        }
        self
    }

    /// Does nothing to what cannot have the flag.
    pub fn set_exact(self, exact: bool) -> Self {
        if self.is_instruction() && matches!(self.opcode(), Some(UDiv | SDiv | LShr | AShr)) {
            // SAFETY: the value is an instruction that has this flag.
            unsafe { LLVMSetExact(self.raw(), exact.into()) };
        }
        self
    }

    fn takes_fast_math(self) -> bool {
        // SAFETY: the value is live, and may be of any class.
        unsafe { LLVMCanValueUseFastMathFlags(self.raw()) != 0 }
    }

    /// None for whatever cannot have the flags.
    pub fn fast_math(self) -> FastMath {
        if !self.takes_fast_math() {
            return FastMath::default();
        }
        // SAFETY: the value can have the flags.
        FastMath(unsafe { LLVMGetFastMathFlags(self.raw()) })
    }

    /// Does nothing to what cannot have the flags.
    pub fn set_fast_math(self, flags: FastMath) -> Self {
        if self.takes_fast_math() {
            // SAFETY: the value can have the flags.
            unsafe { LLVMSetFastMathFlags(self.raw(), flags.0) };
        }
        self
    }

    /// Copies the wrap, exact, fast-math and like flags that both can have.
    pub fn copy_flags(self, from: Self) -> Self {
        if self.is_instruction() {
            // SAFETY: the target is an instruction, and LLVM checks the source's class.
            unsafe { shim::ir_copy_flags(self.raw(), from.raw()) };
        }
        self
    }

    /// Copies the location and all other metadata, if both are instructions.
    pub fn copy_attachments(self, from: Self) -> Self {
        if self.is_instruction() && from.is_instruction() {
            // SAFETY: both are instructions.
            unsafe { shim::ir_copy_attachments(self.raw(), from.raw()) };
        }
        self
    }

    pub fn drop_poison_flags(self) {
        // SAFETY: `instruction` checks the class.
        unsafe { shim::ir_drop_poison_flags(self.instruction()) }
    }

    // Memory

    /// The raw value, after a check that it is of a class that has an alignment.
    fn with_alignment(self) -> LLVMValueRef {
        if self.is_global_object() || self.is(Alloca) { self.raw() } else { self.one_of(ACCESSES) }
    }

    /// Of an access, an alloca or a global. A global without one has 0.
    pub fn alignment(self) -> u32 {
        // SAFETY: `with_alignment` checks the class.
        unsafe { LLVMGetAlignment(self.with_alignment()) }
    }

    /// Takes the greatest power of two that divides `bytes`. 0 changes nothing.
    pub fn aligned(self, bytes: u32) -> Self {
        if bytes != 0 {
            // SAFETY: `with_alignment` checks the class, and the number is a power of two.
            unsafe { LLVMSetAlignment(self.with_alignment(), 1 << bytes.trailing_zeros()) };
        }
        self
    }

    pub fn is_volatile(self) -> bool {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMGetVolatile(self.one_of(ACCESSES)) != 0 }
    }

    pub fn set_volatile(self, volatile: bool) -> Self {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMSetVolatile(self.one_of(ACCESSES), volatile.into()) };
        self
    }

    /// For a `cmpxchg`, the ordering on success.
    pub fn ordering(self) -> Ordering {
        if self.is(AtomicCmpXchg) {
            // SAFETY: the value is a `cmpxchg`.
            unsafe { LLVMGetCmpXchgSuccessOrdering(self.raw()) }.into()
        } else {
            // SAFETY: `one_of` checks the opcode.
            unsafe { LLVMGetOrdering(self.one_of(ATOMICS)) }.into()
        }
    }

    pub fn failure_ordering(self) -> Ordering {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMGetCmpXchgFailureOrdering(self.one_of(&[AtomicCmpXchg])) }.into()
    }

    pub fn set_ordering(self, ordering: Ordering) -> Self {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMSetOrdering(self.one_of(&[Load, Store, AtomicRMW, Fence]), ordering.into()) };
        self
    }

    /// Empty for the whole system.
    pub fn sync_scope(self) -> Cow<'c, str> {
        // SAFETY: `one_of` checks the opcode, and the context keeps the name.
        unsafe { crate::text(|length| shim::ir_sync_scope(self.one_of(ATOMICS), length)) }
    }

    /// A load or a store must be atomic first.
    pub fn set_sync_scope(self, name: &str) -> Self {
        assert!(self.ordering() != Ordering::NotAtomic);
        // SAFETY: `ordering` has checked the opcode, and the name comes with its length.
        unsafe { shim::ir_set_sync_scope(self.raw(), name.as_ptr(), name.len()) };
        self
    }

    pub fn atomic_op(self) -> AtomicOp {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMGetAtomicRMWBinOp(self.one_of(&[AtomicRMW])) }.into()
    }

    /// Whether an `atomicrmw` is `fmaximumnum` or `fminimumnum`, and not `fmaximum` or `fminimum`.
    pub fn prefers_number_to_nan(self) -> bool {
        // SAFETY: `one_of` checks the opcode.
        unsafe { shim::ir_prefers_number_to_nan(self.one_of(&[AtomicRMW])) }
    }

    /// Whether this is an `atomicrmw` that is atomic for each lane, and not for the whole vector.
    pub fn is_elementwise(self) -> bool {
        // SAFETY: the value is an `atomicrmw` where LLVM is asked.
        self.is(AtomicRMW) && unsafe { shim::ir_is_elementwise(self.raw()) }
    }

    /// Makes this `atomicrmw` do the operation of another.
    pub fn copy_atomic_op(self, from: Self) -> Self {
        let [to, from] = [self, from].map(|access| access.one_of(&[AtomicRMW]));
        // SAFETY: `one_of` has checked the opcodes.
        unsafe { LLVMSetAtomicRMWBinOp(to, LLVMGetAtomicRMWBinOp(from)) };
        self
    }

    pub fn allocated_type(self) -> Type<'c> {
        // SAFETY: `one_of` checks the opcode.
        Type::wrap(unsafe { LLVMGetAllocatedType(self.one_of(&[Alloca])) })
    }

    /// What a `getelementptr` indexes, as an instruction or a constant.
    pub fn source_type(self) -> Type<'c> {
        // SAFETY: `one_of` checks the opcode.
        Type::wrap(unsafe { LLVMGetGEPSourceElementType(self.one_of(&[GetElementPtr])) })
    }

    pub fn is_in_bounds(self) -> bool {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMIsInBounds(self.one_of(&[GetElementPtr])) != 0 }
    }

    // Operations

    pub fn int_predicate(self) -> IntPredicate {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMGetICmpPredicate(self.one_of(&[ICmp])) }.into()
    }

    pub fn float_predicate(self) -> FloatPredicate {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMGetFCmpPredicate(self.one_of(&[FCmp])) }.into()
    }

    /// The indices of an `extractvalue` or an `insertvalue`.
    pub fn path(self) -> &'c [u32] {
        let raw = self.one_of(&[ExtractValue, InsertValue]);
        // SAFETY: `one_of` has checked the opcode, and the instruction keeps that many indices.
        unsafe { std::slice::from_raw_parts(LLVMGetIndices(raw), LLVMGetNumIndices(raw) as usize) }
    }

    /// The lanes that a `shufflevector` instruction picks; -1 is poison.
    pub fn shuffle_mask(self) -> Vec<i32> {
        assert!(self.is_instruction() && self.is(ShuffleVector));
        // SAFETY: the index comes from the range below.
        let lane = |index| unsafe { LLVMGetMaskValue(self.raw(), index) };
        // SAFETY: the value is a `shufflevector` instruction, as asserted.
        (0..unsafe { LLVMGetNumMaskElements(self.raw()) }).map(lane).collect()
    }

    // Calls

    pub fn callee(self) -> Self {
        // SAFETY: `call` checks the opcode.
        Self::wrap(unsafe { LLVMGetCalledValue(self.call()) })
    }

    /// The function that this calls directly; `None` also for what is not a call.
    pub fn called_function(self) -> Option<Function<'c>> {
        if self.is(Call) { self.callee().as_function() } else { None }
    }

    /// The signature that the call assumes.
    pub fn call_type(self) -> Type<'c> {
        // SAFETY: `call` checks the opcode.
        Type::wrap(unsafe { LLVMGetCalledFunctionType(self.call()) })
    }

    pub fn args(
        self,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone + use<'c> {
        // SAFETY: `call` checks the opcode.
        self.operands().take(unsafe { LLVMGetNumArgOperands(self.call()) } as usize)
    }

    /// Makes it an ordinary call, if it was a tail call.
    pub fn drop_tail(self) {
        // SAFETY: `one_of` checks the opcode.
        unsafe { LLVMSetTailCall(self.one_of(&[Call]), 0) }
    }

    // Control flow

    /// A phi's values, each with its block.
    pub fn incoming(self) -> impl ExactSizeIterator<Item = (Self, Block<'c>)> + use<'c> {
        let raw = self.one_of(&[Phi]);
        // SAFETY: the value is a phi, which has a block for each operand.
        let block = move |index| Block::wrap(unsafe { LLVMGetIncomingBlock(raw, index) });
        self.operands().zip((0..self.operand_count()).map(block))
    }

    pub fn add_incoming(self, value: Self, block: Block<'c>) {
        assert!(self.ty() == value.ty());
        // SAFETY: `one_of` checks the opcode, and each array has the one element.
        unsafe { LLVMAddIncoming(self.one_of(&[Phi]), &mut value.raw(), &mut block.raw(), 1) }
    }

    pub fn set_incoming_block(self, index: u32, block: Block<'c>) {
        assert!(index < self.operand_count());
        // SAFETY: `one_of` checks the opcode, and the index is in range.
        unsafe { shim::ir_set_incoming_block(self.one_of(&[Phi]), index, block.raw()) }
    }

    pub fn is_terminator(self) -> bool {
        // SAFETY: the value is live, and may be of any class.
        !unsafe { LLVMIsATerminatorInst(self.raw()) }.is_null()
    }

    /// A branch's true block comes first, and so does a switch's default.
    pub fn successors(self) -> impl ExactSizeIterator<Item = Block<'c>> + use<'c> {
        let count = if self.is_terminator() {
            // SAFETY: the value is a terminator.
            unsafe { LLVMGetNumSuccessors(self.raw()) }
        } else {
            0
        };
        // SAFETY: the index is below the terminator's count.
        (0..count).map(move |index| Block::wrap(unsafe { LLVMGetSuccessor(self.raw(), index) }))
    }

    pub fn set_successor(self, index: u32, block: Block<'c>) {
        assert!((index as usize) < self.successors().len());
        // SAFETY: only a terminator has successors, and the index is in range.
        unsafe { LLVMSetSuccessor(self.raw(), index, block.raw()) }
    }

    /// The condition of a conditional branch; `None` for anything else.
    pub fn condition(self) -> Option<Self> {
        (self.is(Br) && self.operand_count() == 3).then(|| self.operand(0))
    }

    /// A switch's values, each with its block.
    pub fn cases(self) -> impl Iterator<Item = (Self, Block<'c>)> + use<'c> {
        let raw = self.one_of(&[Switch]);
        // SAFETY: the value is a switch, and the index is that of a successor after the default.
        let value = move |index| Self::wrap(unsafe { shim::ir_case_value(raw, index) });
        (0..).zip(self.successors()).skip(1).map(move |(index, block)| (value(index), block))
    }

    pub fn add_case(self, value: Self, block: Block<'c>) {
        assert!(value.int_words().is_some() && value.ty() == self.operand(0).ty());
        // SAFETY: `one_of` checks the opcode, and the value is an integer constant of the
        // selector's type.
        unsafe { LLVMAddCase(self.one_of(&[Switch]), value.raw(), block.raw()) }
    }
}
