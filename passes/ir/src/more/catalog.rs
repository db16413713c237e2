//! Wrappers that catalog needs.
