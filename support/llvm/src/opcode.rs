//! LLVM's enumerations, under the names that its language reference uses.

use llvm_sys::{
    LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMIntPredicate, LLVMOpcode, LLVMRealPredicate,
};

/// Defines an enum that corresponds to one of llvm-sys. Values without a name become `$other`.
/// A `cfg` marks a value that only some LLVMs have: with the others, it is never read.
/// After `also` come the values of newer LLVMs that are read as one of ours.
macro_rules! mirror {
    ($(#[$doc:meta])* $name:ident: $raw:ident, else $other:ident {
        $($(#[$only:meta])? $ours:ident = $theirs:ident),* $(,)?
    } $(also { $(#[$when:meta] $synonym:ident = $spelling:ident),* $(,)? })?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($ours),* }

        impl From<$raw> for $name {
            #[inline(always)]
            #[allow(unreachable_patterns)]
            fn from(raw: $raw) -> Self {
                match raw {
                    $($(#[$only])? $raw::$theirs => Self::$ours,)*
                    $($(#[$when] $raw::$spelling => Self::$synonym,)*)?
                    _ => Self::$other,
                }
            }
        }

        impl From<$name> for $raw {
            #[allow(unreachable_patterns)]
            fn from(ours: $name) -> Self {
                match ours {
                    $($(#[$only])? $name::$ours => Self::$theirs,)*
                    _ => panic!("this LLVM has no {ours:?}"),
                }
            }
        }
    };
}
pub(crate) use mirror;

mirror! {
    /// What an instruction or a constant expression does.
    Opcode: LLVMOpcode, else Other {
        Ret = LLVMRet,
        #[cfg(not(llvm_at_least = "23"))] Br = LLVMBr,
        Switch = LLVMSwitch, Unreachable = LLVMUnreachable,
        IndirectBr = LLVMIndirectBr, Invoke = LLVMInvoke, CallBr = LLVMCallBr,
        Resume = LLVMResume, LandingPad = LLVMLandingPad, VAArg = LLVMVAArg,
        FNeg = LLVMFNeg, Add = LLVMAdd, FAdd = LLVMFAdd, Sub = LLVMSub, FSub = LLVMFSub,
        Mul = LLVMMul, FMul = LLVMFMul, UDiv = LLVMUDiv, SDiv = LLVMSDiv, FDiv = LLVMFDiv,
        URem = LLVMURem, SRem = LLVMSRem, FRem = LLVMFRem,
        Shl = LLVMShl, LShr = LLVMLShr, AShr = LLVMAShr, And = LLVMAnd, Or = LLVMOr, Xor = LLVMXor,
        Alloca = LLVMAlloca, Load = LLVMLoad, Store = LLVMStore, GetElementPtr = LLVMGetElementPtr,
        Fence = LLVMFence, AtomicCmpXchg = LLVMAtomicCmpXchg, AtomicRMW = LLVMAtomicRMW,
        Trunc = LLVMTrunc, ZExt = LLVMZExt, SExt = LLVMSExt, FPToUI = LLVMFPToUI,
        FPToSI = LLVMFPToSI, UIToFP = LLVMUIToFP, SIToFP = LLVMSIToFP, FPTrunc = LLVMFPTrunc,
        FPExt = LLVMFPExt, PtrToInt = LLVMPtrToInt,
        #[cfg(llvm_at_least = "22")] PtrToAddr = LLVMPtrToAddr,
        IntToPtr = LLVMIntToPtr, BitCast = LLVMBitCast, AddrSpaceCast = LLVMAddrSpaceCast,
        ICmp = LLVMICmp, FCmp = LLVMFCmp, Phi = LLVMPHI, Call = LLVMCall, Select = LLVMSelect,
        ExtractElement = LLVMExtractElement, InsertElement = LLVMInsertElement,
        ShuffleVector = LLVMShuffleVector, ExtractValue = LLVMExtractValue,
        InsertValue = LLVMInsertValue, Freeze = LLVMFreeze, Other = LLVMUserOp1,
    } also {
        #[cfg(llvm_at_least = "23")] Br = LLVMUncondBr,
        #[cfg(llvm_at_least = "23")] Br = LLVMCondBr,
    }
}

impl Opcode {
    pub fn is_binary(self) -> bool {
        (Self::Add as u8..=Self::Xor as u8).contains(&(self as u8))
    }

    pub fn is_cast(self) -> bool {
        (Self::Trunc as u8..=Self::AddrSpaceCast as u8).contains(&(self as u8))
    }

    /// The number that LLVM's C++ API has for a binary operation or a cast.
    pub(crate) fn number(self) -> u32 {
        // SAFETY: the shim only maps one number to another.
        unsafe { crate::shim::ir_opcode_number(LLVMOpcode::from(self) as u32) }
    }
}

mirror! {
    /// What an `icmp` asks.
    IntPredicate: LLVMIntPredicate, else Eq {
        Eq = LLVMIntEQ, Ne = LLVMIntNE,
        Ugt = LLVMIntUGT, Uge = LLVMIntUGE, Ult = LLVMIntULT, Ule = LLVMIntULE,
        Sgt = LLVMIntSGT, Sge = LLVMIntSGE, Slt = LLVMIntSLT, Sle = LLVMIntSLE,
    }
}

impl IntPredicate {
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Sgt | Self::Sge | Self::Slt | Self::Sle)
    }
}

mirror! {
    /// What an `fcmp` asks.
    FloatPredicate: LLVMRealPredicate, else False {
        False = LLVMRealPredicateFalse, True = LLVMRealPredicateTrue,
        Oeq = LLVMRealOEQ, Ogt = LLVMRealOGT, Oge = LLVMRealOGE, Olt = LLVMRealOLT,
        Ole = LLVMRealOLE, One = LLVMRealONE, Ord = LLVMRealORD, Uno = LLVMRealUNO,
        Ueq = LLVMRealUEQ, Ugt = LLVMRealUGT, Uge = LLVMRealUGE, Ult = LLVMRealULT,
        Ule = LLVMRealULE, Une = LLVMRealUNE,
    }
}

impl FloatPredicate {
    /// The keyword in text IR.
    pub fn name(self) -> &'static str {
        match self {
            Self::False => "false",
            Self::True => "true",
            Self::Oeq => "oeq",
            Self::Ogt => "ogt",
            Self::Oge => "oge",
            Self::Olt => "olt",
            Self::Ole => "ole",
            Self::One => "one",
            Self::Ord => "ord",
            Self::Uno => "uno",
            Self::Ueq => "ueq",
            Self::Ugt => "ugt",
            Self::Uge => "uge",
            Self::Ult => "ult",
            Self::Ule => "ule",
            Self::Une => "une",
        }
    }
}

mirror! {
    /// How an atomic access is ordered.
    Ordering: LLVMAtomicOrdering, else SeqCst {
        NotAtomic = LLVMAtomicOrderingNotAtomic, Unordered = LLVMAtomicOrderingUnordered,
        Monotonic = LLVMAtomicOrderingMonotonic, Acquire = LLVMAtomicOrderingAcquire,
        Release = LLVMAtomicOrderingRelease, AcqRel = LLVMAtomicOrderingAcquireRelease,
        SeqCst = LLVMAtomicOrderingSequentiallyConsistent,
    }
}

mirror! {
    /// What an `atomicrmw` does.
    AtomicOp: LLVMAtomicRMWBinOp, else Xchg {
        Xchg = LLVMAtomicRMWBinOpXchg, Add = LLVMAtomicRMWBinOpAdd, Sub = LLVMAtomicRMWBinOpSub,
        And = LLVMAtomicRMWBinOpAnd, Nand = LLVMAtomicRMWBinOpNand, Or = LLVMAtomicRMWBinOpOr,
        Xor = LLVMAtomicRMWBinOpXor, Max = LLVMAtomicRMWBinOpMax, Min = LLVMAtomicRMWBinOpMin,
        UMax = LLVMAtomicRMWBinOpUMax, UMin = LLVMAtomicRMWBinOpUMin,
        FAdd = LLVMAtomicRMWBinOpFAdd, FSub = LLVMAtomicRMWBinOpFSub,
        FMax = LLVMAtomicRMWBinOpFMax, FMin = LLVMAtomicRMWBinOpFMin,
        #[cfg(llvm_at_least = "21")] FMaximum = LLVMAtomicRMWBinOpFMaximum,
        #[cfg(llvm_at_least = "21")] FMinimum = LLVMAtomicRMWBinOpFMinimum,
        UIncWrap = LLVMAtomicRMWBinOpUIncWrap, UDecWrap = LLVMAtomicRMWBinOpUDecWrap,
        #[cfg(llvm_at_least = "20")] USubCond = LLVMAtomicRMWBinOpUSubCond,
        #[cfg(llvm_at_least = "20")] USubSat = LLVMAtomicRMWBinOpUSubSat,
    } also {
        // `Value::prefers_number_to_nan` tells these apart.
        #[cfg(llvm_at_least = "23")] FMaximum = LLVMAtomicRMWBinOpFMaximumNum,
        #[cfg(llvm_at_least = "23")] FMinimum = LLVMAtomicRMWBinOpFMinimumNum,
    }
}

impl AtomicOp {
    /// The keyword in text IR.
    pub fn name(self) -> &'static str {
        match self {
            Self::Xchg => "xchg",
            Self::Add => "add",
            Self::Sub => "sub",
            Self::And => "and",
            Self::Nand => "nand",
            Self::Or => "or",
            Self::Xor => "xor",
            Self::Max => "max",
            Self::Min => "min",
            Self::UMax => "umax",
            Self::UMin => "umin",
            Self::FAdd => "fadd",
            Self::FSub => "fsub",
            Self::FMax => "fmax",
            Self::FMin => "fmin",
            Self::FMaximum => "fmaximum",
            Self::FMinimum => "fminimum",
            Self::UIncWrap => "uinc_wrap",
            Self::UDecWrap => "udec_wrap",
            Self::USubCond => "usub_cond",
            Self::USubSat => "usub_sat",
        }
    }
}
