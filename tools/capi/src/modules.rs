//! The calls of `llvm-spirv-module.h`, which work on the caller's own LLVM objects.

use std::ffi::{c_char, c_int};
use std::ptr::{fn_addr_eq, null_mut};

use llvm_spirv::embedded::{self, Output};
use translator::internal::ir::HostContext;
use translator::llvm_sys::core::LLVMContextCreate;
use translator::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use translator::{Error, Kind, Result};

use crate::{Outcome, Value, array, text};

const HAS_PRIVATE_LLVM: bool = !cfg!(feature = "dynamic-llvm");

type CreateContext = unsafe extern "C" fn() -> LLVMContextRef;

#[unsafe(no_mangle)]
pub extern "C" fn llvm_spirv_has_private_llvm() -> c_int {
    HAS_PRIVATE_LLVM.into()
}

#[unsafe(no_mangle)]
pub extern "C" fn llvm_spirv_shares_llvm(theirs: Option<CreateContext>) -> c_int {
    let ours: CreateContext = LLVMContextCreate;
    theirs.is_some_and(|theirs| !HAS_PRIVATE_LLVM && fn_addr_eq(theirs, ours)).into()
}

/// Refuses to go on with an object that is missing, or that cannot be of our LLVM.
fn check(is_null: bool) -> Result<()> {
    if HAS_PRIVATE_LLVM {
        let message = "this build of the library has an LLVM of its own, and so takes only bytes";
        return Err(Error::new(Kind::Usage, message).help("use a build with dynamic-llvm"));
    }
    if is_null { Err(Error::new(Kind::Usage, "a pointer is null")) } else { Ok(()) }
}

/// The arguments must be as the header asks.
unsafe fn lower(module: LLVMModuleRef, flags: *const c_char, needs_copy: bool) -> *mut Outcome {
    Outcome::of(|| {
        check(module.is_null())?;
        // SAFETY: the header asks for a C string, and for a module of our LLVM whose context
        // nothing else uses during the call.
        unsafe {
            let flags = text(flags);
            let context = HostContext::of(module);
            context.with_module(module, needs_copy, |module| embedded::lower(&flags, module))
        }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_module_to_spirv(
    module: LLVMModuleRef,
    flags: *const c_char,
) -> *mut Outcome {
    // SAFETY: the arguments are as the header asks.
    unsafe { lower(module, flags, true) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_module_into_spirv(
    module: LLVMModuleRef,
    flags: *const c_char,
) -> *mut Outcome {
    // SAFETY: the arguments are as the header asks.
    unsafe { lower(module, flags, false) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_to_module(
    context: LLVMContextRef,
    spirv: *const u8,
    size: usize,
    flags: *const c_char,
    values: *const Value,
    count: usize,
    module: Option<&mut LLVMModuleRef>,
) -> *mut Outcome {
    // SAFETY: the header asks for `size` bytes, a C string and `count` values, for the length of
    // the call.
    let (spirv, flags, values) = unsafe { (array(spirv, size), text(flags), array(values, count)) };
    let mut made = null_mut();
    let outcome = Outcome::of(|| {
        check(context.is_null() || module.is_none())?;
        // SAFETY: the header asks for a context of our LLVM that nothing else uses during the call.
        let context = unsafe { HostContext::new(context) };
        let output = embedded::raise(&flags, &context, spirv?, &Value::pairs(values?))?;
        made = output.value.into_host();
        Ok(Output { value: Vec::new(), warnings: output.warnings })
    });
    if let Some(module) = module {
        *module = made;
    }
    outcome
}
