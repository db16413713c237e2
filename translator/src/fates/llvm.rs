//! The fate of everything that an LLVM module can say beside its instructions and types.
//!
//! [`properties`](super::properties) finds these things in a module. The page `docs/fates.md` is
//! made from these tables.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Effect::{self, Neither, Promise, Restriction};
use super::Fate::{self, Hint, Refused, Translated};

/// The fates of one kind of property.
pub struct Table {
    /// What a message calls one of the properties.
    pub noun: &'static str,
    /// The last row has no names, and stands for all that the others lack.
    rows: &'static [Row],
    by_name: OnceLock<FxHashMap<&'static str, &'static Row>>,
}

/// Properties that share a fate.
pub struct Row {
    pub fate: Fate,
    pub effect: Effect,
    /// What they become, why they can be lost, or why they are refused.
    pub note: &'static str,
    /// As in text IR, with commas between them.
    names: &'static str,
}

impl Table {
    /// The names that have a row of their own.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.rows.iter().flat_map(Row::names)
    }

    pub fn row(&self, name: &str) -> &'static Row {
        let by_name = self.by_name.get_or_init(|| {
            self.rows.iter().flat_map(|row| row.names().map(move |name| (name, row))).collect()
        });
        by_name.get(name).copied().unwrap_or(&self.rows[self.rows.len() - 1])
    }
}

impl Row {
    fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split_terminator(", ")
    }
}

/// A table with rows of the form `fate, effect, note: names;`.
macro_rules! table {
    ($noun:literal; $($fate:ident, $effect:ident, $note:tt: $names:literal;)+) => {
        Table {
            noun: $noun,
            rows: &[$(Row { fate: $fate, effect: $effect, note: $note, names: $names }),+],
            by_name: OnceLock::new(),
        }
    };
}

const UNKNOWN: &str = "its meaning is not known";

pub static MODULE: Table = table! { "property of a module";
    Translated, Neither, "the addressing model, and perhaps the version": "target triple";
    Translated, Neither, "OpenCL's layout, or offsets in bytes where the two differ": "target datalayout";
    Translated, Neither, "what it stands for; an exported one is also a symbol": "alias";
    Translated, Neither, "the modes `Initializer` and `Finalizer` for kernels; other functions need \
        `SPV_INTEL_function_pointers`": "@llvm.global_ctors, @llvm.global_dtors";
    Translated, Restriction, "what they list stays in the module": "@llvm.used, @llvm.compiler.used";
    Translated, Neither, "`UserSemantic`": "@llvm.global.annotations";
    Hint, Neither, "it only describes the module": "source_filename";
    Refused, Neither, "SPIR-V has assembly only as the callee of a call": "module asm";
    Refused, Neither, "a device has no loader that would call its resolver": "ifunc";
    Refused, Neither, UNKNOWN: "";
};

pub static LINKAGES: Table = table! { "linkage";
    Translated, Neither, "`Export`, or `Import` for a declaration": "external";
    Translated, Neither, "no linkage": "internal, private";
    Translated, Neither, "`LinkOnceODR` with `SPV_KHR_linkonce_odr`; otherwise `Export`": "linkonce_odr";
    Translated, Neither, "`WeakAMD` with `SPV_AMD_weak_linkage`; otherwise `Export`": "weak";
    Translated, Neither, "`Export`, so a second definition is an error when modules are linked":
        "weak_odr, linkonce, appending";
    Translated, Neither, "`Export`, with an initialiser of zeros": "common";
    Translated, Neither, "`Import`, so a missing definition is an error when modules are linked": "extern_weak";
    Translated, Neither, "`Import` for a variable; no linkage for a function": "available_externally";
    Refused, Neither, UNKNOWN: "";
};

pub static SYMBOLS: Table = table! { "property of a variable or a function";
    Translated, Promise, "`Constant`": "constant";
    Translated, Promise, "`Alignment` on a variable; on a function a hint": "align";
    Translated, Restriction, "an exported variable that is not `Constant`": "externally_initialized";
    Hint, Promise, "it permits merging, or a shorter way to the address":
        "unnamed_addr, local_unnamed_addr, dso_local";
    Hint, Neither, "it speaks of object files and shared libraries, and a device has neither":
        "hidden, protected, dllimport, dllexport, section, partition, code_model";
    Hint, Neither, "it lets a linker drop duplicates; the linkage says what becomes of those": "comdat";
    Hint, Neither, "it only matters to exceptions, whose instructions are refused": "personality";
    Hint, Neither, "it steers a sanitiser":
        "no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit, sanitize_memtag";
    Refused, Neither, "OpenCL has no variable of which each work-item has its own copy": "thread_local";
    Refused, Neither, "SPIR-V has no bytes in or before a function": "prefix, prologue";
    Refused, Neither, "a device has no garbage collector": "gc";
    Refused, Neither, UNKNOWN: "";
};

pub static CONVENTIONS: Table = table! { "calling convention";
    Translated, Neither, "an entry point": "spir_kernel";
    Translated, Neither, "a function": "spir_func, ccc";
    Hint, Neither, "it picks registers, and SPIR-V has one way to call":
        "fastcc, coldcc, tailcc, swiftcc, preserve_mostcc, preserve_allcc, preserve_nonecc, \
         intel_ocl_bicc, ptx_device, win64cc, x86_64_sysvcc, x86_stdcallcc, x86_fastcallcc, \
         x86_thiscallcc, x86_vectorcallcc, x86_regcallcc";
    Refused, Neither, "it marks a kernel of another target, and only spir_kernel makes an entry point":
        "ptx_kernel, amdgpu_kernel";
    Refused, Neither, "it belongs to another processor or runtime": "";
};

pub static ATTRIBUTES: Table = table! { "attribute";
    Translated, Neither, "`FuncParamAttr`": "zeroext, signext, byval, sret";
    Translated, Promise, "`FuncParamAttr` on a parameter, of `captures` only `none`; elsewhere a hint":
        "noalias, captures, nocapture, readonly, readnone";
    Translated, Promise, "`Alignment` on a parameter, `Aligned` on a copy; elsewhere a hint": "align";
    Translated, Neither, "a function control; on a call a hint. `optnone` needs its extension":
        "alwaysinline, noinline, optnone";
    Translated, Restriction, "nothing: SPIR-V assumes it of whatever reaches an operation of a group":
        "convergent, noduplicate";
    Translated, Restriction, "nothing: the constrained intrinsics state their rounding, and a device \
        has no floating-point environment": "strictfp";
    Hint, Promise, "it is a least size, and `MaxByteOffset` would promise a greatest":
        "dereferenceable, dereferenceable_or_null, byref";
    Hint, Promise, "a promise about a value, which the output does without":
        "noundef, nonnull, range, nofpclass, returned, writeonly, writable, initializes, \
         dead_on_unwind, dead_on_return, nodivergencesource, nocreateundeforpoison, vscale_range";
    Hint, Promise, "a promise about what a function does, which the output does without":
        "memory, nounwind, noreturn, willreturn, mustprogress, norecurse, nosync, nofree, \
         nocallback, speculatable, builtin, allockind, allocsize, allocalign, allocptr, \
         coro_elide_safe, coro_only_destroy_when_complete";
    Hint, Neither, "advice on speed, size or debugging":
        "cold, hot, inlinehint, minsize, optsize, optdebug, optforfuzzing, nomerge, flatten, \
         nooutline, noipa";
    Hint, Neither, "the device decides what becomes of denormals, as OpenCL allows": "denormal_fpenv";
    Hint, Neither, "SPIR-V knows no function of C's library by its name": "nobuiltin";
    Hint, Neither, "no object of a device has the null address": "null_pointer_is_valid";
    Hint, Neither, "it only lets LLVM check a call of an intrinsic or of assembly": "immarg, elementtype";
    Hint, Neither, "it speaks of a processor's registers, stack or code":
        "inreg, nest, noext, swiftself, swiftasync, alignstack, noredzone, noimplicitfloat, uwtable, \
         nonlazybind, jumptable, hybrid_patchable, fn_ret_thunk_extern";
    Hint, Neither, "it steers checks or counters that no defined result depends on":
        "ssp, sspreq, sspstrong, safestack, shadowcallstack, speculative_load_hardening, nocf_check, \
         sanitize_address, sanitize_alloc_token, sanitize_hwaddress, sanitize_memory, \
         sanitize_memtag, sanitize_numerical_stability, sanitize_realtime, \
         sanitize_realtime_blocking, sanitize_thread, sanitize_type, nosanitize_bounds, \
         nosanitize_coverage, disable_sanitizer_instrumentation, noprofile, skipprofile";
    Refused, Neither, "it needs control of a processor's stack or registers":
        "naked, inalloca, preallocated, swifterror";
    Refused, Restriction, "a call in SPIR-V returns once": "returns_twice";
    Refused, Restriction, "LLVM's passes must split a coroutine first": "presplitcoroutine";
    Refused, Neither, UNKNOWN: "";
};

pub static STRING_ATTRIBUTES: Table = table! { "string attribute";
    Translated, Promise, "`FPMaxErrorDecorationINTEL`": "fpbuiltin-max-error";
    Translated, Neither, "a decoration or a mode, if its extension is allowed":
        "referenced-indirectly, VCFunction, VCStackCall, VCSIMTCall, VCCallable, VCFloatControl, \
         VCSLMSize, VCNamedBarrierCount, VCArgumentIOKind, VCMediaBlockIO, VCGlobalVariable, \
         VCByteOffset, VCVolatile, VCSingleElementVector";
    Hint, Neither, "LLVM lets a target ignore it. `--spirv-preserve-auxdata` keeps a function's": "";
};

pub static FLAGS: Table = table! { "flag of an instruction";
    Translated, Restriction, "`Volatile`; an atomic instruction needs none": "volatile";
    Translated, Restriction, "an atomic instruction whose ordering covers local and global memory. A \
        scope that is not known becomes the widest": "atomic";
    Translated, Restriction, "`SideEffectsINTEL`": "sideeffect";
    Translated, Promise, "`NoSignedWrap` and `NoUnsignedWrap` on arithmetic that no `freeze` depends \
        on; elsewhere a hint": "nsw, nuw";
    Translated, Promise, "`OpInBoundsPtrAccessChain`": "inbounds";
    Translated, Promise, "`FPFastMathMode`, as far as the version and the extensions go":
        "nnan, ninf, nsz, arcp, contract, afn, reassoc";
    Hint, Promise, "it makes some results poison, and the output computes them":
        "exact, disjoint, nneg, samesign, nusw, inrange";
    Hint, Promise, "it lets a `cmpxchg` fail without a reason": "weak";
    Hint, Promise, "it says that the callee leaves the caller's variables alone": "tail, musttail";
    Hint, Neither, "it speaks of a processor's stack": "notail";
    Refused, Neither, UNKNOWN: "";
};

/// The bundles of any call but one of `llvm.assume`.
pub static BUNDLES: Table = table! { "operand bundle";
    Refused, Restriction, "SPIR-V has no tokens that say which work-items run together": "convergencectrl";
    Refused, Neither, "it gives a call an effect, such as a check or a change of state, that SPIR-V \
        cannot express": "";
};

pub static ASSUMPTIONS: Table = table! { "operand bundle of `llvm.assume`";
    Hint, Promise, "a promise, which the output does without": "";
};

pub static METADATA: Table = table! { "kind of metadata";
    Translated, Neither, "[debug information](debug-information.md)": "dbg";
    Translated, Promise, "the operands and decorations of `SPV_INTEL_memory_access_aliasing`":
        "alias.scope, noalias";
    Translated, Promise, "`FPMaxErrorDecorationINTEL`, if its extension is allowed": "fpmath";
    Translated, Neither, "`Nontemporal`": "nontemporal";
    Translated, Neither, "a loop control, for the properties that have one": "llvm.loop";
    Translated, Neither, "an execution mode":
        "reqd_work_group_size, work_group_size_hint, vec_type_hint, reqd_sub_group_size, \
         intel_reqd_sub_group_size";
    Translated, Neither, "the decorations that it lists, where their target can have them":
        "spirv.Decorations, spirv.ParameterDecorations";
    Translated, Neither, "names, `Volatile` and `NoAlias` on a kernel's parameters":
        "kernel_arg_name, kernel_arg_type_qual";
    Hint, Promise, "a promise about a value, which the output does without":
        "range, nonnull, noundef, align, dereferenceable, dereferenceable_or_null, absolute_symbol, \
         callees, callee_type, callback, type, vcall_visibility, nofree, captures, nofpclass";
    Hint, Promise, "a promise about memory, which the output does without":
        "tbaa, tbaa.struct, invariant.load, invariant.group, noalias.addrspace, mmra, \
         llvm.access.group, llvm.mem.parallel_loop_access";
    Hint, Neither, "advice on speed":
        "prof, unpredictable, irr_loop, make.implicit, memprof, callsite, mem.cache_hint, \
         block.uniformity.profile";
    Hint, Neither, "it speaks to a linker, a sanitiser or one of LLVM's passes":
        "section_prefix, associated, exclude, implicit.ref, pcsections, nosanitize, func_sanitize, \
         kcfi_type, alloc_token, annotation, DIAssignID, coro.outside.frame, \
         llvm.preserve.access.index, call_target, inline_history, elf_section_properties, guid, \
         callgraph";
    Hint, Neither, "LLVM lets any metadata be dropped. An [extension](extensions.md) may translate it": "";
};

#[cfg(test)]
mod tests {
    use ir::Attribute;

    use super::*;
    use crate::fates::page;

    static TABLES: [&Table; 10] = [
        &MODULE,
        &LINKAGES,
        &SYMBOLS,
        &CONVENTIONS,
        &ATTRIBUTES,
        &STRING_ATTRIBUTES,
        &FLAGS,
        &BUNDLES,
        &ASSUMPTIONS,
        &METADATA,
    ];

    #[test]
    fn a_name_has_one_row_and_only_the_last_row_has_no_names() {
        for table in TABLES {
            let (last, others) = table.rows.split_last().unwrap();
            assert!(last.names.is_empty(), "{}", table.noun);
            for row in others {
                assert!(!row.names.is_empty(), "{}", row.note);
                for name in row.names() {
                    assert!(std::ptr::eq(table.row(name), row), "{name} has two rows");
                }
            }
        }
    }

    #[test]
    fn no_restriction_is_a_hint() {
        for row in TABLES.iter().flat_map(|table| table.rows) {
            assert!((row.fate, row.effect) != (Hint, Restriction), "{}", row.names);
        }
    }

    #[test]
    fn every_attribute_of_llvm_has_a_row() {
        let mut known: Vec<_> =
            ATTRIBUTES.names().map(|name| (Attribute::kind_named(name), name)).collect();
        known.sort_unstable();
        assert!(Attribute::kinds().len() > 80);
        for kind in Attribute::kinds() {
            // LLVM's C API has no name for a number, but neighbours are in alphabetical order.
            let found = known.binary_search_by_key(&Some(kind), |entry| entry.0);
            if let Err(next) = found {
                panic!("the attribute {kind}, before {:?}, has no row", known.get(next));
            }
        }
    }

    #[test]
    fn every_fixed_kind_of_metadata_has_a_row() {
        let context = ir::Context::new();
        let fixed = context.cx().metadata_kind_names();
        assert!(fixed.len() > 40);
        for name in fixed {
            assert!(METADATA.names().any(|known| known == name), "!{name} has no row");
        }
    }

    #[test]
    fn the_manual_has_the_tables() {
        let line = |row: &Row| page::Line {
            names: row.names().collect(),
            fate: row.fate,
            effect: row.effect,
            note: row.note,
        };
        page::check(
            "fates.md",
            TABLES.map(|table| (table.noun, table.rows.iter().map(line).collect())),
        );
    }
}
