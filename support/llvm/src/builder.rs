//! Making instructions. Operand types are the caller's to check, as in LLVM.

use std::cell::Cell;
use std::ffi::c_char;

use llvm_sys::core::*;
use llvm_sys::debuginfo::LLVMInstructionGetDebugLoc;
use llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use llvm_sys::{LLVMIntPredicate, LLVMRealPredicate};

use crate::{AtomicOp, Block, Cx, FloatPredicate, Function, IntPredicate, Opcode, Ordering};
use crate::{Type, TypeKind, Value, raw_array, shim};

const UNNAMED: *const c_char = c"".as_ptr();

/// Inserts instructions at a position. Operations on constants give constants, and casts to the
/// same type nothing, unless [`set_folding`](Self::set_folding) turns that off.
pub struct Builder<'c> {
    raw: LLVMBuilderRef,
    cx: Cx<'c>,
    folding: Cell<bool>,
    built: Cell<u64>,
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        // SAFETY: this is the builder's only owner.
        unsafe { LLVMDisposeBuilder(self.raw) }
    }
}

macro_rules! binary_operations {
    ($($name:ident = $opcode:ident),*) => {$(
        pub fn $name(&self, left: Value<'c>, right: Value<'c>) -> Value<'c> {
            self.binary(Opcode::$opcode, left, right)
        }
    )*};
}

impl<'c> Builder<'c> {
    /// A builder with no position. It can already fold constants.
    pub fn new(cx: Cx<'c>) -> Self {
        // SAFETY: the context is live.
        let raw = unsafe { LLVMCreateBuilderInContext(cx.raw()) };
        Self { raw, cx, folding: Cell::new(true), built: Cell::new(0) }
    }

    /// A builder in front of `instruction`, with its location.
    pub fn before(instruction: Value<'c>) -> Self {
        let builder = Self::new(instruction.cx());
        builder.go_before(instruction);
        builder
    }

    pub fn cx(&self) -> Cx<'c> {
        self.cx
    }

    pub(crate) fn raw(&self) -> LLVMBuilderRef {
        self.raw
    }

    /// Affects arithmetic, casts, comparisons, selects, GEPs and lane accesses.
    pub fn set_folding(&self, folding: bool) {
        self.folding.set(folding);
    }

    /// What follows goes in front of `instruction`, and has its location.
    pub fn go_before(&self, instruction: Value<'c>) {
        assert!(instruction.is_instruction());
        // SAFETY: the value is a live instruction, as asserted.
        unsafe {
            LLVMPositionBuilderBefore(self.raw, instruction.raw());
            LLVMSetCurrentDebugLocation2(self.raw, LLVMInstructionGetDebugLoc(instruction.raw()));
        }
    }

    /// What follows goes at the end of `block`. The location stays.
    pub fn go_to_end(&self, block: Block<'c>) {
        // SAFETY: the builder and the block are live.
        unsafe { LLVMPositionBuilderAtEnd(self.raw(), block.raw()) }
    }

    pub fn block(&self) -> Block<'c> {
        // SAFETY: the builder is live, and `wrap` checks that it has a position.
        Block::wrap(unsafe { LLVMGetInsertBlock(self.raw) })
    }

    /// How many instructions, and constants in their place, it has made since it was last asked.
    pub fn take_count(&self) -> u64 {
        self.built.take()
    }

    /// The raw builder, for making one value.
    fn building(&self) -> LLVMBuilderRef {
        self.built.set(self.built.get() + 1);
        self.raw
    }

    fn insert(&self, instruction: LLVMValueRef) -> Value<'c> {
        // SAFETY: each caller passes a new instruction that is in no block.
        Value::wrap(unsafe { shim::ir_insert(self.building(), instruction) })
    }

    // Arithmetic

    pub fn binary(&self, opcode: Opcode, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        assert!(opcode.is_binary() && left.ty() == right.ty(), "{opcode:?} of {left} and {right}");
        if self.folding.get() {
            // SAFETY: the operands are live, and the opcode and their types are asserted.
            Value::wrap(unsafe {
                LLVMBuildBinOp(self.building(), opcode.into(), left.raw(), right.raw(), UNNAMED)
            })
        } else {
            // SAFETY: as above; `insert` gives the new instruction its owner.
            self.insert(unsafe { shim::ir_new_binary(opcode.number(), left.raw(), right.raw()) })
        }
    }

    binary_operations! {
        add = Add, sub = Sub, mul = Mul, udiv = UDiv, sdiv = SDiv, urem = URem, srem = SRem,
        shl = Shl, lshr = LShr, ashr = AShr, and = And, or = Or, xor = Xor,
        fadd = FAdd, fsub = FSub, fmul = FMul, fdiv = FDiv
    }

    pub fn not(&self, value: Value<'c>) -> Value<'c> {
        self.xor(value, value.ty().all_ones())
    }

    pub fn neg(&self, value: Value<'c>) -> Value<'c> {
        self.sub(value.ty().zero(), value)
    }

    pub fn fneg(&self, value: Value<'c>) -> Value<'c> {
        if self.folding.get() {
            // SAFETY: the operands are live, and the caller passes floats.
            Value::wrap(unsafe { LLVMBuildFNeg(self.building(), value.raw(), UNNAMED) })
        } else {
            // SAFETY: as above; `insert` gives the new instruction its owner.
            self.insert(unsafe { shim::ir_new_negation(value.raw()) })
        }
    }

    pub fn icmp(&self, predicate: IntPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        assert!(left.ty() == right.ty(), "icmp of {left} and {right}");
        let predicate = LLVMIntPredicate::from(predicate);
        if self.folding.get() {
            // SAFETY: the operands are live, and have one type.
            Value::wrap(unsafe {
                LLVMBuildICmp(self.building(), predicate, left.raw(), right.raw(), UNNAMED)
            })
        } else {
            // SAFETY: as above; `insert` gives the new instruction its owner.
            self.insert(unsafe { shim::ir_new_compare(predicate as u32, left.raw(), right.raw()) })
        }
    }

    pub fn fcmp(&self, predicate: FloatPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        assert!(left.ty() == right.ty(), "fcmp of {left} and {right}");
        let predicate = LLVMRealPredicate::from(predicate);
        if self.folding.get() {
            // SAFETY: the operands are live, and have one type.
            Value::wrap(unsafe {
                LLVMBuildFCmp(self.building(), predicate, left.raw(), right.raw(), UNNAMED)
            })
        } else {
            // SAFETY: as above; `insert` gives the new instruction its owner.
            self.insert(unsafe { shim::ir_new_compare(predicate as u32, left.raw(), right.raw()) })
        }
    }

    pub fn select(&self, condition: Value<'c>, yes: Value<'c>, no: Value<'c>) -> Value<'c> {
        assert!(yes.ty() == no.ty(), "select of {yes} and {no}");
        let (condition, yes, no) = (condition.raw(), yes.raw(), no.raw());
        if self.folding.get() {
            // SAFETY: the operands are live, and both choices have one type.
            Value::wrap(unsafe { LLVMBuildSelect(self.building(), condition, yes, no, UNNAMED) })
        } else {
            // SAFETY: as above; `insert` gives the new instruction its owner.
            self.insert(unsafe { shim::ir_new_select(condition, yes, no) })
        }
    }

    pub fn freeze(&self, value: Value<'c>) -> Value<'c> {
        // SAFETY: the builder has a position, and the operands are live.
        Value::wrap(unsafe { LLVMBuildFreeze(self.building(), value.raw(), UNNAMED) })
    }

    // Conversions

    /// Whether LLVM has this cast between these types.
    pub fn can_cast(opcode: Opcode, from: Type<'c>, to: Type<'c>) -> bool {
        // SAFETY: the opcode is a cast, and the types are live.
        opcode.is_cast() && unsafe { shim::ir_cast_is_valid(opcode.number(), from.raw(), to.raw()) }
    }

    pub fn cast(&self, opcode: Opcode, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        let is_no_op = self.folding.get() && value.ty() == to;
        assert!(
            is_no_op || Self::can_cast(opcode, value.ty(), to),
            "{opcode:?} of {value} to {to}"
        );
        if self.folding.get() {
            // SAFETY: the operands are live, and the cast is asserted to be valid.
            Value::wrap(unsafe {
                LLVMBuildCast(self.building(), opcode.into(), value.raw(), to.raw(), UNNAMED)
            })
        } else {
            // SAFETY: as above; `insert` gives the new instruction its owner.
            self.insert(unsafe { shim::ir_new_cast(opcode.number(), value.raw(), to.raw()) })
        }
    }

    fn cast_if_needed(&self, opcode: Opcode, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        if value.ty() == to { value } else { self.cast(opcode, value, to) }
    }

    /// Does nothing if the type is right already.
    pub fn bitcast(&self, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        self.cast_if_needed(Opcode::BitCast, value, to)
    }

    /// Truncates, extends or does nothing.
    pub fn resize(&self, value: Value<'c>, to: Type<'c>, signed: bool) -> Value<'c> {
        let extension = if signed { Opcode::SExt } else { Opcode::ZExt };
        let narrower = to.scalar_bits() < value.ty().scalar_bits();
        self.cast_if_needed(if narrower { Opcode::Trunc } else { extension }, value, to)
    }

    /// Casts a pointer to an address space, unless it is there.
    pub fn to_space(&self, pointer: Value<'c>, space: u32) -> Value<'c> {
        self.cast_if_needed(
            Opcode::AddrSpaceCast,
            pointer,
            pointer.ty().with_scalar(self.cx.pointer(space)),
        )
    }

    // Vectors and aggregates

    pub fn extract_element(&self, vector: Value<'c>, index: Value<'c>) -> Value<'c> {
        assert!(vector.ty().is_vector() && index.ty().is_int());
        if self.folding.get() {
            // SAFETY: the operands are live, and their types are asserted.
            Value::wrap(unsafe {
                LLVMBuildExtractElement(self.building(), vector.raw(), index.raw(), UNNAMED)
            })
        } else {
            // SAFETY: as above; `insert` gives the new instruction its owner.
            self.insert(unsafe { shim::ir_new_extract_element(vector.raw(), index.raw()) })
        }
    }

    pub fn insert_element(
        &self,
        vector: Value<'c>,
        element: Value<'c>,
        index: Value<'c>,
    ) -> Value<'c> {
        assert!(vector.ty().element() == element.ty() && index.ty().is_int());
        let (vector, element, index) = (vector.raw(), element.raw(), index.raw());
        if self.folding.get() {
            // SAFETY: the operands are live, and their types are asserted.
            Value::wrap(unsafe {
                LLVMBuildInsertElement(self.building(), vector, element, index, UNNAMED)
            })
        } else {
            // SAFETY: as above; `insert` gives the new instruction its owner.
            self.insert(unsafe { shim::ir_new_insert_element(vector, element, index) })
        }
    }

    /// `extractelement` at a constant `i32`.
    pub fn lane(&self, vector: Value<'c>, index: u32) -> Value<'c> {
        self.extract_element(vector, self.cx.const_i32(index))
    }

    /// `insertelement` at a constant `i32`.
    pub fn with_lane(&self, vector: Value<'c>, index: u32, element: Value<'c>) -> Value<'c> {
        self.insert_element(vector, element, self.cx.const_i32(index))
    }

    /// A vector of one or more scalars, by `insertelement` from poison.
    pub fn vector(&self, lanes: &[Value<'c>]) -> Value<'c> {
        let mut vector = lanes[0].ty().vector(lanes.len() as u32).poison();
        for (index, &lane) in (0..).zip(lanes) {
            vector = self.with_lane(vector, index, lane);
        }
        vector
    }

    /// -1 in the mask is poison.
    pub fn shuffle(&self, left: Value<'c>, right: Value<'c>, mask: &[i32]) -> Value<'c> {
        let in_range = |&lane: &i32| (-1..2 * left.ty().len() as i64).contains(&lane.into());
        assert!(
            left.ty().is_vector()
                && left.ty() == right.ty()
                && !mask.is_empty()
                && mask.iter().all(in_range)
        );
        // SAFETY: the types and the range of the mask are asserted, and it comes with its length.
        Value::wrap(unsafe {
            shim::ir_build_shuffle(
                self.building(),
                left.raw(),
                right.raw(),
                mask.as_ptr(),
                mask.len(),
            )
        })
    }

    pub fn splat(&self, scalar: Value<'c>, lanes: u32) -> Value<'c> {
        let empty = scalar.ty().vector(lanes).poison();
        self.shuffle(self.with_lane(empty, 0, scalar), empty, &vec![0; lanes as usize])
    }

    pub fn extract_value(&self, aggregate: Value<'c>, path: &[u32]) -> Value<'c> {
        assert!(member_at(aggregate.ty(), path).is_some());
        // SAFETY: the path is asserted to be valid, and comes with its length.
        Value::wrap(unsafe {
            shim::ir_build_extract_value(
                self.building(),
                aggregate.raw(),
                path.as_ptr(),
                path.len(),
            )
        })
    }

    pub fn insert_value(&self, aggregate: Value<'c>, member: Value<'c>, path: &[u32]) -> Value<'c> {
        assert!(member_at(aggregate.ty(), path) == Some(member.ty()));
        // SAFETY: the path is asserted to lead to the member's type, and comes with its length.
        Value::wrap(unsafe {
            shim::ir_build_insert_value(
                self.building(),
                aggregate.raw(),
                member.raw(),
                path.as_ptr(),
                path.len(),
            )
        })
    }

    // Memory

    /// An alloca at the builder's position.
    pub fn alloca(&self, ty: Type<'c>, count: Option<Value<'c>>) -> Value<'c> {
        assert!(ty.is_sized());
        let count = count.unwrap_or_else(|| self.cx.const_i32(1));
        // SAFETY: the builder has a position, and the type is sized.
        self.insert(unsafe {
            shim::ir_new_alloca(ty.raw(), crate::space::PRIVATE, count.raw(), self.building())
        })
    }

    /// An alloca at the top of the entry block, so that a loop does not grow the stack.
    pub fn temporary(&self, ty: Type<'c>) -> Value<'c> {
        let entry = self.block().function().entry().expect("the builder is in a block");
        let top = Self::new(self.cx);
        // SAFETY: the block is live; null means its end as a position, and none as a location.
        unsafe {
            LLVMPositionBuilderBeforeDbgRecords(
                top.raw,
                entry.raw(),
                LLVMGetFirstInstruction(entry.raw()),
            );
            LLVMSetCurrentDebugLocation2(top.raw, std::ptr::null_mut());
        }
        top.alloca(ty, None)
    }

    /// With the type's ABI alignment.
    pub fn load(&self, ty: Type<'c>, pointer: Value<'c>) -> Value<'c> {
        assert!(ty.is_sized());
        // SAFETY: the builder has a position, and the type is sized.
        Value::wrap(unsafe { LLVMBuildLoad2(self.building(), ty.raw(), pointer.raw(), UNNAMED) })
    }

    /// With the type's ABI alignment.
    pub fn store(&self, value: Value<'c>, pointer: Value<'c>) -> Value<'c> {
        assert!(value.ty().is_sized());
        // SAFETY: the builder has a position, and the type is sized.
        Value::wrap(unsafe { LLVMBuildStore(self.building(), value.raw(), pointer.raw()) })
    }

    /// The indices must fit the type.
    pub fn gep(
        &self,
        ty: Type<'c>,
        base: Value<'c>,
        indices: &[Value<'c>],
        in_bounds: bool,
    ) -> Value<'c> {
        let array = raw_array(indices);
        if self.folding.get() {
            let build = if in_bounds { LLVMBuildInBoundsGEP2 } else { LLVMBuildGEP2 };
            // SAFETY: the array holds that many live values, and the caller makes them fit the
            // type.
            return Value::wrap(unsafe {
                build(self.building(), ty.raw(), base.raw(), array, indices.len() as u32, UNNAMED)
            });
        }
        // SAFETY: as above; `insert` gives the new instruction its owner.
        let gep =
            self.insert(unsafe { shim::ir_new_gep(ty.raw(), base.raw(), array, indices.len()) });
        // SAFETY: without folding, the result is a `getelementptr` instruction.
        unsafe { LLVMSetIsInBounds(gep.raw(), in_bounds.into()) };
        gep
    }

    pub fn atomic_rmw(
        &self,
        op: AtomicOp,
        pointer: Value<'c>,
        value: Value<'c>,
        ordering: Ordering,
    ) -> Value<'c> {
        // SAFETY: the builder has a position, and the operands are live.
        Value::wrap(unsafe {
            LLVMBuildAtomicRMW(
                self.building(),
                op.into(),
                pointer.raw(),
                value.raw(),
                ordering.into(),
                0,
            )
        })
    }

    /// The orderings are for success and for failure.
    pub fn cmpxchg(
        &self,
        pointer: Value<'c>,
        expected: Value<'c>,
        new: Value<'c>,
        orderings: [Ordering; 2],
    ) -> Value<'c> {
        let [success, failure] = orderings.map(Into::into);
        // SAFETY: the builder has a position, and the operands are live.
        Value::wrap(unsafe {
            LLVMBuildAtomicCmpXchg(
                self.building(),
                pointer.raw(),
                expected.raw(),
                new.raw(),
                success,
                failure,
                0,
            )
        })
    }

    // Calls and control flow

    /// A direct call, with the callee's convention.
    pub fn call(&self, callee: Function<'c>, args: &[Value<'c>]) -> Value<'c> {
        let call = self.call_value(callee.value_type(), *callee, args);
        call.set_convention(callee.convention());
        call
    }

    pub fn call_value(
        &self,
        signature: Type<'c>,
        callee: Value<'c>,
        args: &[Value<'c>],
    ) -> Value<'c> {
        assert!(signature.kind() == TypeKind::Function);
        let (array, count) = (raw_array(args), args.len() as u32);
        // SAFETY: the signature is a function type, and the array holds `count` live values.
        Value::wrap(unsafe {
            LLVMBuildCall2(self.building(), signature.raw(), callee.raw(), array, count, UNNAMED)
        })
    }

    pub fn phi(&self, ty: Type<'c>) -> Value<'c> {
        // SAFETY: the builder has a position, and the operands are live.
        Value::wrap(unsafe { LLVMBuildPhi(self.building(), ty.raw(), UNNAMED) })
    }

    pub fn branch(&self, to: Block<'c>) -> Value<'c> {
        // SAFETY: the builder has a position, and the operands are live.
        Value::wrap(unsafe { LLVMBuildBr(self.building(), to.raw()) })
    }

    pub fn branch_if(&self, condition: Value<'c>, yes: Block<'c>, no: Block<'c>) -> Value<'c> {
        // SAFETY: the builder has a position, and the operands are live.
        Value::wrap(unsafe {
            LLVMBuildCondBr(self.building(), condition.raw(), yes.raw(), no.raw())
        })
    }

    /// Cases are added to the result.
    pub fn switch(&self, selector: Value<'c>, default: Block<'c>) -> Value<'c> {
        // SAFETY: the builder has a position, and the operands are live.
        Value::wrap(unsafe { LLVMBuildSwitch(self.building(), selector.raw(), default.raw(), 4) })
    }

    pub fn ret(&self, value: Option<Value<'c>>) -> Value<'c> {
        Value::wrap(match value {
            // SAFETY: the builder has a position, and the operands are live.
            Some(value) => unsafe { LLVMBuildRet(self.building(), value.raw()) },
            // SAFETY: the builder has a position.
            None => unsafe { LLVMBuildRetVoid(self.building()) },
        })
    }

    pub fn unreachable(&self) -> Value<'c> {
        // SAFETY: the builder has a position, and the operands are live.
        Value::wrap(unsafe { LLVMBuildUnreachable(self.building()) })
    }
}

/// The type that `extractvalue` finds at a path, if the path is valid.
fn member_at<'c>(aggregate: Type<'c>, path: &[u32]) -> Option<Type<'c>> {
    let step = |ty: Type<'c>, &index: &u32| {
        ty.member(index.into()).filter(|_| ty.is_aggregate() && u64::from(index) < ty.len())
    };
    path.iter().try_fold(aggregate, step).filter(|_| !path.is_empty())
}
