//! Reads inputs, and writes outputs so that a failure never leaves half a file.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use crate::heap;

/// The name of standard input and standard output.
pub const STANDARD: &str = "-";

/// The size of the largest input.
pub const MAX_BYTES: u64 = 1 << 30;

/// The contents of a file, or of a pipe. More than [`MAX_BYTES`] is `FileTooLarge`.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (source, size): (Box<dyn Read>, u64) = if path == STANDARD {
        (Box::new(io::stdin().lock()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    let mut bytes = Vec::new();
    if size <= MAX_BYTES {
        heap::prepare_for(size as usize);
        bytes.reserve_exact(size as usize + 1);
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        // A pipe shows its size only now.
        if size == 0 {
            heap::prepare_for(bytes.len());
        }
    }
    if size.max(bytes.len() as u64) > MAX_BYTES {
        Err(ErrorKind::FileTooLarge.into())
    } else {
        Ok(bytes)
    }
}

/// Replaces a regular file in one step. Anything else, such as a device or a pipe, is written to.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path == STANDARD {
        // Rust's own handle takes a write to a closed descriptor for a success.
        return File::from(io::stdout().as_fd().try_clone_to_owned()?).write_all(bytes);
    }
    let mut existing = match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return replace(&follow_links(path), None, bytes);
        }
        opened => opened?,
    };
    let metadata = existing.metadata()?;
    let target = follow_links(path);
    if metadata.is_file() {
        // A file that is named by its descriptor, or in a read-only directory, cannot be replaced.
        if !is_descriptor(&target) {
            match replace(&target, Some(metadata.permissions()), bytes) {
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::PermissionDenied | ErrorKind::ResourceBusy
                    ) => {}
                result => return result,
            }
        }
        existing.set_len(0)?;
    }
    existing.write_all(bytes)
}

/// What is the same for all names of one file, if it exists.
pub fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/proc") || path.starts_with("/dev/fd")
}

/// Where a chain of symbolic links ends, whether or not a file is there.
fn follow_links(path: &Path) -> PathBuf {
    /// Linux gives up after as many.
    const MAX_LINKS: usize = 40;
    let next = |link: &PathBuf| {
        Some(link.with_file_name(fs::read_link(link).ok().filter(|_| !is_descriptor(link))?))
    };
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

fn replace(path: &Path, permissions: Option<Permissions>, bytes: &[u8]) -> io::Result<()> {
    let directory = path.parent().filter(|&parent| parent != "").unwrap_or(Path::new("."));
    let fill = |mut file: &File| {
        if let Some(permissions) = &permissions {
            file.set_permissions(Permissions::from_mode(permissions.mode() & 0o777))?;
        }
        file.write_all(bytes)
    };
    let mut names = tempfile::Builder::new();
    names.prefix(".llvm-spirv-");
    // A file without a name vanishes if the process is killed. Not every file system has them.
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};
        use std::os::fd::AsRawFd;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        if let Ok(file) = open(directory, flags, 0o666.into()).map(File::from) {
            fill(&file)?;
            let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
            let link = |name: &Path| Ok(linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
            // A link cannot replace a file, but it can be a new one.
            if permissions.is_none() && link(path).is_ok() {
                return Ok(());
            }
            if let Ok(named) = names.make_in(directory, link) {
                return Ok(named.into_temp_path().persist(path)?);
            }
        }
    }
    let named = names.make_in(directory, |name| File::create_new(name))?;
    fill(named.as_file())?;
    Ok(named.into_temp_path().persist(path)?)
}

/// The system's description of an error, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}
