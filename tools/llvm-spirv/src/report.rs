//! The two reports on a SPIR-V module. Drivers parse them, so their wording is fixed.

use translator::internal::explain_not_spirv;
use translator::spirv::{
    AddressingModel, Capability, Form, MemoryModel, Module, Op, Section, SpecConstant, Version,
    string,
};
use translator::{Error, Kind, Result};

use crate::usage;

pub fn spec_constants(module: &Module) -> String {
    let constants = module.spec_constants();
    let mut text =
        format!("Number of scalar specialization constants in the module = {}\n", constants.len());
    for SpecConstant { spec_id, width, is_float } in constants {
        let size = width.div_ceil(8);
        let letter = if is_float { 'f' } else { 'i' };
        text +=
            &format!("Spec const id = {spec_id}, size in bytes = {size}, type = {letter}{width}\n");
    }
    text
}

pub fn module(bytes: &[u8]) -> Result<String> {
    let module =
        Module::read(bytes).map_err(|error| explain_not_spirv(unreadable(bytes, &error), bytes))?;
    let head = module
        .instructions()
        .take_while(|inst| inst.op() == Op::Nop || inst.op().section() <= Section::MemoryModel);
    let all = |op: Op| head.clone().filter(move |inst| inst.op() == op).map(|inst| inst.operands());
    let Some(&[addressing, memory]) = all(Op::MemoryModel).next() else {
        return Err(invalid("UnspecifiedMemoryModel: Unspecified Memory Model."));
    };
    let addressing = AddressingModel(addressing)
        .name()
        .ok_or_else(|| invalid(Kind::InvalidAddressingModel.prefix()))?;
    let memory =
        MemoryModel(memory).name().ok_or_else(|| invalid(Kind::InvalidMemoryModel.prefix()))?;

    let capability = |words: &[u32]| {
        words.first().and_then(|&value| Capability(value).name()).unwrap_or("Unknown").to_owned()
    };
    let name = |words: &[u32]| string(words).0.replace(char::is_control, "\u{fffd}");
    Ok([
        format!("SPIR-V module report:\n Version: {}\n", module.version()),
        format!(" Memory model: {memory}\n Addressing model: {addressing}\n"),
        list("capabilities", "Capability", all(Op::Capability).map(capability)),
        list("extensions", "Extension", all(Op::Extension).map(name)),
        list(
            "extended instruction sets",
            "Extended Instruction Set",
            all(Op::ExtInstImport).map(name),
        ),
    ]
    .concat())
}

fn list(plural: &str, label: &str, names: impl Iterator<Item = String>) -> String {
    let lines: Vec<String> = names.map(|name| format!("  {label}: {name}\n")).collect();
    format!(" Number of {plural}: {}\n{}", lines.len(), lines.concat())
}

fn invalid(why: &str) -> Error {
    usage(format!("Invalid SPIR-V binary: \"{}\"", why.trim_end()))
}

fn unreadable(bytes: &[u8], error: &Error) -> Error {
    let version = bytes.as_chunks().0.get(1).map(|&word| u32::from_le_bytes(word));
    let is_known =
        |word: u32| Version::from_word(word).or(Version::from_word(word.swap_bytes())).is_some();
    match Form::of(bytes) {
        None => invalid("InvalidMagicNumber: Invalid Magic Number."),
        Some(Form::Binary) if !version.is_some_and(is_known) => {
            invalid("InvalidVersionNumber: Invalid Version Number.")
        }
        Some(_) => invalid(&error.to_string()),
    }
}
