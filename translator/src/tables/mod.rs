//! What both directions know: which part of SPIR-V goes with which name in LLVM IR.
//!
//! The rows name no extension where the grammar has it: ask [`spirv::Target`] whether a decoration,
//! an execution mode or a mask is permitted.

pub mod attributes;
pub mod float_control;
pub mod loops;
pub mod metadata;
pub mod operators;
pub mod small_floats;
pub mod target;
#[cfg(test)]
mod tests;
pub mod text;
pub mod types;

/// Pairs that correspond. Where one side occurs twice, its first row wins.
pub struct Pairs<S: 'static, L: 'static>(pub &'static [(S, L)]);

impl<S: Copy + PartialEq, L: Copy> Pairs<S, L> {
    /// The LLVM side of a row.
    pub fn raise(&self, spirv: S) -> Option<L> {
        self.iter().find(|row| row.0 == spirv).map(|row| row.1)
    }

    /// The SPIR-V side of a row.
    pub fn lower<K>(&self, llvm: K) -> Option<S>
    where
        L: PartialEq<K>,
    {
        self.iter().find(|row| row.1 == llvm).map(|row| row.0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (S, L)> + use<S, L> {
        self.0.iter().copied()
    }
}
