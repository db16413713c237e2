//! Puts the heap for a large input on huge pages, which saves a sixth of the time.
//!
//! The allocator is the C library's. Faster ones spread a small heap over three times as many
//! pages, and lose more by that than they gain on a large one.

/// Prepares for the allocations that an input of this size will cause. If the system refuses, only
/// time is lost.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the calls change where memory lies, and nothing that it holds")]
pub fn prepare_for(input_bytes: usize) {
    use rustix::mm::{Advice, madvise};

    /// For a smaller input, clearing a huge page takes longer than it saves.
    const LARGE_INPUT: usize = 32 << 10;
    /// Twice what real bitcode needs. Only the part in use takes memory.
    const BYTES_PER_BYTE: usize = 64;
    const MOST_BYTES: usize = 1 << 30;

    if input_bytes < LARGE_INPUT {
        return;
    }
    // Even large blocks come from the heap, and it keeps what is freed. So the room below stays.
    // SAFETY: these options are valid at any time.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, -1);
    }
    let mut room = Vec::<u8>::new();
    if room.try_reserve(input_bytes.saturating_mul(BYTES_PER_BYTE).min(MOST_BYTES)).is_ok() {
        let page = room.as_mut_ptr().map_addr(|start| start - start % rustix::param::page_size());
        // SAFETY: the pages are the heap's, and this advice keeps their contents.
        unsafe { madvise(page.cast(), room.capacity(), Advice::LinuxHugepage) }.ok();
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn prepare_for(_: usize) {}
