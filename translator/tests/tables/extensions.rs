//! Every instruction of an extension goes forward and back, and never appears without it.

use llvm_spirv_translator::{Environment, ToSpirv, ir, spirv, to_spirv};
use spirv::{Extension, Extensions, Op, Quantifier, Target, Version};

use crate::{back, forward};

const MATRIX: &str = r#"target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)"#;
const IMAGE: &str = r#"target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)"#;
const SAMPLER: &str = r#"target("spirv.Sampler")"#;
const TASKS: &str = r#"target("spirv.TaskSequenceINTEL")"#;

/// The result and the leading parameters of the calls whose types matter. All others are `i32`.
fn signature(op: Op) -> (String, Vec<&'static str>) {
    let like_image = |name| IMAGE.replace("Image", name);
    let (result, params): (&str, &[&str]) = match op {
        Op::ConvertFToBF16INTEL => ("i16", &["float"]),
        Op::ConvertBF16ToFINTEL => ("float", &["i16"]),
        Op::RoundFToTF32INTEL | Op::FSigmoidINTEL => ("float", &["float"]),
        Op::FmaKHR => ("float", &["float"; 3]),
        Op::ArithmeticFenceEXT => ("float", &["float"]),
        Op::AssumeTrueKHR => ("void", &["i1"]),
        Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
            ("float", &["ptr addrspace(1)", "i32 1", "i32 0", "float"])
        }
        Op::GroupLogicalAndKHR | Op::GroupLogicalOrKHR | Op::GroupLogicalXorKHR => {
            ("i1", &["i32 2", "i32 0", "i1"])
        }
        Op::GroupFMulKHR => ("float", &["i32 2", "i32 0", "float"]),
        Op::ReadClockKHR => ("i64", &["i32 3"]),
        Op::BitwiseFunctionINTEL => ("i32", &["i32", "i32", "i32", "i32 150"]),
        Op::ConvertHandleToImageINTEL => (IMAGE, &["i64"]),
        Op::ConvertHandleToSamplerINTEL => (SAMPLER, &["i64"]),
        Op::ConvertHandleToSampledImageINTEL => return (like_image("SampledImage"), vec!["i64"]),
        Op::VmeImageINTEL => return (like_image("VmeImageINTEL"), vec![IMAGE, SAMPLER]),
        Op::SubgroupBlockPrefetchINTEL | Op::SubgroupBlockReadINTEL => {
            ("i32", &["ptr addrspace(1)"])
        }
        Op::CooperativeMatrixLoadKHR => (MATRIX, &["ptr addrspace(1)"]),
        Op::CooperativeMatrixStoreKHR => ("void", &["ptr addrspace(1)", MATRIX]),
        Op::CooperativeMatrixMulAddKHR => (MATRIX, &[MATRIX; 3]),
        Op::CooperativeMatrixLengthKHR => ("i32", &[MATRIX]),
        Op::TaskSequenceCreateINTEL => (TASKS, &["ptr @task"]),
        Op::TaskSequenceAsyncINTEL | Op::TaskSequenceGetINTEL | Op::TaskSequenceReleaseINTEL => {
            ("i32", &[TASKS])
        }
        _ if (Op::SDot..=Op::SUDotAccSat).contains(&op) => ("i32", &["<4 x i8>"; 2]),
        _ => ("i32", &[]),
    };
    (result.to_owned(), params.to_vec())
}

/// A function that calls `__spirv_<op>`.
fn call(op: Op) -> String {
    let (grammar, (result, given)) = (op.grammar().unwrap(), signature(op));
    let result = if grammar.has_result_type { result.as_str() } else { "void" };
    let required = grammar.operands.iter().filter(|(_, quantifier)| *quantifier == Quantifier::One);
    let (mut types, mut params, mut args) = (vec![], vec![], vec![]);
    for (at, (kind, _)) in required.enumerate() {
        let is_value = kind.is_id() && *kind != spirv::OperandKind::IdScope;
        let default = if is_value {
            "i32"
        } else if kind.is_id() {
            "i32 3"
        } else {
            "i32 0"
        };
        let operand = given.get(at).copied().unwrap_or(default);
        let is_constant = operand.starts_with("i32 ") || operand.contains('@');
        types.push(if is_constant { operand.split(' ').next().unwrap() } else { operand });
        args.push(if is_constant { operand.to_owned() } else { format!("{operand} %a{at}") });
        params.extend((!is_constant).then(|| args[at].clone()));
    }
    let (types, params, args) = (types.join(", "), params.join(", "), args.join(", "));
    let (bind, returned) = if result == "void" { ("", "") } else { ("%r = ", "%r") };
    format!(
        "declare spir_func {result} @__spirv_{op}({types})
         define spir_func i32 @task() {{ ret i32 1 }}
         define spir_func {result} @f({params}) {{
           {bind}call spir_func {result} @__spirv_{op}({args})
           ret {result} {returned}
         }}"
    )
}

/// IR for the instructions that are no calls, or `None` for those that are never written.
fn source(op: Op) -> Option<String> {
    let function = |params: &str, body: &str| {
        let body = body.replace("; ", "\n");
        Some(format!("define spir_func void @f({params}) {{\n{body}\nret void\n}}"))
    };
    let small = |name: &str, result: &str, rest: &str| {
        let name = format!("__builtin_spirv_{name}INTEL");
        let callee = format!("{result} @_Z{}{name}Dh", name.len());
        let (types, args) = if rest.is_empty() { ("", "") } else { (", i32", rest) };
        Some(format!(
            "declare spir_func {callee}(half{types})
             define spir_func {result} @f(half %x) {{
               %r = call spir_func {callee}(half %x{args})
               ret {result} %r
             }}"
        ))
    };
    let with = |source: Option<String>, rest: &str| Some(format!("{}\n{rest}", source?));
    let wide = |member: &str| vec![member; 70_000].join(", ");
    match op {
        // Read only: tested by the cases for function variants, small floats and tokens.
        Op::TypeTokenINTEL | Op::ClampConvertFToFINTEL | Op::ClampStochasticRoundFToFINTEL => None,
        _ if (Op::ConditionalExtensionINTEL..=Op::ConditionalCopyObjectINTEL).contains(&op) => None,
        // No LLVM instruction becomes these.
        Op::CompositeConstructContinuedINTEL | Op::UntypedVariableLengthArrayINTEL => None,

        Op::SpecConstantCompositeContinuedINTEL => {
            let (member, count) = ("i64 ptrtoint (ptr addrspace(1) @x to i64)", 70_000);
            let variable = format!("@g = addrspace(1) global [{count} x i64] [{}]", wide(member));
            Some(format!("@x = addrspace(1) global i8 0\n{variable}"))
        }
        Op::TypeStructContinuedINTEL => {
            Some(format!("@g = addrspace(1) global {{ {} }} zeroinitializer", wide("i8")))
        }
        Op::ConstantCompositeContinuedINTEL => {
            Some(format!("@g = addrspace(1) global [70000 x i8] [{}]", wide("i8 1")))
        }
        Op::TypeCooperativeMatrixKHR => function(&format!("{MATRIX} %m"), ""),
        Op::TypeTaskSequenceINTEL => function(&format!("{TASKS} %t"), ""),
        Op::TypeVmeImageINTEL => source(Op::VmeImageINTEL),
        Op::TypeBufferSurfaceINTEL => function(r#"target("spirv.BufferSurfaceINTEL", 2) %b"#, ""),
        Op::TypeUntypedPointerKHR | Op::UntypedVariableKHR | Op::UntypedPtrAccessChainKHR => {
            function(
                "",
                "%p = alloca i32; %q = getelementptr i8, ptr %p, i64 1; store volatile i8 1, ptr %q",
            )
        }
        Op::UntypedInBoundsPtrAccessChainKHR => function(
            "ptr %p",
            "%q = getelementptr inbounds i32, ptr %p, i64 1; store i32 1, ptr %q",
        ),
        // LLVM's getelementptr always indexes the pointer itself.
        Op::UntypedAccessChainKHR
        | Op::UntypedInBoundsAccessChainKHR
        | Op::UntypedArrayLengthKHR => None,
        Op::UntypedGroupAsyncCopyKHR => None,
        Op::UntypedPrefetchKHR => with(
            function(
                "ptr addrspace(1) %p",
                "call spir_func void @_Z8prefetchPU3AS1Kim(ptr addrspace(1) %p, i64 1)",
            ),
            "declare spir_func void @_Z8prefetchPU3AS1Kim(ptr addrspace(1), i64)",
        ),
        _ if op.is_type() => function(&format!(r#"target("spirv.{}") %h"#, &op.name()?[4..]), ""),
        Op::ConstantFunctionPointerINTEL => function("ptr %p", "store ptr @f, ptr %p"),
        Op::FunctionPointerCallINTEL => function("ptr %p", "call spir_func void %p()"),
        Op::AsmTargetINTEL | Op::AsmINTEL | Op::AsmCallINTEL => {
            function("", r#"call void asm sideeffect "nop", ""()"#)
        }
        Op::VariableLengthArrayINTEL | Op::SaveMemoryINTEL | Op::RestoreMemoryINTEL => function(
            "i64 %n",
            "%s = call ptr @llvm.stacksave.p0(); %p = alloca i32, i64 %n; store volatile i32 1, ptr %p; \
             call void @llvm.stackrestore.p0(ptr %s)",
        ),
        Op::MaskedGatherINTEL | Op::MaskedScatterINTEL => function(
            "<2 x ptr> %p, <2 x i1> %m",
            "%v = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %p, i32 4, <2 x i1> %m, <2 x i32> zeroinitializer); \
             call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %v, <2 x ptr> %p, i32 4, <2 x i1> %m)",
        ),
        Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => with(
            function("ptr %p", "store i32 1, ptr %p, !alias.scope !0"),
            "!0 = !{!1}\n!1 = distinct !{!1, !2}\n!2 = distinct !{!2}",
        ),
        Op::PtrCastToCrossWorkgroupINTEL | Op::CrossWorkgroupCastToPtrINTEL => function(
            "ptr addrspace(5) %p",
            "%g = addrspacecast ptr addrspace(5) %p to ptr addrspace(1); \
             %h = addrspacecast ptr addrspace(1) %g to ptr addrspace(6); store i32 1, ptr addrspace(6) %h",
        ),
        Op::LoopControlINTEL => with(
            function("", "br label %l; l:; br label %l, !llvm.loop !0; end:"),
            "!0 = distinct !{!0, !1}\n!1 = !{!\"llvm.loop.unroll.disable\"}",
        ),
        Op::FPGARegINTEL => with(
            function(
                "i32 %x, ptr %p",
                "%r = call i32 @llvm.annotation.i32.p1(i32 %x, ptr addrspace(1) @s, ptr addrspace(1) @s, i32 1); store i32 %r, ptr %p",
            ),
            r#"@s = private addrspace(1) constant [25 x i8] c"__builtin_intel_fpga_reg\00", section "llvm.metadata""#,
        ),
        Op::StochasticRoundFToFINTEL => small("StochasticRoundFP16ToE4M3", "i8", ", i32 1"),
        Op::ClampStochasticRoundFToSINTEL => {
            small("ClampStochasticRoundFP16ToInt4", "i4", ", i32 1")
        }
        Op::ClampConvertFToSINTEL => small("ClampConvertFP16ToInt4", "i4", ""),
        _ => Some(call(op)),
    }
}

/// The target with every extension but those that would bring what `extension` does.
pub fn without(extension: Extension) -> Target {
    let brings = |capability| Extension::bringing(capability).any(|other| other == extension);
    let mut extensions = Extensions::all();
    extensions.remove(extension);
    let twins = spirv::Capability::all().filter(|&capability| brings(capability));
    twins.flat_map(Extension::bringing).for_each(|twin| extensions.remove(twin));
    Target { max_version: Version::V1_3, extensions }
}

/// The instructions that need an extension.
pub fn instructions(extension: Extension) -> impl Iterator<Item = Op> {
    let (on, off) =
        (Target { extensions: Extensions::all(), ..without(extension) }, without(extension));
    Op::all().filter(move |&op| on.permits_op(op) && !off.permits_op(op))
}

fn check(extension: Extension, op: Op, source: &str) -> Result<(), String> {
    let cx = ir::Context::new();
    let text = format!("target triple = \"spir64-unknown-unknown\"\n{source}");
    let parse = || cx.parse(text.as_bytes(), "test").map_err(|error| error.to_string());
    let has_op = |module: &spirv::Module| module.instructions().any(|inst| inst.op() == op);

    let mut on = Extensions::all();
    if extension != Extension::KHR_untyped_pointers {
        on.remove(Extension::KHR_untyped_pointers);
    }
    let binary = forward(&parse()?, on).map_err(|error| format!("forward: {error}"))?;
    has_op(&binary).then_some(()).ok_or("it is not written")?;
    // In OpenCL C the handles of motion estimation are pointers, which only a call gives a type.
    let environments = if op.is_type() && op.to_string().contains("Avc") { 1 } else { 2 };
    for environment in [Environment::SpirvIr, Environment::OpenCl20].into_iter().take(environments)
    {
        let again = forward(&back(&cx, &binary, environment), on);
        let again = again.map_err(|error| format!("from {environment:?}: {error}"))?;
        has_op(&again).then_some(()).ok_or(format!("it is lost in {environment:?}"))?;
    }

    let (mut options, off) = (ToSpirv::default(), without(extension));
    options.max_version = off.max_version;
    options.extensions = off.extensions.iter().filter(|&other| on.contains(other)).collect();
    match to_spirv(&parse()?, &options) {
        Ok(legalised) if has_op(&legalised) => Err("it is written without its extension".into()),
        Err(error) if !error.to_string().contains("--spirv-ext=+") => {
            Err(format!("the refusal names no flag: {error}"))
        }
        _ => Ok(()),
    }
}

#[test]
fn every_instruction_goes_both_ways_and_needs_its_extension() {
    let (mut checked, mut faults) = (0, Vec::new());
    for extension in Extension::all() {
        for (op, source) in instructions(extension).filter_map(|op| Some((op, source(op)?))) {
            checked += 1;
            faults.extend(check(extension, op, &source).err().map(|why| format!("Op{op}: {why}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(checked > 250, "only {checked} instructions were found");
}
