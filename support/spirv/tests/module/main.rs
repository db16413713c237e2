//! Tests of the crate through its public interface. Modules are written as assembly.

mod facts;
mod forms;
mod grammar;
mod layout;
mod needs;
mod reading;

use llvm_spirv_module::{Builder, Code, Module, Op, Section, Target};

fn assemble(text: &str) -> Module {
    Module::from_assembly(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// Passes the instructions through a builder.
fn build(target: Target, text: &str) -> error::Result<Module> {
    let module = assemble(text);
    let mut builder = Builder::new(target);
    let mut code = Code::default();
    for id in 1..module.bound() {
        assert_eq!(builder.id().0, id);
    }
    for inst in module.instructions() {
        if inst.op().section() == Section::Function || !code.is_empty() {
            code.push(inst.op(), inst.words());
        } else {
            builder.add(inst.op(), inst.words());
        }
        if inst.op() == Op::FunctionEnd {
            builder.add_function(std::mem::take(&mut code));
        }
    }
    builder.add_function(code);
    builder.finish()
}

/// A module with most kinds of operand.
const SAMPLE: &str = r#"
; Version: 1.4
    OpCapability Addresses
    OpCapability Kernel
    OpCapability Int64
    OpCapability Float16
    %std = OpExtInstImport "OpenCL.std"
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %k "k"
    OpExecutionMode %k LocalSize 1 2 3
    OpSource OpenCL_C 200000
    OpName %p "a \"b\"; c\\d"
    OpDecorate %p FuncParamAttr NoAlias
    OpDecorate %sum FPFastMathMode NotNaN|NSZ
    %long = OpTypeInt 64 0
    %big = OpConstant %long 0x100000002
    %half = OpTypeFloat 16
    %float = OpTypeFloat 32
    %void = OpTypeVoid
    %ptr = OpTypePointer CrossWorkgroup %float
    %fn = OpTypeFunction %void %ptr
    %h = OpConstant %half -1.5
    %f = OpConstant %float 0.1
    %nan = OpConstant %float 0x1.8p+128
    %k = OpFunction %void None %fn
    %p = OpFunctionParameter %ptr
    %entry = OpLabel
    %x = OpLoad %float %p Volatile|Aligned 4
    %sum = OpFAdd %float %x %f
    %s = OpExtInst %float %std sin %sum
    OpSwitch %big %end 4294967298 %end
    %end = OpLabel
    OpReturn
    OpFunctionEnd
"#;
