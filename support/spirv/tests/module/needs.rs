use llvm_spirv_module::*;

use crate::build;

const TYPES: &str = "%int = OpTypeInt 32 0  %0 = OpConstant %int 0  %1 = OpConstant %int 1";

/// The version and what is declared beyond the three capabilities of every library, or the
/// status of the refusal.
fn declared(max_version: Version, extensions: Extensions, text: &str) -> String {
    let module = match build(Target { max_version, extensions }, &format!("{TYPES} {text}")) {
        Ok(module) => module,
        Err(error) => return format!("error {}", error.kind().status()),
    };
    let names = module.instructions().filter_map(|inst| match inst.op() {
        Op::Capability => Some(Capability(inst.words()[0]).to_string()),
        Op::Extension => Some(string(inst.words()).0),
        _ => None,
    });
    let names = names.filter(|name| !["Addresses", "Linkage", "Kernel"].contains(&name.as_str()));
    std::iter::once(module.version().to_string()).chain(names).collect::<Vec<_>>().join(" ")
}

#[test]
fn needs_follow_from_opcodes_types_and_constants() {
    for (text, expected) in [
        ("", "1.0"),
        ("%t = OpTypeInt 4 0", "1.0 Int4TypeINTEL SPV_INTEL_int4"),
        ("%t = OpTypeVector %int 8", "1.0 Vector16"),
        ("%t = OpTypeVector %int 5", "1.0 LongVectorEXT SPV_EXT_long_vector"),
        ("%t = OpTypePointer Generic %int", "1.0 GenericPointer"),
        ("%t = OpTypePipeStorage", "1.1 Pipes PipeStorage"),
        (
            "%t = OpTypeImage %int 1D 0 0 0 0 Unknown ReadWrite",
            "1.0 ImageBasic ImageReadWrite Sampled1D",
        ),
        ("%t = OpTypeFloat 16  %r = OpFConvert %t %0", "1.0 Float16Buffer"),
        ("%t = OpTypeFloat 16  %r = OpFNegate %t %0", "1.0 Float16Buffer Float16"),
        ("%t = OpTypeInt 64 0  %r = OpAtomicIAdd %t %0 %0 %0 %0", "1.0 Int64 Int64Atomics"),
        (
            "%t = OpTypeFloat 64  %r = OpAtomicFAddEXT %t %0 %0 %0 %0",
            "1.0 Float64 AtomicFloat64AddEXT SPV_EXT_shader_atomic_float_add",
        ),
        (
            "%r = OpSDot %int %0 %0 PackedVectorFormat4x8Bit",
            "1.6 DotProductInput4x8BitPackedKHR DotProductKHR",
        ),
        ("%r = OpGroupNonUniformBroadcast %int %0 %0 %1", "1.3 GroupNonUniformBallot"),
        ("%r = OpGroupNonUniformBroadcast %int %0 %0 %r", "1.5 GroupNonUniformBallot"),
        ("OpLoopMerge %0 %0 PartialCount 4", "1.4"),
        ("OpCopyMemory %0 %0 Aligned 4 Aligned 8", "1.4"),
        ("OpControlBarrier %1 %0 %0", "1.0 DeviceBarrierINTEL SPV_INTEL_device_barrier"),
        (r#"OpDecorate %0 LinkageAttributes "f" LinkOnceODR"#, "1.0 SPV_KHR_linkonce_odr"),
        ("OpDecorate %0 BuiltIn SubDeviceIDINTEL", "error 24"),
    ] {
        assert_eq!(declared(Version::LATEST, Extensions::all(), text), expected, "{text}");
    }
}

#[test]
fn a_version_is_preferred_to_an_extension_and_neither_is_an_error() {
    let wrap = "OpDecorate %0 NoSignedWrap";
    assert_eq!(declared(Version::V1_4, Extensions::all(), wrap), "1.4");
    assert_eq!(
        declared(Version::V1_3, Extensions::all(), wrap),
        "1.0 SPV_KHR_no_integer_wrap_decoration"
    );
    assert_eq!(declared(Version::V1_3, Extensions::none(), wrap), "error 18");
    assert_eq!(declared(Version::V1_0, Extensions::all(), "OpDecorate %0 SpecId 1"), "error 17");
    assert_eq!(
        declared(Version::V1_0, Extensions::all(), "OpExecutionMode %0 Initializer"),
        "error 16"
    );
}

#[test]
fn every_capability_of_an_extension_is_refused_without_it() {
    let vendors =
        Capability::all().filter(|&capability| Extension::bringing(capability).next().is_some());
    for capability in vendors.filter(|&capability| capability != Capability::HWThreadQueryINTEL) {
        let text = format!("OpCapability !{}", capability.0);
        assert_eq!(declared(Version::V1_3, Extensions::none(), &text), "error 18", "{capability}");
        let extension = Extension::bringing(capability).next().unwrap();
        assert!(
            declared(Version::V1_3, Extensions::all(), &text).contains(extension.name()),
            "{capability}"
        );
    }
}
