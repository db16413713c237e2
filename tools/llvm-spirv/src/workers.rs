//! Works through many inputs in child processes, so that one which crashes takes no other with it.
//!
//! The workers share a counter of the inputs that are taken. Each tells its parent through a pipe
//! what it starts and what comes of that, in lines of JSON.
#![allow(unsafe_code)]

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::num::NonZeroUsize;
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous};
use rustix::process::{Pid, WaitOptions, waitpid};
use translator::{Error, Kind, Result};

use crate::crash::{self, LastWords};
use crate::failure::Failure;
use crate::guard::catch_panic;
use crate::print_error;

/// What is to be printed about an input that could be worked on, and its exit status.
#[derive(Debug, Default, PartialEq)]
pub struct Report {
    pub text: String,
    pub status: u8,
}

pub type Outcome = Result<Report, Failure>;

/// Works on the input with this number. It gets a way to warn that spares the progress bar.
pub type Work<'a> = &'a dyn Fn(usize, &dyn Fn(&str)) -> Result<Report>;

/// The outcomes for the numbers below `count`, in their order. No other thread may be at work.
pub fn map(count: usize, jobs: Option<NonZeroUsize>, work: Work<'_>) -> Vec<Outcome> {
    let jobs = jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let mut crew = Crew {
        outcomes: (0..count).map(|_| None).collect(),
        workers: Vec::new(),
        progress: if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() },
    };
    if let Ok(taken) = shared_counter() {
        loop {
            let left = count.saturating_sub(taken.load(Ordering::Relaxed));
            for _ in (crew.workers.len()..jobs).take(left) {
                // If the system refuses a process, the others take its share.
                crew.start(taken, work).ok();
            }
            if crew.workers.is_empty() {
                break;
            }
            crew.listen();
        }
    }
    crew.progress.finish_and_clear();
    // If it refuses them all, the work is done here.
    let work_here = |index| Ok(catch_panic(|| work(index, &|warning| print_error(warning)))?);
    let outcomes = crew.outcomes.into_iter().enumerate();
    outcomes.map(|(index, outcome)| outcome.unwrap_or_else(|| work_here(index))).collect()
}

/// A zero that children share with their parent.
fn shared_counter() -> io::Result<&'static AtomicUsize> {
    let access = ProtFlags::READ | ProtFlags::WRITE;
    // SAFETY: the mapping is new, aligned and filled with zeros, and is never removed.
    unsafe {
        let page =
            mmap_anonymous(std::ptr::null_mut(), size_of::<usize>(), access, MapFlags::SHARED)?;
        Ok(&*page.cast())
    }
}

/// The kinds of line that a worker sends. Each has a number and a text.
const STARTED: &str = "started";
const WARNING: &str = "warning";
const DONE: &str = "done";
const REFUSED: &str = "refused";
const FAILED: &str = "failed";

fn line(kind: &str, number: usize, text: &str) -> Vec<u8> {
    format!("{}\n", serde_json::json!([kind, number, text])).into_bytes()
}

fn failure_line(error: Error) -> Vec<u8> {
    let Failure { message, status, is_of_translation } = error.into();
    line(if is_of_translation { REFUSED } else { FAILED }, status.into(), &message)
}

struct Worker {
    process: Option<Pid>,
    pipe: PipeReader,
    /// The start of a line whose end has not come yet.
    unread: Vec<u8>,
    /// The input that it is working on.
    input: Option<usize>,
}

struct Crew {
    outcomes: Vec<Option<Outcome>>,
    workers: Vec<Worker>,
    progress: ProgressBar,
}

impl Crew {
    fn start(&mut self, taken: &AtomicUsize, work: Work<'_>) -> io::Result<()> {
        let (pipe, parent) = io::pipe()?;
        // SAFETY: no other thread is at work, so none holds a lock that the child would inherit.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                // With no other reader, a write fails once the parent is gone.
                drop(pipe);
                self.workers.clear();
                serve(&parent, taken, self.outcomes.len(), work).ok();
                // SAFETY: it ends the child, which must not go on with its parent's work.
                unsafe { libc::_exit(0) }
            }
            child => {
                let process = Pid::from_raw(child);
                self.workers.push(Worker { process, pipe, unread: Vec::new(), input: None });
                Ok(())
            }
        }
    }

    /// Waits for a worker to send something or to end, and takes note of it.
    fn listen(&mut self) {
        let mut pipes: Vec<_> =
            self.workers.iter().map(|worker| PollFd::new(&worker.pipe, PollFlags::IN)).collect();
        poll(&mut pipes, None).ok();
        let Some(ready) = pipes.iter().position(|pipe| !pipe.revents().is_empty()) else { return };
        // It goes to the back of the list, so that each gets its turn.
        let mut worker = self.workers.remove(ready);
        let mut buffer = [0; 1 << 14];
        let Ok(length @ 1..) = worker.pipe.read(&mut buffer) else { return self.bury(worker) };
        for piece in buffer[..length].split_inclusive(|&byte| byte == b'\n') {
            worker.unread.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.take_line(&mut worker);
            }
        }
        self.workers.push(worker);
    }

    fn take_line(&mut self, worker: &mut Worker) {
        let line = serde_json::from_slice(&std::mem::take(&mut worker.unread));
        let Ok((kind, number, text)): Result<(String, usize, String), _> = line else { return };
        let status = number as u8;
        match &*kind {
            STARTED => worker.input = Some(number),
            WARNING => self.progress.suspend(|| print_error(text)),
            DONE => self.finish(worker, Ok(Report { text, status })),
            _ => {
                let failure = Failure { message: text, status, is_of_translation: kind == REFUSED };
                self.finish(worker, Err(failure));
            }
        }
    }

    fn finish(&mut self, worker: &mut Worker, outcome: Outcome) {
        if let Some(index) = worker.input.take() {
            self.outcomes[index] = Some(outcome);
            self.progress.inc(1);
        }
    }

    /// For a worker that has closed its pipe. If it had an input, that has failed.
    fn bury(&mut self, mut worker: Worker) {
        let ended = waitpid(worker.process, WaitOptions::empty()).ok().flatten();
        let message = match ended.and_then(|(_, status)| status.terminating_signal()) {
            Some(signal) => format!("the signal {signal} ended the work on this file"),
            None => "the work on this file ended with no result".to_owned(),
        };
        self.finish(&mut worker, Err(Error::new(Kind::Internal, message).into()));
    }
}

/// The life of a worker. It ends after a failure, which may have left its memory damaged.
fn serve(
    mut parent: &PipeWriter,
    taken: &AtomicUsize,
    count: usize,
    work: Work<'_>,
) -> io::Result<()> {
    let descriptor = parent.as_raw_fd();
    crash::enable(move |error| LastWords { descriptor, bytes: failure_line(error), status: 0 });
    let warn = move |text: &str| _ = { parent }.write_all(&line(WARNING, 0, text));
    // The end of one input and the start of the next go together, and wake the parent once.
    let mut news = Vec::new();
    loop {
        let index = taken.fetch_add(1, Ordering::Relaxed);
        if index >= count {
            return parent.write_all(&news);
        }
        news.extend(line(STARTED, index, ""));
        parent.write_all(&news)?;
        match catch_panic(|| work(index, &warn)) {
            Ok(Report { text, status }) => news = line(DONE, status.into(), &text),
            Err(error) => return parent.write_all(&failure_line(error)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_or_a_signal_spares_the_other_inputs() {
        let _alone = crate::guard::PANICKING_TEST.lock();
        let outcomes = map(5, NonZeroUsize::new(2), &|index, _| match index {
            1 => panic!("no such operand"),
            2 => std::process::abort(),
            _ => Ok(Report { text: "line\n".repeat(5000 * index), status: index as u8 }),
        });
        for index in [0, 3, 4] {
            let report = Report { text: "line\n".repeat(5000 * index), status: index as u8 };
            assert!(outcomes[index] == Ok(report), "input {index}");
        }
        for (index, cause) in [(1, "no such operand"), (2, "the signal 6 ended")] {
            let failure = outcomes[index].as_ref().unwrap_err();
            assert!(failure.status == 101 && failure.message.contains(cause), "{failure:?}");
        }
    }
}
