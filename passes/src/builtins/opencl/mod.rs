//! The built-in functions of OpenCL C 1.2, 2.0 and 3.0, and of the `cl_khr_*` extensions that
//! need no extension of SPIR-V.

mod atomic;
mod atomic_instructions;
mod barrier;
mod convert;
mod device;
mod group;
mod image;
mod image_query;
mod math;
mod memory_model;
mod pointers;
mod switches;

pub use barrier::SPLIT_BARRIER;
pub use group::BY_LANE;
pub use image::{add_access, pair, sampler};
pub use switches::{erase_unused_switches, name_switch_calls};

use super::row::Row;

pub static TABLES: &[&[Row]] = &[
    device::ROWS,
    math::SAME_NAME,
    math::ROWS,
    convert::ROWS,
    barrier::ROWS,
    atomic::ROWS,
    image::ROWS,
    image_query::ROWS,
    group::ROWS,
];
