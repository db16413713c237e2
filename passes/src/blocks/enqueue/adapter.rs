//! Makes a block of clang's kind from any function and any bytes.
//!
//! SPIR-V enqueues a function with a copy of `Param Size` bytes. Clang's runtime launches only
//! kernels, and reads the size and the alignment from the first two words of the bytes. So the
//! bytes become the one capture of a new literal, and a new kernel hands them to the function:
//!
//! ```text
//! literal: { size, align, null, padding, bytes }
//! kernel:  call void @function(ptr %literal + offset of bytes, local pointers...)
//! ```

use ir::{Builder, Convention, Function, Module, Slot, Value, space};
use rustc_hash::FxHashMap;

use super::KernelNames;
use crate::blocks::literals::{ALIGN_OFFSET, INVOKE_OFFSET, SIZE_OFFSET};
use crate::regularize::split_called_kernel;

/// The bytes of the size, the alignment and the widest invoke field.
const HEADER_SIZE: u32 = 16;
/// The alignment of the widest invoke field.
const HEADER_ALIGN: u32 = 8;
/// That of `long16`. It serves where the alignment is not known until run time.
const WIDEST_TYPE_ALIGN: u32 = 128;

/// A new literal that holds a copy of `Param`.
pub struct Capture<'c> {
    pub literal: Value<'c>,
    pub layout: Layout,
    /// The stack to restore once the literal has been enqueued, if its size is not constant.
    saved_stack: Option<Value<'c>>,
}

/// Where a literal holds the bytes that its function takes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    offset: u32,
    /// Clang gives each kernel literals of one size, and so do we.
    size: Option<u32>,
}

impl<'c> Capture<'c> {
    /// There is none if an operand has the wrong type, or is too great for a header.
    pub fn new(
        module: &Module<'c>,
        builder: &Builder<'c>,
        [param, size, align]: [Value<'c>; 3],
    ) -> Option<Self> {
        if !(param.ty().is_pointer() && size.ty().is_int()) {
            return None;
        }
        let cx = module.cx();
        let align = u32::try_from(align.as_int().unwrap_or(WIDEST_TYPE_ALIGN.into())).ok()?;
        let align = align.max(HEADER_ALIGN).checked_next_power_of_two()?;
        let offset = align.max(HEADER_SIZE);
        let known_total = match size.as_int() {
            Some(size) => Some(offset.checked_add(size.try_into().ok()?)?),
            None => None,
        };

        let size = builder.resize(size, cx.i32(), false);
        let total = builder.add(size, cx.const_i32(offset));
        let mut saved_stack = None;
        let literal = match known_total {
            Some(total) => builder.temporary(cx.i8().array(total.into())),
            None => {
                let save = module.intrinsic("llvm.stacksave", &[cx.pointer(space::PRIVATE)]);
                saved_stack = Some(builder.call(save, &[]));
                builder.alloca(cx.i8(), Some(total))
            }
        };
        let literal = literal.aligned(align).named("literal");

        let at = |offset: i64| builder.gep(cx.i8(), literal, &[cx.const_i32(offset as u32)], true);
        builder.store(total, at(SIZE_OFFSET));
        builder.store(cx.const_i32(align), at(ALIGN_OFFSET));
        builder.store(cx.pointer(space::GENERIC).zero(), at(INVOKE_OFFSET));
        if !size.is_zero() {
            let copy = module.intrinsic("llvm.memcpy", &[literal.ty(), param.ty(), size.ty()]);
            builder.call(copy, &[at(offset.into()), param, size, cx.const_bool(false)]);
        }
        Some(Self { literal, layout: Layout { offset, size: known_total }, saved_stack })
    }

    /// Frees a literal whose size is not constant, so that a loop does not grow the stack.
    pub fn release(&self, module: &Module<'c>, builder: &Builder<'c>) {
        if let Some(stack) = self.saved_stack {
            builder.call(module.intrinsic("llvm.stackrestore", &[stack.ty()]), &[stack]);
        }
    }
}

/// The kernels that have been made, one for each function and layout.
#[derive(Default)]
pub struct Adapters<'c> {
    kernels: FxHashMap<(Function<'c>, Layout), Function<'c>>,
    called_kernels: Vec<Function<'c>>,
    names: KernelNames,
}

impl<'c> Adapters<'c> {
    /// A kernel that calls `function`. There is none unless that takes a pointer first.
    pub fn kernel(
        &mut self,
        module: &Module<'c>,
        function: Function<'c>,
        layout: Layout,
    ) -> Option<Function<'c>> {
        if let Some(&known) = self.kernels.get(&(function, layout)) {
            return Some(known);
        }
        let cx = module.cx();
        let mut params = function.value_type().params();
        let first = params.first_mut().filter(|first| first.is_pointer())?;
        let wanted_space = first.space()?;
        *first = cx.pointer(space::GENERIC);
        let name = self.names.fresh(module, &function.name());
        let kernel = module.add_function(&name, cx.void().function(&params, false));
        kernel.set_convention(Convention::SpirKernel);
        kernel.add_flag(Slot::Function, "convergent");
        kernel.add_flag(Slot::Function, "nounwind");
        describe(kernel, function);

        let builder = Builder::new(cx);
        builder.go_to_end(kernel.append_block(""));
        let mut args: Vec<_> = kernel.params().collect();
        let bytes = builder.gep(cx.i8(), args[0], &[cx.const_i32(layout.offset)], true);
        args[0] = builder.to_space(bytes, wanted_space);
        builder.call(function, &args).copy_attributes(*function);
        builder.ret(None);
        if function.is_kernel() {
            self.called_kernels.push(function);
        }
        self.kernels.insert((function, layout), kernel);
        Some(kernel)
    }

    /// Afterwards no adapter calls a kernel. This comes last, as it replaces parameters.
    pub fn finish(self, module: &Module<'c>) {
        for kernel in self.called_kernels {
            if let Some(call) = split_called_kernel(module, kernel, ".body") {
                call.copy_attributes(*kernel);
            }
        }
    }
}

/// Gives a new kernel the metadata that runtimes expect of each. If it stands for another kernel,
/// it also has that one's work-group size and the like.
fn describe<'c>(kernel: Function<'c>, function: Function<'c>) {
    let cx = kernel.cx();
    if function.is_kernel() {
        let subprogram = cx.metadata_kind("dbg");
        for (kind, node) in function.attachments() {
            if kind != subprogram {
                kernel.attach(kind, Some(node));
            }
        }
    }
    let space_of = |param: Value<'c>| cx.metadata_i32(param.ty().space().unwrap_or(space::PRIVATE));
    let spaces: Vec<_> = kernel.params().map(space_of).collect();
    kernel.set_metadata("kernel_arg_addr_space", cx.node(&spaces));
    for (name, text) in [
        ("kernel_arg_access_qual", "none"),
        ("kernel_arg_type", "char*"),
        ("kernel_arg_type_qual", ""),
        ("kernel_arg_base_type", "char*"),
    ] {
        kernel.set_metadata(name, cx.node(&vec![cx.metadata_string(text); spaces.len()]));
    }
}
