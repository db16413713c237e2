use llvm_spirv_passes::*;

use crate::{after, after_plain, assert_has};

#[test]
fn what_only_unused_functions_call_goes_with_them() {
    let source = "declare void @leaf()
                  define internal void @branch() { call void @leaf() ret void }
                  define void @exported() { ret void }";
    let text = after_plain(source, remove_unused_functions);
    assert!(!text.contains("@leaf") && !text.contains("@branch") && text.contains("@exported"));
}

#[test]
fn a_called_kernel_shares_its_body() {
    let source = "define spir_kernel void @inner(ptr %to) { store i32 1, ptr %to ret void }
                  define spir_kernel void @outer(ptr %to) { call void @inner(ptr %to) ret void }";
    let text = after_plain(source, split_called_kernels);
    assert_eq!(text.matches("call spir_func void @inner.body(ptr %to)").count(), 2);
    assert_eq!(text.matches("store").count(), 1);
}

#[test]
fn a_constant_expression_is_computed_once_in_the_entry_block() {
    let source = "@table = addrspace(1) global i32 0
                  define i64 @f(i1 %choice) {
                    br i1 %choice, label %yes, label %no
                  yes: ret i64 ptrtoint (ptr addrspace(1) @table to i64)
                  no: ret i64 ptrtoint (ptr addrspace(1) @table to i64)
                  }";
    let text = after_plain(source, expand_constant_expressions);
    assert_has(&text, "%1 = ptrtoint ptr addrspace(1) @table to i64\n  br i1");
    assert_eq!(text.matches("ret i64 %1").count(), 2);
}

#[test]
fn a_lane_of_a_rebuilt_built_in_vector_is_one_call() {
    let source = "declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
                  define i64 @f() {
                    %x = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
                    %half = insertelement <2 x i64> poison, i64 %x, i32 0
                    %y = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 1)
                    %both = insertelement <2 x i64> %half, i64 %y, i32 1
                    %lane = extractelement <2 x i64> %both, i32 1
                    ret i64 %lane
                  }";
    let text = after_plain(source, fold_builtin_vectors);
    assert_eq!(text.matches("call i64").count(), 1);
    assert_has(&text, "WorkgroupIdi(i32 1)\n  ret i64");
}

#[test]
fn an_alias_gives_way_to_its_target() {
    let source = "define void @target() { ret void }
                  @other = alias void (), ptr @target
                  define void @f() { call void @other() ret void }";
    assert_has(&after(source, resolve_aliases).unwrap(), "call void @target()");
}

#[test]
fn a_widened_overflow_flag_becomes_a_carry() {
    let source = "define { i32, i32 } @f(i32 %a, i32 %b) {
                    %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
                    %sum = extractvalue { i32, i1 } %both, 0
                    %flag = extractvalue { i32, i1 } %both, 1
                    %carry = zext i1 %flag to i32
                    %half = insertvalue { i32, i32 } poison, i32 %sum, 0
                    %pair = insertvalue { i32, i32 } %half, i32 %carry, 1
                    ret { i32, i32 } %pair
                  }";
    let text = after_plain(source, fold_carries);
    assert_has(
        &text,
        "{\n  %pair = call spir_func { i32, i32 } @_Z17__spirv_IAddCarryii(i32 %a, i32 %b)\n  ret",
    );
}
