//! The allocator asks for huge pages. They save a large module a tenth of its time, but clearing
//! them takes as long as translating a small one.

/// The size of an input from which on huge pages pay.
pub const LARGE_INPUT: usize = 256 << 10;

/// A kernel that refuses only costs time.
pub fn allow_huge(allow: bool) {
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(!allow).ok();
}
