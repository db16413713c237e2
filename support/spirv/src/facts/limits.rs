//! The sizes that core SPIR-V allows.

/// The most members that one `OpConstantComposite` holds: the 65,535 words of an instruction, less
/// the opcode, the result type and the result.
pub const MAX_MEMBERS: u64 = 65_532;

/// The lengths that a vector may have without an extension.
pub const VECTOR_LENGTHS: [u32; 5] = [2, 3, 4, 8, 16];
