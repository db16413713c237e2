//! Generated programs and their comparison by execution.
