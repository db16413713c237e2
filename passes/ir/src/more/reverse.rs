//! Wrappers that reverse needs.
