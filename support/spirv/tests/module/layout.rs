use llvm_spirv_module::*;

use crate::{assemble, build};

fn globals(text: &str) -> Vec<String> {
    let module = build(Target::unrestricted(), text).unwrap();
    let globals = module.instructions().filter(|inst| inst.op().section() == Section::Global);
    globals
        .map(|inst| format!("{} {}", inst.op(), inst.result().map_or(inst.words()[0], |id| id.0)))
        .collect()
}

#[test]
fn integers_come_first_and_operands_before_their_users() {
    let text = "%1 = OpTypeFloat 32  %2 = OpConstant %1 1  %3 = OpTypeStruct %4
                %4 = OpTypeArray %1 %5  %6 = OpTypeInt 32 0  %5 = OpConstant %6 2";
    assert_eq!(
        globals(text),
        ["TypeInt 6", "Constant 5", "TypeFloat 1", "TypeArray 4", "TypeStruct 3", "Constant 2"]
    );
}

#[test]
fn a_recursive_type_gets_a_forward_pointer_from_either_end() {
    let from_struct = "%1 = OpTypeStruct %2  %2 = OpTypePointer Function %1";
    assert_eq!(globals(from_struct), ["TypeForwardPointer 2", "TypeStruct 1", "TypePointer 2"]);
    let from_pointer = "%1 = OpTypePointer Function %2  %2 = OpTypeStruct %1";
    assert_eq!(globals(from_pointer), ["TypeForwardPointer 1", "TypeStruct 2", "TypePointer 1"]);
}

#[test]
fn a_length_that_depends_on_a_boolean_moves_its_array_after_that() {
    let text = "%1 = OpTypeInt 32 0  %2 = OpConstant %1 1  %3 = OpTypeBool  %4 = OpSpecConstantTrue %3
                %5 = OpSpecConstantOp %1 Select %4 %2 %2  %6 = OpTypeArray %1 %5  %7 = OpConstantNull %6";
    assert_eq!(
        globals(text)[2..],
        ["TypeBool 3", "SpecConstantTrue 4", "SpecConstantOp 5", "TypeArray 6", "ConstantNull 7"]
    );
}

#[test]
fn a_deep_chain_of_types_needs_no_stack() {
    const DEPTH: u32 = 200_000;
    let mut builder = Builder::new(Target::unrestricted());
    for _ in 0..DEPTH {
        let id = builder.id().0;
        builder.add(Op::TypeStruct, &[id, id + 1]);
    }
    let last = builder.id();
    builder.add(Op::TypeBool, &[last.0]);
    let module = builder.finish().unwrap();
    assert!(module.instructions().filter_map(Inst::result).eq((1..=DEPTH + 1).rev().map(Id)));
}

#[test]
fn a_long_struct_is_continued_or_refused() {
    let finish = |extensions| {
        let mut builder = Builder::new(Target { max_version: Version::LATEST, extensions });
        let long = builder.id().0;
        let member = builder.id().0;
        builder.add(Op::TypeStruct, &[&[long], &[member; 65_535][..]].concat());
        builder.add(Op::TypeBool, &[member]);
        builder.finish()
    };
    let module = finish(Extensions::all()).unwrap();
    let types = module.instructions().filter(|inst| inst.op().is_type());
    let types: Vec<_> = types.map(|inst| (inst.op(), inst.operands().len())).collect();
    assert_eq!(
        types,
        [(Op::TypeBool, 0), (Op::TypeStruct, 65_533), (Op::TypeStructContinuedINTEL, 2)]
    );
    assert_eq!(finish(Extensions::none()).unwrap_err().kind().status(), 15);
}

#[test]
fn a_cycle_through_a_value_is_laid_out_whole() {
    let text = "%value = OpUndef %pointer  %pointer = OpTypePointer Function %array
                %array = OpTypeArray %array %value";
    let module = assemble(text).normalize().unwrap();
    for op in [Op::Undef, Op::TypePointer, Op::TypeArray] {
        assert_eq!(module.instructions().filter(|inst| inst.op() == op).count(), 1, "{op}");
    }
}
