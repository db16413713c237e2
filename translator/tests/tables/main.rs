//! Tests of the tables as a whole: every built-in function, every extension, and the manual.

mod builtin_bodies;
mod builtins;
mod calls;
mod manual;
mod misuse;
mod sample_files;
mod samples;
mod symbols;
mod translate;
