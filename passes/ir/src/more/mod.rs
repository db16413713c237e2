//! Wrappers that wait to be filed by subject.

pub mod reverse;
