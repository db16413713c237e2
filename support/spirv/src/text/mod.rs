//! The text format (`.spt`): a module's words in decimal, an instruction a line, with names for
//! the opcode and a few operands.

mod read;
mod write;

use crate::{Op, OperandKind};

/// Debug instructions have one list of names here, whichever their set is.
const DEBUG_SETS: &[OperandKind] = &[OperandKind::DebugOp, OperandKind::ShaderDebugOp];

/// Compatibility: `llvm-spirv -to-text` of Khronos prints a comma after this name. No test or
/// driver needs the comma; it lets the two tools' text be compared with `diff`.
const NAME_WITH_COMMA: &str = "DebugTypePtrToMember";

/// The tables that hold the name of the operand at a position. Without one it is a number.
fn name_tables(op: Op, position: usize, kind: &OperandKind) -> &[OperandKind] {
    use OperandKind as K;
    match kind {
        K::DebugOp | K::ShaderDebugOp => DEBUG_SETS,
        K::Capability if op == Op::SpecConstantCapabilitiesINTEL => &[],
        // The third operand is the opcode of a comparison.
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
