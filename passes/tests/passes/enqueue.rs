use error::Kind;
use llvm_spirv_passes::{lower_enqueues, raise_enqueues};

use crate::{after, assert_has};

/// A kernel that enqueues a literal of 21 bytes, aligned to 128, with two local sizes.
fn enqueuing(sizes: &str, count: &str) -> String {
    format!(
        "declare i32 @__enqueue_kernel_varargs(ptr, i32, ptr, ptr, ptr, i32, ptr)
         define spir_kernel void @__k_block_invoke_kernel(ptr %literal) {{ ret void }}
         define spir_kernel void @k(ptr %queue, ptr %range, i32 %unknown) {{
           %literal = alloca <{{ i32, i32, ptr, i32, i8 }}>, align 128
           %sizes = alloca [2 x i64]
           %first = getelementptr [2 x i64], ptr %sizes, i32 0, i32 0
           %align = getelementptr i8, ptr %literal, i64 4
           store i32 21, ptr %literal
           store i32 128, ptr %align
           call i32 @__enqueue_kernel_varargs(ptr %queue, i32 0, ptr %range,
             ptr @__k_block_invoke_kernel, ptr %literal, i32 {count}, ptr {sizes})
           ret void
         }}"
    )
}

#[test]
fn the_literal_gives_its_size_and_alignment_and_each_local_size_has_a_pointer() {
    for sizes in ["%first", "%sizes"] {
        let text = after(&enqueuing(sizes, "2"), lower_enqueues).unwrap();
        assert_has(&text, "%1 = getelementptr [2 x i64], ptr %sizes, i32 0, i32 0");
        assert_has(&text, "%2 = getelementptr [2 x i64], ptr %sizes, i32 0, i32 1");
        assert_has(
            &text,
            "@__k_block_invoke_kernel, ptr %literal, i32 21, i32 128, ptr %1, ptr %2)",
        );
    }
}

#[test]
fn raising_gives_the_call_of_clang_again() {
    let text = after(&enqueuing("%sizes", "2"), |module| {
        lower_enqueues(module)?;
        llvm_spirv_passes::remove_unused_functions(module);
        raise_enqueues(module, true)
    })
    .unwrap();
    assert_has(
        &text,
        "@__enqueue_kernel_varargs(ptr %queue, i32 0, ptr %range, ptr addrspace(4) %",
    );
    assert_has(&text, ", i32 2, ptr %1)");
    assert!(!text.contains("__spirv_"));
}

#[test]
fn a_number_of_local_sizes_that_is_not_constant_is_refused() {
    let error = after(&enqueuing("%sizes", "%unknown"), lower_enqueues).unwrap_err();
    assert_eq!(error.kind(), Kind::InvalidInstruction);
}
