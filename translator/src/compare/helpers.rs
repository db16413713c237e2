//! Legalisation spells out some intrinsics as functions `spirv.llvm_*`, and the reverse
//! translation restores them without reading the bodies. Under another name they are compared.

use error::Result;
use spirv::Op;

const PREFIX: &str = "spirv.llvm_";
const DISGUISE: &str = "spirv_llvm_";

pub fn rename_in_llvm(module: &ir::Module<'_>) {
    for function in module.functions() {
        if let Some(rest) = function.name_bytes().strip_prefix(PREFIX.as_bytes()) {
            function.named([DISGUISE.as_bytes(), rest].concat());
        }
    }
}

pub fn rename_in_spirv(module: &spirv::Module) -> Result<spirv::Module> {
    let mut bytes = module.to_bytes();
    for inst in module.head() {
        let before_name = match inst.op() {
            Op::Name => 2,
            Op::Decorate => 3,
            _ => continue,
        };
        let name = bytes.get_mut(4 * (inst.offset() + before_name)..4 * inst.end());
        if let Some(name) = name.filter(|name| name.starts_with(PREFIX.as_bytes())) {
            name[..DISGUISE.len()].copy_from_slice(DISGUISE.as_bytes());
        }
    }
    spirv::Module::from_bytes(&bytes)
}
