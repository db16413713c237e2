//! Tests that what the tables do not refuse goes to LLVM IR and back to SPIR-V.

use spirv::{
    Decoration, ExecutionMode, Extension, Extensions, Op, OperandKind, Quantifier, Target,
};

use super::Fate;
use super::spirv::{DECORATIONS, EXECUTION_MODES, Table};
use crate::{Environment, ToLlvm, ToSpirv};

/// The ids in [`MODULE`] on which each decoration is tried.
const TARGETS: [&str; 9] = [
    "%sum",
    "%product",
    "%narrowed",
    "%variable",
    "%own",
    "%element",
    "%buffer",
    "%pointer",
    "%function",
];

const MODULE: &str = r#"
    OpCapability Addresses
    OpCapability Kernel
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %kernel "kernel"
    ; the instruction under test
    %void = OpTypeVoid
    %int = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %four = OpConstant %int 4
    %to_global = OpTypePointer CrossWorkgroup %int
    %to_private = OpTypePointer Function %int
    %signature = OpTypeFunction %void %to_global %float
    %variable = OpVariable %to_global CrossWorkgroup %four
    %function = OpFunction %void None %signature
    %pointer = OpFunctionParameter %to_global
    %x = OpFunctionParameter %float
    %start = OpLabel
    %own = OpVariable %to_private Function
    %product = OpFMul %float %x %x
    %narrowed = OpConvertFToS %int %product
    %sum = OpIAdd %int %narrowed %four
    %element = OpPtrAccessChain %to_global %pointer %sum
    OpStore %element %sum
    OpStore %own %sum
    OpReturn
    OpFunctionEnd
    %kernel = OpFunction %void None %signature
    %buffer = OpFunctionParameter %to_global
    %y = OpFunctionParameter %float
    %entry = OpLabel
    %call = OpFunctionCall %void %function %buffer %y
    OpReturn
    OpFunctionEnd
"#;

/// What no value in a kernel's module can have: decorations of types, of constants and of shaders'
/// images. A built-in variable becomes calls.
const NOT_FOR_VALUES: [Decoration; 6] = [
    Decoration::SpecId,
    Decoration::CPacked,
    Decoration::ColMajor,
    Decoration::NonReadable,
    Decoration::NonWritable,
    Decoration::BuiltIn,
];

/// Each value that a table does not refuse and a kernel's module can have, with its name.
fn admitted(table: &Table) -> impl Iterator<Item = (u32, &'static str)> {
    let is_admitted = |value| table.row(value).is_some_and(|row| row.fate != Fate::Refused);
    let is_permitted = |value| {
        table.kind.suits_kernels(value) && Target::unrestricted().permits(table.kind, value)
    };
    table.kind.enumerants().filter(move |&(value, _)| is_admitted(value) && is_permitted(value))
}

/// Operands of these kinds, as assembly, and the suffix for an opcode that takes them.
fn sample(parameters: &[(OperandKind, Quantifier)], number: u32) -> (String, &'static str) {
    let mut text = String::new();
    for &(kind, _) in parameters {
        text += &match kind {
            _ if kind.is_id() => " %four".to_owned(),
            OperandKind::LiteralString => r#" "text""#.to_owned(),
            _ => match kind.enumerants().nth(1).or(kind.enumerants().next()) {
                Some((_, name)) => format!(" {name}"),
                None => format!(" {number}"),
            },
        };
    }
    (text, if parameters.iter().any(|(kind, _)| kind.is_id()) { "Id" } else { "" })
}

/// Whether [`MODULE`] with this line comes back with an instruction of the same kind and number.
fn survives(line: &str, environment: Environment, ops: [Op; 2], number: u32) -> bool {
    let text = MODULE.replace("; the instruction under test", line);
    let input = spirv::Module::read(text.as_bytes()).unwrap_or_else(|it| panic!("{line}: {it}"));
    let mut extensions = Extensions::all();
    // These are used only if they are named, and the first replaces some modes.
    if line.contains("FPFastMathDefault") {
        extensions.insert(Extension::KHR_float_controls2);
    }
    extensions.insert(Extension::KHR_poison_freeze);
    let context = ir::Context::new();
    let back =
        crate::reverse::to_llvm(&context, &input, &ToLlvm { environment, ..ToLlvm::default() });
    let options = ToSpirv { extensions, ..ToSpirv::default() };
    let output = back.and_then(|module| crate::pipeline::to_spirv(&module, &options, &mut |_| {}));
    output.is_ok_and(|output| {
        let mut candidates = output.instructions().filter(|inst| ops.contains(&inst.op()));
        candidates.any(|inst| inst.words().get(1) == Some(&number))
    })
}

#[test]
fn every_decoration_of_a_value_comes_back() {
    let mut lost = Vec::new();
    for environment in [Environment::OpenCl12, Environment::SpirvIr] {
        for (value, name) in admitted(&DECORATIONS) {
            if NOT_FOR_VALUES.contains(&Decoration(value)) {
                continue;
            }
            let (operands, suffix) = sample(Decoration(value).parameters(), 1);
            let expected = match Decoration(value) {
                Decoration::AlignmentId => Decoration::Alignment,
                Decoration::MaxByteOffsetId => Decoration::MaxByteOffset,
                Decoration::RuntimeAlignedINTEL => Decoration::FuncParamAttr,
                decoration => decoration,
            };
            let survives_on = |target| {
                // Some names stand for two numbers.
                let line = format!("OpDecorate{suffix} {target} {value}{operands}");
                survives(&line, environment, [Op::Decorate, Op::DecorateId], expected.0)
            };
            if !TARGETS.into_iter().any(survives_on) {
                lost.push((name, environment));
            }
        }
    }
    assert_eq!(lost, []);
}

#[test]
fn every_mode_comes_back() {
    let mut lost = Vec::new();
    for (value, name) in admitted(&EXECUTION_MODES) {
        let mode = ExecutionMode(value);
        let number = if crate::tables::float_control::has_width(mode) { 32 } else { 1 };
        let (operands, suffix) = match mode {
            ExecutionMode::FPFastMathDefault => (" %float %four".to_owned(), "Id"),
            _ => sample(mode.parameters(), number),
        };
        let expected = match mode {
            ExecutionMode::LocalSizeId => ExecutionMode::LocalSize,
            ExecutionMode::LocalSizeHintId => ExecutionMode::LocalSizeHint,
            _ => mode,
        };
        let line = format!("OpExecutionMode{suffix} %kernel {name}{operands}");
        let ops = [Op::ExecutionMode, Op::ExecutionModeId];
        if !survives(&line, Environment::OpenCl12, ops, expected.0) {
            lost.push(name);
        }
    }
    assert_eq!(lost, [""; 0]);
}
