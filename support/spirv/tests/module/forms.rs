use llvm_spirv_module::*;
use rspirv::binary::Assemble;
use rspirv::dr::Operand;

use crate::{SAMPLE, assemble};

#[test]
fn an_independent_parser_reads_what_we_assemble() {
    let module = assemble(SAMPLE);
    let theirs = rspirv::dr::load_bytes(module.to_bytes()).unwrap();
    assert_eq!(theirs.assemble()[5..], module.words()[5..]);
    assert_eq!(theirs.header.unwrap().version(), (1, 4));
    let constants =
        theirs.types_global_values.iter().filter(|inst| inst.class.opname == "Constant");
    let constants: Vec<_> = constants.map(|inst| inst.operands[0].clone()).collect();
    let floats = [0xbe00, 0.1f32.to_bits(), 0x7fc0_0000].map(Operand::LiteralBit32);
    assert_eq!(constants, [&[Operand::LiteralBit64(0x1_0000_0002)], &floats[..]].concat());
    assert_eq!(theirs.debug_names[0].operands[1], Operand::from(r#"a "b"; c\d"#));
}

#[test]
fn each_form_reads_back_the_same_words() {
    let module = assemble(SAMPLE);
    let swapped: Vec<u8> = module.words().iter().flat_map(|word| word.to_be_bytes()).collect();
    for bytes in
        [module.to_bytes(), swapped, module.to_text(Extensions::all()), module.to_assembly()]
    {
        assert_eq!(Module::read(&bytes).unwrap(), module);
    }
}

#[test]
fn the_version_is_found_whatever_ends_a_line() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["; SPIR-V", "; Version: 1.2", "; Bound: 1", "OpCapability Kernel"].join(end);
        assert_eq!(Module::read(text.as_bytes()).unwrap().version(), Version::V1_2, "{end:?}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let module = assemble(&format!("%text = OpString \"two\nlines\"\n{SAMPLE}"));
    for clean in [module.to_text(Extensions::none()), module.to_assembly()] {
        let clean = String::from_utf8(clean).unwrap();
        for variant in
            [clean.replace('\n', "\r\n"), format!("\u{feff}\n{clean}"), clean.trim_end().to_owned()]
        {
            assert_eq!(Module::read(variant.as_bytes()).unwrap(), module);
        }
    }
}

#[test]
fn any_string_survives_both_text_forms() {
    for text in ["", " a  b ", "end\\", "\\\"", "\" \n3 Name 1 \"", "; no comment", "é\r\n"] {
        let mut words = vec![1, Decoration::LinkageAttributes.0];
        push_string(&mut words, text.as_bytes());
        words.push(LinkageType::Import.0);
        let mut builder = Builder::new(Target::unrestricted());
        let id = builder.id();
        builder.add(Op::Decorate, &words);
        builder.add(Op::String, &[&[id.0], &words[2..words.len() - 1]].concat());
        let module = builder.finish().unwrap();
        assert_eq!(Module::read(&module.to_text(Extensions::none())).unwrap(), module, "{text:?}");
        assert_eq!(Module::read(&module.to_assembly()).unwrap().words()[5..], module.words()[5..]);
    }
}

#[test]
fn decorations_that_share_a_name_keep_their_numbers() {
    let module = assemble(
        r#"OpDecorate %v HostAccessINTEL ReadINTEL "v"  OpDecorate %v !6147 1 "v"
           OpDecorate %v InitModeINTEL InitOnDeviceResetINTEL  OpDecorate %v !6148 1
           %v = OpTypeVoid"#,
    );
    let numbers: Vec<_> = module.instructions().filter_map(|inst| inst.operand(1)).collect();
    assert_eq!(numbers, [6188, 6147, 6190, 6148]);
    assert_eq!(Module::read(&module.to_text(Extensions::none())).unwrap(), module);
}
