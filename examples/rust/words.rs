//! The device's half of a Rust program. It may use all of `core`, but nothing that can panic.
#![no_std]

const NAMES: [&str; 4] = ["zero", "one", "two", "three"];

#[inline(never)]
fn name_of(digit: u32) -> &'static str {
    NAMES.get(digit as usize).copied().unwrap_or("many")
}

/// A hundred for each letter in the name of a number, and one for each `e` among them.
#[unsafe(no_mangle)]
pub extern "C" fn score(number: u32) -> u32 {
    let name = name_of(number);
    let count = name.bytes().filter(|&letter| letter == b'e').count();
    (100 * name.len() + count) as u32
}
