//! The allocator asks for huge pages. They save a large module a tenth of its time, but clearing
//! them takes as long as translating a small one.

/// The size of an input from which on huge pages pay.
const LARGE_INPUT: usize = 256 << 10;

/// Allows huge pages from now on, if this input is large.
pub fn suit(input: &[u8]) {
    if input.len() >= LARGE_INPUT {
        allow_huge(true);
    }
}

/// A kernel that refuses only costs time.
pub fn allow_huge(allow: bool) {
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(!allow).ok();
}
