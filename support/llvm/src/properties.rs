//! The keywords of a module, a symbol and an instruction, as text IR spells them.
//!
//! LLVM's C API cannot read `dso_local`, `partition`, `code_model` or a variable's sanitiser
//! keywords, so those are never listed.

use std::borrow::Cow;

use llvm_sys::core::*;
use llvm_sys::{LLVMDLLStorageClass, LLVMTailCallKind, LLVMUnnamedAddr, LLVMVisibility};

use crate::{Convention, FastMath, Global, Linkage, Module, Opcode, Ordering, Value};

/// The names whose condition holds.
fn present<const N: usize>(keywords: [(&'static str, bool); N]) -> Vec<&'static str> {
    keywords.into_iter().filter_map(|(name, is_present)| is_present.then_some(name)).collect()
}

impl<'c> Module<'c> {
    pub fn has_assembly(&self) -> bool {
        // SAFETY: the module is live, and keeps the text.
        let text = unsafe { crate::bytes(|length| LLVMGetModuleInlineAsm(self.raw(), length)) };
        !text.trim_ascii().is_empty()
    }

    pub fn is_big_endian(&self) -> bool {
        self.data_layout().split('-').any(|part| part == "E")
    }

    pub fn ifuncs(&self) -> impl Iterator<Item = Value<'c>> + use<'c> {
        // SAFETY: the module is live.
        let first = Value::nullable(unsafe { LLVMGetFirstGlobalIFunc(self.raw()) });
        // SAFETY: `chain` reads each link before its ifunc can be erased.
        crate::chain(first, |it| Value::nullable(unsafe { LLVMGetNextGlobalIFunc(it.raw()) }))
    }
}

impl Linkage {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::External => "external",
            Self::AvailableExternally => "available_externally",
            Self::LinkOnce => "linkonce",
            Self::LinkOnceOdr => "linkonce_odr",
            Self::Weak => "weak",
            Self::WeakOdr => "weak_odr",
            Self::Appending => "appending",
            Self::Internal => "internal",
            Self::Private => "private",
            Self::ExternWeak => "extern_weak",
            Self::Common => "common",
        }
    }
}

impl Convention {
    /// The conventions of single processors that no front end gives a device are `cc` and a number.
    pub fn keyword(self) -> Cow<'static, str> {
        Cow::Borrowed(match self.0 {
            0 => "ccc",
            8 => "fastcc",
            9 => "coldcc",
            14 => "preserve_mostcc",
            15 => "preserve_allcc",
            16 => "swiftcc",
            18 => "tailcc",
            21 => "preserve_nonecc",
            64 => "x86_stdcallcc",
            65 => "x86_fastcallcc",
            70 => "x86_thiscallcc",
            71 => "ptx_kernel",
            72 => "ptx_device",
            75 => "spir_func",
            76 => "spir_kernel",
            77 => "intel_ocl_bicc",
            78 => "x86_64_sysvcc",
            79 => "win64cc",
            80 => "x86_vectorcallcc",
            91 => "amdgpu_kernel",
            92 => "x86_regcallcc",
            number => return format!("cc {number}").into(),
        })
    }
}

impl Global<'_> {
    pub fn is_externally_initialized(self) -> bool {
        // SAFETY: the variable is live.
        unsafe { LLVMIsExternallyInitialized(self.raw()) != 0 }
    }
}

impl Value<'_> {
    /// The keywords of a variable or a function, but for its linkage, convention and attributes.
    pub fn symbol_keywords(self) -> Vec<&'static str> {
        assert!(self.is_global_object());
        let raw = self.raw();
        // SAFETY: the value is a variable or a function, as asserted.
        let (visibility, storage, address, comdat) = unsafe {
            (
                LLVMGetVisibility(raw),
                LLVMGetDLLStorageClass(raw),
                LLVMGetUnnamedAddress(raw),
                llvm_sys::comdat::LLVMGetComdat(raw),
            )
        };
        let mut keywords = present([
            ("hidden", visibility == LLVMVisibility::LLVMHiddenVisibility),
            ("protected", visibility == LLVMVisibility::LLVMProtectedVisibility),
            ("dllimport", storage == LLVMDLLStorageClass::LLVMDLLImportStorageClass),
            ("dllexport", storage == LLVMDLLStorageClass::LLVMDLLExportStorageClass),
            ("unnamed_addr", address == LLVMUnnamedAddr::LLVMGlobalUnnamedAddr),
            ("local_unnamed_addr", address == LLVMUnnamedAddr::LLVMLocalUnnamedAddr),
            ("comdat", !comdat.is_null()),
            ("section", !self.section().is_empty()),
            ("align", self.alignment() != 0),
        ]);
        keywords.extend(match self.as_global() {
            Some(variable) => present([
                ("constant", variable.is_read_only()),
                ("externally_initialized", variable.is_externally_initialized()),
                // SAFETY: the value is a variable.
                ("thread_local", unsafe { LLVMIsThreadLocal(raw) } != 0),
            ]),
            // SAFETY: the value is a function.
            None => present(unsafe {
                [
                    ("gc", !LLVMGetGC(raw).is_null()),
                    ("prefix", LLVMHasPrefixData(raw) != 0),
                    ("prologue", LLVMHasPrologueData(raw) != 0),
                    ("personality", LLVMHasPersonalityFn(raw) != 0),
                ]
            }),
        });
        keywords
    }

    /// The flags of an instruction, but for a call's convention and attributes.
    pub fn instruction_keywords(self) -> Vec<&'static str> {
        let math = self.fast_math();
        let mut keywords = present([
            ("nnan", math.contains(FastMath::NO_NANS)),
            ("ninf", math.contains(FastMath::NO_INFS)),
            ("nsz", math.contains(FastMath::NO_SIGNED_ZEROS)),
            ("arcp", math.contains(FastMath::RECIPROCAL)),
            ("contract", math.contains(FastMath::CONTRACT)),
            ("afn", math.contains(FastMath::APPROXIMATE)),
            ("reassoc", math.contains(FastMath::REASSOC)),
        ]);
        keywords.extend(self.integer_flags());
        keywords.extend(match self.opcode() {
            Some(Opcode::Load | Opcode::Store | Opcode::AtomicRMW | Opcode::AtomicCmpXchg) => {
                // SAFETY: LLVM is only asked about a `cmpxchg`.
                let is_weak =
                    self.is(Opcode::AtomicCmpXchg) && unsafe { LLVMGetWeak(self.raw()) } != 0;
                present([
                    ("volatile", self.is_volatile()),
                    ("atomic", self.ordering() != Ordering::NotAtomic),
                    ("weak", is_weak),
                ])
            }
            Some(Opcode::GetElementPtr) => {
                // SAFETY: the value is a `getelementptr`.
                let flags = unsafe { LLVMGEPGetNoWrapFlags(self.raw()) };
                // `inbounds` implies `nusw`.
                present([
                    ("inbounds", self.is_in_bounds()),
                    ("nusw", flags & llvm_sys::LLVMGEPFlagNUSW != 0 && !self.is_in_bounds()),
                    ("nuw", flags & llvm_sys::LLVMGEPFlagNUW != 0),
                ])
            }
            #[cfg(llvm_at_least = "22")]
            Some(Opcode::ICmp) => {
                // SAFETY: the value is an `icmp`.
                present([("samesign", unsafe { LLVMGetICmpSameSign(self.raw()) } != 0)])
            }
            Some(Opcode::Call) => {
                // SAFETY: the value is a call.
                let tail = unsafe { LLVMGetTailCallKind(self.raw()) };
                let assembly = self.callee().as_inline_asm();
                present([
                    ("tail", tail == LLVMTailCallKind::LLVMTailCallKindTail),
                    ("musttail", tail == LLVMTailCallKind::LLVMTailCallKindMustTail),
                    ("notail", tail == LLVMTailCallKind::LLVMTailCallKindNoTail),
                    ("sideeffect", matches!(assembly, Some((_, _, true)))),
                ])
            }
            _ => Vec::new(),
        });
        keywords
    }

    /// The tags of a call's operand bundles.
    pub fn bundle_tags(self) -> impl Iterator<Item = String> {
        let raw = self.call();
        // SAFETY: the index is in range, and the tag is copied before its bundle is freed.
        let tag = move |index| unsafe {
            let bundle = LLVMGetOperandBundleAtIndex(raw, index);
            let tag = crate::text(|length| LLVMGetOperandBundleTag(bundle, length)).into_owned();
            LLVMDisposeOperandBundle(bundle);
            tag
        };
        // SAFETY: `call` has checked the opcode.
        (0..unsafe { LLVMGetNumOperandBundles(raw) }).map(tag)
    }
}
