//! How the process gets its memory. The benchmark's floor starts in the same way.

/// It also serves LLVM's allocations, which is where the time goes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// LLVM's constructors allocate before `main`, so this must run before them.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the function makes one system call, and needs no runtime")]
#[unsafe(link_section = ".preinit_array")]
#[used]
static START_WITH_SMALL_PAGES: extern "C" fn() = {
    extern "C" fn start() {
        llvm_spirv::pages::allow_huge(false);
    }
    start
};
