use error::Kind;
use llvm_spirv_passes::{call_blocks_directly, null_block_invokes};

use crate::{after, after_plain, assert_has};

const BODY: &str = "
define internal i32 @__k_block_invoke.2(ptr %literal) { ret i32 1 }
define internal i32 @__k_block_invoke_2(ptr %literal) { ret i32 2 }
define internal i32 @other(ptr %literal) { ret i32 3 }
";

#[test]
fn only_the_invoke_field_of_a_global_literal_becomes_null() {
    let source = "@literal = constant { i32, i32, ptr, ptr } \
                  { i32 24, i32 8, ptr @__k_block_invoke.2, ptr @other }";
    let text = after_plain(&format!("{source}{BODY}"), null_block_invokes);
    assert_has(&text, "{ i32 24, i32 8, ptr null, ptr @other }");
}

#[test]
fn a_local_literal_loses_its_pointer_and_a_call_keeps_its_callee() {
    let source = "
        define i32 @k() {
          %literal = alloca <{ i32, i32, ptr, i32 }>
          %invoke = getelementptr i8, ptr %literal, i64 8
          store ptr @__k_block_invoke_2, ptr %invoke
          %result = call i32 @__k_block_invoke_2(ptr %literal)
          ret i32 %result
        }";
    let text = after_plain(&format!("{source}{BODY}"), null_block_invokes);
    assert_has(&text, "store ptr null, ptr %invoke");
    assert_has(&text, "call i32 @__k_block_invoke_2(ptr %literal)");
}

fn calling(literal: &str) -> String {
    format!(
        "@first = constant {{ i32, i32, ptr }} {{ i32 16, i32 8, ptr @__k_block_invoke.2 }}
         @second = constant {{ i32, i32, ptr }} {{ i32 16, i32 8, ptr @__k_block_invoke_2 }}
         define i32 @k(i1 %choice) {{
           %literal = {literal}
           %field = getelementptr {{ i32, i32, ptr }}, ptr %literal, i32 0, i32 2
           %invoke = load ptr, ptr %field
           %result = call i32 %invoke(ptr %literal)
           ret i32 %result
         }}{BODY}"
    )
}

#[test]
fn a_call_through_a_known_literal_becomes_direct() {
    let text = after(&calling("bitcast ptr @second to ptr"), call_blocks_directly).unwrap();
    assert_has(&text, "call i32 @__k_block_invoke_2(ptr %literal)");
    assert!(!text.contains("load"));
}

#[test]
fn a_call_through_either_of_two_literals_is_refused() {
    let source = calling("select i1 %choice, ptr @first, ptr @second");
    let error = after(&source, call_blocks_directly).unwrap_err();
    assert_eq!(error.kind(), Kind::FunctionPointers);
    assert_eq!(error.place().function.as_deref(), Some("k"));
}
