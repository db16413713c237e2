//! A client that was written against version 0.1.0. Add to it, but never adapt it to a change.
#![allow(deprecated)]

use llvm_spirv_translator::compare::{self, Comparison, Difference, LostHint};
use llvm_spirv_translator::spirv::{self, Extension, Extensions, Form, Op, Version};
use llvm_spirv_translator::{
    Contraction, DebugFormat, Environment, Error, Kind, Observer, PASSES, Pass, Place, Result,
    ToLlvm, ToSpirv, ir, regularize, regularize_observed, to_llvm, to_spirv, to_spirv_observed,
};

const SOURCE: &[u8] = br#"
    target triple = "spir64"
    declare spir_func float @_Z4sqrtf(float)
    define spir_kernel void @root(ptr addrspace(1) %out, float noundef %x) {
      %y = call spir_func float @_Z4sqrtf(float %x)
      store float %y, ptr addrspace(1) %out
      ret void
    }"#;

fn parse(context: &ir::Context) -> ir::Module<'_> {
    context.parse(SOURCE, "root.ll").unwrap()
}

fn translated() -> spirv::Module {
    to_spirv(&parse(&ir::Context::new()), &ToSpirv::default()).unwrap()
}

#[test]
fn every_option_can_be_set() -> Result<()> {
    let mut forward = ToSpirv::default();
    forward.max_version = Version::V1_2;
    forward.exact_version = true;
    forward.extensions = [Extension::KHR_non_semantic_info].into_iter().collect();
    forward.triple = Some("spir64-unknown-unknown".to_owned());
    forward.contraction = Contraction::Off;
    forward.unknown_intrinsics = vec!["llvm.genx.".to_owned()];
    forward.fmuladd_as_mad = false;
    forward.mem2reg = true;
    forward.legalize = false;
    forward.lower_dynamic_vector_index = true;
    forward.lower_constant_expressions = false;
    forward.erase_opencl_metadata = false;
    forward.debug_format = DebugFormat::NonSemantic200;
    forward.extra_debug_expressions = true;
    forward.preserve_auxdata = true;
    forward.kernel_arg_type_strings = true;
    forward.function_address_space = false;

    let mut reverse = ToLlvm::default();
    reverse.max_version = Version::LATEST;
    reverse.extensions = Extensions::all();
    reverse.environment = Environment::SpirvIr;
    reverse.builtins_as_globals = true;
    reverse.specialization.set(7, 64);
    reverse.kernel_arg_names = true;
    reverse.preserve_auxdata = true;
    reverse.kernel_arg_type_strings = true;
    reverse.function_address_space = false;

    let context = ir::Context::new();
    let module: spirv::Module = to_spirv(&parse(&context), &forward)?;
    assert_eq!(module.version(), Version::V1_2);
    let back: ir::Module<'_> = to_llvm(&context, &module, &reverse)?;
    assert!(back.to_text().contains("@_Z16__spirv_ocl_sqrtf("));
    assert!(back.to_text().contains("!kernel_arg_name"));

    let _ = [Contraction::On, Contraction::Fast];
    let _ = [DebugFormat::Legacy, DebugFormat::OpenCl100, DebugFormat::NonSemantic100];
    let _ = [Environment::OpenCl12, Environment::OpenCl20];
    Ok(())
}

#[test]
fn passes_run_alone_and_under_an_observer() -> Result<()> {
    let context = ir::Context::new();
    let options = ToSpirv::default();
    let module = parse(&context);
    let pass: Pass = *PASSES.iter().find(|pass| pass.name() == "lower-builtins").unwrap();
    pass.run(&module, &options)?;
    assert!(module.to_text().contains("__spirv_ocl_sqrt"));

    let mut stages: Vec<&'static str> = Vec::new();
    let observer: Observer<'_> = &mut |stage| stages.push(stage);
    to_spirv_observed(&parse(&context), &options, observer)?;
    assert!(stages.contains(&"legalize") && stages.contains(&"emit"));

    let module = parse(&context);
    regularize(&module, &options)?;
    assert!(module.to_text().contains("__spirv_ocl_sqrt"));
    stages.clear();
    regularize_observed(&parse(&context), &options, &mut |stage| stages.push(stage))?;
    assert!(stages.contains(&"legalize"));
    Ok(())
}

#[test]
fn ir_builds_and_walks_a_module() -> Result<()> {
    let context = ir::Context::new();
    let cx: ir::Cx<'_> = context.cx();
    let module = context.new_module();
    module.set_triple("spir64");
    let function: ir::Function<'_> =
        module.add_function("same", cx.i32().function(&[cx.i32()], false));
    let builder = ir::Builder::new(cx);
    builder.go_to_end(function.append_block("entry"));
    builder.ret(function.param(0));
    module.verify(Kind::InvalidLlvmModule)?;

    let opcodes: Vec<_> = function.instructions().map(ir::Value::opcode).collect();
    assert_eq!(opcodes, [Some(ir::Opcode::Ret)]);
    assert_eq!(module.function("same").unwrap().name(), "same");
    assert_eq!(function.result_type().kind(), ir::TypeKind::Int);
    assert!(ir::is_bitcode(&module.to_bitcode()));
    assert!(ir::llvm_version().contains('.'));

    let translated = to_spirv(&module, &ToSpirv::default())?;
    assert!(translated.instructions().any(|inst| inst.op() == Op::ReturnValue));
    Ok(())
}

#[test]
fn spirv_reads_and_writes_each_form() -> Result<()> {
    let module = translated();
    assert_eq!(spirv::Module::from_words(module.words().to_vec())?, module);
    let forms = [
        (Form::Binary, module.to_bytes()),
        (Form::Text, module.to_text(Extensions::none())),
        (Form::Assembly, module.to_assembly()),
    ];
    for (form, bytes) in forms {
        assert_eq!(Form::of(&bytes), Some(form));
        let read = spirv::Module::read(&bytes)?;
        assert_eq!(read.instructions().count(), module.instructions().count());
    }

    let entry = module.instructions().find(|inst| inst.op() == Op::EntryPoint).unwrap();
    assert_eq!(spirv::string(&entry.operands()[2..]).0, "root");
    let index = spirv::Index::new(&module)?;
    assert_eq!(index.def(spirv::Id(entry.operands()[1])).unwrap().op(), Op::Function);
    assert!(module.spec_constants().is_empty());
    assert_eq!(Extension::from_name("SPV_INTEL_subgroups"), Some(Extension::INTEL_subgroups));
    Ok(())
}

#[test]
fn compare_tells_the_same_from_the_different() -> Result<()> {
    let context = ir::Context::new();
    let (forward, reverse) = (ToSpirv::default(), ToLlvm::default());
    let same: Comparison = compare::llvm_round_trip(&parse(&context), None, &forward, &reverse)?;
    assert!(same.differences.is_empty());
    assert_eq!(same.functions, 1);
    let lost: &LostHint = &same.lost_hints[0];
    assert_eq!((&*lost.hint, lost.count), ("noundef", 1));

    let assembly = String::from_utf8(translated().to_assembly()).unwrap();
    let other = spirv::Module::read(assembly.replace(" sqrt ", " cos ").as_bytes())?;
    let different = compare::spirv_round_trip(&translated(), Some(&other), &forward, &reverse)?;
    let difference: &Difference = &different.differences[0];
    assert_eq!(difference.place, "@root");
    assert!(difference.diff.contains("cos"));
    Ok(())
}

#[test]
fn an_error_has_a_kind_and_a_place() {
    let source = br#"
        target triple = "spir64"
        define spir_func void @apply(ptr %f) {
          call spir_func void %f()
          ret void
        }"#;
    let context = ir::Context::new();
    let module = context.parse(source, "apply.ll").unwrap();
    let error: Error = to_spirv(&module, &ToSpirv::default()).unwrap_err();
    assert_eq!((error.kind(), error.kind().status()), (Kind::FunctionPointers, 13));
    assert!(error.to_string().starts_with(error.kind().prefix()));
    let place: &Place = error.place();
    assert_eq!(place.function.as_deref(), Some("apply"));
    let _: Box<dyn std::error::Error + Send + Sync> = Box::new(error);
}
