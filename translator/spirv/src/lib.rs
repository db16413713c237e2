//! SPIR-V modules.
