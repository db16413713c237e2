//! The allocator asks for huge pages. They save a large module a tenth of its time, but clearing
//! them takes as long as translating a small one.

/// The smallest input for which huge pages pay.
const LARGE_INPUT: usize = 256 << 10;

/// Allows huge pages from now on, if this input is large.
pub fn allow_huge_if_large(input: &[u8]) {
    if input.len() >= LARGE_INPUT {
        allow_huge(true);
    }
}

/// Turns transparent huge pages on or off. If Linux refuses, only time is lost.
pub fn allow_huge(allow: bool) {
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(!allow).ok();
}
