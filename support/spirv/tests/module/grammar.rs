use llvm_spirv_module::*;

#[test]
fn every_name_leads_back_to_its_value() {
    assert!(Op::all().all(|op| Op::from_name(op.name().unwrap()) == Some(op)));
    assert!(ClOp::all().all(|op| ClOp::from_name(op.name().unwrap()) == Some(op)));
    assert!(Capability::all().all(|one| Capability::from_name(one.name().unwrap()) == Some(one)));
    assert!(Extension::all().all(|one| Extension::from_name(one.name()) == Some(one)));
}

#[test]
fn each_extension_has_a_place_of_its_own_in_a_set() {
    assert!(Extensions::all().iter().eq(Extension::all()));
    assert_eq!(Extensions::all(), Extension::all().collect());
    for extension in Extension::all() {
        let mut set: Extensions = [extension].into_iter().collect();
        assert!(set.iter().eq([extension]));
        set.remove(extension);
        assert_eq!(set, Extensions::none());
    }
}

#[test]
fn each_extension_permits_the_capabilities_that_it_brings() {
    let plain = Target { max_version: Version::V1_0, extensions: Extensions::none() };
    for capability in Capability::all() {
        for extension in Extension::bringing(capability) {
            let extended = Target { extensions: [extension].into_iter().collect(), ..plain };
            assert!(extended.permits_capability(capability), "{capability} with {extension}");
            assert!(!plain.permits_capability(capability), "{capability} without {extension}");
        }
    }
}

#[test]
fn names_are_those_of_the_text_format_and_aliases_are_read() {
    assert_eq!(Op::SDot.name(), Some("SDotKHR"));
    assert_eq!(Op::from_name("FPGARegALTERA"), Some(Op::FPGARegINTEL));
    assert_eq!(Capability::IOPipesINTEL.name(), Some("IOPipeINTEL"));
    assert_eq!(Decoration::from_name("HostAccessINTEL"), Some(Decoration(6188)));
    assert_eq!(Extension::from_name("SPV_ALTERA_fpga_reg"), Some(Extension::INTEL_fpga_reg));
    assert_eq!(Op::from_name("Fma"), None);
}

#[test]
fn the_parameters_of_a_mask_come_in_the_order_of_its_bits() {
    let mask =
        memory_access::NO_ALIAS_INTEL_MASK | memory_access::ALIGNED | memory_access::VOLATILE;
    let kinds: Vec<_> = OperandKind::MemoryAccess.parameters(mask).map(|(kind, _)| kind).collect();
    assert_eq!(kinds, [OperandKind::LiteralInteger, OperandKind::IdRef]);
}

#[test]
fn a_feature_is_permitted_by_its_version_or_its_extension() {
    let target = |max_version, extensions: &[_]| Target {
        max_version,
        extensions: extensions.iter().copied().collect(),
    };
    let permits = |target: Target| target.permits_decoration(Decoration::NoSignedWrap);
    assert!(permits(target(Version::V1_4, &[])));
    assert!(permits(target(Version::V1_0, &[Extension::KHR_no_integer_wrap_decoration])));
    assert!(!permits(target(Version::V1_3, &[])));
    assert!(!target(Version::V1_0, &[]).permits_mode(ExecutionMode::SubgroupSize));
    assert!(!target(Version::LATEST, &[]).permits_op(Op::FmaKHR));
    assert!(
        target(Version::V1_0, &[Extension::INTEL_arithmetic_fence])
            .permits_op(Op::ArithmeticFenceEXT)
    );
}

#[test]
fn every_vendor_instruction_for_kernels_needs_an_extension() {
    let plain = Target { max_version: Version::LATEST, extensions: Extensions::none() };
    let ops = Op::all().filter(|op| op.name().unwrap().ends_with("INTEL") && plain.permits_op(*op));
    // These are the instructions of SPV_INTEL_shader_integer_functions2, which is for shaders.
    let names: Vec<_> = ops.map(|op| op.name().unwrap().trim_end_matches("INTEL")).collect();
    assert_eq!(
        names.join(" "),
        "UCountLeadingZeros UCountTrailingZeros AbsISub AbsUSub IAddSat UAddSat IAverage UAverage \
         IAverageRounded UAverageRounded ISubSat USubSat IMul32x16 UMul32x16"
    );
}
