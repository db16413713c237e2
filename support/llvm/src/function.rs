//! Functions, their blocks, and dominance between those.

use std::borrow::Cow;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::null_mut;

use llvm_sys::core::*;

use crate::fields::ir_next_in_walk;
use crate::{Opcode, Type, Value, ValueKind, chain, handle, shim};

/// A calling convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Convention(pub(crate) u32);

#[allow(non_upper_case_globals)]
impl Convention {
    pub const C: Self = Self(0);
    pub const SpirFunc: Self = Self(75);
    pub const SpirKernel: Self = Self(76);
}

/// A function, declared or defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Function<'c>(pub(crate) Value<'c>);

impl<'c> Deref for Function<'c> {
    type Target = Value<'c>;

    fn deref(&self) -> &Value<'c> {
        &self.0
    }
}

impl<'c> Function<'c> {
    pub fn result_type(self) -> Type<'c> {
        self.value_type().result()
    }

    pub fn params(self) -> impl ExactSizeIterator<Item = Value<'c>> + Clone + use<'c> {
        // SAFETY: the index comes from the range below.
        let param = move |index| Value::wrap(unsafe { LLVMGetParam(self.raw(), index) });
        // SAFETY: the function is live.
        (0..unsafe { LLVMCountParams(self.raw()) }).map(param)
    }

    pub fn param(self, index: u32) -> Option<Value<'c>> {
        // SAFETY: the function is live.
        let count = unsafe { LLVMCountParams(self.raw()) };
        // SAFETY: the index is in range.
        (index < count).then(|| Value::wrap(unsafe { LLVMGetParam(self.raw(), index) }))
    }

    pub fn is_kernel(self) -> bool {
        self.convention() == Convention::SpirKernel
    }

    /// For an intrinsic that LLVM knows, its name without `llvm.` and the types: `uadd.sat`.
    pub fn intrinsic_name(self) -> Option<&'static str> {
        // SAFETY: the function is live, and the names of intrinsics are static.
        let name = unsafe { crate::bytes(|length| shim::ir_intrinsic_name(self.raw(), length)) };
        str::from_utf8(name).ok()?.strip_prefix("llvm.")
    }

    /// Whether it has both the full name and the signature of an intrinsic.
    pub fn fits_intrinsic(self) -> bool {
        // SAFETY: the function is live.
        unsafe { shim::ir_fits_intrinsic(self.raw()) }
    }

    /// The direct calls of this function, in the order in which they were made or read.
    pub fn calls(self) -> Vec<Value<'c>> {
        let calls = self.uses().into_iter().rev().filter_map(|used| {
            let user = used.user();
            (user.is(Opcode::Call) && used.index() + 1 == user.operand_count()).then_some(user)
        });
        calls.collect()
    }

    pub fn entry(self) -> Option<Block<'c>> {
        // SAFETY: the function is live.
        Block::nullable(unsafe { LLVMGetFirstBasicBlock(self.raw()) })
    }

    /// A block that is added right behind the one yielded last is not visited.
    pub fn blocks(self) -> impl Iterator<Item = Block<'c>> + use<'c> {
        // SAFETY: the block is a live one of this function.
        chain(self.entry(), |block| Block::nullable(unsafe { LLVMGetNextBasicBlock(block.raw()) }))
    }

    /// The instruction that was yielded last may be erased. To split blocks, collect first.
    pub fn instructions(self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        self.blocks().flat_map(Block::instructions)
    }

    pub fn append_block(self, name: &str) -> Block<'c> {
        // SAFETY: the function is live, and the name is a C string.
        let block = Block::wrap(unsafe {
            LLVMAppendBasicBlockInContext(self.cx().raw(), self.raw(), c"".as_ptr())
        });
        block.value().named(name);
        block
    }

    /// Moves all blocks of `from` here. They still use the parameters of `from`.
    pub fn take_body(self, from: Self) {
        // SAFETY: both functions are live.
        unsafe { shim::ir_take_body(self.raw(), from.raw()) }
    }

    /// Leaves an external declaration.
    pub fn delete_body(self) {
        // SAFETY: the function is live.
        unsafe { shim::ir_delete_body(self.raw()) }
    }

    pub fn has_personality(self) -> bool {
        // SAFETY: the function is live.
        unsafe { LLVMHasPersonalityFn(self.raw()) != 0 }
    }

    pub fn drop_personality(self) {
        // SAFETY: the function is live, and null means none.
        unsafe { LLVMSetPersonalityFn(self.raw(), null_mut()) }
    }

    /// Moves it in front of another function, or to the end.
    pub fn move_before(self, other: Option<Self>) {
        // SAFETY: the functions are live and in one module, and null means the end.
        unsafe { shim::ir_move_function(self.raw(), other.map_or(null_mut(), |other| other.raw())) }
    }

    /// It must be unused.
    pub fn erase(self) {
        self.drop_dead_users();
        assert!(!self.is_used());
        // SAFETY: nothing uses the function, and the caller drops its handles.
        unsafe { LLVMDeleteFunction(self.raw()) }
    }

    /// LLVM's mem2reg, which here ignores `optnone`.
    pub fn promote_allocas(self) {
        if !self.is_declaration() {
            // SAFETY: the function has a body.
            unsafe { shim::ir_promote_allocas(self.raw()) }
        }
    }

    /// LLVM's loop-simplify: each loop gets a preheader, one latch and exits of its own.
    ///
    /// LLVM may visit each block for each back edge, so a function with over a million such pairs
    /// stays as it is.
    pub fn simplify_loops(self) {
        const MAX_VISITS: usize = 1 << 20;
        let blocks = self.blocks().count();
        let is_cheap = blocks * blocks <= MAX_VISITS || blocks * self.back_edges() <= MAX_VISITS;
        if blocks != 0 && is_cheap {
            // SAFETY: the function has a body.
            unsafe { shim::ir_simplify_loops(self.raw()) }
        }
    }

    fn back_edges(self) -> usize {
        let dominators = self.dominators();
        let edges = self.blocks().flat_map(|from| from.successors().map(move |to| (from, to)));
        edges.filter(|&(from, to)| dominators.dominates(to, from)).count()
    }

    /// Each block must have its terminator.
    pub fn dominators(self) -> Dominators<'c> {
        assert!(!self.is_declaration() && self.blocks().all(|block| block.terminator().is_some()));
        // SAFETY: the function has a body whose blocks are complete, as asserted.
        Dominators(unsafe { shim::ir_dominators(self.raw()) }, PhantomData)
    }
}

impl<'c> Value<'c> {
    /// The function that this is a parameter of, and its position there.
    pub fn as_parameter(self) -> Option<(Function<'c>, u32)> {
        // SAFETY: the value is a parameter.
        (self.kind() == ValueKind::Argument).then(|| unsafe {
            (
                Function(Value::wrap(LLVMGetParamParent(self.raw()))),
                shim::ir_parameter_number(self.raw()),
            )
        })
    }
}

/// These need a function or a call.
impl Value<'_> {
    pub fn convention(self) -> Convention {
        Convention(match self.kind() {
            // SAFETY: the value is a function.
            ValueKind::Function => unsafe { LLVMGetFunctionCallConv(self.raw()) },
            // SAFETY: `call` checks the opcode.
            _ => unsafe { LLVMGetInstructionCallConv(self.call()) },
        })
    }

    pub fn set_convention(self, convention: Convention) {
        match self.kind() {
            // SAFETY: the value is a function.
            ValueKind::Function => unsafe { LLVMSetFunctionCallConv(self.raw(), convention.0) },
            // SAFETY: `call` checks the opcode.
            _ => unsafe { LLVMSetInstructionCallConv(self.call(), convention.0) },
        }
    }
}

handle! {
    /// A basic block.
    Block(llvm_sys::LLVMBasicBlock)
}

impl<'c> Block<'c> {
    /// The block as an operand.
    pub fn value(self) -> Value<'c> {
        // SAFETY: the block is live.
        Value::wrap(unsafe { LLVMBasicBlockAsValue(self.raw()) })
    }

    pub fn name(self) -> Cow<'c, str> {
        self.value().name()
    }

    pub fn function(self) -> Function<'c> {
        // SAFETY: the block is live.
        Function(Value::wrap(unsafe { LLVMGetBasicBlockParent(self.raw()) }))
    }

    pub fn first(self) -> Option<Value<'c>> {
        // SAFETY: the block is live.
        Value::nullable(unsafe { LLVMGetFirstInstruction(self.raw()) })
    }

    pub fn terminator(self) -> Option<Value<'c>> {
        // SAFETY: the block is live.
        Value::nullable(unsafe { LLVMGetBasicBlockTerminator(self.raw()) })
    }

    /// The instruction that was yielded last may be erased.
    #[inline]
    pub fn instructions(self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        // SAFETY: `chain` reads each link before its instruction can be erased.
        chain(self.first(), |at| Value::nullable(unsafe { ir_next_in_walk(at.raw()) }))
    }

    pub fn phis(self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        self.instructions().take_while(|instruction| instruction.is(Opcode::Phi))
    }

    /// One for each edge.
    pub fn successors(self) -> impl Iterator<Item = Self> + use<'c> {
        self.terminator().into_iter().flat_map(Value::successors)
    }

    /// One for each edge.
    pub fn predecessors(self) -> Vec<Self> {
        self.value()
            .users()
            .into_iter()
            .filter(|user| user.is_instruction())
            .map(Value::block)
            .collect()
    }

    pub fn move_after(self, other: Self) {
        // SAFETY: both blocks are live.
        unsafe { LLVMMoveBasicBlockAfter(self.raw(), other.raw()) }
    }
}

/// A function's dominator tree, as it was when it was computed.
pub struct Dominators<'c>(*mut c_void, PhantomData<Block<'c>>);

impl<'c> Dominators<'c> {
    /// Each block dominates itself, and all dominate an unreachable one.
    pub fn dominates(&self, above: Block<'c>, below: Block<'c>) -> bool {
        // SAFETY: `self` owns the tree, and the blocks are live.
        unsafe { shim::ir_dominates(self.0, above.raw(), below.raw()) }
    }

    /// The entry block and unreachable blocks have none.
    pub fn immediate(&self, block: Block<'c>) -> Option<Block<'c>> {
        // SAFETY: `self` owns the tree, and the block is live.
        Block::nullable(unsafe { shim::ir_immediate_dominator(self.0, block.raw()) })
    }
}

impl Drop for Dominators<'_> {
    fn drop(&mut self) {
        // SAFETY: this is the tree's only owner.
        unsafe { shim::ir_dispose_dominators(self.0) }
    }
}
