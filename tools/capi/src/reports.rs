//! Questions about a SPIR-V module, and about SPIR-V.

use std::ffi::{c_char, c_int};

use llvm_spirv::embedded::Output;
use llvm_spirv::guard;
use llvm_spirv::report::{self, Declarations};
use translator::Kind;
use translator::spirv::{self, AddressingModel, Capability, Extension, MemoryModel, Version};

use crate::{Outcome, array, text};

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_list_constants(spirv: *const u8, size: usize) -> *mut Outcome {
    // SAFETY: the header asks for `size` bytes, for the length of the call.
    let spirv = unsafe { array(spirv, size) };
    Outcome::of(|| {
        let constants = spirv::Module::read(spirv?)?.spec_constants();
        let fields = constants.iter().flat_map(|c| [c.spec_id, c.width, c.is_float.into()]);
        Ok(Output { value: fields.flat_map(u32::to_ne_bytes).collect(), warnings: Vec::new() })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_list_declarations(
    spirv: *const u8,
    size: usize,
) -> *mut Outcome {
    // SAFETY: the header asks for `size` bytes, for the length of the call.
    let spirv = unsafe { array(spirv, size) };
    match guard::isolate(|| Ok(Declarations::read(spirv?))) {
        Ok(Ok(declared)) => Outcome::success(lines(&declared).as_bytes()),
        Ok(Err(fault)) => Outcome::failure(fault.code, &fault.message),
        Err(error) => Outcome::failure(error.kind().status(), &error.to_string()),
    }
}

fn lines(declared: &Declarations) -> String {
    let mut lines = format!(
        "version {}\naddressing {}\nmemory {}\n",
        declared.version.word(),
        declared.addressing.0,
        declared.memory.0
    );
    lines.extend(declared.capabilities.iter().map(|it| format!("capability {}\n", it.0)));
    lines.extend(declared.extensions.iter().map(|name| format!("extension {name}\n")));
    lines.extend(declared.instruction_sets.iter().map(|name| format!("import {name}\n")));
    lines
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_name(kind: *const c_char, number: u32) -> *mut Outcome {
    // SAFETY: the header asks for a C string, for the length of the call.
    let kind = unsafe { text(kind) };
    let name = match &*kind {
        "version" => Version::from_word(number).map(|version| version.to_string()),
        "addressing" => AddressingModel(number).name().map(str::to_owned),
        "memory" => MemoryModel(number).name().map(str::to_owned),
        "capability" => Capability(number).name().map(str::to_owned),
        "status" => u8::try_from(number).ok().and_then(report::fault_text).map(str::to_owned),
        _ => None,
    };
    match name {
        Some(name) => Outcome::success(name.as_bytes()),
        None => Outcome::failure(Kind::Usage.status(), &format!("{kind} {number} has no name")),
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn llvm_spirv_knows_extension(name: *const c_char) -> c_int {
    // SAFETY: the header asks for a C string, for the length of the call.
    Extension::from_name(&unsafe { text(name) }).is_some().into()
}
