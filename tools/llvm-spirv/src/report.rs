//! The two reports on a SPIR-V module. Drivers parse them, so their wording is fixed.

use translator::internal::explain_not_spirv;
use translator::spirv::{
    AddressingModel, Capability, Form, MemoryModel, Module, Op, Section, SpecConstant, Version,
    string,
};
use translator::{Error, Kind, Result};

use crate::usage;

/// The faults that only a report has, by the numbers and the texts of Khronos's library.
const NO_MAGIC_NUMBER: u8 = 19;
const UNKNOWN_VERSION: u8 = 20;
const NO_MEMORY_MODEL: u8 = 21;

/// The text of the [`Fault`] with this code.
pub fn fault_text(code: u8) -> Option<&'static str> {
    let kinds = [Kind::InvalidAddressingModel, Kind::InvalidMemoryModel, Kind::InvalidModule];
    Some(match code {
        0 => "Success: Success",
        NO_MAGIC_NUMBER => "InvalidMagicNumber: Invalid Magic Number.",
        UNKNOWN_VERSION => "InvalidVersionNumber: Invalid Version Number.",
        NO_MEMORY_MODEL => "UnspecifiedMemoryModel: Unspecified Memory Model.",
        _ => kinds.into_iter().find(|kind| kind.status() == code)?.prefix().trim_end(),
    })
}

/// Why there is no report.
pub struct Fault {
    pub code: u8,
    pub message: String,
}

impl Fault {
    fn new(code: u8) -> Self {
        Self { code, message: fault_text(code).unwrap_or_default().to_owned() }
    }

    fn of_unreadable(bytes: &[u8], error: &Error) -> Self {
        let version = bytes.as_chunks().0.get(1).map(|&word| u32::from_le_bytes(word));
        let is_known = |word: u32| {
            Version::from_word(word).or(Version::from_word(word.swap_bytes())).is_some()
        };
        match Form::of(bytes) {
            None => Self::new(NO_MAGIC_NUMBER),
            Some(Form::Binary) if !version.is_some_and(is_known) => Self::new(UNKNOWN_VERSION),
            Some(_) => Self { code: Kind::InvalidModule.status(), message: error.to_string() },
        }
    }
}

/// What a module declares before anything else.
pub struct Declarations {
    pub version: Version,
    pub addressing: AddressingModel,
    pub memory: MemoryModel,
    pub capabilities: Vec<Capability>,
    pub extensions: Vec<String>,
    pub instruction_sets: Vec<String>,
}

impl Declarations {
    pub fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let module = Module::read(bytes).map_err(|error| Fault::of_unreadable(bytes, &error))?;
        let head = module
            .instructions()
            .take_while(|inst| inst.op() == Op::Nop || inst.op().section() <= Section::MemoryModel);
        let all =
            |op: Op| head.clone().filter(move |inst| inst.op() == op).map(|inst| inst.operands());
        let Some(&[addressing, memory]) = all(Op::MemoryModel).next() else {
            return Err(Fault::new(NO_MEMORY_MODEL));
        };
        let (addressing, memory) = (AddressingModel(addressing), MemoryModel(memory));
        if addressing.name().is_none() {
            return Err(Fault::new(Kind::InvalidAddressingModel.status()));
        }
        if memory.name().is_none() {
            return Err(Fault::new(Kind::InvalidMemoryModel.status()));
        }
        let capability = |words: &[u32]| Capability(words.first().copied().unwrap_or(u32::MAX));
        let name = |words: &[u32]| string(words).0.replace(char::is_control, "\u{fffd}");
        Ok(Self {
            version: module.version(),
            addressing,
            memory,
            capabilities: all(Op::Capability).map(capability).collect(),
            extensions: all(Op::Extension).map(name).collect(),
            instruction_sets: all(Op::ExtInstImport).map(name).collect(),
        })
    }
}

pub(crate) fn spec_constants(module: &Module) -> String {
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

pub(crate) fn module(bytes: &[u8]) -> Result<String> {
    let declared = Declarations::read(bytes).map_err(|Fault { message, .. }| {
        explain_not_spirv(
            usage(format!("Invalid SPIR-V binary: \"{}\"", message.trim_end())),
            bytes,
        )
    })?;
    let name = |name: Option<&str>| name.unwrap_or("Unknown").to_owned();
    let (memory, addressing) = (name(declared.memory.name()), name(declared.addressing.name()));
    let capabilities = declared.capabilities.iter().map(|it| name(it.name())).collect();
    Ok([
        format!("SPIR-V module report:\n Version: {}\n", declared.version),
        format!(" Memory model: {memory}\n Addressing model: {addressing}\n"),
        list("capabilities", "Capability", capabilities),
        list("extensions", "Extension", declared.extensions),
        list("extended instruction sets", "Extended Instruction Set", declared.instruction_sets),
    ]
    .concat())
}

fn list(plural: &str, label: &str, names: Vec<String>) -> String {
    let lines: String = names.iter().map(|name| format!("  {label}: {name}\n")).collect();
    format!(" Number of {plural}: {}\n{lines}", names.len())
}
