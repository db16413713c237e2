//! Turns a crash on damaged LLVM IR into an error that names the file.
//!
//! LLVM's reader trusts its input: it follows wild pointers, aborts, and allocates without end.
//! Nothing can go on after that, so a signal handler writes a prepared message and ends the process.
//! All this is off until [`enable`], which only the program calls.
#![allow(unsafe_code)]

use std::os::fd::RawFd;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use translator::internal::ir;
use translator::{Error, Kind};

/// What LLVM may allocate to read any input, and for each of its bytes. Real bitcode needs about
/// 20 for a byte. The limit also ends a message of the verifier that has no end.
const READING_BYTES: u64 = 512 << 20;
const READING_BYTES_PER_BYTE: u64 = 256;

/// How the process ends.
pub struct LastWords {
    pub descriptor: RawFd,
    pub bytes: Vec<u8>,
    pub status: u8,
}

type Wording = Box<dyn Fn(Error) -> LastWords + Send>;

static WORDING: Mutex<Option<Wording>> = Mutex::new(None);
/// Null if a signal takes its course. The words are never freed, as the handler may be reading them.
static LAST_WORDS: AtomicPtr<LastWords> = AtomicPtr::new(null_mut());

/// From now on, `wording` says how the error for a crash is reported. The process must work on one
/// input at a time.
pub fn enable(wording: impl Fn(Error) -> LastWords + Send + 'static) {
    *WORDING.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(wording));
}

/// While this lives, a crash is blamed on an input.
#[derive(Default)]
pub struct Blame(Stage);

#[derive(Default)]
enum Stage {
    /// A signal takes its course.
    #[default]
    Off,
    Reading {
        /// The limit on memory to go back to.
        outer_limit: Option<Rlimit>,
        /// What to say of a crash after the reading.
        later: Option<Error>,
    },
    Translating,
}

impl Blame {
    /// For LLVM IR that is about to be read and verified.
    pub fn reading(name: &str, input: &[u8]) -> Self {
        let message = format!("{name}: LLVM crashed or ran out of memory while reading this file");
        let error = Error::new(Kind::UnreadableIr, message).help("the file is probably damaged");
        if !arm(error) {
            return Self::default();
        }
        // The verifier does not notice all that bitcode can hold and text cannot.
        let later = ir::is_bitcode(input).then(|| {
            Error::new(
                Kind::Internal,
                format!("a crash, or no more memory, while translating {name}"),
            )
            .help("the file may be damaged in a way that LLVM's verifier does not notice")
        });
        let allowance = READING_BYTES + READING_BYTES_PER_BYTE * input.len() as u64;
        Self(Stage::Reading { outer_limit: limit_memory(allowance), later })
    }

    /// Notes that the input has passed the verifier. Further calls do nothing.
    pub fn end_reading(&mut self) {
        let Stage::Reading { outer_limit, later } = &mut self.0 else { return };
        if let Some(limit) = *outer_limit {
            setrlimit(Resource::Data, limit).ok();
        }
        match later.take() {
            Some(error) => _ = arm(error),
            None => disarm(),
        }
        self.0 = Stage::Translating;
    }
}

impl Drop for Blame {
    fn drop(&mut self) {
        self.end_reading();
        if let Stage::Translating = self.0 {
            disarm();
        }
    }
}

/// Says whether crashes are reported at all.
fn arm(error: Error) -> bool {
    let Some(wording) = &*WORDING.lock().unwrap_or_else(PoisonError::into_inner) else {
        return false;
    };
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(install_handlers);
    LAST_WORDS.store(Box::leak(Box::new(wording(error))), Ordering::Release);
    true
}

fn disarm() {
    LAST_WORDS.store(null_mut(), Ordering::Release);
}

fn install_handlers() {
    // The handler has a stack of its own, so that an overflow is handled too.
    const STACK_BYTES: usize = 64 << 10;
    let memory = Box::leak(Box::<[u8]>::new_uninit_slice(STACK_BYTES));
    let stack =
        libc::stack_t { ss_sp: memory.as_mut_ptr().cast(), ss_flags: 0, ss_size: STACK_BYTES };
    // SAFETY: the memory has this size, and is never freed.
    unsafe { libc::sigaltstack(&stack, null_mut()) };
    for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT] {
        // SAFETY: zeros are a valid `sigaction`, and the handler makes only calls that are safe in
        // one.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_crash as extern "C" fn(libc::c_int) as usize;
            action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND;
            libc::sigaction(signal, &action, null_mut());
        }
    }
}

extern "C" fn on_crash(signal: libc::c_int) {
    // SAFETY: the words are never freed, and these calls are safe in a signal handler.
    unsafe {
        if let Some(words) = LAST_WORDS.load(Ordering::Acquire).as_ref() {
            libc::write(words.descriptor, words.bytes.as_ptr().cast(), words.bytes.len());
            libc::_exit(words.status.into());
        }
        libc::raise(signal);
    }
}

/// Lets the process map only so many more bytes, and gives the limit that it had.
fn limit_memory(allowance: u64) -> Option<Rlimit> {
    let sizes = std::fs::read_to_string("/proc/self/statm").ok()?;
    let data_pages: u64 = sizes.split(' ').nth(5)?.parse().ok()?;
    let wanted = data_pages * rustix::param::page_size() as u64 + allowance;
    let outer = getrlimit(Resource::Data);
    let current = Some(wanted.min(outer.current.unwrap_or(u64::MAX)));
    setrlimit(Resource::Data, Rlimit { current, ..outer }).ok().map(|()| outer)
}
