//! Wrappers that legalize needs.
