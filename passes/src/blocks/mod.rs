//! OpenCL 2.0 blocks. SPIR-V has no function pointers, and a block needs none: its function is
//! always known where it is called or enqueued.

mod calls;
mod enqueue;
mod invoke_fields;
mod literals;

pub use calls::call_blocks_directly;
pub use enqueue::{lower_enqueues, raise_enqueues};
pub(crate) use invoke_fields::literals_of;
pub use invoke_fields::null_block_invokes;
use ir::{Function, Module, Slot, Value};

/// Whether this is a block's body or the kernel that enqueues it.
fn is_block_function(function: Function<'_>) -> bool {
    is_block_name(&function.name())
}

/// Clang names a block's body `__k_block_invoke`, the next one `__k_block_invoke_2`, and the kernel
/// for that `__k_block_invoke_2_kernel`. Linking adds `.1` to any of them.
fn is_block_name(name: &str) -> bool {
    let Some((_, suffix)) = name.rsplit_once("_block_invoke") else { return false };
    let (body_number, kernel_number) = suffix.split_once("_kernel").unwrap_or((suffix, ""));
    body_number.chars().all(|c| matches!(c, '0'..='9' | '_' | '.'))
        && (kernel_number.is_empty() || kernel_number.starts_with('.'))
        && kernel_number.chars().all(|c| matches!(c, '0'..='9' | '.'))
}

/// The bodies of all blocks.
fn invoke_functions<'c>(module: &Module<'c>) -> impl Iterator<Item = Function<'c>> + use<'c> {
    module.functions().filter(|&function| is_block_function(function) && !function.is_kernel())
}

/// The parameter through which a block's body or kernel receives its literal.
pub fn literal_parameter(function: Function<'_>) -> Option<Value<'_>> {
    let position = if function.has_attribute(Slot::Param(0), "sret") { 1 } else { 0 };
    function.param(position).filter(|param| param.ty().is_pointer() && is_block_function(function))
}

#[cfg(test)]
mod tests {
    use super::is_block_name;

    #[test]
    fn only_numbers_and_kernel_follow_in_the_name_of_a_block() {
        for suffix in ["", "_2", ".1", "_2.1", "_kernel", "_2_kernel", ".1_kernel.2.3"] {
            assert!(is_block_name(&format!("__k_block_invoke{suffix}")), "{suffix}");
        }
        for suffix in ["r", "_helper", "_kernels", "_kernel2", "_kernel_2", "_kernel.x"] {
            assert!(!is_block_name(&format!("__k_block_invoke{suffix}")), "{suffix}");
        }
    }
}
