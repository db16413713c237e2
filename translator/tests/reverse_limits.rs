//! SPIR-V that is long or deep is translated or refused, on the small stack of a test's thread.

use llvm_spirv_translator::{Context, Kind, Module, Result, ToLlvm, spirv};

const LONG: usize = 20_000;

const HEAD: &str = r#"OpCapability Kernel OpCapability Addresses OpCapability Linkage
    OpMemoryModel Physical64 OpenCL OpDecorate %f0 LinkageAttributes "f" Export"#;

const TYPES: &str = "%t0 = OpTypeInt 32 0 %c0 = OpConstant %t0 1 %signature = OpTypeFunction %t0
    %pointer = OpTypePointer CrossWorkgroup %t0 %global = OpVariable %pointer CrossWorkgroup";

/// A line for each number from 1 to `count`, given that number and the one before.
fn chain(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|next| line(next, next - 1) + "\n").collect()
}

fn function(number: usize, body: &str) -> String {
    format!("%f{number} = OpFunction %t0 None %signature %l{number} = OpLabel {body} OpFunctionEnd")
}

fn translate(decorations: &str, rest: &str) -> Result<String> {
    let text = format!("{HEAD}\n{decorations}\n{TYPES}\n{rest}");
    let module = spirv::Module::from_assembly(text.as_bytes()).unwrap();
    let cx = Context::new();
    Ok(Module::from_spirv(&cx, &module, &ToLlvm::default())?.to_text())
}

fn assert_limit(globals: &str, body: &str, what: &str) {
    let error = translate("", &format!("{globals} {}", function(0, body))).unwrap_err();
    assert_eq!(error.kind(), Kind::LimitExceeded, "{error}");
    assert!(error.message().contains(what), "{error}");
}

#[test]
fn a_long_chain_of_calls_is_translated_in_order() {
    let call = |next, own| {
        function(own, &format!("%r{own} = OpFunctionCall %t0 %f{next} OpReturnValue %r{own}"))
    };
    let text = translate("", &(chain(LONG, call) + &function(LONG, "OpReturnValue %c0"))).unwrap();
    assert_eq!(text.matches("\ndefine ").count(), LONG + 1);
    assert!(text.rsplit("\ndefine ").next().unwrap().contains("ret i32 1"));
}

#[test]
fn a_long_chain_of_constants_folds() {
    let sums =
        chain(LONG, |next, last| format!("%c{next} = OpSpecConstantOp %t0 IAdd %c{last} %c0"));
    let text = translate("", &(sums + &function(0, &format!("OpReturnValue %c{LONG}")))).unwrap();
    assert!(text.contains(&format!("ret i32 {}", LONG + 1)));
}

#[test]
fn every_parameter_of_a_long_list_gets_its_attribute() {
    let decorations = chain(LONG, |next, _| format!("OpDecorate %p{next} Alignment 4"));
    let params = chain(LONG, |next, _| format!("%p{next} = OpFunctionParameter %pointer"));
    let rest = format!(
        "%wide = OpTypeFunction %t0 {} %f0 = OpFunction %t0 None %wide {params}
        %l0 = OpLabel OpReturnValue %c0 OpFunctionEnd",
        "%pointer ".repeat(LONG)
    );
    assert_eq!(translate(&decorations, &rest).unwrap().matches("align 4").count(), LONG);
}

#[test]
fn deep_types_are_refused_whichever_end_is_used_first() {
    let types = chain(LONG, |next, last| format!("%t{next} = OpTypeStruct %t{last}"));
    let used = |number| {
        format!("%u{number} = OpUndef %t{number} %v{number} = OpCopyObject %t{number} %u{number}")
    };
    assert_limit(&types, &format!("{} OpUnreachable", used(LONG)), "nesting");
    assert_limit(&types, &(chain(300, |next, _| used(next)) + "OpUnreachable"), "nesting");
}

#[test]
fn types_that_nest_through_constants_are_refused() {
    let level = |next, last| {
        format!(
            "%t{next} = OpTypeArray %t0 %c{last} %n{next} = OpConstantNull %t{next}
            %c{next} = OpSpecConstantOp %t0 CompositeExtract %n{next} 0"
        )
    };
    assert_limit(&chain(LONG, level), &format!("OpReturnValue %c{LONG}"), "nesting");
}

#[test]
fn a_constant_expression_that_doubles_is_refused() {
    let address = "%e0 = OpSpecConstantOp %t0 ConvertPtrToU %global";
    let sums = chain(64, |next, last| format!("%e{next} = OpIAdd %t0 %e{last} %e{last}"));
    assert_limit(address, &(sums + "OpReturnValue %e64"), "constant expression");
}

#[test]
fn phis_that_multiply_the_edges_of_a_switch_are_refused() {
    let cases = chain(LONG, |next, _| format!("{next} %join"));
    let phis = chain(LONG, |next, _| format!("%p{next} = OpPhi %t0 %c0 %l0"));
    let body = format!("OpSwitch %c0 %join {cases} %join = OpLabel {phis} OpUnreachable");
    assert_limit("", &body, "edges");
}
