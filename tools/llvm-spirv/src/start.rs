//! What the process does before `main`. The benchmark's floor starts in the same way.

/// It also serves LLVM's allocations, which is where the time goes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// This must run before LLVM's constructors allocate, and before Rust's runtime starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the function only makes system calls, and needs no runtime")]
#[unsafe(link_section = ".preinit_array")]
#[used]
static START: extern "C" fn() = {
    extern "C" fn start() {
        llvm_spirv::pages::allow_huge(false);
        keep_closed_output_unwritable();
    }
    start
};

/// Rust's runtime would put /dev/null in the place of a closed standard output, and the result
/// would vanish with status 0. A directory holds the place, and takes no write.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn keep_closed_output_unwritable() {
    use rustix::fs::{Mode, OFlags, open};
    use std::os::fd::AsRawFd;
    if rustix::io::fcntl_getfd(rustix::stdio::stdout()).is_ok() {
        return;
    }
    // Each takes the lowest number that is free, which may first be that of standard input.
    while let Ok(directory) = open(c"/", OFlags::RDONLY, Mode::empty()) {
        let is_done = directory.as_raw_fd() != 0;
        std::mem::forget(directory);
        if is_done {
            break;
        }
    }
}
