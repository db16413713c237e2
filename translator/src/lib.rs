//! Translation between LLVM IR and OpenCL SPIR-V.
//!
//! A [`Module`] holds LLVM IR, and a [`spirv::Module`] holds SPIR-V.
//!
//! | To | Call | Options |
//! |---|---|---|
//! | translate to SPIR-V | [`Module::to_spirv`] | [`ToSpirv`] |
//! | translate to LLVM IR | [`Module::from_spirv`] | [`ToLlvm`] |
//! | rewrite as for SPIR-V, but keep LLVM IR | [`Module::regularize`] | [`ToSpirv`] |
//! | join LLVM IR and SPIR-V into one module | [`link`] | [`ToSpirv`] |
//! | check that translation keeps a program | [`Module::round_trip`], [`compare::spirv_round_trip`] | both |
//!
//! Bad input gives an [`Error`]; nothing prints or exits. LLVM recurses over deeply nested input,
//! so translate on a thread with a large stack unless the input is trusted.
//!
//! # There and back
//!
//! ```
//! use llvm_spirv_translator::{Context, Environment, Module, ToLlvm, ToSpirv, spirv};
//!
//! let source = br#"
//!     target triple = "spir64"
//!     declare spir_func float @_Z4sqrtf(float)
//!     define spir_kernel void @root(ptr addrspace(1) %out, float %x) {
//!       %y = call spir_func float @_Z4sqrtf(float %x)
//!       store float %y, ptr addrspace(1) %out
//!       ret void
//!     }"#;
//! let context = Context::new();
//! let mut module = Module::parse(&context, source, "root.ll")?;
//! let bytes = module.to_spirv(&ToSpirv::default())?.to_bytes();
//!
//! let mut options = ToLlvm::default();
//! options.environment = Environment::OpenCl20;
//! let back = Module::from_spirv(&context, &spirv::Module::read(&bytes)?, &options)?;
//! assert!(back.to_text().contains("call spir_func float @_Z4sqrtf("));
//! # Ok::<(), llvm_spirv_translator::Error>(())
//! ```
//!
//! # From a compiler
//!
//! A module that is built with [`inkwell`] or [`llvm_sys`] need not pass through bitcode: see
//! [`Module::from_inkwell`] and [`Module::from_raw`]. Use the versions of those crates that this
//! one re-exports.
//!
//! ```
//! use llvm_spirv_translator::inkwell::{self, targets::TargetTriple};
//! use llvm_spirv_translator::{Context, Module, ToLlvm, ToSpirv};
//!
//! let context = inkwell::context::Context::create();
//! let built = context.create_module("answer");
//! built.set_triple(&TargetTriple::create("spir64"));
//! let int = context.i32_type();
//! let function = built.add_function("answer", int.fn_type(&[], false), None);
//! let builder = context.create_builder();
//! builder.position_at_end(context.append_basic_block(function, "entry"));
//! builder.build_return(Some(&int.const_int(42, false)))?;
//!
//! let spirv = Module::from_inkwell(&built)?.to_spirv(&ToSpirv::default())?;
//!
//! let back = Module::from_spirv(Context::from_inkwell(&context), &spirv, &ToLlvm::default())?;
//! assert!(back.into_inkwell().get_function("answer").is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Extensions and errors
//!
//! ```
//! use llvm_spirv_translator::{Context, Kind, Module, ToSpirv, spirv::Extension};
//!
//! let source = br#"
//!     target triple = "spir64"
//!     define spir_func void @apply(ptr %f) {
//!       call spir_func void %f()
//!       ret void
//!     }"#;
//! let context = Context::new();
//! let mut options = ToSpirv::default();
//! let error = Module::parse(&context, source, "apply.ll")?.to_spirv(&options).unwrap_err();
//! assert_eq!(error.kind(), Kind::FunctionPointers);
//! assert_eq!(error.place().function.as_deref(), Some("apply"));
//! assert_eq!(error.missing_extensions(), ["SPV_INTEL_function_pointers"]);
//!
//! options.extensions.insert(Extension::INTEL_function_pointers);
//! Module::parse(&context, source, "apply.ll")?.to_spirv(&options)?;
//! # Ok::<(), llvm_spirv_translator::Error>(())
//! ```
//!
//! # Specialisation constants
//!
//! ```
//! use llvm_spirv_translator::{Context, Module, ToLlvm, spirv};
//!
//! let input = spirv::Module::read(br#"
//!     OpCapability Addresses
//!     OpCapability Kernel
//!     OpCapability Linkage
//!     OpMemoryModel Physical64 OpenCL
//!     OpDecorate %size SpecId 7
//!     OpDecorate %get LinkageAttributes "get" Export
//!     %uint = OpTypeInt 32 0
//!     %size = OpSpecConstant %uint 16
//!     %type = OpTypeFunction %uint
//!     %get = OpFunction %uint None %type
//!     %entry = OpLabel
//!     OpReturnValue %size
//!     OpFunctionEnd"#)?;
//! assert_eq!(input.spec_constants()[0].spec_id, 7);
//!
//! let mut options = ToLlvm::default();
//! options.specialization.set(7, 64);
//! let context = Context::new();
//! let module = Module::from_spirv(&context, &input, &options)?;
//! assert!(module.to_text().contains("ret i32 64"));
//! # Ok::<(), llvm_spirv_translator::Error>(())
//! ```
#![warn(missing_docs)]

pub mod compare;
mod config;
mod debug;
mod fates;
mod forward;
mod input;
#[doc(hidden)]
pub mod internal;
mod link;
mod missing;
mod module;
mod options;
mod pipeline;
mod released;
mod reverse;
mod tables;

pub use ::ir::{inkwell, llvm_sys, llvm_version};
pub use error::{Error, Kind, Place, Result};
pub use link::{LinkInput, Linked, link};
pub use module::{Context, Module};
pub use options::*;
pub use released::*;
pub use spirv;
