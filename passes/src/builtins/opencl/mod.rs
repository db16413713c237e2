//! The built-in functions of OpenCL C 1.2, 2.0 and 3.0, and of the `cl_khr_*` extensions that
//! need no extension of SPIR-V.

mod atomic;
mod barrier;
mod convert;
mod device;
mod group;
mod image;
mod math;
mod memory_model;

pub use barrier::SPLIT_BARRIER;
pub use image::{add_access, pair, sampler};
pub use memory_model::{erase_unused_switches, name_switch_calls};

use crate::builtins::row::Row;

pub static TABLES: &[&[Row]] = &[
    device::ROWS,
    math::SAME_NAME,
    math::ROWS,
    convert::ROWS,
    barrier::ROWS,
    atomic::ROWS,
    image::ROWS,
    group::ROWS,
];
