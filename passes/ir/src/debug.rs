//! Debug information nodes and records.
