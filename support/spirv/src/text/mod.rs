//! The text format (`.spt`): a module's words in decimal, an instruction a line, with names for
//! the opcode and a few operands.

mod read;
mod write;

use crate::{Op, OperandKind};

/// Debug instructions have one list of names here, whichever their set is.
const DEBUG_SETS: &[OperandKind] = &[OperandKind::DebugOp, OperandKind::ShaderDebugOp];

/// Compatibility: the format's name for this instruction ends in a comma.
const NAME_WITH_COMMA: &str = "DebugTypePtrToMember";

/// The tables that hold the name of the operand at a position. None means that it is a number.
fn name_tables(op: Op, position: usize, kind: &OperandKind) -> &[OperandKind] {
    use OperandKind as K;
    match kind {
        K::DebugOp | K::ShaderDebugOp => DEBUG_SETS,
        K::Capability if op == Op::SpecConstantCapabilitiesINTEL => &[],
        K::LiteralInteger if op == Op::SpecConstantArchitectureINTEL && position == 2 => &[K::Op],
        K::Capability
        | K::Decoration
        | K::LinkageType
        | K::HostAccessQualifier
        | K::InitializationModeQualifier
        | K::ClOp
        | K::AuxDataOp => std::slice::from_ref(kind),
        _ => &[],
    }
}
