//! What becomes of each thing that an input can say: one table for each direction.

pub mod llvm;
#[cfg(test)]
mod page;
pub mod properties;
#[cfg(test)]
mod round_trips;
pub mod spirv;

/// What a translation does with one thing that its input says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The output says the same, or promises less.
    Translated,
    /// Losing it cannot change a defined result.
    Hint,
    /// An error names it and its place.
    Refused,
}

/// What a thing tells an optimiser. A translation is wrong if it loses a restriction, or gains a
/// promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It forbids something that would be allowed without it, as `Volatile` does.
    Restriction,
    /// It allows something that would be forbidden without it, as `NoSignedWrap` does.
    Promise,
    /// If it is translated, it is part of what the program is, and must stay as it is. If it is a
    /// hint, it is advice.
    Neither,
}
