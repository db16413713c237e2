//! The documented interface, as another program uses it.

use llvm_spirv_translator::inkwell::targets::TargetTriple;
use llvm_spirv_translator::spirv::{Extension, Version};
use llvm_spirv_translator::{
    Context, DebugFormat, Kind, Module, Result, ToLlvm, ToSpirv, inkwell, llvm_sys,
};

const ROOT: &str = r#"
    target triple = "spir64"
    declare spir_func float @_Z4sqrtf(float)
    define spir_func float @root(float %x) #0 {
      %y = call spir_func float @_Z4sqrtf(float %x)
      ret float %y
    }
    attributes #0 = { "purpose"="roots" }
    !opencl.ocl.version = !{!0}
    !0 = !{i32 2, i32 0}"#;

/// Debug information for `@lines`, and the flag that gives its version.
fn with_debug_info(version: u32) -> String {
    format!(
        r#"{ROOT}
        define spir_func void @lines() !dbg !4 {{ ret void, !dbg !6 }}
        !llvm.dbg.cu = !{{!1}}
        !llvm.module.flags = !{{!3}}
        !1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: FullDebug)
        !2 = !DIFile(filename: "lines.cl", directory: "/")
        !3 = !{{i32 2, !"Debug Info Version", i32 {version}}}
        !4 = distinct !DISubprogram(name: "lines", file: !2, type: !5, unit: !1, spFlags: DISPFlagDefinition)
        !5 = !DISubroutineType(types: !{{null}})
        !6 = !DILocation(line: 1, scope: !4)"#
    )
}

fn parse<'c>(context: &'c Context, source: &str) -> Module<'c> {
    Module::parse(context, source.as_bytes(), "test.ll").unwrap()
}

fn assembly(mut module: Module<'_>, options: &ToSpirv) -> Result<String> {
    Ok(String::from_utf8(module.to_spirv(options)?.to_assembly()).unwrap())
}

#[test]
fn translating_an_inkwell_module_leaves_it_and_its_handles_alone() -> Result<()> {
    let context = Context::new();
    let options = ToSpirv::default();
    let original = parse(&context, ROOT).into_inkwell();
    let text = original.to_string();
    // The passes erase this declaration.
    let sqrt = original.get_function("_Z4sqrtf").unwrap();

    let translated = assembly(Module::from_inkwell(&original)?, &options)?;
    assert_eq!(translated, assembly(parse(&context, ROOT), &options)?);
    assert_eq!(sqrt.get_name(), c"_Z4sqrtf");
    assert_eq!(original.to_string(), text);
    Ok(())
}

#[test]
fn an_invalid_inkwell_module_is_an_error() {
    let context = inkwell::context::Context::create();
    let module = context.create_module("unfinished");
    module.set_triple(&TargetTriple::create("spir64"));
    let function = module.add_function("f", context.void_type().fn_type(&[], false), None);
    context.append_basic_block(function, "no_terminator");
    assert_eq!(Module::from_inkwell(&module).unwrap_err().kind(), Kind::InvalidLlvmModule);
}

#[test]
fn a_translated_module_links_into_the_callers_own() -> Result<()> {
    let spirv = parse(&Context::new(), ROOT).to_spirv(&ToSpirv::default())?;
    let context = inkwell::context::Context::create();
    let ours = context.create_module("ours");
    let theirs = Module::from_spirv(Context::from_inkwell(&context), &spirv, &ToLlvm::default())?;
    ours.link_in_module(theirs.into_inkwell()).unwrap();
    assert_eq!(ours.get_function("root").unwrap().count_basic_blocks(), 1);
    Ok(())
}

#[test]
#[expect(unsafe_code)]
fn a_raw_module_is_rewritten_in_place_and_given_back() -> Result<()> {
    use llvm_sys::core::{LLVMDisposeModule, LLVMGetNamedFunction};

    let context = Context::new();
    let raw = parse(&context, ROOT).into_raw();
    // SAFETY: `into_raw` has given the module up, and `context` outlives its uses.
    let mut module = unsafe { Module::from_raw(raw) };
    module.regularize(&ToSpirv::default())?;
    assert_eq!(module.into_raw(), raw);
    // SAFETY: the module is live and ours again, and is not used after it is freed.
    unsafe {
        assert!(LLVMGetNamedFunction(raw, c"_Z4sqrtf".as_ptr()).is_null());
        assert!(!LLVMGetNamedFunction(raw, c"_Z16__spirv_ocl_sqrtf".as_ptr()).is_null());
        LLVMDisposeModule(raw);
    }
    Ok(())
}

#[test]
fn a_round_trip_tells_the_same_program_from_another() -> Result<()> {
    let context = Context::new();
    let forward = ToSpirv::default();
    let reverse = ToLlvm::default();
    let same = parse(&context, ROOT).round_trip(None, &forward, &reverse)?;
    assert_eq!((same.differences.len(), same.functions), (0, 1));

    let other = parse(&context, &ROOT.replace("sqrt", "cbrt")).to_spirv(&forward)?;
    let different = parse(&context, ROOT).round_trip(Some(&other), &forward, &reverse)?;
    assert!(different.differences.iter().any(|difference| difference.diff.contains("cbrt")));
    Ok(())
}

#[test]
fn non_semantic_options_imply_their_extension_unless_told_not_to() -> Result<()> {
    let context = Context::new();
    let source = with_debug_info(3);
    let choices: [fn(&mut ToSpirv); 3] = [
        |options| options.preserve_auxdata = true,
        |options| options.debug_format = DebugFormat::NonSemantic100,
        |options| options.debug_format = DebugFormat::NonSemantic200,
    ];
    for choose in choices {
        let mut options = ToSpirv::default();
        // From 1.6 on, no extension is needed.
        options.max_version = Version::V1_5;
        choose(&mut options);
        let translated = assembly(parse(&context, &source), &options)?;
        assert!(translated.contains(r#"OpExtension "SPV_KHR_non_semantic_info""#), "{options:?}");

        options.never_implied.insert(Extension::KHR_non_semantic_info);
        let error = assembly(parse(&context, &source), &options).unwrap_err();
        assert_eq!(error.kind(), Kind::RequiresExtension);
    }
    Ok(())
}

#[test]
fn debug_information_of_another_version_is_dropped_with_a_warning() -> Result<()> {
    let context = Context::new();
    let mut module = parse(&context, &with_debug_info(1));
    module.regularize(&ToSpirv::default())?;
    assert_eq!(module.debug_warning(), Some("ignoring debug info with an invalid version (1)"));
    assert!(!module.to_text().contains("!dbg"));
    Ok(())
}
