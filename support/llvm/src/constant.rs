//! Making and reading constants. For constant expressions, use a [`Builder`](crate::Builder) on
//! constant operands.

use std::borrow::Cow;

use llvm_sys::LLVMInlineAsmDialect;
use llvm_sys::core::*;

use crate::{Cx, Type, TypeKind, Value, ValueKind, raw_array, shim};

impl<'c> Cx<'c> {
    pub fn const_bool(self, value: bool) -> Value<'c> {
        self.bool().const_int(value.into())
    }

    pub fn const_i32(self, value: u32) -> Value<'c> {
        self.i32().const_int(value.into())
    }

    /// An array of these bytes, with no NUL added.
    pub fn const_bytes(self, bytes: &[u8]) -> Value<'c> {
        // SAFETY: the context is live, and the bytes come with their length.
        Value::wrap(unsafe {
            LLVMConstStringInContext2(self.raw(), bytes.as_ptr().cast(), bytes.len(), 1)
        })
    }
}

/// The constructors of numbers repeat the number in each lane of a vector type.
impl<'c> Type<'c> {
    pub fn zero(self) -> Value<'c> {
        // SAFETY: the type is live, and the caller picks one that has values.
        Value::wrap(unsafe { LLVMConstNull(self.raw()) })
    }

    pub fn undef(self) -> Value<'c> {
        // SAFETY: the type is live, and may be of any class.
        Value::wrap(unsafe { LLVMGetUndef(self.raw()) })
    }

    pub fn poison(self) -> Value<'c> {
        // SAFETY: the type is live, and may be of any class.
        Value::wrap(unsafe { LLVMGetPoison(self.raw()) })
    }

    pub fn all_ones(self) -> Value<'c> {
        self.const_signed(-1)
    }

    /// Truncated or zero-extended to the type's width.
    pub fn const_int(self, value: u64) -> Value<'c> {
        self.const_words(&[value])
    }

    /// Truncated or sign-extended to the type's width.
    pub fn const_signed(self, value: i64) -> Value<'c> {
        let mut words = vec![(value >> 63) as u64; self.scalar_bits().div_ceil(64).max(1) as usize];
        words[0] = value as u64;
        self.const_words(&words)
    }

    /// From 64-bit words, low first; truncated or zero-extended to the type's width.
    pub fn const_words(self, words: &[u64]) -> Value<'c> {
        let scalar = self.scalar();
        assert!(scalar.is_int() && !words.is_empty());
        // SAFETY: the type is an integer, and the words come with their number.
        self.splat(Value::wrap(unsafe {
            LLVMConstIntOfArbitraryPrecision(scalar.raw(), words.len() as u32, words.as_ptr())
        }))
    }

    /// The nearest value of a float type.
    pub fn const_float(self, value: f64) -> Value<'c> {
        assert!(self.scalar().is_float());
        // SAFETY: the type is a float or a vector of floats, as asserted.
        Value::wrap(unsafe { LLVMConstReal(self.raw(), value) })
    }

    pub fn const_float_bits(self, bits: u64) -> Value<'c> {
        assert!(self.scalar().is_float());
        let integer = self.with_scalar(self.cx().int(self.scalar_bits())).const_int(bits);
        // SAFETY: the operand is a constant of the same size as the type.
        Value::wrap(unsafe { LLVMConstBitCast(integer.raw(), self.raw()) })
    }

    fn splat(self, scalar: Value<'c>) -> Value<'c> {
        self.lanes().map_or(scalar, |lanes| self.const_aggregate(&vec![scalar; lanes as usize]))
    }

    /// Whether `members` have the number and the types that this struct, array or vector needs.
    pub fn has_members(self, members: &[Value<'c>]) -> bool {
        (self.is_aggregate() || self.is_vector())
            && self.len() == members.len() as u64
            && (0..).zip(members).all(|(index, member)| self.member(index) == Some(member.ty()))
    }

    /// A struct, an array or a vector of constants.
    pub fn const_aggregate(self, members: &[Value<'c>]) -> Value<'c> {
        assert!(self.has_members(members) && members.iter().all(|member| member.is_constant()));
        let (array, count) = (raw_array(members), members.len());
        Value::wrap(match self.kind() {
            // SAFETY: the members are asserted to be constants that fit the type.
            TypeKind::Struct => unsafe { LLVMConstNamedStruct(self.raw(), array, count as u32) },
            // SAFETY: as above.
            TypeKind::Array => unsafe {
                LLVMConstArray2(self.element().raw(), array, count as u64)
            },
            // SAFETY: as above.
            _ => unsafe { LLVMConstVector(array, count as u32) },
        })
    }

    /// Whether inline assembly of this function type may have these constraints.
    pub fn fits_constraints(self, constraints: &str) -> bool {
        // SAFETY: the type is a function type, and the text comes with its length.
        self.kind() == TypeKind::Function
            && unsafe {
                shim::ir_constraints_fit(self.raw(), constraints.as_ptr(), constraints.len())
            }
    }

    /// Inline assembly of this function type.
    pub fn inline_asm(self, text: &str, constraints: &str, side_effects: bool) -> Value<'c> {
        assert!(self.kind() == TypeKind::Function);
        let dialect = LLVMInlineAsmDialect::LLVMInlineAsmDialectATT;
        let (code, rules) = (text.as_ptr().cast(), constraints.as_ptr().cast());
        // SAFETY: the type is a function type, and each text comes with its length.
        Value::wrap(unsafe {
            LLVMGetInlineAsm(
                self.raw(),
                code,
                text.len(),
                rules,
                constraints.len(),
                side_effects.into(),
                0,
                dialect,
                0,
            )
        })
    }
}

impl<'c> Value<'c> {
    /// Globals and functions are constants too.
    pub fn is_constant(self) -> bool {
        // SAFETY: the value is live, and may be of any class.
        unsafe { LLVMIsConstant(self.raw()) != 0 }
    }

    /// Whether this is a constant with no bit set.
    pub fn is_zero(self) -> bool {
        // SAFETY: the value is live, and may be of any class.
        unsafe { LLVMIsNull(self.raw()) != 0 }
    }

    /// Whether this is `undef` or `poison`.
    pub fn is_undef(self) -> bool {
        self.kind() == ValueKind::Undef
    }

    /// The 64-bit words of a scalar integer constant, low first.
    pub fn int_words(self) -> Option<&'c [u64]> {
        (self.kind() == ValueKind::Int && self.ty().is_int()).then(|| {
            let mut count = 0;
            // SAFETY: the value is an integer constant.
            let words = unsafe { shim::ir_int_words(self.raw(), &mut count) };
            // SAFETY: the constant has `count` words, and the context keeps it.
            unsafe { std::slice::from_raw_parts(words, count) }
        })
    }

    /// A scalar integer constant, read as unsigned, if it fits.
    pub fn as_int(self) -> Option<u64> {
        let (low, high) = self.int_words()?.split_first()?;
        high.iter().all(|&word| word == 0).then_some(*low)
    }

    /// A scalar integer constant of at most 64 bits, read as signed.
    pub fn as_signed(self) -> Option<i64> {
        let unused = 64u32.checked_sub(self.ty().int_bits()?)?;
        Some((self.as_int()? << unused) as i64 >> unused)
    }

    /// The bit pattern of a scalar float constant.
    pub fn float_bits(self) -> Option<u64> {
        // SAFETY: the value is a float constant.
        (self.kind() == ValueKind::Float && self.ty().is_float())
            .then(|| unsafe { shim::ir_float_bits(self.raw()) })
    }

    /// A member of a constant struct, array or vector, also of a zero or undefined one.
    pub fn member(self, index: u64) -> Option<Self> {
        let index =
            u32::try_from(index).ok().filter(|_| self.is_constant() && index < self.ty().len())?;
        // SAFETY: the value is a constant, and the index is in range.
        Self::nullable(unsafe { LLVMGetAggregateElement(self.raw(), index) })
    }

    /// The contents of a constant array of `i8`.
    pub fn as_bytes(self) -> Option<&'c [u8]> {
        // SAFETY: the value lists its numbers where LLVM is asked.
        if !self.lists_numbers() || unsafe { LLVMIsConstantString(self.raw()) } == 0 {
            return None;
        }
        // SAFETY: the value is an array of `i8`, whose bytes the context keeps.
        Some(unsafe { crate::bytes(|length| LLVMGetAsString(self.raw(), length)) })
    }

    /// Whether LLVM keeps this constant as a row of integers or floats.
    fn lists_numbers(self) -> bool {
        // SAFETY: the value is live, and may be of any class.
        let is_row = !unsafe { LLVMIsAConstantDataSequential(self.raw()) }.is_null();
        is_row && self.ty().element().scalar_bits() != 0
    }

    /// The bits of each member of a [`ValueKind::Data`], if LLVM keeps them in a row. Otherwise
    /// ask for each [`member`](Self::member).
    pub fn numbers(self) -> Option<impl Iterator<Item = u64> + use<'c>> {
        if !self.lists_numbers() {
            return None;
        }
        // SAFETY: the value is a data constant, whose bytes the context keeps.
        let bytes: &'c [u8] =
            unsafe { crate::bytes(|length| shim::ir_raw_data(self.raw(), length)) };
        Some(bytes.chunks_exact(self.ty().element().scalar_bits() as usize / 8).map(|bytes| {
            match *bytes {
                [a] => a.into(),
                [a, b] => u16::from_ne_bytes([a, b]).into(),
                [a, b, c, d] => u32::from_ne_bytes([a, b, c, d]).into(),
                _ => bytes.try_into().map_or(0, u64::from_ne_bytes),
            }
        }))
    }

    /// The text and the constraints of inline assembly, and whether it has side effects.
    pub fn as_inline_asm(self) -> Option<(Cow<'c, str>, Cow<'c, str>, bool)> {
        // SAFETY: the value is inline assembly, whose texts the context keeps.
        (self.kind() == ValueKind::InlineAsm).then(|| unsafe {
            let text = crate::text(|length| LLVMGetInlineAsmAsmString(self.raw(), length));
            let constraints =
                crate::text(|length| LLVMGetInlineAsmConstraintString(self.raw(), length));
            (text, constraints, LLVMGetInlineAsmHasSideEffects(self.raw()) != 0)
        })
    }

    /// Puts the instruction that equals this constant expression in front of `before`.
    pub fn expand_before(self, before: Self) -> Self {
        assert!(self.kind() == ValueKind::Expression && before.is_instruction());
        // SAFETY: both classes are asserted above.
        Self::wrap(unsafe { shim::ir_expand_before(self.raw(), before.raw()) })
    }

    /// The constant that an instruction on constants yields, if LLVM can work it out.
    pub fn folded(self) -> Option<Self> {
        assert!(self.is_instruction());
        // SAFETY: the value is an instruction, as asserted.
        Self::nullable(unsafe { shim::ir_fold(self.raw()) })
    }

    /// Destroys the constants that use this global or function and are themselves unused.
    pub fn drop_dead_users(self) {
        assert!(self.is_global_object());
        // SAFETY: a variable or a function is a constant.
        unsafe { shim::ir_drop_dead_users(self.raw()) }
    }
}
