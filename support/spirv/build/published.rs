//! The published grammar, as rspirv has it.

use rspirv::binary::Disassemble;
use rspirv::dr::Operand;
use rspirv::grammar::{self, InstructionTable, LogicalOperand, OperandQuantifier};
use rspirv::spirv;

use crate::{Entry, Table, Tables, intel};

/// The suffixes under which one enumerant may have several names.
const VENDORS: [&str; 6] = ["KHR", "EXT", "NV", "GOOGLE", "INTEL", "ALTERA"];

/// A number above the value of every published enumerant.
const ENUMERANT_BOUND: u32 = 1 << 13;

/// The tables of the operand kinds and instruction sets that kernels can use.
pub fn tables() -> Tables {
    let mut tables = Tables::new();
    macro_rules! enums {
        ($($kind:ident)*) => {$(
            let value = |name: &str| name.parse::<spirv::$kind>().ok().map(|found| found as u32);
            let operand = |value| {
                spirv::$kind::from_u32(value).map(|found| (format!("{found:?}"), found.into()))
            };
            tables.insert(stringify!($kind).into(), enumerants(operand, value));
        )*};
    }
    macro_rules! masks {
        ($($kind:ident)*) => {$(
            let bits = spirv::$kind::all().iter_names().map(|(constant, bit)| {
                let constant = intel(constant);
                (bit.bits(), Entry { constant, ..enumerant(&bit.disassemble(), &bit.into()) })
            });
            let table = Table { is_mask: true, entries: bits.collect() };
            tables.insert(stringify!($kind).into(), table);
        )*};
    }
    enums! {
        SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim
        SamplerAddressingMode SamplerFilterMode ImageFormat FPRoundingMode FPDenormMode
        FPOperationMode LinkageType AccessQualifier HostAccessQualifier FunctionParameterAttribute
        Decoration BuiltIn Scope GroupOperation Capability PackedVectorFormat
        InitializationModeQualifier LoadCacheControl StoreCacheControl
        NamedMaximumNumberOfRegisters FPEncoding
    }
    masks! {
        ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics
        MemoryAccess CooperativeMatrixOperands MatrixMultiplyAccumulateOperands
    }
    // rspirv puts `Dim` before each dimension, since some start with a digit.
    for entry in tables.entry("Dim".into()).or_default().entries.values_mut() {
        entry.standard = entry.text.replacen("Dim", "", 1);
    }
    tables.insert("Op".into(), instructions(&grammar::INSTRUCTION_TABLE));
    for (name, set) in [
        ("ClOp", &grammar::OPENCL_STD_100_INSTRUCTION_TABLE),
        ("DebugOp", &grammar::OPENCL_DEBUGINFO_100_INSTRUCTION_TABLE),
        ("ShaderDebugOp", &grammar::NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE),
    ] {
        tables.insert(name.into(), instructions(set));
    }
    tables
}

/// The table of one operand kind. rspirv lists neither values nor aliases, so this tries every
/// number, and every vendor's suffix on each name that it finds.
fn enumerants(
    operand: impl Fn(u32) -> Option<(String, Operand)>,
    value_of: impl Fn(&str) -> Option<u32>,
) -> Table {
    let entries = (0..ENUMERANT_BOUND).filter_map(|value| {
        let (name, operand) = operand(value)?;
        let stem = VENDORS.iter().find_map(|vendor| name.strip_suffix(vendor)).unwrap_or(&name);
        let aliases = VENDORS.iter().map(|vendor| format!("{stem}{vendor}"));
        let mut entry = enumerant(&name, &operand);
        entry.aliases.extend(aliases.filter(|alias| value_of(alias) == Some(value)));
        Some((value, entry))
    });
    Table { is_mask: false, entries: entries.collect() }
}

fn enumerant(name: &str, operand: &Operand) -> Entry {
    entry(name, &operand.additional_operands(), &operand.required_capabilities())
}

fn instructions<Op: Into<u32> + Copy + Eq>(set: &InstructionTable<Op>) -> Table {
    let entries =
        set.iter().map(|i| (i.opcode.into(), entry(i.opname, i.operands, i.capabilities)));
    Table { is_mask: false, entries: entries.collect() }
}

fn entry(name: &str, operands: &[LogicalOperand], capabilities: &[spirv::Capability]) -> Entry {
    Entry {
        operands: operands.iter().map(operand).collect(),
        capabilities: capabilities.iter().map(|found| intel(&format!("{found:?}"))).collect(),
        ..Entry::named(name)
    }
}

fn operand(operand: &LogicalOperand) -> String {
    let kind = match operand.kind {
        grammar::OperandKind::OpenclDebuginfo100(kind) => format!("{kind:?}"),
        kind => format!("{kind:?}"),
    };
    let quantifier = match operand.quantifier {
        OperandQuantifier::One => "",
        OperandQuantifier::ZeroOrOne => "?",
        OperandQuantifier::ZeroOrMore => "*",
    };
    kind + quantifier
}
