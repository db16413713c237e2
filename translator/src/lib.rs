//! Translation between LLVM IR and OpenCL SPIR-V.
//!
//! [`to_spirv`] and [`to_llvm`] translate. [`ir::Context`] reads LLVM IR, and [`spirv::Module`]
//! reads and writes SPIR-V. Bad input gives an [`Error`]; nothing prints or exits.
//!
//! LLVM recurses over deeply nested input, so translate on a thread with a large stack unless the
//! input is trusted. Each thread needs its own context.
//!
//! # There and back
//!
//! ```
//! use llvm_spirv_translator::{Environment, ToLlvm, ToSpirv, ir, spirv, to_llvm, to_spirv};
//!
//! let source = r#"
//!     target triple = "spir64"
//!     declare spir_func float @_Z4sqrtf(float)
//!     define spir_kernel void @root(ptr addrspace(1) %out, float %x) {
//!       %y = call spir_func float @_Z4sqrtf(float %x)
//!       store float %y, ptr addrspace(1) %out
//!       ret void
//!     }"#;
//! let cx = ir::Context::new();
//! let module = cx.parse(source.as_bytes(), "root.ll")?;
//! let bytes = to_spirv(&module, &ToSpirv::default())?.to_bytes();
//!
//! let mut options = ToLlvm::default();
//! options.environment = Environment::SpirvIr;
//! let back = to_llvm(&cx, &spirv::Module::read(&bytes)?, &options)?;
//! assert!(back.to_text().contains("call spir_func float @_Z16__spirv_ocl_sqrtf("));
//! # Ok::<(), llvm_spirv_translator::Error>(())
//! ```
//!
//! # Extensions and errors
//!
//! ```
//! use llvm_spirv_translator::{Kind, ToSpirv, ir, spirv::Extension, to_spirv};
//!
//! let source = br#"
//!     target triple = "spir64"
//!     define spir_func void @apply(ptr %f) {
//!       call spir_func void %f()
//!       ret void
//!     }"#;
//! let (cx, mut options) = (ir::Context::new(), ToSpirv::default());
//! let error = to_spirv(&cx.parse(source, "apply.ll")?, &options).unwrap_err();
//! assert_eq!(error.kind(), Kind::FunctionPointers);
//! assert_eq!(error.place().function.as_deref(), Some("apply"));
//!
//! options.extensions.insert(Extension::INTEL_function_pointers);
//! to_spirv(&cx.parse(source, "apply.ll")?, &options)?;
//! # Ok::<(), llvm_spirv_translator::Error>(())
//! ```
//!
//! # Specialisation constants
//!
//! ```
//! use llvm_spirv_translator::{ToLlvm, ir, spirv, to_llvm};
//!
//! let module = spirv::Module::read(br#"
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
//! assert_eq!(module.spec_constants()[0].spec_id, 7);
//!
//! let (cx, mut options) = (ir::Context::new(), ToLlvm::default());
//! options.specialization.set(7, 64);
//! assert!(to_llvm(&cx, &module, &options)?.to_text().contains("ret i32 64"));
//! # Ok::<(), llvm_spirv_translator::Error>(())
//! ```
#![warn(missing_docs)]

pub mod compare;
mod config;
mod debug;
mod forward;
mod options;
mod pipeline;
mod released;
mod reverse;
mod tables;

pub use error::{Error, Kind, Place, Result};
pub use options::*;
pub use pipeline::{Observer, PASSES, Pass, REGULARIZE_PASSES};
pub use released::*;
pub use reverse::to_llvm;
#[doc(hidden)]
pub use reverse::{REVERSE_PASSES, ReverseObserver, ReversePass, to_llvm_observed};
pub use {ir, spirv};
